// What engines do otherwise than we: encoded targets, gamma and presets; and fog, hemisphere lights, AgX and tables.
#include "image/srgb.h"
#include "judge/verdict.h"
#include "raster/tile.h"
#include "support/shaders.h"

// WALL, which lies at a depth of 5, as a plain grey of 0.5.
#define PLAIN "materials.it.shader=null", "materials.it.albedo=0.5"
#define LIT PLAIN, "materials.it.type=pbr", "materials.it.metallic=0"
#define PANE                                                                                        \
    "materials.pane={\"type\": \"unlit\", \"albedo\": [4, 4, 4, 0.25], \"alpha_mode\": \"blend\"}", \
        "objects.1={\"mesh\": \"square\", \"material\": \"pane\", \"position\": [0, 0, 1]}"
#define SPRITE(blend)                                                                                      \
    "materials.puff={\"type\": \"particle\", \"gradient_a\": [0.2, 0.2, 0.2, 0.5], \"blend\": " blend "}", \
        "particles=[{\"material\": \"puff\", \"list\": [{\"position\": [0, 0, 3], \"size\": 4, \"age\": 0}]}]"
#define ENCODED "image.target=encoded"

#define SEEN(pass, ...) color_at(pass_with(WALL, SETTINGS(__VA_ARGS__), pass), 8, 8)
#define CODE(...) (255 * srgb_from_linear(SEEN(PASS_COLOR, __VA_ARGS__).r))

static double code_of(double light)
{
    return rint(255 * srgb_from_linear(light));
}

TEST(an_encoded_target_blends_codes_after_the_tone_map)
{
    double wall = code_of(0.5 / 1.5), pane = 255 * srgb_from_linear(4.0 / 5);
    assert_near(CODE(PLAIN, PANE, ENCODED, "post.tonemap=reinhard"), rint(0.75 * wall + 0.25 * pane), 0.01);
    assert_near(SEEN(PASS_HDR, PLAIN, PANE, ENCODED, "post.tonemap=reinhard").r, 0.75 * 0.5 + 0.25 * 4, 1e-6);
    assert_near(CODE(PLAIN, SPRITE("[\"one\", \"one\"]"), ENCODED, "materials.it.albedo=0.1"),
                rint(code_of(0.1) + 255 * srgb_from_linear(0.2)), 0.01);
}

TEST(color_and_hdr_together_are_what_each_is_alone)
{
    const Scene *scene = scene_with(WALL, SETTINGS(PLAIN, PANE, ENCODED));
    Rendering both =
        render_scene(scene, &(RenderRequest){.as_floats = PASS_BIT(PASS_COLOR) | PASS_BIT(PASS_HDR)}, test_arena());
    assert_true(same_bits(both.floats[PASS_COLOR], pass_with(WALL, SETTINGS(PLAIN, PANE, ENCODED), PASS_COLOR)));
    assert_true(same_bits(both.floats[PASS_HDR], pass_with(WALL, SETTINGS(PLAIN, PANE), PASS_HDR)));
}

TEST(an_encoded_target_resolves_codes_and_may_keep_its_clear_color)
{
    // The wall's left edge runs down the middle of column 8.
    const char *half = "objects.0.position=[1.0625, 0, 0]";
    assert_near(CODE(PLAIN, half, ENCODED, "image.samples=4", "materials.it.albedo=9"), 127.5, 0.01);
    assert_near(CODE(PLAIN, "objects=[]", ENCODED, "background=0.5", "post.exposure=1", "post.tonemap=reinhard"),
                255 * srgb_from_linear(0.5), 0.01);
    assert_near(CODE(PLAIN, "objects=[]", ENCODED, "background=0.25", "post.exposure=1", "post.tonemap=reinhard",
                     "post.tonemap_background=false", "post.gamma=2"),
                127.5, 0.01);
}

TEST(bloom_needs_a_float_target)
{
    assert_true(same_bits(pass_with(WALL, SETTINGS(PLAIN, PANE, "post.bloom=true", ENCODED), PASS_COLOR),
                          pass_with(WALL, SETTINGS(PLAIN, PANE, "post.bloom=true"), PASS_COLOR)));
}

