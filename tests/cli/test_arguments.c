#include "support/run.h"

#include <string.h>

TEST(help_lists_commands_and_explains_options)
{
    assert_contains(RUN_OK("--help").out, "render");
    assert_contains(RUN_OK("render", "--help").out, "Frames per second. Default: 30.");
    assert_string_equal(RUN_OK("help", "bench").out, RUN_OK("bench", "scene.json", "-h").out);
    assert_contains(RUN_OK("--version").out, "touchstone 1.");
    assert_int_equal(RUN_PROGRAM(touchstone_path()).status, 2);
}

TEST(the_manual_is_current)
{
    if (strcmp(RUN_OK("help", "--format", "markdown").out, read_text("docs/commands.md")) != 0)
        test_fail("docs/commands.md is stale: run `make docs`");
}

TEST(mistakes_are_named_and_nothing_is_written)
{
    static const struct {
        const char *arguments[4], *message;
    } cases[] = {
        {{"--sampels", "4"}, "did you mean --samples?"},
        {{"-size", "8x8"}, "did you mean --size?"},
        {{"--size", "8"}, "such as 1280x720"},
        {{"--size", "0x8"}, "--size: must be at least 1"},
        {{"--size", "8x99999999999"}, "--size: must be at most 16384"},
        {{"--samples", "1.5"}, "whole number"},
        {{"--time", "nan"}, "--time: must be a number"},
        {{"--time", "1,5"}, "with a point"},
        {{"--threads"}, "--threads: needs a value"},
        {{"--fps", "--resume"}, "--fps: needs a value"},
        {{"--fps", "0"}, "--fps: must be from"},
        {{"--resume=no"}, "takes no value"},
        {{"--pass", "color,dept"}, "did you mean \"depth\"?"},
        {{"--pass", "color,depth"}, "{pass}"},
        {{"--frames", "0-3"}, "would overwrite one another"},
        {{"--frames", "5-3"}, "must be at least 5"},
        {{"--frames", "-3"}, "FIRST-LAST"},
        {{"--frames", "3", "--time", "1"}, "cannot go with --frames"},
        {{"--shard", "0/2"}, "1/3, 2/3 and 3/3"},
        {{"--shard", "3/2"}, "at most 2"},
        {{"extra.json"}, "did not expect \"extra.json\""},
    };
    const char *scene = scratch_write("scene.json", "{}"), *picture = scratch_path("out.png");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *const *more = cases[i].arguments;
        ProcessResult result = RUN_EXPECTING(2, "render", scene, "-o", picture, more[0], more[1], more[2], more[3]);
        assert_contains(result.err, cases[i].message);
        assert_string_equal(result.out, "");
    }
    assert_contains(RUN_EXPECTING(2, "rendr").err, "did you mean \"render\"?");
    assert_contains(RUN_EXPECTING(2, "render", "-o", picture).err, "SCENE is missing");
    assert_contains(RUN_EXPECTING(2, "export", scene).err, "--output FOLDER is missing");
    assert_contains(RUN_EXPECTING(2, "render", scene, "-o", scratch_path("out.jpg")).err, ".png");
    assert_false(file_exists(picture));
}

TEST(values_may_follow_an_equals_sign_or_be_negative)
{
    const char *scene = scratch_write("scene.json", "{}");
    RUN_OK("render", "--size=8x4", "--time", "-1.5", test_printf("--output=%s", scratch_path("a.png")), "--", scene);
    assert_true(file_exists(scratch_path("a.png")));
}

TEST(results_that_cannot_be_printed_are_a_failure)
{
    ProcessResult result = RUN_PROGRAM("sh", "-c", "\"$0\" --help > /dev/full", touchstone_path());
    assert_int_equal(result.status, 3);
    assert_contains(result.err, "standard output");
}
