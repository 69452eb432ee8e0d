// Baselines: a back end's own accepted pictures, each as it was delivered, beside a record of the scene that it shows.
#pragma once

#include "judge/suite/scene_run.h"

// Why this picture has no baseline to be judged about, or NULL. `latest` is the capture that is to be judged.
const char *baseline_read(SceneRun *run, const Pose *pose, Pass pass, const Capture *latest, Capture *out);

// Accepts the file at `path`. It replaces only an earlier baseline. False after an error.
bool baseline_write(SceneRun *run, double time, Pass pass, const char *path);
