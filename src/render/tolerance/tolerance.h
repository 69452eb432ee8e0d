// The tolerance map: for each pixel of a pass, the interval in which a conforming GPU lands (docs/tolerance.md).
//
// The frame is drawn again under a few variations, each of which bends several rules as far as the APIs allow, and
// the interval spans what they give.
#pragma once

#include "raster/tile_list.h"
#include "render/render.h"
#include "render/tolerance/bends.h"
#include "render/tolerance/canvas.h"
#include "render/tolerance/codes.h"

// All in codes. The interval is from exact − below − 1 to exact + above + 1.
typedef struct {
    Image exact, below, above;
    CodeScale scale;
    Image slack; // the part of `below` and `above` that small errors take up, whichever filter is chosen
} Interval;

typedef struct {
    const Pose *pose;
    Passes passes;
    Passes straight; // those that are drawn with straight alpha
    Interval intervals[PASS_COUNT];
    Image pictures[PASS_COUNT]; // as `render` gives them
    Bends bends;
    int next_bend;
    Arena *scratch;

    KeptProbes *probes; // the exact frame's, which no variation changes
    bool lends_probes;  // to other poses too, which is quick and only nearly right
    Canvas canvas;      // if it has one, tiles are drawn alone even under bloom or motion blur
} Tolerance;

typedef struct {
    Passes passes, straight;
    Passes as_bytes; // those whose `pictures` are bytes
    bool wants_canvas;
} ToleranceRequest;

// Draws the exact frame. The intervals start with no width but their one code.
Tolerance tolerance_begin(const Pose *pose, ToleranceRequest asked, Arena *arena, Report *report);

// Widens them by the next variation; false if none is left. They only grow, so whoever finds a tile inside them may
// leave it out of `tiles`, which is NULL for all. Going `further` adds variations beyond the map's own.
bool tolerance_widen(Tolerance *tolerance, const bool *tiles, bool further);

// If not, a drawing of some tiles costs as much as one of all.
bool tolerance_draws_tiles_alone(const Tolerance *tolerance);

// The passes as another pose or a variation (which may be NULL) gives them, as floats or in codes. They last until the
// next drawing. Outside `tiles`, if that is not NULL, they are undefined.
Rendering tolerance_render(const Tolerance *tolerance, const Pose *pose, const Variation *variation, Passes passes,
                           const bool *tiles);
void tolerance_draw(const Tolerance *tolerance, const Pose *pose, const Variation *variation, Passes passes,
                    const bool *tiles, Image codes[PASS_COUNT]);

// Adds the difference that another pose makes to both sides of the intervals.
void tolerance_allow(Tolerance *tolerance, const Pose *pose);
