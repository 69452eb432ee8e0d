#include "load/loader.h"

#include "base/guard.h"
#include "base/overwrite.h"
#include "image/color_table.h"
#include "json/edit.h"
#include "load/assets/environment.h"
#include "load/assets/maps.h"
#include "load/assets/meshes.h"
#include "load/document.h"
#include "load/engine.h"
#include "load/overrides.h"
#include <string.h>

enum { MOST_PACKED_MATERIALS = 255 };

// A section of named entries, or NULL if there is none or it has the wrong form.
static const Json *named_section(Loader *loader, const char *key)
{
    const Json *section = json_member(loader->document, key);
    if (!section || section->type != JSON_OBJECT) {
        if (section)
            json_wrong(loader->report, section, "entries by name, written {\"name\": {...}}");
        return NULL;
    }
    // Null takes an entry away.
    JsonItems kept = {0};
    for (int i = 0; i < section->count; i++)
        if (section->items[i].type != JSON_NULL)
            ARRAY_PUSH(loader->arena, &kept, section->items[i]);
    return json_kept(json_container(JSON_OBJECT, kept, section), loader->arena);
}

static int find_entry(Reader *reader, ParamRefers refers, const Json *name)
{
    const Loader *loader = reader->state->loader;
    return directory_find(&loader->directories[refers], name, reader->report);
}

static void note_file(Reader *reader, const char *path)
{
    Assets *assets = &((Loader *)reader->state->loader)->assets;
    if (!path_is_built_in(path) && assets_may_read(assets, path))
        assets_note_file(assets, path);
}

static void read_map(Reader *reader, const Param *param, const Json *json, Map *map, Spot spot)
{
    Loader *loader = reader->state->loader;
    if (!loader->without_self_shadows || strcmp(param->key, "self_shadow_map") != 0)
        map_read(&loader->assets, param, json, map, spot, reader);
}

static void read_materials(Loader *loader, const Json *section)
{
    if (section->count > MAX_MATERIALS) {
        json_error(loader->report, section, "past the limit of %d materials", MAX_MATERIALS);
        return;
    }
    ARRAY_RESERVE(loader->arena, &loader->world->materials, (size_t)section->count);
    for (int i = 0; i < section->count && loader->report->error_count < MANY_ERRORS; i++) {
        const Json *entry = &section->items[i];
        loader_add_material(loader, entry->key, NULL, (MaterialOrigin){-1, entry->key, entry});
    }
}

static bool check_version(Loader *loader)
{
    const Json *version = json_member(loader->document, "version");
    if (!version || version->type != JSON_NUMBER || version->number == 1)
        return true;
    json_error(loader->report, version, "this release reads version 1 of the format, and not %g", version->number);
    return report_remedy(loader->report, "use a newer touchstone");
}

static const void *read_color_table(const void *path, const AssetWork *work)
{
    return color_table_read(path, work->arena, work->scratch, work->report);
}

static const ColorTable *color_table_request(Loader *loader, const char *path)
{
    const Json *name = json_member(json_member(loader->document, "post"), "lut");
    return assets_get(&loader->assets,
                      &(AssetRequest){arena_printf(loader->arena, "lut %s", path), read_color_table, path, path, name});
}

// Reads every key, and makes the assets that they name.
static void read_document(Loader *loader)
{
    const Json *objects = json_member(loader->document, "objects"), *meshes = named_section(loader, "meshes");
    const Json *materials = named_section(loader, "materials"), *plans = named_section(loader, "plans");
    loader->directories[REFERS_OBJECT] =
        directory_of("object", objects && objects->type == JSON_LIST ? objects : NULL, loader->arena);
    loader->directories[REFERS_MESH] = directory_of("mesh", meshes, loader->arena);
    loader->directories[REFERS_MATERIAL] = directory_of("material", materials, loader->arena);
    loader->plan_directory = directory_of("plan", plans, loader->arena);

    loader->meshes = NEW(loader->arena, Asset *, meshes ? meshes->count : 0);
    for (int i = 0; meshes && i < meshes->count; i++)
        loader->meshes[i] = mesh_request(&loader->assets, &meshes->items[i], &loader->reader);
    if (materials)
        read_materials(loader, materials);
    loader->plans = NEW(loader->arena, Plan, plans ? plans->count : 0);
    for (int i = 0; plans && i < plans->count; i++)
        params_read(&plan_table, &plans->items[i], &loader->plans[i], &loader->reader);
    params_read(&scene_table, loader->document, &loader->file, &loader->reader);
    loader->file.meshes = meshes;
    EnvironmentEntry *entry = &loader->file.globals.environment;
    entry->environment.filtered = entry->file ? environment_request(&loader->assets, entry->file) : NULL;
    entry->environment.mirrored = loader->file.globals.axes == AXES_UNITY;
    entry->environment.is_background = entry->file && !json_member(loader->document, "background");
    Post *post = &loader->file.globals.post;
    post->lut = post->lut_file ? color_table_request(loader, post->lut_file) : NULL;
    if (post_needs_whole_picture(post)) // as in an engine, these need light to work on
        loader->file.image.target = TARGET_FLOAT;
    assets_make(&loader->assets);
}

