// Files built into the program. A folder's rules.mk lists them: EMBEDDED += $(wildcard src/load/packages/*.json)
#pragma once

#include "base/file.h"

typedef struct {
    const char *path; // below src/, as "load/packages/silk.json"
    Bytes bytes;      // followed by a zero byte that the size leaves out
} EmbeddedFile;

// In the order of their paths. A NULL path ends them.
extern const EmbeddedFile embedded_files[];

// A path that starts so names a built-in file, where a user's file could stand as well.
#define BUILT_IN "<built-in>/"

static inline bool path_is_built_in(const char *path)
{
    return strncmp(path, BUILT_IN, strlen(BUILT_IN)) == 0;
}

// The path may start with BUILT_IN. NULL if there is none.
const EmbeddedFile *embedded_find(const char *path);
