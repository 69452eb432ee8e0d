// Stanford's PLY, as text or binary: vertices, faces, triangle strips and edges.
#include "base/text.h"
#include "model/binary.h"
#include "model/faces/faces.h"
#include "model/faces/look.h"
#include "model/words.h"

typedef enum { VERTEX, FACE, STRIPS, EDGE, OTHER_ELEMENT } ElementKind;

// What a property is to us. The last three are lists.
// clang-format off
typedef enum {
    X, Y, Z, NX, NY, NZ, U, V, RED, GREEN, BLUE, ALPHA, FROM, TO, TEXTURE, INDICES, CORNER_UVS, CORNER_COLORS, UNUSED
} Role;
// clang-format on

static const char *const *const role_names[UNUSED] = {
    [X] = KEYWORDS("x"),
    [Y] = KEYWORDS("y"),
    [Z] = KEYWORDS("z"),
    [NX] = KEYWORDS("nx", "normal_x"),
    [NY] = KEYWORDS("ny", "normal_y"),
    [NZ] = KEYWORDS("nz", "normal_z"),
    [U] = KEYWORDS("s", "u", "tx", "texture_u", "texture_s"),
    [V] = KEYWORDS("t", "v", "ty", "texture_v", "texture_t"),
    [RED] = KEYWORDS("red", "r", "diffuse_red"),
    [GREEN] = KEYWORDS("green", "g", "diffuse_green"),
    [BLUE] = KEYWORDS("blue", "b", "diffuse_blue"),
    [ALPHA] = KEYWORDS("alpha", "diffuse_alpha"),
    [FROM] = KEYWORDS("vertex1"),
    [TO] = KEYWORDS("vertex2"),
    [TEXTURE] = KEYWORDS("texnumber"),
    [INDICES] = KEYWORDS("vertex_indices", "vertex_index"),
    [CORNER_UVS] = KEYWORDS("texcoord"),
    [CORNER_COLORS] = KEYWORDS("color"),
};

typedef struct {
    int size; // 0: there is no such number
    bool is_signed, is_real;
} Type;

typedef struct {
    Role role;
    Type type, count_type;
} Property;

typedef struct {
    ElementKind kind;
    int count;
    ARRAY(Property) properties;
    bool has[UNUSED + 1];
} Element;

typedef ARRAY(double) List;

// The values of one kind. Those of the vertices and those of faces or corners are in one list.
typedef struct {
    Floats floats;
    int first_of_vertices; // -1: they have none
    Ints of_corner;        // empty while no corner has one of its own
} Values;

typedef struct {
    Words words;
    Arena *arena;
    bool is_binary, big_endian;
    ARRAY(Element) elements;
    Strings textures;
    int vertex_count;

    // The record that has just been read.
    double numbers[UNUSED + 1];
    List lists[UNUSED + 1];

    FaceMesh faces;
    Values values[CORNER_KINDS];
    Ints texture_of_face;
} Ply;

static _Noreturn void cut_short(const Ply *ply)
{
    importer_refuse(ply->words.importer, "is cut short: it holds less than its header says");
}

static Type read_type(Words *words)
{
    static const char *const names[] = {"char",    "uchar",   "short", "ushort", "int",    "uint",  "float",
                                        "double",  "int8",    "uint8", "int16",  "uint16", "int32", "uint32",
                                        "float32", "float64", "int64", "uint64", NULL};
    int type = words_choose(words, names);
    if (type < 0)
        words_refuse(words, "\"%.40s\" is no type of PLY", words_word(words));
    bool is_real = type % 8 >= 6;
    return (Type){type >= 16 ? 8 : is_real ? 4 << type % 2 : 1 << type % 8 / 2, type % 2 == 0, is_real};
}

static void read_property(Ply *ply)
{
    Words *words = &ply->words;
    if (ply->elements.count == 0)
        words_refuse(words, "a property comes before any element");
    Element *element = &ply->elements.items[ply->elements.count - 1];
    Property property = {.count_type = words_take(words, "list") ? read_type(words) : (Type){0}};
    property.type = read_type(words);
    while (property.role < UNUSED && words_choose(words, role_names[property.role]) < 0)
        property.role++;
    if (property.role == UNUSED && words_take(words, "f_dc_0"))
        words_warn(words, "Gaussian splats are drawn as plain points, without their colours");
    bool is_list = property.count_type.size > 0;
    if (is_list != (property.role >= INDICES) || element->kind == OTHER_ELEMENT || (is_list && element->kind == VERTEX))
        property.role = UNUSED;
    element->has[property.role] = true;
    ARRAY_PUSH(ply->arena, &element->properties, property);
}

