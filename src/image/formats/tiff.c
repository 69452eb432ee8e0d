// TIFF, through libtiff: the file's first picture. Grey and RGB are read in their own depth. The library turns other
// kinds, such as palettes and CMYK, into bytes.
#include "base/guard.h"
#include "base/os.h"
#include "image/convert.h"
#include "image/formats/formats.h"
#include "image/gpu/codecs.h"
#include "libraries.h"
#include <stdio.h>
#include <tiffio.h>

// clang-format off
#define LIBTIFF(X) \
    X(TIFFOpenOptionsAlloc) X(TIFFOpenOptionsFree) X(TIFFOpenOptionsSetErrorHandlerExtR) \
    X(TIFFOpenOptionsSetWarningHandlerExtR) X(TIFFOpenOptionsSetMaxSingleMemAlloc) X(TIFFClientOpenExt) X(TIFFClose) \
    X(TIFFGetField) X(TIFFGetFieldDefaulted) X(TIFFIsTiled) X(TIFFComputeTile) X(TIFFComputeStrip) \
    X(TIFFReadEncodedTile) X(TIFFReadEncodedStrip) X(TIFFReadRGBAImageOriented)
// clang-format on
static OS_FUNCTIONS(LIBTIFF) lib;

enum { MOST_SAMPLES = 16 };

typedef struct {
    Bytes file;
    uint64_t at;
    char complaint[200]; // the library's first
} Source;

static tmsize_t source_read(thandle_t handle, void *to, tmsize_t wanted)
{
    Source *source = handle;
    size_t left = source->at < source->file.size ? source->file.size - source->at : 0;
    size_t size = (size_t)wanted < left ? (size_t)wanted : left;
    if (size)
        memcpy(to, source->file.data + source->at, size);
    source->at += size;
    return (tmsize_t)size;
}

static toff_t source_size(thandle_t handle)
{
    return ((Source *)handle)->file.size;
}

static toff_t source_seek(thandle_t handle, toff_t offset, int from)
{
    Source *source = handle;
    return source->at = offset + (from == SEEK_CUR ? source->at : from == SEEK_END ? source->file.size : 0);
}

static int source_close(thandle_t handle)
{
    (void)handle;
    return 0;
}

// Warnings come with no source.
static int note_complaint(TIFF *tiff, void *context, const char *module, const char *format, va_list arguments)
{
    (void)tiff, (void)module;
    Source *source = context;
    if (source && !*source->complaint)
        vsnprintf(source->complaint, sizeof source->complaint, format, arguments);
    return 1;
}

static void close_tiff(void *tiff)
{
    lib.TIFFClose(tiff);
}

static TIFF *open_tiff(Source *source, Arena *scratch)
{
    TIFFOpenOptions *options = lib.TIFFOpenOptionsAlloc();
    if (!options)
        guard_out_of_memory();
    lib.TIFFOpenOptionsSetErrorHandlerExtR(options, note_complaint, source);
    lib.TIFFOpenOptionsSetWarningHandlerExtR(options, note_complaint, NULL);
    lib.TIFFOpenOptionsSetMaxSingleMemAlloc(options, (tmsize_t)source->file.size + (1 << 30));
    // Nothing is written, so any function will do for that.
    TIFF *tiff = lib.TIFFClientOpenExt("TIFF", "rm", source, source_read, source_read, source_seek, source_close,
                                       source_size, NULL, NULL, options);
    lib.TIFFOpenOptionsFree(options);
    if (tiff)
        arena_adopt(scratch, tiff, close_tiff);
    return tiff;
}

static int short_field(TIFF *tiff, uint32_t tag, uint16_t usual)
{
    lib.TIFFGetFieldDefaulted(tiff, tag, &usual);
    return usual;
}

static uint32_t long_field(TIFF *tiff, uint32_t tag, uint32_t usual)
{
    lib.TIFFGetField(tiff, tag, &usual);
    return usual;
}

typedef struct {
    int bits, samples, colors; // of the samples, 1 or 3 are colours
    int alpha;                 // the sample that holds it, or 0
    bool is_float, is_planar, is_premultiplied, is_tiled;
    uint32_t piece_width, piece_height; // of a tile or a strip
} Layout;

