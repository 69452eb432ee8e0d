#include "render/particles/sprite_hook.h"

#include "raster/slots.h"
#include "render/target.h"
#include "shade/fog.h"
#include "shade/fragment/interpolate.h"
#include "shade/particle.h"
#include "shade/record.h"
#include "shade/user/textures.h"

vec4v sprite_fogged(const ParticleBins *bins, const Sprite *sprite, vec4v color)
{
    const ParticleMaterial *m = OWN(ParticleMaterial, bins->styles[sprite->style].posed.material);
    return with_w(fogged(&bins->pose->fog, xyz(color), splat(sprite->depth), particle_fog_cover(m->blend, color.w)),
                  color.w);
}

// A sprite faces the camera, and has no other attribute.
static TsFragment sprite_fragment(const ParticleBins *bins, const Sprite *sprite, const Strip *strip, int first)
{
    SlotPlaces places = slot_places(strip->group, strip->index, first + lane_index());
    vec2v pixel = {to_float(strip->x + places.x) + 0.5f, to_float(strip->y + places.y) + 0.5f};
    floatv x = pixel.x - 0.5f * (float)bins->view.width, y = pixel.y - 0.5f * (float)bins->view.height;
    vec3v ray = ray_at(bins->rays.direction, x, y), view = unit(scale(ray, splat(-1)));
    vec3v position = add_scaled(ray_at(bins->rays.origin, x, y), ray, splat(sprite->depth));
    return (TsFragment){.position = add(position, splat3(bins->pose->origin)),
                        .normal = view,
                        .color = splat_rgba((Color){1, 1, 1, 1}),
                        .view = view,
                        .depth = splat(sprite->depth),
                        .front = splat_int(1),
                        .pixel = pixel};
}

vec4v sprite_encoded(const ParticleBins *bins, const Sprite *sprite, const Strip *strip, int first, vec4v color)
{
    const BoundProgram *bound = bins->styles[sprite->style].output;
    floatv room[bound ? SLOTS_ROOM(bound, 1) : 1];
    ShaderRun run = {bound, room, 1, user_answer_textures, (void *)strip->variation};
    if (bound)
        slots_of(&run, 0)->fragment = sprite_fragment(bins, sprite, strip, first);
    target_encode(strip->finish, &run, &color, 1);
    return color;
}

typedef struct {
    const ParticleBins *bins;
    const Sprite *sprite;
    const Variation *variation;
} Answering;

static void answer(const ShaderRun *run, const Call *call, int first, int count)
{
    const Answering *it = run->context;
    if (call->kind != CALL_PARTICLE)
        user_read_texture(run, call, first, count, it->variation);
    for (int i = first; call->kind == CALL_PARTICLE && i < first + count; i++)
        slots_of(run, i)->results.color = sprite_fogged(it->bins, it->sprite, slots_of(run, i)->arguments.sprite.color);
}

// The patch with every 2 × 2 quad that it touches filled. A slot's neighbour in the next pixel is `right` further on.
static void fill_quads(Patch *patch, int right)
{
    const uint64_t left_columns = UINT64_MAX / ((1ull << right) + 1);
    PixelRect was = patch->box;
    patch->box =
        (PixelRect){.x0 = was.x0 & -2 * right, .x1 = was.x1 | (2 * right - 1), .y0 = was.y0 & ~1, .y1 = was.y1 | 1};
    for (int y = patch->box.y0; y < patch->box.y1; y += 2) {
        uint64_t either = (y >= was.y0 ? patch->rows[y] : 0) | (y < was.y1 ? patch->rows[y + 1] : 0);
        uint64_t corners = (either | either >> right) & left_columns;
        patch->rows[y] = patch->rows[y + 1] = corners | corners << right;
    }
}

// The slots to shade: singly, or quad by quad if `right` is not 0. Spare lanes repeat the last of those.
static int list_slots(const Patch *patch, int right, int32_t *slots)
{
    int count = 0;
    for (int y = patch->box.y0; y <= patch->box.y1; y += right ? 2 : 1)
        for (uint64_t row = patch->rows[y]; row; row &= row - 1) {
            int x = __builtin_ctzll(row);
            for (int i = 0; !(x & right) && i < (right ? 4 : 1); i++)
                slots[count++] = (y + i / 2) * TILE_SIZE + x + i % 2 * right;
        }
    for (int i = count; count && i % LANES; i++)
        slots[i] = slots[i - (right ? 4 : 1)];
    return count;
}

static bool covers(const Patch *patch, int slot)
{
    int y = slot / TILE_SIZE;
    return y >= patch->box.y0 && y <= patch->box.y1 && patch->rows[y] >> slot % TILE_SIZE & 1;
}

LANES_INLINE floatv value_at(PatchValues from, intv at)
{
    return gather(from.values, at & from.varies);
}

