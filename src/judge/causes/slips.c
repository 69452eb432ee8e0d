// Naming the cause of a failure: each classic slip is made on purpose, to see whether it gives the capture.
#include "image/srgb.h"
#include "judge/causes/term_fit.h"
#include "math/portable.h"
#include <string.h>

enum { MOST_SLIPS = 3, MOST_DOUBTED = 3 };

static float decoded(float code)
{
    return (float)srgb_to_linear(code);
}

static float encoded(float code)
{
    return (float)srgb_from_linear(code);
}

static float plain_power(float code)
{
    return (float)portable_pow(srgb_to_linear(code), 1 / 2.2);
}

static const int orders[][3] = {{2, 1, 0}, {1, 0, 2}, {0, 2, 1}, {1, 2, 0}, {2, 0, 1}};

// Slips that befall a finished picture.
static const struct {
    Guess guess;
    const char *name, *text;
} picture_slips[] = {
    {{.flips = true}, "flipped", "the picture is flipped upside down"},
    {{.mirrors = true}, "flipped", "the picture is flipped left to right"},
    {{.mirrors = true, .flips = true}, "flipped", "the picture is flipped both ways"},
    {{.channels = orders[0]}, "channels_swapped", "the red and blue channels are swapped"},
    {{.channels = orders[1]}, "channels_swapped", "the red and green channels are swapped"},
    {{.channels = orders[2]}, "channels_swapped", "the green and blue channels are swapped"},
    {{.channels = orders[3]}, "channels_swapped", "the channels are swapped to GBR"},
    {{.channels = orders[4]}, "channels_swapped", "the channels are swapped to BRG"},
    {{.curve = decoded}, "gamma_missing", "gamma is missing: linear light was not sRGB-encoded"},
    {{.curve = encoded}, "gamma_doubled", "gamma is doubled: it was sRGB-encoded once too often"},
    {{.curve = plain_power}, "gamma_power", "gamma is a plain power of 2.2, not the sRGB curve"},
};

// Reading a target back often brings a flip and a slip in the values together.
static void try_picture_slips(Diagnosis *diagnosis, bool flips, Causes *causes)
{
    for (int i = 0; i < COUNT_OF(picture_slips); i++) {
        Guess guess = picture_slips[i].guess;
        if ((guess.curve && diagnosis->check->scale.curve != CURVE_SRGB) || (flips && (guess.flips || guess.mirrors)))
            continue;
        guess.flips |= flips;
        Slip slip = {flips ? "flipped" : picture_slips[i].name,
                     arena_printf(diagnosis->arena, "%s%s", flips ? "the picture is flipped upside down, and " : "",
                                  picture_slips[i].text)};
        slip.share = diagnosis_try(diagnosis, guess, slip.name, slip.text);
        if (!guess.curve && slip.share > max_float(causes->outer.share + 0.02f, 0.5f))
            causes->outer = slip, causes->undo = guess;
    }
}

static bool is_blank(const Image *codes)
{
    const Color *first = codes->colors;
    for (const Color *c = first; c < first + image_pixel_count(codes); c++)
        if (c->r != first->r || c->g != first->g || c->b != first->b)
            return false;
    return true;
}

// Many a slip would explain an empty picture. Only one that accounts for all of it is worth adding.
static Slips slips_of_blank(Diagnosis *diagnosis)
{
    Slips named = {0};
    ARRAY_PUSH(diagnosis->arena, &named,
               (Slip){"blank", "the picture is blank: one flat colour, with nothing drawn", 1});
    try_shader_slips(diagnosis);
    if (diagnosis_is_solved(diagnosis)) {
        ARRAY_PUSH(diagnosis->arena, &named, diagnosis->slips.items[diagnosis->slips.count - 1]);
        return named;
    }
    diagnosis->slips.count = 0;
    try_suspects(diagnosis);
    if (diagnosis_is_solved(diagnosis) && strcmp(diagnosis->slips.items[0].name, "object_missing") == 0)
        ARRAY_PUSH(diagnosis->arena, &named, diagnosis->slips.items[0]);
    return named;
}

static float share_of(Slips slips)
{
    float share = 0;
    for (int i = 0; i < slips.count; i++)
        share += slips.items[i].share;
    return share;
}

// Of two that fit alike, the one tried first is the simpler. Others are named only while error is left for them.
static Slips best_slips(Diagnosis *diagnosis)
{
    Slips fitting = diagnosis->slips, named = {0};
    fitting.items = arena_copy(diagnosis->arena, fitting.items, (size_t)fitting.count, sizeof(Slip));
    while (named.count < min_int(fitting.count, MOST_SLIPS) && share_of(named) < 0.75f) {
        Slip *best = fitting.items;
        for (Slip *slip = best; slip < fitting.items + fitting.count; slip++)
            best = slip->share > best->share + 0.02f ? slip : best;
        ARRAY_PUSH(diagnosis->arena, &named, *best);
        best->share = -1;
    }
    if (diagnosis_is_solved(diagnosis))
        return named;
    Slips together = slips_combined(diagnosis, named.count ? named.items[0].share : 0);
    return together.count && (together.count > 1 || !named.count) ? together : named;
}

