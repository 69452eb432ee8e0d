// `test`: goldens, back ends, reports and shards.
#include "base/text.h"
#include "support/run.h"
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *write_scene(const char *name, const char *more)
{
    return scratch_write(test_printf("scenes/%s.json", name),
                         test_printf("{\"image\": {\"width\": 24, \"height\": 16}, \"ambient\": 0.5,"
                                     " \"meshes\": {\"ball\": {\"shape\": \"sphere\"}}, \"materials\": {\"clay\": {}},"
                                     " \"objects\": [{\"name\": \"<b>&\", \"mesh\": \"ball\", \"material\": \"clay\","
                                     " \"scale\": 3, \"position\": {\"keys\": [[0, [0, 0, 0]], [2, [2, 1, 0]]]}}]%s}",
                                     more));
}

#define TEST_RUN(status, ...) \
    RUN_EXPECTING(status, "test", scratch_path("scenes"), "--golden", scratch_path("golden"), __VA_ARGS__)
#define PLAIN_RUN(status) TEST_RUN(status, "--threads", "2")

static const char *ourselves(const char *more)
{
    return test_printf("%s render {scene} --time {time} --pass {pass} -o {out} %s", shell_path(touchstone_path()),
                       more);
}

TEST(goldens_are_made_checked_and_accepted_one_at_a_time)
{
    write_scene("a", ", \"test\": {\"times\": [0, 1.5], \"passes\": [\"color\", \"depth\"]}");
    write_scene("b", "");
    assert_contains(PLAIN_RUN(1).out, "is missing");
    assert_contains(TEST_RUN(0, "--update").out, "5 updated");
    assert_true(file_exists(scratch_path("golden/a@1.5.depth.exr")));
    uint64_t stamp = file_stamp(scratch_path("golden/b.png"));
    assert_contains(TEST_RUN(0, "--update").out, "5 passed");
    assert_true(stamp == file_stamp(scratch_path("golden/b.png")));

    const char *out = TEST_RUN(1, "--set", "materials.clay.albedo=0.98").out;
    assert_contains(out, "materials: clay");
    assert_contains(out, "--accept a@1.5\n");
    assert_contains(out, "3 failed, 2 passed");
    TEST_RUN(0, "--set", "materials.clay.albedo=0.98", "--accept", "a@1.5");
    assert_contains(PLAIN_RUN(1).out, "1 failed, 4 passed");
    assert_contains(TEST_RUN(0, "--filter", "b").out, "\n1 passed");
    TEST_RUN(2, "--accept", "a@7");
    assert_contains(TEST_RUN(2, "--accept", "b", "--accept", "a@7").err, "\"a@7\"");
    assert_contains(TEST_RUN(0, "--set", "ambient=0.4", "--accept", "a", "--accept", "b").out, "\n2 updated");
}

TEST(an_update_never_loses_a_golden)
{
    write_scene("a", "");
    write_scene("b", "");
    TEST_RUN(0, "--update");
    Bytes before = read_bytes(scratch_path("golden/a.png"));
    write_scene("a", ", \"ambiant\": 1");
    assert_contains(TEST_RUN(2, "--update").err, "ambiant");
    assert_true(file_remove(scratch_path("scenes/a.json"), &(Report){0}));
    assert_contains(TEST_RUN(0, "--update").err, "a.png: is stale");
    assert_memory_equal(read_bytes(scratch_path("golden/a.png")).data, before.data, before.size);

    write_scene("b.depth", "");
    assert_contains(TEST_RUN(2, "--update").err, "rename");
}

TEST(nothing_passes_by_being_empty)
{
    PLAIN_RUN(2);
    scratch_write("scenes/notes.txt", "");
    assert_contains(PLAIN_RUN(2).err, "no scenes");
    write_scene("a", "");
    assert_contains(TEST_RUN(2, "--filter", "z*").err, "matches none");
    scratch_write("golden/a.png", "");
    assert_contains(PLAIN_RUN(1).out, "cannot be read");
    assert_contains(TEST_RUN(1, "--pictures", scratch_path("nowhere")).out, "is missing");
    assert_contains(TEST_RUN(1, "--backend", "exit 77", "--junit", scratch_path("r.xml")).out, "nothing was judged");
    assert_contains(read_text(scratch_path("r.xml")), "failures=\"1\"");
}

