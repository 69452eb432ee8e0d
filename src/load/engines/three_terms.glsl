// The published terms of three.js's shading. Light comes divided by pi, so the lobes here lack theirs.
#include "three_dfg.glsl"

float sat(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float largest(vec3 c) { return max(c.r, max(c.g, c.b)); }

// Schlick's, with the exponential of Karis 2013.
vec3 fresnel(vec3 f0, float f90, float c) { return mix(f0, vec3(f90), exp2((-5.55473 * c - 6.98316) * c)); }

// GGX with height-correlated masking, times N.L. `lobe` has the axes along which its widths are alpha.x and alpha.y, and N.
float ggx(mat3 lobe, vec2 alpha, vec3 view, vec3 light) {
    vec3 v = view * lobe, l = light * lobe, h = normalize(light + view) * lobe;
    v.z = sat(v.z), l.z = sat(l.z), h.z = sat(h.z);
    float spread = dot(h.xy / alpha, h.xy / alpha) + h.z * h.z;
    float masking = l.z * length(v * vec3(alpha, 1)) + v.z * length(l * vec3(alpha, 1));
    return l.z / (alpha.x * alpha.y * spread * spread) * 0.5 / max(masking, 1e-6);
}

// The same, when it is as wide every way.
float ggx(vec3 n, float roughness, vec3 v, vec3 l) {
    float a2 = square(square(roughness)), nl = sat(dot(n, l)), nv = sat(dot(n, v)), nh = sat(dot(n, normalize(l + v)));
    float masking = nl * sqrt(mix(nv * nv, 1.0, a2)) + nv * sqrt(mix(nl * nl, 1.0, a2));
    return nl * a2 / square(nh * nh * (a2 - 1.0) + 1.0) * 0.5 / max(masking, 1e-6);
}

// Conty and Kulla's fibres (2017) with Neubelt and Pettineo's visibility (2013), times N.L.
float fibres(float nl, float nv, float nh, float roughness) {
    float power = 0.5 / (roughness * roughness);
    return nl * (1.0 + power) * pow(max(1.0 - nh * nh, 1.0 / 128.0), power) * sat(0.25 / max(nl + nv - nl * nv, 1e-6));
}

// The engine's fit of how much light those fibres return.
float fibres_albedo(float c, float roughness) {
    vec4 terms = vec4(1, roughness, roughness * roughness, 1.0 / (roughness + 0.1));
    return sat(exp(dot(terms, vec4(-1.9362, 1.0678, 0.4573, -0.8469) * c + vec4(-0.6014, 0.5538, -0.4670, -0.1255))));
}

vec2 split_sum(float roughness, float nv) {
    vec2 at = clamp(16.0 * vec2(roughness, nv) - 0.5, 0.0, 15.0), cell = min(floor(at), 14.0), t = at - cell;
    int i = int(cell.x + 16.0 * cell.y);
    return mix(mix(dfg_table[i], dfg_table[i + 1], t.x), mix(dfg_table[i + 16], dfg_table[i + 17], t.x), t.y);
}

// All that the specular lobe returns of even light, after any number of bounces (Fdez-Aguera 2019).
vec3 specular_albedo(vec2 dfg, vec3 f0, float f90) {
    return (f0 * dfg.x + f90 * dfg.y) / (1.0 - (1.0 - dfg.x - dfg.y) * mix(f0, vec3(1), 1.0 / 21.0));
}

// Lagarde and de Rousiers 2014.
float specular_occlusion(float nv, float occlusion, float roughness) {
    return sat(pow(max(nv + occlusion, 1e-9), exp2(-16.0 * roughness - 1.0)) - 1.0 + occlusion);
}

// Light surfaces bounce light into their own hollows (Jimenez et al. 2016).
vec3 with_bounces(float open, vec3 albedo) {
    vec3 cubic = ((2.0404 * albedo - 0.3324) * open + 0.6417 - 4.7951 * albedo) * open + 2.7552 * albedo + 0.6903;
    return open * max(cubic, 1.0);
}

vec3 f0_between(vec3 ior, float outer) { return (ior - outer) * (ior - outer) / ((ior + outer) * (ior + outer)); }

// The eye's response to fringes whose paths differ by so many nanometres, from four Gaussians.
vec3 fringes(float difference, vec3 shift) {
    const vec4 height = vec4(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.7470e-14), middle = vec4(1.6810e6, 1.7953e6, 2.2084e6, 2.2399e6);
    const vec4 variance = vec4(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);
    const mat3 from_xyz = mat3(3.2404542, -0.9692660, 0.0556434, -1.5371385, 1.8760108, -0.2040259, -0.4985314, 0.0415560, 1.0572252);
    float phase = 6.28318531e-9 * difference;
    vec4 bands = height * sqrt(6.28318531 * variance) * cos(middle * phase + shift.xyzx) * exp(-phase * phase * variance);
    return from_xyz * (bands.xyz + vec3(bands.w, 0, 0)) / 1.0685e-7;
}

// The Fresnel term of a thin film over a base, to the second order (Belcour and Barla 2017).
vec3 film_fresnel(float film_ior, float nanometres, vec3 base_f0, float nv) {
    float ior = mix(1.0, film_ior, smoothstep(0.0, 0.03, nanometres)), inner = sqrt(sat(1.0 - (1.0 - nv * nv) / (ior * ior)));
    vec3 root = sqrt(clamp(base_f0, 0.0, 0.9999)), base_ior = (1.0 + root) / (1.0 - root);
    vec3 top = fresnel(f0_between(vec3(ior), 1.0), 1.0, nv), bottom = fresnel(f0_between(base_ior, ior), 1.0, inner);
    vec3 both = clamp(top * bottom, 1e-5, 0.9999), beneath = (1.0 - top) * (1.0 - top) * bottom / (1.0 - both);
    vec3 shift = 3.14159265 * (1.0 + vec3(lessThan(base_ior, vec3(ior))));
    float difference = 2.0 * ior * nanometres * inner;
    vec3 orders = sqrt(both) * fringes(difference, shift) + both * fringes(2.0 * difference, 2.0 * shift);
    return max(top + beneath + 2.0 * (beneath - 1.0 + top) * orders, 0.0);
}

// A cubic B-spline over one level, from four bilinear reads (Sigg and Hadwiger 2005).
vec3 bicubic(sampler2D map, vec2 uv, float level) {
    level = min(level, float(textureQueryLevels(map) - 1));
    vec2 size = vec2(textureSize(map, int(level))), at = uv * size - 0.5, t = fract(at), u = 1.0 - t;
    vec2 later = (1.0 + t * (3.0 + t * (3.0 - 2.0 * t))) / 6.0;
    vec2 a = (floor(at) + 0.5 - u * u * u / (6.0 - 6.0 * later)) / size, b = (floor(at) + 1.5 + t * t * t / (6.0 * later)) / size;
    return mix(mix(textureLod(map, a, level), textureLod(map, vec2(b.x, a.y), level), later.x),
               mix(textureLod(map, vec2(a.x, b.y), level), textureLod(map, b, level), later.x), later.y).rgb;
}
