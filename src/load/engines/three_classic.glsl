// three.js's MeshLambertMaterial and MeshPhongMaterial, which captured scenes choose by a macro.

uniform vec3 highlight;  // Phong's `specular`
uniform float shininess; // 0 for Lambert's
float strength = 1.0;

void ts_indirect(TsFragment f, TsSurface s, inout TsReflected r) {
    strength = READ(specular_map).r;
    r.diffuse += irradiance(f, s.normal) * s.albedo * s.occlusion;
}

void ts_light(TsFragment f, TsSurface s, TsLight l, inout TsReflected r) {
    vec3 light = arriving(l) * sat(dot(s.normal, l.direction)), h = normalize(l.direction + f.view);
    r.diffuse += light * s.albedo;
    if (shininess > 0.0)
        r.specular += light * strength * (shininess + 2.0) / 8.0 * pow(sat(dot(s.normal, h)), shininess) * fresnel(highlight, 1.0, sat(dot(f.view, h)));
}
