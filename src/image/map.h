// A texture as a material reads it.
#pragma once

#include "base/hash.h"
#include "image/texture.h"

typedef enum { FILTER_NEAREST, FILTER_BILINEAR, FILTER_TRILINEAR, FILTER_ANISOTROPIC } Filter;
// One of a GPU sampler's three choices: the nearest texel or level, or a mix. The usual one follows from the Filter.
typedef enum { PICK_USUAL, PICK_NEAREST, PICK_LINEAR } Pick;
typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } Wrap;
typedef enum { CHANNEL_USUAL, CHANNEL_RED, CHANNEL_GREEN, CHANNEL_BLUE, CHANNEL_ALPHA } Channel;
typedef enum { RULES_USUAL, RULES_GLTF, RULES_UNITY } MapRules;

typedef struct {
    const Texture *texture; // NULL: there is no map
    Filter filter;
    Wrap wrap_u, wrap_v;
    int uv; // the UV set, 1 or 2
    // After the material's own tiling: scale, then turn, then move, as KHR_texture_transform does.
    Vec2 tiling, uv_offset;
    float rotation;               // degrees
    Channel channel;              // for a map of one number
    MapRules rules;               // where engines read one kind of map differently; the usual ones are glTF's
    bool green_down, two_channel; // normal maps
    bool premultiply;             // the texture's RGB was multiplied by its alpha
    bool alpha_only;              // the reader wants no colour, so a read may leave it zero
    Pick mag_filter, min_filter, mip_filter;
} Map;

static inline bool picks_nearest(const Map *map, Pick pick)
{
    return pick == PICK_USUAL ? map->filter == FILTER_NEAREST : pick == PICK_NEAREST;
}

// Whether its `filter` alone says how it is read.
static inline bool map_has_one_filter(const Map *map)
{
    bool nearest = map->filter == FILTER_NEAREST;
    return picks_nearest(map, map->mag_filter) == nearest && picks_nearest(map, map->min_filter) == nearest &&
           (map->filter < FILTER_TRILINEAR || map->mip_filter != PICK_NEAREST);
}

// Whether a normal's z follows from its x and y.
static inline bool map_lacks_z(const Map *map)
{
    return map->two_channel || map->texture->has_two_channels;
}

// Of its texture and all its settings. Padding that differs can only keep equal maps apart.
static inline uint64_t hash_of_map(uint64_t seed, const Map *map)
{
    seed = hash_bytes(seed, map, sizeof *map);
    return map->texture ? hash_bytes(seed, &map->texture->serial, sizeof map->texture->serial) : seed;
}

// A map of `texture` with every setting at its default.
static inline Map map_of(const Texture *texture)
{
    return (Map){.texture = texture, .filter = FILTER_TRILINEAR, .uv = 1, .tiling = {1, 1}};
}
