// OBJ, MTL, PLY and STL, and every model that assimp's own tests have in a format that we read.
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

#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"

static const Mesh *mesh_in(const char *name, const char *text)
{
    return &model_at(scratch_write(name, text))->primitives.items[0].mesh;
}

static const Material *material_in(const char *text)
{
    scratch_write_bytes("t.pgm", "P5 1 1 255\n\x80", 12);
    scratch_write("a.mtl", text);
    return model_at(scratch_write("a.obj", "mtllib a.mtl\nusemtl m\n" SQUARE "f 1 2 3\n"))->materials.items;
}

TEST(mtl_is_read_as_people_write_it)
{
    assert_true(material_in("  newmtl m\n\tKd .25 \n")->albedo.b == 0.25f);
    const Map *map = &material_in("newmtl m\nmap_Kd -s 2 4 -o 0.5 0.25 0 -clamp on T.PGM\n")->albedo_map;
    assert_true(map->texture && map->wrap_u == WRAP_CLAMP && map->tiling.x == 2 && map->tiling.y == 4);
    assert_true(map->uv_offset.x == 0.5f && map->uv_offset.y == 1 - 4 - 0.25f);
    assert_true(material_in("# Blender 4.2.0 MTL File\nnewmtl m\nmap_Bump -bm 0.5 t.pgm\n")->normal_scale == 0.5f);
    const Material *metal = material_in("# Blender 3.4.1\nnewmtl m\nKa 0.5 0.5 0.5\nillum 3\nmap_Ns t.pgm\n");
    assert_true(OWN(Pbr, metal)->metallic == 0.5f && metal->roughness_map.texture);
    assert_true(OWN(Pbr, material_in("newmtl m\nKa 1 1 1\nillum 3\nmap_Ns t.pgm\n"))->metallic == 0);
    assert_contains(import_messages(scratch_path("a.obj"), STATUS_OK), "a.mtl: line 4: maps of highlights");
    assert_null(material_in("newmtl m\nbump t.pgm\n")->normal_map.texture);
    assert_contains(import_messages(scratch_path("a.obj"), STATUS_OK), "a.mtl: line 2: maps of heights");
    material_in("newmtl M\n");
    assert_contains(import_messages(scratch_path("a.obj"), STATUS_OK), "no MTL file defines");
}

TEST(each_mtl_file_finds_its_own_textures)
{
    scratch_write_bytes("more/t.pgm", "P5 1 1 255\n\x80", 12);
    scratch_write("more/b.mtl", "newmtl b\nmap_Kd t.pgm\n");
    scratch_write("a.mtl", "newmtl a\nKd 1 0 0\n");
    const Model *model =
        model_at(scratch_write("a.obj", "mtllib a.mtl more/b.mtl\n" SQUARE "usemtl a\nf 1 2 3\nusemtl b\nf 1 3 4\n"));
    assert_true(model->materials.items[0].albedo.g == 0 && model->materials.items[1].albedo_map.texture);
    assert_int_equal(model->nodes.count, 1);
}

TEST(an_objs_faces_may_differ_in_what_they_have)
{
    const char *roof = "v 0 0 0\nv 0 0 1\nv 1 -1 0\nv -1 -1 0\ns %s\nf 1 2 3\nf 2 1 4\n";
    const Mesh *smooth = mesh_in("a.obj", test_printf(roof, "1"));
    assert_vec3(smooth->vertices[0].normal, 0, 1, 0);
    assert_false(mesh_in("a.obj", test_printf(roof, "off"))->has_normals);
    const Mesh *some = mesh_in("a.obj", SQUARE "vn 1 0 0\nf 1//1 2//1 3//1\nf -4 -2 \\\n -1\n");
    assert_vec3(some->vertices[some->indices[0]].normal, 1, 0, 0);
    assert_vec3(some->vertices[some->indices[3]].normal, 0, 0, 1);
    const Mesh *painted = mesh_in("a.obj", "v 0 0 0\nv .5 0 0 1 0 0\nv 0 1 0 1\nf 1 2 3\n");
    assert_true(painted->colors[0].g == 1 && painted->colors[1].g == 0 && painted->vertices[1].position.x == 0.5f);
    const Mesh *chain = mesh_in("a.obj", SQUARE "l 1 2 3 4\n");
    assert_true(chain->topology == TOPOLOGY_LINES && chain->triangle_count == 3);
}

