// FBX's blend shapes. A slider, which FBX calls a channel, leads through any in-between shapes to its full one.
#include "model/fbx/fbx.h"

typedef struct {
    Fbx *fbx;
    int point_count;
    Shapes *shapes;
    FbxShapes *result;
    Arena *arena;
} ShapeReader;

static void add_slider(const ShapeReader *reader, MorphSlider slider, FbxValue percent)
{
    ARRAY_PUSH(reader->fbx->importer->arena, &reader->result->sliders, slider);
    ARRAY_PUSH(reader->fbx->importer->arena, &reader->result->percents, percent);
}

static Shape *add_stop(const ShapeReader *reader, MorphSlider *slider, const Record *record, double percent)
{
    Importer *importer = reader->fbx->importer;
    Shape shape = {record_numbers_of(importer, record, "Indexes", reader->arena),
                   record_numbers_of(importer, record, "Vertices", reader->arena),
                   record_numbers_of(importer, record, "Normals", reader->arena)};
    if (shape.moves.count / 3 < shape.points.count)
        importer_refuse(importer, "a blend shape names %d vertices, but moves only %d", shape.points.count,
                        shape.moves.count / 3);
    for (int i = 0; i < shape.points.count; i++)
        shape.points.items[i] = index_below(shape.points.items[i], reader->point_count);
    importer_spend(importer, 32 + (size_t)slider->stops.count, 1);
    MorphStop stop = {isfinite(percent) ? percent / 100 : 1, reader->result->target_count++};
    ARRAY_PUSH(importer->arena, &slider->stops, stop);
    int at = slider->stops.count - 1;
    for (; at > 0 && slider->stops.items[at - 1].weight > stop.weight; at--)
        slider->stops.items[at] = slider->stops.items[at - 1];
    slider->stops.items[at] = stop;
    ARRAY_PUSH(reader->arena, reader->shapes, shape);
    return &reader->shapes->items[stop.target];
}

// Blender has no in-between shapes, and uses their list for how much each vertex follows.
static void read_slider(const ShapeReader *reader, const Object *channel)
{
    Importer *importer = reader->fbx->importer;
    Numbers percents = record_numbers_of(importer, channel->record, "FullWeights", reader->arena);
    if (!fbx_source(channel, "Geometry", "Shape"))
        return;
    MorphSlider slider = importer_slider(importer, channel->name);
    bool by_blender = reader->fbx->by_blender;
    for (Object **object = fbx_sources(reader->fbx, channel, "Geometry", "Shape"); *object; object++) {
        int index = slider.stops.count - 1;
        Shape *shape = add_stop(reader, &slider, (*object)->record,
                                index < percents.count && !by_blender ? percents.items[index] : 100);
        if (by_blender && percents.count == shape->points.count)
            shape->shares = percents;
    }
    add_slider(reader, slider, fbx_value(channel, "DeformPercent", 0));
}

const FbxShapes *fbx_read_shapes(Fbx *fbx, const Object *geometry, int point_count, Shapes *shapes, Arena *arena)
{
    ShapeReader reader = {fbx, point_count, shapes, NEW(fbx->importer->arena, FbxShapes, 1), arena};
    for (Object **deformer = fbx_sources(fbx, geometry, "Deformer", "BlendShape"); *deformer; deformer++)
        for (Object **channel = fbx_sources(fbx, *deformer, "Deformer", "BlendShapeChannel"); *channel; channel++)
            read_slider(&reader, *channel);
    // Before version 7.2 they lay within the geometry, whose properties set them.
    for (const Record *record = record_child(geometry->record, "Shape"); record; record = record_again(record)) {
        MorphSlider slider = importer_slider(fbx->importer, record_string(record, 0));
        add_stop(&reader, &slider, record, 100);
        add_slider(&reader, slider, fbx_value(geometry, record_string(record, 0), 0));
    }
    return reader.result;
}

// The vertices of each point, as chains.
typedef struct {
    const int *first, *next; // by point and by vertex: a vertex + 1, or 0
    int count;
} PointVertices;

// NULL if the shape leaves all these vertices alone.
static const Vec4 *differences(Importer *importer, const Shape *shape, Numbers moves, PointVertices vertices)
{
    Vec4 *result = NULL;
    for (int i = 0; i < shape->points.count && i < moves.count / 3; i++) {
        int point = (int)shape->points.items[i];
        const double *move = moves.items + 3 * (size_t)i;
        double share = shape->shares.count > 0 ? shape->shares.items[i] / 100 : 1;
        double size = (fabs(move[0]) + fabs(move[1]) + fabs(move[2])) * fabs(share);
        for (int vertex = point < 0 ? 0 : vertices.first[point]; vertex && size > 0 && size < 1e30;
             vertex = vertices.next[vertex - 1]) {
            importer_spend(importer, result ? 1 : 4 * (size_t)vertices.count, 1);
            result = result ? result : NEW(importer->arena, Vec4, vertices.count);
            result[vertex - 1] = (Vec4){move[0] * share, move[1] * share, move[2] * share, 0};
        }
    }
    return result;
}

// `first_vertex` has a zero for each point, before and after.
void fbx_give_targets(Fbx *fbx, Shapes shapes, const int *point_of_vertex, int *first_vertex, Primitive *primitive)
{
    Importer *importer = fbx->importer;
    int count = primitive->mesh.vertex_count, *next = NEW_UNSET(importer->scratch, int, count);
    for (int vertex = 0; vertex < count; vertex++) {
        next[vertex] = first_vertex[point_of_vertex[vertex]];
        first_vertex[point_of_vertex[vertex]] = vertex + 1;
    }
    PointVertices vertices = {first_vertex, next, count};
    importer_spend(importer, shapes.count, sizeof(MorphTarget) / sizeof(float));
    MorphTarget *targets = NEW(importer->arena, MorphTarget, shapes.count);
    for (int i = 0; i < shapes.count; i++) {
        const Shape *shape = &shapes.items[i];
        targets[i].positions = differences(importer, shape, shape->moves, vertices);
        if (primitive->mesh.has_normals)
            targets[i].normals = differences(importer, shape, shape->normals, vertices);
    }
    primitive->targets = targets, primitive->target_count = shapes.count;
    for (int vertex = 0; vertex < count; vertex++)
        first_vertex[point_of_vertex[vertex]] = 0;
}
