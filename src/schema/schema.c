// The JSON Schema. A keyword about objects says nothing of other values, so a table's definition states no type, and a
// row lists all the types that it takes. What depends on several keys at once is left to `check`.
#include "schema/catalog.h"

#include "json/number.h"
#include "load/assets/maps.h"
#include "load/format.h"
#include "load/materials/entry.h"

typedef struct {
    Text text;
    Catalog catalog;
} SchemaWriter;

static void write_reference(SchemaWriter *writer, const ParamTable *table)
{
    text_printf(&writer->text, "{\"$ref\": \"#/definitions/%s\"}", catalog_id(&writer->catalog, table));
}

static void write_definition_too(SchemaWriter *writer, const ParamTable *table)
{
    text_add(&writer->text, ", \"allOf\": [");
    write_reference(writer, table);
    text_add(&writer->text, "]");
}

static void write_range(Text *text, ParamRange range)
{
    if (range.bounded)
        text_printf(text, ", \"%s\": %s", range.above ? "exclusiveMinimum" : "minimum",
                    json_number_text(range.low).text);
    if (range.bounded && isfinite(range.high))
        text_printf(text, ", \"maximum\": %s", json_number_text(range.high).text);
}

static void write_numbers(SchemaWriter *writer, const Param *param, bool keyed)
{
    Text *text = &writer->text;
    int width = param_width(param);
    bool color = param->kind == PARAM_COLOR, single = width == 1 || color || param->uniform;
    const char *number = param->kind == PARAM_INT ? "\"integer\", " : "\"number\", ";
    text_printf(text, "\"type\": [%s%s%s%s\"null\"]", single ? number : "", width > 1 ? "\"array\", " : "",
                color ? "\"string\", " : "", keyed ? "\"object\", " : "");
    if (single)
        write_range(text, param->valid);
    if (color)
        text_add(text, ", \"pattern\": \"^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$\"");
    if (param->kind == PARAM_MATRIX) {
        text_add(text, ", \"minItems\": 4, \"maxItems\": 16, \"items\": {\"type\": [\"number\", \"array\"]}");
    } else if (width > 1) {
        text_printf(text, ", \"minItems\": %d, \"maxItems\": %d, \"items\": {\"type\": \"number\"", width - color,
                    width);
        write_range(text, param->valid);
        text_add(text, "}");
    }
    if (keyed)
        write_definition_too(writer, &keyframes_table);
}

static void write_table_value(SchemaWriter *writer, const ParamTable *table, bool switchable)
{
    text_printf(&writer->text, "\"type\": [\"object\", %s%s%s\"null\"]", table->shorthand ? "\"string\", " : "",
                table->shortens_lists ? "\"array\", " : "", switchable ? "\"boolean\", " : "");
    write_definition_too(writer, table);
}

// The keywords of one value, without braces.
static void write_value(SchemaWriter *writer, const LayoutRow *row)
{
    Text *text = &writer->text;
    const Param *param = row->param;
    if (param_width(param)) {
        write_numbers(writer, param, row_takes_keyframes(row));
    } else if (param_choice(param, 0)) {
        text_add(text, "\"enum\": [");
        for (int i = 0; param_choice(param, i); i++)
            text_printf(text, "\"%s\", ", param_choice(param, i));
        text_add(text, "null]");
    } else if (param->kind == PARAM_TABLE || param->kind == PARAM_MAP) {
        write_table_value(writer, param->table ? param->table : &map_table, param_is_switchable(param));
    } else if (param->entries) {
        text_add(text, "\"type\": [\"object\", \"null\"], \"additionalProperties\": {\"anyOf\": [");
        for (int i = 0; param->entries[i]; i++) {
            text_add(text, i ? ", {" : "{");
            write_table_value(writer, param->entries[i], false);
            text_add(text, "}");
        }
        text_add(text, "]}");
    } else {
        text_printf(text, "\"type\": [%s, \"null\"]",
                    param->kind == PARAM_BOOL     ? "\"boolean\""
                    : param->kind == PARAM_STRING ? "\"string\""
                    : param->refers               ? "\"string\", \"integer\""
                                                  : "\"string\", \"number\", \"boolean\", \"array\", \"object\"");
    }
}

