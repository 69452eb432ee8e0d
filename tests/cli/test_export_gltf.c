// An export's scene.gltf, read as any other model, must draw what the scene does.
#include "image/read.h"
#include "support/run.h"
#include <math.h>
#include <stdlib.h>

#define STAGE                                                                                                        \
    "\"image\": {\"width\": 64, \"height\": 48}, \"camera\": {\"position\": [0.5, 1, 3], \"target\": [0, 0.4, 0]}, " \
    "\"ambient\": 0.2, \"lights\": [{\"type\": \"directional\", \"direction\": [-1, -1, -2]}]"
#define NOISE(seed) "\"pattern\": \"noise\", \"size\": 32, \"seed\": " #seed

static Image rendered(const char *scene, const char *pass)
{
    RUN_OK("render", scratch_path(scene), "--time", "0.4", "--pass", pass, "-o", scratch_path("picture.pfm"));
    Image image;
    Report report = {0};
    assert_true(image_read(scratch_path("picture.pfm"), test_arena(), &image, &report));
    return image;
}

// Returns the text of scene.gltf. Pixels on an edge may go either way.
static const char *assert_round_trip(const char *members, const char *pass, int edge_pixels)
{
    scratch_write("scene.json", test_printf("{" STAGE ", %s}", members));
    scratch_write("again.json", "{" STAGE ", \"meshes\": {\"all\": {\"file\": \"out/scene.gltf\"}}, "
                                "\"objects\": [{\"mesh\": \"all\", \"lights\": false}]}");
    RUN_OK("export", scratch_path("scene.json"), "--time", "0.4", "--unposed", "-o", scratch_path("out"));
    Image a = rendered("scene.json", pass), b = rendered("again.json", pass);
    int different = 0, drawn = 0;
    for (int i = 0; i < a.width * a.height; i++) {
        Color x = a.colors[i], y = b.colors[i];
        different += fabsf(x.r - y.r) + fabsf(x.g - y.g) + fabsf(x.b - y.b) > 0.01f;
        drawn += x.g != a.colors[0].g;
    }
    if (different > edge_pixels || drawn < 50)
        test_fail("%d of %d pixels differ: %s", different, drawn, members);
    return read_text(scratch_path("out/scene.gltf"));
}

static const char *material_round_trip(const char *keys)
{
    return assert_round_trip(test_printf("\"meshes\": {\"m\": {\"shape\": \"sphere\", \"radius\": 1}}, \"materials\": "
                                         "{\"m\": {%s}}, \"objects\": [{\"mesh\": \"m\", \"material\": \"m\"}]",
                                         keys),
                             "color", 2); // a mip level of a map that was turned round may round the other way
}

TEST(materials_come_back_as_they_were)
{
    static const char *const materials[] = {
        "\"albedo\": \"#c84\", \"metallic\": 0.3, \"roughness\": 0.4, \"emission\": [3, 0.5, 0]",
        "\"specular\": 0.5, \"specular_color\": [4, 1, 0], \"sheen_color\": [0, 0.5, 1], \"sheen_roughness\": 0.4",
        "\"type\": \"unlit\", \"albedo_map\": {" NOISE(
            1) ", \"filter\": \"nearest\", \"wrap\": \"mirror\"}, \"tiling\": 3",
        "\"tiling\": [2, 3], \"uv_offset\": [0.1, 0.3], \"albedo_map\": {" NOISE(
            1) ", \"rotation\": 30, "
               "\"tiling\": [0.5, 2], \"uv_offset\": [0.2, 0.7]}",
        "\"flip_v\": true, \"tiling\": [2, 1.3], \"uv_offset\": [0.1, 0.3], \"albedo_map\": {" NOISE(
            1) ", "
               "\"rotation\": 30, \"tiling\": [0.5, 2], \"uv_offset\": [0.2, 0.7]}",
        "\"metallic\": 1, \"roughness\": 1, \"roughness_map\": {" NOISE(2) "}, \"metallic_map\": {" NOISE(3) "}",
        "\"albedo_map\": {" NOISE(1) "}, \"opacity_map\": {" NOISE(4) "}, \"double_sided\": true",
        "\"opacity_map\": {" NOISE(4) "}, \"alpha_mode\": \"mask\", \"alpha_cutoff\": 0.45",
        "\"occlusion_map\": {" NOISE(
            5) ", \"color_a\": \"#f00\", \"channel\": \"green\", \"uv\": 2}, \"occlusion_strength\": 0.7",
        "\"normal_map\": {" NOISE(
            6) ", \"color_a\": \"#6af\", \"color_b\": \"#a6f\", \"green_down\": true}, \"normal_scale\": 2",
    };
    for (int i = 0; i < COUNT_OF(materials); i++)
        assert_null(strstr(material_round_trip(materials[i]), "inexact"));
}

