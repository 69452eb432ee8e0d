// The keys of a `particle` material, beside `tiling`, `uv_offset` and `flip_v`, which every material has.
#pragma once

#include "material/material.h"

typedef enum {
    BLEND_ZERO,
    BLEND_ONE,
    BLEND_SRC_ALPHA,
    BLEND_ONE_MINUS_SRC_ALPHA,
    BLEND_DST_ALPHA,
    BLEND_ONE_MINUS_DST_ALPHA
} BlendFactor;

typedef struct {
    float age;
    Color color;
} GradientStop;

// A texture that is a sheet of frames, read like a page.
typedef struct {
    int columns, rows, frames;
    float fps, cycles;
    bool random_start, blend;
} Flipbook;

enum { MAX_GRADIENT_STOPS = 16 };

typedef struct {
    BlendFactor blend[2]; // source, destination
    Map texture, mask_map;
    Color gradient_a, gradient_b, speed_a, speed_b;
    const GradientStop *gradient;
    int gradient_count;
    Vec2 speed_range, pan;
    float pan_speed, soft, stretch;
    const Flipbook *flipbook; // or NULL
    bool lit, clamp_alpha;
    bool is_cut_out; // found by the loader: the texture is one whole sprite, which an offset would cut up
} ParticleMaterial;

extern const MaterialType particle_type;
