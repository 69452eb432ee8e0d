#include "image/cube_faces.h"

#include "image/convert.h"
#include <string.h>

// The face in each cell, row by row. A dot is an empty cell.
static const struct {
    int columns, rows;
    const char *cells;
} nets[] = {{4, 3, ".2..1405.3.."}, {3, 4, ".2.140.3..5."}, {6, 1, "012345"}, {1, 6, "012345"}};

// A smaller row or column is more likely a gradient, drawn as a panorama.
enum { LEAST_STRIP_SIDE = 16 };

// As for a panorama: NaN is black, and half-float files hold too bright a sun as infinity.
static float finite_light(float x)
{
    return x == INFINITY ? 65504 : x > 0 ? min_float(x, 1e18f) : 0;
}

static void copy_face(const CubeLevel *cube, int face, const Image *light, int left, int top, bool upside_down)
{
    for (int y = 0, last = cube->size - 1; y <= last; y++)
        for (int x = 0; x <= last; x++) {
            Color c = light->colors[(size_t)(top + y) * light->width + left + x];
            *cube_texel(cube, face, upside_down ? last - x : x, upside_down ? last - y : y) =
                (Color){finite_light(c.r), finite_light(c.g), finite_light(c.b), 1};
        }
}

void cube_set_face(const CubeLevel *cube, int face, const Image *picture, Arena *scratch)
{
    Image light = image_to_floats(picture, true, scratch);
    copy_face(cube, face, &light, 0, 0, false);
}

// Most of each empty cell must be clear, or have the colour of the picture's corner. The rest may hold a logo.
static bool is_empty(const Image *light, int left, int top, int side)
{
    enum { TRIED = 16 };
    Color ground = *light->colors;
    int alike = 0;
    for (int i = 0; i < TRIED * TRIED; i++) {
        Color c =
            light->colors[(size_t)(top + i / TRIED * side / TRIED) * light->width + left + i % TRIED * side / TRIED];
        float apart = fabsf(c.r - ground.r) + fabsf(c.g - ground.g) + fabsf(c.b - ground.b);
        alike += c.a == 0 || !(apart > 0.002f + 0.03f * (ground.r + ground.g + ground.b));
    }
    return 2 * alike > TRIED * TRIED;
}

Unfolded cube_of_unfolded(const Image *picture, Arena *arena, CubeLevel *out)
{
    for (int n = 0; n < COUNT_OF(nets); n++) {
        int columns = nets[n].columns, count = columns * nets[n].rows, side = picture->width / columns;
        if (picture->width != side * columns || picture->height != side * nets[n].rows ||
            (count == CUBE_FACES && side < LEAST_STRIP_SIDE))
            continue;
        Image light = image_to_floats(picture, true, arena);
        for (int i = 0; i < count; i++)
            if (nets[n].cells[i] == '.' && !is_empty(&light, i % columns * side, i / columns * side, side))
                return UNFOLDED_DOUBTFUL;
        *out = cube_level_new(side, arena);
        for (int i = 0; i < count; i++)
            if (nets[n].cells[i] != '.') // at the foot of an upright cross, −Z has been unfolded over the bottom
                copy_face(out, nets[n].cells[i] - '0', &light, i % columns * side, i / columns * side,
                          columns == 3 && nets[n].cells[i] == '5');
        return UNFOLDED_CUBE;
    }
    return UNFOLDED_NOT;
}
