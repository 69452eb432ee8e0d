#pragma once

#include "material/surface.h"

typedef struct {
    float metallic, roughness, specular;
    Map metallic_roughness_map, metallic_map, specular_map;
    Color specular_color, sheen_color;
    float sheen_roughness;
    Map specular_color_map, sheen_color_map, sheen_roughness_map;
    float iris_radius, iris_depth;
    float ior;

    float clearcoat, clearcoat_roughness, clearcoat_normal_scale;
    Map clearcoat_map, clearcoat_roughness_map, clearcoat_normal_map;
    float anisotropy, anisotropy_rotation;
    Map anisotropy_map;
    float iridescence, iridescence_ior;
    Vec2 iridescence_thickness;
    Map iridescence_map, iridescence_thickness_map;
    float transmission, thickness, attenuation_distance, dispersion;
    Color attenuation_color;
    Map transmission_map, thickness_map;
} Pbr;

typedef MATERIAL_WITH(Pbr) PbrMaterial;

static const Param pbr_rows[] = {
    {PARAM_IN(PbrMaterial, own, metallic), .fallback = "0", UNIT_RANGE, .group = "Reflection",
     .help = "0 is a dielectric, 1 a metal whose reflection has the albedo's colour."},
    {PARAM_IN(PbrMaterial, own, roughness), .fallback = "0.5", UNIT_RANGE, .group = "Reflection",
     .help = "How widely reflections spread. Below 0.045 it counts as 0.045."},
    {PARAM_IN(PbrMaterial, own, metallic_roughness_map), .group = "Reflection",
     .help = "Its blue multiplies `metallic` and its green `roughness`, as in glTF."},
    {PARAM_IN(PbrMaterial, own, metallic_map), .group = "Reflection", .help = "Its red multiplies `metallic`."},
    {PARAM(Material, roughness_map), .group = "Reflection", .help = "Its red multiplies `roughness`."},
    {PARAM_IN(PbrMaterial, own, specular), .fallback = "1", UNIT_RANGE, .group = "Reflection",
     .help = "The strength of a dielectric's reflection; 0 leaves Lambert."},
    {PARAM_IN(PbrMaterial, own, specular_map), .group = "Reflection", .help = "Its alpha multiplies `specular`."},
    {PARAM_IN(PbrMaterial, own, specular_color), .fallback = "1", .valid = AT_LEAST(0), .slider = {0, 2},
     .group = "Reflection", .help = "Tints a dielectric's reflection at normal incidence."},
    {PARAM_IN(PbrMaterial, own, specular_color_map), .srgb = true, .group = "Reflection",
     .help = "Multiplies `specular_color`."},
    {PARAM_IN(PbrMaterial, own, ior), .fallback = "1.5", .valid = BETWEEN(1, 1e6), .slider = {1, 2.5},
     .group = "Reflection",
     .help = "The index of refraction: how much a dielectric reflects, and how far it bends light. 1.5 reflects 4%."},
    {PARAM_IN(PbrMaterial, own, anisotropy), .tags = NEEDS_FRAME | NEEDS_NO_GBUFFER, .fallback = "0", UNIT_RANGE,
     .group = "Anisotropy", .help = "Stretches reflections along the tangent, as on brushed metal."},
    {PARAM_IN(PbrMaterial, own, anisotropy_rotation), .fallback = "0", .slider = {-180, 180}, .unit = "degrees",
     .group = "Anisotropy", .help = "Turns the stretch from the tangent toward the bitangent."},
    {PARAM_IN(PbrMaterial, own, anisotropy_map), .group = "Anisotropy",
     .help = "Its red and green are the stretch's direction in tangent space, and its blue multiplies `anisotropy`."},
    {PARAM_IN(PbrMaterial, own, sheen_color), .fallback = "0", UNIT_RANGE, .group = "Sheen",
     .help = "The colour of a layer of fine fibres, as on velvet. Black is none."},
    {PARAM_IN(PbrMaterial, own, sheen_color_map), .srgb = true, .group = "Sheen", .help = "Multiplies `sheen_color`."},
    {PARAM_IN(PbrMaterial, own, sheen_roughness), .fallback = "0", UNIT_RANGE, .group = "Sheen",
     .help = "How far the sheen spreads from the rim."},
    {PARAM_IN(PbrMaterial, own, sheen_roughness_map), .group = "Sheen",
     .help = "Its alpha multiplies `sheen_roughness`."},
    {PARAM_IN(PbrMaterial, own, clearcoat), .tags = NEEDS_NO_GBUFFER, .fallback = "0", UNIT_RANGE, .group = "Clearcoat",
     .help = "The strength of a clear varnish over all the rest, as on a car's paint."},
    {PARAM_IN(PbrMaterial, own, clearcoat_map), .group = "Clearcoat", .help = "Its red multiplies `clearcoat`."},
    {PARAM_IN(PbrMaterial, own, clearcoat_roughness), .fallback = "0", UNIT_RANGE, .group = "Clearcoat",
     .help = "How widely the coat's reflections spread."},
    {PARAM_IN(PbrMaterial, own, clearcoat_roughness_map), .group = "Clearcoat",
     .help = "Its green multiplies `clearcoat_roughness`."},
    {PARAM_IN(PbrMaterial, own, clearcoat_normal_map), .tags = NEEDS_FRAME, .group = "Clearcoat",
     .help = "The coat's own relief. It does not follow `normal_map`."},
    {PARAM_IN(PbrMaterial, own, clearcoat_normal_scale), .fallback = "1", .slider = {0, 3}, .group = "Clearcoat",
     .help = "Scales that map's slope."},
    {PARAM_IN(PbrMaterial, own, iridescence), .tags = NEEDS_NO_GBUFFER, .fallback = "0", UNIT_RANGE,
     .group = "Iridescence",
     .help = "The strength of a thin film whose colour changes with the angle, as soap's does."},
    {PARAM_IN(PbrMaterial, own, iridescence_map), .group = "Iridescence", .help = "Its red multiplies `iridescence`."},
    {PARAM_IN(PbrMaterial, own, iridescence_ior), .fallback = "1.3", .valid = BETWEEN(1, 100), .slider = {1, 2.5},
     .group = "Iridescence", .help = "The film's index of refraction."},
    {PARAM_IN(PbrMaterial, own, iridescence_thickness), .fallback = "[100, 400]", .uniform = true,
     .valid = BETWEEN(0, 1e6), .slider = {0, 1200}, .unit = "nm", .group = "Iridescence",
     .help = "The film's thickness where its map is black, and where that is white or not given."},
    {PARAM_IN(PbrMaterial, own, iridescence_thickness_map), .group = "Iridescence",
     .help = "Its green chooses between those two."},
    {PARAM_IN(PbrMaterial, own, transmission), .tags = NEEDS_OPAQUE | NEEDS_NO_GBUFFER, .fallback = "0", UNIT_RANGE,
     .group = "Glass",
     .help = "The share of diffuse light that gives way to the opaque things behind, tinted by the albedo."},
    {PARAM_IN(PbrMaterial, own, transmission_map), .group = "Glass", .help = "Its red multiplies `transmission`."},
    {PARAM_IN(PbrMaterial, own, thickness), .fallback = "0", .valid = BETWEEN(0, 1e9), .slider = {0, 2},
     .group = "Glass",
     .help = "How far light travels inside, in the mesh's own units. 0 is a thin wall, which bends no light."},
    {PARAM_IN(PbrMaterial, own, thickness_map), .group = "Glass", .help = "Its green multiplies `thickness`."},
    {PARAM_IN(PbrMaterial, own, attenuation_color), .fallback = "1", UNIT_RANGE, .group = "Glass",
     .help = "What is left of white light after `attenuation_distance` inside."},
    {PARAM_IN(PbrMaterial, own, attenuation_distance), .fallback = "0", .valid = AT_LEAST(0), .slider = {0, 2},
     .group = "Glass", .help = "In the world's units. 0 absorbs nothing."},
    {PARAM_IN(PbrMaterial, own, dispersion), .fallback = "0", .valid = BETWEEN(0, 1000), .slider = {0, 5},
     .group = "Glass", .help = "How far refraction parts the colours: 20 over the Abbe number. Crown glass has 0.33."},
    {PARAM_IN(PbrMaterial, own, iris_depth), .tags = NEEDS_UV | NEEDS_FRAME, .fallback = "0", .valid = BETWEEN(0, 1),
     .slider = {0, 0.2}, .unit = "UV", .group = "Eye",
     .help = "How far the iris lies behind the cornea, which refracts the view. 0 is no eye."},
    {PARAM_IN(PbrMaterial, own, iris_radius), .fallback = "0.2", .valid = ABOVE(0), .slider = {0.05, 0.5}, .unit = "UV",
     .group = "Eye", .help = "The iris is a disc of this radius about UV (0.5, 0.5)."},
};

static const MaterialType pbr_type = {
    .table = {TYPE_TABLE(pbr, PbrMaterial, surface_table),
              .help = "glTF's metallic-roughness model, with its ratified extensions."},
    .reflects_probes = true,
    .lit_by_engines = true,
    .starter = {"ball", "\"albedo\": \"#c9552f\", \"metallic\": 0, \"roughness\": 0.3"},
};
