#include "export/texture_files.h"

#include "image/convert.h"

static int slices_at(const Texture *texture, int level)
{
    return max_int(texture->depth >> level, 1);
}

// `size` is that of a row, or if `compressed` of the first picture.
static void fill_dds_header(uint32_t *words, const Texture *texture, uint32_t dxgi_format, size_t size, bool compressed)
{
    bool is_volume = texture->depth > 1;
    const uint32_t header[DDS_HEADER_SIZE / 4] = {
        [0] = 0x20534444, // "DDS "
        [1] = 124,        // the header's size
        // It has caps, height, width, pixel format and a count of levels; a size or a pitch; and perhaps a depth.
        [2] = 0x21007 | (compressed ? 0x80000 : 0x8) | (is_volume ? 0x800000 : 0),
        [3] = texture->height[0],
        [4] = texture->width[0],
        [5] = (uint32_t)size,
        [6] = is_volume ? texture->depth : 0,
        [7] = texture->level_count,
        [19] = 32,                                           // the pixel format's size,
        [20] = 4,                                            // which is named by four characters:
        [21] = 0x30315844,                                   // "DX10"
        [27] = texture->level_count > 1 ? 0x401008 : 0x1000, // a texture, with or without mip levels
        [28] = is_volume ? 0x200000 : 0,
        [32] = dxgi_format,
        [33] = is_volume ? 4 : 3, // three dimensions, or two
        [35] = 1,                 // an array of one
    };
    memcpy(words, header, sizeof header);
}

TexelFormat written_format(const Texture *texture)
{
    return !texture_reads_blocks(texture) ? texture->format
           : texture->is_signed           ? TEXELS_FLOAT
           : texture_is_srgb(texture)     ? TEXELS_SRGB8
                                          : TEXELS_LINEAR8;
}

bool write_texels(const char *path, const Texture *texture, Arena *scratch, Report *report)
{
    static const uint32_t dxgi_formats[] = {[TEXELS_LINEAR8] = 28, [TEXELS_SRGB8] = 29, [TEXELS_FLOAT] = 2};
    TexelFormat format = written_format(texture);
    size_t texel_size = format == TEXELS_FLOAT ? sizeof(Color) : 4;
    uint32_t header[DDS_HEADER_SIZE / 4];
    fill_dds_header(header, texture, dxgi_formats[format], texture->width[0] * texel_size, false);
    FileWriter *file = file_begin(path, scratch, report);
    if (!file)
        return false;
    file_append(file, header, sizeof header);
    Arena *room = arena_children(scratch, 1);
    for (int level = 0; level < texture->level_count; level++)
        for (int slice = 0; slice < slices_at(texture, level); slice++, arena_reset(room)) {
            Image picture = texture_picture(texture, level, slice, room);
            if (format != TEXELS_FLOAT)
                picture = image_to_bytes(&picture, format == TEXELS_SRGB8, room);
            file_append(file, picture.bytes, image_pixel_count(&picture) * texel_size);
        }
    return file_finish(file, report);
}

bool blocks_suit_dds(const GpuFormat *format)
{
    return format->codec >= CODEC_BC1 && format->codec <= CODEC_BC7;
}

