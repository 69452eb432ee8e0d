// The shelf: the files in a scene's folder, and in those below it, that the page may choose from and add to.
#pragma once

#include "base/file.h"

// "picture", "model", or "text" for a shader or a table. NULL for a file that no key of a scene would name.
const char *shelf_kind(const char *name);

// Their names from the scene's folder. A link that leads out of it is left out.
Strings shelf_list(const char *scene, Arena *arena);

// Adds a file under this name or, if another file has it, the next free one, which it returns. NULL after an error.
const char *shelf_add(const char *scene, const char *name, Bytes contents, Arena *arena, Report *report);
