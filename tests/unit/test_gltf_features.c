// What glTF says beyond triangles and the core material: extensions, samplers, modes, tangents and variants.
#include "export/export.h"
#include "image/write.h"
#include "material/types/pbr.h"
#include "math/portable.h"
#include "scene/geometry/tangents.h"
#include "support/frames.h"
#include "support/gltf.h"

// 64 × 64 texels, white where x + y is odd. The next level is grey.
static void write_checks(void)
{
    Image image = image_new(64, 64, PIXEL_BYTE, test_arena());
    for (int i = 0; i < 4 * 64 * 64; i++)
        image.bytes[i] = i % 4 == 3 || (i / 4 + i / 256) % 2 ? 255 : 0;
    assert_true(image_write(scratch_path("checks.png"), &image, test_arena(), &(Report){0}));
}

#define CHECKS "'images': [{'uri': 'checks.png'}], 'textures': [{'source': 0}], "
#define SHOWN(object)                                                                                        \
    "{'image': {'width': 16, 'height': 16}, 'camera': {'position': [0.5, 0.5, 5], 'target': [0.5, 0.5, 0], " \
    "'ortho_height': 1}, 'meshes': {'m': 'model.gltf'}, 'objects': [{'name': 'o', 'mesh': 'm'" object "}]}"

// The model of scratch's model.gltf, after a trip through `export`.
static const Model *exported(void)
{
    Report report = {0};
    if (!export_scene(scene_with(SHOWN(""), NULL), 0, scratch_path("out"), test_arena(), &report))
        test_fail("%s", report.text);
    return model_at(scratch_path("out/scene.gltf"));
}

// The contents tell a picture's format, so its width can tell which one was taken.
TEST(a_texture_takes_its_webp_first_and_its_dds_last)
{
#define WEBP "'EXT_texture_webp': {'source': 1}"
#define DDS "'MSFT_texture_dds': {'source': 2}"
    static const struct {
        const char *texture;
        int width;
    } cases[] = {{"'extensions': {" WEBP "}", 2},
                 {"'source': 0, 'extensions': {" DDS ", " WEBP "}", 2},
                 {"'source': 0, 'extensions': {" DDS "}", 1},
                 {"'extensions': {" DDS "}", 3}};
    scratch_write("a", "P2 1 1 1 0\n"), scratch_write("b", "P2 2 1 1 0 0\n"), scratch_write("c", "P2 3 1 1 0 0 0\n");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        GltfFile file = triangle_file();
        const Model *model = gltf_model(
            &file, test_printf("'extensionsRequired': ['EXT_texture_webp', 'MSFT_texture_dds'], 'textures': [{%s}], "
                               "'images': [{'uri': 'a'}, {'uri': 'b'}, {'uri': 'c'}], "
                               "'materials': [{'emissiveTexture': {'index': 0}}], %s",
                               cases[i].texture, ONE_NODE(PLAIN_TRIANGLE ", 'material': 0")));
        assert_int_equal(model->materials.items->emission_map.texture->width[0], cases[i].width);
    }
}

