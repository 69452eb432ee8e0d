// A JPEG's scans: from Huffman codes to coefficients (T.81, annexes F and G). There are no lanes here, but the newer
// instruction sets shift and count bits more quickly.
#include "image/jpeg/paint.h"
#include "lanes/lanes.h"

typedef JpegStream Stream;

// Leaves 56 bits or more.
LANES_INLINE void refill(Stream *stream)
{
    uint64_t more;
    memcpy(&more, stream->next, sizeof more);
    stream->bits |= __builtin_bswap64(more) >> stream->count;
    stream->next += (63 - stream->count) >> 3;
    stream->count |= 56;
}

LANES_INLINE uint64_t take(Stream *stream, int count)
{
    uint64_t taken = stream->bits >> 1 >> (63 - count);
    stream->bits <<= count;
    stream->count -= count;
    return taken;
}

static JpegSymbol long_symbol(const JpegCodes *codes, uint64_t bits)
{
    for (int length = JPEG_QUICK_BITS + 1; length <= 16; length++) {
        int code = (int)(bits >> (64 - length));
        if (code < codes->ends[length])
            return jpeg_symbol(codes->symbols[code + codes->offsets[length]], length);
    }
    return (JpegSymbol){0};
}

// With the signed number that follows it. What is no code ends the block, and spoils the stream.
LANES_INLINE JpegSymbol take_symbol(Stream *stream, const JpegCodes *codes, int *number)
{
    refill(stream);
    JpegSymbol symbol = codes->quick[stream->bits >> (64 - JPEG_QUICK_BITS)];
    if (__builtin_expect(!symbol.length, 0) && !(symbol = long_symbol(codes, stream->bits)).length)
        stream->is_spoilt = true;
    int all = (1 << symbol.size) - 1, bits = (int)take(stream, symbol.length) & all;
    *number = bits - (all & (2 * bits - all) >> 31);
    return symbol;
}

LANES_INLINE void decode_dc(Stream *stream, const JpegScan *scan, JpegPart *part, int16_t *block)
{
    int difference;
    if (scan->refines) {
        refill(stream);
        *block = (int16_t)(*block + (take(stream, 1) << scan->shift));
        return;
    }
    take_symbol(stream, part->dc, &difference);
    part->last_dc += (unsigned)difference;
    *block = (int16_t)(part->last_dc << scan->shift);
}

// Returns those that it has set.
LANES_INLINE uint64_t decode_band(Stream *stream, const JpegCodes *codes, int first, int last, int shift, bool has_runs,
                                  int16_t *block)
{
    uint64_t set = 0;
    for (int k = first, number; k <= last; k++) {
        JpegSymbol symbol = take_symbol(stream, codes, &number);
        if (!symbol.size && symbol.zeros < 15) {
            stream->empty_blocks = has_runs ? (1 << symbol.zeros) + (int)take(stream, symbol.zeros) - 1 : 0;
            break;
        }
        k = min_int(k + symbol.zeros, 63);
        block[k * JPEG_GROUP] = (int16_t)(number * (1 << shift));
        set |= (uint64_t)(number != 0) << k;
    }
    return set;
}

// Appends a bit for each of these coefficients.
LANES_INLINE uint64_t with_corrections(uint64_t corrections, Stream *stream, uint64_t which)
{
    int count = __builtin_popcountll(which);
    for (int part; __builtin_expect(count > (part = stream->count), 0); count -= part, refill(stream))
        corrections = corrections << part | take(stream, part);
    return corrections << count | take(stream, count);
}

// The codes place new coefficients among the zeros, and each that was known gets one more bit as it is passed. Those
// bits are applied at the end, since loops of uncertain length are what takes the time.
LANES_INLINE void refine_band(Stream *stream, const JpegScan *scan, int16_t *block, uint64_t *nonzero)
{
    uint64_t ahead = UINT64_MAX << scan->first & UINT64_MAX >> (63 - scan->last), known = *nonzero & ahead;
    uint64_t corrections = 0;
    const int bit = 1 << scan->shift;
    for (int number; ahead && !stream->empty_blocks;) {
        JpegSymbol symbol = take_symbol(stream, scan->parts->ac, &number);
        if (!symbol.size && symbol.zeros < 15) {
            stream->empty_blocks = (1 << symbol.zeros) + (int)take(stream, symbol.zeros);
            break;
        }
        uint64_t zeros = ahead & ~known;
        for (int i = 0; i == 0 || i < symbol.zeros; i += 4) {
            UNROLL
            for (int j = 0; j < 4; j++)
                zeros &= zeros - (i + j < symbol.zeros);
        }
        uint64_t passed = ahead & (zeros ^ (zeros - 1));
        corrections = with_corrections(corrections, stream, passed & known);
        ahead &= ~passed;
        if (zeros && number) {
            block[__builtin_ctzll(zeros) * JPEG_GROUP] = (int16_t)(number * bit);
            *nonzero |= zeros & -zeros;
        }
    }
    stream->empty_blocks -= stream->empty_blocks > 0;
    corrections = with_corrections(corrections, stream, ahead & known);
    for (int place = __builtin_popcountll(known); known; known &= known - 1) {
        int16_t *coefficient = &block[__builtin_ctzll(known) * JPEG_GROUP];
        int more = -(int)(corrections >> --place & 1) & bit & ~*coefficient, sign = *coefficient >> 15;
        *coefficient = (int16_t)(*coefficient + ((more ^ sign) - sign));
    }
}

