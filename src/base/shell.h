// The system's shell, which runs users' commands: sh on Linux and cmd.exe on Windows.
#pragma once

#include "base/process.h"
#include "base/text.h"

// Copies the next character of a script, or the two of an escape, and returns what follows. `quote` is the quotation
// mark that is open, or 0.
const char *shell_copy_next(Text *script, const char *at, char *quote);

// Stands for one of Launch.arguments, counted from 1, whose value the shell then takes as text.
void shell_add_parameter(Text *script, int number, char quote);

// Runs a script of ours, whose file has this path and the system's extension.
void shell_add_script(Text *command, const char *stem);
extern const char shell_script_extension[];

// Whether a script ended so because its program could not be started.
bool shell_found_no_program(const ProcessResult *result);

// What the script or its program crashed with, as "signal 11 (Segmentation fault)", or NULL.
const char *shell_crash(const ProcessResult *result, Arena *arena);
