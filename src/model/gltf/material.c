// glTF's materials, textures and samplers.
#include "model/gltf/gltf.h"

#include "material/types/pbr.h"
#include "math/portable.h"
#include "model/gltf/material_keys.h"

// OpenGL's codes.
enum {
    GL_NEAREST = 9728,
    GL_LINEAR = 9729,
    GL_NEAREST_MIPMAP_NEAREST = 9984,
    GL_CLAMP_TO_EDGE = 33071,
    GL_MIRRORED_REPEAT = 33648
};

typedef struct {
    Gltf *gltf;
    GltfUvSets *uv_sets;
} MaterialReader;

static const Texture *read_image(Gltf *gltf, const Json *index, bool srgb)
{
    const Json *image = gltf_item(gltf, index, "images"), *view = json_member(image, "bufferView");
    int number = gltf_index(gltf, index, "images");
    Bytes *encoded = &gltf->images[number];
    const char *name = NULL;
    if (view)
        *encoded = gltf_view(gltf, view);
    else if (!encoded->data)
        name = gltf_resolve_uri(gltf, image, encoded);
    if (!name)
        name = arena_printf(gltf->importer->scratch, "%s: images.%d", gltf->importer->path, number);
    return importer_texture(gltf->importer, name, *encoded, srgb);
}

// As in viewers, a WebP picture comes before the one that it replaces. A DDS is for Direct3D, and so comes last.
static const Json *picture_of(Gltf *gltf, const Json *texture)
{
    const Json *webp = json_member(gltf_extension(gltf, texture, "EXT_texture_webp"), "source");
    const Json *dds = json_member(gltf_extension(gltf, texture, "MSFT_texture_dds"), "source");
    return webp ? webp : json_member(texture, "source") ? json_member(texture, "source") : dds;
}

static Wrap read_wrap(Gltf *gltf, const Json *sampler, const char *key)
{
    size_t code = gltf_whole(gltf, sampler, key, 0);
    return code == GL_CLAMP_TO_EDGE ? WRAP_CLAMP : code == GL_MIRRORED_REPEAT ? WRAP_MIRROR : WRAP_REPEAT;
}

// Four minifiers follow NEAREST_MIPMAP_NEAREST: bit 0 mixes texels, and bit 1 mixes levels.
static void read_filters(Gltf *gltf, const Json *sampler, Map *map)
{
    size_t small = gltf_whole(gltf, sampler, "minFilter", 0), large = gltf_whole(gltf, sampler, "magFilter", 0);
    if (small == GL_NEAREST || small == GL_LINEAR) {
        map->filter = small == GL_NEAREST ? FILTER_NEAREST : FILTER_BILINEAR;
    } else if (small >= GL_NEAREST_MIPMAP_NEAREST && small < GL_NEAREST_MIPMAP_NEAREST + 4) {
        map->min_filter = small & 1 ? PICK_USUAL : PICK_NEAREST;
        map->mip_filter = small & 2 ? PICK_USUAL : PICK_NEAREST;
    }
    if ((large == GL_NEAREST) != (map->filter == FILTER_NEAREST))
        map->mag_filter = large == GL_NEAREST ? PICK_NEAREST : PICK_LINEAR;
}

// A mesh has two UV sets, and a material may read any two of the file's.
static int claim_uv_set(const MaterialReader *reader, const Json *info, size_t set)
{
    GltfUvSets *sets = reader->uv_sets;
    for (int attempt = 0, slot = set > 0; attempt < 2; attempt++, slot = !slot)
        if (!sets->taken[slot] || sets->set[slot] == set) {
            sets->taken[slot] = true;
            sets->set[slot] = set;
            return slot + 1;
        }
    json_error(reader->gltf->importer->report, info, "is on a third UV set, but a material can read only two");
    report_remedy(reader->gltf->importer->report, "move this texture to a UV set that the material already uses");
    gltf_stop(reader->gltf);
}

// Leaves `map` alone if the member is missing.
static void read_map(const MaterialReader *reader, const Json *owner, const char *key, bool srgb, Map *map)
{
    Gltf *gltf = reader->gltf;
    const Json *info = gltf_object(gltf, owner, key);
    const Json *texture = info ? gltf_item(gltf, gltf_required(gltf, info, "index"), "textures") : NULL;
    const Json *source = picture_of(gltf, texture);
    if (!source) // only an extension has its picture, and that has been named
        return;
    *map = map_of(read_image(gltf, source, srgb));

    const Json *sampler = gltf_item(gltf, json_member(texture, "sampler"), "samplers");
    map->rules = RULES_GLTF; // whatever type the material has, or is given
    read_filters(gltf, sampler, map);
    map->wrap_u = read_wrap(gltf, sampler, "wrapS");
    map->wrap_v = read_wrap(gltf, sampler, "wrapT");

    const Json *transform = gltf_extension(gltf, info, "KHR_texture_transform");
    gltf_numbers(gltf, transform, "scale", &map->tiling.x, 2);
    gltf_numbers(gltf, transform, "offset", &map->uv_offset.x, 2);
    map->rotation = (float)(fmod(gltf_number(gltf, transform, "rotation", 0), 2 * PI) * 180 / PI);
    size_t set = gltf_whole(gltf, transform, "texCoord", gltf_whole(gltf, info, "texCoord", 0));
    map->uv = claim_uv_set(reader, info, set);
}

