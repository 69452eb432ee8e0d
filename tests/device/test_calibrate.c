// `calibrate` on mock GPUs whose traits are known, and its profiles in `test`, `compare` and the library.
#include "api/touchstone.h"
#include "base/file.h"
#include "math/random.h"
#include "math/vector.h"
#include "params/param.h"
#include "scene/profile.h"
#include "support/run.h"

static const char *mock_path(void)
{
    return built_program("mock-device");
}

static const char *device(const char *traits)
{
    return test_printf("%s {scene} {out} %s", shell_path(mock_path()), traits);
}

// Writes device.json. Unless the traits say otherwise, the mock has up to four samples.
static Profile calibrated(const char *traits)
{
    const char *path = scratch_path("device.json");
    RUN_OK("calibrate", "--backend", device(test_printf("%s most_samples=4", traits)), "-o", path);
    Profile profile;
    Report report = {0};
    if (!params_read_plain(&profile_table, json_read(path, test_arena(), &report), &profile, test_arena(), &report))
        test_fail("%s", report.text);
    return profile;
}

static const char *refusal_of(const char *traits)
{
    const char *path = scratch_path("refused.json");
    const char *said = RUN_EXPECTING(1, "calibrate", "--backend", device(traits), "-o", path).out;
    assert_false(file_exists(path));
    return said;
}

// Random triangles, each with its own stretch of a noisy texture: nothing that the device was calibrated on.
static const char *shards(int samples, const char *filter, float texels_per_pixel)
{
    enum { SIDE = 128, TEXTURE_SIDE = 64 };
    Text positions = {.arena = test_arena()}, uvs = {.arena = test_arena()}, texels = {.arena = test_arena()};
    for (uint32_t i = 0; i < 48; i++) {
        double angle = 2 * 3.14159265 * (RANDOM(i / 3) + (i % 3) / 3.0), radius = 10 + 5 * RANDOM(i, 1);
        double x = 32 * (i / 3 % 4) - 48.0 + radius * cos(angle), y = 32 * (i / 12 % 4) - 48.0 + radius * sin(angle);
        double scale = texels_per_pixel / TEXTURE_SIDE;
        text_printf(&positions, "%s%g, %g, 0", i ? ", " : "", x, y);
        text_printf(&uvs, "%s%g, %g", i ? ", " : "", 0.5 + scale * radius * cos(angle + 0.7),
                    0.5 + scale * radius * sin(angle + 0.7));
    }
    text_printf(&texels, "P5 %d %d 255\n", TEXTURE_SIDE, TEXTURE_SIDE);
    for (uint32_t i = 0; i < TEXTURE_SIDE * TEXTURE_SIDE; i++)
        text_add_bytes(&texels, &(uint8_t){(uint8_t)(256 * RANDOM(i, 2))}, 1);
    scratch_write_bytes("noise.pgm", texels.data, texels.length);
    const char *map = test_printf(
        ", \"albedo_map\": {\"file\": \"noise.pgm\", \"filter\": \"%s\", \"wrap\": \"clamp\", \"srgb\": false}",
        filter);
    return scratch_write(
        "shards.json",
        test_printf("{\"image\": {\"width\": %d, \"height\": %d, \"samples\": %d},"
                    " \"camera\": {\"position\": [0, 0, 2], \"target\": [0, 0, 0], \"ortho_height\": %d},"
                    " \"materials\": {\"chart\": {\"type\": \"unlit\"%s}},"
                    " \"objects\": [{\"mesh\": \"chart\", \"material\": \"chart\"}],"
                    " \"meshes\": {\"chart\": {\"positions\": [%s], \"uvs\": [%s]}}}",
                    SIDE, SIDE, samples, SIDE, *filter ? map : "", positions.data, uvs.data));
}

// The device fails as a desktop GPU, is told why that may be, and passes under its own profile.
static void assert_needs_its_profile(const char *scene, const char *traits, const char *hint)
{
    const char *said = RUN_EXPECTING(1, "test", scene, "--backend", device(traits)).out;
    assert_contains(said, test_printf("a coarser profile would pass this: %s", hint));
    RUN_OK("test", scene, "--backend", device(traits), "--profile", scratch_path("device.json"));
}

TEST(a_fine_device_gets_the_desktop_profile)
{
    Profile profile = calibrated("most_samples=16"), desktop = profile_desktop();
    assert_true(profile.subpixel_bits == 8 && profile.subtexel_bits == 8);
    assert_true(profile.lod_below == desktop.lod_below && profile.lod_above == desktop.lod_above);
    for (int i = 0; i < PATTERN_COUNT; i++)
        assert_int_equal(profile.patterns[i].count, 0);
}

