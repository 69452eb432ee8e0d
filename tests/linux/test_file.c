// Modes, pipes, kills and limits.
#include "support/run.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

TEST(replacing_keeps_the_mode)
{
    const char *path = scratch_write("a", "old");
    chmod(path, 0640);
    scratch_write("a", "new");
    struct stat info;
    assert_int_equal(stat(path, &info), 0);
    assert_int_equal(info.st_mode & 0777, 0640);
}

TEST(a_pipe_is_written_to_but_never_read)
{
    Report report = {0};
    const char *path = scratch_path("pipe");
    assert_int_equal(mkfifo(path, 0600), 0);
    Bytes bytes;
    assert_false(file_read(path, test_arena(), &bytes, &report));
    int end = open(path, O_RDONLY | O_NONBLOCK);
    assert_true(file_write_string(path, "hello", &report));
    char got[8] = "";
    assert_int_equal(read(end, got, sizeof got), 5);
    assert_string_equal(got, "hello");
    close(end);
}

TEST(a_kill_in_mid_write_harms_nothing)
{
    const char *path = scratch_write("a", "old");
    pid_t child = fork();
    if (child == 0) {
        Report report = {0};
        file_append(file_begin(path, test_arena(), &report), "half", 4);
        raise(SIGKILL);
    }
    assert_int_equal(waitpid(child, NULL, 0), child);
    assert_string_equal(read_text(path), "old");
}

TEST(a_full_disk_is_the_systems_failure_and_harms_nothing)
{
    Report report = {0};
    const char *path = scratch_write("a", "old");
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, limit.rlim_max});
    bool written = file_write_string(path, "more than fits", &report);
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_false(written);
    assert_int_equal(report.status, STATUS_SYSTEM);
    assert_contains(report.text, path);
    assert_string_equal(read_text(path), "old");
    assert_string_equal(scratch_listing(""), "a\n");
}
