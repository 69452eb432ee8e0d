// Unity's metallic set-up, cookies and shadow strength; heat over any material.
#include "support/shaders.h"

#define PLAIN "materials.it.shader=null", "materials.it.albedo=[0.8, 0.5, 0.2]"
#define SUN "lights=[{\"type\": \"directional\", \"direction\": [0.2, -0.3, -1]}]"
#define SEEN(pass, ...) color_at(pass_with(WALL, SETTINGS(__VA_ARGS__), pass), 8, 8)

// The specular set-up that Unity's DiffuseAndSpecularFromMetallic makes has the same reflection, and a known diffuse.
TEST(the_metallic_set_up_is_unitys)
{
#define STANDARD PLAIN, SUN, "materials.it.type=standard"
    const char *same = "materials.it.specular=[0.23, 0.155, 0.08]";
    assert_near(SEEN(PASS_SPECULAR, STANDARD, "materials.it.metallic=0.25").g, SEEN(PASS_SPECULAR, STANDARD, same).g,
                1e-6);
    assert_near(SEEN(PASS_DIFFUSE, STANDARD, "materials.it.metallic=0.25").g,
                SEEN(PASS_DIFFUSE, STANDARD, "materials.it.specular=0").g * 0.96 * 0.75, 1e-6);
    const char *map = "materials.it.metallic_map={\"pattern\": \"checker\", \"color_a\": [0.2, 0, 0, 0.6], "
                      "\"color_b\": [0.2, 0, 0, 0.6]}";
    assert_near(SEEN(PASS_METALLIC, STANDARD, map).r, 0.2, 0.003);
    assert_near(SEEN(PASS_ROUGHNESS, STANDARD, map).r, 0.4, 0.003);
    assert_contains(errors_with(WALL, SETTINGS(STANDARD, same, map)), "metallic_map");
}

TEST(heat_lies_over_any_material_and_leaves_the_rest_alone)
{
#define CUT(grey) "materials.it.heat_map={\"pattern\": \"checker\", \"color_a\": " grey ", \"color_b\": " grey "}"
#define STEEL PLAIN, SUN, "materials.it.type=pbr", "materials.it.metallic=1"
    assert_true(
        same_bits(pass_with(WALL, SETTINGS(STEEL, CUT("0")), PASS_HDR), pass_with(WALL, SETTINGS(STEEL), PASS_HDR)));
    // Half cooled and with no wave, h is 0.5: the value is 7h², and red is all of that.
    assert_near(SEEN(PASS_EMISSION, STEEL, CUT("1"), "materials.it.heat_start=-7.5", "materials.it.heat_wave=0").r,
                3 * 7 * 0.25, 1e-5);
    assert_near(
        SEEN(PASS_HDR, "materials.it={\"type\": \"unlit\", \"albedo\": 0, \"heat_start\": -7.5, \"heat_wave\": 0}").r,
        3 * 7 * 0.25, 1e-5);
    double h = 0.5 * (0.8 + 0.2 * sin(2 * (8.5 / 16 + 8.5 / 16)));
    assert_near(SEEN(PASS_EMISSION, STEEL, "materials.it.heat_start=-7.5", "materials.it.heat_wave=0.2",
                     "materials.it.heat_wave_frequency=2")
                    .r,
                3 * 7 * h * h, 1e-4);
    assert_near(SEEN(PASS_ALBEDO, PLAIN, "materials.it.type=hot_metal", CUT("0")).r, 0, 0);
    assert_near(SEEN(PASS_ALBEDO, PLAIN, "materials.it.type=hot_metal", CUT("0"), "materials.it.heat_darkening=0").r,
                0.8, 1e-6);
}

// Opaque, and white in its top left quarter alone.
static void write_cookie(void)
{
    scratch_write_bytes("cookie.pgm", "P5 2 2 255\n\xff\0\0\0", 15);
}

#define MATTE PLAIN, "materials.it.type=blinn_phong", "materials.it.specular_intensity=0"
#define COOKIE "lights.0.cookie={\"file\": \"cookie.pgm\", \"filter\": \"nearest\"}"

static bool is_lit(Image light, int x, int y)
{
    return color_at(light, x, y).r > 0;
}

TEST(a_cookie_is_upright_as_its_light_sees_it)
{
    write_cookie();
    const char *spot = "lights=[{\"type\": \"spot\", \"position\": [0, 0, 0.75], \"direction\": [0, 0, -1]}]";
    Image light = pass_with(WALL, SETTINGS(MATTE, spot, COOKIE), PASS_HDR);
    for (int y = 0; y < 16; y++) // the square reaches 0.75 from the middle, corners and all
        for (int x = 0; x < 16; x++)
            assert_int_equal(is_lit(light, x, y), x >= 2 && x < 8 && y >= 2 && y < 8);
    double d2 = 2 * 0.6875 * 0.6875 + 0.75 * 0.75;
    assert_near(color_at(light, 2, 2).r, 0.8 * 0.75 / sqrt(d2) / d2, 1e-5);

    light = pass_with(WALL, SETTINGS(MATTE, spot, COOKIE, "lights.0.type=point"), PASS_HDR);
    assert_true(is_lit(light, 0, 0) && !is_lit(light, 15, 0) && !is_lit(light, 0, 15));
    light = pass_with(WALL, SETTINGS(MATTE, spot, COOKIE, "lights.0.direction=null", "lights.0.rotation=[0, 0, 90]"),
                      PASS_HDR);
    assert_true(is_lit(light, 4, 12) && !is_lit(light, 4, 4));
    light =
        pass_with(WALL, SETTINGS(MATTE, spot, COOKIE, "lights.0.type=directional", "lights.0.cookie_size=1"), PASS_HDR);
    for (int x = 0; x < 16; x++)
        assert_int_equal(is_lit(light, x, 6), x % 8 >= 4);
}

TEST(a_weak_shadow_leaves_its_share)
{
#define SHADED \
    MATTE, SUN, "objects.1={\"mesh\": \"square\", \"material\": \"it\", \"position\": [0, 0, 6], \"scale\": 9}"
    assert_near(SEEN(PASS_HDR, SHADED, "lights.0.shadow={\"strength\": 0.7}").r, 0.3 * SEEN(PASS_HDR, SHADED).r, 1e-6);
}
