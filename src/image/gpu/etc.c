// ETC2, which includes ETC1, and EAC. A block is one or two big-endian words, whose texels go column by column.
#include "image/formats/byte_order.h"
#include "image/gpu/codecs.h"

typedef struct {
    int r, g, b;
} Rgb;

static uint64_t word_at(const uint8_t *at)
{
    return (uint64_t)get_big_endian(at) << 32 | get_big_endian(at + 4);
}

static int bits_at(uint64_t word, int lowest, int count)
{
    return (int)(word >> lowest & ((1u << count) - 1));
}

// The place in the block of a texel that is counted row by row.
static int place_of(int texel)
{
    return texel % 4 * 4 + texel / 4;
}

static int widened(int value, int bits)
{
    return value << (8 - bits) | value >> (2 * bits - 8);
}

static Rgb color_of(int r, int g, int b, int bits)
{
    return (Rgb){widened(r, bits), widened(g, bits), widened(b, bits)};
}

static uint32_t texel_of(Rgb c, int lift)
{
    return (uint32_t)(clamp_int(c.r + lift, 0, 255) | clamp_int(c.g + lift, 0, 255) << 8 |
                      clamp_int(c.b + lift, 0, 255) << 16) |
           0xff000000;
}

// The texels in `second_half`, a bit each, take the second palette. In a punched block, index 2 is a hole.
static void paint(uint64_t word, const uint32_t *first, const uint32_t *second, unsigned second_half, bool punched,
                  uint32_t *texels)
{
    for (int i = 0; i < 16; i++) {
        int index = 2 * bits_at(word, 16 + place_of(i), 1) + bits_at(word, place_of(i), 1);
        texels[i] = punched && index == 2 ? 0 : (second_half >> i & 1 ? second : first)[index];
    }
}

// ETC1's modes: each half of the block has a colour, which its texels brighten or darken.
static void decode_halves(uint64_t word, const Rgb colors[2], bool punched, uint32_t *texels)
{
    static const int lifts[8][2] = {{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}};
    uint32_t palettes[2][4];
    for (int half = 0; half < 2; half++) {
        const int *lift = lifts[bits_at(word, 37 - 3 * half, 3)];
        for (int i = 0; i < 4; i++)
            palettes[half][i] = texel_of(colors[half], punched && i == 0 ? 0 : i < 2 ? lift[i] : -lift[i - 2]);
    }
    paint(word, palettes[0], palettes[1], bits_at(word, 32, 1) ? 0xff00 : 0xcccc, punched, texels);
}

static const int distances[8] = {3, 6, 11, 16, 23, 32, 41, 64};

static void decode_t(uint64_t word, bool punched, uint32_t *texels)
{
    Rgb a = color_of(bits_at(word, 59, 2) << 2 | bits_at(word, 56, 2), bits_at(word, 52, 4), bits_at(word, 48, 4), 4);
    Rgb b = color_of(bits_at(word, 44, 4), bits_at(word, 40, 4), bits_at(word, 36, 4), 4);
    int d = distances[bits_at(word, 34, 2) << 1 | bits_at(word, 32, 1)];
    const uint32_t palette[4] = {texel_of(a, 0), texel_of(b, d), texel_of(b, 0), texel_of(b, -d)};
    paint(word, palette, palette, 0, punched, texels);
}

static void decode_h(uint64_t word, bool punched, uint32_t *texels)
{
    Rgb a = color_of(bits_at(word, 59, 4), bits_at(word, 56, 3) << 1 | bits_at(word, 52, 1),
                     bits_at(word, 51, 1) << 3 | bits_at(word, 47, 3), 4);
    Rgb b = color_of(bits_at(word, 43, 4), bits_at(word, 39, 4), bits_at(word, 35, 4), 4);
    bool in_order = (a.r << 16 | a.g << 8 | a.b) >= (b.r << 16 | b.g << 8 | b.b);
    int d = distances[bits_at(word, 34, 1) << 2 | bits_at(word, 32, 1) << 1 | in_order];
    const uint32_t palette[4] = {texel_of(a, d), texel_of(a, -d), texel_of(b, d), texel_of(b, -d)};
    paint(word, palette, palette, 0, punched, texels);
}

static Rgb planar_color(int r, int g, int b)
{
    return (Rgb){widened(r, 6), widened(g, 7), widened(b, 6)};
}

