// The cache of compiled shaders, and doing without it and without the compilers.
#include "support/cache.h"
#include "support/run.h"
#include "support/shaders.h"
#include <stdio.h>
#include <stdlib.h>

static void overwrite(const char *path, const uint8_t *data, size_t size)
{
    assert_true(file_write(path, &(Bytes){data, size}, 1, &(Report){0}));
}

TEST(an_entry_with_any_byte_changed_or_missing_is_not_used)
{
    const char *folder = empty_cache();
    put("key", "a value");
    const char *path = entries(folder).items[0];
    Bytes sound = read_bytes(path);
    for (size_t i = 0; i < sound.size; i++) {
        uint8_t *changed = arena_copy(test_arena(), sound.data, sound.size, 1);
        changed[i] ^= 1 << i % 8;
        overwrite(path, changed, sound.size);
        assert_string_equal(get("key"), "nothing");
        overwrite(path, sound.data, i);
        assert_string_equal(get("key"), "nothing");
    }
    put("key", "a value");
    assert_string_equal(get("key"), "a value");
}

TEST(an_entry_under_the_name_of_another_is_not_used)
{
    const char *folder = empty_cache();
    put("one", "first");
    put("two", "second");
    Strings paths = entries(folder);
    assert_true(remove(paths.items[1]) == 0 && rename(paths.items[0], paths.items[1]) == 0);
    assert_string_equal(get("one"), "nothing");
    assert_string_equal(get("two"), "nothing");
}

TEST(a_shader_follows_its_includes_and_macros_and_outlives_a_damaged_cache)
{
    const char *folder = empty_cache(), *shader = "#include \"part.glsl\"\n" SURFACE("s.albedo.r = PART * MORE;");
    const char *const *twice = SETTINGS("materials.it.defines.MORE=2");
    scratch_write("part.glsl", "#define PART 3");
    assert_near(wall_albedo(shader, twice).colors->r, 6, 0);
    Strings made = entries(folder);
    assert_int_equal(made.count, process_find(process_c_compiler, test_arena()) ? 2 : 1); // SPIR-V and machine code
    for (int i = 0; i < made.count; i++)
        overwrite(made.items[i], read_bytes(made.items[i]).data, read_bytes(made.items[i]).size - 100);
    assert_near(wall_albedo(shader, twice).colors->r, 6, 0);
    assert_near(wall_pass(shader, SETTINGS("materials.it.defines.MORE=4"), PASS_ALBEDO).colors->r, 12, 0);
    scratch_write("part.glsl", "#define PART 5");
    assert_near(wall_pass(shader, twice, PASS_ALBEDO).colors->r, 10, 0);
}

static const Scene *operations_drawn(ShaderMode mode, Image *image)
{
    native_choose(mode);
    const Scene *scene = scene_load(&(LoadRequest){"tests/shaders/operations.json"}, test_arena(), &(Report){0}).scene;
    assert_non_null(scene);
    *image = pass_of(scene, PASS_HDR, (RenderRequest){0});
    return scene;
}

static Image operations_as_machine_code(void)
{
    Image compiled;
    if (!process_find(process_c_compiler, test_arena()))
        needs_linux("a C compiler");
    assert_true(wall_is_compiled(operations_drawn(SHADERS_COMPILED, &compiled)));
    return compiled;
}

TEST(machine_code_gives_the_bits_of_the_interpreter)
{
    Image compiled = operations_as_machine_code(), interpreted;
    operations_drawn(SHADERS_INTERPRETED, &interpreted);
    assert_true(same_bits(compiled, interpreted));
}

TEST(without_a_c_compiler_a_shader_gives_the_same_bits_and_without_glslang_a_remedy)
{
    Image compiled = operations_as_machine_code(), interpreted;
    const char *usual = test_printf("%s", getenv("PATH"));
    assert_int_equal(
        RUN_PROGRAM(PROCESS_SHELL("mkdir \"$1\" && ln -s $(which glslangValidator) \"$1\""), scratch_path("bin"))
            .status,
        0);
    empty_cache();
    setenv("PATH", scratch_path("bin"), true);
    bool is_compiled = wall_is_compiled(operations_drawn(SHADERS_COMPILED, &interpreted));
    setenv("PATH", scratch_path("nowhere"), true);
    Report report = {0};
    scene_load(&(LoadRequest){"tests/shaders/operations.json"}, test_arena(), &report);
    setenv("PATH", usual, true);
    assert_false(is_compiled);
    assert_true(same_bits(compiled, interpreted));
    assert_contains(report.text, "apt-get install glslang-tools");
}
