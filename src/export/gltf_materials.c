#include "export/gltf_materials.h"

#include "export/gltf_images.h"
#include "load/assets/maps.h"
#include "material/rows.h"
#include "math/portable.h"
#include "model/gltf/material_keys.h"

// One material on its way.
typedef struct {
    Exporter *exporter;
    GltfMaterials *gltf;
    Material *material; // a copy, whose emission is cut down to glTF's range
    ParamLayout layout;
    GltfModels model;
    unsigned uv_sets;
    Strings inexact;          // our keys that glTF cannot say
    ARRAY(const Map *) taken; // the maps that it can
} Translation;

static void add_once(Strings *list, const char *string, Arena *arena)
{
    for (int i = 0; i < list->count; i++)
        if (strcmp(list->items[i], string) == 0)
            return;
    ARRAY_PUSH(arena, list, string);
}

static void note_inexact(Translation *to, const char *key)
{
    add_once(&to->inexact, key, to->exporter->arena);
}

static void open_extension(Translation *to, const char *name)
{
    add_once(&to->gltf->extensions, name, to->exporter->arena);
    put_open(&to->gltf->materials, name, '{');
}

// NULL if the material has no such key.
static const void *value_of(const Translation *to, const GltfKey *key)
{
    const LayoutRow *row = gltf_key_row(key, &to->layout);
    return row ? (const char *)to->material + row->base + row->param->offset + key->part * sizeof(float) : NULL;
}

static bool read_alike(const Map *a, const Map *b)
{
    return a->uv == b->uv && a->filter == b->filter && a->mag_filter == b->mag_filter &&
           a->min_filter == b->min_filter && a->mip_filter == b->mip_filter && a->wrap_u == b->wrap_u &&
           a->wrap_v == b->wrap_v && a->tiling.x == b->tiling.x && a->tiling.y == b->tiling.y &&
           a->uv_offset.x == b->uv_offset.x && a->uv_offset.y == b->uv_offset.y && a->rotation == b->rotation;
}

// Maps that glTF keeps in a channel of another's picture.
static const struct {
    const char *key, *into;
    Channel channel;
} joined_maps[] = {{"opacity_map", "albedo_map", CHANNEL_ALPHA},
                   {"roughness_map", "metallic_roughness_map", CHANNEL_GREEN},
                   {"metallic_map", "metallic_roughness_map", CHANNEL_BLUE}};

static void add_factor(GltfImage *image, const Map *map, Channel usual, Channel into)
{
    image->factors[into - CHANNEL_RED] = map;
    image->reads[into - CHANNEL_RED] = map->channel == CHANNEL_USUAL ? usual : map->channel;
}

static GltfImage image_of(const Translation *to, const GltfKey *key)
{
    const LayoutRow *row = gltf_key_row(key, &to->layout);
    const Map *map = value_of(to, key);
    GltfImage image = {.srgb = row && row->param->srgb};
    if (map && map->texture) {
        Channel usual = map == &to->material->occlusion_map && map->rules == RULES_UNITY ? CHANNEL_GREEN : key->channel;
        if (key->channel && (map->channel == CHANNEL_USUAL ? usual : map->channel) != key->channel)
            add_factor(&image, map, usual, key->channel);
        else
            image.whole = map;
        image.is_normal_map = key->is_normal_map;
        image.rebuilds_blue = key->is_normal_map && (map_lacks_z(map) || map->rules == RULES_UNITY);
        image.straightens =
            map == &to->material->albedo_map && map->premultiply && to->material->alpha_mode != ALPHA_OPAQUE;
    }
    for (int i = 0; i < COUNT_OF(joined_maps); i++) {
        const Map *joined = strcmp(joined_maps[i].into, key->key) == 0
                                ? value_of(to, &(GltfKey){.key = joined_maps[i].key, .kind = PARAM_MAP})
                                : NULL;
        const Map *leader = gltf_image_leader(&image);
        if (joined && joined->texture && (!leader || read_alike(leader, joined)))
            add_factor(&image, joined, CHANNEL_RED, joined_maps[i].channel);
    }
    return image;
}

