// Lighting a bundle by a user's hooks, and the built-in steps that those may call.
#include "render/shading.h"

#include "shade/reflection.h"
#include "shade/user/textures.h"

_Static_assert((int)MOST_ARRIVALS <= (int)MOST_LIGHT_ROWS, "a packet's arrivals go to ts_light together");

// A packet's surface, with what a hook passes in its place.
static Surface surface_as_passed(const Surface *own, const TsSurface *passed)
{
    Surface surface = *own;
    maskv same = equal(passed->normal.x, own->normal.x) & equal(passed->normal.y, own->normal.y) &
                 equal(passed->normal.z, own->normal.z);
    surface_from_hooks(&surface, passed, SLOTS_OF(surface));
    surface.normal = choose3(same, own->normal, surface.normal);
    surface.own_lighting = NULL;
    surface_prepare(&surface);
    return surface;
}

static TsReflected added(const TsReflected *sum, vec3v light, Reflected f)
{
    return (TsReflected){add(sum->diffuse, mul(light, f.diffuse)), add(sum->specular, mul(light, f.specular))};
}

static void base_light(const Surface *own, Slots *slots)
{
    const TsLight *light = &slots->arguments.light.light;
    Surface surface = surface_as_passed(own, &slots->arguments.light.surface);
    maskv directional = equal(light->type, LIGHT_DIRECTIONAL);
    Arrivals arrival;
    arrival.present = 1;
    arrival.colors = &(Color){1, 1, 1, 1};
    arrival.items[0].direction = light->direction;
    arrival.items[0].share = splat(1);
    Reflected f[2] = {0};
    for (arrival.directional = 0; arrival.directional < 2; arrival.directional++)
        if (any(arrival.directional ? directional : ~directional))
            surface_reflect(&surface, &arrival, 1, &f[arrival.directional]);
    Reflected chosen = {choose3(directional, f[1].diffuse, f[0].diffuse),
                        choose3(directional, f[1].specular, f[0].specular)};
    slots->results.reflected = added(&slots->arguments.light.reflected, scale(light->color, light->shadow), chosen);
}

static void base_indirect(const Frame *frame, const Surface *own, const Receivers *receivers, Slots *slots)
{
    Surface surface = surface_as_passed(own, &slots->arguments.indirect.surface);
    Reflected light;
    light_indirectly(frame, &surface, receivers, 1, &light);
    slots->results.reflected = added(&slots->arguments.indirect.reflected, grey(splat(1)), light);
}

static vec3v as_direction(vec3v v)
{
    maskv sound = less(length_squared(v), INFINITY);
    return unit(choose3(sound, v, grey(splat(0))));
}

static void ambient(const Frame *frame, Slots *slots)
{
    vec3v light, normal = as_direction(slots->arguments.vector);
    ambient_light(frame, &(const vec3v *){&normal}, 1, &light);
    slots->results.color = with_w(light, splat(1));
}

// A mirror that faces along the direction, seen from straight ahead, shows it.
static void reflection(const Frame *frame, Slots *slots)
{
    if (!frame->reflections.environment.filtered && !frame->reflections.probe_count) {
        slots->results.color = splat_rgba((Color){0, 0, 0, 0});
        return;
    }
    vec3v direction = as_direction(slots->arguments.reflection.direction);
    floatv roughness = saturate(slots->arguments.reflection.roughness);
    vec3v position = sub(slots->arguments.reflection.position, splat3(frame->pose->origin));
    ReflectionQuery query = {&position, &direction, &direction, &roughness};
    reflection_light(&frame->reflections, &query, 1);
    slots->results.color = with_w(query.light, choose(query.served, 1, 0));
}

static vec3v mesh_scale(const Frame *frame, const Shading *s, int i)
{
    return frame->draws.traits[s->placement[i].draw->material].transmits ? s->fragments[i].scale : grey(splat(1));
}

static void answer(const ShaderRun *run, const Call *call, int first, int count)
{
    const UserShading *user = run->context;
    const Frame *frame = user->worker->frame;
    int skipped = (int)((run->slots - user->run.slots) / run->bound->program->slot_count);
    for (int i = first; i < first + count; i++) {
        const Surface *surface = &user->shading->surface[skipped + i];
        if (call->kind == CALL_LIGHT)
            base_light(surface, slots_of(run, i));
        else if (call->kind == CALL_INDIRECT)
            base_indirect(frame, surface, &user->shading->receivers[skipped + i], slots_of(run, i));
        else if (call->kind == CALL_FINISH)
            slots_of(run, i)->results.color = with_w(fogged(&frame->pose->fog, slots_of(run, i)->arguments.finish.color,
                                                            user->shading->fragments[skipped + i].depth, splat(1)),
                                                     splat(1));
        else if (call->kind == CALL_AMBIENT)
            ambient(frame, slots_of(run, i));
        else if (call->kind == CALL_REFLECTION)
            reflection(frame, slots_of(run, i));
        else if (call->kind == CALL_MESH_SCALE)
            slots_of(run, i)->results.color = with_w(mesh_scale(frame, user->shading, skipped + i), splat(1));
        else if (i == first)
            user_read_texture(run, call, first, count, user->worker->context.variation);
    }
}

