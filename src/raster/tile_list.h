// A choice among a picture's tiles: a bool for each, row by row. NULL stands for all.
#pragma once

#include "raster/tile.h"

static inline int tile_of_pixel(int x, int y, int width)
{
    return y / TILE_SIZE * divide_up(width, TILE_SIZE) + x / TILE_SIZE;
}

static inline int tile_count_of(int width, int height)
{
    return tile_of_pixel(width - 1, height - 1, width) + 1;
}

static inline bool tiles_have(const bool *tiles, int x, int y, int width)
{
    return !tiles || tiles[tile_of_pixel(x, y, width)];
}

static inline PixelRect pixels_of_tile(int tile, int width, int height)
{
    int columns = divide_up(width, TILE_SIZE), x = tile % columns * TILE_SIZE, y = tile / columns * TILE_SIZE;
    return (PixelRect){x, y, min_int(x + TILE_SIZE, width) - 1, min_int(y + TILE_SIZE, height) - 1};
}
