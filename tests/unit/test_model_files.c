// OBJ, FBX, PLY and STL, and every model that assimp's own tests have in a format that we read.
#include "image/write.h"
#include "material/types/pbr.h"
#include "support/gltf.h"

TEST(an_obj_from_windows_finds_its_materials_and_textures)
{
    Image dot = image_new(1, 1, PIXEL_BYTE, test_arena());
    memset(dot.bytes, 128, 4);
    assert_true(image_write(scratch_path("textures/my dot.png"), &dot, test_arena(), &(Report){0}));
    scratch_write("my stuff.mtl", "\xEF\xBB\xBFnewmtl red\r\nKd 0.5 0 0\r\nNs 30\r\nd 0.25\r\n"
                                  "newmtl spotted\r\nTr 1\r\nmap_Kd C:\\art\\my dot.png\r\n");
    const char *path =
        scratch_write("Größe.OBJ", "\xEF\xBB\xBFv 0 0 0\r\nv 1 0 0\r\nv 1 1 0\r\nv 0 1 0\r\nvt 0.25 0.75\r\n"
                                   "mtllib my stuff.mtl\r\nusemtl red\r\nf 1/1 2/1 3/1 4/1\r\n"
                                   "usemtl spotted\r\nf 1/1 2/1 3/1\r\n");
    assert_string_equal(import_messages(path, STATUS_OK), "");
    const Model *model = model_at(path);
    const Mesh *quad = &model->primitives.items[0].mesh;
    assert_int_equal(quad->triangle_count, 2);
    assert_vec3(quad->vertices[0].position, 0, 0, 0);
    assert_true(quad->vertices[0].u == 0.25f && quad->vertices[0].v == 0.25f);

    const Material *red = &model->materials.items[0], *spotted = &model->materials.items[1];
    assert_string_equal(red->name, "red");
    assert_true(red->albedo.r == 0.5f && red->albedo.a == 0.25f && red->alpha_mode == ALPHA_SORTED);
    assert_near(OWN(Pbr, red)->roughness, 0.5, 1e-6);
    assert_true(spotted->albedo_map.texture->width[0] == 1 && spotted->alpha_mode == ALPHA_OPAQUE);
}

TEST(a_concave_face_is_covered_exactly_from_whichever_corner_it_starts)
{
    for (int first = 0; first < 8; first++) {
        Text file = {test_arena()};
        text_add(&file, "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nf");
        for (int i = 0; i < 8; i++)
            text_printf(&file, " %d", (first + i) % 8 + 1);
        const Mesh *mesh = &model_at(scratch_write("u.obj", file.data))->primitives.items[0].mesh;
        double area = 0;
        for (const uint32_t *corner = mesh->indices; corner < mesh->indices + 3 * mesh->triangle_count; corner += 3) {
            Vec3 a = mesh->vertices[corner[0]].position, b = mesh->vertices[corner[1]].position;
            area += fabsf(vec3_cross(vec3_sub(b, a), vec3_sub(mesh->vertices[corner[2]].position, a)).z) / 2;
        }
        assert_near(area, 7, 0);
    }
}

TEST(missing_materials_and_textures_are_named)
{
    const char *path = scratch_write("a.obj", "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n");
    assert_contains(import_messages(path, STATUS_OK), "gone.mtl");
    scratch_write("gone.mtl", "newmtl m\nmap_Kd lost.png\n");
    assert_contains(import_messages(path, STATUS_OK), "the texture \"lost.png\" is missing");
}

#define PLY_HEADER                                                                                    \
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n" \
    "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 1\n"                 \
    "property list uchar int vertex_indices\nend_header\n0 0 0 255 188 0\n1 0 0 0 0 0\n0 1 0 0 0 0\n"

TEST(ply_colours_are_srgb)
{
    Color color = model_at(scratch_write("a.ply", PLY_HEADER "3 0 1 2\n"))->primitives.items[0].mesh.colors[0];
    assert_true(color.r == 1 && color.a == 1);
    assert_near(color.g, 0.50289, 1e-5);
}

