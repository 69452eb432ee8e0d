// Judging a picture that is dithered in its own way. No single pixel of it can be foreseen, but its local means must
// be those that other seeds give, within their noise.
#pragma once

#include "judge/pass_check.h"

// Judges again those of the `count` checks that have failed, unless their dither is ours and more than a few
// pixels are wrong.
void dither_recheck(const Tolerance *tolerance, PassCheck *checks, int count, Arena *arena);

// In the view, or in a shadow.
bool pose_has_dither(const Pose *pose);
