#include "post/finish.h"

LANES_INLINE vec3v times(const float m[3][3], vec3v c)
{
    return (vec3v){m[0][0] * c.x + m[0][1] * c.y + m[0][2] * c.z, m[1][0] * c.x + m[1][1] * c.y + m[1][2] * c.z,
                   m[2][0] * c.x + m[2][1] * c.y + m[2][2] * c.z};
}

// Over the 16.5 stops from 10 below middle grey.
LANES_INLINE floatv sigmoid(floatv light)
{
    const float darkest = -12.47393f, brightest = 4.026069f;
    floatv x = saturate((log2v(maxv(light, 1e-10f)) - darkest) / (brightest - darkest));
    return POLYNOMIAL(x, -0.00232f, 0.1191f, 0.4298f, -6.868f, 31.96f, -40.14f, 15.5f);
}

LANES_INLINE floatv to_light(floatv x)
{
    return powv(x, splat(2.2f));
}

vec3v agx_tonemap(vec3v c)
{
    static const float to_rec2020[3][3] = {
        {0.6274f, 0.3293f, 0.0433f}, {0.0691f, 0.9195f, 0.0113f}, {0.0164f, 0.0880f, 0.8956f}};
    static const float inset[3][3] = {{0.85662715f, 0.09512124f, 0.04825161f},
                                      {0.13731897f, 0.76124199f, 0.10143904f},
                                      {0.11189821f, 0.07679942f, 0.81130237f}};
    static const float outset[3][3] = {{1.12710058f, -0.11060664f, -0.01649394f},
                                       {-0.14132976f, 1.15782370f, -0.01649394f},
                                       {-0.14132976f, -0.11060664f, 1.25193641f}};
    static const float to_srgb[3][3] = {
        {1.6605f, -0.5876f, -0.0728f}, {-0.1246f, 1.1329f, -0.0083f}, {-0.0182f, -0.1006f, 1.1187f}};
    c = times(inset, times(to_rec2020, c));
    c = times(outset, EACH_CHANNEL(sigmoid, c));
    return times(to_srgb, EACH_CHANNEL(to_light, c));
}
