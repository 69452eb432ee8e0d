// Reading files and asking about them.
#include "base/file.h"

#include "base/embedded.h"
#include "base/hash.h"
#include "base/os_file.h"
#include "base/os_text.h"
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// A file that ends sooner gives what it has.
static int fill(OsFile file, uint8_t *data, size_t *size)
{
    size_t done = 0;
    int error = 0;
    for (size_t count = 1; done < *size && count && !error; done += count) {
        count = *size - done;
        error = os_file_read(file, data + done, &count);
    }
    *size = done;
    return error;
}

static int read_into(const char *path, uint8_t *data, size_t *size)
{
    OsFile file;
    int error = os_file_open(path, &file);
    if (error)
        return error;
    error = fill(file, data, size);
    os_file_close(file);
    return error;
}

bool file_read(const char *path, Arena *arena, Bytes *out, Report *report)
{
    const EmbeddedFile *built_in = path_is_built_in(path) ? embedded_find(path) : NULL;
    if (built_in) {
        *out = (Bytes){arena_copy(arena, built_in->bytes.data, built_in->bytes.size + 1, 1), built_in->bytes.size};
        return true;
    }
    FileFacts facts;
    int error = os_file_facts(path, &facts);
    if (error || facts.kind == FILE_FOLDER)
        return os_report(report, path, "read", error ? error : EISDIR);
    if (facts.kind == FILE_DEVICE) {
        report_error(report, "%s: cannot read: it is a pipe or a device", path);
        return report_remedy(report, "save it to a file first");
    }
    size_t size = facts.size;
    uint8_t *data = arena_take(arena, size + 1, 1); // before opening: running out of memory must leave no file open
    error = read_into(path, data, &size);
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
    int error = os_file_remove(path);
    return !error || error == ENOENT || os_report(report, path, "remove", error);
}

bool file_exists(const char *path)
{
    return os_file_facts(path, &(FileFacts){0}) == 0;
}

bool file_is_same(const char *a, const char *b)
{
    FileFacts first, second;
    return os_file_facts(a, &first) == 0 && os_file_facts(b, &second) == 0 &&
           memcmp(first.identity, second.identity, sizeof first.identity) == 0;
}

uint64_t file_stamp(const char *path)
{
    FileFacts facts;
    if (os_file_facts(path, &facts) != 0)
        return 0;
    const uint64_t which[] = {facts.identity[1], facts.size};
    return hash_bytes(hash_bytes(0, which, sizeof which), facts.changes, sizeof facts.changes) | 1;
}

uint64_t file_hash(uint64_t seed, const char *path)
{
    FileFacts facts;
    OsFile file;
    bool is_open = os_file_facts(path, &facts) == 0 && facts.kind == FILE_REGULAR && os_file_open(path, &file) == 0;
    uint8_t piece[1 << 16];
    for (size_t size = sizeof piece; size == sizeof piece;) {
        if (!is_open || fill(file, piece, &size) != 0)
            size = 0;
        seed = hash_bytes(seed, piece, size);
    }
    if (is_open)
        os_file_close(file);
    return seed;
}

double file_age(const char *path)
{
    FileFacts facts;
    return os_file_facts(path, &facts) == 0 ? facts.age : INFINITY;
}

bool file_find_existing(const char *path, ExistingFile *out)
{
    FileFacts facts;
    os_path_resolve(path, out->path);
    if (!*out->path || os_file_facts(out->path, &facts) != 0 || facts.kind != FILE_REGULAR)
        return false;
    out->is_empty = facts.size == 0;
    out->is_standard_output = facts.is_standard_output;
    return true;
}

bool folder_exists(const char *path)
{
    FileFacts facts;
    return os_file_facts(path, &facts) == 0 && facts.kind == FILE_FOLDER;
}

bool folder_make(const char *path, Report *report)
{
    if (folder_exists(path))
        return true;
    char part[PATH_ROOM];
    size_t length = strlen(path);
    if (length == 0 || length >= sizeof part)
        return os_report(report, path, "make the folder", length ? ENAMETOOLONG : ENOENT);
    size_t root = path_root_length(path);
    for (size_t end = root < length ? root + 1 : length; end <= length; end++) {
        if (!path_is_separator(path[end]) && end < length)
            continue;
        snprintf(part, sizeof part, "%.*s", (int)end, path);
        int error = os_folder_make(part);
        if (error && !folder_exists(part))
            return os_report(report, part, "make the folder", error);
    }
    return true;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool folder_list(const char *path, Arena *arena, Strings *names, Report *report)
{
    *names = (Strings){0};
    int error = os_folder_list(path, arena, names), kept = 0;
    for (int i = 0; i < names->count; i++)
        if (names->items[i][0] != '.')
            names->items[kept++] = names->items[i];
    names->count = kept;
    if (kept)
        qsort(names->items, (size_t)kept, sizeof *names->items, compare_names);
    return !error || os_report(report, path, "list the folder", error);
}

Strings path_matches(const char *pattern, Arena *arena)
{
    const char *last = path_name(pattern);
    Strings names = {0}, paths = {0};
    if (strpbrk(last, "*?") && !file_exists(pattern))
        folder_list(path_folder(pattern, arena), arena, &names, NEW(arena, Report, 1));
    for (int i = 0; i < names.count; i++)
        if (os_name_matches(names.items[i], last))
            ARRAY_PUSH(arena, &paths, arena_printf(arena, "%.*s%s", (int)(last - pattern), pattern, names.items[i]));
    if (!paths.count)
        ARRAY_PUSH(arena, &paths, pattern);
    return paths;
}
