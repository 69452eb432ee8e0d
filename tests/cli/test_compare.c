// `compare`, with and without a scene. A back end's mistakes are played by renders of a changed scene.
#include "image/convert.h"
#include "image/read.h"
#include "image/write.h"
#include "support/run.h"
#include <string.h>

static const char scene[] = "tests/data/trial.json";
static Report report;

#define DRAW(name, ...) (RUN_OK("render", scene, "-o", scratch_path(name), __VA_ARGS__), scratch_path(name))
#define JUDGE(status, ...) RUN_EXPECTING(status, "compare", "--scene", scene, __VA_ARGS__)

static const char *draw_plain(const char *name)
{
    return DRAW(name, "--time", "0");
}

static Image read_picture(const char *path)
{
    Image image;
    assert_true(image_read(path, test_arena(), &image, &report));
    return image;
}

static const char *saved(const char *name, Image image)
{
    assert_true(image_write(scratch_path(name), &image, test_arena(), &report));
    return scratch_path(name);
}

static void assert_slip(const char *picture, const char *slip, const char *words)
{
    const char *json = JUDGE(1, picture, "--json").out;
    assert_contains(json, test_printf("\"slips\": [\n    {\"slip\": \"%s\"", slip));
    assert_contains(json, words);
}

TEST(two_pictures_pass_only_if_equal_or_within_a_threshold)
{
    const char *a = draw_plain("a.png"), *b = DRAW("b.png", "--set", "post.exposure=0.05");
    assert_string_equal(RUN_OK("compare", a, a, "--json").out,
                        "{\n  \"passed\": true,\n  \"flip_mean\": 0,\n  \"flip_max\": 0,\n  \"psnr\": null,\n  "
                        "\"max_abs\": 0,\n  \"pixels_differing\": 0\n}\n");
    assert_contains(RUN_EXPECTING(1, "compare", a, b, "-o", scratch_path("heat.png")).out, "FLIP mean");
    assert_int_equal(read_picture(scratch_path("heat.png")).width, 160);
    RUN_OK("compare", a, b, "--max-abs", "5");
    RUN_EXPECTING(1, "compare", a, b, "--max-abs", "5", "--max-flip", "0.001");
    assert_contains(RUN_EXPECTING(2, "compare", a, DRAW("c.png", "--size", "8x8")).err, "8x8");
    assert_contains(RUN_EXPECTING(2, "compare", a, b, "-o", b).err, "would replace");
    assert_contains(JUDGE(2, a, "--set", test_printf("environment=%s", b), "-o", b).err, "the scene reads this file");
}

static const char *flat(const char *name, Color color)
{
    Image image = image_new(8, 8, PIXEL_FLOAT, test_arena());
    image.has_alpha = color.a < 1;
    for (size_t at = 0; at < image_pixel_count(&image); at++)
        image.colors[at] = color;
    return saved(name, path_has_extension(name, ".png") ? image_to_bytes(&image, true, test_arena()) : image);
}

TEST(a_flip_threshold_counts_alpha_and_values_outside_0_to_1)
{
    const char *black = flat("black.png", (Color){0, 0, 0, 1}), *clear = flat("clear.png", (Color){0, 0, 0, 0});
    assert_contains(RUN_EXPECTING(1, "compare", black, clear, "--max-flip", "0.9", "--json").out,
                    "\"beyond_flip\": 1,");
    const char *four = flat("4.pfm", (Color){4, 4, 4, 1}), *five = flat("5.pfm", (Color){4, 5, 4, 1});
    RUN_EXPECTING(1, "compare", four, five, "--max-flip", "0.19"); // (5 − 4)/5
    RUN_OK("compare", four, five, "--max-flip", "0.21");
    RUN_EXPECTING(1, "compare", flat("minus.pfm", (Color){-0.5f, 0, 0, 1}), flat("0.pfm", (Color){0, 0, 0, 1}),
                  "--max-flip", "0.49");

    const char *white = flat("white.png", (Color){1, 1, 1, 1});
    RUN_OK("compare", white, flat("1.pfm", (Color){1, 1, 1, 1}));
    assert_contains(RUN_EXPECTING(2, "compare", white, four).err, "outside 0..1");
}

