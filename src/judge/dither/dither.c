#include "judge/dither/dither.h"

#include "judge/altered.h"
#include "judge/dither/means.h"
#include "judge/dither/range.h"
#include "scene/scene.h"

// Looks where our own dither is the odd one out, and only a copy of it would agree. True too if it is nowhere.
// Another dither is brighter where ours is too dark, and darker where ours is too bright. A mistake in shading leans
// the same way in both places, and so cancels.
static bool shares_our_dither(const PassCheck *check, const Image *reseeded, const Image *sorted)
{
    const Image *exact = &check->interval->exact;
    double oddness[2] = {0}, disagreement[2] = {0};
    for (size_t at = 0; at < image_pixel_count(&check->test); at++)
        for (int channel = 0; channel < 3; channel++) {
            float other = change_at(check, reseeded, exact, at, channel),
                  limit = change_at(check, sorted, exact, at, channel),
                  test = change_at(check, &check->test, exact, at, channel);
            float odd = other * limit > 0 ? min_float(fabsf(other), fabsf(limit)) : 0;
            bool is_too_dark = other > 0;
            oddness[is_too_dark] += odd;
            disagreement[is_too_dark] += clamp_float(is_too_dark ? test : -test, -odd, odd);
        }
    double share = 0;
    for (int side = 0; side < 2; side++)
        share += oddness[side] > 0 ? disagreement[side] / oddness[side] / 2 : 0;
    return share <= 0.2;
}

// A coarse shadow map has few texels, and by chance those where ours is the odd one out may cancel. A copy of our
// dither is also much nearer to it than another seed is.
static bool is_near_our_dither(const PassCheck *check, const Image *reseeded)
{
    const Image *exact = &check->interval->exact;
    double of_other = 0, of_test = 0;
    for (size_t at = 0; at < image_pixel_count(&check->test); at++)
        for (int channel = 0; channel < 3; channel++) {
            float other = fabsf(change_at(check, reseeded, exact, at, channel));
            of_other += other;
            of_test += min_float(fabsf(change_at(check, &check->test, exact, at, channel)), other);
        }
    return of_test <= 0.3 * of_other;
}

// Where a frame has dither.
typedef struct {
    bool in_view, in_shadows;
} Dithers;

static Dithers dithers_of(const Pose *pose)
{
    bool has_shadows = false;
    for (int i = 0; i < pose->light_count; i++)
        has_shadows |= pose->lights[i].shadow != NULL;
    Dithers dithers = {0};
    for (int i = 0; i < pose->draw_count; i++) {
        const Material *material = &pose->materials[pose->draws[i].material];
        bool is_dithered = material->alpha_mode == ALPHA_DITHER;
        dithers.in_view |= is_dithered;
        dithers.in_shadows |= (is_dithered || material_blends(material)) && material->cast_shadow && has_shadows;
    }
    return dithers;
}

bool pose_has_dither(const Pose *pose)
{
    Dithers dithers = dithers_of(pose);
    return dithers.in_view || dithers.in_shadows;
}

// The codes last until the next drawing.
static void draw_varied(const Tolerance *tolerance, Variation variation, bool is_sorted, Image codes[PASS_COUNT],
                        Arena *arena)
{
    Altered copy = altered_from(tolerance->pose, arena);
    for (Material *material = copy.materials; material < copy.materials + copy.pose.material_count; material++) {
        material->alpha_cutoff += variation.alpha_shift; // so that masks stay as they are
        if (material->alpha_mode == ALPHA_DITHER && is_sorted)
            material->alpha_mode = ALPHA_SORTED;
    }
    tolerance_draw(tolerance, &copy.pose, &variation, tolerance->passes, NULL, codes);
}

// One of the drawings that means.h lists.
static void draw(const Tolerance *tolerance, int drawn, Image codes[PASS_COUNT], Arena *arena)
{
    bool is_extreme = drawn >= DRAWN_EXTREME, is_speckled = !is_extreme && drawn >= DRAWN_SPECKLED;
    float shift = is_extreme    ? (drawn == DRAWN_EXTREME ? -1 : 1)
                  : is_speckled ? (drawn < DRAWN_SPECKLED + SPECKLED_COUNT / 2 ? 0.4f : -0.4f)
                                : 0;
    Variation variation = {.alpha_shift = shift, .dither_seed = 0x9e3779b9 * (uint32_t)(drawn + 1)};
    if (drawn > DRAWN_EXTREME) { // a texel at a caster's edge is dithered if a GPU covers it
        int step = SUBPIXELS >> tolerance->pose->scene->test.profile.subpixel_bits;
        variation.caster_y = drawn % 2 ? step : -step;
        variation.caster_x = 2 * variation.caster_y;
    }
    draw_varied(tolerance, variation, drawn < DRAWN_DITHERED || is_speckled, codes, arena);
}

