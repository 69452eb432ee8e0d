#include "judge/causes/diagnosis.h"

#include "math/random.h"
#include <string.h>

// About so many tiles are sampled, and in each so many wrong pixels and so many right ones.
enum { WRONG_TILES = 20, RIGHT_TILES = 8, SAMPLED_PIXELS = 128 };

enum { MOST_ATTEMPTS = 64 };

static const float least_share = 0.04f, most_left_over = 0.2f, most_left_by_sketch = 0.5f;

// How many tiles each stands for; 0 if it is not taken. The worst pixel's always is.
static float *sample_tiles(const PassCheck *check, const Verdict *verdict, Arena *arena)
{
    int count = tile_count_of(check->test.width, check->test.height), wrong = 0, seen[2] = {0};
    for (int tile = 0; tile < count; tile++)
        wrong += check->tiles[tile].outside > 0;
    const int strides[2] = {max_int((count - wrong) / RIGHT_TILES, 1) | 1, max_int(wrong / WRONG_TILES, 1) | 1};
    float *weights = NEW(arena, float, count);
    for (int tile = 0; tile < count; tile++) {
        bool is_wrong = check->tiles[tile].outside > 0;
        weights[tile] = seen[is_wrong]++ % strides[is_wrong] == strides[is_wrong] / 2 ? (float)strides[is_wrong] : 0;
    }
    weights[tile_of_pixel(verdict->worst_x, verdict->worst_y, check->test.width)] = 1;
    return weights;
}

static float as_captured(const PassCheck *check, float code)
{
    return check->is_clamped ? clamp_float(code, 0, 255) : code;
}

static void add_pixel(Diagnosis *diagnosis, int x, int y, float weight)
{
    const PassCheck *check = diagnosis->check;
    size_t at = (size_t)y * check->test.width + x;
    SampledPixel pixel = {x, y, weight, check->excess[at] > 0, diagnosis->verdict->blame.object_ids[at]};
    for (int c = 0; c < 3; c++) {
        float exact = channel_at(&check->interval->exact, at, c), test = channel_at(&check->test, at, c);
        pixel.test[c] = test;
        pixel.exact[c] = pixel.expected[c] = as_captured(check, exact);
        pixel.below[c] = pixel.exact[c] - as_captured(check, exact - channel_at(&check->interval->below, at, c));
        pixel.above[c] = as_captured(check, exact + channel_at(&check->interval->above, at, c)) - pixel.exact[c];
        float beyond = max_float(pixel.exact[c] - pixel.below[c] - test, test - pixel.exact[c] - pixel.above[c]) - 1;
        pixel.error = max_float(min_float(beyond, HEAVIEST_ERROR), pixel.error);
    }
    diagnosis->error += pixel.error * weight;
    ARRAY_PUSH(diagnosis->arena, &diagnosis->pixels, pixel);
}

// The worst pixel's tile, and the other sampled one that has most wrong pixels.
static bool *first_tiles_of(const Diagnosis *diagnosis)
{
    const PassCheck *check = diagnosis->check;
    int count = tile_count_of(check->test.width, check->test.height), sampled = 0, other = -1;
    int worst = tile_of_pixel(diagnosis->verdict->worst_x, diagnosis->verdict->worst_y, check->test.width);
    for (int tile = 0; tile < count; tile++) {
        sampled += diagnosis->tiles[tile];
        if (diagnosis->tiles[tile] && tile != worst &&
            (other < 0 || check->tiles[tile].outside > check->tiles[other].outside))
            other = tile;
    }
    if (sampled < 6 || !tolerance_draws_tiles_alone(diagnosis->tolerance))
        return NULL;
    bool *tiles = NEW(diagnosis->arena, bool, count);
    tiles[worst] = tiles[other] = true;
    return tiles;
}

