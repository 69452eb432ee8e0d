// three.js r188's WebGLRenderer: its materials, and what holds for the whole scene: lamps, fog and tone maps.
#include "three_terms.glsl"
#include "three_surface.glsl"
#include "three_surroundings.glsl"
#ifdef CLASSIC_MATERIAL
#include "three_classic.glsl"
#else
#include "three_physical.glsl"
#endif
#include "three_shadow.glsl"

uniform bool linear = false;     // LinearToneMapping, where `none` with no exposure would be NoToneMapping
uniform bool cineon = false;     // CineonToneMapping, in place of `post.tonemap`
uniform bool tone_mapped = true; // A material's `toneMapped`
uniform bool fogged = true;      // A material's `fog`

// Frostbite's window (Lagarde and de Rousiers 2014). A light's `custom` holds its `decay` less 2.
float ts_falloff(TsLamp lamp) {
    float window = sat(1.0 - square(square(lamp.distance / lamp.range)));
    float cone = smoothstep(lamp.cos_outer, lamp.cos_inner, lamp.cos_angle);
    return cone * window * window / max(pow(lamp.distance, 2.0 + lamp.custom.x), 0.01);
}

// --- Fog and the tone map

float fog_share(float depth) {
    if (ts_fog_type == 1) return smoothstep(ts_fog_near, ts_fog_far, depth);
    return 1.0 - exp(-square(ts_fog_density * depth)); // the engine has no `exp`
}

vec3 to_srgb(vec3 c) { return mix(1.055 * pow(max(c, 1e-9), vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308))); }
vec3 from_srgb(vec3 c) { return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(0.04045))); }

// On the canvas, fog is mixed in last, with its colour encoded and not tone-mapped. Under NoToneMapping it meets light
// that has not been clamped yet, so that case cannot wait for ts_output.
bool is_unclamped() { return ts_tonemap_choice == 0 && ts_exposure == 0.0 && !linear && !cineon; }
bool has_fog() { return ts_fog_type != 0 && fogged; }

vec3 with_early_fog(vec3 color, float depth) {
    if (!has_fog() || (ts_encodes && !is_unclamped())) return color;
    return ts_encodes ? from_srgb(mix(to_srgb(color), to_srgb(ts_fog_color), fog_share(depth))) : mix(color, ts_fog_color, fog_share(depth));
}

vec3 untoned = vec3(0);

vec3 ts_finish(TsFragment f, TsSurface s, vec3 color) { return untoned = with_early_fog(color, f.depth); }
vec4 ts_particle(TsParticle p, vec4 color) { return vec4(with_early_fog(color.rgb, p.depth), color.a); }

vec4 ts_output(TsFragment f, vec4 encoded) {
    if (!tone_mapped) encoded.rgb = to_srgb(untoned);
    return !has_fog() || is_unclamped() ? encoded : vec4(mix(encoded.rgb, to_srgb(ts_fog_color), fog_share(f.depth)), encoded.a);
}

vec3 ts_tonemap(vec3 color) {
    if (cineon) { // Hejl and Burgess-Dawson's curve, which has a gamma in it
        vec3 x = max(color - 0.004, 1e-9);
        return pow(x * (6.2 * x + 0.5) / (x * (6.2 * x + 1.7) + 0.06), vec3(2.2));
    }
    const int aces = 3;
    return ts_base_tonemap(ts_tonemap_choice == aces ? color / 0.6 : color);
}
