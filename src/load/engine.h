// Engines' presets: parts of scenes, which lie under the scene that names one.
#pragma once

#include "load/assets/assets.h"

// The document with its engine's keys wherever it has none of its own. NULL after an error.
const Json *with_engine(Assets *assets, const Json *document);

// Of the built-in presets.
Strings engine_names(Arena *arena);