static void read_element(Ply *ply)
{
    Words *words = &ply->words;
    int kind = words_choose(words, KEYWORDS("vertex", "face", "tristrips", "edge"));
    if (kind < 0 && strcmp(words_word(words), "material") == 0)
        words_warn(words, "the element \"material\" is not read");
    double count;
    words_only_numbers(words, &count, 1, 1);
    if (!(count >= 0 && count <= MAX_MODEL_ELEMENTS))
        words_refuse(words, "an element's count must lie between 0 and %d", MAX_MODEL_ELEMENTS);
    if (kind == VERTEX && ply->vertex_count > 0)
        words_refuse(words, "there is a second list of vertices");
    ply->vertex_count += kind == VERTEX ? (int)count : 0;
    ARRAY_PUSH(ply->arena, &ply->elements, (Element){kind < 0 ? OTHER_ELEMENT : kind, (int)count});
}

// Lines of no known kind are comments, whether or not they say so.
static void read_header(Ply *ply)
{
    Words *words = &ply->words;
    if (!words_find(words) || !words_take(words, "ply"))
        importer_refuse(words->importer, "is no PLY file, since it does not start with \"ply\"");
    bool has_returns = false, has_feeds = false;
    do {
        words_skip_line(words);
        has_returns = *words->at == '\r', has_feeds = words->at[has_returns] == '\n';
        if (!words_find(words) || !strpbrk(words->at, "\r\n"))
            importer_refuse(words->importer, "has no whole PLY header");
        if (words_take(words, "format")) {
            int format = words_choose(words, KEYWORDS("ascii", "binary_little_endian", "binary_big_endian"));
            if (format < 0)
                words_refuse(words, "\"%.40s\" is no format of PLY", words_word(words));
            ply->is_binary = format > 0, ply->big_endian = format == 2;
        } else if (words_take(words, "element")) {
            read_element(ply);
        } else if (words_take(words, "property")) {
            read_property(ply);
        } else if (words_take(words, "comment") && words_take(words, "texturefile")) {
            ARRAY_PUSH(ply->arena, &ply->textures, words_rest(words));
        }
    } while (!words_take(words, "end_header"));
    // Binary data may itself start with a line feed.
    words_skip_line(words);
    words->at += *words->at == '\r';
    words->at += *words->at == '\n' && (has_feeds || !has_returns);
}

// False if a line of text has no more.
static bool read_number(Ply *ply, Type type, double *number)
{
    Words *words = &ply->words;
    if (!ply->is_binary)
        return words_only_numbers(words, number, 0, 1);
    if (words->end - words->at < type.size)
        cut_short(ply);
    const uint8_t *at = (const uint8_t *)words->at;
    words->at += type.size;
    *number = type.is_real     ? real_at(at, type.size, ply->big_endian)
              : type.is_signed ? (double)signed_at(at, type.size, ply->big_endian)
                               : (double)unsigned_at(at, type.size, ply->big_endian);
    return true;
}

static bool read_value(Ply *ply, const Property *property)
{
    Role role = property->role;
    bool is_color = (role >= RED && role <= ALPHA) || role == CORNER_COLORS;
    double count = 1, *number = &ply->numbers[role];
    ply->lists[role].count = 0;
    if (property->count_type.size > 0 && !read_number(ply, property->count_type, &count))
        return false;
    if (!(count >= 0))
        importer_refuse(ply->words.importer, "a list has a negative length");
    for (int left = (int)fmin(count, INT32_MAX); left > 0; left--) {
        if (!read_number(ply, property->type, number))
            return false;
        if (is_color && !property->type.is_real)
            *number /= property->type.size == 2 ? 65535 : 255;
        if (role >= INDICES && role != UNUSED)
            ARRAY_PUSH(ply->arena, &ply->lists[role], *number);
    }
    return true;
}

// Text that ends in a digit may have lost more of them. That can only be so if a longer index would name a vertex.
static void check_last_index(const Ply *ply, const Element *element)
{
    double last = ply->numbers[INDICES];
    if (element->properties.items[element->properties.count - 1].role != INDICES || last == 0 ||
        10 * last >= ply->vertex_count)
        return;
    report_error(ply->words.importer->report,
                 "%s: seems to be cut short: its last line has no end, and stops at the index %.0f", ply->words.path,
                 last);
    report_remedy(ply->words.importer->report, "copy it again, or end the line if it is whole");
    importer_stop(ply->words.importer);
}

