// A view: an eye and the size of its picture, as the rows that take the world to clip space.
#pragma once

#include "scene/eye.h"

// Each row is applied to (x, y, z, 1). Pixel coordinates are X = (1 + x/w)·width/2 and Y = (1 − y/w)·height/2.
// `depth` is the forward depth: w in perspective. An orthographic view has w = 1.
typedef struct {
    double x[4], y[4], depth[4];
    int width, height;
    bool orthographic;
    bool mirrored; // clockwise is the front
    float near, far;
    float reach; // what lies wholly deeper than this may be left out; nothing is clipped to it
} View;

View view_of_eye(const Eye *eye, int width, int height);

// After its rows have changed.
void view_find_mirroring(View *view);

// One step of a 24-bit depth buffer, in nearness, four times over: how close two surfaces may be for either to win.
static inline float depth_margin(const View *view)
{
    return 0x1p-22f * (view->orthographic ? view->far - view->near : 1 / view->near - 1 / view->far);
}

// The same three rows for points in an object's space, rounded once.
typedef struct {
    float x[4], y[4], depth[4];
} ClipRows;

ClipRows view_rows(const View *view, const Mat4 *world);

// The way back: the point at pixel coordinates (X, Y) and forward depth d is origin(X, Y) + d·direction(X, Y), each
// of which is [0] + [1]·(X − width/2) + [2]·(Y − height/2).
typedef struct {
    Vec3 origin[3], direction[3];
} Rays;

Rays view_rays(const View *view);
