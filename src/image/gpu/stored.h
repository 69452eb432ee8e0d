// A texture as a DDS or KTX file stores it: ready for a GPU, with its own mip levels, layers and faces.
#pragma once

#include "image/gpu/codecs.h"
#include "image/texture.h"

enum { MOST_STORED_LAYERS = 6 * 2048, MOST_STORED_TEXELS = MAX_IMAGE_SIDE * MAX_IMAGE_SIDE };

// Only KTX2 tells a linear texture from one whose writer did not say.
typedef enum { ENCODING_UNSTATED, ENCODING_LINEAR, ENCODING_SRGB } Encoding;

typedef struct {
    const char *container; // "DDS", for messages
    GpuFormat format;
    Encoding encoding;
    int width, height, depth;
    int layer_count; // each face of a cube counts as one
    int level_count;
    bool is_cube;
    bool wants_mips;                       // it has one level, and asks the reader to make the rest
    bool pads_rows;                        // to four bytes
    char swizzle[4];                       // of "rgba01": where each channel comes from. Zeros leave them as they are
    const uint8_t *levels[MAX_MIP_LEVELS]; // those of the first layer
    size_t layer_step[MAX_MIP_LEVELS];
} StoredTexture;

static inline int mip_side(int side, int level)
{
    return max_int(side >> level, 1);
}

// In bytes: a level of one layer, with all its slices.
size_t stored_level_size(const StoredTexture *stored, int level);

// Whether its codes are sRGB: as it says, or else as is `usual` for its use.
bool stored_is_srgb(const StoredTexture *stored, bool usual);

// Decodes one file's pictures. `srgb` only matters to ASTC, whose precision depends on it.
typedef struct {
    const StoredTexture *stored;
    PixelFormat pixels;
    AstcDecoder *astc;
} Unpacker;

Unpacker unpacker_new(const StoredTexture *stored, bool srgb, Arena *scratch);

typedef struct {
    int layer, level, slice;
} StoredPlace;

// The picture as a file of its own would hold it: sRGB is not decoded. `pixels` is where it goes.
Image unpack_picture(const Unpacker *unpacker, StoredPlace place, void *pixels);

// The same for the top level of a layer, in new memory.
Image stored_picture(const StoredTexture *stored, int layer, Arena *arena);

// The same as floats in linear light.
Image stored_light(const StoredTexture *stored, int layer, Arena *arena);
