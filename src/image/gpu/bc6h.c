// BC6H, whose ends are the bit patterns of halves.
#include "image/gpu/bptc.h"

// The channels of the four ends.
enum { R0, G0, B0, R1, G1, B1, R2, G2, B2, R3, G3, B3, END_VALUES };

// A block scatters their bits in runs.
typedef struct {
    uint8_t value, first, count;
} Run;

// clang-format off
#define LOW(value, count) {value, 0, count}
#define BIT(value, place) {value, place, 1}
// clang-format on

// Ends after the first are differences from it, unless they have as many bits. The modes left out are reserved.
typedef struct {
    int bits, later_bits[3];
    Run runs[25];
} Mode;

static const Mode modes[32] = {
    [0] = {10,
           {5, 5, 5},
           {BIT(G2, 4), BIT(B2, 4), BIT(B3, 4), LOW(R0, 10), LOW(G0, 10), LOW(B0, 10), LOW(R1, 5), BIT(G3, 4),
            LOW(G2, 4), LOW(G1, 5), BIT(B3, 0), LOW(G3, 4), LOW(B1, 5), BIT(B3, 1), LOW(B2, 4), LOW(R2, 5), BIT(B3, 2),
            LOW(R3, 5), BIT(B3, 3)}},
    [1] = {7, {6, 6, 6}, {BIT(G2, 5), BIT(G3, 4), BIT(G3, 5), LOW(R0, 7), BIT(B3, 0), BIT(B3, 1),
                          BIT(B2, 4), LOW(G0, 7), BIT(B2, 5), BIT(B3, 2), BIT(G2, 4), LOW(B0, 7),
                          BIT(B3, 3), BIT(B3, 5), BIT(B3, 4), LOW(R1, 6), LOW(G2, 4), LOW(G1, 6),
                          LOW(G3, 4), LOW(B1, 6), LOW(B2, 4), LOW(R2, 6), LOW(R3, 6)}},
    [2] = {11,
           {5, 4, 4},
           {LOW(R0, 10), LOW(G0, 10), LOW(B0, 10), LOW(R1, 5), BIT(R0, 10), LOW(G2, 4), LOW(G1, 4), BIT(G0, 10),
            BIT(B3, 0), LOW(G3, 4), LOW(B1, 4), BIT(B0, 10), BIT(B3, 1), LOW(B2, 4), LOW(R2, 5), BIT(B3, 2), LOW(R3, 5),
            BIT(B3, 3)}},
    [6] = {11, {4, 5, 4}, {LOW(R0, 10), LOW(G0, 10), LOW(B0, 10), LOW(R1, 4), BIT(R0, 10), BIT(G3, 4), LOW(G2, 4),
                           LOW(G1, 5),  BIT(G0, 10), LOW(G3, 4),  LOW(B1, 4), BIT(B0, 10), BIT(B3, 1), LOW(B2, 4),
                           LOW(R2, 4),  BIT(B3, 0),  BIT(B3, 2),  LOW(R3, 4), BIT(G2, 4),  BIT(B3, 3)}},
    [10] = {11, {4, 4, 5}, {LOW(R0, 10), LOW(G0, 10), LOW(B0, 10), LOW(R1, 4), BIT(R0, 10), BIT(B2, 4),  LOW(G2, 4),
                            LOW(G1, 4),  BIT(G0, 10), BIT(B3, 0),  LOW(G3, 4), LOW(B1, 5),  BIT(B0, 10), LOW(B2, 4),
                            LOW(R2, 4),  BIT(B3, 1),  BIT(B3, 2),  LOW(R3, 4), BIT(B3, 4),  BIT(B3, 3)}},
    [14] = {9,
            {5, 5, 5},
            {LOW(R0, 9), BIT(B2, 4), LOW(G0, 9), BIT(G2, 4), LOW(B0, 9), BIT(B3, 4), LOW(R1, 5), BIT(G3, 4), LOW(G2, 4),
             LOW(G1, 5), BIT(B3, 0), LOW(G3, 4), LOW(B1, 5), BIT(B3, 1), LOW(B2, 4), LOW(R2, 5), BIT(B3, 2), LOW(R3, 5),
             BIT(B3, 3)}},
    [18] = {8,
            {6, 5, 5},
            {LOW(R0, 8), BIT(G3, 4), BIT(B2, 4), LOW(G0, 8), BIT(B3, 2), BIT(G2, 4), LOW(B0, 8), BIT(B3, 3), BIT(B3, 4),
             LOW(R1, 6), LOW(G2, 4), LOW(G1, 5), BIT(B3, 0), LOW(G3, 4), LOW(B1, 5), BIT(B3, 1), LOW(B2, 4), LOW(R2, 6),
             LOW(R3, 6)}},
    [22] = {8, {5, 6, 5}, {LOW(R0, 8), BIT(B3, 0), BIT(B2, 4), LOW(G0, 8), BIT(G2, 5), BIT(G2, 4), LOW(B0, 8),
                           BIT(G3, 5), BIT(B3, 4), LOW(R1, 5), BIT(G3, 4), LOW(G2, 4), LOW(G1, 6), LOW(G3, 4),
                           LOW(B1, 5), BIT(B3, 1), LOW(B2, 4), LOW(R2, 5), BIT(B3, 2), LOW(R3, 5), BIT(B3, 3)}},
    [26] = {8, {5, 5, 6}, {LOW(R0, 8), BIT(B3, 1), BIT(B2, 4), LOW(G0, 8), BIT(B2, 5), BIT(G2, 4), LOW(B0, 8),
                           BIT(B3, 5), BIT(B3, 4), LOW(R1, 5), BIT(G3, 4), LOW(G2, 4), LOW(G1, 5), BIT(B3, 0),
                           LOW(G3, 4), LOW(B1, 6), LOW(B2, 4), LOW(R2, 5), BIT(B3, 2), LOW(R3, 5), BIT(B3, 3)}},
    [30] = {6, {6, 6, 6}, {LOW(R0, 6), BIT(G3, 4), BIT(B3, 0), BIT(B3, 1), BIT(B2, 4), LOW(G0, 6),
                           BIT(G2, 5), BIT(B2, 5), BIT(B3, 2), BIT(G2, 4), LOW(B0, 6), BIT(G3, 5),
                           BIT(B3, 3), BIT(B3, 5), BIT(B3, 4), LOW(R1, 6), LOW(G2, 4), LOW(G1, 6),
                           LOW(G3, 4), LOW(B1, 6), LOW(B2, 4), LOW(R2, 6), LOW(R3, 6)}},
    [3] = {10, {10, 10, 10}, {LOW(R0, 10), LOW(G0, 10), LOW(B0, 10), LOW(R1, 10), LOW(G1, 10), LOW(B1, 10)}},
    [7] = {11,
           {9, 9, 9},
           {LOW(R0, 10), LOW(G0, 10), LOW(B0, 10), LOW(R1, 9), BIT(R0, 10), LOW(G1, 9), BIT(G0, 10), LOW(B1, 9),
            BIT(B0, 10)}},
    [11] = {12,
            {8, 8, 8},
            {LOW(R0, 10), LOW(G0, 10), LOW(B0, 10), LOW(R1, 8), BIT(R0, 11), BIT(R0, 10), LOW(G1, 8), BIT(G0, 11),
             BIT(G0, 10), LOW(B1, 8), BIT(B0, 11), BIT(B0, 10)}},
    [15] = {16, {4, 4, 4}, {LOW(R0, 10), LOW(G0, 10), LOW(B0, 10), LOW(R1, 4),  BIT(R0, 15), BIT(R0, 14),
                            BIT(R0, 13), BIT(R0, 12), BIT(R0, 11), BIT(R0, 10), LOW(G1, 4),  BIT(G0, 15),
                            BIT(G0, 14), BIT(G0, 13), BIT(G0, 12), BIT(G0, 11), BIT(G0, 10), LOW(B1, 4),
                            BIT(B0, 15), BIT(B0, 14), BIT(B0, 13), BIT(B0, 12), BIT(B0, 11), BIT(B0, 10)}},
};

