#include "shade/traits.h"

#include "base/hash.h"
#include "base/serial.h"
#include "material/rows.h"
#include "scene/binding.h"
#include <string.h>

static unsigned kernel_needs(const Kernel *kernel)
{
    bool reads_vertices = KERNEL_READS(kernel, fragment.vertex_frame) || KERNEL_READS(kernel, fragment.normal_length);
    return (reads_vertices ? NEEDS_VERTEX_FRAME : 0) | (KERNEL_READS(kernel, fragment.uv) ? NEEDS_UV : 0) |
           (KERNEL_READS(kernel, fragment.uv2) ? NEEDS_UV2 : 0) |
           (KERNEL_READS(kernel, fragment.tangent) || KERNEL_READS(kernel, fragment.bitangent) ||
                    KERNEL_READS(kernel, fragment.tangent_sign)
                ? NEEDS_FRAME
                : 0);
}

void traits_add_hooks(MaterialTraits *traits, const BoundProgram *bound)
{
    const Program *program = (traits->program = bound)->program;
    const SlotSet flat = SLOTS_OF(fragment.uv) | SLOTS_OF(fragment.uv2) | SLOTS_OF(fragment.color) |
                         SLOTS_OF(fragment.pixel) | SLOTS_OF(fragment.depth) | SLOTS_OF(fragment.front) |
                         SLOTS_OF(fragment.for_shadow) | (SLOTS_OF(surface) & ~SLOTS_OF(surface.normal));
    traits->ignores_shape &= !(program->reads & ~flat);
    const Kernel *alpha = program->kernels[KERNEL_ALPHA];
    if (alpha) {
        traits->hooks_alpha = true;
        traits->alpha_needs_quads = alpha->needs_quads;
        traits->alpha_needs |= kernel_needs(alpha) | (alpha_reads_surface(program) ? traits->needs : 0);
        traits->has_holes |= KERNEL_WRITES(alpha, discarded);
        traits->has_shadow_holes |= KERNEL_WRITES(alpha, discarded);
    }
    FOR_EACH_BIT (hook, FRAGMENT_HOOKS) {
        if (program->kernels[hook]) {
            traits->needs |= kernel_needs(program->kernels[hook]);
            traits->needs_quads |= program->kernels[hook]->needs_quads;
        }
    }
}

static MapList picture_named(const void *context, const char *name)
{
    const OpaquePicture *opaque = context;
    return strcmp(name, "opaque") == 0 ? (MapList){&opaque->map, 1} : (MapList){0};
}

MaterialTraits material_traits(const Pose *pose, const Material *material, const OpaquePicture *opaque, Arena *arena)
{
    MaterialTraits traits = {.needs = material_needs(material),
                             .alpha_needs = material_alpha_needs(material),
                             .has_holes = material_has_holes(material, false),
                             .has_shadow_holes = material_has_holes(material, true),
                             .blended = material_blends(material)};
    traits.transmits = traits.needs & NEEDS_OPAQUE;
    traits.skips_gbuffer = material->type->skips_gbuffer || traits.needs & NEEDS_NO_GBUFFER;
    traits.reads_maps = traits.needs & (NEEDS_UV | NEEDS_UV2);
    traits.ignores_shape = material->type->ignores_shape && !material->layer_count && !(traits.needs & NEEDS_FRAME) &&
                           material->timing.duration <= 0;
    const Program *program = material->shader.program;
    Suppliers suppliers = {material, traits.transmits ? picture_named : NULL, opaque};
    if (program && (program->hooks & FRAGMENT_HOOKS || program->paint))
        traits_add_hooks(&traits, pose_bind(pose, &material->shader, suppliers, arena));
    return traits;
}

// One that reads the whole surface, or its cooling, may depend on any key, so nothing that it shapes is ever shared.
uint64_t alpha_hook_hash(uint64_t seed, const MaterialTraits *traits, const Pose *pose)
{
    if (!traits->hooks_alpha)
        return seed;
    const Program *program = traits->program->program;
    const Kernel *kernel = program->kernels[KERNEL_ALPHA];
    if (alpha_reads_surface(program) || kernel->reads[SLOT(fragment.time_left)])
        return serial_next();
    if (kernel->reads[SLOT(fragment.depth)] || KERNEL_READS(kernel, fragment.view))
        seed = hash_bytes(seed + pose->eye.orthographic, &pose->eye.view, sizeof pose->eye.view);
    return bound_hash(hash_bytes(seed, &pose->origin, sizeof pose->origin), traits->program, KERNEL_ALPHA);
}
