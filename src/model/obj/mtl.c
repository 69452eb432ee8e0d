// MTL, as Wavefront's manual has it, with the usual keys for physically based materials.
#include "model/obj/mtl.h"

#include "base/text.h"
#include "model/words.h"
#include <ctype.h>

MtlEntry *mtl_entry(MtlLibrary *library, const char *name)
{
    Arena *scratch = library->importer->scratch;
    MtlEntry *entry = string_map_get(&library->named, name);
    if (entry)
        return entry;
    entry = NEW(scratch, MtlEntry, 1);
    entry->look = PLAIN_LOOK;
    entry->look.name = name;
    for (int k = 0; *name && k < 3; k++)
        entry->look.albedo[k] = 0.6;
    string_map_put(&library->named, name, entry, scratch);
    ARRAY_PUSH(scratch, &library->entries, entry);
    return entry;
}

static const char *without_quotes(const char *name, Arena *arena)
{
    size_t length = strlen(name);
    bool quoted = length > 1 && name[0] == '"' && strchr(name + 1, '"') == name + length - 1;
    return quoted ? arena_printf(arena, "%.*s", (int)length - 2, name + 1) : name;
}

// One number is a grey.
static void read_color(Words *words, double rgb[3])
{
    if (words_choose(words, KEYWORDS("spectral", "xyz")) >= 0) {
        words_warn(words, "a colour that is given as a spectrum or in XYZ is not read");
        return;
    }
    int count = words_only_numbers(words, rgb, 0, 3);
    if (count == 2)
        words_refuse(words, "a colour has one number or three, but this has two");
    if (count == 1)
        rgb[1] = rgb[2] = rgb[0];
}

static void read_pair(Words *words, Vec2 *pair)
{
    double numbers[3] = {pair->x, pair->y};
    words_numbers(words, numbers, 3);
    *pair = (Vec2){(float)numbers[0], (float)numbers[1]};
}

// False at the name of the file.
static bool read_option(Words *words, LookMap *map, double *strength)
{
    double levels[2] = {0, 1};
    if (words_take(words, "-o")) {
        read_pair(words, &map->offset);
    } else if (words_take(words, "-s")) {
        read_pair(words, &map->scale);
    } else if (words_take(words, "-bm")) {
        words_numbers(words, strength, 1);
    } else if (words_take(words, "-clamp")) {
        map->clamps_u = map->clamps_v = words_choose(words, KEYWORDS("off", "on")) != 0;
    } else if (words_take(words, "-imfchan")) {
        int channel = words_choose(words, KEYWORDS("r", "g", "b", "m", "l", "z"));
        map->channel = channel >= 0 && channel < 4 ? CHANNEL_RED + channel : CHANNEL_USUAL;
    } else if (words_take(words, "-mm")) {
        words_numbers(words, levels, 2);
        if (levels[0] != 0 || levels[1] != 1)
            words_warn(words, "a map's option -mm is not followed");
    } else if (words_take(words, "-t")) {
        read_pair(words, &(Vec2){0, 0});
    } else if (words_choose(words,
                            KEYWORDS("-blendu", "-blendv", "-cc", "-boost", "-texres", "-type", "-colorspace")) >= 0) {
        words_word(words);
    } else {
        return false;
    }
    return true;
}

static void read_map(Words *words, Look *look, MapUse use)
{
    Arena *scratch = words->importer->scratch;
    LookMap map = {.near = words->path, .scale = {1, 1}};
    while (read_option(words, &map, use == FOR_NORMALS ? &look->normal_scale : &(double){0}))
        ;
    const char *name = without_quotes(words_rest(words), scratch), *comment = strstr(name, " #");
    map.file = *name ? name : NULL;
    while (comment && comment[-1] == ' ')
        comment--;
    if (comment) // or a part of the name
        map.other_name = arena_printf(scratch, "%.*s", (int)(comment - name), name);
    look->maps[use] = map;
}

// What the earlier lines of one material have said.
typedef struct {
    bool has_opacity;
    double ambient[3];
} Earlier;

// Since its files have named its version, Blender has kept its own maps and metalness under Wavefront's keys.
static bool read_blenders_key(Words *words, Look *look, Earlier *earlier)
{
    enum { MIRROR = 3, CLEAR_MIRROR = 6 };
    static const char maker[] = "# Blender ";
    static const MapUse uses[] = {FOR_NORMALS, FOR_NORMALS, FOR_ROUGHNESS, FOR_METALLIC};
    if (!string_starts_with(words->start, maker) || !isdigit((uint8_t)words->start[strlen(maker)]))
        return false;
    int map = words_choose(words, KEYWORDS("bump", "map_bump", "map_ns", "map_refl"));
    double model;
    if (map >= 0)
        read_map(words, look, uses[map]);
    else if (words_take(words, "ka"))
        read_color(words, earlier->ambient);
    else if (!words_take(words, "illum"))
        return false;
    else if (words_numbers(words, &model, 1) && (model == MIRROR || model == CLEAR_MIRROR))
        look->metallic = earlier->ambient[0];
    return true;
}