TEST(a_survey_keeps_its_millimetres)
{
    const Mesh *mesh = mesh_in("a.obj", "v 5000000.001 0 0\nv 5000000.004 0 0\nv 5000000 1 0\nf 1 2 3\n");
    assert_near(mesh->vertices[1].position.x - mesh->vertices[0].position.x, 0.003, 1e-7);
}

TEST(a_plys_faces_may_be_strips_or_have_their_own_uvs_and_colours)
{
    const char *file =
        "ply\nformat ascii 1.0\nelement vertex 4\ncomment in an element\nproperty float x\nproperty float y\n"
        "element %s\nend_header\n0 0\n1 0\n0 1\n1 1\n%s\n";
    const Mesh *strip =
        mesh_in("a.ply", test_printf(file, "tristrips 1\nproperty list int int vertex_indices", "5 0 1 2 3 -1"));
    assert_memory_equal(strip->indices, ((uint32_t[]){0, 1, 2, 2, 1, 3}), sizeof(uint32_t[6]));
    const Mesh *face = mesh_in(
        "a.ply", test_printf(file,
                             "face 1\nproperty list uchar int vertex_indices\nproperty list uchar float texcoord\n"
                             "property uchar red\nproperty uchar green\nproperty uchar blue",
                             "3 0 1 2 6 0 0 0.5 0.25 0 0 0 255 0"));
    assert_true(face->vertices[1].u == 0.5f && face->vertices[1].v == 0.75f);
    assert_true(face->colors[2].r == 0 && face->colors[2].g == 1);
}

TEST(stl_is_text_or_binary_whatever_its_title_says)
{
    const char *text = "solid a\n facet normal 0 0 0\n outer loop\n vertex 0 0 0\n vertex 2e0 0 0\n vertex 0 1 0\n "
                       "endloop\n endfacet\n";
    assert_vec3(mesh_in("a.stl", test_printf("%sendsolid a\n", text))->vertices[1].position, 2, 0, 0);
    assert_contains(import_messages(scratch_write("a.stl", text), STATUS_BAD_INPUT), "cut short");
    uint8_t binary[84 + 50] = "solid all the same";
    binary[80] = 1, binary[133] = 0xFC; // red
    memcpy(binary + 96, (float[]){0, 0, 0, 2, 0, 0, 0, 1, 0}, sizeof(float[9]));
    const Mesh *mesh = &model_at(scratch_write_bytes("a.stl", binary, sizeof binary))->primitives.items[0].mesh;
    assert_vec3(mesh->vertices[1].position, 2, 0, 0);
    assert_true(mesh->colors->r == 1 && mesh->colors->b == 0);
    assert_contains(import_messages(scratch_write_bytes("a.stl", binary, sizeof binary - 1), STATUS_BAD_INPUT),
                    "cut short");
}

TEST(formats_that_are_not_read_are_named_with_a_way_to_convert_them)
{
    assert_contains(import_messages(scratch_write("a.usdz", ""), STATUS_BAD_INPUT), "is USD");
    assert_contains(import_messages(scratch_write("a.DAE", ""), STATUS_BAD_INPUT), "model.glb");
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

TEST(what_a_file_holds_in_vain_is_named)
{
    assert_contains(import_messages(scratch_write("a.ply", PLY_HEADER "3 0 1 2 255 0 0\n"), STATUS_OK), "more numbers");
    const char *splat = "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\n"
                        "property float f_dc_0\nend_header\n0 0 1\n";
    assert_contains(import_messages(scratch_write("a.ply", splat), STATUS_OK), "Gaussian splats");
    scratch_write("a.mtl", "");
    const char *obj = scratch_write("a.obj", "mtllib a.mtl\nusemtl red\nv 0 0 0\np 1\n");
    assert_contains(import_messages(obj, STATUS_OK), "no MTL file defines its material \"red\"");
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

// Files that are faulty, mostly on purpose.
static bool is_to_be_refused(const char *path)
{
    static const char *const parts[] = {"IndexOutOfRange", "MissingBin",    "RecursiveNodes",   "SchemaFailures",
                                        "TestNoRootNode",  "badArray",      "badExtension",     "badNumber",
                                        "badObject",       "badUint",       "BoxWithInfinites", "techniqueWebGL",
                                        "transparentTest", "number_formats"};
    for (int i = 0; i < COUNT_OF(parts); i++)
        if (strstr(path, parts[i]))
            return true;
    // It is cut short in assimp 5.2, and whole in 5.4.
    enum { WHOLE_POND_SIZE = 2171857 };
    return strstr(path, "pond.0") && read_bytes(path).size < WHOLE_POND_SIZE;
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
