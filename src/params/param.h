// Parameter tables. A key is declared once, as a struct field and a row; reading, errors, keyframes, the schema, the
// preview's sliders and the reference page all walk the rows.
//
//     static const Param rows[] = {
//         {PARAM(Ring, radius), .fallback = "0.5", .valid = ABOVE(0), .slider = {0.1, 2}, .help = "Of the ring."},
//         {PARAM(Ring, mode), .choices = CHOICES("flat", "round"), .fallback = "\"flat\"", .help = "..."},
//         {PARAM_LIST(Ring, gems, gem_count), .table = &gem_table, .help = "..."},
//     };
//     const ParamTable ring_table = {TABLE(Ring, rows), .name = "ring", .title = "a ring", .help = "..."};
#pragma once

#include "image/map.h"
#include "json/json.h"
#include "math/matrix.h"

// The kind follows from the field's C type. Numbers, vectors and colours take keyframes unless the row is `constant`.
typedef enum {
    PARAM_FLOAT,
    PARAM_DOUBLE,
    PARAM_VEC2,
    PARAM_VEC3,
    PARAM_VEC4,
    PARAM_COLOR,  // a grey, [r, g, b], [r, g, b, a] or "#rrggbb"
    PARAM_MATRIX, // 16 numbers column by column, or four rows
    PARAM_INT,    // with `choices` or `variants` an enum; with `refers` an index, -1 when left out
    PARAM_BOOL,
    PARAM_STRING,
    PARAM_MAP,   // its texture is set at once, but has texels only when the whole scene has loaded
    PARAM_JSON,  // const Json *, taken as it is
    PARAM_TABLE, // any other struct: give `table`
} ParamKind;

// How the field holds values of that kind. Where a list is wanted, a lone value counts as a list of one.
typedef enum { HOLDS_ONE, HOLDS_POINTER, HOLDS_LIST, HOLDS_ARRAY, HOLDS_FIXED } ParamHolds;

typedef enum { REFERS_NOTHING, REFERS_OBJECT, REFERS_MATERIAL, REFERS_MESH } ParamRefers;

// For each number of a value. Left out, any finite number will do.
typedef struct {
    bool bounded, above; // `above` leaves `low` itself out
    double low, high;
} ParamRange;

// clang-format off
#define BETWEEN(low, high) {true, false, low, high}
#define AT_LEAST(low) {true, false, low, INFINITY}
#define ABOVE(low) {true, true, low, INFINITY}
#define ABOVE_UP_TO(low, high) {true, true, low, high}
// clang-format on

typedef struct ParamTable ParamTable;

typedef struct {
    const char *key;
    size_t offset, size; // the size of one value
    ParamKind kind;
    ParamHolds holds;
    ParamRefers refers;
    int capacity;        // the most values in a list; 0 for no limit
    size_t count_offset; // of a list's int

    const char *fallback; // the default, as JSON; without one the field is zero
    const char *absent;   // for the manual: what leaving the key out means, when no fallback says it
    size_t given;         // FIELD of a bool that says whether the key was there
    ParamRange valid;
    struct {
        float low, high;
    } slider; // the range worth dragging through, if `valid` is not
    const char *unit, *group, *help;

    unsigned tags; // bits that mean what the table's owner says
    bool required;
    bool constant;   // takes no keyframes
    bool quaternion; // a Vec4 that turns
    bool uniform;    // a vector for which one number may stand
    bool srgb;       // a map of colours
    bool is_file;    // a string that is a path; the field gets it resolved
    const char *const *choices;
    const ParamTable *table;
    const ParamTable *const *entries; // PARAM_JSON that holds entries by name: the tables that they may follow
    // An enum whose choices are these tables' names, ended by NULL. The chosen table's rows join those of the table
    // that holds this row, on the same struct.
    const ParamTable *const *variants;
    size_t variant_at; // FIELD of a VariantSettings, for variants with structs of their own; left out, the enum is -1
} Param;

typedef struct {
    max_align_t room[32];
} VariantSettings;

// What a table's `finish` may use.
typedef struct Reader {
    Arena *arena; // lives as long as the scene
    Report *report;
    const char *map_key; // while a map is read: the key that holds it,
    bool map_srgb;       // and whether that key is for colours
    struct ReaderState *state;
} Reader;