static Color read_color(Gltf *gltf, const Json *owner, const GltfKey *key)
{
    float c[4] = {key->fallback, key->fallback, key->fallback, 1};
    gltf_numbers(gltf, owner, key->name, c, 3 + key->has_alpha);
    return (Color){c[0], c[1], c[2], clamp_float(c[3], 0, 1)};
}

// What another extension multiplies a colour by.
static float read_gain(Gltf *gltf, const Json *json, const GltfKey *key)
{
    if (strcmp(key->key, "emission") == 0)
        return gltf_number(gltf, gltf_extension(gltf, json, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    return 1;
}

static void read_property(const MaterialReader *reader, const Json *json, const GltfKey *key, const LayoutRow *row,
                          Material *material)
{
    Gltf *gltf = reader->gltf;
    void *field = (char *)material + row->base + row->param->offset;
    const Json *owner = gltf_key_is_of_extension(key) ? gltf_extension(gltf, json, key->owner)
                        : key->owner                  ? gltf_object(gltf, json, key->owner)
                                                      : json;
    if (key->within)
        owner = json_member(owner, key->within);
    if (key->kind == PARAM_MAP) {
        read_map(reader, owner, key->name, row->param->srgb, field);
    } else if (key->kind == PARAM_COLOR) {
        float gain = read_gain(gltf, json, key);
        Color c = read_color(gltf, owner, key);
        *(Color *)field = (Color){clamp_float(c.r * gain, 0, 1e9f), clamp_float(c.g * gain, 0, 1e9f),
                                  clamp_float(c.b * gain, 0, 1e9f), c.a};
    } else {
        float number = clamp_float(gltf_number(gltf, owner, key->name, key->fallback), key->least, key->most);
        ((float *)field)[key->part] = key->in_radians ? (float)(number * (180 / PI)) : number;
    }
}

static void finish_pbr(Material *material)
{
    Pbr *pbr = OWN(Pbr, material);
    // glTF's 0 stands for infinity, and an index reflects as much as its inverse.
    pbr->ior = pbr->ior < 1 ? 1 / max_float(pbr->ior, 1e-6f) : pbr->ior;
    // A shadow map knows only opaque things, and would leave all that is under glass in the dark.
    material->cast_shadow = pbr->transmission <= 0.5f;
}

// NULL gives glTF's default material.
static int add_material(Gltf *gltf, const Json *json)
{
    Model *model = gltf->importer->model;
    int index = model->materials.count;
    gltf->uv_sets[index] = (GltfUvSets){.set = {0, 1}};
    const MaterialReader reader = {gltf, &gltf->uv_sets[index]};

    bool unlit = gltf_extension(gltf, json, "KHR_materials_unlit");
    const Json *glossy = unlit ? NULL : gltf_extension(gltf, json, "KHR_materials_pbrSpecularGlossiness");
    Material material = material_default(unlit ? "unlit" : glossy ? "standard" : "pbr");
    material.name = json ? gltf_name(gltf, json, "material", index) : "default";

    ParamLayout layout;
    layout_make(&layout, &material_table, material.variant);
    for (const GltfKey *key = gltf_keys; key < gltf_keys + gltf_key_count; key++)
        if (key->models & (unlit ? GLTF_UNLIT : glossy ? GLTF_GLOSSY : GLTF_METALLIC))
            read_property(&reader, json, key, gltf_key_row(key, &layout), &material);
    if (!unlit && !glossy)
        finish_pbr(&material);

    // glTF asks for "over" and leaves the order to the renderer, so we take the right one.
    static const AlphaMode modes[] = {ALPHA_OPAQUE, ALPHA_MASK, ALPHA_SORTED};
    material.alpha_mode = modes[gltf_choice(gltf, json, "alphaMode", CHOICES("OPAQUE", "MASK", "BLEND"), 0)];
    material.alpha_cutoff = gltf_number(gltf, json, "alphaCutoff", 0.5f);
    material.double_sided = gltf_flag(gltf, json, "doubleSided");
    ARRAY_PUSH(gltf->importer->arena, &model->materials, material);
    return index;
}

void gltf_read_materials(Gltf *gltf)
{
    Importer *importer = gltf->importer;
    const Json *materials = gltf_objects(gltf, gltf->root, "materials");
    gltf_spend(gltf, materials, materials->count, sizeof(Material) / sizeof(float));
    gltf->uv_sets = NEW(importer->scratch, GltfUvSets, materials->count + 1);
    gltf->default_material = -1;
    for (int i = 0; i < materials->count; i++)
        add_material(gltf, &materials->items[i]);

    const Json *variants = gltf_objects(gltf, gltf_extension(gltf, gltf->root, "KHR_materials_variants"), "variants");
    for (int i = 0; i < variants->count; i++)
        ARRAY_PUSH(importer->arena, &importer->model->variants, gltf_name(gltf, &variants->items[i], "variant", i));
}

int gltf_default_material(Gltf *gltf)
{
    if (gltf->default_material < 0)
        gltf->default_material = add_material(gltf, NULL);
    return gltf->default_material;
}
