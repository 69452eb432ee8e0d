// Wavefront's OBJ, without its curves and free-form surfaces.
#include "base/text.h"
#include "model/faces/faces.h"
#include "model/obj/mtl.h"
#include "model/words.h"
#include <stdlib.h>

// What a corner's three indices count, in the order in which they are written.
typedef enum { POINTS, UVS, NORMALS, LISTS } List;

// A run of faces of one group and one material.
typedef struct {
    const char *name;
    MtlEntry *material; // NULL: none has been named yet
    int first_face;
} Run;

typedef struct {
    Words words;
    Arena *arena;
    FaceMesh faces;
    Floats uvs, normals, colors;
    Ints uv_of_corner, normal_of_corner, color_of_point; // each stops short where the rest have none
    int painted_count;                                   // points that #MRGB lines have coloured
    Ints group_of_face;
    int smoothing_group;
    bool has_curves;
    MtlLibrary library;
    ARRAY(Run) runs;

    // A face may come before its vertices, so the highest index of each list is checked at the end.
    struct {
        int count;
        const char *at;
    } needed[LISTS];
} Obj;

static void set_int(Arena *arena, Ints *ints, int index, int value)
{
    while (ints->count <= index)
        ARRAY_PUSH(arena, ints, -1);
    ints->items[index] = value;
}

static int count_of(const Obj *obj, List list)
{
    return list == POINTS ? obj->faces.points.count / 3 : list == UVS ? obj->uvs.count / 2 : obj->normals.count / 3;
}

static void add_floats(Obj *obj, Floats *floats, const double *numbers, int count)
{
    for (int i = 0; i < count; i++)
        ARRAY_PUSH(obj->arena, floats, (float)numbers[i]);
}

static void color_point(Obj *obj, int point, const double rgba[4])
{
    set_int(obj->arena, &obj->color_of_point, point, obj->colors.count / 4);
    add_floats(obj, &obj->colors, rgba, 4);
}

// A fourth number is a weight, which only curves have a use for. Three more are a colour, and four a colour with alpha.
static void read_point(Obj *obj)
{
    double numbers[7] = {[6] = 1};
    if (words_only_numbers(&obj->words, numbers, 3, 7) >= 6)
        color_point(obj, count_of(obj, POINTS), numbers + 3);
    for (int i = 0; i < 3; i++)
        ARRAY_PUSH(obj->arena, &obj->faces.points, numbers[i]);
}

// ZBrush lists the colours of the points in comments, as eight hexadecimal digits each: a mask, red, green and blue.
static void read_paint(Obj *obj)
{
    const char *digits = words_word(&obj->words);
    for (size_t left = strspn(digits, "0123456789abcdefABCDEF"); left >= 8; left -= 8, digits += 8) {
        double rgba[4] = {[3] = 1};
        for (int k = 0; k < 3; k++)
            rgba[k] = (double)strtol((char[]){digits[2 + 2 * k], digits[3 + 2 * k], 0}, NULL, 16) / 255;
        color_point(obj, obj->painted_count++, rgba);
    }
}

// From 0, or -1 if there is none. A negative index in the file counts back from the last one so far.
static int read_index(Obj *obj, List list)
{
    const char *at = obj->words.at;
    bool back = *at == '-';
    int index = 0;
    for (at += back || *at == '+'; *at >= '0' && *at <= '9'; at++)
        index = index < MAX_MODEL_ELEMENTS / 2 ? 10 * index + (*at - '0') : index;
    obj->words.at = at;
    if (back && index > count_of(obj, list))
        words_refuse(&obj->words, "index -%d reaches back past the start of the file", index);
    if (!back && index > obj->needed[list].count)
        obj->needed[list].count = index, obj->needed[list].at = at;
    return back && index > 0 ? count_of(obj, list) - index : index - 1;
}

static void add_corner(Obj *obj, const int indices[LISTS])
{
    if (indices[UVS] >= 0)
        set_int(obj->arena, &obj->uv_of_corner, obj->faces.corners.count, indices[UVS]);
    if (indices[NORMALS] >= 0)
        set_int(obj->arena, &obj->normal_of_corner, obj->faces.corners.count, indices[NORMALS]);
    ARRAY_PUSH(obj->arena, &obj->faces.corners, indices[POINTS]);
}

