// Files, folders and paths. Errors name the file and the system's reason.
#pragma once

#include "base/arena.h"
#include <stdint.h>
#include <string.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

static inline Bytes bytes_of_string(const char *string)
{
    return (Bytes){(const uint8_t *)string, strlen(string)};
}

typedef ARRAY(const char *) Strings;

// A whole regular file, followed by a zero byte that `size` leaves out.
bool file_read(const char *path, Arena *arena, Bytes *out, Report *report);

// As much of a regular file's start as fits, followed by a zero byte. What cannot be read counts as empty.
void file_read_start(const char *path, char *start, size_t room);

// Writes the pieces to a temporary file beside `path` and renames it, so that a failure never harms the old file.
// Makes missing folders, and writes through a symbolic link. A device, a pipe or /dev/stdout is written directly.
// It refuses to replace what overwrite.h guards.
bool file_write(const char *path, const Bytes *pieces, int piece_count, Report *report);
bool file_write_string(const char *path, const char *string, Report *report);

// The same, a piece at a time. Nothing shows at `path` before file_finish; if the arena is reset first, nothing ever
// does. After a failed write the later ones do nothing, and file_finish reports it.
typedef struct FileWriter FileWriter;
FileWriter *file_begin(const char *path, Arena *arena, Report *report); // NULL on failure
bool file_append(FileWriter *writer, const void *data, size_t size);
bool file_finish(FileWriter *writer, Report *report);

// Begins a change to a file that the user has asked to edit, which may therefore be an input.
FileWriter *file_begin_edit(const char *path, Arena *arena, Report *report);

// A missing file is no error.
bool file_remove(const char *path, Report *report);

bool file_exists(const char *path);

typedef struct {
    char path[4096]; // with its links resolved
    bool is_empty, is_standard_output;
} ExistingFile;

// False unless writing to the path would reach a regular file.
bool file_find_existing(const char *path, ExistingFile *out);

// Whether both exist and are one file, however they are spelled.
bool file_is_same(const char *a, const char *b);

// Changes whenever the file does; 0 if it is missing.
uint64_t file_stamp(const char *path);

// hash_bytes over the contents, in little memory. What is not a readable regular file counts as empty.
uint64_t file_hash(uint64_t seed, const char *path);

// The same over the program that is running.
uint64_t file_hash_of_program(uint64_t seed);

// Seconds since it was last modified, by the wall clock; infinite if it is missing.
double file_age(const char *path);

bool folder_exists(const char *path);

// Makes its missing parents too.
bool folder_make(const char *path, Report *report);

// The names of what is in it, in the order of their bytes, without those that start with a dot.
bool folder_list(const char *path, Arena *arena, Strings *names, Report *report);

// A new, private folder among the temporary ones, which goes with all its contents when the arena is reset. NULL on
// failure.
const char *folder_temporary(Arena *arena, Report *report);

// The system's own. A slash parts folders on every system, and is what the functions here write.
extern const char path_separator;

static inline bool path_is_separator(char c)
{
    return c == '/' || c == path_separator;
}

// Of what ties a path to one place: "/", and on Windows "C:/" or "//server/share/" too. 0 for a relative path.
size_t path_root_length(const char *path);

// With the system's own separators, for other programs.
const char *path_native(const char *path, Arena *arena);

// `name` as written inside the file `origin`: relative to that file's folder, with backslashes read as slashes.
const char *path_beside(const char *origin, const char *name, Arena *arena);

const char *path_join(const char *folder, const char *name, Arena *arena);

// The paths that a * or ? in the last part of the pattern finds, in order. If it finds none, the pattern itself.
Strings path_matches(const char *pattern, Arena *arena);

// Each run of # becomes the number, padded with zeros to the run's length.
const char *path_numbered(const char *pattern, int number, Arena *arena);

// From the root and with slashes, with links resolved if the file exists.
const char *path_absolute(const char *path, Arena *arena);

// Of "scenes/lava.json": "lava.json", "lava" and "scenes". The folder of a bare name is ".".
const char *path_name(const char *path);
const char *path_stem(const char *path, Arena *arena);
const char *path_folder(const char *path, Arena *arena);

// `extension` is in lower case, with its dot; the path's may be in any case.
bool path_has_extension(const char *path, const char *extension);
