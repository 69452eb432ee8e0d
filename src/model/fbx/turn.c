#include "model/fbx/turn.h"

#include "math/matrix.h"
#include "math/portable.h"

static const int axes_in[ORDER_COUNT][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};

Turn turn_product(Turn a, Turn b)
{
    Turn product = {.w = a.w * b.w};
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        product.v[i] = a.w * b.v[i] + b.w * a.v[i] + a.v[j] * b.v[k] - a.v[k] * b.v[j];
        product.w -= a.v[i] * b.v[i];
    }
    return product;
}

Turn turn_inverse(Turn a)
{
    return (Turn){{-a.v[0], -a.v[1], -a.v[2]}, a.w};
}

Turn turn_of_angles(const double degrees[3], AxisOrder order)
{
    Turn turn = NO_TURN;
    for (int i = 0; i < 3; i++) {
        int axis = axes_in[order][i];
        if (degrees[axis] == 0 || !isfinite(degrees[axis]))
            continue;
        Turn about = {.w = cos_degrees(degrees[axis] / 2)};
        about.v[axis] = sin_degrees(degrees[axis] / 2);
        turn = turn_product(about, turn);
    }
    return turn;
}

void turn_vector(Turn turn, double vector[3])
{
    Turn turned = turn_product(turn_product(turn, (Turn){{vector[0], vector[1], vector[2]}}), turn_inverse(turn));
    for (int i = 0; i < 3; i++)
        vector[i] = turned.v[i];
}

// Where the first axis goes settles the other two angles, and what is left is a turn about it.
void turn_angles(Turn turn, AxisOrder order, double degrees[3])
{
    int first = axes_in[order][0], second = axes_in[order][1], third = axes_in[order][2];
    double sign = second == (first + 1) % 3 ? 1 : -1, d[3] = {0};
    d[first] = 1;
    turn_vector(turn, d);
    degrees[first] = 0;
    degrees[second] = portable_atan2(-sign * d[third], sqrt(d[first] * d[first] + d[second] * d[second])) * 180 / PI;
    degrees[third] = portable_atan2(sign * d[second], d[first]) * 180 / PI;
    Turn left = turn_product(turn_inverse(turn_of_angles(degrees, order)), turn);
    degrees[first] = portable_atan2(left.w < 0 ? -left.v[first] : left.v[first], fabs(left.w)) * 360 / PI;
}

Turn turn_mix(Turn a, Turn b, double t)
{
    float mixed[4];
    quaternion_slerp((float[]){a.v[0], a.v[1], a.v[2], a.w}, (float[]){b.v[0], b.v[1], b.v[2], b.w}, t, mixed);
    return (Turn){{mixed[0], mixed[1], mixed[2]}, mixed[3]};
}
