// A faulty glTF file is refused with the place and the cause; one that we can only partly draw says so.
#include "support/gltf.h"

static const char *refusal(const GltfFile *file, const char *rest)
{
    return import_messages(gltf_write(file, rest), STATUS_BAD_INPUT);
}

TEST(an_unknown_extension_is_a_warning_unless_it_is_required)
{
    GltfFile file = triangle_file();
    const char *path = gltf_write(
        &file, "'extensionsUsed': ['KHR_texture_transform', 'ACME_materials_fur'], " ONE_NODE(PLAIN_TRIANGLE));
    const char *warning = import_messages(path, STATUS_OK);
    assert_contains(warning, "ACME_materials_fur is not supported");
    assert_null(strstr(warning, "KHR_texture_transform"));
    assert_contains(refusal(&file, "'extensionsRequired': ['KHR_texture_basisu'], " ONE_NODE(PLAIN_TRIANGLE)),
                    "extensionsRequired: KHR_texture_basisu is not supported\n  unpack its Basis");
}

TEST(every_index_and_size_is_checked)
{
    GltfFile file = triangle_file();
    ADD_ARRAY(&file, uint8_t, U8, false, 1, 0, 1, 3);
    ADD_FLOATS(&file, 3, 0, 0, 1);
    ADD_FLOATS(&file, 3, 0, 0, 0, NAN, 0, 0, 0, 1, 0);
    ADD_ARRAY(&file, uint8_t, U8, false, 4, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    ADD_FLOATS(&file, 1, 2, 1, 3);
    add_accessor(&file, "'bufferView': 0, 'byteOffset': 4, 'componentType': 5126, 'type': 'VEC3', 'count': 3");
    add_accessor(&file, "'componentType': 5126, 'type': 'VEC3', 'count': 200000000");
    add_accessor(&file, "'componentType': 5126, 'type': 'VEC3', 'count': 3, 'sparse': {'count': 3, "
                        "'indices': {'bufferView': 1, 'componentType': 5121}, 'values': {'bufferView': 0}}");
#define ANIMATED(input, output)                                                      \
    ONE_NODE(PLAIN_TRIANGLE)                                                         \
    ", 'animations': [{'samplers': [{'input': " #input ", 'output': " #output "}], " \
    "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'scale'}}]}]"
    static const char *const cases[][2] = {
        {ONE_NODE(PLAIN_TRIANGLE ", 'indices': 1"), "meshes.0.primitives.0: index 2 is 3, but there are only 3"},
        {ONE_NODE(PLAIN_TRIANGLE ", 'indices': 5"), "accessors.5: holds indices, which must be unsigned"},
        {ONE_NODE(PLAIN_TRIANGLE ", 'material': 0"), "material: is 0, but \"materials\" has 0 entries"},
        {ONE_NODE(PLAIN_TRIANGLE ", 'mode': -1"), "mode: must be a whole number"},
        {ONE_NODE("'attributes': {'POSITION': 0, 'NORMAL': 2}"), "NORMAL: has 1 elements, but POSITION has 3"},
        {ONE_NODE("'attributes': {'POSITION': 3}"), "accessors.3: holds a position that is not finite"},
        {ONE_NODE("'attributes': {'POSITION': 4}"), "POSITION: names an accessor of 4 components, but needs 3"},
        {ONE_NODE("'attributes': {'POSITION': 6}"), "accessors.6: ends at byte 40, but its buffer view has only 36"},
        {ONE_NODE("'attributes': {'POSITION': 7}"), "the limit for its size"},
        {ONE_NODE("'attributes': {'POSITION': 8}"), "sparse.indices: holds 3, but the accessor has only 3"},
        {ONE_NODE(PLAIN_TRIANGLE ", 'targets': [{'POSITION': 2}]"), "targets.0.POSITION: has 1 elements"},
        {"'nodes': [{'children': [1]}, {'children': [0]}]", "nodes.0: hangs from a loop"},
        {"'nodes': [{'children': [2]}, {'children': [2]}, {}]", "node 2 is already a child of node 0"},
        {"'nodes': [{'scale': [1, 2]}]", "nodes.0.scale: must be a list of 3 numbers"},
        {"'nodes': [{'mesh': 0, 'skin': 0}], 'skins': [{'joints': [0]}], " ONE_MESH(
             "'attributes': {'POSITION': 0, 'JOINTS_0': 4, 'WEIGHTS_0': 4}"),
         "has 1 joints, but the node's mesh uses joint 1"},
        {ANIMATED(5, 0), "key 1 is earlier"},
        {ANIMATED(1, 2), "has 1 outputs, but its 3 keys need 3"},
        {"'images': [{'uri': 'data:image/png;base64,a*'}], 'textures': [{'source': 0}], "
         "'materials': [{'normalTexture': {'index': 0}}]",
         "images.0.uri: character 2 of its data is not base64"},
        {"'images': [{'uri': 'lost.png'}], 'textures': [{'source': 0}], "
         "'materials': [{'normalTexture': {'index': 0}}], " ONE_NODE(PLAIN_TRIANGLE),
         "lost.png"},
        {ONE_NODE(PLAIN_TRIANGLE ", 'indices': 1, 'extensions': {'KHR_draco_mesh_compression': {'bufferView': 0, "
                                 "'attributes': {'POSITION': 0}}}"),
         "the compressed mesh is damaged"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal(&file, cases[i][0]), cases[i][1]);
}

TEST(a_glb_that_is_cut_short_is_refused_at_any_length)
{
    const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    const char *json =
        double_quoted("{'asset': {'version': '2.0'}, 'buffers': [{'byteLength': 36}], 'bufferViews': [{'buffer': 0, "
                      "'byteLength': 36}],"
                      " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 3}], " ONE_NODE(
                          PLAIN_TRIANGLE) "}    ");
    uint32_t length = (uint32_t)strlen(json) & ~3u;
    Text file = {.arena = test_arena()};
    text_add_bytes(&file, (uint32_t[]){0x46546c67, 2, 28 + length + sizeof corners, length, 0x4e4f534a}, 20);
    text_add_bytes(&file, json, length);
    text_add_bytes(&file, (uint32_t[]){sizeof corners, 0x004e4942}, 8);
    text_add_bytes(&file, corners, sizeof corners);
    Bytes whole = {(const void *)file.data, file.length};
    assert_int_equal(model_at(scratch_write_bytes("whole.glb", whole.data, whole.size))->rest.part_count, 1);
    for (size_t size = 0; size < whole.size; size++)
        import_messages(scratch_write_bytes("cut.glb", whole.data, size), STATUS_BAD_INPUT);
    assert_contains(import_messages(scratch_path("cut.glb"), STATUS_BAD_INPUT), "is cut short");
}

TEST(version_1_is_named)
{
    const char *path = scratch_write("old.gltf", "{\"asset\": {\"version\": \"1.0\"}}");
    assert_contains(import_messages(path, STATUS_BAD_INPUT), "is glTF 1.0");
}

TEST(a_file_that_needs_a_later_gltf_is_refused)
{
    const char *form = "{\"asset\": {\"version\": \"2.1\", \"minVersion\": \"%s\"}}";
    assert_contains(import_messages(scratch_write("a.gltf", test_printf(form, "2.1")), STATUS_BAD_INPUT), "minVersion");
    assert_contains(import_messages(scratch_write("a.gltf", test_printf(form, "2.0")), STATUS_BAD_INPUT),
                    "no triangles");
}
