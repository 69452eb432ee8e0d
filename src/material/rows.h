// What follows from a material's rows and their tags, so that no type has to list it.
#pragma once

#include "material/material.h"

typedef struct {
    const char *key; // "albedo_map", "layers.1.normal_map"
    const Map *map;
    bool is_of_layer; // if not, it lies within the Material itself
} KeyedMap;

typedef ARRAY(KeyedMap) MaterialMaps;

// Those that have a texture.
MaterialMaps material_maps(const Material *material, Arena *arena);

// The value of a key that is one float, if its type has that key.
float material_number(const Material *material, const char *key, float otherwise);

// FragmentNeeds: for all of the surface, and for its alpha and holes alone.
unsigned material_needs(const Material *material);
unsigned material_alpha_needs(const Material *material);

// The UV set that its tangents follow, or 0 if it has no use for any.
int material_wanted_tangents(const Material *material);

// Adds a map that has a texture to a hash.
typedef uint64_t MapHasher(uint64_t hash, const Map *map);

// Adds the type, and the rows that have one of these tags: SHAPES_HOLES, with or without SHAPES_SHADOW_HOLES.
uint64_t material_holes_hash(uint64_t hash, const Material *material, unsigned tags, MapHasher *hash_map);
