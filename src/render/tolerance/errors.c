#include "render/tolerance/errors.h"

#include "program/program.h"
#include "render/tolerance/kernels.h"
#include "scene/binding.h"
#include "scene/scene.h"

enum { SURVEY_SEEDS = 3, MOST_SEEDS = 256, CALM_PATIENCE = 4, PATIENCE = 16, NEAR_RADIUS = 2, FAR_RADIUS = 8 };

// In codes.
static const float faint = 0.25f, visible = 1, jump = 24, boundless = 1e5f;

struct ShaderErrors {
    Tolerance *tolerance;
    Tolerance aside; // draws without ending the life of the other's drawing
    Arena *arena;
    CodeSites sites;
    bool *jumps[PASS_COUNT];
    bool *undefined; // the pixels that an undefined result reaches in the exact frame; NULL until that matters
    bool is_calm;    // no seed has changed a pixel visibly
    int corners_left;
    unsigned seed, useful_seed; // the last that was drawn, and the last that helped
    int64_t outside;            // after that one
};

static size_t pixel_count(const ShaderErrors *errors)
{
    const ImageSettings *image = &errors->tolerance->pose->image;
    return (size_t)image->width * (size_t)image->height;
}

static int tile_at(const ShaderErrors *errors, size_t at)
{
    int width = errors->tolerance->pose->image.width;
    return tile_of_pixel((int)(at % (size_t)width), (int)(at / (size_t)width), width);
}

// The first pixel from `at` on that lies in `tiles`, which is NULL for all.
static size_t next_in(const ShaderErrors *errors, const bool *tiles, size_t at)
{
    while (tiles && at < pixel_count(errors) && !tiles[tile_at(errors, at)]) {
        size_t width = (size_t)errors->tolerance->pose->image.width, x = at % width;
        at += (size_t)min_int(TILE_SIZE, (int)(width - x));
    }
    return at;
}

static float gap(float a, float b)
{
    return a == b || (isnan(a) && isnan(b)) ? 0 : isnan(a) || isnan(b) ? INFINITY : fabsf(a - b);
}

static float distance_at(const Image *first, const Image *second, size_t at)
{
    Color a = first->colors[at], b = second->colors[at];
    return max_float(max_float(gap(a.r, b.r), gap(a.g, b.g)), max_float(gap(a.b, b.b), gap(a.a, b.a)));
}

// Whether any operation has been undefined since the last call, even if its result was dropped.
static bool take_sightings(CodeSites *sites)
{
    bool any = false;
    for (int i = 0; i < sites->all.count; i++)
        any |= atomic_exchange(&sites->all.items[i]->sightings, 0) > 0;
    return any;
}

// Marks the pixels of `codes`, which `arithmetic` drew, that change if what is undefined has other results.
static void mark_undefined(ShaderErrors *errors, Arithmetic arithmetic, const Image *const codes[PASS_COUNT],
                           const bool *tiles, bool *marks)
{
    arithmetic.sites = &errors->sites, arithmetic.only_counts = true;
    for (arithmetic.guess = GUESS_HIGH; arithmetic.guess <= GUESS_LOW; arithmetic.guess++) {
        const Pose *pose = pose_with_arithmetic(errors->tolerance->pose, &arithmetic, errors->arena);
        Image other[PASS_COUNT];
        tolerance_draw(&errors->aside, pose, NULL, errors->tolerance->passes, tiles, other);
        if (!take_sightings(&errors->sites))
            return;
        FOR_EACH_BIT (pass, errors->tolerance->passes)
            for (size_t at = next_in(errors, tiles, 0); at < pixel_count(errors); at = next_in(errors, tiles, at + 1))
                marks[at] |= distance_at(codes[pass], &other[pass], at) > visible;
    }
}

static const bool *undefined_when_exact(ShaderErrors *errors)
{
    if (!errors->undefined) {
        const Image *exact[PASS_COUNT];
        for (Pass pass = 0; pass < PASS_COUNT; pass++)
            exact[pass] = &errors->tolerance->intervals[pass].exact;
        errors->undefined = NEW(errors->arena, bool, pixel_count(errors));
        mark_undefined(errors, (Arithmetic){NO_ERRORS}, exact, NULL, errors->undefined);
    }
    return errors->undefined;
}

