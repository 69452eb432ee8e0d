// STL, as text or binary. Its normals are passed over: they say no more than the winding, and are often zero.
#include "model/binary.h"
#include "model/faces/faces.h"
#include "model/faces/look.h"
#include "model/words.h"

enum { TITLE_SIZE = 80, HEADER_SIZE = 84, FACET_SIZE = 50 };

static void add_corner(FaceMesh *faces, const double point[3], Arena *arena)
{
    ARRAY_PUSH(arena, &faces->corners, faces->points.count / 3);
    for (int axis = 0; axis < 3; axis++)
        ARRAY_PUSH(arena, &faces->points, point[axis]);
}

static void read_text(Words words, FaceMesh *faces)
{
    enum { VERTEX, ENDLOOP, SOLID, ENDSOLID };
    Arena *arena = words.importer->scratch;
    bool is_whole = false;
    while (words_find(&words)) {
        double point[3];
        int keyword = words_choose(&words, KEYWORDS("vertex", "endloop", "solid", "endsolid", "facet", "normal",
                                                    "outer", "loop", "endfacet", "color"));
        is_whole = keyword == ENDSOLID;
        if (keyword == VERTEX) {
            words_only_numbers(&words, point, 3, 3);
            add_corner(faces, point, arena);
        } else if (keyword == ENDLOOP) {
            ARRAY_PUSH(arena, &faces->ends, faces->corners.count);
        } else if (keyword == SOLID || keyword == ENDSOLID) {
            words_skip_line(&words);
        } else if (keyword < 0 && words_numbers(&words, point, 3) == 0) {
            words_refuse(&words, "\"%.40s\" is no word of STL", words_word(&words));
        }
    }
    if (!is_whole)
        importer_refuse(words.importer, "is cut short: it does not end with \"endsolid\"");
}

// A facet's last 16 bits may be a colour. Materialise's programs say "COLOR=" in the title, keep red in the low bits
// and clear the top one to use it; VisCAM and SolidView do both the other way round.
static void read_colors(Bytes file, int count, FaceMesh *faces, Arena *arena)
{
    const uint8_t *usual = NULL;
    for (int i = 0; i + 10 <= TITLE_SIZE; i++)
        if (memcmp(file.data + i, "COLOR=", 6) == 0)
            usual = file.data + i + 6;
    Floats colors = {0};
    int *of_corner = NEW_UNSET(arena, int, 3 * (size_t)count);
    for (int facet = 0; facet < count; facet++) {
        uint64_t bits = unsigned_at(file.data + HEADER_SIZE + (size_t)(facet + 1) * FACET_SIZE - 2, 2, false);
        bool has_own = usual ? bits < 0x8000 : bits >= 0x8000;
        for (int k = 0; k < 3; k++)
            of_corner[3 * facet + k] = has_own || usual ? colors.count / 4 : -1;
        for (int k = 0; (has_own || usual) && k < 4; k++)
            ARRAY_PUSH(arena, &colors,
                       k == 3    ? 1
                       : has_own ? (float)(bits >> 5 * (usual ? k : 2 - k) & 31) / 31
                                 : (float)usual[k] / 255);
    }
    faces->values[OF_COLORS] = (CornerValues){colors.items, colors.count / 4, of_corner};
}

static void read_binary(Importer *importer, Bytes file, uint64_t count, FaceMesh *faces)
{
    if (file.size < HEADER_SIZE + count * FACET_SIZE)
        importer_refuse(importer, "is cut short, or is no STL file: it holds less than its header says");
    if (count > MAX_MODEL_ELEMENTS / 2)
        importer_refuse(importer, "has over %d triangles, which is the limit", MAX_MODEL_ELEMENTS / 2);
    Arena *arena = importer->scratch;
    ARRAY_RESERVE(arena, &faces->points, 9 * count);
    for (size_t facet = 0; facet < count; facet++) {
        const uint8_t *at = file.data + HEADER_SIZE + facet * FACET_SIZE;
        for (int k = 0; k < 3; k++) {
            at += 12;
            add_corner(faces, (double[]){real_at(at, 4, false), real_at(at + 4, 4, false), real_at(at + 8, 4, false)},
                       arena);
        }
        ARRAY_PUSH(arena, &faces->ends, faces->corners.count);
    }
    read_colors(file, (int)count, faces, arena);
}

void stl_import(Importer *importer, Bytes file)
{
    // A binary file's title may start with "solid" too, but its count has a zero byte, which text has not.
    uint64_t count = file.size >= HEADER_SIZE ? unsigned_at(file.data + TITLE_SIZE, 4, false) : 0;
    Words words = words_of(importer, importer->path, file), first = words;
    size_t head = words.end - words.start < HEADER_SIZE ? words.end - words.start : HEADER_SIZE;
    FaceMesh faces = {0};
    if (file.size != HEADER_SIZE + count * FACET_SIZE && !memchr(words.start, 0, head) && words_find(&first) &&
        words_take(&first, "solid"))
        read_text(words, &faces);
    else
        read_binary(importer, file, count, &faces);
    faces_add_node(importer, &faces, (FaceChoice){NULL, 0, faces.ends.count, look_add_material(importer, &PLAIN_LOOK)},
                   "");
}
