// One strip of a tile (raster/slots.h), as blended things find it.
#pragma once

#include "raster/tile.h"
#include "shade/variation.h"

// The step between planes. Were it a power of two, a slot's channels would contend for one set of the cache.
enum { PLANE_STEP = TILE_AREA + TILE_SIZE / 4 };

// Nearness is 1 / depth, or -depth if orthographic.
// Planes hold a number for each slot. They are whole even where the picture ends inside the strip.
typedef struct {
    _Alignas(64) float color[4 * PLANE_STEP]; // planes of red, green, blue and alpha
    float overdraw[TILE_AREA];                // blended fragments so far; kept only if `counts_overdraw`
    const float *nearness;                    // of the opaque surface; -infinity if there is none
    bool counts_overdraw;

    int tile;                 // tiles count row by row
    int x, y;                 // of the tile's corner in the picture
    int index;                // among the tile's strips
    int columns, rows;        // of slots inside the picture
    const SampleGroup *group; // with the variation's shift
    const Variation *variation;
    const struct Finish *finish;   // for an encoded target
    struct TileLighting *lighting; // for light/lighting.h
    struct PatchMaps *maps;        // room for sprites, if the frame has any
    struct PixelRecord *record;    // NULL unless this strip holds a pixel that is being probed
} Strip;
