#include "scene/particles/emitter.h"
#include "material/particle.h"
#include "math/portable.h"

EmitterRun emitter_run(const Scene *scene, const ParticleSystem *system, const Material *material, double time,
                       Arena *arena)
{
    Emitter now = *system->emitter;
    animation_apply(now.animation, time, &now, arena);
    const Flipbook *book = OWN(ParticleMaterial, material)->flipbook;
    return (EmitterRun){
        .scene = scene,
        .system = system,
        .time = time,
        .emission = emission_of(&now),
        .chance = animation_track(now.animation, offsetof(Emitter, chance)),
        .spline = now.spline,
        .launch_varies = now.animation || (system->parent >= 0 && scene_object_moves(scene, system->parent)),
        .random_offset =
            (now.has_random_offset ? now.random_offset : !OWN(ParticleMaterial, material)->is_cut_out) && !book,
        .start_frames = book && book->random_start ? book->frames : 0};
}

Launch emitter_launch(const EmitterRun *run, double birth, const Vec3 **spline, Arena *scratch)
{
    Emitter then = *run->system->emitter;
    then.spline = run->spline;
    if (then.animation && then.spline_mode == SPLINE_SPAWN) {
        arena_reset(scratch);
        animation_apply(then.animation, birth, &then, scratch);
    } else if (then.animation) {
        // A followed spline is read now, not at birth, and it is the only block.
        animation_apply(&(Animation){.tracks = then.animation->tracks}, birth, &then, scratch);
    }
    *spline = then.spline;

    int parent = run->system->parent;
    Mat4 world = parent < 0 ? MAT4_IDENTITY : scene_object_world(run->scene, parent, birth);
    Launch launch = {.origin = mat4_point(&world, (Vec3){0, 0, 0}),
                     .axes = {mat4_direction(&world, (Vec3){1, 0, 0}), mat4_direction(&world, (Vec3){0, 1, 0}),
                              mat4_direction(&world, (Vec3){0, 0, 1})},
                     .position = then.position,
                     .box = then.box,
                     .direction = vec3_unit(mat4_direction(&world, then.direction)),
                     .gravity = then.gravity,
                     .cos_spread = (float)cos_degrees(then.spread),
                     .drag = then.drag < 0.0001f ? 0 : then.drag,
                     .growth = then.growth,
                     .speed = then.speed,
                     .size = then.size,
                     .rotation = then.rotation,
                     .spin = then.spin,
                     .color = then.color};
    vec3_basis(launch.direction, &launch.across[0], &launch.across[1]);
    return launch;
}
