// TGA: colours, greys or a palette, plain or in runs, from any corner.
#include "image/convert.h"
#include "image/formats/formats.h"

enum { HEADER_SIZE = 18, PALETTED = 1, TRUE_COLOR = 2, GREY = 3, IN_RUNS = 8, FROM_RIGHT = 0x10, FROM_TOP = 0x20 };

typedef struct {
    int kind, bits, palette_first, palette_count, palette_bits, width, height, alpha_bits;
    bool in_runs;
} Header;

static int short_at(const uint8_t *at)
{
    return at[0] | at[1] << 8;
}

static Header header_of(const uint8_t *file)
{
    return (Header){.kind = file[2] & ~IN_RUNS,
                    .in_runs = file[2] & IN_RUNS,
                    .palette_first = short_at(file + 3),
                    .palette_count = file[1] ? short_at(file + 5) : 0,
                    .palette_bits = file[7],
                    .width = short_at(file + 12),
                    .height = short_at(file + 14),
                    .bits = file[16],
                    .alpha_bits = file[17] & 15};
}

static bool is_depth(int bits)
{
    return bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

// It has no signature.
bool tga_is_likely(Bytes file)
{
    if (file.size < HEADER_SIZE || file.data[1] > 1)
        return false;
    Header header = header_of(file.data);
    if (header.kind == PALETTED)
        return file.data[1] && is_depth(header.palette_bits) && (header.bits == 8 || header.bits == 16);
    return (header.kind == TRUE_COLOR || header.kind == GREY) && is_depth(header.bits);
}

// A pixel, or an entry of the palette, as an Image's four bytes.
static uint32_t color_at(const uint8_t *at, const Header *header, int bits)
{
    if (bits == 8 || (bits == 16 && header->kind == GREY))
        return at[0] * 0x010101u | (bits == 8 ? 255u : at[1]) << 24;
    if (bits >= 24)
        return at[2] | at[1] << 8 | at[0] << 16 | (bits == 24 ? 255u : at[3]) << 24;
    uint32_t word = (uint32_t)short_at(at), color = word >> 15 || bits == 15 || !header->alpha_bits ? 255u << 24 : 0;
    for (int c = 0; c < 3; c++)
        color |= ((word >> (10 - 5 * c) & 31) * 255 + 15) / 31 << 8 * c;
    return color;
}

// Writers that declare no alpha still store it. But if it is 0 throughout, it is only padding.
static void settle_alpha(const Header *header, Image *image)
{
    int bits = header->kind == PALETTED ? header->palette_bits : header->bits;
    image->has_alpha = bits == 32 || (bits == 16 && (header->kind == GREY || header->alpha_bits));
    uint8_t *end = image->bytes + 4 * image_pixel_count(image), *pixel = image->bytes;
    while (pixel < end && !pixel[3])
        pixel += 4;
    if (pixel < end || (header->alpha_bits && bits != 16))
        return;
    image->has_alpha = false;
    for (pixel = image->bytes; pixel < end; pixel += 4)
        pixel[3] = 255;
}

bool tga_decode(const Decoding *decoding, Image *out)
{
    enum { LONGEST_RUN = 128 };
    const uint8_t *file = decoding->file.data;
    Header header = header_of(file);
    size_t entry_size = ((size_t)header.palette_bits + 7) / 8, pixel_size = ((size_t)header.bits + 7) / 8;
    size_t palette = HEADER_SIZE + file[0], at = palette + header.palette_count * entry_size;
    size_t count = (size_t)header.width * header.height;
    if (!decoding_accepts_size(decoding, header.width, header.height) ||
        !decoding_holds(decoding, at, count / LONGEST_RUN))
        return false;
    Image image = image_new(header.width, header.height, PIXEL_BYTE, decoding->scratch);
    for (size_t done = 0; done < count;) {
        if (!decoding_holds(decoding, at, 1))
            return false;
        int packet = header.in_runs ? file[at++] : 0;
        size_t run = header.in_runs ? (size_t)packet % LONGEST_RUN + 1 : count, step = packet & 128 ? 0 : pixel_size;
        run = run < count - done ? run : count - done;
        if (!decoding_holds(decoding, at, (run - 1) * step + pixel_size))
            return false;
        for (size_t i = 0; i < run; i++, done++) {
            const uint8_t *from = file + at + i * step;
            if (header.kind == PALETTED) {
                int entry = (pixel_size == 1 ? *from : short_at(from)) - header.palette_first;
                if (entry < 0 || entry >= header.palette_count)
                    return decoding_failed(decoding, "a pixel lies outside its palette");
                from = file + palette + entry * entry_size;
            }
            uint32_t color = color_at(from, &header, header.kind == PALETTED ? header.palette_bits : header.bits);
            memcpy(image.bytes + 4 * done, &color, 4);
        }
        at += (run - 1) * step + pixel_size;
    }
    settle_alpha(&header, &image);
    Turn turn = (file[17] & FROM_RIGHT ? TURN_FLIP_X : 0) | (file[17] & FROM_TOP ? 0 : TURN_FLIP_Y);
    *out = turn ? image_turned(&image, turn, decoding->arena) : image_copy(image, decoding->arena);
    return true;
}
