// Model files: glTF, GLB, OBJ, FBX, PLY and STL.
#pragma once

#include "base/file.h"
#include "scene/geometry/model.h"

// By its extension. That may be one of a format that we know and do not read, such as USD.
bool model_is_file(const char *path);

// A finished model, or NULL and a report. Decodes its pictures and finishes its meshes in parallel.
// `scene` picks one of a glTF file's scenes; -1 is the file's own choice. Every file that is read or looked for is
// added to `files`, in `arena`, even if the import fails.
const Model *model_import(const char *path, int scene, Strings *files, Arena *arena, Report *report);
