// Which key of ours each property of a glTF material is. The reader and the export both walk this table, so a new
// extension is a few rows.
#pragma once

#include "params/layout.h"

// glTF's shading models, as bits.
typedef enum { GLTF_UNLIT = 1, GLTF_METALLIC = 2, GLTF_GLOSSY = 4, GLTF_LIT = 6 } GltfModels;

typedef struct {
    const char *owner; // an extension, or a member of the material; NULL for the material itself
    const char *name;  // the property
    const char *key;   // ours
    ParamKind kind;    // PARAM_FLOAT, PARAM_VEC2, PARAM_COLOR or PARAM_MAP
    GltfModels models; // that have it

    float fallback, least, most; // glTF's default and range, for each channel of a colour
    bool has_alpha;
    int part;           // the one number of a PARAM_VEC2 that it is
    bool in_radians;    // where ours is in degrees
    bool zero_is_none;  // our 0 stands for leaving it out
    Channel channel;    // that glTF reads, of a map of one number
    bool is_normal_map; // as glTF has them: green up, and all three channels
    const char *within; // a number that stands in this texture's reference, which is the row before
} GltfKey;

// An owner's rows follow one another. Textures take their UV sets in this order.
extern const GltfKey gltf_keys[];
extern const int gltf_key_count;

bool gltf_key_is_of_extension(const GltfKey *key);

// Our row for it among a material's, or NULL if that type has none.
const LayoutRow *gltf_key_row(const GltfKey *key, const ParamLayout *layout);
