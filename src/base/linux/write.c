// The bytes go to a file without a name, which the system drops however the program ends. Where the file system has no
// such files (NFS), they go to a hidden one. Either is renamed over the target at the end.
#include "base/os_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

// Finds the file that the path finally names, whether it exists or not.
static int follow_links(FileWriter *writer)
{
    if (snprintf(writer->target, PATH_MAX, "%s", writer->path) >= PATH_MAX)
        return ENAMETOOLONG;
    for (int depth = 0; depth < MOST_LINKS; depth++) {
        char link[PATH_MAX];
        ssize_t length = readlink(writer->target, link, sizeof link);
        if (length <= 0)
            return 0;
        ptrdiff_t kept = link[0] == '/' ? 0 : path_name(writer->target) - writer->target;
        if (kept + length >= PATH_MAX)
            return ENAMETOOLONG;
        memcpy(writer->target + kept, link, (size_t)length);
        writer->target[kept + length] = 0;
    }
    return ELOOP;
}

int os_write_aim(FileWriter *writer)
{
    FileFacts old;
    bool exists = os_file_facts(writer->path, &old) == 0;
    if (exists && old.is_standard_output) {
        fflush(stdout);
        writer->file = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    } else if (exists && old.kind != FILE_REGULAR) {
        writer->file = open(writer->path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    } else if (!exists || access(writer->path, W_OK) == 0) {
        return follow_links(writer);
    }
    return writer->file < 0 ? errno : 0;
}

int os_write_stage(FileWriter *writer, const char *folder)
{
    int file = folder_exists("/proc/self/fd") ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666) : -1;
    bool has_name = file < 0;
    if (has_name && (file = open(writer->hidden, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666)) < 0)
        return errno;
    writer->file = file;
    writer->staged = has_name ? STAGED_HIDDEN : STAGED_UNNAMED;
    struct stat old;
    if (stat(writer->target, &old) == 0)
        fchmod(file, old.st_mode & 0777);
    return 0;
}

// A link cannot replace a file, so only a new file gets its name in one step.
static int give_name(FileWriter *writer)
{
    char source[32];
    snprintf(source, sizeof source, "/proc/self/fd/%d", (int)writer->file);
    if (linkat(AT_FDCWD, source, AT_FDCWD, writer->target, AT_SYMLINK_FOLLOW) == 0)
        return 0;
    if (errno != EEXIST || linkat(AT_FDCWD, source, AT_FDCWD, writer->hidden, AT_SYMLINK_FOLLOW) != 0)
        return errno;
    writer->staged = STAGED_HIDDEN;
    return 0;
}

int os_write_commit(FileWriter *writer)
{
    int error = writer->staged == STAGED_UNNAMED ? give_name(writer) : 0, closing = os_file_close(writer->file);
    writer->file = OS_NO_FILE;
    if (error || closing)
        return error ? error : closing;
    return writer->staged == STAGED_HIDDEN && rename(writer->hidden, writer->target) != 0 ? errno : 0;
}