static void write_row(SchemaWriter *writer, const LayoutRow *row)
{
    Text *text = &writer->text;
    const Param *param = row->param;
    text_add(text, "{\"description\": ");
    json_print_string(text,
                      param->unit ? arena_printf(text->arena, "%s In %s.", param->help, param->unit) : param->help);
    if (param->fallback)
        text_printf(text, ", \"default\": %s", param->fallback);
    bool many = param->holds != HOLDS_ONE && param->holds != HOLDS_POINTER;
    if (many) {
        text_add(text, ", \"anyOf\": [{\"type\": \"array\", ");
        if (param->capacity)
            text_printf(text, "\"maxItems\": %d, ", param->capacity);
        text_add(text, "\"items\": {");
        write_value(writer, row);
        text_add(text, "}}, {");
    } else {
        text_add(text, ", ");
    }
    write_value(writer, row);
    text_add(text, many ? "}]}" : "}");
}

static void write_key_list(Text *text, const ParamLayout *layout, bool only_required)
{
    text_add(text, "[");
    for (int i = 0, written = 0; i < layout->row_count; i++)
        if (!only_required || layout->rows[i].param->required)
            text_printf(text, "%s\"%s\"", written++ ? ", " : "", layout->rows[i].param->key);
    text_add(text, "]");
}

// Each variant brings its own list of keys. So does a package, whose sliders no schema can know.
static void write_variants(SchemaWriter *writer, const ParamLayout *layout, const Param *chooser)
{
    Text *text = &writer->text;
    int usual = table_variant_of(layout->table, NULL);
    text_add(text, ",\n    \"allOf\": [");
    for (int i = 0; chooser->variants[i]; i++) {
        text_printf(text, "%s\n      {\"if\": {\"properties\": {\"%s\": {\"const\": \"%s\"}%s}", i ? "," : "",
                    chooser->key, chooser->variants[i]->name,
                    layout_find(layout, "package") ? ", \"package\": false" : "");
        if (i != usual)
            text_printf(text, ", \"required\": [\"%s\"]", chooser->key);
        text_add(text, "}, \"then\": ");
        write_reference(writer, chooser->variants[i]);
        text_add(text, "}");
    }
    if (usual < 0) {
        text_printf(text, ",\n      {\"if\": {\"required\": [\"%s\"]}, \"else\": {\"propertyNames\": {\"enum\": ",
                    chooser->key);
        write_key_list(text, layout, false);
        text_add(text, "}}}");
    }
    text_add(text, "]");
}

static void write_definition(SchemaWriter *writer, const CatalogEntry *entry)
{
    Text *text = &writer->text;
    // A material's variants are met only through the entry, which adds keys to them.
    const ParamTable *holder = entry->holder == &material_table ? &material_entry_table : entry->holder;
    ParamLayout layout;
    layout_make(&layout, holder ? holder : entry->table, entry->variant);
    text_printf(text, "  \"%s\": {\n    \"description\": ", entry->id);
    json_print_string(text, entry->table->help);
    text_add(text, ",\n    \"properties\": {");
    for (const LayoutRow *row = layout.rows; row < layout.rows + layout.row_count; row++) {
        text_printf(text, "%s\n      \"%s\": ", row == layout.rows ? "" : ",", row->param->key);
        if (row->table == entry->table)
            write_row(writer, row);
        else
            text_printf(text, "{\"$ref\": \"#/definitions/%s/properties/%s\"}",
                        catalog_id(&writer->catalog, row->table), row->param->key);
    }
    text_add(text, "},\n    \"required\": ");
    write_key_list(text, &layout, true);
    const Param *chooser = holder ? NULL : table_variant_param(entry->table);
    if (chooser)
        write_variants(writer, &layout, chooser);
    else
        text_add(text, ",\n    \"additionalProperties\": false");
    text_add(text, "\n  }");
}

const char *schema_text(Arena *arena)
{
    SchemaWriter writer = {{.arena = arena}, catalog_make(arena)};
    text_add(&writer.text, "{\n\"$schema\": \"http://json-schema.org/draft-07/schema#\",\n"
                           "\"title\": \"A touchstone scene\",\n\"allowComments\": true,\n"
                           "\"allowTrailingCommas\": true,\n\"type\": \"object\"");
    write_definition_too(&writer, &scene_table);
    text_add(&writer.text, ",\n\"definitions\": {\n");
    for (int i = 0; i < writer.catalog.count; i++) {
        write_definition(&writer, &writer.catalog.items[i]);
        text_add(&writer.text, i + 1 < writer.catalog.count ? ",\n" : "\n}\n}\n");
    }
    return text_string(&writer.text);
}
