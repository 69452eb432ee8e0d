// TGA, PNM, PSD, TIFF and WebP, and the formats that are refused by name.
#include "support/gltf.h"
#include "support/pictures.h"

#define TEXT(literal) ((Bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

static Image decode(Bytes file)
{
    return picture_read(scratch_write_bytes("picture", file.data, file.size));
}

static const char *refusal(Bytes file)
{
    Report report = {0};
    Image image;
    assert_false(image_decode(file, "picture", test_arena(), &image, &report));
    assert_int_equal(report.status, STATUS_BAD_INPUT);
    return test_printf("%s", report.text);
}

static void assert_pixels(Bytes file, Bytes pixels)
{
    Image image = decode(file);
    assert_int_equal(image.format, PIXEL_BYTE);
    assert_int_equal(4 * image_pixel_count(&image), pixels.size);
    assert_memory_equal(image.bytes, pixels.data, pixels.size);
}

// Of 2 × 2 pixels.
#define TGA(kind, bits, descriptor) "\0\0" kind "\0\0\0\0\0\0\0\0\0\2\0\2\0" bits descriptor
#define GREY(value) value value value "\xff"

TEST(a_tga_starts_in_any_corner)
{
    Bytes upright = TEXT(GREY("\1") GREY("\2") GREY("\3") GREY("\4"));
    assert_pixels(TEXT(TGA("\3", "\x08", "\x20") "\1\2\3\4"), upright);
    assert_pixels(TEXT(TGA("\3", "\x08", "\x30") "\2\1\4\3"), upright);
    assert_pixels(TEXT(TGA("\3", "\x08", "\x00") "\3\4\1\2"), upright);
    assert_pixels(TEXT(TGA("\x0b", "\x08", "\x10") "\x80\4\2\3\2\1"), upright); // runs that cross rows
}

TEST(a_tga_palette_may_start_at_any_index)
{
#define PALETTE_FROM_5                           \
    "\0\1\1\5\0\2\0\x18\0\0\0\0\2\0\1\0\x08\x20" \
    "\1\2\3\4\5\6"
    assert_pixels(TEXT(PALETTE_FROM_5 "\6\5"), TEXT("\6\5\4\xff\3\2\1\xff"));
    assert_contains(refusal(TEXT(PALETTE_FROM_5 "\6\4")), "outside its palette");
}

TEST(a_tga_has_alpha_unless_it_is_only_padding)
{
    assert_pixels(TEXT(TGA("\x0a", "\x10", "\x21") "\x82\x00\xfc\0\x1f\0"),
                  TEXT("\xff\0\0\xff\xff\0\0\xff\xff\0\0\xff\0\0\xff\0"));
    assert_int_equal(decode(TEXT(TGA("\x0a", "\x20", "\0") "\x83\1\2\3\x40")).bytes[3], 0x40);
    assert_int_equal(decode(TEXT(TGA("\x0a", "\x20", "\0") "\x83\1\2\3\0")).bytes[3], 255);
    assert_int_equal(decode(TEXT(TGA("\x0a", "\x20", "\x08") "\x83\1\2\3\0")).bytes[3], 0);
}

TEST(a_pnm_sample_is_a_share_of_the_maximum)
{
    assert_pixels(TEXT("P6 1 1 15\n\x0f\5\0"), TEXT("\xff\x55\0\xff"));
    assert_pixels(TEXT("P3 # text\n1 1 # more\n3\n3 1\n0"), TEXT("\xff\x55\0\xff"));
    assert_pixels(TEXT("P5 1 1 255\r\n\7"), TEXT(GREY("\7")));
    assert_pixels(TEXT("P1 2 1 10"), TEXT(GREY("\0") GREY("\xff")));
    assert_pixels(TEXT("P4 1 2\n\x80\x7f"), TEXT(GREY("\0") GREY("\xff")));
    assert_pixels(TEXT("P7\nWIDTH 1\nHEIGHT 1\nDEPTH 2\nMAXVAL 5\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n\1\2"),
                  TEXT("333f"));
    Image deep = decode(TEXT("P5 1 1 1000\n\1\2"));
    assert_true(deep.holds_codes);
    assert_near(deep.colors->g, 0.258, 1e-7);
    assert_near(decode(TEXT("P5 1 1 100\n\x19")).colors->r, 0.25, 0);
    assert_contains(refusal(TEXT("P5 1 1 15\n\x10")), "above the header's maximum");
    assert_contains(refusal(TEXT("P2 2 1 9\n1   ")), "missing");
}

typedef struct {
    int bits, samples, photometric, sample_format, extra, orientation;
} TiffKind;

// Of 2 × 1 pixels.
static Bytes tiff_of(TiffKind kind, Bytes data)
{
    const uint32_t tags[][2] = {{256, 2},
                                {257, 1},
                                {258, kind.bits},
                                {259, 1},
                                {262, kind.photometric},
                                {273, 256},
                                {274, max_int(kind.orientation, 1)},
                                {277, kind.samples},
                                {279, (uint32_t)data.size},
                                {338, kind.extra},
                                {339, max_int(kind.sample_format, 1)}};
    uint8_t *file = NEW(test_arena(), uint8_t, 256 + data.size), *entry = mempcpy(file, "II*\0\x08\0\0\0\0", 10);
    for (int i = 0; i < COUNT_OF(tags); i++)
        if (tags[i][0] != 338 || kind.extra)
            entry = mempcpy(entry, (uint32_t[]){tags[i][0] | 3 << 16, 1, tags[i][1]}, 12), file[8]++;
    memcpy(file + 256, data.data, data.size);
    return (Bytes){file, 256 + data.size};
}

