#include "support/test.h"

#include <unistd.h>

TEST(writing_joins_pieces_and_makes_folders)
{
    Report report = {0};
    const char *path = scratch_path("a/b ü/c.txt");
    const Bytes pieces[] = {{(const uint8_t *)"one", 3}, {NULL, 0}, {(const uint8_t *)"two", 3}};
    assert_true(file_write(path, pieces, 3, &report));
    assert_string_equal(read_text(path), "onetwo");
}

TEST(writing_goes_through_a_link_even_to_a_missing_file)
{
    assert_int_equal(symlink("real", scratch_path("link")), 0);
    scratch_write("link", "first");
    scratch_write("link", "second");
    assert_string_equal(read_text(scratch_path("real")), "second");
    assert_true(file_is_same(scratch_path("link"), scratch_path("real")));
}

TEST(replacing_changes_the_stamp)
{
    const char *path = scratch_write("a", "old");
    uint64_t stamp = file_stamp(path);
    scratch_write("a", "new");
    assert_int_not_equal(file_stamp(path), stamp);
    assert_int_equal(file_stamp(scratch_path("missing")), 0);
    assert_string_equal(scratch_listing(""), "a\n");
}

TEST(nothing_shows_before_the_finish)
{
    Report report = {0};
    Arena arena = {0};
    const char *path = scratch_write("a", "old");
    file_append(file_begin(path, &arena, &report), "lost", 4);
    arena_reset(&arena);
    FileWriter *writer = file_begin(path, &arena, &report);
    file_append(writer, "new", 3);
    file_append(writer, "er", 2);
    assert_string_equal(read_text(path), "old");
    assert_true(file_finish(writer, &report));
    arena_free(&arena);
    assert_string_equal(read_text(path), "newer");
    assert_string_equal(scratch_listing(""), "a\n");
}

TEST(wrong_paths_are_bad_input)
{
    Report report = {0};
    Bytes bytes;
    scratch_write("file", "");
    assert_false(file_write_string(scratch_path("file/below"), "", &report));
    assert_false(file_write_string(scratch_path(""), "", &report));
    assert_false(file_read(scratch_path("missing"), test_arena(), &bytes, &report));
    assert_false(file_read(scratch_path(""), test_arena(), &bytes, &report));
    assert_int_equal(report.error_count, 4);
    assert_int_equal(report.status, STATUS_BAD_INPUT);
}

TEST(a_listing_is_sorted_and_leaves_hidden_files_out)
{
    Report report = {0};
    Strings names;
    scratch_write("b", ""), scratch_write(".hidden", ""), scratch_write("a/inner", "");
    assert_true(folder_list(scratch_path(""), test_arena(), &names, &report));
    assert_int_equal(names.count, 2);
    assert_string_equal(names.items[0], "a");
    assert_string_equal(names.items[1], "b");
}

TEST(a_temporary_folder_goes_with_its_arena_but_spares_what_it_links_to)
{
    Report report = {0};
    Arena arena = {0};
    const char *folder = test_printf("%s", folder_temporary(&arena, &report));
    const char *outside = scratch_write("kept", "");
    assert_true(file_write_string(test_printf("%s/a/b", folder), "", &report));
    assert_int_equal(symlink(scratch_path(""), test_printf("%s/link", folder)), 0);
    arena_free(&arena);
    assert_false(file_exists(folder));
    assert_true(file_exists(outside));
}

TEST(paths_are_taken_apart_and_joined)
{
    Arena *arena = test_arena();
    assert_string_equal(path_beside("a/b.json", "maps\\c.png", arena), "a/maps/c.png");
    assert_string_equal(path_beside("a/b.json", "/c.png", arena), "/c.png");
    assert_string_equal(path_beside("b.json", "c.png", arena), "c.png");
    assert_string_equal(path_stem("a.b/c.d.json", arena), "c.d");
    assert_string_equal(path_folder("c", arena), ".");
    assert_string_equal(path_folder("/c", arena), "/");
    assert_string_equal(path_numbered("a/#_###.png", 12, arena), "a/12_012.png");
    assert_true(path_has_extension("A.PNG", ".png"));
    assert_false(path_has_extension("a.apng", ".png"));
}

TEST(wildcards_find_files_in_the_last_part_of_a_path)
{
    scratch_write("b1.json", ""), scratch_write("a2.json", ""), scratch_write("a.png", "");
    Strings found = path_matches(scratch_path("*.json"), test_arena());
    assert_int_equal(found.count, 2);
    assert_string_equal(found.items[0], scratch_path("a2.json"));
    assert_string_equal(path_matches(scratch_path("[b-c]?.*"), test_arena()).items[0], scratch_path("b1.json"));
    assert_string_equal(path_matches(scratch_path("[!a]*n"), test_arena()).items[0], scratch_path("b1.json"));
    assert_string_equal(path_matches(scratch_path("*.exr"), test_arena()).items[0], scratch_path("*.exr"));
}
