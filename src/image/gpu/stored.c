#include "image/gpu/stored.h"

#include "base/parallel.h"
#include "image/kernels.h"

enum { TEXELS_PER_JOB = 1 << 16 };

static size_t row_size(const StoredTexture *stored, int level)
{
    size_t size = gpu_format_row_size(&stored->format, mip_side(stored->width, level));
    return stored->pads_rows ? (size + 3) / 4 * 4 : size;
}

static size_t slice_size(const StoredTexture *stored, int level)
{
    return row_size(stored, level) * gpu_format_row_count(&stored->format, mip_side(stored->height, level));
}

size_t stored_level_size(const StoredTexture *stored, int level)
{
    return slice_size(stored, level) * mip_side(stored->depth, level);
}

bool stored_is_srgb(const StoredTexture *stored, bool usual)
{
    return gpu_format_takes_srgb(&stored->format) &&
           (stored->encoding == ENCODING_UNSTATED ? usual : stored->encoding == ENCODING_SRGB);
}

Unpacker unpacker_new(const StoredTexture *stored, bool srgb, Arena *scratch)
{
    const GpuFormat *format = &stored->format;
    bool bytes = format->codec == CODEC_PLAIN  ? plain_holds_bytes(format)
                 : format->codec == CODEC_ASTC ? srgb
                                               : format->codec >= CODEC_BC7 && format->codec <= CODEC_ETC2_ALPHA;
    return (Unpacker){stored, bytes ? PIXEL_BYTE : PIXEL_FLOAT,
                      format->codec == CODEC_ASTC ? astc_decoder_new(format, srgb, scratch) : NULL};
}

typedef struct {
    const GpuFormat *format;
    const uint8_t *blocks;
    size_t row_size;
    Image out;
} Rows;

// Inlined for each size of pixel, so that a whole block's rows are plain moves.
static inline __attribute__((always_inline)) void decode_block_row(const Rows *rows, int row, size_t pixel_size)
{
    const GpuFormat *format = rows->format;
    BlockDecoder *decode = format->codec == CODEC_BC7    ? bc7_decode
                           : format->codec == CODEC_BC6H ? bc6h_decode
                           : format->codec == CODEC_EAC  ? eac_decode
                                                         : etc2_decode;
    const uint8_t *block = rows->blocks + row * rows->row_size;
    size_t width = (size_t)rows->out.width, height = (size_t)min_int(rows->out.height - 4 * row, 4);
    uint8_t *corner = rows->out.bytes + 4 * (size_t)row * width * pixel_size;
    for (size_t x = 0; x < width; x += 4, block += format->size) {
        BlockTexels texels;
        decode(format, block, &texels);
        for (size_t y = 0; y < height; y++) {
            uint8_t *to = corner + (y * width + x) * pixel_size, *from = (uint8_t *)&texels + 4 * y * pixel_size;
            if (x + 4 <= width)
                memcpy(to, from, 4 * pixel_size);
            else
                memcpy(to, from, (width - x) * pixel_size);
        }
    }
}

static void decode_rows(void *context, int first, int end, int worker)
{
    (void)worker;
    const Rows *rows = context;
    for (int row = first; row < end; row++)
        if (rows->format->codec == CODEC_PLAIN)
            plain_decode_row(rows->format, rows->blocks + row * rows->row_size, &rows->out, row);
        else if (rows->out.format == PIXEL_BYTE)
            decode_block_row(rows, row, 4);
        else
            decode_block_row(rows, row, sizeof(Color));
}

static void swizzle(const Image *image, const char sources[4])
{
    static const char names[] = "rgba01";
    int from[4];
    for (int c = 0; c < 4; c++)
        from[c] = (int)(strchr(names, sources[c]) - names);
    for (size_t i = 0; i < image_pixel_count(image); i++)
        if (image->format == PIXEL_BYTE) {
            uint8_t *p = image->bytes + 4 * i, old[6] = {p[0], p[1], p[2], p[3], 0, 255};
            memcpy(p, (uint8_t[]){old[from[0]], old[from[1]], old[from[2]], old[from[3]]}, 4);
        } else {
            Color *p = image->colors + i;
            const float old[6] = {p->r, p->g, p->b, p->a, 0, 1};
            *p = (Color){old[from[0]], old[from[1]], old[from[2]], old[from[3]]};
        }
}

Image unpack_picture(const Unpacker *unpacker, StoredPlace place, void *pixels)
{
    const StoredTexture *stored = unpacker->stored;
    const GpuFormat *format = &stored->format;
    int level = place.level;
    const uint8_t *blocks =
        stored->levels[level] + place.layer * stored->layer_step[level] + place.slice * slice_size(stored, level);
    Image out = {mip_side(stored->width, level),
                 mip_side(stored->height, level),
                 unpacker->pixels,
                 .has_alpha = format->channels == 4 || *stored->swizzle,
                 .holds_codes =
                     unpacker->pixels == PIXEL_FLOAT && format->codec != CODEC_ASTC && gpu_format_takes_srgb(format),
                 .bytes = pixels};
    if (unpacker->astc) {
        astc_decode(unpacker->astc, blocks, &out);
    } else if (gpu_format_is_fractional(format)) {
        Texture view = {TEXELS_LINEAR_BLOCKS,
                        1,
                        {out.width},
                        {out.height},
                        .packing = format,
                        .blocks = blocks,
                        .is_signed = format->numbers == NUMBERS_SNORM};
        ISA_PICK(decode_fractions)(&view, 0, out.width * out.height, out.colors);
    } else {
        parallel_ranges(gpu_format_row_count(format, out.height),
                        divide_up(TEXELS_PER_JOB, out.width * format->block_height), decode_rows,
                        &(Rows){format, blocks, row_size(stored, level), out});
    }
    if (*stored->swizzle)
        swizzle(&out, stored->swizzle);
    return out;
}

Image stored_picture(const StoredTexture *stored, int layer, Arena *arena)
{
    Unpacker unpacker = unpacker_new(stored, stored_is_srgb(stored, true), arena);
    Image room = image_new(stored->width, stored->height, unpacker.pixels, arena);
    return unpack_picture(&unpacker, (StoredPlace){layer}, room.bytes);
}

Image stored_light(const StoredTexture *stored, int layer, Arena *arena)
{
    Image picture = stored_picture(stored, layer, arena);
    return ISA_PICK(convert_image)(&picture, PIXEL_FLOAT, stored_is_srgb(stored, true), false, arena);
}
