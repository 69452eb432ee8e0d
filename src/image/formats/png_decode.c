// PNG. stb_image verifies no checksum, and inflates slowly and without bound. So the chunks are checked here,
// and libdeflate inflates them. Plain RGB and RGBA then go straight into the picture. For every other kind, stb is
// handed the same file with its rows stored uncompressed.
#include "base/guard.h"
#include "image/formats/formats.h"
#include "image/formats/png_chunk.h"
#include "image/formats/png_filter.h"
#include "image/formats/zlib_stream.h"

// Joins the data of the IDAT chunks, and finds the first of them.
static bool gather_pixel_data(const Decoding *decoding, Bytes *joined, const uint8_t **first)
{
    Bytes file = decoding->file;
    uint8_t *start = NEW_UNSET(decoding->scratch, uint8_t, file.size), *end = start;
    for (size_t at = PNG_SIGNATURE_SIZE;;) {
        const uint8_t *chunk = file.data + at;
        if (file.size - at < PNG_CHUNK_OVERHEAD || file.size - at - PNG_CHUNK_OVERHEAD < png_chunk_data(chunk).size)
            return decoding_failed(decoding, "the file ends too early");
        Bytes data = png_chunk_data(chunk);
        bool shapes_pixels = chunk[4] < 'a' || png_chunk_is(chunk, "tRNS");
        if (shapes_pixels && png_chunk_checksum(chunk) != get_big_endian(data.data + data.size))
            return decoding_failed(decoding, arena_printf(decoding->scratch, "wrong checksum at byte %zu", at));
        if (at == PNG_SIGNATURE_SIZE && !(png_chunk_is(chunk, "IHDR") && data.size == PNG_IHDR_SIZE))
            return decoding_failed(decoding, "it does not start with an IHDR chunk");
        if (png_chunk_is(chunk, "IDAT")) {
            *first = *first ? *first : chunk;
            end = mempcpy(end, data.data, data.size);
        } else if (png_chunk_is(chunk, "IEND")) {
            *joined = (Bytes){start, end - start};
            return *first || decoding_failed(decoding, "it has no IDAT chunk");
        }
        at += PNG_CHUNK_OVERHEAD + data.size;
    }
}

static bool inflate_rows(const Decoding *decoding, Bytes packed, Bytes *rows)
{
    enum { BEST_DEFLATE_RATIO = 1032, SPARE_PER_ROW = 8, SPARE = 4096 }; // spare: for interlacing, and sloppy writers
    static const int channels_of_type[8] = {1, 0, 3, 1, 2, 0, 4, 0};
    const uint8_t *header = png_chunk_data(decoding->file.data + PNG_SIGNATURE_SIZE).data;
    uint32_t width = get_big_endian(header), height = get_big_endian(header + 4);
    if (!decoding_accepts_size(decoding, width, height))
        return false;
    size_t bits = (size_t)min_int(header[8], 16) * channels_of_type[header[9] & 7];
    size_t least = width * bits / 8 * height, room = least + (size_t)SPARE_PER_ROW * height + SPARE;
    if (least / BEST_DEFLATE_RATIO > packed.size)
        return decoding_failed(decoding, "it holds too little data for its size");

    uint8_t *inflated = NEW_UNSET(decoding->scratch, uint8_t, room + 1);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        guard_out_of_memory();
    enum libdeflate_result result =
        libdeflate_zlib_decompress(inflater, packed.data, packed.size, inflated, room, &rows->size);
    libdeflate_free_decompressor(inflater);
    rows->data = inflated;
    return result == LIBDEFLATE_SUCCESS || decoding_failed(decoding, "its compressed data is damaged");
}

typedef uint32_t Pixels __attribute__((vector_size(CHUNK)));

static inline Chunk load_pixel(const uint8_t *at)
{
    uint32_t pixel;
    memcpy(&pixel, at, sizeof pixel);
    return (Chunk)(Pixels){pixel};
}

