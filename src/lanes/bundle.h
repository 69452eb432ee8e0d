// Bundles: a few packets that take each step of a long computation together.
//
// One packet's steps are a chain in which each instruction waits for the last, and a processor looks only some 200
// instructions ahead. Short steps, each looped over a bundle, give it several chains at once.
#pragma once

#include "lanes/lanes.h"
#include "math/vector.h"

enum { BUNDLE_SIZE = 6 };

// How many packets the next bundle has, with this many samples still to go.
LANES_INLINE int packets_in_bundle(int samples_left)
{
    return min_int(divide_up(samples_left, LANES), BUNDLE_SIZE);
}

// Tells compilers and analysers that loops over `count` packets run, and stay inside their arrays.
#define ASSUME_BUNDLE(count) ((count) >= 1 && (count) <= BUNDLE_SIZE ? (void)0 : __builtin_unreachable())
