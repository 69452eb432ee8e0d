// Poses with something changed, to see what a frame would then look like.
#pragma once

#include "material/particle.h"
#include "scene/pose.h"

// A copy whose own fields and three lists may be written to.
typedef struct {
    Pose pose;
    Material *materials;
    Draw *draws;
    Light *lights;
} Altered;

static inline Altered altered_from(const Pose *pose, Arena *arena)
{
    Altered copy = {.pose = *pose};
    copy.pose.materials = copy.materials =
        arena_copy(arena, pose->materials, (size_t)pose->material_count, sizeof(Material));
    copy.pose.draws = copy.draws = arena_copy(arena, pose->draws, (size_t)pose->draw_count, sizeof(Draw));
    copy.pose.lights = copy.lights = arena_copy(arena, pose->lights, (size_t)pose->light_count, sizeof(Light));
    return copy;
}

// Shrinks it to a point, which covers nothing. A pose must keep all its draws, since velocities pair them by number.
static inline void draw_hide(Draw *draw)
{
    draw->world = (Mat4){{[3] = {0, 0, 0, 1}}};
}

static inline void hide_particles(Material *material)
{
    OWN(ParticleMaterial, material)->blend[0] = BLEND_ZERO;
    OWN(ParticleMaterial, material)->blend[1] = BLEND_ONE;
}
