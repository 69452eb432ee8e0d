// Maps: a texture from a file or a pattern, and how it is read.
#pragma once

#include "load/assets/assets.h"
#include "params/reader.h"

extern const ParamTable map_table;
// By their enums.
extern const char *const filter_names[], *const pick_names[], *const wrap_names[], *const channel_names[],
                                                                                       *const rule_names[];

// The texture gets its texels from the next assets_make.
void map_read(Assets *assets, const Param *param, const Json *json, Map *map, Spot spot, Reader *reader);
