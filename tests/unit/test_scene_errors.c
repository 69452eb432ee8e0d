// Mistakes in a scene: each is refused with its file, its path and a way out.
#include "support/scenes.h"

#define MESH "'meshes': {'m': {'positions': [0,0,0, 1,0,0, 0,1,0]}}, "
#define PROJECTION "'projection': [[1,0,0,0], [0,1,0,0], [0,0,-1.2,-2.2], [0,0,-1,0]]"

TEST(each_mistake_is_named)
{
    static const char *const cases[][2] = {
        {"[]", "scene.json: must be a scene"},
        {"{'version': 2, 'new': 1}", "version: this release reads version 1"},
        {"{'materials': {'blade': {'type': 'hot_metal', 'heat_intervall': 1}}}",
         "scene.json: materials.blade.heat_intervall: unknown key in a material of type hot_metal\n"
         "  did you mean 'heat_interval'?"},
        {"{'materials': {'a': {'smoothness': 1}}}", "it is a key of 'type': 'standard'"},
        {"{'materials': {'a': {'type': 'PBR'}}}", "did you mean 'pbr'?"},
        {"{'materials': {'a': {'color': 1}}}", "did you mean 'albedo'?"},
        {"{'camera': {'position': {'x': 1}}}", "must be a list of numbers, but is an object"},
        {"{'materials': [{}]}", "materials: must be entries by name"},
        {"{'materials': {'a': {'albedo': [255, 0, 0]}}}", "albedo.0: must be from 0 to 1, but is 255"},
        {"{'materials': {'a': {'albedo': 'red'}}}", "must be a colour"},
        {"{'materials': {'a': {'albedo_map': 'gone.png'}}}", "materials.a.albedo_map: there is no file"},
        {"{'materials': {'a': {'albedo_map': 'maps\\tiles.png'}}}", "was read as an escape"},
        {"{'materials': {'a': {'albedo_map': {'filter': 'nearest'}}}}", "needs a 'file' or a 'pattern'"},
        {"{'materials': {'a': {'wet': 2}}}", "materials.a.wet: must be from 0 to 1"},
        {"{'lights': [{'type': 'point'}, {'type': 'point', 'range': -5}]}",
         "lights.1.range: must be above 0, but is -5"},
        {"{'lights': [{'type': 'point', 'range': 1e-60}]}", "must be above 0"},
        {"{'lights': [{}]}", "lights.0: a light needs 'type'"},
        {"{'lights': [{'type': 'spot', 'inner_angle': 50}]}", "must be below 'outer_angle'"},
        {"{'lights': [{'type': 'spot', 'direction': [0, 0, 0]}]}", "cannot be all zeros"},
        {"{'lights': [{'type': 'spot', 'shadow': {'pcf': 4}}]}", "shadow.pcf: must be 1, 3, 5 or 7"},
        {"{'lights': [{'type': 'directional', 'shadow': {'splits': [9, 3]}}]}", "must rise"},
        {"{'image': {'width': 1.5}}", "image.width: must be a whole number, but is 1.5"},
        {"{'image': {'width': '64'}}", "but is the text '64'"},
        {"{'image': {'width': {'keys': [[0, 1]]}}}", "cannot be animated"},
        {"{'camera': {'position': [0, 1]}}", "must be a list of 3 numbers, but is a list of 2"},
        {"{'camera': {'position': [0, 0, 0]}}", "looks nowhere"},
        {"{'camera': {'position': [1e31, 0, 0]}}", "within 1e30"},
        {"{'camera': {'near': 0}}", "camera.near: must be at least"},
        {"{'camera': {'near': 300}}", "must be beyond"},
        {"{'camera': {'rotation': [0, 0, 0], 'target': [0, 0, 0]}}", "cannot be given together"},
        {"{'camera': {" PROJECTION "}}", "needs 'clip_depth'"},
        {"{'camera': {" PROJECTION ", 'clip_depth': '1_to_0'}}", "does not run that way"},
        {"{'camera': {'projection': [1,0,0,0, 0,1,0,0, 0,0,-1.2,-2.2, 0,0,-1,0]}}", "may be transposed"},
        {"{'camera': {'projection': [1,0,0,0, 0,-1,0,0, 0,0,-1,-1, 0,0,-0.1,0], 'clip_depth': '0_to_1'}}",
         "needs 'clip_y'"},
        {"{'camera': {'view': [2,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]}}", "scales or shears"},
        {"{'post': {'exposure': {'keys': [[1, 0], [0, 1]]}}}", "post.exposure.keys.1: this key is earlier"},
        {"{'post': {'exposure': {'keys': [[0, 100]]}}}", "post.exposure.keys.0.1: must be from -64 to 64"},
        {"{'post': {'exposure': {'keys': []}}}", "must be a list of [time, value]"},
        {"{'environment': 'studoi'}", "did you mean 'studio'?"},
        {"{'probes': [{'size': 100}]}", "a power of two"},
        {"{'meshes': {'m': {}}}", "needs a 'file', a 'shape' or 'positions'"},
        {"{'meshes': {'m': {'shape': 'sphere', 'raduis': 1}}}", "did you mean 'radius'?"},
        {"{'meshes': {'m': {'positions': [0,0,0], 'indices': [0,0,1]}}}", "meshes.m.indices.2: there is no vertex 1"},
        {"{'meshes': {'m': {'positions': [0,0,0, 1,0,0, 0,1,0], 'uvs': [0,0]}}}", "3 vertices need 6"},
        {"{'meshes': {'ball': {'shape': 'sphere'}}, 'objects': [{'mesh': 'bal'}]}", "did you mean 'ball'?"},
        {"{" MESH "'objects': [{'mesh': 'm', 'clip': 'Walk'}]}", "there is no clip of this model named 'Walk'"},
        {"{" MESH "'materials': {'p': {'type': 'particle'}}, 'objects': [{'mesh': 'm', 'material': 'p'}]}",
         "is for particles"},
        {"{'materials': {'p': {}}, 'particles': [{'material': 'p', 'list': []}]}",
         "particles.0.material: particles need"},
        {"{'objects': [{'matrix': [1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]}]}", "may be transposed"},
        {"{'objects': [{'name': 'a', 'parent': 'b'}, {'name': 'b', 'parent': 'a'}]}", "form a circle"},
        {"{'objects': [{'name': 'a'}, {'name': 'a'}, {'parent': 'a'}]}", "more than one object is named 'a'"},
        {"{'objects': [{'array': {'plan': 'x'}}]}", "there is no plan named 'x'"},
        {"{'test': {'ignore_materials': ['x']}}", "there is no material named 'x'"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(errors_with(cases[i][0], NULL), double_quoted(cases[i][1]));
}

TEST(one_run_lists_them_all)
{
    const char *errors = errors_with("{'imag': 1, 'meshes': {'m': {'shape': 'cube'}}, 'materials': {'a': {'metal': 1, "
                                     "'normal_map': 'gone.png'}}, 'lights': [{'type': 'sun'}]}",
                                     NULL);
    for (const char *const *place = CHOICES("imag:", "m.shape:", "a.metal:", "a.normal_map:", "0.type:"); *place;
         place++)
        assert_contains(errors, *place);
}

// Each of these would take minutes or many gigabytes if it were attempted.
TEST(what_is_past_a_limit_is_refused_before_the_work)
{
    const char *const *scenes =
        CHOICES("{'image': {'width': 100000}}", "{'image': {'samples': 1000000}}",
                "{'objects': [{'array': {'count': [2000000, 2000000, 2000000]}}]}",
                "{'objects': [{'array': {'count': 100000}}, {'parent': 0, 'scatter': {'count': 100000, 'chance': 0}}]}",
                "{'objects': [{'array': {'count': 100000}}], 'lights': [{'type': 'point', 'parent': 0, 'array': "
                "{'count': 100000}}]}",
                "{'objects': [{'array': {'count': 100}}], 'probes': [{'parent': 0}]}",
                "{'meshes': {'m': {'shape': 'sphere', 'segments': 256}}, 'objects': [{'mesh': 'm', 'array': {'count': "
                "200000}}]}");
    for (; *scenes; scenes++) {
        const char *errors = errors_with(*scenes, NULL);
        assert_true(strstr(errors, "limit") || strstr(errors, "must be from"));
    }
    Text chain = {test_arena()};
    for (int i = 0; i < 2000; i++)
        text_printf(&chain, "{'parent': %d}, ", i + 1);
    assert_contains(errors_with(test_printf("{'objects': [%s{}]}", chain.data), NULL), "parents of parents");
}

TEST(packed96_tells_255_materials_apart)
{
    Text materials = {test_arena()};
    for (int i = 0; i < 255; i++)
        text_printf(&materials, "'m%d': {}, ", i);
    const char *text = test_printf("{'gbuffer': 'packed96', 'materials': {%s}}", materials.data);
    assert_non_null(scene_with(text, NULL));
    assert_contains(errors_with(text, CHOICES("materials.more={}")), "this scene has 256");
}
