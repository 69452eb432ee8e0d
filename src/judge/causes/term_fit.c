// The error at a pixel is taken to be some multiple of the term's part, drawn from Student's t with two degrees of
// freedom, plus noise. Terms are ranked by the likelihood that their best such spread gives the sampled pixels.
#include "judge/causes/term_fit.h"

enum { MOST_PIXELS = 1500, CODES_PER_BIN = 8, BIN_COUNT = 256 / CODES_PER_BIN };

// Near enough to the sRGB curve to compare colours by.
static float light_of(float code)
{
    float c = clamp_float(code / 255, 0, 4);
    return c * (0.0125f + c * (0.6822f + c * 0.3053f));
}

static float light_per_code(float code)
{
    float c = clamp_float(code / 255, 0, 4);
    return max_float(0.0125f + c * (1.3644f + c * 0.9159f), 0.077f) / 255;
}

float *light_lost(const Diagnosis *diagnosis, const Image *codes)
{
    float *lost = NEW_UNSET(diagnosis->arena, float, 3 * diagnosis->pixels.count);
    for (int i = 0; i < 3 * diagnosis->pixels.count; i++) {
        const SampledPixel *pixel = &diagnosis->pixels.items[i / 3];
        float code = channel_at(codes, (size_t)pixel->y * codes->width + pixel->x, i % 3);
        lost[i] = light_of(pixel->exact[i % 3]) - light_of(diagnosis->check->is_clamped ? min_float(code, 255) : code);
    }
    return lost;
}

static int bin_of(float code)
{
    return (int)clamp_float(code, 0, 255) / CODES_PER_BIN;
}

const float *error_by_code(const Diagnosis *diagnosis)
{
    float sums[BIN_COUNT] = {0}, weights[BIN_COUNT] = {0};
    float *usual = NEW_UNSET(diagnosis->arena, float, 3 * diagnosis->pixels.count);
    for (int i = 0; i < 3 * diagnosis->pixels.count; i++) {
        const SampledPixel *pixel = &diagnosis->pixels.items[i / 3];
        float weight = pixel->object_id ? pixel->weight / (1 + pixel->below[i % 3] + pixel->above[i % 3]) : 0;
        sums[bin_of(pixel->exact[i % 3])] += weight * clamp_float(pixel->test[i % 3] - pixel->expected[i % 3], -99, 99);
        weights[bin_of(pixel->exact[i % 3])] += weight;
    }
    for (int i = 0; i < 3 * diagnosis->pixels.count; i++) {
        const SampledPixel *pixel = &diagnosis->pixels.items[i / 3];
        int bin = bin_of(pixel->exact[i % 3]);
        float code = pixel->expected[i % 3], moved = code + sums[bin] / max_float(weights[bin], 1e-6f);
        bool is_spared = !pixel->object_id && !pixel->is_wrong; // a clear colour may skip the tone map
        usual[i] = is_spared ? 0 : light_of(moved) - light_of(code);
    }
    return usual;
}

static const float same_color = 0.07f, any_color = 0.5f;

// A pixel against one term, in codes.
typedef struct {
    float weight, noise2;
    float size;           // of the term's part
    float along, across2; // the error in that part's direction, and the square of the rest
    float chance;         // of that error if the term is right
    bool is_wrong, is_shaded;
} Point;

typedef ARRAY(Point) Points;

// Student's t in one, two and three dimensions, at a squared distance and a squared scale.
static float density(int dimensions, float distance2, float scale2)
{
    float tail = 1 / (1 + distance2 / (2 * scale2));
    return dimensions == 2   ? 0.159f * tail * tail / scale2
           : dimensions == 1 ? 0.354f * tail * sqrtf(tail / scale2)
                             : 0.0844f * tail * tail * sqrtf(tail / scale2) / scale2;
}

// In bits, within 0.01.
static float rough_log(float x)
{
    int exponent;
    float m = frexpf(x, &exponent);
    return (float)exponent + (-1.3333f * m + 4) * m - 2.6667f;
}

static Point point_of(const SampledPixel *pixel, const float *part, const float *shade)
{
    Point point = {pixel->weight};
    float error2 = 0, product = 0, size2 = 0, shade2 = 0, width = 0;
    for (int c = 0; c < 3; c++) {
        float miss = pixel->test[c] - pixel->expected[c];
        float unit = 1 / light_per_code(max_float(pixel->test[c], pixel->expected[c]));
        float error = (light_of(pixel->test[c]) - light_of(pixel->expected[c])) * unit, own = part[c] * unit;
        error2 += error * error, product += error * own, size2 += own * own;
        shade2 += shade ? shade[c] * shade[c] * unit * unit : 0;
        width = max_float(width, miss > 0 ? pixel->above[c] : pixel->below[c]);
        point.is_wrong |= fabsf(miss) > 1.25f + (miss > 0 ? pixel->above[c] : pixel->below[c]);
    }
    point.noise2 = (0.4f + width / 2) * (0.4f + width / 2);
    point.size = sqrtf(size2);
    point.along = product / max_float(point.size, 1e-12f);
    point.across2 = max_float(error2 - point.along * point.along, 0);
    point.chance = density(3, error2, point.noise2) + 1e-9f;
    point.is_shaded = shade2 > 0.1f;
    return point;
}

