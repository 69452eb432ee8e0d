// Drawing the tiles of a shadow map, each when it is first read.
#include "light/look_up.h"

#include "shade/visibility.h"

static const float *draw_tile(const MapAccess *access, float *texels)
{
    const Casters *casters = access->reader->casters;
    const ViewGeometry *geometry = &access->contents->geometry;
    RasterTile *raster = &access->reader->raster;
    raster->arena = casters->arena;
    raster->nearness = texels;
    memset(raster->nearness + TILE_AREA, 0, sizeof(float[SHADOW_TILE_FLOATS - TILE_AREA]));
    raster->slope_bias = access->map->slope_bias;
    raster->dropped_bits = casters->variation->dropped_bits;
    SampleGroup centers = sample_group(0, 1, &(ImageSettings){.samples = 1},
                                       (SamplePoint){casters->variation->caster_x, casters->variation->caster_y});
    raster_begin(raster, &access->map->fit.view, access->map->grid, access->tile, &centers);
    visibility_resolve(&(TileContext){casters->draws, raster, casters->variation, &access->map->rays, true}, geometry,
                       access->tile);
    return raster->nearness;
}

static int cluster_count(const MapAccess *access)
{
    const int *starts = access->contents->geometry.bins.starts + access->tile;
    return starts[1] - starts[0];
}

static const void *draw_kept_tile(void *context)
{
    const MapAccess *access = context;
    if (cluster_count(access) == 0)
        return empty_shadow_tile;
    --*access->reader->casters->room;
    return draw_tile(access, NEW_UNSET(access->contents->store.arena, float, SHADOW_TILE_FLOATS));
}

// Saving memory must not take long. So there is more room for tiles that are slow to draw, and one that is wanted again
// and again is kept even without room.
const float *find_tile(MapAccess *access)
{
    enum { MOST_DRAWINGS = 4, MANY_CLUSTERS = 8, ROOM_FOR_SLOW_TILES = 12288 };
    ShadowReader *reader = access->reader;
    Lazy *kept = &access->contents->store.tiles[access->tile];
    const float *held = shadow_ring_find(&reader->ring, kept);
    if (held)
        return held;
    int clusters = cluster_count(access),
        room = *reader->casters->room + (clusters >= MANY_CLUSTERS ? ROOM_FOR_SLOW_TILES : 0);
    if (room > 0 || clusters == 0 || access->contents->drawings[access->tile]++ >= MOST_DRAWINGS)
        return lazy_get(kept, draw_kept_tile, access);
    return draw_tile(access, shadow_ring_take(&reader->ring, kept, reader->casters->arena));
}

MapAccess map_access(ShadowReader *reader, ShadowMap *map)
{
    const void *ready = lazy_peek(&map->contents);
    if (ready)
        return (MapAccess){reader, map, (ShadowContents *)ready};
    if (!reader->scratch)
        reader->scratch = arena_children(reader->casters->arena, 1);
    arena_reset(reader->scratch);
    return (MapAccess){reader, map, shadow_contents(reader->casters, map, reader->scratch)};
}