TEST(bits_are_found_whether_they_are_rounded_or_cut_off)
{
    for (int bits = 4; bits < 8; bits++) {
        Profile profile = calibrated(
            test_printf("subpixel_bits=%d weight_bits=%d truncates=%d most_samples=1", bits, 11 - bits, bits % 2));
        assert_int_equal(profile.subpixel_bits, bits);
        assert_int_equal(profile.subtexel_bits, 11 - bits);
    }
}

TEST(four_subpixel_bits_pass_under_their_profile_which_excuses_nothing_else)
{
    calibrated("subpixel_bits=4 most_samples=16");
    assert_needs_its_profile(shards(16, "", 0), "subpixel_bits=4 most_samples=16", "`vulkan_minimum`");
    const char *said = RUN_EXPECTING(1, "test", shards(4, "", 0), "--backend", device("subpixel_bits=4 shift=0.5"),
                                     "--profile", scratch_path("device.json"))
                           .out;
    assert_null(strstr(said, "coarser"));
}

TEST(coarse_weights_pass_under_their_profile)
{
    calibrated("weight_bits=4 truncates=1");
    assert_needs_its_profile(shards(1, "bilinear", 0.3f), "weight_bits=4 truncates=1", "`vulkan_minimum`");
}

TEST(a_blurrier_level_of_detail_passes_under_its_profile)
{
    assert_near(calibrated("lod_bias=0.5").lod_above, 0.6, 0.05);
    assert_true(calibrated("lod_bias=0.5 sums_derivatives=1").lod_above == 1);
    assert_needs_its_profile(shards(1, "trilinear", 1.5f), "lod_bias=0.5 sums_derivatives=1", "`vulkan_minimum`");
}

TEST(mirrored_samples_are_found_in_their_order)
{
    static const Vec2 four[] = {{0.375f, 0.875f}, {0.875f, 0.625f}, {0.125f, 0.375f}, {0.625f, 0.125f}};
    Profile profile = calibrated("mirrored=1 subpixel_bits=4 most_samples=16");
    assert_memory_equal(profile.patterns[1].points, four, sizeof four);
    assert_true(profile.patterns[3].points[15].x == 1.0f / 16 && profile.patterns[3].points[15].y == 1);
    assert_needs_its_profile(shards(4, "", 0), "mirrored=1", "one whose samples are mirrored");
    RUN_OK("test", shards(16, "", 0), "--backend", device("mirrored=1"), "--profile", scratch_path("device.json"));
    RUN_EXPECTING(1, "test", shards(4, "", 0), "--backend", device(""), "--profile", scratch_path("device.json"));
}

TEST(a_pattern_of_its_own_is_measured)
{
    static const Vec2 four[] = {{-2, -6}, {6, -2}, {-6, 2}, {2, 6}};
    Profile profile = calibrated("spread=0.75");
    for (int i = 0; i < 4; i++) {
        assert_near(profile.patterns[1].points[i].x, 0.5 + 0.75 * four[i].x / 16, 1.0 / 256);
        assert_near(profile.patterns[1].points[i].y, 0.5 + 0.75 * four[i].y / 16, 1.0 / 256);
    }
    RUN_OK("test", shards(4, "", 0), "--backend", device("spread=0.75"), "--profile", scratch_path("device.json"));
}

TEST(a_bug_cannot_be_calibrated_away)
{
    static const char *const cases[][2] = {{"no_gamma=1", "gamma is missing"},
                                           {"shift=0.5", "128/256 pixel"},
                                           {"shift=0.03", "8/256 pixel"},
                                           {"subpixel_bits=3", "corners keep 3 bits"},
                                           {"spread=0", "two samples lie at one place"},
                                           {"spread=0.4", "not spread"},
                                           {"weight_bits=3 most_samples=1", "weights keep 3 bits"},
                                           {"texel_centre=0 most_samples=1", "a texel's centre"},
                                           {"texel_centre=0.55 most_samples=1", "chart ramps"},
                                           {"lod_bias=1 most_samples=1", "was read for level"},
                                           {"lod_bias=-0.5 most_samples=1", "was read for level"},
                                           {"most_samples=0", "does not support"}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal_of(cases[i][0]), cases[i][1]);
}

