// FBX: against its formulas on files that are written here, and against the poses of the programs that write it.
#include "material/types/pbr.h"
#include "math/portable.h"
#include "support/gltf.h"

// The greatest distance from a vertex of `from` to the nearest of `to`.
static float farthest_stray(const ModelPose *from, const ModelPose *to)
{
    ARRAY(Vec3) points = {0};
    for (int part = 0; part < to->part_count; part++)
        for (int v = 0; v < to->parts[part].mesh->vertex_count; v++)
            ARRAY_PUSH(test_arena(), &points, posed_vertex(to, part, v));
    float farthest = 0;
    for (int part = 0; part < from->part_count; part++)
        for (int v = 0; v < from->parts[part].mesh->vertex_count; v++) {
            Vec3 p = posed_vertex(from, part, v);
            float nearest = INFINITY;
            for (int i = 0; i < points.count; i++)
                nearest = min_float(vec3_dot(vec3_sub(p, points.items[i]), vec3_sub(p, points.items[i])), nearest);
            farthest = max_float(sqrtf(nearest), farthest);
        }
    return farthest;
}

TEST(an_fbx_character_meets_mayas_own_poses)
{
    const Model *character = model_at(shared_path("data/fbx/maya_kenney_character_7700_binary.fbx"));
    for (int frame = 4; frame <= 9; frame += 5) {
        const Model *maya = model_at(shared_path(test_printf("data/fbx/maya_kenney_character_%d.obj", frame)));
        ModelPose pose = model_pose(character, 0, frame / 24.0, SKIN_INVERSE_TRANSPOSE, test_arena());
        assert_near(farthest_stray(&pose, &maya->rest), 0, 0.002); // it is 361 tall
        assert_near(farthest_stray(&maya->rest, &pose), 0, 0.002);
    }
}

// Each OBJ is the FBX as its program posed it at that frame. The takes of some start at frame 1.
TEST(the_poses_of_maya_motionbuilder_and_blender_are_met)
{
    static const struct {
        const char *name;
        int version, first_frame, frames[3];
    } files[] = {{"blender440_shape_weight_anim", 7400, 0, {15, 25}},
                 {"maya_blend_inbetween", 7500, 1, {30, 80, 120}},
                 {"maya_null_pivots", 7700, 1, {6, 12}},
                 {"maya_pivot_offset", 7700, 1, {8, 12}},
                 {"maya_transformed_skin", 7700, 0, {4, 8}},
                 {"motionbuilder_sausage_rrss", 7700, 0, {12, 36}}};
    for (int i = 0; i < COUNT_OF(files); i++) {
        const char *stem = test_printf("data/fbx/poses/%s", files[i].name);
        const Model *model = model_at(shared_path(test_printf("%s_%d_binary.fbx", stem, files[i].version)));
        for (int k = 0; k < 3 && files[i].frames[k]; k++) {
            const ModelPose *theirs = &model_at(shared_path(test_printf("%s_%d.obj", stem, files[i].frames[k])))->rest;
            ModelPose ours = model_pose(model, 0, (files[i].frames[k] - files[i].first_frame) / 24.0,
                                        SKIN_INVERSE_TRANSPOSE, test_arena());
            Box box = model_bounds(theirs, &MAT4_IDENTITY);
            float stray = max_float(farthest_stray(&ours, theirs), farthest_stray(theirs, &ours));
            if (!(stray < 1e-5 * vec3_length(vec3_sub(box.max, box.min))))
                test_fail("%s strays by %g at frame %d", stem, stray, files[i].frames[k]);
        }
    }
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

    assert_string_equal(model->morphs.items[0], "smile");

    // FBX's cameras look along their +X, and its lights along their -Y.
    const ModelCamera *camera = model->cameras.items;
    assert_near(camera->fov, 53.1301, 1e-3);
    assert_vec3(mat4_direction(&pose.nodes[camera->node], (Vec3){0, 0, -1}), 1, 0, 0);
    const Light *light = model->lights.items;
    assert_true(light->type == LIGHT_SPOT && light->color.r == 2);
    assert_near(light->outer_angle, 30, 1e-4);
    assert_vec3(mat4_direction(&pose.nodes[light->parent], light->direction), 0, 0, 1);
}

#define SECOND "46186158000"
#define P(name, values) " P: '" name "', '', '', 'A', " values "\n"
#define NODE(id, name, properties) "Model: " #id ", 'Model::" name "', 'Null' {\n Properties70: {\n" properties "}\n}\n"
#define LINK(source, owner) "C: 'OO', " #source ", " #owner "\n"

