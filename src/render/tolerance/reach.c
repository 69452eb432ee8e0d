#include "render/tolerance/reach.h"

#include "program/program.h"
#include "render/tolerance/errors.h"
#include "render/tolerance/kernels.h"

static Image reach_of(const Interval *interval, PixelFormat format, Arena *arena)
{
    Image picture = image_new(interval->exact.width, interval->exact.height, format, arena);
    ISA_PICK(measure_reach)(interval, &picture);
    return picture;
}

void tolerance_pass(const Pose *pose, const RenderRequest *request, Rendering *rendering, Arena *arena)
{
    double start = os_clock_ms();
    Tolerance tolerance =
        tolerance_begin(pose, (ToleranceRequest){PASS_BIT(PASS_COLOR), .as_bytes = PASS_BIT(PASS_COLOR)}, arena, NULL);
    ShaderErrors *errors = errors_survey(&tolerance, arena);
    while (!(request->cancel && *request->cancel) &&
           (tolerance_widen(&tolerance, NULL, false) || errors_widen(errors, NULL, 0)))
        continue;
    if (request->as_floats & PASS_BIT(PASS_TOLERANCE))
        rendering->floats[PASS_TOLERANCE] = reach_of(&tolerance.intervals[PASS_COLOR], PIXEL_FLOAT, arena);
    if (request->as_bytes & PASS_BIT(PASS_TOLERANCE))
        rendering->bytes[PASS_TOLERANCE] = reach_of(&tolerance.intervals[PASS_COLOR], PIXEL_BYTE, arena);
    if (pose->faults && request->report && request->report->status == STATUS_OK) // that only a variation met
        report_merge(request->report, &pose->faults->report);
    rendering->stage_ms[STAGE_POST] += os_clock_ms() - start;
}
