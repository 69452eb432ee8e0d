// `test --persistent`: a back end that stays alive for the whole suite.
#include "base/text.h"
#include "support/run.h"
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static void write_scenes(int count)
{
    for (int i = 0; i < count; i++)
        scratch_write(test_printf("scenes/s%d.json", i),
                      "{\"image\": {\"width\": 64, \"height\": 48}, \"ambient\": 0.5,"
                      " \"meshes\": {\"ball\": {\"shape\": \"sphere\"}}, \"materials\": {\"clay\": {}},"
                      " \"objects\": [{\"mesh\": \"ball\", \"material\": \"clay\", \"scale\": 3}]}");
}

// A back end that is touchstone itself, except that it runs `odd` for the scene s1. It notes each start.
static const char *server(const char *device, const char *odd)
{
    return test_printf("echo $$ $TMPDIR >> '%s'; cd /; echo starting; echo '@touchstone ready %s';"
                       "field() { echo \"$line\" | sed \"s/.*\\\"$1\\\": \\\"\\([^\\\"]*\\).*/\\1/\"; };"
                       "draw() { '%s' render \"$(field scene)\" -o \"$(field out)\" \"$@\"; };"
                       "while read -r line; do case $line in"
                       " */s1.json*) %s;; *) draw; echo '@touchstone done';; esac; done",
                       scratch_path("starts"), device, touchstone_path(), odd);
}

static Strings starts(void)
{
    Strings lines = split_list(read_text(scratch_path("starts")), '\n', test_arena());
    lines.count -= !*lines.items[lines.count - 1];
    assert_true(file_remove(scratch_path("starts"), &(Report){0}));
    return lines;
}

static void assert_nothing_is_left(Strings lines)
{
    for (int i = 0; i < lines.count; i++) {
        char *folder;
        assert_int_equal(kill((int)strtol(lines.items[i], &folder, 10), 0), -1);
        assert_false(folder_exists(folder + 1));
    }
}

#define SERVED(status, ...) \
    RUN_EXPECTING(status, "test", scratch_path("scenes"), "--persistent", "--backend", __VA_ARGS__)

TEST(one_start_serves_every_picture_and_survives_a_skip)
{
    write_scenes(4);
    const char *out = SERVED(0, server("", "echo '@touchstone skip no clay here'")).out;
    assert_contains(out, "s1: no clay here\n");
    assert_contains(out, "3 passed");
    Strings lines = starts();
    assert_int_equal(lines.count, 1);
    assert_nothing_is_left(lines);
}

TEST(a_fault_costs_one_picture_and_a_restart)
{
    write_scenes(3);
    static const char *const faults[][2] = {
        {"echo out of memory >&2; exit 3", "out of memory"},
        {"kill -SEGV $$", "crashed"},
        {"draw; exit 0", "ended without answering"},
        {"draw; exit 77", "ended without answering"},
        {"draw; echo '@touchstone donee'", "answered \"donee\""},
        {"echo '@touchstone done'; sleep 100", "wrote nothing"},
        {"draw; touch -t 200001010000 \"$(field out)\"; echo '@touchstone done'", "old file"},
    };
    for (int i = 0; i < COUNT_OF(faults); i++) {
        const char *out = SERVED(1, server("", faults[i][0]), "--keep", scratch_path("kept")).out;
        assert_contains(out, faults[i][1]);
        assert_contains(out, "1 failed, 2 passed");
        assert_false(file_exists(scratch_path("kept/s1.png")));
        Strings lines = starts();
        assert_int_equal(lines.count, 2);
        assert_nothing_is_left(lines);
    }
}

TEST(a_back_end_that_never_gets_ready_is_one_error)
{
    write_scenes(2);
    assert_contains(SERVED(2, "echo no GPU >&2; exit 1").err, "no GPU");
    assert_contains(SERVED(2, "cat", "--timeout", "0.05").err, "hung");
    assert_contains(SERVED(2, "engine {out}").err, "nothing fills in {out}");
    assert_contains(SERVED(2, server("{\"subpixel_bits\": 1}", ":")).err, "subpixel_bits");
}

TEST(the_profile_that_it_states_is_used_unless_the_user_names_one)
{
    // A unit is a pixel. The edge lies 1/50 pixel short of the samples, and the back end moves it past them.
    scratch_write("scenes/s1.json",
                  "{\"image\": {\"width\": 64, \"height\": 64}, \"materials\": {\"flat\": {\"type\": \"unlit\"}},"
                  " \"camera\": {\"position\": [0, 0, 2], \"target\": [0, 0, 0], \"ortho_height\": 64},"
                  " \"meshes\": {\"half\": {\"positions\": [0.48, -30, 0, 0.48, 30, 0, -30, 0, 0]}},"
                  " \"objects\": [{\"mesh\": \"half\", \"material\": \"flat\"}]}");
    const char *coarse = server("{\"subpixel_bits\": 4, \"device\": \"abacus\"}",
                                "draw --set 'objects.0.position=[0.04,0,0]'; echo '@touchstone done'");
    assert_contains(SERVED(0, coarse).out, "abacus");
    assert_contains(SERVED(1, coarse, "--profile", "desktop").out, "outside tolerance");
}

TEST(parallel_copies_each_stay_alive)
{
    write_scenes(12);
    assert_contains(SERVED(0, server("", "draw; echo '@touchstone done'"), "--parallel", "--threads", "2").out,
                    "12 passed");
    Strings lines = starts();
    assert_in_range(lines.count, 1, 2);
    assert_nothing_is_left(lines);
}

TEST(an_interrupt_ends_it_in_the_middle_of_a_picture)
{
    write_scenes(3);
    const char *arguments[] = {touchstone_path(),
                               "test",
                               scratch_path("scenes"),
                               "--persistent",
                               "--backend",
                               server("", "kill -INT $PPID; sleep 100"),
                               "--junit",
                               scratch_path("r.xml"),
                               NULL};
    Process process;
    assert_true(process_start(arguments, &process, &(Report){0}));
    assert_int_equal(process_wait(&process, 60, test_arena()).signal, SIGINT);
    assert_false(file_exists(scratch_path("r.xml")));
    assert_nothing_is_left(starts());
}