TEST(the_ratified_extensions_are_read_and_written)
{
    write_checks();
    GltfFile file = triangle_file();
    const char *path = gltf_write(
        &file,
        CHECKS ONE_NODE(
            PLAIN_TRIANGLE
            ", 'material': 0") ", 'extensionsRequired': ['KHR_materials_clearcoat', 'KHR_materials_anisotropy', "
                               "'KHR_materials_iridescence',"
                               " 'KHR_materials_transmission', 'KHR_materials_volume', 'KHR_materials_dispersion'], "
                               "'materials': [{'extensions': {"
                               "'KHR_materials_clearcoat': {'clearcoatFactor': 0.5, 'clearcoatRoughnessFactor': 0.25, "
                               "'clearcoatTexture': {'index': 0},"
                               " 'clearcoatRoughnessTexture': {'index': 0}, 'clearcoatNormalTexture': {'index': 0, "
                               "'scale': 3}},"
                               "'KHR_materials_anisotropy': {'anisotropyStrength': 0.75, 'anisotropyRotation': 0.5, "
                               "'anisotropyTexture': {'index': 0}},"
                               "'KHR_materials_iridescence': {'iridescenceFactor': 1, 'iridescenceIor': 2, "
                               "'iridescenceThicknessMaximum': 900,"
                               " 'iridescenceTexture': {'index': 0}, 'iridescenceThicknessTexture': {'index': 0}},"
                               "'KHR_materials_transmission': {'transmissionFactor': 0.625, 'transmissionTexture': "
                               "{'index': 0}},"
                               "'KHR_materials_volume': {'thicknessFactor': 4, 'attenuationColor': [1, 0.5, 0], "
                               "'attenuationDistance': 7,"
                               " 'thicknessTexture': {'index': 0}}, 'KHR_materials_dispersion': {'dispersion': 2}, "
                               "'KHR_materials_ior': {'ior': 1.25}}}]");
    const Model *models[] = {model_at(path), exported()};
    for (int i = 0; i < 2; i++) {
        const Material *material = models[i]->materials.items;
        const Pbr *pbr = OWN(Pbr, material);
        assert_true(pbr->clearcoat == 0.5f && pbr->clearcoat_roughness == 0.25f && pbr->clearcoat_normal_scale == 3);
        assert_true(pbr->anisotropy == 0.75f && pbr->iridescence == 1 && pbr->iridescence_ior == 2);
        assert_near(pbr->anisotropy_rotation, 28.64789, 1e-4);
        assert_true(pbr->iridescence_thickness.x == 100 && pbr->iridescence_thickness.y == 900);
        assert_true(pbr->transmission == 0.625f && pbr->thickness == 4 && pbr->dispersion == 2 &&
                    !material->cast_shadow);
        assert_true(pbr->attenuation_color.g == 0.5f && pbr->attenuation_distance == 7);
        assert_true(pbr->ior == 1.25f && pbr->specular_color.r == 1);
        const Map *maps[] = {
            &pbr->clearcoat_map,   &pbr->clearcoat_roughness_map,   &pbr->clearcoat_normal_map, &pbr->anisotropy_map,
            &pbr->iridescence_map, &pbr->iridescence_thickness_map, &pbr->transmission_map,     &pbr->thickness_map};
        for (int k = 0; k < COUNT_OF(maps); k++)
            assert_true(maps[k]->texture && maps[k]->texture->format == TEXELS_LINEAR8);
    }
}

TEST(points_lines_loops_and_strips_are_read_and_written)
{
    static const struct {
        Topology topology;
        int count;
        uint32_t indices[9];
    } modes[] = {{TOPOLOGY_POINTS, 3, {2, 2, 2, 0, 0, 0, 1, 1, 1}},
                 {TOPOLOGY_LINES, 1, {2, 0, 0}},
                 {TOPOLOGY_LINES, 3, {2, 0, 0, 0, 1, 1, 1, 2, 2}},
                 {TOPOLOGY_LINES, 2, {2, 0, 0, 0, 1, 1}}};
    GltfFile file = triangle_file();
    ADD_ARRAY(&file, uint8_t, U8, false, 1, 2, 0, 1);
    for (int mode = 0; mode < COUNT_OF(modes); mode++) {
        const char *path = gltf_write(&file, test_printf(ONE_NODE(PLAIN_TRIANGLE ", 'indices': 1, 'mode': %d"), mode));
        assert_string_equal(import_messages(path, STATUS_OK), "");
        const Model *models[] = {model_at(path), exported()};
        for (int i = 0; i < 2; i++) {
            const Mesh *mesh = &models[i]->primitives.items->mesh;
            assert_true(mesh->topology == modes[mode].topology && mesh->triangle_count == modes[mode].count);
            assert_memory_equal(mesh->indices, modes[mode].indices, sizeof(uint32_t[3]) * modes[mode].count);
        }
    }
}

// What OpenGL's rules give for the checks at (u, v), with so many texels to a pixel.
static double expected_check(int large, int small, double u, double v, double texels)
{
    double lod = log2(texels), x = 64 * u, y = 64 * v, nearest = fmod(floor(x) + floor(y), 2);
    double wave_x = fabs(fmod(x + 1.5, 2) - 1), wave_y = fabs(fmod(y + 1.5, 2) - 1);
    double linear = wave_x * (1 - wave_y) + wave_y * (1 - wave_x);
    if (lod <= 0)
        return large == 9728 ? nearest : linear;
    double first = small % 2 ? linear : nearest, second = small < 9984 ? 0 : small < 9986 ? lod > 0.5 : fmin(lod, 1);
    return first + (128 / 255.0 - first) * second;
}

