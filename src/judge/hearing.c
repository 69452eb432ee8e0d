#include "judge/hearing.h"

#include "judge/dither/dither.h"
#include "judge/ignored.h"
#include "judge/shader_lines.h"
#include "render/tolerance/errors.h"
#include <string.h>

enum { MANY_TILES = 32 };

// Copies one tile of the intervals' widths to `kept`, or back from it.
static void copy_widths(const Interval *interval, int tile, Color *kept, bool back)
{
    const Image *images[] = {&interval->below, &interval->above, &interval->slack};
    PixelRect rect = pixels_of_tile(tile, interval->exact.width, interval->exact.height);
    for (int i = 0; i < COUNT_OF(images); i++)
        for (int y = rect.y0; y <= rect.y1; y++, kept += TILE_SIZE) {
            Color *row = images[i]->colors + (size_t)y * images[i]->width + rect.x0;
            memcpy(back ? row : kept, back ? kept : row, (size_t)(rect.x1 - rect.x0 + 1) * sizeof(Color));
        }
}

// Runs ahead through the variations that `trial` has left, in the check's worst tile alone, and then undoes that.
// Returns whether the tile still fails the pass, and has more than that share of its wrong pixels left.
static bool worst_tile_resists(Tolerance trial, bool further, float share, PassCheck *check, Arena *arena)
{
    int tile = pass_check_worst_tile(check), least = (int)(share * (float)check->tiles[tile].outside);
    bool *tiles = NEW(arena, bool, tile_count_of(check->test.width, check->test.height)), resists;
    Color *kept = NEW_UNSET(arena, Color, 3 * TILE_AREA);
    tiles[tile] = true;
    trial.passes = PASS_BIT(check->pass);
    copy_widths(&trial.intervals[check->pass], tile, kept, false);
    while ((resists = check->tiles[tile].outside > least && pass_check_fails_in(check, tile)) &&
           tolerance_widen(&trial, tiles, further))
        pass_check_measure(check, tiles);
    copy_widths(&trial.intervals[check->pass], tile, kept, true);
    pass_check_measure(check, tiles);
    return resists;
}

bool may_pass_on(const Pose *pose, PassCheck *check, Arena *arena)
{
    Tolerance trial = *check->tolerance;
    if (pose_has_dither(pose))
        return true;
    trial.pose = pose;
    trial.bends = bends_of(pose, PASS_BIT(check->pass), arena);
    trial.next_bend = 0;
    return !worst_tile_resists(trial, false, 0.25f, check, arena);
}

// Whether the further variations would be drawn in vain, as one tile of each pass that fails has already shown.
static bool is_hopeless(Hearing *hearing, Arena *arena)
{
    bool hopeless = !pose_has_dither(hearing->tolerance.pose) && tolerance_draws_tiles_alone(&hearing->tolerance);
    for (PassCheck *check = hearing->checks; hopeless && check < hearing->checks + hearing->count; check++)
        hopeless = pass_check_passes(check) ||
                   (pass_check_is_far(check) && worst_tile_resists(hearing->tolerance, true, 0, check, arena));
    return hopeless;
}

// Most GPUs differ from us mainly in one choice, such as of mip levels. If the worst tile shows which, that is drawn
// next, and leaves few tiles for the rest. Where a choice comes in the order makes no difference to the intervals.
static void bring_cure_forward(Tolerance *tolerance, PassCheck *check, Arena *arena)
{
    Bend *bends = tolerance->bends.all.items;
    int next = tolerance->next_bend;
    if (!pass_check_fails_in(check, pass_check_worst_tile(check)))
        return;
    for (int i = next; i < tolerance->bends.own_count; i++) {
        Tolerance trial = *tolerance;
        trial.next_bend = i;
        trial.bends.own_count = i + 1;
        Bend bend = bends[i];
        if (bend.spread == SPREAD_CHOICE && !worst_tile_resists(trial, false, 0.25f, check, arena)) {
            memmove(bends + next + 1, bends + next, (size_t)(i - next) * sizeof(Bend));
            bends[next] = bend;
            return;
        }
    }
}

// Whether so many tiles are wrong that trying a variation on one of them costs next to nothing.
static bool is_worth_a_trial(const Tolerance *tolerance, const bool *tiles, int tile_count)
{
    int wrong = 0;
    for (int tile = 0; tile < tile_count; tile++)
        wrong += tiles[tile];
    return wrong >= MANY_TILES && tolerance_draws_tiles_alone(tolerance);
}

