// What a glTF file means: geometry, materials, cameras and lights. Expected values come from the specification.
#include "base/os.h"
#include "image/write.h"
#include "libraries.h"
#include "material/types/pbr.h"
#include "material/types/standard.h"
#include "math/portable.h"
#include "support/gltf.h"
#include "support/run.h"
#include <meshoptimizer.h>

static const Mesh *first_mesh(const Model *model)
{
    return &model->primitives.items[0].mesh;
}

static void assert_indices(const Mesh *mesh, const uint32_t *expected, int triangle_count)
{
    assert_int_equal(mesh->triangle_count, triangle_count);
    assert_memory_equal(mesh->indices, expected, sizeof(uint32_t[3]) * triangle_count);
}

TEST(a_bare_triangle_has_gltfs_default_material)
{
    GltfFile file = triangle_file();
    const Model *model = gltf_model(&file, ONE_NODE(PLAIN_TRIANGLE));
    assert_indices(first_mesh(model), (uint32_t[]){0, 1, 2}, 1);
    assert_false(first_mesh(model)->has_normals);
    const Material *material = &model->materials.items[model_part_material(&model->rest.parts[0], -1)];
    assert_string_equal(material->name, "default");
    assert_true(OWN(Pbr, material)->metallic == 1 && OWN(Pbr, material)->roughness == 1 && !material->double_sided);
}

TEST(strips_and_fans_keep_their_winding)
{
    GltfFile file = {0};
    ADD_FLOATS(&file, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0);
    ADD_ARRAY(&file, uint8_t, U8, false, 1, 3, 2, 1, 0);
    assert_indices(first_mesh(gltf_model(&file, ONE_NODE(PLAIN_TRIANGLE ", 'mode': 5"))),
                   (uint32_t[]){0, 1, 2, 1, 3, 2, 2, 3, 4}, 3);
    assert_indices(first_mesh(gltf_model(&file, ONE_NODE(PLAIN_TRIANGLE ", 'mode': 6, 'indices': 1"))),
                   (uint32_t[]){2, 1, 3, 1, 0, 3}, 2);
}

TEST(a_primitive_takes_only_its_part_of_a_shared_accessor)
{
    GltfFile file = {0};
    ADD_FLOATS(&file, 3, 9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 1, 0, 8, 8, 8);
    ADD_ARRAY(&file, uint16_t, U16, false, 1, 3, 1, 2);
    const Mesh *mesh = first_mesh(gltf_model(&file, ONE_NODE(PLAIN_TRIANGLE ", 'indices': 1")));
    assert_int_equal(mesh->vertex_count, 3);
    assert_vec3(mesh->vertices[mesh->indices[0]].position, 0, 1, 0);
}

TEST(quantised_attributes_are_scaled_only_if_normalised)
{
    GltfFile file = {0};
    int view = add_view(&file, (int16_t[]){0, 0, 0, 77, -300, 0, 0, 77, 0, 500, 0, 77}, 24, ", 'byteStride': 8");
    add_accessor(&file, test_printf("'bufferView': %d, 'componentType': 5122, 'type': 'VEC3', 'count': 3", view));
    ADD_ARRAY(&file, int8_t, I8, true, 3, 0, 0, -128, 0, 127, 0, 127, 0, 0);
    ADD_ARRAY(&file, uint16_t, U16, true, 2, 0, 65535, 13107, 0, 0, 0);
    ADD_ARRAY(&file, uint8_t, U8, true, 3, 255, 51, 0, 0, 0, 0, 0, 0, 0);
    ADD_ARRAY(&file, uint8_t, U8, false, 2, 7, 9, 0, 0, 0, 0);
    ADD_ARRAY(&file, int16_t, I16, true, 4, 32767, 0, 0, -32767, 0, 0, 0, 0, 0, 0, 0, 0);
    const Mesh *mesh =
        first_mesh(gltf_model(&file, ONE_NODE("'attributes': {'POSITION': 0, 'NORMAL': 1, 'TEXCOORD_0': 2, "
                                              "'COLOR_0': 3, 'TEXCOORD_1': 4, 'TANGENT': 5}")));
    assert_vec3(mesh->vertices[1].position, -300, 0, 0);
    assert_vec3(mesh->vertices[0].normal, 0, 0, -1);
    assert_true(mesh->vertices[0].v == 1 && mesh->vertices[1].u == 0.2f);
    assert_memory_equal(mesh->colors, &((Color){1, 0.2f, 0, 1}), sizeof(Color));
    assert_true(mesh->uvs2[0].x == 7 && mesh->uvs2[0].y == 9);
    assert_true(mesh->tangents[0].x == 1 && mesh->tangents[0].w == -1);
}

