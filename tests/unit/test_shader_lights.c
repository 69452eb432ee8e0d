// ts_falloff and ts_shadow, and what ts_surface is given in a shadow map.
#include "judge/ignored.h"
#include "judge/probe/probe.h"
#include "light/shadow_cache.h"
#include "math/portable.h"
#include "support/isas.h"
#include "support/shaders.h"

#define FALLOFF(body) "float ts_falloff(TsLamp lamp) {\n" body "\n}\n"
#define SHADOW(body) "float ts_shadow(TsShadow s) {\n" body "\n}\n"

// A floor seen from above, at 4 pixels a unit. Behind the camera, at a height of 2, is a roof 2 wide.
static const char *const yard =
    "{'image': {'width': 32, 'height': 32}, 'shader': 'it.glsl', 'ambient': 0,"
    " 'camera': {'position': [0, 1, 0], 'target': [0, 0, 0], 'up': [0, 0, -1], 'ortho_height': 8},"
    " 'meshes': {'floor': {'shape': 'plane', 'size': 60}, 'roof': {'shape': 'plane', 'size': 2}},"
    " 'materials': {'floor': {}, 'roof': {}},"
    " 'objects': [{'mesh': 'floor', 'material': 'floor'}, {'mesh': 'roof', 'material': 'roof', 'position': [0, 2, 0]}],"
    " 'lights': [{'type': 'spot', 'position': [0, 4, 0], 'direction': [0, -1, 0], 'inner_angle': 20,"
    "             'outer_angle': 30, 'range': 6}]}";

#define UNBIASED "\"shadow\": {\"size\": 512, \"bias\": 0, \"normal_bias\": 0"
#define SUN(direction) \
    "lights=[{\"type\": \"directional\", \"direction\": " direction ", " UNBIASED ", \"cascades\": 1}}]"
#define BULB ("lights=[{\"type\": \"point\", \"position\": [0, 4, 0], " UNBIASED "}}]")
#define SPOT                                                                                               \
    "lights=[{\"type\": \"spot\", \"position\": [0, 4, 0], \"direction\": [0.2, -1, 0], \"outer_angle\": " \
    "70, " UNBIASED "}}]"

static const char *const casting[] = {SUN("[0.3, -1, 0.2]"), BULB, SPOT};

static double place_of(int pixel)
{
    return (pixel + 0.5) / 4 - 4;
}

static const Scene *yard_with(const char *shader, const char *const *overrides)
{
    scratch_write("it.glsl", shader);
    return scene_with(yard, overrides);
}

static Image drawn(const char *shader, const char *const *overrides, Pass pass)
{
    return pass_of(yard_with(shader, overrides), pass, (RenderRequest){0});
}

static double largest_difference(Image a, Image b)
{
    double largest = 0;
    for (size_t i = 0; i < image_pixel_count(&a); i++)
        largest = max_double(largest, fabsf(a.colors[i].r - b.colors[i].r));
    return largest;
}

static const char *const lit_sprite[] = {
    "materials.spark={\"type\": \"particle\", \"lit\": true}",
    "particles=[{\"material\": \"spark\", \"list\": [{\"position\": [0, 0.5, 0], \"size\": 5}]}]"};

TEST(hooks_that_call_what_they_replace_change_nothing)
{
    const char *shader = FALLOFF("return ts_base_falloff(lamp);") SHADOW("return ts_base_shadow(s);");
    const char *const ways[] = {"lights.0.shadow.pcf=1", "lights.0.shadow.pcf=7", "lighting=unity", "gbuffer=packed96"};
    for (int i = 0; i < COUNT_OF(casting) * COUNT_OF(ways); i++) {
        const char *const *settings = SETTINGS(casting[i % 3], ways[i / 3], "lights.0.shadow.bias=2",
                                               "lights.0.shadow.normal_bias=1", lit_sprite[0], lit_sprite[1]);
        assert_near(largest_difference(drawn(shader, settings, PASS_HDR), drawn("", settings, PASS_HDR)), 0, 5e-4);
    }
}