// Widens the intervals, in the tiles where it is needed, until every pass is inside them or no variation is left.
static bool check_all(Hearing *hearing, ShaderErrors *errors, Arena *arena)
{
    Tolerance *tolerance = &hearing->tolerance;
    PassCheck *checks = hearing->checks;
    int count = hearing->count;
    int tile_count = tile_count_of(checks->test.width, checks->test.height);
    bool *tiles = memset(NEW_UNSET(arena, bool, tile_count), true, (size_t)tile_count);
    for (;;) {
        for (PassCheck *check = checks; check < checks + count; check++) {
            pass_check_measure(check, tiles);
            if (errors_excuse(errors, check->pass, check->excess))
                pass_check_measure(check, tiles);
        }
        memset(tiles, false, (size_t)tile_count);
        bool passed = true, is_close = false;
        int64_t outside = 0;
        for (const PassCheck *check = checks; check < checks + count; check++) {
            if (pass_check_passes(check))
                continue;
            passed = false;
            outside += check->outside;
            is_close |= pass_check_is_close(check);
            for (int tile = 0; tile < tile_count; tile++)
                tiles[tile] |= check->tiles[tile].outside > 0;
        }
        if (passed)
            return true;
        if (tolerance->next_bend == 1 && is_worth_a_trial(tolerance, tiles, tile_count))
            bring_cure_forward(tolerance, &checks[count - 1], arena);
        if (tolerance_widen(tolerance, tiles, false) || errors_widen(errors, tiles, outside))
            continue;
        bool is_first_further = tolerance->next_bend == tolerance->bends.own_count;
        if (!is_close || (is_first_further && is_hopeless(hearing, arena)) || !tolerance_widen(tolerance, tiles, true))
            return false;
    }
}

static Passes passes_with_straight_alpha(const CapturedFrame *captured)
{
    Passes passes = 0;
    for (Pass pass = 0; pass < PASS_COUNT && captured->pose->background.a < 1; pass++)
        passes |= captured->captures[pass] && image_is_straight(&captured->captures[pass]->image) ? PASS_BIT(pass) : 0;
    return passes & (PASS_BIT(PASS_COLOR) | PASS_BIT(PASS_HDR));
}

static Hearing *open_hearing(const CapturedFrame *captured, bool on_canvas, Arena *arena, Report *report)
{
    ToleranceRequest asked = {.straight = passes_with_straight_alpha(captured), .wants_canvas = on_canvas};
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        const Capture *capture = captured->captures[pass];
        asked.passes |= capture ? PASS_BIT(pass) : 0;
        if (capture && (capture->image.format == PIXEL_BYTE || capture->image.holds_codes))
            asked.as_bytes |= PASS_BIT(pass);
    }
    int errors = report->error_count;
    Hearing *hearing = NEW(arena, Hearing, 1);
    hearing->tolerance = tolerance_begin(captured->pose, asked, arena, report);
    if (report->error_count > errors)
        return NULL;
    for (int order = 1; order <= PASS_COUNT; order++)
        for (Pass pass = 0; pass < PASS_COUNT; pass++) {
            if (pass_info[pass].order != order || !captured->captures[pass])
                continue;
            PassCheck *check = &hearing->checks[hearing->count++];
            *check = pass_check_open(captured->captures[pass], pass, &hearing->tolerance, arena);
            if (captured->baselines[pass]) {
                pass_check_about(check, captured->baselines[pass], arena);
                hearing->tolerance.pictures[pass] = captured->baselines[pass]->image;
            }
        }
    return hearing;
}

static void decide(Hearing *hearing, Strings also_ignored, Verdict verdicts[PASS_COUNT], Arena *arena)
{
    Tolerance *tolerance = &hearing->tolerance;
    ShaderErrors *shader_errors = errors_survey(tolerance, arena);
    Strings ignored = ignored_materials(tolerance->pose, also_ignored, arena);
    LeftOut left_out = ignored.count ? ignored_pixels(tolerance, ignored, arena) : (LeftOut){0};
    for (int i = 0; i < hearing->count; i++)
        hearing->checks[i].excused = left_out.pixels;

    // A baseline has the engine's own dither in it.
    if (!check_all(hearing, shader_errors, arena) && !hearing->checks->has_baseline)
        dither_recheck(tolerance, hearing->checks, hearing->count, arena);

    for (const PassCheck *check = hearing->checks; check < hearing->checks + hearing->count; check++) {
        Verdict *verdict = &verdicts[check->pass];
        *verdict = (Verdict){.passed = pass_check_passes(check) && !left_out.is_every_object,
                             .is_of_baseline = check->has_baseline,
                             .left_out = left_out.count,
                             .lacks_alpha = check->interval->exact.has_alpha && !check->test.has_alpha,
                             .averaged = check->averaged,
                             .ignored = ignored,
                             .reference = tolerance->pictures[check->pass]};
        count_unstable(check, verdict);
        bool is_inside = verdict->passed || check->outside == 0;
        verdict->passed &= !verdict->is_too_unstable;
        verdict->outside = is_inside ? 0 : check->outside;
        verdict->excess = is_inside ? NULL : check->excess;
    }
}

// On a canvas a variation lacks the glow and the streaks that it would bring from other tiles. That is too little to
// matter, unless the picture only just fails.
static bool may_have_failed_by_canvas(const Hearing *hearing)
{
    const PassCheck *last = &hearing->checks[hearing->count - 1]; // `color`, if there is a canvas
    return hearing->tolerance.canvas.light.colors && !pass_check_passes(last) && !pass_check_is_far(last);
}

Hearing *hear(const CapturedFrame *captured, Verdict verdicts[PASS_COUNT], Arena *arena, Report *report)
{
    Arena *own = arena_children(arena, 1);
    for (bool on_canvas = true;; on_canvas = false) {
        Hearing *hearing = open_hearing(captured, on_canvas, own, on_canvas ? report : &(Report){0});
        if (hearing)
            decide(hearing, captured->ignored, verdicts, own);
        if (!hearing || !may_have_failed_by_canvas(hearing))
            return hearing;
        arena_reset(own);
    }
}