// Khronos's description of a format: the words of its basic block, and of a sample for each part of a block.
static int describe_format(const GpuFormat *format, bool srgb, uint32_t *words)
{
    enum { MODEL_BC1 = 128, MODEL_ETC2 = 161, MODEL_ASTC = 162, BT709 = 1 };
    enum { RED = 0, GREEN = 1, COLOR = 2, ALPHA = 15, IS_LINEAR = 0x10, IS_SIGNED = 0x40, IS_FLOAT = 0x80 };
    Codec codec = format->codec;
    uint32_t model = codec == CODEC_ASTC ? MODEL_ASTC : codec == CODEC_BC1_OPAQUE ? MODEL_BC1 : MODEL_ETC2;
    uint32_t alpha = ALPHA | (srgb ? IS_LINEAR : 0);
    uint32_t channels[2] = {codec == CODEC_ETC2_ALPHA                   ? alpha
                            : model == MODEL_ETC2 && codec != CODEC_EAC ? COLOR
                                                                        : RED,
                            codec == CODEC_ETC2_ALPHA ? COLOR
                            : codec == CODEC_EAC      ? GREEN
                                                      : alpha};
    uint32_t count = model == MODEL_ETC2 && format->channels % 2 == 0 ? 2 : 1, bits = codec == CODEC_ASTC ? 128 : 64;
    const uint32_t basic[] = {28 + 16 * count,
                              0,
                              2 | (24 + 16 * count) << 16,
                              model | BT709 << 8 | (srgb ? 2 : 1) << 16,
                              (format->block_width - 1) | (format->block_height - 1) << 8,
                              format->size,
                              0};
    memcpy(words, basic, sizeof basic);
    bool is_float = format->numbers == NUMBERS_UFLOAT, is_signed = format->numbers == NUMBERS_SNORM;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t kind = channels[i] | (is_float ? IS_FLOAT | IS_SIGNED : is_signed ? IS_SIGNED : 0);
        const uint32_t sample[] = {(format->size == 16 ? 64 * i : 0) | (bits - 1) << 16 | kind << 24, 0,
                                   is_float    ? 0xbf800000
                                   : is_signed ? 0x80000000
                                               : 0, // its least value,
                                   is_float    ? 0x3f800000
                                   : is_signed ? 0x7fffffff
                                               : 0xffffffff}; // and its most
        memcpy(words + COUNT_OF(basic) + 4 * i, sample, sizeof sample);
    }
    return (int)basic[0];
}

// Returns its size. The levels follow from the smallest, and `places` gets their offsets.
static size_t fill_ktx2_header(uint32_t *words, const Texture *texture, LevelPlace *places)
{
    const GpuFormat *format = texture->packing;
    int descriptor = 20 + 6 * texture->level_count;
    int descriptor_size = describe_format(format, texture_is_srgb(texture), words + descriptor);
    const uint32_t head[] = {0x58544bab,
                             0xbb303220,
                             0x0a1a0a0d, // "«KTX 20»\r\n\x1a\n"
                             format->codes[API_VULKAN][texture_is_srgb(texture)],
                             1, // the size of its numbers
                             texture->width[0],
                             texture->height[0],
                             texture->depth > 1 ? texture->depth : 0,
                             0, // no array,
                             1, // one face
                             texture->level_count,
                             0, // no supercompression
                             4 * descriptor,
                             descriptor_size};
    memcpy(words, head, sizeof head);
    size_t size = (size_t)round_up_int(4 * descriptor + descriptor_size, format->size), offset = size;
    for (int level = texture->level_count - 1; level >= 0; offset += places[level--].size) {
        places[level].offset = offset;
        memcpy(words + 20 + 6 * level, (uint64_t[]){offset, places[level].size, places[level].size}, 24);
    }
    return size;
}

bool write_blocks(const char *path, const Texture *texture, LevelPlace *places, Report *report)
{
    const GpuFormat *format = texture->packing;
    bool is_dds = blocks_suit_dds(format);
    Bytes pieces[1 + MAX_MIP_LEVELS] = {0};
    for (int level = 0; level < texture->level_count; level++) {
        size_t start = (size_t)texture->first_block[level] * format->size;
        size_t size = gpu_format_row_size(format, texture->width[level]) *
                      gpu_format_row_count(format, texture->height[level]) * slices_at(texture, level);
        places[level] = (LevelPlace){DDS_HEADER_SIZE + start, size};
        pieces[is_dds ? 1 + level : texture->level_count - level] = (Bytes){texture->blocks + start, size};
    }
    uint32_t header[40 + 6 * MAX_MIP_LEVELS] = {0};
    pieces[0] = (Bytes){(const uint8_t *)header, is_dds ? DDS_HEADER_SIZE : fill_ktx2_header(header, texture, places)};
    if (is_dds)
        fill_dds_header(header, texture, format->codes[API_DXGI][texture_is_srgb(texture)],
                        pieces[1].size / slices_at(texture, 0), true);
    return file_write(path, pieces, 1 + texture->level_count, report);
}
