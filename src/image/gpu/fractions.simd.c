#include "image/gpu/fractions.h"

#include "base/parallel.h"
#include "image/gpu/format.h"
#include "image/kernels.h"

// How far GPUs were seen to stray (docs/tolerance.md). A mix is off by a share of the distance between the block's
// ends, and by so many codes. An end of 5 or 6 bits is off by being widened to a byte.
#define MIXING_SHARE 0.025f
#define MIXING_CODES 1.75f
#define WIDENING_CODES 0.75f

// The first word of each lane's block, and the texel's number in it.
typedef struct {
    intv word, texel;
} Place;

// `sides` are those of the texture's levels.
LANES_INLINE intv divided(intv count, const int32_t *sides, intv level)
{
    if (sides[0] & (sides[0] - 1))
        return count / lookup16(sides, level);
    return count >> maxv(__builtin_ctz((unsigned)sides[0]) - level, 0);
}

LANES_INLINE Place place_of(const Texture *texture, intv index)
{
    intv level = {0};
    for (int i = 1; i < texture->level_count && any(greater_equal(index, texture->first_texel[i])); i++)
        level = choose(greater_equal(index, texture->first_texel[i]), i, level);
    intv width = lookup16(texture->width, level), height = lookup16(texture->height, level);
    index -= lookup16(texture->first_texel, level);
    intv y = divided(index, texture->width, level), x = index - y * width;
    intv slice = texture->depth > 1 ? divided(y, texture->height, level) : splat_int(0);
    y -= slice * height;
    intv row = slice * ((height + 3) >> 2) + (y >> 2);
    intv block = lookup16(texture->first_block, level) + row * ((width + 3) >> 2) + (x >> 2);
    return (Place){block * (texture->packing->size / 4), (y & 3) << 2 | (x & 3)};
}

// ((n − w)·a + w·b) / (n·most). Every GPU gives the two limits of the range exactly.
LANES_INLINE floatv mixed(intv a, intv b, intv w, intv n, int most, float bend)
{
    floatv value = to_float((n - w) * a + w * b) / to_float(n * most);
    if (bend == 0)
        return value;
    float least = most == 127 ? -1 : 0, code = most == 127 ? 1.0f / 127 : 1.0f / 255;
    floatv of_mix = MIXING_SHARE * absv(to_float(a - b)) / (float)most + MIXING_CODES * code;
    floatv error = choose(greater(w, 0) & less(w, n), of_mix, most < 127 ? WIDENING_CODES * code : 0);
    return choose(equal(value, least) | equal(value, 1), value, clampv(value + bend * error, least, 1));
}

// Index 0 and 1 are the ends, and the others lie between them in order.
LANES_INLINE intv weight_of(intv index, intv n)
{
    return choose(less(index, 2), index * n, index - 1);
}

// Two ends of 5, 6 and 5 bits. In BC1, ends in rising order have one colour between them, and clear black.
LANES_INLINE vec4v colors_at(const Texture *texture, Place place)
{
    Codec codec = texture->packing->codec;
    intv ends, indices;
    gather_pairs(texture->blocks, place.word + (codec >= CODEC_BC2 ? 2 : 0), &ends, &indices);
    intv a = ends & 0xffff, b = ends >> 16 & 0xffff, index = indices >> 2 * place.texel & 3;
    intv n = codec >= CODEC_BC2 ? splat_int(3) : choose(greater(a, b), splat_int(3), 2), w = weight_of(index, n);
    maskv is_clear = greater(index, n);
    a = choose(is_clear, 0, a), b = choose(is_clear, 0, b);
    Vec4 bend = texture->bend;
    vec3v rgb = {mixed(a >> 11, b >> 11, w, n, 31, bend.x), mixed(a >> 5 & 63, b >> 5 & 63, w, n, 63, bend.y),
                 mixed(a & 31, b & 31, w, n, 31, bend.z)};
    return with_w(texture->format == TEXELS_SRGB_BLOCKS ? EACH_CHANNEL(srgb_decode, rgb) : rgb,
                  codec == CODEC_BC1 ? choose(is_clear, 0, 1) : splat(1));
}

// Two ends of 8 bits. In rising order they have four values between them and not six, and then the least and the most.
LANES_INLINE floatv channel_at(const Texture *texture, Place place, int words_on, float bend)
{
    bool is_signed = texture->is_signed;
    int most = is_signed ? 127 : 255, least = is_signed ? -127 : 0, top = is_signed ? 128 : 0;
    intv low, high;
    gather_pairs(texture->blocks, place.word + words_on, &low, &high);
    intv a = ((low & 255) ^ top) - top, b = ((low >> 8 & 255) ^ top) - top;
    intv indices = choose(less(place.texel, 8), (low >> 16 & 0xffff) | (high & 255) << 16, high >> 8);
    intv index = indices >> 3 * (place.texel & 7) & 7, n = choose(greater(a, b), splat_int(7), 5);
    floatv value = mixed(maxv(a, least), maxv(b, least), weight_of(index, n), n, most, bend);
    return choose(greater(index, n), choose(equal(index, 7), 1, is_signed ? -1 : 0), value);
}

vec4v fractions_fetch(const Texture *texture, intv index)
{
    const GpuFormat *format = texture->packing;
    Place place = place_of(texture, index);
    if (format->codec == CODEC_BC4_BC5)
        return (vec4v){channel_at(texture, place, 0, texture->bend.x),
                       format->channels == 2 ? channel_at(texture, place, 2, texture->bend.y) : splat(0), splat(0),
                       splat(1)};
    vec4v texel = colors_at(texture, place);
    if (format->codec == CODEC_BC2)
        texel.w =
            to_float(gather_int(texture->blocks, place.word + (place.texel >> 3)) >> 4 * (place.texel & 7) & 15) / 15;
    if (format->codec == CODEC_BC3)
        texel.w = channel_at(texture, place, 0, texture->bend.w);
    return texel;
}

typedef struct {
    const Texture *texture;
    int first;
    Color *out;
} Span;

static void decode_part(void *context, int first, int end, int worker)
{
    (void)worker;
    const Span *span = context;
    for (int at = first; at < end; at += LANES)
        store_quads(&span->out[at].r, end - at,
                    fractions_fetch(span->texture, span->first + minv(at + lane_index(), end - 1)));
}

void ISA_NAME(decode_fractions)(const Texture *texture, int first, int count, Color *out)
{
    parallel_ranges(count, 1 << 14, decode_part, &(Span){texture, first, out});
}
