#include "preview/session.h"

#include "base/hash.h"
#include "json/edit.h"
#include "load/document.h"
#include "load/loader.h"
#include "model/import.h"
#include "preview/shelf.h"
#include <inttypes.h>

// The cache keeps what the last loads used, so the saved scene is loaded again now and then to keep its assets.
enum { LOADS_KEPT = 16, FIRST_QUICK_PIXELS = 640 * 360 };

static void watch(Session *session, const Loaded *loaded)
{
    for (int i = 0; i < loaded->file_count; i++) {
        if (string_map_get(&session->is_watched, loaded->files[i]))
            continue;
        const char *path = arena_printf(session->arena, "%s", loaded->files[i]);
        string_map_put(&session->is_watched, path, path, session->arena);
        Strings watched = session->watched; // grown outside the lock, since growing can fail
        ARRAY_PUSH(session->arena, &watched, path);
        lock_take(&session->lock);
        session->watched = watched;
        lock_release(&session->lock);
    }
}

uint64_t session_stamp(Session *session)
{
    lock_take(&session->lock);
    Strings watched = session->watched;
    lock_release(&session->lock);
    uint64_t stamp = 0;
    for (int i = 0; i < watched.count; i++)
        stamp = hash_bytes(stamp, &(uint64_t){file_stamp(watched.items[i])}, sizeof(uint64_t));
    return stamp;
}

void session_list_shelf(Session *session)
{
    session->shelf = (Strings){0};
    session->saved->key = 0;
    arena_reset(session->shelf_arena);
    session->shelf = shelf_list(session->path, session->shelf_arena);
}

// Into the slot that neither the saved scene nor the last good one takes up.
static KeptLoad *load(Session *session, const LoadRequest *request, uint64_t key)
{
    KeptLoad *kept = session->loads;
    while (kept == session->saved || kept == session->last_good)
        kept++;
    arena_reset(kept->arena);
    *kept = (KeptLoad){kept->arena};
    kept->loaded = scene_load(request, kept->arena, &kept->report);
    kept->key = kept->report.status == STATUS_SYSTEM ? 0 : key;
    kept->stated = kept->loaded.loader ? kept->loaded.loader->stated : NULL;
    watch(session, &kept->loaded);
    if (kept->loaded.scene)
        session->last_good = kept;
    return kept;
}

static void find_own_files(Session *session)
{
    Arena *arena = session->saved->arena;
    const Loaded *loads[] = {&session->saved->loaded, &session->first};
    for (int i = 0; i < COUNT_OF(loads); i++)
        for (int k = 0; k < loads[i]->file_count; k++)
            string_map_put(&session->own_files, loads[i]->files[k], loads[i]->files[k], arena);
    for (int i = 0; i < session->shelf.count; i++) {
        const char *path = path_beside(session->path, session->shelf.items[i], arena);
        string_map_put(&session->own_files, path, path, arena);
    }
}

// It is framed once, so that no edit moves the camera. NULL if the model has a mistake, which loading it then reports.
static const char *showcase_for(Session *session, const LoadRequest *request)
{
    Assets assets = {session->cache, session->scratch, NEW(session->scratch, Report, 1)};
    return model_is_file(session->path) ? document_for_model(&assets, request) : NULL;
}

static void load_saved(Session *session, uint64_t key)
{
    LoadRequest request = {session->path, NULL, session->standing.items, session->standing.count, session->cache};
    request.text = showcase_for(session, &request);
    session->edited = NULL;
    KeptLoad *saved = session->saved = load(session, &request, key);
    session->own_files = (StringMap){0};
    session->showcase = session->version = NULL;
    session->loads_since_saved = 0;
    find_own_files(session);
    if (request.text)
        session->showcase = arena_printf(saved->arena, "%s", request.text);
    if (saved->stated)
        session->version =
            arena_printf(saved->arena, "%" PRIx64, json_hash(hash_string(0, session->path), saved->stated));
    if (saved->loaded.scene) // or else the last good load still needs its assets
        asset_cache_trim(session->cache, 2);
}

const KeptLoad *session_saved(Session *session)
{
    // Taken before the files are read, so that a change meanwhile is seen next time.
    uint64_t key = hash_string(session_stamp(session), session->path);
    if (key != session->saved->key || session->loads_since_saved >= LOADS_KEPT)
        load_saved(session, key);
    return session->saved;
}

const KeptLoad *session_edited(Session *session, Strings overrides)
{
    const KeptLoad *saved = session_saved(session);
    if (!overrides.count || !saved->stated)
        return saved;
    uint64_t key = saved->key;
    for (int i = 0; i < overrides.count; i++)
        key = hash_string(key, overrides.items[i]);
    if (session->edited && key == session->edited->key)
        return session->edited;
    Strings all = {0};
    for (int i = -session->standing.count; i < overrides.count; i++)
        ARRAY_PUSH(session->scratch, &all,
                   i < 0 ? session->standing.items[session->standing.count + i] : overrides.items[i]);
    LoadRequest request = {session->path, session->showcase, all.items, all.count, session->cache, &session->own_files};
    session->edited = NULL;
    session->edited = load(session, &request, key);
    session->loads_since_saved++;
    return session->edited;
}

// Every user of the machine can see the port, so the address holds 128 bits that they cannot.
static const char *secret_root(Arena *arena, Report *report)
{
    unsigned long long secret[2];
    if (os_random(secret, sizeof secret))
        return arena_printf(arena, "/%016llx%016llx/", secret[0], secret[1]);
    report_failure(report, "preview: the system gives no random numbers for the secret in its address");
    return NULL;
}

Session *session_open(const char *path, Strings overrides, Arena *arena, Report *report)
{
    Session *session = NEW(arena, Session, 1);
    session->arena = arena;
    session->path = path;
    for (int i = 0; i < overrides.count; i++) {
        const char *override = overrides.items[i];
        bool stands =
            model_is_file(path) || string_starts_with(override, "include=") || string_starts_with(override, "include.");
        Strings *list = stands ? &session->standing : &session->given;
        ARRAY_PUSH(arena, list, override);
    }
    session->root = secret_root(arena, report);
    session->cache = asset_cache_new(arena);
    for (int i = 0; i < COUNT_OF(session->loads); i++)
        session->loads[i].arena = arena_children(arena, 1);
    session->saved = &session->loads[0];
    session->shelf_arena = arena_children(arena, 1);
    session->capture_arena = arena_children(arena, 1);
    session->scratch = arena_children(arena, 1);
    session->quick_pixels = FIRST_QUICK_PIXELS;
    session->first =
        scene_load(&(LoadRequest){path, NULL, overrides.items, overrides.count, session->cache}, arena, report);
    if (!session->first.scene || !session->root)
        return NULL;
    watch(session, &session->first);
    session_list_shelf(session);
    return session;
}
