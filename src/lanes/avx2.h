// The primitives of lanes.h for AVX2: 8 lanes.
#pragma once

#include "lanes/vector_masks.h"
#include <immintrin.h>

LANES_INLINE floatv choose_float(maskv mask, floatv a, floatv b)
{
    return _mm256_blendv_ps(b, a, (floatv)mask);
}

LANES_INLINE floatv min_floats(floatv a, floatv b)
{
    return _mm256_min_ps(a, b);
}

LANES_INLINE floatv max_floats(floatv a, floatv b)
{
    return _mm256_max_ps(a, b);
}

LANES_INLINE intv min_ints(intv a, intv b)
{
    return (intv)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

LANES_INLINE intv max_ints(intv a, intv b)
{
    return (intv)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

LANES_INLINE floatv sqrtv(floatv x)
{
    return _mm256_sqrt_ps(x);
}

LANES_INLINE floatv floorv(floatv x)
{
    return _mm256_floor_ps(x);
}

LANES_INLINE intv round_to_int(floatv x)
{
    return (intv)_mm256_cvtps_epi32(x);
}

LANES_INLINE floatv interleave_low(floatv a, floatv b)
{
    return _mm256_unpacklo_ps(a, b);
}

LANES_INLINE floatv interleave_high(floatv a, floatv b)
{
    return _mm256_unpackhi_ps(a, b);
}

LANES_INLINE unsigned mask_bits(maskv mask)
{
    return (unsigned)_mm256_movemask_ps((floatv)mask);
}

LANES_INLINE intv gather_int(const void *base, intv index)
{
    return (intv)_mm256_i32gather_epi32((const int *)base, (__m256i)index, 4);
}

LANES_INLINE floatv permute(floatv x, intv index)
{
    return _mm256_permutevar8x32_ps(x, (__m256i)index);
}

LANES_INLINE intv widen_bytes(const uint8_t *from)
{
    return (intv)_mm256_cvtepu8_epi32(_mm_loadu_si64(from));
}

LANES_INLINE intv widen_shorts(const void *from)
{
    return (intv)_mm256_cvtepi16_epi32(_mm_loadu_si128(from));
}

LANES_INLINE intv widen_low(intv x)
{
    return (intv)_mm256_cvtepu32_epi64(_mm256_castsi256_si128((__m256i)x));
}

LANES_INLINE intv widen_high(intv x)
{
    return (intv)_mm256_cvtepu32_epi64(_mm256_extracti128_si256((__m256i)x, 1));
}

LANES_INLINE floatv load_pieces(const float *const from[LANES / 4])
{
    return _mm256_loadu2_m128(from[1], from[0]);
}

LANES_INLINE void store_pieces(float *const to[LANES / 4], floatv x)
{
    _mm256_storeu2_m128(to[1], to[0], x);
}
