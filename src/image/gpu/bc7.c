// BC7. A colour's four channels are mixed at once, in 16 bits each of one word: red, blue, green, alpha.
#include "image/gpu/bptc.h"

typedef enum { LOW_BIT_NONE, LOW_BIT_EACH_END, LOW_BIT_EACH_SUBSET } LowBit;

// All but the first and `low_bit` count bits.
typedef struct {
    int subsets, partition, rotation, selector, color, alpha;
    LowBit low_bit;
    int index, second_index;
} Mode;

static const Mode modes[8] = {
    {3, 4, 0, 0, 4, 0, LOW_BIT_EACH_END, 3, 0}, {2, 6, 0, 0, 6, 0, LOW_BIT_EACH_SUBSET, 3, 0},
    {3, 6, 0, 0, 5, 0, LOW_BIT_NONE, 2, 0},     {2, 6, 0, 0, 7, 0, LOW_BIT_EACH_END, 2, 0},
    {1, 0, 2, 1, 5, 6, LOW_BIT_NONE, 2, 3},     {1, 0, 2, 0, 7, 8, LOW_BIT_NONE, 2, 2},
    {1, 0, 0, 0, 7, 7, LOW_BIT_EACH_END, 4, 0}, {2, 6, 0, 0, 5, 5, LOW_BIT_EACH_END, 2, 0},
};

#define EACH_CHANNEL_ONE 0x0001000100010001ull
#define ALPHA_BITS 0xffff000000000000ull

static const int place_of_channel[4] = {0, 32, 16, 48};

// To 8 bits, by repeating the top ones.
ALWAYS_INLINE uint64_t widened(uint64_t channels, int bits)
{
    return channels << (8 - bits) | (channels >> (2 * bits - 8) & (0xffu >> bits) * EACH_CHANNEL_ONE);
}

ALWAYS_INLINE void take_ends(BlockBits *bits, Mode mode, uint64_t ends[6])
{
    UNROLLED
    for (int c = 0; c < 4; c++) {
        UNROLLED
        for (int i = 0; i < 2 * mode.subsets; i++)
            ends[i] |= take_bits(bits, c < 3 ? mode.color : mode.alpha) << place_of_channel[c];
    }
    int extra = mode.low_bit != LOW_BIT_NONE;
    uint64_t low = 0;
    UNROLLED
    for (int i = 0; i < 2 * mode.subsets; i++) {
        if (mode.low_bit == LOW_BIT_EACH_END || (mode.low_bit == LOW_BIT_EACH_SUBSET && i % 2 == 0))
            low = take_bits(bits, 1);
        uint64_t end = ends[i] << extra | low * EACH_CHANNEL_ONE;
        ends[i] = widened(end & ~ALPHA_BITS, mode.color + extra) |
                  (mode.alpha ? widened(end & ALPHA_BITS, mode.alpha + extra) : 255ull << 48);
    }
}

// Exchanges alpha with red, green or blue.
ALWAYS_INLINE uint64_t rotated(uint64_t channels, int rotation)
{
    int place = place_of_channel[(rotation + 3) % 4];
    uint64_t difference = (channels >> place ^ channels >> 48) & 0xffff;
    return channels ^ difference << place ^ difference << 48;
}

// Compiled once for each mode, so that every field has a fixed place.
ALWAYS_INLINE void decode_mode(BlockBits bits, int number, uint32_t *texels)
{
    const Mode mode = modes[number];
    take_bits(&bits, number + 1);
    uint64_t shape = take_bits(&bits, mode.partition);
    Partition partition = mode.subsets > 1 ? bptc_partitions[mode.subsets - 2][shape] : (Partition){0};
    int rotation = (int)take_bits(&bits, mode.rotation);
    bool swaps_indices = take_bits(&bits, mode.selector);
    uint64_t ends[6] = {0}, start[3] = {0}, step[3] = {0}, second_step = 0;
    take_ends(&bits, mode, ends);
    uint64_t indices = take_indices(&bits, mode.index, mode.subsets, partition);
    uint64_t second_indices = mode.second_index ? take_indices(&bits, mode.second_index, 1, partition) : 0;

    // ((64 − w)·a + w·b + 32) / 64. A step may borrow from the next channel, which the sum pays back.
    uint64_t by_second = !mode.second_index ? 0 : rotated(swaps_indices ? ~ALPHA_BITS : ALPHA_BITS, rotation);
    UNROLLED
    for (int i = 0; i < mode.subsets; i++) {
        uint64_t a = rotated(ends[2 * i], rotation), b = rotated(ends[2 * i + 1], rotation);
        start[i] = 64 * a + 32 * EACH_CHANNEL_ONE;
        step[i] = (b & ~by_second) - (a & ~by_second);
        second_step = (b & by_second) - (a & by_second);
    }
    UNROLLED
    for (int i = 0; i < 16; i++) {
        unsigned subset = partition.subsets >> 2 * i & 3;
        uint64_t sum = start[subset] + step[subset] * weight_at(indices, mode.index, i);
        if (mode.second_index)
            sum += second_step * weight_at(second_indices, mode.second_index, i);
        sum = sum >> 6 & 0xff * EACH_CHANNEL_ONE;
        texels[i] = (uint32_t)(sum | sum >> 24);
    }
}

void bc7_decode(const GpuFormat *format, const uint8_t *block, BlockTexels *out)
{
    (void)format;
    BlockBits bits;
    memcpy(&bits, block, sizeof bits);
#define MODE(number) \
    case number:     \
        return decode_mode(bits, number, out->bytes)
    switch (__builtin_ctz(block[0] | 256u)) {
        MODE(0);
        MODE(1);
        MODE(2);
        MODE(3);
        MODE(4);
        MODE(5);
        MODE(6);
        MODE(7);
    default:
        memset(out->bytes, 0, sizeof out->bytes); // reserved
    }
}
