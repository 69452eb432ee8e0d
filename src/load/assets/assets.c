#include "load/assets/assets.h"

#include "base/guard.h"
#include "base/parallel.h"
#include <string.h>

typedef struct {
    const char *path;
    uint64_t stamp;
} Dependency;

struct Asset {
    AssetRequest request;
    Arena *arena;
    const void *value;
    void *room;
    ARRAY(Dependency) files;
    const Report *messages; // or NULL

    // In a cache, each asset lies in an arena of its own.
    Arena own;
    Asset *next;
    int first_load, last_load;
    bool stale;
};

struct AssetCache {
    Asset *first;
    int load;
};

void asset_cache_trim(AssetCache *cache, int loads)
{
    for (Asset **link = &cache->first; *link;) {
        Asset *asset = *link;
        if (cache->load - asset->last_load < loads) {
            link = &asset->next;
            continue;
        }
        *link = asset->next;
        Arena own = asset->own;
        arena_free(&own);
    }
}

static void free_cache(void *cache)
{
    asset_cache_trim(cache, 0);
}

AssetCache *asset_cache_new(Arena *arena)
{
    AssetCache *cache = NEW(arena, AssetCache, 1);
    arena_adopt(arena, cache, free_cache);
    return cache;
}

const void *asset_value(const Asset *asset)
{
    return asset->room ? asset->room : asset->value;
}

const char *asset_identity(const Asset *asset, Arena *arena)
{
    return arena_printf(arena, "%d %s", asset->first_load, asset->request.key);
}

void asset_depends_on(Asset *asset, const char *path)
{
    ARRAY_PUSH(asset->arena, &asset->files, (Dependency){arena_printf(asset->arena, "%s", path), file_stamp(path)});
}

const char *asset_file_key(const char *path, Arena *arena)
{
    return path_join(path_absolute(path_folder(path, arena), arena), path_name(path), arena);
}

bool assets_may_read(const Assets *assets, const char *path)
{
    if (!assets->only_files || string_map_get(assets->only_files, path))
        return true;
    report_error(assets->report, "%s: this is not one of the scene's own files", path);
    return report_remedy(assets->report, "name it in the scene's file first");
}

void assets_note_file(Assets *assets, const char *path)
{
    if (string_map_get(&assets->noted, path))
        return;
    path = arena_printf(assets->arena, "%s", path);
    string_map_put(&assets->noted, path, path, assets->arena);
    ARRAY_PUSH(assets->arena, &assets->files, path);
}

static void begin(Assets *assets)
{
    assets->scratches = arena_children(assets->arena, parallel_workers());
    if (!assets->cache)
        return;
    assets->cache->load++;
    for (Asset *asset = assets->cache->first; asset; asset = asset->next)
        if (asset->value && !asset->stale)
            string_map_put(&assets->known, asset->request.key, asset, assets->arena);
}

static void pass_on_files_and_messages(Assets *assets, const Asset *asset)
{
    for (int i = 0; i < asset->files.count; i++)
        assets_note_file(assets, asset->files.items[i].path);
    if (asset->messages)
        report_merge(assets->report, asset->messages);
}

// Whether an asset that an earlier load made will do for this one.
static bool renew(Assets *assets, Asset *asset)
{
    for (int i = 0; i < asset->files.count; i++)
        asset->stale |= file_stamp(asset->files.items[i].path) != asset->files.items[i].stamp;
    if (asset->stale)
        return false;
    asset->last_load = assets->cache->load;
    pass_on_files_and_messages(assets, asset);
    return true;
}

static Asset *new_asset(Assets *assets)
{
    Arena own = {0};
    Asset *asset = NEW(assets->cache ? &own : assets->arena, Asset, 1);
    asset->arena = assets->cache ? &asset->own : assets->arena;
    if (assets->cache) {
        asset->own = own;
        asset->first_load = asset->last_load = assets->cache->load;
        asset->next = assets->cache->first;
        assets->cache->first = asset;
    }
    return asset;
}

