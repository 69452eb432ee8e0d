// `info`.
#include "support/gltf.h"
#include "support/run.h"

static const char *write_model(void)
{
    GltfFile file = triangle_file();
    ADD_FLOATS(&file, 1, 0, 1.5f);
    ADD_FLOATS(&file, 3, 0, 2, 0, 0, 3, 0);
    ADD_ARRAY(&file, uint8_t, U8, false, 4, [11] = 0);
    ADD_FLOATS(&file, 4, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    return gltf_write(
        &file,
        "'nodes': [{'name': 'body', 'mesh': 0, 'skin': 0, 'children': [1]}, {'name': 'he\\u001bad', 'translation': [0, "
        "2, 0], "
        "'camera': 0, 'extensions': {'KHR_lights_punctual': {'light': 0}}}], 'skins': [{'joints': [1]}],"
        "'meshes': [{'extras': {'targetNames': ['smile']}, 'primitives': [{'material': 0, 'targets': [{'POSITION': "
        "0}], "
        "'attributes': {'POSITION': 0, 'JOINTS_0': 3, 'WEIGHTS_0': 4}}]}], 'materials': [{'name': 'skin'}],"
        "'cameras': [{'name': 'eye', 'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 0.5}}],"
        "'extensions': {'KHR_lights_punctual': {'lights': [{'name': 'torch', 'type': 'spot'}]}},"
        "'animations': [{'name': 'nod', 'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'translation'}}], "
        "'samplers': [{'input': 1, 'output': 2}]}]");
}

static const Json *first(const Json *info, const char *list, const char *key)
{
    assert_int_equal(json_member(info, list)->count, 1);
    return json_member(json_member(info, list)->items, key);
}

TEST(json_lists_all_that_a_scene_can_pick)
{
    const Json *info = json_literal(RUN_OK("info", write_model(), "--json").out, test_arena());
    assert_string_equal(json_member(info, "units")->string, "metres");
    assert_memory_equal(json_member(json_member(info, "bounds"), "max")->numbers, ((double[]){1, 3, 0}),
                        sizeof(double[3]));
    assert_int_equal(json_member(info, "nodes")->count, 2);
    assert_int_equal(json_member(info, "variants")->count, 0);
    assert_string_equal(first(info, "bones", "parent")->string, "body");
    assert_string_equal(first(info, "materials", "name")->string, "skin");
    assert_string_equal(first(info, "morphs", "name")->string, "smile");
    assert_string_equal(first(info, "lights", "type")->string, "spot");
    assert_near(first(info, "clips", "seconds")->number, 1.5, 0);
    assert_near(first(info, "cameras", "fov")->number, 180 / M_PI, 1e-4);
}

TEST(the_outline_leaves_out_empty_lists_and_control_codes)
{
    const char *outline = RUN_OK("info", write_model()).out;
    assert_contains(outline, "name \"nod\", seconds 1.5");
    assert_null(strstr(outline, "variants"));
    assert_null(strchr(outline, 27));
}

TEST(units_are_the_files_own)
{
    assert_contains(RUN_OK("info", scratch_write("a.obj", "v 0 0 0\n")).out, "not stated");
    assert_contains(RUN_OK("info", "tests/fuzz/corpus/model/rig.fbx").out, "inches");
    assert_contains(RUN_EXPECTING(2, "info", scratch_write("scene.json", "{}")).err, "not a kind of model file");
}
