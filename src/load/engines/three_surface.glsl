// What three.js reads of a material beyond TsSurface, and its normal mapping. The globals serve the later hooks.

#define MAP(key) uniform sampler2D ts_material_##key; uniform bool ts_material_has_##key; uniform int ts_material_##key##_uv;
#define NORMAL_MAP(key) MAP(key) uniform vec2 ts_material_##key##_tiling; uniform float ts_material_##key##_rotation; \
    uniform bool ts_material_##key##_green_down, ts_material_##key##_two_channel;
#define UV(key) ((ts_material_##key##_uv == 2 ? f.uv2 : f.uv) * ts_material_tiling + ts_material_uv_offset)
#define READ(key) (ts_material_has_##key ? texture(ts_material_##key, UV(key)) : vec4(1))
#define FRAME(key) tangent_frame(f, UV(key) * ts_material_##key##_tiling, radians(ts_material_##key##_rotation))
#define TILT(key, scale) tilt(f, READ(key).rgb, scale, ts_material_##key##_green_down, ts_material_##key##_two_channel)

uniform bool receives_shadow = true; // An object's `receiveShadow`
#ifdef BUMP_MAP // the UV set that it reads
uniform sampler2D bump_map;
uniform float bump_scale = 1.0;
#endif

const int mask = 1;
uniform int ts_material_alpha_mode, ts_material_opacity_map_channel;
uniform vec2 ts_material_tiling, ts_material_uv_offset, ts_material_iridescence_thickness;
uniform vec3 ts_material_emission, ts_material_specular_color, ts_material_sheen_color, ts_material_attenuation_color;
uniform float ts_material_ior, ts_material_specular, ts_material_sheen_roughness, ts_material_normal_scale;
uniform float ts_material_clearcoat, ts_material_clearcoat_roughness, ts_material_clearcoat_normal_scale;
uniform float ts_material_anisotropy, ts_material_anisotropy_rotation, ts_material_iridescence, ts_material_iridescence_ior;
uniform float ts_material_transmission, ts_material_thickness, ts_material_attenuation_distance, ts_material_dispersion;
uniform bool ts_material_has_occlusion_map;
NORMAL_MAP(normal_map) NORMAL_MAP(clearcoat_normal_map) MAP(albedo_map) MAP(opacity_map) MAP(specular_map) MAP(specular_color_map)
MAP(emission_map) MAP(sheen_color_map) MAP(sheen_roughness_map) MAP(clearcoat_map) MAP(clearcoat_roughness_map) MAP(anisotropy_map)
MAP(iridescence_map) MAP(iridescence_thickness_map) MAP(transmission_map) MAP(thickness_map)

vec3 f0 = vec3(0.04), sheen = vec3(0), coat_normal = vec3(0, 1, 0), film_dielectric = vec3(0), film_metal = vec3(0);
float f90 = 1.0, sheen_roughness = 1.0, coat = 0.0, coat_roughness = 1.0, film = 0.0, stretch = 0.0, glass = 0.0, thickness = 0.0;
mat2x3 grain = mat2x3(0); // along the stretch, and across it
float curvature = 0.0;    // how much the mesh's normal turns across a pixel, which widens every lobe

// The directions of rising u and v, from their steps on the screen (Schueler 2013), or else the mesh's own. The engine
// finds a bitangent in the world, so a mirrored object has it turned round.
mat2x3 tangent_frame(TsFragment f, vec2 uv, float turn) {
    vec2 at = mat2(cos(turn), -sin(turn), sin(turn), cos(turn)) * uv;
    mat2x3 frame = outerProduct(cross(f.normal, dFdy(f.position)), dFdx(at)) + outerProduct(cross(dFdx(f.position), f.normal), dFdy(at));
    float side = f.front ? 1.0 : -1.0, longest = max(length(frame[0]), length(frame[1]));
    if (f.tangent_sign != 0.0 && (ts_material_has_normal_map || ts_material_anisotropy > 0.0))
        return mat2x3(f.tangent, side * f.tangent_sign * cross(f.normal, f.tangent));
    return frame * (longest > 0.0 ? side / longest : 0.0);
}

// Its glTF loader turns green round for a mesh without tangents.
vec3 tilt(TsFragment f, vec3 texel, float scale, bool green_down, bool two_channel) {
    vec3 n = 2.0 * texel - 1.0;
    return vec3(n.xy * vec2(scale, green_down == (f.tangent_sign == 0.0) ? scale : -scale), two_channel ? sqrt(sat(1.0 - dot(n.xy, n.xy))) : n.z);
}

vec3 tilted(TsFragment f, mat2x3 frame, vec3 n) { return normalize(frame * n.xy + f.normal * n.z); }

