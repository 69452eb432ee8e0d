// Particle systems as a scene states them. pose.h brings them to one instant.
#pragma once

#include "params/animation.h"
#include "params/param.h"

enum { MAX_LIVE_PARTICLES = 16000000, MAX_SPLINE_POINTS = 3 * 64 + 1 };

// One particle, from a list or an emitter. Kernels load it four floats at a time.
typedef struct {
    Vec3 position;
    float size;
    Vec3 velocity;
    float rotation;
    float age;     // 0 at birth, 1 at death
    float seconds; // since birth
    float speed;
    float frame; // where its flipbook starts
    Vec2 offset;
    Color color;
} Particle;

typedef enum { SPLINE_FOLLOW, SPLINE_SPAWN } SplineMode;

// A Vec2 here is a range, from which each particle draws its own value.
typedef struct {
    int seed, burst;
    double start, rate, duration, period; // the last two are infinite when left out
    bool same_each_period, random_offset, has_random_offset, quantize;
    Vec2 life, speed, size, rotation, spin;
    float chance, growth, spread, drag;
    Vec3 position, box, direction, gravity;
    Color color;
    const Vec2 *size_over_life; // ages, and what they multiply the size by
    int size_over_life_count;
    const Vec3 *spline;
    int spline_count;
    SplineMode spline_mode;
    const Animation *animation;
} Emitter;

// It has one of `emitter`, `list` and `file`.
typedef struct ParticleSystem {
    const char *name;
    int material; // index into the pose's materials
    int parent;   // an object's index, or -1
    const Json *bone;
    bool sort;
    const Emitter *emitter;
    const Particle *list;
    int list_count;
    const char *file; // with a run of # for the frame's number
    double fps;
} ParticleSystem;

extern const ParamTable particle_system_table;

// The numbered file that holds the system's list at this time, or NULL if it has no such files.
const char *particle_frame_file(const ParticleSystem *system, double time, Arena *arena);

// Reads a file that holds a JSON list of particles.
bool particle_list_read(const char *path, const Particle **list, int *count, Arena *arena, Report *report);