TEST(each_way_that_a_back_end_can_fail_has_its_own_message)
{
    needs_linux("a POSIX shell");
    write_scene("a", "");
    const char *out = TEST_RUN(1, "--backend", "echo no device >&2; exit 3").out;
    assert_contains(out, "exit status 3");
    assert_contains(out, "no device");
    assert_contains(TEST_RUN(1, "--backend", "kill -SEGV $$").out, "crashed");
    assert_contains(TEST_RUN(1, "--backend", "sleep 100", "--timeout", "0.05").out, "hung");
    assert_contains(TEST_RUN(1, "--backend", "./no-such-engine {out}").out, "could not be started");
    assert_contains(TEST_RUN(1, "--backend", "true {out}").out, "wrote nothing");
    assert_contains(TEST_RUN(1, "--backend", "echo hello > {out}").out, "cannot be read");
    assert_contains(TEST_RUN(1, "--backend", ourselves("--size 8x8")).out, "8x8");
    assert_contains(TEST_RUN(1, "--backend", ourselves("&& touch -t 200001010000 {out}")).out, "old file");
    TEST_RUN(0, "--backend", ourselves(""), "--keep", scratch_path("kept"));
    assert_contains(TEST_RUN(1, "--backend", "true {out}", "--keep", scratch_path("kept")).out, "wrote nothing");
    assert_contains(TEST_RUN(2, "--backend", "engine {scen}").err, "{scene}");
}

TEST(file_names_reach_the_back_end_as_plain_arguments)
{
    needs_linux("a POSIX shell");
    write_scene("a b'\"; $(exit 9) `exit 9` {out}", "");
    TEST_RUN(0, "--backend",
             test_printf("test -f {scene} && test -f "
                         "\"{scene}\" && test -f '{scene}' && test -d {export} && '%s' render {scene} "
                         "--size {width}x{height} -o {out}.png && mv {out}.png {out}",
                         touchstone_path()));
}

TEST(the_first_wrong_pass_is_named)
{
    write_scene("a", ", \"test\": {\"times\": [1], \"passes\": [\"color\", \"depth\", \"albedo\", \"normal\"]}");
    assert_contains(TEST_RUN(0, "--backend", ourselves("")).out, "4 passed");
    const char *kept = scratch_path("kept");
    const char *out = TEST_RUN(1, "--backend", ourselves("--set materials.clay.albedo=0.5"), "--keep", kept).out;
    assert_contains(out, "first wrong pass: albedo\n");
    assert_contains(out, "2 failed, 2 passed");
    assert_contains(TEST_RUN(1, "--pictures", kept).out, "2 failed, 2 passed");
    assert_contains(TEST_RUN(0, "--pictures", kept, "--pass", "depth,normal").out, "2 passed");
}

TEST(reports_hold_their_pictures_and_keep_names_as_text)
{
    needs_linux("< in the name of a file");
    write_scene("<i>", "");
    TEST_RUN(0, "--update");
    TEST_RUN(1, "--set", "ambient=0.4", "--report", scratch_path("report"), "--junit", scratch_path("r.xml"));
    const char *page = read_text(scratch_path("report/index.html")), *xml = read_text(scratch_path("r.xml"));
    assert_contains(page, "<h3>&lt;i&gt;</h3>");
    assert_contains(page, "alt=\"heat\" src=\"data:image/png;base64,iVBOR");
    assert_contains(xml, "tests=\"1\" failures=\"1\"");
    assert_contains(xml, "&lt;b&gt;&amp;");
    assert_true(!strstr(page, "<b>&") && !strstr(page, "<i>") && !strstr(xml, "<i>"));
}

TEST(shards_merge_only_when_all_are_there)
{
    for (int i = 0; i < 9; i++)
        write_scene(test_printf("s%d", i), "");
    const char *report = scratch_path("report");
    assert_contains(TEST_RUN(0, "--update", "--threads", "2").out, "9 updated");
    assert_contains(TEST_RUN(0, "--shard", "1/2", "--report", report).out, "\n5 passed");
    const char *out = RUN_EXPECTING(1, "test", "--merge", report, "--junit", scratch_path("r.xml")).out;
    assert_contains(out, "shard-2-of-2: this shard left no results");
    assert_contains(out, "\n1 shard missing, 5 passed");
    assert_contains(read_text(scratch_path("r.xml")), "failures=\"1\"");
    TEST_RUN(0, "--shard", "2/2", "--report", scratch_path("report/second"));
    assert_contains(RUN_OK("test", "--merge", report, "--junit", scratch_path("r.xml")).out, "\n9 passed");
    assert_contains(read_text(scratch_path("r.xml")), "tests=\"9\"");
    assert_contains(read_text(scratch_path("report/index.html")), "<h3>s7</h3>");
    TEST_RUN(0, "--shard", "1/3", "--report", report);
    assert_contains(RUN_EXPECTING(2, "test", "--merge", report).err, "same run");
}

