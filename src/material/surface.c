#include "material/surface.h"

static const Param surface_rows[] = {
    {PARAM(Material, albedo), .tags = SHAPES_HOLES, .fallback = "1", UNIT_RANGE, .group = "Colour",
     .help = "The base colour and alpha, times the map and the vertex colour."},
    {PARAM(Material, albedo_map), .tags = SHAPES_HOLES, .srgb = true, .group = "Colour",
     .help = "Multiplies the albedo, alpha too."},
    {PARAM(Material, emission), .fallback = "0", .valid = AT_LEAST(0), .slider = {0, 10}, .group = "Colour",
     .help = "Light that the surface gives off."},
    {PARAM(Material, emission_map), .srgb = true, .group = "Colour",
     .help = "Multiplies the emission, which must then be given too."},
    {PARAM(Material, normal_map), .tags = NEEDS_FRAME, .group = "Detail",
     .help = "In tangent space, with green up as in glTF."},
    {PARAM(Material, normal_scale), .fallback = "1", .slider = {0, 3}, .group = "Detail",
     .help = "Scales the normal map's slope; by Unity's rules, its x and y before z is found."},
    {PARAM(Material, occlusion_map), .group = "Detail",
     .help = "Its red scales the indirect light; by Unity's rules, its green."},
    {PARAM(Material, occlusion_strength), .fallback = "1", UNIT_RANGE, .group = "Detail",
     .help = "How much of the occlusion map applies."},
    {PARAM_LIST(Material, layers, layer_count), .table = &layer_table, .capacity = MAX_LAYERS, .group = "Detail",
     .help = "Weave, wear, stitches, holes and the like, applied in order."},
    {ALPHA_MODE_ROW, .fallback = "\"opaque\""},
    {PARAM(Material, alpha_cutoff), .tags = SHAPES_HOLES, .fallback = "0.5", UNIT_RANGE, .group = "Alpha",
     .help = "The least alpha that `mask` keeps."},
    {PARAM(Material, opacity_map), .tags = SHAPES_HOLES, .group = "Alpha",
     .help = "Its red multiplies alpha. With one, `alpha_mode` defaults to `sorted`."},
    {PARAM(Material, double_sided), .tags = SHAPES_HOLES, .fallback = "false", .group = "Geometry",
     .help = "Draws back faces too, with their normals turned round."},
    {PARAM(Material, cast_shadow), .fallback = "true", .group = "Geometry", .help = "Whether it is in shadow maps."},
    {PARAM_AS("heat_start", Material, timing.start), .fallback = "0", .slider = {-15, 15}, .unit = "seconds",
     .group = "Heat", .help = "When the cut was made. The surface is cold until then."},
    {HEAT_INTERVAL_ROW, .valid = AT_LEAST(0), .absent = "15 with `heat_map` or `heat_start`, and otherwise no heat"},
    {PARAM_IN(Material, heat, emission_boost), .fallback = "3", .valid = AT_LEAST(0), .slider = {0, 10},
     .group = "Heat", .help = "Scales the glow."},
    {PARAM_IN(Material, heat, heat_map), .group = "Heat", .help = "A mask or grunge, whose red scales the heat."},
    {HEAT_MAP_MIN_ROW, .fallback = "0"},
    {HEAT_DARKENING_ROW, .fallback = "0"},
    {PARAM_IN(Material, heat, heat_tiling), .fallback = "[1, 1]", .uniform = true, .slider = {0.1, 8}, .group = "Heat",
     .help = "How often the heat map repeats. The material's own tiling does not apply."},
    {PARAM_IN(Material, heat, heat_wave), .fallback = "0.3", .valid = BETWEEN(0, 0.5), .group = "Heat",
     .help = "The depth of the heat's diagonal stripes. 0 is none."},
    {PARAM_IN(Material, heat, heat_wave_frequency), .fallback = "31.4", .valid = BETWEEN(-1e4, 1e4), .slider = {0, 100},
     .unit = "radians a UV", .group = "Heat", .help = "How close the stripes lie."},
};

static void finish_surface(void *target, const Json *json, Reader *reader)
{
    (void)reader;
    Material *material = target;
    if (json_member(json, "opacity_map") && !json_member(json, "alpha_mode") && material->alpha_mode == ALPHA_OPAQUE)
        material->alpha_mode = ALPHA_SORTED;
    if ((json_member(json, "heat_map") || json_member(json, "heat_start")) && !json_member(json, "heat_interval") &&
        material->timing.duration == 0)
        material->timing.duration = 15;
}

const ParamTable surface_table = {TABLE(Material, surface_rows), .finish = finish_surface, .name = "surface",
                                  .title = "a surface", .help = "What every material but `particle` has."};