TEST(every_picture_of_a_real_gpu_passes)
{
    const char *folder = shared_path("gpu-captures");
    assert_contains(RUN_OK("test", folder, "--pictures", folder).out, "\n22 passed");
}

TEST(one_code_passes_everywhere_and_two_fail_where_it_is_smooth)
{
    Image image = read_picture(draw_plain("a.png"));
    for (size_t i = 0; i < 4 * image_pixel_count(&image); i++)
        image.bytes[i] = (uint8_t)clamp_int(image.bytes[i] + (i % 8 < 4 ? 1 : -1), 0, 255);
    JUDGE(0, saved("one.png", image));
    image.bytes[4 * (2 * 160 + 2) + 1]++;
    assert_contains(JUDGE(1, saved("two.png", image)).out, "worst pixel: 2 2");
}

TEST(the_tolerance_pass_is_one_code_on_a_smoothly_lit_surface)
{
    Image map = read_picture(DRAW("map.png", "--pass", "tolerance"));
    assert_in_range(map.bytes[4 * (40 * 160 + 52)], 16, 20);
    int wide = 0;
    for (size_t i = 0; i < image_pixel_count(&map); i++)
        wide += map.bytes[4 * i] > 64;
    assert_true(wide > 100); // the distant tiles
}

TEST(a_wrong_reference_never_passes)
{
    const char *right = draw_plain("right.png"), *wrong = DRAW("wrong.png", "--set", "post.exposure=1");
    JUDGE(0, right, right);
    JUDGE(1, right, wrong);
    assert_contains(JUDGE(1, wrong, right).out, "the reference");
}

TEST(slips_of_a_finished_picture_are_named)
{
    Image right = read_picture(draw_plain("a.png")), wrong = image_like(&right, PIXEL_BYTE, test_arena());
    for (size_t y = 0; y < 100; y++)
        memcpy(wrong.bytes + 640 * y, right.bytes + 640 * (99 - y), 640);
    assert_slip(saved("flipped.png", wrong), "flipped", "upside down");
    for (size_t i = 0; i < 4 * image_pixel_count(&right); i++)
        wrong.bytes[i] = right.bytes[i % 2 ? i : i ^ 2];
    assert_slip(saved("bgr.png", wrong), "channels_swapped", "red and blue");
    for (size_t i = 0; i < 4 * image_pixel_count(&right); i++)
        wrong.bytes[640 * (99 - i / 640) + i % 640] = right.bytes[i % 2 ? i : i ^ 2];
    assert_slip(saved("both.png", wrong), "flipped", "upside down, and the red and blue");
    Image linear = image_to_floats(&right, true, test_arena()), encoded = image_to_floats(&right, false, test_arena());
    assert_slip(saved("dark.png", image_to_bytes(&linear, false, test_arena())), "gamma_missing", "gamma is missing");
    assert_slip(saved("pale.png", image_to_bytes(&encoded, true, test_arena())), "gamma_doubled", "gamma is doubled");
}

TEST(an_empty_picture_is_called_blank_and_a_lost_corner_is_no_flip)
{
    assert_slip(DRAW("a.png", "--set", "post.exposure=-60"), "blank", "nothing drawn");
#define BALL_IN_A_CORNER \
    "--size", "1280x800", "--set", "objects.floor=null", "--set", "camera.target=[2, -1.5, 0]", "--set", "camera.fov=90"
    const char *lost = DRAW("b.png", BALL_IN_A_CORNER, "--set", "objects.ball=null");
    assert_contains(JUDGE(1, lost, BALL_IN_A_CORNER).out, "tolerance: the object ball is missing");
}

TEST(slips_of_the_whole_frame_are_named)
{
    assert_slip(DRAW("a.png", "--set", "camera.jitter=[0.5, 0.5]"), "half_pixel", "down and right");
    assert_slip(DRAW("a.png", "--set", "post.exposure=0.0426"), "brightness", "3% too bright");
    assert_slip(DRAW("a.png", "--set", "lighting=physical", "--set", "lights.1.falloff=unity"), "light_gamma",
                "lights");
    assert_slip(DRAW("a.png", "--set", "materials.smoke.blend=[\"src_alpha\", \"one_minus_src_alpha\"]"), "alpha_twice",
                "twice");
    assert_slip(DRAW("a.png", "--set", "materials.tiles.albedo_map.filter=bilinear"), "mip_bias", "textures");
    const char *bright = DRAW("a.png", "--set", "lighting=physical", "--set", "lights.0.intensity=2.513", "--set",
                              "lights.1.intensity=4.398");
    assert_contains(JUDGE(1, bright, "--set", "lighting=physical").out, "the lights are π times too bright");
}

