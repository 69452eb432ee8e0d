// The entry points of post/*.simd.c.
#pragma once

#include "lanes/isa.h"
#include "post/post.h"

// The last pass over a picture. Each part may be NULL; `bytes` need the tone map, and `floats` may be the picture
// itself.
typedef struct {
    const Bloom *bloom;
    const Post *tonemap;
    Image *floats, *bytes;
    StraightAlpha straight;
    OwnTonemap own;
    const bool *tiles; // NULL for all; the results are undefined in the others
} LastPass;

typedef void LastPassKernel(const Image *hdr, LastPass pass, Arena *arena);
ISA_DECLARE(LastPassKernel, run_last_pass);

typedef Image MotionBlurKernel(const Image *hdr, const Image *velocity, float amount, const bool *tiles, Arena *arena);
ISA_DECLARE(MotionBlurKernel, blur_motion);
