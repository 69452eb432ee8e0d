// Clipping a triangle or a line to the near and far planes and to the guard band.
#pragma once

#include "raster/view.h"

enum { MAX_CLIPPED_CORNERS = 9 };

typedef struct {
    float x, y, depth;      // in clip space
    float weight1, weight2; // of the original triangle's corners 1 and 2
} ClipCorner;

// Returns the number of corners of the convex polygon that is left; 0 if a position is not finite.
// A cut edge is interpolated from its inside end, so that both triangles on it get the same corner.
int clip_triangle(const View *view, const ClipCorner corners[3], ClipCorner out[MAX_CLIPPED_CORNERS]);

// Cuts a line short, in place. False if nothing is left of it.
bool clip_line(const View *view, ClipCorner ends[2]);
