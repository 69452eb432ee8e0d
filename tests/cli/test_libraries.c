// A library that is opened when needed must be the version that the program was built against.
#include "base/file.h"
#include "base/os.h"
#include "libraries.h"
#include "support/run.h"
#include <string.h>

static const OsLibrary exr = {LIBRARY_OpenEXRCore};

// Writes an EXR file where the loader first finds a copy of the real library, whose name ends in `.so.NUMBERS`.
static ProcessResult render_with_version(const char *numbers)
{
    if (!exr.version || !*exr.version) {
        print_message("skipped: this system's libraries have no version in their names\n");
        skip();
    }
    const char *list =
        read_text(test_printf("%s/generated/libraries.list", path_folder(touchstone_path(), test_arena())));
    const char *real = strchr(strstr(list, "OpenEXRCore "), ' ') + 1;
    real = test_printf("%.*s", (int)strcspn(real, "\n"), real);
    Bytes bytes = read_bytes(real);

    scratch_renew();
    const char *copy = scratch_write_bytes(test_printf("libcopy.so.%s", numbers), bytes.data, bytes.size);
    assert_int_equal(RUN_PROGRAM("ln", "-s", copy, scratch_path(exr.file)).status, 0);
    // The real one may find the libraries that it needs beside itself.
    return RUN_PROGRAM("env", test_printf("LD_LIBRARY_PATH=%s:%s", scratch_path("."), path_folder(real, test_arena())),
                       touchstone_path(), "render", scratch_write("scene.json", "{}"), "--size", "8x8", "-o",
                       scratch_path("a.exr"));
}

TEST(another_version_under_the_same_soname_is_refused_by_name)
{
    const char *const others[] = {"99.1.0", test_printf("%s0.1", exr.version), ""};
    for (int i = 0; i < COUNT_OF(others); i++) {
        ProcessResult result = render_with_version(others[i]);
        assert_int_equal(result.status, STATUS_SYSTEM);
        assert_contains(result.err, "needs libOpenEXRCore");
        assert_contains(result.err, test_printf(".so.%s, which touchstone was built against", exr.version));
        assert_contains(result.err, test_printf("libcopy.so.%s\n", others[i]));
        assert_false(file_exists(scratch_path("a.exr")));
    }
}

TEST(a_later_patch_of_the_same_version_is_used)
{
    assert_int_equal(render_with_version(test_printf("%s.99", exr.version)).status, 0);
    assert_true(file_exists(scratch_path("a.exr")));
}
