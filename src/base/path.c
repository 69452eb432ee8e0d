#include "base/file.h"

#include "base/text.h"
#include <string.h>
#include <strings.h>

const char *path_name(const char *path)
{
    const char *name = path + path_root_length(path);
    for (const char *c = name; *c; c++)
        name = path_is_separator(*c) ? c + 1 : name;
    return name;
}

const char *path_stem(const char *path, Arena *arena)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? arena_printf(arena, "%.*s", (int)(dot - name), name) : name;
}

const char *path_folder(const char *path, Arena *arena)
{
    int length = (int)(path_name(path) - path);
    return length == 0 ? "." : arena_printf(arena, "%.*s", length - (length > (int)path_root_length(path)), path);
}

const char *path_join(const char *folder, const char *name, Arena *arena)
{
    size_t length = strlen(folder);
    return arena_printf(arena, "%s%s%s", folder, length == 0 || path_is_separator(folder[length - 1]) ? "" : "/", name);
}

const char *path_beside(const char *origin, const char *name, Arena *arena)
{
    int folder_length = path_root_length(name) ? 0 : (int)(path_name(origin) - origin);
    char *path = arena_printf(arena, "%.*s%s", folder_length, origin, name);
    for (char *c = path + folder_length; *c; c++)
        if (*c == '\\')
            *c = '/';
    return path;
}

const char *path_native(const char *path, Arena *arena)
{
    char *native = arena_printf(arena, "%s", path);
    for (char *slash = native; (slash = strchr(slash, '/')); slash++)
        *slash = path_separator;
    return native;
}

const char *path_numbered(const char *pattern, int number, Arena *arena)
{
    Text path = {.arena = arena};
    while (*pattern) {
        int plain = (int)strcspn(pattern, "#"), digits = (int)strspn(pattern + plain, "#");
        text_printf(&path, digits ? "%.*s%0*d" : "%.*s", plain, pattern, digits, number);
        pattern += plain + digits;
    }
    return text_string(&path);
}

bool path_has_extension(const char *path, const char *extension)
{
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}
