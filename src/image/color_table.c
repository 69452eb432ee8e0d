#include "image/color_table.h"

#include "base/os.h"
#include "base/text.h"
#include <stdlib.h>

enum { LONGEST_CURVES = 65536, LARGEST_CUBE = 256 };

typedef struct {
    const char *path;
    int line;
    ColorTable table;
    ARRAY(Color) entries;
    Arena *arena;
    Report *report;
} CubeReader;

static const char *after_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

// Exactly so many, up to the end of the line or a comment.
static bool read_numbers(const CubeReader *reader, const char *text, int count, float *numbers)
{
    OsLocale *host = os_locale_use_plain();
    for (int i = 0; text && i < count; i++) {
        char *end = NULL;
        text = after_blanks(text);
        double number = *text && strchr("0123456789+-.", *text) ? strtod(text, &end) : NAN;
        text = end != text && fabs(number) <= 1e18 ? end : NULL;
        numbers[i] = text ? (float)number : 0;
    }
    os_locale_restore(host);
    if (text && strchr("#\r\n", *after_blanks(text)))
        return true;
    report_error(reader->report, "%s:%d: expected %d number%s here", reader->path, reader->line, count,
                 count > 1 ? "s" : "");
    return report_remedy(reader->report, "a .cube file parts its numbers with spaces, and has points for decimals");
}

static bool read_size(const CubeReader *reader, const char *text, int most, ColorGrid *grid)
{
    float size;
    if (!read_numbers(reader, text, 1, &size))
        return false;
    if (size < 2 || size > (float)most || size != floorf(size))
        return report_error(reader->report, "%s:%d: the size must be a whole number from 2 to %d", reader->path,
                            reader->line, most);
    grid->size = (int)size;
    return true;
}

static bool read_range(const CubeReader *reader, const char *text, ColorGrid *grid)
{
    float range[2] = {0};
    bool read = read_numbers(reader, text, 2, range);
    grid->low = (Vec3){range[0], range[0], range[0]}, grid->high = (Vec3){range[1], range[1], range[1]};
    return read;
}

static bool read_line(CubeReader *reader, const char *line)
{
    ColorGrid *curves = &reader->table.curves, *cube = &reader->table.cube;
    size_t length = strspn(line, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_13");
    float v[3] = {0};
#define IS(keyword) (length == strlen(keyword) && string_starts_with(line, keyword))
    if (strchr("#\r\n", *line) || IS("TITLE"))
        return true;
    if (IS("LUT_1D_SIZE") || IS("LUT_3D_SIZE"))
        return read_size(reader, line + length, line[4] == '1' ? LONGEST_CURVES : LARGEST_CUBE,
                         line[4] == '1' ? curves : cube);
    if (IS("LUT_1D_INPUT_RANGE") || IS("LUT_3D_INPUT_RANGE"))
        return read_range(reader, line + length, line[4] == '1' ? curves : cube);
    bool is_low = IS("DOMAIN_MIN"), is_high = IS("DOMAIN_MAX");
#undef IS
    if (!is_low && !is_high && !strchr("0123456789+-.", *line)) {
        report_error(reader->report, "%s:%d: this is neither a colour nor a keyword that touchstone knows",
                     reader->path, reader->line);
        return report_remedy(reader->report, "save the table as a .cube file for full-range values");
    }
    if (!read_numbers(reader, is_low || is_high ? line + length : line, 3, v))
        return false;
    if (is_low)
        curves->low = cube->low = (Vec3){v[0], v[1], v[2]};
    else if (is_high)
        curves->high = cube->high = (Vec3){v[0], v[1], v[2]};
    else
        ARRAY_PUSH(reader->arena, &reader->entries, (Color){v[0], v[1], v[2], 1});
    return true;
}

static bool has_domain(const ColorGrid *grid)
{
    return grid->low.x < grid->high.x && grid->low.y < grid->high.y && grid->low.z < grid->high.z;
}

static bool is_whole(const CubeReader *reader)
{
    const ColorGrid *curves = &reader->table.curves, *cube = &reader->table.cube;
    int wanted = curves->size + cube->size * cube->size * cube->size;
    if (!wanted)
        return report_error(reader->report, "%s: a .cube file needs a line LUT_3D_SIZE or LUT_1D_SIZE", reader->path);
    if (reader->entries.count != wanted)
        return report_error(reader->report, "%s: its size calls for %d colours, but it has %d", reader->path, wanted,
                            reader->entries.count);
    return (has_domain(curves) && has_domain(cube)) ||
           report_error(reader->report, "%s: its domain must end above where it starts", reader->path);
}

const ColorTable *color_table_read(const char *path, Arena *arena, Arena *scratch, Report *report)
{
    Bytes bytes;
    if (!file_read(path, scratch, &bytes, report))
        return NULL;
    const char *text = (const char *)bytes.data;
    if (strlen(text) != bytes.size) {
        report_error(report, "%s: this is not UTF-8 text", path);
        report_remedy(report, "name a .cube file, saved as UTF-8 and not UTF-16");
        return NULL;
    }
    CubeReader reader = {path, 1, {{.high = {1, 1, 1}}, {.high = {1, 1, 1}}}, .arena = scratch, .report = report};
    bool sound = true;
    for (text += string_starts_with(text, "\xef\xbb\xbf") ? 3 : 0; sound && *text; reader.line++) {
        sound = read_line(&reader, after_blanks(text));
        text += strcspn(text, "\r\n");
        text += string_starts_with(text, "\r\n") ? 2 : *text != 0;
    }
    if (!sound || !is_whole(&reader))
        return NULL;
    ColorTable *table = arena_copy(arena, &reader.table, 1, sizeof *table);
    table->curves.entries = arena_copy(arena, reader.entries.items, (size_t)reader.entries.count, sizeof(Color));
    table->cube.entries = table->curves.entries + table->curves.size;
    return table;
}
