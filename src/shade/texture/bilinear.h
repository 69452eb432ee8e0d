// One bilinear read, in two steps: finding the texels, and mixing them. Part of sampler.simd.c.
//
// There are several ways to fetch, by where the texels lie. All read the same values and mix them in the same order.
#pragma once

#include "image/pixel_lanes.h"
#include "lanes/window.h"
#include "shade/texture/sampler.h"
#include <stdlib.h>

// `index` mod `period`. Powers of two only need a mask; otherwise the quotient may round up, hence the correction.
LANES_INLINE intv modulo(intv index, intv period, bool power_of_two)
{
    if (power_of_two)
        return index & (period - 1);
    intv rest = index - period * to_int(floorv(to_float(index) / to_float(period)));
    return choose(less(rest, 0), rest + period, rest);
}

// The texels at `index` and `index` + 1.
LANES_INLINE void wrap_pair(Wrap wrap, intv index, intv size, bool power_of_two, intv *first, intv *second)
{
    if (wrap == WRAP_CLAMP) {
        *first = clampv(index, 0, size - 1);
        *second = clampv(index + 1, 0, size - 1);
        return;
    }
    intv period = wrap == WRAP_MIRROR ? 2 * size : size;
    intv here = modulo(index, period, power_of_two), next = choose(less(here + 1, period), here + 1, 0);
    *first = wrap == WRAP_MIRROR ? minv(here, period - 1 - here) : here;
    *second = wrap == WRAP_MIRROR ? minv(next, period - 1 - next) : next;
}

// The four texels about each lane's point: at `upper` and `lower`, and `to_right` after those.
typedef struct {
    intv upper, lower, to_right;
    floatv fx, fy;
    int level;     // of the first lane
    bool adjacent; // `to_right` is 1 in all lanes, as it is except across a wrap

    // A window of texels has only 4 × 4 of them, since each has four channels.
    intv left, top;
    bool on_one_level_unwrapped;
    Window window;
} TexelSquare;

LANES_INLINE bool is_power_of_two(int32_t size)
{
    return (size & (size - 1)) == 0;
}

// A glance at two lanes. Where windows only hold now and then, looking for them costs more than they save.
static inline bool may_fit_window(const TexelSquare *square)
{
    return LANES == 16 && abs(square->left[0] - square->left[LANES - 1]) <= 2 &&
           abs(square->top[0] - square->top[LANES - 1]) <= 2;
}

// A step of its own after find_square.
LANES_INLINE void find_window(const Texture *texture, TexelSquare *square)
{
    window_find(&square->window, square->left, square->top,
                (WindowShape){2, 2, texture->width[square->level] - 4, texture->height[square->level] - 4});
}

LANES_INLINE void find_square(const Map *map, floatv u, floatv v, intv level, const Variation *variation,
                              TexelSquare *square)
{
    const Texture *texture = map->texture;
    intv width = lookup16(texture->width, level), height = lookup16(texture->height, level);
    floatv x = sample_texel_position(u, to_float(width), variation->texel_shift.x);
    floatv y = sample_texel_position(v, to_float(height), variation->texel_shift.y);
    floatv column = floorv(x), row = floorv(y);
    square->fx = x - column;
    square->fy = y - row;
    intv left, right, top, bottom;
    wrap_pair(map->wrap_u, to_int(column), width, is_power_of_two(texture->width[0]), &left, &right);
    wrap_pair(map->wrap_v, to_int(row), height, is_power_of_two(texture->height[0]), &top, &bottom);
    intv start = lookup16(texture->first_texel, level) + left;
    square->upper = start + top * width;
    square->lower = start + bottom * width;
    square->to_right = right - left;
    square->level = level[0];
    maskv adjacent = equal(square->to_right, 1);
    square->adjacent = all(adjacent);
    if (LANES == 16) {
        square->on_one_level_unwrapped = all(adjacent & equal(top + 1, bottom) & equal(level, level[0]));
        square->left = left;
        square->top = top;
        square->window.holds = false;
    }
}

#define OF_CHANNEL(channel, number, expression) \
    __extension__({                             \
        const int(channel) = number;            \
        expression;                             \
    })

// A colour from `filtered`, an expression in the constant that `channel` names, for just the channels that the map's
// reader needs.
#define NEEDED_CHANNELS(map, channel, filtered)                                           \
    __extension__({                                                                       \
        floatv red_ = (map)->alpha_only ? splat(0) : OF_CHANNEL(channel, 0, filtered);    \
        bool grey_ = (map)->alpha_only || (map)->texture->is_grey;                        \
        (vec4v){red_, grey_ ? red_ : OF_CHANNEL(channel, 1, filtered),                    \
                grey_ ? red_ : OF_CHANNEL(channel, 2, filtered),                          \
                (map)->texture->is_opaque ? splat(1) : OF_CHANNEL(channel, 3, filtered)}; \
    })

LANES_INLINE floatv mix_corners(const TexelSquare *square, floatv a, floatv b, floatv c, floatv d)
{
    return mixv(mixv(a, b, square->fx), mixv(c, d, square->fx), square->fy);
}

