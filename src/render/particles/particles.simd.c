// Blending a tile's sprites in draw order.
#include "render/particles/sprite_hook.h"
#include "render/target.h"
#include "shade/particle.h"
#include "shade/record_lanes.h"

// What a blend does beyond the texture, the tint and the two factors.
typedef struct {
    bool masked, fogged, rounded, counted, recorded;
    float soft;
    bool orthographic;
    const ParticleBins *bins;
} Extras;

// Inlined with constant `state` and `extras` for the usual cases, which then have no branches.
LANES_INLINE void blend_patch(Strip *strip, const Patch *patch, const PatchMaps *maps, BlendState state, Extras extras)
{
    const vec4v tint = splat_rgba(patch->sprite->tint);
    const PatchValues r = maps->texel[0], g = maps->texel[1], b = maps->texel[2], a = maps->texel[3];
    for (int y = patch->box.y0, last_row = patch->box.y1; y <= last_row; y++) {
        const uint64_t row = patch->rows[y];
        if (!row)
            continue;
        const int start = maps->start[y], last = 63 - __builtin_clzll(row);
        const float *red = patch_row(r, start), *green = patch_row(g, start), *blue = patch_row(b, start),
                    *alpha = patch_row(a, start);
        for (int x = __builtin_ctzll(row) & -LANES; x <= last; x += LANES) {
            int at = y * TILE_SIZE + x;
            maskv covered = mask_of_bits((unsigned)(row >> x));
            vec4v src = mul4((vec4v){load(red + x), load(green + x), load(blue + x), load(alpha + x)}, tint);
            if (extras.masked || extras.soft > 0) {
                floatv fade = patch_load(maps->mask, start + x);
                if (extras.soft > 0)
                    fade *= saturate(
                        (depth_of_nearness(load(strip->nearness + at), extras.orthographic) - patch->sprite->depth) /
                        extras.soft);
                src = particle_faded(src, fade, state.source);
            }
            vec4v dst = load_planes(strip->color + at, PLANE_STEP);
            if (extras.fogged)
                src = sprite_fogged(extras.bins, patch->sprite, src);
            if (extras.rounded && target_encodes(extras.bins->pose))
                src = sprite_encoded(extras.bins, patch->sprite, strip, at, src);
            vec4v blended = blend(state, src, extras.rounded ? target_read(extras.bins->pose, dst) : dst);
            if (extras.rounded)
                blended = target_stored(extras.bins->pose, blended, strip->variation);
            blended = choose4(covered, blended, dst);
            store_planes(strip->color + at, PLANE_STEP, blended);
            if (extras.recorded)
                record_particle(strip->record, strip->group->first, strip->x + x, strip->y + y, covered,
                                patch->sprite->style, patch->sprite->depth, src, blended);
            if (extras.counted)
                store(strip->overdraw + at, load(strip->overdraw + at) + choose(covered, 1, 0));
        }
    }
}

static void blend_sprite(const ParticleBins *bins, Strip *strip, const Patch *patch, const PatchMaps *maps,
                         float nearest_depth)
{
    const ParticleMaterial *m = OWN(ParticleMaterial, bins->styles[patch->sprite->style].posed.material);
    bool faded_already = bins->styles[patch->sprite->style].hook;
    bool clear_of_surfaces = faded_already || nearest_depth - patch->sprite->depth >= m->soft;
    Extras extras = {.masked = m->mask_map.texture && !faded_already,
                     .fogged = bins->pose->fog.type != FOG_NONE && !faded_already,
                     .rounded = target_rounds(bins->pose),
                     .counted = strip->counts_overdraw,
                     .recorded = strip->record,
                     .soft = clear_of_surfaces ? 0 : m->soft,
                     .orthographic = bins->view.orthographic,
                     .bins = bins};
    bool usual =
        m->blend[1] == BLEND_ONE_MINUS_SRC_ALPHA && m->clamp_alpha &&
        !(extras.masked || extras.fogged || extras.rounded || extras.counted || extras.recorded || extras.soft > 0);
    if (usual && m->blend[0] == BLEND_ONE)
        blend_patch(strip, patch, maps, (BlendState){BLEND_ONE, BLEND_ONE_MINUS_SRC_ALPHA, true}, (Extras){0});
    else if (usual && m->blend[0] == BLEND_SRC_ALPHA)
        blend_patch(strip, patch, maps, (BlendState){BLEND_SRC_ALPHA, BLEND_ONE_MINUS_SRC_ALPHA, true}, (Extras){0});
    else
        blend_patch(strip, patch, maps, (BlendState){m->blend[0], m->blend[1], m->clamp_alpha}, extras);
}

static float nearest_surface(const Strip *strip)
{
    floatv nearest = splat(-INFINITY);
    for (int i = 0; i < TILE_AREA; i += LANES)
        nearest = maxv(load(strip->nearness + i), nearest);
    return highest(nearest);
}

struct PatchMaps *particles_room(Arena *arena)
{
    return NEW_UNSET(arena, PatchMaps, 1);
}

void particles_blend(const ParticleBins *bins, Strip *strip)
{
    enum { PREFETCH_AHEAD = 4 };
    float slack = strip->variation->depth_slack;
    PatchRules rules = {bins->pose->image.shading, nearest_surface(strip),
                        slack != 0 ? slack * depth_margin(&bins->view) : 0};
    float nearest_depth = depth_of_nearness(splat(rules.nearest), bins->view.orthographic)[0];
    int width = TILE_SIZE >> strip->group->shift, left = strip->x + strip->index * width;
    Patch patch;
    HookedSprite hooked;
    for (int i = bins->tiles.starts[strip->tile], end = bins->tiles.starts[strip->tile + 1]; i < end; i++) {
        const Sprite *coming = &bins->sprites[bins->tiles.items[min_int(i + PREFETCH_AHEAD, end - 1)]];
        __builtin_prefetch(coming);
        __builtin_prefetch(&coming->style);
        const PixelRect *bounds = &bins->bounds[bins->tiles.items[i]];
        if (strip->group->shift && (bounds->x1 < left || bounds->x0 >= left + width))
            continue;
        if (!patch_cover(&patch, &bins->sprites[bins->tiles.items[i]], strip, &rules))
            continue;
        if (bins->styles[patch.sprite->style].hook)
            patch_run_hook(&patch, bins, strip, &hooked);
        else
            patch_read_maps(strip->maps, &patch, bins, strip);
        blend_sprite(bins, strip, &patch, strip->maps, nearest_depth);
        if (strip->record)
            strip->record->sprite_hooks = (TracedCalls){0};
    }
}
