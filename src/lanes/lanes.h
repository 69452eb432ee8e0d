// Lanes: one float or integer for each of LANES samples, with C's ordinary operators.
//
// LANES is 4, 8 or 16, by instruction set, so no result may depend on a neighbouring lane. Compare with less() and
// its kin, never with `<`. A maskv takes & | ^ ~ and nothing else. A scalar may stand beside an operator (`2 * x`,
// `x * 0.5f`) and as an argument of the comparisons, choose, minv, maxv, clampv and mixv.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX512F__)
#define LANES 16
#elif defined(__AVX2__)
#define LANES 8
#else
#define LANES 4
#endif
#define MAX_LANES 16

#define LANES_INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 16")

typedef float floatv __attribute__((vector_size(4 * LANES)));
typedef int32_t intv __attribute__((vector_size(4 * LANES)));
typedef uint32_t uintv __attribute__((vector_size(4 * LANES)));

// Four lanes of four floats each: a colour, or a piece of a record.
typedef struct {
    floatv x, y, z, w;
} vec4v;

LANES_INLINE floatv splat(float x)
{
    return x - (floatv){0};
}

LANES_INLINE intv splat_int(int32_t x)
{
    return x + (intv){0};
}

// Loads and stores need no alignment.
LANES_INLINE floatv load(const float *from)
{
    floatv x;
    memcpy(&x, from, sizeof x);
    return x;
}

LANES_INLINE intv load_int(const void *from)
{
    intv x;
    memcpy(&x, from, sizeof x);
    return x;
}

LANES_INLINE void store(float *to, floatv x)
{
    typedef floatv Unaligned __attribute__((aligned(4)));
    *(Unaligned *)to = x;
}

LANES_INLINE void store_int(void *to, intv x)
{
    typedef intv Unaligned __attribute__((aligned(1)));
    *(Unaligned *)to = x;
}

LANES_INLINE floatv to_float(intv x)
{
    return __builtin_convertvector(x, floatv);
}

// Toward zero. Processors disagree about values out of range, so clamp first, idle lanes too.
LANES_INLINE intv to_int(floatv x)
{
    return __builtin_convertvector(x, intv);
}