static int sampler_of(GltfMaterials *gltf, const Map *map, Arena *arena)
{
    // OpenGL's codes.
    enum { NEAREST = 9728, LINEAR = 9729, NEAREST_MIPMAP_NEAREST = 9984 };
    static const int wraps[] = {[WRAP_REPEAT] = 10497, [WRAP_CLAMP] = 33071, [WRAP_MIRROR] = 33648};
    int large = picks_nearest(map, map->mag_filter) ? NEAREST : LINEAR, mixes = !picks_nearest(map, map->min_filter);
    int small = map->filter < FILTER_TRILINEAR ? NEAREST + mixes
                                               : NEAREST_MIPMAP_NEAREST + mixes + 2 * (map->mip_filter != PICK_NEAREST);
    const char *key = arena_printf(arena, "%d %d %d %d %d", map->filter, large, small, map->wrap_u, map->wrap_v);
    int number;
    if (number_named(&gltf->sampler_numbers, key, arena, &number)) {
        put_open(&gltf->samplers, NULL, '{');
        put_string(&gltf->samplers, "name", filter_names[map->filter]);
        put_double(&gltf->samplers, "magFilter", large);
        put_double(&gltf->samplers, "minFilter", small);
        put_double(&gltf->samplers, "wrapS", wraps[map->wrap_u]);
        put_double(&gltf->samplers, "wrapT", wraps[map->wrap_v]);
        put_close(&gltf->samplers, '}');
    }
    return number;
}

static int texture_of(Translation *to, const GltfImage *image)
{
    GltfMaterials *gltf = to->gltf;
    Arena *arena = to->exporter->arena;
    int source = gltf_image_number(to->exporter, image), sampler = sampler_of(gltf, gltf_image_leader(image), arena);
    int number;
    if (number_named(&gltf->texture_numbers, arena_printf(arena, "%d %d", source, sampler), arena, &number)) {
        put_open(&gltf->textures, NULL, '{');
        put_double(&gltf->textures, "source", source);
        put_double(&gltf->textures, "sampler", sampler);
        put_close(&gltf->textures, '}');
    }
    return number;
}

// The material's tiling and offset, and then the map's own, as one. `flip_v` turns v round before and after them.
static void put_transform(Translation *to, const Map *map)
{
    const Material *material = to->material;
    Writer *writer = &to->gltf->materials;
    double c = cos_degrees(map->rotation), s = sin_degrees(map->rotation);
    double u = (double)material->uv_offset.x * map->tiling.x;
    double v = ((double)material->uv_offset.y + (material->flip_v ? material->tiling.y : 0)) * map->tiling.y;
    double moved_v = c * v - s * u + map->uv_offset.y;
    float offset[2] = {(float)(c * u + s * v + map->uv_offset.x), (float)(material->flip_v ? 1 - moved_v : moved_v)};
    float scale[2] = {material->tiling.x * map->tiling.x, material->tiling.y * map->tiling.y};
    if (offset[0] == 0 && offset[1] == 0 && scale[0] == 1 && scale[1] == 1 && map->rotation == 0)
        return;
    put_open(writer, "extensions", '{');
    open_extension(to, "KHR_texture_transform");
    put_floats(writer, "offset", offset, 2);
    put_float(writer, "rotation", (float)((material->flip_v ? 0 - map->rotation : map->rotation) / 180.0 * PI));
    put_floats(writer, "scale", scale, 2);
    put_close(writer, '}');
    put_close(writer, '}');
}

static void put_numbers(Translation *to, const GltfKey *key)
{
    const float *value = value_of(to, key);
    int count = key->kind == PARAM_COLOR ? 3 + key->has_alpha : 1;
    float kept[4];
    if (value && key->zero_is_none && *value == 0)
        return;
    for (int i = 0; value && i < count; i++) {
        kept[i] = clamp_float(value[i], key->least, key->most);
        if (kept[i] != value[i])
            note_inexact(to, key->key);
    }
    if (value && count > 1)
        put_floats(&to->gltf->materials, key->name, kept, count);
    else if (value)
        put_float(&to->gltf->materials, key->name, key->in_radians ? (float)(kept[0] * (PI / 180)) : kept[0]);
}

