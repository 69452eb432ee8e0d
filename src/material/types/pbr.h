#pragma once

#include "material/surface.h"

typedef struct {
    float metallic, roughness, specular;
    Map metallic_roughness_map, metallic_map, specular_map;
    Color specular_color, sheen_color;
    float sheen_roughness;
    Map specular_color_map, sheen_color_map, sheen_roughness_map;
    float iris_radius, iris_depth;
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
     .group = "Reflection", .help = "Tints a dielectric's 4% reflection at normal incidence."},
    {PARAM_IN(PbrMaterial, own, specular_color_map), .srgb = true, .group = "Reflection",
     .help = "Multiplies `specular_color`."},
    {PARAM_IN(PbrMaterial, own, sheen_color), .fallback = "0", UNIT_RANGE, .group = "Sheen",
     .help = "The colour of a layer of fine fibres, as on velvet. Black is none."},
    {PARAM_IN(PbrMaterial, own, sheen_color_map), .srgb = true, .group = "Sheen", .help = "Multiplies `sheen_color`."},
    {PARAM_IN(PbrMaterial, own, sheen_roughness), .fallback = "0", UNIT_RANGE, .group = "Sheen",
     .help = "How far the sheen spreads from the rim."},
    {PARAM_IN(PbrMaterial, own, sheen_roughness_map), .group = "Sheen",
     .help = "Its alpha multiplies `sheen_roughness`."},
    {PARAM_IN(PbrMaterial, own, iris_depth), .tags = NEEDS_UV | NEEDS_FRAME, .fallback = "0", .valid = BETWEEN(0, 1),
     .slider = {0, 0.2}, .unit = "UV", .group = "Eye",
     .help = "How far the iris lies behind the cornea, which refracts the view. 0 is no eye."},
    {PARAM_IN(PbrMaterial, own, iris_radius), .fallback = "0.2", .valid = ABOVE(0), .slider = {0.05, 0.5}, .unit = "UV",
     .group = "Eye", .help = "The iris is a disc of this radius about UV (0.5, 0.5)."},
};

static const MaterialType pbr_type = {
    .table = {TYPE_TABLE(pbr, PbrMaterial, surface_table),
              .help = "glTF's metallic-roughness model, with its sheen and specular extensions."},
    .reflects_probes = true,
    .lit_by_engines = true,
    .starter = {"ball", "\"albedo\": \"#c9552f\", \"metallic\": 0, \"roughness\": 0.3"},
};
