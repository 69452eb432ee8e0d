// Reading a patch's texture, mask and light.
#include "light/lighting.h"
#include "material/particle.h"
#include "render/particles/sprite_patch.h"
#include "render/particles/texel_filter.h"
#include "shade/fragment/interpolate.h"

// The samples that are read, and their order in the buffers. An upright sprite's are a grid of whole vectors, on which
// u depends only on the column, and v on the row and the lane's sample. Any other's are listed, so that a thin one
// still fills the lanes.
typedef struct {
    const Patch *patch;
    const Strip *strip;
    int count;
    const int32_t *slots; // NULL for a grid
} PatchSamples;

static int vectors_across(PixelRect box)
{
    return ((box.x1 & -LANES) - (box.x0 & -LANES)) / LANES + 1;
}

static int lay_out_grid(const Patch *patch, int start[TILE_SIZE])
{
    int count = 0, pitch = vectors_across(patch->box) * LANES, left = patch->box.x0 & -LANES;
    for (int y = patch->box.y0, last = patch->box.y1; y <= last; y++, count += pitch)
        start[y] = count - left;
    return count;
}

// From the first to the last slot of each row. Spare places repeat the last.
static int lay_out_list(const Patch *patch, int start[TILE_SIZE], int32_t *slots)
{
    int count = 0, end = 0;
    for (int y = patch->box.y0; y <= patch->box.y1; y++) {
        if (!patch->rows[y])
            continue;
        int first = __builtin_ctzll(patch->rows[y]);
        end = 64 - __builtin_clzll(patch->rows[y]);
        start[y] = count - first;
        for (int x = first; x < end; x += LANES)
            store_int(slots + start[y] + x, y * TILE_SIZE + x + lane_index());
        count += end - first;
    }
    store_int(slots + count, splat_int(patch->box.y1 * TILE_SIZE + end - 1));
    return count;
}

// In pixels from the sprite's centre.
LANES_INLINE vec2v listed_pixels(const PatchSamples *samples, int place)
{
    const SampleGroup *group = samples->strip->group;
    SlotPlaces places = slot_places(group, samples->strip->index, load_int(samples->slots + place));
    vec2v first = samples->patch->from_center;
    if (group->shift)
        first = (vec2v){permute(first.x, places.member), permute(first.y, places.member)};
    return (vec2v){to_float(places.x) + first.x, to_float(places.y) + first.y};
}

typedef struct {
    const SpriteMap *from;
    Vec2 offset;
    unsigned channels; // a bit for each that is wanted
} MapRead;

// Before the map's own transform.
LANES_INLINE TexCoords coords_at(const PatchSamples *samples, const MapRead *read, vec2v pixel)
{
    TexCoords own = patch_coords(samples->patch, pixel.x, pixel.y);
    return coords_tiled(&own, read->from->tiling, read->offset);
}

// After it, for a map that is not turned.
LANES_INLINE TexCoords unturned_coords_at(const PatchSamples *samples, const MapRead *read, vec2v pixel)
{
    TexCoords at = coords_at(samples, read, pixel);
    return coords_tiled(&at, read->from->map.tiling, read->from->map.uv_offset);
}

LANES_INLINE TexCoords map_coords_at(const PatchSamples *samples, const MapRead *read, vec2v pixel)
{
    if (read->from->map.rotation == 0)
        return unturned_coords_at(samples, read, pixel);
    TexCoords at = coords_at(samples, read, pixel);
    return sample_coords(&read->from->map, &at);
}

static PatchValues same_everywhere(PatchBuffer *buffer, float value)
{
    UNROLL
    for (int x = 0; x < TILE_SIZE; x += LANES)
        store(buffer->values + x, splat(value));
    return (PatchValues){buffer->values, 0};
}