// An undefined result excuses nothing, so a pixel does not count if this arithmetic makes it undefined. Nor does it if
// errors move it out of an undefined result, since the distance from that is no measure of them.
static void widen_by(ShaderErrors *errors, Arithmetic arithmetic, Spread spread, const bool *tiles)
{
    Tolerance *tolerance = errors->tolerance;
    const ImageSettings *size = &tolerance->pose->image;
    arithmetic.sites = &errors->sites, arithmetic.only_counts = true;
    const Pose *pose = pose_with_arithmetic(tolerance->pose, &arithmetic, errors->arena);
    Variation grid = on_own_grid(pose);
    Rendering varied =
        tolerance_render(tolerance, pose, arithmetic.coarse_corner ? &grid : NULL, tolerance->passes, tiles);
    bool sighted = take_sightings(&errors->sites), any_moved = false;
    if (pose->faults->failed) // a loop did not end
        return;

    Arena *scratch = tolerance->scratch;
    bool *moved = NEW(scratch, bool, tile_count_of(size->width, size->height));
    const Image *codes[PASS_COUNT];
    FOR_EACH_BIT (pass, errors->tolerance->passes) {
        const Interval *interval = &tolerance->intervals[pass];
        Image *own = NEW(scratch, Image, 1);
        *own = image_like(&varied.floats[pass], PIXEL_FLOAT, scratch);
        ISA_PICK(convert_to_codes)(&varied.floats[pass], interval->scale, tiles, own);
        codes[pass] = own;
        for (size_t at = next_in(errors, tiles, 0); at < pixel_count(errors); at = next_in(errors, tiles, at + 1))
            if (distance_at(own, &interval->exact, at) > faint)
                any_moved = moved[tile_at(errors, at)] = true;
    }
    bool *undefined = NEW(scratch, bool, pixel_count(errors));
    const bool *before = any_moved ? undefined_when_exact(errors) : undefined;
    if (any_moved && sighted)
        mark_undefined(errors, arithmetic, codes, moved, undefined);

    FOR_EACH_BIT (pass, errors->tolerance->passes) {
        Interval *interval = &tolerance->intervals[pass];
        for (size_t at = next_in(errors, moved, 0); at < pixel_count(errors); at = next_in(errors, moved, at + 1)) {
            if (spread == SPREAD_AMPLE ? undefined[at] != before[at] : undefined[at] && !before[at]) {
                varied.floats[pass].colors[at] = (Color){NAN, NAN, NAN, NAN}; // which widens nothing
            } else if (spread == SPREAD_AMPLE) {
                float distance = distance_at(codes[pass], &interval->exact, at);
                errors->is_calm &= distance <= visible;
                errors->jumps[pass][at] |= distance >= jump;
            }
        }
        ISA_PICK(widen_interval)(interval, &varied.floats[pass], interval->scale, spread, tiles);
    }
}

// Whether there is a jump toward each of the four corners. The pixels beside a chaotic patch have none on one side.
// At the picture's border, the square that is searched moves inside.
static bool is_amid(const bool *jumps, const ImageSettings *size, size_t at, int radius)
{
    int x = (int)(at % (size_t)size->width), y = (int)(at / (size_t)size->width);
    for (int corner = 0; corner < 4; corner++) {
        int left = max_int(min_int(x - (corner & 1 ? radius : 0), size->width - 1 - radius), 0);
        int top = max_int(min_int(y - (corner & 2 ? radius : 0), size->height - 1 - radius), 0);
        bool found = false;
        for (int j = top; !found && j <= min_int(top + radius, size->height - 1); j++)
            for (int i = left; i <= min_int(left + radius, size->width - 1); i++)
                found |= jumps[(size_t)j * (size_t)size->width + (size_t)i];
        if (!found)
            return false;
    }
    return true;
}

bool pixel_is_unstable(const Interval *interval, size_t at)
{
    return interval->slack.colors[at].r >= boundless;
}

