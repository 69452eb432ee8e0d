// `test --baseline`. An engine that nobody has modelled is played by renders of a changed scene.
#include "support/run.h"

#define TEST_WITH(status, ...)                                                                                  \
    RUN_EXPECTING(status, "test", scratch_path("ball.json"), "--pictures", scratch_path("drawn"), "--baseline", \
                  scratch_path("accepted"), __VA_ARGS__)
#define CHECK(status) TEST_WITH(status, "--time", "0")

static void write_scene(const char *more)
{
    scratch_write(
        "ball.json",
        test_printf("{\"image\": {\"width\": 96, \"height\": 96}, \"camera\": {\"position\": [0, 0, 2]},"
                    " \"meshes\": {\"m\": {\"shape\": \"sphere\"}}, \"materials\": {\"m\": {\"albedo\": \"#c53\"}},"
                    " \"objects\": [{\"name\": \"ball\", \"mesh\": \"m\", \"material\": \"m\"}],"
                    " \"lights\": [{\"type\": \"directional\", \"direction\": [-1, -1, -2]}], \"ambient\": 0.2%s}",
                    more));
}

static void engine_draws(const char *change)
{
    RUN_OK("render", scratch_path("ball.json"), "--set", "materials.m.type=blinn_phong", "--set", "post.gamma=2",
           "--set", change, "-o", scratch_path("drawn/ball.png"));
}

static void begin(void)
{
    write_scene("");
    engine_draws("version=1");
}

TEST(later_pictures_are_judged_about_the_accepted_one)
{
    begin();
    assert_contains(CHECK(1).out, "it has no baseline");
    assert_false(folder_exists(scratch_path("accepted")));
    assert_contains(TEST_WITH(0, "--update").out, "accepted as its baseline");
    const char *text = TEST_WITH(0, "--report", scratch_path("report")).out;
    assert_contains(text, "within tolerance of its baseline");
    assert_contains(text, "not touchstone's truth");
    assert_contains(read_text(scratch_path("report/index.html")), "own accepted pictures");

    for (int way = -1; way <= 1; way += 2) { // another GPU's edges
        engine_draws(test_printf("camera.jitter=[%g, 0.004]", 0.006 * way));
        assert_false(files_equal(scratch_path("drawn/ball.png"), scratch_path("accepted/ball.png")));
        CHECK(0);
    }
    engine_draws("lights.0.intensity=1.06");
    assert_contains(CHECK(1).out, "outside tolerance of its baseline");
    engine_draws("objects.ball=null");
    assert_contains(CHECK(1).out, "--accept ball");
    TEST_WITH(0, "--accept", "ball");
    CHECK(0);
}

TEST(a_changed_scene_has_a_stale_baseline_but_another_profile_has_not)
{
    begin();
    TEST_WITH(0, "--update");
    write_scene(",\n \"test\": {\"profile\": \"vulkan_minimum\"}");
    TEST_WITH(0, "--profile", scratch_write("gpu.json", "{\"subpixel_bits\": 6}"));
    assert_contains(TEST_WITH(1, "--set", "camera.far=100").out, "stale");

    RUN_OK("render", scratch_path("ball.json"), "-o", scratch_path("map.png"));
    write_scene(", \"environment\": \"map.png\"");
    TEST_WITH(0, "--update");
    CHECK(0);
    RUN_OK("render", scratch_write("other.json", "{}"), "--size", "8x4", "-o", scratch_path("map.png"));
    assert_contains(CHECK(1).out, "stale");
}

TEST(only_a_baseline_is_replaced_and_only_on_request)
{
    begin();
    RUN_OK("render", scratch_path("ball.json"), "-o", scratch_path("accepted/ball.png"));
    RUN_OK("render", scratch_path("ball.json"), "-o", scratch_path("copy.png"));
    assert_contains(TEST_WITH(2, "--update").err, "not an earlier one");
    assert_true(files_equal(scratch_path("copy.png"), scratch_path("accepted/ball.png")));
    assert_contains(RUN_EXPECTING(2, "test", scratch_path("ball.json"), "--pictures", scratch_path("drawn"),
                                  "--baseline", scratch_path("drawn/."), "--update")
                        .err,
                    "a folder of its own");
    assert_contains(RUN_EXPECTING(2, "test", scratch_path("ball.json"), "--baseline", "x").err, "needs --backend");
}
