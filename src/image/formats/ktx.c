// KTX and KTX2: a header, pairs of keys and values, and then each level with all its layers.
#include "base/guard.h"
#include "base/os.h"
#include "base/parallel.h"
#include "image/formats/container.h"
#include "libraries.h"
#include <libdeflate.h>
#include <zstd.h>

static StoredShape shape_at(const uint8_t *at)
{
    return (StoredShape){get_little_endian(at),      get_little_endian(at + 4),  get_little_endian(at + 8),
                         get_little_endian(at + 12), get_little_endian(at + 16), get_little_endian(at + 20)};
}

static bool read_keys(const Decoding *decoding, size_t at, size_t size, StoredTexture *out)
{
    if (!decoding_holds(decoding, at, size))
        return false;
    for (size_t end = at + size; at + 4 <= end;) {
        size_t length = get_little_endian(decoding->file.data + at);
        if (length > end - at - 4)
            return decoding_failed(decoding, "its keys and values are damaged");
        char pair[40] = {0};
        memcpy(pair, decoding->file.data + at + 4, length < sizeof pair - 2 ? length : sizeof pair - 2);
        const char *value = pair + strlen(pair) + 1;
        if (strcmp(pair, "KTXswizzle") == 0 && strspn(value, "rgba01") == 4 && strcmp(value, "rgba") != 0)
            memcpy(out->swizzle, value, 4);
        if (strcmp(pair, "KTXorientation") == 0 && strpbrk(value, "ul")) {
            report_warning(decoding->report, "%s: it is stored %s, and is read as it is stored, as a GPU would",
                           decoding->name, strchr(value, 'u') ? "upside down" : "from the right");
            report_remedy(decoding->report, "if the mesh's UVs do not expect that, make the map's \"tiling\" negative");
        }
        at += 4 + (length + 3) / 4 * 4;
    }
    return true;
}

// OpenGL's `format` and `type`.
static bool find_plain_format(uint32_t channels, uint32_t type, Arena *scratch, GpuFormat *out)
{
    static const struct {
        uint32_t code;
        const char *letters;
    } orders[] = {{0x1903, "r"},    {0x8227, "rg"}, {0x1907, "rgb"}, {0x1908, "rgba"}, {0x80e0, "bgr"},
                  {0x80e1, "bgra"}, {0x1909, "l"},  {0x190a, "la"},  {0x1906, "a"},    {0x1902, "r"}};
    static const struct {
        uint32_t code;
        Numbers numbers;
        int bits;
        const char *packed;
    } types[] = {{0x1401, NUMBERS_UNORM, 8},
                 {0x1400, NUMBERS_SNORM, 8},
                 {0x1403, NUMBERS_UNORM, 16},
                 {0x1402, NUMBERS_SNORM, 16},
                 {0x140b, NUMBERS_SFLOAT, 16},
                 {0x8d61, NUMBERS_SFLOAT, 16},
                 {0x1406, NUMBERS_SFLOAT, 32},
                 {0x8363, NUMBERS_UNORM, .packed = "b5g6r5"},
                 {0x8033, NUMBERS_UNORM, .packed = "a4b4g4r4"},
                 {0x8034, NUMBERS_UNORM, .packed = "a1b5g5r5"},
                 {0x8368, NUMBERS_UNORM, .packed = "r10g10b10a2"},
                 {0x8c3b, NUMBERS_UFLOAT, .packed = "r11g11b10"},
                 {0x8c3e, NUMBERS_UFLOAT, .packed = "r9g9b9e5"}};
    for (int i = 0; i < COUNT_OF(orders); i++)
        for (int k = 0; k < COUNT_OF(types) && orders[i].code == channels; k++) {
            if (types[k].code != type || (types[k].packed && *orders[i].letters != 'r'))
                continue;
            const char *layout = "";
            for (const char *letter = orders[i].letters; *letter; letter++)
                layout = arena_printf(scratch, "%s%c%d", layout, *letter, types[k].bits);
            *out = gpu_format_plain(types[k].packed ? types[k].packed : layout, types[k].numbers);
            return true;
        }
    return false;
}

