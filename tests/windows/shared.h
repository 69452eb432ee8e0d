// What the tests of Windows share.
#pragma once

#include "base/text.h"
#include "base/windows/wide.h"
#include "support/run.h"

#define BALL                                                                                                         \
    "\"image\": {\"width\": 24, \"height\": 16}, \"ambient\": 0.5, \"meshes\": {\"ball\": {\"shape\": \"sphere\"}}," \
    " \"objects\": [{\"mesh\": \"ball\", \"material\": \"clay\", \"scale\": 3}]"

static inline const char *write_ball(const char *name)
{
    return scratch_write(name, "{" BALL ", \"materials\": {\"clay\": {}}}");
}

static inline const char *native(const char *path)
{
    return path_native(path, test_arena());
}

static inline wchar_t *wide(const char *text)
{
    return wide_text(text, test_arena());
}

// A back end that hangs, and has a child.
static inline const char *hanging_back_end(void)
{
    return test_printf("%s hang %s", shell_path(built_program("puppet")), shell_path(scratch_path("child")));
}

// Waits until that child runs.
static inline HANDLE hanging_child(void)
{
    for (int waited = 0; waited < 6000 && !file_exists(scratch_path("child")); waited++)
        Sleep(10);
    HANDLE child = OpenProcess(SYNCHRONIZE, FALSE, strtoul(read_text(scratch_path("child")), NULL, 10));
    assert_non_null(child);
    return child;
}

static inline void assert_ends(HANDLE process)
{
    assert_int_equal(WaitForSingleObject(process, 60000), WAIT_OBJECT_0);
}
