// A model that is judged by its own camera and lights. An export of a scene serves as the model.
#include "support/run.h"

static const char *staged(void)
{
    const char *scene = scratch_write(
        "staged.json", "{\"image\": {\"width\": 96, \"height\": 48}, \"camera\": {\"position\": [0, 2, 4]},"
                       " \"meshes\": {\"floor\": {\"shape\": \"plane\", \"size\": 6}, \"box\": {\"shape\": \"box\"}},"
                       " \"objects\": [{\"name\": \"Floor\", \"mesh\": \"floor\"},"
                       "               {\"name\": \"Crate\", \"mesh\": \"box\", \"position\": [0, 0.5, 0]}],"
                       " \"lights\": [{\"name\": \"Sun\", \"type\": \"directional\", \"direction\": [-2, -2, -1],"
                       "               \"intensity\": 0.7}]}");
    RUN_OK("export", scene, "-o", scratch_path("out"));
    return scratch_path("out/scene.gltf");
}

#define DRAW(...)                                                                                       \
    (RUN_OK("render", scratch_path("staged.json"), "-o", scratch_path("drawn/scene.png"), __VA_ARGS__), \
     scratch_path("drawn/scene.png"))

TEST(a_model_is_judged_as_it_was_staged)
{
    const char *model = staged(), *picture = DRAW("--time", "0");
    assert_string_equal(RUN_OK("compare", "--scene", model, picture).err, "");
    RUN_OK("test", model, "--size", "96x48", "--pictures", scratch_path("drawn"));
    RUN_OK("render", model, "--camera", "camera", "--set", "image.height=48", "-o", scratch_path("own.png"));
    RUN_OK("compare", "--scene", scratch_path("staged.json"), scratch_path("own.png"));
    assert_contains(RUN_EXPECTING(2, "render", model, "--camera", "camrea", "-o", scratch_path("own.png")).err,
                    "\"camera\"");

    RUN_OK("render", model, "--size", "96x48", "-o", scratch_path("studio.png"));
    assert_contains(RUN_EXPECTING(1, "compare", "--scene", model, scratch_path("studio.png")).out, "--camera");
    RUN_OK("compare", "--scene", model, scratch_path("studio.png"), "--camera", "none");
}

TEST(its_lights_can_cast_shadows)
{
    const char *model = staged(), *picture = DRAW("--set", "lights.Sun.shadow.size=256");
    RUN_EXPECTING(1, "compare", "--scene", model, picture);
    RUN_OK("compare", "--scene", model, picture, "--set", "objects.model.shadows.Sun.size=256");
    RUN_OK("compare", "--scene", model, DRAW("--set", "lights.Sun.shadow=true"), "--set",
           "objects.model.shadows={\"*\": true}");
    assert_contains(RUN_EXPECTING(2, "check", model, "--set", "objects.model.shadows.Sn=true").err, "\"Sun\"");
    assert_contains(RUN_EXPECTING(2, "check", model, "--set", "objects.model.shadows.Sun.pcf=2").err,
                    "shadows.Sun.pcf");
}

TEST(a_failure_names_its_nodes)
{
    const char *model = staged(),
               *text = RUN_EXPECTING(1, "compare", "--scene", model, DRAW("--set", "objects.Crate=null")).out;
    assert_contains(text, "nodes: model/Crate");
    assert_contains(text, "the node model/Crate is missing");
    assert_contains(RUN_OK("probe", model, "48", "18", "--camera", "0", "--size", "96x48").out, "model/Crate");
}

TEST(a_picture_of_another_shape_than_the_camera_gets_a_warning)
{
    const char *model = staged(), *picture = DRAW("--size", "48x48");
    assert_contains(RUN_OK("compare", "--scene", model, picture).err, "aspect ratio of 2");
    assert_contains(RUN_OK("test", model, "--size", "48x48", "--pictures", scratch_path("drawn")).err,
                    "aspect ratio of 2");
}
