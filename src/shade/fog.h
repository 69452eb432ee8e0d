// Fog, by OpenGL's three formulas.
#pragma once

#include "lanes/functions.h"
#include "lanes/vec3v.h"
#include "scene/settings.h"

// The share of a thing at this depth that the fog hides.
LANES_INLINE floatv fog_share(const Fog *fog, floatv depth)
{
    if (fog->type == FOG_LINEAR)
        return saturate((depth - fog->near) / (fog->far - fog->near));
    floatv thickness = fog->density * maxv(depth, 0);
    return 1 - expv(fog->type == FOG_EXP ? -thickness : -square(thickness));
}

// `cover` is the share of the fog's own light that this colour has to bring: 1, unless it is to be added to another.
LANES_INLINE vec3v fogged(const Fog *fog, vec3v color, floatv depth, floatv cover)
{
    return fog->type == FOG_NONE ? color : mix3(color, scale(splat_rgb(fog->color), cover), fog_share(fog, depth));
}
