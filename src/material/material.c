#include "material/material.h"

#include "material/particle.h"
#include "material/registry.h"
#include "type_headers.h"
#include <assert.h>
#include <string.h>

#define ADDRESS_OF(name) &name##_type,
#define TABLE_OF(name) &name##_type.table,

const MaterialType *const material_types[] = {SURFACE_TYPES(ADDRESS_OF) & particle_type, NULL};

static const Param material_rows[] = {
    {PARAM_AS("type", Material, variant), .fallback = "\"pbr\"", .help = "The shading model.",
     .variants = TABLES(SURFACE_TYPES(TABLE_OF) & particle_type.table)},
    {PARAM(Material, tiling), .tags = SHAPES_HOLES, .fallback = "[1, 1]", .uniform = true, .slider = {0.1, 16},
     .group = "UV", .help = "Maps are read at uv × tiling + uv_offset."},
    {PARAM(Material, uv_offset), .tags = SHAPES_HOLES, .fallback = "[0, 0]", .slider = {-1, 1}, .group = "UV",
     .help = "Moves the maps."},
    {PARAM(Material, flip_v), .tags = SHAPES_HOLES, .fallback = "false", .group = "UV",
     .help = "Takes tiling and offsets from the bottom left, as Unity does."},
    SHADER_ROWS(Material, shader,
                .help = "A .glsl, .hlsl or .spv file, whose hooks change or replace the type's steps."),
};

const ParamTable material_table = {TABLE(Material, material_rows), .name = "material", .title = "a material",
                                   .help = "How a surface or a particle looks."};

static int variant_named(const char *name)
{
    for (int i = 0; material_types[i]; i++)
        if (strcmp(material_types[i]->table.name, name) == 0)
            return i;
    return -1;
}

const MaterialType *material_type_named(const char *name)
{
    int variant = variant_named(name);
    return variant >= 0 ? material_types[variant] : NULL;
}

Material material_default(const char *type)
{
    Material material;
    params_default(&material_table, variant_named(type), &material);
    assert(material.variant >= 0);
    material.type = material_types[material.variant];
    return material;
}

Material material_read(const Json *json, const Material *under, Spot spot, Reader *reader)
{
    Material material = under ? *under : (Material){0};
    if (json && under)
        params_adjust(&material_table, under->variant, json, &material, spot, reader);
    else if (json)
        params_read_at(&material_table, json, &material, spot, reader);
    material.variant = max_int(material.variant, 0); // -1 after an unknown type
    material.type = material_types[material.variant];
    return material;
}

void material_drop_lighting(Material *material)
{
    material->variant = variant_named("unlit");
    material->type = &unlit_type;
    material->timing.duration = 0;
}

bool material_has_holes(const Material *material, bool for_shadow)
{
    for (int i = 0; i < material->layer_count; i++)
        if (layer_cuts(&material->layers[i]))
            return true;
    return material->alpha_mode == ALPHA_MASK || material_dithers(material, for_shadow);
}
