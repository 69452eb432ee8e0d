#include "shade/user/hooks.h"

#include "shade/user/textures.h"

LANES_INLINE void give_fragment(TsFragment *to, const Fragments *from, SlotSet read)
{
    if (read & SLOTS_OF(fragment.position))
        to->position = add(from->position, splat3(from->program->origin));
    if (read & SLOTS_OF(fragment.normal))
        to->normal = from->normal;
    if (read & (SLOTS_OF(fragment.tangent) | SLOTS_OF(fragment.bitangent)))
        to->tangent = from->tangent, to->bitangent = from->bitangent;
    if (read & (SLOTS_OF(fragment.uv) | SLOTS_OF(fragment.uv2)))
        to->uv = (vec2v){from->uv.u, from->uv.v}, to->uv2 = (vec2v){from->uv2.u, from->uv2.v};
    if (read & SLOTS_OF(fragment.color))
        to->color = from->has_color ? from->color : splat_rgba((Color){1, 1, 1, 1});
    if (read & SLOTS_OF(fragment.view))
        to->view = from->view;
    if (read & SLOTS_OF(fragment.custom))
        to->custom = from->has_custom ? from->custom : splat_rgba((Color){0, 0, 0, 0});
    if (read & SLOTS_OF(fragment.tangent_sign))
        to->tangent_sign = from->tangent_sign;
    if (read & (SLOTS_OF(fragment.vertex_frame) | SLOTS_OF(fragment.normal_length))) {
        memcpy(to->vertex_frame, from->vertex_frame, sizeof to->vertex_frame);
        to->normal_length = from->normal_length;
    }
    if (read & SLOTS_OF(fragment.for_shadow))
        to->for_shadow = splat_int(from->for_shadow);
    if (read & SLOTS_OF(fragment.pixel))
        to->pixel = (vec2v){to_float(from->x) + 0.5f, to_float(from->y) + 0.5f};
    if (read & (SLOTS_OF(fragment.depth) | SLOTS_OF(fragment.front) | SLOTS_OF(fragment.time_left))) {
        to->depth = from->depth;
        to->front = choose(from->back, splat_int(0), 1);
        to->time_left = from->material->timing.duration > 0 ? from->time_left : splat(0);
    }
}

// In the groups in which surface_from_hooks takes them back.
LANES_INLINE void give_surface(TsSurface *to, const Surface *from, SlotSet used)
{
    if (used & SLOTS_OF(surface.albedo))
        to->albedo = from->albedo;
    if (used & SLOTS_OF(surface.normal))
        to->normal = from->normal;
    if (used & SLOTS_OF(surface.emission))
        to->emission = from->emission;
    if (used & (SLOTS_OF(surface.roughness) | SLOTS_OF(surface.metallic) | SLOTS_OF(surface.occlusion)))
        to->roughness = from->roughness, to->metallic = from->metallic, to->occlusion = from->occlusion;
    to->alpha = from->alpha;
}

TsSurface surface_for_hooks(const Surface *surface)
{
    return (TsSurface){surface->albedo,    surface->alpha,    surface->normal,   surface->emission,
                       surface->roughness, surface->metallic, surface->occlusion};
}

void surface_from_hooks(Surface *surface, const TsSurface *made, SlotSet changed)
{
    const Material *material = surface->material;
    if (changed & SLOTS_OF(surface.albedo))
        surface->albedo = EACH_CHANNEL(hook_number, made->albedo);
    if (changed & SLOTS_OF(surface.alpha) && material->alpha_mode != ALPHA_OPAQUE)
        surface->alpha = saturate(made->alpha);
    if (changed & SLOTS_OF(surface.emission))
        surface->emission = EACH_CHANNEL(hook_number, made->emission);
    if (changed & (SLOTS_OF(surface.roughness) | SLOTS_OF(surface.metallic) | SLOTS_OF(surface.occlusion))) {
        surface->roughness = saturate(made->roughness);
        surface->metallic = saturate(made->metallic);
        surface->occlusion = hook_number(made->occlusion);
    }
    if (!(changed & SLOTS_OF(surface.normal)))
        return;
    vec3v normal = EACH_CHANNEL(hook_number, made->normal);
    surface->normal = material->type->keeps_normal_length
                          ? choose3(greater(length_squared(normal), 1), unit(normal), normal)
                          : unit(normal);
    surface->lit_if_faced &= !material->type->keeps_normal_length;
}

void user_surface(const ShaderRun *run, KernelId id, const Fragments *fragments, Surface *surfaces)
{
    // Those who check or trace a shader look at more than it reads.
    const Program *program = run->bound->program;
    SlotSet written = has_hook(run, id) ? program->kernels[id]->sample_writes : 0;
    SlotSet read =
        program->purpose == FOR_DRAWING && !run->bound->faults->trace ? program->reads | written : ~(SlotSet)0;
    int count = run->count;
    for (int i = 0; i < count; i++) {
        give_fragment(&slots_of(run, i)->fragment, &fragments[i], read);
        give_surface(&slots_of(run, i)->surface, &surfaces[i], read);
        slots_of(run, i)->discarded = splat_int(0);
    }
    if (!has_hook(run, id) || !shader_run(run, id))
        return;
    for (int i = 0; i < count; i++)
        surface_from_hooks(&surfaces[i], &slots_of(run, i)->surface, written);
}

void user_answer_textures(const ShaderRun *run, const Call *call, int first, int count)
{
    user_read_texture(run, call, first, count, run->context);
}

void user_alpha(const Fragments *fragments, int count, floatv *alpha, maskv *kept)
{
    const BoundProgram *bound = fragments->program;
    floatv room[SLOTS_ROOM(bound, count)];
    ShaderRun run = {bound, room, count, user_answer_textures, (void *)fragments->variation};
    Surface surfaces[BUNDLE_SIZE];
    if (alpha_reads_surface(bound->program)) {
        surface_build(fragments, count, surfaces);
    } else {
        surface_alpha(fragments, count, alpha);
        for (int i = 0; i < count; i++)
            surfaces[i].material = fragments->material, surfaces[i].alpha = alpha[i];
    }
    user_surface(&run, KERNEL_ALPHA, fragments, surfaces);
    for (int i = 0; i < count; i++) {
        alpha[i] = surfaces[i].alpha;
        kept[i] = equal(slots_of(&run, i)->discarded, 0);
    }
}