// A scan has one of these, and its loop is compiled for each.
typedef enum { SCAN_WHOLE, SCAN_DC, SCAN_BAND, SCAN_REFINEMENT } ScanKind;

LANES_INLINE void decode_block(ScanKind kind, Stream *stream, const JpegScan *scan, JpegPart *part, int number)
{
    int16_t *block = jpeg_block(part->component, number);
    uint64_t *nonzero = &part->component->nonzero[number];
    if (kind == SCAN_WHOLE || kind == SCAN_DC)
        decode_dc(stream, scan, part, block);
    if (kind == SCAN_WHOLE)
        decode_band(stream, part->ac, 1, 63, 0, false, block);
    else if (kind == SCAN_REFINEMENT)
        refine_band(stream, scan, block, nonzero);
    else if (kind == SCAN_BAND && stream->empty_blocks)
        stream->empty_blocks--;
    else if (kind == SCAN_BAND)
        *nonzero |= decode_band(stream, part->ac, scan->first, scan->last, scan->shift, true, block);
}

LANES_INLINE void restart(Stream *stream, JpegScan *scan)
{
    refill(stream);
    take(stream, stream->count % 8);
    stream->is_spoilt |= (take(stream, 16) & 0xfff8) != 0xffd0;
    stream->empty_blocks = 0;
    scan->units = 0;
    for (int i = 0; i < scan->part_count; i++)
        scan->parts[i].last_dc = 0;
}

// If a scan has one part, its units are single blocks.
LANES_INLINE void decode_row(ScanKind kind, const Jpeg *jpeg, JpegScan *scan, int unit_row)
{
    const JpegComponent *only = kind >= SCAN_BAND || scan->part_count == 1 ? scan->parts->component : NULL;
    const int columns = only ? only->columns : jpeg->unit_columns;
    Stream stream = scan->stream;
    for (int y = 0; y < (only ? min_int(only->side, only->rows - unit_row * only->side) : 1); y++) {
        for (int x = 0; x < columns && stream.next <= stream.end + sizeof stream.bits; x++) {
            if (scan->restart_interval && scan->units == scan->restart_interval)
                restart(&stream, scan);
            scan->units++;
            for (int i = 0; i < (only ? 1 : scan->part_count); i++) {
                int side = only ? 1 : scan->parts[i].component->side, stride = scan->parts[i].component->stride;
                for (int j = 0; j < side * side; j++)
                    decode_block(kind, &stream, scan, &scan->parts[i], (y + j / 2) * stride + side * x + j % 2);
            }
        }
    }
    scan->stream = stream;
}

bool ISA_NAME(jpeg_decode_scans)(Jpeg *jpeg)
{
    for (int row = 0; row < jpeg->unit_rows; row++) {
        for (const JpegComponent *c = jpeg->components; c < jpeg->components + jpeg->component_count; c++)
            memset(c->nonzero, 0, sizeof *c->nonzero * c->side * c->stride);
        for (JpegScan *scan = jpeg->scans; scan < jpeg->scans + jpeg->scan_count; scan++) {
            ScanKind kind = scan->first ? SCAN_BAND + scan->refines : scan->last ? SCAN_WHOLE : SCAN_DC;
            UNROLL
            for (ScanKind each = SCAN_WHOLE; each <= SCAN_REFINEMENT; each++)
                if (each == kind)
                    decode_row(each, jpeg, scan, row);
            ptrdiff_t left = scan->stream.end - scan->stream.next + scan->stream.count / 8;
            if (scan->stream.is_spoilt || left < 0 || (left > 0 && row + 1 == jpeg->unit_rows))
                return false;
        }
        jpeg_paint(jpeg, row);
    }
    return true;
}