TEST(nor_written_into_a_profile_by_hand)
{
    static const char *const cases[][2] = {{"\"subpixel_bits\": 3", "from 4 to 8"},
                                           {"\"subtexel_bits\": 0", "from 4 to 8"},
                                           {"\"lod_above\": 1.5", "from 0 to 1"},
                                           {"\"lod_below\": 1", "from 0 to 0.5"},
                                           {"\"lod_above\": {\"keys\": [[0, 2]]}", "lod_above"},
                                           {"\"lod_abov\": 1", "did you mean"},
                                           {"\"samples_2\": [[0.5, 0.5], [0.5, 0.5]]", "one place"},
                                           {"\"samples_2\": [[0.5, 0.5], [0.95, 0.95]]", "from the centre"},
                                           {"\"samples_2\": [[-1, -1], [2, 2]]", "must be from 0"},
                                           {"\"samples_4\": [[0.25, 0.25], [0.75, 0.75]]", "needs 4 places"}};
    const char *scene = shards(1, "", 0);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *profile = scratch_write("edited.json", test_printf("{%s}", cases[i][0]));
        assert_contains(RUN_EXPECTING(2, "test", scene, "--backend", device(""), "--profile", profile).err,
                        cases[i][1]);
    }
    assert_contains(RUN_EXPECTING(2, "test", scene, "--backend", device(""), "--profile", "deskop").err,
                    "\"desktop\"?");
}

TEST(no_other_file_is_replaced)
{
    const char *scene = shards(1, "", 0), *before = read_text(scene), *own = scratch_write("greys.json", "{}");
    RUN_EXPECTING(2, "calibrate", "--backend", device(""), "-o", scene);
    RUN_EXPECTING(2, "calibrate", "--backend", device(""), "-o", scratch_path("a.json"), "--keep", scratch_path(""));
    assert_string_equal(read_text(scene), before);
    assert_string_equal(read_text(own), "{}");
}

TEST(a_profile_on_the_command_line_is_found_from_the_current_folder)
{
    const char *script = "cd \"$1\" && mkdir -p up && mv here.json up && cd up && \"$0\" render \"$2\" -o a.png && "
                         "\"$0\" compare a.png --scene \"$2\" --profile here.json";
    const char *folder = path_folder(scratch_write("here.json", "{}"), test_arena());
    const char *scene = path_absolute(shards(1, "", 0), test_arena());
    assert_int_equal(RUN_PROGRAM("sh", "-c", script, touchstone_path(), folder, scene).status, 0);
}

TEST(compare_and_the_library_take_a_profile)
{
    const char *scene = shards(4, "", 0), *picture = scratch_path("gpu.png"), *ours = scratch_path("ours.png");
    const char *profile =
        scratch_write("gl.json", "{\"samples_4\": [[0.375, 0.875], [0.875, 0.625], [0.125, 0.375], [0.625, 0.125]]}");
    assert_int_equal(RUN_PROGRAM(mock_path(), scene, picture, "mirrored=1").status, 0);
    assert_contains(RUN_EXPECTING(1, "compare", picture, "--scene", scene, "--json").out, "\"coarser_profile\": \"one");
    RUN_OK("render", scene, "-o", ours);
    RUN_OK("compare", ours, picture, "--scene", scene, "--profile", profile);

    Touchstone *touchstone = touchstone_new(1);
    TouchstoneImage image;
    assert_int_equal(touchstone_load(touchstone, scene), TOUCHSTONE_OK);
    assert_int_equal(touchstone_image_read(touchstone, picture, &image), TOUCHSTONE_OK);
    assert_int_equal(touchstone_judge(touchstone, 0, "color", &image), TOUCHSTONE_DIFFERENT);
    assert_contains(touchstone_messages(touchstone), "coarser profile");
    assert_int_equal(touchstone_set(touchstone, "test.profile", profile), TOUCHSTONE_OK);
    assert_int_equal(touchstone_judge(touchstone, 0, "color", &image), TOUCHSTONE_OK);
    touchstone_image_free(&image);
    touchstone_free(touchstone);
}

TEST(a_scene_finds_its_profile_beside_it_and_draws_the_same_with_it)
{
    scratch_write("gl.json", "{\"samples_2\": [[0.75, 0.25], [0.25, 0.75]]}");
    const char *plain = shards(2, "", 0);
    const char *scene =
        scratch_write("own.json", "{\"include\": \"shards.json\", \"test\": {\"profile\": \"gl.json\"}}");
    RUN_OK("test", scene, "--backend",
           test_printf("%s %s {out} mirrored=1", shell_path(mock_path()), shell_path(plain)));
    RUN_OK("render", plain, "-o", scratch_path("a.png"));
    RUN_OK("render", scene, "-o", scratch_path("b.png"));
    assert_true(files_equal(scratch_path("a.png"), scratch_path("b.png")));
}
