void ts_indirect(TsFragment f, TsSurface s, inout TsReflected r) {
    vec4 clip = ts_projection * ts_view * vec4(f.position - 0.3 * ts_mesh_scale(f) * s.normal, 1.0);
    r.diffuse = 0.8 * textureLod(ts_opaque, vec2(0.5, -0.5) * clip.xy / clip.w + 0.5, 1.5).rgb;
}
