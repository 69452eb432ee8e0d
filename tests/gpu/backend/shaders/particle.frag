// A particle's source colour. The blend unit does the rest.
#include "maps.glsl"
#include "particle_varyings.glsl"
#include "surface.glsl"
#include "lighting.glsl"
#if STRIP
#include "mip_strip.glsl"
layout(binding = STRIP_UNIT) uniform sampler2D strip;
#endif

layout(binding = DEPTH_UNIT) uniform sampler2D depth_buffer;
layout(location = 0) out vec4 source;

vec4 texel_at(vec2 square)
{
    vec2 uv = tiled(square) + v_offset;
#if STRIP
    return read_strip(strip, flipped(material_texture.transform * vec3(uv, 1)), v_levels, v_fraction);
#elif defined(GIVEN_material_flipbook)
    const vec2 cells = vec2(flipbook_columns, flipbook_rows);
    vec4 now = read(material_texture, flipped((flipped(uv) + v_cells.xy) / cells));
    vec4 next = read(material_texture, flipped((flipped(uv) + v_cells.zw) / cells));
    return flipbook_blend ? mix(now, next, v_fraction) : now;
#else
    return read(material_texture, uv);
#endif
}

// Rain has no normal, and takes light from every side.
vec3 light_from_all_sides()
{
    Surface s = plain_surface(0, NO_MATERIAL, gl_FragCoord.xy, FRAGMENT_DEPTH);
    vec3 sum = ambient + hemisphere_light(vec3(0)) + environment_ambient(vec3(0));
#define ADD_ARRIVING(light, shadow) sum += light.color * arriving(s, light, shadow, toward_light(light, s.P));
    FOR_EACH_LIGHT(ADD_ARRIVING)
    return sum;
}

float soft_edge()
{
    float z = FETCH(depth_buffer).r;
    return z == 1. ? 1. : sat((forward_depth(z) - FRAGMENT_DEPTH) / material_soft);
}

vec4 in_fog(vec4 color)
{
    return vec4(fogged(color.rgb, FRAGMENT_DEPTH, adds_only ? 0. : alpha_is_source_factor ? 1. : sat(color.a)), color.a);
}

vec4 ts_base_particle(TsParticle p, vec4 color)
{
    return in_fog(color);
}

#include <particle>

#if HOOKED_PARTICLE
vec4 hooked(vec4 color, vec2 square)
{
    float z = FETCH(depth_buffer).r, behind = z == 1. ? INFINITY : forward_depth(z);
    TsParticle p = TsParticle(v_position_size.xyz, square, gl_FragCoord.xy, v_life.x, v_life.z, v_position_size.w,
                              FRAGMENT_DEPTH, behind);
    start_particle();
    return ts_particle(p, color);
}
#endif

#if HOLDS_ALPHA
layout(location = 0) uniform bool second_time;
#else
const bool second_time = false;
#endif

void main()
{
    vec2 square = SPRITE == 1 ? vec2(gl_PointCoord.x, 1. - gl_PointCoord.y) : v_square;
    source = texel_at(square) * v_tint;
    if (material_lit)
        source.rgb *= light_from_all_sides();
    float fade = channel_of(material_mask_map, read(material_mask_map, flipped(square)), RED);
    if (material_soft > 0.)
        fade *= soft_edge();
    source *= alpha_is_source_factor ? vec4(1, 1, 1, fade) : vec4(fade);
#if HOOKED_PARTICLE
    source = hooked(source, square);
#else
    source = in_fog(source);
#endif
    if (material_clamp_alpha)
        source.a = second_time ? 1. : min(source.a, 1.);
}
