// The check of one pass: a capture held against its intervals, pixel by pixel.
#pragma once

#include "judge/verdict.h"
#include "lanes/isa.h"
#include "render/tolerance/tolerance.h"

typedef struct {
    int outside, unsettled;
} TileCounts;

typedef struct {
    Pass pass;
    const Tolerance *tolerance;
    Interval *interval; // the tolerance's own, or one about a baseline
    Image test;         // in codes
    bool has_baseline;
    CodeScale scale;
    Coarseness coarseness;
    bool is_clamped, is_rounded; // to 0..255, and to whole codes
    float alpha_margin;          // in codes, where the other channels have 1; infinite if alpha is not judged
    const bool *excused;         // pixels that are not judged one by one; may be NULL

    float *excess; // for each pixel, how many codes its worst channel is outside
    TileCounts *tiles;
    int64_t outside;
    int64_t unsettled; // pixels whose interval is more than a code wider than the least
    int64_t averaged;  // pixels whose excess is that of a local mean (dither.h)
    bool means_are_wrong;
} PassCheck;

static inline float channel_at(const Image *codes, size_t at, int channel)
{
    return ((const float *)codes->colors)[4 * at + channel];
}

PassCheck pass_check_open(const Capture *capture, Pass pass, Tolerance *tolerance, Arena *arena);

// Moves its intervals to lie about an accepted picture. That may be at either end of ours, so they reach our whole
// width to each side.
void pass_check_about(PassCheck *check, const Capture *baseline, Arena *arena);

// Fills in `excess`, `outside` and `unsettled` from the intervals as they now are. `tiles` are those in which they have
// changed.
void pass_check_measure(PassCheck *check, const bool *tiles);

// Whether so few pixels are outside that they could be strays, or that the variations still to come may take them in.
bool pass_check_is_close(const PassCheck *check);

// Whether more than twice as many are outside as could be strays.
bool pass_check_is_far(const PassCheck *check);

// Whether this tile alone fails the pass, however the intervals of the others may grow.
bool pass_check_fails_in(const PassCheck *check, int tile);

// The one with most pixels outside.
int pass_check_worst_tile(const PassCheck *check);

// Whether those that are outside are few, and look like strays.
bool pass_check_passes(const PassCheck *check);

// Whether nearly all those that are outside look like strays, however many they are: as where an edge has moved.
bool pass_check_is_edges(const PassCheck *check);

// From its top left pixel.
typedef TileCounts MeasureTile(const PassCheck *check, int x0, int y0);
ISA_DECLARE(MeasureTile, measure_tile);
