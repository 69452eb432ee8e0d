#include "preview/shelf.h"

#include "base/text.h"
#include "image/read.h"
#include "model/import.h"
#include "params/param.h"

// A scene may lie in a home folder, which is too much to walk through.
enum { MOST_LOOKED_AT = 10000, MOST_DEPTH = 4 };

static bool has_one_of(const char *name, const char *const *extensions)
{
    while (*extensions && !path_has_extension(name, *extensions))
        extensions++;
    return *extensions;
}

const char *shelf_kind(const char *name)
{
    return image_is_file(name)                                            ? "picture"
           : model_is_file(name)                                          ? "model"
           : has_one_of(name, CHOICES(".glsl", ".hlsl", ".spv", ".cube")) ? "text"
                                                                          : NULL;
}

static bool is_inside_folder_of(const char *scene, const char *path, Arena *arena)
{
    const char *folder = path_join(path_absolute(path_folder(scene, arena), arena), "", arena);
    return string_starts_with(path_join(path_absolute(path, arena), "", arena), folder);
}

// Empty if it cannot be listed.
static Strings names_in(const char *scene, const char *folder, Arena *arena)
{
    Strings names = {0};
    folder_list(path_beside(scene, path_join(folder, ".", arena), arena), arena, &names, &(Report){0});
    return names;
}

static int depth_of(const char *name)
{
    int depth = 0;
    for (; *name; name++)
        depth += *name == '/';
    return depth;
}

// Breadth first, so that the limit leaves out what lies deepest.
Strings shelf_list(const char *scene, Arena *arena)
{
    Strings found = {0}, folders = {0};
    ARRAY_PUSH(arena, &folders, "");
    for (int next = 0, looked_at = 0; next < folders.count && looked_at < MOST_LOOKED_AT; next++) {
        Strings names = names_in(scene, folders.items[next], arena);
        for (int i = 0; i < names.count && looked_at++ < MOST_LOOKED_AT; i++) {
            const char *name = path_join(folders.items[next], names.items[i], arena);
            const char *path = path_beside(scene, name, arena);
            bool is_folder = folder_exists(path);
            Strings *list = is_folder ? &folders : &found;
            if ((is_folder ? depth_of(name) < MOST_DEPTH : shelf_kind(name) && file_exists(path)) &&
                is_inside_folder_of(scene, path, arena))
                ARRAY_PUSH(arena, list, name);
        }
    }
    return found;
}

// Each folder on the way must be new, or lie inside the scene's.
static bool check_name(const char *scene, const char *name, Arena *arena, Report *report)
{
    bool is_plain = depth_of(name) <= MOST_DEPTH && !strpbrk(name, "\\:");
    for (const char *c = name; *c && is_plain; c++) {
        is_plain = (unsigned char)*c >= ' ' && !((c == name || c[-1] == '/') && strchr("./", *c));
        const char *folder =
            *c == '/' ? path_beside(scene, arena_printf(arena, "%.*s", (int)(c - name), name), arena) : NULL;
        is_plain &= !folder || !file_exists(folder) || is_inside_folder_of(scene, folder, arena);
    }
    if (!is_plain) {
        report_error(report, "%s: a file cannot be copied into the scene's folder under this name", name);
        return report_remedy(report, "rename it, with no dot at its start and no \\ or :");
    }
    if (shelf_kind(name) || has_one_of(name, CHOICES(".bin", ".mtl"))) // which models name
        return true;
    report_error(report, "%s: by its name this is no picture, model or shader that touchstone reads", name);
    return report_remedy(report, "save a picture as PNG, or a model as GLB");
}

static bool has_contents(const char *scene, const char *path, Bytes contents, Arena *arena)
{
    Bytes old;
    return is_inside_folder_of(scene, path, arena) && file_read(path, arena, &old, &(Report){0}) &&
           old.size == contents.size && memcmp(old.data, contents.data, old.size) == 0;
}

const char *shelf_add(const char *scene, const char *name, Bytes contents, Arena *arena, Report *report)
{
    if (!check_name(scene, name, arena, report))
        return NULL;
    const char *extension = strrchr(name, '.'), *unused = name;
    Strings taken = names_in(scene, path_folder(name, arena), arena); // a broken link has a name, yet does not exist
    for (int number = 2;; number++) {
        const char *path = path_beside(scene, unused, arena);
        if (!file_exists(path) && !strings_have(taken, path_name(unused)))
            return file_write(path, &contents, 1, report) ? unused : NULL;
        if (has_contents(scene, path, contents, arena))
            return unused;
        unused = arena_printf(arena, "%.*s-%d%s", (int)(extension - name), name, number, extension);
    }
}
