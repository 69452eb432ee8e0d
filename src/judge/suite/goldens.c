#include "judge/suite/golden_causes.h"

#include "image/convert.h"
#include "image/formats/png.h"
#include "image/read.h"
#include "image/write.h"
#include "judge/causes/blame.h"
#include "judge/suite/origin.h"
#include "render/render.h"
#include <string.h>

static bool write_golden(SceneRun *run, const char *path, const Image *drawn)
{
    Image marked = *drawn;
    marked.comment = origin_comment(&run->loaded, run->scratch);
    if (drawn->format == PIXEL_FLOAT)
        return image_write(path, &marked, run->scratch, &run->report);
    Bytes png = png_encode(&marked, PNG_SMALL, run->scratch);
    return file_write(path, &png, 1, &run->report);
}

// Why there is no golden to show beside the picture, or NULL.
static const char *read_golden(const char *path, const Image *drawn, Arena *arena, Image *golden)
{
    Report report = {0};
    if (!file_exists(path))
        return arena_printf(arena, "the golden %s is missing", path);
    if (!image_read(path, arena, golden, &report))
        return arena_printf(arena, "the golden cannot be read: %.*s", (int)strcspn(report.text, "\n"), report.text);
    if (drawn->format == PIXEL_BYTE)
        *golden = image_to_bytes(golden, true, arena);
    return golden->format == drawn->format ? NULL : "the golden does not hold floats";
}

// NULL if there is no difference.
static const char *difference_in_words(const Image *golden, const Image *drawn, Arena *arena)
{
    if (!images_match_in_size(golden, drawn))
        return arena_printf(arena, "the golden's size is %dx%d, but the scene's is %dx%d", golden->width,
                            golden->height, drawn->width, drawn->height);
    int64_t differing = compare_values(golden, drawn, arena).pixels_differing;
    return differing ? arena_printf(arena, "%s changed from the golden", pixel_share(differing, drawn, arena)) : NULL;
}

static void check_golden(SceneRun *run, const Pose *pose, Pass pass, const Image *drawn)
{
    const Suite *suite = run->suite;
    const char *name = picture_name(run, pose->time, pass), *extension = drawn->format == PIXEL_BYTE ? "png" : "exr";
    const char *path = path_join(suite->golden, arena_printf(run->scratch, "%s.%s", name, extension), run->scratch);
    Golden golden = {0};
    const char *fault = read_golden(path, drawn, run->scratch, &golden.image);
    const char *summary = fault ? fault : difference_in_words(&golden.image, drawn, run->scratch);
    bool differs = summary && !fault, is_new = fault && !file_exists(path);
    if (differs)
        file_read(path, run->scratch, &golden.file, &(Report){0});
    Outcome outcome = !summary ? OUTCOME_PASSED : suite->update ? OUTCOME_UPDATED : OUTCOME_FAILED;
    if (outcome == OUTCOME_UPDATED && is_new)
        summary = arena_printf(run->scratch, "%s is new", path);
    if (outcome == OUTCOME_UPDATED && !write_golden(run, path, drawn))
        return;

    Result *result = scene_run_add(run, pose->time, pass, outcome, summary);
    if (differs) {
        bool lines_up = images_match_in_size(&golden.image, drawn);
        const float *changes = lines_up ? compare_changes(&golden.image, drawn, run->scratch) : NULL;
        golden_explain(run, result, pose, pass, &golden, drawn, changes);
        result_illustrate(run, result, pass, &golden.image, drawn, changes);
    } else {
        result->kind = !fault ? NULL : is_new ? "there was no golden" : "the golden is damaged";
        result_illustrate(run, result, pass, drawn, NULL, NULL);
    }
    if (outcome == OUTCOME_FAILED)
        result_offer_to_accept(run, result);
}

void check_goldens(SceneRun *run, double time, Passes passes)
{
    RenderRequest request = {.time = time,
                             .as_floats = passes & UNBOUNDED_PASSES,
                             .as_bytes = passes & ~UNBOUNDED_PASSES,
                             .report = &run->report};
    Rendering rendering = render_scene(run->scene, &request, run->scratch);
    for (Pass pass = 0; pass < PASS_COUNT && !run->report.error_count; pass++)
        if (passes & PASS_BIT(pass))
            check_golden(run, rendering.pose, pass,
                         UNBOUNDED_PASSES & PASS_BIT(pass) ? &rendering.floats[pass] : &rendering.bytes[pass]);
}