TEST(ts_output_changes_the_codes_of_meshes_and_sprites)
{
    scratch_write("it.glsl", "vec4 ts_output(TsFragment f, vec4 encoded) { return vec4(vec3(f.depth / 10.0), 1); }");
    assert_near(CODE(PLAIN, "shader=it.glsl", ENCODED), 127.5, 0.01);
    assert_near(CODE(PLAIN, "shader=it.glsl", ENCODED, SPRITE("[\"src_alpha\", \"one_minus_src_alpha\"]")), 51, 0.01);
}

TEST(gamma_is_a_plain_power)
{
    assert_near(CODE(PLAIN, "materials.it.albedo=0.002", "post.gamma=2.2"), 255 * pow(0.002, 1 / 2.2), 0.01);
}

TEST(samples_can_be_mirrored)
{
    SamplePoint point = image_sample(&(ImageSettings){.samples = 4, .mirror_samples = true}, 0);
    assert_true(point.x == SUBPIXELS * 6 / 16 && point.y == SUBPIXELS * 14 / 16);
}

TEST(fog_follows_opengl)
{
    assert_near(SEEN(PASS_HDR, PLAIN, "fog={\"color\": 1, \"near\": 1, \"far\": 11}").r, 0.5 + 0.5 * 0.4, 1e-6);
    assert_near(SEEN(PASS_HDR, PLAIN, "fog={\"color\": 0, \"density\": 0.1}").r, 0.5 * exp(-0.5), 1e-6);
    assert_near(SEEN(PASS_HDR, PLAIN, "fog={\"type\": \"exp2\", \"color\": 0, \"density\": 0.1}").r, 0.5 * exp(-0.25),
                1e-6);
    assert_contains(errors_with(WALL, SETTINGS(PLAIN, "fog={\"near\": 3, \"far\": 2}")), "must be below");
}

TEST(a_particle_that_is_lost_in_fog_changes_nothing)
{
    const char *fog = "fog={\"color\": 0.7, \"far\": 1}";
    assert_near(SEEN(PASS_HDR, PLAIN, fog, SPRITE("[\"one\", \"one\"]")).r, 0.7, 1e-6);
    assert_near(SEEN(PASS_HDR, PLAIN, fog, SPRITE("[\"one\", \"one_minus_src_alpha\"]")).r, 0.7, 1e-6);
    assert_near(SEEN(PASS_HDR, PLAIN, fog, SPRITE("[\"src_alpha\", \"one_minus_src_alpha\"]")).r, 0.7, 1e-6);
}

TEST(fog_is_the_step_that_ts_finish_and_ts_particle_replace)
{
#define FOGGY PLAIN, "fog={\"color\": 1, \"far\": 10}", SPRITE("[\"one\", \"one_minus_src_alpha\"]")
    scratch_write("it.glsl", "vec3 ts_finish(TsFragment f, TsSurface s, vec3 c) { return ts_base_finish(f, s, c); }\n"
                             "vec4 ts_particle(TsParticle p, vec4 c) { return ts_base_particle(p, c); }");
    assert_near(SEEN(PASS_HDR, FOGGY, "shader=it.glsl").r, (0.2 * 0.8 + 0.5 * 0.2) + 0.5 * 0.75, 1e-6);
    assert_near(SEEN(PASS_HDR, FOGGY).r, (0.2 * 0.8 + 0.5 * 0.2) + 0.5 * 0.75, 1e-6);
}

