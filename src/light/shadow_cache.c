#include "light/shadow_cache.h"

#include "base/hash.h"
#include "material/rows.h"

enum { MOST_BYTES = 256 << 20, SLOTS = 256 };

typedef struct {
    uint64_t hash;
    Lazy tiles[];
} CachedMap;

// A hash has one slot, and the first map to come keeps it.
struct ShadowCache {
    Arena *arena;
    Lazy slots[SLOTS];
};

ShadowCache *shadow_cache_new(Arena *arena)
{
    ShadowCache *cache = NEW(arena, ShadowCache, 1);
    cache->arena = arena_children(arena, 1);
    return cache;
}

// Padding that differs can only keep equal maps apart.
#define HASH(hash, value) hash_bytes(hash, &(value), sizeof(__typeof__(value)))

static uint64_t holes_hash(const Pose *pose, const Material *material, const MaterialTraits *traits)
{
    return alpha_hook_hash(material_holes_hash(0, material, SHAPES_HOLES | SHAPES_SHADOW_HOLES, hash_of_map), traits,
                           pose);
}

uint64_t casters_hash(const Draws *draws, Arena *scratch)
{
    const Pose *pose = draws->pose;
    uint64_t *holes = NEW_UNSET(scratch, uint64_t, pose->material_count), hash = 0;
    for (int i = 0; i < pose->material_count; i++)
        holes[i] = draws->traits[i].has_shadow_holes ? holes_hash(pose, &pose->materials[i], &draws->traits[i]) : 0;
    for (int i = 0; i < pose->draw_count; i++) {
        const Draw *draw = &pose->draws[i];
        const uint64_t numbers[] = {(uint64_t)i, (uint64_t)draw->object, (uint64_t)draw->first_triangle,
                                    holes[draw->material], draws->casting[i].faces};
        if (!draws->casting[i].mesh)
            continue;
        hash = HASH(HASH(mesh_hash(hash, draw->mesh), numbers), draw->world);
    }
    return hash;
}

typedef struct {
    uint64_t hash;
    int tile_count;
    Arena *arena;
} Wanted;

static const void *new_map(void *context)
{
    const Wanted *wanted = context;
    CachedMap *map = arena_take_zeroed(wanted->arena, 1, sizeof *map + sizeof(Lazy) * (size_t)wanted->tile_count);
    map->hash = wanted->hash;
    return map;
}

TileStore shadow_cache_store(ShadowCache *cache, uint64_t hash, int tile_count, Arena *frame)
{
    if (cache) {
        Lazy *slot = &cache->slots[hash % SLOTS];
        bool has_room = arena_size(cache->arena) < MOST_BYTES;
        CachedMap *map = (CachedMap *)(has_room ? lazy_get(slot, new_map, &(Wanted){hash, tile_count, cache->arena})
                                                : lazy_peek(slot));
        if (map && map->hash == hash)
            return (TileStore){map->tiles, cache->arena};
    }
    return (TileStore){NEW(frame, Lazy, tile_count), frame};
}
