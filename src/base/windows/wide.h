// Between our UTF-8 and the UTF-16 of Windows, and between its errors and ours.
#pragma once

#include "base/os_file.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, STACK_BYTES = 8 << 20 };

typedef struct {
    wchar_t text[PATH_ROOM + HIDDEN_NAME_ROOM + 8];
} WidePath;

// From the root and behind \\?\, which lifts the limit of 260 characters. Returns an error, or 0.
int wide_path(const char *path, WidePath *out);

// The way back, with slashes. False if it does not fit.
bool narrow_path(const wchar_t *wide, char path[PATH_ROOM]);

wchar_t *wide_text(const char *text, Arena *arena);
char *narrow_text(const wchar_t *wide, Arena *arena);

// A variable of the environment, or NULL.
const char *environment_variable(const char *name, Arena *arena);

// The path of a file in the folder of our program or DLL. With no name, that of the program or DLL itself.
void path_beside_module(const char *name, char path[PATH_ROOM]);

// GetLastError(), as os_file.h has errors.
int last_error(void);

static inline HANDLE handle_of(intptr_t number)
{
    return (HANDLE)number; // NOLINT(performance-no-int-to-ptr)
}
