// The variations under which the tolerance map draws a frame, in the order in which it tries them.
#pragma once

#include "render/pass.h"
#include "scene/pose.h"
#include "shade/variation.h"

// How a variation's distance from the exact picture enters the interval.
typedef enum {
    SPREAD_SLACK,  // small errors of either sign: the slack on both sides is at least so much
    SPREAD_AMPLE,  // the same and half as much again, for errors of which it is a mere sample
    SPREAD_CHOICE, // another way to filter: the side on which it lies reaches it, with the slack to spare
    SPREAD_REACH,  // a whole GPU, with its own errors: that side just reaches it
    SPREAD_ADD,    // it adds to the slack
} Spread;

typedef struct {
    Variation variation;
    Spread spread;
} Bend;

typedef struct {
    ARRAY(Bend) all;
    int own_count;    // those of the map itself; the rest are for a picture that nearly passes
    int within_count; // those that stay within the profile; the rest are for the last few pixels
} Bends;

// Corners snap as the profile's device snaps them. No move of the sample can stand in for that on a sliver, whose
// attributes then change at another rate.
Variation on_own_grid(const Pose *pose);

Bends bends_of(const Pose *pose, Passes passes, Arena *arena);
