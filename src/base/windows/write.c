// The bytes go to a hidden file that is marked for removal, so the system drops it however the program ends. At the end
// the mark is taken off, and the file takes the target's place in the best way that those who hold the target allow.
#include "base/windows/wide.h"

#include <wchar.h>

// A virus scanner or an indexer lets go of a file within moments. A viewer does not.
enum { PAUSE_MS = 20, TRIES_TO_RENAME = 10, TRIES_IN_ALL = 100 };

int os_write_aim(FileWriter *writer)
{
    FileFacts old;
    WidePath wide;
    HANDLE file = INVALID_HANDLE_VALUE, ours = GetCurrentProcess();
    int error = wide_path(writer->path, &wide);
    if (error)
        return error;
    bool exists = os_file_facts(writer->path, &old) == 0;
    if (exists && old.is_standard_output) {
        fflush(stdout);
        if (!DuplicateHandle(ours, GetStdHandle(STD_OUTPUT_HANDLE), ours, &file, 0, FALSE, DUPLICATE_SAME_ACCESS))
            return last_error();
    } else if (exists ? old.kind == FILE_DEVICE : wcsncmp(wide.text, L"\\\\.\\", 4) == 0) {
        file = CreateFileW(wide.text, GENERIC_WRITE, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
        error = file == INVALID_HANDLE_VALUE ? last_error() : 0;
    } else if (exists && (old.kind == FILE_FOLDER || GetFileAttributesW(wide.text) & FILE_ATTRIBUTE_READONLY)) {
        error = old.kind == FILE_FOLDER ? EISDIR : EACCES;
    } else {
        // A colon would write a hidden stream of another file.
        os_path_resolve(writer->path, writer->target);
        error = strpbrk(path_name(writer->path), "<>:\"|?*")                ? EINVAL
                : *writer->target || narrow_path(wide.text, writer->target) ? 0
                                                                            : ENAMETOOLONG;
    }
    writer->file = (OsFile)file;
    return error;
}

static bool mark_for_removal(HANDLE file, bool is_marked)
{
    FILE_DISPOSITION_INFO mark = {is_marked};
    return SetFileInformationByHandle(file, FileDispositionInfo, &mark, sizeof mark);
}

int os_write_stage(FileWriter *writer, const char *folder)
{
    (void)folder;
    WidePath wide;
    int error = wide_path(writer->hidden, &wide);
    if (error)
        return error;
    HANDLE file = CreateFileW(wide.text, GENERIC_READ | GENERIC_WRITE | DELETE, SHARE_ALL, NULL, CREATE_NEW, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return last_error();
    writer->file = (OsFile)file;
    writer->staged = mark_for_removal(file, true) ? STAGED_UNNAMED : STAGED_HIDDEN;
    return 0;
}

// With POSIX's rules, whoever holds the target and lets it be removed goes on reading the old bytes.
static bool rename_over(HANDLE file, const WidePath *target)
{
    enum { RENAME_WITH_FLAGS = 22, REPLACE = 1, POSIX_RULES = 2 }; // FileRenameInfoEx and its flags
    struct {
        DWORD flags;
        HANDLE root;
        DWORD name_size;
        WidePath name;
    } request = {REPLACE | POSIX_RULES, NULL, (DWORD)(wcslen(target->text) * sizeof(wchar_t)), *target};
    if (SetFileInformationByHandle(file, (FILE_INFO_BY_HANDLE_CLASS)RENAME_WITH_FLAGS, &request, sizeof request))
        return true;
    request.flags = REPLACE;
    return SetFileInformationByHandle(file, FileRenameInfo, &request, sizeof request);
}

// Where those rules are unknown, as on FAT and some servers, such a target can still step aside.
static bool rename_in_two_steps(const FileWriter *writer, const WidePath *target)
{
    WidePath aside;
    if (wide_path(writer->hidden, &aside) != 0)
        return false;
    wmemcpy(aside.text + wcslen(aside.text) - strlen("tmp"), L"old", strlen("old"));
    if (!MoveFileW(target->text, aside.text))
        return false;
    bool renamed = rename_over(handle_of(writer->file), target);
    if (renamed)
        DeleteFileW(aside.text);
    else
        MoveFileW(aside.text, target->text);
    return renamed;
}

// For a holder that allows writing but not removal, as one that uses fopen does. Room is made first, so that a full
// disk harms nothing.
static int copy_over(HANDLE from, const WidePath *target)
{
    HANDLE to = CreateFileW(target->text, GENERIC_WRITE, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    if (to == INVALID_HANDLE_VALUE)
        return last_error();
    FILE_END_OF_FILE_INFO end;
    bool sound = GetFileSizeEx(from, &end.EndOfFile) && SetFilePointerEx(from, (LARGE_INTEGER){0}, NULL, FILE_BEGIN) &&
                 SetFileInformationByHandle(to, FileEndOfFileInfo, &end, sizeof end);
    char piece[1 << 16];
    for (DWORD count = 1, written; sound && count;)
        sound = ReadFile(from, piece, sizeof piece, &count, NULL) && WriteFile(to, piece, count, &written, NULL);
    int error = sound ? 0 : last_error();
    CloseHandle(to);
    return error;
}

static int replace_target(FileWriter *writer)
{
    HANDLE file = handle_of(writer->file);
    WidePath target;
    int error = wide_path(writer->target, &target);
    if (error || (writer->staged == STAGED_UNNAMED && !mark_for_removal(file, false)))
        return error ? error : last_error();
    writer->staged = STAGED_HIDDEN;
    for (int tries = 1; !rename_over(file, &target); tries++) {
        error = last_error();
        if (error != EACCES && error != EBUSY)
            return error;
        if (rename_in_two_steps(writer, &target))
            return 0;
        if (tries >= TRIES_TO_RENAME && (error = copy_over(file, &target)) == 0) {
            mark_for_removal(file, true);
            return 0;
        }
        if (tries >= TRIES_TO_RENAME && (error != EBUSY || tries == TRIES_IN_ALL))
            return error;
        Sleep(PAUSE_MS);
    }
    return 0;
}

int os_write_commit(FileWriter *writer)
{
    int error = writer->staged == STAGED_NOWHERE ? 0 : replace_target(writer), closing = os_file_close(writer->file);
    writer->file = OS_NO_FILE;
    return error ? error : closing;
}
