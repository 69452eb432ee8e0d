// The formats in which GPUs hold texels, and the numbers that each API gives them.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    CODEC_PLAIN, // each texel by itself, as `fields` says
    CODEC_BC1_OPAQUE,
    CODEC_BC1,
    CODEC_BC2,
    CODEC_BC3,
    CODEC_BC4_BC5,
    CODEC_BC6H,
    CODEC_BC7,
    CODEC_ETC2,
    CODEC_ETC2_PUNCHED,
    CODEC_ETC2_ALPHA,
    CODEC_EAC,
    CODEC_ASTC,
} Codec;

typedef enum { NUMBERS_UNORM, NUMBERS_SNORM, NUMBERS_UFLOAT, NUMBERS_SFLOAT } Numbers;

typedef enum { API_VULKAN, API_DXGI, API_OPENGL, API_COUNT } Api;

// Counted from the lowest bit of a texel's first byte. A channel that a format lacks has no bits.
typedef struct {
    uint8_t shift, bits;
} BitField;

enum { FIELD_EXPONENT = 4, FIELD_COUNT };

typedef struct GpuFormat {
    const char *name;
    Codec codec;
    Numbers numbers;
    uint32_t codes[API_COUNT][2]; // as linear and as sRGB; 0 where an API has none
    int size, channels;           // bytes in a block
    int block_width, block_height;
    BitField fields[FIELD_COUNT]; // red, green, blue, alpha and an exponent that they share
    bool srgb;                    // it was found by its second code
} GpuFormat;

bool gpu_format_find(Api api, uint32_t code, GpuFormat *out);
bool gpu_format_astc(int block_width, int block_height, bool hdr, GpuFormat *out);

// `layout` lists the fields from the lowest bit, as in "b5g6r5". l is grey, e a shared exponent, and x is skipped.
GpuFormat gpu_format_plain(const char *layout, Numbers numbers);

// BC1 to BC5, whose texels are fractions that no byte holds.
static inline bool gpu_format_is_fractional(const GpuFormat *format)
{
    return format->codec >= CODEC_BC1_OPAQUE && format->codec <= CODEC_BC4_BC5;
}

// Whether its codes can be read through the sRGB curve. No GPU does that for BC4, BC5 or EAC.
static inline bool gpu_format_takes_srgb(const GpuFormat *format)
{
    return format->codec == CODEC_PLAIN ? format->numbers == NUMBERS_UNORM : format->codes[API_VULKAN][1] != 0;
}

static inline size_t gpu_format_row_size(const GpuFormat *format, int width)
{
    return (size_t)((width + format->block_width - 1) / format->block_width) * (size_t)format->size;
}

static inline int gpu_format_row_count(const GpuFormat *format, int height)
{
    return (height + format->block_height - 1) / format->block_height;
}
