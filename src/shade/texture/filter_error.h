// How far a GPU's texture filter may be off: it keeps few bits of each weight, and perhaps only a byte of the result.
#pragma once

#include "image/gpu/format.h"
#include "image/srgb_lanes.h"
#include "math/random.h"
#include "shade/texture/sampler.h"

// The least and the most of the texels that a read mixes.
typedef struct {
    vec4v low, high;
} TexelRange;

LANES_INLINE TexelRange range_with(TexelRange r, vec4v t)
{
    return (TexelRange){{minv(t.x, r.low.x), minv(t.y, r.low.y), minv(t.z, r.low.z), minv(t.w, r.low.w)},
                        {maxv(t.x, r.high.x), maxv(t.y, r.high.y), maxv(t.z, r.high.z), maxv(t.w, r.high.w)}};
}

// From -1 to 1, and the same for equal reads.
LANES_INLINE floatv random_side(floatv read, uint32_t seed)
{
    return 2 * random_value(random_key((uintv){0} + seed, (intv)read)) - 1;
}

LANES_INLINE floatv with_error(floatv read, floatv low, floatv high, floatv share, float rounding, float sign,
                               uint32_t seed)
{
    floatv error = choose(greater(high, low), share * (high - low) + rounding, 0);
    floatv side = seed ? random_side(read, seed) : splat(sign);
    return maxv(read + side * error, minv(low, 0));
}

LANES_INLINE floatv misdecoded(floatv read, uint32_t seed)
{
    floatv erring = srgb_decode(srgb_encode(read) + random_side(read, ~seed) * (0.5f / 255));
    return choose(greater(read, 0) & less(read, 1), erring, read);
}

// ASTC that is neither sRGB nor HDR gives halves on some GPUs, and bytes on others.
LANES_INLINE bool may_be_cut_to_bytes(const Texture *texture)
{
    const GpuFormat *packing = texture->format == TEXELS_FLOAT ? texture->packing : NULL;
    return packing && packing->codec == CODEC_ASTC && packing->numbers == NUMBERS_UNORM;
}

LANES_INLINE floatv byte_off(floatv read, float side)
{
    return choose(greater(read, 0) & less(read, 1), saturate(read + side / 255), read);
}

// For each channel, from -1 to 1: the way in which this GPU decodes compressed texels amiss.
LANES_INLINE Vec4 decoding_bend(const Variation *variation)
{
    uint32_t seed = variation->filter_seed;
    return !seed ? variation->filter_signs
                 : (Vec4){2 * RANDOM(seed, 0, 0) - 1, 2 * RANDOM(seed, 0, 1) - 1, 2 * RANDOM(seed, 0, 2) - 1,
                          2 * RANDOM(seed, 0, 3) - 1};
}

// The texture as such a GPU decodes its blocks. `room` holds it, if it differs.
LANES_INLINE const Texture *texture_as_decoded(const Texture *texture, const Variation *variation, Texture *room)
{
    if (!texture_reads_blocks(texture) || variation->weight_error == 0)
        return texture;
    *room = *texture;
    room->decoded = NULL;
    room->bend = decoding_bend(variation);
    return room;
}

// Direct3D lets sRGB be decoded half a code off, save for 0 and 1, filtered or not. Each seed stands for one such
// table.
LANES_INLINE vec4v with_decoding_error(vec4v read, const Texture *texture, const Variation *variation)
{
    uint32_t seed = variation->filter_seed;
    if (seed && texture_is_srgb(texture))
        return (vec4v){misdecoded(read.x, seed), misdecoded(read.y, seed), misdecoded(read.z, seed), read.w};
    if (!may_be_cut_to_bytes(texture) || variation->weight_error == 0)
        return read;
    Vec4 bend = decoding_bend(variation);
    return (vec4v){byte_off(read.x, bend.x), byte_off(read.y, bend.y), byte_off(read.z, bend.z),
                   byte_off(read.w, bend.w)};
}

// The read may be off by this share of the range.
LANES_INLINE vec4v with_filter_error(vec4v read, TexelRange r, const Texture *texture, floatv share,
                                     const Variation *variation)
{
    TexelFormat format = may_be_cut_to_bytes(texture) ? TEXELS_LINEAR8 : texture->format;
    float of_color = format == TEXELS_LINEAR8 || format == TEXELS_LINEAR_BLOCKS ? variation->rounding_error : 0;
    float of_alpha = format == TEXELS_FLOAT ? 0 : variation->rounding_error;
    Vec4 sign = variation->filter_signs;
    uint32_t seed = variation->filter_seed;
    return (vec4v){with_error(read.x, r.low.x, r.high.x, share, of_color, sign.x, seed),
                   with_error(read.y, r.low.y, r.high.y, share, of_color, sign.y, seed),
                   with_error(read.z, r.low.z, r.high.z, share, of_color, sign.z, seed),
                   minv(with_error(read.w, r.low.w, r.high.w, share, of_alpha, sign.w, seed), 1)};
}