// An extra sample of no stated meaning is often a paint program's mask. Only RGB with just one counts it as alpha.
static void find_alpha(TIFF *tiff, Layout *layout)
{
    uint16_t count = 0, *meanings = NULL;
    lib.TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &count, &meanings);
    layout->alpha = layout->colors == 3 && layout->samples == 4 ? 3 : 0;
    for (int i = min_int(count, layout->samples - layout->colors) - 1; i >= 0; i--)
        if (meanings[i] != EXTRASAMPLE_UNSPECIFIED) {
            layout->alpha = layout->colors + i;
            layout->is_premultiplied = meanings[i] == EXTRASAMPLE_ASSOCALPHA;
        }
}

static void put_sample(const Layout *layout, const uint8_t *sample, const Image *out, size_t at)
{
    uint32_t code = 0;
    memcpy(&code, sample, (size_t)layout->bits / 8);
    float *value = (float *)out->colors + (layout->bits > 8 ? at : 0);
    if (layout->bits == 8)
        out->bytes[at] = (uint8_t)code;
    else if (!layout->is_float)
        *value = (float)(code / (layout->bits == 16 ? 65535.0 : 4294967295.0));
    else if (layout->bits == 16)
        *value = small_float_value(code, 10);
    else
        memcpy(value, &code, sizeof *value);
}

// A tile or a strip, with all samples or with those of one `plane`.
static bool read_piece(TIFF *tiff, const Layout *layout, uint32_t left, uint32_t top, int plane, uint8_t *piece,
                       const Image *out)
{
    size_t sample_size = (size_t)layout->bits / 8, pixel_size = sample_size * (layout->is_planar ? 1 : layout->samples);
    size_t width = (size_t)min_int((int)layout->piece_width, out->width - (int)left);
    size_t height = (size_t)min_int((int)layout->piece_height, out->height - (int)top);
    tmsize_t size = (tmsize_t)((layout->is_tiled ? layout->piece_height : height) * layout->piece_width * pixel_size);
    if (size !=
        (layout->is_tiled
             ? lib.TIFFReadEncodedTile(tiff, lib.TIFFComputeTile(tiff, left, top, 0, (uint16_t)plane), piece, size)
             : lib.TIFFReadEncodedStrip(tiff, lib.TIFFComputeStrip(tiff, top, (uint16_t)plane), piece, size)))
        return false;
    for (int c = 0; c < 3 + (layout->alpha > 0); c++) {
        int sample = c == 3 ? layout->alpha : c % layout->colors;
        for (size_t y = 0; y < height && (!layout->is_planar || sample == plane); y++)
            for (size_t x = 0; x < width; x++)
                put_sample(layout, piece + (y * layout->piece_width + x) * pixel_size + (sample - plane) * sample_size,
                           out, 4 * ((top + y) * out->width + left + x) + c);
    }
    return true;
}

// Codes have straight alpha, and floats stay as they are.
static void finish_alpha(const Layout *layout, const Image *out)
{
    bool divides = layout->is_premultiplied && !layout->is_float;
    for (size_t i = 0; i < image_pixel_count(out) && (divides || !layout->alpha); i++)
        if (out->format == PIXEL_BYTE) {
            uint8_t *p = out->bytes + 4 * i;
            p[3] = layout->alpha ? p[3] : 255;
            for (int c = 0; c < 3 && divides && p[3]; c++)
                p[c] = (uint8_t)min_int((255 * p[c] + p[3] / 2) / p[3], 255);
        } else {
            Color *p = out->colors + i;
            p->a = layout->alpha ? p->a : 1;
            if (divides && p->a > 0)
                *p = (Color){min_float(p->r / p->a, 1), min_float(p->g / p->a, 1), min_float(p->b / p->a, 1), p->a};
        }
}

static bool read_samples(TIFF *tiff, const Layout *layout, const Image *out, Arena *scratch)
{
    uint8_t *piece = arena_take(scratch, (size_t)layout->piece_width * layout->piece_height,
                                (size_t)layout->samples * layout->bits / 8);
    for (int plane = 0; plane < (layout->is_planar ? layout->samples : 1); plane++)
        for (uint32_t top = 0; top < (uint32_t)out->height; top += layout->piece_height)
            for (uint32_t left = 0; left < (uint32_t)out->width; left += layout->piece_width)
                if (!read_piece(tiff, layout, left, top, plane, piece, out))
                    return false;
    finish_alpha(layout, out);
    return true;
}