TEST(every_pair_of_filters_is_read_sampled_and_written)
{
    write_checks();
    scratch_write("read.glsl", "uniform sampler2D ts_material_emission_map, ts_material_metallic_roughness_map;\n"
                               "void ts_surface(TsFragment f, inout TsSurface s) {\n"
                               "    s.albedo = vec3(s.roughness, textureOffset(ts_material_metallic_roughness_map, "
                               "f.uv, ivec2(2, 0)).g, 0.0);\n"
                               "}\n");
    static const int minifiers[] = {9728, 9729, 9984, 9985, 9986, 9987};
    static const float scales[] = {0.37f, 1.23f, 1.71f};
    for (int i = 0; i < 2 * 6 * 3; i++) {
        int large = 9728 + i % 2, small = minifiers[i / 2 % 6];
        float texels = scales[i / 12], span = texels / 4;
        GltfFile file = triangle_file();
        ADD_FLOATS(&file, 2, 0, 0, span, 0, 0, span);
        const char *path = gltf_write(
            &file, test_printf("'images': [{'uri': 'checks.png'}], 'textures': [{'source': 0, 'sampler': 0}], "
                               "'samplers': [{'magFilter': %d, 'minFilter': %d}], 'materials': "
                               "[{'pbrMetallicRoughness': {'metallicRoughnessTexture': {'index': 0}}}], " ONE_NODE(
                                   "'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': 0"),
                               large, small));
        Image got = pass_of_text(SHOWN(", 'materials': {'*': {'shader': 'read.glsl'}}"), PASS_ALBEDO);
        for (int x = 0; x < 7; x++) {
            double expected = expected_check(large, small, span * (x + 0.5) / 16, span * 2.5 / 16, texels);
            assert_near(color_at(got, x, 13).r, expected, 1e-4);
            assert_near(color_at(got, x, 13).g, expected, 1e-4);
        }
        if (i >= 12)
            continue;
        const Map *own = &OWN(Pbr, model_at(path)->materials.items)->metallic_roughness_map;
        const Map *again = &OWN(Pbr, exported()->materials.items)->metallic_roughness_map;
        assert_true(own->filter == again->filter && own->mag_filter == again->mag_filter &&
                    own->min_filter == again->min_filter && own->mip_filter == again->mip_filter);
    }
}

static void assert_tangent(Vec4 got, double x, double y, double w)
{
    assert_vec3(((Vec3){got.x, got.y, got.z}), x / hypot(x, y), y / hypot(x, y), 0);
    assert_near(got.w, w, 0);
}

#define BUMPY(set) "'materials': [{'normalTexture': {'index': 0, 'texCoord': " #set "}}], "