// Sparks that add light have alpha 0, so blending by alpha again loses them too.
TEST(the_loss_of_all_particles_is_not_blamed_on_their_blend)
{
    const char *sparks = "materials.spark={\"type\": \"particle\", \"gradient_a\": [1, 1, 0, 0]}";
    const char *system = "particles.1={\"material\": \"spark\", \"list\": [{\"position\": [-1, 1, 1], \"size\": 1}]}";
    assert_contains(JUDGE(1, DRAW("a.png", "--set", "particles=null"), "--set", sparks, "--set", system).out,
                    "outside tolerance: all particles are missing");
}

TEST(what_is_missing_is_named)
{
    assert_slip(DRAW("a.png", "--set", "objects.ball=null"), "object_missing", "the object ball");
    assert_slip(DRAW("a.png", "--set", "objects.pane=null"), "object_missing", "the object pane");
    assert_slip(DRAW("a.png", "--set", "particles=null"), "object_missing", "smoke");
    assert_slip(DRAW("a.png", "--set", "lights.sun.shadow=null"), "shadow_missing", "the shadows of sun");
    assert_slip(DRAW("a.png", "--set", "materials.clay.cast_shadow=false"), "shadow_missing", "that of ball");
    assert_slip(DRAW("a.png", "--set", "lights.lamp=null"), "light_missing", "lamp");
    assert_slip(DRAW("a.png", "--set", "materials.wood.albedo_map=null"), "texture_missing",
                "albedo_map of the material wood");
}

TEST(a_scenes_own_effects_and_tone_map_are_judged)
{
    const char *tint = scratch_write("t.glsl", "vec4 ts_post(vec2 uv) { return texture(ts_color, uv) * uv.xyxy; }");
    const char *curve = scratch_write("c.glsl", "vec3 ts_tonemap(vec3 color) { return 1.0 - exp(-color); }");
#define EFFECT "--set", test_printf("post.effects=[{\"shader\": \"%s\"}]", tint)
#define CURVE "--set", test_printf("shader=%s", curve)
    JUDGE(0, DRAW("a.png", EFFECT, CURVE), EFFECT, CURVE);
    assert_contains(JUDGE(1, DRAW("a.png", CURVE), EFFECT, CURVE).out, "cause: effects_missing");
    assert_contains(JUDGE(1, DRAW("a.png", EFFECT, "--set", "post.tonemap=none"), EFFECT, CURVE).out,
                    "cause: tonemap_missing");
}

TEST(an_unknown_mistake_is_blamed_on_its_material_which_may_be_left_out)
{
    const char *tweaked = DRAW("a.png", "--set", "materials.clay.roughness=0.8");
    assert_contains(JUDGE(1, tweaked, "--json").out,
                    "\"slips\": [],\n  \"coarser_profile\": null,\n  \"objects\": [\n    {\"name\": \"ball\"");
    assert_contains(JUDGE(0, tweaked, "--ignore-material", "clay").out, "left out: clay");
    JUDGE(0, tweaked, "--set", "test.ignore_materials=[\"clay\"]");
    JUDGE(1, tweaked, "--ignore-material", "wood");
    tweaked = DRAW("b.png", "--set", "materials.smoke.gradient_a=[0, 1, 0, 0]", "--set", "materials.glass.albedo.0=1");
    JUDGE(0, tweaked, "--ignore-material", "smoke", "--ignore-material", "glass");
    assert_contains(JUDGE(1, tweaked, "--ignore-material", "tiles", "--set", "camera.position=[2, 0.1, 2]", "--set",
                          "camera.target=[2, 0, 2.01]", "--set", "camera.near=0.01")
                        .out,
                    "nothing was judged");
}

