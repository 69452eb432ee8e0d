// Post-processing of whole float pictures, on all threads. Every result is a new picture with `hdr`'s `has_alpha`.
#pragma once

#include "image/image.h"
#include "scene/pose.h"
#include "shade/variation.h"

// A frame's target is cleared to the background and blended onto, as a GPU's is. A PNG's alpha is straight instead.
typedef struct {
    bool in_bytes, in_floats; // which results get straight alpha
    Color background;
} StraightAlpha;

// The scene's ts_tonemap, which takes the place of `post.tonemap`.
typedef struct {
    const struct BoundProgram *bound; // NULL: there is none
    const Variation *variation;       // for the textures that it reads
} OwnTonemap;

// `variation` may be NULL.
OwnTonemap own_tonemap_of(const Pose *pose, const Variation *variation, Arena *arena);

// From `hdr`, after any effects (render/effects.h), to `color`: motion blur and bloom where they are enabled, exposure
// and tone map. `velocity` is sample 0's, in red and green; if it is NULL there is no blur. Either of `floats` and
// `bytes` (sRGB) may be NULL.
void post_finish(const Image *hdr, const Image *velocity, const Post *post, OwnTonemap own, StraightAlpha straight,
                 Image *floats, Image *bytes, Arena *arena);

// The same steps one by one, with the same bits. They do not look at `enabled`.
Image post_motion_blur(const Image *hdr, const Image *velocity, const MotionBlur *blur, Arena *arena);
Image post_bloom(const Image *hdr, const Bloom *bloom, Arena *arena);
void post_tonemap(const Image *hdr, const Post *post, Image *floats, Image *bytes, Arena *arena); // with exposure
