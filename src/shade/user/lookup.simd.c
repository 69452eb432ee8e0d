#include "shade/user/lookup.h"

#include "image/cube_lanes.h"
#include "shade/texture/filter_error.h"

// One packet's read, placed on a picture: a map, a cube's face or a volume's slices.
typedef struct {
    const Sampler *sampler;
    const TextureRead *read;
    const Map *map;
    const Texture *texture;
    Filter filter;
    bool is_cube;
    int depth; // at level 0
    TexCoords at;
    floatv w, dwdx, dwdy;
    intv face;
    TexelRange range; // of the texels read so far
} Lookup;

LANES_INLINE vec3v size_at(const Lookup *l, intv level)
{
    return (vec3v){to_float(lookup16(l->texture->width, level)), to_float(lookup16(l->texture->height, level)),
                   to_float(maxv(splat_int(l->depth) >> level, 1))};
}

LANES_INLINE intv texel_index(const Lookup *l, intv level, intv x, intv y, intv z)
{
    const Texture *t = l->texture;
    return lookup16(t->first_texel, level) + (z * lookup16(t->height, level) + y) * lookup16(t->width, level) + x;
}

// Of each lane's face.
#define FACE_AXIS(face, axis) face_axis(&cube_faces->axis.x, face)

LANES_INLINE vec3v face_axis(const float *of_first, intv face)
{
    intv at = face * (int)(sizeof(CubeFace) / sizeof(float));
    return (vec3v){gather(of_first, at), gather(of_first + 1, at), gather(of_first + 2, at)};
}

// A texel just past an edge is folded over it, onto the next face. In half texels from the centre that is exact.
static vec4v cube_texel_at(const Lookup *l, intv level, floatv x, floatv y)
{
    floatv size = size_at(l, level).x, s = 2 * x + 1 - size, t = 2 * y + 1 - size;
    maskv outside = greater(maxv(absv(s), absv(t)), size);
    intv face = l->face;
    if (any(outside)) {
        vec3v direction = scale(FACE_AXIS(face, forward), size - 1);
        direction = add_scaled(direction, FACE_AXIS(face, right), clampv(s, -size, size));
        CubePoint folded = cube_point(add_scaled(direction, FACE_AXIS(face, down), clampv(t, -size, size)));
        face = choose(outside, folded.face, face);
        x = choose(outside, (folded.s + 1) * size / 2, x);
        y = choose(outside, (folded.t + 1) * size / 2, y);
    }
    intv index = texel_index(l, level, to_int(clampv(x, 0, size - 1)), to_int(clampv(y, 0, size - 1)), splat_int(0));
    vec4v texel = {0};
    Texture room;
    for (int i = 0; i < CUBE_FACES; i++)
        if (any(equal(face, i)))
            texel = choose4(equal(face, i),
                            sample_fetch(texture_as_decoded(l->map[i].texture, l->sampler->variation, &room), index),
                            texel);
    return texel;
}

// The coordinates are whole, and not yet wrapped.
static vec4v texel_at(Lookup *l, intv level, floatv x, floatv y, floatv z)
{
    vec4v texel;
    if (l->is_cube) {
        texel = cube_texel_at(l, level, x, y);
    } else {
        const intv *offset = l->read->offset;
        vec3v size = size_at(l, level);
        intv column = sample_wrap(l->map->wrap_u, x + to_float(offset[0]), size.x);
        intv row = sample_wrap(l->map->wrap_v, y + to_float(offset[1]), size.y);
        intv slice = l->depth > 1 ? sample_wrap(l->map->wrap_v, z + to_float(offset[2]), size.z) : splat_int(0);
        texel = sample_fetch(l->texture, texel_index(l, level, column, row, slice));
    }
    if (l->sampler->call->compares) {
        floatv reference = l->texture->format == TEXELS_FLOAT ? l->read->reference : saturate(l->read->reference);
        texel = with_w(grey(choose(less_equal(reference, texel.x), 1, 0)), splat(1));
    }
    return texel;
}

LANES_INLINE floatv position_on(const Lookup *l, floatv coordinate, floatv size, float shift)
{
    floatv position = sample_texel_position(coordinate, size, shift);
    return l->sampler->list->is_picture ? choose(near_center(position), floorv(position + 0.5f), position) : position;
}

