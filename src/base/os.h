// Memory pages, the clock, threads, locales and shared libraries. Every call to the operating system is in base/linux/
// or base/windows/, of which a build takes one.
#pragma once

#include "base/report.h"
#include <stdint.h>

// Zeroed pages, or NULL.
void *os_pages_take(size_t size);
void os_pages_release(void *pages, size_t size);

// Milliseconds since some fixed moment.
double os_clock_ms(void);

void os_yield(void);

void os_sleep_ms(double duration);

typedef struct {
    void (*run)(void *context);
    void *context;
    uintptr_t handle;
} OsThread;

// The struct must last until the thread is joined.
bool os_thread_start(OsThread *thread);
void os_thread_join(OsThread *thread);

// No two threads that run it together are the same member, and each is below the team's size.
typedef void TeamWork(void *context, int member);

// Runs `work` on this thread, and at the same time on up to `size - 1` others.
void os_team_run(int size, TeamWork *work, void *context);
int os_team_usual_size(void);

// From inside a team's work: runs `work` on this thread, and on up to so many of the team that have run out of theirs.
void os_team_share(int helpers, TeamWork *work, void *context);

// Runs `work` on this thread, with the 8 MB of stack that a program has on Linux. Nothing may unwind out of it.
void os_with_deep_stack(void (*work)(void *context), void *context);

// At most 256 bytes that no one can foresee. False if the system has none to give.
bool os_random(void *bytes, size_t size);

// Makes this thread read and print numbers in the "C" locale, whatever a host program has set. Returns the one before.
typedef struct OsLocale OsLocale;
OsLocale *os_locale_use_plain(void);
void os_locale_restore(OsLocale *locale);

// A shared library that is opened when first needed, since linking it would slow every start:
//
//     #define MESHOPT(X) X(meshopt_decodeVertexBuffer) X(meshopt_decodeIndexBuffer)
//     static OS_FUNCTIONS(MESHOPT) meshopt;
//     static OsLibrary library = {LIBRARY_meshoptimizer, &meshopt, MESHOPT(OS_NAME)};
//
// The build writes such a macro into "libraries.h" for each name that a rules.mk adds to OPENED.
typedef struct {
    const char *file, *debian_package;
    void *functions;
    const char *names; // in the same order, each ended by a zero byte
    bool loaded;
    const char *version; // the first two numbers that end its real file's name, as 1.5 in libzstd.so.1.5.4
} OsLibrary;

#define OS_FUNCTION(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses): a declaration
#define OS_NAME(name) #name "\0"
// clang-format off
#define OS_FUNCTIONS(LIST) struct { LIST(OS_FUNCTION) }
// clang-format on

// Fills in the functions, once, on any thread. An error begins with `needed_by`, the file that wants the library.
// Another version than the one that was compiled against is refused, since a soname may outlive a struct's layout.
bool os_library(OsLibrary *library, const char *needed_by, Report *report);
