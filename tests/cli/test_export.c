#include "json/json.h"
#include "support/run.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

#define CAMERA                                                                                                     \
    "\"image\": {\"width\": 96, \"height\": 64}, \"camera\": {\"position\": [0, 0, 5], \"fov\": 90, \"near\": 1, " \
    "\"far\": 9}"
#define BOX "\"meshes\": {\"box\": {\"shape\": \"box\"}}"

static const Json *read_json(const char *name)
{
    static Report report;
    const Json *json = json_read(scratch_path(name), test_arena(), &report);
    if (!json)
        test_fail("%s", report.text);
    return json;
}

static const Json *exported(const char *members)
{
    RUN_OK("export", scratch_write("scene.json", test_printf("{%s}", members)), "--time", "1", "-o",
           scratch_path("out"));
    return read_json("out/frame.json");
}

// At a dotted path such as "lights.0.color".
static const Json *at(const Json *json, const char *path)
{
    char *rest = arena_printf(test_arena(), "%s", path);
    for (const char *step; (step = strsep(&rest, "."));) {
        int index = *step - '0';
        json = !json_is_list(json)   ? json_member(json, step)
               : index < json->count ? &json_unpacked(json, test_arena())->items[index]
                                     : NULL;
        if (!json)
            test_fail("nothing at %s", path);
    }
    return json;
}

// Coordinate `axis` of a point after the divide.
static double projected(const Json *matrix, int axis, double x, double y, double z)
{
    const double *m = matrix->numbers;
    return (m[axis] * x + m[4 + axis] * y + m[8 + axis] * z + m[12 + axis]) / (m[3] * x + m[7] * y + m[11] * z + m[15]);
}

TEST(the_gltf_draws_the_same_triangles_even_when_sheared_or_mirrored)
{
    exported(CAMERA ", " BOX ", \"objects\": [{\"name\": \"wide\", \"scale\": [2.5, 1, 1], \"rotation\": [0, 0, 10]},"
                    "{\"mesh\": \"box\", \"parent\": \"wide\", \"rotation\": [20, 30, 40]},"
                    "{\"mesh\": \"box\", \"position\": [0, 0, -38], \"scale\": 60, \"rotation\": [0, 5, 0]},"
                    "{\"mesh\": \"box\", \"position\": [2, 2, 0], \"scale\": [-1, 1, 1], \"rotation\": [10, 20, 0]}]");
    assert_int_equal(at(read_json("out/scene.gltf"), "nodes.0.children")->count, 1);
    scratch_write("again.json",
                  "{" CAMERA
                  ", \"meshes\": {\"all\": {\"file\": \"out/scene.gltf\"}}, \"objects\": [{\"mesh\": \"all\"}]}");
    RUN_OK("render", scratch_path("scene.json"), "--pass", "triangle_id", "-o", scratch_path("a.pfm"));
    RUN_OK("render", scratch_path("again.json"), "--pass", "triangle_id", "-o", scratch_path("b.pfm"));
    assert_true(files_equal(scratch_path("a.pfm"), scratch_path("b.pfm")));
}

TEST(the_projection_is_opengl_s)
{
    const Json *matrix = at(exported(CAMERA), "camera.view_projection");
    assert_near(projected(matrix, 2, 0, 0, 4), -1, 1e-6);
    assert_near(projected(matrix, 2, 0, 0, -4), 1, 1e-6);
    assert_near(projected(matrix, 1, 0, 5, 0), 1, 1e-6);
    assert_near(projected(matrix, 0, 7.5, 0, 0), 1, 1e-6);
}

TEST(materials_have_every_key_at_that_time_and_names_stay_text)
{
    const Json *material = at(exported("\"materials\": {\"a \\\"cut\\\"\": {\"type\": \"hot_metal\","
                                       "\"emission_boost\": {\"keys\": [[0, 0], [4, 2]]}}}"),
                              "materials.0");
    assert_string_equal(at(material, "name")->string, "a \"cut\"");
    assert_string_equal(at(material, "type")->string, "hot_metal");
    assert_near(at(material, "emission_boost")->number, 0.5, 0);
    assert_near(at(material, "heat_interval")->number, 15, 0);
    assert_contains(read_text(scratch_path("out/frame.json")), "\"heat_map\": null");
}

