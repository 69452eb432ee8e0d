// The scene's own falloff and shadow filter: running ts_falloff and ts_shadow, and the built-in steps that they call.
#pragma once

#include "light/lights.h"
#include "light/look_up.h"

// As light_approach, for each of a bundle's `packets`.
void own_falloff(const ReadyLight *ready, const Variation *variation, const Receivers *receivers, unsigned packets,
                 vec3v *L, floatv *shares);

// Sets the visibility of each of the `packets`' looks, whose `wanted` is set, from the light's map of this index.
void own_filter(ShadowReader *reader, const Light *light, const LightShadow *shadow, int index,
                const ShadowQuery *queries, unsigned packets, LookUp *looks);

// The same for the lightest or the darkest that any filter could make of the texels within the variation's reach.
void extreme_filter(ShadowReader *reader, const LightShadow *shadow, int index, const ShadowQuery *queries,
                    unsigned packets, LookUp *looks);