LANES_INLINE vec4v mix_bytes(const Map *map, const TexelSquare *square)
{
    const Texture *texture = map->texture;
    intv a, b, c, d;
    gather_pairs(texture->texels, square->upper, &a, &b);
    gather_pairs(texture->texels, square->lower, &c, &d);
    if (!square->adjacent) {
        b = gather_int(texture->texels, square->upper + square->to_right);
        d = gather_int(texture->texels, square->lower + square->to_right);
    }
    TexelFormat format = texture->format;
    return NEEDED_CHANNELS(map, channel,
                           mix_corners(square, sample_channel(format, a, channel), sample_channel(format, b, channel),
                                       sample_channel(format, c, channel), sample_channel(format, d, channel)));
}

static vec4v mix_blocks(const Texture *texture, const TexelSquare *square)
{
    return mix4(mix4(fractions_fetch(texture, square->upper),
                     fractions_fetch(texture, square->upper + square->to_right), square->fx),
                mix4(fractions_fetch(texture, square->lower),
                     fractions_fetch(texture, square->lower + square->to_right), square->fx),
                square->fy);
}

static vec4v mix_across_wrap(const Color *texels, const TexelSquare *square, intv upper, intv lower)
{
    const float *base = &texels->r;
    return mix4(mix4(gather_quads(base, upper), gather_quads(base, upper + square->to_right), square->fx),
                mix4(gather_quads(base, lower), gather_quads(base, lower + square->to_right), square->fx), square->fy);
}

// From texel `first_decoded` on; or NULL.
LANES_INLINE const Color *colors_of(const Texture *texture)
{
    return texture->format == TEXELS_FLOAT ? texture->texels : texture->decoded;
}

// `across` and `down` are the steps between the window's lanes.
LANES_INLINE floatv mix_in_window(const TexelSquare *square, floatv window, intv cell, int across, int down)
{
    return mix_corners(square, permute(window, cell), permute(window, cell + across), permute(window, cell + down),
                       permute(window, cell + (across + down)));
}

LANES_INLINE vec4v mix_window(const Map *map, const TexelSquare *square)
{
    const Texture *texture = map->texture;
    size_t width = (size_t)texture->width[square->level];
    int corner = texture->first_texel[square->level] + square->window.y * (int)width + square->window.x;
    intv column = square->window.cell & 3, row = square->window.cell >> 3;
    if (!colors_of(texture) || corner < texture->first_decoded) {
        const float *rows[LANES / 4];
        QUAD_ROW(rows, 0, lane, (const float *)texture->texels + corner + lane / 4 * width)
        intv bytes = (intv)load_pieces(rows);
        return NEEDED_CHANNELS(
            map, channel,
            mix_in_window(square, sample_channel(texture->format, bytes, channel), row << 2 | column, 1, 4));
    }
    const Color *first = colors_of(texture) + (corner - texture->first_decoded);
    vec4v turned = transpose(
        (vec4v){load(&first->r), load(&first[width].r), load(&first[2 * width].r), load(&first[3 * width].r)});
    const floatv planes[4] = {turned.x, turned.y, turned.z, turned.w}; // column by column
    return NEEDED_CHANNELS(map, channel, mix_in_window(square, planes[channel], column << 2 | (row & 3), 4, 1));
}

// A tile is shaded in rows of blocks, so the texels that lie `ahead` of these in UV are wanted a row later. Fetching
// them now hides most of the wait for memory. Small textures stay in the cache anyway.
LANES_INLINE void prefetch_ahead(const Texture *texture, const TexelSquare *square, Vec2 ahead)
{
    enum { LARGE_TEXTURE = 512 * 512, LARGE_LEVEL = 128 * 128 };
    int width = texture->width[square->level], height = texture->height[square->level];
    if (texture->width[0] * texture->height[0] < LARGE_TEXTURE || width * height < LARGE_LEVEL)
        return;
    bool decoded = colors_of(texture) && texture->first_texel[square->level] >= texture->first_decoded;
    ptrdiff_t size = decoded ? sizeof(Color) : 4,
              moved = (int)(ahead.y * (float)height) * width + (int)(ahead.x * (float)width);
    const char *base = decoded ? (const char *)colors_of(texture) : texture->texels;
    base += size * (decoded ? moved - texture->first_decoded : moved); // a prefetch may miss the texture
    const int32_t *upper = (const int32_t *)&square->upper, *lower = (const int32_t *)&square->lower;
    UNROLL
    for (int lane = 0; lane < LANES; lane++)
        __builtin_prefetch(base + size * (lane % 2 ? lower : upper)[lane], 0, 2);
}

LANES_INLINE vec4v mix_square(const Map *map, const TexelSquare *square, Vec2 ahead)
{
    const Texture *texture = map->texture;
    if (texture_reads_blocks(texture) && (!texture->decoded || any(less(square->upper, texture->first_decoded))))
        return mix_blocks(texture, square);
    if (window_holds(&square->window) && square->on_one_level_unwrapped)
        return mix_window(map, square);
    prefetch_ahead(texture, square, ahead);
    const Color *texels = colors_of(texture);
    intv upper = square->upper - texture->first_decoded, lower = square->lower - texture->first_decoded;
    if (!texels || any(less(upper, 0)))
        return mix_bytes(map, square);
    if (!square->adjacent)
        return mix_across_wrap(texels, square, upper, lower);
    return transpose(bilinear_rows(texels, (BilinearRead){upper, lower, 1, square->fx, square->fy}, false));
}