static int sign_extended(int value, int bits)
{
    int top = 1 << (bits - 1);
    return ((value & (2 * top - 1)) ^ top) - top;
}

// To 16 bits, with the sign if there is one.
static int widened(int value, int bits, bool is_signed)
{
    int size = value < 0 ? -value : value, width = bits - is_signed, most = is_signed ? 0x7fff : 0xffff;
    if (bits == 16 || size == 0)
        return value;
    size = size >= (1 << width) - 1 ? most : (size * (most + 1) + (most + 1) / 2) >> width;
    return value < 0 ? -size : size;
}

static void take_ends(BlockBits *bits, const Mode *mode, bool is_signed, int ends[END_VALUES])
{
    for (const Run *run = mode->runs; run->count; run++)
        ends[run->value] |= (int)take_bits(bits, run->count) << run->first;
    for (int i = END_VALUES - 1; i >= 0; i--) {
        int value = ends[i], later_bits = mode->later_bits[i % 3];
        if (i >= R1 && later_bits != mode->bits)
            value = (ends[i % 3] + sign_extended(value, later_bits)) & ((1 << mode->bits) - 1);
        ends[i] = widened(is_signed ? sign_extended(value, mode->bits) : value, mode->bits, is_signed);
    }
}

// Scaling by 31/32 keeps the exponent below infinity's.
static float mixed(int a, int b, int weight, bool is_signed)
{
    int value = ((64 - weight) * a + weight * b + 32) >> 6;
    uint32_t half = (uint32_t)(31 * (value < 0 ? -value : value)) >> (is_signed ? 5 : 6);
    return small_float_value(value < 0 && half ? half | 0x8000 : half, 10);
}

void bc6h_decode(const GpuFormat *format, const uint8_t *block, BlockTexels *out)
{
    BlockBits bits;
    memcpy(&bits, block, sizeof bits);
    uint64_t number = take_bits(&bits, block[0] & 2 ? 5 : 2);
    bool is_signed = format->numbers == NUMBERS_SFLOAT, is_split = number % 4 != 3;
    int ends[END_VALUES] = {0}, index_size = is_split ? 3 : 4;
    if (modes[number].bits)
        take_ends(&bits, &modes[number], is_signed, ends);
    Partition partition = is_split ? bptc_partitions[0][take_bits(&bits, 5)] : (Partition){0};
    uint64_t indices = take_indices(&bits, index_size, 1 + is_split, partition);
    for (int i = 0; i < 16; i++) {
        const int *pair = ends + (partition.subsets >> 2 * i & 1) * R2;
        int weight = (int)weight_at(indices, index_size, i);
        out->colors[i] =
            (Color){mixed(pair[R0], pair[R1], weight, is_signed), mixed(pair[G0], pair[G1], weight, is_signed),
                    mixed(pair[B0], pair[B1], weight, is_signed), 1};
    }
}
