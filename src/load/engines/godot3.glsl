// Godot 3.2.3's SpatialMaterial, lights and Environment, with their default modes. Every D has our factor of π in it.

uniform float light_specular = 0.5; // [0, 2] Each Light's share of its highlight
uniform float attenuation = 1.0;    // [0, 4] The power of a lamp's falloff
uniform float cone_attenuation = 1.0; // [0, 4] The same across a spot's cone
uniform float white = 1.0;          // [1, 16] The light that the tone map takes to 1

uniform float ts_material_specular, ts_material_normal_scale;
uniform vec2 ts_material_tiling, ts_material_uv_offset;
uniform bool ts_material_flip_v, ts_material_has_normal_map;
uniform bool ts_material_has_roughness; // false where it is unlit
uniform sampler2D ts_material_normal_map;

float square(float x) { return x * x; }

// Schlick 1994, "An Inexpensive BRDF Model for Physically-based Rendering": F = mix(f0, f90, weight).
float schlick_weight(float cosine) { return square(square(1.0 - cosine)) * (1.0 - cosine); }

vec3 head_on(TsSurface s) { return mix(vec3(0.04 * ts_material_specular), s.albedo, s.metallic); }

// Godot takes the way to the camera's place in an orthographic view too.
vec3 to_eye(TsFragment f) { return normalize(ts_eye - f.position); }

vec2 flipped(vec2 uv) { return ts_material_flip_v ? vec2(uv.x, 1.0 - uv.y) : uv; }

// A normal map's blue is rebuilt, its scale is a mix with the mesh's normal, and a back face keeps its tangents.
void ts_surface(TsFragment f, inout TsSurface s) {
    if (!ts_material_has_normal_map)
        return;
    vec2 tilt = 2.0 * texture(ts_material_normal_map, flipped(flipped(f.uv) * ts_material_tiling + ts_material_uv_offset)).rg - 1.0;
    vec3 across = (f.front ? 1.0 : -1.0) * (tilt.x * f.tangent + tilt.y * f.bitangent);
    s.normal = mix(f.normal, across + sqrt(max(1.0 - dot(tilt, tilt), 0.0)) * f.normal, ts_material_normal_scale);
}

// Burley 2012, "Physically-Based Shading at Disney": rough surfaces gain at grazing angles, and smooth ones lose.
float burley(float nl, float nv, float lh, float roughness) {
    float grazing = 0.5 + 2.0 * roughness * square(lh);
    return mix(1.0, grazing, schlick_weight(nl)) * mix(1.0, grazing, schlick_weight(nv));
}

// Walter et al. 2007. The sine is measured, as 1 − cos²θ would cancel at the peak.
float ggx(vec3 n, vec3 h, float alpha) {
    vec3 aside = cross(n, h);
    return square(alpha / max(dot(aside, aside) + square(alpha * dot(n, h)), 1e-20));
}

// Smith's masking over 4·nl·nv, in Schlick's form with k = α/2 (Karis 2013, "Real Shading in Unreal Engine 4").
float visibility(float nl, float nv, float alpha) { return 0.25 / max(mix(nl, 1.0, 0.5 * alpha) * mix(nv, 1.0, 0.5 * alpha), 1e-20); }

void ts_light(TsFragment f, TsSurface s, TsLight l, inout TsReflected r) {
    vec3 v = to_eye(f), h = normalize(l.direction + v);
    float nl = dot(s.normal, l.direction), nv = clamp(dot(s.normal, v), 0.0, 1.0), lh = clamp(dot(l.direction, h), 0.0, 1.0);
    if (nl <= 0.0)
        return;
    float alpha = square(s.roughness);
    vec3 light = l.color * l.shadow * nl, F = mix(head_on(s), vec3(1), schlick_weight(lh));
    r.diffuse += light * s.albedo * (1.0 - s.metallic) * burley(nl, nv, lh, s.roughness);
    r.specular += light * light_specular * F * ggx(s.normal, h, alpha) * visibility(nl, nv, alpha);
}

// Karis 2014, "Physically Based Shading on Mobile": a fit to the split sum.
vec2 split_sum(float roughness, float nv) {
    float k = min(square(1.0 - roughness), exp2(-9.28 * nv)) * (1.0 - roughness) + 0.0425 - 0.0275 * roughness;
    return vec2(1.04 - 0.572 * roughness - 1.04 * k, 1.04 * k + 0.022 * roughness - 0.04);
}