TEST(a_hemisphere_light_mixes_sky_and_ground_by_the_normal)
{
    const char *light = "lights=[{\"type\": \"hemisphere\", \"color\": 1, \"ground_color\": 0.25, \"intensity\": 2, "
                        "\"direction\": [0, -4, -3]}]";
    double ambient = 2 * (0.25 + 0.75 * (0.5 + 0.5 * 0.6));
    assert_near(SEEN(PASS_HDR, LIT, light).r, SEEN(PASS_HDR, LIT, "ambient=1").r * ambient, 1e-6);
    scratch_write(
        "it.glsl",
        SURFACE("s.albedo = vec3(ts_ambient(f.normal).r, (ts_hemisphere_mean + ts_hemisphere_slope * f.normal).gb);"));
    Color read = SEEN(PASS_ALBEDO, light);
    assert_near(read.r, ambient, 1e-6);
    assert_near(read.g, ambient, 1e-6);
    assert_contains(errors_with(WALL, SETTINGS(PLAIN, light, "lights.0.shadow=true")), "casts no shadow");
}

// Every matrix leaves grey alone, to 0.0002.
TEST(agx_follows_its_sigmoid)
{
    for (int stop = -8; stop <= 6; stop++) {
        double x = (stop + 10) / 16.5;
        double curve = ((((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x) - 0.00232;
        assert_near(SEEN(PASS_COLOR, PLAIN, "materials.it.albedo=0.18", "post.tonemap=agx",
                         test_printf("post.exposure=%d", stop))
                        .g,
                    pow(curve, 2.2), 3e-4);
    }
}

static double through_table(const char *text)
{
    scratch_write("it.cube", text);
    return CODE(PLAIN, "post.gamma=1", "materials.it.albedo=[0.25, 0.5, 1]", "post.lut=it.cube") / 255;
}

TEST(color_tables_are_read_as_programs_write_them)
{
    // Red becomes 0.1·r + 0.2·g + 0.4·b.
#define CORNERS "0 0 0\n.1 0 0\n0.2 0 0\n3e-1 0 0\n0.4 0 0\n0.5 0 0\n0.6 0 0\n0.7 0 0"
    assert_near(through_table("LUT_3D_SIZE 2\n" CORNERS), 0.525, 1e-5);
    assert_near(through_table("\xef\xbb\xbf# Made\r\nTITLE \"a 1\"\r\n\r\nLUT_3D_SIZE\t2 \r\nDOMAIN_MIN 0 0 "
                              "0\r\nDOMAIN_MAX 2 2 2\r\n" CORNERS "\r\n"),
                0.2625, 1e-5);
    assert_near(through_table("LUT_1D_SIZE 3\n0 0 0\n0.8 0 0\n1 0 0\n"), 0.4, 1e-5);
    assert_near(through_table("LUT_1D_SIZE 2\nLUT_3D_SIZE 2\nLUT_1D_INPUT_RANGE 0 1\n1 1 1\n0 0 0\n" CORNERS), 0.175,
                1e-5);
}

TEST(a_damaged_color_table_is_refused_at_its_line)
{
    static const char *const cases[][2] = {{"LUT_3D_SIZE 2\n0 0 0\n", "calls for 8 colours, but it has 1"},
                                           {"LUT_1D_SIZE 2\n0 0 0\n0,5 1 1\n", "it.cube:3: expected 3 numbers"},
                                           {"LUT_1D_SIZE 2\n0 0\n1 1 1\n", "it.cube:2: expected 3 numbers"},
                                           {"LUT_3D_SIZE 4000\n", "from 2 to 256"},
                                           {"0 0 0\n", "needs a line LUT_3D_SIZE"},
                                           {"LUT_IN_VIDEO_RANGE\n", "it.cube:1: this is neither"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        scratch_write("it.cube", cases[i][0]);
        assert_contains(errors_with(WALL, SETTINGS(PLAIN, "post.lut=it.cube")), cases[i][1]);
    }
}

TEST(an_engine_lies_under_the_scene)
{
    scratch_write(
        "mine.glsl",
        "uniform float glow, gain;\n"
        "void ts_indirect(TsFragment f, TsSurface s, inout TsReflected r) { r.diffuse = vec3(glow * gain); }");
    scratch_write("mine.json", "{\"shader\": \"mine.glsl\", \"uniforms\": {\"glow\": 0.125, \"gain\": 1}, \"post\": "
                               "{\"gamma\": 1, \"exposure\": 3}}");
#define MINE "engine=mine.json", "post.exposure=1"
    assert_near(CODE(LIT, MINE), 255 * 0.25, 0.01);
    assert_near(SEEN(PASS_HDR, LIT, MINE, "engine.uniforms.gain=3").r, 0.375, 0);
    assert_near(SEEN(PASS_HDR, PLAIN, MINE, "materials.it.type=blinn_phong", "ambient=1").r, 0.5, 1e-6);
    scratch_write("it.glsl", "uniform float more = 2.0;\n"
                             "void ts_indirect(TsFragment f, TsSurface s, inout TsReflected r) { ts_base_indirect(f, "
                             "s, r); r.diffuse *= more; }");
    assert_near(SEEN(PASS_HDR, LIT, MINE, "shader=it.glsl", "materials.it.shader=it.glsl", "uniforms.more=3").r, 0.75,
                0);
    assert_contains(errors_with(WALL, SETTINGS(PLAIN, "engine=unreal")), "no built-in engine \"unreal\"");
}

static bool passes(const char *const *reference, const char *const *drawn)
{
    Image picture =
        render_scene(scene_with(WALL, drawn), &(RenderRequest){.as_bytes = PASS_BIT(PASS_COLOR)}, test_arena())
            .bytes[PASS_COLOR];
    const Pose *pose = scene_pose(scene_with(WALL, reference), 0, test_arena());
    Verdict verdicts[PASS_COUNT];
    assert_true(judge_captures(&(CapturedFrame){pose, {[PASS_COLOR] = &(Capture){picture}}}, verdicts, test_arena(),
                               &(Report){0}));
    return verdicts[PASS_COLOR].passed;
}

TEST(a_bounded_shadow_passes_other_filters_and_no_other_shadow)
{
#define SHADOWED                                                                                               \
    LIT, "image.width=64", "image.height=64",                                                                  \
        "objects.1={\"mesh\": \"square\", \"material\": \"it\", \"scale\": 0.4, \"position\": [0.4, 0, 0.6]}", \
        "lights=[{\"type\": \"directional\", \"direction\": [-1, 0.2, -1]}]",                                  \
        "lights.0.shadow={\"size\": 128, \"cascades\": 1, \"distance\": 6, \"pcf\": 1, \"bias\": 4}"
    const char *const *bounded = SETTINGS(SHADOWED, "test.shadow_radius=4");
    const char *const *wide = SETTINGS(SHADOWED, "lights.0.shadow.pcf=5", "lights.0.shadow.normal_bias=0.33");
    assert_false(passes(SETTINGS(SHADOWED), wide));
    assert_true(passes(bounded, wide));
    assert_false(passes(bounded, SETTINGS(SHADOWED, "lights.0.shadow=false")));
    assert_false(passes(bounded, SETTINGS(SHADOWED, "lights.0.intensity=0.9")));
}

TEST(a_bounded_prefilter_passes_another_blur_and_no_other_light)
{
#define CHROME                                                                                        \
    LIT, "image.width=64", "image.height=64", "meshes.square={\"shape\": \"sphere\", \"radius\": 1}", \
        "environment=studio", "materials.it.metallic=1", "materials.it.roughness=0.2"
    scratch_write(
        "it.glsl",
        "uniform float blur, gain = 1.0;\nvoid ts_indirect(TsFragment f, TsSurface s, inout TsReflected r) {\n"
        "r.specular = gain * 0.5 * ts_reflection(f.position, reflect(-f.view, s.normal), s.roughness + blur).rgb; }");
    const char *const *bounded = SETTINGS(CHROME, "shader=it.glsl", "test.prefilter_spread=0.1");
    const char *const *blurred = SETTINGS(CHROME, "shader=it.glsl", "uniforms.blur=0.07");
    assert_false(passes(SETTINGS(CHROME, "shader=it.glsl"), blurred));
    assert_true(passes(bounded, blurred));
    assert_false(passes(bounded, SETTINGS(CHROME, "shader=it.glsl", "uniforms.gain=1.2")));
}