bool ktx_parse(const Decoding *decoding, StoredTexture *out)
{
    enum {
        BYTE_ORDER_MARK = 12,
        TYPE = 16,
        CHANNELS = 24,
        INTERNAL_FORMAT = 28,
        SHAPE = 36,
        KEYS_SIZE = 60,
        HEADER_SIZE = 64
    };
    enum { GL_SRGB = 0x8c40, GL_SLUMINANCE8 = 0x8c47, GL_ETC1 = 0x8d64, GL_ETC2 = 0x9274 };
    const uint8_t *file = decoding->file.data;
    out->container = "KTX";
    out->pads_rows = true;
    if (!decoding_holds(decoding, 0, HEADER_SIZE))
        return false;
    if (file[BYTE_ORDER_MARK] != 1)
        return stored_refuses_format(decoding, out, "big-endian numbers");
    uint32_t type = get_little_endian(file + TYPE), internal = get_little_endian(file + INTERNAL_FORMAT);
    if (type ? !find_plain_format(get_little_endian(file + CHANNELS), type, decoding->scratch, &out->format)
             : !gpu_format_find(API_OPENGL, internal == GL_ETC1 ? GL_ETC2 : internal, &out->format))
        return stored_refuses_format(decoding, out, arena_printf(decoding->scratch, "OpenGL format 0x%x", internal));
    out->format.srgb |= internal >= GL_SRGB && internal <= GL_SLUMINANCE8;
    StoredShape shape = shape_at(file + SHAPE);
    out->wants_mips = shape.levels == 0;
    size_t keys_size = get_little_endian(file + KEYS_SIZE), at = HEADER_SIZE + keys_size;
    if (!stored_accepts_shape(decoding, shape, out) || !read_keys(decoding, HEADER_SIZE, keys_size, out))
        return false;
    for (int level = 0; level < out->level_count; level++) {
        size_t step = out->layer_step[level] = stored_level_size(out, level), size = step * out->layer_count;
        if (!decoding_holds(decoding, at, 4 + size))
            return false;
        if (get_little_endian(file + at) != size && get_little_endian(file + at) != step) // a lone cube counts one face
            return decoding_failed(decoding, "a level's size does not fit its format");
        out->levels[level] = file + at + 4;
        at += 4 + size;
    }
    return true;
}

typedef enum { SQUEEZE_NONE, SQUEEZE_BASIS, SQUEEZE_ZSTANDARD, SQUEEZE_ZLIB } Squeeze;

#define ZSTD(X) X(ZSTD_decompress)
static OS_FUNCTIONS(ZSTD) zstd;

typedef struct {
    Squeeze squeeze;
    Bytes packed[MAX_MIP_LEVELS], plain[MAX_MIP_LEVELS];
    bool is_sound[MAX_MIP_LEVELS];
} Inflating;

static void inflate_level(void *context, int level, int worker)
{
    (void)worker;
    Inflating *job = context;
    Bytes from = job->packed[level], to = job->plain[level];
    if (job->squeeze == SQUEEZE_ZSTANDARD) {
        job->is_sound[level] = zstd.ZSTD_decompress((void *)to.data, to.size, from.data, from.size) == to.size;
        return;
    }
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        guard_out_of_memory();
    job->is_sound[level] = libdeflate_zlib_decompress(inflater, from.data, from.size, (void *)to.data, to.size, NULL) ==
                           LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
}

