// Reading a material's maps.

// With flip_v a material works with Unity's v, which runs up, and turns it back for each read.
vec2 flipped(vec2 uv)
{
    return material_flip_v ? vec2(uv.x, 1. - uv.y) : uv;
}

vec2 tiled(vec2 uv)
{
    return flipped(uv) * material_tiling + material_uv_offset;
}

#define DECLARE_TEXTURE(n, name) layout(binding = n) uniform sampler2D name;
FOR_EACH_TEXTURE(DECLARE_TEXTURE)

// Shadow maps see alpha at its finest level. A parallax moves the read, but has no say in its level.
vec4 sample_texture(sampler2D picture, vec2 uv, vec2 parallax)
{
    if (CASTER == 1)
        return textureLod(picture, uv, 0.);
    if (HAS_IRIS == 1)
        return textureGrad(picture, uv + parallax, dFdx(uv), dFdy(uv));
    return texture(picture, uv);
}

// A map that is left out reads as 1.
vec4 read(Map map, vec2 uv, vec2 parallax)
{
    vec2 at = flipped(map.transform * vec3(uv, 1));
    vec2 moved = flipped(map.transform * vec3(parallax, 0)) - flipped(vec2(0));
#define READ_TEXTURE(n, name) if (map.unit == n) return sample_texture(name, at, moved);
    FOR_EACH_TEXTURE(READ_TEXTURE)
    return vec4(1);
}

vec4 read(Map map, vec2 uv)
{
    return read(map, uv, vec2(0));
}

vec4 straight(Map map, vec4 texel)
{
    return map.premultiply ? vec4(texel.a > 1e-6 ? texel.rgb / texel.a : vec3(0), texel.a) : texel;
}

float channel_of(Map map, vec4 texel, int usual)
{
    return texel[map.channel == USUAL ? usual : map.channel];
}

vec2 slope_of(Map map, vec4 texel)
{
    if (map.unit < 0)
        return vec2(0);
    vec3 n = map.is_signed ? texel.rgb : 2. * texel.rgb - 1.;
    if (map.two_channel)
        n.z = sqrt(sat(1. - dot(n.xy, n.xy)));
    if (map.green_down)
        n.y = -n.y;
    return n.xy / max(n.z, 0.01);
}

vec2 scaled_slope_of(Map map, vec4 texel, float scale)
{
    if (!map.as_unity)
        return scale * slope_of(map, texel);
    vec2 n = scale * (map.is_signed ? texel.rg : 2. * texel.rg - 1.) * vec2(1, map.green_down ? -1 : 1);
    return n / max(sqrt(sat(1. - dot(n, n))), 1e-4);
}
