// The scene in which a bare model is shown: framed and lit as for a catalogue, whatever its size.
#pragma once

#include "scene/entries/object.h"

// An ordinary scene's JSON, for a picture of this width over height. `file` is how the scene names the model.
// It is framed for the clip that `object` plays, as that plays it, and with its morphs.
const char *model_showcase(const char *file, const ObjectEntry *object, double aspect, Arena *arena);
