// DDS: a header, Direct3D 10's extension of it if the format is "DX10", and then each layer with all its levels.
#include "image/formats/container.h"
#include <ctype.h>

// Offsets in the file.
enum { HEIGHT = 12, WIDTH = 16, DEPTH = 24, LEVELS = 28, FORMAT_FLAGS = 80, FOUR_CC = 84, BIT_COUNT = 88, MASKS = 92 };
enum {
    CAPS2 = 112,
    HEADER_SIZE = 128,
    DXGI_FORMAT = 128,
    DIMENSION = 132,
    MISC = 136,
    ARRAY_SIZE = 140,
    DX10_SIZE = 148
};

enum { HAS_ALPHA = 0x3, HAS_FOUR_CC = 0x4, IS_RGB = 0x40, IS_GREY = 0x20000, IS_SIGNED = 0x80000, ONLY_ALPHA = 0x2 };
enum { CUBE = 0x200, ALL_FACES = 0xfc00, VOLUME = 0x200000, DX10_CUBE = 0x4, DX10_VOLUME = 4 };

// By their numbers in Vulkan. Direct3D 9 has numbers of its own for some. DXT2 and DXT4 are premultiplied.
static const struct {
    char four_cc[5];
    uint32_t vulkan;
} legacy_formats[] = {
    {"DXT1", 133}, {"DXT2", 135}, {"DXT3", 135}, {"DXT4", 137}, {"DXT5", 137}, {"ATI1", 139},
    {"BC4U", 139}, {"BC4S", 140}, {"ATI2", 141}, {"BC5U", 141}, {"BC5S", 142}, {"ETC ", 147},
    {"ETC1", 147}, {"ETC2", 147}, {{36}, 91},    {{110}, 92},   {{111}, 76},   {{112}, 83},
    {{113}, 97},   {{114}, 100},  {{115}, 103},  {{116}, 109},
};

// A typeless format is read as the first of its family.
static uint32_t typed(uint32_t dxgi)
{
    static const uint8_t typeless[] = {1, 5, 9, 15, 23, 27, 33, 39, 48, 53, 60, 70, 73, 76, 79, 82, 94, 97};
    return dxgi == 90 ? 87 : dxgi == 92 ? 88 : dxgi + (dxgi < 256 && memchr(typeless, (int)dxgi, sizeof typeless));
}

static bool read_masks(const uint8_t *header, GpuFormat *format)
{
    uint32_t flags = get_little_endian(header + FORMAT_FLAGS), bit_count = get_little_endian(header + BIT_COUNT);
    if (!(flags & (IS_RGB | IS_GREY | IS_SIGNED | ONLY_ALPHA)) || bit_count % 8 || bit_count < 8 || bit_count > 32)
        return false;
    *format = gpu_format_plain("", flags & IS_SIGNED ? NUMBERS_SNORM : NUMBERS_UNORM);
    format->size = (int)bit_count / 8;
    for (int c = 0; c < 4; c++) {
        uint32_t mask = get_little_endian(header + MASKS + 4 * (c < 3 && flags & IS_GREY ? 0 : c));
        if (!mask || (c == 3 && !(flags & (HAS_ALPHA | IS_SIGNED))))
            continue;
        int shift = __builtin_ctz(mask), bits = 32 - __builtin_clz(mask) - shift;
        if (shift + bits > (int)bit_count || __builtin_popcount(mask) != bits || (flags & IS_SIGNED && bits < 2))
            return false;
        format->fields[c] = (BitField){(uint8_t)shift, (uint8_t)bits};
        format->channels = c + 1;
    }
    return format->channels > 0;
}

static bool read_legacy_format(const Decoding *decoding, StoredTexture *out)
{
    const uint8_t *header = decoding->file.data, *code = header + FOUR_CC;
    if (!(get_little_endian(header + FORMAT_FLAGS) & HAS_FOUR_CC))
        return read_masks(header, &out->format) ||
               stored_refuses_format(decoding, out, "a palette, YUV or odd bit masks");
    for (int i = 0; i < COUNT_OF(legacy_formats); i++)
        if (memcmp(code, legacy_formats[i].four_cc, 4) == 0)
            return gpu_format_find(API_VULKAN, legacy_formats[i].vulkan, &out->format);
    bool is_text = isalnum(code[0]) && isalnum(code[1]) && isprint(code[2]) && isprint(code[3]);
    return stored_refuses_format(decoding, out,
                                 is_text ? arena_printf(decoding->scratch, "the format \"%.4s\"", code)
                                         : arena_printf(decoding->scratch, "the format %u", get_little_endian(code)));
}

bool dds_parse(const Decoding *decoding, StoredTexture *out)
{
    const uint8_t *header = decoding->file.data;
    out->container = "DDS";
    if (!decoding_holds(decoding, 0, HEADER_SIZE))
        return false;
    uint32_t caps = get_little_endian(header + CAPS2);
    bool is_dx10 = header[FORMAT_FLAGS] & HAS_FOUR_CC && memcmp(header + FOUR_CC, "DX10", 4) == 0;
    bool is_volume = caps & VOLUME;
    StoredShape shape = {get_little_endian(header + WIDTH), get_little_endian(header + HEIGHT),
                         .faces = !(caps & CUBE)                    ? 1
                                  : (caps & ALL_FACES) == ALL_FACES ? 6
                                                                    : 5,
                         .levels = get_little_endian(header + LEVELS)};
    if (is_dx10) {
        if (!decoding_holds(decoding, 0, DX10_SIZE))
            return false;
        uint32_t dxgi = get_little_endian(header + DXGI_FORMAT);
        if (!gpu_format_find(API_DXGI, typed(dxgi), &out->format))
            return stored_refuses_format(decoding, out, arena_printf(decoding->scratch, "DXGI format %u", dxgi));
        shape.layers = get_little_endian(header + ARRAY_SIZE);
        shape.faces = header[MISC] & DX10_CUBE ? 6 : shape.faces;
        is_volume = header[DIMENSION] == DX10_VOLUME;
    } else if (!read_legacy_format(decoding, out)) {
        return false;
    }
    shape.depth = is_volume ? get_little_endian(header + DEPTH) : 1;
    if (!stored_accepts_shape(decoding, shape, out))
        return false;

    size_t start = is_dx10 ? DX10_SIZE : HEADER_SIZE, layer_size = 0;
    for (int level = 0; level < out->level_count; level++)
        layer_size += stored_level_size(out, level);
    if (!decoding_holds(decoding, start, layer_size * out->layer_count))
        return false;
    for (int level = 0; level < out->level_count; start += stored_level_size(out, level++)) {
        out->levels[level] = header + start;
        out->layer_step[level] = layer_size;
    }
    return true;
}
