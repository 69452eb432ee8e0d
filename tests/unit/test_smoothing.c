// `smooth_normals` and `crease_angle`, on each kind of mesh.
#include "support/gltf.h"

static const Pose *posed(const char *mesh, const char *object)
{
    return pose_of_text(test_printf("{'meshes': {'m': {%s}}, 'objects': {'mesh': 'm'%s}}", mesh, object), 0);
}

// A cube's faces are cut along diagonals, so only weighting by angle gives its corners the normals of a ball.
TEST(a_cube_is_round_unless_its_edges_are_creases)
{
    const Mesh *round = posed("'shape': 'box', 'crease_angle': 90", "")->draws->mesh;
    for (const Vertex *v = round->vertices; v < round->vertices + round->vertex_count; v++) {
        Vec3 outward = vec3_unit(v->position);
        assert_vec3(v->normal, outward.x, outward.y, outward.z);
        Vec4 tangent = round->tangents[v - round->vertices];
        assert_near(vec3_dot((Vec3){tangent.x, tangent.y, tangent.z}, outward), 0, 1e-6);
    }
    for (const char *const *keys = CHOICES("89", "90, 'smooth_normals': false"); *keys; keys++) {
        const Mesh *flat = posed(test_printf("'shape': 'box', 'crease_angle': %s", *keys), "")->draws->mesh;
        for (const Vertex *v = flat->vertices; v < flat->vertices + flat->vertex_count; v++)
            assert_near(fabsf(v->normal.x) + fabsf(v->normal.y) + fabsf(v->normal.z), 1, 1e-6);
    }
}

#define ROOF "0,0,0, 0,0,1, 1,-1,0,  0,0,1, -0.0,0,0, -1,-1,0"

TEST(loose_triangles_are_joined_and_a_sheets_two_sides_are_not)
{
    const Mesh *mesh =
        posed("'smooth_normals': true, 'positions': [" ROOF ", 0,0,1, 0,0,0, 1,-1,0,  0,0,0, 0,0,1, -1,-1,0]", "")
            ->draws->mesh;
    assert_vec3(mesh->vertices[mesh->indices[0]].normal, 0, 1, 0);
    assert_vec3(mesh->vertices[mesh->indices[2]].normal, M_SQRT1_2, M_SQRT1_2, 0);
    assert_vec3(mesh->vertices[mesh->indices[6]].normal, 0, -1, 0);
    assert_false(
        posed("'smooth_normals': true, 'topology': 'lines', 'positions': [" ROOF "]", "")->draws->mesh->has_normals);
}

TEST(a_files_own_normals_are_replaced_with_no_seam_between_materials)
{
    scratch_write("a.obj",
                  "v 0 0 0\nv 0 0 1\nv 1 -1 0\nv -1 -1 0\nvn 1 0 0\nusemtl a\nf 1//1 2//1 3//1\nusemtl b\nf 2 1 4\n");
    const Pose *pose = pose_of_text("{'meshes': {'a': {'file': 'a.obj', 'smooth_normals': true}, 'b': 'a.obj'},"
                                    " 'objects': [{'mesh': 'a'}, {'mesh': 'b'}]}",
                                    0);
    assert_vec3(pose->draws[0].mesh->vertices->normal, 0, 1, 0);
    assert_vec3(pose->draws[1].mesh->vertices->normal, 0, 1, 0);
    assert_vec3(pose->draws[2].mesh->vertices->normal, 1, 0, 0);
}

TEST(normals_follow_a_morph)
{
    GltfFile file = triangle_file();
    ADD_FLOATS(&file, 3, 0, 0, 0, 0, 0, 1, 0, 0, 0);
    gltf_write(&file, ONE_NODE(PLAIN_TRIANGLE ", 'targets': [{'POSITION': 1}]"));
    const Mesh *mesh = posed("'file': 'model.gltf', 'smooth_normals': true", ", 'morphs': {'0': 1}")->draws->mesh;
    assert_vec3(mesh->vertices->normal, -M_SQRT1_2, 0, M_SQRT1_2);
}
