// A function that returns nothing on one of its paths. It has one line, since glslang's versions blame different ones.
#ifdef MENDED
float band(float x) { return x > 0.5 ? 0.7 : 0.0; }
#else
float band(float x) { if (x > 0.5) return 0.7; } // finding: undefined
#endif

void ts_surface(TsFragment f, inout TsSurface s) {
    s.albedo = vec3(band(f.uv.x));
}