TEST(a_scene_taken_for_the_junit_file_is_not_overwritten)
{
    const char *scene = write_scene("a", ""), *before = read_text(scene);
    assert_contains(TEST_RUN(2, "--junit", scene).err, "looks like a scene");
    assert_string_equal(read_text(scene), before);
}

TEST(shards_with_other_options_do_not_merge)
{
    write_scene("a", "");
    write_scene("b", "");
    const char *report = scratch_path("report");
    TEST_RUN(0, "--update");
    TEST_RUN(0, "--shard", "1/2", "--report", report);
    const char *const others[][2] = {
        {"--backend", ourselves("")}, {"--pass", "color"}, {"--time", "0"}, {"--set", "ambient=0.5"}, {"--update"}};
    for (int i = 0; i < COUNT_OF(others); i++) {
        TEST_RUN(0, "--shard", "2/2", "--report", report, others[i][0], others[i][1]);
        assert_contains(RUN_EXPECTING(2, "test", "--merge", report).err, "same run");
    }
    TEST_RUN(0, "--shard", "2/2", "--report", report, "--threads", "1");
    TEST_RUN(0, "--merge", report);
    RUN_EXPECTING(2, "test", "--merge", report, "--filter", "c");
    assert_contains(RUN_EXPECTING(1, "test", scratch_write("c.json", "{}"), "--merge", report).out, "no shard has");
}

TEST(shards_do_not_merge_once_what_they_read_has_changed)
{
    write_scene("a", "");
    write_scene("b", ", \"include\": \"parts/post.json\"");
    scratch_write("scenes/parts/post.json", "{}");
    const char *report = scratch_path("report");
    TEST_RUN(0, "--update");
    TEST_RUN(0, "--shard", "1/2", "--report", report);
    TEST_RUN(0, "--shard", "2/2", "--report", report);
    const char *const changed[] = {"scenes/b.json", "scenes/parts/post.json", "golden/b.png"};
    for (int i = 0; i < COUNT_OF(changed); i++) {
        RUN_OK("test", "--merge", report);
        Bytes before = read_bytes(scratch_path(changed[i]));
        scratch_write(changed[i], "{\"post\": {\"exposure\": 1}}");
        assert_contains(RUN_EXPECTING(2, "test", "--merge", report).err, changed[i]);
        assert_false(file_exists(scratch_path("report/index.html")));
        scratch_write_bytes(changed[i], before.data, before.size);
    }
    write_scene("c", "");
    assert_contains(RUN_EXPECTING(2, "test", "--merge", report).err, "has changed");

    // The machine that merges need not have the scenes.
    assert_int_equal(rename(scratch_path("scenes"), scratch_path("elsewhere")), 0);
    RUN_OK("test", "--merge", report);
}

TEST(a_run_that_ends_in_an_error_leaves_no_earlier_results)
{
    write_scene("a", "");
    const char *junit = scratch_path("r.xml"), *report = scratch_path("report");
    const char *const mistakes[][2] = {{"--filter", "z"}, {"--keep", "k"}, {"--pass", "colour"}, {"--fitler", "a"}};
    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        TEST_RUN(0, "--update", "--junit", junit, "--report", report);
        TEST_RUN(2, mistakes[i][0], mistakes[i][1], "--junit", junit, "--report", report);
        assert_false(file_exists(junit) || file_exists(scratch_path("report/index.html")));
    }
}

TEST(reports_replace_only_reports)
{
    write_scene("a", "");
    const char *page = scratch_write("site/index.html", "<title>mine</title>");
    const char *xml = scratch_write("theirs.xml", "<testsuites name=\"theirs\"/>");
    assert_contains(TEST_RUN(2, "--update", "--report", scratch_path("site")).err, "not a report");
    assert_contains(TEST_RUN(2, "--update", "--junit", xml).err, "not a JUnit file");
    assert_contains(read_text(page), "mine");
    assert_contains(read_text(xml), "theirs");
    assert_false(folder_exists(scratch_path("golden")));
}

TEST(no_picture_replaces_a_texture_even_of_a_scene_that_is_left_out)
{
    const char *texture = scratch_path("golden/a.png");
    RUN_OK("render", write_scene("a", ""), "--size", "2x2", "-o", texture);
    scratch_write("scenes/b.json", "{\"materials\": {\"m\": {\"albedo_map\": \"../golden/a.png\"}}}");
    uint64_t stamp = file_stamp(texture);
    assert_contains(TEST_RUN(2, "--accept", "a").err, "scene reads this file");
    assert_contains(RUN_EXPECTING(2, "test", scratch_path("scenes"), "--filter", "a", "--backend", ourselves(""),
                                  "--keep", scratch_path("golden"))
                        .err,
                    "scene reads this file");
    assert_true(file_stamp(texture) == stamp);
}

