#include "image/formats/png_strips.h"

#include "base/parallel.h"
#include "image/formats/deflate_piece.h"
#include "image/formats/png_chunk.h"
#include "image/formats/png_rows.h"

enum { STRIP_BYTES = 1 << 17 };

typedef struct {
    const Image *image;
    uint32_t first_number;
    DeflatePiece *pieces;
    Bytes *chunks;
    uint8_t *rooms[MAX_THREADS];
    Arena *arena;
} Strips;

// Without its filter's byte.
static size_t row_size(const Image *image)
{
    return (size_t)image->width * (image->has_alpha ? 4 : 3);
}

static int strip_rows(const Image *image)
{
    return min_int(1 + (int)(STRIP_BYTES / row_size(image)), image->height);
}

int png_strip_chunk_count(const Image *image)
{
    return divide_up(image->height, strip_rows(image)) + 1;
}

static void make_chunk(const Strips *strips, int index, Bytes packed)
{
    bool is_numbered = strips->first_number > 0;
    strips->chunks[index] = png_chunk_new(is_numbered ? "fdAT" : "IDAT", (uint32_t[]){strips->first_number + index},
                                          is_numbered, packed, strips->arena);
}

static void compress_strip(void *context, int first, int end, int worker)
{
    Strips *strips = context;
    const int rows = strip_rows(strips->image);
    const size_t most = (row_size(strips->image) + 1) * (size_t)rows + PNG_ROW_SLACK;
    if (!strips->rooms[worker])
        strips->rooms[worker] = NEW(strips->arena, uint8_t, most + deflate_piece_room(most));
    uint8_t *filtered = strips->rooms[worker], *packed = filtered + most, *out = filtered;
    for (int y = first; y < end; y++)
        out = ISA_PICK(png_filter_row)(strips->image, y, out);
    Bytes plain = {filtered, (size_t)(out - filtered)};
    make_chunk(strips, first / rows, (Bytes){packed, deflate_piece(plain, first == 0, packed)});
    strips->pieces[first / rows] = (DeflatePiece){plain.size, libdeflate_adler32(1, plain.data, plain.size)};
}

void png_add_strips(Pieces *file, const Image *image, uint32_t first_number, Arena *arena)
{
    int count = png_strip_chunk_count(image), last = count - 1;
    ARRAY_RESERVE(arena, file, count);
    Strips strips = {image, first_number, NEW(arena, DeflatePiece, last), file->items + file->count, .arena = arena};
    parallel_ranges(image->height, strip_rows(image), compress_strip, &strips);
    uint8_t end[DEFLATE_END_SIZE];
    deflate_end(strips.pieces, last, end);
    make_chunk(&strips, last, (Bytes){end, sizeof end});
    file->count += count;
}
