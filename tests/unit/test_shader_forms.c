// Shaders in HLSL and as ready SPIR-V, against their twins in GLSL; and pictures against a real GPU's.
#include "support/pictures.h"
#include "support/run.h"
#include "support/shaders.h"

static Image twin(const char *shader, Pass pass)
{
    Report report = {0};
    const char *const *set = SETTINGS(test_printf("materials.it.shader=%s", path_absolute(shader, test_arena())));
    const Scene *scene =
        scene_load(&(LoadRequest){"tests/shaders/twin.json", NULL, set, 1}, test_arena(), &report).scene;
    if (!scene)
        test_fail("%s", report.text);
    return pass_of(scene, pass, (RenderRequest){0});
}

static void assert_twin(const char *shader)
{
    const Pass passes[] = {PASS_ALBEDO, PASS_ROUGHNESS, PASS_HDR};
    for (int i = 0; i < COUNT_OF(passes); i++) {
        Image expected = twin("tests/shaders/twin.glsl", passes[i]);
        assert_true(color_at(expected, 5, 5).r > 0 && color_at(expected, 16, 16).r == 0);
        assert_true(same_bits(twin(shader, passes[i]), expected));
    }
}

TEST(each_hook_in_hlsl_gives_the_bits_of_its_twin)
{
    assert_twin("tests/shaders/twin.hlsl");
}

// The manual's commands.
TEST(a_spv_file_gives_the_bits_of_its_source)
{
    const char *const commands[] = {
        "-G -S frag -g -Od --aml --amb --keep-uncalled twin.glsl",
        "-V -D -e main -S frag -g -Od --aml --amb --keep-uncalled twin.hlsl",
        "-V -D -e main -S frag -g -Od --aml --amb -DTS_HOOKS=\"TS_SURFACE TS_LIGHT TS_INDIRECT TS_FINISH\" twin.hlsl"};
    const char *const files[] = {"src/program/touchstone.glsl", "src/program/touchstone.hlsl",
                                 "tests/shaders/twin.glsl", "tests/shaders/twin.hlsl"};
    for (int i = 0; i < COUNT_OF(files); i++)
        scratch_write(path_name(files[i]), read_text(files[i]));
    const char *compiler = shell_path(process_find("glslangValidator", test_arena()));
    for (int i = 0; i < COUNT_OF(commands); i++) {
        const char *script = test_printf("%s %s -o twin.spv", compiler, commands[i]);
        run_expect(run_launch(&(Launch){(const char *[]){NULL}, script, scratch_path(".")}), 0, __FILE__, __LINE__);
        assert_twin(scratch_path("twin.spv"));
    }
}

#define IN_HLSL "materials.it.shader=it.hlsl"

static Vec3 hlsl_albedo(const char *shader, const char *uniforms)
{
    scratch_write("it.hlsl", shader);
    Color got = *pass_with(WALL, SETTINGS(IN_HLSL, test_printf("materials.it.uniforms=%s", double_quoted(uniforms))),
                           PASS_ALBEDO)
                     .colors;
    return (Vec3){got.r, got.g, got.b};
}

static const char *hlsl_errors(const char *shader)
{
    scratch_write("it.hlsl", shader);
    return errors_with(WALL, SETTINGS(IN_HLSL));
}

TEST(a_uniform_in_hlsl_keeps_an_initialiser_of_plain_numbers)
{
    const char *shader =
        "struct Other { float gain; };\n"
        "float twice(float tint) { float gain = 2; return gain * tint; }\n"
        "// float gain = 7;\n"
        "float gain = -.5f, unset, list[2] = {1., 2e1};\n"
        "uniform float3\ntint : COLOR = float3(1, 0.25, 3), grey = 4;\n"
        "cbuffer Look : register(b0) { bool on = true; int steps = -3; float2x2 m = {1, 2, 3, 4}; }\n" SURFACE(
            "s.albedo = on ? float3(gain + unset + list[0] * list[1], tint.y * grey.z * steps, m[0][1]) : 9;");
    assert_vec3(hlsl_albedo(shader, "{}"), 19.5, -3, 2);
    assert_vec3(hlsl_albedo(shader, "{'gain': 1, 'm': [1, 2, 3, 4]}"), 21, -3, 3);
    assert_vec3(hlsl_albedo(shader, "{'on': false}"), 9, 9, 9);
}

