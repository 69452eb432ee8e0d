// Looking shadows up: choosing the map, biasing the receiver, and percentage-closer filtering.
#pragma once

#include "lanes/bundle.h"
#include "lanes/vec3v.h"
#include "light/shadow_map.h"
#include "light/shadow_ring.h"
#include "raster/raster.h"

// Samples that may be in shadow.
typedef struct {
    vec3v position;
    vec3v face_normal; // G; zero for rain
    vec3v normal;      // the mesh's, for ts_shadow
    bool keeps_side;   // G is not turned toward the light, since light wraps round the surface
    floatv depth;      // along the camera's axis
    bool lifted;       // whether to add
    vec3v lift;        // this, for a position that was rebuilt from a rounded distance
    intv x, y;         // the pixel
} Receivers;

// One for each thread.
typedef struct {
    const Casters *casters;
    RasterTile raster; // for the tiles that this thread has to draw
    ShadowRing ring;
    Arena *scratch; // for the maps that it has to bin; NULL before the first
} ShadowReader;

typedef struct {
    const Receivers *receivers;
    const vec3v *L; // toward the light
    maskv wanted;
    floatv visibility; // the answer: the share of the light that reaches each lane of `wanted`; 1 in the other lanes
} ShadowQuery;

// Answers the queries of a bundle that have a bit in `packets`.
void shadow_visibility(ShadowReader *reader, const Light *light, const LightShadow *shadow, ShadowQuery *queries,
                       unsigned packets);

// The cascade that serves each depth, counted from 1; 0 if none does.
intv shadow_cascade_id(const LightShadow *shadow, floatv depth, const Variation *variation);