LANES_INLINE vec3v position_at(const Lookup *l, intv level, floatv u, floatv v)
{
    vec3v size = size_at(l, level);
    Vec2 shift = l->sampler->variation->texel_shift;
    return (vec3v){position_on(l, u, size.x, shift.x), position_on(l, v, size.y, shift.y),
                   position_on(l, l->w, size.z, shift.x)};
}

// Top left, top right, bottom left, bottom right. Three texels meet at a cube's corner, and the fourth is their mean.
static void read_square(Lookup *l, intv level, vec3v first, vec4v texels[4])
{
    for (int i = 0; i < 4; i++)
        texels[i] = texel_at(l, level, first.x + (float)(i & 1), first.y + (float)(i >> 1), first.z);
    floatv size = size_at(l, level).x;
    for (int i = 0; l->is_cube && i < 4; i++) {
        floatv x = first.x + (float)(i & 1), y = first.y + (float)(i >> 1);
        maskv missing = (less(x, 0) | greater_equal(x, size)) & (less(y, 0) | greater_equal(y, size));
        if (any(missing))
            texels[i] =
                choose4(missing, divide4(add4(add4(texels[i ^ 1], texels[i ^ 2]), texels[i ^ 3]), splat(3)), texels[i]);
    }
}

// Bilinear, and in a volume between two slices. The texels count towards the range of the lanes that are `wanted`.
static vec4v read_level(Lookup *l, intv level, floatv u, floatv v, maskv wanted)
{
    vec3v position = position_at(l, level, u, v), first = EACH_CHANNEL(floorv, position), f = sub(position, first);
    maskv on_texel = l->sampler->list->is_picture && l->depth == 1 ? equal(f.x + f.y, 0) : first_lanes(0);
    if (all(on_texel))
        return texel_at(l, level, first.x, first.y, first.z);
    vec4v slices[2], texels[4];
    for (int slice = 0; slice < (l->depth > 1 ? 2 : 1); slice++, first.z += 1) {
        read_square(l, level, first, texels);
        slices[slice] = mix4(mix4(texels[0], texels[1], f.x), mix4(texels[2], texels[3], f.x), f.y);
        for (int i = 0; l->sampler->variation->weight_error > 0 && i < 4; i++) {
            TexelRange wider = range_with(l->range, texels[i]);
            l->range =
                (TexelRange){choose4(wanted, wider.low, l->range.low), choose4(wanted, wider.high, l->range.high)};
        }
    }
    return l->depth > 1 ? mix4(slices[0], slices[1], f.z) : choose4(on_texel, texels[0], slices[0]);
}

LANES_INLINE bool has_levels(const Lookup *l)
{
    return l->filter == FILTER_TRILINEAR || l->filter == FILTER_ANISOTROPIC;
}

// log2 of the longer derivative in texels. As for built-in maps, one that is not finite is past the last level.
static floatv plain_level(const Lookup *l)
{
    vec3v size = size_at(l, splat_int(0));
    floatv across = length_squared(mul((vec3v){l->at.ddx.x, l->at.ddx.y, l->dwdx}, size));
    floatv down = length_squared(mul((vec3v){l->at.ddy.x, l->at.ddy.y, l->dwdy}, size));
    floatv level = 0.5f * log2v(maxv(maxv(across, down), 0x1p-126f)) + l->sampler->variation->lod_bias;
    return choose(less(across + down, INFINITY), level, 64);
}

static Footprint footprint_for(const Lookup *l)
{
    const Variation *variation = l->sampler->variation;
    Footprint footprint = {l->read->level, splat(1)};
    if (l->sampler->call->kind != CALL_SAMPLE_LEVEL && l->filter == FILTER_ANISOTROPIC) {
        floatv gain = exp2v(clampv(l->read->level, -32, 32)); // a bias changes the level, and not the taps
        TexCoords biased = {.ddx = {l->at.ddx.x * gain, l->at.ddx.y * gain},
                            .ddy = {l->at.ddy.x * gain, l->at.ddy.y * gain}};
        footprint = sample_footprint(l->map, &l->at, variation);
        footprint.lod = sample_footprint(l->map, &biased, variation).lod;
    } else if (l->sampler->call->kind != CALL_SAMPLE_LEVEL) {
        footprint.lod += plain_level(l);
    }
    footprint.lod = choose(greater(l->read->least_level, footprint.lod), l->read->least_level, footprint.lod);
    footprint.lod =
        sample_picked_level(l->map, clampv(footprint.lod, 0, has_levels(l) ? (float)l->texture->level_count - 1 : 0));
    return footprint;
}

