#include "model/faces/look.h"

#include "base/text.h"
#include "material/types/pbr.h"
#include "math/portable.h"
#include <ctype.h>

const char *name_after_folders(const char *name)
{
    for (const char *c = name; *c; c++)
        if (*c == '/' || *c == '\\')
            name = c + 1;
    return name;
}

static bool are_alike_but_for_case(const char *a, const char *b)
{
    for (; *a && tolower((uint8_t)*a) == tolower((uint8_t)*b); a++)
        b++;
    return *a == *b;
}

// The path with each of its last `depth` parts spelled as its folder has it, since Windows and macOS take any case.
static const char *as_spelled_on_disk(const char *path, int depth, Arena *arena)
{
    if (depth == 0 || file_exists(path))
        return path;
    const char *folder = as_spelled_on_disk(path_folder(path, arena), depth - 1, arena);
    Strings names = {0};
    if (folder_exists(folder))
        folder_list(folder, arena, &names, &(Report){0});
    for (int i = 0; i < names.count; i++)
        if (are_alike_but_for_case(names.items[i], path_name(path)))
            return path_join(folder, names.items[i], arena);
    return path;
}

const char *look_find_file(Importer *importer, const char *near, const char *name)
{
    Arena *scratch = importer->scratch;
    const char *bare = name_after_folders(name);
    const char *names[] = {name, bare, arena_printf(scratch, "textures/%s", bare)};
    for (int depth = 0; depth <= 2; depth += 2)
        for (int i = 0; i < (near == importer->path ? 1 : 2) * COUNT_OF(names); i++) {
            const char *origin = i < COUNT_OF(names) ? near : importer->path;
            const char *path = path_beside(origin, names[i % COUNT_OF(names)], scratch);
            path = as_spelled_on_disk(path, depth, scratch);
            if (file_exists(path) && !folder_exists(path))
                return path;
            if (depth == 0)
                importer_note_file(importer, path);
        }
    return NULL;
}

static const Texture *texture_of(Importer *importer, const LookMap *from, bool srgb)
{
    if (from->embedded.size > 0)
        return importer_texture(importer, arena_printf(importer->scratch, "%s: texture %s", importer->path, from->file),
                                from->embedded, srgb);
    const char *path = look_find_file(importer, from->near, from->file);
    if (!path && from->other_name)
        path = look_find_file(importer, from->near, from->other_name);
    if (path)
        return importer_texture(importer, path, (Bytes){0}, srgb);
    if (importer_is_news(importer, from->file)) {
        const char *name = string_as_utf8(from->file, importer->scratch);
        report_warning(importer->report, "%s: the texture \"%s\" is missing, and the model is drawn without it",
                       importer->path, name);
        report_remedy(importer->report, "put %s beside the model", name_after_folders(name));
    }
    return NULL;
}

static float within(double x, double least, double most)
{
    return (float)clamp_double(x, least, most);
}

// False, leaving `map` alone, if there is none.
static bool read_map(Importer *importer, const Look *look, MapUse use, Map *map)
{
    const LookMap *from = &look->maps[use];
    const Texture *texture = from->file ? texture_of(importer, from, use <= FOR_EMISSION) : NULL;
    if (!texture)
        return false;
    *map = map_of(texture);
    map->wrap_u = from->clamps_u ? WRAP_CLAMP : WRAP_REPEAT;
    map->wrap_v = from->clamps_v ? WRAP_CLAMP : WRAP_REPEAT;
    map->uv = from->on_uv2 ? 2 : 1;
    map->channel = use >= FOR_OCCLUSION ? from->channel : CHANNEL_USUAL;
    map->tiling = (Vec2){within(from->scale.x, -1e9, 1e9), within(from->scale.y, -1e9, 1e9)};
    map->rotation = fmodf(within(from->rotation, -1e9, 1e9), 360);
    // Our origin is the file's (0, 1), and our v runs down.
    map->uv_offset = (Vec2){within(from->offset.x - sin_degrees(map->rotation) * map->tiling.y, -1e9, 1e9),
                            within(1 - cos_degrees(map->rotation) * map->tiling.y - from->offset.y, -1e9, 1e9)};
    return true;
}

// In these formats a map replaces its colour or number; it does not multiply it.
static Color read_color(Importer *importer, const Look *look, MapUse use, const double *rgb, Map *map)
{
    float gain = use == FOR_EMISSION ? within(look->emission_map_gain, 0, 1e9) : 1;
    if (read_map(importer, look, use, map))
        return (Color){gain, gain, gain, 1};
    return (Color){within(rgb[0], 0, 1e9), within(rgb[1], 0, 1e9), within(rgb[2], 0, 1e9), 1};
}

static void read_opacity(Importer *importer, const Look *look, Material *material)
{
    // Exporters disagree on whether MTL's `Tr` is opacity or its opposite, and nobody means a mesh to be invisible.
    material->albedo.a = look->opacity > 0 ? within(look->opacity, 0, 1) : 1;
    // The colour map named again stands for its own alpha.
    const char *name = look->maps[FOR_OPACITY].file, *albedo_name = look->maps[FOR_ALBEDO].file;
    bool mapped = (name && albedo_name && strcmp(name, albedo_name) == 0) ||
                  read_map(importer, look, FOR_OPACITY, &material->opacity_map);
    if (mapped || material->albedo.a < 1)
        material->alpha_mode = ALPHA_SORTED;
}

int look_add_material(Importer *importer, const Look *look)
{
    Material material = material_default("pbr");
    material.name = look->name && *look->name ? arena_printf(importer->arena, "%s", look->name) : "default";
    material.albedo = read_color(importer, look, FOR_ALBEDO, look->albedo, &material.albedo_map);
    material.emission = read_color(importer, look, FOR_EMISSION, look->emission, &material.emission_map);
    if (read_map(importer, look, FOR_NORMALS, &material.normal_map))
        material.normal_scale = within(look->normal_scale, 0, 100);
    read_map(importer, look, FOR_OCCLUSION, &material.occlusion_map);

    // A Blinn-Phong exponent n is about as wide as GGX with α² = 2/(n + 2) (Walter et al. 2007).
    float exponent = within(look->shininess, 0, 1e9);
    Pbr *pbr = OWN(Pbr, &material);
    pbr->roughness = read_map(importer, look, FOR_ROUGHNESS, &material.roughness_map) ? 1
                     : look->roughness >= 0                                           ? within(look->roughness, 0, 1)
                     : exponent > 0                                                   ? sqrtf(sqrtf(2 / (exponent + 2)))
                                                                                      : 0.7f;
    pbr->metallic = read_map(importer, look, FOR_METALLIC, &pbr->metallic_map) ? 1 : within(look->metallic, 0, 1);
    read_opacity(importer, look, &material);
    material.double_sided = true; // the formats do not say, and the programs that write them show both sides
    ARRAY_PUSH(importer->arena, &importer->model->materials, material);
    return importer->model->materials.count - 1;
}