static void count_amount(Assets *assets, const AssetRequest *request)
{
    static const Limit limits[MADE_COUNT] = {
        [MADE_PATTERN_TEXELS] = {1 << 29, "texels in all patterns", "lower their \"size\"; equal patterns count once"},
        [MADE_SHAPE_QUADS] = {1 << 25, "quads in all shapes",
                              "lower their \"segments\", or place one shape many times"},
        [MADE_BAKE_TEXELS] = {1 << 26, "texels in all bakes", "lower \"bake_size\", or set \"bake\": \"none\""}};
    const Limit *limit = &limits[request->kind];
    if ((assets->amounts[request->kind] += request->amount) <= limit->most || assets->past_limit)
        return;
    assets->past_limit = true;
    json_error(assets->report, request->at, "with this, the scene is past its limit of %.0f %s", limit->most,
               limit->what);
    report_remedy(assets->report, "%s", limit->remedy);
}

Asset *assets_request(Assets *assets, const AssetRequest *request)
{
    if (!assets->scratches)
        begin(assets);
    Asset *asset = string_map_get(&assets->known, request->key);
    if (asset && (!assets->cache || asset->last_load == assets->cache->load))
        return asset;
    count_amount(assets, request);
    if (asset && renew(assets, asset))
        return asset;

    asset = new_asset(assets);
    asset->request = *request;
    asset->request.key = arena_printf(asset->arena, "%s", request->key);
    asset->room = request->room ? arena_take_zeroed(asset->arena, 1, request->room) : NULL;
    string_map_put(&assets->known, asset->request.key, asset, assets->arena);
    if (request->file && !assets_may_read(assets, request->file))
        return asset;
    if (request->file)
        asset_depends_on(asset, request->file);
    if (request->file && request->at && !asset->files.items[0].stamp) {
        assets_note_file(assets, request->file);
        json_error(assets->report, request->at, "there is no file \"%s\"", request->file);
        report_remedy(assets->report, "a path is relative to the file that names it, and case matters");
    } else {
        ARRAY_PUSH(assets->arena, &assets->waiting, asset);
    }
    return asset;
}

static void make_asset(Asset *asset, Arena *scratch)
{
    Report report = {0};
    const void *value = asset->request.make(asset->request.recipe, &(AssetWork){asset->arena, scratch, &report, asset});
    if (value && asset->room)
        memcpy(asset->room, value, asset->request.room);
    if (report.length)
        asset->messages = arena_copy(asset->arena, &report, 1, sizeof report);
    asset->value = value;
    arena_reset(scratch);
}

static void make_job(void *context, int index, int worker)
{
    const Assets *assets = context;
    make_asset(assets->waiting.items[index], &assets->scratches[worker]);
}

static void make_waiting(Assets *assets, bool in_turn)
{
    Asset **waiting = assets->waiting.items;
    int count = assets->waiting.count;
    if (!count || assets->past_limit)
        return;
    for (int i = 0; in_turn && i < count; i++)
        make_asset(waiting[i], assets->scratches);
    parallel_open_for(in_turn ? 0 : count, make_job, assets);
    for (int worker = 0; worker < parallel_workers(); worker++)
        arena_free(&assets->scratches[worker]);
    for (int i = 0; i < count; i++)
        pass_on_files_and_messages(assets, waiting[i]);
    assets->waiting.count = 0;
}

void assets_make(Assets *assets)
{
    make_waiting(assets, false);
}

void assets_make_in_turn(Assets *assets)
{
    make_waiting(assets, true);
}

const void *assets_get(Assets *assets, const AssetRequest *request)
{
    int earlier = assets->waiting.count;
    Asset *asset = assets_request(assets, request);
    if (assets->waiting.count > earlier) {
        assets->waiting.count = earlier;
        make_asset(asset, assets->scratches);
        arena_free(assets->scratches);
        pass_on_files_and_messages(assets, asset);
    }
    return asset->value;
}

static const void *parse_file(const void *path, const AssetWork *work)
{
    Bytes text;
    return file_read(path, work->scratch, &text, work->report) ? json_parse(text, path, work->arena, work->report)
                                                               : NULL;
}

const Json *assets_json(Assets *assets, const char *path, const Json *at)
{
    return assets_get(assets,
                      &(AssetRequest){arena_printf(assets->arena, "json %s", path), parse_file, path, path, at});
}

static const void *parse_embedded(const void *recipe, const AssetWork *work)
{
    const EmbeddedFile *file = recipe;
    return json_parse(file->bytes, arena_printf(work->arena, "built-in %s", path_name(file->path)), work->arena,
                      work->report);
}

const Json *assets_embedded_json(Assets *assets, const EmbeddedFile *file)
{
    return assets_get(assets, &(AssetRequest){file->path, parse_embedded, file});
}
