// The chunks that make up a PNG file: length, type, data, checksum.
#pragma once

#include "base/file.h"
#include "image/formats/byte_order.h"
#include <libdeflate.h>
#include <string.h>

enum {
    PNG_SIGNATURE_SIZE = 8,
    PNG_CHUNK_OVERHEAD = 12,
    PNG_IHDR_SIZE = 13,
    PNG_HEAD_SIZE = PNG_SIGNATURE_SIZE + PNG_CHUNK_OVERHEAD + PNG_IHDR_SIZE,
};

static inline Bytes png_chunk_data(const uint8_t *chunk)
{
    return (Bytes){chunk + 8, get_big_endian(chunk)};
}

static inline bool png_chunk_is(const uint8_t *chunk, const char type[4])
{
    return memcmp(chunk + 4, type, 4) == 0;
}

static inline uint32_t png_chunk_checksum(const uint8_t *chunk)
{
    return libdeflate_crc32(0, chunk + 4, 4 + png_chunk_data(chunk).size);
}

// Writes a chunk that holds `numbers` and then `rest`. Returns the place after it.
static inline uint8_t *png_chunk_put(uint8_t *chunk, const char type[4], const uint32_t *numbers, int number_count,
                                     Bytes rest)
{
    uint8_t *end = put_big_endian(chunk, number_count * sizeof(uint32_t) + rest.size);
    end = mempcpy(end, type, 4);
    for (int i = 0; i < number_count; i++)
        end = put_big_endian(end, numbers[i]);
    end = rest.size ? mempcpy(end, rest.data, rest.size) : end;
    return put_big_endian(end, png_chunk_checksum(chunk));
}

static inline Bytes png_chunk_new(const char type[4], const uint32_t *numbers, int number_count, Bytes rest,
                                  Arena *arena)
{
    uint8_t *chunk = NEW_UNSET(arena, uint8_t, PNG_CHUNK_OVERHEAD + number_count * sizeof(uint32_t) + rest.size);
    return (Bytes){chunk, png_chunk_put(chunk, type, numbers, number_count, rest) - chunk};
}
