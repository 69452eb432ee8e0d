// A quick deflate (RFC 1951) whose pieces can be made side by side and then joined, which libdeflate's cannot.
// It knows only what filtered rows of a picture are like: small numbers, and runs of zeros.
#pragma once

#include "base/file.h"

static inline size_t deflate_piece_room(size_t size)
{
    return 2 * size + 256;
}

// One block of a zlib stream (RFC 1950), which ends on a whole byte and is not the last. Returns its size.
size_t deflate_piece(Bytes plain, bool is_first, uint8_t *out);

typedef struct {
    size_t plain_size;
    uint32_t check; // the Adler-32 of those plain bytes
} DeflatePiece;

enum { DEFLATE_END_SIZE = 6 };

// What follows the pieces and ends the stream.
void deflate_end(const DeflatePiece *pieces, int count, uint8_t out[DEFLATE_END_SIZE]);
