// A JPEG's segments: its frame, its tables and its scans.
#include "image/formats/formats.h"
#include "image/jpeg/jpeg.h"
#include <string.h>

enum {
    SEQUENTIAL = 0xc0,
    EXTENDED = 0xc1,
    PROGRESSIVE = 0xc2,
    CODES = 0xc4,
    FIRST_RESTART = 0xd0,
    END = 0xd9,
    SCAN = 0xda,
    STEPS = 0xdb,
    RESTART_INTERVAL = 0xdd,
    FIRST_APPLICATION = 0xe0,
    ADOBE = 0xee,
    LAST_APPLICATION = 0xef,
    COMMENT = 0xfe,
};

typedef struct {
    const Decoding *decoding;
    Jpeg jpeg;
    bool is_progressive;
    int restart_interval, table_count;
    const JpegCodes *codes[2][4]; // for DC and AC
    Bytes rest;
    uint8_t *room; // for the next scan's bytes
} Reader;

static int get_16(const uint8_t *at)
{
    return at[0] << 8 | at[1];
}

static bool read_steps(Jpeg *jpeg, Bytes segment)
{
    for (const uint8_t *at = segment.data, *end = at + segment.size; at < end;) {
        int is_wide = *at >> 4, index = *at++ & 15;
        if (is_wide > 1 || index > 3 || end - at < 64 << is_wide)
            return false;
        for (int k = 0; k < 64; k++, at += 1 + is_wide)
            jpeg->steps[index][k] = (uint16_t)(is_wide ? get_16(at) : *at);
    }
    return true;
}

static bool read_codes(Reader *reader, Bytes segment)
{
    for (const uint8_t *at = segment.data, *end = at + segment.size; at < end;) {
        int is_ac = *at >> 4, index = *at++ & 15, size = 16;
        for (int i = 0; i < 16 && end - at >= 16; i++)
            size += at[i];
        if (is_ac > 1 || index > 3 || end - at < size || size > 16 + 256)
            return false;
        JpegCodes *codes = NEW_UNSET(reader->decoding->scratch, JpegCodes, 1);
        if (reader->table_count++ > 6 * JPEG_MOST_SCANS || !jpeg_codes_make(at, codes))
            return false;
        reader->codes[is_ac][index] = codes;
        at += size;
    }
    return true;
}

static void make_room(Reader *reader)
{
    Jpeg *jpeg = &reader->jpeg;
    Arena *scratch = reader->decoding->scratch;
    int width = jpeg->image.width, height = jpeg->image.height, unit = 8 * jpeg->components[0].side;
    jpeg->unit_columns = divide_up(width, unit);
    jpeg->unit_rows = divide_up(height, unit);
    for (JpegComponent *c = jpeg->components; c < jpeg->components + jpeg->component_count; c++) {
        c->columns = divide_up(width * c->side, unit);
        c->rows = divide_up(height * c->side, unit);
        c->stride = round_up_int(jpeg->unit_columns * c->side, JPEG_GROUP);
        size_t count = (size_t)c->stride * c->side;
        c->blocks = NEW(scratch, int16_t, 64 * count);
        c->nonzero = NEW(scratch, uint64_t, count);
        c->samples = NEW(scratch, uint8_t, JPEG_RING * 8 * c->stride);
    }
    jpeg->spread = NEW(scratch, int32_t, 2 * 8 * (jpeg->components[0].stride + JPEG_GROUP));
    jpeg->image = decoding_new_picture(reader->decoding, width, height);
}

static bool read_frame(Jpeg *jpeg, Bytes segment)
{
    const uint8_t *at = segment.data;
    if (jpeg->component_count || (segment.size != 6 + 3 && segment.size != 6 + 9) || segment.size != 6 + 3u * at[5])
        return false;
    int height = get_16(at + 1), width = get_16(at + 3);
    jpeg->image = (Image){width, height};
    jpeg->component_count = at[5];
    for (int i = 0; i < jpeg->component_count; i++) {
        const uint8_t *entry = at + 6 + 3 * i;
        bool is_doubled = i == 0 && entry[1] == 0x22;
        if ((entry[1] != 0x11 && !is_doubled) || entry[2] > 3 || entry[0] == 'R')
            return false;
        jpeg->components[i] = (JpegComponent){entry[0], entry[2], is_doubled && jpeg->component_count > 1 ? 2 : 1};
    }
    return at[0] == 8 && min_int(width, height) > 0 && max_int(width, height) <= MAX_IMAGE_SIDE;
}