TEST(a_falloff_replaces_the_cone_and_ends_at_the_range)
{
    Image full = drawn(FALLOFF("return 1.0;"), NULL, PASS_HDR);
    const char *const expressions[] = {"lamp.distance / lamp.range",      "lamp.cos_angle",
                                       "lamp.cos_inner - lamp.cos_outer", "lamp.position.x + 4.0",
                                       "lamp.direction.y - lamp.axis.y",  "float(lamp.type)"};
    for (int k = 0; k < COUNT_OF(expressions); k++) {
        Image shaped = drawn(test_printf(FALLOFF("return %s;"), expressions[k]), NULL, PASS_HDR);
        for (int i = 0; i < 32; i++) {
            double x = place_of(i), d = sqrt(2 * x * x + 16);
            const double expected[] = {d / 6, 4 / d, cos(PI / 9) - cos(PI / 6), x + 4, 4 / d + 1, 2};
            assert_true((color_at(full, i, i).r > 0) == (d < 6));
            assert_near(color_at(shaped, i, i).r, color_at(full, i, i).r * expected[k], 1e-5);
        }
    }
    Image dark = drawn(FALLOFF("return lamp.position.x < 0.0 ? -1.0 : 0.0 / ts_time;"), NULL, PASS_HDR);
    assert_true(color_at(dark, 12, 16).r == 0 && color_at(dark, 20, 16).r == 0);
}

TEST(lit_particles_and_probe_follow_both_hooks)
{
    const char *const *settings =
        SETTINGS(BULB, lit_sprite[0], lit_sprite[1], "materials.spark.blend=[\"one\", \"zero\"]");
    const char *shader = FALLOFF("return 0.5;") SHADOW("return (s.pixel.x + 32.0 * s.pixel.y) / 1024.0;");
    const double shadow = (13.5 + 32 * 17.5) / 1024;
    Color full = color_at(drawn(FALLOFF("return 1.0;") SHADOW("return 1.0;"), settings, PASS_HDR), 13, 17);
    assert_true(full.r > 0.1);
    assert_near(color_at(drawn(shader, settings, PASS_HDR), 13, 17).r, full.r * 0.5 * shadow, 1e-6);
    assert_near(color_at(drawn(shader, SETTINGS(BULB), PASS_SHADOW), 13, 17).r, shadow, 1e-6);

    const Pose *pose = scene_pose(yard_with(shader, SETTINGS(BULB)), 0, test_arena());
    const LightRecord *light = probe_record(pose, 13, 17, test_arena()).fragments.items[0].lights.items;
    assert_near(light->shadow, shadow, 1e-6);
    assert_near(light->arriving.x, 0.5 * pose->lights[0].color.r, 1e-6);
}

TEST(a_tap_gives_the_casters_depth_however_far_it_lies)
{
    // Straight down, the roof is 2 nearer than the floor. Taps 3 units away find it from there, on one side.
    const char *const *sun = SETTINGS(SUN("[0, -1, 0]"), "lights.0.shadow.distance=2");
    const char *gap =
        SHADOW("return (s.depth - ts_shadow_depth(s, ivec2(s.texel + vec2(%d, 0) / s.texel_size))) / 4.0;");
    for (int away = 0; away <= 3; away += 3) {
        Image gaps = drawn(test_printf(gap, away), sun, PASS_SHADOW);
        int under = 0;
        for (size_t i = 0; i < image_pixel_count(&gaps); i++) {
            under += gaps.colors[i].r > 0.25;
            assert_near(gaps.colors[i].r, gaps.colors[i].r > 0.25 ? 0.5 : 0, 1e-5);
        }
        assert_true(under == 8 * 8 && (color_at(gaps, 16, 16).r > 0.25) == (away == 0));
    }
    // A lamp's depths count from it. Past the edge of a cube's face, the floor goes on.
    const char *depth = SHADOW("return ts_shadow_depth(s, ivec2(s.texel) + ivec2(%d, 0)) / 8.0;");
    assert_near(color_at(drawn(test_printf(depth, 0), SETTINGS(BULB), PASS_SHADOW), 16, 16).r, 2.0 / 8, 1e-5);
    for (int away = -600; away <= 600; away += 400)
        assert_near(color_at(drawn(test_printf(depth, away), SETTINGS(BULB), PASS_SHADOW), 16, 16).r, 4.0 / 8, 0.005);
}

