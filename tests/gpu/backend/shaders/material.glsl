// From a mesh's fragment and its material to a Surface.
#include "maps.glsl"
#include "mesh_varyings.glsl"
#include "surface.glsl"
#if HAS_HEAT
#include "hot_metal.glsl"
#else
#define time_left() 0.
#endif

#if CASTER
layout(location = 0) uniform mat4 shadow_view_projection;
#endif

struct Frame {
    vec3 face, N, T, B;
};

Frame tangent_frame()
{
    vec3 Px = dFdx(v_position), Py = dFdy(v_position);
    vec2 uv = material_normal_map.uv_set == 2 ? v_uv2 : v_uv, uv_x = dFdx(uv), uv_y = dFdy(uv);
    Frame f;
    f.face = HAS_AREA == 1 ? unit(cross(Px, Py)) : vec3(0);
#if CASTER
    bool faces_eye = determinant(mat3(shadow_view_projection)) < 0.; // the eye is the light
#else
    bool faces_eye = dot(f.face, toward_eye(gl_FragCoord.xy)) > 0.;
#endif
    f.N = HAS_NORMALS == 1 ? unit(v_normal) : faces_eye == gl_FrontFacing ? f.face : -f.face;
    float area = uv_x.x * uv_y.y - uv_y.x * uv_x.y;
    if (HAS_TANGENTS == 1) {
        f.T = perpendicular(v_tangent.xyz, f.N);
        f.B = cross(f.N, f.T) * sign(v_tangent.w);
    } else if (area != 0. && HAS_AREA == 1) {
        vec3 along_u = (Px * uv_y.y - Py * uv_x.y) / area, along_v = (Py * uv_x.x - Px * uv_y.x) / area;
        f.T = perpendicular(along_u, f.N);
        f.B = cross(f.N, f.T);
        f.B *= dot(f.B, along_v) > 0. ? -1. : 1.;
    } else {
        f.T = unit(cross(f.N, abs(f.N.y) > 0.999 ? vec3(1, 0, 0) : vec3(0, 1, 0)));
        f.B = cross(f.T, f.N);
    }
    if (material_double_sided && IS_HAIR == 0 && !gl_FrontFacing)
        f = Frame(f.face, -f.N, -f.T, -f.B);
    return f;
}

vec4 vertex_color()
{
    return HAS_COLORS + MOVES_VERTICES > 0 ? v_color : vec4(1);
}

vec2 pixel_velocity()
{
    vec2 before = (v_previous_clip.xy / v_previous_clip.w * 0.5 + 0.5) * image_size;
    return MOVING == 1 && v_previous_clip.w > 0. ? gl_FragCoord.xy + sample_offset - before : vec2(0);
}

// What the steps of `material_surface` hand to each other.
struct Stack {
    Surface s;
    Frame frame;
    vec2 parallax; // of the first UV set
    vec2 slope;    // the sum of all normal maps
    bool hole;
};

vec4 read_tiled(Map map, Stack stack, bool second_set, vec2 tiling, vec2 offset)
{
    second_set = second_set || map.uv_set == 2;
    vec2 parallax = second_set ? vec2(0) : flipped(stack.parallax) - flipped(vec2(0));
    return read(map, flipped(second_set ? v_uv2 : v_uv) * tiling + offset, parallax * tiling);
}

// At the material's tiling and offset, or at a tiling of the map's own.
#define READ(map) read_tiled(map, stack, false, material_tiling, material_uv_offset)
#define READ_CHANNEL(map, usual) channel_of(map, READ(map), usual)
#define READ_OWN(map, second_set, tiling) read_tiled(map, stack, second_set, tiling, vec2(0))

void apply_layer(Layer layer, inout Stack stack)
{
    bool second_set = layer.uv_set == 2.;
    vec4 texel = straight(layer.map, READ_OWN(layer.map, second_set, layer.tiling));
    vec4 detail = READ_OWN(layer.detail_map, second_set, layer.tiling);
    float mask = channel_of(layer.mask_map, READ_OWN(layer.mask_map, second_set, vec2(1)), RED);
    float facing = layer.up.y < -1. ? 1. : smoothstep(layer.up.x, layer.up.y, stack.frame.N.y);
    float k = layer.strength * texel.a * detail.a * mask * facing;
    vec3 c = layer.color.rgb * texel.rgb * detail.b;
    vec2 slope = slope_of(layer.normal_map, READ_OWN(layer.normal_map, second_set, layer.tiling));
    if (layer.detail_map.unit >= 0)
        slope += (2. * detail.rg - 1.) * vec2(1, layer.detail_map.green_down ? -1 : 1);
    if (layer.mode == MULTIPLY)
        stack.s.albedo.rgb *= mix(vec3(1), c, k);
    if (layer.mode == OVER)
        stack.s.albedo.rgb = mix(stack.s.albedo.rgb, c, k);
    if (layer.mode == CUT && k >= 0.5)
        stack.hole = true;
    if (layer.roughness >= 0.)
        stack.s.roughness = mix(stack.s.roughness, layer.roughness, k);
    stack.slope += k * layer.normal_scale * slope;
}

