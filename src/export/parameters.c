// Any struct that has a parameter table, with every key's value at this instant. A key without a value is null.
#include "export/exporter.h"

#include "params/layout.h"

static void put_value(Exporter *exporter, const char *key, const Param *param, const void *value)
{
    Writer *writer = &exporter->frame;
    switch (param->kind) {
    case PARAM_FLOAT:
        return put_float(writer, key, *(const float *)value);
    case PARAM_DOUBLE:
        return put_double(writer, key, *(const double *)value);
    case PARAM_VEC2:
    case PARAM_VEC3:
    case PARAM_VEC4:
    case PARAM_COLOR:
        return put_floats(writer, key, value, param->size / sizeof(float));
    case PARAM_MATRIX:
        return put_matrix(writer, key, value);
    case PARAM_INT:
        if (param->choices || param->variants)
            return put_string(writer, key, param_choice(param, *(const int *)value));
        return put_double(writer, key, *(const int *)value);
    case PARAM_BOOL:
        return put_bool(writer, key, *(const bool *)value);
    case PARAM_STRING:
        return put_string(writer, key, *(const char *const *)value);
    case PARAM_MAP:
        return export_map(exporter, key, value);
    case PARAM_JSON:
        return; // it has done its work by the time a scene is posed
    case PARAM_TABLE:
        put_open(writer, key, '{');
        export_parameters(exporter, param->table, -1, value);
        return put_close(writer, '}');
    }
}

static void put_row(Exporter *exporter, const Param *param, const char *owner, const Material *material)
{
    const char *field = owner + param->offset;
    if (param->holds == HOLDS_POINTER || param->holds == HOLDS_LIST)
        field = *(const char *const *)field;
    bool left_out = (param->given && !param->fallback && !*(const bool *)(owner + param->given - 1)) ||
                    (param->holds == HOLDS_POINTER && !field);
    if (strcmp(param->key, "shader") == 0) { // the first field of a ShaderUse
        export_shader_use(exporter, (const ShaderUse *)field, material);
    } else if (left_out) {
        put_null(&exporter->frame, param->key);
    } else if (param->holds == HOLDS_ONE || param->holds == HOLDS_POINTER) {
        put_value(exporter, param->key, param, field);
    } else {
        int count = param->holds == HOLDS_FIXED ? param->capacity : *(const int *)(owner + param->count_offset);
        put_open(&exporter->frame, param->key, '[');
        for (int i = 0; i < count; i++)
            put_value(exporter, NULL, param, field + i * param->size);
        put_close(&exporter->frame, ']');
    }
}

void export_parameters(Exporter *exporter, const ParamTable *table, int variant, const void *values)
{
    ParamLayout layout;
    layout_make(&layout, table, variant);
    for (int i = 0; i < layout.row_count; i++)
        put_row(exporter, layout.rows[i].param, (const char *)values + layout.rows[i].base,
                table == &material_table ? values : NULL);
}
