#include "judge/suite/scene_run.h"

#include "base/overwrite.h"
#include "export/export.h"
#include "json/number.h"
#include "judge/verdict.h"

// One pass of one frame, as the back end gave it.
typedef struct {
    BackendRun run;
    Capture capture;
} Delivery;

static const char *extension_for(const Suite *suite, Pass pass)
{
    bool is_bytes = pass == PASS_COLOR || pass_info[pass].traits & DATA_IN_ALPHA;
    return suite->raw[pass].format ? "raw" : is_bytes ? "png" : "pfm";
}

const char *capture_path(const SceneRun *run, const char *folder, double time, Pass pass)
{
    const char *stem = path_join(folder, picture_name(run, time, pass), run->scratch);
    return arena_printf(run->scratch, "%s.%s", stem, extension_for(run->suite, pass));
}

// Which file of a folder of pictures is this one.
static const char *find_picture(const SceneRun *run, const char *stem, Pass pass, const char **fault)
{
    static const char *const ordinary[] = {"png", "pfm", "exr", "tga", "bmp", NULL}, *const dumps[] = {"raw", "bin",
                                                                                                       NULL};
    const char *found = NULL;
    for (const char *const *extension = run->suite->raw[pass].format ? dumps : ordinary; *extension; extension++) {
        const char *path = arena_printf(run->scratch, "%s.%s", stem, *extension);
        if (file_exists(path) && found)
            *fault = arena_printf(run->scratch, "both %s and %s exist: remove the older", found, path);
        found = file_exists(path) ? path : found;
    }
    if (!found)
        *fault = arena_printf(run->scratch, "the picture %s.%s is missing", stem, extension_for(run->suite, pass));
    return found;
}

static Delivery take_delivery(SceneRun *run, const Pose *pose, Pass pass, const char *folder, const char *exported)
{
    const Suite *suite = run->suite;
    Arena *arena = run->scratch;
    const char *path;
    Delivery delivery = {0};
    if (suite->backend) {
        path = capture_path(run, folder, pose->time, pass);
        if (!file_discard(path, &any_contents, &run->report))
            return (Delivery){.run.fault = "its picture may not be written"};
        NumberText time = json_number_text(pose->time);
        const char *values[SLOT_COUNT] = {[SLOT_SCENE] = run->path,
                                          [SLOT_OUT] = path,
                                          [SLOT_TIME] = time.text,
                                          [SLOT_PASS] = pass_names[pass],
                                          [SLOT_EXPORT] = exported,
                                          [SLOT_WIDTH] = arena_printf(arena, "%d", pose->image.width),
                                          [SLOT_HEIGHT] = arena_printf(arena, "%d", pose->image.height)};
        if (pass != PASS_COLOR && !suite->backend->uses[SLOT_PASS] && !suite->passes)
            delivery.run = (BackendRun){"the back end's command has no {pass}", .skipped = true};
        else
            delivery.run = backend_run(suite->backend, values, suite->timeout, arena);
        if (delivery.run.fault) // a picture that counts for nothing now must not pass later, from the kept folder
            file_discard(path, &any_contents, &run->report);
    } else {
        path =
            find_picture(run, path_join(folder, picture_name(run, pose->time, pass), arena), pass, &delivery.run.fault);
        if (path)
            scene_run_note(run, path);
    }
    if (delivery.run.fault)
        return delivery;
    Report report = {0};
    if (capture_read(path, &suite->raw[pass], pose->image.width, pose->image.height, &pose->eye, arena,
                     &delivery.capture, &report))
        delivery.run.fault = capture_fault(&delivery.capture, pass, pose, arena);
    else
        delivery.run = (BackendRun){"the picture cannot be read", .output = arena_printf(arena, "%s", report.text)};
    return delivery;
}

static const char *probe_command(const SceneRun *run, double time, const Verdict *verdict)
{
    Text command = {.arena = run->kept};
    text_add(&command, "touchstone probe ");
    text_add_shell_word(&command, run->path);
    text_printf(&command, " %d %d", verdict->worst_x, verdict->worst_y);
    if (time != 0)
        text_printf(&command, " --time %s", json_number_text(time).text);
    for (int i = 0; i < run->suite->overrides.count; i++) {
        text_add(&command, " --set ");
        text_add_shell_word(&command, run->suite->overrides.items[i]);
    }
    return text_string(&command);
}

static void add_result(SceneRun *run, double time, Pass pass, const Delivery *delivery, const Verdict *verdict)
{
    if (delivery->run.fault) {
        Outcome outcome = delivery->run.skipped ? OUTCOME_SKIPPED : OUTCOME_FAILED;
        scene_run_add(run, time, pass, outcome, delivery->run.fault)->details =
            delivery->run.output ? arena_printf(run->kept, "%s", delivery->run.output) : NULL;
        return;
    }
    Result *result = scene_run_add(run, time, pass, verdict->passed ? OUTCOME_PASSED : OUTCOME_FAILED,
                                   verdict_summary(verdict, run->scratch));
    Text details = {.arena = run->kept};
    verdict_print_details(&details, verdict, pass);
    result->details = details.data;
    result->worst_x = verdict->worst_x;
    result->worst_y = verdict->worst_y;
    result->next_step = verdict->excess ? probe_command(run, time, verdict) : NULL;
    result_illustrate(run, result, pass, &verdict->reference, &delivery->capture.image, verdict->excess);
}

void check_captures(SceneRun *run, double time, Passes passes)
{
    const Suite *suite = run->suite;
    const char *folder = suite->pictures, *exported = "";
    if (suite->backend) {
        const char *temporary = folder_temporary(run->scratch, &run->report);
        folder = folder ? folder : temporary;
        if (!temporary || !folder_make(folder, &run->report))
            return;
        exported = path_join(temporary, "export", run->scratch);
        if (suite->backend->uses[SLOT_EXPORT] && !(suite->backend->deforms ? export_scene_unposed : export_scene)(
                                                     run->scene, time, exported, run->scratch, &run->report))
            return;
    }
    CapturedFrame captured = {.pose = scene_pose(run->scene, time, run->scratch), .ignored = suite->ignored};
    if (strcmp(run->scene->test.profile_name, "desktop") == 0)
        captured.profile = suite->profile;
    Delivery deliveries[PASS_COUNT] = {0};
    Verdict verdicts[PASS_COUNT] = {0};
    bool has_captures = false;
    for (Pass pass = 0; pass < PASS_TOLERANCE; pass++)
        if (passes & PASS_BIT(pass)) {
            deliveries[pass] = take_delivery(run, captured.pose, pass, folder, exported);
            captured.captures[pass] = deliveries[pass].run.fault ? NULL : &deliveries[pass].capture;
            has_captures |= !deliveries[pass].run.fault;
        }
    if (has_captures && !judge_captures(&captured, verdicts, run->scratch, &run->report))
        return;
    for (Pass pass = 0; pass < PASS_TOLERANCE; pass++)
        if (passes & PASS_BIT(pass))
            add_result(run, time, pass, &deliveries[pass], &verdicts[pass]);
    if (passes & PASS_BIT(PASS_TOLERANCE))
        scene_run_add(run, time, PASS_TOLERANCE, suite->passes ? OUTCOME_FAILED : OUTCOME_SKIPPED,
                      "the tolerance pass is not one that a GPU draws");
}