static void put_texture(Translation *to, const GltfKey *key)
{
    Writer *writer = &to->gltf->materials;
    GltfImage image = image_of(to, key);
    const Map *leader = gltf_image_leader(&image);
    if (!leader)
        return;
    if (!gltf_image_is_exact(&image))
        note_inexact(to, key->key);
    ARRAY_PUSH(to->exporter->arena, &to->taken, leader);
    for (int c = 0; c < 4; c++)
        ARRAY_PUSH(to->exporter->arena, &to->taken, image.factors[c]);
    to->uv_sets |= leader->uv == 2 ? NEEDS_UV | NEEDS_UV2 : NEEDS_UV;
    put_open(writer, key->name, '{');
    put_double(writer, "index", texture_of(to, &image));
    if (leader->uv == 2)
        put_double(writer, "texCoord", 1);
    if (key + 1 < gltf_keys + gltf_key_count && key[1].within)
        put_numbers(to, key + 1);
    put_transform(to, leader);
    put_close(writer, '}');
}

static bool same_owner(const GltfKey *a, const GltfKey *b)
{
    return a->owner && b->owner ? strcmp(a->owner, b->owner) == 0 : a->owner == b->owner;
}

// The row after the last that has the owner of `first`.
static const GltfKey *end_of_owner(const GltfKey *first)
{
    const GltfKey *end = first;
    while (end < gltf_keys + gltf_key_count && same_owner(first, end))
        end++;
    return end;
}

static void put_properties(Translation *to, const GltfKey *first)
{
    for (const GltfKey *key = first, *end = end_of_owner(first); key < end; key++)
        if (key->models & to->model && !key->within)
            (key->kind == PARAM_MAP ? put_texture : put_numbers)(to, key);
}

// An extension is left out where it would change nothing, since engines choose a simpler shader then.
static bool needs_extension(const Translation *to, const GltfKey *first)
{
    if (!gltf_key_is_of_extension(first) || !(first->models & to->model) || !value_of(to, first))
        return false;
    for (const GltfKey *key = first, *end = end_of_owner(first); key < end; key++) {
        const void *value = value_of(to, key);
        if (value && key->kind == PARAM_MAP && ((const Map *)value)->texture)
            return true;
        for (int i = 0; value && key->kind != PARAM_MAP && i < (key->kind == PARAM_COLOR ? 3 : 1); i++)
            if (((const float *)value)[i] != key->fallback)
                return true;
    }
    return false;
}

static void put_extensions(Translation *to, float emissive_strength)
{
    Writer *writer = &to->gltf->materials;
    ARRAY(const GltfKey *) needed = {0};
    for (const GltfKey *first = gltf_keys; first < gltf_keys + gltf_key_count; first = end_of_owner(first))
        if (needs_extension(to, first))
            ARRAY_PUSH(to->exporter->arena, &needed, first);
    if (needed.count == 0 && to->model != GLTF_UNLIT && emissive_strength == 1)
        return;
    put_open(writer, "extensions", '{');
    if (to->model == GLTF_UNLIT) {
        open_extension(to, "KHR_materials_unlit");
        put_close(writer, '}');
    } else if (emissive_strength != 1) {
        open_extension(to, "KHR_materials_emissive_strength");
        put_float(writer, "emissiveStrength", emissive_strength);
        put_close(writer, '}');
    }
    for (int i = 0; i < needed.count; i++) {
        open_extension(to, needed.items[i]->owner);
        put_properties(to, needed.items[i]);
        put_close(writer, '}');
    }
    put_close(writer, '}');
}

