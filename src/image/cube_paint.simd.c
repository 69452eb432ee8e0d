#include "image/cube_paint.h"

#include "base/parallel.h"

typedef struct {
    CubeLevel level;
    CubePainter *painter;
    const void *context;
    int block_side;
} Painting;

static void paint_block(void *context, int index, int worker)
{
    (void)worker;
    const Painting *job = context;
    int size = job->level.size, side = job->block_side, across = size / side;
    int left = index % across * side, top = index / across % across * side;
    CubeBlock block;
    block.face = index / (across * across);
    block.size = size;
    block.packet_count = divide_up(side * side, LANES);
    vec3v middle = cube_direction(block.face, size, splat(left + 0.5f * side), splat(top + 0.5f * side));
    Vec3 center = {middle.x[0], middle.y[0], middle.z[0]};
    block.center = vec3_unit(center);
    block.radius = (float)M_SQRT2 * (float)(side - 1) / (float)size / vec3_length(center);
    for (int i = 0; i < block.packet_count; i++) {
        intv texel = minv(i * LANES + lane_index(), side * side - 1);
        block.x[i] = left + (texel & (side - 1));
        block.y[i] = top + (texel >> __builtin_ctz(side));
        block.direction[i] =
            unit(cube_direction(block.face, size, to_float(block.x[i]) + 0.5f, to_float(block.y[i]) + 0.5f));
    }

    vec3v colors[CUBE_BLOCK_PACKETS];
    job->painter(job->context, &block, colors);
    Color *corner = cube_texel(&job->level, block.face, 0, 0);
    for (int i = 0; i < block.packet_count; i++) {
        intv at = block.y[i] * (size + 2) + block.x[i];
        STORE_QUADS(lane, &corner[at[lane]].r, with_w(colors[i], splat(1)));
    }
}

LANES_INLINE intv texel_of(floatv coordinate, int size)
{
    return minv(to_int((coordinate + 1) * (0.5f * (float)size)), size - 1);
}

static void fill_border(const CubeLevel *level, int face, int edge)
{
    int size = level->size;
    for (int start = -1; start <= size; start += LANES) {
        intv along = minv(start + lane_index(), size), outside = splat_int(edge & 1 ? size : -1);
        intv x = edge & 2 ? outside : along, y = edge & 2 ? along : outside;
        CubePoint hit = cube_point(cube_direction(face, size, to_float(x) + 0.5f, to_float(y) + 0.5f));
        intv hit_x = texel_of(hit.s, size), hit_y = texel_of(hit.t, size);
        for (int lane = 0; lane < LANES; lane++)
            *cube_texel(level, face, x[lane], y[lane]) = *cube_texel(level, hit.face[lane], hit_x[lane], hit_y[lane]);
    }
}

void ISA_NAME(cube_fill_borders)(const CubeLevel *level)
{
    for (int face = 0; face < CUBE_FACES; face++)
        for (int edge = 0; edge < 4; edge++)
            fill_border(level, face, edge);
}

void cube_paint(const CubeLevel *level, CubePainter *painter, const void *context)
{
    Painting job = {*level, painter, context, min_int(level->size, CUBE_BLOCK_SIDE)};
    int across = level->size / job.block_side;
    parallel_for(CUBE_FACES * across * across, paint_block, &job);
    ISA_NAME(cube_fill_borders)(level);
}

static void paint_halved(const void *context, const CubeBlock *block, vec3v *colors)
{
    const CubeLevel *above = context;
    const Color *corner = cube_texel(above, block->face, 0, 0);
    int side = above->size + 2;
    for (int i = 0; i < block->packet_count; i++) {
        intv upper = 2 * (block->y[i] * side + block->x[i]);
        colors[i] = bilinear_rgb(corner, upper, upper + side, splat(0.5f), splat(0.5f));
    }
}

CubeLevel cube_halve(const CubeLevel *level, Arena *arena)
{
    CubeLevel half = cube_level_new(level->size / 2, arena);
    cube_paint(&half, paint_halved, level);
    return half;
}
