// The export's textures, with its own mip levels: drivers' differ.
#pragma once

#include "device.h"
#include "plan.h"

typedef struct Textures Textures;

Textures *textures_new(const Scene *scene, const Plan *plan);

// Binds each of the material's maps to its unit.
void textures_bind(const Textures *textures, int material, bool for_shadow);

// A map's texture, as frame.json describes it.
const cJSON *texture_of(const Scene *scene, const cJSON *map);

// With the map's filter and wraps.
GLuint sampler_of_map(const Scene *scene, const cJSON *map);

// Fills the texture that is bound to `target` with the compressed blocks of a map, or of a list of layers or faces.
// False if they have none, or differ in format, or if the GPU lacks it: the decoded texels must then do.
bool texture_upload_blocks(const Scene *scene, const cJSON *maps, GLenum target);

// A volume's slices at a level, or 1.
int texture_depth(const cJSON *texture, int level);

// RGBA in linear light, level after level. The caller frees it.
float *texture_read_floats(const Scene *scene, const cJSON *texture);
