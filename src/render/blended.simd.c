// Blended meshes: a strip's fragments are listed, shaded in full packets, ordered in each slot, and laid "over".
//
// `blend` fragments keep the order of their triangles. All `sorted` ones go from far to near, as one group, at the
// place of the first object that has any.
//
// Where there are very many layers, the strip is drawn a band of slots at a time, so that the list stays short.
#include "base/sort.h"
#include "render/worker.h"
#include "shade/visibility.h"
#include <stdlib.h>

enum { MOST_FRAGMENTS = 1 << 19 };

// The slots from `first` up to `end`.
typedef struct {
    int first, end;
} Band;

typedef struct {
    uint64_t order;
    const Color *color;
} Layering;

typedef struct Blending {
    float opaque[TILE_AREA];       // in a band: the strip's nearness, and infinity in the other slots
    float solid[TILE_AREA];        // the nearness behind which a sorted fragment cannot show
    int32_t starts[TILE_AREA + 2]; // of each slot's layers
    ARRAY(Color) colors;
    ARRAY(Layering) layers;
} Blending;

static bool is_sorted(const Worker *worker, const ShadedDraw *draw)
{
    return worker->frame->pose->materials[draw->material].alpha_mode == ALPHA_SORTED;
}

// Hair is mostly clear or solid. Reading alpha first drops what is clear, and lets what is solid hide what lies behind.
static void sift_by_alpha(Worker *worker, int first)
{
    FragmentList *list = &worker->raster.fragments;
    float *solid = worker->blending->solid;
    int end = list->count;
    list->count = first;
    for (; first < end; first += BUNDLE_SIZE * LANES) {
        AlphaBundle bundle;
        floatv alpha[BUNDLE_SIZE];
        list_for_alpha(&worker->context, first, end, &bundle);
        surface_alpha(interpolate_for_alpha(&worker->context, &bundle), bundle.count, alpha);
        for (int i = 0; i < bundle.count; i++) {
            const Samples *samples = &bundle.samples[i];
            FOR_EACH_BIT (lane, mask_bits(bundle.real[i] & greater_equal(alpha[i], 1)))
                solid[samples->slot[lane]] = max_float(bundle.nearness[i][lane], solid[samples->slot[lane]]);
            fragments_append(list, bundle.real[i] & greater(alpha[i], 0), samples->slot, samples->record,
                             bundle.nearness[i]);
        }
    }
}

// A nearness that hides everything outside the band.
static float *depth_of_band(Worker *worker, Band band)
{
    if (band.end - band.first == TILE_AREA)
        return worker->raster.nearness;
    for (int slot = 0; slot < TILE_AREA; slot += LANES)
        store(worker->blending->opaque + slot,
              slot >= band.first && slot < band.end ? load(worker->raster.nearness + slot) : splat(INFINITY));
    return worker->blending->opaque;
}

// Returns the share of the tile's clusters that it got through. That is below 1 if the band is too wide.
static float list_fragments(Worker *worker, Band band)
{
    const Frame *frame = worker->frame;
    const ViewGeometry *geometry = &frame->geometry;
    RasterTile *raster = &worker->raster;
    float *whole = raster->nearness, *opaque = depth_of_band(worker, band);
    raster->first_row = band.first / TILE_SIZE;
    raster->last_row = (band.end - 1) / TILE_SIZE;
    bool sifts = !worker->strip.counts_overdraw && !frame->request->no_culling;
    memcpy(worker->blending->solid, opaque, sizeof worker->blending->solid);
    const int *starts = geometry->bins.starts + worker->strip.tile;
    int i = starts[0], most = band.end - band.first > MAX_LANES ? MOST_FRAGMENTS : INT32_MAX;
    for (; i < starts[1] && raster->fragments.count <= most; i++) {
        const VisibleCluster *cluster = &geometry->clusters[geometry->bins.items[i]];
        const ShadedDraw *draw = &frame->draws.shaded[cluster->projected->instance];
        const MaterialTraits *traits = &frame->draws.traits[draw->material];
        raster->nearness = is_sorted(worker, draw) ? worker->blending->solid : opaque;
        if (!traits->blended || raster_hides(raster, cluster))
            continue;
        int first = raster->fragments.count;
        raster_cluster(raster, cluster, RASTER_LIST);
        if (traits->has_holes)
            visibility_drop_holes(&worker->context, first);
        if (sifts && is_sorted(worker, draw) && !traits->hooks_alpha)
            sift_by_alpha(worker, first);
    }
    raster->nearness = whole;
    return i == starts[1] ? 1 : min_float((float)(i - starts[0]) / (float)(starts[1] - starts[0]), 0.99f);
}

