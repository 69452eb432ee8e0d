#include "base/parallel.h"
#include "image/formats/png.h"
#include "image/formats/png_chunk.h"
#include "image/read.h"
#include "image/write.h"
#include "support/pictures.h"
#include <stb/stb_image.h>

static Image decode(const void *data, size_t size)
{
    return picture_read(scratch_write_bytes("picture", data, size));
}

static const char *refusal(Bytes file)
{
    Report report = {0};
    Image image;
    assert_false(image_decode(file, "picture", test_arena(), &image, &report));
    assert_int_equal(report.status, STATUS_BAD_INPUT);
    assert_contains(report.text, "picture: ");
    return test_printf("%s", report.text);
}

#define TEXT(literal) ((Bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

static void assert_same_pixels(const Image *got, const Image *expected)
{
    assert_int_equal(got->width, expected->width);
    assert_int_equal(got->height, expected->height);
    assert_int_equal(got->format, expected->format);
    for (int y = 0; y < got->height; y++)
        for (int x = 0; x < got->width; x++)
            for (int channel = 0; channel < 3 + got->has_alpha; channel++)
                assert_near(picture_value(got, x, y, channel), picture_value(expected, x, y, channel), 0);
}

TEST(every_format_gives_back_what_was_written)
{
    static const char *const names[] = {"a.png", "a.APNG", "a.exr", "a.pfm"};
    static const int sizes[][2] = {{1, 1}, {7, 17}, {520, 170}};
    for (int i = 0; i < COUNT_OF(names); i++) {
        for (int variant = 0; variant < 2 * COUNT_OF(sizes); variant++) {
            const char *path = scratch_path(names[i]);
            ImageFileType type = image_file_type(path);
            Image image = noise_picture(sizes[variant / 2][0], sizes[variant / 2][1], image_file_pixels(type), 9, i);
            image.has_alpha = variant % 2;
            memset(image.bytes, 0, 2 * image_pixel_count(&image)); // a part that compresses
            Report report = {0};
            assert_true(image_write(path, &image, test_arena(), &report));
            Image back = picture_read(path);
            assert_int_equal(back.has_alpha, image.has_alpha && type != IMAGE_FILE_PFM);
            assert_same_pixels(&back, &image);
        }
    }
}

// stb reads the file by itself, so a mistake that our writer and reader share would show.
TEST(quick_pngs_of_any_texture_are_read_back_by_another_decoder)
{
    for (uint32_t seed = 0; seed < 60; seed++) {
        int width = 1 + (int)(700 * RANDOM(seed, 1) * RANDOM(seed, 2)), height = 1 + (int)(200 * RANDOM(seed, 3));
        Image image = noise_picture(width, height, PIXEL_BYTE, 1, seed);
        image.has_alpha = seed % 2;
        float rarity = (float[]){1, 0.3f, 0.01f, 0.0003f, 0}[seed % 5];
        for (uint32_t i = 0; i < 4 * image_pixel_count(&image); i++)
            if (RANDOM(seed, i, 4) >= rarity || (i % 4 == 3 && !image.has_alpha))
                image.bytes[i] = i % 4 == 3 ? 255 : (uint8_t)(i / 4 % width / 9);
        Bytes file = png_encode(&image, PNG_FAST, test_arena());
        uint8_t *theirs = stbi_load_from_memory(file.data, (int)file.size, &width, &height, &(int){0}, 4);
        assert_non_null(theirs);
        assert_memory_equal(theirs, image.bytes, 4 * image_pixel_count(&image));
        stbi_image_free(theirs);
        assert_memory_equal(picture_read(scratch_write_bytes("it.png", file.data, file.size)).bytes, image.bytes,
                            4 * image_pixel_count(&image));
    }
}

TEST(png_bytes_do_not_depend_on_the_threads)
{
    Image image = noise_picture(700, 500, PIXEL_BYTE, 0, 1);
    for (size_t i = 0; i < 4 * image_pixel_count(&image); i++)
        image.bytes[i] &= 0x81;
    parallel_set_threads(1);
    Bytes alone = png_encode(&image, PNG_FAST, test_arena());
    parallel_set_threads(3);
    Bytes together = png_encode(&image, PNG_FAST, test_arena()), small = png_encode(&image, PNG_SMALL, test_arena());
    parallel_set_threads(0);
    assert_int_equal(alone.size, together.size);
    assert_memory_equal(alone.data, together.data, alone.size);
    assert_true(small.size < alone.size);
    Image back = decode(small.data, small.size);
    assert_same_pixels(&back, &image);
}