static void put_core(Translation *to)
{
    Writer *writer = &to->gltf->materials;
    const Material *material = to->material;
    put_bool(writer, "doubleSided", material->double_sided);
    put_string(writer, "alphaMode",
               material->alpha_mode == ALPHA_MASK                                      ? "MASK"
               : material->alpha_mode != ALPHA_OPAQUE || material->type->for_particles ? "BLEND"
                                                                                       : "OPAQUE");
    if (material->alpha_mode == ALPHA_MASK)
        put_float(writer, "alphaCutoff", max_float(material->alpha_cutoff, 0));
    put_open(writer, gltf_keys->owner, '{');
    put_properties(to, gltf_keys);
    // Other types come as near as they can.
    if (to->model == GLTF_UNLIT || isnan(material_number(material, "metallic", NAN)))
        put_float(writer, "metallicFactor", 0);
    if (to->model == GLTF_UNLIT || isnan(material_number(material, "roughness", NAN)))
        put_float(writer, "roughnessFactor", 1 - material_number(material, "smoothness", 0));
    put_close(writer, '}');
    for (const GltfKey *first = gltf_keys; first < gltf_keys + gltf_key_count; first = end_of_owner(first))
        if (!first->owner)
            put_properties(to, first);
}

static void put_inexact(Translation *to)
{
    const Material *material = to->material;
    Color emission = material->emission;
    const struct {
        const char *key;
        bool is_inexact;
    } keys[] = {
        {"type",
         to->model == GLTF_UNLIT ? material->type->for_particles : !layout_find(&to->layout, "metallic_roughness_map")},
        {"emission", to->model == GLTF_UNLIT && emission.r + emission.g + emission.b > 0},
        {"alpha_mode", material->alpha_mode == ALPHA_DITHER},
        {"layers", material->layer_count > 0},
        {"iris_depth", material_number(material, "iris_depth", 0) > 0},
        {"heat_interval", material_number(material, "heat_interval", 0) > 0},
    };
    for (int i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].is_inexact)
            note_inexact(to, keys[i].key);
    MaterialMaps maps = material_maps(material, to->exporter->arena);
    for (const KeyedMap *keyed = maps.items; keyed < maps.items + maps.count; keyed++) {
        bool is_taken = keyed->is_of_layer || (to->model == GLTF_UNLIT && keyed->map != &material->opacity_map);
        for (int i = 0; i < to->taken.count; i++)
            is_taken |= to->taken.items[i] == keyed->map;
        if (!is_taken)
            note_inexact(to, keyed->key);
    }
    if (to->inexact.count == 0)
        return;
    Writer *writer = &to->gltf->materials;
    put_open(writer, "extras", '{');
    put_open(writer, "inexact", '[');
    for (int i = 0; i < to->inexact.count; i++)
        put_string(writer, NULL, to->inexact.items[i]);
    put_close(writer, ']');
    put_close(writer, '}');
}

static unsigned add_material(Exporter *exporter, GltfMaterials *gltf, const Material *material)
{
    bool is_unlit = material->type->ignores_shape || material->type->for_particles;
    Translation to = {exporter, gltf, arena_copy(exporter->arena, material, 1, sizeof *material),
                      .model = is_unlit ? GLTF_UNLIT : GLTF_METALLIC};
    layout_make(&to.layout, &material_table, material->variant);
    Color emission = material->emission;
    float strength = max_float(max_float(emission.r, emission.g), max_float(emission.b, 1));
    to.material->emission = (Color){emission.r / strength, emission.g / strength, emission.b / strength, 1};

    put_open(&gltf->materials, NULL, '{');
    if (material->name)
        put_string(&gltf->materials, "name", material->name);
    put_core(&to);
    put_extensions(&to, strength);
    put_inexact(&to);
    put_close(&gltf->materials, '}');
    return to.uv_sets;
}

GltfMaterials gltf_materials_of(Exporter *exporter)
{
    Arena *arena = exporter->arena;
    const Pose *pose = exporter->unhooked;
    GltfMaterials gltf = {list_writer(arena), list_writer(arena), list_writer(arena),
                          .uv_sets = NEW(arena, unsigned, pose->material_count)};
    for (int i = 0; i < pose->material_count; i++)
        gltf.uv_sets[i] = add_material(exporter, &gltf, &pose->materials[i]);
    return gltf;
}
