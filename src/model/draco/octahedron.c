#include "model/draco/octahedron.h"

#include <stdlib.h>

// Measured from the middle of the square.
typedef struct {
    int64_t s, t;
} Point;

void octahedron_point(int64_t center, const int64_t direction[3], bool opposite, int32_t point[2])
{
    // Brought to 30 bits, and then onto the octahedron, with the encoder's own roundings.
    int64_t x = direction[0], y = direction[1], z = direction[2];
    int64_t divisor = (llabs(x) + llabs(y) + llabs(z)) >> 29;
    if (divisor > 0)
        x /= divisor, y /= divisor, z /= divisor;
    int64_t length = llabs(x) + llabs(y) + llabs(z);
    x = length > 0 ? x * center / length : center;
    y = length > 0 ? y * center / length : 0;
    z = (z < 0 ? -1 : 1) * (center - llabs(x) - llabs(y));
    if (opposite)
        x = -x, y = -y, z = -z;
    Point p = x >= 0 ? (Point){y, z}
                     : (Point){(y < 0 ? -1 : 1) * (center - llabs(z)), (z < 0 ? -1 : 1) * (center - llabs(y))};

    // The two halves of each side of the square are one edge of the octahedron, and its four corners one vertex.
    if (llabs(p.s) == center && llabs(p.t) == center)
        p = (Point){center, center};
    else if (llabs(p.s) == center && p.s * p.t < 0)
        p.t = -p.t;
    else if (llabs(p.t) == center && p.s * p.t < 0)
        p.s = -p.s;
    point[0] = (int32_t)(p.s + center), point[1] = (int32_t)(p.t + center);
}

// Swaps the octahedron's halves: each quarter of the square is mirrored in the side of the diamond that crosses it.
static Point mirrored(int64_t center, Point p)
{
    if (p.s >= 0 && p.t >= 0)
        return (Point){center - p.t, center - p.s};
    if (p.s <= 0 && p.t <= 0)
        return (Point){-center - p.t, -center - p.s};
    return p.s > 0 ? (Point){p.t + center, p.s - center} : (Point){p.t - center, p.s + center};
}

static Point turned(Point p, int quarters)
{
    for (int i = 0; i < quarters; i++)
        p = (Point){p.t, -p.s};
    return p;
}

static int64_t wrapped(int64_t center, int64_t x)
{
    return x > center ? x - (2 * center + 1) : x < -center ? x + (2 * center + 1) : x;
}

// Corrections are stored as if the prediction lay inside the diamond, in its lower left quarter.
void octahedron_correct(int64_t center, const int32_t predicted[2], int32_t correction[2])
{
    Point p = {predicted[0] - center, predicted[1] - center};
    bool outside = llabs(p.s) + llabs(p.t) > center;
    p = outside ? mirrored(center, p) : p;
    int quarters = p.s >= 0 && p.t < 0 ? 1 : p.s > 0 ? 2 : p.t > 0 ? 3 : 0;
    p = turned(p, quarters);
    p = turned((Point){wrapped(center, p.s + correction[0]), wrapped(center, p.t + correction[1])}, -quarters & 3);
    p = outside ? mirrored(center, p) : p;
    correction[0] = (int32_t)(p.s + center), correction[1] = (int32_t)(p.t + center);
}

Vec3 octahedron_direction(int64_t center, const int32_t point[2])
{
    float step = 1 / (float)center, y = (float)point[0] * step - 1, z = (float)point[1] * step - 1;
    float x = 1 - fabsf(y) - fabsf(z), fold = max_float(-x, 0);
    return vec3_unit((Vec3){x, y < 0 ? y + fold : y - fold, z < 0 ? z + fold : z - fold});
}
