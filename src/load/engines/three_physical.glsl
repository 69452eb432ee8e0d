// three.js's MeshStandardMaterial and MeshPhysicalMaterial.

float widened(float roughness) { return min(max(roughness, 0.045) + curvature, 1.0); }

// --- Glass

// Toward the camera's place, even if it is orthographic.
vec3 to_eye(TsFragment f) { return normalize(ts_eye - f.position); }

#ifdef OWN_OPAQUE // a captured scene brings the engine's own picture of what lies behind, with its bottom row first
uniform sampler2D behind;
const vec2 to_picture = vec2(0.5);
#else
#define behind ts_opaque
const vec2 to_picture = vec2(0.5, -0.5);
#endif

vec3 refracted(TsFragment f, vec3 n, float roughness, float ior) {
    vec3 ray = refract(-to_eye(f), n, 1.0 / ior) * thickness * ts_mesh_scale(f);
    vec4 exit = ts_projection * (ts_view * vec4(f.position + ray, 1));
    vec2 uv = 0.5 + to_picture * exit.xy / exit.w;
    float level = log2(float(textureSize(behind, 0).x)) * roughness * sat(2.0 * ior - 2.0);
    vec3 light = mix(bicubic(behind, uv, floor(level)), bicubic(behind, uv, ceil(level)), fract(level));
    return ts_material_attenuation_distance > 0.0 ? light * pow(ts_material_attenuation_color, vec3(length(ray) / ts_material_attenuation_distance)) : light;
}

vec3 through_glass(TsFragment f, vec3 n, float roughness) {
    float ior = ts_material_ior, spread = (ior - 1.0) * ts_material_dispersion / 40.0;
    vec3 light = vec3(0);
    for (int channel = 0; channel < (spread > 0.0 ? 3 : 1); channel++)
        light += refracted(f, n, roughness, ior + float(channel - 1) * spread) * (spread > 0.0 ? mat3(1)[channel] : vec3(1));
    return light;
}

// --- Light from all around

uniform mat3 ts_hemisphere_0, ts_hemisphere_1, ts_hemisphere_2, ts_hemisphere_3;

// A hemisphere light is reflected as a horizon, blurred by the lobe and by the pixel.
vec3 horizon(mat3 light, vec3 direction, float roughness) {
    float height = dot(direction, light[2]), pixel = 0.5 * length(vec2(dFdx(height), dFdy(height)));
    float alpha = roughness * roughness, lobe = 2.0 * alpha / (1.0 + alpha) * sqrt(sat(1.0 - height * height));
    float width = length(vec2(height + pixel, lobe)) + length(vec2(height - pixel, lobe));
    return mix(light[1], light[0], sat(0.5 + height / max(width, 2e-4)));
}

vec3 surroundings(TsFragment f, vec3 n, float roughness) {
    vec3 direction = normalize(mix(reflect(-f.view, n), n, square(square(roughness))));
    mat3 hemispheres[] = {ts_hemisphere_0, ts_hemisphere_1, ts_hemisphere_2, ts_hemisphere_3};
    vec3 light = ts_ambient_color + prefiltered(f.position, direction, roughness);
    for (int i = 0; i < 4 && hemispheres[i][2] != vec3(0); i++) light += horizon(hemispheres[i], direction, roughness);
    return light;
}

// The f0 whose Fresnel term at this angle is the film's, as far as there is a film.
vec3 with_film(vec3 plain, vec3 of_film, float nv) {
    if (ts_material_iridescence == 0.0) return plain;
    float grazing = min(square(square(1.0 - nv)) * (1.0 - nv), 0.9999);
    return mix(plain, (of_film - grazing) / (1.0 - grazing), film);
}

// A stretched lobe is looked up about a normal that leans toward the eye, across the grain.
vec3 leaning(TsFragment f, vec3 n, float roughness) {
    if (ts_material_anisotropy == 0.0) return n;
    return normalize(mix(normalize(cross(cross(grain[1], f.view), grain[1])), n, square(square(1.0 - stretch * (1.0 - roughness)))));
}