static bool read_grid(const PatchSamples *samples, const MapRead *read, const TexelFilter *filter, float *const out[4])
{
    if (read->from->map.rotation != 0)
        return false;
    const Strip *strip = samples->strip;
    const SampleGroup *group = strip->group;
    PixelRect box = samples->patch->box;
    vec2v first = samples->patch->from_center;
    TexelGrid grid;
    grid.group = group;
    grid.vectors = vectors_across(box);
    grid.rows = box.y1 - box.y0 + 1;
    for (int i = 0; i < grid.vectors; i++) {
        intv column = clampv((box.x0 & -LANES) + i * LANES + lane_index(), box.x0, box.x1);
        grid.u[i] =
            unturned_coords_at(samples, read,
                               (vec2v){to_float(pixels_of_columns(group, strip->index, column)) + first.x, first.y})
                .u;
    }
    for (int i = 0; i * rows_a_vector(&grid) < grid.rows; i++) {
        intv row = group->shift ? splat_int(box.y0 + i) : minv(box.y0 + i * LANES + lane_index(), box.y1);
        grid.v[i] = unturned_coords_at(samples, read, (vec2v){first.x, to_float(row) + first.y}).v;
    }
    return texel_filter_grid(filter, &grid, out);
}

static void read_with_sampler(const PatchSamples *samples, const MapRead *read, PatchBuffer buffers[4],
                              PatchValues out[4])
{
    for (int first = 0; first < samples->count; first += BUNDLE_SIZE * LANES) {
        int count = packets_in_bundle(samples->count - first);
        ASSUME_BUNDLE(count);
        TexCoords at[BUNDLE_SIZE];
        vec4v texels[BUNDLE_SIZE];
        for (int k = 0; k < count; k++)
            at[k] = coords_at(samples, read, listed_pixels(samples, first + k * LANES));
        sample_bundle(&read->from->map, at, count, samples->strip->variation, texels);
        for (int k = 0; k < count; k++)
            store_planes(buffers->values + first + k * LANES, sizeof *buffers / sizeof(float), texels[k]);
    }
    for (int c = 0; c < 4; c++)
        out[c] = (PatchValues){buffers[c].values, -1};
}

// Only a grid can fail.
static bool read_map(const PatchSamples *samples, const MapRead *read, PatchBuffer buffers[4], PatchValues out[4])
{
    if (!read->from->map.texture) {
        out[0] = out[1] = out[2] = out[3] = same_everywhere(buffers, 1);
        return true;
    }
    TexelFilter filter;
    TexCoords any_pixel = map_coords_at(samples, read, (vec2v){0});
    if (!texel_filter_begin(&filter, read->from->planes, &any_pixel, samples->strip->variation)) {
        if (samples->slots)
            read_with_sampler(samples, read, buffers, out);
        return samples->slots != NULL;
    }

    float *filtered[4] = {0};
    FOR_EACH_BIT (c, read->channels) {
        int source = read->from->planes->same_as[c];
        if (read->from->planes->constant[c])
            out[c] = same_everywhere(&buffers[c], read->from->planes->value[c]);
        else
            out[c] = (PatchValues){filtered[source] = buffers[source].values, -1};
    }
    if (!samples->slots)
        return read_grid(samples, read, &filter, filtered);
    for (int first = 0; first < samples->count; first += BUNDLE_SIZE * LANES) {
        int count = packets_in_bundle(samples->count - first);
        ASSUME_BUNDLE(count);
        vec2v uv[BUNDLE_SIZE];
        for (int k = 0; k < count; k++) {
            TexCoords at = map_coords_at(samples, read, listed_pixels(samples, first + k * LANES));
            uv[k] = (vec2v){at.u, at.v};
        }
        texel_filter_points(&filter, uv, count, filtered, first);
    }
    return true;
}

