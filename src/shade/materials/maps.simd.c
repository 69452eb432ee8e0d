#include "shade/materials/maps.h"
#include "shade/record_lanes.h"

// For `count` packets from the reader's on.
static void read_packets(const MapReader *maps, const Map *map, int count, vec4v *texels)
{
    const Fragments *fragments = maps->bundle->fragments;

    TexCoords at[BUNDLE_SIZE];
    for (int i = 0; i < count; i++)
        at[i] = map_coords(&(MapReader){maps->bundle, maps->packet + i, maps->place}, map->uv);

    // Under `flip_v` the map's own transform counts from the bottom left too, so it acts before v is turned back.
    const Map *as_read = map;
    Map plain;
    if (fragments->material->flip_v) {
        for (int i = 0; i < count; i++) {
            TexCoords placed = sample_coords(map, &at[i]);
            at[i] = coords_flipped(&placed);
        }
        plain = *map;
        plain.tiling = (Vec2){1, 1};
        plain.uv_offset = (Vec2){0, 0};
        plain.rotation = 0;
        as_read = &plain;
    }
    if (fragments->note)
        record_map(fragments->note, map, as_read, at);
    sample_bundle(as_read, at, count, fragments->variation, texels);
}

static bool same_place(const MapPlace *a, const MapPlace *b)
{
    return a->uv_set == b->uv_set && a->tiling.x == b->tiling.x && a->tiling.y == b->tiling.y &&
           a->offset.x == b->offset.x && a->offset.y == b->offset.y;
}

const vec4v *map_texels(const MapReader *maps, const Map *map)
{
    MapBundle *bundle = maps->bundle;
    int i = 0;
    for (; i < bundle->kept_count; i++)
        if (bundle->kept[i].map == map && same_place(&bundle->kept[i].place, &maps->place))
            return &bundle->texels[i][maps->packet];
    if (i == MAPS_KEPT) {
        read_packets(maps, map, 1, bundle->texels[i]);
        return bundle->texels[i];
    }
    read_packets(maps, map, bundle->count - maps->packet, &bundle->texels[i][maps->packet]);
    bundle->kept[i].map = map;
    bundle->kept[i].place = maps->place;
    bundle->kept_count++;
    return &bundle->texels[i][maps->packet];
}

// A normal's parts run from −1 to 1, which only a signed format holds as they are.
LANES_INLINE vec3v read_normal(const MapReader *maps, const Map *map)
{
    vec3v texel = xyz(map_rgba(maps, map));
    return map->texture->is_signed ? texel : (vec3v){2 * texel.x - 1, 2 * texel.y - 1, 2 * texel.z - 1};
}

vec2v map_slope(const MapReader *maps, const Map *map)
{
    vec3v normal = read_normal(maps, map);
    floatv x = normal.x, y = normal.y;
    floatv z = map_lacks_z(map) ? sqrtv(saturate(1 - x * x - y * y)) : normal.z;
    floatv inverse_z = 1 / maxv(z, 0.01f);
    return (vec2v){x * inverse_z, (map->green_down ? -y : y) * inverse_z};
}

vec2v map_scaled_slope(const MapReader *maps, const Map *map, float factor)
{
    if (map->rules != RULES_UNITY) {
        vec2v slope = map_slope(maps, map);
        return (vec2v){slope.x * factor, slope.y * factor};
    }
    // Unity's UnpackScaleNormal finds z from the scaled x and y, so a strong scale lays the normal flat.
    vec3v normal = read_normal(maps, map);
    floatv x = factor * normal.x, y = factor * normal.y;
    floatv inverse_z = 1 / maxv(sqrtv(saturate(1 - x * x - y * y)), 1e-4f);
    return (vec2v){x * inverse_z, (map->green_down ? -y : y) * inverse_z};
}
