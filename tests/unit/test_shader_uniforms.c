// Uniforms as parameters: --set, packages, keyframes, the preview's controls, and how long a scene plays.
#include "load/controls.h"
#include "preview/routes.h"
#include "program/program.h"
#include "scene/length.h"
#include "support/shaders.h"

static const char shader[] = "struct Lamp { float power; vec3 tint; };\n"
                             "uniform float gain = 1.0; // [0.5, 8] How bright\n"
                             "uniform vec3 tint = vec3(0.25, 0.5, 1.0); // [color]\n"
                             "uniform vec2 steps[2] = vec2[](vec2(1, 2), vec2(3, 4));\n"
                             "uniform Lamp lamp = Lamp(1.0, vec3(1, 2, 3)), lamps[2];\n"
                             "uniform vec3 rotation, direction;\n"
                             "#ifndef SHOWN\n#define SHOWN gain * tint\n#endif\n" SURFACE("s.albedo = SHOWN;");

static Vec3 shown_at(double time, const char *const *overrides)
{
    scratch_write("it.glsl", shader);
    Color color = color_at(pass_of(scene_with(WALL, overrides), PASS_ALBEDO, (RenderRequest){time}), 8, 8);
    return (Vec3){color.r, color.g, color.b};
}

#define SHOWN(...) shown_at(0, SETTINGS(__VA_ARGS__))
#define IT "materials.it.uniforms."

TEST(set_changes_one_number_of_a_uniform_in_any_form)
{
    assert_vec3(SHOWN(IT "tint.1=0.75"), 0.25, 0.75, 1);
    assert_vec3(SHOWN(IT "tint.0=0", IT "tint.2=3", IT "tint.0=2"), 2, 0.5, 3);
    assert_vec3(SHOWN(IT "tint=2", IT "tint.0=1"), 1, 2, 2);
    assert_vec3(SHOWN(IT "tint=#ff0000", IT "tint.2=0.5"), 1, 0, 0.5);
    assert_vec3(SHOWN("materials.it.defines.SHOWN=vec3(steps[1], steps[0].y)", IT "steps.1.0=9"), 9, 4, 2);
    assert_vec3(SHOWN("materials.it.defines.SHOWN=lamp.power * lamp.tint", IT "lamp.tint.1=5"), 1, 5, 3);
    assert_vec3(
        SHOWN("materials.it.defines.SHOWN=lamps[1].power + lamps[1].tint", IT "lamps.1.tint.2=5", IT "lamps.1.power=2"),
        2, 2, 7);
    assert_vec3(shown_at(1, SETTINGS(IT "gain={\"keys\": [[0, 1], [2, 3]]}", IT "gain.keys.1.1=7")), 1, 2, 4);

    assert_contains(wall_errors(shader, SETTINGS(IT "tint.3=1")), "uniforms.tint.3: there is no such entry");
    assert_contains(wall_errors(shader, SETTINGS(IT "gain.0=1")), "uniforms.gain: this is one value");
    assert_contains(wall_errors(shader, SETTINGS(IT "gian=1")), "did you mean \"gain\"");
}

TEST(a_package_puts_its_sliders_behind_uniforms)
{
    scratch_write("looks/glow.glsl", shader);
    scratch_write("looks/glow.json",
                  double_quoted("{'sliders': {'glow': {'default': 0.5}}, 'material': {'type': 'unlit',"
                                " 'shader': 'glow.glsl', 'defines': {'SHOWN': 'gain * tint * lamp.power + lamp.tint'},"
                                " 'uniforms': {'gain': {'slider': 'glow', 'from': 0, 'to': 4}, 'tint': [1, 2, 3],"
                                " 'lamp': {'power': 10, 'tint': 0}}}}"));
    const char *packaged = "materials.it={\"package\": \"looks/glow.json\"}";
    assert_vec3(SHOWN(packaged), 20, 40, 60);
    assert_vec3(
        SHOWN(packaged, "materials.it.glow=1", IT "tint.1=0", IT "lamp.tint.0=0", "materials.it.defines.OTHER=1"), 40,
        0, 120);
    assert_vec3(SHOWN(packaged, IT "lamp.tint=1"), 21, 41, 61);
    assert_vec3(SHOWN(packaged, IT "tint=null"), 5, 10, 20);
}

static Control control_at(const Loaded *loaded, const char *path)
{
    Panels panels = panels_of(loaded, test_arena());
    for (int i = 0; i < panels.count; i++) {
        Controls controls = controls_of(loaded, &panels.items[i], test_arena());
        for (int k = 0; k < controls.count; k++)
            if (strcmp(controls.items[k].path, path) == 0)
                return controls.items[k];
    }
    test_fail("there is no control %s", path);
}