TEST(data_passes_are_judged_as_floats_and_where_bytes_hold_them)
{
    JUDGE(0, DRAW("normal.png", "--pass", "normal"), "--pass", "normal");
    JUDGE(0, DRAW("shadow.png", "--pass", "shadow"), "--pass", "shadow");
    JUDGE(1, DRAW("rough.pfm", "--pass", "roughness", "--set", "materials.clay.roughness=0.41"), "--pass", "roughness");
    JUDGE(2, DRAW("depth.png", "--pass", "depth"), "--pass", "depth");
    Image hdr = read_picture(DRAW("hdr.pfm", "--pass", "hdr"));
    hdr.colors[5000].g = NAN;
    assert_contains(JUDGE(1, saved("nan.pfm", hdr), "--pass", "hdr").out, "not a number");
}

TEST(a_reversed_depth_buffer_is_judged_from_its_dump)
{
    Image depth = read_picture(DRAW("depth.pfm", "--pass", "depth"));
    static float dump[100][192];
    for (int at = 0; at < 160 * 100; at++) {
        double z = depth.colors[at].r;
        dump[99 - at / 160][at % 160] = z > 0 ? (float)(0.1 * (200 - z) / (z * (200 - 0.1))) : 0;
    }
    const char *path = scratch_write_bytes("depth.bin", dump, sizeof dump);
    JUDGE(0, path, "--pass", "depth", "--raw", "d32f,reversed,bottom-up,pitch=768");
    assert_contains(JUDGE(1, path, "--pass", "depth", "--raw", "d32f,reversed,pitch=768").out, "flipped");
}

// Another triangle number is another dither.
TEST(another_dither_is_judged_by_local_means)
{
#define DITHERED "--set", "materials.clay.alpha_mode=dither", "--samples", "4", "--set"
#define RENUMBERED "--set", "meshes.floor.segments=3"
    const char *half = "materials.clay.albedo=[0.7, 0.25, 0.1, 0.5]";
    assert_contains(JUDGE(0, DRAW("a.png", RENUMBERED, DITHERED, half), DITHERED, half).out, "local means");
    JUDGE(0, DRAW("b.png", DITHERED, half, "--set", "materials.clay.alpha_mode=sorted"), DITHERED, half);
    JUDGE(1, DRAW("c.png", RENUMBERED, DITHERED, "materials.clay.albedo=[0.7, 0.25, 0.1, 0.8]"), DITHERED, half);
}

TEST(wrong_shading_of_hair_is_not_excused_as_another_dither_and_is_blamed_on_the_hair)
{
    const char *hair = scratch_path("hair.json"), *picture = scratch_path("a.png");
    RUN_OK("new", "hair", "-o", hair);
    RUN_OK("render", hair, "--size", "320x240", "--samples", "1", "--set", "materials.hair.specular2=0", "-o", picture);
    assert_contains(RUN_EXPECTING(1, "compare", picture, "--scene", hair, "--size", "320x240", "--samples", "1").out,
                    "materials: hair (");
}

// A grey wall that fills the middle of the picture, under ambient light alone. `more` adds to its objects.
static const char *write_wall(const char *more)
{
    return scratch_write(
        "wall.json",
        test_printf(
            "{\"image\": {\"width\": 24, \"height\": 24}, \"camera\": {\"position\": [0, 0, 5], \"ortho_height\": 2},"
            " \"ambient\": 1, \"meshes\": {\"box\": {\"shape\": \"box\"}}, \"materials\": {\"wall\": {\"albedo\": 0.4},"
            " \"pane\": {\"alpha_mode\": \"blend\", \"albedo\": [0.2, 0.4, 0.9, 0.02]}},"
            " \"objects\": [{\"mesh\": \"box\", \"material\": \"wall\"}%s]}",
            more));
}

// Draws the wall with `mistake`, and judges that by the wall without it. Both have the `setting`.
static ProcessResult judge_wall(int status, const char *file, const char *pass, const char *setting,
                                const char *mistake)
{
    const char *wall = scratch_path("wall.json"), *picture = scratch_path(file);
    RUN_OK("render", wall, "--pass", pass, "--set", setting, "--set", mistake ? mistake : setting, "-o", picture);
    return RUN_EXPECTING(status, "compare", picture, "--scene", wall, "--pass", pass, "--set", setting);
}

