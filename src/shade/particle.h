// The particle shader and the blend unit, over lanes.
#pragma once

#include "lanes/functions.h"
#include "lanes/vec3v.h"
#include "material/particle.h"

// 0 up to `low`, and 1 from `high`; a step where they are equal.
LANES_INLINE floatv ramp(float low, float high, floatv x)
{
    return low == high ? choose(less(x, low), 0, 1) : saturate((x - low) / (high - low));
}

// What multiplies the texture: the gradients over life and by speed. `quantize` keeps 8 bits of the speed.
LANES_INLINE vec4v particle_tint(const ParticleMaterial *m, floatv age, floatv speed, bool quantize)
{
    floatv sigma = ramp(m->speed_range.x, m->speed_range.y, speed);
    if (quantize)
        sigma = floorv(255 * sigma) / 255;
    vec4v tint = mul4(mix4(splat_rgba(m->gradient_a), splat_rgba(m->gradient_b), age),
                      mix4(splat_rgba(m->speed_a), splat_rgba(m->speed_b), sigma));
    if (!m->gradient_count)
        return tint;
    vec4v color = splat_rgba(m->gradient[0].color);
    for (const GradientStop *stop = m->gradient + 1; stop < m->gradient + m->gradient_count; stop++) {
        vec4v between = mix4(splat_rgba(stop[-1].color), splat_rgba(stop->color), ramp(stop[-1].age, stop->age, age));
        color = choose4(less(age, stop[-1].age), color, between);
    }
    return mul4(tint, color);
}

// `fade` is the mask times the soft edge. Alpha already scales the colour under a `src_alpha` source factor.
LANES_INLINE vec4v particle_faded(vec4v src, floatv fade, BlendFactor source)
{
    return with_w(source == BLEND_SRC_ALPHA ? xyz(src) : scale(xyz(src), fade), src.w * fade);
}

LANES_INLINE floatv blend_factor(BlendFactor factor, floatv src_alpha, floatv dst_alpha)
{
    switch (factor) {
    case BLEND_ZERO:
        return splat(0);
    case BLEND_SRC_ALPHA:
        return src_alpha;
    case BLEND_ONE_MINUS_SRC_ALPHA:
        return 1 - src_alpha;
    case BLEND_DST_ALPHA:
        return dst_alpha;
    case BLEND_ONE_MINUS_DST_ALPHA:
        return 1 - dst_alpha;
    default:
        return splat(1);
    }
}

// How much of the fog a particle must bring, so that one lost in it changes nothing: all that it hides, and so none
// if it only adds light.
LANES_INLINE floatv particle_fog_cover(const BlendFactor factors[2], floatv alpha)
{
    floatv share = saturate(alpha), one = splat(1), weight = blend_factor(factors[0], share, one);
    return choose(greater(weight, 0), (1 - blend_factor(factors[1], share, one)) / weight, 0);
}

typedef struct {
    BlendFactor source, destination;
    bool clamp_alpha;
} BlendState;

// An alpha above 1 makes a factor negative, so sums can run away in both directions.
LANES_INLINE floatv blend_channel(floatv src, floatv src_factor, floatv dst, floatv dst_factor)
{
    return maxv(minv(src * src_factor + dst * dst_factor, LARGEST_HALF), -LARGEST_HALF);
}

// dst = src·Fs + dst·Fd
LANES_INLINE vec4v blend(BlendState state, vec4v src, vec4v dst)
{
    if (state.clamp_alpha)
        src.w = minv(src.w, 1);
    floatv fs = blend_factor(state.source, src.w, dst.w), fd = blend_factor(state.destination, src.w, dst.w);
    return (vec4v){blend_channel(src.x, fs, dst.x, fd), blend_channel(src.y, fs, dst.y, fd),
                   blend_channel(src.z, fs, dst.z, fd),
                   state.clamp_alpha ? saturate(src.w * fs + dst.w * fd) : blend_channel(src.w, fs, dst.w, fd)};
}
