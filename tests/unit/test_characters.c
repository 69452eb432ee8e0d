// What a scene does with a model's rig: hanging things from its bones, and setting its morphs.
#include "scene/particles/pose.h"
#include "support/frames.h"
#include "support/gltf.h"

#define RIGGED                                                                                                     \
    "{'meshes': {'rig': 'model.gltf'}, 'objects': [{'name': 'body', 'mesh': 'rig', 'clip': 0, 'position': [0, 0, " \
    "10]},"                                                                                                        \
    " {'name': 'hat', 'parent': 'body', 'bone': 'head', 'position': [1, 0, 0]}]}"

// The neck, 1 up, turns a quarter about Z in 2 s. The head is 2 above it.
static void write_rig(void)
{
    GltfFile file = triangle_file();
    ADD_FLOATS(&file, 1, 0, 2);
    ADD_FLOATS(&file, 4, 0, 0, 0, 1, 0, 0, (float)M_SQRT1_2, (float)M_SQRT1_2);
    gltf_write(&file, "'nodes': [{'name': 'neck', 'translation': [0, 1, 0], 'children': [1]}, {'name': 'head', "
                      "'translation': [0, 2, 0], 'mesh': 0}], " ONE_MESH(
                          PLAIN_TRIANGLE) ", 'animations': [{'channels': [{'sampler': 0, 'target': {'node': 0, 'path': "
                                          "'rotation'}}], 'samplers': [{'input': 1, 'output': 2}]}]");
}

static const Pose *rig_at(double time, const char *const *overrides)
{
    return scene_pose(scene_with(RIGGED, overrides), time, test_arena());
}

static Vec3 hat_at(double time, const char *const *overrides)
{
    return mat4_point(&rig_at(time, overrides)->objects[1].world, (Vec3){0, 0, 0});
}

TEST(an_object_follows_its_bone)
{
    write_rig();
    assert_vec3(hat_at(0, NULL), 1, 3, 10);
    assert_vec3(hat_at(2, NULL), -2, 2, 10);
    assert_vec3(hat_at(2, SETTINGS("objects.body.clip=null")), 1, 3, 10);
    assert_vec3(hat_at(2, SETTINGS("objects.hat.keep_place=true", "objects.hat.position=[0, 4, 0]")), -3, 1, 10);
    assert_vec3(hat_at(2, SETTINGS("axes=unity", "objects.hat.position=[-1, 0, 0]")), 2, 2, 10);
}

TEST(lights_cameras_and_emitters_follow_a_bone_too)
{
    write_rig();
    const Pose *pose = rig_at(
        2, SETTINGS("lights=[{\"type\": \"point\", \"parent\": \"body\", \"bone\": \"head\"}]",
                    "camera={\"parent\": \"body\", \"bone\": 1, \"position\": [0, 0, 1]}", "materials.p.type=particle",
                    "particles=[{\"material\": \"p\", \"parent\": \"body\", \"bone\": \"head\", \"emitter\": "
                    "{\"burst\": 1, \"rate\": 0, \"start\": 1, \"life\": 5, \"speed\": 0}}]"));
    assert_vec3(pose->lights->position, -2, 1, 10);
    assert_vec3(eye_position(&pose->eye), -2, 1, 11);
    assert_vec3(particles_pose(pose, test_arena(), &(Report){0})->particles->position, -sqrt(2), 1 + sqrt(2), 10);
}

TEST(a_wrong_bone_is_named)
{
    write_rig();
    assert_contains(errors_with(RIGGED, SETTINGS("objects.hat.bone=haed")), "did you mean \"head\"");
    assert_contains(errors_with(RIGGED, SETTINGS("objects.hat.parent=null")), "needs a \"parent\"");
}

#define FACE "{'meshes': {'face': 'model.gltf'}, 'objects': [{'name': 'it', 'mesh': 'face'}]}"

// The first vertex moves along X with "smile", and along Z with a target that has no name and is saved at 0.5. The clip
// holds both at 0.25. A second mesh has "smile" as its second target.
static void write_face(void)
{
    GltfFile file = triangle_file();
    ADD_FLOATS(&file, 3, 1, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS(&file, 3, 0, 0, 1, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS(&file, 1, 0);
    ADD_FLOATS(&file, 1, 0.25f, 0.25f);
    const char *parts = "'primitives': [{" PLAIN_TRIANGLE ", 'targets': [{'POSITION': 1}, {'POSITION': 2}]}]";
    gltf_write(
        &file,
        test_printf("'nodes': [{'mesh': 0}, {'mesh': 1}], 'meshes': [{%s, 'weights': [0, 0.5], 'extras': "
                    "{'targetNames': ['smile']}},"
                    "{%s, 'extras': {'targetNames': ['frown', 'smile']}}], 'animations': [{'channels': [{'sampler': 0, "
                    "'target': {'node': 0, 'path': 'weights'}}], 'samplers': [{'input': 3, 'output': 4}]}]",
                    parts, parts));
}

static Vec3 lip_at(double time, int draw, const char *const *overrides)
{
    return scene_pose(scene_with(FACE, overrides), time, test_arena())->draws[draw].mesh->vertices->position;
}

TEST(an_object_sets_morphs_by_name_or_index_over_its_clip)
{
    write_face();
    assert_vec3(lip_at(0, 0, SETTINGS("objects.it.morphs.smile=2")), 2, 0, 0.5);
    assert_vec3(lip_at(0, 1, SETTINGS("objects.it.morphs.smile=2")), 0, 0, 2);
    assert_vec3(lip_at(0, 0, SETTINGS("objects.it.morphs.0=-1", "objects.it.morphs.morph1=0")), -1, 0, 0);
    assert_vec3(lip_at(0, 0, SETTINGS("objects.it.morphs.1=1", "objects.it.clip=0")), 0.25, 0, 1);
    assert_contains(errors_with(FACE, SETTINGS("objects.it.morphs.smiel=1")), "smile");
    assert_contains(errors_with(FACE, SETTINGS("objects.it.morphs.3=1")), "among 3");
    assert_contains(errors_with(FACE, SETTINGS("objects.it.morphs.smile=yes")), "morphs.smile: must be a number");
    assert_contains(errors_with(FACE, SETTINGS("objects.it.morphs=[1]")), "by name or index");
}

TEST(morphs_take_keyframes_which_each_copy_plays_with_its_delay)
{
    write_face();
    const char *const *keyed = SETTINGS("objects.it.morphs={\"1\": 0, \"smile\": {\"keys\": [[0, 0], [4, 1]]}}",
                                        "objects.it.array={\"count\": [2, 1, 1], \"delay\": 1}");
    assert_vec3(lip_at(3, 0, keyed), 0.75, 0, 0);
    assert_vec3(lip_at(3, 2, keyed), 0.5, 0, 0);
    assert_near(scene_with(FACE, keyed)->duration, 4, 0);
}