TEST(apng_frames_are_numbered_and_timed)
{
    Image image = noise_picture(5, 3, PIXEL_BYTE, 0, 1);
    const char *types = "";
    uint32_t sequence = 0;
    for (int frame = 0; frame < 3; frame++) {
        Bytes part = apng_encode_frame(&image, frame, 3, 30000.0 / 1001, test_arena());
        for (size_t at = frame ? 0 : PNG_SIGNATURE_SIZE; at < part.size;) {
            const uint8_t *chunk = part.data + at;
            Bytes data = png_chunk_data(chunk);
            types = test_printf("%s%.4s ", types, chunk + 4);
            assert_int_equal(png_chunk_checksum(chunk), get_big_endian(data.data + data.size));
            if (chunk[4] == 'f')
                assert_int_equal(get_big_endian(data.data), sequence++);
            if (png_chunk_is(chunk, "fcTL"))
                assert_int_equal(get_big_endian(data.data + 20), 1001 << 16 | 30000);
            at += PNG_CHUNK_OVERHEAD + data.size;
        }
    }
    assert_string_equal(types, "IHDR acTL fcTL IDAT IDAT fcTL fdAT fdAT fcTL fdAT fdAT IEND ");
}

// The checksum is of ImageMagick's decoding of the same files, to 16-bit RGBA.
TEST(pngsuite_loads_to_the_right_values)
{
    Strings files = path_matches(test_printf("%s/*.png", shared_path("data/pngsuite/valid")), test_arena());
    assert_int_equal(files.count, 161);
    uint32_t checksum = 0;
    for (int i = 0; i < files.count; i++) {
        Image image = picture_read(files.items[i]);
        assert_int_equal(image.holds_codes, strstr(files.items[i], "16.png") != NULL);
        for (int at = 0; at < 4 * image.width * image.height; at++) {
            uint16_t code =
                (uint16_t)rint(picture_value(&image, at / 4, 0, at % 4) * (image.holds_codes ? 65535 : 257));
            checksum = libdeflate_crc32(checksum, &code, sizeof code);
        }
    }
    assert_int_equal(checksum, 0xa483aff5);
}

TEST(pngsuite_corrupt_files_are_refused)
{
    Strings files = path_matches(test_printf("%s/*.png", shared_path("data/pngsuite/corrupt")), test_arena());
    assert_int_equal(files.count, 14);
    for (int i = 0; i < files.count; i++)
        refusal(read_bytes(files.items[i]));
}

// The C++ OpenEXR library wrote these. Channel k holds 64k + x/4 + y at pixel (x, y) of the display window.
TEST(exr_files_of_other_writers_load)
{
    static const struct {
        const char *name;
        int channels, shift; // of the data window, right and up
    } files[] = {{"half_rgba_zip", 4},
                 {"half_rgb_piz", 3},
                 {"float_rgb_tiled", 3},
                 {"half_layer_shifted", 3, 3},
                 {"float_depth_plain", 1}};
    for (int i = 0; i < COUNT_OF(files); i++) {
        Image image = picture_read(test_printf("tests/data/exr/%s.exr", files[i].name));
        assert_true(image.width == 20 && image.height == 35 && image.has_alpha == (files[i].channels == 4));
        for (int at = 0; at < 4 * 20 * 35; at++) {
            int channel = at % 4, x = at / 4 % 20, y = at / 80;
            bool has_data = x >= files[i].shift && y < 35 - files[i].shift;
            double stored = has_data ? 64 * (channel % files[i].channels) + x / 4.0 + y : 0;
            assert_near(picture_value(&image, x, y, channel), channel == 3 && !image.has_alpha ? 1 : stored, 0);
        }
    }
    assert_contains(refusal(read_bytes("tests/data/exr/half_dwaa.exr")), "DWAA");
}

