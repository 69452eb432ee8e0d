// The primitives of lanes.h for AVX-512: 16 lanes, with masks in mask registers.
#pragma once

#include <immintrin.h>

typedef __mmask16 maskv;

LANES_INLINE maskv less_float(floatv a, floatv b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

LANES_INLINE maskv less_equal_float(floatv a, floatv b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}

LANES_INLINE maskv equal_float(floatv a, floatv b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ);
}

LANES_INLINE maskv less_int(intv a, intv b)
{
    return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b);
}

LANES_INLINE maskv less_equal_int(intv a, intv b)
{
    return _mm512_cmple_epi32_mask((__m512i)a, (__m512i)b);
}

LANES_INLINE maskv equal_int(intv a, intv b)
{
    return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b);
}

LANES_INLINE floatv choose_float(maskv mask, floatv a, floatv b)
{
    return _mm512_mask_blend_ps(mask, b, a);
}

LANES_INLINE floatv add_where(maskv mask, floatv x, floatv more)
{
    return _mm512_mask_add_ps(x, mask, x, more);
}

LANES_INLINE floatv min_floats(floatv a, floatv b)
{
    return _mm512_min_ps(a, b);
}

LANES_INLINE floatv max_floats(floatv a, floatv b)
{
    return _mm512_max_ps(a, b);
}

LANES_INLINE intv min_ints(intv a, intv b)
{
    return (intv)_mm512_min_epi32((__m512i)a, (__m512i)b);
}

LANES_INLINE intv max_ints(intv a, intv b)
{
    return (intv)_mm512_max_epi32((__m512i)a, (__m512i)b);
}

LANES_INLINE floatv sqrtv(floatv x)
{
    return _mm512_sqrt_ps(x);
}

LANES_INLINE floatv floorv(floatv x)
{
    return _mm512_floor_ps(x);
}

LANES_INLINE intv round_to_int(floatv x)
{
    return (intv)_mm512_cvtps_epi32(x);
}

LANES_INLINE floatv interleave_low(floatv a, floatv b)
{
    return _mm512_unpacklo_ps(a, b);
}

LANES_INLINE floatv interleave_high(floatv a, floatv b)
{
    return _mm512_unpackhi_ps(a, b);
}

LANES_INLINE unsigned mask_bits(maskv mask)
{
    return mask;
}

LANES_INLINE maskv mask_of_bits(unsigned bits)
{
    return (maskv)bits;
}

LANES_INLINE intv gather_int(const void *base, intv index)
{
    return (intv)_mm512_i32gather_epi32((__m512i)index, base, 4);
}

LANES_INLINE floatv permute(floatv x, intv index)
{
    return _mm512_permutexvar_ps((__m512i)index, x);
}

LANES_INLINE intv widen_bytes(const uint8_t *from)
{
    return (intv)_mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)from));
}

LANES_INLINE intv widen_shorts(const void *from)
{
    return (intv)_mm512_cvtepi16_epi32(_mm256_loadu_si256(from));
}

LANES_INLINE intv widen_low(intv x)
{
    return (intv)_mm512_cvtepu32_epi64(_mm512_castsi512_si256((__m512i)x));
}

LANES_INLINE intv widen_high(intv x)
{
    return (intv)_mm512_cvtepu32_epi64(_mm512_extracti64x4_epi64((__m512i)x, 1));
}

LANES_INLINE floatv load_pieces(const float *const from[LANES / 4])
{
    __m512 x = _mm512_castps128_ps512(_mm_loadu_ps(from[0]));
    x = _mm512_insertf32x4(x, _mm_loadu_ps(from[1]), 1);
    x = _mm512_insertf32x4(x, _mm_loadu_ps(from[2]), 2);
    return _mm512_insertf32x4(x, _mm_loadu_ps(from[3]), 3);
}

LANES_INLINE void store_pieces(float *const to[LANES / 4], floatv x)
{
    _mm_storeu_ps(to[0], _mm512_castps512_ps128(x));
    _mm_storeu_ps(to[1], _mm512_extractf32x4_ps(x, 1));
    _mm_storeu_ps(to[2], _mm512_extractf32x4_ps(x, 2));
    _mm_storeu_ps(to[3], _mm512_extractf32x4_ps(x, 3));
}

LANES_INLINE floatv load_halves(const float *low, const float *high)
{
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm256_loadu_ps(low)), _mm256_loadu_ps(high), 1);
}

// As permute, from the 32 lanes of both.
LANES_INLINE floatv permute_two(floatv low, floatv high, intv index)
{
    return _mm512_permutex2var_ps(low, (__m512i)index, high);
}

#define HAS_PIECE_PAIRS
LANES_INLINE void load_piece_pairs(const float *const from[LANES / 4], floatv *first, floatv *second)
{
    floatv low = load_halves(from[0], from[1]), high = load_halves(from[2], from[3]);
    *first = _mm512_shuffle_f32x4(low, high, 0x88);
    *second = _mm512_shuffle_f32x4(low, high, 0xdd);
}

// Each lane holds two numbers of 16 bits. The lesser of a's and b's, for both.
LANES_INLINE intv min_pairs(intv a, intv b)
{
    return (intv)_mm512_min_epu16((__m512i)a, (__m512i)b);
}

// The same over all lanes, in every lane.
LANES_INLINE intv least_pair(intv x)
{
    x = min_pairs(x, (intv)_mm512_shuffle_epi32((__m512i)x, _MM_PERM_CDAB));
    x = min_pairs(x, (intv)_mm512_shuffle_epi32((__m512i)x, _MM_PERM_BADC));
    x = min_pairs(x, (intv)_mm512_shuffle_i32x4((__m512i)x, (__m512i)x, _MM_PERM_CDAB));
    return min_pairs(x, (intv)_mm512_shuffle_i32x4((__m512i)x, (__m512i)x, _MM_PERM_BADC));
}

#define HAS_PACK
LANES_INLINE intv pack_int(maskv mask, intv x)
{
    return (intv)_mm512_mask_compress_epi32((__m512i)x, mask, (__m512i)x);
}

#define HAS_GATHER_PAIRS
LANES_INLINE void gather_pairs(const void *base, intv index, intv *first, intv *second)
{
    __m512i low = _mm512_i32gather_epi64(_mm512_castsi512_si256((__m512i)index), base, 4);
    __m512i high = _mm512_i32gather_epi64(_mm512_extracti64x4_epi64((__m512i)index, 1), base, 4);
    *first = (intv)_mm512_permutex2var_epi32(low, (__m512i)(2 * lane_index()), high);
    *second = (intv)_mm512_permutex2var_epi32(low, (__m512i)(2 * lane_index() + 1), high);
}

#define HAS_LOOKUP
LANES_INLINE intv lookup16(const int32_t table[16], intv index)
{
    return (intv)permute((floatv)load_int(table), index);
}

LANES_INLINE floatv lookup32(const float table[32], intv index)
{
    return permute_two(load(table), load(table + 16), index);
}

// Eight permutes and a tree of blends: several times quicker than a gather.
LANES_INLINE floatv lookup256(const float table[256], intv index)
{
    floatv found[8];
    UNROLL
    for (int i = 0; i < 8; i++)
        found[i] = lookup32(table + 32 * i, index);
    UNROLL
    for (int step = 1; step < 8; step *= 2) {
        maskv upper = _mm512_test_epi32_mask((__m512i)index, _mm512_set1_epi32(32 * step));
        UNROLL
        for (int i = 0; i < 8; i += 2 * step)
            found[i] = choose_float(upper, found[i + step], found[i]);
    }
    return found[0];
}