#if HAS_IRIS
// The iris lies under a cornea that bends the view ray.
vec2 iris_parallax(Frame f, vec3 to_eye)
{
    vec3 r = refract(-to_eye, f.N, 1. / 1.376);
    float rho = length(v_uv - 0.5) / material_iris_radius;
    return material_iris_depth * sat(1. - rho * rho) * vec2(dot(r, f.T), -dot(r, f.B)) / abs(dot(r, f.N));
}
#else
#define iris_parallax(frame, to_eye) vec2(0)
#endif

#if EXTENDED_PBR
void read_extensions(inout Stack stack)
{
    Frame f = stack.frame;
    vec2 slope = scaled_slope_of(material_clearcoat_normal_map, READ(material_clearcoat_normal_map),
                                 material_clearcoat_normal_scale);
    stack.s.coat_normal = unit(f.N + slope.x * f.T + slope.y * f.B);
    stack.s.coat_roughness = material_clearcoat_roughness * READ_CHANNEL(material_clearcoat_roughness_map, GREEN);
    stack.s.coat_weight = sat(material_clearcoat * READ_CHANNEL(material_clearcoat_map, RED)) *
                          fresnel(vec3(0.04), sat(abs(dot(stack.s.coat_normal, stack.s.V)))).x;
    stack.s.emission *= 1. - stack.s.coat_weight;

    vec3 brush = material_anisotropy_map.unit < 0 ? vec3(1, 0.5, 1) : READ(material_anisotropy_map).rgb;
    float c = cos(radians(material_anisotropy_rotation)), s = sin(radians(material_anisotropy_rotation));
    vec2 way = mat2(c, s, -s, c) * ((2. * brush.rg - 1.) * vec2(1, material_anisotropy_map.green_down ? -1 : 1));
    stack.s.anisotropy = sat(material_anisotropy * brush.b);
    stack.s.brushing = way.x * f.T + way.y * f.B;

    stack.s.film_thickness = mix(material_iridescence_thickness.x, material_iridescence_thickness.y,
                                 sat(READ_CHANNEL(material_iridescence_thickness_map, GREEN)));
    stack.s.iridescence = sat(material_iridescence * READ_CHANNEL(material_iridescence_map, RED));
    stack.s.iridescence *= sign(stack.s.film_thickness);

    stack.s.transmission = sat(material_transmission * READ_CHANNEL(material_transmission_map, RED));
    stack.s.thickness = material_thickness * READ_CHANNEL(material_thickness_map, GREEN) * v_scale;
}
#endif

void read_maps_of_type(inout Stack stack)
{
#if IS_PBR
    vec4 factors = READ(material_metallic_roughness_map);
    stack.s.metallic *= factors.b * READ_CHANNEL(material_metallic_map, RED);
    stack.s.roughness *= factors.g;
    stack.s.specular *= READ_CHANNEL(material_specular_map, ALPHA);
    stack.s.specular_color = material_specular_color.rgb * READ(material_specular_color_map).rgb;
#endif
#ifdef GIVEN_material_ior
    stack.s.specular_color *= square((material_ior - 1.) / (material_ior + 1.)) / 0.04;
#endif
#if EXTENDED_PBR
    read_extensions(stack);
#endif
#if IS_PBR || IS_FABRIC
    stack.s.roughness *= READ_CHANNEL(material_roughness_map, RED);
#endif
#if IS_STANDARD || IS_HOT_METAL
    vec4 gloss = READ(material_specular_map);
    stack.s.specular = material_specular_map.as_unity ? gloss.rgb : stack.s.specular * gloss.rgb;
    stack.s.roughness = 1. - material_smoothness * channel_of(material_specular_map, gloss, ALPHA);
    if (material_metallic_map.unit >= 0) {
        gloss = READ(material_metallic_map);
        stack.s.metallic = channel_of(material_metallic_map, gloss, RED);
        stack.s.roughness = 1. - material_smoothness * gloss.a;
    }
#endif
#if HAS_HEAT
    vec4 grunge = READ_OWN(material_heat_map, false, material_heat_tiling);
    stack.s.albedo.rgb *= mix(vec3(1), grunge.rgb, material_heat_darkening);
    stack.s.emission += hot_metal_glow(tiled(v_uv + stack.parallax), channel_of(material_heat_map, grunge, RED));
#endif
#if IS_FABRIC || IS_HAIR
#define READ_BAKE(i, map) stack.s.baked[i] = channel_of(map, READ_OWN(map, true, vec2(1)), RED);
    FOR_EACH_SELF_SHADOW_MAP(READ_BAKE)
#endif
#if IS_HAIR
    vec3 variation = READ_OWN(material_variation_map, false, material_variation_tiling).rgb;
    stack.s.variation = material_variation_map.unit < 0 ? vec3(1, 0.5, 1) : variation;
    float cutoff = CASTER == 1 ? material_shadow_cutoff : material_cutoff;
    stack.s.albedo.a = sat(stack.s.albedo.a / max(cutoff, 1. / 255.));
#endif
}

