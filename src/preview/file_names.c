#include "preview/file_names.h"

#include "json/edit.h"

static const char *whole_folder(const char *path, Arena *arena)
{
    return path_join(path_absolute(path_folder(path, arena), arena), "", arena);
}

const char *file_name_from(const char *holder, const char *path, Arena *arena)
{
    const char *from = whole_folder(holder, arena), *to = whole_folder(path, arena);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    if (shared < path_root_length(to)) // on another drive
        return path_join(to, path_name(path), arena);
    Text name = {.arena = arena};
    for (from += shared; *from; from++)
        text_add(&name, *from == '/' ? "../" : "");
    text_printf(&name, "%s%s", to + shared, path_name(path));
    return text_string(&name);
}

typedef struct {
    const char *holder;
    StringMap files;
    Arena *arena;
} Renaming;

// An entry may well be called after its file.
static bool names_an_entry(const Json *json)
{
    for (const char *const *key = CHOICES("name", "mesh", "material", "parent"); json->key && *key; key++)
        if (strcmp(json->key, *key) == 0)
            return true;
    return false;
}

static Json renamed(const Renaming *renaming, const Json *json)
{
    Arena *arena = renaming->arena;
    if (json->type == JSON_LIST || json->type == JSON_OBJECT) {
        JsonItems items = json_items(json, arena);
        for (int i = 0; i < items.count; i++)
            items.items[i] = renamed(renaming, &json->items[i]);
        return json_container(json->type, items, json);
    }
    Json copy = *json;
    if (json->type != JSON_STRING || path_root_length(json->string) ||
        strcmp(json->source->path, renaming->holder) == 0)
        return copy;
    const char *path = path_beside(json->source->path, json->string, arena);
    if (string_map_get(&renaming->files, path) && !names_an_entry(json))
        copy.string = file_name_from(renaming->holder, path, arena);
    return copy;
}

Json file_names_from(const char *holder, const Json *json, const Loaded *loaded, Arena *arena)
{
    Renaming renaming = {holder, .arena = arena};
    for (int i = 0; i < loaded->file_count; i++)
        string_map_put(&renaming.files, loaded->files[i], loaded->files[i], arena);
    return renamed(&renaming, json);
}
