// The primitives of lanes.h for what every processor has: 4 lanes of SSE2 or NEON.
#pragma once

#include "lanes/vector_masks.h"

LANES_INLINE floatv choose_float(maskv mask, floatv a, floatv b)
{
    return (floatv)(((intv)a & mask) | ((intv)b & ~mask));
}

LANES_INLINE intv min_ints(intv a, intv b)
{
    return (intv)choose_float(a < b, (floatv)a, (floatv)b);
}

LANES_INLINE intv max_ints(intv a, intv b)
{
    return (intv)choose_float(a > b, (floatv)a, (floatv)b);
}

LANES_INLINE intv gather_int(const void *base, intv index)
{
    typedef int32_t Word __attribute__((may_alias));
    const Word *words = base;
    return (intv){words[index[0]], words[index[1]], words[index[2]], words[index[3]]};
}

LANES_INLINE floatv permute(floatv x, intv index)
{
    return (floatv){x[index[0] & 3], x[index[1] & 3], x[index[2] & 3], x[index[3] & 3]};
}

LANES_INLINE intv widen_bytes(const uint8_t *from)
{
    return (intv){from[0], from[1], from[2], from[3]};
}

LANES_INLINE intv widen_shorts(const void *from)
{
    typedef int16_t Shorts __attribute__((vector_size(8), may_alias, aligned(2)));
    return __builtin_convertvector(*(const Shorts *)from, intv);
}

LANES_INLINE intv widen_low(intv x)
{
    return __builtin_shufflevector(x, (intv){0}, 0, 4, 1, 5);
}

LANES_INLINE intv widen_high(intv x)
{
    return __builtin_shufflevector(x, (intv){0}, 2, 6, 3, 7);
}

LANES_INLINE floatv load_pieces(const float *const from[LANES / 4])
{
    return load(from[0]);
}

LANES_INLINE void store_pieces(float *const to[LANES / 4], floatv x)
{
    store(to[0], x);
}

LANES_INLINE floatv interleave_low(floatv a, floatv b)
{
    return __builtin_shufflevector(a, b, 0, 4, 1, 5);
}

LANES_INLINE floatv interleave_high(floatv a, floatv b)
{
    return __builtin_shufflevector(a, b, 2, 6, 3, 7);
}

#if defined(__SSE2__)
#include <emmintrin.h>

LANES_INLINE floatv min_floats(floatv a, floatv b)
{
    return _mm_min_ps(a, b);
}

LANES_INLINE floatv max_floats(floatv a, floatv b)
{
    return _mm_max_ps(a, b);
}

LANES_INLINE floatv sqrtv(floatv x)
{
    return _mm_sqrt_ps(x);
}

LANES_INLINE intv round_to_int(floatv x)
{
    return (intv)_mm_cvtps_epi32(x);
}

LANES_INLINE unsigned mask_bits(maskv mask)
{
    return (unsigned)_mm_movemask_ps((floatv)mask);
}

// SSE2 has no floor: truncate and correct, keeping the sign of zero. From 2²³ on every float is whole.
LANES_INLINE floatv floorv(floatv x)
{
    floatv whole = to_float((intv)_mm_cvttps_epi32(x));
    whole = (floatv)((intv)(whole + to_float(whole > x)) | ((intv)x & INT32_MIN));
    return choose_float((floatv)((intv)x & INT32_MAX) < 0x1p23f, whole, x);
}

#else
#include <arm_neon.h>

// NEON's own minimum and maximum treat NaN and signed zeros differently.
LANES_INLINE floatv min_floats(floatv a, floatv b)
{
    return choose_float(a < b, a, b);
}

LANES_INLINE floatv max_floats(floatv a, floatv b)
{
    return choose_float(a > b, a, b);
}

LANES_INLINE floatv sqrtv(floatv x)
{
    return (floatv)vsqrtq_f32((float32x4_t)x);
}

LANES_INLINE intv round_to_int(floatv x)
{
    return (intv)vcvtnq_s32_f32((float32x4_t)x);
}

LANES_INLINE unsigned mask_bits(maskv mask)
{
    return (unsigned)vaddvq_s32((int32x4_t)(mask & (intv){1, 2, 4, 8}));
}

LANES_INLINE floatv floorv(floatv x)
{
    return (floatv)vrndmq_f32((float32x4_t)x);
}

#endif
