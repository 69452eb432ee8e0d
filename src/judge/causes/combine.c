// Causes together. What each guess changed is added to what others did, so no combination has to be drawn.
#include "judge/causes/diagnosis.h"

enum { MOST_JOINED = 3 };

// Stricter than for one slip, since several have more ways to fit by chance.
static const float most_left_over = 0.12f, least_share = 0.04f;

typedef struct {
    const Attempt *members[MOST_JOINED];
    int count;
} Mix;

// Returns whether the mix changes that pixel.
static bool foresee(const Diagnosis *diagnosis, const Mix *mix, int index, float codes[3])
{
    const SampledPixel *pixel = &diagnosis->pixels.items[index];
    bool is_changed = false;
    for (int c = 0; c < 3; c++) {
        const float *curve = NULL;
        codes[c] = pixel->exact[c];
        for (int i = 0; i < mix->count; i++) {
            curve = mix->members[i]->curve ? mix->members[i]->curve : curve;
            codes[c] += mix->members[i]->curve ? 0 : mix->members[i]->changes[3 * index + c];
        }
        codes[c] = curve ? through_curve(curve, codes[c]) : codes[c];
        codes[c] = diagnosis->check->is_clamped ? clamp_float(codes[c], 0, 255) : codes[c];
        is_changed |= fabsf(codes[c] - pixel->exact[c]) > 0.25f;
    }
    return is_changed;
}

// Errors where the mix changes the picture. And of the pixels that tell it from the exact picture, how many agree with
// it, how many with that, and how many there are.
typedef struct {
    double before, after, agreeing, contradicting, telling;
} Score;

static Score score_of(const Diagnosis *diagnosis, const Mix *mix)
{
    Score score = {0};
    for (int i = 0; i < diagnosis->pixels.count; i++) {
        const SampledPixel *pixel = &diagnosis->pixels.items[i];
        float codes[3], error = 0, change = 0;
        if (!foresee(diagnosis, mix, i, codes))
            continue;
        for (int c = 0; c < 3; c++) {
            float miss = pixel->test[c] - codes[c];
            error = max_float(max_float(miss - pixel->above[c], -miss - pixel->below[c]) - 1.25f, error);
            change = max_float(fabsf(codes[c] - pixel->exact[c]) - pixel->above[c] - pixel->below[c], change);
        }
        score.before += pixel->weight * pixel->error;
        score.after += pixel->weight * min_float(error, HEAVIEST_ERROR);
        if (change > 1.25f) {
            score.telling += pixel->weight;
            score.agreeing += error == 0 && pixel->error > 0 ? pixel->weight : 0;
            score.contradicting += error > 0 && pixel->error == 0 ? pixel->weight : 0;
        }
    }
    return score;
}

static bool may_join(const Mix *mix, const Attempt *attempt)
{
    for (int i = 0; i < mix->count; i++)
        if (strcmp(mix->members[i]->slip.name, attempt->slip.name) == 0 &&
            (mix->members[i] == attempt || !attempt->is_local))
            return false;
    for (int i = 0; i < mix->count; i++)
        if (mix->members[i]->curve && attempt->curve)
            return false;
    return true;
}

static Mix with(Mix mix, const Attempt *attempt)
{
    mix.members[mix.count++] = attempt;
    return mix;
}

static double gain_of(const Diagnosis *diagnosis, const Mix *mix)
{
    Score score = score_of(diagnosis, mix);
    return (score.before - score.after) / diagnosis->error;
}

// One whose number was chosen to fit can stand in for much else.
static bool has_fitted(const Mix *mix)
{
    for (int i = 0; i < mix->count; i++)
        if (strstr("brightness uniform_wrong", mix->members[i]->slip.name))
            return true;
    return false;
}

// Adds the attempt that helps most, for as long as one does. Returns the largest of these mixes that fits.
static Mix grown(const Diagnosis *diagnosis, Mix mix, Mix fitting)
{
    for (double gain = gain_of(diagnosis, &mix); mix.count < MOST_JOINED;) {
        Mix best = mix;
        double most = gain + least_share;
        for (int i = 0; i < diagnosis->attempts.count; i++) {
            if (!may_join(&mix, &diagnosis->attempts.items[i]))
                continue;
            Mix larger = with(mix, &diagnosis->attempts.items[i]);
            double larger_gain = gain_of(diagnosis, &larger);
            if (larger_gain > most)
                best = larger, most = larger_gain + 0.01; // of two that fit alike, the first is the simpler
        }
        if (best.count == mix.count)
            break;
        mix = best;
        Score score = score_of(diagnosis, &mix);
        gain = (score.before - score.after) / diagnosis->error;
        if (mix.count > 1 && score.after < most_left_over * score.before * (has_fitted(&mix) ? 0.25f : 1))
            fitting = mix;
    }
    return fitting;
}

// A curve that many pixels follow and next to none contradict is there, whatever else is wrong with the others.
static bool is_evident(const Diagnosis *diagnosis, const Mix *mix)
{
    Score score = score_of(diagnosis, mix);
    return score.agreeing > 0.25 * score.telling && score.agreeing > 10 * score.contradicting &&
           score.agreeing > 0.002 * (double)image_pixel_count(&diagnosis->check->test);
}

Slips slips_combined(Diagnosis *diagnosis, float best_alone)
{
    Mix best = grown(diagnosis, (Mix){0}, (Mix){0});
    for (const Attempt *it = diagnosis->attempts.items; it < diagnosis->attempts.items + diagnosis->attempts.count;
         it++) {
        if (!it->curve)
            continue;
        Mix alone = with((Mix){0}, it), mix = grown(diagnosis, alone, is_evident(diagnosis, &alone) ? alone : (Mix){0});
        if (mix.count && (!best.count || gain_of(diagnosis, &mix) > gain_of(diagnosis, &best) + 0.02))
            best = mix;
    }
    Slips slips = {0};
    if (!best.count || gain_of(diagnosis, &best) < best_alone + (best_alone > 0 ? least_share : 0))
        return slips;
    double explained = 0;
    for (Mix part = {0}; part.count < best.count;) {
        Slip slip = best.members[part.count]->slip;
        part = with(part, best.members[part.count]);
        slip.share = (float)max_double(gain_of(diagnosis, &part) - explained, 0);
        explained += slip.share;
        ARRAY_PUSH(diagnosis->arena, &slips, slip);
    }
    return slips;
}

void diagnosis_expect(Diagnosis *diagnosis, Slips slips)
{
    Mix mix = {0};
    for (int i = 0; i < diagnosis->attempts.count; i++)
        for (int k = 0; k < slips.count && mix.count < MOST_JOINED; k++)
            if (diagnosis->attempts.items[i].slip.text == slips.items[k].text)
                mix = with(mix, &diagnosis->attempts.items[i]);
    for (int i = 0; i < diagnosis->pixels.count; i++)
        if (diagnosis->pixels.items[i].is_wrong) // a slip may have spared some pixels that it could have struck
            foresee(diagnosis, &mix, i, diagnosis->pixels.items[i].expected);
}
