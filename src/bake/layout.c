#include "bake/layout.h"

#include "bake/charts.h"
#include "bake/texels.h"
#include "material/rows.h"
#include "scene/geometry/cut.h"
#include <string.h>

enum { CHECK_SIZE = 512 };

// Exporters leave a few slivers in any layout.
#define FORGIVEN 0.002

static const char *fault_of(const Facets *facets, const bool *receives, Arena *scratch)
{
    double whole = 0, outside = 0, collapsed = 0;
    for (const Facet *facet = facets->items; facet < facets->items + facets->count; facet++) {
        double area = vec3_length(facet_area(facet));
        bool inside = true;
        for (int i = 0; i < 3; i++)
            inside &= fabsf(facet->uv2[i].x - 0.5f) < 0.5 + FORGIVEN && fabsf(facet->uv2[i].y - 0.5f) < 0.5 + FORGIVEN;
        whole += area;
        outside += inside ? 0 : area;
        collapsed += twice_area(facet->uv2[0], facet->uv2[1], facet->uv2[2]) == 0 ? area : 0;
    }
    if (outside > FORGIVEN * whole)
        return "leave the square from 0 to 1";
    TexelOwners texels = texel_owners(facets, receives, CHECK_SIZE, CHECK_SIZE, scratch);
    if ((double)texels.overlaps > FORGIVEN * (double)texels.filled)
        return "overlap";
    return collapsed > FORGIVEN * whole || (facets->count && !texels.filled) ? "have no area" : NULL;
}

static Facets receiving(const BakeSubject *subject, Arena *scratch)
{
    Facets all = facets_of(subject, scratch);
    return facets_receiving(&all, subject, scratch);
}

const char *layout_fault(const BakeSubject *subject, Arena *scratch)
{
    Facets facets = receiving(subject, scratch);
    return fault_of(&facets, subject->receives, scratch);
}

bool reads_uv2_otherwise(const Material *material, Arena *scratch)
{
    for (int i = 0; i < material->layer_count; i++)
        if (material->layers[i].uv == 2)
            return true;
    MaterialMaps maps = material_maps(material, scratch);
    for (int i = 0; i < maps.count; i++)
        if (maps.items[i].map->uv == 2 && strcmp(maps.items[i].key, "self_shadow_map") != 0)
            return true;
    return false;
}

// Why the parts cannot be given a new UV2, or NULL.
static const char *obstacle(const BakeSubject *subject, bool may_replace, Arena *scratch)
{
    const Model *model = subject->model;
    bool *placed = NEW(scratch, bool, model->primitives.count);
    for (int i = 0; i < model->rest.part_count; i++) {
        const Primitive *primitive = model->rest.parts[i].primitive;
        if (!subject->receives[i])
            continue;
        if (placed[primitive - model->primitives.items])
            return "the model places one mesh several times";
        if (primitive->mesh.uvs2 && !may_replace)
            return "the mesh brings that UV2 itself";
        if (reads_uv2_otherwise(subject->materials[i], scratch))
            return "other maps of the material are read on them";
        placed[primitive - model->primitives.items] = true;
    }
    return NULL;
}

// Gives a primitive the uv2 of its facets, which are `count` in a row. The triangles keep their order.
static void take_uv2(Primitive *primitive, const Facet *facets, const int *chart_of, int count, Arena *arena)
{
    Mesh *mesh = &primitive->mesh;
    size_t most = (size_t)mesh->vertex_count + 3 * (size_t)count;
    Cut cut = {NEW_UNSET(arena, uint32_t, most), mesh->vertex_count, arena};
    int *chart_at = NEW_UNSET(arena, int, mesh->vertex_count); // the chart that keeps each old vertex
    for (int i = 0; i < mesh->vertex_count; i++) {
        cut.sources[i] = (uint32_t)i;
        chart_at[i] = -1;
    }
    mesh->indices = arena_copy(arena, mesh->indices, 3 * (size_t)mesh->triangle_count, sizeof(uint32_t));
    Vec4 *uvs2 = NEW(arena, Vec4, most);
    for (int i = 0; i < count; i++)
        for (int k = 0; k < 3; k++) {
            uint32_t *index = &mesh->indices[3 * (size_t)facets[i].triangle + k];
            if (chart_at[*index] < 0)
                chart_at[*index] = chart_of[i];
            if (chart_at[*index] != chart_of[i]) {
                cut.sources[cut.count] = *index;
                *index = (uint32_t)cut.count++;
            }
            uvs2[*index] = (Vec4){facets[i].uv2[k].x, facets[i].uv2[k].y, 0, 0};
        }
    cut_attributes(primitive, &cut);
    mesh->uvs2 = uvs2;
    mesh_finish(mesh, arena);
}

static const Model *with_atlas(const Model *old, const Facets *facets, const Atlas *atlas, Arena *arena)
{
    Model *model = model_to_cut(old, arena);
    for (int first = 0, end = 0; first < facets->count; first = end) {
        int part = facets->items[first].part;
        while (end < facets->count && facets->items[end].part == part)
            end++;
        take_uv2(&model->primitives.items[old->rest.parts[part].primitive - old->primitives.items],
                 facets->items + first, atlas->chart_of + first, end - first, arena);
    }
    model_find_rest(model, arena);
    return model;
}

Layout layout_for_bake(const BakeSubject *subject, bool may_replace, Arena *arena, Arena *scratch)
{
    Layout layout = {subject->model};
    Facets facets = receiving(subject, scratch);
    const char *fault = fault_of(&facets, subject->receives, scratch);
    const char *why_kept = fault ? obstacle(subject, may_replace, scratch) : NULL;
    if (why_kept) {
        layout.fault =
            arena_printf(arena, "its texture coordinates %s, and cannot be laid out anew: %s", fault, why_kept);
    } else if (fault) {
        Atlas atlas = atlas_make(&facets, subject->receives, scratch);
        layout = (Layout){with_atlas(subject->model, &facets, &atlas, arena), atlas.least_size};
    }
    return layout;
}
