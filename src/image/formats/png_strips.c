#include "image/formats/png_strips.h"

#include "base/parallel.h"
#include "image/formats/deflate_piece.h"
#include "image/formats/png_filter.h"
#include <libdeflate.h>

enum { STRIP_BYTES = 1 << 17 };

typedef struct {
    const Image *image;
    size_t row_size; // without its filter's byte
    int strip_rows;
    DeflatePiece *pieces;
    uint8_t *rooms[MAX_THREADS];
    Arena *arena;
} Strips;

void png_drop_alpha(const uint8_t *rgba, size_t count, uint8_t *rgb)
{
    for (size_t i = 0; i + 1 < count; i++)
        memcpy(rgb + 3 * i, rgba + 4 * i, 4); // one move; the next pixel covers the alpha
    memcpy(rgb + 3 * (count - 1), rgba + 4 * (count - 1), 3);
}

static void copy_row(const Image *image, int y, uint8_t *row)
{
    const uint8_t *pixels = image->bytes + 4 * (size_t)y * (size_t)image->width;
    if (image->has_alpha)
        memcpy(row, pixels, 4 * (size_t)image->width);
    else
        png_drop_alpha(pixels, (size_t)image->width, row);
}

static void compress_strip(void *context, int first, int end, int worker)
{
    Strips *strips = context;
    const size_t size = strips->row_size, step = size + 2 * CHUNK,
                 most = (size + 1) * (size_t)strips->strip_rows + CHUNK;
    if (!strips->rooms[worker])
        strips->rooms[worker] = NEW(strips->arena, uint8_t, 2 * step + most + deflate_piece_room(most));
    // Two rows, each after a margin of zeros; then the strip, filtered and packed.
    uint8_t *rows = strips->rooms[worker] + CHUNK, *filtered = rows + 2 * step - CHUNK, *packed = filtered + most;
    int pixel = strips->image->has_alpha ? 4 : 3;
    if (first) // the first strip is its worker's first, and finds zeros above it
        copy_row(strips->image, first - 1, rows + (first + 1) % 2 * step);
    uint8_t *out = filtered;
    for (int y = first; y < end; y++, out += size) {
        uint8_t *row = rows + y % 2 * step, *above = rows + (y + 1) % 2 * step;
        copy_row(strips->image, y, row);
        *out++ = PNG_FILTER_PAETH;
        for (size_t x = 0; x < size; x += CHUNK)
            *(Chunk *)(out + x) = *(Chunk *)(row + x) - paeth(*(Chunk *)(row + x - pixel), *(Chunk *)(above + x),
                                                              *(Chunk *)(above + x - pixel));
    }
    Bytes plain = {filtered, (size_t)(out - filtered)};
    size_t packed_size = deflate_piece(plain, packed);
    strips->pieces[first / strips->strip_rows] =
        (DeflatePiece){{arena_copy(strips->arena, packed, packed_size, 1), packed_size},
                       plain.size,
                       libdeflate_adler32(1, plain.data, plain.size)};
}

Bytes png_compress_strips(const Image *image, Arena *arena)
{
    Strips strips = {image, (size_t)image->width * (image->has_alpha ? 4 : 3), .arena = arena};
    strips.strip_rows = min_int(1 + (int)(STRIP_BYTES / strips.row_size), image->height);
    int count = divide_up(image->height, strips.strip_rows);
    strips.pieces = NEW(arena, DeflatePiece, count);
    parallel_ranges(image->height, strips.strip_rows, compress_strip, &strips);
    return deflate_join(strips.pieces, count, arena);
}
