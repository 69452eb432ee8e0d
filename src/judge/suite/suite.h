// Running a set of scenes against their goldens, a back end's command or a folder of its pictures.
#pragma once

#include "compare/capture.h"
#include "judge/suite/backend.h"
#include "judge/suite/results.h"
#include "render/pass.h"
#include "scene/scene.h"

typedef struct {
    Strings scenes;
    Strings all_scenes; // with those that filters and shards leave out, whose files are as much to be spared
    Strings overrides;
    Passes passes;       // 0: each scene's own
    const double *time;  // NULL: each scene's own
    Strings only;        // the names of the pictures to take, unless it is empty
    bool keeps_pictures; // in the results, for a report
    bool notes_sources;  // in the results, for a merge
    bool side_by_side;

    // With neither `backend` nor `pictures`, the goldens are checked.
    const char *golden;
    bool update;
    const char *accept_command; // with `--accept NAME` after it, it updates that picture's golden

    const Backend *backend;
    double timeout;
    const Profile *profile; // the device's, for scenes that have the default one; may be NULL
    const char *pictures;   // where the back end's pictures are, or are to be kept
    RawLayout raw[PASS_COUNT];
    Strings ignored;
    const char *baseline; // NULL, or the folder of accepted pictures, which `update` then writes in place of goldens

    // Called for each result, in the scenes' order and by one thread at a time.
    void (*announce)(const Result *result);
} Suite;

// A run that is cancelled ends early, and its results mean nothing.
static inline bool suite_is_cancelled(const Suite *suite)
{
    return suite->backend && suite->backend->cancel && *suite->backend->cancel;
}

// Those that the scene's `test` key lists. The loader knows no passes, so a wrong name is reported here.
Passes scene_test_passes(const Scene *scene, Report *report);

// Refuses to leave out a material that no scene has.
// Before a run that writes pictures: protects the files of all the scenes until `arena` is reset, since one scene's
// picture may have the name of another's texture. It also removes the kept pictures that the run is to replace.
bool suite_prepare(const Suite *suite, Arena *arena, Report *report);

// Appends to the list. A scene that is wrong gives a result that holds its messages, and sets the report's status.
void suite_run(const Suite *suite, Results *results, Arena *arena, Report *report);
