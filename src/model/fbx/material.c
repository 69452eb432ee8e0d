// FBX's own Lambert and Phong materials, and the physically based ones that Maya, 3ds Max and Blender write into it.
#include "math/portable.h"
#include "model/faces/look.h"
#include "model/fbx/fbx.h"
#include "model/words.h"

// The properties that a texture of each use may be linked to, the better first.
static const char *const *const map_properties[MAP_USES] = {
    [FOR_ALBEDO] =
        KEYWORDS("Maya|baseColor", "Maya|TEX_color_map", "3dsMax|Parameters|base_color_map",
                 "3dsMax|main|base_color_map", "3dsMax|main|baseColorMap", "DiffuseColor", "Maya|DiffuseTexture"),
    [FOR_EMISSION] = KEYWORDS("EmissiveColor", "Maya|emissionColor", "Maya|TEX_emissive_map",
                              "3dsMax|Parameters|emit_color_map", "3dsMax|Parameters|emission_map",
                              "3dsMax|main|emit_color_map", "3dsMax|main|emissionMap", "EmissiveFactor"),
    [FOR_NORMALS] = KEYWORDS("NormalMap", "Maya|normalCamera", "Maya|TEX_normal_map", "Maya|NormalTexture",
                             "3dsMax|main|norm_map", "3dsMax|main|normalMap", "3dsMax|Parameters|bump_map"),
    [FOR_OCCLUSION] = KEYWORDS("Maya|TEX_ao_map", "3dsMax|main|ao_map", "3dsMax|main|ambientOcclusionMap"),
    [FOR_ROUGHNESS] = KEYWORDS("Maya|specularRoughness", "Maya|TEX_roughness_map", "3dsMax|Parameters|roughness_map",
                               "3dsMax|main|roughness_map", "3dsMax|main|roughnessMap", "Maya|diffuseRoughness"),
    [FOR_METALLIC] = KEYWORDS("Maya|metalness", "Maya|TEX_metallic_map", "3dsMax|Parameters|metalness_map",
                              "3dsMax|main|metalness_map", "3dsMax|main|metalnessMap"),
    [FOR_OPACITY] = KEYWORDS("TransparentColor", "TransparencyFactor", "Maya|opacity", "Maya|FalloffTexture",
                             "3dsMax|Parameters|cutout_map", "3dsMax|main|opacity_map", "3dsMax|main|AlphaMap"),
};

// Blender keeps its own numbers in Phong's properties.
static const char *const blender_properties[MAP_USES] = {
    [FOR_ROUGHNESS] = "ShininessExponent", [FOR_METALLIC] = "ReflectionFactor"};

static const char *file_of(const Object *object)
{
    for (const char *const *key = KEYWORDS("RelativeFilename", "FileName", "Filename"); *key; key++)
        if (*record_string_of(object->record, *key))
            return record_string_of(object->record, *key);
    return "";
}

// A file that several textures use is embedded only once, and not always in one that is linked to anything.
static Bytes embedded_file(Fbx *fbx, const char *name)
{
    Arena *scratch = fbx->importer->scratch;
    bool are_listed = string_map_get(&fbx->embedded, "");
    for (int i = 0; !are_listed && i < fbx->objects.count; i++) {
        const Object *video = &fbx->objects.items[i];
        if (!fbx_is(video, "Video", NULL))
            continue;
        Bytes content = record_content(fbx->importer, record_child(video->record, "Content"));
        if (content.size == 0)
            continue;
        const Bytes *kept = arena_copy(scratch, &content, 1, sizeof content);
        string_map_put(&fbx->embedded, file_of(video), kept, scratch);
        if (!string_map_get(&fbx->embedded, name_after_folders(file_of(video))))
            string_map_put(&fbx->embedded, name_after_folders(file_of(video)), kept, scratch);
    }
    if (!string_map_get(&fbx->embedded, ""))
        string_map_put(&fbx->embedded, "", NEW(scratch, Bytes, 1), scratch);
    const Bytes *content = string_map_get(&fbx->embedded, name);
    content = content ? content : string_map_get(&fbx->embedded, name_after_folders(name));
    return content ? *content : (Bytes){0};
}