TEST(sparse_accessors_replace_elements_with_or_without_a_view)
{
    GltfFile file = triangle_file();
    add_view(&file, (uint16_t[]){2}, 2, "");
    add_view(&file, (float[]){5, 6, 7}, 12, "");
    const char *sparse = "'componentType': 5126, 'type': 'VEC3', 'count': 3, 'sparse': {'count': 1, "
                         "'indices': {'bufferView': 1, 'componentType': 5123}, 'values': {'bufferView': 2}}";
    add_accessor(&file, test_printf("'bufferView': 0, %s", sparse));
    add_accessor(&file, sparse);
    const Model *model = gltf_model(&file, "'nodes': [{'mesh': 0, 'weights': [1]}], " ONE_MESH(
                                               "'attributes': {'POSITION': 1}, 'targets': [{'POSITION': 2}]"));
    assert_vec3(first_mesh(model)->vertices[2].position, 5, 6, 7);
    assert_vec3(posed_vertex(&model->rest, 0, 1), 1, 0, 0);
    assert_vec3(posed_vertex(&model->rest, 0, 2), 10, 12, 14);
}

TEST(nodes_compose_in_any_order_of_the_file)
{
    GltfFile file = triangle_file();
    const Model *model = gltf_model(
        &file, "'scenes': [{'nodes': [1]}], 'nodes': [{'mesh': 0, 'matrix': [1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,0,1]}, "
               "{'children': [0], 'translation': [0, 0, 5], 'rotation': [0, 0, 0.70710678, 0.70710678], "
               "'scale': [3, 1, 1]}], " ONE_MESH(PLAIN_TRIANGLE));
    assert_vec3(posed_vertex(&model->rest, 0, 1), 0, 6, 5);
}

TEST(every_instance_is_drawn_inside_its_node)
{
    GltfFile file = triangle_file();
    ADD_FLOATS(&file, 3, 0, 0, 0, 0, 0, 3);
    ADD_ARRAY(&file, int16_t, I16, true, 4, 0, 0, 0, 32767, 0, 0, 32767, 0);
    const Model *model = gltf_model(&file, "'nodes': [{'mesh': 0, 'scale': [2, 2, 2], 'extensions': "
                                           "{'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 1, "
                                           "'ROTATION': 2}}}}], " ONE_MESH(PLAIN_TRIANGLE));
    assert_int_equal(model->rest.part_count, 2);
    assert_vec3(posed_vertex(&model->rest, 0, 1), 2, 0, 0);
    assert_vec3(posed_vertex(&model->rest, 1, 1), -2, 0, 6);
}

TEST(any_scene_of_the_file_can_be_chosen)
{
    GltfFile file = triangle_file();
    const char *path =
        gltf_write(&file, "'scene': 1, 'scenes': [{'nodes': [0]}, {'nodes': [1]}], 'nodes': [{'mesh': 0}, "
                          "{'mesh': 0, 'translation': [4, 0, 0]}], " ONE_MESH(PLAIN_TRIANGLE));
    assert_vec3(posed_vertex(&model_at(path)->rest, 0, 0), 4, 0, 0);
    Report report = {0};
    Strings files = {0};
    const Model *first = model_import(path, 0, &files, test_arena(), &report);
    assert_int_equal(first->rest.part_count, 1);
    assert_vec3(posed_vertex(&first->rest, 0, 0), 0, 0, 0);
    assert_int_equal(files.count, 2);
    assert_contains(files.items[1], "the data.bin");
    assert_null(model_import(path, 2, &files, test_arena(), &report));
    assert_contains(report.text, "has no scene 2");
}

