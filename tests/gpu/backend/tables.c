#include "tables.h"

#include "device.h"
#include <stdlib.h>

// In lighting.glsl and surface.glsl.
enum { LAMPS_BINDING = 0, MATERIALS_BINDING = 3 };

LightRow light_row(const Light *light)
{
    return (LightRow){light->position,  light->range > 0 ? 1 / (light->range * light->range) : 0,
                      light->direction, light->type,
                      light->color,     light->falloff,
                      light->cos_inner, light->cos_outer};
}

static Vec3 grey(double value)
{
    return scaled((Vec3){1, 1, 1}, (float)value);
}

MaterialRow material_row(const Material *material)
{
    const cJSON *json = material->json;
    MaterialRow row = {.type = material->type};
    if (material->type == PBR || material->type == FABRIC)
        row.roughness = (float)json_number(json, "roughness");
    if (material->type == PBR) {
        row.specular = grey(json_number(json, "specular"));
        row.metallic = (float)json_number(json, "metallic");
    } else if (material->type == STANDARD || material->type == HOT_METAL) {
        row.specular = json_vec3(json, "specular");
        row.roughness = 1 - (float)json_number(json, "smoothness");
        row.half_as_view = json_flag(json, "half_as_view");
        row.metallic = json_find(json, "metallic") ? (float)json_number(json, "metallic") : 0;
        row.specular_model = json_find(json, "metallic") || json_find(json, "metallic_map"); // the set-up
    } else if (material->type == BLINN_PHONG) {
        row.specular = grey(json_number(json, "specular_intensity"));
        row.specular_power = (float)json_number(json, "specular_power");
        row.specular_model = JSON_CHOICE(json_get(json, "specular_model"), "blinn", "lemma");
    }
    return row;
}

static void upload(int binding, void *rows, size_t size)
{
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, new_buffer(GL_SHADER_STORAGE_BUFFER, rows, size));
    free(rows);
}

void tables_upload(const Scene *scene, const Plan *plan)
{
    LightRow *lamps = NEW(LightRow, plan->lamp_count + 1);
    for (int i = 0; i < scene->light_count; i++)
        if (!plan->lights[i].constant)
            lamps[plan->lights[i].lamp_index] = light_row(&scene->lights[i]);
    upload(LAMPS_BINDING, lamps, (plan->lamp_count + 1) * sizeof *lamps);

    // IDs count from 1. Objects with their own `heat_start` have copies of a material, which share its ID.
    MaterialRow *materials = NEW(MaterialRow, scene->material_count + 1);
    for (int i = 0; i < scene->material_count; i++)
        materials[MIN(json_int(scene->materials[i].json, "id"), scene->material_count)] =
            material_row(&scene->materials[i]);
    upload(MATERIALS_BINDING, materials, (scene->material_count + 1) * sizeof *materials);
}