TEST(a_texture_is_written_once_with_its_levels_averaged_in_linear_light)
{
    const char *map = "{\"albedo_map\": {\"pattern\": \"checker\", \"size\": 16, \"color_a\": 0, \"color_b\": 1}}";
    const Json *frame = exported(test_printf("\"materials\": {\"a\": %s, \"b\": %s}", map, map));
    assert_int_equal(at(frame, "textures")->count, 1);
    assert_string_equal(at(frame, "textures.0.format")->string, "srgb8_alpha8");
    Bytes file = read_bytes(scratch_path("out/textures/0.dds"));
    assert_memory_equal(file.data, "DDS ", 4);
    assert_int_equal(file.size, at(frame, "textures.0.offset")->number + 4 * (256 + 64 + 16 + 4 + 1));
    assert_near(file.data[file.size - 4], 188, 1); // half of white
}

TEST(lights_have_their_converted_colours_and_volumes)
{
    const Json *lights =
        at(exported(CAMERA ", \"lighting\": \"unity\", \"lights\": ["
                           "{\"type\": \"point\", \"intensity\": 1.234, \"range\": 2, \"position\": [1, 0, 0]},"
                           "{\"type\": \"point\", \"range\": 6},"
                           "{\"type\": \"point\", \"range\": 1.5, \"position\": [0, 0, 3]},"
                           "{\"type\": \"spot\", \"range\": 8, \"outer_angle\": 20, \"direction\": [0, 0, 1]},"
                           "{\"type\": \"spot\", \"range\": 8, \"outer_angle\": 20, \"direction\": [1, 0, 0]}]"),
           "lights");
    assert_near(at(lights, "0.color.0")->number, 1.588157, 1e-6);
    assert_near(projected(at(lights, "0.volume.matrix"), 0, 1, 0, 0), 3, 1e-6);
    assert_near(projected(at(lights, "3.volume.matrix"), 2, 0, 0, -1), 8, 1e-6);
    const bool inside[] = {false, true, true /* the near plane cuts it */, true, false};
    for (int i = 0; i < COUNT_OF(inside); i++)
        assert_int_equal(at(&lights->items[i], "volume.camera_inside")->boolean, inside[i]);
}

TEST(fog_and_hemisphere_lights_are_there)
{
    const Json *frame =
        exported("\"fog\": {\"far\": 7}, \"lights\": [{\"type\": \"hemisphere\", \"ground_color\": 0.25, "
                 "\"intensity\": 2}, {\"type\": \"point\"}]");
    assert_true(at(frame, "fog.far")->number == 7 && at(frame, "lights.1.ground_color.0")->number == 0.5);
    assert_null(json_member(exported(CAMERA), "fog"));
}

TEST(a_cascade_holds_its_slice_and_every_caster)
{
    const Json *maps = at(
        exported(
            CAMERA
            ", " BOX ", \"objects\": [{\"mesh\": \"box\", \"position\": [0, 50, 0]}, {\"mesh\": \"box\"}],"
            "\"lights\": [{\"type\": \"directional\", \"shadow\": {\"cascades\": 2, \"split\": 0, \"blend\": 0.25}}]"),
        "lights.0.shadow.maps");
    assert_near(at(maps, "0.fade_start")->number, 4, 1e-6);
    assert_near(at(maps, "0.end")->number, 5, 1e-6);
    assert_near(at(maps, "1.start")->number, 4, 1e-6);
    const Json *matrix = at(maps, "0.view_projection");
    for (int axis = 0; axis < 2; axis++)
        assert_near(projected(matrix, axis, 7.5, 5, 0), 0, 1); // a far corner of the slice
    assert_near(projected(matrix, 2, 0, 50.5, 0), -0.995, 0.005);
    assert_near(projected(matrix, 2, 0, -0.5, 0), 0.995, 0.005);
}

