#include "light/shadow_map.h"

#include "base/hash.h"
#include "light/steps.h"
#include "scene/binding.h"

enum { LEAST_KEPT_TILES = 4096, PIXELS_PER_KEPT_TILE = 256 };

const float empty_shadow_tile[SHADOW_TILE_FLOATS] = {[0 ... SHADOW_TILE_FLOATS - 1] = -INFINITY};

const BoundProgram *scene_hook(const Pose *pose, Hook hook, Arena *arena)
{
    const Program *program = pose->shader.program;
    return program && program->kernels[hook] ? pose_bind(pose, &pose->shader, (Suppliers){0}, arena) : NULL;
}

Casters casters_of(const Draws *draws, const Variation *variation, bool no_culling, ShadowCache *cache, Budget *work,
                   Arena *arena)
{
    uint64_t hash = cache ? hash_bytes(casters_hash(draws, arena), variation, sizeof *variation) : 0;
    atomic_int *room = NEW(arena, atomic_int, 1);
    *room = LEAST_KEPT_TILES + draws->pose->image.width * draws->pose->image.height / PIXELS_PER_KEPT_TILE;
    return (Casters){
        draws, variation, no_culling, cache, hash, arena, work, room, scene_hook(draws->pose, HOOK_SHADOW, arena)};
}

// No point within the light's range is looked up deeper than this, after all its biases (shadow.simd.c).
static float deepest_lookup(const Light *light, const Eye *camera, const ShadowView *map)
{
    const Shadow *settings = light->shadow;
    float texels = 1 + settings->bias + settings->normal_bias * (float)(settings->pcf + 1);
    float lift = (vec3_length(mat4_point(&camera->view, light->position)) + light->range) / 1024;
    return 1.01f * (light->range * (1 + texels * map->texel) + lift) + 1e-5f * vec3_length(light->position);
}

const LightShadow *shadow_of_light(const Casters *casters, const Light *light, const Eye *camera, bool everywhere)
{
    const Pose *pose = casters->draws->pose;
    Arena *arena = casters->arena;
    ShadowFit fit = shadow_fit(light, camera);
    budget_spend(casters->work,
                 fit.count *
                     (STEPS_PER_MAP + (double)light->shadow->size * light->shadow->size / TEXELS_PER_STEP +
                      STEPS_PER_CASTER * (double)pose->draw_count + STEPS_PER_BOX * (double)pose->cluster_count));
    bool bounded = !everywhere && !casters->own_filter && casters->variation->shadow_reach == 0 &&
                   light->type != LIGHT_DIRECTIONAL && light->range > 0 && !light->shadow->matrix_count;
    LightShadow *shadow = NEW(arena, LightShadow, 1);
    *shadow = (LightShadow){light->shadow, fit.count, NEW(arena, ShadowMap, fit.count)};
    for (int i = 0; i < fit.count; i++) {
        ShadowMap *map = &shadow->maps[i];
        map->fit = fit.maps[i];
        if (bounded)
            map->fit.view.reach = deepest_lookup(light, camera, &map->fit);
        map->slope_bias = light->shadow->slope_bias;
        map->rows = view_rows(&map->fit.view, &MAT4_IDENTITY);
        map->rays = pose->faults ? view_rays(&map->fit.view) : (Rays){0};
        map->grid =
            tile_grid(light->shadow->size, light->shadow->size, casters->own_filter ? WIDEST_PCF : light->shadow->pcf);
    }
    for (int i = 0; i <= fit.count; i++)
        shadow->splits[i] = fit.splits[i];
    if (fit.count == 1 && pose->shadows.fade == FADE_BETWEEN)
        shadow->splits[1] = INFINITY;
    return shadow;
}

typedef struct {
    const Casters *casters;
    const ShadowMap *map;
    Arena *scratch;
} Binning;

static uint64_t contents_hash(const Casters *casters, const ShadowMap *map)
{
    const View *view = &map->fit.view;
    const float numbers[] = {(float)view->width, (float)map->grid.stride, view->orthographic, view->near, view->far,
                             view->reach,        map->slope_bias};
    uint64_t hash = hash_bytes(casters->hash, numbers, sizeof numbers);
    const double *rows[] = {view->x, view->y, view->depth};
    for (int i = 0; i < COUNT_OF(rows); i++)
        hash = hash_bytes(hash, rows[i], sizeof view->x);
    return hash;
}

static const void *bin_casters(void *context)
{
    const Casters *casters = ((const Binning *)context)->casters;
    const ShadowMap *map = ((const Binning *)context)->map;
    ShadowContents *contents = NEW(casters->arena, ShadowContents, 1);
    int tiles = map->grid.columns * map->grid.rows;
    contents->store = shadow_cache_store(casters->cache, contents_hash(casters, map), tiles, casters->arena);
    contents->drawings = NEW(casters->arena, atomic_uchar, tiles);
    contents->geometry =
        clusters_bin(&map->fit.view, map->grid, casters->draws->casting, casters->draws->pose->draw_count,
                     casters->no_culling, casters->arena, ((const Binning *)context)->scratch);
    // A small picture cannot read all of a large map.
    const ImageSettings *image = &casters->draws->pose->image;
    double share = min_double((double)image->width * image->height * image->samples / tiles, 1);
    const Bins *bins = &contents->geometry.bins;
    budget_spend(casters->work, share * (bins->area / TEXELS_PER_STEP + STEPS_PER_VISIT * (double)bins->item_count));
    return contents;
}

ShadowContents *shadow_contents(const Casters *casters, ShadowMap *map, Arena *scratch)
{
    return (ShadowContents *)lazy_get(&map->contents, bin_casters, &(Binning){casters, map, scratch});
}
