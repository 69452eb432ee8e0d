// `unlit`: albedo plus emission.
#include "shade/materials/shader.h"

static void begin(const Material *material, Surface *surface)
{
    (void)material;
    surface->lit = false;
}

static void indirect(const Surface *surface, const Surroundings *around, Reflected *light)
{
    (void)around;
    *light = diffuse_only(surface->albedo);
}

const Shader unlit_shader = {.begin = begin, .indirect = indirect};
