// A run of seeds, whose scenes lie in one folder.
#pragma once

#include "key.h"
#include "load/load.h"

typedef struct {
    const char *folder;
    uint32_t first;
    int count;
    Report *report;
    const Json *features;
} Batch;

// Where the scene of a seed is written, with `suffix` before its extension.
const char *batch_path(const Batch *batch, uint32_t seed, const char *suffix, Arena *arena);

bool batch_write_noise(const Batch *batch);

typedef struct {
    Draft draft;
    const char *text;
    const Scene *scene; // NULL if some of its keys may not stand together
} Rolled;

// `cache` may be NULL.
Rolled batch_load(const Batch *batch, Draft draft, AssetCache *cache, Arena *arena, Report *report);

// The first attempt of this seed that loads. If none of many does, that is reported.
Rolled batch_roll(const Batch *batch, uint32_t seed, AssetCache *cache, Arena *arena);

// Makes one plainly visible change to each scene, and prints those that pass. False if more than 1% do.
bool judge_changes(const Batch *batch);
