// Comparisons for instruction sets whose masks are ordinary vectors, all ones or all zeros in each lane.
#pragma once

typedef intv maskv;

LANES_INLINE maskv less_float(floatv a, floatv b)
{
    return a < b;
}

LANES_INLINE maskv less_equal_float(floatv a, floatv b)
{
    return a <= b;
}

LANES_INLINE maskv equal_float(floatv a, floatv b)
{
    return a == b;
}

LANES_INLINE maskv less_int(intv a, intv b)
{
    return a < b;
}

LANES_INLINE maskv less_equal_int(intv a, intv b)
{
    return a <= b;
}

LANES_INLINE maskv equal_int(intv a, intv b)
{
    return a == b;
}

LANES_INLINE maskv mask_of_bits(unsigned bits)
{
    static const int32_t bit_of_lane[] = {1, 2, 4, 8, 16, 32, 64, 128};
    return (splat_int((int32_t)bits) & load_int(bit_of_lane)) == load_int(bit_of_lane);
}

LANES_INLINE floatv add_where(maskv mask, floatv x, floatv more)
{
    return x + (floatv)((intv)more & mask);
}
