// From a GPU format's blocks to texels, by the Khronos Data Format Specification 1.3. BC1 to BC5 are in fractions.h.
#pragma once

#include "image/gpu/format.h"
#include "image/image.h"
#include <string.h>

// A block's 4 × 4 texels, row by row: bytes as an Image has them, or floats.
typedef union {
    uint32_t bytes[16];
    Color colors[16];
} BlockTexels;

// Any bits are safe.
typedef void BlockDecoder(const GpuFormat *format, const uint8_t *block, BlockTexels *out);
BlockDecoder bc7_decode, etc2_decode; // to bytes
BlockDecoder bc6h_decode, eac_decode; // to floats

// One row of texels, as bytes only if plain_holds_bytes.
void plain_decode_row(const GpuFormat *format, const uint8_t *row, const Image *out, int y);
bool plain_holds_bytes(const GpuFormat *format);

// A float with five bits of exponent, and a sign above those if it has one.
float small_float_value(uint32_t bits, int mantissa_bits);

// ASTC is decoded by Arm's library. The functions after this one need it to have succeeded.
bool astc_open(const char *needed_by, Report *report);

// As sRGB it gives bytes. Otherwise it gives floats that halves can hold, from HDR blocks too.
typedef struct AstcDecoder AstcDecoder;
AstcDecoder *astc_decoder_new(const GpuFormat *format, bool srgb, Arena *arena);
void astc_decode(AstcDecoder *decoder, const uint8_t *blocks, const Image *out);

bool astc_has_hdr_blocks(const GpuFormat *format, const uint8_t *blocks, size_t size, Arena *scratch);
