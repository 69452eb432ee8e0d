// The names of files in a scene. Each counts from the file that holds it, so it must change when it moves to another.
#pragma once

#include "load/load.h"

// A copy in which each string that names one of the load's files names it from the folder of `holder`.
Json file_names_from(const char *holder, const Json *json, const Loaded *loaded, Arena *arena);

// The way from the folder of `holder` to `path`.
const char *file_name_from(const char *holder, const char *path, Arena *arena);
