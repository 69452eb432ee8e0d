// An object's `morphs`: weights, or keyframes of them, by name or index.
#pragma once

#include "params/reader.h"
#include "scene/entries/object.h"

// Sets the object's `morph_settings` and `morph_animation`. It must have its model.
void morphs_read(ObjectEntry *object, Reader *reader);
