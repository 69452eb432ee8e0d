// Tiles, sub-pixel positions, the sample patterns, and groups of samples.
#pragma once

#include "scene/settings.h"
#include <stdint.h>

enum {
    TILE_SIZE = 64,
    TILE_AREA = TILE_SIZE * TILE_SIZE,
    SUBPIXEL_BITS = 8,
    SUBPIXELS = 1 << SUBPIXEL_BITS,
    GUARD_BAND = 16384, // pixels about the picture's centre, beyond which triangles are clipped
};

// In 256ths of a pixel from its top left corner.
typedef struct {
    int x, y;
} SamplePoint;

// Pixels, both ends included. Empty if x1 < x0 or y1 < y0.
typedef struct {
    int x0, y0, x1, y1;
} PixelRect;

// What a line covers.
typedef enum {
    LINE_DIAMONDS,      // the pixels whose diamonds it leaves; only for groups of one sample
    LINE_RECTANGLE,     // one pixel wide
    LINE_PARALLELOGRAM, // one pixel along its minor axis: Vulkan's line that is not strict
    LINE_WIDE,          // Direct3D's rectangle, of 1.4 pixels
} LineShape;

// The standard GPU pattern for 1, 2, 4, 8 and 16 samples; a Hammersley set for any other count.
SamplePoint sample_position(int index, int count);

// The same, unless the picture has places of its own.
SamplePoint image_sample(const ImageSettings *image, int index);

enum { MAX_GROUP = 16 };

// Consecutive samples of a pixel that are drawn together (raster/slots.h). How they are grouped changes no bit.
typedef struct {
    int first, shift;                             // 1 << shift samples, from number `first` on
    SamplePoint origin;                           // a lone sample's own point, or else the pixel's centre
    SamplePoint low, high;                        // the least and the greatest of `x` and `y`
    int leftmost, rightmost, topmost, bottommost; // the samples that have those
    // Each sample's way from the origin, in sub-pixels and in pixels. The group repeats to fill the tables.
    int32_t x[MAX_GROUP], y[MAX_GROUP];
    float across[MAX_GROUP], down[MAX_GROUP];
} SampleGroup;

// The largest group of up to `most` of the picture's samples, from `first` on. All of them are moved by `moved`.
SampleGroup sample_group(int first, int most, const ImageSettings *image, SamplePoint moved);

static inline int group_size(const SampleGroup *group)
{
    return 1 << group->shift;
}
