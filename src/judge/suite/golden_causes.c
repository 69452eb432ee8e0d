#include "judge/suite/golden_causes.h"

#include "judge/causes/blame.h"
#include "judge/causes/worst.h"
#include "judge/suite/origin.h"
#include "judge/suite/upgrades.h"

enum { MOST_LISTED = 6, FEWEST_TO_GUESS_BY = 32 };

typedef enum { UNLIKELY, POSSIBLE, LIKELY, CERTAIN } Odds;

static bool is_blamed(Culprits culprits, const char *name, Arena *arena)
{
    const char *by_number = arena_printf(arena, "objects.%s", name);
    for (int i = 0; i < culprits.count; i++)
        if (strcmp(culprits.items[i].name, name) == 0 || strcmp(culprits.items[i].name, by_number) == 0)
            return true;
    return false;
}

// That this change is what shows in the picture. An update leaves a golden alone while its pixels stay, so some
// changes since it was stored may have done nothing.
static Odds odds_of(const Change *change, const Blame *blame, Pass pass, Arena *arena)
{
    const char *section = change->section;
    bool is_object = strcmp(section, "objects") == 0;
    if (strcmp(section, "camera") == 0 || strcmp(section, "image") == 0)
        return CERTAIN;
    if ((is_object || strcmp(section, "materials") == 0) && change->name) {
        if (strcmp(change->verb, "removed") == 0)
            return is_object ? POSSIBLE : UNLIKELY;
        return is_blamed(is_object ? blame->objects : blame->materials, change->name, arena) ? LIKELY : UNLIKELY;
    }
    if (strcmp(section, "post") == 0)
        return pass == PASS_COLOR ? POSSIBLE : UNLIKELY;
    if (strstr("lights ambient environment probes fog", section))
        return pass_info[pass].traits & IS_LIT || pass == PASS_SHADOW || pass == PASS_CASCADE ? POSSIBLE : UNLIKELY;
    return strcmp(section, "touchstone") == 0 ? UNLIKELY : POSSIBLE;
}

// The likeliest is the cause.
static void list_changes(SceneRun *run, Result *result, Text *details, Changes changes, const Blame *blame, Pass pass)
{
    int listed = 0;
    for (int odds = CERTAIN; odds >= UNLIKELY; odds--)
        for (const Change *it = changes.items; it < changes.items + changes.count && listed < MOST_LISTED; it++) {
            if ((int)odds_of(it, blame, pass, run->scratch) != odds)
                continue;
            text_printf(details, "%s: %s\n", listed ? "also changed" : "cause", it->text);
            if (listed++)
                continue;
            result->cause = arena_printf(run->kept, "%s", it->text);
            result->kind = arena_printf(run->kept, "%s %s", it->section, it->verb);
        }
    if (changes.count > listed)
        text_printf(details, "also changed: %d more\n", changes.count - listed);
}

static float brightness_at(const Image *picture, size_t at)
{
    if (picture->format == PIXEL_FLOAT)
        return picture->colors[at].r + picture->colors[at].g + picture->colors[at].b;
    return (float)(picture->bytes[4 * at] + picture->bytes[4 * at + 1] + picture->bytes[4 * at + 2]);
}

// 1 if nearly all that has changed is brighter now, -1 if darker, and else 0.
static int drift_of(const Image *golden, const Image *drawn)
{
    int64_t brighter = 0, darker = 0;
    for (size_t at = 0; at < image_pixel_count(drawn); at++) {
        brighter += brightness_at(drawn, at) > brightness_at(golden, at);
        darker += brightness_at(drawn, at) < brightness_at(golden, at);
    }
    return (brighter > 9 * darker) - (darker > 9 * brighter);
}

// For a golden that does not say what it was drawn from. What is gone cannot be drawn to try it, so this goes by where
// the change lies, and which way it goes.
static void guess_from_pixels(SceneRun *run, Result *result, const Blame *blame, int drift)
{
    int64_t wrong = 0;
    Culprit sky = {0}, first = blame->materials.items[0], object = blame->objects.items[0];
    for (const Culprit *it = blame->materials.items; it < blame->materials.items + blame->materials.count; it++) {
        wrong += it->wrong;
        sky = it->id ? sky : *it;
    }
    if (wrong < FEWEST_TO_GUESS_BY)
        return;
    const char *way = drift > 0 ? "brighter" : "darker", *cause = NULL;
    if (drift && sky.wrong > 9 * sky.shown / 10 && sky.wrong < 9 * wrong / 10) {
        result->kind = cause = arena_printf(run->kept, "the whole picture is %s, as when the exposure changes", way);
    } else if (first.id && first.wrong > 19 * wrong / 20) {
        result->kind = "one material looks different";
        cause =
            arena_printf(run->kept, "the material %s %s%s", first.name, drift ? "is " : "looks different",
                         drift ? arena_printf(run->scratch, "%s, by its own values or by the light on it", way) : "");
    } else if (drift && sky.wrong < wrong / 4) {
        result->kind = cause = arena_printf(run->kept, "several materials are %s, as when a light is %s", way,
                                            drift > 0 ? "added or raised" : "removed or dimmed");
    } else if (object.id && object.wrong > 9 * object.shown / 10 && object.wrong > wrong / 3 &&
               blame->objects.count > 1 && blame->objects.items[1].wrong < blame->objects.items[1].shown / 2) {
        result->kind = "objects are new or have moved";
        cause = arena_printf(run->kept, "the object %s seems new, or has moved", object.name);
    }
    result->cause = cause;
}

void golden_explain(SceneRun *run, Result *result, const Pose *pose, Pass pass, const Golden *golden,
                    const Image *drawn, const float *changes)
{
    Text details = {.arena = run->kept}, upgrades = {.arena = run->scratch};
    Blame blame = changes ? blame_pixels(pose, pass, changes, run->scratch, run->scratch) : (Blame){0};
    list_changes(run, result, &details, origin_changes(golden->file, &run->loaded, run->scratch), &blame, pass);
    if (!changes) {
        result->cause = result->kind = "the size has changed";
        result->details = details.data;
        return;
    }
    upgrades_explain(&upgrades, golden->file, &run->loaded, pose, pass, run->scratch);
    if (!result->cause && pass != PASS_TOLERANCE)
        guess_from_pixels(run, result, &blame, pass_info[pass].traits & IS_LIT ? drift_of(&golden->image, drawn) : 0);
    if (result->cause && !details.length)
        text_printf(&details, "cause: %s\n", result->cause);
    if (result->cause)
        result->summary = arena_printf(run->kept, "%s: %s", result->summary, result->cause);
    else if (upgrades.length)
        result->kind = "touchstone has changed since 1.0";
    text_add(&details, text_string(&upgrades));
    blame_print(&details, &blame);
    size_t worst = worst_pixel(changes, golden->image.width, golden->image.height, run->scratch);
    result->worst_x = (int)(worst % golden->image.width);
    result->worst_y = (int)(worst / golden->image.width);
    text_printf(&details, "worst pixel: %d %d\n", result->worst_x, result->worst_y);
    result->details = details.data;
}