// Geometry 2 is the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0), on node 1. Layer 7 is that of a take of two seconds.
static const char *fbx_file(const char *objects, const char *links)
{
    return scratch_write(
        "a.fbx",
        double_quoted(test_printf(
            "FBXHeaderExtension: {\n FBXVersion: 7100\n}\nObjects: {\n%s"
            "Geometry: 2, 'Geometry::', 'Mesh' {\n Vertices: *9 {\n a: 0,0,0,1,0,0,0,1,0\n}\n"
            " PolygonVertexIndex: *3 {\n a: 0,1,-3\n}\n}\n"
            "AnimationStack: 6, 'AnimStack::take', '' {\n Properties70: {\n" P(
                "LocalStop",
                "92372316000") "}\n}\nAnimationLayer: 7, 'AnimLayer::', '' {\n}\n}\nConnections: {\n" LINK(2, 1)
                LINK(7, 6) "%s}\n",
            objects, links)));
}

static Vec3 corner_at(const Model *model, double seconds, int vertex)
{
    ModelPose pose = model_pose(model, model->clips.count - 1, seconds, SKIN_INVERSE_TRANSPOSE, test_arena());
    return posed_vertex(&pose, 0, vertex);
}

static Vec3 x_corner_with(const char *properties)
{
    return corner_at(model_at(fbx_file(test_printf(NODE(1, "n", "%s"), properties), LINK(1, 0))), 0, 1);
}

TEST(a_node_turns_and_grows_about_its_pivots_in_its_own_order)
{
#define ACTIVE P("RotationActive", "1")
    assert_vec3(x_corner_with(P("Lcl Rotation", "0,0,90") P("RotationPivot", "3,0,0")), 3, -2, 0);
    assert_vec3(x_corner_with(P("Lcl Scaling", "2,2,2") P("ScalingPivot", "3,0,0") P("ScalingOffset", "0,1,0")), -1, 1,
                0);
    assert_vec3(x_corner_with(P("Lcl Rotation", "90,0,90")), 0, 1, 0);
    assert_vec3(x_corner_with(ACTIVE P("Lcl Rotation", "90,0,90") P("RotationOrder", "5")), 0, 0, 1);
    assert_vec3(x_corner_with(ACTIVE P("Lcl Rotation", "0,0,90") P("PreRotation", "90,0,0")), 0, 0, 1);
    assert_vec3(x_corner_with(ACTIVE P("PostRotation", "0,0,90")), 0, -1, 0);
    assert_vec3(x_corner_with(P("Lcl Rotation", "0,0,90") P("GeometricTranslation", "1,0,0")), 0, 2, 0);
}

TEST(a_child_inherits_scale_in_three_ways)
{
    static const Vec3 expected[] = {{2, 2, 0}, {2, 3, 0}, {2, 1, 0}};
    for (int way = 0; way < 3; way++) {
        const char *nodes = test_printf(
            NODE(3, "parent", P("Lcl Scaling", "2,3,1"))
                NODE(1, "child", P("Lcl Translation", "1,0,0") P("Lcl Rotation", "0,0,90") P("InheritType", "%d")),
            way);
        assert_vec3(corner_at(model_at(fbx_file(nodes, LINK(3, 0) LINK(1, 3))), 0, 1), expected[way].x, expected[way].y,
                    0);
    }
}

// The curve, from 0 to 1 in a second, drives this property of node 3, which carries node 1.
static const Model *animated(const char *property, const char *curve)
{
    return model_at(fbx_file(
        test_printf(NODE(3, "parent", "")
                        NODE(1, "child", "") "AnimationCurveNode: 8, '', '' {\n}\n"
                                             "AnimationCurve: 9, '', '' {\n KeyTime: *2 {\n a: 0," SECOND
                                             "\n}\n KeyValueFloat: *2 {\n a: 0,1\n}\n"
                                             " KeyAttrRefCount: *1 {\n a: 2\n}\n%s}\n",
                    curve),
        test_printf(LINK(3, 0) LINK(1, 3) LINK(8, 7) "C: 'OP', 8, 3, '%s'\nC: 'OP', 9, 8, 'd|X'\n", property)));
}

#define KEYS(flags, data) "KeyAttrFlags: *1 {\n a: " flags "\n}\nKeyAttrDataFloat: *4 {\n a: " data "\n}\n"