Diagnosis diagnosis_open(const Tolerance *tolerance, const PassCheck *check, const Verdict *verdict, Arena *arena)
{
    int width = check->test.width, height = check->test.height, columns = divide_up(width, TILE_SIZE);
    Diagnosis diagnosis = {tolerance, check, verdict, arena, NEW(arena, bool, tile_count_of(width, height))};
    diagnosis.scratch = arena_children(arena, 1);
    const float *weights = sample_tiles(check, verdict, arena);
    for (int tile = 0; tile < tile_count_of(width, height); tile++) {
        diagnosis.tiles[tile] = weights[tile] > 0;
        const float crowds[2] = {(float)TILE_AREA / SAMPLED_PIXELS,
                                 max_float((float)check->tiles[tile].outside / SAMPLED_PIXELS, 1)};
        for (int i = 0; diagnosis.tiles[tile] && i < TILE_AREA; i++) {
            int x = tile % columns * TILE_SIZE + i % TILE_SIZE, y = tile / columns * TILE_SIZE + i / TILE_SIZE;
            size_t at = (size_t)y * width + x;
            if (x >= width || y >= height || (check->excused && check->excused[at]))
                continue;
            bool is_wrong = check->excess[at] > 0;
            if (RANDOM((uint32_t)at) * crowds[is_wrong] < 1)
                add_pixel(&diagnosis, x, y, weights[tile] * crowds[is_wrong]);
        }
    }
    diagnosis.first_tiles = first_tiles_of(&diagnosis);
    return diagnosis;
}

typedef struct {
    int x, y;
} Place;

// The interval that a guess foresees. It borrows the widths of the exact picture's own.
typedef struct {
    float middle[3], low[3], high[3];
} Foreseen;

static Place turned(const PassCheck *check, const Guess *guess, Place place)
{
    return (Place){guess->mirrors ? check->test.width - 1 - place.x : place.x,
                   guess->flips ? check->test.height - 1 - place.y : place.y};
}

// `table` is the guess's curve at each code, or NULL if codes may lie beyond those.
static float curved(const PassCheck *check, const Guess *guess, const float *table, float code)
{
    if (guess->curve)
        code = table ? through_curve(table, code) : 255 * guess->curve(max_float(code / 255, 0));
    return as_captured(check, code);
}

static Foreseen foresee(const PassCheck *check, const Guess *guess, const float *table, Place place)
{
    const Interval *interval = check->interval;
    int width = check->test.width, height = check->test.height;
    Place source = turned(check, guess, place);
    int x = clamp_int(source.x - guess->right, 0, width - 1);
    int y = clamp_int(source.y - guess->down, 0, height - 1);
    size_t at = (size_t)y * width + x;
    Foreseen foreseen;
    for (int to = 0; to < 3; to++) {
        int from = guess->channels ? guess->channels[to] : to;
        float code = channel_at(guess->codes ? guess->codes : &interval->exact, at, from);
        float doubt = guess->curve ? 0.5f : 0; // the slip may have come after a rounding
        foreseen.middle[to] = curved(check, guess, table, code);
        foreseen.low[to] = curved(check, guess, table, code - channel_at(&interval->below, at, from) - doubt) - 1;
        foreseen.high[to] = curved(check, guess, table, code + channel_at(&interval->above, at, from) + doubt) + 1;
    }
    return foreseen;
}

static float error_of(const PassCheck *check, const Foreseen *foreseen, Place place)
{
    float error = 0;
    for (int channel = 0; channel < 3; channel++) {
        float test = channel_at(&check->test, (size_t)place.y * check->test.width + place.x, channel);
        float beyond = max_float(foreseen->low[channel] - test, test - foreseen->high[channel]);
        error = max_float(min_float(beyond, HEAVIEST_ERROR), error);
    }
    return error;
}

static const float *table_of(const Diagnosis *diagnosis, const Guess *guess)
{
    float *table = guess->curve && diagnosis->check->is_clamped ? NEW_UNSET(diagnosis->arena, float, CURVE_SIZE) : NULL;
    for (int i = 0; table && i < CURVE_SIZE; i++)
        table[i] = 255 * guess->curve((float)i / (CURVE_SIZE - 1));
    return table;
}

static void keep(Diagnosis *diagnosis, Slip slip)
{
    for (int i = 0; i < diagnosis->slips.count; i++) {
        Slip *kept = &diagnosis->slips.items[i];
        if (strcmp(kept->name, slip.name) == 0) {
            *kept = slip.share > kept->share + 0.005f ? slip : *kept;
            return;
        }
    }
    ARRAY_PUSH(diagnosis->arena, &diagnosis->slips, slip);
}

