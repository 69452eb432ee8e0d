#include "judge/verdict.h"

#include "judge/causes/diagnosis.h"
#include "judge/causes/worst.h"
#include "judge/devices.h"
#include "judge/hearing.h"
#include "judge/shader_lines.h"
#include <string.h>

enum { DWARFING = 8 }; // times as many wrong pixels

static float lean_of(const PassCheck *check)
{
    double lean = 0;
    for (size_t at = 0; at < image_pixel_count(&check->test); at++)
        for (int channel = 0; channel < 3 && check->excess[at] > 0; channel++) {
            float change = channel_at(&check->test, at, channel) - channel_at(&check->interval->exact, at, channel);
            lean += (change > 0.5f) - (change < -0.5f);
        }
    return (float)(lean / 3 / (double)check->outside);
}

static void locate(const PassCheck *check, Verdict *verdict, Arena *arena)
{
    const Tolerance *tolerance = check->tolerance;
    arena_reset(tolerance->scratch);
    size_t worst = worst_pixel(check->excess, check->test.width, check->test.height, tolerance->scratch);
    verdict->worst_excess = check->excess[worst];
    verdict->worst_x = (int)(worst % check->test.width);
    verdict->worst_y = (int)(worst / check->test.width);
    verdict->lean = lean_of(check);
    verdict->blame = blame_pixels(tolerance->pose, check->pass, check->excess, tolerance->scratch, arena);
}

// The check of the capture as it was before it was flipped or had its channels swapped.
static PassCheck undone(const PassCheck *check, const Guess *slip, Arena *arena)
{
    PassCheck copy = *check;
    int width = check->test.width, height = check->test.height, tile_count = tile_count_of(width, height);
    copy.test = image_copy(check->test, arena);
    for (size_t at = 0; at < image_pixel_count(&copy.test); at++) {
        size_t x = at % width, y = at / width;
        Color *to = &copy.test.colors[(slip->flips ? height - 1 - y : y) * width + (slip->mirrors ? width - 1 - x : x)];
        for (int c = 0; c < 4; c++)
            ((float *)to)[slip->channels && c < 3 ? slip->channels[c] : c] = channel_at(&check->test, at, c);
    }
    copy.excess = NEW_UNSET(arena, float, image_pixel_count(&copy.test));
    copy.tiles = NEW(arena, TileCounts, tile_count);
    pass_check_measure(&copy, memset(NEW_UNSET(arena, bool, tile_count), true, (size_t)tile_count));
    return copy;
}

static LikelyEngine find_causes(const PassCheck *check, const LoadRequest *request, Verdict *verdict, Arena *arena)
{
    Causes causes = causes_find(check->tolerance, check, verdict, request, arena);
    Slip outer = causes.outer;
    if (outer.name) {
        ARRAY_PUSH(arena, &verdict->slips, outer);
        PassCheck inner = undone(check, &causes.undo, arena);
        if (pass_check_passes(&inner) || inner.outside == 0)
            return (LikelyEngine){0};
        locate(&inner, verdict, arena);
        causes = causes_find(check->tolerance, &inner, verdict, NULL, arena);
    }
    for (Slip *slip = causes.slips.items; slip < causes.slips.items + causes.slips.count; slip++)
        ARRAY_PUSH(arena, &verdict->slips, (Slip){slip->name, slip->text, slip->share * (1 - outer.share)});
    verdict->term = causes.term;
    return causes.engine;
}

// The earliest that fails, unless only a few of its edges do and a later one has far more wrong.
static Pass first_wrong_of(const PassCheck *checks, int count, const Verdict verdicts[PASS_COUNT])
{
    for (const PassCheck *check = checks; check < checks + count; check++) {
        bool is_dwarfed = false;
        for (const PassCheck *later = check + 1; later < checks + count; later++)
            is_dwarfed |= verdicts[later->pass].outside > DWARFING * check->outside;
        if (verdicts[check->pass].excess && !(is_dwarfed && pass_check_is_edges(check)))
            return check->pass;
    }
    return PASS_COUNT;
}