static inline Chunk prediction(PngFilter filter, Chunk left, Chunk upper, Chunk corner)
{
    switch (filter) {
    case PNG_FILTER_SUB:
        return left;
    case PNG_FILTER_UP:
        return upper;
    case PNG_FILTER_AVERAGE:
        return (left & upper) + ((left ^ upper) >> 1);
    case PNG_FILTER_PAETH:
        return paeth(left, upper, corner);
    default:
        return (Chunk){0};
    }
}

// Inlined for each filter. A pixel of three bytes is read as four.
static inline void unfilter_row(PngFilter filter, const uint8_t *from, int pixel_size, const uint8_t *above,
                                uint8_t *row, int width)
{
    const uint32_t opaque = pixel_size == 3 ? 0xff000000 : 0;
    Chunk left = {0}, corner = {0};
    for (int x = 0; x < width; x++, from += pixel_size) {
        Chunk upper = load_pixel(above + 4 * x);
        left = load_pixel(from) + prediction(filter, left, upper, corner);
        corner = upper;
        uint32_t pixel = ((Pixels)left)[0] | opaque;
        memcpy(row + 4 * x, &pixel, sizeof pixel);
    }
}

static bool unfilter(const Decoding *decoding, Bytes rows, int width, int height, int pixel_size, Image *out)
{
    size_t step = 1 + (size_t)width * pixel_size;
    if (rows.size < step * height)
        return decoding_failed(decoding, "it holds too little data for its size");
    *out = image_new(width, height, PIXEL_BYTE, decoding->arena);
    out->has_alpha = pixel_size == 4;
    const uint8_t *above = NEW(decoding->scratch, uint8_t, 4 * width), *from = rows.data;
    for (uint8_t *row = out->bytes; from < rows.data + step * height; from += step, above = row, row += 4 * width) {
        if (*from > PNG_FILTER_PAETH)
            return decoding_failed(decoding, "a row has an unknown filter");
#pragma GCC unroll 5
        for (PngFilter filter = 0; filter <= PNG_FILTER_PAETH; filter++)
            if (filter == *from)
                unfilter_row(filter, from + 1, pixel_size, above, row, width);
    }
    return true;
}

static bool has_transparent_color(Bytes file, const uint8_t *first_data)
{
    for (const uint8_t *chunk = file.data + PNG_SIGNATURE_SIZE; chunk < first_data;
         chunk += PNG_CHUNK_OVERHEAD + png_chunk_data(chunk).size)
        if (png_chunk_is(chunk, "tRNS"))
            return true;
    return false;
}

bool png_decode(const Decoding *decoding, Image *out)
{
    Bytes packed = {0}, rows = {0};
    const uint8_t *first_data = NULL;
    if (!gather_pixel_data(decoding, &packed, &first_data) || !inflate_rows(decoding, packed, &rows))
        return false;

    const uint8_t *header = png_chunk_data(decoding->file.data + PNG_SIGNATURE_SIZE).data, *kind = header + 8;
    bool is_rgb = memcmp(kind, "\x08\x02\0\0\0", 5) == 0, is_rgba = memcmp(kind, "\x08\x06\0\0\0", 5) == 0;
    if (is_rgba || (is_rgb && !has_transparent_color(decoding->file, first_data)))
        return unfilter(decoding, rows, (int)get_big_endian(header), (int)get_big_endian(header + 4), 3 + is_rgba, out);

    Bytes stored = zlib_stream(rows, ZLIB_STORED, decoding->scratch);
    size_t head_size = first_data - decoding->file.data;
    uint8_t *file = NEW_UNSET(decoding->scratch, uint8_t, head_size + stored.size + 2 * PNG_CHUNK_OVERHEAD);
    uint8_t *end = mempcpy(file, decoding->file.data, head_size);
    end = png_chunk_put(end, "IDAT", NULL, 0, stored);
    end = png_chunk_put(end, "IEND", NULL, 0, (Bytes){0});
    Decoding plain = *decoding;
    plain.file = (Bytes){file, end - file};
    return stb_decode(&plain, out);
}
