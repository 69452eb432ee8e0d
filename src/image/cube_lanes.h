// Reading cube maps along directions of any length. Any direction is safe, zero and NaN too.
#pragma once

#include "image/cube.h"
#include "image/pixel_lanes.h"

typedef struct {
    intv face;
    floatv s, t; // in −1..1
} CubePoint;

// Vulkan's choice of face: at a tie, Z before Y before X.
LANES_INLINE CubePoint cube_point(vec3v d)
{
    vec3v size = {absv(d.x), absv(d.y), absv(d.z)};
    maskv on_z = greater_equal(size.z, maxv(size.x, size.y)), on_y = ~on_z & greater_equal(size.y, size.x);
    floatv major = choose(on_z, d.z, choose(on_y, d.y, d.x));
    floatv signed_scale = 1 / major, scale_by = absv(signed_scale);
    floatv s = choose(on_y, d.x * scale_by, choose(on_z, d.x, -d.z) * signed_scale);
    floatv t = choose(on_y, d.z * signed_scale, -d.y * scale_by);
    intv face = choose(on_z, 4, choose(on_y, splat_int(2), 0)) + choose(less(major, 0), splat_int(1), 0);
    return (CubePoint){face, clampv(s, -1, 1), clampv(t, -1, 1)};
}

// Reads take two steps, so that a bundle (lanes/bundle.h) can take each together.

// A bilinear read of the level that has `size` texels a side and starts at texel `first`.
LANES_INLINE BilinearRead cube_find_at(intv first, intv size, CubePoint point)
{
    floatv half = 0.5f * to_float(size), x = point.s * half + (half + 0.5f), y = point.t * half + (half + 0.5f);
    intv column = to_int(x), row = to_int(y), side = size + 2;
    intv upper = first + (point.face * side + row) * side + column;
    return (BilinearRead){upper, upper + side, 1, x - to_float(column), y - to_float(row)};
}

LANES_INLINE BilinearRead cube_find(const CubeLevel *level, vec3v direction)
{
    return cube_find_at(splat_int(0), splat_int(level->size), cube_point(direction));
}

LANES_INLINE vec3v cube_fetch(const CubeLevel *level, const BilinearRead *read)
{
    return bilinear_rgb(level->texels, read->upper, read->lower, read->fx, read->fy);
}

// Trilinear, at Unity's level for the roughness.
typedef struct {
    BilinearRead levels[2];
    floatv fraction;
} RoughRead;

LANES_INLINE void cube_find_rough(const CubeMap *cube, vec3v direction, floatv roughness, RoughRead *read)
{
    floatv p = saturate(roughness), lod = minv(6 * p * (1.7f - 0.7f * p), CUBE_LEVELS - 1);
    intv level = minv(to_int(lod), CUBE_LEVELS - 2);
    CubePoint point = cube_point(direction);
    UNROLL
    for (int i = 0; i < 2; i++)
        read->levels[i] = cube_find_at(lookup16(cube->first_texel, level + i), lookup16(cube->size, level + i), point);
    read->fraction = lod - to_float(level);
}

LANES_INLINE vec3v cube_fetch_rough(const CubeMap *cube, const RoughRead *read)
{
    return mix3(cube_fetch(cube->levels, &read->levels[0]), cube_fetch(cube->levels, &read->levels[1]), read->fraction);
}
