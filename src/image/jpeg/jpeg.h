// The usual kinds of JPEG (ITU-T T.81): grey, 4:4:4 and 4:2:0, sequential or progressive. The pixels are stb_image's,
// bit for bit, and stb_image reads every other kind, and whatever is not quite in order.
#pragma once

#include "base/file.h"
#include "image/image.h"
#include "lanes/isa.h"

enum {
    JPEG_GROUP = 16, // neighbouring blocks, whose coefficients are interleaved so that each block takes a lane
    JPEG_RING = 32,  // rows of samples that are kept
    JPEG_QUICK_BITS = 11,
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
    int16_t *blocks;   // of one row of units, or of all if the file is progressive
    uint64_t *nonzero; // for each block of a progressive file, a bit a coefficient
    uint8_t *samples;  // JPEG_RING rows of 8 · stride
    const JpegCodes *dc, *ac;
    unsigned last_dc;
} JpegComponent;

typedef struct {
    Image image;
    bool is_progressive;
    int unit_columns, unit_rows, restart_interval;
    int component_count;
    JpegComponent components[3];
    uint16_t steps[4][64]; // of quantization, in zigzag order
    int32_t *spread;       // room for two rows of chroma
} Jpeg;

typedef struct {
    int component_count;
    JpegComponent *components[3];
    int first, last, shift; // its coefficients in zigzag order, and their lowest bit
    bool refines;
} JpegScan;

// Coefficient k of the block is at [k · JPEG_GROUP].
static inline int16_t *jpeg_block(const Jpeg *jpeg, const JpegComponent *component, int x, int y)
{
    size_t number = (size_t)(jpeg->is_progressive ? y : y & (component->side - 1)) * component->stride + x;
    return component->blocks + 64 * (number - number % JPEG_GROUP) + number % JPEG_GROUP;
}

// From a table's counts and symbols. False if they are no prefix code.
bool jpeg_codes_make(const uint8_t *table, JpegCodes *codes);

// Decodes the scan that `rest` starts with, and moves past it. A sequential scan is painted as it goes.
// `room` is JPEG_SCAN_SLACK bytes larger than `rest`.
enum { JPEG_SCAN_SLACK = 4096 };
typedef bool JpegScanner(Jpeg *jpeg, const JpegScan *scan, Bytes *rest, uint8_t *room);
ISA_DECLARE(JpegScanner, jpeg_scan_decode);

// Turns a row of units into pixels. Rows come in order.
typedef void JpegPainter(const Jpeg *jpeg, int unit_row);
ISA_DECLARE(JpegPainter, jpeg_paint);