// Some exporters declare more than they write, which does no harm if it is of no use and the line has its end.
static void read_record(Ply *ply, const Element *element)
{
    Words *words = &ply->words;
    if (!ply->is_binary && !words_find(words))
        cut_short(ply);
    for (const Property *property = element->properties.items;
         property < element->properties.items + element->properties.count; property++) {
        if (read_value(ply, property) || (property->role == UNUSED && words->at < words->end))
            continue;
        Words ahead = *words;
        if (!words_find(&ahead))
            cut_short(ply);
        words_refuse(words, "it has fewer numbers than the header says");
    }
    if (!ply->is_binary && words->at == words->end)
        check_last_index(ply, element);
    if (!ply->is_binary && words_more(words))
        words_warn(words, "it has more numbers than the header says, and the rest are passed over");
    if (!ply->is_binary)
        words_skip_line(words);
}

// Returns the value's index.
static int add_value(Ply *ply, CornerKind kind, const double *numbers, int count)
{
    Floats *floats = &ply->values[kind].floats;
    for (int k = 0; k < corner_widths[kind]; k++)
        ARRAY_PUSH(ply->arena, floats, k < count ? (float)numbers[k] : 1);
    return floats->count / corner_widths[kind] - 1;
}

// The index of the record's own value of this kind, or -1.
static int add_value_of_record(Ply *ply, const Element *element, CornerKind kind)
{
    Role first = kind == OF_NORMALS ? NX : kind == OF_UVS ? U : kind == OF_COLORS ? RED : UNUSED;
    if (first == UNUSED || !element->has[first])
        return -1;
    return add_value(ply, kind, ply->numbers + first, corner_widths[kind] - (first == RED && !element->has[ALPHA]));
}

static void add_vertex(Ply *ply, const Element *element)
{
    for (Role axis = X; axis <= Z; axis++)
        ARRAY_PUSH(ply->arena, &ply->faces.points, ply->numbers[axis]);
    for (CornerKind kind = 0; kind < CORNER_KINDS; kind++) {
        int index = add_value_of_record(ply, element, kind);
        if (ply->faces.points.count == 3)
            ply->values[kind].first_of_vertices = index;
    }
}

static void add_face(Ply *ply, const double *indices, int count)
{
    for (int i = 0; i < count; i++) {
        if (!(indices[i] >= 0 && indices[i] < ply->vertex_count))
            importer_refuse(ply->words.importer, "face %d names vertex %.0f, but there are only %d",
                            ply->faces.ends.count, indices[i], ply->vertex_count);
        ARRAY_PUSH(ply->arena, &ply->faces.corners, (int)indices[i]);
    }
    ARRAY_PUSH(ply->arena, &ply->faces.ends, ply->faces.corners.count);
    double texture = ply->numbers[TEXTURE];
    ARRAY_PUSH(ply->arena, &ply->texture_of_face, texture >= 0 && texture < ply->textures.count ? (int)texture : 0);
}

// -1 starts a strip anew. A triangle that repeats a vertex only leads to the next.
static void add_strips(Ply *ply, const List *indices)
{
    for (int i = 0, length = 0; i < indices->count; i++) {
        const double *last = indices->items + i;
        length = *last == -1 ? 0 : length + 1;
        if (length >= 3 && last[0] != last[-1] && last[0] != last[-2] && last[-1] != last[-2])
            add_face(ply, (double[]){last[length % 2 ? -2 : -1], last[length % 2 ? -1 : -2], last[0]}, 3);
    }
}

// Gives the corners from `first` on what their record holds for each of them, or for them all.
static void dress_corners(Ply *ply, const Element *element, CornerKind kind, int first)
{
    int count = ply->faces.corners.count - first, shared = add_value_of_record(ply, element, kind);
    const List *own = &ply->lists[kind == OF_UVS ? CORNER_UVS : kind == OF_COLORS ? CORNER_COLORS : UNUSED];
    int width = count > 0 ? own->count / count : 0;
    bool has_own = width >= min_int(corner_widths[kind], 3);
    Ints *of_corner = &ply->values[kind].of_corner;
    for (int i = 0; (has_own || shared >= 0) && i < count; i++) {
        while (of_corner->count < first)
            ARRAY_PUSH(ply->arena, of_corner, -1);
        int index = has_own ? add_value(ply, kind, own->items + (size_t)i * width, width) : shared;
        ARRAY_PUSH(ply->arena, of_corner, index);
    }
}

static void add_record(Ply *ply, const Element *element)
{
    int first = ply->faces.corners.count;
    if (element->kind == VERTEX)
        add_vertex(ply, element);
    else if (element->kind == STRIPS)
        add_strips(ply, &ply->lists[INDICES]);
    else if (element->kind == FACE || (element->kind == EDGE && element->has[INDICES]))
        add_face(ply, ply->lists[INDICES].items, ply->lists[INDICES].count);
    else if (element->kind == EDGE && element->has[FROM] && element->has[TO])
        add_face(ply, ply->numbers + FROM, 2);
    for (CornerKind kind = 0; ply->faces.corners.count > first && kind <= OF_COLORS; kind++)
        dress_corners(ply, element, kind, first);
}

