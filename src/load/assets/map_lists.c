#include "load/assets/map_lists.h"

#include "base/hash.h"
#include "image/cube.h"
#include "image/volume.h"
#include <inttypes.h>

// Such as "64 × 64 sRGB bytes".
static const char *shape_of(const Texture *texture, Arena *arena)
{
    static const char *const format_names[] = {[TEXELS_LINEAR8] = "linear bytes",
                                               [TEXELS_SRGB8] = "sRGB bytes",
                                               [TEXELS_FLOAT] = "floats",
                                               [TEXELS_LINEAR_BLOCKS] = "linear blocks",
                                               [TEXELS_SRGB_BLOCKS] = "sRGB blocks"};
    bool is_full = texture->level_count == texture_full_level_count(texture->width[0], texture->height[0], 1);
    return arena_printf(arena, "%d × %d %s%s", texture->width[0], texture->height[0], format_names[texture->format],
                        is_full ? "" : arena_printf(arena, " with %d of its levels", texture->level_count));
}

static bool textures_agree(const MapList *list, const char *name, const Json *json, Arena *arena, Report *report)
{
    const Texture *first = list->maps->texture;
    for (int i = 0; i < list->count; i++) {
        const Texture *texture = list->maps[i].texture;
        const Json *at = json->type == JSON_LIST && json->count == list->count ? &json->items[i] : json;
        if (!texture)
            return json_error(report, at, "each entry of \"%s\" needs a texture", name);
        if (texture->depth > 1) {
            json_error(report, at, "this file is a volume");
            return report_remedy(report, "give it, alone, to a sampler3D");
        }
        if (texture->level_count == first->level_count && texture->width[0] == first->width[0] &&
            texture->height[0] == first->height[0] && texture->format == first->format)
            continue;
        json_error(report, at, "this texture is %s, but the first of \"%s\" is %s", shape_of(texture, arena), name,
                   shape_of(first, arena));
        return report_remedy(report,
                             "give all the textures of one sampler the same size, levels, bit depth and \"srgb\"");
    }
    return true;
}

static bool makes_cubes(const MapList *list, const UniformWord *word, const Json *json, Report *report)
{
    const Texture *face = list->maps->texture;
    if (word->item->arrayed ? list->count % CUBE_FACES != 0 : list->count != CUBE_FACES) {
        json_error(report, json, "\"%s\" takes six textures%s, but has %d", word->name,
                   word->item->arrayed ? " for each cube" : "", list->count);
        return report_remedy(report, "list a cube's faces in the order +X, -X, +Y, -Y, +Z, -Z");
    }
    return face->width[0] == face->height[0] ||
           json_error(report, json, "a cube's faces must be square, but those of \"%s\" are %d × %d", word->name,
                      face->width[0], face->height[0]);
}

static const void *make_volume(const void *recipe, const AssetWork *work)
{
    const MapList *list = recipe;
    return volume_from_slices(list->maps, list->count, work->arena, work->scratch);
}

static const Texture *volume_of(Assets *assets, const MapList *list, const char *name, const Json *json)
{
    const Texture *slice = list->maps->texture;
    if (list->count > MAX_IMAGE_SIDE || (double)slice->width[0] * slice->height[0] * list->count > MOST_VOLUME_TEXELS) {
        json_error(assets->report, json, "\"%s\" is %d × %d × %d, past a volume's limit of 512³ texels and %d slices",
                   name, slice->width[0], slice->height[0], list->count, MAX_IMAGE_SIDE);
        return NULL;
    }
    uint64_t hash = 0;
    for (int i = 0; i < list->count; i++)
        hash = hash_bytes(hash, &list->maps[i].texture->serial, sizeof slice->serial);
    return assets_get(assets, &(AssetRequest){arena_printf(assets->arena, "volume %" PRIx64, hash), make_volume, list});
}

void map_lists_finish(Assets *assets, const ShaderUse *use)
{
    for (const UniformWord *word = use->shader->words; word < use->shader->words + use->shader->word_count; word++) {
        if (word->held != HELD_AS_MAP_LIST || word->supplied)
            continue;
        MapList *list = (MapList *)((char *)use->values + word->offset);
        const Json *json = json_member(use->uniforms, word->name);
        json = json ? json : use->uniforms; // a struct's member
        const Texture *lone = list->count == 1 ? list->maps->texture : NULL;
        if (lone && lone->depth > 1 && word->item->dimensions == SpvDim3D) {
            list->volume = lone;
            continue;
        }
        MapList spread = map_list_spread(*list, assets->arena);
        if (!spread.count || !textures_agree(&spread, word->name, json, assets->arena, assets->report))
            continue;
        if (word->item->dimensions == SpvDimCube)
            list->is_cube = makes_cubes(&spread, word, json, assets->report);
        else if (word->item->dimensions == SpvDim3D)
            list->volume = volume_of(assets, &spread, word->name, json);
    }
}
