// What mesh.vert hands on. The linker drops those that a fragment shader does not read.
VARYING vec3 v_position; // from the eye, so that its derivatives stay precise far from the origin
VARYING vec3 v_normal;
VARYING vec4 v_tangent;
VARYING vec2 v_uv;
VARYING vec2 v_uv2;
VARYING vec4 v_color;
VARYING vec4 v_custom; // from ts_vertex
VARYING vec4 v_previous_clip;
VARYING float v_shadow_depth;
flat VARYING mat3 v_axes; // the object's, unit
flat VARYING vec3 v_scale; // their lengths
flat VARYING uint v_layer; // a hash of the triangle's first corner, for the shadow dither
flat VARYING ivec2 v_ids; // the object and its first triangle

int triangle_id(int primitive)
{
    return v_ids.y + primitive + 1;
}
