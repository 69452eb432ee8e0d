#include "shade/opaque_picture.h"

void opaque_picture_fill(OpaquePicture *picture, const Image *light, const View *view, const Variation *variation,
                         Arena *arena)
{
    const Mat4 world = MAT4_IDENTITY;
    picture->rows = view_rows(view, &world);
    picture->orthographic = view->orthographic;
    picture->variation = variation;
    picture->texture = *texture_from_image(light, false, false, arena);
    for (int level = 1; variation->blitted_levels && level < picture->texture.level_count; level++)
        for (int row = 0; row < picture->texture.height[level]; row++)
            ISA_PICK(blit_level_row)(&picture->map, level, row);
}