// Among the pixels whose `excess` is above 0, or all if that is NULL.
static bool find_unstable(ShaderErrors *errors, Pass pass, const float *excess, int radius)
{
    Interval *interval = &errors->tolerance->intervals[pass];
    const bool *jumps = errors->jumps[pass];
    bool any = false;
    for (size_t at = 0; !errors->is_calm && at < pixel_count(errors); at++) {
        if ((excess && excess[at] == 0) || pixel_is_unstable(interval, at) || (errors->undefined[at] && !jumps[at]) ||
            !is_amid(jumps, &errors->tolerance->pose->image, at, radius))
            continue;
        interval->slack.colors[at] = interval->below.colors[at] = interval->above.colors[at] =
            (Color){boundless, boundless, boundless, boundless};
        any = true;
    }
    return any;
}

bool errors_excuse(ShaderErrors *errors, Pass pass, const float *excess)
{
    return errors && errors->seed > SURVEY_SEEDS && find_unstable(errors, pass, excess, FAR_RADIUS);
}

static bool takes_derivatives(const Program *program)
{
    for (KernelId id = 0; program && id < KERNEL_COUNT; id++)
        for (int i = 0; program->kernels[id] && i < program->kernels[id]->code.count; i++) {
            Operation op = program->kernels[id]->code.items[i].op;
            if (op >= OP_DDX && op <= OP_DDY_COARSE)
                return true;
        }
    return false;
}

static bool has_derivatives(const Pose *pose)
{
    bool any = false;
    for (int i = 0; i < pose->material_count; i++)
        any = any || takes_derivatives(pose->materials[i].shader.program);
    for (int i = 0; i < pose->post.effect_count; i++)
        any = any || takes_derivatives(pose->post.effects[i].shader.program);
    return any;
}

static bool has_halves(const ShaderErrors *errors)
{
    for (int i = 0; i < errors->sites.all.count; i++)
        if (errors->sites.all.items[i]->op == OP_HALF)
            return true;
    return false;
}

ShaderErrors *errors_survey(Tolerance *tolerance, Arena *arena)
{
    if (!tolerance->pose->faults)
        return NULL;
    ShaderErrors *errors = NEW(arena, ShaderErrors, 1);
    *errors = (ShaderErrors){tolerance, *tolerance, arena, {arena}, .is_calm = true, .outside = INT64_MAX};
    errors->aside.scratch = arena_children(arena, 1);
    errors->corners_left = has_derivatives(tolerance->pose) ? QUAD_CORNERS : 0;
    FOR_EACH_BIT (pass, errors->tolerance->passes)
        errors->jumps[pass] = NEW(arena, bool, pixel_count(errors));
    while (errors->seed < SURVEY_SEEDS)
        widen_by(errors, (Arithmetic){++errors->seed}, SPREAD_AMPLE, NULL);
    if (has_halves(errors))
        widen_by(errors, (Arithmetic){.no_halves = true}, SPREAD_CHOICE, NULL);
    FOR_EACH_BIT (pass, errors->tolerance->passes)
        find_unstable(errors, pass, NULL, NEAR_RADIUS);
    return errors;
}

bool errors_widen(ShaderErrors *errors, const bool *tiles, int64_t outside)
{
    if (!errors)
        return false;
    bool halves = has_halves(errors);
    if (errors->corners_left) {
        widen_by(errors, (Arithmetic){.coarse_corner = errors->corners_left--}, SPREAD_CHOICE, tiles);
        return true;
    }
    // The rarer an event, the longer the wait for it: the patience grows with the seeds that have helped.
    if (outside < errors->outside - errors->outside / 16)
        errors->outside = outside, errors->useful_seed = errors->seed;
    unsigned patience = errors->is_calm ? CALM_PATIENCE : PATIENCE + errors->useful_seed;
    if (!outside || errors->seed >= MOST_SEEDS || errors->seed >= errors->useful_seed + patience)
        return false;
    widen_by(errors, (Arithmetic){++errors->seed}, SPREAD_AMPLE, tiles);
    if (halves)
        widen_by(errors, (Arithmetic){errors->seed, .no_halves = true}, SPREAD_CHOICE, tiles);
    return true;
}
