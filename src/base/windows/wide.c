#include "base/windows/wide.h"

#include <wchar.h>

int wide_path(const char *path, WidePath *out)
{
    enum { PREFIX_ROOM = 8, ROOM = COUNT_OF(out->text) - PREFIX_ROOM };
    wchar_t given[ROOM], *full = out->text + PREFIX_ROOM;
    if (!*path)
        return ENOENT;
    if (!MultiByteToWideChar(CP_UTF8, 0, strcmp(path, "/dev/null") == 0 ? "NUL" : path, -1, given, ROOM))
        return ENAMETOOLONG;
    DWORD length = GetFullPathNameW(given, ROOM, full, NULL);
    if (length == 0 || length >= ROOM)
        return length ? ENAMETOOLONG : last_error();
    bool is_shared = wcsncmp(full, L"\\\\", 2) == 0;
    bool has_prefix = is_shared && (full[2] == '?' || full[2] == '.') && full[3] == '\\';
    const wchar_t *prefix = has_prefix ? L"" : is_shared ? L"\\\\?\\UNC" : L"\\\\?\\";
    full += is_shared && !has_prefix;
    wmemmove(out->text + wcslen(prefix), full, wcslen(full) + 1);
    wmemcpy(out->text, prefix, wcslen(prefix));
    return 0;
}

bool narrow_path(const wchar_t *wide, char path[PATH_ROOM])
{
    bool is_shared = wcsncmp(wide, L"\\\\?\\UNC\\", 8) == 0;
    bool is_on_drive = wcsncmp(wide, L"\\\\?\\", 4) == 0 && wide[4] && wide[5] == ':';
    bool fits =
        WideCharToMultiByte(CP_UTF8, 0, wide + (is_shared ? 6 : 4 * is_on_drive), -1, path, PATH_ROOM, NULL, NULL);
    if (!fits || is_shared)
        *path = fits ? '/' : 0;
    for (char *c = path; (c = strchr(c, '\\'));)
        *c = '/';
    return fits;
}

wchar_t *wide_text(const char *text, Arena *arena)
{
    size_t room = strlen(text) + 1;
    wchar_t *wide = NEW(arena, wchar_t, room);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, (int)room);
    return wide;
}

char *narrow_text(const wchar_t *wide, Arena *arena)
{
    size_t room = 3 * wcslen(wide) + 1;
    char *text = NEW(arena, char, room);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, (int)room, NULL, NULL);
    return text;
}

const char *environment_variable(const char *name, Arena *arena)
{
    const wchar_t *wide_name = wide_text(name, arena);
    DWORD room = GetEnvironmentVariableW(wide_name, NULL, 0);
    wchar_t *value = NEW(arena, wchar_t, room + 1);
    return room && GetEnvironmentVariableW(wide_name, value, room) ? narrow_text(value, arena) : NULL;
}

void path_beside_module(const char *name, char path[PATH_ROOM])
{
    static const char inside;
    HMODULE module = NULL;
    wchar_t wide[PATH_ROOM] = L"";
    // Pinned, since the pool's idle threads outlive a FreeLibrary.
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, (LPCWSTR)&inside,
                       &module);
    GetModuleFileNameW(module, wide, COUNT_OF(wide));
    narrow_path(wide, path);
    size_t kept = name ? (size_t)(path_name(path) - path) : strlen(path);
    snprintf(path + kept, PATH_ROOM - kept, "%s", name ? name : "");
}

int last_error(void)
{
    DWORD error = GetLastError();
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
        return EINVAL;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_BAD_EXE_FORMAT:
        return ENOEXEC;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return EBUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    default:
        return error ? -(int)(error & INT32_MAX) : EIO;
    }
}

const char *os_error_text(int error)
{
    static _Thread_local char text[512];
    wchar_t wide[COUNT_OF(text) / 3];
    if (error > 0)
        return error == EBUSY ? "Another program has it open" : strerror(error);
    DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    if (!FormatMessageW(flags, NULL, (DWORD)-error, 0, wide, COUNT_OF(wide), NULL) ||
        !WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, sizeof text, NULL, NULL))
        snprintf(text, sizeof text, "error %d of Windows", -error);
    return text;
}
