#include "judge/suite/suite.h"

#include "base/guard.h"
#include "base/parallel.h"
#include "judge/suite/scene_run.h"
#include "load/load.h"
#include "scene/particles/system.h"
#include <string.h>

Passes scene_test_passes(const Scene *scene, Report *report)
{
    const SceneTest *test = &scene->test;
    Passes passes = 0;
    for (int i = 0; i < test->pass_count; i++) {
        Pass pass = 0;
        while (pass < PASS_COUNT && strcmp(test->passes[i], pass_names[pass]) != 0)
            pass++;
        if (pass == PASS_COUNT) {
            report_error(report, "%s: test.passes.%d: there is no pass \"%s\"", scene->path, i, test->passes[i]);
            json_suggest(report, test->passes[i], pass_names, PASS_COUNT);
        }
        passes |= PASS_BIT(pass);
    }
    return passes;
}

// The loader has told of the other files.
static void note_sources_of_time(SceneRun *run, double time, int first_result)
{
    const Suite *suite = run->suite;
    for (int i = 0; i < run->scene->particle_count; i++) {
        const char *file = particle_frame_file(&run->scene->particles[i], time, run->scratch);
        if (file)
            scene_run_note(run, file);
    }
    for (int i = first_result; i < run->results.count && !suite->backend && !suite->pictures; i++) {
        const char *stem = path_join(suite->golden, run->results.items[i].name, run->scratch);
        scene_run_note(run, arena_printf(run->scratch, "%s.png", stem));
        scene_run_note(run, arena_printf(run->scratch, "%s.exr", stem));
    }
}

static void check_time(SceneRun *run, double time, Passes passes)
{
    const Suite *suite = run->suite;
    for (Pass pass = 0; suite->only.count && pass < PASS_COUNT; pass++)
        if (!strings_have(suite->only, picture_name(run, time, pass)))
            passes &= ~PASS_BIT(pass);
    int first = run->results.count;
    double start_ms = os_clock_ms();
    if (passes && !suite_is_cancelled(suite))
        (suite->backend || suite->pictures ? check_captures : check_goldens)(run, time, passes);
    for (int i = first; i < run->results.count; i++)
        run->results.items[i].seconds = (os_clock_ms() - start_ms) / 1000 / (run->results.count - first);
    note_sources_of_time(run, time, first);
    arena_reset(run->scratch);
}

// Its arenas keep their pages from one scene to the next.
typedef struct {
    Arena *assets, *scene, *scratch;
    AssetCache *cache;
    SceneRun run;
} Worker;

static void check_scene(void *context)
{
    Worker *worker = context;
    SceneRun *run = &worker->run;
    const Suite *suite = run->suite;
    if (!worker->cache)
        worker->cache = asset_cache_new(worker->assets);
    asset_cache_trim(worker->cache, CACHED_LOADS);
    run->request = (LoadRequest){run->path,
                                 NULL,
                                 suite->overrides.items,
                                 suite->overrides.count,
                                 worker->cache,
                                 .prefers_own_camera = suite->pictures && !suite->backend};
    run->loaded = scene_load(&run->request, worker->scene, &run->report);
    for (int i = 0; i < run->loaded.file_count; i++)
        scene_run_note(run, run->loaded.files[i]);
    run->scene = run->loaded.scene;
    if (!run->scene)
        return;
    Passes own = scene_test_passes(run->scene, &run->report), passes = suite->passes ? suite->passes : own;
    const double *times = suite->time ? suite->time : run->scene->test.times;
    for (int i = 0; i < (suite->time ? 1 : run->scene->test.time_count) && !run->report.error_count; i++)
        check_time(run, times[i], passes);
}

typedef struct {
    Result *results;
    int count;
    bool is_done;
    Sources sources;
} Finished;

typedef struct {
    const Suite *suite;
    Worker *workers;
    Finished *scenes;
    _Atomic size_t picture_bytes;
    Arena *arena;
    Report *report;
    Lock lock;
    int announced;
} Running;

static void scene_job(void *context, int index, int worker_index)
{
    Running *running = context;
    Worker *worker = &running->workers[worker_index];
    SceneRun *run = &worker->run;
    *run = (SceneRun){running->suite, running->suite->scenes.items[index], .scratch = worker->scratch,
                      .kept = running->arena, .picture_bytes = &running->picture_bytes};
    if (suite_is_cancelled(running->suite))
        return;
    guard_run(check_scene, worker, &run->report);
    arena_reset(worker->scratch);
    arena_reset(worker->scene);
    if (run->report.error_count) {
        const char *summary = run->report.status == STATUS_SYSTEM ? "the system failed us"
                              : run->scene                        ? "it could not be checked"
                                                                  : "the scene has a mistake";
        scene_run_add(run, 0, PASS_COLOR, OUTCOME_BROKEN, summary)->details =
            arena_printf(run->kept, "%s", run->report.text);
    }

    lock_take(&running->lock);
    if (run->report.warning_count && !run->report.error_count)
        report_merge(running->report, &run->report);
    if (run->report.status > running->report->status)
        running->report->status = run->report.status;
    running->scenes[index] =
        (Finished){run->results.items, run->results.count, !suite_is_cancelled(running->suite), run->sources};
    for (; running->scenes[running->announced].is_done; running->announced++)
        for (int i = 0; i < running->scenes[running->announced].count; i++)
            running->suite->announce(&running->scenes[running->announced].results[i]);
    lock_release(&running->lock);
}

void suite_run(const Suite *suite, Results *results, Arena *arena, Report *report)
{
    // A few scenes are better served by all the threads working on each.
    int count = suite->scenes.count;
    int workers = suite->side_by_side && count >= 4 * parallel_workers() ? parallel_workers() : 1;
    Running running = {suite, NEW(arena, Worker, workers), NEW(arena, Finished, count + 1), 0, arena, report};
    for (int i = 0; i < workers; i++) {
        Arena *own = arena_children(arena, 3);
        running.workers[i] = (Worker){&own[0], &own[1], &own[2]};
    }
    if (workers > 1)
        parallel_for(count, scene_job, &running);
    else
        for (int i = 0; i < count; i++)
            scene_job(&running, i, 0);
    for (const Finished *scene = running.scenes; scene->is_done; scene++) {
        for (int i = 0; i < scene->count; i++)
            ARRAY_PUSH(arena, &results->list, scene->results[i]);
        for (int i = 0; i < scene->sources.count; i++)
            ARRAY_PUSH(arena, &results->sources, scene->sources.items[i]);
    }
}
