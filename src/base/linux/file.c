#include "base/os_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

const char *os_error_text(int error)
{
    return strerror(error);
}

int os_file_facts(const char *path, FileFacts *out)
{
    struct stat info, output;
    struct timespec now = {0};
    if (stat(path, &info) != 0)
        return errno;
    clock_gettime(CLOCK_REALTIME, &now);
    *out = (FileFacts){
        .kind = S_ISREG(info.st_mode)   ? FILE_REGULAR
                : S_ISDIR(info.st_mode) ? FILE_FOLDER
                                        : FILE_DEVICE,
        .size = (uint64_t)info.st_size,
        .identity = {info.st_dev, info.st_ino},
        .changes = {info.st_mtim.tv_sec, info.st_mtim.tv_nsec, info.st_ctim.tv_sec, info.st_ctim.tv_nsec},
        .age = (double)(now.tv_sec - info.st_mtim.tv_sec) + (double)(now.tv_nsec - info.st_mtim.tv_nsec) * 1e-9,
        .is_standard_output =
            fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == info.st_dev && output.st_ino == info.st_ino};
    return 0;
}

int os_file_open(const char *path, OsFile *out)
{
    *out = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    return *out < 0 ? errno : 0;
}

int os_file_close(OsFile file)
{
    return close((int)file) == 0 ? 0 : errno;
}

static int moved(ssize_t count, size_t *size)
{
    *size = count < 0 ? 0 : (size_t)count;
    return count < 0 ? errno : 0;
}

int os_file_read(OsFile file, void *data, size_t *size)
{
    return moved(TEMP_FAILURE_RETRY(read((int)file, data, *size)), size);
}

int os_file_write(OsFile file, const void *data, size_t *size)
{
    return moved(TEMP_FAILURE_RETRY(write((int)file, data, *size)), size);
}

int os_file_remove(const char *path)
{
    return unlink(path) == 0 ? 0 : errno;
}

const char *path_absolute(const char *path, Arena *arena)
{
    char resolved[PATH_MAX];
    if (realpath(path, resolved))
        return arena_printf(arena, "%s", resolved);
    return path[0] != '/' && getcwd(resolved, sizeof resolved) ? path_join(resolved, path, arena) : path;
}

// Writing makes missing folders, so "new/../a.png" leads to a.png although nothing can be read by that name yet.
void os_path_resolve(const char *path, char resolved[PATH_ROOM])
{
    _Static_assert(PATH_ROOM == PATH_MAX, "realpath needs this room");
    char joined[PATH_MAX];
    *resolved = 0;
    if (access(path, F_OK) != 0 && !strstr(path, ".."))
        return;
    snprintf(resolved, PATH_MAX, "%c", *path == '/' ? '/' : '.');
    for (int length, missing = 0; *path; path += length + (path[length] == '/')) {
        length = (int)strcspn(path, "/");
        bool goes_up = length == 2 && strncmp(path, "..", 2) == 0;
        if (length == 0 || (length == 1 && *path == '.'))
            continue;
        if (missing && goes_up) {
            *strrchr(resolved, '/') = 0;
            missing--;
        } else if (snprintf(joined, sizeof joined, "%s/%.*s", resolved, length, path) >= PATH_MAX) {
            *resolved = 0;
            return;
        } else if (missing || !realpath(joined, resolved)) {
            memcpy(resolved, joined, PATH_MAX);
            missing++;
        }
    }
}
