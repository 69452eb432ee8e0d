// Verdicts on pictures that another conforming GPU might draw, and on some that none may.
#include "judge/verdict.h"
#include "render/tolerance/tolerance.h"
#include "support/frames.h"

// A paved floor at a grazing angle, under a camera that is rolled by so many turns.
static const Pose *floor_pose(float turns, const char *setting)
{
    const char *text = test_printf(
        "{'image': {'width': 96, 'height': 64}, 'camera': {'position': [0, 1, 0], 'target': [1, 0, -6], 'fov': 25,"
        " 'up': [%g, %g, 0]}, 'meshes': {'floor': {'shape': 'plane', 'size': 60, 'uvs_per': 'unit'}},"
        " 'materials': {'m': {'type': 'unlit', 'albedo_map': {'pattern': 'tiles', 'size': 128, 'joint': 0.15,"
        " 'filter': 'anisotropic'}}}, 'objects': [{'mesh': 'floor', 'material': 'm'}]}",
        sin(2 * M_PI * turns), cos(2 * M_PI * turns));
    return scene_pose(scene_with(text, SETTINGS(setting)), 0, test_arena());
}

static bool passes(const Pose *expected, const Pose *drawn, Variation variation)
{
    Arena arena = {0};
    RenderRequest request = {.as_bytes = PASS_BIT(PASS_COLOR), .variation = &variation};
    Capture capture = {render_pose(drawn, &request, &arena).bytes[PASS_COLOR]};
    Verdict verdicts[PASS_COUNT];
    assert_true(judge_captures(&(CapturedFrame){expected, {[PASS_COLOR] = &capture}}, verdicts, &arena, &(Report){0}));
    arena_free(&arena);
    return verdicts[PASS_COLOR].passed;
}

TEST(every_rule_of_anisotropy_passes_at_any_roll)
{
    for (int i = 0; i < 5; i++) {
        float turns = (float)i / 16;
        const Pose *pose = floor_pose(turns, NULL);
        for (Anisotropy rule = 0; rule <= ANISOTROPY_NONE; rule++)
            assert_true(passes(pose, pose, (Variation){.anisotropy = rule, .sample_x = 1}));
        assert_true(passes(pose, floor_pose(turns, "materials.m.albedo_map.filter=trilinear"), (Variation){0}));
    }
}

// Each pixel shows one of hundreds of texels, so the least move shows another, and three nudges cannot find them all.
TEST(unfiltered_noise_passes_under_small_errors_but_not_large_ones)
{
    const Pose *pose = floor_pose(0.1f, "materials.m.albedo_map={\"pattern\": \"noise\", \"columns\": 256, "
                                        "\"rows\": 256, \"tiling\": 4, \"filter\": \"nearest\"}");
    assert_true(passes(pose, pose, (Variation){.sample_x = 1, .sample_y = 2}));
    assert_false(passes(pose, pose, (Variation){.sample_x = 30, .sample_y = -40}));
}

TEST(an_anisotropic_map_that_is_read_wrongly_fails)
{
    static const char *const slips[] = {"materials.m.uv_offset=[0.02, 0]", "materials.m.albedo=0.93",
                                        "materials.m.albedo_map.filter=nearest", "materials.m.albedo_map.joint=0.2"};
    for (int i = 0; i < 2 * COUNT_OF(slips); i++) {
        float turns = (float)(i % 2) / 8;
        if (passes(floor_pose(turns, NULL), floor_pose(turns, slips[i / 2]), (Variation){0}))
            test_fail("%s passes", slips[i / 2]);
    }
}

// Direct3D's bound. A nearest map has no other error, and its black and white have none at all.
TEST(random_gpus_decode_srgb_up_to_half_a_code_off)
{
    const Pose *pose = floor_pose(0, "materials.m.albedo_map={\"pattern\": \"checker\", \"filter\": \"nearest\", "
                                     "\"srgb\": true, \"color_a\": [0, 0.2, 1], \"color_b\": [0, 0.2, 1]}");
    float green[17], most = 0;
    for (uint32_t seed = 0; seed < COUNT_OF(green); seed++) {
        Variation variation = {.weight_error = 3.0f / 256, .filter_seed = seed};
        RenderRequest request = {.as_floats = PASS_BIT(PASS_ALBEDO), .variation = &variation};
        Color albedo = render_pose(pose, &request, test_arena()).floats[PASS_ALBEDO].colors[63 * 96 + 48];
        assert_true(albedo.r == 0 && albedo.b == 1);
        green[seed] = 255 * 1.055f * powf(albedo.g, 1 / 2.4f);
        most = max_float(most, fabsf(green[seed] - green[0]));
    }
    assert_near(most, 0.45, 0.051);
}

// A bright wire moves before a mirror ball, close to the border between the first two tiles.
static const Pose *glowing_pose(const char *setting)
{
    const char *text =
        "{'image': {'width': 192, 'height': 64}, 'camera': {'position': [0, 0, 6]}, 'ambient': 0.1,"
        " 'post': {'bloom': {'intensity': 0.3}, 'motion_blur': {'amount': 0.5}},"
        " 'meshes': {'ball': {'shape': 'sphere'}, 'box': {'shape': 'box'}},"
        " 'materials': {'mirror': {'metallic': 1, 'roughness': 0.2}, 'glow': {'type': 'unlit', 'albedo': 400}},"
        " 'probes': [{'position': [0, 0, 2], 'box_min': [-9, -9, -9], 'box_max': [9, 9, 9], 'size': 64}],"
        " 'objects': [{'mesh': 'ball', 'material': 'mirror', 'scale': 3},"
        " {'mesh': 'box', 'material': 'glow', 'scale': [0.03, 3, 0.03], 'rotation': [0, 0, 5],"
        " 'position': {'keys': [[-1, [-9, 0, 0]], [0, [-3.2, 0, 0]]]}}]}";
    return scene_pose(scene_with(text, SETTINGS(setting)), 0, test_arena());
}

TEST(a_tile_that_is_drawn_alone_has_the_glow_and_the_probes_of_the_whole_frame)
{
    const Passes color = PASS_BIT(PASS_COLOR);
    for (int blurs = 0; blurs < 2; blurs++) {
        const Pose *pose = glowing_pose(blurs ? NULL : "post.motion_blur=-");
        Tolerance tolerance =
            tolerance_begin(pose, (ToleranceRequest){color, .wants_canvas = true}, test_arena(), NULL);
        Image whole = render_pose(pose, &(RenderRequest){.as_floats = color}, test_arena()).floats[PASS_COLOR];
        for (int tile = 0; tile < 3; tile++) {
            const bool tiles[3] = {tile == 0, tile == 1, tile == 2};
            Image alone = tolerance_render(&tolerance, pose, NULL, color, tiles).floats[PASS_COLOR];
            for (int at = 64 * tile; at < 192 * 64; at += 192)
                assert_memory_equal(alone.colors + at, whole.colors + at, 64 * sizeof(Color));
        }
    }
}

TEST(a_glow_passes_when_an_edge_in_another_tile_has_moved_it)
{
    const Pose *pose = glowing_pose(NULL);
    for (int way = -1; way <= 1; way += 2)
        assert_true(passes(pose, pose, (Variation){.sample_x = 2 * way}));
    assert_false(passes(pose, glowing_pose("post.bloom.intensity=0.27"), (Variation){0}));
}