static const char big_endian_pfm[] = "Pf\r\n1 2\r\n1.0\r\n\x3f\x80\0\0\x40\0\0\0";
static const char run_length_hdr[] =
    "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n\2\2\0\x08\x88\x80\x88\x40\x88\x20\x88\x82";
static const char plain_tga[] = "\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x18\0\1\2\3\4\5\6";

TEST(a_radiance_file_is_divided_by_every_exposure_that_it_has_had)
{
    static const char file[] = "#?RADIANCE\nEXPOSURE=2.5e-1\nFORMAT=32-bit_rle_rgbe\nEXPOSURE= 16\nEXPOSURE=0\n"
                               "COLORCORR=1 0.5 2\n#EXPOSURE=9\n\n-Y 1 +X 1\n\x80\x40\x20\x82";
    Color color = decode(file, sizeof file - 1).colors[0];
    assert_near(color.r, 2.0 / 4, 1e-6);
    assert_near(color.g, 1.0 / 4 / 0.5, 1e-6);
    assert_near(color.b, 0.5 / 4 / 2, 1e-6);
}

TEST(small_files_made_by_hand_load)
{
    Image pfm = decode(big_endian_pfm, sizeof big_endian_pfm - 1);
    assert_memory_equal(pfm.colors, ((Color[]){{2, 2, 2, 1}, {1, 1, 1, 1}}), 2 * sizeof(Color));
    Image hdr = decode(run_length_hdr, sizeof run_length_hdr - 1);
    assert_memory_equal(&hdr.colors[7], (&(Color){2, 1, 0.5f, 1}), sizeof(Color));
    Image tga = decode(plain_tga, sizeof plain_tga - 1);
    assert_memory_equal(tga.bytes, "\3\2\1\xff\6\5\4\xff", 8);
}

TEST(a_file_cut_anywhere_is_refused)
{
    Image image = noise_picture(4, 4, PIXEL_BYTE, 0, 1);
    Bytes files[] = {png_encode(&image, PNG_FAST, test_arena()), read_bytes("tests/data/exr/half_rgba_zip.exr"),
                     TEXT("Pf\n1 2\n-1\n12345678"), TEXT(run_length_hdr), TEXT(plain_tga)};
    for (int i = 0; i < COUNT_OF(files); i++)
        for (size_t size = 0; size < files[i].size; size++)
            refusal((Bytes){files[i].data, size});
}

TEST(damaged_piz_data_is_bad_input_and_not_a_lack_of_memory)
{
    enum { HEADER_SIZE = 400 };
    Bytes file = read_bytes("tests/data/exr/half_rgb_piz.exr");
    int refused = 0;
    for (uint32_t i = 0; i < 100; i++) {
        uint8_t *damaged = arena_copy(test_arena(), file.data, file.size, 1);
        damaged[HEADER_SIZE + (size_t)(RANDOM(i) * (float)(file.size - HEADER_SIZE))] ^= 0xff;
        Report report = {0};
        Image image;
        image_decode((Bytes){damaged, file.size}, "picture", test_arena(), &image, &report);
        refused += report.status == STATUS_BAD_INPUT;
    }
    assert_true(refused > 0);
}

TEST(refusals_name_their_cause)
{
    assert_contains(refusal(TEXT("PF\n100000 100000\n-1\n")), "the limit is 16384");
    assert_contains(refusal(TEXT("PF\n0 4\n-1\n")), "no pixels");
    assert_contains(refusal(TEXT("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 20000 +X 8\n")), "the limit is 16384");
    assert_contains(refusal(TEXT("version https://git-lfs.github.com/spec/v1\noid sha256:0\n")), "git lfs pull");

    Image image = noise_picture(4, 4, PIXEL_BYTE, 0, 1);
    Bytes file = png_encode(&image, PNG_FAST, test_arena());
    uint8_t *header = (uint8_t *)file.data + PNG_SIGNATURE_SIZE;
    png_chunk_put(header, "IHDR", (uint32_t[]){16000, 16000}, 2, TEXT("\x08\6\0\0\0"));
    assert_contains(refusal(file), "too little data");

    Report report = {0};
    assert_false(image_write(scratch_path("a.jpg"), &image, test_arena(), &report));
    assert_contains(report.text, ".png");
}