static vec4v nearest_texel(Lookup *l, intv level)
{
    Vec2 shift = l->sampler->variation->texel_shift;
    vec3v size = size_at(l, level);
    floatv x = floorv(l->at.u * size.x + shift.x), y = floorv(l->at.v * size.y + shift.y);
    if (l->is_cube)
        x = clampv(x, 0, size.x - 1), y = clampv(y, 0, size.y - 1);
    return texel_at(l, level, x, y, floorv(l->w * size.z + shift.x));
}

// The lanes that read one texel of each level.
static maskv nearest_lanes(const Lookup *l)
{
    if (map_has_one_filter(l->map) || l->sampler->call->type->element->kind == SpvOpTypeInt)
        return first_lanes(l->filter == FILTER_NEAREST ? LANES : 0);
    floatv lod = l->read->level + (l->sampler->call->kind == CALL_SAMPLE_LEVEL ? splat(0) : plain_level(l));
    return sample_takes_nearest(l->map, less_equal(maxv(lod, l->read->least_level), 0));
}

static vec4v filtered(Lookup *l)
{
    const Variation *variation = l->sampler->variation;
    maskv nearest = nearest_lanes(l);
    if (all(nearest) && !has_levels(l))
        return nearest_texel(l, splat_int(0));
    Footprint footprint = footprint_for(l);
    intv level = to_int(footprint.lod), next = minv(level + 1, l->texture->level_count - 1);
    floatv fraction = footprint.lod - to_float(level);
    vec4v sum = {0};
    for (int tap = 1, most = (int)highest(footprint.taps); tap <= most; tap++) {
        maskv wanted = less_equal((float)tap, footprint.taps), between = wanted & greater(fraction, 0);
        floatv step = ((float)tap - (footprint.taps + 1) / 2) * footprint.spacing;
        floatv u = l->at.u + step * footprint.along.x, v = l->at.v + step * footprint.along.y;
        vec4v texel = read_level(l, level, u, v, wanted);
        if (any(between))
            texel = choose4(between, mix4(texel, read_level(l, next, u, v, between), fraction), texel);
        sum = choose4(wanted, add4(sum, texel), sum);
    }
    sum = with_decoding_error(divide4(sum, footprint.taps), l->texture, variation);
    floatv share = choose(greater(footprint.taps, 1), variation->anisotropic_error, variation->weight_error);
    if (variation->weight_error > 0)
        sum = with_filter_error(sum, l->range, l->texture, share, variation);
    if (!any(nearest))
        return sum;
    vec4v fine = nearest_texel(l, level);
    return choose4(nearest, choose4(greater(fraction, 0), mix4(fine, nearest_texel(l, next), fraction), fine), sum);
}

LANES_INLINE floatv channel_of(vec4v texel, intv channel)
{
    return choose(less(channel, 2), choose(less(channel, 1), texel.x, texel.y),
                  choose(less(channel, 3), texel.z, texel.w));
}

static vec4v gathered(Lookup *l)
{
    vec3v position = position_at(l, splat_int(0), l->at.u, l->at.v);
    vec4v texels[4];
    read_square(l, splat_int(0), EACH_CHANNEL(floorv, position), texels);
    intv channel = l->read->channel;
    return (vec4v){channel_of(texels[2], channel), channel_of(texels[3], channel), channel_of(texels[1], channel),
                   channel_of(texels[0], channel)};
}

LANES_INLINE maskv is_below(intv x, intv end)
{
    return greater_equal(x, 0) & less(x, end);
}

LANES_INLINE intv moved(floatv bits, intv offset)
{
    return (intv)((uintv)bits + (uintv)offset);
}