TEST(kept_pictures_are_only_those_that_the_last_run_accepted)
{
    write_scene("a", "");
    const char *kept = scratch_path("kept");
    const char *const runs[][2] = {
        {"exit 1", "ambient=0.5"}, {ourselves("&& exit 1"), "ambient=0.5"}, {"true", "ambiant=1"}};
    for (int i = 0; i < COUNT_OF(runs); i++) {
        TEST_RUN(0, "--backend", ourselves(""), "--keep", kept);
        TEST_RUN(i < 2 ? 1 : 2, "--backend", runs[i][0], "--keep", kept, "--set", runs[i][1]);
        assert_contains(TEST_RUN(1, "--pictures", kept).out, "is missing");
    }
}

TEST(a_link_that_a_back_end_leaves_costs_nothing_behind_it)
{
    write_scene("a", "");
    TEST_RUN(0, "--update");
    const char *link = test_printf("ln -s '%s' {out}; exit 1", scratch_path("golden/a.png"));
    TEST_RUN(1, "--backend", link);
    assert_int_equal(symlink("golden/a.png", scratch_path("a.png")), 0);
    TEST_RUN(1, "--backend", ourselves("--set ambient=1"), "--keep", scratch_path("."));
    PLAIN_RUN(0);
}

TEST(scenes_in_folders_below_are_tested_and_their_parts_are_not)
{
    const char *a = write_scene("a", ", \"include\": \"parts/stage.json\"");
    write_scene("parts/stage", ", \"include\": \"deeper/floor.json\"");
    scratch_write("scenes/parts/deeper/floor.json", "{\"objects\": []}");
    scratch_write("scenes/parts/package.json", "{\"material\": {}}");
    scratch_write("scenes/parts/sparks.json", "[{\"size\": 1}]");
    RUN_OK("export", a, "-o", scratch_path("scenes/exported"));
    assert_int_equal(symlink("..", scratch_path("scenes/parts/loop")), 0);
    assert_contains(TEST_RUN(0, "--update").out, "\n1 updated");

    write_scene("more/still more/b", "");
    assert_contains(PLAIN_RUN(1).out, "1 failed, 1 passed");
    assert_contains(TEST_RUN(0, scratch_path("scenes/more"), "--update").out, "1 updated, 1 passed");
    scratch_write("scenes/more/cut.json", "{\"objects\": [");
    assert_contains(PLAIN_RUN(2).err, "cut.json");
}

TEST(nothing_that_is_asked_for_is_passed_over)
{
    write_scene("a", "");
    assert_contains(TEST_RUN(0, "--update", "--pass", "depth", "--pass", "color").out, "2 updated");
    assert_contains(TEST_RUN(2, "--filter", "a", "--filter", "lvaa").err, "lvaa");
    assert_contains(TEST_RUN(1, "--backend", ourselves(""), "--pass", "color,tolerance").out, "1 failed, 1 passed");
    assert_contains(TEST_RUN(2, "--backend", ourselves(""), "--ignore-material", "caly").err, "caly");
    scratch_write("scenes/b.json", "{\"materials\": {\"moss\": {}}}");
    TEST_RUN(0, "--backend", ourselves(""), "--ignore-material", "moss", "--filter", "a");
}

TEST(an_interrupt_ends_the_back_end_and_leaves_nothing_behind)
{
    needs_linux("signals");
    // The inner shell stands for an engine that hangs. It has written {out}, in the temporary folder, to the log.
    const char *log = scratch_path("log"), *junit = scratch_path("results.xml");
    const char *backend =
        test_printf("sh -c 'echo $$ $0 > %s.new; mv %s.new %s; exec sleep 50' {out}; true", log, log, log);
    const char *arguments[] = {
        touchstone_path(), "test", write_scene("a", ""), "--backend", backend, "--junit", junit, NULL};
    Process process;
    assert_true(process_start(arguments, &process, &(Report){0}));
    for (int waited = 0; waited < 60000 && !file_exists(log); waited++)
        os_sleep_ms(1);
    kill(process.id, SIGTERM);
    ProcessResult result = process_wait(&process, 40, test_arena());
    assert_int_equal(result.signal, SIGTERM);
    assert_string_equal(result.out, "");
    assert_false(file_exists(junit));

    Strings logged = split_list(read_text(log), ' ', test_arena());
    assert_false(folder_exists(path_folder(logged.items[1], test_arena())));
    const char *program = test_printf("/proc/%s/exe", logged.items[0]);
    for (int waited = 0; waited < 10000 && file_exists(program); waited++)
        os_sleep_ms(1);
    assert_false(file_exists(program));
}