// Lists that grow leave their old copies behind. A count is believed as far as the file could hold it.
static void make_room(Ply *ply, const Element *element)
{
    size_t count = min_int(element->count, (int)fmin((double)(ply->words.end - ply->words.at) / 4, INT32_MAX));
    if (element->kind == VERTEX) {
        ARRAY_RESERVE(ply->arena, &ply->faces.points, 3 * count);
        ARRAY_RESERVE(ply->arena, &ply->values[OF_NORMALS].floats, element->has[NX] ? 3 * count : 0);
        ARRAY_RESERVE(ply->arena, &ply->values[OF_COLORS].floats, element->has[RED] ? 4 * count : 0);
    } else if (element->kind == FACE) {
        ARRAY_RESERVE(ply->arena, &ply->faces.corners, 3 * count);
        ARRAY_RESERVE(ply->arena, &ply->faces.ends, count);
        ARRAY_RESERVE(ply->arena, &ply->texture_of_face, count);
    }
}

static void read_records(Ply *ply, const Element *element)
{
    if (element->count == 0 || (element->kind == OTHER_ELEMENT && element->properties.count == 0))
        return;
    if (element->kind == VERTEX ? !element->has[X] || !element->has[Y]
        : element->kind < EDGE  ? !element->has[INDICES]
                                : element->properties.count == 0)
        importer_refuse(ply->words.importer, "its header gives its %s",
                        element->kind == VERTEX ? "vertices no x and y" : "faces no list named vertex_indices");
    memset(ply->numbers, 0, sizeof ply->numbers);
    for (Role role = INDICES; role <= UNUSED; role++)
        ply->lists[role].count = 0;
    make_room(ply, element);
    for (int i = 0; i < element->count; i++) {
        read_record(ply, element);
        add_record(ply, element);
    }
}

// A corner's own UV wins over its vertex's, but a vertex's normal and colour win over its face's.
static CornerValues gathered(Ply *ply, CornerKind kind, bool by_corner)
{
    Values *values = &ply->values[kind];
    int first = values->first_of_vertices, width = corner_widths[kind];
    if (kind == OF_COLORS)
        colors_from_either_range(&values->floats);
    if (first >= 0 && !(by_corner && values->of_corner.count > 0))
        return (CornerValues){values->floats.items + (size_t)first * width, ply->vertex_count};
    while (values->of_corner.count > 0 && values->of_corner.count < ply->faces.corners.count)
        ARRAY_PUSH(ply->arena, &values->of_corner, -1);
    if (values->of_corner.count == 0)
        return (CornerValues){0};
    return (CornerValues){values->floats.items, values->floats.count / width, values->of_corner.items};
}

static void add_nodes(Ply *ply)
{
    Importer *importer = ply->words.importer;
    int count = max_int(ply->textures.count, 1);
    Groups groups = group_by_key(ply->texture_of_face.items, ply->faces.ends.count, count, ply->arena);
    for (int i = 0; i < count; i++) {
        FaceChoice choice = {groups.members, groups.starts[i], groups.starts[i + 1] - groups.starts[i]};
        Look look = PLAIN_LOOK;
        look.name = i > 0 ? arena_printf(ply->arena, "texture%d", i) : NULL;
        if (i < ply->textures.count && ply->faces.values[OF_UVS].items)
            look.maps[FOR_ALBEDO] = (LookMap){ply->textures.items[i], importer->path, .scale = {1, 1}};
        if (choice.count > 0) {
            choice.material = look_add_material(importer, &look);
            faces_add_node(importer, &ply->faces, choice, "");
        }
    }
}

void ply_import(Importer *importer, Bytes file)
{
    Ply ply = {words_of(importer, importer->path, file), importer->scratch};
    read_header(&ply);
    for (CornerKind kind = 0; kind < CORNER_KINDS; kind++)
        ply.values[kind].first_of_vertices = -1;
    bool has_corner_colors = false;
    for (int i = 0; i < ply.elements.count; i++) {
        read_records(&ply, &ply.elements.items[i]);
        has_corner_colors |= ply.elements.items[i].has[CORNER_COLORS];
    }
    bool is_cloud = ply.faces.corners.count == 0;
    for (int i = 0; is_cloud && i < ply.vertex_count; i++)
        add_face(&ply, &(double){i}, 1);
    for (CornerKind kind = 0; kind < CORNER_KINDS; kind++)
        ply.faces.values[kind] = gathered(&ply, kind, kind == OF_UVS || (kind == OF_COLORS && has_corner_colors));
    add_nodes(&ply);
}
