// Shading a bundle: fragments, surface, G-buffer, indirect light, and lights.
#include "render/shading.h"

#include "image/pixel_lanes.h"
#include "shade/user/quads.h"

static void pack_gbuffer(const Frame *frame, Shading *s, int i)
{
    const Placement *at = &s->placement[i];
    GBufferSample sample = {.albedo = s->surface[i].albedo,
                            .normal = s->surface[i].normal,
                            .velocity = frame->draws.motion ? at->velocity : (vec2v){splat(0), splat(0)},
                            .distance = s->fragments[i].depth * sqrtv(length_squared(at->ray)),
                            .material_id = splat_int(s->surface[i].material->id)};
    s->bits[i] = gbuffer_pack(&sample, frame->variation);
}

// From here on, light sees only what the 96 bits hold.
static void read_gbuffer(Shading *s, int i)
{
    GBufferSample decoded = gbuffer_unpack(s->bits[i]);
    surface_from_gbuffer(&s->surface[i], &decoded);
    const Placement *at = &s->placement[i];
    Receivers *receivers = &s->receivers[i];
    receivers->depth = decoded.distance / sqrtv(length_squared(at->ray));
    receivers->position = add_scaled(at->origin, at->ray, receivers->depth);
    receivers->face_normal = scale(unit(decoded.normal), choose(is_short_normal(decoded.normal), 0, 1));
    receivers->lifted = true;
    receivers->lift = scale(s->surface[i].view, decoded.distance * (1 / 1024.0f));
}

LANES_INLINE void find_receivers(const Frame *frame, Shading *s, int i)
{
    const Material *material = s->surface[i].material;
    Receivers *receivers = &s->receivers[i];
    receivers->position = s->fragments[i].position;
    receivers->depth = s->fragments[i].depth;
    receivers->lifted = false;
    receivers->keeps_side = material->type->keeps_side;
    if (!frame->lights.first_shadowed)
        return;
    receivers->x = s->fragments[i].x, receivers->y = s->fragments[i].y;
    receivers->normal = s->fragments[i].normal;
    if (material->double_sided && !material->type->bends_normals)
        receivers->normal = scale(receivers->normal, choose(s->fragments[i].back, -1, 1));
    vec3v G = s->placement[i].face_normal;
    if (receivers->keeps_side)
        G = scale(G, choose(less(dot(G, s->fragments[i].normal), 0), -1, 1));
    receivers->face_normal = s->surface[i].faceless ? (vec3v){0} : G;
}

LANES_INLINE vec3v total_light(const Shading *s, int i)
{
    return add(s->surface[i].emission, add(s->reflected[i].diffuse, s->reflected[i].specular));
}

// If `in_halves`, it is also summed in `light`, a half-float light buffer.
LANES_INLINE void light_surfaces(Worker *worker, Shading *s, int count, UserShading *user, bool in_halves, vec3v *light)
{
    bool is_replaced = user && has_hook(&user->run, HOOK_LIGHT) && has_hook(&user->run, HOOK_INDIRECT);
    for (int i = 0; i < count && s->surface->lit && !is_replaced; i++)
        surface_prepare(&s->surface[i]);
    if (!user || !user_light_indirectly(user))
        light_indirectly(worker->frame, s->surface, s->receivers, count, s->reflected);
    for (int i = 0; i < count && in_halves; i++)
        light[i] = lighting_store_half(total_light(s, i), worker->frame->variation);
    FragmentRecord *note = worker->context.note;
    if (note)
        note->indirect = lane_vec3(add(s->reflected->diffuse, s->reflected->specular), note->lane);
    if (s->surface->lit && note)
        lighting_record(&worker->lighting, s->surface, s->receivers, s->reflected, in_halves ? light : NULL, note);
    else if (s->surface->lit && worker->frame->pose->flaws)
        light_with_flaws(worker, s, count, user);
    else if (s->surface->lit)
        lighting_reflect(&worker->lighting, s->surface, s->receivers, count, s->reflected, in_halves ? light : NULL);
    for (int i = 0; i < count && (!in_halves || worker->frame->pose->flaws); i++)
        light[i] = total_light(s, i);
    const Fog *fog = &worker->frame->pose->fog;
    if (user && (has_hook(&user->run, HOOK_FINISH) || user->run.bound->program->paint))
        user_finish(user, light);
    else if (fog->type == FOG_NONE)
        return;
    else
        for (int i = 0; i < count; i++)
            light[i] = fogged(fog, light[i], s->fragments[i].depth, splat(1));
    for (int i = 0; i < count && in_halves; i++)
        light[i] = lighting_store_half(EACH_CHANNEL(finite_light, light[i]), worker->frame->variation);
}

// What is asked of a bundle.
typedef struct {
    const Samples *packets;
    int count;
    bool opaque;
    const intv *wanted; // NULL: all lanes. Else 0 for a helper, whose passes are dropped
} Bundle;

