// An entry of a scene's `lights`, and the light that reaches the shader.
#pragma once

#include "params/animation.h"
#include "scene/entries/copies.h"
#include "scene/light.h"
#include "scene/settings.h"

typedef struct {
    Light light;
    Cookie cookie;
    Orientation orientation;
    bool has_falloff;
    Repeat repeat;
    const Animation *animation;
    const Json *json, *bone;
} LightEntry;

extern const ParamTable light_table, shadow_rules_table;
extern const char *const light_type_names[], *const falloff_names[]; // by their enums

// Colour and intensity together, as this kind of lighting joins them.
Color light_color(Color color, float intensity, Lighting lighting, LightGamma gamma);

// The sum of posed hemisphere lights.
Hemispheres hemispheres_of(const Light *lights, int count);

// For a light in the world, whose picture has its top toward `up`.
const Cookie *cookie_posed(Cookie cookie, const Light *light, Vec3 up, Axes axes, Arena *arena);