LANES_INLINE void give_lights(Slots *slots, const Arrivals *arrivals, const Surface *surface, const vec3v *position,
                              bool with_distance)
{
    LightRow *row = slots->lights;
    FOR_EACH_BIT (i, arrivals->present) {
        const Light *light = arrivals->lights[i];
        floatv share = arrivals->items[i].share;
        row->light.direction = arrivals->items[i].direction;
        row->light.color = scale(splat_rgb(light->color), share);
        row->light.shadow = arrivals->shadowed >> i & 1 ? arrivals->shadows[i] : splat(1);
        row->light.type = splat_int((int32_t)light->type);
        row->light.custom = splat_rgba((Color){light->custom.x, light->custom.y, light->custom.z, light->custom.w});
        if (with_distance)
            row->light.distance = light->type == LIGHT_DIRECTIONAL
                                      ? splat(0)
                                      : sqrtv(length_squared(sub(splat3(light->position), *position)));
        maskv reached = greater(share, 0);
        if (surface->lit_if_faced)
            reached &= greater(dot(surface->normal, arrivals->items[i].direction), 0);
        row++->reached = choose(reached, splat_int(1), 0);
    }
    slots->light_count = splat_int((int32_t)(row - slots->lights));
}

// `surfaces` may be a part of the bundle.
static void reflect(const OwnLighting *lighting, const Surface *surfaces, const Arrivals *arrivals, int count,
                    Reflected *sums)
{
    const UserShading *user = (const UserShading *)lighting;
    ShaderRun run = user->run;
    int skipped = (int)(surfaces - user->shading->surface);
    run.slots = (floatv *)slots_of(&user->run, skipped);
    run.count = count;
    for (int i = 0; i < count; i++) {
        give_lights(slots_of(&run, i), &arrivals[i], &surfaces[i], &user->shading->receivers[skipped + i].position,
                    run.bound->program->kernels[HOOK_LIGHT]->reads_distance);
        slots_of(&run, i)->reflected = (TsReflected){sums[i].diffuse, sums[i].specular};
    }
    shader_run(&run, HOOK_LIGHT);
    for (int i = 0; i < count; i++)
        sums[i] = (Reflected){slots_of(&run, i)->reflected.diffuse, slots_of(&run, i)->reflected.specular};
}

void user_begin(UserShading *user, Worker *worker, Shading *s, int count, floatv *room)
{
    *user = (UserShading){{reflect}, {s->fragments->program, room, count, answer, user}, worker, s};
    const Kernel *kernel = user->run.bound->program->kernels[HOOK_SURFACE];
    for (int i = 0; i < count && kernel && kernel->has_calls; i++) // for ts_base_indirect, should ts_surface call it
        s->receivers[i].position = s->fragments[i].position;
    user_surface(&user->run, HOOK_SURFACE, s->fragments, s->surface);
}

void user_read_gbuffer(UserShading *user, int i)
{
    Slots *slots = slots_of(&user->run, i);
    slots->surface = surface_for_hooks(&user->shading->surface[i]);
    slots->fragment.position = add(user->shading->receivers[i].position, splat3(user->run.bound->origin));
    slots->fragment.depth = user->shading->receivers[i].depth;
}

bool user_light_indirectly(UserShading *user)
{
    Shading *s = user->shading;
    bool has_light = has_hook(&user->run, HOOK_LIGHT), has_indirect = has_hook(&user->run, HOOK_INDIRECT);
    if (!s->surface->lit)
        return false;
    for (int i = 0; i < user->run.count; i++) {
        s->surface[i].own_lighting = has_light ? &user->lighting : NULL;
        s->surface[i].lit_if_faced = has_light ? user->run.bound->program->lit_if_faced : s->surface[i].lit_if_faced;
        slots_of(&user->run, i)->reflected = (TsReflected){grey(splat(0)), grey(splat(0))};
    }
    if (!has_indirect)
        return false;
    shader_run(&user->run, HOOK_INDIRECT);
    for (int i = 0; i < user->run.count; i++)
        s->reflected[i] =
            (Reflected){slots_of(&user->run, i)->reflected.diffuse, slots_of(&user->run, i)->reflected.specular};
    return true;
}

void user_finish(UserShading *user, vec3v *colors)
{
    const Color *paint = user->run.bound->program->paint;
    for (int i = 0; paint && i < user->run.count; i++)
        colors[i] = splat_rgb(*paint);
    if (paint)
        return;
    for (int i = 0; i < user->run.count; i++)
        slots_of(&user->run, i)->color = with_w(colors[i], splat(1));
    shader_run(&user->run, HOOK_FINISH);
    for (int i = 0; i < user->run.count; i++)
        colors[i] = xyz(slots_of(&user->run, i)->color);
}