TEST(the_built_in_filter_goes_round_a_cube_too)
{
    const char *shader =
        SHADOW("s.texel.x += 600.0; s.depth = s.pixel.x < 16.0 ? 3.9 : 4.1; return ts_base_shadow(s);");
    Image image = drawn(shader, SETTINGS(BULB), PASS_SHADOW);
    assert_true(color_at(image, 15, 16).r == 1 && color_at(image, 16, 16).r == 0);
}

TEST(no_tap_can_do_harm)
{
    const char *shader = SHADOW("ivec2 far = ivec2(0x7fffffff, -0x7fffffff) >> int(s.pixel.x) ^ ivec2(s.pixel.yy);"
                                "float sum = ts_shadow_tap(s, far) + ts_shadow_tap(s, far.yx);"
                                "s.texel = vec2(far) / ts_time; s.pcf = far.x; s.depth = 0.0 / ts_time;"
                                "return ts_base_shadow(s) * ts_shadow_tap(s, ivec2(s.size / 2)) - 0.25 * sum;");
    for (int i = 0; i < COUNT_OF(casting); i++) {
        Image image = drawn(shader, SETTINGS(casting[i]), PASS_SHADOW);
        for (size_t at = 0; at < image_pixel_count(&image); at++)
            assert_true(image.colors[at].r >= 0.5);
    }
}

TEST(the_built_in_filter_is_the_mean_of_its_taps)
{
    const char *own = SHADOW("vec2 first = s.texel - 2.5, part = fract(first); float sum = 0.0;"
                             "for (int y = 0; y <= 5; y++) for (int x = 0; x <= 5; x++) {"
                             "  vec2 weight = min(vec2(x, y) + 1.0 - part, 1.0) * min(5.0 - vec2(x, y) + part, 1.0);"
                             "  sum += weight.x * weight.y * ts_shadow_tap(s, ivec2(floor(first)) + ivec2(x, y));"
                             "} return sum / 25.0;");
    for (int i = 0; i < COUNT_OF(casting); i++) {
        const char *const *narrow = SETTINGS(casting[i], "lights.0.shadow.size=64", "lights.0.shadow.bias=3");
        Image built_in = drawn("", SETTINGS(narrow[0], narrow[1], narrow[2], "lights.0.shadow.pcf=5"), PASS_SHADOW);
        assert_near(largest_difference(built_in, drawn(own, narrow, PASS_SHADOW)), 0, 1e-4);
        Image widened = drawn(SHADOW("s.pcf = 5; return ts_base_shadow(s);"), narrow, PASS_SHADOW);
        assert_near(largest_difference(built_in, widened), 0, 1e-4);
    }
}

TEST(the_slope_tells_the_receivers_depth_at_other_texels)
{
    const char *shader = SHADOW("ivec2 there = ivec2(s.texel) + ivec2(4, -3);"
                                "float expected = s.depth + dot(s.slope, vec2(there) + 0.5 - s.texel);"
                                "return abs(ts_shadow_depth(s, there) - expected) / s.texel_size;");
    for (int i = 0; i < COUNT_OF(casting); i++) {
        Image errors =
            drawn(shader, SETTINGS(casting[i], "objects.1.scale=0", "objects.0.rotation=[4, 0, 6]"), PASS_SHADOW);
        for (size_t at = 0; at < image_pixel_count(&errors); at++)
            assert_near(errors.colors[at].r, 0, 0.1);
    }
}

TEST(cascades_blend_what_the_filter_gives)
{
    // The floor's depth of 1 lies a third of the way through the band in which the first cascade fades.
    const char *const *settings = SETTINGS(
        "lights=[{\"type\": \"directional\", \"shadow\": {\"splits\": [1.25, 9], \"blend\": 0.5}}]", "camera.near=0.5");
    assert_near(color_at(drawn(SHADOW("return 0.2 + 0.6 * float(s.map);"), settings, PASS_SHADOW), 5, 5).r, 0.4, 1e-5);
}

