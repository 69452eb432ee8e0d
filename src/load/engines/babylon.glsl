// Babylon.js: its PBRMaterial, and what holds for the whole scene: lamps, shadow filters and image processing.
#ifdef STANDARD_MATERIAL
#include "babylon_standard.glsl"
#else
#include "babylon_pbr.glsl"
#endif

// ---- Lamps. A light's `custom` is its number, its falloff, a spot's exponent and its radius.

const int GLTF = 0, PHYSICAL = 1, STANDARD = 2;

float ts_falloff(TsLamp lamp) {
    int falloff = int(lamp.custom.y);
    bool is_spot = lamp.type == ts_spot;
    float inverse_square = 1.0 / max(square(lamp.distance), TINY), reach = lamp.distance / lamp.range;
    if (falloff == PHYSICAL) // the cone is a spherical Gaussian that is down to 1% at its edge
        return inverse_square * (is_spot ? pow(0.01, (1.0 - lamp.cos_angle) / (1.0 - lamp.cos_outer)) : 1.0);
    if (falloff == STANDARD)
        return (1.0 - reach) * (is_spot ? step(lamp.cos_outer, lamp.cos_angle) * pow(max(lamp.cos_angle, TINY), lamp.custom.z) : 1.0);
    float cone = saturate((lamp.cos_angle - lamp.cos_outer) / max(lamp.cos_inner - lamp.cos_outer, 0.001));
    return inverse_square * square(saturate(1.0 - square(square(reach))) * cone);
}

// ---- Shadows. The engine moves casters away from the light, and never the point that is looked up.

const int NEAREST = 0, POISSON = 1, PCF = 2;

struct Generator {
    int kind;           // of filter
    vec4 biases;        // for each cascade: a depth; under a spot's PCF, a change of 1 / depth
    float spread;       // of Poisson's taps, in texels
    float darkness;     // the light that is left in the umbra
    float edge_falloff; // how far from the map's edge shadows start to fade
    bool cascaded;      // its maps' edges go on for ever
    bool half_floats;   // hold the depths, where the filter is not PCF
};

uniform Generator generators[16]; // A shadow whose `custom` starts with N, from 1, takes the Nth

bool is_cube(TsShadow s) {
    return s.type == ts_point;
}

// What the adapter makes of a scene's own shadow: a bias of some texels, in the middle of the camera's range.
Generator usual_generator(TsShadow s, float depth) {
    float z = ts_projection[2].z, w = ts_projection[3].z;
    vec2 range = ts_projection[3].w == 0.0 ? w / vec2(z - 1.0, min(z + 1.0, -1e-9)) : vec2(w + 1.0, w - 1.0) / z;
    float middle = range.x > 0.0 ? min(sqrt(range.x * range.y), 45.0 * range.x) : range.y / 45.0;
    float bias = 2.0 * float(s.pcf + 1) * s.texel_size;
    if (is_cube(s))
        return Generator(s.pcf > 1 ? POISSON : NEAREST, vec4(bias / depth * middle), 2.0, 0.0, 0.0, false, false);
    return Generator(PCF, vec4(s.type == ts_spot ? bias / depth / middle : bias), 0.0, 0.0, 0.0, false, false);
}

// Bilinear comparisons, weighted 1, 2, 1 or 1, 3, 4, 3, 1 along each axis (Castaño, Shadow Mapping Summary, 2013).
float closer_filtered(TsShadow s) {
    int radius = min(s.pcf / 2, 2);
    vec3 weights = radius == 0 ? vec3(1, 0, 0) : radius == 1 ? vec3(2, 1, 0) / 4.0 : vec3(4, 3, 1) / 12.0;
    TsShadow tap = s;
    tap.pcf = 1;
    float light = 0.0;
    for (int y = -radius; y <= radius; y++)
        for (int x = -radius; x <= radius; x++) {
            tap.texel = clamp(s.texel + vec2(x, y), 0.5, float(s.size) - 0.5);
            light += weights[abs(x)] * weights[abs(y)] * ts_base_shadow(tap);
        }
    return light;
}

// A cube's face has a border of 12 texels, which the engine's lacks.
float half_width(TsShadow s) {
    return 0.5 * float(s.size) - (is_cube(s) ? 12.0 : 0.0);
}