// A texture without a file of its own is a node of a shading network, which we follow to its first picture.
static const Object *picture_behind(Fbx *fbx, const Object *texture)
{
    for (int step = 0; texture && step < 8; step++) {
        const Object *video = fbx_source(texture, "Video", NULL), *inner = NULL;
        if (fbx_is(texture, "Texture", NULL) && (*file_of(texture) || (video && *file_of(video))))
            return texture;
        for (int i = 0; i < texture->sources.count; i++) {
            const Object *source = texture->sources.items[i].object;
            if (!fbx_is(source, "Texture", NULL) && !fbx_is(source, "LayeredTexture", NULL))
                continue;
            if (inner)
                fbx_warn(fbx, texture, "only the first of a texture's layers is drawn",
                         "flatten them into one picture");
            inner = inner ? inner : source;
        }
        texture = inner;
    }
    return NULL;
}

static const Object *texture_on(Fbx *fbx, const Object *material, const char *property)
{
    const Object *texture = fbx_linked_to(material, property, "Texture");
    return picture_behind(fbx, texture ? texture : fbx_linked_to(material, property, "LayeredTexture"));
}

// UVs are scaled about one pivot, turned about another, moved, and then perhaps swapped.
// Blender writes the inverse of its scale and of its turn, and that in radians.
static void read_transform(const Fbx *fbx, const Object *texture, LookMap *map)
{
    FbxValue scale = fbx_value(texture, "Scaling", 1), move = fbx_value(texture, "Translation", 0);
    FbxValue scale_pivot = fbx_value(texture, "TextureScalingPivot", 0),
             pivot = fbx_value(texture, "TextureRotationPivot", 0);
    double turn = fbx_value(texture, "Rotation", 0).saved[2];
    double degrees = fmod(fbx->by_blender ? -turn * 180 / PI : turn, 360), origin[3] = {0};
    for (int k = 0; fbx->by_blender && k < 2; k++)
        scale.saved[k] = fabs(scale.saved[k]) > 1e-30 ? 1 / scale.saved[k] : 1;
    for (int k = 0; k < 2; k++)
        origin[k] = scale_pivot.saved[k] * (1 - scale.saved[k]) - pivot.saved[k];
    turn_vector(turn_of_angles((double[]){0, 0, degrees}, ORDER_XYZ), origin);
    for (int k = 0; k < 2; k++)
        origin[k] += pivot.saved[k] + move.saved[k];
    bool swaps = fbx_number(texture, "UVSwap", 0) != 0;
    map->scale = (Vec2){(float)scale.saved[0], (float)(swaps ? -scale.saved[1] : scale.saved[1])};
    map->rotation = (float)(swaps ? 90 - degrees : degrees);
    map->offset = (Vec2){(float)origin[swaps], (float)origin[!swaps]};
}

// Whether the texture names a set of the geometry other than its first.
static bool claims_second_uvs(Fbx *fbx, const Object *texture, const Object *geometry, FbxMaterial *material)
{
    const char *name = record_string(fbx_property(texture, "UVSet"), FIRST_VALUE);
    const Record *first = record_child(geometry->record, "LayerElementUV"), *set = first;
    while (set && strcmp(record_string_of(set, "Name"), name) != 0)
        set = record_again(set);
    if (!set || set == first)
        return false;
    if (material->second_uvs && strcmp(material->second_uvs, name) != 0)
        fbx_warn(fbx, texture, "it is on a third UV set, but a material can read only two",
                 "move it to a UV set that the material already uses");
    material->second_uvs = material->second_uvs ? material->second_uvs : name;
    return true;
}

static LookMap read_map(Fbx *fbx, const Object *object, MapUse use, const Object *geometry, FbxMaterial *material)
{
    const Object *texture =
        fbx->by_blender && blender_properties[use] ? texture_on(fbx, object, blender_properties[use]) : NULL;
    for (const char *const *property = map_properties[use]; !texture && *property; property++)
        texture = texture_on(fbx, object, *property);
    if (!texture)
        return (LookMap){0};
    const Object *video = fbx_source(texture, "Video", NULL);
    const char *absolute = record_string_of(texture->record, "FileName");
    LookMap map = {*file_of(texture) ? file_of(texture) : file_of(video),
                   fbx->importer->path,
                   *absolute ? absolute : NULL,
                   .clamps_u = fbx_number(texture, "WrapModeU", 0) != 0,
                   .clamps_v = fbx_number(texture, "WrapModeV", 0) != 0,
                   .on_uv2 = claims_second_uvs(fbx, texture, geometry, material)};
    map.embedded = embedded_file(fbx, video && *file_of(video) ? file_of(video) : map.file);
    read_transform(fbx, texture, &map);
    return map;
}

// Leaves `rgb` alone, and is false, if the material has no such colour.
static bool read_color(const Object *object, const char *color, const char *factor, double rgb[3])
{
    bool has = isfinite(fbx_number(object, color, NAN));
    for (int k = 0; has && k < 3; k++)
        rgb[k] = fbx_value(object, color, 0).saved[k] * fbx_number(object, factor, 1);
    return has;
}

