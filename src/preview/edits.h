// Writing edits, each PATH=VALUE, into a scene's files.
#pragma once

#include "load/load.h"

typedef struct {
    const char *path;
    uint64_t stamp; // from before it was read
    Bytes before, after;
} FileChange;

typedef ARRAY(FileChange) FileChanges;

// Whether the entries of this part of a document are things, such as lights or materials, and not settings. An edit
// goes to the file that states its thing, and any other to the scene's own.
bool section_holds_things(const Json *section);

typedef struct {
    const Json *document; // as loaded, with `standing` applied
    const char *text;     // stands in for the scene's own file, unless it is NULL
    Strings standing;     // go into the scene's own file as they are
    Strings edits;
    const Loaded *result; // the load with them all, for the files that they name
} Saving;

// What the files must become.
bool edits_plan(const Saving *saving, FileChanges *changes, Arena *arena, Report *report);

// Writes none of the files if one cannot be staged, or has changed since it was read.
bool edits_write(const FileChanges *changes, Arena *arena, Report *report);
