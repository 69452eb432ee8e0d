// Materials as MTL, FBX and PLY describe them, and the nearest `pbr` ones.
#pragma once

#include "model/importer.h"

typedef enum {
    FOR_ALBEDO,
    FOR_EMISSION,
    FOR_NORMALS,
    FOR_OCCLUSION,
    FOR_ROUGHNESS,
    FOR_METALLIC,
    FOR_OPACITY,
    MAP_USES
} MapUse;

// A texture, and how UVs find their way to it, with v upward: they are scaled, turned anticlockwise and moved.
typedef struct {
    const char *file; // as it is named; NULL: there is no map
    const char *near; // the path of the file that names it
    const char *other_name;
    Bytes embedded;
    Vec2 scale, offset;
    float rotation; // degrees
    bool clamps_u, clamps_v, on_uv2;
    Channel channel;
} LookMap;

typedef struct {
    const char *name; // NULL or "": "default"
    double albedo[3], emission[3], opacity, normal_scale;
    double emission_map_gain;
    double shininess;           // the exponent of Blinn and Phong, or 0
    double roughness, metallic; // a negative roughness follows from the shininess
    LookMap maps[MAP_USES];
} Look;

#define PLAIN_LOOK \
    ((Look){.albedo = {1, 1, 1}, .opacity = 1, .normal_scale = 1, .emission_map_gain = 1, .roughness = -1})

// Adds the material to the model, and returns its index. Missing textures are named in warnings.
int look_add_material(Importer *importer, const Look *look);

// The path of a file that `near` names, or NULL. Such names are often paths of the machine that wrote them, so it is
// also looked for by its last part, beside `near` and the model and in their `textures` folders, in any case of
// letters.
const char *look_find_file(Importer *importer, const char *near, const char *name);

// Of "C:\art\wood.png", "wood.png".
const char *name_after_folders(const char *name);