static void end_face(Obj *obj)
{
    ARRAY_PUSH(obj->arena, &obj->faces.ends, obj->faces.corners.count);
    ARRAY_PUSH(obj->arena, &obj->group_of_face, obj->smoothing_group);
}

// A face, or with a `size` of 2 or 1, a chain of lines or a list of points.
static void read_corners(Obj *obj, int size)
{
    Words *words = &obj->words;
    int indices[LISTS], count = 0;
    for (; words_more(words); count++) {
        if (size == 2 && count >= 2)
            add_corner(obj, indices);
        const char *start = words->at;
        for (List list = POINTS; list < LISTS; list++) {
            bool given = list == POINTS || *words->at == '/';
            words->at += given && list != POINTS;
            indices[list] = given ? read_index(obj, list) : -1;
        }
        if (indices[POINTS] < 0 || ((uint8_t)*words->at > ' ' && *words->at != '#' && *words->at != '\\')) {
            words->at = start;
            words_refuse(words, "\"%.40s\" is no corner: those read as 1, 1/2, 1//3 or 1/2/3", words_word(words));
        }
        add_corner(obj, indices);
        if (size > 0 && count + 1 >= size)
            end_face(obj);
    }
    if (size == 0 && count < 3 && words->at == words->end)
        words_refuse(words, "the file is cut short within its last face");
    if (obj->faces.corners.count > face_start(&obj->faces, obj->faces.ends.count))
        end_face(obj);
}

static void start_run(Obj *obj, const char *name, MtlEntry *material)
{
    Run *last = &obj->runs.items[obj->runs.count - 1], run = {name, material, obj->faces.ends.count};
    if (last->first_face == run.first_face)
        *last = run;
    else if (strcmp(last->name, name) != 0 || last->material != material)
        ARRAY_PUSH(obj->arena, &obj->runs, run);
}

static void read_statement(Obj *obj)
{
    enum { V, F, VT, VN, L, P, S, G, O, USEMTL, MTLLIB, FO, CURV, SURF };
    static const char *const keywords[] = {
        "v", "f", "vt", "vn", "l", "p", "s", "g", "o", "usemtl", "mtllib", "fo", "curv", "surf",
        // These say nothing about a picture of faces.
        "vp", "mg", "lod", "bevel", "c_interp", "d_interp", "usemap", "maplib", "shadow_obj", "trace_obj", "ctech",
        "stech", "cstype", "deg", "bmat", "step", "curv2", "parm", "trim", "hole", "scrv", "sp", "end", "con", NULL};
    Words *words = &obj->words;
    Run run = obj->runs.items[obj->runs.count - 1];
    double numbers[3] = {0};
    int keyword = words_choose(words, keywords);
    if (keyword == V) {
        read_point(obj);
    } else if (keyword == VT || keyword == VN) {
        words_only_numbers(words, numbers, keyword == VT ? 1 : 3, 3);
        add_floats(obj, keyword == VT ? &obj->uvs : &obj->normals, numbers, keyword == VT ? 2 : 3);
    } else if (keyword == F || keyword == FO || keyword == L || keyword == P) {
        read_corners(obj, keyword == L ? 2 : keyword == P);
    } else if (keyword == S) {
        words_numbers(words, numbers, 1);
        obj->smoothing_group = words_take(words, "on") ? 1 : (int)(uint32_t)clamp_double(numbers[0], 0, UINT32_MAX);
    } else if (keyword == G || keyword == O) {
        start_run(obj, words_rest(words), run.material);
    } else if (keyword == USEMTL) {
        start_run(obj, run.name, mtl_entry(&obj->library, words_rest(words)));
    } else if (keyword == MTLLIB) {
        mtl_read_files(&obj->library, words_rest(words));
    } else if (keyword == CURV || keyword == SURF) {
        obj->has_curves = true;
        words_warn(words, "curves and free-form surfaces are not drawn; export them as polygons");
    } else if (keyword < 0) {
        words_warn(words, "\"%.40s\" is no statement of OBJ, and lines like it are passed over", words_word(words));
    }
}

static void read_lines(Obj *obj)
{
    for (Words *words = &obj->words; words->at < words->end; words->at += words->at < words->end) {
        if (words_more(words))
            read_statement(obj);
        else if (*words->at == '#' && words_take(words, "#mrgb"))
            read_paint(obj);
        words_skip_line(words);
    }
}

