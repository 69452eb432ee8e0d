// Mistakes in one term each, laid over whatever draws the scene. A macro chooses one.
float sat(float x) { return clamp(x, 0.0, 1.0); }
vec3 schlick(vec3 f0, float c) { return f0 + (1.0 - f0) * pow(1.0 - sat(c), 5.0); }

void ts_light(TsFragment f, TsSurface s, TsLight l, inout TsReflected r) {
    float nl = sat(dot(s.normal, l.direction)), nv = sat(dot(s.normal, f.view));
    vec3 h = normalize(l.direction + f.view), f0 = mix(vec3(0.04), s.albedo, s.metallic);
#ifdef ALPHA
    s.roughness = sqrt(s.roughness);
#endif
#ifdef SHADOW_STRENGTH
    l.shadow = mix(l.shadow, 1.0, 0.3);
#endif
    TsReflected own = TsReflected(vec3(0), vec3(0));
    ts_base_light(f, s, l, own);
#ifdef FRESNEL
    own.specular *= schlick(f0, nv) / schlick(f0, dot(f.view, h));
#endif
#ifdef HIGHLIGHT
    own.specular *= 0.3 + 1.5 * nl * nv;
#endif
#ifdef LAMBERT
    own.diffuse *= sqrt(nl);
#endif
#ifdef BURLEY
    float grazing = 2.0 * s.roughness * pow(dot(l.direction, h), 2.0) - 0.5;
    own.diffuse *= (1.0 + grazing * pow(1.0 - nl, 5.0)) * (1.0 + grazing * pow(1.0 - nv, 5.0));
#endif
    r.diffuse += own.diffuse;
    r.specular += own.specular;
}

#ifdef REFLECTION
void ts_indirect(TsFragment f, TsSurface s, inout TsReflected r) {
    ts_base_indirect(f, s, r);
    r.specular *= 0.4 + s.normal.y * s.normal.y;
}
#endif

float ts_falloff(TsLamp lamp) {
    float share = ts_base_falloff(lamp);
#ifdef WINDOW
    share *= sat(1.0 - pow(lamp.distance / lamp.range, 4.0));
#endif
#ifdef CONE
    share *= 3.0 - 2.0 * sat((lamp.cos_angle - lamp.cos_outer) / (lamp.cos_inner - lamp.cos_outer));
#endif
#ifdef REACH
    share *= sat(1.3 - lamp.distance / lamp.range);
#endif
    return share;
}

#ifdef CURVE
vec3 ts_tonemap(vec3 color) { return pow(ts_base_tonemap(color), vec3(0.85)) * 0.93; }
#endif
