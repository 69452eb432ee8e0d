#include "load/assets/maps.h"

#include "base/embedded.h"
#include "base/hash.h"
#include "generate/patterns/patterns.h"
#include "image/texture_file.h"
#include "json/edit.h"
#include <inttypes.h>

enum { USUAL_PATTERN_SIZE = 256, MOST_PATTERN_SIZE = 4096 };

const char *const filter_names[] = {"nearest", "bilinear", "trilinear", "anisotropic", NULL};
const char *const pick_names[] = {"usual", "nearest", "linear", NULL};
const char *const wrap_names[] = {"repeat", "clamp", "mirror", NULL};
const char *const channel_names[] = {"usual", "red", "green", "blue", "alpha", NULL};
const char *const rule_names[] = {"usual", "gltf", "unity", NULL};

typedef struct {
    Map map; // first, so that its keyframes fit a Map
    const char *file;
    int pattern;
    Wrap wrap[2];
    int wrap_count;
    TextureUse use;
    VariantSettings settings;
} MapEntry;

static const Param rows[] = {
    {PARAM(MapEntry, file), .is_file = true,
     .help =
         "A picture: PNG, JPEG, WebP, TIFF, TGA, BMP, HDR, EXR or PFM. Or a GPU's texture: DDS, KTX2, KTX or ASTC."},
    {PARAM_IN(MapEntry, use, layer), .given = FIELD(MapEntry, use.has_layer), .valid = AT_LEAST(0), .constant = true,
     .absent = "all that a sampler takes, or else the first",
     .help = "One layer or face of a file that has several, counted from 0."},
    {PARAM(MapEntry, pattern), .variants = pattern_tables, .variant_at = FIELD(MapEntry, settings),
     .help = "In place of a file: a built-in pattern, with its own keys beside these."},
    {PARAM_IN(MapEntry, map, filter), .choices = filter_names, .fallback = "\"trilinear\"",
     .help = "The last two use mip levels."},
    {PARAM_IN(MapEntry, map, mag_filter), .choices = pick_names, .fallback = "\"usual\"",
     .help =
         "Where a texel is larger than a pixel: one texel, or a mix of four. The usual choice is that of `filter`."},
    {PARAM_IN(MapEntry, map, min_filter), .choices = pick_names, .fallback = "\"usual\"",
     .help = "The same where a texel is smaller, within each mip level."},
    {PARAM_IN(MapEntry, map, mip_filter), .choices = pick_names, .fallback = "\"usual\"",
     .help = "If `filter` uses mip levels: the nearest one or, as usual, a mix of two."},
    {PARAM_ARRAY(MapEntry, wrap, wrap_count), .choices = wrap_names, .fallback = "\"repeat\"",
     .help = "What lies outside 0..1: one name, or one for u and one for v."},
    {PARAM_IN(MapEntry, map, uv), .fallback = "1", .valid = BETWEEN(1, 2), .constant = true, .help = "The UV set."},
    {PARAM_IN(MapEntry, map, tiling), .fallback = "[1, 1]", .uniform = true, .slider = {0.1, 16},
     .help = "How often this map repeats, on top of the material's tiling."},
    {PARAM_IN(MapEntry, map, rotation), .fallback = "0", .slider = {-180, 180}, .unit = "degrees",
     .help = "Turns the coordinates after tiling, as KHR_texture_transform does."},
    {PARAM_IN(MapEntry, map, uv_offset), .fallback = "[0, 0]", .slider = {-1, 1}, .help = "Moves them last."},
    {PARAM_IN(MapEntry, map, channel), .choices = channel_names, .fallback = "\"usual\"",
     .help = "For a map of one number: the channel that holds it."},
    {PARAM_IN(MapEntry, map, rules), .choices = rule_names, .fallback = "\"usual\"",
     .help = "Whose rules read a material's normal or occlusion map, or `standard`'s specular map. The usual ones are "
             "Unity's in `standard` and `hot_metal`, and glTF's elsewhere."},
    {PARAM_IN(MapEntry, map, green_down), .fallback = "false", .help = "A normal map in DirectX's convention."},
    {PARAM_IN(MapEntry, map, two_channel), .fallback = "false",
     .help = "A normal map whose blue is to be ignored. BC5 and other formats of two channels need not say so."},
    {PARAM_IN(MapEntry, use, srgb), .given = FIELD(MapEntry, use.srgb_is_given),
     .absent = "as a DDS or KTX file says; or else true for colours, false for data",
     .help = "Whether the picture's RGB is sRGB-encoded."},
    {PARAM_IN(MapEntry, map, premultiply), .fallback = "false",
     .help = "Multiplies RGB by alpha, in linear light, on loading, so that clear texels lend no colour to a filter."},
};