// One way in which a term may be wrong: by `mean` ± `spread` times its part, at that share of the pixels.
typedef struct {
    float mean, spread, share;
    float tint; // how far the error may stray from the part's colour, as a share of its size
} Mistake;

static float chance_if_wrong(const Point *point, Mistake mistake)
{
    float miss = point->along - mistake.mean * point->size, reach = mistake.spread * point->size;
    float scale2 = point->noise2 + reach * reach;
    if (point->size < 0.02f)
        return point->chance;
    float aside2 = point->noise2 + mistake.tint * mistake.tint * point->along * point->along;
    aside2 += mistake.tint > same_color ? 0.1f * reach * reach : 0;
    return 1e-9f + density(1, miss * miss, scale2) * density(2, point->across2, aside2);
}

typedef struct {
    double evidence, accounted;
} Fit;

static Fit fit_of(Points points, Mistake mistake)
{
    Fit fit = {0};
    for (const Point *point = points.items; point < points.items + points.count; point++) {
        float odds = chance_if_wrong(point, mistake) / point->chance;
        fit.evidence += point->weight * rough_log(1 - mistake.share + mistake.share * odds);
        fit.accounted += point->is_wrong && odds > 2 ? point->weight : 0;
    }
    return fit;
}

// By least squares, with each pixel's multiple held within bounds.
static float mean_multiple(Points points)
{
    double sum = 0, weight = 1e-9;
    for (const Point *point = points.items; point < points.items + points.count; point++) {
        double trust = point->weight * min_float(point->size * point->size / point->noise2, 400);
        sum += trust * clamp_float(point->along / max_float(point->size, 1e-6f), -4, 4);
        weight += trust;
    }
    return (float)(sum / weight);
}

static Fit better(Fit a, Fit b)
{
    return b.evidence > a.evidence ? b : a;
}

static Fit best_fit(Points points, float tint)
{
    static const float spreads[] = {0.015f, 0.05f, 0.15f, 0.5f, 1.5f};
    Fit best = {0};
    float mean = mean_multiple(points);
    for (int i = 0; i < COUNT_OF(spreads); i++) {
        best = better(best, fit_of(points, (Mistake){mean, spreads[i], 0.98f, tint}));
        best = better(best, fit_of(points, (Mistake){0, spreads[i], 0.6f, tint}));
    }
    return best;
}

// In the shade any amount may be wrong. Outside it, some of the light is lost in a part of the pixels.
static Fit shadow_fit(Points points, Arena *arena)
{
    Points zones[2] = {0};
    for (int i = 0; i < points.count; i++)
        ARRAY_PUSH(arena, &zones[points.items[i].is_shaded], points.items[i]);
    Fit lit = {0}, shaded = {0};
    for (int step = 0; step < 3; step++) {
        float share = (const float[]){0.01f, 0.06f, 0.3f}[step];
        lit = better(lit, fit_of(zones[0], (Mistake){-0.45f, 0.3f, share, same_color}));
        shaded = better(shaded, fit_of(zones[1], (Mistake){0, 0.3f, 3 * share, same_color}));
    }
    lit = better(lit, fit_of(zones[0], (Mistake){-0.25f, 0.15f, 0.75f, same_color})); // filtered acne
    shaded = better(shaded, fit_of(zones[1], (Mistake){mean_multiple(zones[1]), 0.1f, 0.9f, same_color}));
    return (Fit){lit.evidence + shaded.evidence, lit.accounted + shaded.accounted};
}

static void judge_term(const Diagnosis *diagnosis, Term *term)
{
    arena_reset(diagnosis->scratch);
    Points points = {0};
    double wrong = 1e-9;
    for (int i = 0, step = 1 + diagnosis->pixels.count / MOST_PIXELS; i < diagnosis->pixels.count; i += step) {
        Point point =
            point_of(&diagnosis->pixels.items[i], term->part + 3 * i, term->shade ? term->shade + 3 * i : NULL);
        wrong += point.is_wrong ? point.weight : 0;
        if (point.size >= 0.02f && isfinite(point.size + point.along + point.across2 + point.noise2))
            ARRAY_PUSH(diagnosis->scratch, &points, point);
    }
    Fit fit = term->kind == TERM_SHADOW ? shadow_fit(points, diagnosis->scratch)
                                        : best_fit(points, term->kind == TERM_LIGHT ? same_color : any_color);
    term->evidence = fit.evidence - (term->is_fitted ? wrong : 0);
    term->share = (float)(fit.accounted / wrong);
}

void terms_rank(const Diagnosis *diagnosis, Terms terms)
{
    for (int i = 0; i < terms.count; i++) {
        judge_term(diagnosis, &terms.items[i]);
        Term term = terms.items[i];
        int place = i;
        for (; place > 0 && terms.items[place - 1].evidence < term.evidence; place--)
            terms.items[place] = terms.items[place - 1];
        terms.items[place] = term;
    }
}
