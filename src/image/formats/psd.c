// Photoshop's PSD: the merged picture that ends the file, in grey or RGB of 8 or 16 bits.
#include "image/formats/byte_order.h"
#include "image/formats/formats.h"
#include <string.h>

enum { HEADER_SIZE = 26, GREY = 1, RGB = 3, RAW = 0, IN_RUNS = 1 };

typedef struct {
    int channels, depth, mode;
    int color_count; // of the channels. The next one is alpha
    size_t width, height;
    float most;    // of a code
    bool is_clear; // the alpha is the layers' own
} Header;

static int short_at(const uint8_t *at)
{
    return at[0] << 8 | at[1];
}

// A negative count of layers says so. Files of 16 bits keep their layers in a block that comes later.
static bool has_clear_layers(Bytes layers)
{
    enum { LENGTH = 4, TAG = 8 };
    if (layers.size > LENGTH && get_big_endian(layers.data) > 0)
        return layers.data[LENGTH] & 128;
    for (size_t at = 0; at + TAG + LENGTH < layers.size; at++)
        if (memcmp(layers.data + at, "8BIMLr16", TAG) == 0)
            return layers.data[at + TAG + LENGTH] & 128;
    return false;
}

// PackBits. False if the runs end before the planes are full.
static bool unpack(Bytes packed, uint8_t *to, size_t size)
{
    const uint8_t *at = packed.data, *end = at + packed.size;
    for (size_t done = 0; done < size;) {
        if (at == end)
            return false;
        size_t code = *at++,
               count = code < 128   ? code + 1
                       : code > 128 ? 257 - code
                                    : 0,
               taken = code > 128 ? 1 : count;
        if (taken > (size_t)(end - at) || count > size - done)
            return false;
        for (size_t i = 0; i < count; i++)
            to[done++] = at[code > 128 ? 0 : i];
        at += taken;
    }
    return true;
}

// Channel 3 is alpha.
static float code_at(const Header *header, const uint8_t *planes, size_t pixel, int channel)
{
    if (channel == 3 && header->channels == header->color_count)
        return header->most;
    size_t at =
        (channel == 3 ? header->color_count : channel % header->color_count) * header->width * header->height + pixel;
    return (float)(header->depth == 16 ? short_at(planes + 2 * at) : planes[at]);
}

// Photoshop lays clear layers over white. ImageMagick does not, which shows in a colour that is too dark for that.
static bool lies_over_white(const Header *header, const uint8_t *planes)
{
    for (size_t i = 0; header->is_clear && i < header->width * header->height; i++)
        for (int c = 0; c < header->color_count; c++)
            if (code_at(header, planes, i, 3) > 0 &&
                code_at(header, planes, i, c) + code_at(header, planes, i, 3) < 0.98f * header->most)
                return false;
    return header->is_clear;
}

static Image interleave(const Header *header, const uint8_t *planes, Arena *arena)
{
    bool is_deep = header->depth == 16, is_matted = lies_over_white(header, planes);
    Image image = image_new((int)header->width, (int)header->height, is_deep ? PIXEL_FLOAT : PIXEL_BYTE, arena);
    image.holds_codes = is_deep;
    image.has_alpha = header->channels > header->color_count;
    float most = header->most;
    for (size_t i = 0; i < image_pixel_count(&image); i++) {
        float alpha = code_at(header, planes, i, 3), gain = is_matted && alpha > 0 ? 1 / (alpha / most) : 1;
        for (int c = 0; c < 4; c++) {
            float code = c < 3 ? clamp_float(code_at(header, planes, i, c) * gain + most * (1 - gain), 0, most) : alpha;
            if (is_deep)
                ((float *)image.colors)[4 * i + c] = code / most;
            else
                image.bytes[4 * i + c] = (uint8_t)code;
        }
    }
    return image;
}

bool psd_decode(const Decoding *decoding, Image *out)
{
    enum { BEST_RATIO = 64 };
    const uint8_t *file = decoding->file.data;
    if (!decoding_holds(decoding, 0, HEADER_SIZE))
        return false;
    Header header = {short_at(file + 12), short_at(file + 22), short_at(file + 24), .height = get_big_endian(file + 14),
                     .width = get_big_endian(file + 18)};
    header.color_count = header.mode == RGB ? 3 : 1;
    header.most = header.depth == 16 ? 65535 : 255;
    if ((header.mode != GREY && header.mode != RGB) || (header.depth != 8 && header.depth != 16))
        return decoding_refused(decoding, "a Photoshop file (PSD) that is not grey or RGB of 8 or 16 bits",
                                "export it as PNG or TIFF, or with ImageMagick: convert 'IN.psd[0]' OUT.png");
    if (!decoding_accepts_size(decoding, (int64_t)header.width, (int64_t)header.height))
        return false;

    // A palette, resources and the layers come first, each after its length.
    Bytes section = {0};
    size_t at = HEADER_SIZE;
    for (int i = 0; i < 3; i++, at += 4 + section.size) {
        if (!decoding_holds(decoding, at, 4) || !decoding_holds(decoding, at + 4, get_big_endian(file + at) + 2ull))
            return false;
        section = (Bytes){file + at + 4, get_big_endian(file + at)};
    }
    header.is_clear = has_clear_layers(section);
    int packing = short_at(file + at);
    if (header.channels < header.color_count || packing > IN_RUNS)
        return decoding_failed(decoding, "it has too few channels, or an unknown compression");
    at += 2 + (packing == IN_RUNS ? 2 * header.height * header.channels : 0); // the lengths of the rows
    size_t size = header.width * header.height * (header.depth / 8) * min_int(header.channels, header.color_count + 1);
    if (!decoding_holds(decoding, at, packing == RAW ? size : size / BEST_RATIO))
        return false;
    uint8_t *unpacked = packing == IN_RUNS ? NEW_UNSET(decoding->scratch, uint8_t, size) : NULL;
    if (unpacked && !unpack((Bytes){file + at, decoding->file.size - at}, unpacked, size))
        return decoding_failed(decoding, "its runs are damaged or cut short");
    *out = interleave(&header, unpacked ? unpacked : file + at, decoding->arena);
    return true;
}
