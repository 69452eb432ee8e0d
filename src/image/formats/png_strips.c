#include "image/formats/png_strips.h"

#include "base/parallel.h"
#include "image/formats/deflate_piece.h"
#include "image/formats/png_rows.h"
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

static void compress_strip(void *context, int first, int end, int worker)
{
    Strips *strips = context;
    const size_t most = (strips->row_size + 1) * (size_t)strips->strip_rows + PNG_ROW_SLACK;
    if (!strips->rooms[worker])
        strips->rooms[worker] = NEW(strips->arena, uint8_t, most + deflate_piece_room(most));
    uint8_t *filtered = strips->rooms[worker], *packed = filtered + most, *out = filtered;
    for (int y = first; y < end; y++)
        out = ISA_PICK(png_filter_row)(strips->image, y, out);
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