// What the engine's map holds in a texel: a depth or, in a cube, the distance from the lamp.
float stored(TsShadow s, Generator generator, vec2 texel) {
    texel = clamp(floor(texel), 0.0, float(s.size - 1));
    vec2 aside = is_cube(s) ? (texel + 0.5 - 0.5 * float(s.size)) / half_width(s) : vec2(0);
    float caster = ts_shadow_depth(s, ivec2(texel)), start = is_cube(s) ? -s.near : s.near;
    float depth = caster < s.far ? caster * length(vec3(aside, 1)) + generator.biases[min(s.map, 3)] : min(s.far, 1e9);
    if (!generator.half_floats)
        return depth;
    return start + (s.far - start) * unpackHalf2x16(packHalf2x16(vec2((depth - start) / (s.far - start), 0))).x;
}

// Four taps, each of which compares with depths that were filtered first.
float poisson_filtered(TsShadow s, Generator generator, float depth) {
    const vec2 disc[4] = {{-0.942, 0.399}, {0.946, 0.769}, {-0.094, 0.929}, {0.345, -0.294}};
    const vec3 corners[4] = {{-1, -1, 1}, {1, 1, 1}, {-1, 1, 1}, {1, 1, -1}};
    float light = 0.0;
    for (int i = 0; i < 4; i++) {
        vec3 corner = corners[i] * vec3(1, 1, left_handed ? 1 : -1) * generator.spread * 0.5 / half_width(s);
        vec2 at = is_cube(s) ? ts_shadow_place(s, s.position + distance(s.position, s.light) * corner).xy
                             : s.texel + generator.spread * disc[i];
        vec2 first = floor(at - 0.5), share = at - 0.5 - first;
        float upper = mix(stored(s, generator, first), stored(s, generator, first + vec2(1, 0)), share.x);
        float lower = mix(stored(s, generator, first + vec2(0, 1)), stored(s, generator, first + 1.0), share.x);
        light += mix(upper, lower, share.y) < depth ? 0.0 : 0.25;
    }
    return min(light + generator.darkness, 1.0);
}

float ts_shadow(TsShadow s) {
    vec3 place = ts_shadow_place(s, s.position);
    Generator generator = s.custom.x > 0.0 ? generators[int(s.custom.x) - 1] : usual_generator(s, place.z);
    float bias = generator.biases[min(s.map, 3)];
    vec2 clip = is_cube(s) ? vec2(0) : place.xy / half_width(s) - 1.0;
    if (!generator.cascaded && (max(abs(clip.x), abs(clip.y)) > 1.0 || (generator.kind == PCF && place.z > s.far)))
        return 1.0;

    s.texel = place.xy;
    s.depth = s.type == ts_spot ? 1.0 / (1.0 / place.z + bias) : place.z - bias;
    float light, depth = min(is_cube(s) ? distance(s.position, s.light) : place.z, s.far - 1e-5 * min(s.far - s.near, 1e9));
    if (generator.kind == PCF)
        light = mix(generator.darkness, 1.0, closer_filtered(s));
    else if (generator.kind == POISSON)
        light = poisson_filtered(s, generator, depth);
    else
        light = stored(s, generator, s.texel) < depth ? generator.darkness : 1.0;
    return mix(light, 1.0, smoothstep(1.0 - generator.edge_falloff, 1.000001, min(dot(clip, clip), 1.0)));
}

// ---- Image processing, after exposure and the vignette. `aces` and `neutral` are ours.

uniform bool standard_tonemap;      // TONEMAPPING_STANDARD, in place of post.tonemap
uniform float contrast = 1.0;       // [0, 2]
uniform vec4 curves_neutral = vec4(1); // Colour curves: the gains and saturation of midtones
uniform vec4 curves_positive;       // What highlights add to those
uniform vec4 curves_negative;       // What shadows take from them

vec3 ts_tonemap(vec3 color) {
    color = standard_tonemap ? 1.0 - exp2(-1.590579 * color) : ts_base_tonemap(color);
    if (contrast == 1.0 && curves_neutral == vec4(1) && curves_positive == vec4(0) && curves_negative == vec4(0))
        return color;
    vec3 code = min(to_gamma(color), 1.0);
    code = max(contrast < 1.0 ? mix(vec3(0.5), code, contrast) : mix(code, smoothstep(0.0, 1.0, code), contrast - 1.0), 0.0);
    float luma = luminance(code);
    vec4 curve = curves_neutral + saturate(3.0 * luma - 1.5) * curves_positive - saturate(1.5 - 3.0 * luma) * curves_negative;
    return to_linear(mix(vec3(luma), code * curve.rgb, curve.a));
}