#define TEXTURES                                                                                 \
    "'images': [{'uri': 'dot.png'}], 'textures': [{'source': 0}, {'source': 0, 'sampler': 0}], " \
    "'samplers': [{'magFilter': 9728, 'wrapS': 33071, 'wrapT': 33648}], "

static const Model *model_with_material(const char *keys)
{
    Image dot = image_new(1, 1, PIXEL_BYTE, test_arena());
    memset(dot.bytes, 128, 4);
    assert_true(image_write(scratch_path("dot.png"), &dot, test_arena(), &(Report){0}));
    GltfFile file = triangle_file();
    ADD_FLOATS(&file, 2, 1, 1, 1, 1, 1, 1);
    ADD_FLOATS(&file, 2, 3, 3, 3, 3, 3, 3);
    return gltf_model(&file, test_printf(TEXTURES "'materials': [{%s}], " ONE_NODE(
                                             "'attributes': {'POSITION': 0, 'TEXCOORD_1': 1, 'TEXCOORD_3': 2}, "
                                             "'material': 0"),
                                         keys));
}

TEST(maps_keep_their_sampler_transform_and_encoding)
{
    const Material *material =
        model_with_material("'pbrMetallicRoughness': {'baseColorTexture': {'index': 1, 'extensions': "
                            "{'KHR_texture_transform': {'texCoord': 1, 'rotation': 0.5, 'scale': [2, 3], "
                            "'offset': [4, 5]}}}}, 'normalTexture': {'index': 0, 'scale': 2}, "
                            "'occlusionTexture': {'index': 0, 'strength': 0.25}")
            ->materials.items;
    const Map *map = &material->albedo_map;
    assert_true(map->filter == FILTER_TRILINEAR && map->mag_filter == PICK_NEAREST && map->wrap_u == WRAP_CLAMP &&
                map->wrap_v == WRAP_MIRROR);
    assert_true(map->uv == 2 && map->tiling.y == 3 && map->uv_offset.x == 4);
    assert_near(map->rotation, 28.64789, 1e-4);
    assert_int_equal(map->texture->format, TEXELS_SRGB8);
    assert_int_equal(material->normal_map.texture->format, TEXELS_LINEAR8);
    assert_ptr_equal(material->normal_map.texture, material->occlusion_map.texture);
    assert_true(material->normal_scale == 2 && material->occlusion_strength == 0.25f);
}

TEST(a_material_may_read_any_two_uv_sets)
{
    const Model *model = model_with_material(
        "'emissiveTexture': {'index': 0, 'texCoord': 3}, 'normalTexture': {'index': 0, 'texCoord': 1}");
    assert_true(model->materials.items->emission_map.uv == 2 && first_mesh(model)->uvs2[0].x == 3);
    assert_true(model->materials.items->normal_map.uv == 1 && first_mesh(model)->vertices[0].u == 1);
}

TEST(material_extensions_reach_their_keys)
{
    const Material *material =
        model_with_material(
            "'emissiveFactor': [1, 0.5, 0], 'alphaMode': 'MASK', 'alphaCutoff': 0.75, 'extensions': {"
            "'KHR_materials_emissive_strength': {'emissiveStrength': 8}, 'KHR_materials_ior': {'ior': 3},"
            "'KHR_materials_specular': {'specularFactor': 0.5, 'specularColorFactor': [1, 0.5, 0]},"
            "'KHR_materials_sheen': {'sheenColorFactor': [0, 0.25, 0], 'sheenRoughnessFactor': 0.5}}")
            ->materials.items;
    assert_true(material->emission.g == 4 && material->alpha_mode == ALPHA_MASK && material->alpha_cutoff == 0.75f);
    assert_true(OWN(Pbr, material)->specular == 0.5f && OWN(Pbr, material)->sheen_color.g == 0.25f);
    assert_true(OWN(Pbr, material)->specular_color.g == 0.5f && OWN(Pbr, material)->ior == 3);
    assert_true(OWN(Pbr, material)->sheen_roughness == 0.5f);

    material =
        model_with_material("'emissiveFactor': [1, 1, 1], 'extensions': {'KHR_materials_unlit': {}}")->materials.items;
    assert_true(material->type == material_type_named("unlit") && material->emission.r == 0);
    material = model_with_material("'extensions': {'KHR_materials_pbrSpecularGlossiness': {'glossinessFactor': 0.25}}")
                   ->materials.items;
    assert_true(material->type == material_type_named("standard") && OWN(Standard, material)->smoothness == 0.25f);
}

