// Loading: a scene file, scene text or a bare model in, a Scene out.
#pragma once

#include "base/string_map.h"
#include "params/param.h"
#include "scene/scene.h"

// Keeps parsed files, textures, models, meshes and environments from one load to the next, for as long as their files
// and settings stay the same. One load at a time may use it. It must outlive its scenes.
typedef struct AssetCache AssetCache;

// Freed with `arena`.
AssetCache *asset_cache_new(Arena *arena);

// Frees whatever none of the last `loads` loads used. The scenes of earlier loads may not be used again.
void asset_cache_trim(AssetCache *cache, int loads);

typedef struct {
    const char *path;             // a scene (.json) or a model
    const char *text;             // if not NULL, the scene itself: `path` then only names it and its folder
    const char *const *overrides; // each PATH=VALUE, applied in order; null removes a key
    int override_count;
    AssetCache *cache;           // may be NULL
    const StringMap *only_files; // if not NULL, it is a mistake to name any other file
    bool prefers_own_camera;     // a bare model that has a camera is seen by it, and not in the studio
    bool without_self_shadows;   // for `bake`: they are neither read nor made
} LoadRequest;

typedef struct {
    const Scene *scene;       // NULL if the load failed
    const Json *document;     // with includes and overrides applied; for a bare model, the scene made for it
    const char *const *files; // every file that was read or looked for, even by a failed load
    int file_count;
    const struct Loader *loader; // for controls.h
} Loaded;

// Reports every mistake that it finds, and running out of memory. Until `arena` is reset, no output may replace one of
// the `files`.
Loaded scene_load(const LoadRequest *request, Arena *arena, Report *report);
