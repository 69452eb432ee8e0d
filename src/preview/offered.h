// Which of a panel's controls the page offers, and as what.
#pragma once

#include "json/writer.h"
#include "load/controls.h"
#include "scene/geometry/model.h"

// "controls": a list of what page/types.js calls a Control. `model` is that of an object's panel, or NULL.
void put_controls(Writer *writer, const Loaded *loaded, const Panel *panel, const Model *model);

// The index among `objects` of the panel's parent, or -1.
int parent_of(const Loaded *loaded, const Panel *panel);

// The map that a model brings for a control which nothing else gives a value, or NULL.
const Map *map_of_model(const Loaded *loaded, const Panel *panel, const Control *control);
