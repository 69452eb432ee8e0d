// What a golden was drawn from. Its comment holds a digest of the scene and of its files, so that a failure can say
// what has changed since, even if that is gone.
#pragma once

#include "load/load.h"

typedef struct {
    const char *section; // the scene's key, "files", or "touchstone"
    const char *name;    // of the entry, if the section has such
    const char *verb;    // "added", "removed" or "changed"
    const char *text;    // the light "rim" was removed
} Change;

typedef ARRAY(Change) Changes;

const char *origin_comment(const Loaded *loaded, Arena *arena);

// From the golden's file to the scene as it is now. There are none if the file has no digest.
Changes origin_changes(Bytes golden, const Loaded *loaded, Arena *arena);
