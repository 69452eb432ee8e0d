// Numbers of up to 8 bytes in a file, in either order and at any address.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static inline uint64_t unsigned_at(const uint8_t *at, int size, bool big_endian)
{
    uint64_t bits = 0;
    for (int i = 0; i < size; i++)
        bits = bits << 8 | at[big_endian ? i : size - 1 - i];
    return bits;
}

static inline int64_t signed_at(const uint8_t *at, int size, bool big_endian)
{
    uint64_t sign = UINT64_C(1) << (8 * size - 1);
    return (int64_t)((unsigned_at(at, size, big_endian) ^ sign) - sign);
}

static inline float float_of_bits(uint32_t bits)
{
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

// A float or a double, by its size.
static inline double real_at(const uint8_t *at, int size, bool big_endian)
{
    if (size == 4)
        return float_of_bits((uint32_t)unsigned_at(at, 4, big_endian));
    uint64_t bits = unsigned_at(at, 8, big_endian);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}
