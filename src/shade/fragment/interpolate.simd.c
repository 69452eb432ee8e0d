#include "shade/fragment/interpolate.h"

#include "shade/fragment/attributes.h"
#include "shade/fragment/on_draw.h"

// The records' planes: at, across and down are x, y and z.
typedef struct {
    vec3v nearness, weight1, weight2;
    bool orthographic;
} ScreenPlanes;

LANES_INLINE floatv plane_at(vec3v plane, vec2v offset)
{
    return plane.x + plane.y * offset.x + plane.z * offset.y;
}

// The perspective-correct weights of corners 1 and 2, and in z the w that they were multiplied by.
LANES_INLINE vec3v weights_at(const ScreenPlanes *planes, vec2v offset)
{
    floatv w = planes->orthographic ? splat(1) : 1 / maxv(plane_at(planes->nearness, offset), 0x1p-100f);
    return (vec3v){plane_at(planes->weight1, offset) * w, plane_at(planes->weight2, offset) * w, w};
}

static Vec2 step_to(SamplePoint to, SamplePoint from)
{
    return (Vec2){(float)(to.x - from.x) / SUBPIXELS, (float)(to.y - from.y) / SUBPIXELS};
}

// From the sample to where ordinary MSAA shades its pixel: the centre or, for a centroid whose triangle misses some
// samples, the first one that it covers.
LANES_INLINE vec2v shading_step(const TileContext *context, const ScreenPlanes *planes, vec2v offset)
{
    const ImageSettings *image = &context->draws->pose->image;
    int sample = context->raster->group->first;
    SamplePoint own = context->points[sample];
    Vec2 to_center = step_to((SamplePoint){SUBPIXELS / 2, SUBPIXELS / 2}, own);
    vec2v first = {splat(0), splat(0)};
    maskv whole = first_lanes(LANES);
    for (int i = image->shading == SHADING_CENTROID ? image->samples - 1 : -1; i >= 0; i--) {
        Vec2 step = step_to(context->points[i], own);
        vec3v weights = weights_at(planes, (vec2v){offset.x + step.x, offset.y + step.y});
        maskv covered =
            greater_equal(minv(minv(weights.x, weights.y), 1 - weights.x - weights.y), i == sample ? -INFINITY : 0);
        first = (vec2v){choose(covered, step.x, first.x), choose(covered, step.y, first.y)};
        whole &= covered;
    }
    return (vec2v){choose(whole, to_center.x, first.x), choose(whole, to_center.y, first.y)};
}

LANES_INLINE WeightSteps weight_steps(const ScreenPlanes *planes, vec2v offset, intv x, intv y)
{
    vec2v corner = {offset.x - to_float(x & 1), offset.y - to_float(y & 1)};
    vec3v here = weights_at(planes, corner);
    vec3v right = weights_at(planes, (vec2v){corner.x + 1, corner.y}),
          below = weights_at(planes, (vec2v){corner.x, corner.y + 1});
    // A quad that reaches past the horizon has no finite derivative.
    maskv finite = less(maxv(maxv(here.z, right.z), below.z), 0x1p100f);
    return (WeightSteps){{choose(finite, right.x - here.x, INFINITY), right.y - here.y},
                         {below.x - here.x, below.y - here.y}};
}

LANES_INLINE void find_corners(const TileContext *context, intv instance, vec4v vertex, Corners *corners)
{
    corners->one_draw = corners->one_triangle || all(equal(instance, instance[0]));
    corners->vertex[0] = (intv)vertex.x, corners->vertex[1] = (intv)vertex.y, corners->vertex[2] = (intv)vertex.z;
    corners->draw[0] = &context->draws->shaded[instance[0]];
    for (int lane = 1; lane < (corners->one_draw ? 1 : LANES); lane++)
        corners->draw[lane] = &context->draws->shaded[instance[lane]];
}

LANES_INLINE void find_position(const TileContext *context, vec2v in_tile, unsigned needs, Fragments *fragments,
                                Placement *placement)
{
    Vec2 first = origin_from_center(context->raster);
    floatv x = in_tile.x + first.x, y = in_tile.y + first.y;
    bool parallel = context->raster->view->orthographic;
    vec3v origin = parallel ? ray_at(context->rays->origin, x, y) : splat3(context->rays->origin[0]);
    vec3v ray = parallel ? splat3(context->rays->direction[0]) : ray_at(context->rays->direction, x, y);
    fragments->position = add_scaled(origin, ray, fragments->depth);
    fragments->view = negate(unit(ray));
    if (needs & NEEDS_RAY)
        placement->origin = origin, placement->ray = ray;
}