TEST(curves_are_held_straight_or_cubic_and_may_repeat)
{
    assert_near(corner_at(animated("Lcl Translation", KEYS("2", "0,0,0,0")), 0.75, 0).x, 0, 0);
    assert_near(corner_at(animated("Lcl Translation", KEYS("4", "0,0,0,0")), 0.75, 0).x, 0.75, 1e-6);
    // Hermite's, which leaves at a slope of 2 and arrives at one of -1.
    double t = 0.25, hermite = t * t * (3 - 2 * t) + 2 * t * (1 - t) * (1 - t) + t * t * (1 - t);
    assert_near(corner_at(animated("Lcl Translation", KEYS("1032", "2,-1,0,0")), t, 0).x, hermite, 1e-6);
    const char *mirrored = KEYS("4", "0,0,0,0") "Post-Extrapolation: {\n Type: M\n Repetition: -1\n}\n";
    assert_near(corner_at(animated("Lcl Translation", mirrored), 1.25, 0).x, 0.75, 1e-6);
}

TEST(visibility_is_saved_or_animated_and_moves_no_bone)
{
    const Model *model = animated("Visibility", KEYS("2", "0,0,0,0"));
    assert_true(model_pose(model, 0, 0.5, SKIN_MATRIX, test_arena()).parts->is_hidden);
    assert_vec3(corner_at(model, 1, 1), 1, 0, 0);
    Mat4 bone = model_node_transform(model, 0, 0.5, model->rest.parts->node);
    assert_vec3(mat4_point(&bone, (Vec3){1, 2, 3}), 1, 2, 3);
    assert_contains(import_messages(fbx_file(NODE(1, "n", P("Visibility", "0")), LINK(1, 0)), STATUS_BAD_INPUT),
                    "hidden");
}

