vec3 hable(vec3 x)
{
    return (x * (0.15 * x + 0.05) + 0.004) / (x * (0.15 * x + 0.5) + 0.06) - 1. / 15.;
}

// Hill's fit. The matrices are written by rows, so they multiply from the right.
vec3 aces(vec3 x)
{
    vec3 y = x * mat3(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777);
    y = (y * (y + 0.0245786) - 0.000090537) / (y * (0.983729 * y + 0.432951) + 0.238081);
    return y * mat3(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);
}

// Khronos PBR Neutral.
vec3 neutral(vec3 x)
{
    float m = min(x.r, min(x.g, x.b));
    x -= m < 0.08 ? m - 6.25 * m * m : 0.04;
    float p = largest(x), q = 1. - 0.0576 / (p - 0.52);
    return p < 0.76 ? x : mix(x * q / p, vec3(q), 1. - 1. / (0.15 * (p - q) + 1.));
}

// Sobotka's AgX, with Wrensch's polynomial.
vec3 agx(vec3 x)
{
    x = x * mat3(0.6274, 0.3293, 0.0433, 0.0691, 0.9195, 0.0113, 0.0164, 0.0880, 0.8956);
    x = x * mat3(0.856627, 0.095121, 0.048252, 0.137319, 0.761242, 0.101439, 0.111898, 0.076799, 0.811302);
    vec3 t = sat((log2(max(x, 1e-10) / 0.18) + 10.) / 16.5);
    x = ((((((15.5 * t - 40.14) * t + 31.96) * t - 6.868) * t + 0.4298) * t + 0.1191) * t) - 0.00232;
    x = x * mat3(1.127101, -0.110607, -0.016494, -0.141330, 1.157824, -0.016494, -0.141330, -0.110607, 1.251936);
    return pow(max(x, 0.), vec3(2.2)) * mat3(1.6605, -0.5876, -0.0728, -0.1246, 1.1329, -0.0083, -0.0182, -0.1006, 1.1187);
}

vec3 ts_base_tonemap(vec3 x)
{
    if (post_tonemap == REINHARD)
        x = x / (1. + x);
    if (post_tonemap == HABLE)
        x = hable(2. * x) / hable(vec3(11.2));
    if (post_tonemap == ACES)
        x = aces(x);
    if (post_tonemap == NEUTRAL)
        x = neutral(x);
    if (post_tonemap == AGX)
        x = agx(x);
    return sat(x);
}

#include <tonemap>
#ifndef ts_tonemap
#define ts_tonemap ts_base_tonemap
#endif

vec3 tone_mapped(vec3 color)
{
    vec3 x = max(color, 0.) * exp2(post_exposure);
    start_tonemap();
    x = sat(ts_tonemap(x));
#ifdef GIVEN_post_gamma
    if (post_gamma > 0.) { // the light for which the target's own curve gives those codes
        x = pow(x, vec3(1. / post_gamma));
        x = mix(pow((x + 0.055) / 1.055, vec3(2.4)), x / 12.92, lessThanEqual(x, vec3(0.04045)));
    }
#endif
    return x;
}
