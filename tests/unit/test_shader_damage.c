// No shader, however damaged or extreme, may crash or hang the program.
#include "fuzz/spirv_checks.h"
#include "support/isas.h"
#include "support/shaders.h"

static Bytes compiled(const char *path)
{
    Report report = {0};
    const UserShader *shader = shader_load(&(SourceRequest){path}, test_arena(), test_arena(), &report);
    if (!shader)
        test_fail("%s", report.text);
    return (Bytes){(const uint8_t *)shader->module.words, sizeof(uint32_t) * (size_t)shader->module.word_count};
}

TEST(damaged_spirv_is_refused_or_drawn)
{
    enum { TRIES = 150 };
    const char *const shaders[] = {"tests/shaders/operations.glsl", "tests/shaders/kinds.glsl",
                                   "tests/shaders/twin.hlsl"};
    for (int i = 0; i < COUNT_OF(shaders); i++) {
        Bytes sound = compiled(shaders[i]);
        assert_true(check_spirv(sound, scratch_path("it.spv")));
        uint32_t *words = NEW(test_arena(), uint32_t, sound.size / sizeof *words);
        int drawn = 0;
        for (uint32_t seed = 0; seed < TRIES; seed++) {
            memcpy(words, sound.data, sound.size);
            damage_spirv(words, (int)(sound.size / sizeof *words), seed);
            size_t size = seed % 16 ? sound.size : (size_t)((float)sound.size * RANDOM(seed));
            drawn += check_spirv((Bytes){(const uint8_t *)words, size}, scratch_path("it.spv"));
        }
        assert_in_range(drawn, TRIES / 10, TRIES * 9 / 10);
    }
}

static const char *repeated(const char *format, int count)
{
    Text text = {test_arena()};
    for (int i = 1; i <= count; i++)
        text_printf(&text, format, i, i - 1, i - 1, i);
    return text.data;
}

