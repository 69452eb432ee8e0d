// Only a private folder is trusted as the cache.
#include "support/cache.h"
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

TEST(a_cache_that_others_can_reach_is_neither_read_nor_written)
{
    const char *folder = empty_cache();
    put("key", "value");
    struct stat info;
    assert_true(stat(folder, &info) == 0 && (info.st_mode & 0777) == 0700);
    const struct {
        const char *folder;
        mode_t mode;
    } cases[] = {{folder, 0750}, {folder, 0702}, {scratch_path("cache"), 0777}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(get("key"), "value");
        assert_int_equal(chmod(cases[i].folder, cases[i].mode), 0);
        put("another", "value");
        assert_string_equal(get("key"), "nothing");
        assert_int_equal(entries(folder).count, 1);
        assert_int_equal(chmod(cases[i].folder, 0700), 0);
    }
    assert_true(rename(folder, scratch_path("moved")) == 0 && symlink(scratch_path("moved"), folder) == 0);
    assert_string_equal(get("key"), "nothing");
}

TEST(a_cache_that_belongs_to_another_user_is_not_read)
{
    const char *folder = empty_cache();
    put("key", "value");
    if (chown(folder, geteuid() + 1, getegid()) != 0) {
        print_message("skipped: only root can give a folder away\n");
        skip();
    }
    assert_string_equal(get("key"), "nothing");
}
