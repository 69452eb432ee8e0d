// Colour tables, as .cube files hold them (Adobe's Cube LUT Specification 1.0, with Resolve's shapers).
#pragma once

#include "base/file.h"
#include "math/vector.h"

typedef struct {
    int size;             // entries along an axis; 0 if the file has no such part
    Vec3 low, high;       // the inputs of the first and the last
    const Color *entries; // red changes fastest
} ColorGrid;

// A colour goes through a curve for each channel, and then through the cube.
typedef struct ColorTable {
    ColorGrid curves, cube;
} ColorTable;

// NULL after an error.
const ColorTable *color_table_read(const char *path, Arena *arena, Arena *scratch, Report *report);
