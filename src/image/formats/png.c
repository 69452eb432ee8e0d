#include "image/formats/png.h"

#include "base/text.h"
#include "image/formats/png_chunk.h"
#include "image/formats/png_rows.h"
#include "image/formats/png_strips.h"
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

// It goes before the last chunk, which is empty.
static Bytes with_comment(Bytes file, const char *comment, Arena *arena)
{
    Text entry = {arena};
    text_add_bytes(&entry, "Comment", sizeof "Comment");
    text_add(&entry, comment);
    uint8_t *start = NEW_UNSET(arena, uint8_t, file.size + PNG_CHUNK_OVERHEAD + entry.length);
    uint8_t *end =
        png_chunk_put(mempcpy(start, file.data, file.size - PNG_CHUNK_OVERHEAD), "tEXt", NULL, 0, text_bytes(&entry));
    return (Bytes){start, png_chunk_put(end, "IEND", NULL, 0, (Bytes){0}) - start};
}

static Bytes encode_small(const Image *image, Arena *arena)
{
    uint8_t *pixels = image->has_alpha ? image->bytes : arena_take(arena, image_pixel_count(image), 3);
    for (size_t i = 0; !image->has_alpha && i < image_pixel_count(image); i++)
        memcpy(pixels + 3 * i, image->bytes + 4 * i, 3);
    hook_arena = arena;
    int size = 0;
    const uint8_t *file = stbi_write_png_to_mem(pixels, 0, image->width, image->height, 3 + image->has_alpha, &size);
    return (Bytes){file, size};
}

static Bytes encode_fast(const Image *image, Arena *arena)
{
    const uint8_t kind[] = {8, image->has_alpha ? 6 : 2, 0, 0, 0}; // bits, RGBA or RGB, and no interlacing
    Bytes rows = png_compress_strips(image, arena);
    uint8_t *file = NEW_UNSET(arena, uint8_t, PNG_HEAD_SIZE + rows.size + 2 * PNG_CHUNK_OVERHEAD);
    uint8_t *end = mempcpy(file, "\x89PNG\r\n\x1a\n", PNG_SIGNATURE_SIZE);
    end = png_chunk_put(end, "IHDR", (uint32_t[]){image->width, image->height}, 2, (Bytes){kind, sizeof kind});
    end = png_chunk_put(end, "IDAT", NULL, 0, rows);
    return (Bytes){file, png_chunk_put(end, "IEND", NULL, 0, (Bytes){0}) - file};
}

Bytes png_encode(const Image *image, PngEffort effort, Arena *arena)
{
    assert(image->format == PIXEL_BYTE);
    Bytes file = effort == PNG_FAST ? encode_fast(image, arena) : encode_small(image, arena);
    return image->comment ? with_comment(file, image->comment, arena) : file;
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
    enum { ROOM_FOR_CONTROL = 128, LOOP_FOR_EVER = 0 };
    static const uint8_t keep_and_replace[2] = {0, 0}; // dispose_op and blend_op
    Bytes still = png_encode(image, PNG_FAST, arena);
    Bytes pixels = png_chunk_data(still.data + PNG_HEAD_SIZE); // its one IDAT

    uint8_t *part = NEW_UNSET(arena, uint8_t, still.size + ROOM_FOR_CONTROL), *end = part;
    if (index == 0) {
        end = mempcpy(end, still.data, PNG_HEAD_SIZE);
        end = png_chunk_put(end, "acTL", (uint32_t[]){count, LOOP_FOR_EVER}, 2, (Bytes){0});
    }
    // fcTL and fdAT chunks are numbered through the file. The first frame's pixels are a plain IDAT, with no number.
    uint32_t control[] = {max_int(2 * index - 1, 0), image->width, image->height, 0, 0, frame_delay(fps)};
    end = png_chunk_put(end, "fcTL", control, COUNT_OF(control), (Bytes){keep_and_replace, sizeof keep_and_replace});
    end = png_chunk_put(end, index ? "fdAT" : "IDAT", (uint32_t[]){2 * index}, index ? 1 : 0, pixels);
    if (index == count - 1)
        end = png_chunk_put(end, "IEND", NULL, 0, (Bytes){0});
    return (Bytes){part, end - part};
}
