// Users' hooks of a fragment, and the way between a Surface and what they see of it.

void ts_base_surface(TsFragment f, inout TsSurface s) {}
vec3 ts_base_finish(TsFragment f, TsSurface s, vec3 color)
{
    return fogged(color, f.depth, 1.);
}

// In hooks/lighting.glsl.
void ts_base_light(TsFragment f, TsSurface s, TsLight l, inout TsReflected r);
void ts_base_indirect(TsFragment f, TsSurface s, inout TsReflected r);
vec3 ts_ambient(vec3 normal);
vec4 ts_reflection(vec3 position, vec3 direction, float roughness);

#if EXTENDED_PBR
#define ts_mesh_scale(fragment) (material_transmission > 0. ? v_scale : vec3(1))
#else
#define ts_mesh_scale(fragment) vec3(1)
#endif

#include <fragment>

#if HOOKED_FRAGMENT
// The sample that is being shaded. The built-in steps take from `own_surface` what a TsSurface does not hold.
TsFragment own_fragment;
Surface own_surface;

TsSurface for_hooks(Surface s)
{
    return TsSurface(s.albedo.rgb, s.albedo.a, s.N, s.emission, s.roughness, s.metallic, s.occlusion);
}

Surface from_hooks(TsSurface made)
{
    Surface s = own_surface;
    s.albedo = vec4(made.albedo, sat(made.alpha));
    s.N = s.type == BLINN_PHONG && dot(made.normal, made.normal) <= 1. ? made.normal : unit(made.normal);
    s.emission = made.emission;
    s.roughness = sat(made.roughness);
    s.metallic = sat(made.metallic);
    s.occlusion = made.occlusion;
    return s;
}

// For a surface that may have come through a G-buffer.
void light_this(Surface s)
{
    own_surface = s;
    own_fragment.position = s.P;
    own_fragment.view = s.V;
    own_fragment.depth = s.depth;
    own_fragment.pixel = gl_FragCoord.xy;
}
#else
#define light_this(s)
#endif
