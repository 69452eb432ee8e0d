// Clips, skins and morph targets.
#include "base/parallel.h"
#include "support/gltf.h"
#include "support/isas.h"

// The triangle's node, moved by one channel whose input is accessor 1 and whose output is accessor 2.
static const Model *animated(const GltfFile *file, const char *path, const char *interpolation)
{
    return gltf_model(
        file, test_printf(
                  ONE_NODE(PLAIN_TRIANGLE ", 'targets': [{'POSITION': 0}, {}]") ", 'animations': "
                                                                                "[{'samplers': [{'input': 1, 'output': "
                                                                                "2, 'interpolation': '%s'}], "
                                                                                "'channels': [{'sampler': 0, 'target': "
                                                                                "{'node': 0, 'path': '%s'}}]}]",
                  interpolation, path));
}

static Vec3 vertex_at(const Model *model, double seconds, int vertex)
{
    ModelPose pose = model_pose(model, 0, seconds, SKIN_INVERSE_TRANSPOSE, test_arena());
    return posed_vertex(&pose, 0, vertex);
}

TEST(step_and_linear_keys_hold_outside_their_times)
{
    GltfFile file = triangle_file();
    ADD_FLOATS(&file, 1, 1, 3, 4);
    ADD_FLOATS(&file, 3, 1, 0, 0, 5, 0, 0, 0, 0, 2);
    const Model *step = animated(&file, "translation", "STEP"), *linear = animated(&file, "translation", "LINEAR");
    assert_true(linear->clips.items[0].duration == 4);
    assert_vec3(vertex_at(step, 2.99, 0), 1, 0, 0);
    assert_vec3(vertex_at(step, 3, 0), 5, 0, 0);
    assert_vec3(vertex_at(linear, 0, 0), 1, 0, 0);
    assert_vec3(vertex_at(linear, 1.5, 0), 2, 0, 0);
    assert_vec3(vertex_at(linear, 3.5, 0), 2.5, 0, 1);
    assert_vec3(vertex_at(linear, 9, 0), 0, 0, 2);
}

TEST(a_cubic_spline_reproduces_a_cubic)
{
    GltfFile file = triangle_file();
    ADD_FLOATS(&file, 1, 1, 3);
    ADD_FLOATS(&file, 3, 99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0); // x = t³
    assert_vec3(vertex_at(animated(&file, "translation", "CUBICSPLINE"), 1.5, 0), 3.375, 0, 0);
}

TEST(a_rotation_takes_the_short_way_at_a_steady_speed)
{
    GltfFile file = triangle_file();
    ADD_FLOATS(&file, 1, 0, 1);
    ADD_FLOATS(&file, 4, 0, 0, 0, 1, 0, 0, -0.8660254f, -0.5f); // 120° about Z, with its sign turned
    assert_vec3(vertex_at(animated(&file, "rotation", "LINEAR"), 0.25, 1), sqrt(0.75), 0.5, 0);
}

TEST(morph_weights_come_from_the_clip_else_the_node_else_the_mesh)
{
    GltfFile file = triangle_file();
    ADD_FLOATS(&file, 1, 0, 1);
    ADD_ARRAY(&file, uint8_t, U8, true, 1, 0, 255, 255, 0);
    assert_vec3(vertex_at(animated(&file, "weights", "LINEAR"), 0.25, 1), 1.25, 0, 0);
    const Model *model =
        gltf_model(&file, "'nodes': [{'mesh': 0}, {'mesh': 0, 'weights': [3]}], 'meshes': [{'weights': "
                          "[0.5], 'primitives': [{" PLAIN_TRIANGLE ", 'targets': [{'POSITION': 0}]}]}]");
    assert_vec3(posed_vertex(&model->rest, 0, 1), 1.5, 0, 0);
    assert_vec3(posed_vertex(&model->rest, 1, 1), 4, 0, 0);
}