TEST(variants_swap_the_materials_that_they_map)
{
    GltfFile file = triangle_file();
    const Model *model = gltf_model(
        &file,
        "'extensions': {'KHR_materials_variants': {'variants': [{'name': 'day'}, {'name': 'night'}]}}, "
        "'materials': [{}, {}], " ONE_NODE(PLAIN_TRIANGLE ", 'material': 0, 'extensions': {'KHR_materials_variants': "
                                                          "{'mappings': [{'material': 1, 'variants': [1]}]}}"));
    assert_string_equal(model->variants.items[1], "night");
    assert_int_equal(model_part_material(model->rest.parts, -1), 0);
    assert_int_equal(model_part_material(model->rest.parts, 0), 0);
    assert_int_equal(model_part_material(model->rest.parts, 1), 1);
}

TEST(cameras_and_lights_come_once_for_each_node)
{
    GltfFile file = triangle_file();
    const Model *model = gltf_model(
        &file, "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 0.8, 'aspectRatio': 2, 'znear': 0.5}}, "
               "{'type': 'orthographic', 'orthographic': {'xmag': 6, 'ymag': 2, 'znear': 0, 'zfar': 9}}], "
               "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'spot', 'intensity': 10, 'range': 7, "
               "'spot': {'outerConeAngle': 0.5}}]}}, "
               "'nodes': [{'camera': 0, 'extensions': {'KHR_lights_punctual': {'light': 0}}}, "
               "{'camera': 1, 'extensions': {'KHR_lights_punctual': {'light': 0}}}]");
    const ModelCamera *cameras = model->cameras.items;
    assert_near(cameras[0].fov, 45.83662, 1e-4);
    assert_true(cameras[0].aspect == 2 && cameras[0].near == 0.5f && isinf(cameras[0].far));
    assert_true(cameras[1].orthographic && cameras[1].ortho_height == 4 && cameras[1].aspect == 3);
    assert_int_equal(model->lights.count, 2);
    const Light *light = &model->lights.items[1];
    assert_true(light->type == LIGHT_SPOT && light->parent == 1 && light->range == 7);
    assert_near(light->intensity, 10 / PI, 1e-6);
    assert_near(light->outer_angle, 28.64789, 1e-4);
}

TEST(meshopt_views_are_unpacked_and_filtered)
{
#define ENCODER(X) X(meshopt_encodeVertexBuffer) X(meshopt_encodeIndexBuffer)
    static OS_FUNCTIONS(ENCODER) encoder;
    static OsLibrary library = {LIBRARY_meshoptimizer, &encoder, ENCODER(OS_NAME)};
    assert_true(os_library(&library, "this test", &(Report){0}));

    // The exponential filter: the top byte is a power of two, the rest a whole number.
    const uint32_t positions[] = {0, 0, 0, 0x02000003, 0, 0, 0, 0xFF000005, 0};
    uint8_t vertices[512], indices[64];
    size_t vertex_size = encoder.meshopt_encodeVertexBuffer(vertices, sizeof vertices, positions, 3, 12);
    size_t index_size = encoder.meshopt_encodeIndexBuffer(indices, sizeof indices, (unsigned[]){0, 1, 2}, 3);
    const char *packing = ", 'extensions': {'EXT_meshopt_compression': {'buffer': 0, 'count': 3, 'byteOffset'";
    GltfFile file = {0};
    add_view(&file, vertices, vertex_size,
             test_printf("%s: 0, 'byteLength': %zu, 'byteStride': 12, 'mode': 'ATTRIBUTES', 'filter': 'EXPONENTIAL'}}",
                         packing, vertex_size));
    add_view(&file, indices, index_size,
             test_printf("%s: %zu, 'byteLength': %zu, 'byteStride': 2, 'mode': 'TRIANGLES'}}", packing,
                         file.buffer.length, index_size));
    add_accessor(&file, "'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 3");
    add_accessor(&file, "'bufferView': 1, 'componentType': 5123, 'type': 'SCALAR', 'count': 3");
    const Mesh *mesh = first_mesh(gltf_model(&file, ONE_NODE(PLAIN_TRIANGLE ", 'indices': 1")));
    assert_indices(mesh, (uint32_t[]){0, 1, 2}, 1);
    assert_vec3(mesh->vertices[1].position, 12, 0, 0);
    assert_vec3(mesh->vertices[2].position, 0, 2.5, 0);
}