// Three triangles about the origin, of 90°, 45° and 45°. On the first ∂P/∂u is +X, and on the second it is (1, 1).
// The third's UVs are mirrored, so it keeps its own.
TEST(tangents_are_weighted_by_angle_and_part_where_uvs_mirror)
{
    write_checks();
    for (int indexed = 0; indexed < 2; indexed++) {
        static const float positions[5][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 1, 0}, {-1, 0, 0}};
        static const float uvs[5][2] = {{0, 0}, {1, 0}, {0, -1}, {-1, -2}, {1, 0}};
        static const uint8_t indices[9] = {0, 1, 2, 0, 2, 3, 0, 3, 4};
        float position[9][3], uv[9][2], normal[9][3];
        size_t count = indexed ? 5 : 9;
        for (size_t i = 0; i < count; i++) {
            memcpy(position[i], positions[indexed ? i : indices[i]], sizeof *position);
            memcpy(uv[i], uvs[indexed ? i : indices[i]], sizeof *uv);
            memcpy(normal[i], (float[]){0, 0, 1}, sizeof *normal);
        }
        GltfFile file = {0};
        add_array(&file, F32, false, 3, position, count * sizeof *position);
        add_array(&file, F32, false, 3, normal, count * sizeof *normal);
        add_array(&file, F32, false, 2, uv, count * sizeof *uv);
        add_array(&file, U8, false, 1, indices, sizeof indices);
        const Mesh *mesh =
            &gltf_model(&file,
                        test_printf(CHECKS BUMPY(1) ONE_NODE(
                                        "'attributes': {'POSITION': 0, 'NORMAL': 1, 'TEXCOORD_1': 2}, 'material': 0%s"),
                                    indexed ? ", 'indices': 3" : ""))
                 ->primitives.items->mesh;
        assert_tangent(mesh->tangents[mesh->indices[0]], 2 + sqrt(0.5), sqrt(0.5), 1);
        assert_tangent(mesh->tangents[mesh->indices[3]], 2 + sqrt(0.5), sqrt(0.5), 1);
        assert_tangent(mesh->tangents[mesh->indices[1]], 1, 0, 1);
        assert_tangent(mesh->tangents[mesh->indices[5]], 1, 1, 1);
        assert_tangent(mesh->tangents[mesh->indices[6]], -1, 0, -1);
    }
}

