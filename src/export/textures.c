// Textures with our mip levels, as DDS files: every engine reads them, and so does a plain fread past the header.
#include "export/exporter.h"

#include "load/assets/maps.h"
#include "math/portable.h"

// In 32-bit words: the magic number, DDS_HEADER and DDS_HEADER_DXT10.
enum { HEADER_WORDS = 37 };

static const struct {
    const char *name;
    uint32_t dxgi_format, texel_size;
} formats[] = {
    [TEXELS_LINEAR8] = {"rgba8", 28, 4}, [TEXELS_SRGB8] = {"srgb8_alpha8", 29, 4}, [TEXELS_FLOAT] = {"rgba32f", 2, 16}};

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
    put_bool(writer, "two_channel", map->two_channel);
    put_bool(writer, "premultiply", map->premultiply);
    put_close(writer, '}');
}

static bool write_dds(const char *path, const Texture *texture, Report *report)
{
    uint32_t texel_size = formats[texture->format].texel_size;
    const uint32_t header[HEADER_WORDS] = {
        [0] = 0x20534444, // "DDS "
        [1] = 124,        // the header's size
        [2] = 0x2100f,    // it has caps, height, width, pitch, pixel format and a count of levels
        [3] = texture->height[0],
        [4] = texture->width[0],
        [5] = texture->width[0] * texel_size,
        [7] = texture->level_count,
        [19] = 32,                                           // the pixel format's size,
        [20] = 4,                                            // which is named by four characters:
        [21] = 0x30315844,                                   // "DX10"
        [27] = texture->level_count > 1 ? 0x401008 : 0x1000, // a texture, with or without mip levels
        [32] = formats[texture->format].dxgi_format,
        [33] = 3, // two-dimensional
        [35] = 1, // an array of one
    };
    Bytes pieces[1 + MAX_MIP_LEVELS] = {{(const uint8_t *)header, sizeof header}};
    for (int level = 0; level < texture->level_count; level++)
        pieces[1 + level] = (Bytes){(const uint8_t *)texture->texels + (size_t)texture->first_texel[level] * texel_size,
                                    (size_t)texture->width[level] * texture->height[level] * texel_size};
    return file_write(path, pieces, 1 + texture->level_count, report);
}

bool export_textures(Exporter *exporter)
{
    Writer *writer = &exporter->frame;
    put_open(writer, "textures", '[');
    for (int i = 0; i < exporter->textures.count; i++) {
        const Texture *texture = exporter->textures.items[i];
        const char *name = export_texture_name(exporter, i);
        if (!write_dds(path_join(exporter->folder, name, exporter->arena), texture, exporter->report))
            return false;
        put_open(writer, NULL, '{');
        put_string(writer, "file", name);
        put_double(writer, "offset", HEADER_WORDS * sizeof(uint32_t));
        put_string(writer, "format", formats[texture->format].name);
        put_double(writer, "width", texture->width[0]);
        put_double(writer, "height", texture->height[0]);
        put_double(writer, "levels", texture->level_count);
        put_close(writer, '}');
    }
    put_close(writer, ']');
    return true;
}