static void check_indices(Obj *obj)
{
    static const char *const nouns[LISTS] = {"vertex", "UV", "normal"};
    for (List list = POINTS; list < LISTS; list++) {
        int needed = obj->needed[list].count, count = count_of(obj, list);
        if (needed <= count)
            continue;
        obj->words.at = obj->needed[list].at;
        if (list == POINTS)
            words_refuse(&obj->words, "it names vertex %d, but there are only %d", needed, count);
        if (count > 0) // some programs write indices for lists that they leave out
            words_warn(&obj->words, "it names %s %d of only %d, and is drawn without", nouns[list], needed, count);
    }
}

static CornerValues values_by_corner(Obj *obj, const Floats *floats, int width, Ints *of_corner)
{
    if (of_corner->count == 0)
        return (CornerValues){0};
    set_int(obj->arena, of_corner, obj->faces.corners.count, -1);
    return (CornerValues){floats->items, floats->count / width, of_corner->items};
}

static void gather_values(Obj *obj)
{
    FaceMesh *faces = &obj->faces;
    Ints color_of_corner = {0};
    for (int i = 0; obj->colors.count > 0 && i < faces->corners.count; i++)
        if (faces->corners.items[i] < obj->color_of_point.count)
            set_int(obj->arena, &color_of_corner, i, obj->color_of_point.items[faces->corners.items[i]]);
    colors_from_either_range(&obj->colors);
    faces->values[OF_COLORS] = values_by_corner(obj, &obj->colors, 4, &color_of_corner);
    faces->values[OF_UVS] = values_by_corner(obj, &obj->uvs, 2, &obj->uv_of_corner);
    faces->values[OF_NORMALS] = values_by_corner(obj, &obj->normals, 3, &obj->normal_of_corner);
    faces_smooth(faces, obj->group_of_face.items, obj->arena);
}

// A file without faces is a cloud of points. Its normals, if it has as many, are theirs in order.
static void add_cloud(Obj *obj)
{
    bool has_normals = count_of(obj, NORMALS) == count_of(obj, POINTS);
    for (int point = 0; point < count_of(obj, POINTS); point++) {
        add_corner(obj, (int[LISTS]){point, -1, has_normals ? point : -1});
        end_face(obj);
    }
}

// Faces that come before any `usemtl` take the last material to be defined, as some scanners expect.
static void add_materials(Obj *obj, MtlEntry *plain)
{
    MtlLibrary *library = &obj->library;
    Importer *importer = library->importer;
    for (Run *run = obj->runs.items; run < obj->runs.items + obj->runs.count; run++) {
        run->material = run->material ? run->material : library->last_defined ? library->last_defined : plain;
        run->material->is_used = true;
    }
    for (int i = 0; i < library->entries.count; i++) {
        MtlEntry *entry = library->entries.items[i];
        if (!entry->is_used)
            continue;
        entry->index = look_add_material(importer, &entry->look);
        // Blender and 3ds Max write "(null)" for faces without a material.
        if (!entry->is_defined && entry != plain && library->files_read.count > 0 && !library->lacks_a_file &&
            strcmp(entry->look.name, "(null)") != 0) {
            report_warning(importer->report, "%s: no MTL file defines its material \"%s\", so that is grey",
                           importer->path, string_as_utf8(entry->look.name, importer->scratch));
            report_remedy(importer->report, "spell it as its `newmtl` line does");
        }
    }
}

void obj_import(Importer *importer, Bytes file)
{
    Obj obj = {words_of(importer, importer->path, file), importer->scratch, .library = {importer}};
    MtlEntry *plain = mtl_entry(&obj.library, "");
    ARRAY_PUSH(obj.arena, &obj.runs, (Run){""});
    read_lines(&obj);
    check_indices(&obj);
    if (obj.faces.ends.count == 0 && !obj.has_curves)
        add_cloud(&obj);
    gather_values(&obj);
    obj.runs.count -= obj.runs.items[obj.runs.count - 1].first_face == obj.faces.ends.count;
    add_materials(&obj, plain);
    for (int i = 0; i < obj.runs.count; i++) {
        const Run *run = &obj.runs.items[i];
        int end = i + 1 < obj.runs.count ? run[1].first_face : obj.faces.ends.count;
        faces_add_node(importer, &obj.faces,
                       (FaceChoice){NULL, run->first_face, end - run->first_face, run->material->index}, run->name);
    }
}