static void remember(Diagnosis *diagnosis, const Guess *guess, Slip slip, const float *table)
{
    bool moves = guess->mirrors || guess->flips || guess->right || guess->down || guess->channels;
    if (moves || (guess->curve && !table) || diagnosis->attempts.count == MOST_ATTEMPTS)
        return;
    float *changes = table ? NULL : NEW_UNSET(diagnosis->arena, float, 3 * diagnosis->pixels.count);
    for (int i = 0; changes && i < 3 * diagnosis->pixels.count; i++) {
        const SampledPixel *pixel = &diagnosis->pixels.items[i / 3];
        float code = channel_at(guess->codes, (size_t)pixel->y * guess->codes->width + pixel->x, i % 3);
        changes[i] = as_captured(diagnosis->check, code) - pixel->exact[i % 3];
    }
    ARRAY_PUSH(diagnosis->arena, &diagnosis->attempts, (Attempt){slip, changes, table, guess->may_be_partial});
}

// The error where a guess changes the picture, and how much of it is removed at the pixels that gain.
typedef struct {
    double before, after, helped;
} Effects;

static Effects effects_of(const Diagnosis *diagnosis, Guess guess, const float *table)
{
    const PassCheck *check = diagnosis->check;
    double before = 0, after = 0, helped = 0;
    for (int i = 0; i < diagnosis->pixels.count; i++) {
        const SampledPixel *pixel = &diagnosis->pixels.items[i];
        if (guess.may_be_partial && !pixel->is_wrong && !(pixel->object_id && pixel->object_id == guess.object_id))
            continue;
        Place place = {pixel->x, pixel->y};
        Foreseen guessed = foresee(check, &guess, table, place);
        bool is_changed = false;
        for (int channel = 0; channel < 3; channel++)
            is_changed |= fabsf(guessed.middle[channel] - pixel->exact[channel]) > 0.25f;
        if (is_changed) {
            float error = error_of(check, &guessed, place);
            before += pixel->weight * pixel->error;
            after += pixel->weight * error;
            helped += pixel->weight * max_float(pixel->error - error, 0);
        }
        if (pixel->is_wrong && (guess.mirrors || guess.flips)) {
            // What has left this pixel must have arrived at the opposite one, whose tile may have none sampled.
            Place opposite = turned(check, &guess, place);
            guessed = foresee(check, &guess, table, opposite);
            after += pixel->weight * error_of(check, &guessed, opposite) / 2;
        }
    }
    return (Effects){before, after, helped};
}

static float share_removed(const Diagnosis *diagnosis, Effects effects)
{
    return diagnosis->error > 0 ? (float)((effects.before - effects.after) / diagnosis->error) : 0;
}

float diagnosis_try(Diagnosis *diagnosis, Guess guess, const char *name, const char *text)
{
    if (guess.codes == &diagnosis->check->interval->exact)
        return 0;
    const float *table = table_of(diagnosis, &guess);
    Effects effects = effects_of(diagnosis, guess, table);
    float share = share_removed(diagnosis, effects);
    if (name && effects.after < most_left_over * effects.before && share >= least_share)
        keep(diagnosis, (Slip){name, text, share});
    if (name && effects.helped > least_share / 2 * diagnosis->error)
        remember(diagnosis, &guess, (Slip){name, text, share}, table);
    return share;
}

Altered diagnosis_alter(const Diagnosis *diagnosis)
{
    arena_reset(diagnosis->scratch);
    return altered_from(diagnosis->tolerance->pose, diagnosis->scratch);
}

static bool lies_in(const Diagnosis *diagnosis, const SampledPixel *pixel, const bool *tiles)
{
    return tiles_have(tiles, pixel->x, pixel->y, diagnosis->check->test.width);
}

static const Image *draw_tiles(const Diagnosis *diagnosis, const Pose *pose, const Variation *variation,
                               const bool *tiles, bool is_sketch)
{
    Image *codes = NEW(diagnosis->arena, Image, PASS_COUNT);
    Tolerance tolerance = *diagnosis->tolerance;
    tolerance.lends_probes = is_sketch;
    tolerance.canvas = is_sketch ? tolerance.canvas : (Canvas){0};
    tolerance_draw(&tolerance, pose, variation, PASS_BIT(diagnosis->check->pass), tiles, codes);
    const PassCheck *check = diagnosis->check;
    const Image *ours = &diagnosis->tolerance->intervals[check->pass].exact;
    // A baseline is taken to change by as much as our picture does.
    for (int i = 0; check->has_baseline && i < 3 * diagnosis->pixels.count; i++) {
        const SampledPixel *pixel = &diagnosis->pixels.items[i / 3];
        size_t at = (size_t)pixel->y * ours->width + pixel->x;
        if (lies_in(diagnosis, pixel, tiles))
            ((float *)codes[check->pass].colors)[4 * at + i % 3] +=
                pixel->exact[i % 3] - as_captured(check, channel_at(ours, at, i % 3));
    }
    return &codes[check->pass];
}