// One rare texel of shadow flips a whole patch of pixels, so the ranges spare all that dithered shadows could change.
static void spare_shadows(const Tolerance *tolerance, PassCheck **ranges, const Image *bases, Arena *arena)
{
    Image codes[PASS_COUNT];
    for (int shift = -1; shift <= 1; shift += 2) {
        draw_varied(tolerance, (Variation){.alpha_shift = (float)shift}, true, codes, arena);
        for (Pass pass = 0; pass < PASS_COUNT; pass++)
            if (ranges[pass])
                range_spare(ranges[pass], &codes[pass], &bases[pass]);
    }
}

// The pixels that no dither reaches may still need the further variations, which the noise has kept from them so far.
static void settle(const Tolerance *tolerance, PassCheck *check, const Means *means, Arena *arena)
{
    means_overrule(means);
    if (check->means_are_wrong || !pass_check_is_close(check) || pass_check_passes(check))
        return;
    int tile_count = tile_count_of(check->test.width, check->test.height);
    bool *tiles = NEW(arena, bool, tile_count);
    for (int tile = 0; tile < tile_count; tile++)
        tiles[tile] = check->tiles[tile].outside > 0;
    Tolerance own = *tolerance; // each pass goes through them by itself
    own.passes = PASS_BIT(check->pass);
    while (tolerance_widen(&own, tiles, true))
        continue;
    pass_check_measure(check, tiles);
    means_overrule(means);
}

void dither_recheck(const Tolerance *tolerance, PassCheck *checks, int count, Arena *arena)
{
    Dithers dithers = dithers_of(tolerance->pose);
    if (!dithers.in_view && !dithers.in_shadows)
        return;
    Image bases[PASS_COUNT], codes[PASS_COUNT];
    draw(tolerance, DRAWN_SORTED, bases, arena);
    for (Image *base = bases; base < bases + PASS_COUNT; base++)
        if (tolerance->passes & PASS_BIT(base - bases))
            base->colors = arena_copy(arena, base->colors, image_pixel_count(base), sizeof(Color));

    Means *means[PASS_COUNT] = {0};
    PassCheck *ranges[PASS_COUNT] = {0};
    bool any = false;
    draw(tolerance, DRAWN_DITHERED, codes, arena);
    for (PassCheck *check = checks; check < checks + count; check++) {
        Pass pass = check->pass;
        if (pass_check_passes(check))
            continue;
        bool is_ours = shares_our_dither(check, &codes[pass], &bases[pass]) &&
                       (!dithers.in_shadows || is_near_our_dither(check, &codes[pass]));
        // Even with our dither a few samples flip, and then show what none of their neighbours does.
        if (is_ours && !pass_check_is_close(check))
            continue;
        means[pass] = means_begin(check, &bases[pass], arena);
        means_add(means[pass], DRAWN_DITHERED, &codes[pass]);
        ranges[pass] = range_begin(check, arena);
        range_add(ranges[pass], &bases[pass]);
        any = true;
    }
    if (any && dithers.in_shadows)
        spare_shadows(tolerance, ranges, bases, arena);
    for (int drawn = DRAWN_SORTED + 1; any && drawn < DRAWN_TEST; drawn++) {
        bool is_sorted = drawn < DRAWN_DITHERED || (drawn >= DRAWN_SPECKLED && drawn < DRAWN_EXTREME);
        if (drawn == DRAWN_DITHERED || (is_sorted && !dithers.in_shadows)) // added above, or just like the base
            continue;
        draw(tolerance, drawn, codes, arena);
        for (Pass pass = 0; pass < PASS_COUNT; pass++)
            if (means[pass]) {
                means_add(means[pass], drawn, &codes[pass]);
                if (drawn < DRAWN_EXTREME) // the extremes show surfaces that have no alpha at all
                    range_add(ranges[pass], &codes[pass]);
            }
    }
    for (PassCheck *check = checks; check < checks + count; check++)
        if (means[check->pass]) {
            means_judge(means[check->pass], arena);
            settle(tolerance, check, means[check->pass], arena);
            if (pass_check_passes(check))
                range_judge(ranges[check->pass], check, arena);
        }
}