TEST(a_tiff_keeps_its_depth_and_is_turned_upright)
{
    assert_pixels(tiff_of((TiffKind){8, 4, 2, .extra = 2}, TEXT("\1\2\3\4\5\6\7\0")), TEXT("\1\2\3\4\5\6\7\0"));
    assert_pixels(tiff_of((TiffKind){8, 2, 1, .extra = 1}, TEXT("\x11\x33\0\0")), TEXT("\x55\x55\x55\x33\0\0\0\0"));
    assert_pixels(tiff_of((TiffKind){1, 1, 0, .orientation = 2}, TEXT("\x80")), TEXT(GREY("\xff") GREY("\0")));
    Image deep = decode(tiff_of((TiffKind){16, 1, 1, .orientation = 8}, TEXT("\1\0\xff\xff")));
    assert_true(deep.holds_codes && deep.width == 1);
    assert_near(deep.colors[1].b, 1 / 65535.0, 1e-12);
    Image light = decode(tiff_of((TiffKind){32, 1, 1, 3}, (Bytes){(const uint8_t *)(float[]){-2, 300}, 8}));
    assert_false(light.holds_codes);
    assert_near(light.colors[1].r, 300, 0);
    assert_contains(refusal(tiff_of((TiffKind){16, 1, 1, 2}, TEXT("1234"))), "signed");
    Bytes cut = tiff_of((TiffKind){8, 3, 2}, TEXT("123456"));
    assert_contains(refusal((Bytes){cut.data, cut.size - 2}), "cannot read the picture");
}

// Of 2 × 1 pixels, up to the section of the layers.
#define PSD(channels, depth, mode) \
    "8BPS\0\1\0\0\0\0\0\0\0" channels "\0\0\0\1\0\0\0\2\0" depth "\0" mode "\0\0\0\0\0\0\0\0"
#define NO_LAYERS "\0\0\0\0"

TEST(a_psd_gives_its_merged_picture)
{
    assert_pixels(TEXT(PSD("\3", "\x08", "\3") NO_LAYERS "\0\0\1\2\3\4\5\6"), TEXT("\1\3\5\xff\2\4\6\xff"));
    // Runs, of a grey and an alpha of 0.2. As the layers' transparency, that has turned black into 204.
#define RUNS "\0\1\0\3\0\2\1\xcc\xff\xff\x33"
    assert_pixels(TEXT(PSD("\2", "\x08", "\1") NO_LAYERS RUNS), TEXT("\xcc\xcc\xcc\x33\xff\xff\xff\x33"));
    Bytes clear = TEXT(PSD("\2", "\x08", "\1") "\0\0\0\6\0\0\0\2\xff\xff" RUNS);
    assert_pixels(clear, TEXT("\0\0\0\x33\xff\xff\xff\x33"));
    assert_pixels(TEXT(PSD("\2", "\x08", "\1") "\0\0\0\6\0\0\0\2\xff\xff\0\0\1\xff\x33\x33"),
                  TEXT("\1\1\1\x33\xff\xff\xff\x33"));
    for (size_t size = 6; size < clear.size; size++)
        assert_contains(refusal((Bytes){clear.data, size}), "cannot read the picture");

    Image deep = decode(TEXT(PSD("\1", "\x10", "\1") NO_LAYERS "\0\0\x12\x34\xff\xff"));
    assert_true(deep.holds_codes && deep.colors[0].b == 0x1234 / 65535.0f && deep.colors[1].r == 1);
}

// By cwebp -lossless -exact.
static const char webp[] = "RIFF4\0\0\0WEBPVP8L'\0\0\0/\1\0\0\x10\x0f@ i\x8b\xb7\xfd\4\x92\xb6x\xdbO i\x8b\xb7\xfd"
                           "d\3\x14\x85\xff\x1f\xb6"
                           "Dn\xff\x8f\nD\xf4?\0\0";

TEST(webp_is_read)
{
    assert_pixels(TEXT(webp), TEXT("\1\2\3\4\5\6\7\xff"));
    assert_contains(refusal((Bytes){(const uint8_t *)webp, 44}), "WebP");
}

TEST(known_formats_are_named_with_the_way_to_convert_them)
{
    assert_contains(refusal(TEXT("sB\x13\0M\0......")), "basisu -unpack");
    assert_contains(refusal(TEXT("\0\0\0 ftypavif....")), "an AVIF file");
    assert_contains(refusal(TEXT("\xff\x0a......")), "JPEG XL");
    assert_contains(refusal(TEXT("8BPS\0\1\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\x08\0\4..")), "PSD");
    assert_contains(refusal(TEXT("BM............(\0\0\0\1\0\0\0\1\0\0\0\1\0\x08\0\1\0\0\0")), "run-length BMP");
}