TEST(a_shadow_map_comes_as_a_rigid_view_and_a_projection_too)
{
    const Json *lights = at(
        exported(CAMERA ", " BOX ", \"objects\": [{\"mesh\": \"box\"}], \"lights\": ["
                        "{\"type\": \"directional\", \"direction\": [1, -2, 3], \"shadow\": {}},"
                        "{\"type\": \"spot\", \"position\": [1, 4, 2], \"direction\": [0, -2, -1], \"shadow\": {}}]"),
        "lights");
    assert_near(at(lights, "1.shadow.maps.0.position.1")->number, 4, 1e-5);
    for (int i = 0; i < 2; i++) {
        const Json *map = at(&lights->items[i], "shadow.maps.0"), *view = at(map, "view");
        double p[3], distance = 0;
        for (int axis = 0; axis < 3; axis++) {
            p[axis] = projected(view, axis, 0.5, 0.3, -0.2);
            distance = hypot(distance, p[axis] - projected(view, axis, 0.5, 3.3, 3.8));
        }
        assert_near(distance, 5, 1e-5);
        assert_true(-p[2] > at(map, "near")->number && -p[2] < at(map, "far")->number);
        for (int axis = 0; axis < 3; axis++)
            assert_near(projected(at(map, "projection"), axis, p[0], p[1], p[2]),
                        projected(at(map, "view_projection"), axis, 0.5, 0.3, -0.2), 1e-5);
    }
}

TEST(particles_come_in_draw_order)
{
    const Json *system =
        at(exported(CAMERA ", \"materials\": {\"p\": {\"type\": \"particle\"}}, \"particles\": [{\"material\": \"p\","
                           "\"sort\": true, \"list\": [{\"position\": [1, 2, 3]}, {\"position\": [4, 5, -1]}]}]"),
           "particles.0");
    assert_string_equal(json_text(at(system, "position"), test_arena()), "[4, 5, -1, 1, 2, 3]");
    assert_int_equal(at(system, "size")->count, 1);
}

TEST(a_folder_that_cannot_be_made_is_an_error_that_harms_nothing)
{
    const char *file = scratch_write("taken", "mine");
    ProcessResult result = RUN("export", scratch_write("scene.json", "{}"), "-o", file);
    assert_int_not_equal(result.status, 0);
    assert_contains(result.err, "taken");
    assert_string_equal(read_text(file), "mine");
}

TEST(an_export_replaces_an_export_but_never_a_model_of_the_same_name)
{
    exported(CAMERA);
    assert_int_equal(at(exported("\"image\": {\"width\": 7}"), "image.width")->number, 7);
    const char *const theirs[] = {"a/scene.gltf", "b/scene.bin", "c/frame.json"};
    for (int i = 0; i < COUNT_OF(theirs); i++) {
        const char *file = scratch_write(theirs[i], "{}");
        assert_contains(
            RUN_EXPECTING(2, "export", scratch_path("scene.json"), "-o", path_folder(file, test_arena())).err, file);
        assert_string_equal(read_text(file), "{}");
    }
}

TEST(a_latin_1_name_is_written_as_utf_8)
{
    exported("\"materials\": {\"m\xe9tal \u00e9\": {}}");
    assert_contains(read_text(scratch_path("out/frame.json")), "\"m\uFFFDtal \u00e9\"");
}

TEST(an_export_that_fails_half_way_leaves_no_older_frame_beside_its_geometry)
{
    exported(CAMERA);
    scratch_write("out/textures", "a file in the folder's place");
    RUN_EXPECTING(2, "export", scratch_path("scene.json"), "--set", "materials.m.albedo_map.pattern=checker", "-o",
                  scratch_path("out"));
    assert_false(file_exists(scratch_path("out/frame.json")));
}

TEST(a_flattened_draw_has_a_matrix_that_gltf_can_take_apart)
{
    const double scales[][3] = {{0, 0, 0}, {2, 0, 3}, {0, 0, -3}, {0, 1, 1}, {1, 1, 0}};
    for (int k = 0; k < COUNT_OF(scales); k++) {
        const double *scale = scales[k];
        exported(
            test_printf(BOX ", \"objects\": [{\"mesh\": \"box\", \"rotation\": [10, 20, 30], \"scale\": [%g, %g, %g]}]",
                        scale[0], scale[1], scale[2]));
        const double *m = at(read_json("out/scene.gltf"), "nodes.0.matrix")->numbers;
        for (int i = 0; i < 3; i++) {
            const double *a = m + 4 * i, *b = m + 4 * ((i + 1) % 3);
            double length = hypot(hypot(a[0], a[1]), a[2]), other = hypot(hypot(b[0], b[1]), b[2]);
            assert_true(length > 0);
            assert_near(length, fabs(scale[i]), 1e-6);
            assert_near((a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) / (length * other), 0, 1e-6);
        }
    }
}