TEST(binary_ply_data_may_start_with_any_byte)
{
    for (const char *first = "\n\r\f \t"; *first; first++) {
        float positions[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
        memcpy(positions, first, 1);
        Text file = {test_arena()};
        text_add(&file, "ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
                        "property float z\nelement face 1\nproperty list uchar uchar vertex_indices\nend_header\n");
        text_add_bytes(&file, positions, sizeof positions);
        text_add_bytes(&file, "\3\0\1\2", 4);
        const Model *model = model_at(scratch_write_bytes("a.ply", file.data, file.length));
        assert_vec3(posed_vertex(&model->rest, 0, 0), 1, 0, 0);
    }
}

TEST(broken_files_are_refused)
{
    assert_contains(import_messages(scratch_write("a.ply", PLY_HEADER "3 0 1 7\n"), STATUS_BAD_INPUT), "a.ply");
    import_messages(scratch_write("b.ply", PLY_HEADER "4 0 1 2 700000000\n"), STATUS_BAD_INPUT);
    import_messages(scratch_write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"), STATUS_BAD_INPUT);
    import_messages(scratch_write("a.fbx", "this is no model"), STATUS_BAD_INPUT);
    import_messages(scratch_write("empty.fbx", ""), STATUS_BAD_INPUT);
    assert_contains(import_messages(scratch_path("absent.obj"), STATUS_BAD_INPUT), "absent.obj");
}

TEST(a_ply_file_that_is_cut_short_is_refused)
{
    for (size_t size = 0; size < sizeof PLY_HEADER; size += 7)
        import_messages(scratch_write_bytes("cut.ply", PLY_HEADER, size), STATUS_BAD_INPUT);
    assert_contains(import_messages(scratch_write("cut.ply", PLY_HEADER), STATUS_BAD_INPUT), "is cut short");
    for (const char *const *face = CHOICES("3", "3 0", "3 0 1", "3 0 1 ", "3 0 1\r\n", "4 0 1 2\n"); *face; face++)
        assert_contains(
            import_messages(scratch_write("cut.ply", test_printf(PLY_HEADER "%s", *face)), STATUS_BAD_INPUT),
            "is cut short");
    assert_string_equal(import_messages(scratch_write("whole.ply", PLY_HEADER "3 0 1 2"), STATUS_OK), "");

    static const char binary[] =
        "ply\nformat binary_big_endian 1.0\nelement vertex 3\nproperty uchar x\nproperty uint8 y\n"
        "property char z\nelement face 1\nproperty list short uint16 vertex_indices\nend_header\n"
        "\1\0\0\0\1\0\0\0\1\0\3\0\0\0\1\0\2";
    for (size_t lost = 0; lost <= 8; lost++)
        import_messages(scratch_write_bytes("cut.ply", binary, sizeof binary - 1 - lost),
                        lost ? STATUS_BAD_INPUT : STATUS_OK);
}

TEST(an_fbx_keeps_each_of_its_materials)
{
    const Model *model = model_at(shared_path("data/fbx/blender_suzanne_multimaterial_7400_binary.fbx"));
    assert_int_equal(model->materials.count, 7);
    assert_int_equal(model->rest.part_count, 7);
}

// Z is up. The triangle's one blend shape goes from 0 to 100% in a second.
static const char handmade_fbx[] =
    "; FBX 7.4.0 project file\n"
    "FBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
    "GlobalSettings: {\n Properties70: {\n"
    "  P: 'UpAxis', 'int', 'Integer', '', 2\n  P: 'FrontAxis', 'int', 'Integer', '', 1\n"
    "  P: 'FrontAxisSign', 'int', 'Integer', '', -1\n  P: 'TimeMode', 'enum', '', '', 11\n }\n}\n"
    "Objects: {\n"
    " Model: 1, 'Model::face', 'Mesh' {\n  Version: 232\n }\n"
    " Geometry: 2, 'Geometry::face', 'Mesh' {\n  Vertices: *9 {\n a: 0,0,0,1,0,0,0,0,1\n }\n"
    "  PolygonVertexIndex: *3 {\n a: 0,1,-3\n }\n }\n"
    " Deformer: 3, 'Deformer::shapes', 'BlendShape' {\n }\n"
    " Deformer: 4, 'SubDeformer::smile', 'BlendShapeChannel' {\n  DeformPercent: 0\n }\n"
    " Geometry: 5, 'Geometry::smile', 'Shape' {\n  Indexes: *1 {\n a: 2\n }\n  Vertices: *3 {\n a: 0,0,4\n }\n"
    "  Normals: *3 {\n a: 0,0,0\n }\n }\n"
    " AnimationStack: 6, 'AnimStack::grin', '' {\n  Properties70: {\n"
    "  P: 'LocalStop', 'KTime', 'Time', '', 46186158000\n }\n }\n AnimationLayer: 7, 'AnimLayer::base', '' {\n }\n"
    " AnimationCurveNode: 8, 'AnimCurveNode::DeformPercent', '' {\n }\n"
    " AnimationCurve: 9, 'AnimCurve::', '' {\n  KeyTime: *2 {\n a: 0,46186158000\n }\n"
    "  KeyValueFloat: *2 {\n a: 0,100\n }\n }\n"
    " Model: 10, 'Model::eye', 'Camera' {\n  Version: 232\n }\n"
    " NodeAttribute: 11, 'NodeAttribute::eye', 'Camera' {\n  Properties70: {\n"
    "  P: 'FieldOfView', 'FieldOfView', '', 'A', 90\n  P: 'AspectWidth', 'double', 'Number', '', 200\n"
    "  P: 'AspectHeight', 'double', 'Number', '', 100\n }\n }\n"
    " Model: 12, 'Model::lamp', 'Light' {\n  Version: 232\n }\n"
    " NodeAttribute: 13, 'NodeAttribute::lamp', 'Light' {\n  Properties70: {\n  P: 'LightType', 'enum', '', '', 2\n"
    "  P: 'Intensity', 'Number', '', 'A', 200\n  P: 'OuterAngle', 'Number', '', 'A', 60\n }\n }\n"
    "}\n"
    "Connections: {\n C: 'OO',1,0\n C: 'OO',2,1\n C: 'OO',3,2\n C: 'OO',4,3\n C: 'OO',5,4\n C: 'OO',7,6\n C: 'OO',8,7\n"
    " C: 'OP',8,4, 'DeformPercent'\n C: 'OP',9,8, 'd|DeformPercent'\n"
    " C: 'OO',10,0\n C: 'OO',11,10\n C: 'OO',12,0\n C: 'OO',13,12\n}\n";

TEST(an_fbx_brings_its_axes_blend_shapes_camera_and_light)
{
    const Model *model = model_at(scratch_write("face.fbx", double_quoted(handmade_fbx)));
    assert_vec3(posed_vertex(&model->rest, 0, 2), 0, 1, 0);
    assert_int_equal(model->clips.count, 1);
    ModelPose pose = model_pose(model, 0, 0.25, SKIN_INVERSE_TRANSPOSE, test_arena());
    assert_vec3(posed_vertex(&pose, 0, 2), 0, 2, 0);

    // FBX's cameras look along their +X, and its lights along their -Y.
    const ModelCamera *camera = model->cameras.items;
    assert_near(camera->fov, 53.1301, 1e-3);
    assert_vec3(mat4_direction(&pose.nodes[camera->node], (Vec3){0, 0, -1}), 1, 0, 0);
    const Light *light = model->lights.items;
    assert_true(light->type == LIGHT_SPOT && light->color.r == 2);
    assert_near(light->outer_angle, 30, 1e-4);
    assert_vec3(mat4_direction(&pose.nodes[light->parent], light->direction), 0, 0, 1);
}

// Files that are faulty, mostly on purpose.
static bool is_to_be_refused(const char *path)
{
    static const char *const parts[] = {"IndexOutOfRange", "MissingBin", "RecursiveNodes",   "SchemaFailures",
                                        "TestNoRootNode",  "badArray",   "badExtension",     "badNumber",
                                        "badObject",       "badUint",    "BoxWithInfinites", "techniqueWebGL",

                                        "transparentTest", "pond.0",     "number_formats"};
    for (int i = 0; i < COUNT_OF(parts); i++)
        if (strstr(path, parts[i]))
            return true;
    return false;
}

static int import_all(const char *path)
{
    Strings names = {0};
    int count = model_is_file(path) && !path_has_extension(path, ".mtl");
    if (count)
        import_messages(path, is_to_be_refused(path) ? STATUS_BAD_INPUT : STATUS_OK);
    else if (folder_exists(path))
        assert_true(folder_list(path, test_arena(), &names, &(Report){0}));
    for (int i = 0; i < names.count; i++)
        count += import_all(path_join(path, names.items[i], test_arena()));
    return count;
}

TEST(assimps_test_models_load_or_are_rightly_refused)
{
    if (!folder_exists("/usr/share/assimp/models")) {
        print_message("skipped: the package assimp-testmodels is not installed\n");
        skip();
    }
    for (const char *const *format = CHOICES("glTF2", "OBJ", "FBX", "PLY", "STL"); *format; format++)
        assert_true(import_all(test_printf("/usr/share/assimp/models/%s", *format)) >= 8);
}
