// Codes (codes.h) over lanes.
#pragma once

#include "image/pixel_lanes.h"
#include "render/tolerance/codes.h"

LANES_INLINE floatv doubled(floatv x, int times)
{
    return times ? x * exp2v(splat((float)times)) : x;
}

// A NaN stays one.
LANES_INLINE floatv code_of_value(floatv x, CodeScale scale)
{
    if (scale.curve == CURVE_AFFINE)
        return scale.gain * x + scale.offset;
    floatv code = scale.curve == CURVE_SRGB ? srgb_encode(doubled(x, scale.stops))
                                            : with_sign_of(log2v(1 + absv(x) / scale.offset), x);
    return choose(equal(x, x), scale.gain * code, x);
}

LANES_INLINE floatv value_of_code(floatv code, CodeScale scale)
{
    if (scale.curve == CURVE_AFFINE)
        return (code - scale.offset) / scale.gain;
    floatv x = code / scale.gain;
    return scale.curve == CURVE_SRGB ? doubled(srgb_decode(x), -scale.stops)
                                     : with_sign_of(scale.offset * (exp2v(absv(x)) - 1), x);
}

// Alpha is always in 255ths.
LANES_INLINE vec4v load_as_codes(const Image *image, size_t at, int count, CodeScale scale)
{
    vec4v p = load_pixels(image, at, count, false);
    if (image->format == PIXEL_FLOAT && !image->holds_codes)
        return (vec4v){code_of_value(p.x, scale), code_of_value(p.y, scale), code_of_value(p.z, scale), 255 * p.w};
    if (image->holds_codes)
        p = (vec4v){255 * p.x, 255 * p.y, 255 * p.z, 255 * p.w};
    // Black is no unit normal: it is a target that is still clear, which stands for zero.
    return with_w(choose3(equal(largest_channel(xyz(p)), 0), grey(splat(scale.offset)), xyz(p)), p.w);
}
