// Babylon.js's PBRMaterial, with its default BRDF.
#include "babylon_surface.glsl"

uniform bool specular_workflow;           // `specular_color` is f0, and `specular_map` multiplies the glossiness
uniform bool specular_antialiasing = true;
uniform bool sheen_scales_albedo = true;
uniform float sheen_intensity = 1.0;
uniform bool coat_remaps_f0;
uniform int irradiance_per_pixel = -1;    // 1 or 0; or -1 for only with a normal map or two sides
uniform bvec2 over_alpha = bvec2(true);   // Whether reflections, and highlights, make a blended surface more opaque
uniform bvec2 occludes = bvec2(true);     // Whether occlusion, and a normal map's horizon, dim reflections
uniform bvec4 gamma_maps;                 // Decoded after filtering: albedo, emission, specular colour and sheen colour
uniform float occlusion_on_lights;        // How much it dims their diffuse light too
uniform vec3 ambient_color = vec3(1);     // [color] Times the scene's
uniform float direct_intensity = 1.0, specular_intensity = 1.0;
uniform vec3 environment_color = vec3(1); // [color] With its intensity

uniform vec3 ts_material_emission, ts_material_specular_color, ts_material_sheen_color;
uniform vec4 ts_material_albedo;
uniform float ts_material_specular, ts_material_ior, ts_material_sheen_roughness;
uniform float ts_material_clearcoat, ts_material_clearcoat_roughness;
uniform bool ts_material_double_sided;
MAP(emission_map)
MAP(specular_map)
MAP(specular_color_map)
MAP(sheen_color_map)
MAP(sheen_roughness_map)
MAP(clearcoat_map)
MAP(clearcoat_roughness_map)

// ---- The environment

#ifdef OWN_ENVIRONMENT // a captured scene brings the engine's own, already filtered
uniform samplerCube environment;
uniform mat3 to_environment = mat3(1);
uniform vec2 environment_levels = vec2(0.8, 0); // The scale and the offset of the level that is read
uniform vec3 harmonics[9];
uniform bool gamma_environment;

vec3 radiance(TsFragment f, vec3 direction, float alpha) {
    float level = log2(float(textureSize(environment, 0).x) * alpha) * environment_levels.x + environment_levels.y;
    vec3 light = textureLod(environment, to_environment * direction, level).rgb;
    return (gamma_environment ? to_linear(light) : light) * environment_color;
}
#else
const mat3 to_environment = mat3(1);
#define harmonics ts_harmonics

vec3 radiance(TsFragment f, vec3 direction, float alpha) {
    return ts_reflection(f.position, direction, sqrt(alpha)).rgb * environment_color;
}
#endif

// Nine spherical harmonics. Found at the vertices and interpolated, each band shrinks as the normal does, by `kept`.
vec3 irradiance(vec3 normal, float kept) {
    vec3 n = to_environment * normal;
    vec3 first = harmonics[1] * n.y + harmonics[2] * n.z + harmonics[3] * n.x;
    vec3 second = harmonics[4] * n.x * n.y + harmonics[5] * n.y * n.z + harmonics[6] * (3.0 * n.z * n.z - 1.0) +
                  harmonics[7] * n.z * n.x + harmonics[8] * (n.x * n.x - n.y * n.y);
    return (harmonics[0] + kept * first + (1.5 * kept * kept - 0.5) * second) * environment_color;
}

// ---- Terms

float slope_of(float roughness) { return roughness * roughness + 0.0005; }
float schlick(float cosine) { return square(square(1.0 - cosine)) * (1.0 - cosine); }
float positive(float cosine) { return clamp(cosine, TINY, 1.0); }

// Times π, as are the other distributions.
float ggx(vec3 normal, vec3 h, float alpha) {
    float nh = positive(dot(normal, h));
    vec3 aside = cross(normal, h);
    return square(alpha / ((nh > TINY ? dot(aside, aside) : 1.0) + square(alpha * nh)));
}

float smith(float nl, float nv, float alpha) {
    return 0.5 / (nl * sqrt(mix(nv * nv, 1.0, alpha * alpha)) + nv * sqrt(mix(nl * nl, 1.0, alpha * alpha)));
}

float charlie(float nh, float alpha) { return (1.0 + 0.5 / alpha) * pow(max(1.0 - nh * nh, TINY), 0.5 / alpha); }
float neubelt(float nl, float nv) { return 0.25 / (nl + nv - nl * nv); }

// The engine's own table has 256 texels a side and ends at their centres. Each row holds the roughness of the next.
vec3 albedos(float nv, float roughness) {
    vec2 at = sqrt(clamp(vec2(nv, roughness), 0.5 / 256.0, 255.5 / 256.0) + vec2(0, 1.0 / 256.0)), size = vec2(textureSize(brdf_table, 0));
    vec3 entry = textureLod(brdf_table, (at * (size - 1.0) + 0.5) / size, 0.0).rgb;
    return vec3(entry.xy, entry.z / (1.0 - entry.z));
}

