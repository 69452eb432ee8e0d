// Reading neighbouring floats in each lane, as a bilinear filter does, without gathers.
#pragma once

#include "lanes/lanes.h"

// Two floats that move as one.
typedef double FloatPair __attribute__((aligned(4), may_alias));

LANES_INLINE floatv pick_from_two(const float row[2 * LANES], intv index)
{
#if LANES == 16
    return lookup32(row, index);
#else
    return choose(less(index, LANES), permute(load(row), index), permute(load(row + LANES), index));
#endif
}

// row[i] and row[i + 1], for the i of each lane. If `vectors` is 1 or 2, the first so many of the row hold them all.
LANES_INLINE void load_pairs(const float *row, intv index, int vectors, floatv *first, floatv *second)
{
#if LANES == 4
    (void)vectors;
    typedef double Pairs __attribute__((vector_size(16)));
    floatv low = (floatv)(Pairs){*(const FloatPair *)(row + index[0]), *(const FloatPair *)(row + index[1])};
    floatv high = (floatv)(Pairs){*(const FloatPair *)(row + index[2]), *(const FloatPair *)(row + index[3])};
    *first = __builtin_shufflevector(low, high, 0, 2, 4, 6);
    *second = __builtin_shufflevector(low, high, 1, 3, 5, 7);
#else
    *first = vectors == 1 ? permute(load(row), index) : vectors == 2 ? pick_from_two(row, index) : gather(row, index);
    *second = vectors == 1   ? permute(load(row), index + 1)
              : vectors == 2 ? pick_from_two(row, index + 1)
                             : gather(row + 1, index);
#endif
}

// base[i], base[i + 1], base[i + pitch] and base[i + pitch + 1], for the i of each lane. Much quicker than gathers.
LANES_INLINE vec4v load_squares(const float *base, const int32_t index[LANES], size_t pitch)
{
    typedef double Pairs __attribute__((vector_size(4 * LANES)));
    const float *below = base + pitch;
    floatv rows[4];
    UNROLL
    for (int row = 0; row < 4; row++) {
#define SQUARE(k) *(const FloatPair *)(base + index[4 * (k) + row]), *(const FloatPair *)(below + index[4 * (k) + row])
#if LANES == 16
        rows[row] = (floatv)(Pairs){SQUARE(0), SQUARE(1), SQUARE(2), SQUARE(3)};
#elif LANES == 8
        rows[row] = (floatv)(Pairs){SQUARE(0), SQUARE(1)};
#else
        rows[row] = (floatv)(Pairs){SQUARE(0)};
#endif
#undef SQUARE
    }
    return transpose((vec4v){rows[0], rows[1], rows[2], rows[3]});
}
