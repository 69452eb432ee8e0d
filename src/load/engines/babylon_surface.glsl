// What Babylon.js's materials share: maps, normals, holes in shadows, the choice of lights, fog and the vignette.
// Uniforms are the engine's own settings, and start as its glTF loader leaves them.

// By √(N·V) and √roughness: the GGX lobe's albedo under Schlick's weight, its whole albedo, and E / (1 + E) of the
// sheen's. tests/engines/babylon/brdf.glsl computes it.
uniform sampler2D brdf_table;

uniform bool left_handed;                   // Whether the engine's world is ours with Z negated
uniform bool exact_srgb;                    // The engine's useExactSrgbConversions
uniform vec2 normal_map_signs = vec2(1, -1); // The tangent along rising u, and the bitangent along rising v
uniform uint no_diffuse_from;               // A bit for each light's number that does not shine on this material
uniform uint no_specular_from;              // The same for highlights
uniform bool receives_shadows = true;
uniform bool two_sided_lighting = true;     // Otherwise a back face keeps the front's normal
uniform float visibility = 1.0;             // The mesh's, which multiplies alpha last
uniform float blend_cutoff;                 // The least alpha that a blended mesh keeps
uniform bool takes_fog = true;
uniform bool blended_casts;                 // transparencyShadow: a blended mesh casts a full shadow
uniform vec4 vignette_frame;                // From the picture's -1 to 1: a scale in xy, and a shift in zw
uniform vec4 vignette_color;                // With its power in alpha; 0 is none
uniform bool vignette_covers;               // It is laid over the picture, and does not multiply it

uniform int ts_material_type, ts_material_alpha_mode;
uniform vec2 ts_material_tiling, ts_material_uv_offset;
uniform float ts_material_normal_scale;

#define MAP(name)                          \
    uniform sampler2D ts_material_##name;  \
    uniform bool ts_material_has_##name;   \
    uniform int ts_material_##name##_uv;
#define READ(name) (ts_material_has_##name ? texture(ts_material_##name, map_uv(f, ts_material_##name##_uv)) : vec4(1))

MAP(albedo_map)
MAP(normal_map)
uniform vec2 ts_material_normal_map_tiling;
uniform float ts_material_normal_map_rotation;
uniform bool ts_material_normal_map_green_down, ts_material_normal_map_two_channel;

const int UNLIT = 0, PBR = 1, OPAQUE = 0, MASK = 1;
const float PI = 3.14159265, TINY = 1e-7;

float square(float x) { return x * x; }
float saturate(float x) { return clamp(x, 0.0, 1.0); }
float largest(vec3 c) { return max(c.r, max(c.g, c.b)); }
float luminance(vec3 c) { return saturate(dot(c, vec3(0.2126, 0.7152, 0.0722))); }

vec3 to_linear(vec3 c) {
    c = max(c, 1e-12);
    return exact_srgb ? mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, step(c, vec3(0.04045))) : pow(c, vec3(2.2));
}

vec3 to_gamma(vec3 c) {
    c = max(c, 1e-12);
    return exact_srgb ? mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, step(c, vec3(0.0031308))) : pow(c, vec3(1.0 / 2.2));
}

vec2 map_uv(TsFragment f, int set) {
    return (set == 2 ? f.uv2 : f.uv) * ts_material_tiling + ts_material_uv_offset;
}

// Toward the camera's place, even if it is orthographic.
vec3 to_eye(TsFragment f) {
    return normalize(ts_eye - f.position);
}

vec3 mesh_normal(TsFragment f) {
    return f.front || two_sided_lighting ? f.normal : -f.normal;
}