TEST(a_morph_passes_through_its_in_between_shapes)
{
#define SHAPE(id, move) \
    "Geometry: " #id ", '', 'Shape' {\n Indexes: *1 {\n a: 0\n}\n Vertices: *3 {\n a: " move "\n}\n}\n"
    fbx_file(NODE(1, "n", "") "Deformer: 3, '', 'BlendShape' {\n}\n"
                              "Deformer: 4, 'SubDeformer::blink', 'BlendShapeChannel' {\n DeformPercent: 25\n "
                              "FullWeights: *2 {\n a: 50,100\n}\n}\n" SHAPE(10, "0,0,4") SHAPE(11, "2,0,0"),
             LINK(1, 0) LINK(3, 2) LINK(4, 3) LINK(10, 4) LINK(11, 4));
    static const struct {
        const char *morphs;
        float x, z;
    } cases[] = {{"", 0, 2}, {"'blink': 0", 0, 0}, {"'blink': 0.5", 0, 4}, {"'blink': 0.75", 1, 2}, {"'0': 1", 2, 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *scene =
            test_printf("{'meshes': {'m': 'a.fbx'}, 'objects': {'mesh': 'm', 'morphs': {%s}}}", cases[i].morphs);
        assert_vec3(pose_of_text(scene, 0)->draws->mesh->vertices->position, cases[i].x, 0, cases[i].z);
    }
}

// The mesh's node was 5 up when it was bound, and the bone at the origin. The bone has turned since.
static const char *skinned_file(const char *skin)
{
    return fbx_file(
        test_printf(NODE(1, "mesh", P("Lcl Translation", "0,5,0"))
                        NODE(3, "bone", P("Lcl Rotation", "0,0,90")) "Deformer: 4, '', 'Skin' {\n%s}\nDeformer: 5, '', "
                                                                     "'Cluster' {\n Indexes: *2 {\n a: 0,1\n}\n"
                                                                     " Weights: *2 {\n a: 1,1\n}\n Transform: *16 {\n "
                                                                     "a: 1,0,0,0,0,1,0,0,0,0,1,0,0,5,0,1\n}\n}\n",
                    skin),
        LINK(1, 0) LINK(3, 0) LINK(4, 2) LINK(5, 4) LINK(3, 5));
}

TEST(a_skin_counts_its_meshs_transform_once)
{
    const Model *model = model_at(skinned_file(""));
    assert_vec3(corner_at(model, 0, 1), -5, 1, 0);
    assert_vec3(corner_at(model, 0, 2), 0, 6, 0); // no bone moves it
}

// Blender leaves out a value that is the template's, as that of a pure metal is. Its mapping here is a scale of 2 by 4
// and a turn of half a radian.
TEST(blenders_own_numbers_come_through)
{
    static const char head[] = "FBXHeaderExtension: {\n FBXVersion: 7400\n Creator: 'Blender'\n}\nDefinitions: {\n"
                               "ObjectType: 'Material' {\nPropertyTemplate: 'FbxSurfacePhong' {\nProperties70: {\n"
                               "P: 'ReflectionFactor', '', '', 'A', 1\n}\n}\n}\n}\n";
    static const char objects[] = "Model: 1, 'Model::n', 'Mesh' {\n}\n"
                                  "Material: 3, 'Material::gold', '' {\nProperties70: {\n"
                                  "P: 'ShininessExponent', '', '', 'A', 49\nP: 'EmissiveFactor', '', '', 'A', 3\n}\n}\n"
                                  "Texture: 4, '', '' {\nFileName: 't.pgm'\nProperties70: {\n"
                                  "P: 'Scaling', '', '', 'A', 0.5,0.25,1\nP: 'Rotation', '', '', 'A', 0,0,-0.5\n}\n}\n";
    scratch_write("t.pgm", "P2 1 1 1 1\n");
    const char *body = read_text(fbx_file(objects, LINK(1, 0) LINK(3, 1) "C: 'OP', 4, 3, 'EmissiveColor'\n"));
    const Material *gold =
        model_at(scratch_write("gold.fbx", test_printf("%s%s", double_quoted(head), body)))->materials.items;
    assert_true(OWN(Pbr, gold)->metallic == 1 && gold->emission.g == 3);
    assert_near(OWN(Pbr, gold)->roughness, 0.3, 1e-6);
    assert_true(gold->emission_map.tiling.x == 2 && gold->emission_map.tiling.y == 4);
    assert_near(gold->emission_map.rotation, 0.5 * 180 / PI, 1e-4);
}

TEST(what_is_not_followed_is_named)
{
    assert_contains(import_messages(scratch_write("face.fbx", double_quoted(handmade_fbx)), STATUS_OK),
                    "quadratic decay");
    assert_contains(import_messages(skinned_file("SkinningType: 'DualQuaternion'\n"), STATUS_OK), "dual quaternions");
    const char *surface = NODE(1, "n", "") "Geometry: 3, '', 'NurbsSurface' {\n}\n";
    assert_contains(import_messages(fbx_file(surface, LINK(1, 0) LINK(3, 1)), STATUS_OK), "NURBS");
    assert_contains(
        import_messages(scratch_write("old.fbx", "FBXHeaderExtension: {\n FBXVersion: 5800\n}\n"), STATUS_BAD_INPUT),
        "version 5.8");
}

TEST(text_and_binary_give_one_model)
{
    const Model *text = model_at("tests/fuzz/corpus/model/rig.fbx"),
                *binary = model_at("tests/fuzz/corpus/model/rig_binary.fbx");
    assert_string_equal(binary->morphs.items[0], text->morphs.items[0]);
    assert_int_equal(binary->materials.items[0].albedo_map.texture->width[0], 1);
    ModelPose a = model_pose(text, 0, 0.4, SKIN_MATRIX, test_arena()),
              b = model_pose(binary, 0, 0.4, SKIN_MATRIX, test_arena());
    assert_true(farthest_stray(&a, &b) == 0 && farthest_stray(&a, &text->rest) > 0.1);
}

// The bone's x leaves 0 at a slope of 2 and reaches 1 at one of -1, is held there, and jumps to 5. Its y stays 3.
TEST(version_6_brings_its_keys_skin_shape_textures_and_light)
{
    for (int binary = 0; binary < 2; binary++) {
        const Model *model = model_at(test_printf("tests/fuzz/corpus/model/rig6%s.fbx", binary ? "_binary" : ""));
        double t = 0.25, hermite = t * t * (3 - 2 * t) + 2 * t * (1 - t) * (1 - t) + t * t * (1 - t);
        assert_vec3(corner_at(model, t, 1), 1 + hermite, 3, 2 * t);
        assert_vec3(corner_at(model, 1.5, 0), 1, 3, 0);
        assert_vec3(corner_at(model, 2, 0), 5, 3, 0);
        assert_string_equal(model->morphs.items[0], "smile");
        assert_near(model->metres_per_unit, 1, 0);

        const Material *materials = model->materials.items;
        assert_true(materials[0].albedo.g == 0.25f && !materials[0].albedo_map.texture);
        assert_int_equal(materials[1].albedo_map.texture->width[0], 1);
        assert_int_equal(model->cameras.count, 0);
        assert_true(model->lights.items->color.g == 0.5f && model->lights.items->outer_angle == 30);
    }
}
