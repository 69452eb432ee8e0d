// What BC6H and BC7 share. A block's texels fall into one to three subsets, each with two ends to mix.
#pragma once

#include "image/gpu/codecs.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")

// What is still to be read of a block, from its lowest bit.
typedef unsigned __int128 BlockBits;

ALWAYS_INLINE uint64_t take_bits(BlockBits *bits, int count)
{
    uint64_t taken = (uint64_t)*bits & ((1ull << count) - 1);
    *bits >>= count;
    return taken;
}

// For two and for three subsets. Each subset has an anchor texel, which for the first is texel 0.
typedef struct {
    uint32_t subsets; // two bits a texel
    uint8_t anchors[2];
} Partition;

extern const Partition bptc_partitions[2][64];

// Out of 64, for indices of 2, 3 and 4 bits.
extern const uint8_t bptc_weights[3][16];

// The texels' indices, `size` bits each. A block leaves out the top bit of an anchor's, which is 0.
ALWAYS_INLINE uint64_t take_indices(BlockBits *bits, int size, int subset_count, Partition partition)
{
    uint64_t indices = take_bits(bits, 16 * size - subset_count);
    UNROLLED
    for (int i = 0; i < subset_count; i++) {
        uint64_t below = (1ull << (((i ? partition.anchors[i - 1] : 0) + 1) * size - 1)) - 1;
        indices = (indices & below) | (indices & ~below) << 1;
    }
    return indices;
}

ALWAYS_INLINE unsigned weight_at(uint64_t indices, int size, int texel)
{
    return bptc_weights[size - 2][indices >> size * texel & ((1u << size) - 1)];
}
