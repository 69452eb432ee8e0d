#include "base/windows/wide.h"

#include <wchar.h>

int os_folder_make(const char *path)
{
    WidePath wide;
    int error = wide_path(path, &wide);
    return error || CreateDirectoryW(wide.text, NULL) ? error : last_error();
}

// Puts the name below the first `length` characters of the path. False if it does not fit.
static bool descend(WidePath *path, size_t length, const wchar_t *name)
{
    if (length + wcslen(name) + 2 > COUNT_OF(path->text))
        return false;
    if (path->text[length - 1] != '\\')
        path->text[length++] = '\\';
    wmemcpy(path->text + length, name, wcslen(name) + 1);
    return true;
}

int os_folder_list(const char *path, Arena *arena, Strings *names)
{
    WidePath wide;
    WIN32_FIND_DATAW entry;
    int error = wide_path(path, &wide);
    if (error || !descend(&wide, wcslen(wide.text), L"*"))
        return error ? error : ENAMETOOLONG;
    HANDLE search = FindFirstFileW(wide.text, &entry);
    if (search == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND ? 0 : last_error(); // an empty drive
    do
        ARRAY_PUSH(arena, names, narrow_text(entry.cFileName, arena));
    while (FindNextFileW(search, &entry));
    error = GetLastError() == ERROR_NO_MORE_FILES ? 0 : last_error();
    FindClose(search);
    return error;
}

// A link or a junction goes, but not what it leads to.
static void remove_entry(WidePath *path, DWORD attributes)
{
    size_t length = wcslen(path->text);
    bool is_folder = attributes & FILE_ATTRIBUTE_DIRECTORY;
    WIN32_FIND_DATAW entry;
    HANDLE search = is_folder && !(attributes & FILE_ATTRIBUTE_REPARSE_POINT) && descend(path, length, L"*")
                        ? FindFirstFileW(path->text, &entry)
                        : INVALID_HANDLE_VALUE;
    if (search != INVALID_HANDLE_VALUE) {
        do
            if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0 &&
                descend(path, length, entry.cFileName))
                remove_entry(path, entry.dwFileAttributes);
        while (FindNextFileW(search, &entry));
        FindClose(search);
    }
    path->text[length] = 0;
    if (attributes & FILE_ATTRIBUTE_READONLY)
        SetFileAttributesW(path->text, FILE_ATTRIBUTE_NORMAL);
    (is_folder ? RemoveDirectoryW : DeleteFileW)(path->text);
}

static void remove_tree(void *path)
{
    WidePath wide;
    if (wide_path(path, &wide) == 0)
        remove_entry(&wide, FILE_ATTRIBUTE_DIRECTORY);
}

const char *folder_temporary(Arena *arena, Report *report)
{
    wchar_t wide[MAX_PATH + 1] = L".";
    char parent[PATH_ROOM];
    unsigned long long tag = 0;
    GetTempPathW(COUNT_OF(wide), wide);
    narrow_path(wide, parent);
    int error = os_random(&tag, sizeof tag) ? 0 : EIO;
    char *path = (char *)path_join(parent, arena_printf(arena, "touchstone-%016llx", tag), arena);
    if (error || (error = os_folder_make(path))) {
        os_report(report, path, "make the folder", error);
        return NULL;
    }
    arena_adopt(arena, path, remove_tree);
    return path;
}

// Windows keeps this folder from other users.
const char *os_cache_folder(bool make, Arena *arena)
{
    const char *base = environment_variable("LOCALAPPDATA", arena);
    if (!base || !path_root_length(base))
        return NULL;
    const char *folder = path_join(base, "touchstone", arena);
    if (make) {
        os_folder_make(base);
        os_folder_make(folder);
    }
    return folder;
}