// --set makes whatever its path lacks, so a misspelled name would otherwise change nothing in silence.
static void warn_of_stray_overrides(Loader *loader, ParamRefers refers)
{
    const Directory *directory = &loader->directories[refers];
    for (int i = 0; i < directory->names.count; i++) {
        const Json *entry = &directory->entries->items[i];
        if (directory->used[i] || !json_is_overridden(entry))
            continue;
        report_warning(loader->report, "%s: this makes a new %s \"%s\", which nothing uses", entry->source->name,
                       directory->noun, entry->key);
        Strings names = directory->names;
        names.items = arena_copy(loader->arena, names.items, (size_t)names.count, sizeof *names.items);
        names.items[i] = names.items[--names.count];
        if (names.count)
            json_suggest(loader->report, entry->key, names.items, names.count);
    }
}

static void check_materials(Loader *loader)
{
    const World *world = loader->world;
    if (loader->file.globals.gbuffer == GBUFFER_PACKED96 && world->materials.count > MOST_PACKED_MATERIALS) {
        json_error(loader->report, json_member(loader->document, "gbuffer"),
                   "its 8-bit ID tells %d materials apart, but this scene has %d", MOST_PACKED_MATERIALS,
                   world->materials.count);
        report_remedy(loader->report, "share materials between objects, or use \"float\"");
    }
    const Json *ignored = json_member(json_member(loader->document, "test"), "ignore_materials");
    for (int i = 0; ignored && i < loader->file.test.ignore_material_count; i++)
        FIND_NAMED(ignored->type == JSON_LIST ? &ignored->items[i] : ignored, "material", world->materials,
                   loader->arena, loader->report);
}

static void check_target(const Loader *loader)
{
    const Globals *globals = &loader->file.globals;
    if (globals->post.tonemap_background || loader->file.image.target == TARGET_ENCODED || globals->engine.preset)
        return;
    report_warning(loader->report,
                   "%s: a float target holds the background as light, so it is tone-mapped with the rest",
                   loader->document->source->name);
    report_remedy(loader->report, "for \"tonemap_background\": false, set image.target=encoded");
}

static void build_scene(Loader *loader, const char *path)
{
    int errors = loader->report->error_count;
    instantiate_models(loader);
    load_shaders(loader);
    assets_make(&loader->assets);
    if (loader->report->error_count > errors)
        return;
    settle_sprites(loader);
    instantiate_copies(loader);
    check_materials(loader);
    check_target(loader);
    warn_of_stray_overrides(loader, REFERS_MATERIAL);
    warn_of_stray_overrides(loader, REFERS_MESH);

    Scene *scene = loader->scene;
    loader->world->globals = loader->file.globals;
    loader->world->animation = loader->file.animation;
    scene->path = arena_printf(loader->arena, "%s", path);
    scene->image = loader->file.image;
    scene->test = loader->file.test;
    scene->duration = max_double(scene->duration, loader->state.last_key_time);
    scene->world = loader->world;
    if (loader->report->error_count == errors)
        add_self_shadows(loader);
}

typedef struct {
    const LoadRequest *request;
    Loader loader;
    const Loader *kept;
} Load;

static void read_scene(Load *job)
{
    const LoadRequest *request = job->request;
    Loader *loader = &job->loader;
    loader->state = (ReaderState){.loader = loader, .read_map = read_map, .note_file = note_file, .find = find_entry};
    loader->reader = (Reader){loader->arena, loader->report, .state = &loader->state};
    loader->without_self_shadows = request->without_self_shadows;
    loader->world = NEW(loader->arena, World, 1);
    loader->scene = NEW(loader->arena, Scene, 1);
    loader->stated = document_load(&loader->assets, request);
    loader->document = with_engine(&loader->assets, loader->stated);
    if (!loader->document || !check_version(loader))
        return;
    read_document(loader);
    if (!loader->report->error_count)
        build_scene(loader, request->path);
    job->kept = arena_copy(loader->arena, loader, 1, sizeof *loader);
}

static void load(void *context)
{
    Load *job = context;
    read_scene(job);
    const Assets *assets = &job->loader.assets;
    files_protect(assets->files.items, assets->files.count, "the scene reads this file", job->loader.arena);
}

Loaded scene_load(const LoadRequest *request, Arena *arena, Report *report)
{
    Report own = {0}; // counts this load's errors alone
    Load job = {request, {arena, &own, {request->cache, arena, &own, request->only_files}}};
    guard_run(load, &job, &own);
    report_merge(report, &own);
    const Loader *loader = &job.loader;
    return (Loaded){own.error_count ? NULL : loader->scene, loader->document, loader->assets.files.items,
                    loader->assets.files.count, job.kept};
}
