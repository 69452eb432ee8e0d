// Interpolation: from a tile's samples and their triangle records to the Fragments that a material reads.
#pragma once

#include "raster/raster.h"
#include "shade/draws.h"
#include "shade/fragment/fragments.h"

// A tile at one group of samples, in the picture or in a shadow map.
typedef struct {
    const Draws *draws;
    RasterTile *raster;
    const Variation *variation;
    const Rays *rays;
    bool for_shadow;
    // Of all a pixel's samples, if it is shaded at its centre or centroid: each is then a group. Otherwise NULL.
    const SamplePoint *points;
    struct FragmentRecord *note; // while `probe` shades a fragment again; else NULL
    bool opaque_only;            // leaves out what blends or transmits
} TileContext;

// A packet of samples whose draws are of one batch. Spare lanes repeat another.
typedef struct {
    intv slot, record;
} Samples;

// What the renderer needs to know of them, beyond Fragments.
typedef struct {
    const ShadedDraw *draw; // the first lane's
    intv instance;
    floatv weight1, weight2; // of the triangle's corners 1 and 2
    vec3v origin, ray;       // if NEEDS_RAY: the position is origin + depth·ray
    vec3v face_normal;       // if NEEDS_FACE
    vec2v velocity;          // if NEEDS_VELOCITY
} Placement;

// Beside FragmentNeeds. With NEEDS_ALPHA_ONLY, it is the material's alpha_needs that count.
enum { NEEDS_FACE = 1 << 8, NEEDS_VELOCITY = 1 << 9, NEEDS_RAY = 1 << 10, NEEDS_ALPHA_ONLY = 1 << 11 };

// What may be left out: position, view and normal, if the material ignores them too; and the steps of the UVs.
enum { NEEDS_NO_SHAPE = 1 << 12, NEEDS_NO_STEPS = 1 << 13 };

// For a bundle of `count` packets, all of one batch.
void interpolate(const TileContext *context, const Samples *samples, int count, unsigned more_needs,
                 Fragments *fragments, Placement *placements);

static inline const ShadedDraw *draw_of_record(const TileContext *context, int record)
{
    return &context->draws->shaded[context->raster->records.items[record].instance_and_side >> 1];
}

static inline const MaterialTraits *traits_of_record(const TileContext *context, int record)
{
    return &context->draws->traits[material_of_batch(context->raster->records.items[record].tag)];
}

// The listed fragments from `first` on, of which there are `count`.
LANES_INLINE Samples listed_samples(const FragmentList *list, int first, int count)
{
    maskv real = first_lanes(count);
    return (Samples){choose(real, load_int(list->slot + first), list->slot[first]),
                     choose(real, load_int(list->record + first), list->record[first])};
}

// A bundle of listed fragments, with as much of their Fragments as alpha and holes need.
typedef struct {
    int count;
    Samples samples[BUNDLE_SIZE];
    maskv real[BUNDLE_SIZE];
    floatv nearness[BUNDLE_SIZE];
    Fragments fragments[BUNDLE_SIZE];
} AlphaBundle;

// From the tile's own list: as many of the fragments from `first` to `end` as fit. They are of one draw.
LANES_INLINE void list_for_alpha(const TileContext *context, int first, int end, AlphaBundle *bundle)
{
    const FragmentList *list = &context->raster->fragments;
    int count = bundle->count = packets_in_bundle(end - first);
    for (int i = 0; i < count; i++, first += LANES) {
        bundle->samples[i] = listed_samples(list, first, end - first);
        bundle->real[i] = first_lanes(end - first);
        bundle->nearness[i] = load(list->nearness + first);
    }
}

LANES_INLINE const Fragments *interpolate_for_alpha(const TileContext *context, AlphaBundle *bundle)
{
    Placement placements[BUNDLE_SIZE];
    interpolate(context, bundle->samples, bundle->count, NEEDS_ALPHA_ONLY, bundle->fragments, placements);
    return bundle->fragments;
}

// One of the Rays' two vectors, at pixel coordinates counted from the picture's centre.
LANES_INLINE vec3v ray_at(const Vec3 terms[3], floatv x, floatv y)
{
    return add_scaled(add_scaled(splat3(terms[0]), splat3(terms[1]), x), splat3(terms[2]), y);
}

// The group's origin in the tile's first pixel, in those coordinates.
static inline Vec2 origin_from_center(const RasterTile *tile)
{
    return (Vec2){(float)tile->x - 0.5f * (float)tile->view->width + (float)tile->group->origin.x / SUBPIXELS,
                  (float)tile->y - 0.5f * (float)tile->view->height + (float)tile->group->origin.y / SUBPIXELS};
}
