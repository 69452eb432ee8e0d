// Writing EXR: 32-bit floats, ZIP. The blocks are compressed here, on all threads, since the library's zlib is many
// times slower than libdeflate.
#include "base/parallel.h"
#include "image/formats/exr_library.h"
#include "image/formats/formats.h"
#include "image/formats/zlib_stream.h"
#include <string.h>

enum { BLOCK_ROWS = 16, HEADER_ROOM = 1024, BLOCK_OVERHEAD = 16 };

typedef struct {
    const Image *image;
    int channels;
    Bytes *blocks;
    Arena *arena;
    Arena *scratches; // one for each worker
} Encoding;

// A row holds its channels one after another, in the order of their names: A, B, G, R.
static void separate_channels(const Encoding *encoding, int first_row, int rows, float *to)
{
    int width = encoding->image->width;
    for (int y = first_row; y < first_row + rows; y++) {
        const float *row = (const float *)(encoding->image->colors + (size_t)y * width);
        for (int channel = encoding->channels - 1; channel >= 0; channel--)
            for (int x = 0; x < width; x++)
                *to++ = row[4 * x + channel];
    }
}

// What ZIP deflates: the even bytes, then the odd ones, each less the one before it.
static void predict(Bytes plain, uint8_t *to)
{
    size_t half = plain.size / 2;
    uint8_t even = 128, odd = plain.data[plain.size - 2];
    for (size_t i = 0; i < half; i++) {
        to[i] = plain.data[2 * i] - even + 128;
        to[half + i] = plain.data[2 * i + 1] - odd + 128;
        even = plain.data[2 * i];
        odd = plain.data[2 * i + 1];
    }
}

static void encode_block(void *context, int first_row, int end_row, int worker)
{
    const Encoding *encoding = context;
    Arena *scratch = &encoding->scratches[worker];
    arena_reset(scratch);
    int block = first_row / BLOCK_ROWS, rows = end_row - first_row;
    size_t count = (size_t)rows * encoding->image->width * encoding->channels;
    float *floats = NEW_UNSET(scratch, float, count);
    separate_channels(encoding, first_row, rows, floats);
    Bytes plain = {(const uint8_t *)floats, count * sizeof(float)};
    uint8_t *predicted = NEW_UNSET(scratch, uint8_t, plain.size);
    predict(plain, predicted);
    Bytes packed = zlib_stream((Bytes){predicted, plain.size}, ZLIB_FAST, scratch);
    Bytes smaller = packed.size < plain.size ? packed : plain;
    encoding->blocks[block] = (Bytes){arena_copy(encoding->arena, smaller.data, smaller.size, 1), smaller.size};
}

typedef struct {
    uint8_t *data;
    size_t size, room;
} Output;

static int64_t write_to_memory(exr_const_context_t file, void *user_data, const void *from, uint64_t size,
                               uint64_t offset, exr_stream_error_func_ptr_t on_error)
{
    (void)file, (void)on_error;
    Output *output = user_data;
    if (offset + size > output->room)
        return -1;
    memcpy(output->data + offset, from, size);
    output->size = offset + size > output->size ? offset + size : output->size;
    return (int64_t)size;
}

static exr_result_t write_parts(exr_context_t file, const Encoding *encoding)
{
    static const char *const names[] = {"R", "G", "B", "A"};
    const Image *image = encoding->image;
    int part = 0;
    exr_result_t error = exr.exr_add_part(file, NULL, EXR_STORAGE_SCANLINE, &part);
    if (!error)
        error = exr.exr_initialize_required_attr_simple(file, part, image->width, image->height, EXR_COMPRESSION_ZIP);
    for (int i = 0; !error && i < encoding->channels; i++)
        error = exr.exr_add_channel(file, part, names[i], EXR_PIXEL_FLOAT, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    if (!error && image->comment)
        error = exr.exr_attr_set_string(file, part, "comments", image->comment);
    if (!error)
        error = exr.exr_write_header(file);
    for (int y = 0; !error && y < image->height; y += BLOCK_ROWS) {
        Bytes block = encoding->blocks[y / BLOCK_ROWS];
        error = exr.exr_write_scanline_chunk(file, part, y, block.data, block.size);
    }
    return error;
}

bool exr_encode(const Image *image, const char *name, Arena *arena, Bytes *out, Report *report)
{
    if (!exr_open(name, report))
        return false;
    int block_count = divide_up(image->height, BLOCK_ROWS);
    Encoding encoding = {image, image->has_alpha ? 4 : 3, NEW(arena, Bytes, block_count), arena,
                         arena_children(arena, parallel_workers())};
    parallel_ranges(image->height, BLOCK_ROWS, encode_block, &encoding);

    Output output = {.room = HEADER_ROOM + (image->comment ? strlen(image->comment) : 0)};
    for (int block = 0; block < block_count; block++)
        output.room += BLOCK_OVERHEAD + encoding.blocks[block].size;
    output.data = NEW_UNSET(arena, uint8_t, output.room);
    exr_context_initializer_t settings = exr_settings(&output);
    settings.write_fn = write_to_memory;
    exr_context_t file = NULL;
    exr_result_t error = exr.exr_start_write(&file, name, EXR_WRITE_FILE_DIRECTLY, &settings);
    error = error ? error : write_parts(file, &encoding);
    exr_result_t closing_error = exr.exr_finish(&file);
    error = error ? error : closing_error;
    *out = (Bytes){output.data, output.size};
    return !error || report_failure(report, "%s: cannot encode: %s", name, exr.exr_get_default_error_message(error));
}
