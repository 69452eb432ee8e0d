// Whole numbers of up to 51 bits over lanes, held exactly in doubles, which every instruction set can multiply.
#pragma once

#include "lanes/lanes.h"

typedef double doublev __attribute__((vector_size(4 * LANES)));

// The lower and the upper half of the lanes.
typedef struct {
    doublev low, high;
} widev;

#if LANES == 16
LANES_INLINE widev to_wide(intv x)
{
    return (widev){_mm512_cvtepi32_pd(_mm512_castsi512_si256((__m512i)x)),
                   _mm512_cvtepi32_pd(_mm512_extracti64x4_epi64((__m512i)x, 1))};
}

LANES_INLINE floatv wide_to_float(widev x)
{
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(x.low)), _mm512_cvtpd_ps(x.high), 1);
}

#define EVEN_LANES 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30
#elif LANES == 8
LANES_INLINE widev to_wide(intv x)
{
    return (widev){_mm256_cvtepi32_pd(_mm256_castsi256_si128((__m256i)x)),
                   _mm256_cvtepi32_pd(_mm256_extracti128_si256((__m256i)x, 1))};
}

LANES_INLINE floatv wide_to_float(widev x)
{
    return _mm256_set_m128(_mm256_cvtpd_ps(x.high), _mm256_cvtpd_ps(x.low));
}

#define EVEN_LANES 0, 2, 4, 6, 8, 10, 12, 14
#else
LANES_INLINE widev to_wide(intv x)
{
    return (widev){{x[0], x[1]}, {x[2], x[3]}};
}

LANES_INLINE floatv wide_to_float(widev x)
{
    return (floatv){(float)x.low[0], (float)x.low[1], (float)x.high[0], (float)x.high[1]};
}

#define EVEN_LANES 0, 2, 4, 6
#endif

LANES_INLINE widev wide_add(widev a, widev b)
{
    return (widev){a.low + b.low, a.high + b.high};
}

// a·b − c·d
LANES_INLINE widev wide_determinant(widev a, widev b, widev c, widev d)
{
    return (widev){a.low * b.low - c.low * d.low, a.high * b.high - c.high * d.high};
}

LANES_INLINE double wide_lane(const widev *x, int lane)
{
    return ((const double *)x)[lane];
}

// at + slope·x
LANES_INLINE widev wide_line(double at, double slope, widev x)
{
    return (widev){at + slope * x.low, at + slope * x.high};
}

// at + across·dx + down·dy
LANES_INLINE widev wide_plane(double at, double across, widev dx, double down, widev dy)
{
    return (widev){at + across * dx.low + down * dy.low, at + across * dx.high + down * dy.high};
}

// The 32 bits of x from bit `first` up, in two's complement. Adding 1.5·2⁵² lines them up in the mantissa.
LANES_INLINE intv wide_bits(widev x, int first)
{
    typedef uint64_t longv __attribute__((vector_size(4 * LANES)));
    longv low = (longv)(x.low + 0x1.8p52) >> first, high = (longv)(x.high + 0x1.8p52) >> first;
    return __builtin_shufflevector((intv)low, (intv)high, EVEN_LANES);
}
