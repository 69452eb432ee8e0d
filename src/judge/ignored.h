// Leaving named materials out of a verdict.
#pragma once

#include "base/file.h"
#include "render/tolerance/tolerance.h"

// Those of the scene's own list and of `more` that the pose has.
Strings ignored_materials(const Pose *pose, Strings more, Arena *arena);

// A misspelt `--ignore-material` is an error, whose message has `lacks` before "material": "no scene has a".
void add_material_names(const Scene *scene, Strings *names, Arena *arena);
const char *first_unknown_material(Strings ignored, Strings known); // NULL if there is none
bool materials_are_known(Strings ignored, Strings known, const char *lacks, Report *report);

typedef struct {
    const bool *pixels; // that are not judged
    int64_t count;
    bool is_every_object; // only the background is left
} LeftOut;

// Leaves out each pixel in or beside which one of them shows, unless it is a blended mesh that gives no more than half
// of the pixel. The intervals of the other pixels grow by whatever those materials may give them: through their alpha,
// bloom, blur or reflection.
LeftOut ignored_pixels(Tolerance *tolerance, Strings names, Arena *arena);