static float first_float_of(const char *attribute)
{
    const Json *gltf = read_json("out/scene.gltf");
    int view = (int)at(gltf, test_printf("meshes.0.primitives.0.attributes.%s", attribute))->number;
    float value;
    size_t offset = (size_t)at(gltf, test_printf("bufferViews.%d.byteOffset", view))->number;
    memcpy(&value, read_bytes(scratch_path("out/scene.bin")).data + offset, sizeof value);
    return value;
}

TEST(vertex_colours_above_one_are_clamped_for_gltf_and_kept_beside)
{
    exported("\"meshes\": {\"m\": {\"positions\": [0,0,0, 1,0,0, 0,1,0], \"colors\": [4,0,0, 0,1,0, 0,0,1]}}, "
             "\"objects\": [{\"mesh\": \"m\"}]");
    assert_true(first_float_of("COLOR_0") == 1 && first_float_of("_COLOR") == 4);
}

#define PAINT "void ts_surface(TsFragment f, inout TsSurface s) { s.albedo = vec3(0.5); }\n"

TEST(a_shader_is_shipped_once_with_its_includes_its_spirv_and_its_hooks)
{
    scratch_write("part.glsl", PAINT);
    scratch_write("own.glsl", "#include \"part.glsl\"\nvoid ts_vertex(inout TsVertex v) { v.position.y += LIFT; }\n");
    const Json *frame = exported("\"materials\": {\"a\": {\"shader\": \"own.glsl\", \"defines\": {\"LIFT\": 7}}, "
                                 "\"b\": {\"shader\": \"own.glsl\", \"defines\": {\"LIFT\": 7}}, \"c\": {}}");
    assert_int_equal(at(frame, "shader_modules")->count, 1);
    assert_string_equal(at(frame, "shader_modules.0.name")->string, "own.glsl");
    assert_string_equal(at(frame, "shader_modules.0.hooks.0")->string, "ts_vertex");
    assert_string_equal(at(frame, "shader_modules.0.hooks.1")->string, "ts_surface");
    assert_true(at(frame, "materials.1.shader.0.module")->number == 0);
    assert_true(!json_member(at(frame, "materials.2"), "shader") && !json_member(frame, "shader"));
    const char *source = (const char *)read_bytes(scratch_path("out/shaders/0.glsl")).data;
    assert_true(strstr(source, PAINT) && strstr(source, "#define LIFT 7") && strstr(source, "struct TsSurface"));

    // The SPIR-V is a shader in its own right, which has no source to ship.
    assert_int_equal(rename(scratch_path("out/shaders/0.spv"), scratch_path("ready.spv")), 0);
    frame = exported("\"materials\": {\"a\": {\"shader\": \"ready.spv\"}}");
    assert_true(!json_member(at(frame, "shader_modules.0"), "source"));
    assert_true(files_equal(scratch_path("out/shaders/0.spv"), scratch_path("ready.spv")));
}

TEST(uniforms_hold_their_values_at_that_time_for_each_shader_of_a_chain)
{
    scratch_write("house.glsl", "uniform float ts_material_roughness;\n" PAINT);
    scratch_write("own.glsl",
                  "struct Pair { bool on; ivec2 at; };\nuniform Pair pair;\nuniform uint big = 4000000000u;\n"
                  "uniform float rise;\nuniform mat2 turn;\nuniform sampler2D map, none;\n"
                  "void ts_vertex(inout TsVertex v) { v.position.y += rise; }\n");
    const Json *frame = exported(
        CAMERA ", \"shader\": \"house.glsl\", \"materials\": {\"a\": {\"roughness\": 0.25, \"shader\": \"own.glsl\", "
               "\"uniforms\": {\"rise\": {\"keys\": [[0, 0], [2, 120]]}, \"turn\": [1, 2, 3, 4], "
               "\"pair\": {\"on\": true, \"at\": [-5, 6]}, \"map\": {\"pattern\": \"checker\", \"size\": 8}}}}");
    const Json *own = at(frame, "materials.0.shader.0.uniforms");
    assert_near(at(own, "rise")->number, 60, 1e-5);
    assert_near(at(frame, "materials.0.shader.0.previous_uniforms.rise")->number, 59, 1e-3);
    assert_true(at(own, "big")->number == 4e9 && at(own, "turn.2")->number == 3);
    assert_true(at(own, "pair.on")->boolean && at(own, "pair.at.0")->number == -5);
    assert_true(at(own, "map.texture")->number == 0 && at(frame, "textures.0.width")->number == 8);
    assert_true(!json_member(own, "none"));
    assert_true(at(own, "ts_time")->number == 1 && at(own, "ts_size.0")->number == 96);
    assert_true(at(own, "ts_view")->numbers[14] == -5);
    assert_true(at(frame, "materials.0.shader.1.uniforms.ts_material_roughness")->number == 0.25);
}

