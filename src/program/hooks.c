#include "program/hooks.h"

// clang-format off
#define COLOR(count) {SLOT(color), count}

const Signature hooks[HOOK_COUNT] = {
    [HOOK_VERTEX] = {"ts_vertex", "void ts_vertex(inout TsVertex v)", {SPAN(vertex)}, SPAN(vertex)},
    [HOOK_SURFACE] = {"ts_surface", "void ts_surface(TsFragment f, inout TsSurface s)",
                      {SPAN(fragment), SPAN(surface)}, SPAN(surface), .may_discard = true},
    [HOOK_LIGHT] = {"ts_light", "void ts_light(TsFragment f, TsSurface s, TsLight l, inout TsReflected r)",
                    {SPAN(fragment), SPAN(surface), SPAN(lights[0].light), SPAN(reflected)}, SPAN(reflected), CALL_LIGHT},
    [HOOK_INDIRECT] = {"ts_indirect", "void ts_indirect(TsFragment f, TsSurface s, inout TsReflected r)",
                       {SPAN(fragment), SPAN(surface), SPAN(reflected)}, SPAN(reflected), CALL_INDIRECT},
    [HOOK_FINISH] = {"ts_finish", "vec3 ts_finish(TsFragment f, TsSurface s, vec3 color)",
                     {SPAN(fragment), SPAN(surface), COLOR(3)}, COLOR(3), CALL_FINISH},
    [HOOK_PARTICLE] = {"ts_particle", "vec4 ts_particle(TsParticle p, vec4 color)",
                       {SPAN(particle), COLOR(4)}, COLOR(4), CALL_PARTICLE, .may_discard = true},
    [HOOK_FALLOFF] = {"ts_falloff", "float ts_falloff(TsLamp lamp)", {SPAN(lamp)}, COLOR(1), CALL_FALLOFF},
    [HOOK_SHADOW] = {"ts_shadow", "float ts_shadow(TsShadow s)", {SPAN(shadow)}, COLOR(1), CALL_SHADOW},
    [HOOK_TONEMAP] = {"ts_tonemap", "vec3 ts_tonemap(vec3 color)", {COLOR(3)}, COLOR(3), CALL_TONEMAP},
    [HOOK_POST] = {"ts_post", "vec4 ts_post(vec2 uv)", {SPAN(uv)}, COLOR(4)},
    [HOOK_OUTPUT] = {"ts_output", "vec4 ts_output(TsFragment f, vec4 encoded)", {SPAN(fragment), COLOR(4)}, COLOR(4)},
};

const Signature supplied_functions[] = {
    {"ts_ambient", "vec3 ts_ambient(vec3 normal)", {COLOR(3)}, COLOR(3), CALL_AMBIENT},
    {"ts_reflection", "vec4 ts_reflection(vec3 position, vec3 direction, float roughness)",
     {COLOR(3), COLOR(3), COLOR(1)}, COLOR(4), CALL_REFLECTION},
    {"ts_mesh_scale", "vec3 ts_mesh_scale(TsFragment f)", {SPAN(fragment)}, COLOR(3), CALL_MESH_SCALE},
    {"ts_shadow_tap", "float ts_shadow_tap(TsShadow s, ivec2 texel)", {SPAN(shadow), COLOR(2)}, COLOR(1),
     CALL_SHADOW_TAP},
    {"ts_shadow_depth", "float ts_shadow_depth(TsShadow s, ivec2 texel)", {SPAN(shadow), COLOR(2)}, COLOR(1),
     CALL_SHADOW_DEPTH},
    {"ts_shadow_place", "vec3 ts_shadow_place(TsShadow s, vec3 position)", {SPAN(shadow), COLOR(3)}, COLOR(3),
     CALL_SHADOW_PLACE},
    {0},
};
// clang-format on
