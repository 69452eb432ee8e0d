// What the stages of a frame need to know of a material, worked out once.
#pragma once

#include "scene/pose.h"
#include "shade/opaque_picture.h"

typedef struct {
    unsigned needs, alpha_needs; // FragmentNeeds
    bool reads_maps;             // so it needs the steps of its UVs from pixel to pixel
    bool ignores_shape;          // as MaterialType says, with its layers and hooks
    bool has_holes, has_shadow_holes, blended, transmits;
    bool skips_gbuffer;
    const struct BoundProgram *program; // NULL unless a user's hooks run on its samples
    bool hooks_alpha;                   // they change alpha, or discard
    bool needs_quads, alpha_needs_quads;
} MaterialTraits;

MaterialTraits material_traits(const Pose *pose, const Material *material, const OpaquePicture *opaque, Arena *arena);

// Has the material's samples run this program.
void traits_add_hooks(MaterialTraits *traits, const struct BoundProgram *bound);

// Adds all that a hook's alpha and holes depend on, beside the mesh, its place and the keys that shape holes.
uint64_t alpha_hook_hash(uint64_t seed, const MaterialTraits *traits, const Pose *pose);