TEST(any_other_initialiser_needs_a_value_from_the_scene)
{
    const char *const cases[] = {"float x = 1.0 / 3.0;",
                                 "float x = 4 -1;",
                                 "#define X 2\nfloat x = X;",
                                 "float x = 0x10;",
                                 "float x = 010;",
                                 "#define MAKE(name) float name = 2;\nMAKE(x)",
                                 "float x = sqrt(4);",
                                 "#if 1\nfloat x = 1;\n#else\nfloat x = 2;\n#endif"};
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(hlsl_errors(test_printf("%s\n" SURFACE("s.albedo = x;"), cases[i])), "x: HLSL keeps");
    assert_vec3(hlsl_albedo("float x = 1.0 / 3.0;\n" SURFACE("s.albedo = x;"), "{'x': 2}"), 2, 2, 2);
}

TEST(hlsl_keeps_its_own_meanings)
{
    const char *grey = "{'t': {'pattern': 'checker', 'size': 8}}";
    assert_vec3(
        hlsl_albedo(
            "float one = 1;" SURFACE(
                "float nan = sqrt(-one);\n"
                "s.albedo = float3(ldexp(3, 2 * one), min(one, nan) + min(nan, one), max(2, nan) + max(nan, 3));"),
            "{}"),
        12, 2, 5);
    assert_vec3(
        hlsl_albedo("namespace N { float k = 2; }\nfloat shown <string name = \"a\"; float low = 0;> = 3;\n"
                    "struct L { bool on; }; ConstantBuffer<L> l;" SURFACE("s.albedo = float3(N::k, shown, l.on);"),
                    "{'on': true}"),
        2, 3, 1);
    // The checker's mean is a half.
    assert_vec3(hlsl_albedo("sampler2D t;" SURFACE("s.albedo = tex2Dlod(t, float4(f.uv, 0, 9)).rgb > 0.4;"), grey), 1,
                1, 1);
    assert_vec3(hlsl_albedo("Texture2D t; SamplerState p; SamplerComparisonState c;" SURFACE(
                                "s.albedo = float3(t.SampleCmpLevelZero(c, f.uv, 0.1), t.SampleCmpLevelZero(c, f.uv, "
                                "0.9), t.SampleLevel(p, f.uv, 9).r > 0.4);"),
                            grey),
                1, 0, 1);
}

TEST(a_mistake_in_hlsl_is_reported_at_its_own_file_and_line)
{
    scratch_write("lib/part.hlsli", "#pragma once\n\nfloat part() { return nothing; }\n");
    const char *const cases[][2] = {
        {"\n#include \"lib/part.hlsli\"\n", "lib/part.hlsli:3: 'nothing'"},
        {"\n\n" SURFACE("s.albedo = absent;"), "it.hlsl:4: 'absent'"},
        {"\n" SURFACE("s.albedo = (1;"), "it.hlsl:3"},
        {"\nvoid ts_surface(TsFragment f, in TsSurface s) { s.albedo = 1; }", "it.hlsl:2: this must be declared as"},
        {"RWTexture2D<float4> target;\n" SURFACE("target[int2(0, 0)] = 1;"), "it.hlsl:3: shaders cannot use images"},
        {"float3 ts_finish(TsFragment f, TsSurface s, float3 c) {\nclip(c.r);\nreturn c; }",
         "it.hlsl:2: ts_finish cannot discard"}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(hlsl_errors(cases[i][0]), cases[i][1]);
}

TEST(four_shaders_draw_what_an_h200_drew)
{
    const char *const names[] = {"clouds", "march", "grid", "highlight"};
    const char *wall = shared_path("shaders/wall.json");
    for (int i = 0; i < COUNT_OF(names); i++) {
        const char *const *set = SETTINGS(test_printf("materials.it.shader=%s.glsl", names[i]));
        const Scene *scene = scene_load(&(LoadRequest){wall, NULL, set, 1}, test_arena(), &(Report){0}).scene;
        assert_non_null(scene);
        Image ours =
            render_scene(scene, &(RenderRequest){.as_bytes = PASS_BIT(PASS_COLOR)}, test_arena()).bytes[PASS_COLOR];
        Image theirs = picture_read(shared_path(test_printf("shaders/pictures/%s.gpu.png", names[i])));
        assert_true(ours.width == theirs.width && ours.height == theirs.height);
        int unlike = 0;
        for (size_t at = 0; at < 4 * image_pixel_count(&ours); at += 4) {
            bool differs = false;
            for (size_t k = at; k < at + 3; k++)
                differs |= abs(ours.bytes[k] - theirs.bytes[k]) > 2;
            unlike += differs;
        }
        print_message("%s: %d pixels differ by more than 2 codes\n", names[i], unlike);
        assert_in_range(unlike, 0, 30);
    }
}
