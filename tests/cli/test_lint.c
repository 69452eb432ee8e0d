// `lint` names the line of each known hazard, says nothing of sound shaders, and writes what other programs can read.
#include "base/text.h"
#include "image/read.h"
#include "support/run.h"
#include <cjson/cJSON.h>
#include <string.h>

#define HAZARDS "tests/shaders/hazards/"

static const char flat_scene[] = HAZARDS "flat.json", lit_scene[] = HAZARDS "lit.json";

static Strings files_in(const char *folder, const char *extension)
{
    Strings names = {0}, paths = {0};
    assert_true(folder_list(folder, test_arena(), &names, &(Report){0}));
    for (int i = 0; i < names.count; i++)
        if (path_has_extension(names.items[i], extension))
            ARRAY_PUSH(test_arena(), &paths, path_join(folder, names.items[i], test_arena()));
    return paths;
}

// "name:line kind" for each line of a shader, and of the file that it includes, that ends in "// finding: kind".
static void add_expected(const char *path, Strings *expected)
{
    const char *line = read_text(path);
    for (int number = 1; *line; number++, line = strchr(line, '\n') + 1) {
        const char *text = test_printf("%.*s", (int)strcspn(line, "\n"), line), *mark = strstr(text, "// finding: ");
        if (mark)
            ARRAY_PUSH(test_arena(), expected, test_printf("%s:%d %s", path_name(path), number, strchr(mark, ':') + 2));
        if (string_starts_with(text, "#include \""))
            add_expected(path_beside(path, test_printf("%.*s", (int)strlen(text) - 11, text + 10), test_arena()),
                         expected);
    }
}

static void check_hazard(const char *scene, const char *shader, bool is_effect)
{
    const char *file = path_absolute(shader, test_arena());
    const char *use =
        is_effect ? test_printf("post.effects=[{\"shader\": \"%s\"}]", file) : test_printf("shader=%s", file);
    const char *mend = is_effect ? "post.effects.0.defines={\"MENDED\": 1}" : "defines={\"MENDED\": 1}";
    ProcessResult found = RUN("lint", scene, "--time", "1", "--profile", "mobile", "--set", use, "--json");
    Strings expected = {0};
    add_expected(shader, &expected);
    cJSON *root = cJSON_Parse(found.out), *findings = cJSON_GetObjectItem(root, "findings");
    int right = 0, count = cJSON_GetArraySize(findings);
    for (int i = 0; i < count; i++) {
        const cJSON *finding = cJSON_GetArrayItem(findings, i);
        const char *got = test_printf("%s:%d %s", path_name(cJSON_GetObjectItem(finding, "file")->valuestring),
                                      cJSON_GetObjectItem(finding, "line")->valueint,
                                      cJSON_GetObjectItem(finding, "kind")->valuestring);
        for (int k = 0; k < expected.count; k++)
            right += strcmp(got, expected.items[k]) == 0;
    }
    cJSON_Delete(root);
    if (found.status != 1 || right != count || right != expected.count)
        test_fail("%s: %s%s", shader, found.out, found.err);
    RUN_OK("lint", scene, "--time", "1", "--profile", "mobile", "--set", use, "--set", mend);
}

static int check_hazards(const char *scene, const char *folder, const char *extension)
{
    Strings shaders = files_in(folder, extension);
    for (int i = 0; i < shaders.count; i++)
        check_hazard(scene, shaders.items[i], strcmp(path_name(folder), "effects") == 0);
    return shaders.count;
}

TEST(each_hazard_is_found_on_its_line_and_not_once_it_is_mended)
{
    int count = check_hazards(flat_scene, HAZARDS "flat", ".glsl") +
                check_hazards(flat_scene, HAZARDS "flat", ".hlsl") + check_hazards(lit_scene, HAZARDS "lit", ".glsl") +
                check_hazards(lit_scene, HAZARDS "effects", ".glsl");
    assert_true(count >= 40);
}

static void check_silent(const char *scene)
{
    RUN_OK("lint", scene, "--size", "160x90", "--time", "1", "--profile", "mobile");
}

TEST(shipped_scenes_have_no_findings)
{
    int count = 0;
    for (const char *const *folder = (const char *const[]){"scenes", "tests/gpu/scenes", NULL}; *folder; folder++) {
        Strings scenes = files_in(*folder, ".json");
        for (int i = 0; i < scenes.count; i++)
            if (strstr(read_text(scenes.items[i]), "\"shader\""))
                check_silent(scenes.items[i]), count++;
    }
    assert_true(count >= 10);
    RUN_OK("lint", "scenes/toon.json", "--size", "64x540"); // where its lines are a pixel and a half wide
}

