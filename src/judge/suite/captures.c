#include "judge/suite/baseline.h"

#include "base/overwrite.h"
#include "export/export.h"
#include "json/number.h"
#include "judge/probe/probe.h"
#include "judge/verdict.h"
#include "load/hints.h"
#include "model/import.h"
#include "scene/world.h"

// One pass of one frame, as the back end gave it.
typedef struct {
    BackendRun run;
    Capture capture;
    const char *path;
    Capture baseline;
    const char *no_baseline; // why not, if it should have one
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
    delivery.path = path;
    if (capture_read(path, &suite->raw[pass], pose->image.width, pose->image.height, &pose->eye, arena,
                     &delivery.capture, &report))
        delivery.run.fault = capture_fault(&delivery.capture, pass, pose, arena);
    else
        delivery.run = (BackendRun){"the picture cannot be read", .output = arena_printf(arena, "%s", report.text)};
    if (suite->baseline && !delivery.run.fault)
        delivery.no_baseline = baseline_read(run, pose, pass, &delivery.capture, &delivery.baseline);
    return delivery;
}

static const char *probe_of_worst(const SceneRun *run, double time, const Verdict *verdict)
{
    ProbeTarget target = {run->path, .time = time};
    if (model_is_file(run->path) && run->scene->world->globals.camera.from_model)
        ARRAY_PUSH(run->scratch, &target.overrides, "camera.model_camera=0"); // unless an override names another
    for (int i = 0; i < run->suite->overrides.count; i++)
        ARRAY_PUSH(run->scratch, &target.overrides, run->suite->overrides.items[i]);
    return probe_command(&target, verdict->worst_x, verdict->worst_y, run->kept);
}

// A picture that has no baseline to be held against fails, or else becomes one.
static void add_unjudged(SceneRun *run, double time, Pass pass, const Delivery *delivery)
{
    bool accepts = run->suite->update;
    if (accepts && !baseline_write(run, time, pass, delivery->path))
        return;
    const char *summary = accepts ? "accepted as its baseline, without being judged" : delivery->no_baseline;
    Result *result = scene_run_add(run, time, pass, accepts ? OUTCOME_UPDATED : OUTCOME_FAILED, summary);
    result->kind = "there was no baseline";
    if (!accepts)
        result_offer_to_accept(run, result);
    result_illustrate(run, result, pass, &delivery->capture.image, NULL, NULL);
}

static void add_fault(SceneRun *run, double time, Pass pass, const BackendRun *fault)
{
    Result *result = scene_run_add(run, time, pass, fault->skipped ? OUTCOME_SKIPPED : OUTCOME_FAILED, fault->fault);
    result->details = fault->output ? arena_printf(run->kept, "%s", fault->output) : NULL;
    result->cause = result->summary;
    result->kind = "there was no picture to judge";
}

// A pass that has no cause of its own shares that of the frame's first wrong pass.
static void name_cause(SceneRun *run, Result *result, const Verdict verdicts[PASS_COUNT], Pass pass)
{
    const Verdict *verdict = &verdicts[pass];
    if (verdict->excess && !verdict->slips.count && verdict->first_wrong != PASS_COUNT &&
        verdicts[verdict->first_wrong].slips.count)
        verdict = &verdicts[verdict->first_wrong];
    if (verdict->slips.count) {
        result->cause = arena_printf(run->kept, "%s", verdict->slips.items->text);
        result->kind = arena_printf(run->kept, "%s", verdict->slips.items->name);
    } else if (verdict->coarser) {
        result->kind = "a coarser profile would pass it";
    } else if (verdict->term.name) {
        result->kind = arena_printf(run->kept, "the %s term seems wrong", verdict->term.name);
    } else if (!verdict->passed && !verdict->excess) {
        result->kind = "it could not be judged";
    }
}

static void add_result(SceneRun *run, double time, Pass pass, const Delivery *delivery,
                       const Verdict verdicts[PASS_COUNT])
{
    const Verdict *verdict = &verdicts[pass];
    if (delivery->run.fault)
        return add_fault(run, time, pass, &delivery->run);
    if (delivery->no_baseline)
        return add_unjudged(run, time, pass, delivery);
    Outcome outcome = verdict->passed                         ? OUTCOME_PASSED
                      : run->suite->update && verdict->excess ? OUTCOME_UPDATED
                                                              : OUTCOME_FAILED;
    if (outcome == OUTCOME_UPDATED && !baseline_write(run, time, pass, delivery->path))
        return;
    Result *result = scene_run_add(run, time, pass, outcome, verdict_summary(verdict, run->scratch));
    Text details = {.arena = run->kept};
    verdict_print_details(&details, verdict, pass);
    result->details = details.data;
    result->worst_x = verdict->worst_x;
    result->worst_y = verdict->worst_y;
    name_cause(run, result, verdicts, pass);
    if (outcome == OUTCOME_FAILED && verdict->excess && run->suite->baseline)
        result_offer_to_accept(run, result);
    else if (outcome == OUTCOME_FAILED && verdict->excess)
        result->next_step = probe_of_worst(run, time, verdict);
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
    captured.request = suite->baseline ? NULL : &run->request;
    if (time == (suite->time ? *suite->time : run->scene->test.times[0]))
        hint_at_aspect(captured.pose, &run->report);
    Delivery deliveries[PASS_COUNT] = {0};
    Verdict verdicts[PASS_COUNT] = {0};
    bool has_captures = false;
    for (Pass pass = 0; pass < PASS_TOLERANCE; pass++)
        if (passes & PASS_BIT(pass)) {
            deliveries[pass] = take_delivery(run, captured.pose, pass, folder, exported);
            if (deliveries[pass].run.fault || deliveries[pass].no_baseline)
                continue;
            captured.captures[pass] = &deliveries[pass].capture;
            captured.baselines[pass] = suite->baseline ? &deliveries[pass].baseline : NULL;
            has_captures = true;
        }
    if (has_captures && !judge_captures(&captured, verdicts, run->scratch, &run->report))
        return;
    for (Pass pass = 0; pass < PASS_TOLERANCE; pass++)
        if (passes & PASS_BIT(pass))
            add_result(run, time, pass, &deliveries[pass], verdicts);
    if (passes & PASS_BIT(PASS_TOLERANCE))
        scene_run_add(run, time, PASS_TOLERANCE, suite->passes ? OUTCOME_FAILED : OUTCOME_SKIPPED,
                      "the tolerance pass is not one that a GPU draws");
}