TEST(draco_gives_the_uncompressed_model_within_its_precision)
{
    const Model *plain = model_at(shared_path("data/gltf/MorphPrimitivesTest.glb"));
    const Model *packed = model_at(shared_path("data/gltf/MorphPrimitivesTest-Draco/MorphPrimitivesTest.gltf"));
    assert_int_equal(packed->rest.part_count, plain->rest.part_count);
    for (int part = 0; part < plain->rest.part_count; part++) {
        const Mesh *a = plain->rest.parts[part].mesh, *b = packed->rest.parts[part].mesh;
        assert_int_equal(a->triangle_count, b->triangle_count);
        for (const Vertex *v = a->vertices; v < a->vertices + a->vertex_count; v++) {
            bool found = false;
            for (const Vertex *w = b->vertices; w < b->vertices + b->vertex_count; w++)
                found |= vec3_length(vec3_sub(v->position, w->position)) + fabsf(v->u - w->u) + fabsf(v->v - w->v) <
                             0.005f &&
                         vec3_dot(v->normal, w->normal) > 0.99f;
            assert_true(found);
        }
    }
}

TEST(a_draco_mesh_may_have_more_vertices_than_16_bits_count)
{
    enum { SIDE = 260, QUADS = (SIDE - 1) * (SIDE - 1) };
    Text grid = {test_arena()};
    for (int i = 0; i < SIDE * SIDE; i++)
        text_printf(&grid, "v %d %d 0\nvt %d %d\n", i % SIDE, i / SIDE, i / SIDE, i % SIDE);
    for (int i = 0; i < QUADS; i++) {
        int a = i + i / (SIDE - 1) + 1, b = a + 1, c = a + SIDE, d = c + 1;
        text_printf(&grid, "f %d/%d %d/%d %d/%d\nf %d/%d %d/%d %d/%d\n", a, a, b, b, d, d, a, a, d, d, c, c);
    }
    ProcessResult encoded = RUN_PROGRAM("draco_encoder", "-qp", "16", "-qt", "16", "-i",
                                        scratch_write("grid.obj", grid.data), "-o", scratch_path("grid.drc"));
    assert_int_equal(encoded.status, 0);
    Bytes packed = read_bytes(scratch_path("grid.drc"));
    GltfFile file = {0};
    add_view(&file, packed.data, packed.size, "");
    add_accessor(&file, test_printf("'componentType': 5126, 'type': 'VEC3', 'count': %d", SIDE * SIDE));
    add_accessor(&file, test_printf("'componentType': 5126, 'type': 'VEC2', 'count': %d", SIDE * SIDE));
    add_accessor(&file, test_printf("'componentType': 5125, 'type': 'SCALAR', 'count': %d", 6 * QUADS));
    const char *attributes = "'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}";
    const Mesh *mesh =
        first_mesh(gltf_model(&file, test_printf(ONE_NODE("%s, 'indices': 2, 'extensions': "
                                                          "{'KHR_draco_mesh_compression': {'bufferView': 0, %s}}"),
                                                 attributes, attributes)));
    assert_int_equal(mesh->triangle_count, 2 * QUADS);
    for (const uint32_t *corner = mesh->indices; corner < mesh->indices + 6 * QUADS; corner += 3) {
        const Vertex *a = &mesh->vertices[corner[0]], *b = &mesh->vertices[corner[1]], *c = &mesh->vertices[corner[2]];
        assert_near(vec3_cross(vec3_sub(b->position, a->position), vec3_sub(c->position, a->position)).z, 1, 0.05);
        assert_near(a->u, a->position.y, 0.01);
    }
}

