// Our own decoders of the usual JPEGs and PNGs, held against stb_image.
#include "base/text.h"
#include "image/formats/png_chunk.h"
#include "image/formats/zlib_stream.h"
#include "image/read.h"
#include "image/texture_file.h"
#include "support/isas.h"
#include "support/pictures.h"
#include <stb/stb_image.h>

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

static const char *const usual_jpegs[] = {"grey", "progressive_420", "progressive_grey", "progressive_restarts",
                                          "restarts_wide_steps"};

static Bytes jpeg_named(const char *name)
{
    return read_bytes(test_printf("tests/data/jpeg/%s.jpg", name));
}

// Only our own decoders make a picture as a texture's top level.
static void assert_as_stb(Bytes file, bool by_us)
{
    int width, height, channels;
    uint8_t *theirs = stbi_load_from_memory(file.data, (int)file.size, &width, &height, &channels, 4);
    assert_non_null(theirs);
    arena_adopt(test_arena(), theirs, stbi_image_free);
    FOR_EACH_ISA (isa) {
        Report report = {0};
        TextureFile ours;
        assert_true(texture_file_read("picture", file, test_arena(), test_arena(), &ours, &report));
        assert_int_equal(ours.image.top_of != NULL, by_us);
        assert_int_equal(ours.image.width, width);
        assert_int_equal(ours.image.height, height);
        assert_int_equal(ours.image.has_alpha, channels % 2 == 0);
        assert_memory_equal(ours.image.bytes, theirs, 4 * image_pixel_count(&ours.image));
    }
}

static void add_bytes(void *text, void *bytes, int size)
{
    text_add_bytes(text, bytes, (size_t)size);
}

TEST(sequential_jpegs_of_any_size_and_quality)
{
    for (uint32_t seed = 0; seed < 80; seed++) {
        int width = 1 + (int)(300 * RANDOM(seed, 1) * RANDOM(seed, 2)), height = 1 + (int)(70 * RANDOM(seed, 3));
        Image image = noise_picture(width, height, PIXEL_BYTE, 1, seed);
        for (size_t i = 0; i < 4 * image_pixel_count(&image); i++)
            image.bytes[i] = (uint8_t)((image.bytes[i] >> seed % 8) + i / 4 % width * (i % 4));
        int quality = seed % 2 ? 91 + (int)seed % 10 : 1 + (int)(89 * RANDOM(seed, 4)); // 4:4:4 above 90
        Text file = {test_arena()};
        assert_true(stbi_write_jpg_to_func(add_bytes, &file, width, height, 4, image.bytes, quality));
        assert_as_stb(text_bytes(&file), true);
    }
}

TEST(progressive_jpegs_and_restarts)
{
    for (int i = 0; i < COUNT_OF(usual_jpegs); i++)
        assert_as_stb(jpeg_named(usual_jpegs[i]), true);
    assert_as_stb(jpeg_named("unusual_422"), false);
    assert_as_stb(jpeg_named("unusual_rgb"), false);
}

TEST(a_jpeg_that_is_cut_anywhere_is_refused)
{
    for (int i = 0; i < COUNT_OF(usual_jpegs); i++) {
        Bytes file = jpeg_named(usual_jpegs[i]);
        for (size_t size = 3; size < file.size - 2; size += 23) {
            Report report = {0};
            Bytes part = {arena_copy(test_arena(), file.data, size, 1), size};
            assert_false(image_decode(part, "picture", test_arena(), &(Image){0}, &report));
            assert_int_equal(report.status, STATUS_BAD_INPUT);
        }
    }
}

// Any bytes are sound rows, but for their filters.
TEST(pngs_of_every_filter_and_pixel_size)
{
    static const uint8_t types[] = {0, 4, 2, 6, 3}, sizes[] = {1, 2, 3, 4, 1};
    for (uint32_t seed = 0; seed < 100; seed++) {
        uint32_t size[] = {1 + (int)(90 * RANDOM(seed, 1) * RANDOM(seed, 2)), 1 + (int)(50 * RANDOM(seed, 3))};
        size_t step = 1 + (size_t)size[0] * sizes[seed % 5];
        uint8_t *rows = NEW(test_arena(), uint8_t, step * size[1] + 768);
        for (uint32_t i = 0; i < step * size[1] + 768; i++)
            rows[i] = (uint8_t)(RANDOM(seed, i, 4) * (i % step ? 256 >> seed % 7 : 5));
        Bytes packed = zlib_stream((Bytes){rows, step * size[1]}, ZLIB_STORED, test_arena());
        uint8_t *file = NEW(test_arena(), uint8_t, packed.size + 1024);
        memcpy(file, "\x89PNG\r\n\x1a\n", PNG_SIGNATURE_SIZE + 1);
        uint8_t *end =
            png_chunk_put(file + PNG_SIGNATURE_SIZE, "IHDR", size, 2, (Bytes){(uint8_t[5]){8, types[seed % 5]}, 5});
        if (types[seed % 5] == 3)
            end = png_chunk_put(end, "PLTE", NULL, 0, (Bytes){rows + step * size[1], 768});
        end = png_chunk_put(png_chunk_put(end, "IDAT", NULL, 0, packed), "IEND", NULL, 0, (Bytes){0});
        assert_as_stb((Bytes){file, end - file}, true);
    }
}
