// The keys of a detail layer.
#include "material/material.h"

const char *const weave_names[WEAVE_COUNT + 1] = {"plain", "basket",  "rib",    "twill",  "denim",    "herringbone",
                                                  "satin", "diamond", "waffle", "jersey", "rib_knit", "cable"};

static const Param rows[] = {
    {PARAM(Layer, mode), .tags = SHAPES_HOLES, .choices = CHOICES("multiply", "over", "cut"),
     .fallback = "\"multiply\"",
     .help = "Whether the layer tints the albedo, covers it, or cuts a hole wherever it is at least half present."},
    {PARAM(Layer, strength), .tags = SHAPES_HOLES, .fallback = "1", .valid = BETWEEN(0, 1),
     .help = "How much of the layer is present."},
    {PARAM(Layer, color), .fallback = "1", .valid = BETWEEN(0, 1), .help = "The layer's colour, times its maps."},
    {PARAM(Layer, map), .tags = SHAPES_HOLES, .srgb = true,
     .help = "Multiplies the colour; its alpha multiplies the strength."},
    {PARAM(Layer, normal_map), .tags = NEEDS_FRAME, .help = "Its slope is added to the surface's."},
    {PARAM(Layer, detail_map), .tags = SHAPES_HOLES | NEEDS_FRAME,
     .help = "A normal map and a grey map in one: slope in red and green, grey in blue, and alpha. The built-in "
             "fabric patterns are of this kind."},
    {PARAM(Layer, weave), .choices = weave_names, .given = FIELD(Layer, has_weave), .absent = "none",
     .help = "A built-in weave, as the detail map."},
    {PARAM(Layer, normal_scale), .fallback = "1", .slider = {0, 3}, .help = "Scales the layer's slope."},
    {PARAM(Layer, mask_map), .tags = SHAPES_HOLES, .help = "Its red multiplies the strength. It is not tiled."},
    {PARAM(Layer, uv), .tags = SHAPES_HOLES, .fallback = "1", .valid = BETWEEN(1, 2),
     .help = "The UV set at which the maps are read."},
    {PARAM(Layer, tiling), .tags = SHAPES_HOLES, .fallback = "[1, 1]", .uniform = true, .slider = {1, 64},
     .help = "How often the maps repeat. The material's own tiling does not apply."},
    {PARAM(Layer, up), .tags = SHAPES_HOLES, .given = FIELD(Layer, has_up), .absent = "everywhere", .slider = {-1, 1},
     .help = "The layer fades in as the normal's height goes from the first number to the second, as snow does."},
    {PARAM(Layer, roughness), .given = FIELD(Layer, has_roughness), .absent = "unchanged", .valid = BETWEEN(0, 1),
     .help = "The surface's roughness (or 1 − smoothness) under the layer."},
};

static void finish_layer(void *target, const Json *json, Reader *reader)
{
    Layer *layer = target;
    const Json *weave = json_member(json, "weave");
    if (!weave)
        return;
    if (json_member(json, "detail_map")) {
        json_error(reader->report, weave, "a weave is a detail map, and this layer has one already");
        report_remedy(reader->report, "give each a layer of its own");
        return;
    }
    const char *text =
        arena_printf(reader->arena, "{\"pattern\": \"weave\", \"weave\": \"%s\"}", weave_names[layer->weave]);
    layer->detail_map = reader_map(reader, "detail_map", text);
}

const ParamTable layer_table = {TABLE(Layer, rows), .name = "layer", .title = "a layer", .finish = finish_layer,
                                .help = "Detail laid over a material before lighting, at a scale of its own."};
