// Variations: the ways in which a conforming GPU may depart from the rules. The tolerance map draws a frame under
// several; all zeros is the reference itself.
#pragma once

#include "math/vector.h"
#include <stdint.h>

// How an anisotropic map is read. The APIs leave nearly all of it to the vendor.
typedef enum {
    ANISOTROPY_ELLIPSE,     // Direct3D's rule, and ours: taps along the longer axis of the pixel's ellipse
    ANISOTROPY_ONE_TAP,     // only the middle of those
    ANISOTROPY_EVEN_TAPS,   // NVIDIA's: an even number, each in the middle of its share of the axis
    ANISOTROPY_FOUR_TAPS,   // no more than four, from a coarser level
    ANISOTROPY_DERIVATIVES, // Vulkan's rule: the two derivatives stand in for the axes
    ANISOTROPY_GAUSSIAN,    // llvmpipe's: a weighted mean of the texels in the ellipse
    ANISOTROPY_NONE,        // as a trilinear map
} Anisotropy;

typedef struct {
    int sample_x, sample_y; // the sample moves by this many 256ths of a pixel
    int dropped_bits;       // of the eight to which corners snap, in the picture and in shadow maps
    float depth_slack;      // later triangles come nearer (or, below 0, go farther) by this many depth margins
    int line_shape;         // if not 0, the LineShape (raster/tile.h) in place of the usual one

    float lod_bias, particle_lod_bias; // particles take both
    Anisotropy anisotropy;
    Vec2 texel_shift; // in texels of the level that is read
    // A filtered read is off by `filter_signs` times so much, wherever the texels that it mixes differ:
    float weight_error, anisotropic_error; // shares of their range; the second if it has several taps
    float rounding_error;                  // and this, in channels that are plain bytes
    Vec4 filter_signs;
    uint32_t filter_seed; // if not 0, each channel of each read takes a random sign in their place

    bool blitted_levels; // each level of the opaque picture is one bilinear read of the last, even at odd sizes

    float alpha_shift;    // added to alpha before any test of it
    uint32_t dither_seed; // added to the triangle's key in every dither

    int caster_x, caster_y; // shadow maps are drawn with their sample moved by this many 256ths of a texel
    Vec2 shadow_shift;      // the lookup moves by this many texels
    float shadow_depth;     // the receiver moves away from the light by this many texels
    float cascade_stretch;  // the depth that chooses a cascade is multiplied by 1 + this
    // If not 0, a point is lit if any texel within so many lets it be; below 0, only if all of them do.
    float shadow_reach;
    float roughness_shift; // added to the roughness at which reflections are read
    float backdrop_shift;  // the panorama that the camera sees moves by this many of its texels

    Vec3
        byte_shift; // codes added before rounding the packed albedo (x, y, z) and normal (x, y), and encoded blends (z)
    float half_stretch; // whatever is stored as a half is first multiplied by 1 + this
} Variation;