vec3 sky_light(vec3 normal) { return ts_ambient(normal) - ts_ambient_color; }

// Godot blurs a sky into six layers, for roughness 0 to 1, but makes each of the last three from the one before, so that
// their blurs compound. Each of those is had from our single blur of roughness x, with the share y read along the
// direction, z against it, and the rest from the sky's mean. The shares give the compound lobe's first two zonal
// harmonics, and x brings the next two nearest.
vec3 sky_layer(vec3 position, vec3 direction, int layer, vec3 mean) {
    const vec3 lobes[6] = vec3[](vec3(0, 1, 0), vec3(0.2, 1, 0), vec3(0.4, 1, 0),
                                 vec3(0.68, 0.946, -0.019), vec3(0.93, 0.670, -0.124), vec3(1, 0.348, -0.195));
    vec3 lobe = lobes[layer];
    return mean + lobe.y * (ts_reflection(position, direction, lobe.x).rgb - mean) +
           lobe.z * (ts_reflection(position, -direction, lobe.x).rgb - mean);
}

vec3 sky_reflection(vec3 position, vec3 direction, float roughness) {
    vec3 mean = vec3(0);
    for (int axis = 0; axis < 3; axis++)
        mean += (sky_light(mat3(1)[axis]) + sky_light(-mat3(1)[axis])) / 6.0;
    int layer = min(int(5.0 * roughness), 4);
    return mix(sky_layer(position, direction, layer, mean), sky_layer(position, direction, layer + 1, mean), 5.0 * roughness - float(layer));
}

// A sky takes the place of the ambient colour. Without one, surfaces reflect the clear colour.
void ts_indirect(TsFragment f, TsSurface s, inout TsReflected r) {
    vec3 v = to_eye(f), f0 = head_on(s);
    float nv = clamp(dot(s.normal, v), 0.0, 1.0);
    // Lagarde 2011, "Adopting a physically based shading model": rough surfaces gain less at grazing angles.
    vec3 F = mix(f0, max(f0, 1.0 - s.roughness), schlick_weight(nv));
    vec3 ambient = ts_ambient_color, reflected = ts_background.rgb;
    if (ts_reflection(f.position, v, 1.0).a > 0.0) {
        ambient = sky_light(s.normal) * (1.0 - F);
        reflected = sky_reflection(f.position, reflect(-v, s.normal), s.roughness);
    }
    vec2 fit = split_sum(s.roughness, nv);
    r.diffuse += ambient * s.albedo * (1.0 - s.metallic) * s.occlusion;
    r.specular += reflected * (F * fit.x + fit.y);
}

// A line down to the range, with no inverse square. A spot fades from its axis, and has no inner angle.
float ts_falloff(TsLamp lamp) {
    float share = 1.0 - lamp.distance / min(lamp.range, 4096.0);
    float rim = lamp.type == ts_spot ? max((1.0 - lamp.cos_angle) / (1.0 - lamp.cos_outer), 1e-4) : 1e-30;
    return share > 0.0 && rim < 1.0 ? pow(share, attenuation) * (1.0 - pow(rim, cone_attenuation)) : 0.0;
}

// Fog goes by the distance from the camera, and not by depth. Godot has only this kind.
vec3 ts_finish(TsFragment f, TsSurface s, vec3 color) {
    if (ts_fog_type != 1)
        return ts_base_finish(f, s, color);
    return ts_material_has_roughness ? mix(color, ts_fog_color, smoothstep(ts_fog_near, ts_fog_far, distance(ts_eye, f.position))) : color;
}

vec3 curve(vec3 x) {
    if (ts_tonemap_choice == 1) // Reinhard et al. 2002
        return x / (1.0 + x);
    if (ts_tonemap_choice == 2) { // Hable 2010, "Uncharted 2: HDR Lighting", with the constants of that talk
        x *= 2.0;
        return (x * (0.22 * x + 0.1 * 0.3) + 0.2 * 0.01) / (x * (0.22 * x + 0.3) + 0.2 * 0.3) - 0.01 / 0.3;
    }
    x *= 0.85; // Narkowicz 2016, "ACES Filmic Tone Mapping Curve"
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}

vec3 ts_tonemap(vec3 color) {
    return ts_tonemap_choice >= 1 && ts_tonemap_choice <= 3 ? curve(color) / curve(vec3(white)) : ts_base_tonemap(color);
}
