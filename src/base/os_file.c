// Reading files and asking about them.
#include "base/embedded.h"
#include "base/file.h"

#include "base/hash.h"
#include "base/os_error.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// Returns an error number, or 0. A file that shrinks meanwhile gives what it has.
static int read_into(const char *path, uint8_t *data, size_t *size)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK), error = 0;
    if (file < 0)
        return errno;
    size_t done = 0;
    while (done < *size && !error) {
        ssize_t count = TEMP_FAILURE_RETRY(read(file, data + done, *size - done));
        if (count == 0)
            break;
        if (count < 0)
            error = errno;
        else
            done += (size_t)count;
    }
    close(file);
    *size = done;
    return error;
}

bool file_read(const char *path, Arena *arena, Bytes *out, Report *report)
{
    const EmbeddedFile *built_in = path_is_built_in(path) ? embedded_find(path) : NULL;
    if (built_in) {
        *out = (Bytes){arena_copy(arena, built_in->bytes.data, built_in->bytes.size + 1, 1), built_in->bytes.size};
        return true;
    }
    struct stat info;
    if (stat(path, &info) != 0)
        return os_report(report, path, "read", errno);
    if (S_ISDIR(info.st_mode))
        return os_report(report, path, "read", EISDIR);
    if (!S_ISREG(info.st_mode)) {
        report_error(report, "%s: cannot read: it is a pipe or a device", path);
        return report_remedy(report, "save it to a file first");
    }
    size_t size = (size_t)info.st_size;
    uint8_t *data = arena_take(arena, size + 1, 1); // before opening: running out of memory must leave no file open
    int error = read_into(path, data, &size);
    if (error)
        return os_report(report, path, "read", error);
    data[size] = 0;
    *out = (Bytes){data, size};
    return true;
}

void file_read_start(const char *path, char *start, size_t room)
{
    size_t size = room - 1;
    start[read_into(path, (uint8_t *)start, &size) ? 0 : size] = 0;
}

bool file_remove(const char *path, Report *report)
{
    return unlink(path) == 0 || errno == ENOENT || os_report(report, path, "remove", errno);
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool file_is_same(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

uint64_t file_stamp(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0)
        return 0;
    const int64_t facts[] = {(int64_t)info.st_ino, info.st_size,        info.st_mtim.tv_sec,
                             info.st_mtim.tv_nsec, info.st_ctim.tv_sec, info.st_ctim.tv_nsec};
    return hash_bytes(0, facts, sizeof facts) | 1;
}

uint64_t file_hash(uint64_t seed, const char *path)
{
    struct stat info;
    FILE *file = stat(path, &info) == 0 && S_ISREG(info.st_mode) ? fopen(path, "rbe") : NULL;
    uint8_t piece[1 << 16];
    for (size_t size = sizeof piece; size == sizeof piece;) {
        size = file ? fread(piece, 1, sizeof piece, file) : 0;
        seed = hash_bytes(seed, piece, size);
    }
    if (file)
        fclose(file);
    return seed;
}

uint64_t file_hash_of_program(uint64_t seed)
{
    return file_hash(seed, "/proc/self/exe");
}

double file_age(const char *path)
{
    struct stat info;
    struct timespec now;
    if (stat(path, &info) != 0 || clock_gettime(CLOCK_REALTIME, &now) != 0)
        return INFINITY;
    return (double)(now.tv_sec - info.st_mtim.tv_sec) + (double)(now.tv_nsec - info.st_mtim.tv_nsec) * 1e-9;
}

const char *path_absolute(const char *path, Arena *arena)
{
    char resolved[PATH_MAX];
    if (realpath(path, resolved))
        return arena_printf(arena, "%s", resolved);
    return path[0] != '/' && getcwd(resolved, sizeof resolved) ? path_join(resolved, path, arena) : path;
}

bool os_is_standard_output(const struct stat *info)
{
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == info->st_dev && output.st_ino == info->st_ino;
}

// Writing makes missing folders, so "new/../a.png" leads to a.png although nothing can be read by that name yet.
static void resolve(const char *path, char resolved[PATH_MAX])
{
    char joined[PATH_MAX];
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

bool file_find_existing(const char *path, ExistingFile *out)
{
    _Static_assert(sizeof out->path >= PATH_MAX, "realpath needs this room");
    struct stat info;
    if (stat(path, &info) != 0 && !strstr(path, ".."))
        return false;
    resolve(path, out->path);
    if (stat(out->path, &info) != 0 || !S_ISREG(info.st_mode))
        return false;
    out->is_empty = info.st_size == 0;
    out->is_standard_output = os_is_standard_output(&info);
    return true;
}
