#include "image/gpu/format.h"

#include "base/report.h"
#include <stdlib.h>
#include <string.h>

static const GpuFormat block_formats[] = {
    {"bc1_rgb", CODEC_BC1_OPAQUE, NUMBERS_UNORM, {{131, 132}, {0}, {0x83f0, 0x8c4c}}, 8, 3},
    {"bc1", CODEC_BC1, NUMBERS_UNORM, {{133, 134}, {71, 72}, {0x83f1, 0x8c4d}}, 8, 4},
    {"bc2", CODEC_BC2, NUMBERS_UNORM, {{135, 136}, {74, 75}, {0x83f2, 0x8c4e}}, 16, 4},
    {"bc3", CODEC_BC3, NUMBERS_UNORM, {{137, 138}, {77, 78}, {0x83f3, 0x8c4f}}, 16, 4},
    {"bc4", CODEC_BC4_BC5, NUMBERS_UNORM, {{139}, {80}, {0x8dbb}}, 8, 1},
    {"bc4_signed", CODEC_BC4_BC5, NUMBERS_SNORM, {{140}, {81}, {0x8dbc}}, 8, 1},
    {"bc5", CODEC_BC4_BC5, NUMBERS_UNORM, {{141}, {83}, {0x8dbd}}, 16, 2},
    {"bc5_signed", CODEC_BC4_BC5, NUMBERS_SNORM, {{142}, {84}, {0x8dbe}}, 16, 2},
    {"bc6h", CODEC_BC6H, NUMBERS_UFLOAT, {{143}, {95}, {0x8e8f}}, 16, 3},
    {"bc6h_signed", CODEC_BC6H, NUMBERS_SFLOAT, {{144}, {96}, {0x8e8e}}, 16, 3},
    {"bc7", CODEC_BC7, NUMBERS_UNORM, {{145, 146}, {98, 99}, {0x8e8c, 0x8e8d}}, 16, 4},
    {"etc2_rgb", CODEC_ETC2, NUMBERS_UNORM, {{147, 148}, {0}, {0x9274, 0x9275}}, 8, 3},
    {"etc2_rgb_a1", CODEC_ETC2_PUNCHED, NUMBERS_UNORM, {{149, 150}, {0}, {0x9276, 0x9277}}, 8, 4},
    {"etc2_rgba", CODEC_ETC2_ALPHA, NUMBERS_UNORM, {{151, 152}, {0}, {0x9278, 0x9279}}, 16, 4},
    {"eac_r", CODEC_EAC, NUMBERS_UNORM, {{153}, {0}, {0x9270}}, 8, 1},
    {"eac_r_signed", CODEC_EAC, NUMBERS_SNORM, {{154}, {0}, {0x9271}}, 8, 1},
    {"eac_rg", CODEC_EAC, NUMBERS_UNORM, {{155}, {0}, {0x9272}}, 16, 2},
    {"eac_rg_signed", CODEC_EAC, NUMBERS_SNORM, {{156}, {0}, {0x9273}}, 16, 2},
};

// Every API numbers them in this order.
static const struct {
    const char *name, *hdr_name;
    int width, height;
} astc_footprints[] = {
#define ASTC(w, h)                                        \
    {                                                     \
        "astc_" #w "x" #h, "astc_" #w "x" #h "_hdr", w, h \
    }
    ASTC(4, 4), ASTC(5, 4),  ASTC(5, 5),  ASTC(6, 5),  ASTC(6, 6),   ASTC(8, 5),   ASTC(8, 6),
    ASTC(8, 8), ASTC(10, 5), ASTC(10, 6), ASTC(10, 8), ASTC(10, 10), ASTC(12, 10), ASTC(12, 12),
};

