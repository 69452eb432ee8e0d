// The built-in steps as users' hooks call them, and light by way of those hooks.

void add_response(inout TsReflected r, vec3 light, Response f)
{
    r = TsReflected(r.diffuse + light * f.diffuse, r.specular + light * f.specular);
}

void ts_base_light(TsFragment f, TsSurface s, TsLight l, inout TsReflected r)
{
    add_response(r, l.color * l.shadow, response(from_hooks(s), l.direction, l.type == DIRECTIONAL));
}

void ts_base_indirect(TsFragment f, TsSurface made, inout TsReflected r)
{
    add_response(r, vec3(1), indirect_response(from_hooks(made)));
}

vec3 ts_ambient(vec3 normal)
{
    return ambient + hemisphere_light(unit(normal)) + environment_ambient(unit(normal));
}

vec4 ts_reflection(vec3 position, vec3 direction, float roughness)
{
    vec3 light;
    bool reflects = reflected_light(position, unit(direction), sat(roughness), light);
    return vec4(light, reflects);
}

#ifndef ts_light
#define ts_light ts_base_light
#endif
#ifndef ts_indirect
#define ts_indirect ts_base_indirect
#endif
#ifndef ts_finish
#define ts_finish ts_base_finish
#endif

// A hook may change its arguments, so each gets copies. It is run only for the lights that reach the point.
void add_arrival(TsLight l, float share, inout TsReflected r)
{
    TsFragment f = own_fragment;
    TsSurface s = for_hooks(own_surface);
    if (share > 0. && !is_unlit(own_surface))
        ts_light(f, s, l, r);
}

void add_light(Surface s, Light light, Shadow shadow, inout TsReflected r)
{
    vec3 L = toward_light(light, s.P);
    float share = attenuation(light, s.P, L), away = light.type == DIRECTIONAL ? 0. : distance(light.position, s.P);
    add_arrival(TsLight(L, light.color * share, visibility(light, shadow, s, L), light.type, away), share, r);
}

TsReflected hooked_indirect()
{
    TsFragment f = own_fragment;
    TsSurface s = for_hooks(own_surface);
    TsReflected r = TsReflected(vec3(0), vec3(0));
    if (is_unlit(own_surface))
        ts_base_indirect(f, s, r);
    else
        ts_indirect(f, s, r);
    return r;
}

vec3 total(TsReflected r)
{
    return total(Response(r.diffuse, r.specular));
}

// For deferred lighting, which adds each light by itself.
vec3 direct_light(Surface s, Light light, Shadow shadow)
{
    TsReflected r = TsReflected(vec3(0), vec3(0));
    add_light(s, light, shadow, r);
    return total(r);
}

vec3 indirect_light(Surface s)
{
    return total(hooked_indirect());
}

vec3 all_reflected(Surface s)
{
    light_this(s);
    TsReflected r = hooked_indirect();
#define ADD_LIGHT(light, shadow) add_light(s, light, shadow, r);
    FOR_EACH_LIGHT(ADD_LIGHT)
    return total(r);
}

vec3 lit_color(Surface s)
{
    vec3 color = s.emission + all_reflected(s);
    TsFragment f = own_fragment;
    TsSurface made = for_hooks(s);
    return ts_finish(f, made, color);
}
