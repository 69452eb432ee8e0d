// Texture sampling by the GPU's rules: level of detail from coarse derivatives, four filters, three wraps.
#pragma once

#include "image/gpu/fractions.h"
#include "image/map.h"
#include "lanes/bundle.h"
#include "lanes/vec3v.h"
#include "shade/variation.h"

// Texture coordinates, and their differences across the 2 × 2 quad to the right and downward.
// Differences that are not finite choose the last level; zeros choose level 0.
typedef struct {
    floatv u, v;
    vec2v ddx, ddy;
} TexCoords;

// uv·tiling + offset.
LANES_INLINE TexCoords coords_tiled(const TexCoords *at, Vec2 tiling, Vec2 offset)
{
    return (TexCoords){at->u * tiling.x + offset.x,
                       at->v * tiling.y + offset.y,
                       {at->ddx.x * tiling.x, at->ddx.y * tiling.y},
                       {at->ddy.x * tiling.x, at->ddy.y * tiling.y}};
}

typedef struct {
    floatv lod;     // within the texture's levels
    floatv taps;    // 1 unless the filter is anisotropic
    vec2v along;    // the line on which they lie, in UV
    floatv spacing; // between them, as a share of that line
} Footprint;

// Takes `at` as it stands, without the map's own transform.
Footprint sample_footprint(const Map *map, const TexCoords *at, const Variation *variation);

// `at` under the map's own tiling, rotation and offset.
TexCoords sample_coords(const Map *map, const TexCoords *at);

// Linear RGBA of a map that has a texture, for each packet of a bundle, by the map's own transform, filter and wraps.
// The caller picks the UV set and the channel. Any coordinates are safe, NaN too.
void sample_bundle(const Map *map, const TexCoords *at, int count, const Variation *variation, vec4v *texels);

LANES_INLINE vec4v sample_map(const Map *map, const TexCoords *at, const Variation *variation)
{
    vec4v texel;
    sample_bundle(map, at, 1, variation, &texel);
    return texel;
}

// A trilinear read at a level of detail that no derivative chose, without the map's own transform.
vec4v sample_at_level(const Map *map, vec2v uv, floatv lod, const Variation *variation);

// The rest is for kernels that fetch their own texels.

// The lanes that read one texel of a level, given those in which the map is magnified.
LANES_INLINE maskv sample_takes_nearest(const Map *map, maskv magnified)
{
    return (picks_nearest(map, map->mag_filter) ? magnified : first_lanes(0)) |
           (picks_nearest(map, map->min_filter) ? ~magnified : first_lanes(0));
}

// The nearest level is ceil(λ + ½) − 1.
LANES_INLINE floatv sample_picked_level(const Map *map, floatv lod)
{
    return map->mip_filter == PICK_NEAREST ? 0 - floorv(0.5f - lod) : lod;
}

// A whole-numbered `index`, wrapped into 0..size-1.
intv sample_wrap(Wrap wrap, floatv index, floatv size);

// byte / 255, to the last bit, without a division. The quotient's binary digits are the byte over and over.
LANES_INLINE floatv sample_unorm(intv byte)
{
    floatv x = to_float(byte & 255);
    return x * 0x1.01p-8f + x * 0x1.010102p-24f;
}

// Channel 0 to 3 of texels of bytes.
LANES_INLINE floatv sample_channel(TexelFormat format, intv texel, int channel)
{
    intv byte = texel >> 8 * channel;
    return format == TEXELS_SRGB8 && channel < 3 ? lookup256(srgb_of_byte, byte) : sample_unorm(byte);
}

LANES_INLINE vec4v sample_decode(TexelFormat format, intv texel)
{
    return (vec4v){sample_channel(format, texel, 0), sample_channel(format, texel, 1), sample_channel(format, texel, 2),
                   sample_channel(format, texel, 3)};
}

LANES_INLINE vec4v sample_fetch(const Texture *texture, intv index)
{
    if (texture->format == TEXELS_FLOAT)
        return gather_quads(texture->texels, index);
    if (texture_reads_blocks(texture))
        return fractions_fetch(texture, index);
    return sample_decode(texture->format, gather_int(texture->texels, index));
}

// Beyond this a float has no fraction left, and the wrap's arithmetic would no longer be exact.
#define LARGEST_COORDINATE 0x1p22f

LANES_INLINE floatv sample_bounded(floatv coordinate)
{
    return clampv(coordinate, -LARGEST_COORDINATE, LARGEST_COORDINATE);
}

// Where a coordinate lies among the centres of `size` texels, the first of which is at 0.
LANES_INLINE floatv sample_texel_position(floatv coordinate, floatv size, float shift)
{
    return sample_bounded(coordinate * size + (shift - 0.5f));
}
