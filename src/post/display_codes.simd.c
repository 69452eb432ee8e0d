// From tone-mapped light to the codes that a display is sent: a transfer curve, and a colour table.
#include "image/color_table.h"
#include "post/finish.h"

// Between which entries a colour lies, along each axis.
typedef struct {
    intv first[3];
    vec3v fraction;
} GridPlace;

LANES_INLINE floatv place_along(floatv x, float low, float high, int size, intv *first)
{
    floatv at = saturate((x - low) / (high - low)) * (float)(size - 1);
    floatv whole = minv(floorv(at), (float)(size - 2));
    *first = to_int(whole);
    return at - whole;
}

static GridPlace place_in(const ColorGrid *grid, vec3v c)
{
    GridPlace place;
    place.fraction = (vec3v){place_along(c.x, grid->low.x, grid->high.x, grid->size, &place.first[0]),
                             place_along(c.y, grid->low.y, grid->high.y, grid->size, &place.first[1]),
                             place_along(c.z, grid->low.z, grid->high.z, grid->size, &place.first[2])};
    return place;
}

LANES_INLINE floatv along_curve(const float *channel, intv first, floatv fraction)
{
    return mixv(gather(channel, 4 * first), gather(channel + 4, 4 * first), fraction);
}

static vec3v through_curves(const ColorGrid *curves, vec3v c)
{
    GridPlace at = place_in(curves, c);
    return (vec3v){along_curve(&curves->entries->r, at.first[0], at.fraction.x),
                   along_curve(&curves->entries->g, at.first[1], at.fraction.y),
                   along_curve(&curves->entries->b, at.first[2], at.fraction.z)};
}

// Trilinear, as a GPU reads a volume.
static vec3v through_cube(const ColorGrid *cube, vec3v c)
{
    GridPlace at = place_in(cube, c);
    int row = cube->size, slice = row * row;
    intv corner = at.first[0] + at.first[1] * row + at.first[2] * slice;
    return mix3(bilinear_rgb(cube->entries, corner, corner + row, at.fraction.x, at.fraction.y),
                bilinear_rgb(cube->entries + slice, corner, corner + row, at.fraction.x, at.fraction.y), at.fraction.z);
}

vec3v display_codes(const Finish *finish, vec3v shown)
{
    vec3v c = EACH_CHANNEL(srgb_encode, shown);
    if (finish->gamma > 0) {
        floatv power = splat(1 / finish->gamma);
        c = (vec3v){powv(shown.x, power), powv(shown.y, power), powv(shown.z, power)};
    }
    if (finish->lut && finish->lut->curves.size)
        c = through_curves(&finish->lut->curves, c);
    if (finish->lut && finish->lut->cube.size)
        c = through_cube(&finish->lut->cube, c);
    return saturate3(c);
}