TEST(colours_and_uvs_morph_too)
{
    GltfFile file = triangle_file();
    ADD_FLOATS(&file, 3, 1, 0, 0.5f, 1, 0, 0.5f, 1, 0, 0.5f);
    ADD_FLOATS(&file, 4, -1, 1, 2, -0.5f, -1, 1, 2, -0.5f, -1, 1, 2, -0.5f);
    ADD_FLOATS(&file, 2, 0, 0, 1, 2, 0, 1);
    const Mesh *mesh =
        gltf_model(&file, "'nodes': [{'mesh': 0, 'weights': [0.5]}], " ONE_MESH(
                              "'attributes': {'POSITION': 0, 'COLOR_0': 1, 'TEXCOORD_0': 3, 'TEXCOORD_1': 3}, "
                              "'targets': [{'COLOR_0': 2, 'TEXCOORD_0': 3, 'TEXCOORD_1': 3}]"))
            ->rest.parts[0]
            .mesh;
    assert_memory_equal(&mesh->colors[1], (&(Color){0.5f, 0.5f, 1, 0.75f}), sizeof(Color));
    assert_true(mesh->vertices[1].u == 1.5f && mesh->vertices[1].v == 3 && mesh->uvs2[1].y == 3);
}

TEST(one_mesh_follows_each_of_its_skins_with_eight_integer_weights)
{
    GltfFile file = triangle_file();
    ADD_ARRAY(&file, uint8_t, U8, false, 4, 0, 0, 0, 200, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD_ARRAY(&file, uint8_t, U8, true, 4, 51, 51, 51, 0, 255, 0, 0, 0, 255, 0, 0, 0);
    ADD_ARRAY(&file, uint16_t, U16, false, 4, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD_ARRAY(&file, uint16_t, U16, true, 4, 0, 0, 0, 26214, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS(&file, 16, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0,
               1);
    const Model *model = gltf_model(
        &file, "'nodes': [{'mesh': 0, 'skin': 0, 'translation': [99, 0, 0]}, {'mesh': 0, 'skin': 1}, "
               "{'translation': [10, 0, 0]}, {'translation': [0, 10, 0]}], "
               "'skins': [{'joints': [2, 3]}, {'joints': [3, 2], 'inverseBindMatrices': 5}], " ONE_MESH(
                   "'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2, 'JOINTS_1': 3, 'WEIGHTS_1': 4}"));
    assert_vec3(posed_vertex(&model->rest, 0, 0), 6, 4, 0);
    assert_vec3(posed_vertex(&model->rest, 1, 0), 4, 6, -0.6);
}

TEST(skinned_normals_stay_on_the_front_of_a_stretched_mirrored_surface)
{
    GltfFile file = triangle_file();
    ADD_ARRAY(&file, uint8_t, U8, false, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS(&file, 3, 0.6f, 0, 0.8f, 0, 0, 1, 0, 0, 1);
    const Model *model =
        gltf_model(&file, "'nodes': [{'mesh': 0, 'skin': 0}, {'scale': [1, -1, 4]}], "
                          "'skins': [{'joints': [1]}], " ONE_MESH("'attributes': {'POSITION': 0, "
                                                                  "'JOINTS_0': 1, 'WEIGHTS_0': 1, 'NORMAL': 2}"));
    const ModelPart *part = model->rest.parts;
    assert_true(mat4_determinant(&part->transform) < 0);
    assert_vec3(posed_vertex(&model->rest, 0, 2), 0, -1, 0);
    Mat4 for_normals = mat4_for_normals(&part->transform);
    assert_vec3(mat4_direction(&for_normals, part->mesh->vertices[0].normal), 3 / sqrt(10), 0, 1 / sqrt(10));

    part = model_pose(model, -1, 0, SKIN_MATRIX, test_arena()).parts;
    assert_vec3(mat4_direction(&for_normals, part->mesh->vertices[0].normal), 3 / sqrt(265), 0, 16 / sqrt(265));
}

TEST(a_pose_has_the_same_bits_on_every_instruction_set_and_thread_count)
{
    const Scene *scene =
        scene_with("{'meshes': {'m': {'shape': 'figure'}}, 'objects': [{'mesh': 'm', 'clip': 'run'}]}", NULL);
    const Pose *first = scene_pose(scene, 0.3, test_arena());
    FOR_EACH_ISA (isa) {
        parallel_set_threads(1 + 3 * (int)isa);
        const Pose *again = scene_pose(scene, 0.3, test_arena());
        for (int i = 0; i < first->draw_count; i++) {
            const Mesh *a = first->draws[i].mesh, *b = again->draws[i].mesh;
            assert_memory_equal(a->vertices, b->vertices, sizeof(Vertex) * a->vertex_count);
            assert_memory_equal(a->tangents, b->tangents, sizeof(Vec4) * a->vertex_count);
        }
    }
}
