// The table of `post.lut`, with its entries in a file that a GPU can take as it is.
#include "export/exporter.h"

#include "image/color_table.h"

static Bytes entries_of(const ColorGrid *grid, bool is_cube)
{
    size_t side = (size_t)grid->size;
    return (Bytes){(const uint8_t *)grid->entries, (is_cube ? side * side * side : side) * sizeof(Color)};
}

static void put_grid(Writer *writer, const char *key, const ColorGrid *grid, size_t offset)
{
    if (!grid->size)
        return put_null(writer, key);
    put_open(writer, key, '{');
    put_double(writer, "size", grid->size);
    put_vec3(writer, "low", grid->low);
    put_vec3(writer, "high", grid->high);
    put_double(writer, "offset", (double)offset);
    put_close(writer, '}');
}

void export_color_table(Exporter *exporter)
{
    const ColorTable *table = exporter->pose->post.lut;
    Writer *writer = &exporter->frame;
    if (!table)
        return put_null(writer, "color_table");
    put_open(writer, "color_table", '{');
    put_string(writer, "file", COLOR_TABLE_FILE);
    put_grid(writer, "curves", &table->curves, 0);
    put_grid(writer, "cube", &table->cube, entries_of(&table->curves, false).size);
    put_close(writer, '}');
}

bool export_color_entries(const Exporter *exporter)
{
    const ColorTable *table = exporter->pose->post.lut;
    return !table || file_write(path_join(exporter->folder, COLOR_TABLE_FILE, exporter->arena),
                                (const Bytes[]){entries_of(&table->curves, false), entries_of(&table->cube, true)}, 2,
                                exporter->report);
}
