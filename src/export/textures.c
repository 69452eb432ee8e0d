// Textures with their mip levels, and how maps read them.
#include "export/exporter.h"

#include "export/texture_files.h"
#include "load/assets/maps.h"
#include "math/portable.h"

int export_texture_number(Exporter *exporter, const Texture *texture)
{
    int number;
    if (number_of(&exporter->texture_numbers, texture, 0, exporter->arena, &number))
        ARRAY_PUSH(exporter->arena, &exporter->textures, texture);
    return number;
}

const char *export_texture_name(const Exporter *exporter, int number)
{
    return arena_printf(exporter->arena, "textures/%d.dds", number);
}

const char *export_blocks_name(const Exporter *exporter, int number)
{
    const GpuFormat *packing = exporter->textures.items[number]->packing;
    return !packing ? NULL
                    : arena_printf(exporter->arena, "textures/%d.blocks.%s", number,
                                   blocks_suit_dds(packing) ? "dds" : "ktx2");
}

void export_map(Exporter *exporter, const char *key, const Map *map)
{
    Writer *writer = &exporter->frame;
    if (!map->texture) {
        put_null(writer, key);
        return;
    }
    float c = (float)cos_degrees(map->rotation), s = (float)sin_degrees(map->rotation);
    Vec2 scale = map->tiling, move = map->uv_offset;
    put_open(writer, key, '{');
    put_double(writer, "texture", export_texture_number(exporter, map->texture));
    put_string(writer, "filter", filter_names[map->filter]);
    put_string(writer, "mag_filter", pick_names[picks_nearest(map, map->mag_filter) ? PICK_NEAREST : PICK_LINEAR]);
    put_string(writer, "min_filter", pick_names[picks_nearest(map, map->min_filter) ? PICK_NEAREST : PICK_LINEAR]);
    put_string(writer, "mip_filter", pick_names[map->mip_filter == PICK_NEAREST ? PICK_NEAREST : PICK_LINEAR]);
    put_string(writer, "wrap_u", wrap_names[map->wrap_u]);
    put_string(writer, "wrap_v", wrap_names[map->wrap_v]);
    put_double(writer, "uv", map->uv);
    put_floats(writer, "transform",
               (const float[]){c * scale.x, 0 - s * scale.x, s * scale.y, c * scale.y, move.x, move.y}, 6);
    put_string(writer, "channel", channel_names[map->channel]);
    put_string(writer, "rules", rule_names[map->rules]);
    put_bool(writer, "green_down", map->green_down);
    put_bool(writer, "two_channel", map_lacks_z(map));
    put_bool(writer, "signed", map->texture->is_signed);
    put_bool(writer, "premultiply", map->premultiply);
    put_close(writer, '}');
}

static bool export_blocks(Exporter *exporter, const Texture *texture, const char *name)
{
    Writer *writer = &exporter->frame;
    const GpuFormat *format = texture->packing;
    bool srgb = texture_is_srgb(texture);
    LevelPlace places[MAX_MIP_LEVELS];
    if (!write_blocks(path_join(exporter->folder, name, exporter->arena), texture, places, exporter->report))
        return false;
    put_open(writer, "blocks", '{');
    put_string(writer, "file", name);
    put_string(writer, "format", format->name);
    put_bool(writer, "srgb", srgb);
    put_double(writer, "gl_format", format->codes[API_OPENGL][srgb]);
    put_double(writer, "vk_format", format->codes[API_VULKAN][srgb]);
    put_open(writer, "levels", '[');
    for (int level = 0; level < texture->level_count; level++) {
        put_open(writer, NULL, '{');
        put_double(writer, "offset", (double)places[level].offset);
        put_double(writer, "size", (double)places[level].size);
        put_close(writer, '}');
    }
    put_close(writer, ']');
    put_close(writer, '}');
    return true;
}

bool export_textures(Exporter *exporter)
{
    static const char *const format_names[] = {
        [TEXELS_LINEAR8] = "rgba8", [TEXELS_SRGB8] = "srgb8_alpha8", [TEXELS_FLOAT] = "rgba32f"};
    Writer *writer = &exporter->frame;
    Arena *scratch = arena_children(exporter->arena, 1);
    put_open(writer, "textures", '[');
    for (int i = 0; i < exporter->textures.count; i++) {
        const Texture *texture = exporter->textures.items[i];
        const char *name = export_texture_name(exporter, i);
        arena_reset(scratch);
        if (!write_texels(path_join(exporter->folder, name, exporter->arena), texture, scratch, exporter->report))
            return false;
        put_open(writer, NULL, '{');
        put_string(writer, "file", name);
        put_double(writer, "offset", DDS_HEADER_SIZE);
        put_string(writer, "format", format_names[written_format(texture)]);
        put_double(writer, "width", texture->width[0]);
        put_double(writer, "height", texture->height[0]);
        if (texture->depth > 1)
            put_double(writer, "depth", texture->depth);
        put_double(writer, "levels", texture->level_count);
        if (texture->packing && !export_blocks(exporter, texture, export_blocks_name(exporter, i)))
            return false;
        put_close(writer, '}');
    }
    put_close(writer, ']');
    return true;
}
