// PFM: "PF" (RGB) or "Pf" (grey), width, height and scale as text, then rows of floats from the bottom up.
// A negative scale means little-endian. Its magnitude is only a unit, and is ignored.
#include "base/parallel.h"
#include "image/formats/byte_order.h"
#include "image/formats/formats.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PIXEL_SIZE = 3 * sizeof(float), ROWS_PER_JOB = 64 };

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "floats are copied to and from little-endian files");

static float float_at(const uint8_t *at, bool big_endian)
{
    uint32_t swapped = get_big_endian(at);
    float value;
    memcpy(&value, big_endian ? (const void *)&swapped : at, sizeof value);
    return value;
}

bool pfm_decode(const Decoding *decoding, Image *out)
{
    Bytes file = decoding->file;
    char header[128] = {0}, *end, scale[32];
    memcpy(header, file.data, file.size < sizeof header ? file.size : sizeof header - 1);
    int64_t width = strtoll(header + 2, &end, 10), height = strtoll(end, &end, 10);
    int scale_length = 0;
    if (sscanf(end, " %31[-+.0-9eE]%n", scale, &scale_length) != 1)
        return decoding_failed(decoding, "a PFM header needs a width, a height and a scale");
    if (!decoding_accepts_size(decoding, width, height))
        return false;

    int channels = header[1] == 'F' ? 3 : 1;
    size_t header_size = end + scale_length - header, data_size = width * height * channels * sizeof(float);
    if (file.size <= header_size + data_size)
        return decoding_failed(decoding, "the file ends too early");
    // One white-space character ends the header, but some programs write CR LF.
    size_t start = header_size + 1;
    start += file.size > start + data_size && file.data[header_size] == '\r' && file.data[start] == '\n';

    *out = image_new((int)width, (int)height, PIXEL_FLOAT, decoding->arena);
    const uint8_t *from = file.data + start;
    size_t step = channels == 3 ? sizeof(float) : 0;
    bool big_endian = scale[0] != '-';
    for (int64_t y = height - 1; y >= 0; y--)
        for (int64_t x = 0; x < width; x++, from += channels * sizeof(float))
            out->colors[y * width + x] = (Color){float_at(from, big_endian), float_at(from + step, big_endian),
                                                 float_at(from + 2 * step, big_endian), 1};
    return true;
}

typedef struct {
    const Image *image;
    char *rows;
} Encoding;

static void encode_rows(void *context, int first, int end, int worker)
{
    (void)worker;
    const Encoding job = *(const Encoding *)context;
    size_t width = (size_t)job.image->width;
    for (int y = first; y < end; y++) {
        const Color *row = job.image->colors + (size_t)(job.image->height - 1 - y) * width;
        for (size_t x = 0; x < width; x++)
            memcpy(job.rows + ((size_t)y * width + x) * PIXEL_SIZE, row + x, PIXEL_SIZE);
    }
}

Bytes pfm_encode(const Image *image, Arena *arena)
{
    const char *header = arena_printf(arena, "PF\n%d %d\n-1.0\n", image->width, image->height);
    size_t size = strlen(header) + image_pixel_count(image) * PIXEL_SIZE;
    char *file = NEW_UNSET(arena, char, size);
    parallel_ranges(image->height, ROWS_PER_JOB, encode_rows, &(Encoding){image, stpcpy(file, header)});
    return (Bytes){(const uint8_t *)file, size};
}
