// Transmission, volume and dispersion, in front of a wall whose colour says where it is read.
#include "math/portable.h"
#include "support/frames.h"

// Every channel of the wall is (x + 4)/8, and the picture spans x = -2..2. The pane is turned 40° about Y.
static const char scene[] =
    "{'image': {'width': 64, 'height': 64}, 'camera': {'position': [0, 0, 5], 'ortho_height': 4}, 'ambient': 0,"
    " 'meshes': {'wall': {'positions': [-4, -4, -3, 4, -4, -3, 4, 4, -3, -4, 4, -3], 'indices': [0, 1, 2, 0, 2, 3],"
    "                     'colors': [0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 0]},"
    "            'pane': {'positions': [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0], 'indices': [0, 1, 2, 0, 2, 3]}},"
    " 'materials': {'wall': {'type': 'unlit'}, 'glass': {'transmission': 1, 'roughness': 0}},"
    " 'objects': [{'mesh': 'wall', 'material': 'wall'},"
    "             {'name': 'pane', 'mesh': 'pane', 'material': 'glass', 'rotation': [0, 40, 0]}]}";

static const double tilt = 40 * PI / 180, pixel_x = 2.5 / 16;

static Color middle(const char *const *settings)
{
    return color_at(pass_with(scene, settings, PASS_HDR), 34, 32);
}

// 1 - c, from the manual's split sum.
static double entering(double ior)
{
    double r = 0.045, k = fmin(pow(1 - r, 2), pow(2, -9.28 * cos(tilt))) * (1 - r) + 0.0425 - 0.0275 * r;
    return 1 - (pow((ior - 1) / (ior + 1), 2) * (1.04 - 0.572 * r - 1.04 * k) + 1.04 * k + 0.022 * r - 0.04);
}

// Snell's law turns the ray away from the side that the pane faces.
static double wall_behind(double ior, double distance)
{
    return (pixel_x - distance * sin(tilt - asin(sin(tilt) / ior)) + 4) / 8;
}

TEST(a_thin_wall_tints_what_lies_straight_behind_it)
{
    Color got = middle(SETTINGS("materials.glass.albedo=[1, 0.5, 0.25]", "materials.glass.transmission=0.8",
                                "materials.glass.metallic=0.25"));
    double expected = 0.8 * 0.75 * entering(1.5) * wall_behind(1.5, 0);
    assert_near(got.r, expected, 1e-5);
    assert_near(got.b, 0.25 * expected, 1e-5);
    assert_near(got.a, 1, 0);
}

TEST(a_volume_bends_and_absorbs_over_its_scaled_thickness)
{
    const char *hook = scratch_write("still.glsl", "void ts_vertex(inout TsVertex v) { v.position.y += 0.01; }");
    for (int hooked = 0; hooked < 2; hooked++) {
        Color got =
            middle(SETTINGS("materials.glass.thickness=0.8", "materials.glass.ior=1.7", "objects.pane.scale=2",
                            "materials.glass.attenuation_color=[1, 0.5, 0]", "materials.glass.attenuation_distance=0.5",
                            hooked ? test_printf("materials.glass.shader=%s", hook) : NULL));
        double clear = entering(1.7) * wall_behind(1.7, 1.6);
        assert_near(got.r, clear, 1e-5);
        assert_near(got.g, clear * pow(0.5, 1.6 / 0.5), 1e-5);
        assert_near(got.b, 0, 0);
    }
}

TEST(dispersion_bends_blue_most)
{
    Color got = middle(SETTINGS("materials.glass.thickness=3", "materials.glass.dispersion=8"));
    assert_near(got.r, entering(1.5) * wall_behind(1.4, 3), 1e-5);
    assert_near(got.g, entering(1.5) * wall_behind(1.5, 3), 1e-5);
    assert_near(got.b, entering(1.5) * wall_behind(1.6, 3), 1e-5);
}

// Level 6·0.5 has texels of 8 pixels. The pixel's centre lies 6.5 pixels from the last dark one's.
TEST(roughness_chooses_the_level_unless_the_index_is_one)
{
    const char *half = "meshes.wall.positions=[0, -4, -3, 4, -4, -3, 4, 4, -3, 0, 4, -3]";
#define STEP(...) \
    middle(SETTINGS(half, "meshes.wall.colors=null", "background=0", "materials.glass.specular=0", __VA_ARGS__)).r
    assert_near(STEP("materials.glass.roughness=0.5"), 6.5 / 8, 1e-5);
    assert_near(STEP("materials.glass.roughness=1", "materials.glass.ior=1.25"), 6.5 / 8, 1e-5);
    assert_near(STEP("materials.glass.roughness=1", "materials.glass.ior=1"), 1, 1e-5);
}

TEST(the_opaque_picture_is_linear_and_whole_whatever_the_frame_asks)
{
    const char *const *ways[] = {SETTINGS("image.samples=4"), SETTINGS("image.samples=4", "image.shading=center"),
                                 SETTINGS("image.samples=4", "camera.shutter=0.1"), SETTINGS("gbuffer=packed96")};
    for (int i = 0; i < COUNT_OF(ways); i++)
        assert_near(middle(ways[i]).r, entering(1.5) * wall_behind(1.5, 0), i == 3 ? 4e-3 : 1e-5);
    Image encoded = pass_with(scene, SETTINGS("image.target=encoded"), PASS_COLOR);
    assert_near(color_at(encoded, 34, 32).r, color_at(pass_with(scene, NULL, PASS_COLOR), 34, 32).r, 1e-5);

    const Scene *wide = scene_with(scene, SETTINGS("image.width=128", "materials.glass.roughness=0.8"));
    Image one_tile = pass_of(wide, PASS_HDR, (RenderRequest){.tiles = (bool[]){false, true}});
    Image all = pass_of(wide, PASS_HDR, (RenderRequest){0});
    assert_near(color_at(one_tile, 66, 32).r, color_at(all, 66, 32).r, 0);
    assert_true(same_bits(all, pass_of(wide, PASS_HDR, (RenderRequest){.no_culling = true})));
}

TEST(the_packed_gbuffer_leaves_glass_exact)
{
    Image albedo = pass_with(scene, SETTINGS("gbuffer=packed96", "materials.glass.albedo=0.3"), PASS_ALBEDO);
    assert_near(color_at(albedo, 34, 32).r, 0.3f, 0);
}

TEST(what_blends_is_not_seen_through_glass)
{
    assert_near(middle(SETTINGS("materials.wall.alpha_mode=blend", "background=0.25")).r, 0.25 * entering(1.5), 1e-5);
}

TEST(a_hook_reads_the_opaque_picture_and_the_scale)
{
    const char *shader =
        scratch_write("glass.glsl", "uniform float ts_material_thickness;\n"
                                    "void ts_indirect(TsFragment f, TsSurface s, inout TsReflected r) {\n"
                                    "    r.diffuse = vec3(textureLod(ts_opaque, vec2(0.75, 0.5), 2.0).r, "
                                    "ts_mesh_scale(f).y * ts_material_thickness,\n"
                                    "                     textureSize(ts_opaque, 1).x);\n"
                                    "}\n");
    Color got = middle(SETTINGS(test_printf("materials.glass.shader=%s", shader), "objects.pane.scale=[1, 3, 1]",
                                "materials.glass.thickness=0.5"));
    assert_vec3(((Vec3){got.r, got.g, got.b}), 5.0 / 8, 1.5, 32);
}