vec3 thread_direction(Frame f)
{
#if IS_FABRIC
    return cos(radians(material_thread_angle)) * f.T + sin(radians(material_thread_angle)) * f.B;
#elif IS_HAIR
    return material_strand_axis == V ? -f.B : f.T;
#else
    return vec3(0);
#endif
}

// A lattice, which the shadow filter averages better than noise; each layer turns and shifts it in its own way.
float shadow_threshold(uvec2 texel)
{
    uint key = pcg(v_layer);
    uvec2 p = (key & 1u) != 0u ? texel.yx : texel.xy;
    if ((key & 2u) != 0u)
        p.y = 0u - p.y;
    uvec2 steps = (key & 4u) != 0u ? uvec2(0x8e43fe5du, 0x4f2c1c4du) : uvec2(0xc13fa9a9u, 0x91e10da5u);
    return float((key + steps.x * p.x + steps.y * p.y) >> 8) / 16777216.;
}

// Shadow maps dither whatever the camera blends.
bool is_cut_away(float alpha, uvec2 pixel)
{
    if (material_alpha_mode == MASK)
        return alpha < material_alpha_cutoff;
#if DITHERED && CASTER
    return alpha <= shadow_threshold(pixel);
#elif DITHERED
    return alpha <= random(uvec4(pixel, sample_index, triangle_id(gl_PrimitiveID)));
#else
    return false;
#endif
}

Stack read_stack(bool refracts)
{
    Stack stack;
    stack.s = plain_surface(int(material_id), material_row, gl_FragCoord.xy, FRAGMENT_DEPTH);
    stack.frame = tangent_frame();
    stack.parallax = refracts ? iris_parallax(stack.frame, stack.s.V) : vec2(0);
    stack.hole = false;

    vec4 texel = READ(material_albedo_map);
    texel = material_alpha_mode == OPAQUE ? texel : straight(material_albedo_map, texel);
    stack.s.albedo = material_albedo * texel * vertex_color();
    stack.s.albedo.a *= READ_CHANNEL(material_opacity_map, RED);
    stack.s.emission = material_emission.rgb * READ(material_emission_map).rgb;
    float open = READ_CHANNEL(material_occlusion_map, material_occlusion_map.as_unity ? GREEN : RED);
    stack.s.occlusion = mix(1., open, material_occlusion_strength);
    stack.slope = scaled_slope_of(material_normal_map, READ(material_normal_map), material_normal_scale);
    read_maps_of_type(stack);
#define APPLY_LAYER(i, layer) apply_layer(layer, stack);
    FOR_EACH_LAYER(APPLY_LAYER)
    return stack;
}

#if HOOKED_FRAGMENT
// Starts the fragment's hooks, and runs ts_surface.
Surface hooked_surface(Surface s, Frame frame, vec2 pixel)
{
    start_fragment();
    own_surface = s;
    own_surface.roughness = s.type == UNLIT || s.type == HAIR || s.type == BLINN_PHONG ? 0. : s.roughness;
    own_surface.albedo.a = material_alpha_mode == OPAQUE ? 1. : s.albedo.a;
    own_fragment = TsFragment(s.P, frame.N, frame.T, frame.B, v_uv, v_uv2, vertex_color(), s.V,
                              s.depth, gl_FrontFacing, v_custom, pixel, time_left());
    if (CASTER == 1) {
        own_fragment.position = camera_position + v_position;
        own_fragment.view = camera_orthographic ? -camera_forward : unit(-v_position);
        own_fragment.depth = dot(v_position, camera_forward);
    }
#ifdef ts_surface
    TsFragment f = own_fragment;
    TsSurface made = for_hooks(own_surface);
    ts_surface(f, made);
    own_surface = from_hooks(made);
    own_surface.albedo.a = material_alpha_mode == OPAQUE ? 1. : own_surface.albedo.a;
#endif
    return own_surface;
}
#endif

// Discards the fragment where the material has a hole. `pixel` seeds the dither.
Surface material_surface(vec2 pixel)
{
    Stack stack = read_stack(true);
    Stack outside = stack;
    if (HAS_IRIS == 1) // holes are in the cornea, not behind it
        outside = read_stack(false);

    Surface s = stack.s;
    Frame f = stack.frame;
    s.N = BUMPY == 1 ? unit(f.N + stack.slope.x * f.T + stack.slope.y * f.B) : f.N;
    s.face = EXACT == 0 ? f.N : dot(f.face, f.N) < 0. ? -f.face : f.face;
    s.thread = perpendicular(thread_direction(f), s.N);
    s.velocity = pixel_velocity();
#if IS_BLINN_PHONG
    s.N *= material_normal_length;
    s.face *= step(0.1, material_normal_length);
#endif
#if HOOKED_FRAGMENT
    s = hooked_surface(s, f, pixel);
    outside.s.albedo.a = s.albedo.a;
#endif
    if (AFTER_PREPASS == 0 && (outside.hole || is_cut_away(outside.s.albedo.a, uvec2(pixel))))
        discard;
    return s;
}
