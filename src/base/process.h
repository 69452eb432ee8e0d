// Running another program, with plain arguments (no shell) and a time limit.
#pragma once

#include "base/arena.h"
#include <stdint.h>

// The first arguments of a process that runs a POSIX shell's script. Those that follow are its $1, $2 and so on.
#define PROCESS_SHELL(script) "/bin/sh", "-c", (script), "sh"

enum { PROCESS_KEPT_OUTPUT = 4 << 20 };

typedef struct {
    int id;
    int pipes[2], input[2];
    const atomic_bool *cancel; // may be given after the start: once it is set, the time is up
} Process;

typedef struct {
    int status;            // the exit status, or -1 if a signal ended it
    int signal;            // or 0
    bool timed_out;        // and so was killed
    const char *out, *err; // what it printed: at least the last PROCESS_KEPT_OUTPUT bytes of each
    const char *answer;    // from process_ask alone; unless it is NULL the process is still running
} ProcessResult;

// NULL ends `arguments`; the first is the program, looked up in PATH. It reads an empty input, has a process group of
// its own, and dies with the calling thread. False, with a message, if it could not start.
bool process_start(const char *const *arguments, Process *process, Report *report);

// The same, but its input stays open for process_ask.
bool process_start_dialogue(const char *const *arguments, Process *process, Report *report);

// Sends a short text, unless it is NULL, and waits for a line of output that starts with `mark`; the answer is the rest
// of that line. What was printed before the text was sent is dropped. If the process ends first, or the time is up, the
// result is that of process_end.
ProcessResult process_ask(Process *process, const char *text, const char *mark, double seconds, Arena *arena);

// Closes the input of a dialogue, gives the process a moment to tidy up, and then kills whatever is left of its group.
ProcessResult process_end(Process *process, Arena *arena);

// From now on it can take no more memory than this.
void process_limit_memory(const Process *process, size_t bytes);

// Waits for its end or for `seconds`, then kills whatever is left of its group.
ProcessResult process_wait(Process *process, double seconds, Arena *arena);

// The file of the program that is running, with links resolved.
const char *process_own_program(Arena *arena);

// The file_stamp of the program that this name finds in PATH; 0 if it finds none.
uint64_t process_stamp(const char *program, Arena *arena);

// Loads a shared library from memory, until the arena is reset. Returns the address of `symbol`, or NULL.
void *process_load_code(const void *library, size_t size, const char *symbol, Arena *arena);
