#include "base/hash.h"
#include "base/windows/wide.h"
#include <wchar.h>

enum { LARGEST_PIECE = 16 << 20, TICKS_A_SECOND = 10000000 };

// Others may go on writing, renaming and removing it meanwhile.
static int open_path(const char *path, DWORD access, HANDLE *out)
{
    WidePath wide;
    int error = wide_path(path, &wide);
    if (error)
        return error;
    *out = CreateFileW(wide.text, access, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return *out == INVALID_HANDLE_VALUE ? last_error() : 0;
}

static uint64_t joined(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

// False for a device or a pipe.
static bool identify(HANDLE file, BY_HANDLE_FILE_INFORMATION *info, uint64_t identity[2])
{
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, info))
        return false;
    identity[0] = info->dwVolumeSerialNumber;
    identity[1] = joined(info->nFileIndexHigh, info->nFileIndexLow);
    wchar_t name[PATH_ROOM];
    if (identity[1] == 0 || identity[1] == UINT64_MAX) { // some servers do not number their files
        DWORD length = GetFinalPathNameByHandleW(file, name, COUNT_OF(name), 0);
        identity[1] = hash_bytes(0, name, length < COUNT_OF(name) ? length * sizeof *name : 0);
    }
    return true;
}

int os_file_facts(const char *path, FileFacts *out)
{
    *out = (FileFacts){FILE_DEVICE, .is_standard_output = strcmp(path, "/dev/stdout") == 0};
    WidePath wide;
    int error = wide_path(path, &wide);
    // Merely opening a pipe would use up its server's connection.
    if (error || out->is_standard_output || _wcsnicmp(wide.text, L"\\\\.\\pipe\\", 9) == 0)
        return error;
    HANDLE file;
    if ((error = open_path(path, FILE_READ_ATTRIBUTES, &file)))
        return error;
    BY_HANDLE_FILE_INFORMATION info;
    if (identify(file, &info, out->identity)) {
        FILE_BASIC_INFO times = {0};
        FILETIME now;
        uint64_t output[2];
        GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
        GetSystemTimeAsFileTime(&now);
        out->kind = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR;
        out->size = joined(info.nFileSizeHigh, info.nFileSizeLow);
        out->changes[0] = (int64_t)joined(info.ftLastWriteTime.dwHighDateTime, info.ftLastWriteTime.dwLowDateTime);
        out->changes[1] = times.ChangeTime.QuadPart;
        out->age = (double)((int64_t)joined(now.dwHighDateTime, now.dwLowDateTime) - out->changes[0]) / TICKS_A_SECOND;
        out->is_standard_output = identify(GetStdHandle(STD_OUTPUT_HANDLE), &info, output) &&
                                  memcmp(output, out->identity, sizeof output) == 0;
    }
    CloseHandle(file);
    return 0;
}

int os_file_open(const char *path, OsFile *out)
{
    HANDLE file = INVALID_HANDLE_VALUE;
    int error = open_path(path, GENERIC_READ, &file);
    // An editor that is saving it shuts others out for a moment.
    for (int tries = 0; error == EBUSY && tries < 10; tries++) {
        Sleep(20);
        error = open_path(path, GENERIC_READ, &file);
    }
    *out = (OsFile)file;
    return error;
}

int os_file_close(OsFile file)
{
    return CloseHandle(handle_of(file)) ? 0 : last_error();
}

int os_file_read(OsFile file, void *data, size_t *size)
{
    DWORD count = 0;
    bool done = ReadFile(handle_of(file), data, (DWORD)min(*size, LARGEST_PIECE), &count, NULL);
    *size = count;
    return done ? 0 : last_error();
}

int os_file_write(OsFile file, const void *data, size_t *size)
{
    DWORD count = 0;
    bool done = WriteFile(handle_of(file), data, (DWORD)min(*size, LARGEST_PIECE), &count, NULL);
    *size = count;
    return done ? 0 : last_error();
}

int os_file_remove(const char *path)
{
    WidePath wide;
    int error = wide_path(path, &wide);
    return error || DeleteFileW(wide.text) ? error : last_error();
}

// Windows takes ".." off a path by its text alone, so missing folders do not matter.
void os_path_resolve(const char *path, char resolved[PATH_ROOM])
{
    FileFacts facts;
    HANDLE file;
    WidePath wide;
    *resolved = 0;
    if (os_file_facts(path, &facts) != 0 || facts.kind == FILE_DEVICE || open_path(path, 0, &file) != 0)
        return;
    DWORD length = GetFinalPathNameByHandleW(file, wide.text, COUNT_OF(wide.text), 0);
    CloseHandle(file);
    if ((length > 0 && length < COUNT_OF(wide.text)) || wide_path(path, &wide) == 0) // a RAM disk may not tell
        narrow_path(wide.text, resolved);
}

const char *path_absolute(const char *path, Arena *arena)
{
    char resolved[PATH_ROOM];
    WidePath wide;
    os_path_resolve(path, resolved);
    bool is_known = *resolved || (wide_path(path, &wide) == 0 && narrow_path(wide.text, resolved));
    return is_known ? arena_printf(arena, "%s", resolved) : path;
}
