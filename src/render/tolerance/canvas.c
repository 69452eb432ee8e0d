#include "render/tolerance/canvas.h"

#include "math/portable.h"
#include "post/kernels.h"
#include "raster/tile_list.h"
#include <string.h>

static bool *glaring_tiles(const Image *light, const Post *post, Arena *arena)
{
    const float glare = 64 * (float)portable_pow(2, -post->exposure);
    bool *tiles = NEW(arena, bool, tile_count_of(light->width, light->height));
    const Color *c = light->colors;
    for (int y = 0; post->bloom.enabled && y < light->height; y++)
        for (int x = 0; x < light->width; x++, c++)
            if (c->r + c->g + c->b > glare)
                tiles[tile_of_pixel(x, y, light->width)] = true;
    return tiles;
}

Canvas canvas_of(const Rendering *exact, Arena *arena)
{
    const Post *post = &exact->pose->post;
    if (!post_needs_whole_picture(post) || post->effect_count)
        return (Canvas){0};
    Image light = image_copy(exact->floats[PASS_HDR], arena);
    Canvas canvas = {light, light, glaring_tiles(&light, post, arena)};
    if (post->motion_blur.enabled)
        canvas.blurred = post_motion_blur(&light, &exact->floats[PASS_VELOCITY], &post->motion_blur, arena);
    return canvas;
}

static void swap_tiles(const Image *a, const Image *b, const bool *tiles)
{
    for (int tile = 0; tile < tile_count_of(a->width, a->height); tile++) {
        PixelRect rect = pixels_of_tile(tile, a->width, a->height);
        for (int y = rect.y0; tiles[tile] && y <= rect.y1; y++) {
            Color row[TILE_SIZE];
            size_t at = (size_t)y * a->width + rect.x0, size = (size_t)(rect.x1 - rect.x0 + 1) * sizeof(Color);
            memcpy(row, a->colors + at, size);
            memcpy(a->colors + at, b->colors + at, size);
            memcpy(b->colors + at, row, size);
        }
    }
}

Rendering canvas_render(const Canvas *canvas, const Pose *pose, RenderRequest request, Arena *arena)
{
    const Post *post = &pose->post;
    int count = tile_count_of(pose->image.width, pose->image.height);
    bool *tiles = arena_copy(arena, request.tiles, (size_t)count, sizeof(bool));
    for (int tile = 0; request.variation && tile < count; tile++)
        tiles[tile] |= canvas->glaring[tile];
    request.tiles = tiles;
    bool blurs = post->motion_blur.enabled;
    bool in_place = blurs || !(request.as_floats & PASS_BIT(PASS_HDR));
    request.as_floats &= ~PASS_BIT(PASS_COLOR);
    request.as_floats |= PASS_BIT(PASS_HDR) | (blurs ? PASS_BIT(PASS_VELOCITY) : 0);
    Rendering rendering = render_passes(pose, &request, arena);
    Image drawn = rendering.floats[PASS_HDR];
    if (blurs) {
        swap_tiles(&canvas->light, &drawn, tiles);
        drawn = ISA_PICK(blur_motion)(&canvas->light, &rendering.floats[PASS_VELOCITY], post->motion_blur.amount, tiles,
                                      arena);
        swap_tiles(&canvas->light, &rendering.floats[PASS_HDR], tiles);
    }
    Image whole = blurs ? canvas->blurred : canvas->light;
    LastPass pass = {.bloom = post->bloom.enabled ? &post->bloom : NULL,
                     .tonemap = post,
                     .floats = in_place ? &whole : &rendering.floats[PASS_COLOR],
                     .straight = straight_alpha(pose, &request, PASS_COLOR),
                     .own = own_tonemap_of(pose, request.variation, arena),
                     .tiles = tiles};
    swap_tiles(&whole, &drawn, tiles);
    ISA_PICK(run_last_pass)(&whole, pass, arena);
    swap_tiles(&whole, &drawn, tiles);
    if (in_place)
        rendering.floats[PASS_COLOR] = drawn;
    return rendering;
}
