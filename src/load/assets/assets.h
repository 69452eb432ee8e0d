// Assets: whatever is slow to make and can be kept between loads. A load asks for many, then makes them side by side.
#pragma once

#include "base/embedded.h"
#include "base/string_map.h"
#include "json/json.h"
#include "load/load.h"

typedef struct Asset Asset;

typedef struct {
    Arena *arena;   // lives as long as the asset
    Arena *scratch; // is reset when `make` returns
    Report *report;
    Asset *asset;
} AssetWork;

// Returns the asset's value, or NULL after an error.
typedef const void *AssetMake(const void *recipe, const AssetWork *work);

// What a few words can ask to have made. A load has a limit on the sum of each.
typedef enum { MADE_PATTERN_TEXELS, MADE_SHAPE_QUADS, MADE_BAKE_TEXELS, MADE_COUNT } Made;

typedef struct {
    const char *key; // tells it from every other asset
    AssetMake *make;
    const void *recipe; // must last until it is made
    const char *file;   // that it is made from, or NULL
    const Json *at;     // what in the scene asks for it, or NULL
    size_t room;        // if not 0, the value is a struct of this size, whose address is known before it is made
    Made kind;
    double amount; // of that kind; 0 for what comes from a file
} AssetRequest;

// One load's dealings with assets. Starts with its first four fields.
typedef struct {
    AssetCache *cache; // may be NULL
    Arena *arena;
    Report *report;
    const StringMap *only_files; // may be NULL
    Strings files;               // that were read or looked for
    StringMap known, noted;
    ARRAY(Asset *) waiting;
    Arena *scratches; // one a worker; NULL before the first request
    double amounts[MADE_COUNT];
    bool past_limit; // then nothing more is made
} Assets;

Asset *assets_request(Assets *assets, const AssetRequest *request);

// Makes all that have been asked for. Their messages are reported in the order of asking.
void assets_make(Assets *assets);

// The same, but one at a time, for those that need much scratch memory.
void assets_make_in_turn(Assets *assets);

// Asks for one and makes it at once. NULL after an error.
const void *assets_get(Assets *assets, const AssetRequest *request);

// A JSON file, through the cache. `at` is what names it, or NULL. NULL after an error.
const Json *assets_json(Assets *assets, const char *path, const Json *at);

const Json *assets_embedded_json(Assets *assets, const EmbeddedFile *file);

// NULL if making it failed. With `room`, the address may be taken before.
const void *asset_value(const Asset *asset);

// Differs from that of every other asset, even one that had the same key before a file changed.
const char *asset_identity(const Asset *asset, Arena *arena);

// For `make`: the asset is stale once this file changes.
void asset_depends_on(Asset *asset, const char *path);

// Names a file for a key, in one way however many "./" its path has.
const char *asset_file_key(const char *path, Arena *arena);

// Reports a file that is not among `only_files`.
bool assets_may_read(const Assets *assets, const char *path);

void assets_note_file(Assets *assets, const char *path);