TEST(a_picture_without_alpha_cannot_pass_for_a_transparent_one)
{
    write_wall("");
    const char *clear = "background=[0, 0, 0, 0]";
    judge_wall(0, "a.png", "color", clear, NULL);
    assert_contains(judge_wall(2, "a.png", "color", clear, "background.3=1").err, "no alpha");
    assert_contains(judge_wall(0, "a.pfm", "hdr", clear, NULL).out, "alpha was not judged");
    assert_contains(judge_wall(2, "a.pfm", "rt1", "gbuffer=packed96", NULL).err, "no alpha");
}

TEST(bytes_are_refused_for_light_that_they_cannot_hold)
{
    write_wall("");
    judge_wall(0, "a.png", "hdr", "post.exposure=-2", NULL);
    for (const char *const *pass = (const char *const[]){"hdr", "diffuse", NULL}; *pass; pass++) {
        assert_contains(judge_wall(2, "a.png", *pass, "ambient=30", "ambient=4").err, "goes past 1");
        assert_contains(judge_wall(2, "a.png", *pass, "post.exposure=4", NULL).err, "too dim");
    }
    judge_wall(2, "a.png", "emission", "materials.wall.emission=9", "materials.wall.emission=1");
}

// The wall shows at about code 170, where one code is 1.3%.
TEST(light_before_exposure_is_judged_as_finely_as_it_will_show)
{
    const char *wall = write_wall(""), *picture = scratch_path("a.pfm");
    for (int stops = -12; stops <= 12; stops += 12)
        for (int is_wrong = 0; is_wrong < 2; is_wrong++) {
            double right = ldexp(1, -stops);
            RUN_OK("render", wall, "--pass", "hdr", "--set",
                   test_printf("ambient=%.9g", right * (is_wrong ? 1.03 : 1.007)), "-o", picture);
            RUN_EXPECTING(is_wrong, "compare", picture, "--scene", wall, "--pass", "hdr", "--set",
                          test_printf("ambient=%.9g", right), "--set", test_printf("post.exposure=%d", stops));
        }
}

TEST(a_faint_pane_that_is_left_out_excuses_only_itself)
{
    write_wall(", {\"mesh\": \"box\", \"material\": \"pane\", \"position\": [0, 0, 2], \"scale\": [3, 3, 0.1]}");
    const char *ignoring = "test.ignore_materials=[\"pane\"]";
    judge_wall(0, "a.png", "color", ignoring, "materials.pane.albedo=[1, 1, 0, 0.02]");
    judge_wall(0, "a.png", "color", ignoring, "objects.1=null");
    judge_wall(1, "a.png", "color", ignoring, "materials.wall.albedo=0.47");
    judge_wall(1, "a.png", "color", ignoring, "objects.0=null");
}

TEST(the_background_alone_is_no_pass)
{
    write_wall("");
    assert_contains(judge_wall(1, "a.png", "color", "test.ignore_materials=[\"wall\"]", NULL).out,
                    "every object is left out");
    judge_wall(0, "a.png", "color", "test.ignore_materials=[\"pane\"]", NULL);
    assert_contains(RUN_EXPECTING(2, "compare", scratch_path("a.png"), "--scene", scratch_path("wall.json"),
                                  "--ignore-material", "pame")
                        .err,
                    "did you mean \"pane\"");
}

TEST(a_tiny_picture_cannot_pass_as_strays)
{
    const char *text =
        "{\"image\": {\"width\": 2, \"height\": 2}, \"camera\": {\"ortho_height\": 1},"
        " \"meshes\": {\"box\": {\"shape\": \"box\"}}, \"materials\": {\"white\": {\"type\": \"unlit\"}},"
        " \"objects\": [{\"mesh\": \"box\", \"material\": \"white\", \"position\": [0.5, 0.5, 0]}]}";
    const char *corner = scratch_write("corner.json", text), *picture = scratch_path("a.png");
    RUN_OK("render", corner, "--set", "materials.white.albedo=0.5", "-o", picture);
    RUN_EXPECTING(1, "compare", picture, "--scene", corner);
}
