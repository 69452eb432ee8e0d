// Clips: the animations that a model brings along, as glTF defines them. A scene's own keyframes are another matter.
#pragma once

#include "base/arena.h"
#include "math/matrix.h"

// Scale, then turn, then move.
typedef struct {
    Vec3 translation;
    Vec4 rotation; // a quaternion; its length does not matter
    Vec3 scale;
} Placement;

#define PLACEMENT_IDENTITY ((Placement){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}})

Mat4 placement_matrix(const Placement *placement);

// A whole placement is a value of PLACEMENT_WIDTH floats. A node is shown where its one float is not 0.
typedef enum {
    TRACK_TRANSLATION,
    TRACK_ROTATION,
    TRACK_SCALE,
    TRACK_WEIGHTS,
    TRACK_PLACEMENT,
    TRACK_SHOWN
} TrackTarget;
enum { PLACEMENT_WIDTH = sizeof(Placement) / sizeof(float) };

typedef enum { CURVE_STEP, CURVE_LINEAR, CURVE_CUBIC } TrackCurve;

// The keys of one property of one node.
typedef struct {
    int node;
    TrackTarget target;
    TrackCurve curve;
    int key_count;       // at least 1
    int width;           // floats in a value
    const float *times;  // seconds, never falling
    const float *values; // a value a key; for a cubic, the tangent in, the value and the tangent out

    // Not NULL in a track that has no keys of these kinds, and works its values out.
    void (*formula)(const void *source, double seconds, float *out);
    const void *source;
} Track;

typedef struct {
    const char *name;
    ARRAY(Track) tracks;
    float duration; // the time of its last key
} Clip;

void clip_add_track(Clip *clip, const Track *track, Arena *arena);

// Sets the part that a track of this target moves.
void placement_set(Placement *placement, TrackTarget target, const float *value);

// Writes `width` floats.
void track_value(const Track *track, double seconds, float *out);