TEST(the_scene_and_its_effects_list_their_shaders)
{
    scratch_write("curve.glsl", "uniform float gain = 2.0;\nvec3 ts_tonemap(vec3 c) { return gain * c; }\n");
    scratch_write("tint.hlsl", "float4 tint;\nfloat4 ts_post(float2 uv) { return tint; }\n");
    const Json *frame = exported("\"shader\": \"curve.glsl\", \"post\": {\"effects\": [{\"shader\": \"tint.hlsl\", "
                                 "\"uniforms\": {\"tint\": [1, 2, 3, 4]}}]}");
    assert_true(at(frame, "shader.0.uniforms.gain")->number == 2);
    assert_true(at(frame, "post.effects.0.shader.0.uniforms.tint.3")->number == 4);
    assert_string_equal(at(frame, "shader_modules.1.source")->string, "shaders/1.hlsl");
}

TEST(meshes_come_before_ts_vertex_and_shadows_are_fitted_after_it)
{
    scratch_write("lift.glsl", "void ts_vertex(inout TsVertex v) { v.position.y += 100.0; }\n");
    const Json *frame =
        exported(CAMERA ", " BOX ", \"shader\": \"lift.glsl\", \"objects\": [{\"mesh\": \"box\"}], "
                        "\"lights\": [{\"type\": \"directional\", \"direction\": [0, -1, 0], \"shadow\": {}}]");
    assert_true(fabsf(first_float_of("POSITION")) == 0.5f &&
                at(read_json("out/scene.gltf"), "accessors.1.max.1")->number == 0.5);
    assert_true(fabs(projected(at(frame, "lights.0.shadow.maps.0.view_projection"), 2, 0, 100.5, 0)) <= 1);
}

TEST(a_user_s_shader_with_the_name_of_an_exported_one_is_not_replaced)
{
    const char *own = scratch_write("shaders/1.glsl", PAINT);
    scratch_write("other.glsl", PAINT);
    const char *scene = scratch_write(
        "scene.json",
        "{\"materials\": {\"a\": {\"shader\": \"other.glsl\"}, \"b\": {\"shader\": \"shaders/1.glsl\"}}}");
    assert_int_equal(RUN("export", scene, "-o", scratch_path(".")).status, 2);
    assert_string_equal((const char *)read_bytes(own).data, PAINT);
}

TEST(a_colour_table_comes_with_its_entries)
{
    scratch_write("look.cube", "LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 4\nLUT_3D_SIZE 2\n0 0 0\n1 0.5 0.25\n"
                               "0 0 0\n0.75 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 0.125\n");
    const Json *table = at(exported("\"post\": {\"lut\": \"look.cube\"}"), "post.color_table");
    assert_true(at(table, "curves.high")->numbers[0] == 4 && at(table, "cube.size")->number == 2);
    Bytes file;
    assert_true(
        file_read(scratch_path(test_printf("out/%s", at(table, "file")->string)), test_arena(), &file, &(Report){0}));
    float entries[2 + 8][4];
    assert_int_equal(file.size, sizeof entries);
    memcpy(entries, file.data, sizeof entries);
    int cube = (int)at(table, "cube.offset")->number / 16;
    assert_true(entries[1][1] == 0.5f && entries[cube + 1][0] == 0.75f && entries[cube + 7][2] == 0.125f);
    assert_null(json_member(at(exported(CAMERA), "post"), "color_table"));
}

TEST(a_choice_that_was_left_out_is_worked_out_or_null)
{
    const Json *frame =
        exported("\"fog\": {\"far\": 9}, \"materials\": {\"a\": {\"layers\": [{}, {\"weave\": \"twill\"}]}}");
    assert_string_equal(at(frame, "fog.type")->string, "linear");
    assert_contains(read_text(scratch_path("out/frame.json")), "\"weave\": null");
    assert_string_equal(at(frame, "materials.0.layers.1.weave")->string, "twill");
}
