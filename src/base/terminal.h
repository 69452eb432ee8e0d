// Signals, the environment and the terminal. These belong to the whole process, so only the command line uses them.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>

// Readies the standard streams for UTF-8 and exact bytes, and makes a write past `ulimit -f` fail as on a full disk.
// Returns main's arguments as UTF-8, without the program's name.
const char *const *os_program_begin(int argc, char **argv);

// Whether the desktop starts a program with the files that are dropped on it.
extern const bool os_passes_dropped_files;

// If the program has a window of its own, which would close before it is read, waits for Enter.
void os_keep_window_open(void);

// In the user's browser. False if there is none.
bool os_open_address(const char *address);

// From here on Ctrl-C, a hang-up or a plain kill only sets the flag that this returns; a second one ends the program.
const atomic_bool *os_catch_interrupts(void);

// Ends the program by the signal that was caught, if any, so that its parent can tell.
void os_end_if_interrupted(void);

// Sets a variable of the environment that has no value yet.
void os_set_unless_given(const char *name, const char *value);

// The width of the terminal on stderr; 0 if there is none.
int os_terminal_columns(void);

// Whether it leads to a terminal that obeys escape codes.
bool os_is_terminal(FILE *stream);
