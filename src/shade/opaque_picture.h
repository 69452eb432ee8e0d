// The opaque picture: the frame without what blends or transmits, which glass shows through itself.
#pragma once

#include "image/map.h"
#include "lanes/isa.h"
#include "raster/view.h"
#include "shade/variation.h"

typedef struct {
    Texture texture; // one black texel until it has been drawn
    Map map;         // of that texture
    ClipRows rows;   // from the world
    bool orthographic;
    const Variation *variation;
} OpaquePicture;

// Makes its mip levels from the linear light that this view drew.
void opaque_picture_fill(OpaquePicture *picture, const Image *light, const View *view, const Variation *variation,
                         Arena *arena);

// Fills a row of a level with one bilinear read of the level before for each texel.
typedef void LevelBlitter(const Map *map, int level, int row);
ISA_DECLARE(LevelBlitter, blit_level_row);
