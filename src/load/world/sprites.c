// A particle's picture file may be a tiling texture, a glow to add, or an ordinary cut-out. Unless the scene says
// which, its texels do.
#include "load/loader.h"

#include "image/survey.h"
#include "material/particle.h"
#include <inttypes.h>

static const void *premultiply(const void *recipe, const AssetWork *work)
{
    const Texture *texture = recipe;
    Image image = {texture->width[0], texture->height[0], texture->format == TEXELS_FLOAT ? PIXEL_FLOAT : PIXEL_BYTE,
                   true, .bytes = (uint8_t *)texture->texels};
    return texture_from_image(&image, texture->format == TEXELS_SRGB8, true, work->arena);
}

static void settle_sprite(Loader *loader, Material *material, const Json *json)
{
    ParticleMaterial *own = OWN(ParticleMaterial, material);
    Map *map = &own->texture;
    if (!map->texture || own->mask_map.texture || json_member(json, "pattern"))
        return;
    if (own->blend[0] == BLEND_ONE && !json_member(json, "premultiply") && texture_has_straight_alpha(map->texture)) {
        const char *key = arena_printf(loader->arena, "premultiplied %" PRIx64, map->texture->serial);
        map->texture = assets_get(&loader->assets, &(AssetRequest){key, premultiply, map->texture});
        map->premultiply = true;
    }
    bool tiles = own->pan.x != 0 || own->pan.y != 0 || material->tiling.x != 1 || material->tiling.y != 1;
    own->is_cut_out = map->texture && !tiles &&
                      (texture_has_clear_border(map->texture) ||
                       (own->blend[0] == BLEND_SRC_ALPHA && texture_has_straight_alpha(map->texture)));
}

void settle_sprites(Loader *loader)
{
    for (int i = 0; i < loader->origins.count; i++)
        if (loader->world->materials.items[i].type->for_particles)
            settle_sprite(loader, &loader->world->materials.items[i],
                          json_member(loader->origins.items[i].expanded.json, "texture"));
}
