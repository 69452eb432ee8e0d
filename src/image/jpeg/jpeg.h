// The usual kinds of JPEG (ITU-T T.81): grey, 4:4:4 and 4:2:0, sequential or progressive. The pixels are stb_image's,
// bit for bit, and stb_image reads every other kind, and whatever is not quite in order.
#pragma once

#include "base/file.h"
#include "image/image.h"
#include "lanes/isa.h"

enum {
    JPEG_GROUP = 16, // neighbouring blocks, whose coefficients are interleaved so that each block takes a lane
    JPEG_RING = 32,  // rows of samples that are kept
    JPEG_QUICK_BITS = 10,
    JPEG_MOST_SCANS = 32,
    JPEG_STREAM_SLACK = 4096, // more than a unit can take
};

typedef struct {
    _Alignas(4) uint8_t length; // with the number that follows the code; 0 if there is no such code
    uint8_t zeros, size;
} JpegSymbol;

static inline JpegSymbol jpeg_symbol(uint8_t byte, int code_length)
{
    return (JpegSymbol){(uint8_t)(code_length + (byte & 15)), byte >> 4, byte & 15};
}

typedef struct {
    JpegSymbol quick[1 << JPEG_QUICK_BITS];
    int ends[17], offsets[17]; // by length: the first code that is not used, and from a code to its place in `symbols`
    uint8_t symbols[256];
} JpegCodes;

typedef struct {
    int id, steps_index;
    int side;          // of its square of blocks in a unit (MCU)
    int columns, rows; // of the blocks that hold the picture
    int stride;        // blocks in a row, in whole groups
    int16_t *blocks;   // of one row of units
    uint64_t *nonzero; // for each of those, a bit a coefficient
    uint8_t *samples;  // JPEG_RING rows of 8 · stride
} JpegComponent;

// A scan's bytes, without the zero that follows each 0xff in the file. JPEG_STREAM_SLACK more can be read.
typedef struct {
    const uint8_t *next, *end;
    uint64_t bits; // the next is the highest
    int count;
    int empty_blocks; // that an end-of-band code still stands for
    bool is_spoilt;
} JpegStream;

typedef struct {
    JpegComponent *component;
    const JpegCodes *dc, *ac;
    unsigned last_dc;
} JpegPart;

typedef struct {
    int part_count;
    JpegPart parts[3];
    int first, last, shift; // its coefficients in zigzag order, and their lowest bit
    bool refines;
    int restart_interval, units; // since the last restart
    JpegStream stream;
} JpegScan;

// All scans advance together, a row of units at a time, so the coefficients stay in the cache.
typedef struct {
    Image image;
    int unit_columns, unit_rows;
    int component_count, scan_count;
    JpegComponent components[3];
    JpegScan scans[JPEG_MOST_SCANS];
    uint16_t steps[4][64]; // of quantization, in zigzag order
    int32_t *spread;       // room for two rows of chroma
} Jpeg;

// Coefficient k of the block is at [k · JPEG_GROUP].
static inline int16_t *jpeg_block(const JpegComponent *component, unsigned number)
{
    return component->blocks + 64 * (number - number % JPEG_GROUP) + number % JPEG_GROUP;
}

// From a table's counts and symbols. False if they are no prefix code.
bool jpeg_codes_make(const uint8_t *table, JpegCodes *codes);

// False if a scan is damaged.
typedef bool JpegScanner(Jpeg *jpeg);
ISA_DECLARE(JpegScanner, jpeg_decode_scans);