// 0, 1, 2, …
LANES_INLINE intv lane_index(void)
{
    static const int32_t counting[MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_int(counting);
}

// Each instruction set supplies maskv, the functions behind the macros below, and these:
//
//   mask_bits, mask_of_bits           bit i is lane i
//   sqrtv, floorv, round_to_int       the last with ties to even
//   add_where(mask, x, more)          for x that is not -0
//   gather_int(base, index)           base[index] in each lane
//   permute(x, index)                 x[index] in each lane, for indices below LANES
//   load_pieces, store_pieces         the kth four lanes from or to the kth of LANES / 4 addresses
//   interleave_low, interleave_high   within each four lanes: a0 b0 a1 b1, and a2 b2 a3 b3
//   widen_low, widen_high             half of the lanes, as unsigned 64-bit numbers
//   widen_bytes, widen_shorts         load LANES unsigned bytes, or signed 16-bit numbers
//
// Where it has something better than the plain versions in lanes/memory.h, it supplies those too.
#if LANES == 16
#include "lanes/avx512.h"
#elif LANES == 8
#include "lanes/avx2.h"
#else
#include "lanes/baseline.h"
#endif

LANES_INLINE floatv same_floats(floatv x)
{
    return x;
}

LANES_INLINE intv same_ints(intv x)
{
    return x;
}

LANES_INLINE intv choose_int(maskv mask, intv a, intv b)
{
    return (intv)choose_float(mask, (floatv)a, (floatv)b);
}

// Calls one of two functions on a and b, widening a scalar to lanes. At least one of them must be lanes already.
#define AS_FLOATS(x) _Generic((x), floatv : same_floats, default : splat)(x)
#define WIDEN(x, like)                       \
    _Generic((x), floatv                     \
             : same_floats, intv             \
             : same_ints, default            \
             : _Generic((like), intv         \
                        : splat_int, default \
                        : splat))(x)
#define BY_KIND(for_floats, for_ints, a, b, ...) \
    _Generic((a), intv                           \
             : (for_ints), default               \
             : _Generic((b), intv                \
                        : (for_ints), default    \
                        : (for_floats)))(__VA_ARGS__ WIDEN(a, b), WIDEN(b, a))

#define less(a, b) BY_KIND(less_float, less_int, a, b, )
#define less_equal(a, b) BY_KIND(less_equal_float, less_equal_int, a, b, )
#define greater(a, b) less(b, a)
#define greater_equal(a, b) less_equal(b, a)
#define equal(a, b) BY_KIND(equal_float, equal_int, a, b, )
// mask ? a : b. Two scalars give floats.
#define choose(mask, a, b) BY_KIND(choose_float, choose_int, a, b, mask, )
// a < b ? a : b and a > b ? a : b, so a NaN in `a` gives `b`.
#define minv(a, b) BY_KIND(min_floats, min_ints, a, b, )
#define maxv(a, b) BY_KIND(max_floats, max_ints, a, b, )
#define clampv(x, low, high) _Generic((x), intv : clamp_ints, default : clamp_floats)(x, WIDEN(low, x), WIDEN(high, x))
#define mixv(a, b, t) mix_floats(AS_FLOATS(a), AS_FLOATS(b), AS_FLOATS(t))

// NaN gives `low`.
LANES_INLINE floatv clamp_floats(floatv x, floatv low, floatv high)
{
    return min_floats(max_floats(x, low), high);
}

LANES_INLINE intv clamp_ints(intv x, intv low, intv high)
{
    return min_ints(max_ints(x, low), high);
}

LANES_INLINE floatv mix_floats(floatv a, floatv b, floatv t)
{
    return a + (b - a) * t;
}

LANES_INLINE floatv saturate(floatv x)
{
    return clampv(x, 0, 1);
}

LANES_INLINE floatv absv(floatv x)
{
    return (floatv)((intv)x & INT32_MAX);
}

// `size` is not negative.
LANES_INLINE floatv with_sign_of(floatv size, floatv x)
{
    return (floatv)((intv)size | ((intv)x & INT32_MIN));
}

LANES_INLINE floatv without_nan(floatv x)
{
    return choose(equal(x, x), x, 0);
}

LANES_INLINE floatv square(floatv x)
{
    return x * x;
}

LANES_INLINE bool any(maskv mask)
{
    return mask_bits(mask) != 0;
}

LANES_INLINE bool all(maskv mask)
{
    return mask_bits(mask) == (1u << LANES) - 1;
}

LANES_INLINE int count_lanes(maskv mask)
{
    // SSE2 has no instruction for it: four bits index a table in a constant.
    return LANES == 4 ? (int)(0x4332322132212110u >> 4 * mask_bits(mask) & 7) : __builtin_popcount(mask_bits(mask));
}

// The first `count` lanes; any count will do.
LANES_INLINE maskv first_lanes(int count)
{
    return less(lane_index(), count);
}

// Visits the set bits of `bits` from the lowest, as the int `index`.
#define FOR_EACH_BIT(index, bits)                                                                                 \
    for (int left_##index = (int)(bits), (index) = 0; left_##index && ((index) = __builtin_ctz(left_##index), 1); \
         left_##index &= left_##index - 1)

// The least and greatest over all lanes. These do depend on LANES: use them for culling, never for a result.
LANES_INLINE float lowest(floatv x)
{
    UNROLL
    for (int step = LANES / 2; step > 0; step /= 2)
        x = min_floats(x, permute(x, lane_index() ^ step));
    return x[0];
}

LANES_INLINE float highest(floatv x)
{
    return -lowest(-x);
}

#include "lanes/memory.h"
