// Windows: where all lanes read a picture close together, as they do up close and among one pixel's samples, a few
// registers hold that part whole, and each lane picks from those. It takes sixteen lanes to pay.
#pragma once

#include "lanes/lanes.h"

enum { WINDOW_SIDE = 8 };

typedef struct {
    intv cell; // each lane's point in it, as row·WINDOW_SIDE + column
    int x, y;  // its corner in the picture
    bool holds;
} Window;

typedef struct {
    int last_column, last_row; // of the window, that a lane's point may lie in
    int last_x, last_y;        // of the picture, that its corner may lie at; below 0 if the picture is too small
} WindowShape;

// Two rows to a register.
typedef struct {
    floatv pairs[WINDOW_SIDE / 2];
} WindowRows;

LANES_INLINE bool window_holds(const Window *window)
{
    return LANES == 16 && window->holds;
}

#if LANES == 16
// It never holds in a picture so large that x or y might not fit 16 bits.
LANES_INLINE void window_find(Window *window, intv x, intv y, WindowShape shape)
{
    intv point = x | (intv)((uintv)y << 16);
    intv corner =
        min_pairs(least_pair(point), splat_int((int32_t)((uint16_t)shape.last_x | (uint32_t)shape.last_y << 16)));
    intv inside = (intv)((uintv)point - (uintv)corner);
    window->holds = ((unsigned)(shape.last_x | shape.last_y) < 0x8000) &
                    all(equal(min_pairs(inside, splat_int(shape.last_column | shape.last_row << 16)), inside));
    window->x = corner[0] & 0xffff;
    window->y = (int)((uint32_t)corner[0] >> 16);
    window->cell = inside | inside >> 13;
}

LANES_INLINE WindowRows window_load(const float *corner, size_t pitch)
{
    WindowRows rows;
    UNROLL
    for (int i = 0; i < WINDOW_SIDE / 2; i++)
        rows.pairs[i] = load_halves(corner + 2 * i * pitch, corner + (2 * i + 1) * pitch);
    return rows;
}

LANES_INLINE floatv window_read(const WindowRows *rows, intv cell)
{
    return choose(equal(cell & 2 * LANES, 0), permute_two(rows->pairs[0], rows->pairs[1], cell),
                  permute_two(rows->pairs[2], rows->pairs[3], cell));
}

// As load_squares, from a window that holds.
LANES_INLINE vec4v window_squares(const Window *window, const float *picture, size_t pitch)
{
    WindowRows rows = window_load(picture + window->y * pitch + window->x, pitch);
    intv cell = window->cell;
    return (vec4v){window_read(&rows, cell), window_read(&rows, cell + 1), window_read(&rows, cell + WINDOW_SIDE),
                   window_read(&rows, cell + (WINDOW_SIDE + 1))};
}
#else
LANES_INLINE void window_find(Window *window, intv x, intv y, WindowShape shape)
{
    (void)window, (void)x, (void)y, (void)shape;
}

LANES_INLINE vec4v window_squares(const Window *window, const float *picture, size_t pitch)
{
    (void)window, (void)picture, (void)pitch;
    __builtin_unreachable();
}
#endif
