// What every test program includes: cmocka, and a scratch folder and an arena that last until the program ends.
#pragma once

#include "base/file.h"
#include "support/system.h"
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// Defines a test; the program's main() is in the support library and runs them all, in order. An argument picks some
// by name: `build/tests/unit/test_file '*link*'`. A test built for an instruction set that the processor lacks skips.
#define TEST(name)                                                 \
    static void name(void **state);                                \
    __attribute__((constructor)) static void register_##name(void) \
    {                                                              \
        test_register(#name, name);                                \
    }                                                              \
    static void name(void **state __attribute__((unused)))

void test_register(const char *name, CMUnitTestFunction function);

Arena *test_arena(void);
const char *test_printf(const char *format, ...) PRINTF_LIKE(1);

// The path of a file in ../shared. Skips the test, and says so, if it is not there.
const char *shared_path(const char *name);

// A path in the scratch folder. Each TEST has a new, empty one.
const char *scratch_path(const char *name);
void scratch_renew(void);

// Writes the file there, and returns its path.
const char *scratch_write(const char *name, const char *text);
const char *scratch_write_bytes(const char *name, const void *data, size_t size);

// All that a folder in the scratch folder holds, hidden files too, as a line each.
const char *scratch_listing(const char *folder);

// Fails the test if it cannot be read.
Bytes read_bytes(const char *path);
const char *read_text(const char *path);
bool files_equal(const char *a, const char *b);

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
#define assert_near(got, expected, tolerance) check_near(got, expected, tolerance, __FILE__, __LINE__)

void check_contains(const char *text, const char *part, const char *file, int line);
void check_near(double got, double expected, double tolerance, const char *file, int line); // a NaN fails

// Ends the test. Unlike cmocka's fail_msg, it is known not to return.
_Noreturn void test_fail(const char *format, ...) PRINTF_LIKE(1);