// Where the normal turns quickly: the least roughness for lights, and what the environment's α gains.
vec2 widening(vec3 normal) {
    vec3 across = dFdx(normal), down = dFdy(normal);
    float turn = max(max(dot(across, across), dot(down, down)), 1e-20);
    return specular_antialiasing ? vec2(pow(min(turn, 1.0), 0.333), 0.75 * sqrt(turn)) : vec2(0);
}

// ---- Hooks. ts_indirect runs before the lights, and leaves them these.

vec3 view, diffuse_color, f0, specular_gain, sheen_color, coat_gain;
float nv, f90, least_roughness, sheen_roughness, coat, coat_roughness, least_coat_roughness;
vec3 reflections = vec3(0), highlights = vec3(0);
float coat_reflections = 0.0;

vec3 decoded(vec4 texel, bool is_gamma) {
    return is_gamma ? to_linear(texel.rgb) : texel.rgb;
}

void ts_surface(TsFragment f, inout TsSurface s) {
    engine_surface(f, s);
    if (gamma_maps.x)
        s.albedo = ts_material_albedo.rgb * f.color.rgb * to_linear(READ(albedo_map).rgb);
    if (gamma_maps.y || ts_material_clearcoat > 0.0) // a coat does not dim it
        s.emission = ts_material_emission * decoded(READ(emission_map), gamma_maps.y);
    if (specular_workflow)
        s.roughness = 1.0 - (1.0 - s.roughness) * READ(specular_map).a;
}

// One light. `diffuse` has its cosine in it already, and `spread` is the roughness that the light's size adds.
void add_light(TsFragment f, TsSurface s, vec3 direction, float nl, vec3 diffuse, vec3 color, float spread, inout TsReflected r) {
    vec3 h = normalize(view + direction);
    float vh = saturate(dot(view, h)), alpha = slope_of(max(saturate(s.roughness + spread), least_roughness));
    float coat_fresnel = coat * mix(0.04, 1.0, schlick(vh)), under_coat = (1.0 - coat_fresnel) * direct_intensity;
    r.diffuse += diffuse * diffuse_color * under_coat * mix(1.0, s.occlusion, occlusion_on_lights);

    color *= specular_intensity;
    vec3 highlight = mix(f0, vec3(f90), schlick(vh)) * ggx(s.normal, h, alpha) * smith(nl, nv, alpha) * specular_gain;
    highlight *= color * nl * under_coat;
    highlights += highlight;
    r.specular += highlight;
    if (ts_material_sheen_color != vec3(0)) {
        alpha = slope_of(max(saturate(sheen_roughness + spread), least_roughness));
        r.specular += sheen_color * charlie(positive(dot(s.normal, h)), alpha) * neubelt(nl, nv) * color * nl * under_coat;
    }
    if (ts_material_clearcoat > 0.0) { // with Kelemen's visibility
        alpha = slope_of(max(saturate(coat_roughness + spread), least_coat_roughness));
        float lobe = coat_fresnel * ggx(f.normal, h, alpha) * 0.25 / max(vh * vh, TINY);
        r.specular += lobe * coat_gain * color * positive(dot(f.normal, direction)) * direct_intensity;
    }
}

void ts_light(TsFragment f, TsSurface s, TsLight l, inout TsReflected r) {
    float nl = positive(dot(s.normal, l.direction));
    vec3 color = l.color * (receives_shadows ? l.shadow : 1.0);
    vec2 shares = shares_of(int(l.custom.x));
    float spread = l.custom.w / (l.type == ts_directional ? 1.0 : l.distance);
    add_light(f, s, l.direction, nl, shares.x * color * nl, shares.y * color, spread, r);
}

// What a base under a coat of index 1.5 reflects, by Filament's cubic.
vec3 under_a_coat(vec3 f0) {
    return clamp(f0 * (f0 * (0.941892 - 0.263008 * f0) + 0.346479) - 0.0285998, 0.0, 1.0);
}

