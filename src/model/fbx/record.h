// An FBX file, binary or text, as the tree of records that both spell out.
#pragma once

#include "model/importer.h"

enum { MAX_RECORD_DEPTH = 64 };

typedef enum { FIELD_NUMBER, FIELD_STRING, FIELD_ARRAY, FIELD_ARRAY_AS_TEXT } FieldKind;

// Strings and arrays stay in the file, which is changed so that each string ends in a zero byte.
typedef struct {
    FieldKind kind;
    uint32_t count; // of an array's items
    union {
        struct {
            double number;
            int64_t integer; // exact, since identifiers take all 64 bits
        };
        Bytes bytes;
    };
    char item_type; // C for a letter; in a binary file also f, d, l, i, b or c for an array, and R for raw bytes
    bool is_deflated, big_endian;
} Field;

typedef struct Record {
    const char *name;
    const Field *fields;
    int field_count;
    const struct Record *first, *next; // its children, and the one after it
} Record;

typedef struct {
    double *items;
    int count;
} Numbers;

// binary.c and text.c. The root has no name. A binary file states its version before its records.
bool fbx_is_binary(Bytes file);
const Record *fbx_parse_binary(Importer *importer, Bytes file, int *version);
const Record *fbx_parse_text(Importer *importer, Bytes file);

// version6.c. The root of the same file as version 7 would have it, apart from the keys of its curves.
const Record *fbx_from_version_6(Importer *importer, const Record *root);

// record.c. A NULL record has no children and no fields.

const Record *record_child(const Record *record, const char *name);
const Record *record_again(const Record *record); // the next one of its name

const char *record_string(const Record *record, int field); // "" if it is none
double record_number(const Record *record, int field, double fallback);
int64_t record_identifier(const Record *record, int field); // 0 if it is none
char record_letter(const Record *record, int field);        // likewise

// Of the child of this name.
const char *record_string_of(const Record *record, const char *name);
Numbers record_numbers_of(Importer *importer, const Record *record, const char *name, Arena *arena);

// An embedded file, in the scratch arena.
Bytes record_content(Importer *importer, const Record *record);

// A number as an index: -1 unless it lies in 0..count-1.
static inline int index_below(double number, int count)
{
    return number >= 0 && number < count ? (int)number : -1;
}
