#include "load/engine.h"

#include "json/edit.h"
#include "params/reader.h"

static const char built_in_folder[] = "load/engines/";

Strings engine_names(Arena *arena)
{
    Strings names = {0};
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (string_starts_with(file->path, built_in_folder) && path_has_extension(file->path, ".json"))
            ARRAY_PUSH(arena, &names, path_stem(file->path, arena));
    return names;
}

static const void *parse_built_in(const void *path, const AssetWork *work)
{
    return json_parse(embedded_find(path)->bytes, path, work->arena, work->report);
}

static const Json *preset_json(Assets *assets, const Json *name)
{
    const char *path = param_read_path(name, assets->arena, assets->report);
    if (!path || path_has_extension(path, ".json"))
        return path ? assets_json(assets, path, name) : NULL;
    path = arena_printf(assets->arena, BUILT_IN "%s%s.json", built_in_folder, name->string);
    if (embedded_find(path))
        return assets_get(assets, &(AssetRequest){path, parse_built_in, path});
    Strings names = engine_names(assets->arena);
    json_error(assets->report, name, "there is no built-in engine \"%s\", and a file's name ends in .json",
               name->string);
    json_suggest(assets->report, name->string, names.items, names.count);
    return NULL;
}

// Objects are joined key by key, at any depth. Anything else of `over` stands, keyframes too.
static Json laid_over(const Json *under, const Json *over, Arena *arena)
{
    if (under->type != JSON_OBJECT || over->type != JSON_OBJECT || json_member(over, "keys") ||
        json_member(under, "keys"))
        return *over;
    JsonItems members = json_items(over, arena);
    for (const Json *member = under->items; member < under->items + under->count; member++) {
        int own = json_items_find(&members, member->key);
        json_items_put(&members, member->key, own < 0 ? *member : laid_over(member, &members.items[own], arena), arena);
    }
    return json_container(JSON_OBJECT, members, over);
}

// A preset's shader is not the scene's, so its keys go under `engine`.
static Json as_scene(const Json *preset, const Json *name, Arena *arena)
{
    JsonItems scene = {0}, engine = {0};
    json_items_put(&engine, "preset", *name, arena);
    for (const Json *member = preset->items; member < preset->items + preset->count; member++) {
        bool of_shader = strings_have((Strings){(const char *[]){"shader", "uniforms", "defines"}, 3}, member->key);
        json_items_put(of_shader ? &engine : &scene, member->key, *member, arena);
    }
    json_items_put(&scene, "engine", json_container(JSON_OBJECT, engine, name), arena);
    return json_container(JSON_OBJECT, scene, preset);
}

const Json *with_engine(Assets *assets, const Json *document)
{
    const Json *engine = json_member(document, "engine");
    const Json *name = engine && engine->type == JSON_OBJECT ? json_member(engine, "preset") : engine;
    if (!name)
        return document;
    const Json *preset = preset_json(assets, name);
    if (!preset)
        return NULL;
    const Json *nested = json_member(preset, json_member(preset, "include") ? "include" : "engine");
    if (preset->type != JSON_OBJECT || nested) {
        json_error(assets->report, nested ? nested : preset,
                   "a preset is one file of a scene's keys, written {...}, with no \"include\" or \"engine\"");
        return NULL;
    }
    JsonItems own = json_items(document, assets->arena);
    if (name == engine)
        json_items_put(&own, "engine", json_container(JSON_OBJECT, (JsonItems){0}, engine), assets->arena);
    Json under = as_scene(preset, name, assets->arena), over = json_container(JSON_OBJECT, own, document);
    return json_kept(laid_over(&under, &over, assets->arena), assets->arena);
}
