#include "judge/shader_lines.h"

#include "base/embedded.h"
#include "judge/lint/lint.h"
#include "render/tolerance/errors.h"

// Fewer unstable pixels are mere ties at a threshold, for which lint names no line.
enum { FEWEST_WITH_A_LINE = 16 };

void count_unstable(const PassCheck *check, Verdict *verdict)
{
    size_t count = image_pixel_count(&check->test);
    for (size_t at = 0; check->tolerance->pose->faults && at < count; at++)
        verdict->unstable += pixel_is_unstable(check->interval, at) && !(check->excused && check->excused[at]);
    verdict->is_too_unstable = 100 * verdict->unstable > MOST_UNSTABLE_PERCENT * ((int64_t)count - verdict->left_out);
}

static void add_lines(const Lint *lint, Verdict *verdict, Arena *arena)
{
    int64_t wrong[UINT8_MAX + 1] = {0};
    for (size_t at = 0; verdict->excess && at < image_pixel_count(&verdict->reference); at++)
        wrong[lint->marks[at]] += verdict->excess[at] > 0;
    for (int i = 0; i < lint->findings.count; i++) {
        const Finding *finding = &lint->findings.items[i];
        ShaderLine line = {finding->file, finding->line, finding->message, finding->pixels};
        if (finding->kind != EFFECT_UNDEFINED && verdict->unstable)
            ARRAY_PUSH(arena, &verdict->unstable_lines, line);
        line.pixels = wrong[i + 1];
        if (finding->kind == EFFECT_UNDEFINED && line.pixels)
            ARRAY_PUSH(arena, &verdict->undefined_lines, line);
    }
}

// A line that owns most wrong pixels is the cause, unless a slip explains more.
static void add_cause(Verdict *verdict, Arena *arena)
{
    for (int i = 0; i < verdict->undefined_lines.count; i++) {
        const ShaderLine *line = &verdict->undefined_lines.items[i];
        float share = (float)line->pixels / (float)verdict->outside;
        if (share < 0.5f || (verdict->slips.count && strcmp(verdict->slips.items->name, "blank") != 0 &&
                             verdict->slips.items->share > share + 0.02f))
            continue;
        Slips slips = {0};
        const char *text = arena_printf(arena, "%s:%d: %s", line->file, line->line, line->message);
        ARRAY_PUSH(arena, &slips, (Slip){"undefined", text, share});
        for (int k = 0; k < verdict->slips.count; k++)
            ARRAY_PUSH(arena, &slips, verdict->slips.items[k]);
        verdict->slips = slips;
    }
}

// A built-in preset has been through lint already.
static bool has_users_shaders(const Pose *pose)
{
    const char *engine = pose->engine.shader.file;
    bool found = pose->shader.file || pose->post.effect_count || (engine && !path_is_built_in(engine));
    for (int i = 0; i < pose->material_count; i++)
        found |= pose->materials[i].shader.file != NULL;
    return found;
}

void name_shader_lines(const Pose *pose, Passes passes, Verdict verdicts[PASS_COUNT], Arena *arena)
{
    unsigned kinds = 0;
    for (Pass pass = 0; pose->faults && pass < PASS_COUNT; pass++)
        if (passes & PASS_BIT(pass)) {
            kinds |= verdicts[pass].unstable >= FEWEST_WITH_A_LINE ? 1 << EFFECT_ERRORS | 1 << EFFECT_HALVES : 0;
            kinds |= verdicts[pass].excess && has_users_shaders(pose) ? 1 << EFFECT_UNDEFINED : 0;
        }
    if (!kinds)
        return;
    Lint lint = lint_pose(pose, kinds, arena, NEW(arena, Report, 1));
    for (Pass pass = 0; pass < PASS_COUNT; pass++)
        if (passes & PASS_BIT(pass)) {
            add_lines(&lint, &verdicts[pass], arena);
            add_cause(&verdicts[pass], arena);
        }
}
