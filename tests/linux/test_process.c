#include "support/run.h"

#include <math.h>
#include <signal.h>
#include <string.h>

TEST(arguments_arrive_as_they_are_and_output_comes_back)
{
    ProcessResult result = RUN_PROGRAM("sh", "-c", "printf %s \"$1\"; cat; echo oops >&2; exit 7", "sh", "$a; 'b'");
    assert_int_equal(result.status, 7);
    assert_string_equal(result.out, "$a; 'b'");
    assert_string_equal(result.err, "oops\n");
}

TEST(a_missing_program_is_named)
{
    Report report = {0};
    Process process;
    assert_false(process_start((const char *[]){"no-such-program", NULL}, &process, &report));
    assert_contains(report.text, "no-such-program: cannot run");
}

TEST(a_program_that_hangs_is_killed)
{
    Report report = {0};
    Process process;
    assert_true(process_start((const char *[]){"sh", "-c", "sleep 1000 & sleep 1000", NULL}, &process, &report));
    ProcessResult result = process_wait(&process, 0.05, test_arena());
    assert_true(result.timed_out);
    assert_int_equal(result.signal, SIGKILL);
}

TEST(a_flood_of_output_keeps_its_end)
{
    const char *out = RUN_PROGRAM("sh", "-c", "yes | head -c 20000000; echo end").out;
    assert_in_range(strlen(out), PROCESS_KEPT_OUTPUT, 3 * PROCESS_KEPT_OUTPUT);
    assert_string_equal(out + strlen(out) - 6, "y\nend\n");
}

TEST(a_library_fills_its_table_or_names_its_package)
{
#define LIBM(X) X(floor)
    static OS_FUNCTIONS(LIBM) functions;
    Report report = {0};
    assert_true(os_library(&(OsLibrary){"libm.so.6", "libc6", &functions, LIBM(OS_NAME)}, "a.fbx", &report));
    assert_near(functions.floor(2.5), 2, 0);
    assert_false(
        os_library(&(OsLibrary){"libmissing.so.1", "libmissing1", &functions, LIBM(OS_NAME)}, "a.fbx", &report));
    assert_int_equal(report.status, STATUS_SYSTEM);
    assert_contains(report.text, "apt-get install libmissing1");
}