// Up to the first marker that is no restart.
static JpegStream take_stream(Reader *reader)
{
    const uint8_t *at = reader->rest.data, *end = at + reader->rest.size, *start = reader->room;
    for (const uint8_t *mark; (mark = memchr(at, 0xff, (size_t)(end - at))); at += 2) {
        memcpy(reader->room, at, (size_t)(mark - at));
        reader->room += mark - at, at = mark;
        if (end - mark < 2 || (mark[1] != 0 && (mark[1] & 0xf8) != FIRST_RESTART))
            break;
        *reader->room++ = 0xff;
        if (mark[1])
            *reader->room++ = mark[1];
    }
    reader->rest = (Bytes){at, (size_t)(end - at)};
    return (JpegStream){start, reader->room};
}

static bool is_sound(const JpegScan *scan, bool is_progressive)
{
    if (!is_progressive)
        return scan->first == 0 && scan->last == 63 && !scan->shift && !scan->refines;
    return scan->first <= scan->last && scan->last < 64 && scan->shift < 14 &&
           (scan->first ? scan->part_count == 1 : scan->last == 0);
}

static bool read_scan(Reader *reader, Bytes segment)
{
    Jpeg *jpeg = &reader->jpeg;
    const uint8_t *at = segment.data;
    if (segment.size < 6 || segment.size != 4 + 2u * at[0] || at[0] > jpeg->component_count ||
        jpeg->scan_count == JPEG_MOST_SCANS)
        return false;
    const uint8_t *band = at + segment.size - 3;
    JpegScan *scan = &jpeg->scans[jpeg->scan_count++];
    *scan = (JpegScan){at[0],
                       .first = band[0],
                       .last = band[1],
                       .shift = band[2] & 15,
                       .refines = band[2] >> 4,
                       .restart_interval = reader->restart_interval,
                       .stream = take_stream(reader)};
    for (int i = 0, next = 0; i < scan->part_count; i++) {
        int id = at[1 + 2 * i], dc = at[2 + 2 * i] >> 4, ac = at[2 + 2 * i] & 15;
        while (next < jpeg->component_count && jpeg->components[next].id != id)
            next++;
        if (next == jpeg->component_count || dc > 3 || ac > 3)
            return false;
        JpegPart part = scan->parts[i] =
            (JpegPart){&jpeg->components[next++], reader->codes[0][dc], reader->codes[1][ac]};
        if ((!part.dc && !scan->first && !scan->refines) || (!part.ac && scan->last))
            return false;
    }
    return is_sound(scan, reader->is_progressive);
}

static bool read_segment(Reader *reader, int marker, Bytes segment)
{
    Jpeg *jpeg = &reader->jpeg;
    switch (marker) {
    case SEQUENTIAL:
    case EXTENDED:
    case PROGRESSIVE:
        reader->is_progressive = marker == PROGRESSIVE;
        return read_frame(jpeg, segment);
    case CODES:
        return read_codes(reader, segment);
    case STEPS:
        return (reader->is_progressive || !jpeg->scan_count) && read_steps(jpeg, segment);
    case SCAN:
        return read_scan(reader, segment);
    case RESTART_INTERVAL:
        reader->restart_interval = segment.size == 2 ? get_16(segment.data) : 0;
        return segment.size == 2;
    case ADOBE: // may say that three channels are RGB
        return segment.size < 12 || segment.data[11] != 0 || jpeg->component_count == 1;
    default:
        return (marker >= FIRST_APPLICATION && marker <= LAST_APPLICATION) || marker == COMMENT;
    }
}

static bool read_segments(Reader *reader)
{
    for (;;) {
        const uint8_t *at = reader->rest.data, *end = at + reader->rest.size;
        while (at < end && *at == 0xff)
            at++;
        if (at == reader->rest.data || at == end)
            return false;
        if (*at == END)
            return reader->jpeg.scan_count > 0;
        int size = end - at < 3 ? 0 : get_16(at + 1);
        if (size < 2 || size >= end - at)
            return false;
        reader->rest = (Bytes){at + 1 + size, (size_t)(end - at - 1 - size)};
        if (!read_segment(reader, *at, (Bytes){at + 3, (size_t)size - 2}))
            return false;
    }
}

bool jpeg_decode(const Decoding *decoding, Image *out)
{
    Reader reader = {decoding, .rest = {decoding->file.data + 2, decoding->file.size - 2}};
    reader.room = NEW(decoding->scratch, uint8_t, decoding->file.size + JPEG_STREAM_SLACK);
    if (!read_segments(&reader))
        return stb_decode(decoding, out);
    make_room(&reader);
    if (!ISA_PICK(jpeg_decode_scans)(&reader.jpeg))
        return stb_decode(decoding, out);
    *out = reader.jpeg.image;
    return true;
}
