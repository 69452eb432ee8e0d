#include "model/gltf/material_keys.h"

#include "base/text.h"

#define NUMBER(models, usual, low, high) PARAM_FLOAT, models, .fallback = (usual), .least = (low), .most = (high)
#define SHARE(models, usual) NUMBER(models, usual, 0, 1)
#define COLOR(models, usual, high) PARAM_COLOR, models, .fallback = (usual), .most = (high)
#define THICKNESS(usual, which) PARAM_VEC2, GLTF_METALLIC, .fallback = (usual), .most = 1e6f, .part = (which)
#define TEXTURE(models) PARAM_MAP, models

#define BASE "pbrMetallicRoughness"
#define SPECULAR "KHR_materials_specular"
#define SHEEN "KHR_materials_sheen"
#define CLEARCOAT "KHR_materials_clearcoat"
#define ANISOTROPY "KHR_materials_anisotropy"
#define IRIDESCENCE "KHR_materials_iridescence"
#define TRANSMISSION "KHR_materials_transmission"
#define VOLUME "KHR_materials_volume"
#define GLOSSY "KHR_materials_pbrSpecularGlossiness" // retired; Unity's specular set-up has the same inputs

const GltfKey gltf_keys[] = {
    {BASE, "baseColorFactor", "albedo", COLOR(GLTF_UNLIT | GLTF_METALLIC, 1, 1), .has_alpha = true},
    {BASE, "baseColorTexture", "albedo_map", TEXTURE(GLTF_UNLIT | GLTF_METALLIC)},
    {BASE, "metallicFactor", "metallic", SHARE(GLTF_METALLIC, 1)},
    {BASE, "roughnessFactor", "roughness", SHARE(GLTF_METALLIC, 1)},
    {BASE, "metallicRoughnessTexture", "metallic_roughness_map", TEXTURE(GLTF_METALLIC)},

    {SPECULAR, "specularFactor", "specular", SHARE(GLTF_METALLIC, 1)},
    {SPECULAR, "specularColorFactor", "specular_color", COLOR(GLTF_METALLIC, 1, INFINITY)},
    {SPECULAR, "specularTexture", "specular_map", TEXTURE(GLTF_METALLIC), .channel = CHANNEL_ALPHA},
    {SPECULAR, "specularColorTexture", "specular_color_map", TEXTURE(GLTF_METALLIC)},

    {SHEEN, "sheenColorFactor", "sheen_color", COLOR(GLTF_METALLIC, 0, 1)},
    {SHEEN, "sheenRoughnessFactor", "sheen_roughness", SHARE(GLTF_METALLIC, 0)},
    {SHEEN, "sheenColorTexture", "sheen_color_map", TEXTURE(GLTF_METALLIC)},
    {SHEEN, "sheenRoughnessTexture", "sheen_roughness_map", TEXTURE(GLTF_METALLIC), .channel = CHANNEL_ALPHA},

    {"KHR_materials_ior", "ior", "ior", NUMBER(GLTF_METALLIC, 1.5f, 0, 1e6f)},

    {CLEARCOAT, "clearcoatFactor", "clearcoat", SHARE(GLTF_METALLIC, 0)},
    {CLEARCOAT, "clearcoatRoughnessFactor", "clearcoat_roughness", SHARE(GLTF_METALLIC, 0)},
    {CLEARCOAT, "clearcoatTexture", "clearcoat_map", TEXTURE(GLTF_METALLIC), .channel = CHANNEL_RED},
    {CLEARCOAT, "clearcoatRoughnessTexture", "clearcoat_roughness_map", TEXTURE(GLTF_METALLIC),
     .channel = CHANNEL_GREEN},
    {CLEARCOAT, "clearcoatNormalTexture", "clearcoat_normal_map", TEXTURE(GLTF_METALLIC), .is_normal_map = true},
    {CLEARCOAT, "scale", "clearcoat_normal_scale", NUMBER(GLTF_METALLIC, 1, -INFINITY, INFINITY),
     .within = "clearcoatNormalTexture"},

    {ANISOTROPY, "anisotropyStrength", "anisotropy", SHARE(GLTF_METALLIC, 0)},
    {ANISOTROPY, "anisotropyRotation", "anisotropy_rotation", NUMBER(GLTF_METALLIC, 0, -1e6f, 1e6f),
     .in_radians = true},
    {ANISOTROPY, "anisotropyTexture", "anisotropy_map", TEXTURE(GLTF_METALLIC), .is_normal_map = true},

    {IRIDESCENCE, "iridescenceFactor", "iridescence", SHARE(GLTF_METALLIC, 0)},
    {IRIDESCENCE, "iridescenceIor", "iridescence_ior", NUMBER(GLTF_METALLIC, 1.3f, 1, 100)},
    {IRIDESCENCE, "iridescenceThicknessMinimum", "iridescence_thickness", THICKNESS(100, 0)},
    {IRIDESCENCE, "iridescenceThicknessMaximum", "iridescence_thickness", THICKNESS(400, 1)},
    {IRIDESCENCE, "iridescenceTexture", "iridescence_map", TEXTURE(GLTF_METALLIC), .channel = CHANNEL_RED},
    {IRIDESCENCE, "iridescenceThicknessTexture", "iridescence_thickness_map", TEXTURE(GLTF_METALLIC),
     .channel = CHANNEL_GREEN},

    {TRANSMISSION, "transmissionFactor", "transmission", SHARE(GLTF_METALLIC, 0)},
    {TRANSMISSION, "transmissionTexture", "transmission_map", TEXTURE(GLTF_METALLIC), .channel = CHANNEL_RED},

    {VOLUME, "thicknessFactor", "thickness", NUMBER(GLTF_METALLIC, 0, 0, 1e9f)},
    {VOLUME, "attenuationColor", "attenuation_color", COLOR(GLTF_METALLIC, 1, 1)},
    {VOLUME, "attenuationDistance", "attenuation_distance", NUMBER(GLTF_METALLIC, 0, 0, INFINITY),
     .zero_is_none = true},
    {VOLUME, "thicknessTexture", "thickness_map", TEXTURE(GLTF_METALLIC), .channel = CHANNEL_GREEN},

    {"KHR_materials_dispersion", "dispersion", "dispersion", NUMBER(GLTF_METALLIC, 0, 0, 1000)},

    {GLOSSY, "diffuseFactor", "albedo", COLOR(GLTF_GLOSSY, 1, 1), .has_alpha = true},
    {GLOSSY, "diffuseTexture", "albedo_map", TEXTURE(GLTF_GLOSSY)},
    {GLOSSY, "specularFactor", "specular", COLOR(GLTF_GLOSSY, 1, 1)},
    {GLOSSY, "glossinessFactor", "smoothness", SHARE(GLTF_GLOSSY, 1)},
    {GLOSSY, "specularGlossinessTexture", "specular_map", TEXTURE(GLTF_GLOSSY)},

    {NULL, "emissiveFactor", "emission", COLOR(GLTF_LIT, 0, 1)},
    {NULL, "emissiveTexture", "emission_map", TEXTURE(GLTF_LIT)},
    {NULL, "normalTexture", "normal_map", TEXTURE(GLTF_LIT), .is_normal_map = true},
    {NULL, "scale", "normal_scale", NUMBER(GLTF_LIT, 1, -INFINITY, INFINITY), .within = "normalTexture"},
    {NULL, "occlusionTexture", "occlusion_map", TEXTURE(GLTF_LIT), .channel = CHANNEL_RED},
    {NULL, "strength", "occlusion_strength", SHARE(GLTF_LIT, 1), .within = "occlusionTexture"},
};

const int gltf_key_count = COUNT_OF(gltf_keys);

bool gltf_key_is_of_extension(const GltfKey *key)
{
    return key->owner && string_starts_with(key->owner, "KHR_");
}

const LayoutRow *gltf_key_row(const GltfKey *key, const ParamLayout *layout)
{
    const LayoutRow *row = layout_find(layout, key->key);
    return row && row->param->kind == key->kind ? row : NULL;
}
