#include "render/tolerance/codes.h"

#include "render/tolerance/kernels.h"

CodeScale code_scale(Pass pass)
{
    static const CodeScale scales[] = {
        [VALUES_COLOR] = {CURVE_SRGB, 255, 0, true},
        [VALUES_SHARES] = {CURVE_AFFINE, 255, 0, true},
        [VALUES_DIRECTION] = {CURVE_AFFINE, 127.5f, 127.5f, true},
        [VALUES_VELOCITY] = {CURVE_AFFINE, 16},           // a sixteenth of a pixel
        [VALUES_DEPTH] = {CURVE_LOGARITHMIC, 1400, 0.1f}, // one part in 2000
        [VALUES_HALVES] = {CURVE_LOGARITHMIC, 600, 1},    // a little over one step of a half
        [VALUES_ID] = {CURVE_AFFINE, 256},                // whole numbers
        [VALUES_TALLY] = {CURVE_AFFINE, 256},
    };
    return scales[pass_info[pass].values];
}

CodeScale code_scale_of_floats(Pass pass, float exposure)
{
    CodeScale scale = code_scale(pass);
    if (pass_info[pass].values == VALUES_COLOR && pass_info[pass].traits & IS_UNBOUNDED)
        scale.stops = (int)rint(clamp_double(exposure, -100, 100));
    return scale;
}

void codes_of_image(const Image *image, CodeScale scale, Image *out)
{
    ISA_PICK(convert_to_codes)(image, scale, NULL, out);
}
