// What the stages of a frame share. Each stage keeps the rest to itself; frame.c runs them in order.
#pragma once

#include "programs.h"

typedef struct {
    const Scene *scene;
    const Plan *plan;
    Programs programs;
    struct Textures *textures;
    struct Meshes *meshes;
    GLuint depth;
    Target light;     // with the depth buffer
    bool opaque_only; // while the picture that glass shows is drawn
} Renderer;

// A program that covers the target, for `draw_screen`.
static inline GLuint screen_program(Renderer *renderer, const char *fragment)
{
    return program_for(&renderer->programs, (Shaders){.vertex = "screen.vert", .fragment = fragment});
}