TEST(the_bits_are_the_same_on_all_lanes_and_without_short_cuts)
{
    const char *shader =
        FALLOFF("float sum = 0.0; for (float d = lamp.distance; d != 0.0; d = max(d - 1.0, 0.0)) sum += 0.1;"
                "return sum;")
            SHADOW("float sum = 0.0, reach = min(s.depth - ts_shadow_depth(s, ivec2(s.texel)), 2.0) * 40.0 + 3.0;"
                   "for (int i = 0; i < int(s.pixel.x) % 7 + 1; i++)"
                   "  sum += ts_shadow_tap(s, ivec2(s.texel + reach * vec2(sin(float(i)), cos(float(i)))));"
                   "return sum / 8.0;");
    for (int i = 0; i < COUNT_OF(casting); i++) {
        const Scene *scene =
            yard_with(shader, SETTINGS(casting[i], i ? "lights.0.range=5" : "ambient=0", "image.samples=2"));
        Image expected = pass_of(scene, PASS_HDR, (RenderRequest){.no_culling = true});
        FOR_EACH_ISA (isa)
            assert_true(same_bits(expected, pass_of(scene, PASS_HDR, (RenderRequest){0})));
    }
}

#define OF_ROOF "materials.roof.shader=\"it.glsl\"", "shader=null"

TEST(in_a_shadow_map_a_hook_has_the_true_position_and_the_cameras_depth_and_view)
{
    // The roof is tilted about Z by atan(3/4). Its half where x > 0 goes, and all of it if anything given is wrong.
    const char *shader = SURFACE("vec3 p = f.position; if (p.x > 0.0) discard;"
                                 "float wrong = abs(p.y - 2.0 - 0.75 * p.x) + abs(p.x - 1.6 * (f.uv.x - 0.5)) +"
                                 " abs(f.depth - (1.0 - p.y)) + distance(f.view, normalize(ts_eye - p));"
                                 "if (wrong > 0.004) discard;");
    const char *tilt = "objects.1.rotation=[0, 0, 36.869898]", *eye = "camera.ortho_height=null",
               *wide = "camera.fov=150";
    for (int i = 0; i < COUNT_OF(casting); i++) {
        const char *bias = "lights.0.shadow.slope_bias=4", *lift = "lights.0.shadow.bias=3";
        Image cut = drawn(shader, SETTINGS(casting[i], bias, lift, tilt, eye, wide, OF_ROOF), PASS_SHADOW);
        Image half = drawn("",
                           SETTINGS(casting[i], bias, lift, tilt, eye, wide, "objects.1.scale=[0.5, 1, 1]",
                                    "objects.1.position=[-0.4, 1.7, 0]"),
                           PASS_SHADOW);
        Image whole = drawn("", SETTINGS(casting[i], bias, lift, tilt, eye, wide), PASS_SHADOW);
        assert_near(largest_difference(cut, half), 0, 0.12);
        assert_near(largest_difference(cut, whole), 1, 1e-6);
    }
}

TEST(kept_shadows_follow_the_camera_if_a_hook_reads_its_depth)
{
    const Scene *scene =
        yard_with(SURFACE("if (f.depth < -1.25) discard;"), SETTINGS(BULB, "lights.0.shadow.bias=2", OF_ROOF));
    RenderRequest request = {.as_floats = PASS_BIT(PASS_SHADOW), .shadows = shadow_cache_new(test_arena())};
    Pose pose = *scene_pose(scene, 0, test_arena());
    assert_true(color_at(render_pose(&pose, &request, test_arena()).floats[PASS_SHADOW], 16, 16).r == 0);
    pose.eye.view.m[2][3] += 0.5;
    assert_true(color_at(render_pose(&pose, &request, test_arena()).floats[PASS_SHADOW], 16, 16).r == 1);
}

