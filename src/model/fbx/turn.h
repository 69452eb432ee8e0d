// Rotations as quaternions in double precision, and FBX's Euler angles.
#pragma once

typedef struct {
    double v[3], w;
} Turn;

#define NO_TURN ((Turn){.w = 1})

// As FBX numbers them. The axis that is named first acts first.
typedef enum { ORDER_XYZ, ORDER_XZY, ORDER_YZX, ORDER_YXZ, ORDER_ZXY, ORDER_ZYX, ORDER_COUNT } AxisOrder;

Turn turn_of_angles(const double degrees[3], AxisOrder order);
void turn_angles(Turn turn, AxisOrder order, double degrees[3]);

// b acts first.
Turn turn_product(Turn a, Turn b);
Turn turn_inverse(Turn a);
Turn turn_mix(Turn a, Turn b, double t);
void turn_vector(Turn turn, double vector[3]);
