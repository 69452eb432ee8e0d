// The steps between a sprite's tint and its blend: fog, a user's ts_particle, and encoding.
#pragma once

#include "render/particles/sprite_patch.h"

// Holds the colours of a patch that the hook has shaded.
typedef struct {
    Sprite untinted;
    _Alignas(64) float planes[4][TILE_AREA];
} HookedSprite;

// In place of patch_read_maps. It leaves the patch without what was discarded, and the strip's maps with colours that
// are tinted and faded already. Both point into `room`.
void patch_run_hook(Patch *patch, const ParticleBins *bins, const Strip *strip, HookedSprite *room);

// The step that ts_particle replaces.
vec4v sprite_fogged(const ParticleBins *bins, const Sprite *sprite, vec4v color);

// For an encoded target: the codes of the strip's slots from `first` on.
vec4v sprite_encoded(const ParticleBins *bins, const Sprite *sprite, const Strip *strip, int first, vec4v color);
