#include "shade/texture/sampler.h"

#include "shade/texture/bilinear.h"
#include "shade/texture/filter_error.h"
#include "shade/texture/gaussian.h"

enum { MAX_ANISOTROPY = 16 };

intv sample_wrap(Wrap wrap, floatv index, floatv size)
{
    intv first, second;
    wrap_pair(wrap, to_int(sample_bounded(index)), to_int(size), false, &first, &second);
    return first;
}

// Where a packet reads.
typedef struct {
    floatv u, v, lod;
} Tap;

// `ddy` is that of any of them.
static void sample_trilinear(const Map *map, const Tap *taps, int count, const vec2v *ddy, const Variation *variation,
                             vec4v *texels)
{
    const float rows_ahead = 5;
    TexelSquare fine[BUNDLE_SIZE], coarse[BUNDLE_SIZE];
    floatv fraction[BUNDLE_SIZE];
    unsigned between_levels = 0;
    ASSUME_BUNDLE(count);
    for (int i = 0; i < count; i++) {
        intv level = to_int(taps[i].lod);
        fraction[i] = taps[i].lod - to_float(level);
        between_levels |= (unsigned)any(greater(fraction[i], 0)) << i;
        find_square(map, taps[i].u, taps[i].v, level, variation, &fine[i]);
    }
    FOR_EACH_BIT (i, between_levels)
        find_square(map, taps[i].u, taps[i].v, minv(to_int(taps[i].lod) + 1, map->texture->level_count - 1), variation,
                    &coarse[i]);

    if (may_fit_window(fine)) {
        for (int i = 0; i < count; i++)
            find_window(map->texture, &fine[i]);
        FOR_EACH_BIT (i, between_levels)
            find_window(map->texture, &coarse[i]);
    }

    Vec2 ahead = {clamp_float(rows_ahead * ddy->x[0], -0.5f, 0.5f), clamp_float(rows_ahead * ddy->y[0], -0.5f, 0.5f)};
    for (int i = 0; i < count; i++)
        texels[i] = mix_square(map, &fine[i], ahead);
    // A lane that lies on a level must not see the next, which may have overflowed.
    FOR_EACH_BIT (i, between_levels)
        texels[i] = choose4(greater(fraction[i], 0), mix4(texels[i], mix_square(map, &coarse[i], ahead), fraction[i]),
                            texels[i]);
}

// What a pixel covers, in texels: its length as a vector, and its width.
typedef struct {
    vec2v longer;
    floatv shorter;
} Axes;

LANES_INLINE floatv squared_length(vec2v v)
{
    return square(v.x) + square(v.y);
}

LANES_INLINE Axes derivative_axes(vec2v across, vec2v down)
{
    maskv is_across = greater(squared_length(across), squared_length(down));
    return (Axes){{choose(is_across, across.x, down.x), choose(is_across, across.y, down.y)},
                  sqrtv(minv(squared_length(across), squared_length(down)))};
}

// Direct3D 11.3, section 7.18.11. Where the ellipse is a circle or has no area, the longer derivative is its axis.
LANES_INLINE Axes ellipse_axes(vec2v across, vec2v down)
{
    floatv uu = square(across.x) + square(down.x), vv = square(across.y) + square(down.y);
    floatv skew = 2 * (across.x * across.y + down.x * down.y), area = absv(across.x * down.y - across.y * down.x);
    floatv spread = sqrtv(square(uu - vv) + square(skew)), lead = spread + absv(uu - vv);
    vec2v way = {choose(greater(uu, vv), lead, skew), choose(greater(uu, vv), skew, lead)};
    floatv to_length = sqrtv((uu + vv + spread) / (2 * squared_length(way)));
    maskv has_axes = greater(area, 0) & greater(to_length, 0) & less(to_length, INFINITY);
    vec2v longer = derivative_axes(across, down).longer;
    longer = (vec2v){choose(has_axes, way.x * to_length, longer.x), choose(has_axes, way.y * to_length, longer.y)};
    return (Axes){longer, area / sqrtv(maxv(squared_length(longer), 1))};
}