TEST(far_from_the_origin_hooks_still_see_the_worlds_coordinates)
{
    const char *const *far = SETTINGS("objects.0.position=[8192, 0, 0]", "camera.position=[8192, 1, 0]",
                                      "camera.target=[8192, 0, 0]", "lights.0.position=[8192, 4, 0]");
    const char *shader = FALLOFF(
        "return lamp.position.x - 8192.0;") "void ts_indirect(TsFragment f, TsSurface s, inout TsReflected r) {}\n"
                                            "void ts_light(TsFragment f, TsSurface s, TsLight l, inout TsReflected r) {"
                                            " r.diffuse = vec3(f.position.x - 8192.0, l.distance, l.color.b + ts_eye.x "
                                            "- 8192.0 + (ts_view * vec4(f.position, 1)).x); }";
    Color got = color_at(drawn(shader, far, PASS_HDR), 20, 16);
    double x = place_of(20), z = place_of(16);
    assert_near(got.r, x, 1e-3);
    assert_near(got.g, sqrt(x * x + z * z + 16), 1e-4);
    assert_near(got.b, 2 * x, 2e-3);
}

TEST(an_ignored_material_is_found_whatever_its_hooks_do)
{
    const char *shader = SURFACE(
        "if (f.position.x > s.albedo.r) discard; s.emission = vec3(0.3);") "vec3 ts_finish(TsFragment f, TsSurface s, "
                                                                           "vec3 color) { return vec3(0.5); }\n"
                                                                           "uniform float ts_material_roughness;\n"
                                                                           "void ts_vertex(inout TsVertex v) { "
                                                                           "v.position.z += 4.0 * "
                                                                           "ts_material_roughness; }";
    const Scene *scene = yard_with(shader, SETTINGS(OF_ROOF, "objects.1.position=[0, 0.5, 0]",
                                                    "materials.roof.albedo=0.5", "materials.roof.roughness=0.5"));
    Report report = {0};
    Tolerance tolerance = tolerance_begin(scene_pose(scene, 0, test_arena()), (ToleranceRequest){PASS_BIT(PASS_COLOR)},
                                          test_arena(), &report);
    LeftOut left_out = ignored_pixels(&tolerance, (Strings){(const char *[]){"roof"}, 1}, test_arena());
    // It shows from -1 to 0.5 in x and from 1 to 3 in z, and a pixel is added all round.
    assert_true(left_out.count == (6 + 2) * (8 + 2) && left_out.pixels[24 * 32 + 17]);
}

static float light_under_roof(const char *shader, const char *const *settings)
{
    return color_at(drawn(shader, settings, PASS_SHADOW), 16, 16).r;
}

TEST(a_map_holds_the_faces_that_the_scene_chooses)
{
    const char *const lights[] = {SUN("[0, -1, 0]"), BULB, SPOT,
                                  ("lights=[{\"type\": \"directional\", \"shadow\": {\"matrices\": [[0.2,0,0,0, "
                                   "0,0,0,0, 0,0.2,0,0, 0,0,0,1]]}}]"),
                                  ("lights=[{\"type\": \"directional\", \"shadow\": {\"matrices\": [[0.2,0,0,0, "
                                   "0,0,0,0, 0,-0.2,0,0, 0,0,0,1]]}}]")};
    for (int i = 0; i < COUNT_OF(lights); i++) {
        const char *light = lights[i], *none = "materials.floor.cast_shadow=false";
        assert_true(light_under_roof("", SETTINGS(light, none, "shadows.faces=front")) == 0);
        assert_true(light_under_roof("", SETTINGS(light, none, "shadows.faces=back")) == 1);
        assert_true(light_under_roof("", SETTINGS(light, none, "shadows.faces=back", "objects.1.rotation=[180,0,0]")) ==
                    0);
        assert_true(
            light_under_roof("", SETTINGS(light, none, "shadows.faces=back", "materials.roof.double_sided=true")) == 0);
    }
}

