#include "material/rows.h"

#include "base/hash.h"
#include "params/layout.h"

static void add_maps(MaterialMaps *maps, const ParamTable *table, int variant, const void *owner, const char *prefix,
                     Arena *arena)
{
    ParamLayout layout;
    layout_make(&layout, table, variant);
    for (const LayoutRow *row = layout.rows; row < layout.rows + layout.row_count; row++) {
        const Param *param = row->param;
        const Map *first = (const Map *)((const char *)owner + row->base + param->offset);
        for (int i = 0; param->kind == PARAM_MAP && i < max_int(param->capacity, 1); i++)
            if (first[i].texture)
                ARRAY_PUSH(arena, maps,
                           (KeyedMap){arena_printf(arena, "%s%s", prefix, param->key), &first[i], *prefix});
    }
}

MaterialMaps material_maps(const Material *material, Arena *arena)
{
    MaterialMaps maps = {0};
    add_maps(&maps, &material_table, material->variant, material, "", arena);
    for (int i = 0; i < material->layer_count; i++)
        add_maps(&maps, &layer_table, -1, &material->layers[i], arena_printf(arena, "layers.%d.", i), arena);
    return maps;
}

float material_number(const Material *material, const char *key, float otherwise)
{
    ParamLayout layout;
    layout_make(&layout, &material_table, material->variant);
    const LayoutRow *row = layout_find(&layout, key);
    return row && row->param->kind == PARAM_FLOAT ? *(const float *)((const char *)material + row->param->offset)
                                                  : otherwise;
}

// A walk over the rows of a material and its layers. It is taken once a frame for each material, so it makes no layout;
// a row that another replaces is then met too, which does no harm.
typedef struct {
    unsigned tags;       // rows count if they have one of these; with none, all do
    bool skips_maps;     // of the struct at hand
    int uv_set;          // 2 reads all its maps on UV2
    MapHasher *hash_map; // NULL: no hash is wanted
    unsigned needs;
    uint64_t hash;
} Walk;

static void meet_maps(Walk *walk, const Param *row, const Map *maps)
{
    for (const Map *map = maps; map < maps + max_int(row->capacity, 1); map++) {
        if (!map->texture || walk->skips_maps)
            continue;
        bool second = walk->uv_set == 2 || map->uv == 2 || row->tags & NEEDS_UV2;
        walk->needs |= row->tags | (second ? NEEDS_UV2 : NEEDS_UV);
        if (walk->hash_map)
            walk->hash = walk->hash_map(walk->hash + row->offset, map);
    }
}

static void meet_value(Walk *walk, const Param *row, const char *owner)
{
    const char *field = owner + row->offset;
    if (row->kind == PARAM_FLOAT && *(const float *)field > 0)
        walk->needs |= row->tags;
    if (!walk->hash_map)
        return;
    size_t first = row->kind == PARAM_COLOR ? offsetof(Color, a) : 0;
    walk->hash = hash_bytes(walk->hash + (row->given && owner[row->given - 1]), field + first, row->size - first);
}

static void walk_table(Walk *walk, const ParamTable *table, const void *owner)
{
    for (const ParamTable *const *base = table->bases; base && *base; base++)
        walk_table(walk, *base, owner);
    for (const Param *row = table->rows; row < table->rows + table->row_count; row++) {
        if (walk->tags && !(row->tags & walk->tags))
            continue;
        if (row->kind == PARAM_MAP)
            meet_maps(walk, row, (const Map *)((const char *)owner + row->offset));
        else if (row->tags)
            meet_value(walk, row, owner);
    }
}

static Walk walk_material(const Material *material, unsigned tags, MapHasher *hash_map)
{
    Walk walk = {tags, tags && material->alpha_mode == ALPHA_OPAQUE, 1, hash_map, .hash = (uint64_t)material->variant};
    walk_table(&walk, &material_table, material);
    walk_table(&walk, &material->type->table, material);
    walk.skips_maps = false;
    for (int i = 0; i < material->layer_count; i++) {
        const Layer *layer = &material->layers[i];
        walk.uv_set = layer->uv;
        if (tags ? layer_cuts(layer) : layer->strength > 0)
            walk_table(&walk, &layer_table, layer);
    }
    return walk;
}

unsigned material_needs(const Material *material)
{
    unsigned found = walk_material(material, 0, NULL).needs & ~(SHAPES_HOLES | SHAPES_SHADOW_HOLES);
    return found | material->type->needs | (material->self_shadow.count == BAKE_GROUPS ? NEEDS_AXES : 0);
}

int material_wanted_tangents(const Material *material)
{
    return material_needs(material) & NEEDS_FRAME ? material_tangent_uv(material) : 0;
}

unsigned material_alpha_needs(const Material *material)
{
    bool has_alpha = material_has_holes(material, true);
    return has_alpha ? walk_material(material, SHAPES_HOLES, NULL).needs & (NEEDS_UV | NEEDS_UV2) : 0;
}

uint64_t material_holes_hash(uint64_t hash, const Material *material, unsigned tags, MapHasher *hash_map)
{
    return hash_bytes(walk_material(material, tags, hash_map).hash, &hash, sizeof hash);
}
