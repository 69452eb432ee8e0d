// What one thread keeps while it draws tiles, and the steps that it takes for each strip of each.
#pragma once

#include "render/frame.h"
#include "render/target.h"
#include "shade/fragment/interpolate.h"
#include "shade/record_lanes.h"

// Of `fields`: takes what nobody wants.
enum { SPARE_SLOT = TILE_AREA };

typedef struct {
    Strip strip;
    // Planes of the opaque surfaces' light, undefined where there is none. Except under MSAA, they are the strip's own.
    float *opaque;
    Color *fields[PASS_COUNT]; // likewise for the frame's surface passes, a Color for each slot
    float *sum;                // planes of the whole tile's colour over the samples so far, if there are several
    int32_t *shaded_triangle;  // under MSAA, the triangle that `opaque` is for

    const Frame *frame;
    Finish finish;
    Color clear_color;
    RasterTile raster;
    TileContext context;
    TileLighting lighting;

    struct Gathering *gathering;
    struct Blending *blending;
} Worker;

// Shades the sample that is visible in each slot, into `opaque` and `fields`.
void opaque_shade(Worker *worker);

// The light of a bundle of packets of one batch, and their alpha. For opaque samples it also fills `fields`.
void shade_bundle(Worker *worker, const Samples *packets, int count, bool opaque, vec4v *colors);

// Lays the strip's blended meshes over its colour. For `probe`, which draws one sample at a time, it also notes the
// layers of the tile's pixel `probed`, unless that is -1.
void blended_draw(Worker *worker, int probed);

// Fills the strip's colour from `opaque` and the background.
void resolve_opaque(Worker *worker);

// Adds the strip's samples to their pixels.
void resolve_strip(Worker *worker);

// After the frame's last sample: writes the tile's light to the pictures.
void resolve_tile(const Worker *worker);

// Shades the sample of this triangle record again, and notes every step.
FragmentRecord *record_shading(Worker *worker, int pixel, int triangle_record, bool opaque);
