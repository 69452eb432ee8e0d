// `hot_metal` in GLSL: a cut that glows and then cools, lit by Unity's Standard shader (BRDF1, specular set-up).
//
// It leaves out `half_as_view`, the metallic set-up and the colour of `specular_map`.

uniform vec3 ts_material_emission, ts_material_specular;
uniform float ts_material_heat_map_min, ts_material_emission_boost, ts_material_heat_wave, ts_material_heat_wave_frequency;
uniform vec2 ts_material_tiling, ts_material_uv_offset, ts_material_heat_tiling;
uniform sampler2D ts_material_emission_map, ts_material_heat_map;

float square(float x) { return x * x; }
float saturate(float x) { return clamp(x, 0.0, 1.0); }
float largest(vec3 v) { return max(max(v.r, v.g), v.b); }

// A hue below 0 lies between magenta and red, so embers turn crimson.
vec3 rgb_of_hsb(float hue, float saturation, float brightness) {
    vec3 pure = clamp(abs(fract(hue + vec3(3, 2, 1) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0);
    return brightness * mix(vec3(1), pure, saturation);
}

void ts_surface(TsFragment f, inout TsSurface s) {
    vec2 uv = f.uv * ts_material_tiling + ts_material_uv_offset;
    float wave = 1.0 - ts_material_heat_wave + ts_material_heat_wave * sin(ts_material_heat_wave_frequency * (uv.x + uv.y));
    float grunge = texture(ts_material_heat_map, f.uv * ts_material_heat_tiling).r;
    float heat = f.time_left * wave * mix(ts_material_heat_map_min, 1.0, grunge);
    vec3 glow = rgb_of_hsb(0.18 * heat - 0.02, 1.0 - 0.05 * square(1.0 - heat), min(7.0 * square(heat), 6.0));

    // The type has put its own glow in s.emission, so that is made anew.
    s.emission = ts_material_emission * texture(ts_material_emission_map, uv).rgb + ts_material_emission_boost * glow;
}

// Schlick 1994: F = mix(f0, f90, weight).
float schlick_weight(float cosine) { return square(square(1.0 - cosine)) * (1.0 - cosine); }

float alpha_of(TsSurface s) { return max(square(s.roughness), 0.002); }
vec3 diffuse_color(TsSurface s) { return s.albedo * (1.0 - largest(ts_material_specular)); }

// The small constants are Unity's, and they show in a sharp highlight.
void ts_light(TsFragment f, TsSurface s, TsLight l, inout TsReflected r) {
    float nl = saturate(dot(s.normal, l.direction));
    if (nl <= 0.0 || l.shadow <= 0.0)
        return;
    vec3 h = l.direction + f.view;
    h *= inversesqrt(max(dot(h, h), 0.001));
    float nv = saturate(abs(dot(s.normal, f.view))), nh = saturate(dot(s.normal, h)), lh = saturate(dot(l.direction, h));
    vec3 light = l.color * (l.shadow * nl);

    // Burley 2012, "Physically Based Shading at Disney".
    float retro = 2.0 * square(lh) * s.roughness - 0.5;
    r.diffuse += light * diffuse_color(s) * (1.0 + retro * schlick_weight(nl)) * (1.0 + retro * schlick_weight(nv));

    // GGX, and Smith's masking with a straight line for each of its roots.
    float alpha = alpha_of(s);
    float D = square(alpha) / (square(square(nh) * (square(alpha) - 1.0) + 1.0) + 1e-7);
    float V = 0.5 / (nv * mix(nl, 1.0, alpha) + nl * mix(nv, 1.0, alpha) + 1e-5);
    if (largest(ts_material_specular) > 0.0)
        r.specular += light * D * V * mix(ts_material_specular, vec3(1), schlick_weight(lh));
}

void ts_indirect(TsFragment f, TsSurface s, inout TsReflected r) {
    float nv = saturate(abs(dot(s.normal, f.view)));
    float grazing = saturate(1.0 - s.roughness + largest(ts_material_specular));
    vec3 F = mix(ts_material_specular, vec3(grazing), schlick_weight(nv));
    vec4 probe = ts_reflection(f.position, reflect(-f.view, s.normal), s.roughness);
    r.diffuse += ts_ambient(s.normal) * diffuse_color(s) * s.occlusion;
    r.specular += probe.rgb * F * s.occlusion / (square(alpha_of(s)) + 1.0);
}