static LikelyEngine explain(const CapturedFrame *captured, const PassCheck *checks, int count,
                            Verdict verdicts[PASS_COUNT], Arena *arena)
{
    LikelyEngine engine = {0};
    Pass first_wrong = first_wrong_of(checks, count, verdicts);
    for (const PassCheck *check = checks; check < checks + count; check++) {
        Verdict *verdict = &verdicts[check->pass];
        if (!verdict->excess)
            continue;
        verdict->first_wrong = count > 1 ? first_wrong : PASS_COUNT;
        locate(check, verdict, arena);
        if (check->pass == first_wrong || check->pass == PASS_COLOR) // which comes last
            engine = find_causes(check, captured->request, verdict, arena);
    }
    return engine;
}

// A slip that is no matter of precision, and leaves next to nothing, rules a coarser GPU out.
static bool may_be_precision(const Verdict *verdict)
{
    const Slip *slip = verdict->slips.items;
    return !verdict->slips.count || slip->share < ALL_EXPLAINED ||
           strstr("mip_bias half_pixel samples_mirrored", slip->name);
}

// Tries the passes that failed again, as though a coarser GPU had drawn them.
static void try_coarser(const CapturedFrame *captured, Hearing *hearing, Verdict verdicts[PASS_COUNT], Arena *arena)
{
    Arena *scratch = arena_children(arena, 1);
    CoarserDevice device;
    for (int index = 0; coarser_device(captured->pose, index, &device); index++) {
        CapturedFrame trial = *captured;
        trial.pose = pose_on_device(captured->pose, &device.profile, scratch);
        bool any = false;
        for (PassCheck *check = hearing->checks; check < hearing->checks + hearing->count; check++) {
            const Verdict *verdict = &verdicts[check->pass];
            if (verdict->excess && !verdict->coarser && may_be_precision(verdict) &&
                may_pass_on(trial.pose, check, scratch))
                any = true;
            else
                trial.captures[check->pass] = NULL;
        }
        Verdict again[PASS_COUNT];
        if (any && hear(&trial, again, scratch, &(Report){0}))
            for (Pass pass = 0; pass < PASS_COUNT; pass++)
                if (trial.captures[pass] && again[pass].passed)
                    verdicts[pass].coarser = device.text;
        arena_reset(scratch);
    }
}

// Says so if an engine's preset passes the picture, on this GPU or a coarser one, or leaves little of its error.
static void try_engine(const CapturedFrame *captured, LikelyEngine engine, Verdict *verdict, Arena *arena)
{
    CapturedFrame trial = {engine.pose, {[PASS_COLOR] = captured->captures[PASS_COLOR]}, captured->ignored};
    Verdict again[PASS_COUNT], *color = &again[PASS_COLOR];
    Hearing *hearing = engine.share < 0.3f ? NULL : hear(&trial, again, arena, &(Report){0});
    if (!hearing)
        return;
    try_coarser(&trial, hearing, again, arena);
    float share = color->passed || color->coarser
                      ? 1
                      : max_float(engine.share, 1 - (float)color->outside / (float)verdict->outside);
    if (share < WELL_EXPLAINED)
        return;
    const char *text = color->passed ? "would pass this"
                       : color->coarser
                           ? arena_printf(arena, "would pass this under a coarser profile: %s", color->coarser)
                           : "would pass most of this";
    Slips slips = verdict->slips;
    Slip slip = {"engine_preset", arena_printf(arena, "`--engine %s` %s", engine.name, text), share};
    verdict->slips = (Slips){0};
    verdict->term = share == 1 ? (Slip){0} : verdict->term;
    int place = slips.count && slips.items->share > share - 0.03f; // a slip that does as well says more
    for (int i = 0; i <= slips.count; i++)
        ARRAY_PUSH(arena, &verdict->slips, i == place ? slip : slips.items[i - (i > place)]);
}

bool judge_captures(const CapturedFrame *captured, Verdict verdicts[PASS_COUNT], Arena *arena, Report *report)
{
    CapturedFrame on_device = *captured;
    on_device.pose = pose_on_device(captured->pose, captured->profile, arena);
    Hearing *hearing = hear(&on_device, verdicts, arena, report);
    if (!hearing)
        return false;
    LikelyEngine engine = explain(&on_device, hearing->checks, hearing->count, verdicts, arena);
    name_shader_lines(on_device.pose, hearing->tolerance.passes, verdicts, arena);
    try_coarser(&on_device, hearing, verdicts, arena);
    if (engine.name && !verdicts[PASS_COLOR].coarser)
        try_engine(&on_device, engine, &verdicts[PASS_COLOR], arena);
    return true;
}
