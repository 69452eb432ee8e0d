// A hearing: a frame's captures held against intervals that grow until they pass, or no variation is left.
#pragma once

#include "judge/pass_check.h"

typedef struct {
    Tolerance tolerance;
    PassCheck checks[PASS_COUNT]; // of the captured passes, in the frame's own order
    int count;
} Hearing;

// Fills in the verdicts, but for where the wrong pixels lie and why. NULL if the frame could not be drawn.
Hearing *hear(const CapturedFrame *captured, Verdict verdicts[PASS_COUNT], Arena *arena, Report *report);

// Whether the check's worst tile would be much better if it had been drawn for this pose, which differs in its device.
bool may_pass_on(const Pose *pose, PassCheck *check, Arena *arena);
