// Running build/touchstone, or any other program, as a user would.
#pragma once

#include "base/process.h"
#include "support/test.h"

// RUN("render", scene, "-o", picture) gives .status, .out and .err. Any end but an exit fails the test.
#define RUN(...) RUN_PROGRAM(touchstone_path(), __VA_ARGS__)
#define RUN_PROGRAM(...) run_program((const char *const[]){__VA_ARGS__, NULL})

// A line for the system's shell, or a program that works in another folder.
#define RUN_SCRIPT(line) run_launch(&(Launch){(const char *const[]){NULL}, line})
#define RUN_PROGRAM_IN(place, ...) run_launch(&(Launch){(const char *const[]){__VA_ARGS__, NULL}, .folder = (place)})

// The first arguments of a process that runs a POSIX shell's script. Those that follow are its $1, $2 and so on.
#define PROCESS_SHELL(script) "sh", "-c", (script), "sh"

// As RUN, and fails the test, showing what was printed, unless it exits with that status.
#define RUN_EXPECTING(status, ...) run_expect(RUN(__VA_ARGS__), status, __FILE__, __LINE__)
#define RUN_OK(...) RUN_EXPECTING(0, __VA_ARGS__)

// The program of the same build as this test, from the root of the file system.
const char *touchstone_path(void);
const char *built_program(const char *name);

// Quoted for the system's shell.
const char *shell_word(const char *string);
const char *shell_path(const char *path);

ProcessResult run_launch(const Launch *launch);

// On Windows, a program that is not in PATH skips the test.
ProcessResult run_program(const char *const *arguments);
ProcessResult run_expect(ProcessResult result, int status, const char *file, int line);