TEST(casters_are_clipped_at_depths_from_the_light)
{
    const char *const lights[] = {SUN("[0, -1, 0]"), BULB};
    const char *const clips[] = {"near=1.9", "near=2.1", "far=2.1", "far=1.9"};
    for (int i = 0; i < 8; i++) {
        const char *const *settings =
            SETTINGS(lights[i / 4], "lights.0.position=[0,4,0]", "materials.floor.cast_shadow=false",
                     test_printf("lights.0.shadow.%s", clips[i % 4]));
        assert_near(light_under_roof("", settings), i % 2, 0);
    }
}

TEST(a_smooth_fade_is_the_smoothstep_of_the_linear_one)
{
    const char *sun = "lights=[{\"type\": \"directional\", \"shadow\": {\"splits\": [1.25], \"blend\": 0.5}}]";
    const double t = 1 - 0.25 / (0.5 * (1.25 - 0.1));
    assert_near(light_under_roof("", SETTINGS(sun)), t, 1e-5);
    assert_near(light_under_roof("", SETTINGS(sun, "shadows.fade=smooth")), t * t * (3 - 2 * t), 1e-5);
}

TEST(a_filter_can_place_its_own_point)
{
    const char *const checks[] = {
        "distance(ts_shadow_place(s, s.position), vec3(s.texel, s.depth)) < 1e-3",
        "s.custom == vec4(1, 2, 3, 4) && s.light == vec3(0, 4, 0) && s.normal == vec3(0, 1, 0)",
        "abs(s.far - s.near - 8.0) < 1e-4 && abs(ts_shadow_place(s, s.light).z + 1.0 - s.near) < 1e-4"};
    for (int i = 0; i < COUNT_OF(casting) * COUNT_OF(checks); i++)
        assert_true(
            light_under_roof(test_printf(SHADOW("return float(%s);"), checks[i / 3]),
                             SETTINGS(casting[i % 3], "lights.0.position=[0,4,0]", "lights.0.shadow.custom=[1,2,3,4]",
                                      "lights.0.shadow.near=1", "lights.0.shadow.far=9")) == 1);
    Image half = drawn(FALLOFF("return lamp.custom.y;"), SETTINGS("lights.0.custom=[0,0.5,0,0]"), PASS_HDR);
    assert_near(color_at(half, 16, 16).r, color_at(drawn(FALLOFF("return 0.5;"), NULL, PASS_HDR), 16, 16).r, 0);
}

TEST(a_surface_knows_whether_it_is_cast_and_how_its_maps_are_set)
{
    const char *unseen = "void ts_surface(TsFragment f, inout TsSurface s) { if (f.for_shadow) discard; }";
    assert_true(light_under_roof(unseen, SETTINGS(BULB)) == 1 &&
                color_at(drawn(unseen, NULL, PASS_DEPTH), 16, 16).r == 1);

    const char *shader =
        "uniform float ts_material_normal_map_rotation;\n"
        "uniform mat3 ts_hemisphere_0, ts_hemisphere_1;\n"
        "void ts_surface(TsFragment f, inout TsSurface s) {\n"
        "    s.emission = vec3(ts_material_normal_map_rotation, abs(f.tangent_sign),\n"
        "                      ts_hemisphere_0[1].r * ts_hemisphere_0[2].y + ts_hemisphere_1[0].r);\n}\n";
    Color seen = color_at(drawn(shader,
                                SETTINGS("materials.floor.normal_map={\"pattern\": \"tiles\", \"rotation\": 30}",
                                         "lights=[{\"type\": \"hemisphere\", \"ground_color\": 0.25}]"),
                                PASS_EMISSION),
                          16, 16);
    assert_true(seen.r == 30 && seen.g == 1 && seen.b == 0.25f);
}

TEST(a_light_hands_its_custom_numbers_to_ts_light)
{
    const char *shader = "void ts_light(TsFragment f, TsSurface s, TsLight l, inout TsReflected r) {\n"
                         "    r.diffuse += l.custom.yzw;\n}\n";
    Color seen = color_at(drawn(shader, SETTINGS("lights.0.custom=[1,2,3,4]"), PASS_HDR), 16, 16);
    assert_true(seen.r == 2 && seen.g == 3 && seen.b == 4);
}