// Each of our taps stands for 1/ratio of the line, and the outer two reach its ends. So nothing jumps as a tap is
// added.
LANES_INLINE void place_taps(Footprint *footprint, floatv ratio, Anisotropy rule)
{
    floatv taps = rule == ANISOTROPY_ONE_TAP     ? splat(1)
                  : rule == ANISOTROPY_EVEN_TAPS ? choose(greater(ratio, 1), -2 * floorv(-ratio / 2), 1)
                                                 : -floorv(-ratio);
    footprint->taps = taps;
    footprint->spacing = rule == ANISOTROPY_EVEN_TAPS     ? 1 / taps
                         : rule == ANISOTROPY_DERIVATIVES ? 1 / (taps + 1)
                                                          : (1 - 1 / ratio) / maxv(taps - 1, 1);
}

LANES_INLINE Footprint footprint_of(const Map *map, const TexCoords *at, const Variation *variation)
{
    const Texture *texture = map->texture;
    float width = (float)texture->width[0], height = (float)texture->height[0], last = (float)texture->level_count - 1;
    vec2v across = {at->ddx.x * width, at->ddx.y * height}, down = {at->ddy.x * width, at->ddy.y * height};
    maskv finite = less(squared_length(across) + squared_length(down), INFINITY);
    floatv longer2 = maxv(squared_length(across), squared_length(down));

    Footprint footprint = {.taps = splat(1)};
    Anisotropy rule = variation->anisotropy;
    if (map->filter == FILTER_ANISOTROPIC && rule != ANISOTROPY_NONE) {
        Axes axes = rule >= ANISOTROPY_DERIVATIVES ? derivative_axes(across, down) : ellipse_axes(across, down);
        longer2 = squared_length(axes.longer);
        float most = rule == ANISOTROPY_FOUR_TAPS ? 4 : MAX_ANISOTROPY;
        floatv ratio = choose(finite, clampv(sqrtv(longer2) / maxv(axes.shorter, 1), 1, most), 1);
        longer2 /= square(ratio);
        place_taps(&footprint, ratio, rule);
        footprint.along = (vec2v){choose(finite, axes.longer.x / width, 0), choose(finite, axes.longer.y / height, 0)};
    }
    // Up close every lane is magnified, and the logarithm is not needed.
    if (variation->lod_bias > 0 || !all(finite & less_equal(longer2, 1)))
        footprint.lod = choose(finite, clampv(0.5f * log2v(longer2) + variation->lod_bias, 0, last), last);
    footprint.lod = sample_picked_level(map, footprint.lod);
    return footprint;
}

Footprint sample_footprint(const Map *map, const TexCoords *at, const Variation *variation)
{
    return footprint_of(map, at, variation);
}

LANES_INLINE vec4v sample_nearest(const Map *map, floatv u, floatv v, intv level, const Variation *variation)
{
    const Texture *texture = map->texture;
    intv columns = lookup16(texture->width, level);
    floatv width = to_float(columns), height = to_float(lookup16(texture->height, level));
    intv column = sample_wrap(map->wrap_u, floorv(u * width + variation->texel_shift.x), width);
    intv row = sample_wrap(map->wrap_v, floorv(v * height + variation->texel_shift.y), height);
    return sample_fetch(texture, lookup16(texture->first_texel, level) + row * columns + column);
}

// One packet's taps make the bundles.
static vec4v sample_anisotropic(const Map *map, const TexCoords *at, const Variation *variation)
{
    Footprint footprint = sample_footprint(map, at, variation);
    vec4v sum = {0};
    floatv middle = (footprint.taps + 1) / 2;
    for (int first = 1, most = (int)highest(footprint.taps); first <= most; first += BUNDLE_SIZE) {
        int count = min_int(most + 1 - first, BUNDLE_SIZE);
        Tap taps[BUNDLE_SIZE];
        vec4v texels[BUNDLE_SIZE];
        for (int i = 0; i < count; i++) {
            floatv step = ((float)(first + i) - middle) * footprint.spacing;
            taps[i] = (Tap){at->u + step * footprint.along.x, at->v + step * footprint.along.y, footprint.lod};
        }
        sample_trilinear(map, taps, count, &at->ddy, variation, texels);
        for (int i = 0; i < count; i++)
            sum = choose4(less_equal((float)(first + i), footprint.taps), add4(sum, texels[i]), sum);
    }
    return divide4(sum, footprint.taps);
}

LANES_INLINE vec2v turned(floatv u, floatv v, float cosine, float sine)
{
    return (vec2v){cosine * u + sine * v, cosine * v - sine * u};
}

