// Layers: detail laid over a material before it is lit. Fields are named as their scene keys.
#pragma once

#include "params/param.h"

typedef enum { LAYER_MULTIPLY, LAYER_OVER, LAYER_CUT } LayerMode;

typedef enum {
    WEAVE_PLAIN,
    WEAVE_BASKET,
    WEAVE_RIB,
    WEAVE_TWILL,
    WEAVE_DENIM,
    WEAVE_HERRINGBONE,
    WEAVE_SATIN,
    WEAVE_DIAMOND,
    WEAVE_WAFFLE,
    WEAVE_JERSEY,
    WEAVE_RIB_KNIT,
    WEAVE_CABLE,
    WEAVE_COUNT
} Weave;

// Indexed by Weave, and ended by NULL.
extern const char *const weave_names[WEAVE_COUNT + 1];

enum { MAX_LAYERS = 32 };

typedef struct {
    Map map, normal_map, mask_map;
    // A map and a normal map in one read: the slope is 2·(red, green) − 1, blue is a grey, and alpha is alpha.
    Map detail_map;
    Weave weave; // only a way to name `detail_map`
    Color color;
    int uv;
    Vec2 tiling;
    float strength, normal_scale;
    LayerMode mode;
    bool has_up, has_roughness, has_weave;
    Vec2 up;
    float roughness;
} Layer;

extern const ParamTable layer_table;

static inline bool layer_cuts(const Layer *layer)
{
    return layer->mode == LAYER_CUT && layer->strength > 0;
}
