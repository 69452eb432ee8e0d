// Sprites: particles projected onto the picture. Each is a parallelogram at one depth, so its UV is linear on the
// screen and it has one level of detail.
#pragma once

#include "lanes/isa.h"
#include "lanes/lanes.h"
#include "raster/bins.h"
#include "render/particles/particles.h"
#include "render/particles/texel_planes.h"
#include "scene/particles/pose.h"

// Written four floats at a time.
typedef struct {
    float x[4], y[4]; // snapped corners in 256ths of a pixel, clockwise from that of UV (0, 0)
    Vec2 ddx, ddy;    // of its own UV
    Color tint;
    Vec2 offsets[2]; // of the texture's UV: for a flipbook, those of this frame and the next
    float frame_mix; // how much of the next
    float depth, nearness;
    int32_t style;
} Sprite;

typedef struct {
    Map map;                   // to be read from its top left, whatever `flip_v` says
    Vec2 tiling;               // it is read at a sprite's own UV · tiling + an offset
    const TexelPlanes *planes; // may be NULL
} SpriteMap;

// What the sprites of one system share.
typedef struct {
    PosedParticles posed;
    SpriteMap texture, mask;
    Vec2 offset; // of the texture, before each particle's own
    int first_sprite;
    const struct BoundProgram *hook, *output; // a user's ts_particle and ts_output, or NULL
} SpriteStyle;

struct ParticleBins {
    const Pose *pose;
    View view;
    Rays rays;
    SpriteStyle *styles;
    Sprite *sprites;   // one for each particle in draw order, in view or not
    PixelRect *bounds; // of each; empty if it is out of view
    Bins tiles;
};

// A run of one system's particles.
typedef struct {
    int style, first_particle, first_sprite, count;
    // Found by projecting them.
    float area, widest; // in pixels: of all their bounds, and along u
} SpriteRun;

// Fills the run's sprites and their bounds.
typedef void ProjectSprites(const ParticleBins *bins, SpriteRun *run);
ISA_DECLARE(ProjectSprites, project_sprites);

LANES_INLINE floatv depth_of_nearness(floatv nearness, bool orthographic)
{
    return orthographic ? -nearness : choose(greater(nearness, 0), 1 / nearness, INFINITY);
}

// Its sides lie along the picture's, with u across.
static inline bool sprite_is_upright(const Sprite *s)
{
    return s->y[0] == s->y[1] && s->y[2] == s->y[3] && s->x[0] == s->x[3] && s->x[1] == s->x[2];
}
