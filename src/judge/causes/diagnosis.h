// The diagnosis of a failure: guesses at what the back end did, each tried on a sample of the pixels.
#pragma once

#include "judge/altered.h"
#include "judge/pass_check.h"
#include "load/load.h"

// A sampled pixel, which stands for `weight` like it.
typedef struct {
    int x, y;
    float weight;
    bool is_wrong;
    int object_id;
    float test[3], exact[3], below[3], above[3]; // in codes
    float error;                                 // how far outside it is, up to HEAVIEST_ERROR
    float expected[3];                           // the exact codes, with the slips that are named
} SampledPixel;

// No pixel counts for more codes than this, so that a few edges cannot outweigh a wide, faint error.
#define HEAVIEST_ERROR 12.0f

// Of the error. Once so much is explained, nothing more is drawn; with so much, an engine is worth naming.
#define ALL_EXPLAINED 0.97f
#define WELL_EXPLAINED 0.8f

enum { CURVE_SIZE = 1021 };

// Reads a table whose entries are spread evenly over the codes from 0 to 255.
static inline float through_curve(const float *curve, float code)
{
    float place = clamp_float(code, 0, 255) * ((CURVE_SIZE - 1) / 255.0f);
    int below = min_int((int)place, CURVE_SIZE - 2);
    return mix_float(curve[below], curve[below + 1], place - (float)below);
}

// A guess that did some good, kept to be combined with others.
typedef struct {
    Slip slip;
    const float *changes; // three codes for each sampled pixel
    const float *curve;   // or else what becomes of codes, for through_curve
    bool is_local;        // it is about one thing, so there may be others of its name
} Attempt;

typedef struct {
    const Tolerance *tolerance;
    const PassCheck *check;
    const Verdict *verdict;
    Arena *arena;
    bool *tiles;       // those that hold the sampled pixels: no guess is drawn anywhere else
    bool *first_tiles; // two of those, for a first look; NULL if that would save little
    bool is_hasty;     // a guess that does not mend most of those is drawn no further, and gives the exact picture
    ARRAY(SampledPixel) pixels;
    double error; // of them all
    ARRAY(Attempt) attempts;
    Slips slips;    // those that fit, the best of each name
    Arena *scratch; // of the latest altered pose
} Diagnosis;

// The picture that a slip would give. What is left as zero is as in the exact picture.
typedef struct {
    const Image *codes;    // another rendering
    bool mirrors, flips;   // left to right, and top to bottom
    int right, down;       // moved by whole pixels
    const int *channels;   // which of ours goes into red, green and blue
    float (*curve)(float); // from our codes, as fractions, to theirs
    bool may_be_partial;   // the slip may have struck only some of the pixels that it could
    int object_id;         // but it has struck all of this object, if not 0
} Guess;

Diagnosis diagnosis_open(const Tolerance *tolerance, const PassCheck *check, const Verdict *verdict, Arena *arena);

// Keeps the slip if, where the guess changes the picture, it accounts for nearly all the error. Returns the share of
// the error that the guess removes, kept or not; that is below 0 if it makes things worse. One without a name is only
// measured.
float diagnosis_try(Diagnosis *diagnosis, Guess guess, const char *name, const char *text);

// Draws the pose as the guess's codes and tries that, unless a slip explains everything already, or a first look at the
// most wrong tiles shows it to be no help.
void diagnosis_try_pose(Diagnosis *diagnosis, const Pose *pose, Guess guess, const char *name, const char *text);

// A copy of the pose to make a guess with. It lasts until the next, since a large scene's is large.
Altered diagnosis_alter(const Diagnosis *diagnosis);

// The pass as this pose draws it; `variation` may be NULL. It lasts until the next drawing.
const Image *diagnosis_draw(const Diagnosis *diagnosis, const Pose *pose, const Variation *variation);

// The same, with the exact frame's probes, and its light in the other tiles. diagnosis_draw starts with this too, and
// draws in full only what nearly fits.
const Image *diagnosis_sketch(const Diagnosis *diagnosis, const Pose *pose);

// Once a slip explains everything, there is no need to draw others.
bool diagnosis_is_solved(const Diagnosis *diagnosis);

// Slips of the whole frame, of users' shaders, and of the things that show at the worst pixel.
void try_frame_slips(Diagnosis *diagnosis);
void try_shader_slips(Diagnosis *diagnosis);
void try_suspects(Diagnosis *diagnosis);

// engine_slips.c. `terms` are the names of those whose formulas are in doubt.
void try_conventions(Diagnosis *diagnosis);
void try_formulas(Diagnosis *diagnosis, Strings terms);

typedef struct {
    const char *name; // NULL: no built-in preset helps
    const Pose *pose;
    float share; // of the error, that it removes
} LikelyEngine;

LikelyEngine likeliest_engine(Diagnosis *diagnosis, const LoadRequest *request);

// skin_slips.c. By object ID, whether it is skinned or morphed; NULL if none is.
const bool *deformed_objects(const Diagnosis *diagnosis);
void try_skin_slips(Diagnosis *diagnosis);

// Whether those objects have other outlines in the capture, while the rest is mostly right.
bool outlines_are_deformed(Diagnosis *diagnosis, const bool *deformed);

// combine.c: slips that fit together, if they explain more than that share.
Slips slips_combined(Diagnosis *diagnosis, float best_alone);

// Sets each pixel's `expected`.
void diagnosis_expect(Diagnosis *diagnosis, Slips slips);

typedef struct {
    Slips slips; // the best explanation first
    Slip term;   // its name is NULL if none stands out
    LikelyEngine engine;
    // If it has a slip's name, the capture is flipped or swapped so, and must be put right before more can be said.
    Slip outer;
    Guess undo;
} Causes;

// The verdict has its worst pixel and its blame already. Without a `request`, no engine's preset is tried.
Causes causes_find(const Tolerance *tolerance, const PassCheck *check, const Verdict *verdict,
                   const LoadRequest *request, Arena *arena);
