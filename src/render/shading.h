// A bundle of packets on its way through the shader.
#pragma once

#include "render/worker.h"
#include "shade/fog.h"
#include "shade/gbuffer.h"
#include "shade/user/hooks.h"

typedef struct {
    Fragments fragments[BUNDLE_SIZE];
    Placement placement[BUNDLE_SIZE];
    Surface surface[BUNDLE_SIZE];
    Receivers receivers[BUNDLE_SIZE];
    GBufferBits bits[BUNDLE_SIZE];
    Reflected reflected[BUNDLE_SIZE];
} Shading;

// Writes the frame's surface passes of packet `i` into these slots of the worker's `fields`.
void store_fields(Worker *worker, const Shading *s, int i, intv slots);

// The ambient, hemisphere and environment light that reaches a bundle's normals.
void ambient_light(const Frame *frame, const vec3v *const *normals, int count, vec3v *light);

// The type's own ambient and reflected light, for a bundle. Sets `light`.
void light_indirectly(const Frame *frame, const Surface *surfaces, const Receivers *receivers, int count,
                      Reflected *light);

// A user's hooks at work on a bundle (user_shading.simd.c).
typedef struct {
    OwnLighting lighting; // first, so that it leads here
    ShaderRun run;
    Worker *worker;
    Shading *shading;
} UserShading;

// After surface_build: runs ts_surface. `room` is SLOTS_ROOM long.
void user_begin(UserShading *user, Worker *worker, Shading *s, int count, floatv *room);

// Shows later hooks what the packed G-buffer has left of packet `i`.
void user_read_gbuffer(UserShading *user, int i);

// Hands the surfaces' lighting to ts_light, if there is one. Returns whether ts_indirect has started `reflected`.
bool user_light_indirectly(UserShading *user);

// flaws.simd.c: in place of lighting_reflect, for a pose that has flaws.
void light_with_flaws(Worker *worker, Shading *s, int count, UserShading *user);

// For a program that has ts_finish.
void user_finish(UserShading *user, vec3v *colors);