// Outside the texture, its levels or its layers, a texel is zeros.
static vec4v fetched(const Lookup *l)
{
    const TextureRead *read = l->read;
    const Type *type = l->sampler->call->type;
    bool is_line = type->dimensions == SpvDim1D;
    maskv inside = is_below((intv)read->level, splat_int(l->texture->level_count));
    intv level = choose(inside, (intv)read->level, 0);
    vec3v size = size_at(l, level);
    intv x = moved(read->at.x, read->offset[0]), y = is_line ? to_int(size.y / 2) : moved(read->at.y, read->offset[1]);
    intv z = type->dimensions == SpvDim3D ? moved(read->at.z, read->offset[2]) : splat_int(0);
    inside &= is_below(x, to_int(size.x)) & is_below(y, to_int(size.y)) & is_below(z, to_int(size.z));
    if (type->arrayed)
        inside &= equal((intv)(is_line ? read->at.y : read->at.z), l->sampler->first);
    intv index = texel_index(l, level, choose(inside, x, 0), choose(inside, y, 0), choose(inside, z, 0));
    return choose4(inside, sample_fetch(l->texture, index), (vec4v){0});
}

// As integers. A level that the texture lacks has no size.
static vec4v measured(const Lookup *l)
{
    const Type *type = l->sampler->call->type;
    maskv exists = is_below((intv)l->read->level, splat_int(l->texture->level_count));
    vec3v size = size_at(l, choose(exists, (intv)l->read->level, 0));
    size.z = type->arrayed ? splat((float)layers_of(l->sampler->list, type)) : size.z;
    size = choose3(exists, size, grey(splat(0)));
    return (vec4v){(floatv)to_int(size.x), (floatv)to_int(size.y), (floatv)to_int(size.z),
                   (floatv)splat_int(l->texture->level_count)};
}

// u = (right·d / forward·d + 1)/2, whose derivative follows from the quotient rule; likewise v.
static void place_on_cube(Lookup *l)
{
    const TextureRead *read = l->read;
    CubePoint point = cube_point(xyz(read->at));
    vec3v forward = FACE_AXIS(point.face, forward);
    floatv half = 0.5f / dot(forward, xyz(read->at));
    vec3v along_u = scale(add_scaled(FACE_AXIS(point.face, right), forward, -point.s), half);
    vec3v along_v = scale(add_scaled(FACE_AXIS(point.face, down), forward, -point.t), half);
    l->face = point.face;
    l->at = (TexCoords){0.5f * point.s + 0.5f,
                        0.5f * point.t + 0.5f,
                        {dot(along_u, read->ddx), dot(along_v, read->ddx)},
                        {dot(along_u, read->ddy), dot(along_v, read->ddy)}};
}

// A 1D texture is the line across the middle of its picture.
static void place_on_map(Lookup *l, SpvDim dimensions)
{
    const TextureRead *read = l->read;
    TexCoords at = {read->at.x,
                    dimensions == SpvDim1D ? splat(0.5f) : read->at.y,
                    {read->ddx.x, read->ddx.y},
                    {read->ddy.x, read->ddy.y}};
    l->at = sample_coords(l->map, &at);
    if (dimensions == SpvDim3D)
        l->w = read->at.z, l->dwdx = read->ddx.z, l->dwdy = read->ddy.z;
}

vec4v sampler_look_up(const Sampler *sampler, const TextureRead *read)
{
    const MapList *list = sampler->list;
    const Type *type = sampler->call->type;
    const Map *map = list->maps + sampler->first;
    bool is_volume = type->dimensions == SpvDim3D && list->volume;
    Texture room;
    Lookup l = {sampler,
                read,
                map,
                texture_as_decoded(is_volume ? list->volume : map->texture, sampler->variation, &room),
                type->element->kind == SpvOpTypeInt ? FILTER_NEAREST : map->filter,
                type->dimensions == SpvDimCube && list->is_cube,
                is_volume ? list->volume->depth : 1,
                .range.low = splat_rgba((Color){INFINITY, INFINITY, INFINITY, INFINITY})};
    if (sampler->call->kind == CALL_SIZE)
        return measured(&l);
    if (sampler->call->kind == CALL_FETCH)
        return fetched(&l);
    if (l.filter == FILTER_ANISOTROPIC && type->dimensions != SpvDim2D)
        l.filter = FILTER_TRILINEAR;
    if (type->dimensions == SpvDimCube)
        place_on_cube(&l);
    else
        place_on_map(&l, type->dimensions);
    if (sampler->call->kind == CALL_LEVEL) {
        floatv level = footprint_for(&l).lod;
        maskv stands = greater(level, 0) & less(level, (float)l.texture->level_count - 1);
        return (vec4v){level, choose(stands, level, plain_level(&l))};
    }
    return sampler->call->kind == CALL_GATHER ? gathered(&l) : filtered(&l);
}
