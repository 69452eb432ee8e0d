// What is slow to make and worth keeping between runs, in touchstone/ below $XDG_CACHE_HOME or ~/.cache, and on
// Windows below %LOCALAPPDATA%.
//
// On Linux the folder is used only if it belongs to this user and nobody else can open it. An entry holds its whole key
// and a checksum, so one that is stale or damaged is never used. A cache that cannot be used is no error.
#pragma once

#include "base/file.h"

// `key` must tell all that the value is made from.
bool cache_get(const char *key, Arena *arena, Bytes *value);

// Also removes entries that were made more than a month ago.
void cache_put(const char *key, Bytes value, Arena *scratch);
