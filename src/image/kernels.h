// The entry points of convert.simd.c, mips.simd.c and gpu/fractions.simd.c.
#pragma once

#include "image/convert.h"
#include "image/texture.h"
#include "lanes/isa.h"

typedef Image ConvertKernel(const Image *image, PixelFormat format, bool srgb, bool straighten, Arena *arena);
ISA_DECLARE(ConvertKernel, convert_image);

// Fills the texels of a texture whose layout is set, and says what they are like. `srgb`: the picture's RGB must be
// decoded.
typedef void MipKernel(Texture *texture, const Image *image, bool srgb, bool premultiply, Arena *arena);
ISA_DECLARE(MipKernel, fill_mip_levels);

// `count` texels from number `first` on, of a texture that reads its blocks.
typedef void FractionKernel(const Texture *texture, int first, int count, Color *out);
ISA_DECLARE(FractionKernel, decode_fractions);