static bool read_maps(PatchMaps *maps, const PatchSamples *samples, const SpriteStyle *style)
{
    const Sprite *sprite = samples->patch->sprite;
    int channel = style->mask.map.channel == CHANNEL_USUAL ? 0 : (int)style->mask.map.channel - CHANNEL_RED;
    PatchValues mask[4], next[4];
    MapRead read = {&style->mask, {0, 0}, 1u << channel};
    if (!read_map(samples, &read, maps->masks, mask))
        return false;
    maps->mask = mask[channel];

    read = (MapRead){&style->texture, sprite->offsets[0], 15};
    if (!read_map(samples, &read, maps->texels[0], maps->texel))
        return false;
    if (!(sprite->frame_mix > 0))
        return true;
    read.offset = sprite->offsets[1];
    if (!read_map(samples, &read, maps->texels[1], next))
        return false;
    for (int c = 0; c < 4; c++) {
        float *now = maps->texels[0][c].values;
        if (maps->texel[c].varies && maps->texel[c].values == now) // else it is constant, or another channel's
            for (int i = 0; i < samples->count; i += LANES)
                store(now + i, mixv(load(now + i), load(next[c].values + i), sprite->frame_mix));
    }
    return true;
}

// Multiplies the texels by A + Σ E·shadow, which is what a zero-length normal takes.
static void light_texels(PatchMaps *maps, const PatchSamples *samples, const ParticleBins *bins, const Strip *strip)
{
    Vec2 corner = {(float)strip->x + (float)strip->group->origin.x / SUBPIXELS - 0.5f * (float)bins->view.width,
                   (float)strip->y + (float)strip->group->origin.y / SUBPIXELS - 0.5f * (float)bins->view.height};
    floatv depth = splat(samples->patch->sprite->depth);
    const Environment *environment = &bins->pose->environment;
    vec3v ambient = splat_rgb(bins->pose->ambient);
    ambient = add(ambient, splat3(bins->pose->hemispheres.mean));
    if (environment->filtered)
        ambient = add_scaled(ambient, splat3(environment->filtered->mean), splat(environment->intensity));
    PatchBuffer *lit = maps->texels[1];
    for (int first = 0; first < samples->count; first += BUNDLE_SIZE * LANES) {
        int count = packets_in_bundle(samples->count - first);
        Receivers receivers[BUNDLE_SIZE];
        for (int k = 0; k < count; k++) {
            SlotPlaces places = slot_places(strip->group, strip->index, load_int(samples->slots + first + k * LANES));
            vec2v at = {places.in_tile.x + corner.x, places.in_tile.y + corner.y};
            receivers[k] = (Receivers){.position = add_scaled(ray_at(bins->rays.origin, at.x, at.y),
                                                              ray_at(bins->rays.direction, at.x, at.y), depth),
                                       .depth = depth,
                                       .x = strip->x + places.x,
                                       .y = strip->y + places.y};
        }
        vec3v sums[BUNDLE_SIZE];
        lighting_from_all_sides(strip->lighting, receivers, count, sums);
        for (int k = 0, i = first; k < count; k++, i += LANES) {
            vec3v light = add(ambient, sums[k]);
            store(lit[0].values + i, patch_load(maps->texel[0], i) * light.x);
            store(lit[1].values + i, patch_load(maps->texel[1], i) * light.y);
            store(lit[2].values + i, patch_load(maps->texel[2], i) * light.z);
        }
    }
    for (int c = 0; c < 3; c++)
        maps->texel[c] = (PatchValues){lit[c].values, -1};
}

void patch_read_maps(PatchMaps *maps, const Patch *patch, const ParticleBins *bins, const Strip *strip)
{
    const SpriteStyle *style = &bins->styles[patch->sprite->style];
    const ParticleMaterial *material = OWN(ParticleMaterial, style->posed.material);
    PatchSamples samples = {patch, strip};
    bool has_maps = material->texture.texture || material->mask_map.texture;
    bool suits_grid = sprite_is_upright(patch->sprite) && patch->box.x1 - patch->box.x0 >= LANES / 4;
    if (!material->lit && (suits_grid || !has_maps)) {
        samples.count = lay_out_grid(patch, maps->start);
        if (read_maps(maps, &samples, style))
            return;
    }
    int32_t slots[TILE_AREA + MAX_LANES];
    samples.slots = slots;
    samples.count = lay_out_list(patch, maps->start, slots);
    read_maps(maps, &samples, style);
    if (material->lit)
        light_texels(maps, &samples, bins, strip);
}