#ifdef BUMP_MAP
// Mikkelsen 2010, with the engine's unit steps, and y upward.
vec3 bumped(TsFragment f) {
    vec2 uv = BUMP_MAP == 2 ? f.uv2 : f.uv;
    vec2 rise = vec2(texture(bump_map, uv + dFdx(uv)).r, texture(bump_map, uv - dFdy(uv)).r) - texture(bump_map, uv).r;
    vec3 right = normalize(dFdx(f.position)), up = -normalize(dFdy(f.position));
    float area = dot(cross(right, up), f.normal) * (f.front ? 1.0 : -1.0);
    return normalize(abs(area) * f.normal - sign(area) * bump_scale * cross(rise.x * up - rise.y * right, f.normal));
}
#endif

vec3 arriving(TsLight l) { return receives_shadow ? l.color * l.shadow : l.color; }

float under_coat(TsFragment f) {
    if (ts_material_clearcoat == 0.0) return 1.0;
    return 1.0 - coat * fresnel(vec3(0.04), 1.0, sat(dot(coat_normal, f.view))).r;
}

void find_grain(TsFragment f) {
    vec3 texel = READ(anisotropy_map).rgb;
    vec2 own = ts_material_has_anisotropy_map ? normalize(2.0 * texel.rg - 1.0) : vec2(1, 0);
    float turn = radians(ts_material_anisotropy_rotation) + atan(own.y, own.x);
    mat2x3 frame = ts_material_has_normal_map ? FRAME(normal_map)
                 : ts_material_has_clearcoat_normal_map && ts_material_clearcoat > 0.0 ? FRAME(clearcoat_normal_map) : tangent_frame(f, f.uv, 0.0);
    stretch = ts_material_anisotropy * texel.b;
    grain = frame * mat2(cos(turn), sin(turn), -sin(turn), cos(turn));
}

void find_film(TsFragment f, TsSurface s) {
    float nanometres = mix(ts_material_iridescence_thickness.x, ts_material_iridescence_thickness.y, READ(iridescence_thickness_map).g);
    float nv = sat(dot(s.normal, f.view));
    film = ts_material_iridescence * READ(iridescence_map).r * float(nanometres != 0.0);
    film_dielectric = film_fresnel(ts_material_iridescence_ior, nanometres, f0, nv);
    film_metal = film_fresnel(ts_material_iridescence_ior, nanometres, s.albedo, nv);
}

void ts_surface(TsFragment f, inout TsSurface s) {
#ifdef ALPHA_TEST // the least alpha that a blended material keeps
    if (s.alpha < ALPHA_TEST) discard;
#endif
    // Only a mask's maps cut a caster, and they are read with their mip levels.
    if (f.for_shadow) s.alpha = 1.0;
    if (f.for_shadow && ts_material_alpha_mode == mask)
        s.alpha = READ(albedo_map).a * READ(opacity_map)[max(ts_material_opacity_map_channel - 1, 0)];

    vec3 seen = mat3(ts_view) * f.normal;
    curvature = largest(max(abs(dFdx(seen)), abs(dFdy(seen))));
    if (ts_material_has_normal_map) s.normal = tilted(f, FRAME(normal_map), TILT(normal_map, ts_material_normal_scale));
#ifdef BUMP_MAP
    s.normal = bumped(f);
#endif

    float specular = ts_material_specular * READ(specular_map).a;
    f0 = min(f0_between(vec3(ts_material_ior), 1.0) * ts_material_specular_color * READ(specular_color_map).rgb, 1.0) * specular;
    f90 = mix(specular, 1.0, s.metallic);
    sheen = ts_material_sheen_color * READ(sheen_color_map).rgb;
    sheen_roughness = max(max(ts_material_sheen_roughness, 1e-4) * READ(sheen_roughness_map).a, 1e-9);
    coat = ts_material_clearcoat * READ(clearcoat_map).r;
    coat_roughness = ts_material_clearcoat_roughness * READ(clearcoat_roughness_map).g;
    coat_normal = f.normal;
    if (ts_material_has_clearcoat_normal_map)
        coat_normal = tilted(f, FRAME(clearcoat_normal_map), TILT(clearcoat_normal_map, ts_material_clearcoat_normal_scale));
    if (ts_material_clearcoat > 0.0) s.emission = ts_material_emission * READ(emission_map).rgb * under_coat(f);
    glass = ts_material_transmission * READ(transmission_map).r;
    thickness = ts_material_thickness * READ(thickness_map).g;
    if (ts_material_anisotropy > 0.0) find_grain(f);
    if (ts_material_iridescence > 0.0) find_film(f, s);
}
