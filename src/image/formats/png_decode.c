// PNG. stb_image verifies no checksum, and inflates slowly and without bound. So the chunks are checked here,
// and libdeflate inflates them. Those of 8 bits then go straight into the picture. For every other kind, stb is
// handed the same file with its rows stored uncompressed.
#include "base/guard.h"
#include "image/formats/formats.h"
#include "image/formats/png_chunk.h"
#include "image/formats/png_rows.h"
#include "image/formats/zlib_stream.h"

enum { PALETTED = 3 };
static const int channels_of_type[8] = {1, 0, 3, 1, 2, 0, 4, 0};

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
    const uint8_t *header = png_chunk_data(decoding->file.data + PNG_SIGNATURE_SIZE).data;
    uint32_t width = get_big_endian(header), height = get_big_endian(header + 4);
    if (!decoding_accepts_size(decoding, width, height))
        return false;
    size_t bits = (size_t)min_int(header[8], 16) * channels_of_type[header[9] & 7];
    size_t least = width * bits / 8 * height, room = least + (size_t)SPARE_PER_ROW * height + SPARE;
    if (least / BEST_DEFLATE_RATIO > packed.size)
        return decoding_failed(decoding, "it holds too little data for its size");

    uint8_t *inflated = NEW_UNSET(decoding->scratch, uint8_t, room + 2 * PNG_ROW_SLACK) + PNG_ROW_SLACK;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        guard_out_of_memory();
    enum libdeflate_result result =
        libdeflate_zlib_decompress(inflater, packed.data, packed.size, inflated, room, &rows->size);
    libdeflate_free_decompressor(inflater);
    rows->data = inflated;
    return result == LIBDEFLATE_SUCCESS || decoding_failed(decoding, "its compressed data is damaged");
}

// Among those before the pixels. Its `data` is NULL if there is none.
static Bytes chunk_named(Bytes file, const uint8_t *first_data, const char *name)
{
    for (const uint8_t *chunk = file.data + PNG_SIGNATURE_SIZE; chunk < first_data;
         chunk += PNG_CHUNK_OVERHEAD + png_chunk_data(chunk).size)
        if (png_chunk_is(chunk, name))
            return png_chunk_data(chunk);
    return (Bytes){0};
}

static bool unfilter(const Decoding *decoding, Bytes rows, const uint8_t *header, Bytes colors, Image *out)
{
    int width = (int)get_big_endian(header), height = (int)get_big_endian(header + 4);
    int pixel_size = channels_of_type[header[9]];
    size_t step = 1 + (size_t)width * pixel_size;
    if (!rows.data || rows.size < step * height)
        return decoding_failed(decoding, "it holds too little data for its size");
    for (int y = 0; y < height; y++)
        if (rows.data[y * step] > PNG_FILTER_PAETH)
            return decoding_failed(decoding, "a row has an unknown filter");
    int32_t palette[256];
    for (size_t i = 0; i < 256; i++) {
        palette[i] = ~0xffffff;
        if (3 * i + 3 <= colors.size)
            memcpy(&palette[i], colors.data + 3 * i, 3);
    }
    *out = decoding_new_picture(decoding, width, height);
    out->has_alpha = pixel_size % 2 == 0;
    PngRows filtered = {rows.data, pixel_size, header[9] == PALETTED ? palette : NULL};
    ISA_PICK(png_unfilter)(filtered, out, decoding->scratch);
    return true;
}

bool png_decode(const Decoding *decoding, Image *out)
{
    Bytes packed = {0}, rows = {0};
    const uint8_t *first_data = NULL;
    if (!gather_pixel_data(decoding, &packed, &first_data) || !inflate_rows(decoding, packed, &rows))
        return false;

    const uint8_t *header = png_chunk_data(decoding->file.data + PNG_SIGNATURE_SIZE).data, type = header[9];
    Bytes colors = chunk_named(decoding->file, first_data, "PLTE");
    bool is_plain = header[8] == 8 && type < 8 && channels_of_type[type] && memcmp(header + 10, "\0\0\0", 3) == 0;
    if (is_plain && (colors.size || type != PALETTED) && !chunk_named(decoding->file, first_data, "tRNS").data)
        return unfilter(decoding, rows, header, colors, out);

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
