// A quick deflate (RFC 1951) whose pieces can be made side by side and then joined, which libdeflate's cannot.
// It knows only what filtered rows of a picture are like: small numbers, and runs of zeros.
#pragma once

#include "base/file.h"

static inline size_t deflate_piece_room(size_t size)
{
    return 2 * size + 256;
}

// One block, which ends on a whole byte and is not the last. Returns its size.
size_t deflate_piece(Bytes plain, uint8_t *out);

// The zlib stream (RFC 1950) of these pieces. `checks` are the Adler-32 of what each was made from.
typedef struct {
    Bytes packed;
    size_t plain_size;
    uint32_t check;
} DeflatePiece;

Bytes deflate_join(const DeflatePiece *pieces, int count, Arena *arena);
