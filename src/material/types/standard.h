#pragma once

#include "material/surface.h"

typedef struct {
    Color specular;
    Map specular_map, metallic_map;
    float smoothness, metallic;
    bool half_as_view, has_metallic;
} Standard;

typedef MATERIAL_WITH(Standard) StandardMaterial;

static inline bool standard_is_metallic(const Standard *standard)
{
    return standard->has_metallic || standard->metallic_map.texture;
}

#define SPECULAR_ROW                                                              \
    PARAM_IN(StandardMaterial, own, specular), UNIT_RANGE, .group = "Reflection", \
                                                           .help = "The colour of the reflection at normal incidence."
#define SMOOTHNESS_ROW \
    PARAM_IN(StandardMaterial, own, smoothness), UNIT_RANGE, .group = "Reflection", .help = "1 − roughness."

static const Param standard_rows[] = {
    {SPECULAR_ROW, .fallback = "0.04"},
    {SMOOTHNESS_ROW, .fallback = "0.5"},
    {PARAM_IN(StandardMaterial, own, specular_map), .srgb = true, .group = "Reflection",
     .help = "Its colour replaces `specular`, and its alpha multiplies `smoothness`, which in `standard` then "
             "defaults to 1."},
    {PARAM_IN(StandardMaterial, own, metallic), .given = FIELD(StandardMaterial, own.has_metallic), UNIT_RANGE,
     .absent = "the specular set-up", .group = "Reflection",
     .help = "Chooses the metallic set-up, in which the reflection's colour goes from 0.04 to the albedo."},
    {PARAM_IN(StandardMaterial, own, metallic_map), .group = "Reflection",
     .help = "Chooses it too. Its red replaces `metallic`, and its alpha is read as that of `specular_map` is."},
    {PARAM_IN(StandardMaterial, own, half_as_view), .fallback = "false", .group = "Reflection",
     .help = "Unity's `halfasview`: each light sees the half vector in place of the view vector."},
};

static inline void finish_standard(void *target, const Json *json, Reader *reader)
{
    json_excludes(reader->report, json, "metallic", CHOICES("specular", "specular_map"));
    json_excludes(reader->report, json, "metallic_map", CHOICES("specular", "specular_map"));
    Material *material = target;
    Standard *standard = OWN(Standard, material);
    Map *maps[] = {&material->normal_map, &material->occlusion_map, &standard->specular_map};
    for (int i = 0; i < COUNT_OF(maps); i++)
        maps[i]->rules = maps[i]->rules == RULES_USUAL ? RULES_UNITY : maps[i]->rules;
    // With a map, Unity's slider is _GlossMapScale, which starts at 1. A type without any gloss stays so.
    bool has_map = json_member(json, "metallic_map") ||
                   (json_member(json, "specular_map") && standard->specular_map.rules == RULES_UNITY);
    if (has_map && !json_member(json, "smoothness") && standard->smoothness > 0)
        standard->smoothness = 1;
}

static const MaterialType standard_type = {
    .table = {TYPE_TABLE(standard, StandardMaterial, surface_table), .finish = finish_standard,
              .help = "Unity's built-in Standard shader, in its specular or its metallic set-up."},
    .reflects_probes = true,
    .starter = {"ball", "\"albedo\": \"#2f7fa8\", \"specular\": 0.04, \"smoothness\": 0.7"},
};
