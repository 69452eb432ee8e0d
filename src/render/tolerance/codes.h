// Codes: each pass on a scale where 1 is the error that any GPU is allowed in writing it out. For light that is one
// 8-bit sRGB code, with the curve carried on past white. A picture of codes is a float Image.
#pragma once

#include "image/image.h"
#include "render/pass.h"

typedef enum {
    CURVE_SRGB,        // gain · srgb_encode(value)
    CURVE_AFFINE,      // gain · value + offset
    CURVE_LOGARITHMIC, // gain · log2(1 + |value|/offset), with the value's sign
} Curve;

typedef struct {
    Curve curve;
    float gain, offset;
    bool fits_bytes; // the pass's PNG holds these very codes, held to 0..255
    int stops;       // of CURVE_SRGB: the value is first doubled so many times
} CodeScale;

CodeScale code_scale(Pass pass);

// Light that is yet to be exposed has its codes sized as it will show, to the nearest stop.
CodeScale code_scale_of_floats(Pass pass, float exposure);

// Takes true values, bytes or 16-bit codes. A float picture may be its own `out`.
void codes_of_image(const Image *image, CodeScale scale, Image *out);
