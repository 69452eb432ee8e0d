#include "render/particles/texel_planes.h"
#include "base/parallel.h"
#include <stdatomic.h>

enum { BAND_TEXELS = 32768, MOST_TEXELS = 2048 * 2048 };

typedef struct {
    TexelPlanes *planes;
    int level;
    atomic_uint differences;
} Decoding;

static void decode_band(void *context, int first, int end, int worker)
{
    (void)worker;
    Decoding *job = context;
    job->differences |= ISA_PICK(decode_rows)(job->planes, job->level, first, end);
}

static PlaneAxis axis_of(Wrap wrap, int size)
{
    return (PlaneAxis){wrap, (float)size, (float)(wrap == WRAP_MIRROR ? 2 * size : size)};
}

// The finest level that is both read and cheaper to decode than to sample.
static int first_level(const Map *map, float area, float texels_a_pixel)
{
    const Texture *texture = map->texture;
    int level = 0;
    area = min_float(area, MOST_TEXELS);
    if (map->filter != FILTER_BILINEAR) // one level is spare, for a biased level of detail
        while (level + 1 < texture->level_count && texels_a_pixel >= (float)(4 << level))
            level++;
    while (level < texture->level_count && (float)texture->width[level] * (float)texture->height[level] > area)
        level++;
    return level;
}

const TexelPlanes *texel_planes_build(const Map *map, float area, float texels_a_pixel, Arena *arena)
{
    const Texture *texture = map->texture;
    if (map->filter == FILTER_NEAREST || !map_has_one_filter(map))
        return NULL;
    int first = first_level(map, area, texels_a_pixel),
        last = map->filter == FILTER_BILINEAR ? 0 : texture->level_count - 1;
    if (first > last)
        return NULL;

    TexelPlanes *planes = NEW(arena, TexelPlanes, 1);
    *planes = (TexelPlanes){.map = map, .first_level = first};
    Decoding job = {planes};
    for (job.level = first; job.level <= last; job.level++) {
        PlaneLevel *level = &planes->levels[job.level];
        level->x = axis_of(map->wrap_u, texture->width[job.level]);
        level->y = axis_of(map->wrap_v, texture->height[job.level]);
        level->pitch = round_up_int(1 + (int)level->x.period + PLANE_OVERRUN, 16);
        level->rows = (int)level->y.period + 2;
        for (int c = 0; c < 4; c++)
            level->channel[c] = NEW_UNSET(arena, float, (size_t)level->pitch * level->rows);
        parallel_ranges(level->rows, divide_up(BAND_TEXELS, level->pitch), decode_band, &job);
    }
    for (int c = 0; c < 4; c++) {
        while (planes->same_as[c] < c && job.differences >> (4 * c + planes->same_as[c]) & 1)
            planes->same_as[c]++;
        planes->constant[c] = !(job.differences >> 5 * c & 1);
        planes->value[c] = planes->levels[first].channel[c][0];
    }
    return planes;
}
