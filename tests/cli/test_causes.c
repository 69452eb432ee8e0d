// What a failure says of its cause, where the mistake is in a formula, or there are several.
#include "image/read.h"
#include "image/write.h"
#include "support/run.h"

static const char scene[] = "tests/data/terms.json";

#define PLANTED(macro) "--set", "shader=terms.glsl", "--set", "defines." macro "=1"
#define DRAW(...) (RUN_OK("render", scene, "-o", scratch_path("a.png"), __VA_ARGS__), scratch_path("a.png"))
#define JUDGE(...) RUN_EXPECTING(1, "compare", "--scene", scene, __VA_ARGS__).out

static void assert_slips(const char *picture, const char *first, const char *second)
{
    const char *json = JUDGE(picture, "--json");
    assert_contains(json, test_printf("\"slips\": [\n    {\"slip\": \"%s\"", first));
    assert_contains(json, second ? test_printf("{\"slip\": \"%s\"", second) : "\"term\": null");
}

static void assert_term(const char *picture, const char *term)
{
    assert_contains(JUDGE(picture), test_printf("the %s term seems wrong", term));
}

TEST(known_mistakes_in_formulas_are_named)
{
    assert_slips(DRAW(PLANTED("ALPHA")), "alpha_is_roughness", NULL);
    assert_slips(DRAW(PLANTED("FRESNEL")), "fresnel_angle", NULL);
    assert_slips(DRAW(PLANTED("BURLEY")), "burley_diffuse", NULL);
    assert_slips(DRAW(PLANTED("WINDOW")), "falloff", NULL);
    assert_slips(DRAW(PLANTED("CONE")), "spot_cone", NULL);
    assert_slips(DRAW("--set", "post.tonemap=hable"), "tonemap_wrong", NULL);
    assert_slips(DRAW("--set", "environment.rotation=90"), "environment_turned", NULL);
}

TEST(unknown_mistakes_are_traced_to_their_term)
{
    assert_term(DRAW(PLANTED("HIGHLIGHT")), "specular");
    assert_term(DRAW(PLANTED("LAMBERT")), "diffuse");
    assert_term(DRAW(PLANTED("SHADOW_STRENGTH")), "shadow");
    assert_term(DRAW(PLANTED("REFLECTION")), "environment");
    assert_term(DRAW(PLANTED("REACH")), "falloff");
    assert_term(DRAW(PLANTED("CURVE")), "tone map");
    assert_term(DRAW("--set", "objects.figure.clip_offset=0.3"), "skinning");
    assert_term(DRAW("--set", "materials.bumps.normal_scale=1.8"), "normal map");
    assert_term(DRAW("--set", "fog.type=exp2"), "fog");
}

TEST(so_they_are_under_a_preset)
{
    assert_contains(JUDGE(DRAW(PLANTED("FRESNEL"), "--engine", "three"), "--engine", "three"), "from N·V");
    assert_contains(JUDGE(DRAW(PLANTED("HIGHLIGHT"), "--engine", "three"), "--engine", "three"), "the specular term");
}

static const char *upside_down(const char *path)
{
    Image right;
    Report report = {0};
    assert_true(image_read(path, test_arena(), &right, &report));
    Image wrong = image_like(&right, PIXEL_BYTE, test_arena());
    for (size_t y = 0, row = 4 * (size_t)right.width; y < (size_t)right.height; y++)
        memcpy(wrong.bytes + row * y, right.bytes + row * (right.height - 1 - y), row);
    assert_true(image_write(path, &wrong, test_arena(), &report));
    return path;
}

TEST(causes_combine)
{
    assert_slips(DRAW(PLANTED("WINDOW"), "--set", "post.gamma=2.2"), "gamma_power", "falloff");
    assert_slips(DRAW(PLANTED("ALPHA"), "--set", "ambient=0"), "ambient_missing", "alpha_is_roughness");
    assert_slips(upside_down(DRAW(PLANTED("ALPHA"))), "flipped", "alpha_is_roughness");
    const char *text = JUDGE(DRAW(PLANTED("HIGHLIGHT"), "--set", "post.gamma=2.2"));
    assert_contains(text, "cause: gamma_power");
    assert_contains(text, "wrong term: specular");
}

TEST(an_engines_conventions_and_its_preset_are_named)
{
    assert_slips(
        DRAW("--set", "image.target=encoded", "--set", "post.tonemap_background=false", "--set", "post.exposure=0.737"),
        "aces_gain", "clear_color");
    assert_contains(JUDGE(DRAW("--engine", "three")), "`--engine three` would pass this");
    const char *plain = "tests/data/trial.json";
    RUN_OK("render", plain, "--set", "image.target=encoded", "-o", scratch_path("b.png"));
    assert_contains(RUN_EXPECTING(1, "compare", "--scene", plain, scratch_path("b.png")).out, "cause: blend_space");
}

TEST(the_pixel_to_probe_lies_inside_the_largest_wrong_region)
{
    Image image;
    Report report = {0};
    assert_true(image_read(DRAW("--time", "0"), test_arena(), &image, &report));
    for (int x = 10; x < 60; x++) // a bold line
        image.bytes[4 * (3 * image.width + x)] = 255;
    for (int i = 0; i < 25; i++) // and a faint patch, with its middle at 82 12
        image.bytes[4 * ((10 + i / 5) * image.width + 80 + i % 5)] += i == 12 ? 6 : 5;
    assert_true(image_write(scratch_path("a.png"), &image, test_arena(), &report));
    assert_contains(JUDGE(scratch_path("a.png")), "worst pixel: 82 12");
}

TEST(a_few_edge_pixels_do_not_decide_the_first_wrong_pass)
{
    const char *folder = scratch_path("pictures");
    RUN_OK("render", scene, PLANTED("LAMBERT"), "-o", scratch_path("pictures/terms.png"));
    RUN_OK("render", scene, "--pass", "object_id", "--set", "objects.gold.scale=1.01", "-o",
           scratch_path("pictures/terms.object_id.pfm"));
    const char *text = RUN_EXPECTING(1, "test", scene, "--pass", "color,object_id", "--pictures", folder).out;
    assert_contains(text, "2 failed");
    assert_contains(text, "first wrong pass: color");
    RUN_OK("render", scene, "--pass", "object_id", "--set", "objects.gold.scale=0.8", "-o",
           scratch_path("pictures/terms.object_id.pfm"));
    assert_contains(RUN_EXPECTING(1, "test", scene, "--pass", "color,object_id", "--pictures", folder).out,
                    "first wrong pass: object_id");
}

TEST(leaving_out_every_object_passes_nothing_under_any_preset)
{
#define IGNORE(name) "--ignore-material", name
    const char *all = "objects.figure.material=gold";
    for (const char *const *engine = (const char *const[]){"engine=null", "engine=three", NULL}; *engine; engine++)
        assert_contains(JUDGE(DRAW("--set", all, "--set", *engine), "--set", all, "--set", *engine, IGNORE("ground"),
                              IGNORE("gloss"), IGNORE("gold"), IGNORE("bumps")),
                        "nothing was judged");
}
