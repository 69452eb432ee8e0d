// A frame: one pose, made ready for the tile loop, and the pictures that its tiles are written to.
#pragma once

#include "light/lights.h"
#include "render/particles/particles.h"
#include "render/render.h"
#include "shade/reflections.h"

// A picture that is not wanted has no pixels. Where tiles write PASS_COLOR, they finish it themselves.
typedef struct {
    Image floats[PASS_COUNT];
    Image color_bytes;
} Targets;

typedef struct {
    const Pose *pose;
    const RenderRequest *request;
    Targets targets;
    // A frame that does not start at sample 0 adds to what the targets hold; the one with the last takes the mean.
    int first_sample, sample_count;
    const CubeMap *probes; // NULL in a probe's own view
    int left_out;          // an object, or -1
    PixelRecord *record;   // or NULL
    Budget *work;          // render/work.h
    OwnTonemap tonemap;
    bool opaque_only; // it is the opaque picture of another frame

    // Made by frame_prepare.
    Arena *arena;
    Variation particle_variation; // `variation` as particles take it
    const Variation *variation;
    Passes surface_passes; // those that opaque surfaces write, beside light
    bool lit;              // whether anything wanted depends on light
    bool blends;           // or on blended things
    bool has_light_target; // `color` or `hdr`
    bool shows_glass;      // so the opaque picture is drawn first
    View view;
    Rays rays;
    const SamplePoint *points; // of every sample of a pixel
    Draws draws;
    int first_sorted_triangle;
    ViewGeometry geometry;
    Lights lights;
    Reflections reflections;
    const ParticleBins *particles; // or NULL
} Frame;

// Bins geometry, lights and particles. It unwinds if the frame asks for too much work.
void frame_prepare(Frame *frame, Arena *arena);

void frame_draw(const Frame *frame);

// `scratch` starts as NULL, and belongs to one thread for the frame.
typedef void TileKernel(const Frame *frame, int tile_index, void **scratch);
ISA_DECLARE(TileKernel, draw_tile);