TEST(what_gltf_cannot_say_is_listed)
{
    scratch_write("scene.json", "{\"materials\": {\"a\": {\"type\": \"standard\"}, \"b\": {\"albedo_map\": {" NOISE(
                                    1) "}, \"opacity_map\": {" NOISE(2) ", \"tiling\": 2}}}}");
    RUN_OK("export", scratch_path("scene.json"), "-o", scratch_path("out"));
    assert_contains(read_text(scratch_path("out/scene.gltf")), "\"inexact\": [\"type\"]");
    assert_contains(read_text(scratch_path("out/scene.gltf")), "\"inexact\": [\"opacity_map\"]");
}

TEST(unposed_skins_deform_to_the_pose_even_when_mirrored_or_sheared)
{
    const char *gltf = assert_round_trip(
        "\"meshes\": {\"m\": {\"shape\": \"figure\"}}, \"objects\": [{\"name\": \"wide\", \"scale\": [1.5, 1, 1]}, "
        "{\"mesh\": \"m\", \"clip\": 1, \"parent\": \"wide\", \"rotation\": [0, 40, 10]}, "
        "{\"mesh\": \"m\", \"clip\": 1, \"clip_offset\": 0.3, \"position\": [1, 0, 0], \"scale\": [-1, 1, 1]}]",
        "normal", 3);
    assert_contains(gltf, "JOINTS_0");
    RUN_OK("export", scratch_path("scene.json"), "-o", scratch_path("out"));
    assert_null(strstr(read_text(scratch_path("out/scene.gltf")), "JOINTS_0"));
}

// A triangle, and a target that moves each corner by its own position.
TEST(unposed_morphs_have_their_weights)
{
    scratch_write("grown.gltf",
                  "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [{\"mesh\": 0}], "
                  "\"meshes\": [{\"weights\": [0.75], \"primitives\": [{\"attributes\": {\"POSITION\": 0}, "
                  "\"targets\": [{\"POSITION\": 0}]}]}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}], "
                  "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"}], "
                  "\"buffers\": [{\"byteLength\": 36, \"uri\": \"data:application/octet-stream;base64,"
                  "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}");
    const char *gltf = assert_round_trip(
        "\"meshes\": {\"m\": {\"file\": \"grown.gltf\"}}, \"objects\": [{\"mesh\": \"m\"}]", "color", 0);
    assert_contains(gltf, "\"weights\": [0.75]");
    assert_contains(gltf, "\"max\": [1, 1, 0]");
}

TEST(the_panorama_lights_as_the_environment_does_even_where_it_is_not_the_background)
{
    const char *scene =
        "{\"image\": {\"width\": 48, \"height\": 48}, \"camera\": {\"position\": [0, 0, 2]}, "
        "\"background\": 0, \"meshes\": {\"m\": {\"shape\": \"sphere\"}}, \"materials\": {\"m\": "
        "{\"metallic\": 1, \"roughness\": 0.2}}, \"objects\": [{\"mesh\": \"m\", \"material\": \"m\"}], "
        "\"environment\": \"%s\"}";
    RUN_OK("export", scratch_write("scene.json", test_printf(scene, "studio")), "-o", scratch_path("out"));
    scratch_write("again.json", test_printf(scene, "out/images/panorama.hdr"));
    Image a = rendered("scene.json", "color"), b = rendered("again.json", "color");
    assert_true(a.colors[24 * 48 + 24].g > 0.1f);
    for (int i = 0; i < 48 * 48; i++)
        assert_near(b.colors[i].g, a.colors[i].g, a.colors[i].g / 200);
}

TEST(a_back_end_can_ask_for_unposed_exports)
{
    needs_linux("the program grep");
    const char *scene = scratch_write("scene.json", "{" STAGE ", \"meshes\": {\"m\": {\"shape\": \"figure\"}}, "
                                                    "\"objects\": [{\"mesh\": \"m\", \"clip\": 1}]}");
    const char *out = scratch_path("report");
    assert_contains(
        RUN_EXPECTING(1, "test", scene, "--report", out, "--backend", "grep -om1 JOINTS_0 {unposed}/scene.gltf; false")
            .out,
        "JOINTS_0");
    assert_null(strstr(
        RUN_EXPECTING(1, "test", scene, "--report", out, "--backend", "grep -om1 JOINTS_0 {export}/scene.gltf; false")
            .out,
        "JOINTS_0"));
    assert_contains(RUN_EXPECTING(2, "test", scene, "--backend", "cp {export} {unposed}").err, "only one");
}