TEST(starters_have_no_findings)
{
    Strings starters = files_in("src/starter/files", ".glsl");
    assert_true(starters.count > 0);
    for (int i = 0; i < starters.count; i++) {
        const char *name = path_stem(starters.items[i], test_arena());
        const char *scene = scratch_path(test_printf("%s.json", name));
        RUN_OK("new", test_printf("%s_shader", name), "-o", scene);
        check_silent(scene);
    }
}

TEST(the_manuals_examples_have_no_findings)
{
    int count = 0;
    for (const char *const *page = (const char *const[]){"README.md", "docs/shaders.md", NULL}; *page; page++) {
        for (const char *at = read_text(*page); (at = strstr(at, "```glsl\n")); count++) {
            at += strlen("```glsl\n");
            const char *file = scratch_write("example.glsl", test_printf("%.*s", (int)(strstr(at, "```") - at), at));
            RUN_OK("lint", lit_scene, "--set", test_printf("shader=%s", file));
        }
    }
    assert_true(count >= 4);
}

// Its shader takes the root of a negative number in the four columns on the left.
static const char *faulty_scene(void)
{
    scratch_write("a&b.glsl", "void ts_surface(TsFragment f, inout TsSurface s) {\n"
                              "    s.albedo = vec3(0.1 * sqrt(f.pixel.x - 4.0));\n}\n");
    const char *flat = read_text(flat_scene);
    return scratch_write("scene.json", test_printf("{\"shader\": \"a&b.glsl\",%s", flat + 1));
}

TEST(a_finding_is_printed_as_a_compiler_would_and_its_probe_runs)
{
    const char *out = RUN_EXPECTING(1, "lint", faulty_scene()).out;
    assert_true(string_starts_with(out, test_printf("%s:2: warning: sqrt(-", scratch_path("a&b.glsl"))));
    assert_contains(out, "[undefined]\n");
    assert_contains(out, "it changes 384 pixels: touchstone probe ");
    const char *words = strstr(out, "touchstone probe ") + strlen("touchstone ");
    const char *probe = test_printf("%s %.*s", shell_path(touchstone_path()), (int)strcspn(words, "\n"), words);
    assert_contains(run_expect(RUN_SCRIPT(probe), 0, __FILE__, __LINE__).out, "a&b.glsl");
}

TEST(junit_and_the_picture_hold_the_finding)
{
    const char *scene = faulty_scene(), *junit = scratch_path("lint.xml"), *marks = scratch_path("marks.png");
    RUN_EXPECTING(1, "lint", scene, "--junit", junit, "-o", marks);
    assert_contains(read_text(junit), "a&amp;b.glsl:2");
    assert_contains(read_text(junit), "failures=\"1\"");
    Image picture;
    assert_true(image_read(marks, test_arena(), &picture, &(Report){0}));
    const uint8_t *marked = picture.bytes + 4 * 96 * 90, *plain = marked + 4 * 50;
    assert_true(marked[0] > 2 * marked[1]);
    assert_true(plain[0] && plain[0] == plain[1] && plain[1] == plain[2]);

    assert_contains(RUN_OK("lint", flat_scene, "--junit", junit, "--json").out, "\"findings\"");
    assert_contains(read_text(junit), "failures=\"0\"");
    scratch_write("a&b.glsl", "not a shader");
    RUN_EXPECTING(2, "lint", scene, "--junit", junit);
    assert_false(file_exists(junit));
}

TEST(no_input_is_written_over)
{
    const char *scene = faulty_scene(), *shader = scratch_path("a&b.glsl"), *texture = scratch_path("texture.png");
    RUN_OK("render", scene, "-o", texture);
    const char *const inputs[] = {scene, shader, texture};
    for (int i = 0; i < COUNT_OF(inputs); i++) {
        uint64_t before = file_hash(0, inputs[i]);
        for (int k = 0; k < 2; k++)
            RUN_EXPECTING(2, "lint", scene, "--set", "materials.it.albedo_map=texture.png", k ? "-o" : "--junit",
                          inputs[i]);
        assert_true(file_hash(0, inputs[i]) == before);
    }
}

TEST(a_loop_that_never_ends_anywhere_is_bad_input)
{
    const char *scene = faulty_scene();
    scratch_write("a&b.glsl", "void ts_surface(TsFragment f, inout TsSurface s) {\n"
                              "    while (s.albedo.r >= 0.0) s.albedo.r += f.uv.x;\n}\n");
    assert_contains(RUN_EXPECTING(2, "lint", scene, "--size", "8x8").err, "a&b.glsl:2");
}