// How many of the fragments from `first` on are of its batch, up to `limit`.
static int run_of_batch(const Worker *worker, int first, int limit)
{
    const FragmentList *list = &worker->raster.fragments;
    const TriangleRecord *records = worker->raster.records.items;
    int most = min_int(list->count - first, limit), count = 1;
    while (count < most && records[list->record[first + count]].tag == records[list->record[first]].tag)
        count++;
    return count;
}

// A fragment must be strictly nearer than the opaque surface, and a sorted one not behind a solid one.
static void drop_hidden(Worker *worker)
{
    FragmentList *list = &worker->raster.fragments, kept = *list;
    kept.count = 0;
    for (int i = 0, count; i < list->count; i += count) {
        count = run_of_batch(worker, i, LANES);
        Samples samples = listed_samples(list, i, count);
        floatv nearness = load(list->nearness + i);
        maskv shows = first_lanes(count) & greater(nearness, gather(worker->strip.nearness, samples.slot));
        if (is_sorted(worker, draw_of_record(&worker->context, list->record[i])))
            shows &= greater_equal(nearness, gather(worker->blending->solid, samples.slot));
        if (count == LANES) {
            fragments_append(&kept, shows, samples.slot, samples.record, nearness);
            continue;
        }
        // A whole packet's store would overwrite the next run.
        FOR_EACH_BIT (lane, mask_bits(shows)) {
            kept.slot[kept.count] = samples.slot[lane];
            kept.record[kept.count] = samples.record[lane];
            kept.nearness[kept.count++] = nearness[lane];
        }
    }
    list->count = kept.count;
}

static void shade_fragments(Worker *worker)
{
    const FragmentList *list = &worker->raster.fragments;
    ARRAY_RESERVE(worker->frame->arena, &worker->blending->colors, list->count + LANES);
    for (int i = 0, count; i < list->count; i += count) {
        count = run_of_batch(worker, i, BUNDLE_SIZE * LANES);
        int packets = divide_up(count, LANES);
        Samples samples[BUNDLE_SIZE];
        vec4v colors[BUNDLE_SIZE];
        for (int k = 0; k < packets; k++)
            samples[k] = listed_samples(list, i + k * LANES, count - k * LANES);
        shade_bundle(worker, samples, packets, false, colors);
        for (int k = 0; k < packets; k++)
            store_quads(&worker->blending->colors.items[i + k * LANES].r, LANES, colors[k]);
    }
}

static uint64_t order_of(const Worker *worker, int fragment)
{
    const FragmentList *list = &worker->raster.fragments;
    if (!is_sorted(worker, draw_of_record(&worker->context, list->record[fragment])))
        return (uint64_t)worker->raster.records.items[list->record[fragment]].triangle << 32;
    return (uint64_t)worker->frame->first_sorted_triangle << 32 | sort_key_of_float(list->nearness[fragment]);
}

// Equal depths go by colour, so that the order of the triangles cannot matter.
static int compare_layers(const void *left, const void *right)
{
    const Layering *a = left, *b = right;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    const float own[] = {a->color->a, a->color->r, a->color->g, a->color->b},
                other[] = {b->color->a, b->color->r, b->color->g, b->color->b};
    for (int i = 0; i < 4; i++)
        if (own[i] != other[i])
            return own[i] < other[i] ? -1 : 1;
    return 0;
}

static void sort_layers(Layering *layers, int count)
{
    if (count > 32) {
        qsort(layers, (size_t)count, sizeof *layers, compare_layers);
        return;
    }
    for (int i = 1; i < count; i++) {
        Layering layer = layers[i];
        int place = i;
        for (; place > 0 && compare_layers(&layers[place - 1], &layer) > 0; place--)
            layers[place] = layers[place - 1];
        layers[place] = layer;
    }
}