struct ParamTable {
    size_t size;
    const Param *rows;
    int row_count;
    const char *name;  // unique among tables, or among the variants of one enum
    const char *title; // "unknown key in ..."
    const char *help;
    // More rows on the same struct, ended by NULL. Of two rows with one key the table's own wins, then the first
    // base's.
    const ParamTable *const *bases;
    const char *shorthand; // the key for which a lone string stands
    bool shortens_lists;   // a lone list stands for it too
    bool constant;         // none of its rows takes keyframes
    size_t animation;      // FIELD of a const Animation * that gets its keyframes, which otherwise go to its owner

    // Runs once all rows are read without error, bases first: checks keys against each other (json_error) and derives
    // defaults (json_member says what was given). `json` is an object.
    void (*finish)(void *target, const Json *json, Reader *reader);

    // Shapes return a Model, and patterns an Image, whose floats are linear and whose bytes are read like a file's.
    // It may run beside others, and its result is cached by the JSON.
    const void *(*make)(const void *settings, Arena *arena);
};

// clang-format off
#define PARAM_KIND_OF(value)                                                                                   \
    _Generic(value, float: PARAM_FLOAT, double: PARAM_DOUBLE, Vec2: PARAM_VEC2, Vec3: PARAM_VEC3,              \
             Vec4: PARAM_VEC4, Color: PARAM_COLOR, Mat4: PARAM_MATRIX, int: PARAM_INT, unsigned: PARAM_INT,    \
             bool: PARAM_BOOL, const char *: PARAM_STRING, Map: PARAM_MAP, const Json *: PARAM_JSON,           \
             default: PARAM_TABLE)
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and member names
#define PARAM_ROW(name, Owner, path, first) \
    .key = name, .offset = offsetof(Owner, path), .size = sizeof(__typeof__(first)), .kind = PARAM_KIND_OF(first)
#define PARAM_MEMBER(Owner, path) (((Owner *)0)->path)

// The _AS forms name the key apart from the field, which may then be a path such as `own.metallic`.
#define PARAM_AS(name, Owner, path) PARAM_ROW(name, Owner, path, PARAM_MEMBER(Owner, path))
#define PARAM_MANY_AS(name, Owner, path, how) PARAM_ROW(name, Owner, path, *PARAM_MEMBER(Owner, path)), .holds = how
#define PARAM_LIST_AS(name, Owner, path, count) \
    PARAM_MANY_AS(name, Owner, path, HOLDS_LIST), .count_offset = offsetof(Owner, count)
#define PARAM_FIXED_AS(name, Owner, path) \
    PARAM_MANY_AS(name, Owner, path, HOLDS_FIXED), .capacity = COUNT_OF(PARAM_MEMBER(Owner, path))
#define PARAM_ARRAY_AS(name, Owner, path, count)                                           \
    PARAM_MANY_AS(name, Owner, path, HOLDS_ARRAY), .count_offset = offsetof(Owner, count), \
                                                   .capacity = COUNT_OF(PARAM_MEMBER(Owner, path))

#define PARAM(Owner, field) PARAM_AS(#field, Owner, field)
#define PARAM_IN(Owner, part, field) PARAM_AS(#field, Owner, part.field)
// A pointer to a table's struct, NULL when left out. Such a key, or a table with `given`, also takes true and false.
#define PARAM_POINTER(Owner, field) PARAM_MANY_AS(#field, Owner, field, HOLDS_POINTER)
#define PARAM_LIST(Owner, field, count) PARAM_LIST_AS(#field, Owner, field, count)   // a pointer and an int
#define PARAM_ARRAY(Owner, field, count) PARAM_ARRAY_AS(#field, Owner, field, count) // a C array and an int
// NOLINTEND(bugprone-macro-parentheses)

#define FIELD(Owner, path) (offsetof(Owner, path) + 1) // 0 is none
#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define TABLES(...) ((const ParamTable *const[]){__VA_ARGS__, NULL})
#define TABLE(Owner, row_array) .size = sizeof(Owner), .rows = (row_array), .row_count = COUNT_OF(row_array)

// Fills `target` from a JSON object, with defaults for the rest. Every mistake is reported; false if there was one.
bool params_read(const ParamTable *table, const Json *json, void *target, Reader *reader);

// The same outside a load: no keyframes, maps or references.
bool params_read_plain(const ParamTable *table, const Json *json, void *target, Arena *arena, Report *report);

// What reading `{}` gives, with the variant of this index if the table has variants. Maps, strings and lists are empty.
void params_default(const ParamTable *table, int variant, void *target);

// For `finish`: the map of data that this JSON text would give under `key`, such as {"pattern": "grunge"}.
Map reader_map(Reader *reader, const char *key, const char *text);