static void finish(void *target, const Json *json, Reader *reader)
{
    MapEntry *entry = target;
    entry->map.wrap_u = entry->wrap[0];
    entry->map.wrap_v = entry->wrap[entry->wrap_count == 2];
    if (json_excludes(reader->report, json, "file", CHOICES("pattern")) && !entry->file && entry->pattern < 0)
        json_error(reader->report, json, "a texture needs a \"file\" or a \"pattern\"");
}

const ParamTable map_table = {TABLE(MapEntry, rows), .name = "texture",
                              .title = "a texture",  .shorthand = "file",
                              .finish = finish,      .help = "A file's name, or an object with these keys."};

static const void *make_texture(const void *recipe, const AssetWork *work)
{
    const MapEntry *entry = recipe;
    TextureFile file = {"the pattern"};
    if (!entry->file)
        file.image = *(const Image *)pattern_tables[entry->pattern]->make(&entry->settings, work->scratch);
    else if (!texture_file_read(entry->file, (Bytes){0}, work->scratch, entry->use.premultiply ? NULL : work->arena,
                                &file, work->report))
        return NULL;
    return texture_from_file(&file, entry->use, work->arena, work->scratch, work->report);
}

// Of the keys that shape a pattern's picture, and not those that say how it is read.
static uint64_t pattern_hash(const Json *json, int pattern)
{
    ParamLayout layout;
    layout_make(&layout, &map_table, pattern);
    uint64_t hash = (uint64_t)pattern;
    for (const Json *member = json->items; member < json->items + json->count; member++)
        if (layout_find(&layout, member->key)->base)
            hash = json_hash(hash_string(hash, member->key), member);
    return hash;
}

void map_read(Assets *assets, const Param *param, const Json *json, Map *map, Spot spot, Reader *reader)
{
    const Json *srgb = json_member(json, "srgb");
    reader->map_key = param->key;
    reader->map_srgb = srgb && srgb->type == JSON_BOOL ? srgb->boolean : param->srgb;
    MapEntry *entry = NEW_UNSET(reader->arena, MapEntry, 1);
    if (!params_read_at(&map_table, json, entry, spot, reader))
        return;
    TextureUse *use = &entry->use;
    use->srgb = reader->map_srgb;
    use->holds_data = !param->srgb && strstr(param->key, "_map");
    use->premultiply = entry->map.premultiply;
    use->is_whole = param->holds == HOLDS_LIST;

    const char *source =
        entry->file ? arena_printf(reader->arena, "file %d %d %d %s", use->srgb_is_given, use->is_whole,
                                   use->has_layer ? use->layer : -1, asset_file_key(entry->file, reader->arena))
                    : arena_printf(reader->arena, "%s %" PRIx64, param->key, pattern_hash(json, entry->pattern));
    const char *key = arena_printf(reader->arena, "texture %d %d %s", use->srgb, use->premultiply, source);
    *map = entry->map;
    double side =
        entry->file ? 0 : json_number_within(json_member(json, "size"), USUAL_PATTERN_SIZE, MOST_PATTERN_SIZE);
    AssetRequest request = {key,
                            make_texture,
                            entry,
                            entry->file && !path_is_built_in(entry->file) ? entry->file : NULL,
                            json,
                            .room = sizeof(Texture),
                            .kind = MADE_PATTERN_TEXELS,
                            .amount = side * side};
    map->texture = asset_value(assets_request(assets, &request));
}
