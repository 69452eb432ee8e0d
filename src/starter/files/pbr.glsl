// `pbr` in GLSL: glTF 2.0's metallic-roughness model (its Appendix B), with KHR_materials_specular.
//
// The material's keys and maps have made `s` already, so this file holds only the answer to light. It leaves out the
// sheen, coats, glass, `specular_map` and `specular_color_map`.
// Every distribution D has touchstone's factor of π in it already.

uniform float ts_material_specular;
uniform vec3 ts_material_specular_color;
uniform float ts_material_ior;

const float least_roughness = 0.045;
const float tiny = 1e-30; // holds a divisor off zero

float square(float x) { return x * x; }
float largest(vec3 v) { return max(max(v.r, v.g), v.b); }

// What a dielectric reflects head-on, before `specular` scales it.
vec3 dielectric_f0() {
    float root = (ts_material_ior - 1.0) / (ts_material_ior + 1.0);
    return min(root * root * ts_material_specular_color, 1.0);
}

// Schlick 1994, "An Inexpensive BRDF Model for Physically-based Rendering": F = mix(f0, f90, weight).
float schlick_weight(float cosine) { return square(square(1.0 - cosine)) * (1.0 - cosine); }

// The length of a unit vector in the space where GGX has α = 1.
float smith_length(float alpha2, float cosine) { return sqrt(alpha2 + (1.0 - alpha2) * square(cosine)); }

void ts_light(TsFragment f, TsSurface s, TsLight l, inout TsReflected r) {
    float nl = dot(s.normal, l.direction);
    if (nl <= 0.0 || l.shadow <= 0.0)
        return;
    float nv = min(abs(dot(s.normal, f.view)), 1.0);
    float alpha2 = square(square(max(s.roughness, least_roughness)));

    // The half vector is never made unit: D wants only ratios of its products, and V·H is half of its length.
    vec3 h = l.direction + f.view;
    float h2 = dot(h, h), nh = dot(s.normal, h);
    vec3 aside = h - nh * s.normal;

    // GGX (Walter et al. 2007): D = α² / (sin²θ + α²cos²θ)². The sine is measured, as 1 − cos²θ would cancel at the peak.
    float d_over = nh > 0.0 ? alpha2 * square(h2) : 0.0;
    float d_under = square(dot(aside, aside) + alpha2 * square(nh));
    // Height-correlated Smith masking (Heitz 2014) over 4·nl·nv: V = 0.5 / v_under.
    float v_under = nv * smith_length(alpha2, nl) + nl * smith_length(alpha2, nv);
    float DV = 0.5 * d_over / max(d_under * v_under, tiny);

    // F is linear in the weight, so the dielectric's and the metal's can be mixed beforehand.
    float weight = schlick_weight(min(0.5 * sqrt(h2), 1.0));
    vec3 coat = dielectric_f0() * ts_material_specular;
    vec3 f0 = mix(coat, s.albedo, s.metallic);
    vec3 F = f0 + (mix(ts_material_specular, 1.0, s.metallic) - f0) * weight;
    float through_coat = (1.0 - largest(coat)) - (ts_material_specular - largest(coat)) * weight;

    vec3 light = l.color * (l.shadow * nl);
    r.diffuse += s.albedo * (1.0 - s.metallic) * (light * through_coat);
    r.specular += F * (light * DV);
}

// Karis 2014, "Physically Based Shading on Mobile": a fit to the split sum. A surface reflects f0·x + y of a probe.
vec2 split_sum(float roughness, float nv) {
    float k = min(square(1.0 - roughness), exp2(-9.28 * nv)) * (1.0 - roughness) + 0.0425 - 0.0275 * roughness;
    return vec2(1.04 - 0.572 * roughness - 1.04 * k, 1.04 * k + 0.022 * roughness - 0.04);
}

void ts_indirect(TsFragment f, TsSurface s, inout TsReflected r) {
    vec3 diffuse = ts_ambient(s.normal) * s.albedo * s.occlusion;
    vec4 probe = ts_reflection(f.position, reflect(-f.view, s.normal), s.roughness);
    // With nothing to reflect, even a metal takes the ambient light as a diffuse surface, and does not go black.
    if (probe.a > 0.0) {
        vec2 fit = split_sum(max(s.roughness, least_roughness), min(abs(dot(s.normal, f.view)), 1.0));
        vec3 coat = clamp(dielectric_f0() * fit.x + fit.y, 0.0, 1.0) * ts_material_specular;
        vec3 metal = clamp(s.albedo * fit.x + fit.y, 0.0, 1.0);
        diffuse *= (1.0 - s.metallic) * (1.0 - largest(coat));
        r.specular += probe.rgb * mix(coat, metal, s.metallic) * s.occlusion;
    }
    r.diffuse += diffuse;
}
