// What the types in types/ build on. Their headers hold tables as well as structs, so that a type is declared in one
// file.
#pragma once

#include "material/material.h"

// The keys that every type but `particle` has.
extern const ParamTable surface_table;

#define UNIT_RANGE .valid = BETWEEN(0, 1)
#define ALPHA_MODE_ROW                                                                                                \
    PARAM(Material, alpha_mode), .choices = CHOICES("opaque", "mask", "blend", "dither", "sorted"), .group = "Alpha", \
                                 .tags = SHAPES_HOLES,                                                                \
                                 .help = "`mask` keeps alpha from the cut-off up; `blend` lays triangles over "       \
                                         "each other in draw order, `sorted` from far to near at each sample; "       \
                                         "`dither` keeps a random share of the samples."

// `hot_metal` gives these other defaults.
#define HEAT_INTERVAL_ROW                                                                                           \
    PARAM_AS("heat_interval", Material, timing.duration), .tags = NEEDS_UV, .slider = {0.5, 60}, .unit = "seconds", \
                                                          .group = "Heat", .help = "How long a cut takes to go dark."
#define HEAT_MAP_MIN_ROW                                \
    PARAM_IN(Material, heat, heat_map_min), UNIT_RANGE, \
        .group = "Heat", .help = "The share of the heat that is left where the heat map is black."
#define HEAT_DARKENING_ROW                                \
    PARAM_IN(Material, heat, heat_darkening), UNIT_RANGE, \
        .group = "Heat", .help = "How far the heat map's colour multiplies the albedo, hot or cold."

// The table of the type `type`, from `type_rows` and those of `base`.
#define TYPE_TABLE(type, Owner, base) \
    TABLE(Owner, type##_rows), .name = #type, .title = "a material of type " #type, .bases = TABLES(&(base))
