#include "image/volume.h"

#include "image/convert.h"
#include <string.h>

// One level of a slice. Past its last level, that one.
static Image level_of(const Texture *slice, int level, Arena *arena)
{
    return texture_picture(slice, min_int(level, slice->level_count - 1), 0, arena);
}

// The mean, in linear light, of the slices that number `index` of `parts` equal parts of the depth covers.
static Image mean_of_part(const Map *slices, int count, int level, int index, int parts, Arena *arena)
{
    bool srgb = slices->texture->format == TEXELS_SRGB8;
    Image mean = level_of(slices->texture, level, arena);
    PixelFormat format = mean.format;
    size_t values = 4 * image_pixel_count(&mean);
    float *sums = NEW(arena, float, values);
    int start = index * count, end = start + count; // a slice is `parts` of these units deep
    for (int i = start / parts; i * parts < end; i++) {
        float weight = (float)(min_int(end, (i + 1) * parts) - max_int(start, i * parts)) / (float)count;
        Image codes = level_of(slices[i].texture, level, arena);
        const float *texels = (const float *)image_to_floats(&codes, srgb, arena).colors;
        for (size_t k = 0; k < values; k++)
            sums[k] += weight * texels[k];
    }
    mean.format = PIXEL_FLOAT;
    mean.colors = (Color *)sums;
    return format == PIXEL_FLOAT ? mean : image_to_bytes(&mean, srgb, arena);
}

const Texture *volume_from_slices(const Map *slices, int count, Arena *arena, Arena *scratch)
{
    const Texture *first = slices->texture;
    int width = first->width[0], height = first->height[0], level_count = first->level_count;
    if (level_count == texture_full_level_count(width, height, 1))
        level_count = texture_full_level_count(width, height, count);
    Texture *volume = texture_new(texture_reads_blocks(first) ? TEXELS_FLOAT : first->format, width, height, count,
                                  level_count, arena);
    Arena *room = arena_children(scratch, 1);
    for (int level = 0; level < level_count; level++)
        for (int i = 0, depth = max_int(count >> level, 1); i < depth; i++) {
            arena_reset(room);
            Image slice =
                level ? mean_of_part(slices, count, level, i, depth, room) : level_of(slices[i].texture, 0, room);
            memcpy(texture_picture(volume, level, i, room).bytes, slice.bytes,
                   image_pixel_count(&slice) * (slice.format == PIXEL_BYTE ? 4 : sizeof(Color)));
        }
    return volume;
}
