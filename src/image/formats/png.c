#include "image/formats/png.h"

#include "base/text.h"
#include "image/formats/png_chunk.h"
#include "image/formats/png_rows.h"
#include "image/formats/zlib_stream.h"
#include <assert.h>

// stb's hooks take no context.
static _Thread_local Arena *hook_arena;

static uint8_t *compress_rows(const uint8_t *rows, int size, int *packed_size, int quality)
{
    (void)quality;
    Bytes plain = {rows, size};
    Bytes packed = zlib_stream(plain, ZLIB_SMALL, hook_arena);
    *packed_size = (int)packed.size;
    return (uint8_t *)packed.data;
}

#define STBIW_MALLOC(size) arena_take(hook_arena, size, 1)
#define STBIW_FREE(memory) (void)(memory)
#define STBIW_REALLOC(memory, size) NULL // only stb's own compressor would call it
#define STBIW_ZLIB_COMPRESS compress_rows
#define STBIW_CRC32(data, size) libdeflate_crc32(0, data, size)
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

// Left alone, stb tries five filters on every row. Sub alone does nearly as well on rendered pictures.
__attribute__((constructor)) static void fix_filter(void)
{
    stbi_write_force_png_filter = PNG_FILTER_SUB;
}

// All but the last chunk.
static void add_small(Pieces *file, const Image *image, Arena *arena)
{
    uint8_t *pixels = image->has_alpha ? image->bytes : arena_take(arena, image_pixel_count(image), 3);
    for (size_t i = 0; !image->has_alpha && i < image_pixel_count(image); i++)
        memcpy(pixels + 3 * i, image->bytes + 4 * i, 3);
    hook_arena = arena;
    int size = 0;
    const uint8_t *whole = stbi_write_png_to_mem(pixels, 0, image->width, image->height, 3 + image->has_alpha, &size);
    ARRAY_PUSH(arena, file, (Bytes){whole, size - PNG_CHUNK_OVERHEAD});
}

static void add_head(Pieces *file, const Image *image, Arena *arena)
{
    const uint8_t kind[] = {8, image->has_alpha ? 6 : 2, 0, 0, 0}; // bits, RGBA or RGB, and no interlacing
    const uint32_t size[] = {image->width, image->height};
    ARRAY_PUSH(arena, file, bytes_of_string("\x89PNG\r\n\x1a\n"));
    ARRAY_PUSH(arena, file, png_chunk_new("IHDR", size, COUNT_OF(size), (Bytes){kind, sizeof kind}, arena));
}

Pieces png_pieces(const Image *image, PngEffort effort, Arena *arena)
{
    assert(image->format == PIXEL_BYTE);
    Pieces file = {0};
    if (effort == PNG_FAST) {
        add_head(&file, image, arena);
        png_add_strips(&file, image, 0, arena);
    } else {
        add_small(&file, image, arena);
    }
    if (image->comment) {
        Text entry = {arena};
        text_add_bytes(&entry, "Comment", sizeof "Comment");
        text_add(&entry, image->comment);
        ARRAY_PUSH(arena, &file, png_chunk_new("tEXt", NULL, 0, text_bytes(&entry), arena));
    }
    ARRAY_PUSH(arena, &file, png_chunk_new("IEND", NULL, 0, (Bytes){0}, arena));
    return file;
}

static Bytes joined(Pieces pieces, Arena *arena)
{
    size_t size = 0;
    for (int i = 0; i < pieces.count; i++)
        size += pieces.items[i].size;
    uint8_t *whole = NEW_UNSET(arena, uint8_t, size), *end = whole;
    for (int i = 0; i < pieces.count; i++)
        end = mempcpy(end, pieces.items[i].data, pieces.items[i].size);
    return (Bytes){whole, size};
}

Bytes png_encode(const Image *image, PngEffort effort, Arena *arena)
{
    return joined(png_pieces(image, effort, arena), arena);
}

// A frame's duration as APNG states it: a fraction of two 16-bit numbers, here side by side. It is the last convergent
// of 1/fps that fits, so 30 and 30000/1001 frames a second are exact.
static uint32_t frame_delay(double fps)
{
    double rest = clamp_double(1 / fps, 1.0 / UINT16_MAX, UINT16_MAX);
    Vec2 before = {0, 1}, best = {1, 0};
    for (;;) {
        double whole = floor(rest + 1e-9);
        double top = whole * best.x + before.x, bottom = whole * best.y + before.y;
        if (top > UINT16_MAX || bottom > UINT16_MAX)
            return (uint32_t)best.x << 16 | (uint32_t)best.y;
        before = best;
        best = (Vec2){(float)top, (float)bottom};
        rest = 1 / max_double(rest - whole, 1e-9);
    }
}

Bytes apng_encode_frame(const Image *image, int index, int count, double fps, Arena *arena)
{
    enum { LOOP_FOR_EVER = 0 };
    static const uint8_t keep_and_replace[2] = {0, 0}; // dispose_op and blend_op
    Pieces part = {0};
    if (index == 0) {
        add_head(&part, image, arena);
        ARRAY_PUSH(arena, &part, png_chunk_new("acTL", (uint32_t[]){count, LOOP_FOR_EVER}, 2, (Bytes){0}, arena));
    }
    // fcTL and fdAT chunks are numbered through the file. The first frame's pixels are plain IDAT, with no number.
    uint32_t number = index ? 1 + (uint32_t)(index - 1) * (png_strip_chunk_count(image) + 1) : 0;
    uint32_t control[] = {number, image->width, image->height, 0, 0, frame_delay(fps)};
    Bytes operations = {keep_and_replace, sizeof keep_and_replace};
    ARRAY_PUSH(arena, &part, png_chunk_new("fcTL", control, COUNT_OF(control), operations, arena));
    png_add_strips(&part, image, index ? number + 1 : 0, arena);
    if (index == count - 1)
        ARRAY_PUSH(arena, &part, png_chunk_new("IEND", NULL, 0, (Bytes){0}, arena));
    return joined(part, arena);
}