// Shadows and bakes must have the holes that the camera sees, so a hook is given its depth and view there too.
static void see_from_eye(const Eye *eye, Fragments *fragments)
{
    floatv seen[3];
    vec3v axes[3];
    for (int i = 0; i < 3; i++) {
        const double *row = eye->view.m[i];
        axes[i] = splat3((Vec3){(float)row[0], (float)row[1], (float)row[2]});
        seen[i] = dot(axes[i], fragments->position) + (float)row[3];
    }
    vec3v from_eye = add_scaled(add_scaled(scale(axes[0], seen[0]), axes[1], seen[1]), axes[2], seen[2]);
    fragments->depth = -seen[2];
    fragments->view = unit(eye->orthographic ? axes[2] : negate(from_eye));
}

LANES_INLINE vec4v plane_starts(const RasterTile *tile, intv first, intv member, bool one_record)
{
    if (!one_record)
        return gather_quads(&tile->starts.items->nearness, first + member);
    vec4v own = load_quads(&tile->starts.items[first[0]].nearness, LANES);
    return (vec4v){permute(own.x, member), permute(own.y, member), permute(own.z, member), permute(own.w, member)};
}

// What the first step leaves for the second.
typedef struct {
    Corners corners;
    WeightSteps steps;
} Located;

// The first step: where the samples lie on their triangles and in the world.
LANES_INLINE void locate(const TileContext *context, const Samples *samples, unsigned needs, bool one_record,
                         Located *located, Fragments *fragments, Placement *placement)
{
    const RasterTile *tile = context->raster;
    const TriangleRecord *records = tile->records.items;
    const int32_t *record = (const int32_t *)&samples->record;
    vec4v nearness = QUADS_OF(one_record, lane, &records[record[lane]].nearness.at);
    vec4v weight1 = QUADS_OF(one_record, lane, &records[record[lane]].weight1.at),
          weight2 = QUADS_OF(one_record, lane, &records[record[lane]].weight2.at);
    intv reference = (intv)nearness.w, instance_and_side = (intv)weight2.w;
    ScreenPlanes planes = {xyz(nearness), xyz(weight1), xyz(weight2), tile->view->orthographic};
    SlotPlaces places = slot_places(tile->group, tile->first_strip, samples->slot);
    if (tile->group->shift) {
        vec4v starts = plane_starts(tile, reference, places.member, one_record);
        planes.nearness.x = starts.x, planes.weight1.x = starts.y, planes.weight2.x = starts.z;
        reference = (intv)starts.w;
    }

    Corners *corners = &located->corners;
    corners->one_triangle = one_record;
    find_corners(context, placement->instance = instance_and_side >> 1,
                 QUADS_OF(one_record, lane, (const float *)records[record[lane]].vertex), corners);
    placement->draw = corners->draw[0];
    fragments->back = equal(instance_and_side & 1, 1);
    fragments->sample = tile->group->first + places.member;
    fragments->x = places.x + tile->x;
    fragments->y = places.y + tile->y;
    fragments->triangle_id = (intv)weight1.w + 1;

    vec2v in_tile = places.in_tile;
    vec2v offset = {to_float(places.x - (reference & (TILE_SIZE - 1))),
                    to_float(places.y - (intv)((uintv)reference / TILE_SIZE))};
    if (context->points) {
        vec2v step = shading_step(context, &planes, offset);
        in_tile = (vec2v){in_tile.x + step.x, in_tile.y + step.y};
        offset = (vec2v){offset.x + step.x, offset.y + step.y};
    }
    vec3v weights = weights_at(&planes, offset);
    placement->weight1 = corners->weight1 = weights.x;
    placement->weight2 = corners->weight2 = weights.y;
    fragments->depth = planes.orthographic ? 0 - plane_at(planes.nearness, offset) : weights.z;
    if (!(needs & (NEEDS_ALPHA_ONLY | NEEDS_NO_SHAPE)))
        find_position(context, in_tile, needs, fragments, placement);
    if (!(needs & NEEDS_ALPHA_ONLY) && context->for_shadow)
        see_from_eye(&context->draws->pose->eye, fragments);
    if (needs & (NEEDS_UV | NEEDS_UV2) && needs & NEEDS_NO_STEPS)
        located->steps.across = located->steps.down = (vec2v){splat(0), splat(0)}; // as one struct, a slow string store
    else if (needs & (NEEDS_UV | NEEDS_UV2))
        located->steps = weight_steps(&planes, offset, fragments->x, fragments->y);
}

