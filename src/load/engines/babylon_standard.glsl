// Babylon.js's StandardMaterial, which captured scenes choose by a macro: Blinn-Phong, worked out on encoded colours.
#include "babylon_surface.glsl"

uniform vec3 diffuse_color = vec3(1), specular_color = vec3(1), emissive_color;
uniform vec3 ambient_color;      // With the scene's
uniform float specular_power = 64.0;
uniform vec3 map_levels = vec3(1); // Of the diffuse, emissive and ambient textures
uniform bool emissive_adds;      // useEmissiveAsIllumination
uniform bool specular_over_alpha;

MAP(emission_map)
MAP(occlusion_map)
MAP(specular_color_map)

vec3 shine, highlights = vec3(0), diffuse = vec3(0);

void ts_surface(TsFragment f, inout TsSurface s) {
    engine_surface(f, s);
}

void add_light(TsFragment f, TsSurface s, vec3 direction, vec3 light, vec3 highlight, int number) {
    float nh = max(dot(s.normal, normalize(to_eye(f) + direction)), TINY);
    diffuse += shares_of(number).x * light;
    highlights += shares_of(number).y * highlight * shine * pow(nh, max(specular_power, 1.0));
}

void ts_indirect(TsFragment f, TsSurface s, inout TsReflected r) {
    shine = ts_material_has_specular_color_map ? READ(specular_color_map).rgb : specular_color;
    for (int i = 0; i < hemisphere_count(); i++) {
        vec3 sky = hemisphere(i)[0], ground = hemisphere(i)[1], up = hemisphere(i)[2];
        add_light(f, s, up, mix(ground, sky, 0.5 + 0.5 * dot(s.normal, up)), sky, FIRST_HEMISPHERE + i);
    }
}

// Our lights are the engine's divided by π, which this material does not do.
void ts_light(TsFragment f, TsSurface s, TsLight l, inout TsReflected r) {
    vec3 color = PI * l.color * (receives_shadows ? l.shadow : 1.0);
    add_light(f, s, l.direction, color * max(dot(s.normal, l.direction), 0.0), color, int(l.custom.x));
}

vec3 ts_finish(TsFragment f, TsSurface s, vec3 color) {
    vec3 emissive = emissive_color + (ts_material_has_emission_map ? READ(emission_map).rgb * map_levels.y : vec3(0));
    color = clamp(diffuse * diffuse_color + ambient_color + (emissive_adds ? vec3(0) : emissive), 0.0, 1.0);
    color = color * s.albedo * map_levels.x * READ(occlusion_map).rgb * map_levels.z + highlights;
    color = emissive_adds ? min(color + emissive, 1.0) : color;
    return vignetted(f, to_linear(mix(to_gamma(ts_fog_color), color, through_fog(f))));
}

vec4 ts_output(TsFragment f, vec4 encoded) {
    return with_glare(encoded, specular_over_alpha ? dot(highlights, vec3(0.3, 0.59, 0.11)) : 0.0);
}
