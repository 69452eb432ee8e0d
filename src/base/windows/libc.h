// What the rest of the code assumes of a C library, and Windows' lacks. The build includes this before every file.
#pragma once

#include <errno.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The names that this file defines are the C library's.
// NOLINTBEGIN
// mingw's printf follows ISO C, but gcc takes it for Microsoft's.
#define __printf__ __gnu_printf__

// Without a frame, longjmp does not unwind one function at a time, which nothing here needs.
#undef setjmp
#define setjmp(buffer) _setjmp(buffer, NULL)

#define EDQUOT ENOSPC

// Stable, as glibc's is, so that equal items come out in the same order.
#define qsort qsort_stably
void qsort_stably(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

void *memmem(const void *data, size_t size, const void *part, size_t part_size);
char *stpcpy(char *to, const char *from);
char *strcasestr(const char *string, const char *part);
char *strchrnul(const char *string, int c);
char *strsep(char **rest, const char *separators);
// NOLINTEND
