// DDS and KTX2 files of random blocks.
#pragma once

#include "base/text.h"
#include "image/gpu/stored.h"
#include "math/random.h"

// Zeros mean one.
typedef struct {
    uint32_t vk_format;
    int width, height, depth, layers, faces, levels;
    uint32_t seed;
} FileShape;

static inline GpuFormat format_of_shape(FileShape shape)
{
    GpuFormat format = {0};
    gpu_format_find(API_VULKAN, shape.vk_format, &format);
    return format;
}

static inline int pictures_in(FileShape shape)
{
    return max_int(shape.layers, 1) * max_int(shape.faces, 1);
}

// A level of one layer or face. Those of the first are the same whatever else the file holds.
static inline Bytes random_blocks(FileShape shape, int layer, int level, Arena *arena)
{
    GpuFormat format = format_of_shape(shape);
    size_t size = gpu_format_row_size(&format, mip_side(shape.width, level)) *
                  gpu_format_row_count(&format, mip_side(shape.height, level)) * mip_side(shape.depth, level);
    uint8_t *bytes = NEW_UNSET(arena, uint8_t, size);
    for (uint32_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(256 * RANDOM(shape.seed + 16 * (16 * layer + level), i));
    return (Bytes){bytes, size};
}

typedef Bytes BlockMaker(FileShape shape, int layer, int level, Arena *arena);

static inline Bytes dds_file(FileShape shape, BlockMaker *make, Arena *arena)
{
    GpuFormat format = format_of_shape(shape);
    const uint32_t header[37] = {0x20534444,
                                 124,
                                 0x21007,
                                 shape.height,
                                 shape.width,
                                 0,
                                 shape.depth,
                                 shape.levels,
                                 [19] = 32,
                                 4,
                                 0x30315844,
                                 [32] = format.codes[API_DXGI][format.srgb],
                                 shape.depth ? 4 : 3,
                                 shape.faces ? 4 : 0,
                                 shape.layers};
    Text file = {arena};
    text_add_bytes(&file, header, sizeof header);
    for (int layer = 0; layer < pictures_in(shape); layer++)
        for (int level = 0; level < max_int(shape.levels, 1); level++) {
            Bytes blocks = make(shape, layer, level, arena);
            text_add_bytes(&file, blocks.data, blocks.size);
        }
    return text_bytes(&file);
}

// Its descriptor has only what a reader needs.
static inline Bytes ktx2_file(FileShape shape, BlockMaker *make, Arena *arena)
{
    int levels = max_int(shape.levels, 1);
    uint32_t header[20 + 6 * MAX_MIP_LEVELS + 4] = {
        0x58544bab,       0xbb303220,  0x0a1a0a0d,   shape.vk_format,         1,      shape.width,
        shape.height,     shape.depth, shape.layers, max_int(shape.faces, 1), levels, 0,
        80 + 24 * levels, 16};
    header[20 + 6 * levels + 3] = (format_of_shape(shape).srgb ? 2 : 1) << 16;
    Text file = {arena};
    text_add_bytes(&file, header, 96 + 24 * (size_t)levels);
    for (int level = levels - 1; level >= 0; level--) {
        uint64_t start = file.length;
        for (int layer = 0; layer < pictures_in(shape); layer++) {
            Bytes blocks = make(shape, layer, level, arena);
            text_add_bytes(&file, blocks.data, blocks.size);
        }
        memcpy(file.data + 80 + 24 * level, (uint64_t[]){start, file.length - start, file.length - start}, 24);
    }
    return text_bytes(&file);
}
