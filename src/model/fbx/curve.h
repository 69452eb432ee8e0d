// FBX's animation curves: one number over time.
#pragma once

#include "model/fbx/record.h"

typedef enum { SPAN_HELD, SPAN_HELD_AT_NEXT, SPAN_STRAIGHT, SPAN_CUBIC } SpanKind;

// A Bézier handle: its slope per second, and the share of the span that it reaches over.
typedef struct {
    float slope, reach;
} Handle;

typedef struct {
    double time; // seconds
    float value;
    SpanKind span; // to the next key
    Handle arriving, leaving;
} CurveKey;

// What a curve does outside its keys.
typedef struct {
    char kind;      // C holds, K keeps its slope, R repeats, M repeats mirrored, and A repeats from where it has got to
    double repeats; // after which it holds
} Beyond;

typedef struct {
    const CurveKey *keys;
    int count; // at least 1
    Beyond before, after;
    bool is_flat;
} FbxCurve;

// In the model's arena, or NULL if it has no keys.
const FbxCurve *curve_read(Importer *importer, const Record *record, int version, double ticks_per_second);

double curve_value(const FbxCurve *curve, double time);