TexCoords sample_coords(const Map *map, const TexCoords *at)
{
    if (map->rotation == 0)
        return coords_tiled(at, map->tiling, map->uv_offset);
    TexCoords tiled = coords_tiled(at, map->tiling, (Vec2){0, 0});
    floatv turns = splat(map->rotation / 360);
    float cosine = cos_turns(turns)[0], sine = sin_turns(turns)[0];
    vec2v uv = turned(tiled.u, tiled.v, cosine, sine);
    return (TexCoords){uv.x + map->uv_offset.x, uv.y + map->uv_offset.y, turned(tiled.ddx.x, tiled.ddx.y, cosine, sine),
                       turned(tiled.ddy.x, tiled.ddy.y, cosine, sine)};
}

// Without mip levels a pixel may be many texels long. Where even the small move of its sample crosses a whole texel, a
// GPU may read any along that way, which is given here as a footprint of several taps.
static Footprint doubt_of(const Texture *texture, const TexCoords *at, const Variation *variation)
{
    float width = (float)texture->width[0], height = (float)texture->height[0];
    float right = (float)variation->sample_x / 256, down = (float)variation->sample_y / 256;
    vec2v move = {at->ddx.x * right + at->ddy.x * down, at->ddx.y * right + at->ddy.y * down};
    floatv texels2 = square(move.x * width) + square(move.y * height);
    maskv is_lost = greater(texels2, 1) & less(texels2, INFINITY);
    return (Footprint){.taps = choose(is_lost, 4, 1),
                       .along = {choose(is_lost, 2 * move.x, 0), choose(is_lost, 2 * move.y, 0)}};
}

static vec4v with_gpu_error(vec4v read, const Map *map, const TexCoords *at, const Variation *variation)
{
    const Texture *texture = map->texture;
    read = with_decoding_error(read, texture, variation);
    bool has_levels = map->filter >= FILTER_TRILINEAR;
    Footprint footprint = has_levels ? sample_footprint(map, at, variation) : doubt_of(texture, at, variation);
    maskv is_long = greater(footprint.taps, 1);
    bool mixes = map->filter != FILTER_NEAREST || !map_has_one_filter(map);
    if (!mixes && !any(is_long))
        return read;
    TexelRange range = {splat_rgba((Color){INFINITY, INFINITY, INFINITY, INFINITY})};
    floatv gaps = choose(is_long, footprint.taps, 0);
    for (int i = 0, most = (int)highest(gaps); i <= most; i++) { // from end to end, on the finer level
        floatv step = (minv(gaps, (float)i) - gaps / 2) / footprint.taps;
        TexelSquare s;
        find_square(map, at->u + step * footprint.along.x, at->v + step * footprint.along.y, to_int(footprint.lod),
                    variation, &s);
        const intv corners[4] = {s.upper, s.upper + s.to_right, s.lower, s.lower + s.to_right};
        for (int corner = 0; corner < 4; corner++)
            range = range_with(range, sample_fetch(texture, corners[corner]));
    }
    floatv share = choose(is_long, has_levels ? variation->anisotropic_error : 1, variation->weight_error);
    vec4v erring = with_filter_error(read, range, texture, share, variation);
    return mixes ? erring : choose4(is_long, erring, read);
}

static vec4v sample_nearest_of_levels(const Map *map, const Tap *tap, const Variation *variation)
{
    intv level = to_int(tap->lod);
    floatv fraction = tap->lod - to_float(level);
    vec4v fine = sample_nearest(map, tap->u, tap->v, level, variation);
    if (!any(greater(fraction, 0)))
        return fine;
    vec4v coarse = sample_nearest(map, tap->u, tap->v, minv(level + 1, map->texture->level_count - 1), variation);
    return choose4(greater(fraction, 0), mix4(fine, coarse, fraction), fine);
}