TEST(a_shader_past_a_limit_is_refused)
{
    const char *const cases[][2] = {
        {test_printf(SURFACE("%ss.albedo.r = 1.0;"), repeated("if (f.uv.x < %d.0)\n", 300)), "too deep"},
        {test_printf("float f0(float x) { return x; }\n%s" SURFACE("s.albedo.r = f300(f.uv.x);"),
                     repeated("float f%d(float x) { return f%d(x); }\n", 300)),
         "too deep"},
        {test_printf(SURFACE("%ss.albedo.r += 1.0;"), repeated("for (float i = 0.0; i < f.uv.x + %d.0; i++)\n", 30)),
         "past the limit"},
        {SURFACE("float big[100000]; big[int(f.pixel.x)] = 1.0; s.albedo.r = big[3];"), "more than 65,536 numbers"},
        {SURFACE("float big[20000]; for (int i = 0; i < int(f.pixel.x); i++) big[i] = 1.0; s.albedo.r = "
                 "big[int(f.pixel.y)];"),
         "16,000 numbers at once"},
        {test_printf("%s" SURFACE(""), repeated("uniform float u%d;\n", 257)), "limit of 256 uniforms"},
        {test_printf("struct S0 { float x; };\n%suniform S11 tree;\n" SURFACE(""),
                     repeated("struct S%d { S%d a; S%d b; };\n", 11)),
         "4096 in all"},
        {test_printf(
             "float g0;\n%svec3 ts_finish(TsFragment f, TsSurface s, vec3 c) {\n%s; g40 = c.r; return c * g0; }",
             repeated("float g%d;\n", 40), repeated("/* %d, after %d */ g%d = g%d;\n", 40)),
         "a chain of more than 16"},
        {"uniform A { float x; } a; uniform B { float x; } b;\n" SURFACE(""), "two uniforms are named \"x\""}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(wall_errors(cases[i][0], NULL), cases[i][1]);
}

TEST(a_long_turn_of_a_loop_counts_as_several)
{
    scratch_write("it.glsl", test_printf(SURFACE("for (int i = 0; i < 99000; i++) {\n%s}"),
                                         repeated("s.albedo = s.albedo.yzx * f.uv.x + %d.0;\n", 4000)));
    Report report = {0};
    pass_of(scene_with(WALL, SETTINGS("image.width=2", "image.height=2")), PASS_HDR,
            (RenderRequest){.report = &report});
    assert_contains(report.text, "it.glsl:2: this loop does not end");
}

TEST(headers_that_include_one_another_many_times_are_read_once)
{
    for (int i = 1; i <= 24; i++)
        scratch_write(test_printf("h%d.glsl", i),
                      test_printf(i % 2 ? "// a\n#ifndef H%d\n#define H%d\n%sconst int c%d = 1;\n#endif // H\n"
                                        : "#pragma once\n// %d %d\n%sconst int c%d = 1;\n",
                                  i, i, i > 1 ? repeated("#include \"h%d.glsl\"\n", i - 1) : "", i));
    const char *shader =
        "#if 0\n#include \"h24.glsl\"\n#elif 1\n#include \"h24.glsl\"\n%s#endif\n" SURFACE("s.albedo.r = c1 + c24;");
    assert_near(wall_pass(test_printf(shader, ""), NULL, PASS_ALBEDO).colors->r, 2, 0);
    assert_contains(wall_errors(test_printf("#if 0\n#include \"h3.glsl\"\n#elif 1\nint x = y;\n#endif\n"), NULL),
                    "it.glsl:4: 'y'");
}

static void assert_finite(Image image, const char *setting)
{
    for (const Color *c = image.colors; c < image.colors + image_pixel_count(&image); c++)
        if (!isfinite(c->r + c->g + c->b + c->a))
            test_fail("with %s, a pixel is (%g, %g, %g, %g)", setting, c->r, c->g, c->b, c->a);
}

// Each number that a hook hands to the renderer takes each odd value in some pixel.
#define ODD_HOOKS                                                                                                     \
    "uniform float one = 1.0; uint state;\n"                                                                          \
    "float odd() { state = state * 1664525u + 1013904223u; float x = 1.0 / (one - 1.0);\n"                            \
    "    return float[](x, -x, x - x, 3e38, -3e38, 1e-44, 0.0, -1.0, 1e15, 0.5, 0.5, 0.5, 0.2, 0.2, 1.0, 1.0)[state " \
    ">> 28]; }\n"                                                                                                     \
    "vec3 odd3() { return vec3(odd(), odd(), odd()); }\n"                                                             \
    "TsSurface surface() { return TsSurface(odd3(), odd(), odd3(), odd3(), odd(), odd(), odd()); }\n" SURFACE(        \
        "state = uint(f.pixel.x * 7919.0 + f.pixel.y * 104729.0); s = surface();") "void ts_light(TsFragment f, "     \
                                                                                   "TsSurface s, TsLight l, inout "   \
                                                                                   "TsReflected r) {\n"               \
                                                                                   "    l.direction = odd3(); "       \
                                                                                   "l.color = odd3(); l.type = "      \
                                                                                   "int(odd()); ts_base_light(f, "    \
                                                                                   "surface(), l, r); }\n"            \
                                                                                   "void ts_indirect(TsFragment f, "  \
                                                                                   "TsSurface s, inout TsReflected "  \
                                                                                   "r) {\n"                           \
                                                                                   "    ts_base_indirect(f, "         \
                                                                                   "surface(), r); r.diffuse += "     \
                                                                                   "ts_ambient(odd3()) + "            \
                                                                                   "ts_reflection(odd3(), odd3(), "   \
                                                                                   "odd()).rgb; }\n"                  \
                                                                                   "vec3 ts_finish(TsFragment f, "    \
                                                                                   "TsSurface s, vec3 c) { return "   \
                                                                                   "odd() > 0.4 ? c : odd3(); }\n"

TEST(what_is_not_finite_stays_out_of_the_picture)
{
    const char *const cases[] = {"materials.it.type=pbr",
                                 "materials.it.type=fabric",
                                 "materials.it.type=hair",
                                 "materials.it.type=blinn_phong",
                                 "materials.it.type=standard",
                                 "materials.it.alpha_mode=blend",
                                 "materials.it.alpha_mode=sorted",
                                 "materials.it.alpha_mode=dither",
                                 "gbuffer=packed96",
                                 "image.samples=4",
                                 "post.bloom=true",
                                 "post.tonemap=aces"};
    const char *lights = double_quoted(
        "lights=[{'type': 'point', 'position': [0, 0, 2]}, {'type': 'directional', 'direction': [0, -1, -1]}]");
    native_choose(SHADERS_INTERPRETED);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *const *settings = SETTINGS("materials.it.type=pbr", "materials.it.albedo=0.5", "environment=sky",
                                               cases[i], "probes=[{\"position\": [0, 0, 1], \"size\": 64}]", lights);
        Image first = {0};
        for (Isa isa = 0; isa < ISA_COUNT && test_choose_isa(isa); isa++) {
            Image image = wall_pass(ODD_HOOKS, settings, PASS_COLOR), light = wall_pass(ODD_HOOKS, settings, PASS_HDR);
            assert_finite(light, cases[i]);
            first = isa ? first : image;
            if (!same_bits(first, image))
                test_fail("with %s, %s draws other bits", cases[i], isa_names[isa]);
        }
    }
}

TEST(what_is_not_finite_does_not_come_through_the_other_hooks)
{
    const char *shader = path_absolute("tests/shaders/not_finite.glsl", test_arena());
    const char *const cases[] = {"defines.VERTICES=1", test_printf("post.effects=[{\"shader\": \"%s\"}]", shader)};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *const *set = SETTINGS(test_printf("shader=%s", shader), cases[i], "image.width=48",
                                          "image.height=32", "image.samples=1");
        const Scene *scene =
            scene_load(&(LoadRequest){"scenes/lava.json", NULL, set, 5}, test_arena(), &(Report){0}).scene;
        assert_non_null(scene);
        assert_finite(pass_of(scene, PASS_HDR, (RenderRequest){.time = 1}), cases[i]);
        assert_finite(pass_of(scene, PASS_COLOR, (RenderRequest){.time = 1}), cases[i]);
    }
}
