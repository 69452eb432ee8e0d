#include "shade/visibility.h"

#include "shade/surface.h"
#include "shade/user/quads.h"

static void keep_in_quads(const TileContext *context, const AlphaBundle *bundle, maskv *kept)
{
    Quads quads;
    floatv stays[MOST_QUAD_PACKETS];
    quads_of(context, bundle->samples, bundle->count, &quads);
    for (int first = 0; first < quads.count; first += BUNDLE_SIZE) {
        int count = min_int(quads.count - first, BUNDLE_SIZE);
        Fragments fragments[BUNDLE_SIZE];
        Placement placements[BUNDLE_SIZE];
        interpolate(context, quads.packets + first, count, NEEDS_ALPHA_ONLY, fragments, placements);
        surface_keeps(fragments, count, kept);
        for (int i = 0; i < count; i++)
            stays[first + i] = choose(kept[i], 1, 0);
    }
    for (int i = 0; i < bundle->count; i++)
        kept[i] = greater(quads_pick(&quads, i, stays, 1), 0);
}

void visibility_drop_holes(const TileContext *context, int first)
{
    FragmentList *list = &context->raster->fragments;
    int end = list->count;
    list->count = first;
    for (; first < end; first += BUNDLE_SIZE * LANES) {
        AlphaBundle bundle;
        maskv kept[BUNDLE_SIZE];
        list_for_alpha(context, first, end, &bundle);
        if (traits_of_record(context, list->record[first])->alpha_needs_quads)
            keep_in_quads(context, &bundle, kept);
        else
            surface_keeps(interpolate_for_alpha(context, &bundle), bundle.count, kept);
        for (int i = 0; i < bundle.count; i++)
            fragments_append(list, bundle.real[i] & kept[i], bundle.samples[i].slot, bundle.samples[i].record,
                             bundle.nearness[i]);
    }
}

// A few strips at a time, so that the list is no longer than one sample's can be.
static void draw_with_holes(const TileContext *context, const VisibleCluster *cluster)
{
    RasterTile *tile = context->raster;
    PixelRect box = raster_slots_of(tile, cluster->rect);
    int all_strips = tile->strip_count, at_once = TILE_SIZE / max_int(box.y1 - box.y0 + 1, 1);
    for (int strip = box.x0 / TILE_SIZE; strip <= box.x1 / TILE_SIZE; strip += at_once) {
        raster_focus(tile, strip, min_int(at_once, all_strips - strip));
        int records = tile->records.count, starts = tile->starts.count;
        raster_cluster(tile, cluster, RASTER_LIST);
        visibility_drop_holes(context, 0);
        if (tile->fragments.count == 0)
            tile->records.count = records, tile->starts.count = starts;
        raster_commit(tile, 0);
    }
    raster_focus(tile, 0, all_strips);
    if (context->for_shadow)
        tile->records.count = 0;
}

static void draw_cluster(const TileContext *context, const VisibleCluster *cluster)
{
    const MaterialTraits *traits = &context->draws->traits[material_of_batch(cluster->projected->tag)];
    bool for_shadow = context->for_shadow;
    if (for_shadow ? traits->has_shadow_holes : traits->has_holes)
        draw_with_holes(context, cluster);
    else
        raster_cluster(context->raster, cluster, for_shadow ? RASTER_DEPTH : RASTER_VISIBLE);
}

bool visibility_resolve(const TileContext *context, const ViewGeometry *geometry, int tile_index)
{
    enum { LOOKAHEAD = 8 };
    const int *items = geometry->bins.items, end = geometry->bins.starts[tile_index + 1];
    bool any_blended = false;
    // Each cluster waits for one turn, while its triangles come from memory.
    const VisibleCluster *waiting = NULL;
    for (int i = geometry->bins.starts[tile_index]; i < end; i++) {
        __builtin_prefetch(&geometry->clusters[items[min_int(i + LOOKAHEAD, end - 1)]]);
        const VisibleCluster *cluster = &geometry->clusters[items[i]];
        if (raster_hides(context->raster, cluster))
            continue;
        const MaterialTraits *traits = &context->draws->traits[material_of_batch(cluster->projected->tag)];
        if (context->opaque_only && (traits->blended || traits->transmits))
            continue;
        if (!context->for_shadow && traits->blended) {
            any_blended = true;
            continue;
        }
        raster_prefetch(cluster);
        if (waiting)
            draw_cluster(context, waiting);
        waiting = cluster;
    }
    if (waiting && !raster_hides(context->raster, waiting))
        draw_cluster(context, waiting);
    return any_blended;
}
