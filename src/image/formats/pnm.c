// Netpbm: P1 to P3 as text, P4 to P6 as bytes, and P7 (PAM), which may have alpha. A sample is a share of the header's
// maximum.
#include "image/formats/formats.h"

typedef struct {
    const uint8_t *at, *end;
} Cursor;

typedef struct {
    int kind, width, height, channels, most;
} Header;

static bool is_space(int c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

bool pnm_is_likely(Bytes file)
{
    return file.size > 2 && file.data[0] == 'P' && file.data[1] >= '1' && file.data[1] <= '7' &&
           (is_space(file.data[2]) || file.data[2] == '#');
}

static void skip_line(Cursor *cursor)
{
    while (cursor->at < cursor->end && *cursor->at != '\n' && *cursor->at != '\r')
        cursor->at++;
}

static void skip_space(Cursor *cursor)
{
    while (cursor->at < cursor->end && (is_space(*cursor->at) || *cursor->at == '#'))
        if (*cursor->at++ == '#')
            skip_line(cursor);
}

// -1 if there is none.
static int take_number(Cursor *cursor, int most_digits)
{
    skip_space(cursor);
    int number = -1;
    for (; most_digits-- && cursor->at < cursor->end && *cursor->at >= '0' && *cursor->at <= '9'; cursor->at++)
        number = min_int(10 * max_int(number, 0) + (*cursor->at - '0'), 100000000);
    return number;
}

static bool take_word(Cursor *cursor, const char *word)
{
    skip_space(cursor);
    bool found = (size_t)(cursor->end - cursor->at) >= strlen(word) && memcmp(cursor->at, word, strlen(word)) == 0;
    cursor->at += found ? strlen(word) : 0;
    return found;
}

static Header take_header(Cursor *cursor, int kind)
{
    Header header = {kind, .channels = kind % 3 ? 1 : 3};
    if (kind < 7) {
        header.width = take_number(cursor, 99), header.height = take_number(cursor, 99);
        header.most = kind % 3 == 1 ? 1 : take_number(cursor, 99);
    }
    while (kind == 7 && !take_word(cursor, "ENDHDR") && cursor->at < cursor->end) {
        int *field = take_word(cursor, "WIDTH")    ? &header.width
                     : take_word(cursor, "HEIGHT") ? &header.height
                     : take_word(cursor, "DEPTH")  ? &header.channels
                     : take_word(cursor, "MAXVAL") ? &header.most
                                                   : NULL;
        if (field)
            *field = take_number(cursor, 99);
        skip_line(cursor);
    }
    if (cursor->at < cursor->end && *cursor->at == '#')
        skip_line(cursor);
    return header;
}

static size_t row_size(const Header *header)
{
    return header->kind == 4
               ? ((size_t)header->width + 7) / 8
               : (size_t)header->width * header->channels * (header->kind > 3 && header->most > 255 ? 2 : 1);
}

// Number `i` of a row. In a bitmap, 1 is black.
static int sample_at(Cursor *text, const Header *header, const uint8_t *row, size_t i)
{
    switch (header->kind) {
    case 1:
        return 1 - take_number(text, 1);
    case 2:
    case 3:
        return take_number(text, 99);
    case 4:
        return !(row[i / 8] & 128 >> i % 8);
    default:
        return header->most > 255 ? row[2 * i] << 8 | row[2 * i + 1] : row[i];
    }
}

bool pnm_decode(const Decoding *decoding, Image *out)
{
    Bytes file = decoding->file;
    Cursor cursor = {file.data + 2, file.data + file.size};
    Header header = take_header(&cursor, file.data[1] - '0');
    if (header.most < 1 || header.most > 65535 || header.channels < 1 || header.channels > 4)
        return decoding_failed(decoding, "a PNM header needs a size, 1 to 4 channels, and a maximum from 1 to 65535");
    if (!decoding_accepts_size(decoding, header.width, header.height))
        return false;
    // One white-space character ends the header, but some programs write CR LF.
    size_t start = cursor.at - file.data + 1, size = row_size(&header) * header.height;
    if (!decoding_holds(decoding, start, size))
        return false;
    start += file.size > start + size && cursor.at[0] == '\r' && cursor.at[1] == '\n';

    bool bytes = 255 % header.most == 0;
    *out = image_new(header.width, header.height, bytes ? PIXEL_BYTE : PIXEL_FLOAT, decoding->arena);
    out->holds_codes = !bytes;
    out->has_alpha = header.channels % 2 == 0;
    for (size_t y = 0, at = 0; y < (size_t)header.height; y++)
        for (size_t x = 0; x < (size_t)header.width; x++) {
            int samples[4] = {0};
            for (int i = 0; i < header.channels; i++) {
                samples[i] =
                    sample_at(&cursor, &header, file.data + start + y * row_size(&header), x * header.channels + i);
                if (samples[i] < 0 || samples[i] > header.most)
                    return decoding_failed(decoding, "a sample is missing, or is above the header's maximum");
            }
            for (int c = 0; c < 4; c++, at++) {
                int code = c < 3            ? samples[header.channels < 3 ? 0 : c]
                           : out->has_alpha ? samples[header.channels - 1]
                                            : header.most;
                if (bytes)
                    out->bytes[at] = (uint8_t)(header.most == 255 ? code : code * (255 / header.most));
                else
                    ((float *)out->colors)[at] = (float)code / (float)header.most;
            }
        }
    return true;
}