// The floor lies at a depth of 1, which is 80% of the way through the fade in one case, and past the end in the other.
TEST(shadows_that_fade_only_between_cascades_stay_whole)
{
    const char *const ends[] = {"lights.0.shadow={\"splits\": [0.5, 1.05], \"blend\": 0.5}",
                                "lights.0.shadow={\"splits\": [0.5]}"};
    for (int i = 0; i < 2; i++) {
        const char *shader = SHADOW("return 0.0;");
        assert_true(color_at(drawn(shader, SETTINGS(casting[0], ends[i]), PASS_SHADOW), 16, 16).r > 0.8f);
        Image whole = drawn(shader, SETTINGS(casting[0], ends[i], "shadows.fade=between"), PASS_SHADOW);
        assert_true(color_at(whole, 16, 16).r == 0);
    }
}

// Normals lean 45° to either side, so midway their mean is √½ long. The object is three times as wide as it is deep.
TEST(the_vertex_frame_is_neither_unit_nor_square)
{
    const char *shader = "void ts_surface(TsFragment f, inout TsSurface s) {\n"
                         "    mat3 m = f.vertex_frame / length(f.vertex_frame[0]);\n"
                         "    s.emission = vec3(f.normal_length, m[1].x, m[2].y);\n}\n";
    const char *roof =
        "meshes.floor={\"positions\": [-9, 0, 9, 9, 0, 9, 9, 0, -9, -9, 0, -9], \"indices\": [0, 1, 2, 0, 2, 3],"
        " \"normals\": [-1, 1, 0, 1, 1, 0, 1, 1, 0, -1, 1, 0],"
        " \"tangents\": [0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1]}";
    Color seen = color_at(drawn(shader, SETTINGS(roof, "objects.0.scale=[3,1,1]"), PASS_EMISSION), 16, 16);
    assert_near(seen.r, sqrt(0.5), 1e-3);
    assert_near(seen.g, 3 * sqrt(0.5), 1e-3);
    assert_near(seen.b, sqrt(0.5), 1e-3);
}

// Nine harmonics hold nearly all of a smooth sky's diffuse light, however it is turned.
TEST(the_harmonics_give_the_environments_mean_about_a_normal)
{
    const char *shader =
        "void ts_surface(TsFragment f, inout TsSurface s) {\n"
        "    vec3 n = normalize(vec3(f.position.x, 4.0 * sin(f.position.x * f.position.z), f.position.z));\n"
        "    float terms[9] = {1.0, n.y, n.z, n.x, n.x * n.y, n.y * n.z, 3.0 * n.z * n.z - 1.0, n.z * n.x, n.x * n.x - "
        "n.y * n.y};\n"
        "    vec3 sum = vec3(0);\n"
        "    for (int i = 0; i < 9; i++) sum += terms[i] * ts_harmonics[i];\n"
        "    s.emission = sum / ts_ambient(n);\n}\n";
    Image ratio =
        drawn(shader, SETTINGS("environment={\"file\": \"sky\", \"rotation\": 70, \"intensity\": 3}"), PASS_EMISSION);
    for (size_t i = 0; i < image_pixel_count(&ratio); i++)
        assert_near(ratio.colors[i].g, 1, 0.04);
}

TEST(a_materials_uniforms_lie_over_those_of_the_engine)
{
    scratch_write("ours.json", "{\"shader\": \"it.glsl\", \"uniforms\": {\"a\": 1, \"b\": 2}}");
    const char *shader = "uniform float a, b;\nvoid ts_surface(TsFragment f, inout TsSurface s) {\n"
                         "    s.emission = vec3(a, b, 0);\n}\n";
    Image image = drawn(
        shader, SETTINGS("shader=null", "engine={\"preset\": \"ours.json\"}", "materials.floor.uniforms={\"b\": 5}"),
        PASS_EMISSION);
    assert_true(color_at(image, 16, 16).r == 1 && color_at(image, 16, 16).g == 5);
}
