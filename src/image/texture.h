// Textures: a picture with its mip levels, laid out for the sampler (shade/texture/sampler.h).
#pragma once

#include "image/image.h"
#include "image/srgb.h"

enum { MAX_MIP_LEVELS = 16, TEXTURE_PADDING = 64, MOST_VOLUME_TEXELS = 512 * 512 * 512 };

typedef enum {
    TEXELS_LINEAR8,       // four bytes, each b/255
    TEXELS_SRGB8,         // the same, but RGB go through srgb_of_byte
    TEXELS_FLOAT,         // a Color in linear light
    TEXELS_LINEAR_BLOCKS, // there are no `texels`: each read decodes `blocks` (image/gpu/fractions.h)
    TEXELS_SRGB_BLOCKS,
} TexelFormat;

// The levels follow one another, row by row, and TEXTURE_PADDING readable bytes follow the last. They may stop short of
// 1 × 1.
typedef struct Texture {
    TexelFormat format;
    int level_count;
    int32_t width[MAX_MIP_LEVELS], height[MAX_MIP_LEVELS];
    int32_t first_texel[MAX_MIP_LEVELS];
    const void *texels;
    // The same values again as Colors, from texel `first_decoded` on, or NULL. A texture that is not of floats has this
    // for its small levels, which are read most, because decoding takes longer than all the rest of a read.
    const Color *decoded;
    int32_t first_decoded;
    bool is_grey, is_opaque; // known of every texel, so that a read can skip channels
    uint64_t serial;         // base/serial.h
    int depth;               // above 1 in a volume, whose level m holds max(depth >> m, 1) slices in a row

    // The rest comes only from a file that was made for a GPU.
    bool is_signed, has_two_channels; // so a normal needs no unpacking, or lacks its z
    const struct GpuFormat *packing;  // image/gpu/format.h; NULL unless it is compressed
    const uint8_t *blocks;            // as the file has them, level after level
    int32_t first_block[MAX_MIP_LEVELS];
    Vec4 bend; // from -1 to 1: how far each channel is decoded amiss, for the tolerance map
    // If the file was read whole: its layers or faces, of which this is the first.
    const struct Texture *const *layers;
    int layer_count;
} Texture;

static inline bool texture_reads_blocks(const Texture *texture)
{
    return texture->format >= TEXELS_LINEAR_BLOCKS;
}

static inline bool texture_is_srgb(const Texture *texture)
{
    return texture->format == TEXELS_SRGB8 || texture->format == TEXELS_SRGB_BLOCKS;
}

// `srgb` says how to read RGB that are codes, of 8 or 16 bits. Other floats are linear light whatever it says.
// The texture keeps nothing of `image`, unless that came from texture_top_level, which saves a copy.
Image texture_top_level(int width, int height, Arena *arena);
const Texture *texture_from_image(const Image *image, bool srgb, bool premultiply, Arena *arena);

// One level, and in a volume one slice of it: the texture's own bytes or floats, or its blocks decoded to linear
// floats.
Image texture_picture(const Texture *texture, int level, int slice, Arena *arena);

// In linear light, and slowly.
Color texture_texel(const Texture *texture, int level, int x, int y);

// The number of levels down to 1 × 1.
int texture_full_level_count(int width, int height, int depth);

// For those who make textures: fill in the texels, which start as zeros, and then decode the small levels.
Texture *texture_new(TexelFormat format, int width, int height, int depth, int level_count, Arena *arena);
void texture_decode_small_levels(Texture *texture, Arena *arena);