TEST(materials_effects_and_the_scene_have_controls)
{
    scratch_write("it.glsl", shader);
    scratch_write("plain.glsl", SURFACE(""));
    scratch_write("fade.glsl", "uniform int n = 3;\nvec4 ts_post(vec2 uv) { return vec4(n); }\n");
    Loaded loaded = load_text(WALL,
                              SETTINGS("shader=it.glsl", "uniforms.tint.0=1", "materials.plain.shader=plain.glsl",
                                       "post.effects=[\"fade.glsl\", \"fade.glsl\"]", "post.effects.1.uniforms.n=5"),
                              &(Report){0});
    assert_non_null(loaded.scene);
    const char *const values[][2] = {{IT "gain", "1"},
                                     {IT "lamp.tint", "[1, 2, 3]"},
                                     {IT "lamps.1.power", "0"},
                                     {"uniforms.tint", "[1, 0.5, 1]"},
                                     {"post.effects.0.uniforms.n", "3"},
                                     {"post.effects.1.uniforms.n", "5"}};
    for (int i = 0; i < COUNT_OF(values); i++)
        assert_string_equal(json_text(control_at(&loaded, values[i][0]).value, test_arena()), values[i][1]);
    const Param *gain = control_at(&loaded, IT "gain").param;
    assert_true(gain->slider.low == 0.5f && gain->slider.high == 8);
    assert_string_equal(gain->help, "How bright");
}

TEST(a_shader_that_reads_the_time_gives_a_scene_a_length)
{
    scratch_write("it.glsl", SURFACE("s.albedo = vec3(ts_time);"));
    assert_near(scene_length(scene_with(WALL, NULL), test_arena()), 4, 0);
    scratch_write("it.glsl", shader);
    assert_near(scene_length(scene_with(WALL, NULL), test_arena()), 0, 0);
    const Scene *keyed = scene_with(WALL, SETTINGS(IT "gain={\"keys\": [[0, 1], [2.5, 3]]}"));
    assert_near(scene_length(keyed, test_arena()), 2.5, 0);
}

static Session *open_wall(const char *text)
{
    scratch_write("it.glsl", text);
    Session *session =
        session_open(scratch_write("scene.json", double_quoted(WALL)), (Strings){0}, test_arena(), &(Report){0});
    assert_non_null(session);
    return session;
}

static const KeptLoad *edited(Session *session, const char *edit)
{
    return session_edited(session, (Strings){&edit, 1});
}

static uint64_t program_serial(const KeptLoad *load)
{
    return scene_pose(load->loaded.scene, 0, test_arena())->materials->shader.program->serial;
}

TEST(a_drag_keeps_the_program_and_a_saved_include_renews_it)
{
    scratch_write("all.glsl", shader);
    Session *session = open_wall("#include \"all.glsl\"\n");
    uint64_t serial = program_serial(session_saved(session)), stamp = session_stamp(session);
    for (int i = 0; i < 40; i++)
        assert_true(program_serial(edited(session, test_printf(IT "gain=%d", i))) == serial);

    scratch_write("all.glsl", "\n#include \"new.glsl\"\n");
    assert_true(session_stamp(session) != stamp);
    assert_contains(edited(session, IT "gain=2")->report.text, "all.glsl:2: ");
    stamp = session_stamp(session);
    scratch_write("new.glsl", shader);
    assert_true(session_stamp(session) != stamp);
    assert_true(program_serial(edited(session, IT "gain=2")) != serial);
}

TEST(the_page_cannot_have_a_shader_read_other_files)
{
    scratch_write(".aside/other.glsl", SURFACE(""));
    scratch_write(".aside/other.png", "not the scene's");
    Session *session = open_wall("uniform sampler2D ramp;\nuniform samplerCube sky;\n" SURFACE(""));
    const char *const edits[] = {"materials.it.shader=.aside/other.glsl", "shader=.aside/other.glsl",
                                 "post.effects=[\".aside/other.glsl\"]", IT "ramp=.aside/other.png",
                                 IT "sky.0=.aside/other.png"};
    for (int i = 0; i < COUNT_OF(edits); i++)
        assert_contains(edited(session, edits[i])->report.text, "not one of the scene's own files");
    assert_contains(edited(session, "materials.it.defines.MORE=1\n#include \"other.glsl\"")->report.text, "one line");
}

TEST(the_page_offers_every_uniform_and_saves_it)
{
    Session *session = open_wall(shader);
    session_saved(session);
    const char *body =
        test_printf("{\"overrides\": [\"" IT "direction.1=2\"], \"version\": \"%s\", \"panel\": \"materials.it\"}",
                    session->version);
    for (const char *const *name = CHOICES("describe", "save"); *name; name++) {
        Request request = {"POST",
                           test_printf("%sapi/%s", session->root, *name),
                           "localhost",
                           NULL,
                           "application/json",
                           bytes_of_string(body)};
        Reply reply;
        reply = route_follow(route_find(session, &request, &reply, test_arena()), session, &request, test_arena());
        assert_contains(test_printf("%.*s", (int)reply.body.size, reply.body.data),
                        **name == 'd' ? IT "rotation" : "scene.json");
    }
    assert_string_equal(json_text(control_at(&session_saved(session)->loaded, IT "direction").value, test_arena()),
                        "[0, 2, 0]");
}