// OpenGL describes these by their channels and type instead.
static const struct {
    const char *layout;
    Numbers numbers;
    uint32_t vulkan[2], dxgi[2];
} plain_formats[] = {
    {"r8g8b8a8", NUMBERS_UNORM, {37, 43}, {28, 29}},
    {"r8g8b8a8", NUMBERS_UNORM, {51, 57}},
    {"b8g8r8a8", NUMBERS_UNORM, {44, 50}, {87, 91}},
    {"b8g8r8x8", NUMBERS_UNORM, {0}, {88, 93}},
    {"r8g8b8", NUMBERS_UNORM, {23, 29}},
    {"b8g8r8", NUMBERS_UNORM, {30, 36}},
    {"r8g8", NUMBERS_UNORM, {16, 22}, {49}},
    {"r8", NUMBERS_UNORM, {9, 15}, {61}},
    {"a8", NUMBERS_UNORM, {1000470001}, {65}},
    {"g4r4", NUMBERS_UNORM, {1}},
    {"a4b4g4r4", NUMBERS_UNORM, {2}},
    {"a4r4g4b4", NUMBERS_UNORM, {3}},
    {"b4g4r4a4", NUMBERS_UNORM, {1000340000}, {115}},
    {"r4g4b4a4", NUMBERS_UNORM, {1000340001}},
    {"b5g6r5", NUMBERS_UNORM, {4}, {85}},
    {"r5g6b5", NUMBERS_UNORM, {5}},
    {"a1b5g5r5", NUMBERS_UNORM, {6}},
    {"a1r5g5b5", NUMBERS_UNORM, {7}},
    {"b5g5r5a1", NUMBERS_UNORM, {8}, {86}},
    {"b10g10r10a2", NUMBERS_UNORM, {58}},
    {"r10g10b10a2", NUMBERS_UNORM, {64}, {24}},
    {"r16", NUMBERS_UNORM, {70}, {56}},
    {"r16", NUMBERS_UNORM, {124}, {55}}, // depth
    {"r16g16", NUMBERS_UNORM, {77}, {35}},
    {"r16g16b16", NUMBERS_UNORM, {84}},
    {"r16g16b16a16", NUMBERS_UNORM, {91}, {11}},
    {"r8", NUMBERS_SNORM, {10}, {63}},
    {"r8g8", NUMBERS_SNORM, {17}, {51}},
    {"r8g8b8", NUMBERS_SNORM, {24}},
    {"r8g8b8a8", NUMBERS_SNORM, {38}, {31}},
    {"r16", NUMBERS_SNORM, {71}, {58}},
    {"r16g16", NUMBERS_SNORM, {78}, {37}},
    {"r16g16b16", NUMBERS_SNORM, {85}},
    {"r16g16b16a16", NUMBERS_SNORM, {92}, {13}},
    {"r16", NUMBERS_SFLOAT, {76}, {54}},
    {"r16g16", NUMBERS_SFLOAT, {83}, {34}},
    {"r16g16b16", NUMBERS_SFLOAT, {90}},
    {"r16g16b16a16", NUMBERS_SFLOAT, {97}, {10}},
    {"r32", NUMBERS_SFLOAT, {100}, {41}},
    {"r32", NUMBERS_SFLOAT, {126}, {40}}, // depth
    {"r32g32", NUMBERS_SFLOAT, {103}, {16}},
    {"r32g32b32", NUMBERS_SFLOAT, {106}, {6}},
    {"r32g32b32a32", NUMBERS_SFLOAT, {109}, {2}},
    {"r11g11b10", NUMBERS_UFLOAT, {122}, {26}},
    {"r9g9b9e5", NUMBERS_UFLOAT, {123}, {67}},
};

GpuFormat gpu_format_plain(const char *layout, Numbers numbers)
{
    static const char letters[] = "rgbae";
    GpuFormat format = {"plain", CODEC_PLAIN, numbers, .block_width = 1, .block_height = 1};
    int shift = 0;
    for (char *at = (char *)layout; *at;) {
        char letter = *at;
        int bits = (int)strtol(at + 1, &at, 10);
        for (int i = 0; i < FIELD_COUNT; i++)
            if (letter == letters[i] || (letter == 'l' && i < 3)) {
                format.fields[i] = (BitField){(uint8_t)shift, (uint8_t)bits};
                format.channels = i < 4 && i >= format.channels ? i + 1 : format.channels;
            }
        shift += bits;
    }
    format.size = shift / 8;
    return format;
}

static GpuFormat astc_format(uint32_t i, bool hdr)
{
    GpuFormat ldr = {astc_footprints[i].name,
                     CODEC_ASTC,
                     NUMBERS_UNORM,
                     {{157 + 2 * i, 158 + 2 * i}, {134 + 4 * i, 135 + 4 * i}, {0x93b0 + i, 0x93d0 + i}},
                     .size = 16,
                     .channels = 4,
                     .block_width = astc_footprints[i].width,
                     .block_height = astc_footprints[i].height};
    if (!hdr)
        return ldr;
    return (GpuFormat){astc_footprints[i].hdr_name,
                       CODEC_ASTC,
                       NUMBERS_UFLOAT,
                       {{1000066000 + i}, {0}, {0x93b0 + i}},
                       ldr.size,
                       ldr.channels,
                       ldr.block_width,
                       ldr.block_height};
}

bool gpu_format_astc(int block_width, int block_height, bool hdr, GpuFormat *out)
{
    for (uint32_t i = 0; i < COUNT_OF(astc_footprints); i++)
        if (astc_footprints[i].width == block_width && astc_footprints[i].height == block_height) {
            *out = astc_format(i, hdr);
            return true;
        }
    return false;
}

static bool has_code(GpuFormat *format, Api api, uint32_t code)
{
    format->srgb = code == format->codes[api][1];
    return code && (format->srgb || code == format->codes[api][0]);
}

bool gpu_format_find(Api api, uint32_t code, GpuFormat *out)
{
    for (int i = 0; i < COUNT_OF(block_formats); i++) {
        *out = block_formats[i];
        out->block_width = out->block_height = 4;
        if (has_code(out, api, code))
            return true;
    }
    for (uint32_t i = 0; i < 2 * COUNT_OF(astc_footprints); i++) {
        *out = astc_format(i / 2, i % 2);
        if (has_code(out, api, code))
            return true;
    }
    for (int i = 0; i < COUNT_OF(plain_formats); i++) {
        *out = gpu_format_plain(plain_formats[i].layout, plain_formats[i].numbers);
        memcpy(out->codes[API_VULKAN], plain_formats[i].vulkan, sizeof *out->codes);
        memcpy(out->codes[API_DXGI], plain_formats[i].dxgi, sizeof *out->codes);
        if (has_code(out, api, code))
            return true;
    }
    return false;
}
