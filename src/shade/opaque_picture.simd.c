#include "shade/opaque_picture.h"

#include "shade/texture/sampler.h"

void ISA_NAME(blit_level_row)(const Map *map, int level, int row)
{
    static const Variation exact;
    const Texture *texture = map->texture;
    int width = texture->width[level];
    Color *texels = (Color *)texture->texels + texture->first_texel[level] + (size_t)row * width;
    for (int x = 0; x < width; x += LANES) {
        vec2v at = {(to_float(x + lane_index()) + 0.5f) / (float)width,
                    splat(((float)row + 0.5f) / (float)texture->height[level])};
        store_quads(&texels[x].r, width - x, sample_at_level(map, at, splat((float)level - 1), &exact));
    }
}
