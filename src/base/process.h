// Running another program, with a time limit.
#pragma once

#include "base/file.h"
#include <stdint.h>

enum { PROCESS_KEPT_OUTPUT = 4 << 20 };

typedef struct {
    int id;
    intptr_t pipes[2], input[2], handle, group; // the system's own
    const atomic_bool *cancel;                  // may be given after the start: once it is set, the time is up
} Process;

typedef struct {
    int status;            // the exit status, or -1 if a signal ended it
    int signal;            // or 0. On Windows, the code of the exception
    bool timed_out;        // and so was killed
    const char *out, *err; // what it printed: at least the last PROCESS_KEPT_OUTPUT bytes of each
    const char *answer;    // from process_ask alone; unless it is NULL the process is still running
} ProcessResult;

typedef struct {
    const char *const *arguments; // NULL ends them. The first is the program, which process_find finds
    const char *script;           // if given, the shell runs this, and `arguments` are its parameters (shell.h)
    const char *folder;           // to work in, if not ours
    const char *temporary;        // for its temporary files, if not the usual folder
    bool is_dialogue;             // its input stays open for process_ask. Else it is empty
} Launch;

// The process and its children form a group, which our Ctrl-C does not reach. It dies with the calling thread, or on
// Windows with the program. False, with a message, if it could not start.
bool process_launch(const Launch *launch, Process *process, Arena *scratch, Report *report);

// The same with plain arguments alone.
bool process_start(const char *const *arguments, Process *process, Report *report);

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

// The file of the program with this bare name, or NULL. It is sought in PATH, and on Windows first beside ours.
const char *process_find(const char *program, Arena *arena);

// How to come by a program that the package of this name holds on Debian, and our own zip on Windows.
const char *process_remedy(const char *debian_package, Arena *arena);

// The C compiler's name, and the flags with which it makes a library for process_load_code.
extern const char process_c_compiler[], process_library_flags[];

// Loads a shared library from memory, until the arena is reset. Returns the address of `symbol`, or NULL.
void *process_load_code(const void *library, size_t size, const char *symbol, Arena *arena);