// From built surfaces on. `user` may be NULL.
LANES_INLINE void shade_surfaces(Worker *worker, Bundle bundle, bool packs, Shading *s, UserShading *user,
                                 vec4v *colors)
{
    const Frame *frame = worker->frame;
    bool packed = bundle.opaque && frame->pose->gbuffer == GBUFFER_PACKED96;
    for (int i = 0; i < bundle.count; i++) {
        if (s->surface->lit || packs || frame->surface_passes)
            find_receivers(frame, s, i);
        if (packs)
            pack_gbuffer(frame, s, i);
        if (packed && !frame->draws.traits[s->placement->draw->material].skips_gbuffer) {
            read_gbuffer(s, i);
            if (user)
                user_read_gbuffer(user, i);
        }
    }

    vec3v light[BUNDLE_SIZE];
    if (frame->lit)
        light_surfaces(worker, s, bundle.count, user, packed, light);
    for (int i = 0; i < bundle.count; i++) {
        intv slots = bundle.packets[i].slot;
        if (bundle.opaque && frame->surface_passes)
            store_fields(worker, s, i, bundle.wanted ? choose(equal(bundle.wanted[i], 0), SPARE_SLOT, slots) : slots);
        vec3v total = frame->lit ? light[i] : (vec3v){0};
        colors[i] = with_w(EACH_CHANNEL(finite_light, total), s->surface[i].alpha);
    }
    if (target_encodes(frame->pose))
        target_encode(&worker->finish, user ? &user->run : NULL, colors, bundle.count);
}

static void shade_with_hooks(Worker *worker, Bundle bundle, bool packs, Shading *s, vec4v *colors)
{
    floatv room[SLOTS_ROOM(s->fragments->program, bundle.count)];
    UserShading user;
    user_begin(&user, worker, s, bundle.count, room);
    shade_surfaces(worker, bundle, packs, s, &user, colors);
    for (int i = 0; i < bundle.count; i++)
        s->surface[i].own_lighting = NULL; // it ends here
}

static void shade(Worker *worker, Bundle bundle, Shading *s, vec4v *colors)
{
    ASSUME_BUNDLE(bundle.count);
    const Frame *frame = worker->frame;
    bool packs = bundle.opaque && (frame->pose->gbuffer == GBUFFER_PACKED96 || frame->surface_passes & PACKED_PASSES);
    unsigned needs = (frame->lights.first_shadowed ? NEEDS_FACE : 0) |
                     (frame->draws.motion && bundle.opaque ? NEEDS_VELOCITY : 0) | (packs ? NEEDS_RAY : 0);
    needs |= packs || frame->surface_passes || frame->record ? 0 : NEEDS_NO_SHAPE;
    interpolate(&worker->context, bundle.packets, bundle.count, needs, s->fragments, s->placement);
    surface_build(s->fragments, bundle.count, s->surface);
    if (s->fragments->program)
        shade_with_hooks(worker, bundle, packs, s, colors);
    else
        shade_surfaces(worker, bundle, packs, s, NULL, colors);
}

static void shade_in_quads(Worker *worker, Bundle bundle, Shading *s, vec4v *colors)
{
    Quads quads;
    vec4v shaded[MOST_QUAD_PACKETS];
    quads_of(&worker->context, bundle.packets, bundle.count, &quads);
    for (int first = 0; first < quads.count; first += BUNDLE_SIZE)
        shade(worker,
              (Bundle){quads.packets + first, min_int(quads.count - first, BUNDLE_SIZE), bundle.opaque,
                       quads.wanted + first},
              s, shaded + first);
    for (int i = 0; i < bundle.count; i++)
        colors[i] = (vec4v){quads_pick(&quads, i, &shaded->x, 4), quads_pick(&quads, i, &shaded->y, 4),
                            quads_pick(&quads, i, &shaded->z, 4), quads_pick(&quads, i, &shaded->w, 4)};
}

void shade_bundle(Worker *worker, const Samples *packets, int count, bool opaque, vec4v *colors)
{
    Shading s;
    bool in_quads = traits_of_record(&worker->context, packets->record[0])->needs_quads;
    (in_quads ? shade_in_quads : shade)(worker, (Bundle){packets, count, opaque}, &s, colors);
}

// A program with notes may read more of a fragment, for variables that nothing else needs.
static const Draws *draws_with_notes(const Draws *draws, const MaterialTraits *traits, ShaderTrace *trace)
{
    Draws *copy = arena_copy(trace->arena, draws, 1, sizeof *draws);
    MaterialTraits *all = arena_copy(trace->arena, draws->traits, (size_t)draws->pose->material_count, sizeof *all);
    traits_add_hooks(&all[traits - draws->traits], trace_twin(trace, traits->program));
    copy->traits = all;
    return copy;
}

FragmentRecord *record_shading(Worker *worker, int pixel, int triangle_record, bool opaque)
{
    const Frame *frame = worker->frame;
    const TileContext context = worker->context;
    const MaterialTraits *traits = traits_of_record(&context, triangle_record);
    ShaderTrace *trace = &frame->record->trace;
    FragmentRecord *note = record_add_fragment(frame->record, worker->strip.group->first, !opaque);
    Samples samples = {splat_int(pixel), splat_int(triangle_record)};
    Bundle bundle = {&samples, 1, opaque};
    Quads quads;
    if (traits->program) {
        quads_of(&context, &samples, 1, &quads);
        bundle = (Bundle){quads.packets, 1, opaque, quads.wanted};
        note->lane = quads.lane_of[0][0];
        worker->context.draws = draws_with_notes(context.draws, traits, trace);
    }
    worker->context.note = note;
    Shading s;
    vec4v color;
    trace_begin(trace, frame->pose->faults, note->lane, &note->hooks);
    shade(worker, bundle, &s, &color);
    trace_end(frame->pose->faults);
    worker->context = context;

    note->color = lane_color(color, note->lane);
    interpolate(&context, bundle.packets, 1, NEEDS_UV, s.fragments, s.placement);
    record_surface(note, s.fragments, s.placement, s.surface);
    return note;
}
