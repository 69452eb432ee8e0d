// What a texture's texels say about how it is meant to be shown.
#pragma once

#include "image/texture.h"

// In linear light.
Color texture_mean(const Texture *texture);

// Whether something shows in it, and nothing at its border.
bool texture_has_clear_border(const Texture *texture);

// Whether it is a cut-out whose colour has not been multiplied by its alpha. Coming in from the sides, one then meets
// bright colour where alpha is still faint; a glow that is meant to be added fades in.
bool texture_has_straight_alpha(const Texture *texture);
