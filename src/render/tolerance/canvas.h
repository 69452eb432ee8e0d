// Drawing a few tiles of a frame that has bloom or motion blur. Those read the whole picture, so the exact frame's
// light is kept, and stands in for the tiles that are not drawn.
#pragma once

#include "render/render.h"

typedef struct {
    Image light, blurred; // before motion blur, and after it
    const bool *glaring;  // tiles so bright that one sample moves the glow far away; every variation draws them
} Canvas;

// Of a rendering of `color`. It is empty if the frame needs none, or has effects, which may read anything.
Canvas canvas_of(const Rendering *exact, Arena *arena);

// As render_passes, for a request of floats with `color` and `tiles`. The canvas is in use until it returns.
Rendering canvas_render(const Canvas *canvas, const Pose *pose, RenderRequest request, Arena *arena);
