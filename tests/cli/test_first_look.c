// `render` with nothing but a model: the file's name, the backdrop and the framing.
#include "support/gltf.h"
#include "support/pictures.h"
#include "support/run.h"

// From the scratch folder.
#define RUN_THERE(...) RUN_PROGRAM_IN(scratch_path("."), touchstone_path(), __VA_ARGS__)

// A triangle whose clip starts 50 to one side of where it rests, and travels as far again.
static const char *traveller(const char *color)
{
    GltfFile file = triangle_file();
    ADD_FLOATS(&file, 1, 0, 2);
    ADD_FLOATS(&file, 3, 50, 0, 0, 100, 0, 0);
    return gltf_write(
        &file,
        test_printf(ONE_NODE(PLAIN_TRIANGLE
                             ", 'material': 0") ", 'materials': [{'pbrMetallicRoughness': {'baseColorFactor': %s}}],"
                                                " 'animations': [{'channels': [{'sampler': 0, 'target': {'node': 0, "
                                                "'path': 'translation'}}], 'samplers': [{'input': 1, 'output': 2}]}]",
                    color));
}

TEST(a_picture_without_a_name_replaces_nothing)
{
    const char *model = traveller("[1, 0, 0, 1]");
    scratch_write("model.png", "mine");
    assert_string_equal(RUN_THERE("render", model, "--size", "16x16").out, "model-2.png\n");
    assert_string_equal(RUN_THERE("render", model, "--size", "16x16").out, "model-3.png\n");
    assert_string_equal(read_text(scratch_path("model.png")), "mine");
    scratch_write("model_depth_0001.png", "mine");
    assert_string_equal(RUN_THERE("render", model, "--size", "16x16", "--frames", "0-1", "--pass", "depth").out,
                        "model-2_depth_0000.png\n");
    assert_contains(RUN_THERE("render", model, "--frames", "0-1", "--resume").err, "known name");
}

// Of the model's object, in a picture of 32 × 32.
static int pixels_covered(const char *model, const char *option, const char *value)
{
    RUN_OK("render", model, "--size", "32x32", option, value, "--pass", "object_id", "-o", scratch_path("ids.pfm"));
    Image ids = picture_read(scratch_path("ids.pfm"));
    int count = 0;
    for (int i = 0; i < 32 * 32; i++)
        count += ids.colors[i].r == 1;
    return count;
}

TEST(a_model_is_framed_for_the_pose_that_is_drawn)
{
    const char *model = traveller("[1, 0, 0, 1]");
    assert_in_range(pixels_covered(model, "--set", "objects.model.clip=null"), 250, 420);
    assert_in_range(pixels_covered(model, "--time", "0"), 250, 420);
    assert_in_range(pixels_covered(model, "--time", "3.3"), 250, 420);
    assert_in_range(pixels_covered(model, "--set", "objects.model.clip_offset=1.2"), 250, 420);
}

TEST(a_model_is_framed_with_its_morphs)
{
    GltfFile file = triangle_file();
    ADD_FLOATS(&file, 3, 0, 0, 0, 9, 0, 0, 0, 9, 0);
    const char *model = gltf_write(&file, ONE_NODE(PLAIN_TRIANGLE ", 'targets': [{'POSITION': 1}]"));
    assert_in_range(pixels_covered(model, "--set", "objects.model.morphs.0=1"), 250, 420);
    assert_in_range(pixels_covered(model, "--set", "objects.model.morphs.0={\"keys\": [[0, 0], [1, 1]]}"), 1, 8);
}

TEST(any_grey_stands_out_from_its_backdrop)
{
    static const float greys[] = {0.02f, 0.2f, 0.3f, 0.6f, 1};
    for (int i = 0; i < COUNT_OF(greys); i++) {
        RUN_OK("render", traveller(test_printf("[%g, %g, %g, 1], 'metallicFactor': 0", greys[i], greys[i], greys[i])),
               "--size", "32x32", "-o", scratch_path("it.png"));
        Image picture = picture_read(scratch_path("it.png"));
        assert_true(fabs(picture_value(&picture, 10, 20, 1) - picture_value(&picture, 30, 2, 1)) > 40);
    }
}
