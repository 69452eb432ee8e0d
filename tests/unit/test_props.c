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