void ts_indirect(TsFragment f, TsSurface s, inout TsReflected r) {
    view = to_eye(f);
    nv = abs(dot(s.normal, view)) + TINY;
    vec2 wider = widening(s.normal);
    least_roughness = wider.x;

    // The specular weight is also the reflectance at 90°, of metals too.
    f90 = specular_workflow ? 1.0 : ts_material_specular * READ(specular_map).a;
    float ior = ts_material_ior > 0.0 ? ts_material_ior : 1.5;
    vec3 dielectric = ts_material_specular_color * decoded(READ(specular_color_map), gamma_maps.z);
    dielectric *= specular_workflow ? 1.0 : square((ior - 1.0) / (ior + 1.0)) * f90;
    f0 = mix(dielectric, s.albedo, s.metallic);
    diffuse_color = s.albedo * (1.0 - (specular_workflow ? vec3(largest(dielectric)) : dielectric)) * (1.0 - s.metallic);

    vec3 mirrored = reflect(-view, s.normal);
    float open = occludes.x ? saturate(square(dot(s.normal, view) + s.occlusion) - 1.0 + s.occlusion) : 1.0;
    if (occludes.y && ts_material_has_normal_map)
        open *= square(saturate(1.0 + 1.1 * dot(mirrored, mesh_normal(f))));

    float under_sheen = 1.0;
    vec3 sheen = vec3(0);
    sheen_color = ts_material_sheen_color * sheen_intensity * decoded(READ(sheen_color_map), gamma_maps.w);
    sheen_roughness = ts_material_sheen_roughness * READ(sheen_roughness_map).a;
    if (ts_material_sheen_color != vec3(0)) {
        float albedo = albedos(nv, sheen_roughness).z;
        if (sheen_scales_albedo)
            under_sheen = 1.0 - sheen_intensity * largest(sheen_color) * albedo;
        else
            sheen_color *= 1.0 - largest(f0);
        sheen = radiance(f, mirrored, slope_of(sheen_roughness) + wider.y) * sheen_color * albedo * open;
    }
    diffuse_color *= under_sheen;

    float under_coat = 1.0;
    coat = ts_material_clearcoat * READ(clearcoat_map).r;
    coat_roughness = ts_material_clearcoat_roughness * READ(clearcoat_roughness_map).g;
    if (ts_material_clearcoat > 0.0) {
        float cv = abs(dot(f.normal, view)) + TINY;
        vec2 coat_wider = widening(f.normal), lobe = albedos(cv, coat_roughness).xy;
        vec3 coat_mirrored = reflect(-view, f.normal);
        least_coat_roughness = coat_wider.x;
        f0 = coat_remaps_f0 ? mix(f0, under_a_coat(f0), coat) : f0;
        coat_gain = 1.0 + f0 * (1.0 / lobe.y - 1.0);
        under_coat = 1.0 - coat * mix(0.04, 1.0, schlick(cv));
        vec3 reflected = radiance(f, coat_mirrored, slope_of(coat_roughness) + coat_wider.y) * mix(lobe.x, lobe.y, 0.04) * coat;
        if (occludes.y && ts_material_has_normal_map)
            reflected *= square(saturate(1.0 + 1.1 * dot(coat_mirrored, f.normal)));
        coat_reflections = luminance(reflected);
        r.specular += reflected;
    }

    // What is lost to multiple scattering comes back in the colour of f0 (Turquin 2019).
    vec2 lobe = albedos(nv, s.roughness).xy;
    specular_gain = (1.0 + f0 * (1.0 / lobe.y - 1.0)) * under_sheen;

    bool per_pixel = irradiance_per_pixel < 0 ? ts_material_has_normal_map || ts_material_double_sided : irradiance_per_pixel > 0;
    float alpha = slope_of(s.roughness) + wider.y;
    vec3 sky = per_pixel ? irradiance(s.normal, 1.0) : irradiance(f.front ? f.normal : -f.normal, f.normal_length);
    reflections = mix(radiance(f, mirrored, alpha), sky, alpha) * ((f90 - f0) * lobe.x + f0 * lobe.y);
    reflections *= open * specular_gain * under_coat;
    r.specular += reflections + sheen * under_coat;
    r.diffuse += (sky * under_coat + ts_ambient_color * ambient_color) * diffuse_color * s.occlusion;

    // A hemisphere has a highlight too, as a sun in its sky would with a wrapped cosine. Occlusion does not dim it.
    diffuse_color = max(diffuse_color, 0.0);
    specular_gain = max(specular_gain, 0.0);
    for (int i = 0; i < hemisphere_count(); i++) {
        vec3 color = hemisphere(i)[0], ground = hemisphere(i)[1], up = hemisphere(i)[2];
        vec2 shares = shares_of(FIRST_HEMISPHERE + i);
        float nl = positive(0.5 + 0.5 * dot(s.normal, up));
        add_light(f, s, up, nl, shares.x * mix(ground, color, nl), shares.y * color / PI, 0.0, r);
    }
}

vec3 ts_finish(TsFragment f, TsSurface s, vec3 color) {
    float clear = through_fog(f);
    return vignetted(f, mix(ts_fog_color, max(color, 0.0), clear < 1.0 ? to_linear(vec3(clear)).x : 1.0));
}

vec4 ts_output(TsFragment f, vec4 encoded) {
    float glare = dot(vec2(over_alpha), vec2(luminance(reflections) + coat_reflections, luminance(highlights)));
    return with_glare(encoded, glare * glare);
}
