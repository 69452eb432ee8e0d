// What must be known of all the scenes before the first picture is written.
#include "judge/suite/scene_run.h"

#include "base/overwrite.h"
#include "judge/ignored.h"
#include "load/load.h"

static void list_kept_pictures(SceneRun *run, Strings *paths)
{
    const Suite *suite = run->suite;
    const SceneTest *test = &run->scene->test;
    Passes passes = suite->passes ? suite->passes : scene_test_passes(run->scene, &run->report);
    for (int i = 0; i < (suite->time ? 1 : test->time_count); i++)
        for (Pass pass = 0; pass < PASS_TOLERANCE; pass++)
            if (passes & PASS_BIT(pass)) {
                const char *path =
                    capture_path(run, suite->pictures, suite->time ? *suite->time : test->times[i], pass);
                ARRAY_PUSH(run->kept, paths, arena_printf(run->kept, "%s", path));
            }
}

static bool may_hold_files(const char *folder)
{
    return folder_exists(folder) || strstr(folder, "..");
}

// One command serves every shard and filter, so the scenes that those leave out count too.
static bool has_ignored_materials(const Suite *suite, Arena *arena, Report *report)
{
    Arena *scratch = arena_children(arena, 1);
    Strings known = {0}, overrides = suite->overrides;
    for (int i = 0; i < suite->all_scenes.count && first_unknown_material(suite->ignored, known); i++) {
        LoadRequest request = {suite->all_scenes.items[i], NULL, overrides.items, overrides.count,
                               asset_cache_new(scratch)};
        const Scene *scene = scene_load(&request, scratch, &(Report){0}).scene;
        if (scene)
            add_material_names(scene, &known, arena);
        arena_free(scratch);
        if (!scene) // it may have them, and its run tells of its mistake
            return true;
    }
    return materials_are_known(suite->ignored, known, "no scene has a", report);
}

bool suite_prepare(const Suite *suite, Arena *arena, Report *report)
{
    if (!has_ignored_materials(suite, arena, report))
        return false;
    bool keeps = suite->backend && suite->pictures;
    if (!(keeps && may_hold_files(suite->pictures)) &&
        !(suite->update && may_hold_files(suite->baseline ? suite->baseline : suite->golden)))
        return true;

    // The scenes count as their files have them, except in which pictures they ask for.
    Strings overrides = {0}, files = {0}, kept = {0};
    for (int i = 0; i < suite->overrides.count; i++)
        if (string_starts_with(suite->overrides.items[i], "test"))
            ARRAY_PUSH(arena, &overrides, suite->overrides.items[i]);
    Arena *assets = arena_children(arena, 2), *scratch = assets + 1;
    AssetCache *cache = asset_cache_new(assets);
    StringMap listed = {0};
    for (int i = 0, chosen = 0; i < suite->all_scenes.count; i++) {
        SceneRun run = {suite, suite->all_scenes.items[i], .scratch = scratch, .kept = arena};
        Loaded loaded = scene_load(&(LoadRequest){run.path, NULL, overrides.items, overrides.count, cache}, scratch,
                                   &run.report); // the run itself tells of mistakes
        for (int k = 0; k < loaded.file_count; k++) {
            if (string_map_get(&listed, loaded.files[k]))
                continue;
            const char *path = arena_printf(arena, "%s", loaded.files[k]);
            string_map_put(&listed, path, path, arena);
            ARRAY_PUSH(arena, &files, path);
        }
        bool is_chosen = chosen < suite->scenes.count && suite->scenes.items[chosen] == run.path;
        chosen += is_chosen;
        run.scene = loaded.scene;
        if (keeps && is_chosen && run.scene)
            list_kept_pictures(&run, &kept);
        arena_reset(scratch);
        asset_cache_trim(cache, CACHED_LOADS);
    }
    arena_free(assets);
    files_protect(files.items, files.count, "a scene reads this file", arena);

    for (int i = 0; i < kept.count; i++)
        if (!file_may_write(kept.items[i], &any_contents, report))
            return false;
    for (int i = 0; i < kept.count; i++)
        if (!file_discard(kept.items[i], &any_contents, report))
            return false;
    return true;
}
