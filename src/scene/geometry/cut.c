#include "scene/geometry/cut.h"

#include <string.h>

static void *cut_array(const Cut *cut, const void *items, size_t size)
{
    char *copy = items ? arena_take(cut->arena, (size_t)cut->count, size) : NULL;
    for (size_t i = 0; copy && i < (size_t)cut->count; i++)
        memcpy(copy + i * size, (const char *)items + cut->sources[i] * size, size);
    return copy;
}

void cut_attributes(Primitive *primitive, const Cut *cut)
{
    Mesh *mesh = &primitive->mesh;
    mesh->vertex_count = cut->count;
    mesh->vertices = cut_array(cut, mesh->vertices, sizeof(Vertex));
    mesh->colors = cut_array(cut, mesh->colors, sizeof(Color));
    mesh->uvs2 = cut_array(cut, mesh->uvs2, sizeof(Vec4));
    mesh->tangents = cut_array(cut, mesh->tangents, sizeof(Vec4));
    primitive->joints = cut_array(cut, primitive->joints, (size_t)primitive->influences * sizeof(int32_t));
    primitive->weights = cut_array(cut, primitive->weights, (size_t)primitive->influences * sizeof(float));
    MorphTarget *targets = NEW_UNSET(cut->arena, MorphTarget, primitive->target_count);
    for (int i = 0; i < primitive->target_count; i++) {
        const MorphTarget *old = &primitive->targets[i];
        targets[i] =
            (MorphTarget){cut_array(cut, old->positions, sizeof(Vec4)), cut_array(cut, old->normals, sizeof(Vec4)),
                          cut_array(cut, old->tangents, sizeof(Vec4)),  cut_array(cut, old->uvs, sizeof(Vec4)),
                          cut_array(cut, old->uvs2, sizeof(Vec4)),      cut_array(cut, old->colors, sizeof(Vec4))};
    }
    primitive->targets = targets;
}

Model *model_to_cut(const Model *model, Arena *arena)
{
    Model *copy = arena_copy(arena, model, 1, sizeof *model);
    copy->primitives.items = arena_copy(arena, model->primitives.items, model->primitives.count, sizeof(Primitive));
    return copy;
}