const Image *diagnosis_sketch(const Diagnosis *diagnosis, const Pose *pose)
{
    return draw_tiles(diagnosis, pose, NULL, diagnosis->tiles, true);
}

// Whether the guess does so well that what a sketch leaves out could decide if it is named, or with what share.
static bool deserves_care(const Diagnosis *diagnosis, const Image *sketch)
{
    if (!diagnosis->tolerance->canvas.light.colors && !diagnosis->tolerance->pose->probe_count)
        return false;
    Effects effects = effects_of(diagnosis, (Guess){sketch, .may_be_partial = true}, NULL);
    return effects.after < most_left_by_sketch * effects.before && share_removed(diagnosis, effects) >= least_share &&
           share_removed(diagnosis, effects_of(diagnosis, (Guess){sketch}, NULL)) <= ALL_EXPLAINED;
}

// What a guess does to the wrong pixels of the first tiles, each as a share of those.
typedef struct {
    double nearer, farther, mended;
} Look;

static Look first_look(const Diagnosis *diagnosis, const Pose *pose, const Variation *variation)
{
    const Guess guess = {draw_tiles(diagnosis, pose, variation, diagnosis->first_tiles, true)};
    double all = 0, nearer = 0, farther = 0, mended = 0;
    for (const SampledPixel *it = diagnosis->pixels.items; it < diagnosis->pixels.items + diagnosis->pixels.count;
         it++) {
        if (!it->is_wrong || !lies_in(diagnosis, it, diagnosis->first_tiles))
            continue;
        Foreseen guessed = foresee(diagnosis->check, &guess, NULL, (Place){it->x, it->y});
        float before = 0, after = 0;
        for (int c = 0; c < 3; c++) {
            before += fabsf(it->test[c] - it->exact[c]);
            after += fabsf(it->test[c] - guessed.middle[c]);
        }
        all += it->weight;
        nearer += after < 0.8f * before ? it->weight : 0;
        farther += after > 1.25f * before ? it->weight : 0;
        mended += after < 0.25f * before + 1.5f ? it->weight : 0;
    }
    return all > 0 ? (Look){nearer / all, farther / all, mended / all} : (Look){1, 0, 1};
}

const Image *diagnosis_draw(const Diagnosis *diagnosis, const Pose *pose, const Variation *variation)
{
    if (diagnosis->is_hasty && diagnosis->first_tiles && first_look(diagnosis, pose, variation).mended < 0.5)
        return &diagnosis->check->interval->exact;
    const Image *sketch = draw_tiles(diagnosis, pose, variation, diagnosis->tiles, true);
    return deserves_care(diagnosis, sketch) ? draw_tiles(diagnosis, pose, variation, diagnosis->tiles, false) : sketch;
}

static bool is_promising(const Diagnosis *diagnosis, const Pose *pose)
{
    if (!diagnosis->first_tiles || diagnosis->is_hasty)
        return true;
    Look look = first_look(diagnosis, pose, NULL);
    return look.nearer >= 0.03 && look.nearer >= look.farther / 2;
}

void diagnosis_try_pose(Diagnosis *diagnosis, const Pose *pose, Guess guess, const char *name, const char *text)
{
    if (diagnosis_is_solved(diagnosis) || !is_promising(diagnosis, pose))
        return;
    guess.codes = diagnosis_draw(diagnosis, pose, NULL);
    diagnosis_try(diagnosis, guess, name, text);
}

bool diagnosis_is_solved(const Diagnosis *diagnosis)
{
    for (int i = 0; i < diagnosis->slips.count; i++)
        if (diagnosis->slips.items[i].share > ALL_EXPLAINED)
            return true;
    return false;
}
