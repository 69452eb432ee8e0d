#include "render/particles/particles.h"
#include "base/parallel.h"
#include "light/steps.h"
#include "material/particle.h"
#include "math/portable.h"
#include "render/particles/sprite.h"
#include "scene/binding.h"

enum { RUN_LENGTH = 2048 };

typedef struct {
    ParticleBins *bins;
    ARRAY(SpriteRun) runs;
} Projection;

// What is left of a pan that has run for hours, as a float can hold it. Every wrap but `clamp` repeats after two tiles.
static float panned(double distance, const Map *map, Wrap wrap, float tiling)
{
    bool repeats = map->texture && wrap != WRAP_CLAMP && map->rotation == 0 && tiling != 0;
    return (float)(repeats ? fmod(distance, 2.0 / tiling) : distance);
}

// With `flip_v` a map's own transform counts from the bottom left. This is the same one, stated from the top left.
static Map from_top(Map map, bool flip_v)
{
    if (flip_v) {
        map.uv_offset = (Vec2){map.uv_offset.x + map.tiling.y * (float)sin_degrees(map.rotation),
                               1 - map.uv_offset.y - map.tiling.y * (float)cos_degrees(map.rotation)};
        map.rotation = -map.rotation;
    }
    return map;
}

// uv' = uv·tiling + uv_offset + offset + t·pan·pan_speed, in one cell of the sheet if there is one.
static SpriteStyle style_of(PosedParticles posed, double time)
{
    const Material *material = posed.material;
    const ParticleMaterial *m = OWN(ParticleMaterial, material);
    Vec2 cells = m->flipbook ? (Vec2){(float)m->flipbook->columns, (float)m->flipbook->rows} : (Vec2){1, 1};
    const Map *map = &m->texture;
    Vec2 offset = {
        material->uv_offset.x + panned(time * m->pan.x * m->pan_speed, map, map->wrap_u, map->tiling.x / cells.x),
        material->uv_offset.y + panned(time * m->pan.y * m->pan_speed, map, map->wrap_v, map->tiling.y / cells.y)};
    if (material->flip_v) // 1 − ((1 − v)·tiling + offset)
        offset.y = 1 - material->tiling.y - offset.y;
    return (SpriteStyle){
        posed,
        {from_top(m->texture, material->flip_v), {material->tiling.x / cells.x, material->tiling.y / cells.y}},
        {from_top(m->mask_map, material->flip_v), {1, 1}},
        offset};
}

static void project_run(void *context, int index, int worker)
{
    (void)worker;
    const Projection *job = context;
    ISA_PICK(project_sprites)(job->bins, &job->runs.items[index]);
}

// What the sprites of one material cover, through all its systems.
typedef struct {
    float area, widest;         // as in a SpriteRun
    const SpriteStyle *decoded; // the system that has its planes already, or NULL
} MaterialUse;

static void decode_map(SpriteMap *m, const MaterialUse *use, Arena *arena)
{
    if (!m->map.texture || !(use->area > 0))
        return;
    float texels = fabsf(m->tiling.x * m->map.tiling.x) * (float)m->map.texture->width[0];
    m->planes = texel_planes_build(&m->map, use->area, texels / use->widest, arena);
}

// Once a material, however many systems share it.
static void decode_maps(const Projection *job, Arena *arena)
{
    const Pose *pose = job->bins->pose;
    SpriteStyle *styles = job->bins->styles;
    MaterialUse *uses = NEW(arena, MaterialUse, pose->material_count);
    for (const SpriteRun *run = job->runs.items; run < job->runs.items + job->runs.count; run++) {
        MaterialUse *use = &uses[styles[run->style].posed.system->material];
        use->area += run->area;
        use->widest = max_float(use->widest, run->widest);
    }
    for (SpriteStyle *style = styles; style < styles + pose->scene->particle_count; style++) {
        MaterialUse *use = &uses[style->posed.system->material];
        if (!use->decoded) {
            decode_map(&style->texture, use, arena);
            decode_map(&style->mask, use, arena);
            use->decoded = style;
        }
        style->texture.planes = use->decoded->texture.planes;
        style->mask.planes = use->decoded->mask.planes;
    }
}

const ParticleBins *particles_bin(const Pose *pose, const View *view, bool no_culling, Budget *work, Arena *arena,
                                  Report *report)
{
    int systems = pose->scene->particle_count, count = 0;
    const PosedParticles *posed = systems ? particles_pose(pose, arena, report) : NULL;
    if (!posed)
        return NULL;

    for (int i = 0; i < systems; i++)
        budget_spend(work, STEPS_PER_THING + STEPS_PER_BIRTH * posed[i].births);

    ParticleBins *bins = NEW(arena, ParticleBins, 1);
    *bins = (ParticleBins){pose, *view, view_rays(view), NEW(arena, SpriteStyle, systems)};
    Projection job = {bins};
    Vec3 forward = {(float)view->depth[0], (float)view->depth[1], (float)view->depth[2]};
    for (int i = 0; i < systems; count += posed[i++].count) {
        bins->styles[i] = style_of(particles_ordered(posed[i], forward, arena), pose->time);
        bins->styles[i].first_sprite = count;
        const ShaderUse *use = &posed[i].material->shader;
        const BoundProgram *bound = use->program ? pose_bind(pose, use, (Suppliers){posed[i].material}, arena) : NULL;
        bins->styles[i].hook = bound && bound->program->kernels[HOOK_PARTICLE] ? bound : NULL;
        bins->styles[i].output = bound && bound->program->kernels[HOOK_OUTPUT] ? bound : NULL;
        for (int done = 0; done < posed[i].count; done += RUN_LENGTH)
            ARRAY_PUSH(arena, &job.runs,
                       (SpriteRun){i, done, count + done, min_int(RUN_LENGTH, posed[i].count - done)});
    }
    bins->sprites = NEW_UNSET(arena, Sprite, count);
    bins->bounds = NEW_UNSET(arena, PixelRect, count);
    parallel_for(job.runs.count, project_run, &job);

    bins->tiles = bins_build(tile_grid(view->width, view->height, 0), bins->bounds, sizeof *bins->bounds, count, arena);
    if (!bins->tiles.item_count)
        return NULL;
    if (!no_culling)
        decode_maps(&job, arena);
    return bins;
}

bool particles_touch(const ParticleBins *bins, int tile_index)
{
    return bins->tiles.starts[tile_index + 1] > bins->tiles.starts[tile_index];
}