static bool inflate_levels(const Decoding *decoding, Inflating *job, StoredTexture *out)
{
    enum { BEST_RATIO = 1 << 15 }; // Zstandard's: four bytes for a block of 128 KiB
    static OsLibrary library = {LIBRARY_zstd, &zstd, ZSTD(OS_NAME)};
    if (job->squeeze == SQUEEZE_ZSTANDARD && !os_library(&library, decoding->name, decoding->report))
        return false;
    for (int level = 0; level < out->level_count; level++) {
        size_t size = out->layer_step[level] * out->layer_count;
        if (size / BEST_RATIO > job->packed[level].size)
            return decoding_failed(decoding, "it holds too little data for its size");
        out->levels[level] = NEW_UNSET(decoding->arena, uint8_t, size);
        job->plain[level] = (Bytes){out->levels[level], size};
    }
    parallel_for(out->level_count, inflate_level, job);
    for (int level = 0; level < out->level_count; level++)
        if (!job->is_sound[level])
            return decoding_failed(decoding, "its compressed data is damaged");
    return true;
}

static uint64_t long_at(const uint8_t *at)
{
    return get_little_endian(at) | (uint64_t)get_little_endian(at + 4) << 32;
}

bool ktx2_parse(const Decoding *decoding, StoredTexture *out)
{
    enum { VK_FORMAT = 12, SHAPE = 20, SQUEEZE = 44, DESCRIPTOR = 48, KEYS = 56, LEVEL_INDEX = 80, LEVEL_ENTRY = 24 };
    enum { MODEL = 12, TRANSFER = 14, MODEL_ETC1S = 163, MODEL_UASTC_LAST = 168 }; // in the descriptor
    const uint8_t *file = decoding->file.data;
    out->container = "KTX2";
    if (!decoding_holds(decoding, 0, LEVEL_INDEX))
        return false;
    uint32_t vulkan = get_little_endian(file + VK_FORMAT), squeeze = get_little_endian(file + SQUEEZE);
    size_t descriptor = get_little_endian(file + DESCRIPTOR);
    if (!decoding_holds(decoding, descriptor, TRANSFER + 1))
        return false;
    int model = file[descriptor + MODEL], transfer = descriptor ? file[descriptor + TRANSFER] : 0;
    if (squeeze == SQUEEZE_BASIS || (!vulkan && model >= MODEL_ETC1S && model <= MODEL_UASTC_LAST))
        return decoding_refused(decoding, "a KTX2 file of Basis Universal, which each GPU gets in another format",
                                "choose that format with KTX-Software: ktx transcode --target bc7 IN.ktx2 OUT.ktx2");
    if (squeeze > SQUEEZE_ZLIB)
        return decoding_refused(decoding,
                                arena_printf(decoding->scratch, "a KTX2 file of supercompression %u", squeeze),
                                "save it with Zstandard, zlib or none");
    if (!gpu_format_find(API_VULKAN, vulkan, &out->format))
        return stored_refuses_format(decoding, out, arena_printf(decoding->scratch, "VkFormat %u", vulkan));
    out->encoding = transfer == 1 ? ENCODING_LINEAR : transfer == 2 ? ENCODING_SRGB : ENCODING_UNSTATED;
    StoredShape shape = shape_at(file + SHAPE);
    out->wants_mips = shape.levels == 0;
    if (!stored_accepts_shape(decoding, shape, out) ||
        !decoding_holds(decoding, LEVEL_INDEX, (size_t)out->level_count * LEVEL_ENTRY) ||
        !read_keys(decoding, get_little_endian(file + KEYS), get_little_endian(file + KEYS + 4), out))
        return false;

    Inflating job = {(Squeeze)squeeze};
    for (int level = 0; level < out->level_count; level++) {
        const uint8_t *entry = file + LEVEL_INDEX + level * LEVEL_ENTRY;
        uint64_t start = long_at(entry), size = long_at(entry + 8);
        if (!decoding_holds(decoding, start, size))
            return false;
        out->levels[level] = file + start;
        out->layer_step[level] = stored_level_size(out, level);
        job.packed[level] = (Bytes){file + start, size};
        if (squeeze == SQUEEZE_NONE && size != out->layer_step[level] * out->layer_count)
            return decoding_failed(decoding, "a level's size does not fit its format");
    }
    return squeeze == SQUEEZE_NONE || inflate_levels(decoding, &job, out);
}