// Numbers that have no counterpart here, such as Ks and Ni, are passed over.
static void read_key(Words *words, Look *look, bool *has_opacity)
{
    static const char *const maps[] = {"map_kd", "map_ke", "norm",   "map_ao",       "map_pr",
                                       "map_pm", "map_d",  "map_kn", "map_emissive", NULL};
    static const MapUse uses[] = {FOR_ALBEDO,   FOR_EMISSION, FOR_NORMALS, FOR_OCCLUSION, FOR_ROUGHNESS,
                                  FOR_METALLIC, FOR_OPACITY,  FOR_NORMALS, FOR_EMISSION};
    int map = words_choose(words, maps);
    double clearness;
    if (map >= 0) {
        read_map(words, look, uses[map]);
    } else if (words_choose(words, KEYWORDS("bump", "map_bump")) >= 0) {
        words_warn(words, "maps of heights are not read; if this is a normal map, start its line with \"norm\"");
    } else if (words_choose(words, KEYWORDS("map_ks", "map_ns", "refl", "map_refl", "disp", "decal")) >= 0) {
        words_warn(words, "maps of highlights, reflections, displacement and decals are not read");
    } else if (words_take(words, "kd")) {
        read_color(words, look->albedo);
    } else if (words_take(words, "ke")) {
        read_color(words, look->emission);
    } else if (words_take(words, "ns")) {
        words_only_numbers(words, &look->shininess, 0, 1);
    } else if (words_take(words, "pr")) {
        words_only_numbers(words, &look->roughness, 0, 1);
    } else if (words_take(words, "pm")) {
        words_only_numbers(words, &look->metallic, 0, 1);
    } else if (words_take(words, "d")) {
        words_take(words, "-halo");
        *has_opacity = words_only_numbers(words, &look->opacity, 0, 1);
    } else if (words_take(words, "tr") && words_only_numbers(words, &clearness, 0, 1) && !*has_opacity) {
        look->opacity = 1 - clearness;
    }
}

// False if there is no such file.
static bool read_file(MtlLibrary *library, const char *name)
{
    Importer *importer = library->importer;
    const char *path = look_find_file(importer, importer->path, without_quotes(name, importer->scratch));
    if (!path || string_map_get(&library->files_read, path))
        return path != NULL;
    string_map_put(&library->files_read, path, path, importer->scratch);
    importer_note_file(importer, path);
    Words words = words_of(importer, path, importer_read(importer, path));
    MtlEntry *entry = NULL;
    for (Earlier earlier = {0}; words_find(&words); words_skip_line(&words)) {
        if (words_take(&words, "newmtl")) {
            library->last_defined = entry = mtl_entry(library, words_rest(&words));
            entry->is_defined = true;
            earlier = (Earlier){0};
        } else if (entry && !read_blenders_key(&words, &entry->look, &earlier)) {
            read_key(&words, &entry->look, &earlier.has_opacity);
        }
    }
    return true;
}

static void note_missing(MtlLibrary *library, const char *name)
{
    Importer *importer = library->importer;
    library->lacks_a_file = true;
    if (!importer_is_news(importer, name))
        return;
    report_warning(importer->report, "%s: its materials' file %s is missing", importer->path,
                   string_as_utf8(name, importer->scratch));
    report_remedy(importer->report, "put it there, or give the object a \"material\"");
}

// The line may hold one name with spaces in it, or several names. Then each ends in .mtl.
void mtl_read_files(MtlLibrary *library, const char *names)
{
    Importer *importer = library->importer;
    if (!*names || read_file(library, names))
        return;
    bool found = false;
    const char *name = "";
    for (Words words = words_of(importer, importer->path, bytes_of_string(names)); words_more(&words);) {
        name = arena_printf(importer->scratch, "%.1024s%s%s", name, *name ? " " : "", words_word(&words));
        if (words_more(&words) && !path_has_extension(without_quotes(name, importer->scratch), ".mtl"))
            continue;
        if (read_file(library, name))
            found = true;
        else
            note_missing(library, name);
        name = "";
    }
    // A pair of files that has been renamed still finds each other.
    if (!found)
        read_file(library, arena_printf(importer->scratch, "%s.mtl", path_stem(importer->path, importer->scratch)));
}