// A lane that only helps with derivatives has the UV of its place, even off the sprite.
static void give_particle(Slots *to, const Patch *patch, intv slot, const ParticleBins *bins, const Strip *strip)
{
    const Sprite *sprite = patch->sprite;
    const SpriteStyle *style = &bins->styles[sprite->style];
    const Particle *particle = &style->posed.particles[sprite - bins->sprites - style->first_sprite];
    SlotPlaces places = slot_places(strip->group, strip->index, slot);
    floatv x = to_float(places.x) + permute(patch->from_center.x, places.member);
    floatv y = to_float(places.y) + permute(patch->from_center.y, places.member);
    unsigned covered = 0;
    for (int lane = 0; lane < LANES; lane++)
        covered |= (unsigned)covers(patch, slot[lane]) << lane;
    TexCoords on = patch_coords(patch, x, y);
    to->particle =
        (TsParticle){.position = splat3(vec3_add(particle->position, bins->pose->origin)),
                     .uv = {choose(mask_of_bits(covered), on.u, 0.5f + x * sprite->ddx.x + y * sprite->ddy.x),
                            choose(mask_of_bits(covered), on.v, 0.5f + x * sprite->ddx.y + y * sprite->ddy.y)},
                     .pixel = {to_float(strip->x + places.x) + 0.5f, to_float(strip->y + places.y) + 0.5f},
                     .age = splat(particle->age),
                     .speed = splat(particle->speed),
                     .size = splat(particle->size),
                     .depth = splat(sprite->depth),
                     .scene_depth = depth_of_nearness(gather(strip->nearness, slot), bins->view.orthographic)};

    const ParticleMaterial *m = OWN(ParticleMaterial, style->posed.material);
    const PatchMaps *maps = strip->maps;
    intv at = gather_int(maps->start, places.y) + (slot & (TILE_SIZE - 1));
    vec4v texel = {value_at(maps->texel[0], at), value_at(maps->texel[1], at), value_at(maps->texel[2], at),
                   value_at(maps->texel[3], at)};
    floatv fade = value_at(maps->mask, at);
    if (m->soft > 0)
        fade *= saturate((to->particle.scene_depth - sprite->depth) / m->soft);
    to->color = particle_faded(mul4(texel, splat_rgba(sprite->tint)), fade, m->blend[0]);
    to->discarded = splat_int(0);
}

LANES_INLINE floatv blendable(floatv x)
{
    return clampv(without_nan(x), -LARGEST_HALF, LARGEST_HALF);
}

static void take_colors(const Slots *from, const int32_t *slots, Patch *patch, HookedSprite *room)
{
    vec4v color = EACH_OF_FOUR(blendable, from->color);
    const floatv channels[4] = {color.x, color.y, color.z, color.w};
    for (int lane = 0; lane < LANES; lane++) {
        for (int c = 0; c < 4; c++)
            room->planes[c][slots[lane]] = channels[c][lane];
        if (from->discarded[lane] && covers(patch, slots[lane]))
            patch->rows[slots[lane] / TILE_SIZE] ^= 1ull << slots[lane] % TILE_SIZE;
    }
}

void patch_run_hook(Patch *patch, const ParticleBins *bins, const Strip *strip, HookedSprite *room)
{
    const BoundProgram *bound = bins->styles[patch->sprite->style].hook;
    if (strip->record) {
        bound = trace_twin(&strip->record->trace, bound);
        trace_begin(&strip->record->trace, bound->faults, 0, &strip->record->sprite_hooks);
    }
    const Patch covered = *patch;
    Patch shaded = covered;
    int right = bound->program->kernels[HOOK_PARTICLE]->needs_quads ? 1 << strip->group->shift : 0;
    if (right)
        fill_quads(&shaded, right);
    int32_t slots[TILE_AREA];
    int count = list_slots(&shaded, right, slots);
    if (count)
        patch_read_maps(strip->maps, &shaded, bins, strip);

    floatv slots_room[SLOTS_ROOM(bound, BUNDLE_SIZE)];
    ShaderRun run = {bound, slots_room, 0, answer, &(Answering){bins, patch->sprite, strip->variation}};
    for (int first = 0; first < count; first += BUNDLE_SIZE * LANES) {
        run.count = packets_in_bundle(count - first);
        for (int i = 0; i < run.count; i++)
            give_particle(slots_of(&run, i), &covered, load_int(slots + first + i * LANES), bins, strip);
        shader_run(&run, HOOK_PARTICLE);
        for (int i = 0; i < run.count; i++)
            take_colors(slots_of(&run, i), slots + first + i * LANES, patch, room);
    }
    if (strip->record)
        trace_end(bound->faults);

    room->untinted = *patch->sprite;
    room->untinted.tint = (Color){1, 1, 1, 1};
    patch->sprite = &room->untinted;
    for (int c = 0; c < 4; c++)
        strip->maps->texel[c] = (PatchValues){room->planes[c], -1};
    for (int y = patch->box.y0; y <= patch->box.y1; y++)
        strip->maps->start[y] = y * TILE_SIZE;
}
