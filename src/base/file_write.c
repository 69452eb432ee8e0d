// Writing a file so that it appears whole or not at all: the bytes are staged beside it, and then take its place.
#include "base/file.h"

#include "base/os_file.h"
#include "base/overwrite.h"
#include <errno.h>
#include <stdio.h>

static bool begin(FileWriter *writer, const char *path, bool is_edit, Report *report)
{
    *writer = (FileWriter){.path = path, .file = OS_NO_FILE};
    if (!is_edit && !file_may_write(path, NULL, report))
        return false;
    int error = os_write_aim(writer);
    if (!error && writer->file == OS_NO_FILE) {
        int length = (int)(path_name(writer->target) - writer->target);
        if (!writer->target[length])
            return os_report(report, path, "write", length ? EISDIR : ENOENT);
        char folder[PATH_ROOM] = "./";
        if (length)
            snprintf(folder, sizeof folder, "%.*s", length, writer->target);
        if (!folder_make(folder, report))
            return false;
        // Random, since machines that share a folder may share process numbers too.
        unsigned long long tag = 0;
        error = os_random(&tag, sizeof tag) ? 0 : EIO;
        snprintf(writer->hidden, sizeof writer->hidden, "%s.touchstone-%016llx.tmp", folder, tag);
        error = error ? error : os_write_stage(writer, folder);
    }
    return !error || os_report(report, path, "write", error);
}

static void abandon(void *object)
{
    FileWriter *writer = object;
    if (writer->file != OS_NO_FILE)
        os_file_close(writer->file);
    if (writer->staged == STAGED_HIDDEN)
        os_file_remove(writer->hidden);
    writer->file = OS_NO_FILE;
}

static FileWriter *begin_in_arena(const char *path, bool is_edit, Arena *arena, Report *report)
{
    FileWriter *writer = NEW(arena, FileWriter, 1);
    writer->file = OS_NO_FILE;
    arena_adopt(arena, writer, abandon);
    return begin(writer, arena_printf(arena, "%s", path), is_edit, report) ? writer : NULL;
}

FileWriter *file_begin(const char *path, Arena *arena, Report *report)
{
    return begin_in_arena(path, false, arena, report);
}

FileWriter *file_begin_edit(const char *path, Arena *arena, Report *report)
{
    return begin_in_arena(path, true, arena, report);
}

bool file_append(FileWriter *writer, const void *data, size_t size)
{
    for (size_t done = 0, count; done < size && !writer->error; done += count) {
        count = size - done;
        int error = os_file_write(writer->file, (const uint8_t *)data + done, &count);
        writer->error = error || count ? error : EIO;
    }
    return !writer->error;
}

bool file_finish(FileWriter *writer, Report *report)
{
    if (!writer->error)
        writer->error = os_write_commit(writer);
    if (writer->error)
        abandon(writer);
    writer->staged = STAGED_NOWHERE;
    return !writer->error || os_report(report, writer->path, "write", writer->error);
}

bool file_write(const char *path, const Bytes *pieces, int piece_count, Report *report)
{
    FileWriter writer;
    if (!begin(&writer, path, false, report))
        return false;
    for (int i = 0; i < piece_count; i++)
        file_append(&writer, pieces[i].data, pieces[i].size);
    return file_finish(&writer, report);
}

bool file_write_string(const char *path, const char *string, Report *report)
{
    return file_write(path, (Bytes[]){bytes_of_string(string)}, 1, report);
}
