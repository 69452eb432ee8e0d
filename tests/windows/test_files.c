// Paths as Windows has them, and files that another program holds open.
#include "support/pictures.h"
#include "windows/shared.h"

TEST(roots_are_drives_and_shares)
{
    static const char *const cases[][3] = {
        {"C:\\art\\a.png", "C:\\art", "a.png"},
        {"C:\\a.png", "C:\\", "a.png"},
        {"C:a.png", "C:", "a.png"},
        {"art/maps\\a.png", "art/maps", "a.png"},
        {"\\\\server\\share\\a.png", "\\\\server\\share\\", "a.png"},
        {"\\\\?\\C:\\a.png", "\\\\?\\C:\\", "a.png"},
        {"\\\\?\\UNC\\server\\share\\a.png", "\\\\?\\UNC\\server\\share\\", "a.png"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(path_folder(cases[i][0], test_arena()), cases[i][1]);
        assert_string_equal(path_name(cases[i][0]), cases[i][2]);
    }
    assert_string_equal(path_beside("C:\\art\\a.json", "D:\\maps\\b.png", test_arena()), "D:/maps/b.png");
}

// Draws a scene in the folder, which has a texture below it and a shader with the line ends of Windows.
static void assert_works_in(const char *folder)
{
    const char *texture = scratch_path(test_printf("%s/карты/木.png", folder));
    RUN_OK("render", scratch_write("red.json", "{\"background\": [1, 0, 0]}"), "--size", "2x2", "-o", native(texture));
    scratch_write(test_printf("%s/é.glsl", folder),
                  "#define SWAP(c) \\\r\n    c.grb\r\n"
                  "void ts_surface(TsFragment f, inout TsSurface s) {\r\n    s.albedo = SWAP(s.albedo);\r\n}\r\n");
    const char *scene = scratch_write(test_printf("%s/сцена.json", folder),
                                      "// A ball.\r\n{" BALL ",\r\n\"materials\": {\"clay\": {\"albedo\": 1,\r\n"
                                      "\"albedo_map\": \"карты\\\\木.png\", \"shader\": \"é.glsl\"}}}\r\n");
    const char *out = scratch_path(test_printf("%s/new/🎨.pfm", folder));
    RUN_OK("render", native(scene), "--pass", "albedo", "-o", native(out));
    Image image = picture_read(out);
    assert_near(picture_value(&image, 12, 8, 0), 0, 0);
    assert_near(picture_value(&image, 12, 8, 1), 1, 0);
}

TEST(names_may_be_in_any_script)
{
    assert_works_in("Größe 日本");
    wchar_t path[1024];
    wcscpy(path, wide(native(scratch_path(""))));
    assert_int_not_equal(GetFileAttributesW(wcscat(path, L"Größe 日本\\new\\🎨.pfm")), INVALID_FILE_ATTRIBUTES);
    assert_contains(RUN_EXPECTING(2, "check", "нет.json").err, "нет.json");
}

TEST(paths_may_be_longer_than_260_characters)
{
    assert_works_in(test_printf("%0200d/%0200d/%0200d", 1, 2, 3));
}

TEST(a_path_may_start_in_each_way)
{
    const char *scene = native(write_ball("a.json")), *there = scratch_path(".");
    const char *const ways[] = {scene, test_printf("\\\\?\\%s", scene), scene + 2, test_printf("%.2sa.json", scene),
                                ".\\A.JSON"};
    for (int i = 0; i < COUNT_OF(ways); i++)
        run_expect(RUN_PROGRAM_IN(there, touchstone_path(), "check", ways[i]), 0, __FILE__, __LINE__);
}

TEST(wildcards_need_no_shell)
{
    write_ball("a1.json"), write_ball("a2.json"), write_ball("b.json");
    assert_contains(RUN_OK("test", native(scratch_path("a*.json")), "--golden", scratch_path("golden"), "--update").out,
                    "2 updated");
}

TEST(another_spelling_of_an_input_is_not_overwritten)
{
    const char *texture = scratch_path("map.png");
    RUN_OK("render", write_ball("plain.json"), "-o", texture);
    const char *scene = scratch_write("a.json", "{" BALL ", \"materials\": {\"clay\": {\"albedo_map\": \"map.png\"}}}");
    assert_contains(RUN_EXPECTING(2, "render", scene, "-o", native(scratch_path("MAP.PNG"))).err, "reads this file");
}

TEST(a_name_that_windows_forbids_is_refused)
{
    const char *scene = write_ball("a.json");
    assert_int_not_equal(RUN("render", scene, "-o", scratch_path("a.json:b.png")).status, 0);
    assert_string_equal(scratch_listing("."), "a.json\n");
}

static HANDLE hold(const char *path, DWORD sharing)
{
    HANDLE viewer = CreateFileW(wide(path), GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL);
    assert_ptr_not_equal(viewer, INVALID_HANDLE_VALUE);
    return viewer;
}

TEST(a_file_is_replaced_while_a_viewer_holds_it)
{
    const DWORD allowed[] = {SHARE_ALL, FILE_SHARE_READ | FILE_SHARE_DELETE, FILE_SHARE_READ | FILE_SHARE_WRITE};
    for (int i = 0; i < COUNT_OF(allowed); i++) {
        const char *path = scratch_write("held.png", "the old bytes");
        HANDLE viewer = hold(path, allowed[i]);
        scratch_write("held.png", "new");
        assert_string_equal(read_text(path), "new");
        char seen[32] = "";
        assert_true(ReadFile(viewer, seen, sizeof seen - 1, &(DWORD){0}, NULL));
        assert_string_equal(seen, allowed[i] & FILE_SHARE_DELETE ? "the old bytes" : "new");
        CloseHandle(viewer);
        assert_string_equal(scratch_listing("."), "held.png\n");
    }
}

TEST(a_viewer_that_forbids_every_change_is_an_error_that_harms_nothing)
{
    const char *path = scratch_write("held.png", "old");
    HANDLE viewer = hold(path, FILE_SHARE_READ);
    Report report = {0};
    assert_false(file_write_string(path, "new", &report));
    CloseHandle(viewer);
    assert_contains(report.text, "Another program has it open");
    assert_string_equal(read_text(path), "old");
    assert_string_equal(scratch_listing("."), "held.png\n");
}