// The colours at the origin, and four texels to its right and below it.
static void decode_planar(uint64_t word, uint32_t *texels)
{
    Rgb o = planar_color(bits_at(word, 57, 6), bits_at(word, 56, 1) << 6 | bits_at(word, 49, 6),
                         bits_at(word, 48, 1) << 5 | bits_at(word, 43, 2) << 3 | bits_at(word, 39, 3));
    Rgb h = planar_color(bits_at(word, 34, 5) << 1 | bits_at(word, 32, 1), bits_at(word, 25, 7), bits_at(word, 19, 6));
    Rgb v = planar_color(bits_at(word, 13, 6), bits_at(word, 6, 7), bits_at(word, 0, 6));
    for (int i = 0; i < 16; i++) {
#define ON_PLANE(c) ((i % 4 * (h.c - o.c) + i / 4 * (v.c - o.c) + 4 * o.c + 2) >> 2)
        texels[i] = texel_of((Rgb){ON_PLANE(r), ON_PLANE(g), ON_PLANE(b)}, 0);
    }
}

// ETC2's own modes are those in which ETC1's second colour would overflow.
static void decode_colors(uint64_t word, bool may_be_punched, uint32_t *texels)
{
    bool flag = bits_at(word, 33, 1), punched = may_be_punched && !flag;
    if (!flag && !may_be_punched) {
        const Rgb colors[2] = {color_of(bits_at(word, 60, 4), bits_at(word, 52, 4), bits_at(word, 44, 4), 4),
                               color_of(bits_at(word, 56, 4), bits_at(word, 48, 4), bits_at(word, 40, 4), 4)};
        return decode_halves(word, colors, false, texels);
    }
    Rgb a = {bits_at(word, 59, 5), bits_at(word, 51, 5), bits_at(word, 43, 5)};
    Rgb b = {a.r + (bits_at(word, 56, 3) ^ 4) - 4, a.g + (bits_at(word, 48, 3) ^ 4) - 4,
             a.b + (bits_at(word, 40, 3) ^ 4) - 4};
    if (b.r & ~31)
        decode_t(word, punched, texels);
    else if (b.g & ~31)
        decode_h(word, punched, texels);
    else if (b.b & ~31)
        decode_planar(word, texels);
    else
        decode_halves(word, (Rgb[]){color_of(a.r, a.g, a.b, 5), color_of(b.r, b.g, b.b, 5)}, punched, texels);
}

// How far a texel of an EAC word lies from its base, before the multiplier.
static int eac_step(uint64_t word, int texel)
{
    static const uint8_t sizes[16][4] = {{3, 6, 9, 15}, {3, 7, 10, 13}, {2, 5, 8, 13}, {2, 4, 6, 13},
                                         {3, 6, 8, 12}, {3, 7, 9, 11},  {4, 7, 8, 11}, {3, 5, 8, 11},
                                         {2, 6, 8, 10}, {2, 5, 8, 10},  {2, 4, 8, 10}, {2, 5, 7, 10},
                                         {3, 4, 7, 10}, {1, 2, 3, 10},  {4, 6, 8, 9},  {3, 5, 7, 9}};
    int index = bits_at(word, 45 - 3 * place_of(texel), 3), size = sizes[bits_at(word, 48, 4)][index % 4];
    return index < 4 ? -size : size - 1;
}

void etc2_decode(const GpuFormat *format, const uint8_t *block, BlockTexels *out)
{
    decode_colors(word_at(block + format->size - 8), format->codec == CODEC_ETC2_PUNCHED, out->bytes);
    uint64_t word = word_at(block);
    for (int i = 0; format->codec == CODEC_ETC2_ALPHA && i < 16; i++) {
        int alpha = clamp_int(block[0] + bits_at(word, 52, 4) * eac_step(word, i), 0, 255);
        out->bytes[i] = (out->bytes[i] & 0xffffff) | (uint32_t)alpha << 24;
    }
}

// A size of 10 or 11 bits goes to 15 or 16. The specification leaves the rounding open, and this is NVIDIA's.
static float eac_fraction(int size, int bits)
{
    int most = (1 << (bits + 5)) - 1, fine_bits = bits + 9;
    int64_t fine = (int64_t)((float)size / (float)((1 << bits) - 1) * (float)(1 << fine_bits));
    return (float)((fine * most + (1 << (fine_bits - 1))) >> fine_bits) / (float)most;
}

static float eac_value(uint64_t word, int texel, bool is_signed)
{
    int base = bits_at(word, 56, 8), step = max_int(8 * bits_at(word, 52, 4), 1) * eac_step(word, texel);
    if (!is_signed)
        return eac_fraction(clamp_int(8 * base + 4 + step, 0, 2047), 11);
    int value = clamp_int(8 * max_int((base ^ 128) - 128, -127) + step, -1023, 1023);
    return value < 0 ? -eac_fraction(-value, 10) : eac_fraction(value, 10);
}

void eac_decode(const GpuFormat *format, const uint8_t *block, BlockTexels *out)
{
    bool is_signed = format->numbers == NUMBERS_SNORM;
    for (int i = 0; i < 16; i++)
        out->colors[i] = (Color){eac_value(word_at(block), i, is_signed),
                                 format->channels == 2 ? eac_value(word_at(block + 8), i, is_signed) : 0, 0, 1};
}
