// What each system does for file.h, cache.h and process.h. An `int` result is 0, or else an error: a value of errno, or
// the negative of a number of the system's own.
#pragma once

#include "base/file.h"

enum { PATH_ROOM = sizeof((ExistingFile *)0)->path };

// "path: cannot <verb>: reason", as bad input or as a failure of the system, whichever `error` is. Returns false.
bool os_report(Report *report, const char *path, const char *verb, int error);

// Lasts until this thread's next call.
const char *os_error_text(int error);

typedef struct {
    enum { FILE_REGULAR, FILE_FOLDER, FILE_DEVICE } kind; // a pipe counts as a device
    uint64_t size, identity[2];
    int64_t changes[4]; // times that move whenever it is changed
    double age;         // seconds since it was last written
    bool is_standard_output;
} FileFacts;

// Of the file behind any links.
int os_file_facts(const char *path, FileFacts *out);

typedef intptr_t OsFile;
enum { OS_NO_FILE = -1 };

int os_file_open(const char *path, OsFile *out);
int os_file_close(OsFile file);

// Each moves some of the bytes, and sets `size` to how many. Reading gives 0 at the end.
int os_file_read(OsFile file, void *data, size_t *size);
int os_file_write(OsFile file, const void *data, size_t *size);

int os_file_remove(const char *path);

// The file that writing to `path` would reach once its missing folders are made, or "". It may be "" if there is none.
void os_path_resolve(const char *path, char resolved[PATH_ROOM]);

int os_folder_make(const char *path);

// In any order.
int os_folder_list(const char *path, Arena *arena, Strings *names);

// A private folder for cache.h, or NULL.
const char *os_cache_folder(bool make, Arena *arena);

enum { HIDDEN_NAME_ROOM = 40 };

struct FileWriter {
    const char *path; // as the user gave it
    OsFile file;
    int error;
    enum { STAGED_NOWHERE, STAGED_UNNAMED, STAGED_HIDDEN } staged;
    char target[PATH_ROOM], hidden[PATH_ROOM + HIDDEN_NAME_ROOM];
};

// Opens `file` where the path is a device or the standard output. Else names the `target`, behind any links.
int os_write_aim(FileWriter *writer);

// Opens `file` in the target's folder, with the name `hidden` if it needs one.
int os_write_stage(FileWriter *writer, const char *folder);

// Puts the file in the target's place, and closes it. Abandoning it is still due after a failure.
int os_write_commit(FileWriter *writer);