void ts_indirect(TsFragment f, TsSurface s, inout TsReflected r) {
    float roughness = widened(s.roughness), nv = sat(dot(s.normal, f.view));
    vec2 dfg = split_sum(roughness, nv);
    vec3 ambient = irradiance(f, s.normal), albedo = s.albedo * (1.0 - s.metallic), tint = mix(f0, s.albedo, s.metallic);
    vec3 dielectric = specular_albedo(dfg, with_film(f0, film_dielectric, nv), f90), metal = specular_albedo(dfg, with_film(s.albedo, film_metal, nv), f90);
    vec3 diffuse = ambient * albedo * (1.0 - dielectric);
    vec3 specular = surroundings(f, leaning(f, s.normal, roughness), roughness) * mix(dielectric, metal, s.metallic);
    if (ts_material_has_occlusion_map) {
        diffuse *= with_bounces(s.occlusion, albedo);
        specular *= with_bounces(specular_occlusion(nv, s.occlusion, roughness), tint);
    }
    vec3 fuzz = vec3(0);
    if (largest(ts_material_sheen_color) > 0.0) fuzz = sheen * fibres_albedo(nv, sheen_roughness);
    diffuse *= 1.0 - largest(fuzz);
    if (ts_material_transmission > 0.0) {
        dfg = split_sum(roughness, sat(dot(s.normal, to_eye(f))));
        diffuse = mix(diffuse, through_glass(f, s.normal, roughness) * albedo * (1.0 - tint * dfg.x - f90 * dfg.y), glass);
    }
    r.diffuse += under_coat(f) * diffuse;
    r.specular += under_coat(f) * (specular * (1.0 - largest(fuzz)) + ambient * fuzz * s.occlusion);
    if (ts_material_clearcoat > 0.0) {
        roughness = widened(coat_roughness), nv = sat(dot(coat_normal, f.view));
        r.specular += coat * surroundings(f, coat_normal, roughness) * dot(split_sum(roughness, nv), vec2(0.04, 1))
                    * specular_occlusion(nv, s.occlusion, roughness);
    }
}

// --- Lights

void ts_light(TsFragment f, TsSurface s, TsLight l, inout TsReflected r) {
    vec3 light = arriving(l), h = normalize(l.direction + f.view), tint = mix(f0, s.albedo, s.metallic);
    float roughness = widened(s.roughness), nl = sat(dot(s.normal, l.direction)), nv = sat(dot(s.normal, f.view)), vh = sat(dot(f.view, h));
    vec2 dfg = split_sum(roughness, nv);
    vec3 bounces = 1.0 + tint * (1.0 / (dfg.x + dfg.y) - 1.0); // Turquin 2019
    vec3 diffuse = nl * s.albedo * (1.0 - s.metallic) * (1.0 - glass) * (1.0 - fresnel(f0, f90, vh));
    vec3 specular = mix(fresnel(tint, f90, vh), mix(film_dielectric, film_metal, s.metallic), film) * bounces;
    float alpha = roughness * roughness;
    if (ts_material_anisotropy > 0.0)
        specular *= ggx(mat3(grain[0], grain[1], s.normal), vec2(mix(alpha, 1.0, stretch * stretch), alpha), f.view, l.direction);
    else
        specular *= ggx(s.normal, roughness, f.view, l.direction);
    if (largest(ts_material_sheen_color) > 0.0) {
        float under_sheen = 1.0 - largest(sheen) * max(fibres_albedo(nv, sheen_roughness), fibres_albedo(nl, sheen_roughness));
        diffuse *= under_sheen;
        specular = specular * under_sheen + sheen * fibres(nl, nv, sat(dot(s.normal, h)), sheen_roughness);
    }
    r.diffuse += light * under_coat(f) * diffuse;
    r.specular += light * under_coat(f) * specular;
    if (ts_material_clearcoat > 0.0)
        r.specular += light * coat * ggx(coat_normal, widened(coat_roughness), f.view, l.direction) * fresnel(vec3(0.04), 1.0, vh);
}