// The names of the likeliest few.
static Strings doubted(Terms ranked, Arena *arena)
{
    Strings names = {0};
    for (int i = 0; i < ranked.count && names.count < MOST_DOUBTED; i++)
        if (ranked.items[i].evidence > 0.6 * ranked.items[0].evidence && !strings_have(names, ranked.items[i].name))
            ARRAY_PUSH(arena, &names, ranked.items[i].name);
    return names;
}

// It names the next too, if the picture can hardly tell them apart.
static Slip term_in_words(Terms ranked, Arena *arena)
{
    const Term *best = ranked.items;
    if (!ranked.count || best->share < 0.6f)
        return (Slip){0};
    const Term *next = best;
    while (next < best + ranked.count && strcmp(next->name, best->name) == 0)
        next++;
    bool is_close = next < best + ranked.count && next->evidence > 0.97 * best->evidence;
    return (Slip){best->name, is_close ? arena_printf(arena, "%s; or else %s", best->text, next->text) : best->text,
                  best->share};
}

// Cheap and likely causes come first, and nothing more is drawn once one explains all.
static void try_known_slips(Diagnosis *diagnosis, const bool *deformed)
{
    try_frame_slips(diagnosis);
    try_conventions(diagnosis);
    try_shader_slips(diagnosis);
    if (!diagnosis_is_solved(diagnosis))
        try_suspects(diagnosis);
    if (deformed)
        try_skin_slips(diagnosis);
}

// Most failures have one cause, which a first look shows. Shaders' slips are fitted in steps, and have no such look.
static void try_known_slips_in_haste(Diagnosis *diagnosis, const bool *deformed)
{
    if (diagnosis_is_solved(diagnosis) || !diagnosis->first_tiles || diagnosis->tolerance->pose->faults)
        return;
    Diagnosis hasty = *diagnosis;
    hasty.is_hasty = true;
    hasty.slips.items = arena_copy(hasty.arena, hasty.slips.items, (size_t)hasty.slips.capacity, sizeof(Slip));
    try_known_slips(&hasty, deformed);
    if (diagnosis_is_solved(&hasty))
        diagnosis->slips = hasty.slips;
}

static void find_term(Diagnosis *diagnosis, const bool *deformed, Causes *causes)
{
    if (deformed && outlines_are_deformed(diagnosis, deformed)) {
        causes->term = (Slip){"skinning", "skinned or morphed meshes have another shape", 1};
        return;
    }
    const PassInfo *pass = &pass_info[diagnosis->check->pass];
    if (!(pass->traits & IS_LIT))
        return;
    Terms terms = terms_survey(diagnosis, deformed);
    if (!diagnosis_is_solved(diagnosis)) {
        diagnosis_expect(diagnosis, best_slips(diagnosis));
        terms_rank(diagnosis, terms);
        try_formulas(diagnosis, doubted(terms, diagnosis->arena));
    }
    causes->slips = best_slips(diagnosis);
    if (share_of(causes->slips) > ALL_EXPLAINED)
        return;
    diagnosis_expect(diagnosis, causes->slips);
    terms_rank(diagnosis, terms);
    causes->term = term_in_words(terms, diagnosis->arena);
}

// Whether the causes so far are those that one would find between two sound engines.
static bool smells_of_an_engine(const Causes *causes)
{
    static const char ways[] = "gamma_power brightness samples_mirrored blend_space clear_color aces_gain falloff "
                               "spot_cone multiple_scattering burley_diffuse ambient_reflected";
    for (int i = 0; i < causes->slips.count; i++)
        if (causes->slips.items[i].share > WELL_EXPLAINED && !strstr(ways, causes->slips.items[i].name))
            return false;
    return true;
}

Causes causes_find(const Tolerance *tolerance, const PassCheck *check, const Verdict *verdict,
                   const LoadRequest *request, Arena *arena)
{
    Diagnosis diagnosis = diagnosis_open(tolerance, check, verdict, arena);
    if (is_blank(&check->test) && !is_blank(&check->interval->exact))
        return (Causes){slips_of_blank(&diagnosis)};
    Causes causes = {0};
    for (int flips = 0; flips < 2 && !diagnosis_is_solved(&diagnosis); flips++)
        try_picture_slips(&diagnosis, flips, &causes);
    if (diagnosis_is_solved(&diagnosis))
        causes.outer = (Slip){0};
    if (causes.outer.name)
        return causes;
    const bool *deformed = deformed_objects(&diagnosis);
    try_known_slips_in_haste(&diagnosis, deformed);
    if (!diagnosis_is_solved(&diagnosis))
        try_known_slips(&diagnosis, deformed);
    causes.slips = best_slips(&diagnosis);
    if (share_of(causes.slips) <= ALL_EXPLAINED)
        find_term(&diagnosis, deformed, &causes);
    diagnosis.is_hasty = diagnosis_is_solved(&diagnosis); // a preset must then do as well to be worth naming
    if (request && !tolerance->pose->engine.preset && check->pass == PASS_COLOR && smells_of_an_engine(&causes))
        causes.engine = likeliest_engine(&diagnosis, request);
    return causes;
}
