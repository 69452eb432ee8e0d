// Running a back end's command: once for each picture, or once for them all (docs/real-engines.md).
#pragma once

#include "base/text.h"
#include "scene/profile.h"

// What a command may ask for, as {scene}, {out} and so on.
typedef enum { SLOT_SCENE, SLOT_OUT, SLOT_TIME, SLOT_PASS, SLOT_EXPORT, SLOT_WIDTH, SLOT_HEIGHT, SLOT_COUNT } Slot;

typedef struct {
    // For the system's shell. Each slot is a parameter, so the shell never parses a file's name.
    const char *script;
    bool uses[SLOT_COUNT];
    bool deforms;              // it skins and morphs for itself, so its exports are unposed
    const atomic_bool *cancel; // kills the command, and all that it started; may be NULL
    struct BackendPool *pool;  // the idle copies of one that stays alive; NULL for any other
    const Profile *profile;    // of its device, if it has said
} Backend;

bool backend_parse(const char *command, Backend *out, Arena *arena, Report *report);

// In place of backend_parse: starts a command that stays alive until the arena is reset, and waits until it is ready.
bool backend_start(const char *command, const atomic_bool *cancel, double seconds, Backend *out, Arena *arena,
                   Report *report);

typedef struct {
    const char *fault;  // why there is no new picture at {out}; NULL if there is one
    bool skipped;       // the back end said that it cannot draw this
    const char *output; // the last lines that it printed, or NULL
} BackendRun;

BackendRun backend_run(const Backend *backend, const char *const values[SLOT_COUNT], double seconds, Arena *arena);
