// Overrides: PATH=VALUE, as --set gives them.
//
// A step of the path is a key, an index, or the `name` of a list's entry. A key may hold dots if it is there already;
// otherwise write them as `\.`. The value is JSON, or else a string. A lone - removes the key.
#pragma once

#include "params/param.h"

// The document with one override applied. After an error it is returned as it was.
const Json *override_apply(const Json *document, const char *override, Arena *arena, Report *report);

// Whether an override brought this value.
bool json_is_overridden(const Json *json);

// The item of an object or a JSON_LIST that the first step of `*text`, PATH=VALUE, names; -1 if there is none.
// `*text` moves on to the next step, or to the "=".
int override_step(const Json *container, const char **text, Arena *arena);

// Whether the first step of `text` is +N, which puts a new entry into this list before entry N.
bool override_inserts(const Json *list, const char *text, Arena *arena);

// Adds one step to a path, so that override_apply reads it back.
const char *override_path(const char *path, const char *key, Arena *arena);

// Whether it removes its key. Null would also take away what a package, a model or an engine gives.
bool override_removes(const char *text);

// The = that ends the path, or else the end of the text.
const char *override_equals(const char *text);