static bool damaged(const Decoding *decoding, Source *source)
{
    for (char *c = source->complaint; *c; c++)
        *c = *c < ' ' || *c > '~' ? ' ' : *c;
    return decoding_failed(decoding, *source->complaint ? source->complaint : "its TIFF data is damaged");
}

bool tiff_decode(const Decoding *decoding, Image *out)
{
    static OsLibrary library = {LIBRARY_tiff, &lib, LIBTIFF(OS_NAME)};
    if (!os_library(&library, decoding->name, decoding->report))
        return false;
    Source *source = NEW(decoding->scratch, Source, 1);
    source->file = decoding->file;
    TIFF *tiff = open_tiff(source, decoding->scratch);
    if (!tiff)
        return damaged(decoding, source);
    uint32_t width = long_field(tiff, TIFFTAG_IMAGEWIDTH, 0), height = long_field(tiff, TIFFTAG_IMAGELENGTH, 0);
    if (!decoding_accepts_size(decoding, width, height))
        return false;
    int kind = short_field(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    int numbers = short_field(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    Layout layout = {short_field(tiff, TIFFTAG_BITSPERSAMPLE, 1),
                     short_field(tiff, TIFFTAG_SAMPLESPERPIXEL, 1),
                     kind == PHOTOMETRIC_MINISBLACK || kind == PHOTOMETRIC_MINISWHITE || kind == PHOTOMETRIC_PALETTE ? 1
                     : kind == PHOTOMETRIC_SEPARATED                                                                 ? 4
                                                     : 3,
                     .is_float = numbers == SAMPLEFORMAT_IEEEFP,
                     .is_planar = short_field(tiff, TIFFTAG_PLANARCONFIG, 1) == PLANARCONFIG_SEPARATE,
                     .is_tiled = lib.TIFFIsTiled(tiff)};
    uint32_t strip_height = long_field(tiff, TIFFTAG_ROWSPERSTRIP, height);
    layout.piece_width = layout.is_tiled ? long_field(tiff, TIFFTAG_TILEWIDTH, 0) : width;
    layout.piece_height = layout.is_tiled         ? long_field(tiff, TIFFTAG_TILELENGTH, 0)
                          : strip_height < height ? strip_height
                                                  : height;
    if (layout.piece_width - 1 >= MAX_IMAGE_SIDE || layout.piece_height - 1 >= MAX_IMAGE_SIDE ||
        layout.samples > MOST_SAMPLES || layout.samples < layout.colors)
        return decoding_failed(decoding, "its tiles, strips or channels make no sense");
    bool is_plain = (kind == PHOTOMETRIC_MINISBLACK || kind == PHOTOMETRIC_RGB) &&
                    (layout.bits == 16 || layout.bits == 32 || (layout.bits == 8 && !layout.is_float));
    if ((layout.is_float ? !is_plain : numbers != SAMPLEFORMAT_UINT && numbers != SAMPLEFORMAT_VOID) ||
        kind == PHOTOMETRIC_LOGL || kind == PHOTOMETRIC_LOGLUV)
        return decoding_refused(decoding, "a TIFF file of signed, 24-bit, 64-bit or logarithmic numbers",
                                "save it with 8 or 16 bits, or with floats of 16 or 32");
    find_alpha(tiff, &layout);

    Image image =
        image_new((int)width, (int)height, is_plain && layout.bits > 8 ? PIXEL_FLOAT : PIXEL_BYTE, decoding->arena);
    image.has_alpha = layout.alpha > 0;
    image.holds_codes = image.format == PIXEL_FLOAT && !layout.is_float;
    int orientation = short_field(tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    // Asked for the file's own orientation, the library leaves the pixels as they lie.
    if (is_plain ? !read_samples(tiff, &layout, &image, decoding->scratch)
                 : !lib.TIFFReadRGBAImageOriented(tiff, width, height, (uint32_t *)image.bytes, orientation, 1))
        return damaged(decoding, source);
    static const Turn turns[8] = {0,
                                  TURN_FLIP_X,
                                  TURN_FLIP_X | TURN_FLIP_Y,
                                  TURN_FLIP_Y,
                                  TURN_SWAP,
                                  TURN_SWAP | TURN_FLIP_Y,
                                  TURN_SWAP | TURN_FLIP_X | TURN_FLIP_Y,
                                  TURN_SWAP | TURN_FLIP_X};
    *out = image_turned(&image, turns[(orientation + 7) % 8], decoding->arena);
    return true;
}