static double first_number(const Object *object, const char *const *properties, double fallback)
{
    for (; *properties; properties++)
        if (isfinite(fbx_number(object, *properties, NAN)))
            return fbx_number(object, *properties, 0);
    return fallback;
}

static void read_phong(const Fbx *fbx, const Object *object, Look *look)
{
    read_color(object, "DiffuseColor", "DiffuseFactor", look->albedo);
    read_color(object, "EmissiveColor", "EmissiveFactor", look->emission);
    double clear[3] = {0};
    read_color(object, "TransparentColor", "TransparencyFactor", clear);
    look->opacity =
        record_number(fbx_own_property(object, "Opacity"), FIRST_VALUE, 1 - (clear[0] + clear[1] + clear[2]) / 3);
    bool is_matte = strstr(record_string_of(object->record, "ShadingModel"), "ambert");
    look->shininess = is_matte ? 0 : first_number(object, KEYWORDS("ShininessExponent", "Shininess"), 0);
    if (fbx->by_blender && !is_matte && fbx_property(object, "ShininessExponent")) {
        look->roughness = fmax(1 - sqrt(fmax(look->shininess, 0)) / 10, 0);
        look->metallic = fbx_number(object, "ReflectionFactor", 0);
        look->normal_scale = fbx_number(object, "BumpFactor", 1);
        look->emission_map_gain = fbx_number(object, "EmissiveFactor", 1);
    }
}

static void read_physical(const Object *object, Look *look)
{
    static const char *const albedos[][2] = {{"Maya|baseColor", "Maya|base"},
                                             {"Maya|base_color", ""},
                                             {"3dsMax|Parameters|base_color", "3dsMax|Parameters|base_weight"},
                                             {"3dsMax|main|basecolor", ""},
                                             {"3dsMax|main|baseColor", ""}};
    static const char *const emissions[][2] = {{"Maya|emissionColor", "Maya|emission"},
                                               {"Maya|emissive", "Maya|emissive_intensity"},
                                               {"3dsMax|Parameters|emit_color", "3dsMax|Parameters|emission"},
                                               {"3dsMax|main|emit_color", ""},
                                               {"3dsMax|main|emissionColor", ""}};
    for (int i = 0; i < COUNT_OF(albedos); i++) {
        read_color(object, albedos[i][0], albedos[i][1], look->albedo);
        read_color(object, emissions[i][0], emissions[i][1], look->emission);
    }
    look->metallic = first_number(object,
                                  KEYWORDS("Maya|metalness", "Maya|metallic", "3dsMax|Parameters|metalness",
                                           "3dsMax|Parameters|base_metalness", "3dsMax|main|metalness"),
                                  look->metallic);
    look->roughness = first_number(object,
                                   KEYWORDS("Maya|specularRoughness", "Maya|roughness", "3dsMax|Parameters|roughness",
                                            "3dsMax|Parameters|specular_roughness", "3dsMax|main|roughness",
                                            "3dsMax|main|glossiness"),
                                   look->roughness);
    if (fbx_number(object, "3dsMax|Parameters|roughness_inv", 0) != 0 ||
        fbx_number(object, "3dsMax|main|useGlossiness", 0) == 1)
        look->roughness = 1 - look->roughness;
}

const FbxMaterial *fbx_material(Fbx *fbx, Object *object, const Object *geometry)
{
    FbxMaterial *material = object ? object->made : fbx->plain_material;
    if (material)
        return material;
    material = NEW(fbx->importer->scratch, FbxMaterial, 1);
    Look look = PLAIN_LOOK;
    if (object) {
        object->made = material;
        look.name = object->name;
        read_phong(fbx, object, &look);
        read_physical(object, &look);
        for (MapUse use = 0; use < MAP_USES; use++)
            look.maps[use] = read_map(fbx, object, use, geometry, material);
        if (!look.maps[FOR_NORMALS].file && texture_on(fbx, object, "Bump"))
            fbx_warn(fbx, object, "maps of heights are not read", "bake a normal map from it");
        if (texture_on(fbx, object, "SpecularColor") || texture_on(fbx, object, "SpecularFactor"))
            fbx_warn(fbx, object, "specular maps are not read",
                     "give it a \"standard\" material with a \"specular_map\"");
    } else {
        fbx->plain_material = material;
    }
    material->index = look_add_material(fbx->importer, &look);
    return material;
}