// For a map whose choices are not all those of its `filter`. Only the lanes that mix texels can be anisotropic.
static void sample_by_picks(const Map *map, const TexCoords *at, int count, const Variation *variation, vec4v *texels)
{
    Tap taps[BUNDLE_SIZE];
    maskv nearest[BUNDLE_SIZE], everywhere = first_lanes(LANES);
    float width = (float)map->texture->width[0], height = (float)map->texture->height[0];
    for (int i = 0; i < count; i++) {
        floatv longer2 = maxv(squared_length((vec2v){at[i].ddx.x * width, at[i].ddx.y * height}),
                              squared_length((vec2v){at[i].ddy.x * width, at[i].ddy.y * height}));
        nearest[i] = sample_takes_nearest(map, less_equal(longer2, exp2v(splat(-2 * variation->lod_bias))));
        everywhere &= nearest[i];
        floatv lod = map->filter >= FILTER_TRILINEAR ? sample_footprint(map, &at[i], variation).lod : splat(0);
        taps[i] = (Tap){at[i].u, at[i].v, lod};
    }
    if (!all(everywhere) && map->filter != FILTER_ANISOTROPIC)
        sample_trilinear(map, taps, count, &at->ddy, variation, texels);
    for (int i = 0; i < count; i++) {
        if (!all(nearest[i]) && map->filter == FILTER_ANISOTROPIC)
            texels[i] = sample_anisotropic(map, &at[i], variation);
        if (all(nearest[i]))
            texels[i] = sample_nearest_of_levels(map, &taps[i], variation);
        else if (any(nearest[i]))
            texels[i] = choose4(nearest[i], sample_nearest_of_levels(map, &taps[i], variation), texels[i]);
        if (variation->weight_error > 0)
            texels[i] = with_gpu_error(texels[i], map, &at[i], variation);
    }
}

static void sample_texture(const Map *map, const TexCoords *at, int count, const Variation *variation, vec4v *texels)
{
    TexCoords placed[BUNDLE_SIZE];
    Tap taps[BUNDLE_SIZE];
    ASSUME_BUNDLE(count);
    bool moves = map->rotation != 0 || map->tiling.x != 1 || map->tiling.y != 1 || map->uv_offset.x != 0 ||
                 map->uv_offset.y != 0;
    for (int i = 0; moves && i < count; i++)
        placed[i] = sample_coords(map, &at[i]);
    const TexCoords *own = moves ? placed : at;
    if (!map_has_one_filter(map)) {
        sample_by_picks(map, own, count, variation, texels);
        return;
    }
    for (int i = 0; i < count; i++)
        taps[i] = (Tap){own[i].u, own[i].v,
                        map->filter == FILTER_TRILINEAR ? footprint_of(map, &own[i], variation).lod : splat(0)};
    if (map->filter == FILTER_BILINEAR || map->filter == FILTER_TRILINEAR)
        sample_trilinear(map, taps, count, &own->ddy, variation, texels);
    for (int i = 0; i < count; i++) {
        if (map->filter == FILTER_NEAREST)
            texels[i] = sample_nearest(map, own[i].u, own[i].v, splat_int(0), variation);
        if (map->filter == FILTER_ANISOTROPIC)
            texels[i] = variation->anisotropy == ANISOTROPY_GAUSSIAN ? sample_gaussian(map, &own[i], variation)
                                                                     : sample_anisotropic(map, &own[i], variation);
        if (variation->weight_error > 0)
            texels[i] = with_gpu_error(texels[i], map, &own[i], variation);
    }
}

void sample_bundle(const Map *map, const TexCoords *at, int count, const Variation *variation, vec4v *texels)
{
    Texture room;
    const Texture *texture = texture_as_decoded(map->texture, variation, &room);
    // The APIs leave open what `nearest` does to an anisotropic map, and NVIDIA passes over it.
    bool ignores_picks = map->filter == FILTER_ANISOTROPIC && variation->anisotropy == ANISOTROPY_EVEN_TAPS;
    if (texture == map->texture && !ignores_picks)
        return sample_texture(map, at, count, variation, texels);
    Map bent = *map;
    bent.texture = texture;
    if (ignores_picks)
        bent.mag_filter = bent.min_filter = PICK_USUAL;
    sample_texture(&bent, at, count, variation, texels);
}

vec4v sample_at_level(const Map *map, vec2v uv, floatv lod, const Variation *variation)
{
    const Texture *texture = map->texture;
    TexCoords at = {uv.x, uv.y};
    vec4v texel;
    lod = clampv(lod, 0, (float)texture->level_count - 1);
    sample_trilinear(map, &(Tap){uv.x, uv.y, lod}, 1, &at.ddy, variation, &texel);
    if (variation->weight_error == 0)
        return texel;
    at.ddx.x = exp2v(lod - variation->lod_bias) / (float)texture->width[0];
    return with_gpu_error(texel, map, &at, variation);
}
