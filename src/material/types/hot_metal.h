#pragma once

#include "material/types/standard.h"

static const Param hot_metal_rows[] = {
    {HEAT_INTERVAL_ROW, .fallback = "15", .valid = ABOVE(0)},
    {HEAT_MAP_MIN_ROW, .fallback = "0.1"},
    {HEAT_DARKENING_ROW, .fallback = "1"},
    {PARAM(Material, albedo), .fallback = "0.2", UNIT_RANGE, .group = "Colour",
     .help = "The colour of the cold metal, times the maps and the vertex colour."},
    {SPECULAR_ROW, .fallback = "0"},
    {SMOOTHNESS_ROW, .fallback = "0"},
};

static const MaterialType hot_metal_type = {
    .table = {TYPE_TABLE(hot_metal, StandardMaterial, standard_type.table),
              .help = "`standard` with the defaults of a cut that glows and then cools."},
    .needs = NEEDS_UV,
    .reflects_probes = true,
    .starter = {"hot_metal", "\"heat_map\": {\"pattern\": \"grunge\"}, \"heat_tiling\": 0.45, \"emission_boost\": 1"},
};
