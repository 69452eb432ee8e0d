// Reading a material's maps as artists supply them: either UV set, any channel, either origin, any kind of normal map.
#pragma once

#include "shade/fragment/fragments.h"

// Where a group of maps is read, before each map's own transform.
typedef struct {
    int uv_set; // 2 reads every map on UV2
    Vec2 tiling, offset;
} MapPlace;

// Shaders run a packet at a time, but maps are sampled a bundle at a time (lanes/bundle.h): the first packet to ask for
// a map reads it for those after it too, which find their texels here.
enum { MAPS_KEPT = 16 };

typedef struct {
    const Fragments *fragments;
    const TexCoords *uv[BUNDLE_SIZE]; // in place of the fragments' first set
    int count, kept_count;
    struct {
        const Map *map;
        MapPlace place;
    } kept[MAPS_KEPT];
    vec4v texels[MAPS_KEPT + 1][BUNDLE_SIZE];
} MapBundle;

// The packets are of one material.
LANES_INLINE void maps_begin(MapBundle *bundle, const Fragments *fragments, int count)
{
    bundle->fragments = fragments;
    bundle->count = count;
    bundle->kept_count = 0;
    for (int i = 0; i < count; i++)
        bundle->uv[i] = &fragments[i].uv;
}

typedef struct {
    MapBundle *bundle;
    int packet;
    MapPlace place;
} MapReader;

// At the material's tiling and offset.
LANES_INLINE MapReader maps_of(MapBundle *bundle, int packet)
{
    const Material *material = bundle->fragments->material;
    return (MapReader){bundle, packet, {1, material->tiling, material->uv_offset}};
}

// At a tiling of their own in place of the material's.
LANES_INLINE MapReader maps_tiled(const MapReader *maps, int uv_set, Vec2 tiling)
{
    return (MapReader){maps->bundle, maps->packet, {uv_set, tiling}};
}

LANES_INLINE TexCoords coords_flipped(const TexCoords *at)
{
    return coords_tiled(at, (Vec2){1, -1}, (Vec2){0, 1});
}

// A UV set after the reader's tiling and offset. With `flip_v`, v runs upward, as Unity's shaders see it.
LANES_INLINE TexCoords map_coords(const MapReader *maps, int uv_set)
{
    const Fragments *fragments = &maps->bundle->fragments[maps->packet];
    TexCoords at = uv_set == 2 || maps->place.uv_set == 2 ? fragments->uv2 : *maps->bundle->uv[maps->packet];
    if (fragments->material->flip_v)
        at = coords_flipped(&at);
    return coords_tiled(&at, maps->place.tiling, maps->place.offset);
}

// The next five need a map that has a texture.

// The texels last until the next read.
const vec4v *map_texels(const MapReader *maps, const Map *map);

LANES_INLINE vec4v map_rgba(const MapReader *maps, const Map *map)
{
    return *map_texels(maps, map);
}

// For a reader that applies the alpha itself: a premultiplied texel's own colour, which has been filtered by weight.
LANES_INLINE vec3v straight_color(const Map *map, vec4v texel)
{
    return map->premultiply ? scale(xyz(texel), choose(greater(texel.w, 0x1p-20f), 1 / texel.w, 0)) : xyz(texel);
}

LANES_INLINE floatv map_channel(const Map *map, vec4v texel, Channel usual)
{
    switch (map->channel == CHANNEL_USUAL ? usual : map->channel) {
    case CHANNEL_GREEN:
        return texel.y;
    case CHANNEL_BLUE:
        return texel.z;
    case CHANNEL_ALPHA:
        return texel.w;
    default:
        return texel.x;
    }
}

vec2v map_slope(const MapReader *maps, const Map *map);

// With a material's `normal_scale`, by the map's rules.
vec2v map_scaled_slope(const MapReader *maps, const Map *map, float factor);

// Slopes add up, which normals would not. The limit only keeps the arithmetic finite.
LANES_INLINE vec3v tilted_normal(const Fragments *fragments, vec2v slope)
{
    const float limit = 1e9f;
    vec3v tilt = add(scale(fragments->tangent, clampv(slope.x, -limit, limit)),
                     scale(fragments->bitangent, clampv(slope.y, -limit, limit)));
    return unit(add(fragments->normal, tilt));
}

// A missing map reads as 1.
LANES_INLINE floatv times_map(floatv factor, const MapReader *maps, const Map *map, Channel usual)
{
    return map->texture ? factor * map_channel(map, map_rgba(maps, map), usual) : factor;
}

LANES_INLINE vec3v times_color_map(vec3v factor, const MapReader *maps, const Map *map)
{
    return map->texture ? mul(factor, xyz(map_rgba(maps, map))) : factor;
}
