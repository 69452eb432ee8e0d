#include "support/test.h"

#include "base/os_file.h"
#include "base/text.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Arena arena;
static const char *scratch;

static void clean_up(void)
{
    arena_free(&arena);
}

Arena *test_arena(void)
{
    static bool used;
    if (!used)
        atexit(clean_up);
    used = true;
    return &arena;
}

const char *test_printf(const char *format, ...)
{
    char *text;
    va_list args;
    va_start(args, format);
    int length = vasprintf(&text, format, args);
    va_end(args);
    assert_true(length >= 0);
    arena_adopt(test_arena(), text, free);
    return text;
}

void test_fail(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vfprintf(stderr, format, args);
    va_end(args);
    fputc('\n', stderr);
    fail();
    abort();
}

const char *shared_path(const char *name)
{
    const char *path = path_join("../shared", name, test_arena());
    if (!file_exists(path)) {
        print_message("skipped: %s is absent\n", path);
        skip();
    }
    return path;
}

void scratch_renew(void)
{
    scratch = NULL;
}

const char *scratch_path(const char *name)
{
    Report report = {0};
    if (!scratch && !(scratch = folder_temporary(test_arena(), &report)))
        test_fail("%s", report.text);
    return path_join(scratch, name, test_arena());
}

const char *scratch_write_bytes(const char *name, const void *data, size_t size)
{
    Report report = {0};
    const char *path = scratch_path(name);
    FileWriter *writer = file_begin_edit(path, test_arena(), &report);
    if (writer)
        file_append(writer, data, size);
    if (!writer || !file_finish(writer, &report))
        test_fail("%s", report.text);
    return path;
}

const char *scratch_write(const char *name, const char *text)
{
    return scratch_write_bytes(name, text, strlen(text));
}

const char *scratch_listing(const char *folder)
{
    Strings names = {0};
    Text lines = {.arena = test_arena()};
    assert_int_equal(os_folder_list(scratch_path(folder), test_arena(), &names), 0);
    for (int i = 0; i < names.count; i++)
        if (names.items[i][strspn(names.items[i], ".")])
            text_printf(&lines, "%s\n", names.items[i]);
    return text_string(&lines);
}

Bytes read_bytes(const char *path)
{
    Report report = {0};
    Bytes bytes;
    if (!file_read(path, test_arena(), &bytes, &report))
        test_fail("%s", report.text);
    return bytes;
}

const char *read_text(const char *path)
{
    return (const char *)read_bytes(path).data;
}

bool files_equal(const char *a, const char *b)
{
    Bytes first = read_bytes(a), second = read_bytes(b);
    return first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!strstr(text, part))
        test_fail("%s:%d: \"%s\" is not in:\n%s", file, line, part, text);
}

void check_near(double got, double expected, double tolerance, const char *file, int line)
{
    if (!(fabs(got - expected) <= tolerance))
        test_fail("%s:%d: got %.9g, expected %.9g within %g", file, line, got, expected, tolerance);
}
