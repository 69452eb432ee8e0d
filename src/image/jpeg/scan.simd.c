// A JPEG's scans: from Huffman codes to coefficients (T.81, annexes F and G). There are no lanes here, but the newer
// instruction sets shift and count bits more quickly.
#include "image/jpeg/jpeg.h"
#include "lanes/lanes.h"

typedef struct {
    const uint8_t *next, *end;
    uint64_t bits; // the next is the highest
    int count;
    int empty_blocks; // that an end-of-band code still stands for
    bool is_spoilt;
} Stream;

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

LANES_INLINE void decode_dc(Stream *stream, const JpegScan *scan, JpegComponent *component, int16_t *block)
{
    int difference;
    if (scan->refines) {
        refill(stream);
        *block = (int16_t)(*block + (take(stream, 1) << scan->shift));
        return;
    }
    take_symbol(stream, component->dc, &difference);
    component->last_dc += (unsigned)difference;
    *block = (int16_t)(component->last_dc << scan->shift);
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

// Each of these coefficients gets one more bit.
LANES_INLINE void correct(Stream *stream, uint64_t which, int bit, int16_t *block)
{
    for (; which; which &= which - 1) {
        if (stream->count == 0)
            refill(stream);
        int16_t *coefficient = &block[__builtin_ctzll(which) * JPEG_GROUP];
        int more = -(int)take(stream, 1) & bit & ~*coefficient, sign = *coefficient >> 15;
        *coefficient = (int16_t)(*coefficient + ((more ^ sign) - sign));
    }
}

LANES_INLINE void refine_band(Stream *stream, const JpegScan *scan, int16_t *block, uint64_t *nonzero)
{
    uint64_t ahead = UINT64_MAX << scan->first & UINT64_MAX >> (63 - scan->last), known = *nonzero;
    for (int number; ahead && !stream->empty_blocks;) {
        JpegSymbol symbol = take_symbol(stream, scan->components[0]->ac, &number);
        if (!symbol.size && symbol.zeros < 15) {
            stream->empty_blocks = (1 << symbol.zeros) + (int)take(stream, symbol.zeros);
            break;
        }
        uint64_t zeros = ahead & ~known;
        for (int i = 0; i < symbol.zeros; i++)
            zeros &= zeros - 1;
        uint64_t passed = ahead & (zeros ^ (zeros - 1));
        correct(stream, passed & known, 1 << scan->shift, block);
        ahead &= ~passed;
        if (zeros && number) {
            block[__builtin_ctzll(zeros) * JPEG_GROUP] = (int16_t)(number * (1 << scan->shift));
            *nonzero |= zeros & -zeros;
        }
    }
    correct(stream, ahead & known, 1 << scan->shift, block);
    stream->empty_blocks -= stream->empty_blocks > 0;
}

LANES_INLINE void decode_block(Stream *stream, const Jpeg *jpeg, const JpegScan *scan, JpegComponent *component, int x,
                               int y)
{
    int16_t *block = jpeg_block(jpeg, component, x, y);
    if (scan->first == 0) {
        decode_dc(stream, scan, component, block);
        if (scan->last)
            decode_band(stream, component->ac, 1, 63, 0, false, block);
        return;
    }
    uint64_t *nonzero = &component->nonzero[y * component->stride + x];
    if (scan->refines)
        refine_band(stream, scan, block, nonzero);
    else if (stream->empty_blocks)
        stream->empty_blocks--;
    else
        *nonzero |= decode_band(stream, component->ac, scan->first, scan->last, scan->shift, true, block);
}

// Copies the bytes up to the next marker, without the zero that is stuffed in after each 0xff.
static Stream begin_interval(const JpegScan *scan, Bytes *rest, uint8_t *room)
{
    const uint8_t *at = rest->data, *end = at + rest->size;
    uint8_t *to = room;
    for (const uint8_t *mark; (mark = memchr(at, 0xff, (size_t)(end - at))); at += 2, to++) {
        memcpy(to, at, (size_t)(mark - at + 1));
        to += mark - at, at = mark;
        if (end - mark < 2 || mark[1] != 0)
            break;
    }
    memset(to, 0, 2 * sizeof(uint64_t));
    *rest = (Bytes){at, (size_t)(end - at)};
    for (int i = 0; i < scan->component_count; i++)
        scan->components[i]->last_dc = 0;
    return (Stream){room, to};
}

LANES_INLINE ptrdiff_t bytes_left(const Stream *stream)
{
    return stream->is_spoilt ? -1 : stream->end - stream->next + stream->count / 8;
}

static bool skip_restart_marker(Bytes *rest)
{
    if (rest->size < 2 || rest->data[0] != 0xff || (rest->data[1] & 0xf8) != 0xd0)
        return false;
    *rest = (Bytes){rest->data + 2, rest->size - 2};
    return true;
}

bool ISA_NAME(jpeg_scan_decode)(Jpeg *jpeg, const JpegScan *scan, Bytes *rest, uint8_t *room)
{
    bool is_alone = scan->component_count == 1; // then a unit is one block
    int columns = is_alone ? scan->components[0]->columns : jpeg->unit_columns;
    int rows = is_alone ? scan->components[0]->rows : jpeg->unit_rows, units = 0;
    Stream stream = begin_interval(scan, rest, room);
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++, units++) {
            if (units && units == jpeg->restart_interval) {
                if (bytes_left(&stream) || !skip_restart_marker(rest))
                    return false;
                stream = begin_interval(scan, rest, room), units = 0;
            }
            for (int i = 0; i < scan->component_count; i++) {
                int side = is_alone ? 1 : scan->components[i]->side;
                for (int j = 0; j < side * side; j++)
                    decode_block(&stream, jpeg, scan, scan->components[i], side * x + j % 2, side * y + j / 2);
            }
            if (bytes_left(&stream) < 0)
                return false;
        }
        if (!jpeg->is_progressive)
            ISA_NAME(jpeg_paint)(jpeg, y);
    }
    return bytes_left(&stream) == 0;
}