TEST(made_tangents_follow_a_morph)
{
    write_checks();
    GltfFile file = triangle_file();
    ADD_FLOATS(&file, 3, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    ADD_FLOATS(&file, 2, 0, 1, 1, 1, 0, 0);
    ADD_FLOATS(&file, 3, 0, 0, 0, -1, 1, 0, -1, -1, 0); // a quarter turn
    const Model *model = gltf_model(&file, CHECKS BUMPY(0) "'nodes': [{'mesh': 0, 'weights': [1]}], " ONE_MESH(
                                               "'attributes': {'POSITION': 0, 'NORMAL': 1, 'TEXCOORD_0': 2}, "
                                               "'material': 0, 'targets': [{'POSITION': 3}]"));
    assert_tangent(model->rest.parts->mesh->tangents[0], 0, 1, 1);
}

// A flat mesh has no tangents, so its triangle's own are used.
TEST(a_normal_map_on_the_second_uv_set_leans_along_that_set)
{
    const char *scene = "{'image': {'width': 4, 'height': 4}, 'camera': {'position': [0, 0, 5], 'ortho_height': 0.1},"
                        " 'meshes': {'m': {'positions': [-1, -1, 0, 1, -1, 0, 0, 1, 0], 'uvs': [0, 1, 1, 1, 0.5, 0], "
                        "'uvs2': [0, 0, 0, 1, 1, 0.5]}},"
                        " 'materials': {'m': {'normal_map': {'file': 'lean.pfm', 'uv': 2}}}, 'objects': [{'mesh': 'm', "
                        "'material': 'm'}]}";
    Image lean = {1, 1, PIXEL_FLOAT, .colors = &(Color){0.8f, 0.5f, 0.9f, 1}};
    assert_true(image_write(scratch_path("lean.pfm"), &lean, test_arena(), &(Report){0}));
    Color got = color_at(pass_of_text(scene, PASS_NORMAL), 2, 2);
    assert_vec3(((Vec3){got.r, got.g, got.b}), 0, 0.6, 0.8);
}

// The baker's own tangents, against those that we make without them.
TEST(tangents_are_those_of_the_khronos_mirror_test)
{
    const Primitive *baked = model_at(shared_path("data/gltf/NormalTangentMirrorTest.glb"))->primitives.items;
    Primitive bare = *baked;
    bare.mesh.tangents = NULL;
    primitive_add_tangents(&bare, 1, test_arena());
    for (int i = 0; i < 3 * bare.mesh.triangle_count; i++) {
        Vec4 got = bare.mesh.tangents[bare.mesh.indices[i]], expected = baked->mesh.tangents[baked->mesh.indices[i]];
        assert_near(vec3_length((Vec3){got.x - expected.x, got.y - expected.y, got.z - expected.z}), 0, 1e-3);
        assert_near(got.w, expected.w, 0);
    }
}

TEST(a_variant_reads_its_own_uv_sets)
{
    write_checks();
    GltfFile file = triangle_file();
    const float white = 1.5f / 64, black = 0.5f / 64;
    ADD_FLOATS(&file, 2, black, black, black, black, black, black);
    ADD_FLOATS(&file, 2, white, black, white, black, white, black);
#define ON_SET(set) "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'texCoord': " #set "}}}"
    gltf_write(&file, CHECKS
               "'extensions': {'KHR_materials_variants': {'variants': [{'name': 'a'}, {'name': 'b'}, {'name': 'c'}]}}, "
               "'materials': [" ON_SET(0) ", " ON_SET(1) ", " ON_SET(2) "], " ONE_NODE(
                   "'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'TEXCOORD_1': 1, 'TEXCOORD_2': 2}, 'material': 0, "
                   "'extensions': "
                   "{'KHR_materials_variants': {'mappings': [{'material': 1, 'variants': [0]}, {'material': 2, "
                   "'variants': [1, 2]}]}}"));
    const char *const choices[] = {"null", "a", "b", "c"};
    for (int i = 0; i < COUNT_OF(choices); i++)
        assert_near(
            color_at(pass_with(SHOWN(""), SETTINGS(test_printf("objects.o.variant=%s", choices[i])), PASS_ALBEDO), 2,
                     13)
                .r,
            i >= 2, 1e-5);
}

TEST(a_skin_is_mirrored_by_the_joints_that_it_follows)
{
    for (uint8_t joint = 0; joint < 4; joint++) {
        GltfFile file = triangle_file();
        uint8_t j = joint % 2;
        ADD_ARRAY(&file, uint8_t, U8, false, 4, j, 0, 0, 0, j, 0, 0, 0, j, 0, 0, 0);
        ADD_FLOATS(&file, 4, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
        gltf_write(&file, test_printf("'nodes': [{'mesh': 0, 'skin': 0}, {'scale': [-1, 1, 1], 'translation': [1, 0, "
                                      "0]}, {}], 'skins': [{'joints': %s}], " ONE_MESH(
                                          "'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}"),
                                      joint < 2 ? "[1, 2]" : "[2, 1]"));
        assert_near(color_at(pass_of_text(SHOWN(""), PASS_NORMAL), 8, 14).b, 1, 1e-6);
    }
}

TEST(a_hidden_node_hides_its_children)
{
    GltfFile file = triangle_file();
    const Model *model = gltf_model(
        &file,
        "'extensionsRequired': ['KHR_node_visibility'], 'nodes': ["
        "{'mesh': 0, 'children': [1], 'extensions': {'KHR_node_visibility': {'visible': false}}},"
        "{'mesh': 0, 'extensions': {'KHR_node_visibility': {'visible': true}}},"
        "{'mesh': 0, 'translation': [7, 0, 0], 'extensions': {'KHR_node_visibility': {}}}], " ONE_MESH(PLAIN_TRIANGLE));
    assert_int_equal(model->rest.part_count, 1);
    assert_vec3(posed_vertex(&model->rest, 0, 0), 7, 0, 0);
}

// Two triangles 0.3 apart, where floats are 0.5 apart.
TEST(a_bare_model_in_map_coordinates_looks_as_it_does_at_the_origin)
{
    Image pictures[2];
    for (int far = 0; far < 2; far++) {
        GltfFile file = triangle_file();
        double y = far * 5412345.1;
        LoadRequest request = {
            gltf_write(
                &file,
                test_printf("'nodes': [{'mesh': 0, 'translation': [0, %.3f, 0]},"
                            "{'mesh': 0, 'matrix': [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, %.3f, 0, 1]}], " ONE_MESH(
                                PLAIN_TRIANGLE),
                            y, y + 0.3)),
            NULL, SETTINGS("image.width=96", "image.height=96"), 2};
        pictures[far] =
            pass_of(scene_load(&request, test_arena(), &(Report){0}).scene, PASS_TRIANGLE_ID, (RenderRequest){0});
    }
    int covered = 0, differing = 0;
    for (int i = 0; i < 96 * 96; i++) {
        covered += pictures[0].colors[i].r > 0;
        differing += pictures[0].colors[i].r != pictures[1].colors[i].r;
    }
    assert_true(covered > 1000 && differing <= 4);
}
