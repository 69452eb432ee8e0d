#include "render/work.h"

#include "light/steps.h"
#include "material/particle.h"
#include "render/particles/sprite.h"

int work_instants(const Pose *pose)
{
    return pose->shutter > 0 ? pose->image.samples : 1;
}

// A larger picture may take longer, since whoever asks for one expects that.
Budget *work_budget(const Pose *pose, bool for_probe, Arena *arena)
{
    double samples = (double)pose->image.width * pose->image.height * pose->image.samples;
    for (int i = 0; for_probe && i < pose->probe_count; i++)
        samples += (double)CUBE_FACES * pose->probes[i].size * pose->probes[i].size;
    Budget *budget = NEW(arena, Budget, 1);
    budget->limit = (Limit){min_double(0x1p36 + 0x1p16 * samples, 0x1p44),
                            for_probe ? "steps of work for this picture's probes" : "steps of work for this picture",
                            "samples multiply layers and the lights near them, and a shutter, probes and shadows each "
                            "multiply the whole scene: lower one of them, or give lights a \"range\""};
    budget->shares = work_instants(pose) * (for_probe ? CUBE_FACES * pose->probe_count : 1);
    return budget;
}

void work_of_preparing(const Frame *frame)
{
    const Pose *pose = frame->pose;
    double things = (double)pose->object_count + pose->draw_count + pose->light_count + pose->material_count;
    budget_spend(frame->work,
                 STEPS_PER_THING * (things + pose->joint_count) + STEPS_PER_BOX * (double)pose->cluster_count);
}

static double steps_of_lights(const Frame *frame, PixelRect rect)
{
    int column = (rect.x0 + rect.x1) / 2 / TILE_SIZE, row = (rect.y0 + rect.y1) / 2 / TILE_SIZE;
    const int *starts = frame->lights.bins.starts + row * frame->geometry.grid.columns + column;
    return frame->lit ? STEPS_PER_LIGHT * (double)(starts[1] - starts[0]) : 0;
}

static double steps_of_clusters(const Frame *frame)
{
    const Bins *bins = &frame->geometry.bins;
    double steps = STEPS_PER_DEPTH * bins->area + STEPS_PER_VISIT * (double)bins->item_count;
    bool any_alpha = false;
    for (int i = 0; i < frame->pose->material_count; i++)
        any_alpha |= frame->draws.traits[i].blended || frame->draws.traits[i].has_holes;
    for (int i = 0; any_alpha && i < frame->geometry.cluster_count; i++) {
        const VisibleCluster *cluster = &frame->geometry.clusters[i];
        const MaterialTraits *traits = &frame->draws.traits[material_of_batch(cluster->projected->tag)];
        double area = pixel_rect_area(cluster->rect);
        steps += traits->has_holes ? area * STEPS_PER_ALPHA : 0;
        steps +=
            traits->blended && frame->blends ? area * (STEPS_PER_SHADING + steps_of_lights(frame, cluster->rect)) : 0;
    }
    return steps;
}

static double steps_of_particles(const Frame *frame)
{
    const ParticleBins *bins = frame->particles;
    double steps = STEPS_PER_SPRITE * bins->tiles.area + STEPS_PER_BIRTH * (double)bins->tiles.item_count;
    const PixelRect *bounds = bins->bounds;
    for (int system = 0; system < frame->pose->scene->particle_count; system++) {
        const PosedParticles *posed = &bins->styles[system].posed;
        for (int i = 0; OWN(ParticleMaterial, posed->material)->lit && i < posed->count; i++)
            if (pixel_rect_area(bounds[i]))
                steps += pixel_rect_area(bounds[i]) * steps_of_lights(frame, bounds[i]);
        bounds += posed->count;
    }
    return steps;
}

void work_of_tiles(const Frame *frame)
{
    double steps = STEPS_PER_SHADING * (double)frame->view.width * frame->view.height + steps_of_clusters(frame);
    steps += frame->lit && frame->geometry.cluster_count ? STEPS_PER_LIGHT * frame->lights.bins.area : 0;
    steps += frame->particles ? steps_of_particles(frame) : 0;
    budget_spend(frame->work, steps * frame->sample_count * (1 + frame->shows_glass));
}