// The second step: what their corners hold.
LANES_INLINE void find_attributes(const TileContext *context, Located *located, unsigned needs, bool one_record,
                                  Fragments *fragments, Placement *placement)
{
    Corners *corners = &located->corners;
    const Mesh *mesh = corners->draw[0]->mesh;
    // Known here, they choose the code.
    corners->one_triangle = one_record;
    corners->one_draw |= one_record;

    Vertices vertices;
    CornerAddresses addresses;
    FIND_CORNERS(&addresses, corners, vertices);
    load_corners(vertices.normal, corners, &addresses, 4);
    // A smooth surface without maps needs nothing but its normals.
    if (needs & ~(NEEDS_RAY | NEEDS_NO_SHAPE | NEEDS_NO_STEPS) || fragments->for_shadow || !mesh->has_normals ||
        fragments->material->type->bends_normals)
        load_corners(vertices.position, corners, &addresses, 0);
    else
        vertices.position[0] = vertices.position[1] = vertices.position[2] = (vec4v){0};
    if (fragments->for_shadow)
        fragments->layer = layer_key(context, placement->instance, vertices.position[0]);
    if (needs & (NEEDS_UV | NEEDS_UV2))
        find_texture_coords(corners, &vertices, &located->steps, needs, fragments);
    if ((fragments->has_color = mesh->colors)) {
        vec4v colors[3];
        LOAD_CORNERS(colors, corners, colors);
        fragments->color = between4(corners, colors);
    }
    fragments->has_custom = false;
    if (needs & NEEDS_NO_SHAPE || (needs & NEEDS_ALPHA_ONLY && fragments->material->layer_count == 0))
        return;

    if ((fragments->has_custom = mesh->customs)) {
        vec4v customs[3];
        LOAD_CORNERS(customs, corners, customs);
        fragments->custom = between4(corners, customs);
    }
    find_normals(corners, &vertices, needs & NEEDS_FACE, fragments, placement);
    if (needs & NEEDS_FRAME)
        find_frame(corners, &vertices, fragments);
    if (needs & NEEDS_VERTEX_FRAME)
        find_vertex_frame(corners, &vertices, fragments);
    if (needs & NEEDS_AXES)
        find_axes(corners, fragments);
    if (needs & NEEDS_OPAQUE || fragments->material->timing.duration > 0) {
        vec4v row = QUADS_OF(corners->one_draw, lane, &corners->draw[lane]->scale.x);
        fragments->scale = xyz(row), fragments->time_left = row.w;
    }
    if (needs & NEEDS_VELOCITY)
        placement->velocity = find_velocity(context, corners, &vertices);
    turn_back_faces(fragments->back, needs, fragments);
}

void interpolate(const TileContext *context, const Samples *samples, int count, unsigned more_needs,
                 Fragments *fragments, Placement *placements)
{
    const Pose *pose = context->draws->pose;
    int material = material_of_batch(context->raster->records.items[samples->record[0]].tag);
    const MaterialTraits *traits = &context->draws->traits[material];
    unsigned needs = more_needs | (more_needs & NEEDS_ALPHA_ONLY ? traits->alpha_needs : traits->needs);
    needs &= traits->hooks_alpha ? ~(unsigned)NEEDS_ALPHA_ONLY : ~0u; // a hook is given the position and normal too
    needs &= traits->ignores_shape ? ~0u : ~(unsigned)NEEDS_NO_SHAPE;
    needs |= context->for_shadow || !traits->reads_maps ? NEEDS_NO_STEPS : 0;
    Located located[BUNDLE_SIZE];
    for (int i = 0; i < count; i++) {
        fragments[i].material = &pose->materials[material];
        fragments[i].variation = context->variation;
        fragments[i].note = context->note;
        fragments[i].for_shadow = context->for_shadow;
        fragments[i].program = traits->program;
        if (all(equal(samples[i].record, samples[i].record[0])))
            locate(context, &samples[i], needs, true, &located[i], &fragments[i], &placements[i]);
        else
            locate(context, &samples[i], needs, false, &located[i], &fragments[i], &placements[i]);
    }
    for (int i = 0; i < count; i++) {
        if (located[i].corners.one_triangle)
            find_attributes(context, &located[i], needs, true, &fragments[i], &placements[i]);
        else
            find_attributes(context, &located[i], needs, false, &fragments[i], &placements[i]);
    }
}

void interpolate_on_draw(const Draws *draws, int index, intv triangle, vec2v weights, Fragments *fragments)
{
    const Draw *draw = &draws->pose->draws[index];
    const MaterialTraits *traits = &draws->traits[draw->material];
    Located located = {{.one_draw = true, .draw = {&draws->shaded[index]}, .weight1 = weights.x, .weight2 = weights.y}};
    for (int corner = 0; corner < 3; corner++)
        located.corners.vertex[corner] = gather_int(draw->mesh->indices, 3 * triangle + corner);
    fragments->program = traits->program;
    fragments->triangle_id = triangle + draw->first_triangle + 1;
    find_attributes(&(TileContext){draws}, &located, traits->alpha_needs, false, fragments, &(Placement){0});

    vec4v corners[3];
    LOAD_CORNERS(corners, &located.corners, vertices);
    Matrices to_world = LOAD_MATRICES(&located.corners, world);
    fragments->position = add(transformed(&to_world, xyz(between4(&located.corners, corners))),
                              splat3(mat4_point(&draw->world, (Vec3){0, 0, 0})));
    see_from_eye(&draws->pose->eye, fragments);
}
