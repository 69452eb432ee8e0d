// One scene of a suite being run: what its goldens (goldens.c) and a back end (captures.c) have in common.
#pragma once

#include "compare/compare.h"
#include "judge/suite/suite.h"
#include "load/load.h"

enum { CACHED_LOADS = 4 }; // the assets of so many scenes are kept for the next

typedef struct {
    const Suite *suite;
    const char *path;
    LoadRequest request;
    Loaded loaded;
    const Scene *scene;
    Arena *scratch;                // emptied after each time
    Arena *kept;                   // for results
    _Atomic size_t *picture_bytes; // so far, in all the suite's results
    Report report;
    ARRAY(Result) results;
    Sources sources;
} SceneRun;

// "lava", "lava@1.5", "lava.normal", "lava@1.5.normal".
const char *picture_name(const SceneRun *run, double time, Pass pass);

// For a shard: remembers a file that the results rest on.
void scene_run_note(SceneRun *run, const char *path);

// The pointer lasts until the next is added.
Result *scene_run_add(SceneRun *run, double time, Pass pass, Outcome outcome, const char *summary);

// Makes its next step the command that accepts its picture.
void result_offer_to_accept(SceneRun *run, Result *result);

// Gives the result its figures and, for a report, its pictures. `actual` may be NULL. So may `excess`, and the two
// pictures may then differ in size.
void result_illustrate(SceneRun *run, Result *result, Pass pass, const Image *expected, const Image *actual,
                       const float *excess);

void check_goldens(SceneRun *run, double time, Passes passes);
void check_captures(SceneRun *run, double time, Passes passes);

// The file in `folder` that the back end is to write.
const char *capture_path(const SceneRun *run, const char *folder, double time, Pass pass);