// A bumpy ring with a hole in its wall, a seam in its UVs and a sharp edge in its normals.
static const char *write_ring(void)
{
    enum { AROUND = 12, ACROSS = 7 };
    Text ring = {test_arena()};
    for (int i = 0; i < (AROUND + 1) * (ACROSS + 1); i++) {
        int u = i / (ACROSS + 1), v = i % (ACROSS + 1);
        double a = 2 * M_PI * (u % AROUND) / AROUND, b = 2 * M_PI * (v % ACROSS) / ACROSS,
               radius = 3 + cos(b) + 0.2 * sin(3 * a);
        text_printf(&ring, "v %f %f %f\nvt %f %f\nvn %f %f %f\n", radius * cos(a), sin(b), radius * sin(a),
                    (double)u / AROUND, (double)v / ACROSS, cos(a) * cos(0.8 * v), sin(0.8 * v), sin(a) * cos(0.8 * v));
    }
    for (int quad = 2; quad < AROUND * ACROSS; quad++) {
        int first = quad + quad / ACROSS + 1, corners[] = {first, first + 1, first + ACROSS + 2, first + ACROSS + 1};
        for (int k = 0; k < 4; k++)
            text_printf(&ring, "%s %d/%d/%d", k ? "" : "\nf", corners[k], corners[k], corners[k]);
    }
    text_add(&ring, "\n");
    return scratch_write("ring.obj", ring.data);
}

TEST(draco_is_decoded_as_its_own_program_does_at_every_level)
{
    const char *ring = write_ring(), *drc = scratch_path("ring.drc");
    for (int level = 0; level <= 10; level++) {
        assert_int_equal(RUN_PROGRAM("draco_encoder", "-cl", test_printf("%d", level), "-i", ring, "-o", drc).status,
                         0);
        for (const char *const *name = CHOICES("theirs.obj", "theirs.ply"); *name; name++)
            assert_int_equal(RUN_PROGRAM("draco_decoder", "-i", drc, "-o", scratch_path(*name)).status, 0);
        const Mesh *theirs = first_mesh(model_at(scratch_path("theirs.obj")));
        int points = first_mesh(model_at(scratch_path("theirs.ply")))->vertex_count;
        Bytes packed = read_bytes(drc);
        GltfFile file = {0};
        add_view(&file, packed.data, packed.size, "");
        for (int i = 0; i < 3; i++)
            add_accessor(&file,
                         test_printf("'componentType': 5126, 'type': 'VEC%d', 'count': %d", i == 1 ? 2 : 3, points));
        add_accessor(&file,
                     test_printf("'componentType': 5125, 'type': 'SCALAR', 'count': %d", 3 * theirs->triangle_count));
        const char *attributes = "'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'NORMAL': 2}";
        const Mesh *ours =
            first_mesh(gltf_model(&file, test_printf(ONE_NODE("%s, 'indices': 3, 'extensions': "
                                                              "{'KHR_draco_mesh_compression': {'bufferView': 0, %s}}"),
                                                     attributes, attributes)));
        for (int corner = 0; corner < 3 * theirs->triangle_count; corner++) {
            const Vertex *a = &ours->vertices[ours->indices[corner]], *b = &theirs->vertices[theirs->indices[corner]];
            assert_vec3(a->position, b->position.x, b->position.y, b->position.z);
            assert_vec3(a->normal, b->normal.x, b->normal.y, b->normal.z);
            assert_near(fabsf(a->u - b->u) + fabsf(1 - a->v - b->v), 0, 1e-5);
        }
    }
}