// Without tangents, the frame is the gradients of u and v, scaled so that the longer is unit (Schüler, Normal Mapping
// Without Precomputed Tangents, 2013).
mat3 cotangent_frame(TsFragment f, vec3 normal) {
    vec2 uv = map_uv(f, ts_material_normal_map_uv) * ts_material_normal_map_tiling;
    float c = cos(radians(ts_material_normal_map_rotation)), s = sin(radians(ts_material_normal_map_rotation));
    uv = mat2(c, -s, s, c) * uv * normal_map_signs;
    vec3 across = cross(f.normal, dFdy(f.position)), down = cross(dFdx(f.position), f.normal);
    vec3 tangent = across * dFdx(uv.x) + down * dFdy(uv.x), bitangent = across * dFdx(uv.y) + down * dFdy(uv.y);
    float scale = inversesqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-37));
    return mat3(tangent * scale, bitangent * scale, normal);
}

vec3 mapped_normal(TsFragment f) {
    vec3 bump = 2.0 * READ(normal_map).xyz - 1.0;
    if (ts_material_normal_map_two_channel)
        bump.z = sqrt(saturate(1.0 - dot(bump.xy, bump.xy)));
    bump.xy *= ts_material_normal_scale * vec2(1, ts_material_normal_map_green_down ? -1 : 1);
    float side = f.front ? 1.0 : -1.0;
    mat3 frame = cotangent_frame(f, side * f.normal);
    return (two_sided_lighting ? side : 1.0) * normalize((f.tangent_sign != 0.0 ? f.vertex_frame : frame) * bump);
}

void engine_surface(TsFragment f, inout TsSurface s) {
    if (ts_material_type == PBR && ts_material_has_normal_map)
        s.normal = mapped_normal(f);
    else if (ts_material_type == UNLIT || !two_sided_lighting)
        s.normal = mesh_normal(f);

    // A shadow map tests the texture's alpha alone.
    if (ts_material_type <= PBR && ts_material_alpha_mode != OPAQUE) {
        float alpha = ts_material_alpha_mode == MASK ? READ(albedo_map).a : blended_casts ? 2.0 : -1.0;
        s.alpha = f.for_shadow ? alpha : s.alpha;
    }
}

// `glare` is what highlights add to a blended surface's alpha.
vec4 with_glare(vec4 encoded, float glare) {
    return vec4(encoded.rgb, encoded.a < blend_cutoff ? 0.0 : visibility * saturate(encoded.a + glare));
}

// How much of a light's diffuse and of its specular this material takes.
vec2 shares_of(int number) {
    return vec2(~uvec2(no_diffuse_from, no_specular_from) >> uint(number) & 1u);
}

// The sky's colour, the ground's, and the way to the sky. Their numbers are the last.
uniform mat3 ts_hemisphere_0, ts_hemisphere_1, ts_hemisphere_2, ts_hemisphere_3;
const int FIRST_HEMISPHERE = 28;

mat3 hemisphere(int i) {
    return i == 0 ? ts_hemisphere_0 : i == 1 ? ts_hemisphere_1 : i == 2 ? ts_hemisphere_2 : ts_hemisphere_3;
}

int hemisphere_count() {
    return int(dot(ts_hemisphere_0[2], ts_hemisphere_0[2]) + dot(ts_hemisphere_1[2], ts_hemisphere_1[2]) +
               dot(ts_hemisphere_2[2], ts_hemisphere_2[2]) + dot(ts_hemisphere_3[2], ts_hemisphere_3[2]) + 0.5);
}

// The share of a surface that shows through the fog, which thickens with the distance from the eye.
float through_fog(TsFragment f) {
    float d = distance(f.position, ts_eye), thickness = d * ts_fog_density;
    if (ts_fog_type == 0 || !takes_fog)
        return 1.0;
    return ts_fog_type == 1 ? saturate((ts_fog_far - d) / (ts_fog_far - ts_fog_near))
                            : exp(ts_fog_type == 2 ? -thickness : -square(thickness));
}

// The engine applies it after exposure.
vec3 vignetted(TsFragment f, vec3 color) {
    if (vignette_color.a == 0.0)
        return color;
    vec2 at = (2.0 * f.pixel / ts_size - 1.0) * vec2(1, -1) * vignette_frame.xy + vignette_frame.zw;
    float clear = pow(1.0 + dot(at, at), vignette_color.a);
    return mix(vignette_color.rgb * (vignette_covers ? vec3(exp2(-ts_exposure)) : color), color, clear);
}