static void order_fragments(Worker *worker, Band band)
{
    const FragmentList *list = &worker->raster.fragments;
    Blending *blending = worker->blending;
    int32_t *starts = memset(blending->starts, 0, sizeof blending->starts);
    for (int i = 0; i < list->count; i++)
        starts[list->slot[i] + 2]++;
    for (int slot = 2; slot < TILE_AREA + 2; slot++)
        starts[slot] += starts[slot - 1];
    // They were listed roughly from near to far, so backwards they are nearly in order.
    ARRAY_RESERVE(worker->frame->arena, &blending->layers, list->count);
    for (int i = list->count - 1; i >= 0; i--)
        blending->layers.items[starts[list->slot[i] + 1]++] =
            (Layering){order_of(worker, i), &blending->colors.items[i]};
    for (int slot = band.first; slot < band.end; slot++)
        sort_layers(blending->layers.items + starts[slot], starts[slot + 1] - starts[slot]);
}

LANES_INLINE vec4v over(const Frame *frame, vec4v source, vec4v color)
{
    floatv alpha = saturate(source.w);
    vec4v under = target_read(frame->pose, color);
    vec4v mixed = with_w(add(scale(xyz(source), alpha), scale(xyz(under), 1 - alpha)), 1 - (1 - under.w) * (1 - alpha));
    if (target_rounds(frame->pose))
        mixed = target_stored(frame->pose, mixed, frame->variation);
    return choose4(greater(alpha, 0), mixed, color);
}

static void lay_over(Worker *worker, int slot)
{
    const Blending *blending = worker->blending;
    intv next = load_int(blending->starts + slot), end = load_int(blending->starts + slot + 1);
    if (worker->strip.counts_overdraw)
        store(worker->strip.overdraw + slot, to_float(end - next));
    vec4v color = load_planes(worker->strip.color + slot, PLANE_STEP);
    for (maskv left; any(left = less(next, end)); next += 1) {
        intv layer = choose(left, next, 0);
        vec4v source = LOAD_QUADS(lane, &blending->layers.items[layer[lane]].color->r);
        color = choose4(left, over(worker->frame, source, color), color);
    }
    store_planes(worker->strip.color + slot, PLANE_STEP, color);
}

static void record_layers(Worker *worker, int pixel)
{
    const Blending *blending = worker->blending;
    const FragmentList *list = &worker->raster.fragments;
    vec4v color = splat_rgba(worker->frame->record->grounds.items[worker->strip.group->first]);
    for (int i = blending->starts[pixel]; i < blending->starts[pixel + 1]; i++) {
        const Color *source = blending->layers.items[i].color;
        color = over(worker->frame, splat_rgba(*source), color);
        record_shading(worker, pixel, list->record[source - blending->colors.items], false)->after =
            lane_color(color, 0);
    }
}

static void draw_band(Worker *worker, Band band, int probed)
{
    drop_hidden(worker);
    if (worker->raster.fragments.count == 0)
        return;
    shade_fragments(worker);
    order_fragments(worker, band);
    for (int slot = band.first; slot < band.end; slot += LANES)
        lay_over(worker, slot);
    if (probed >= band.first && probed < band.end)
        record_layers(worker, probed);
}

// Whole rows if it can, and with some room to spare.
static int narrower(int width, float share)
{
    int slots = (int)(0.9f * share * (float)width);
    return slots >= TILE_SIZE ? slots & -TILE_SIZE : max_int(slots & -MAX_LANES, MAX_LANES);
}

void blended_draw(Worker *worker, int probed)
{
    if (!worker->blending)
        worker->blending = NEW(worker->frame->arena, Blending, 1);
    RasterTile *raster = &worker->raster;
    int records = raster->records.count, starts = raster->starts.count;
    for (int first = 0, width = TILE_AREA; first < worker->strip.rows * TILE_SIZE;) {
        Band band = {first, min_int(first + width, TILE_AREA)};
        float share = list_fragments(worker, band);
        if (share < 1) {
            width = narrower(band.end - band.first, share);
        } else {
            draw_band(worker, band, probed);
            first = band.end;
            if (raster->fragments.count < MOST_FRAGMENTS / 8 && first % TILE_SIZE == 0)
                width = min_int(2 * width, TILE_AREA);
        }
        raster->records.count = records;
        raster->starts.count = starts;
        raster->fragments.count = 0;
    }
}
