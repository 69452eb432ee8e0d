#include "image/formats/radiance.h"

#include "base/text.h"
#include "math/portable.h"
#include <stdlib.h>
#include <string.h>

// A number of a Radiance header. The C library's own reading would follow the locale.
static double read_factor(const char **text)
{
    static const char digits[] = "0123456789";
    const char *at = *text + strspn(*text, " \t+");
    double number = 0, unit = 1;
    for (; strspn(at, digits); at++)
        number = 10 * number + (*at - '0');
    for (at += *at == '.'; strspn(at, digits); at++, unit *= 10)
        number = 10 * number + (*at - '0');
    char *end = (char *)at;
    long exponent = *at == 'e' || *at == 'E' ? strtol(at + 1, &end, 10) : 0;
    *text = end;
    number = number / unit * (exponent ? portable_pow(10, (double)exponent) : 1);
    return number > 0 && isfinite(number) ? number : 1;
}

Vec3 radiance_exposure(Bytes file)
{
    Vec3 gain = {1, 1, 1};
    const char *start = (const char *)file.data, *end = memmem(start, file.size, "\n\n", 2);
    for (const char *line = start, *stop; end && *start == '#' && line < end; line = stop + 1) {
        stop = memchr(line, '\n', (size_t)(end + 1 - line));
        char text[128] = {0};
        memcpy(text, line, min_int((int)(stop - line), sizeof text - 1));
        const char *value = text + strcspn(text, "=") + 1;
        if (string_starts_with(text, "EXPOSURE="))
            gain = vec3_scale(gain, (float)read_factor(&value));
        for (int i = 0; i < 3 && string_starts_with(text, "COLORCORR="); i++)
            *(i == 0 ? &gain.x : i == 1 ? &gain.y : &gain.z) *= (float)read_factor(&value);
    }
    return gain;
}

// Three mantissas and the exponent that they share, each `step` bytes after the last.
static void put_rgbe(Color color, uint8_t *out, size_t step)
{
    float rgb[3] = {clamp_float(color.r, 0, 1e37f), clamp_float(color.g, 0, 1e37f), clamp_float(color.b, 0, 1e37f)};
    float peak = max_float(max_float(rgb[0], rgb[1]), max_float(rgb[2], 1e-30f));
    peak += peak / 511; // which may round up to the next power of two
    uint32_t bits;
    memcpy(&bits, &peak, sizeof bits);
    uint32_t exponent = bits >> 23, scale_bits = (261 - exponent) << 23;
    float scale;
    memcpy(&scale, &scale_bits, sizeof scale);
    for (int c = 0; c < 3; c++)
        out[c * step] = (uint8_t)min_float(rgb[c] * scale + 0.5f, 255);
    out[3 * step] = (uint8_t)(exponent + 2);
}

// Rows are written as runs of literal bytes where the format allows, since some engines read no other kind.
Bytes radiance_encode(const Image *image, int width, Arena *arena)
{
    enum { LONGEST_RUN = 128 };
    const char *header =
        arena_printf(arena, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n", image->height, width);
    bool has_runs = width >= 8;
    size_t length = strlen(header), plane = (size_t)width + (width + LONGEST_RUN - 1) / LONGEST_RUN;
    size_t row_size = has_runs ? 4 + 4 * plane : 4 * (size_t)width, size = length + row_size * image->height;
    uint8_t *file = memcpy(NEW_UNSET(arena, uint8_t, size + 1), header, length + 1);
    for (int y = 0; y < image->height; y++) {
        uint8_t *row = file + length + y * row_size;
        if (has_runs)
            memcpy(row, (uint8_t[]){2, 2, (uint8_t)(width >> 8), (uint8_t)width}, 4);
        for (int x = 0; x < width; x++) {
            uint8_t *at = has_runs ? row + 5 + x + x / LONGEST_RUN : row + 4 * x;
            for (int c = 0; c < 4 && has_runs && x % LONGEST_RUN == 0; c++)
                (at - 1)[c * plane] = (uint8_t)min_int(width - x, LONGEST_RUN);
            put_rgbe(image->colors[(size_t)y * image->width + x], at, has_runs ? plane : 1);
        }
    }
    return (Bytes){file, size};
}
