// The reader of tables as the loader drives it: with keyframes, maps and references.
#pragma once

#include "params/animation.h"
#include "params/layout.h"

// Past this many errors, long lists are left unread.
enum { MANY_ERRORS = 100 };

// Where the keyframes of what is being read go.
typedef struct {
    Animation **animation; // made when first needed; NULL: keyframes are refused
    size_t offset;         // of the target, in the struct that the animation is for
} Spot;

typedef struct ReaderState {
    ARRAY(struct ReadyLayout *) layouts;
    double last_key_time;

    // The loader's side; all NULL outside a load.
    void *loader;
    void (*read_map)(Reader *reader, const Param *param, const Json *json, Map *map, Spot spot);
    void (*note_file)(Reader *reader, const char *path);
    int (*find)(Reader *reader, ParamRefers refers, const Json *name); // -1 after an error
} ReaderState;

bool params_read_at(const ParamTable *table, const Json *json, void *target, Spot spot, Reader *reader);

// Lays the JSON's keys over a struct that holds variant `variant`. If they change the variant, rows that the two do
// not share start from their defaults.
bool params_adjust(const ParamTable *table, int variant, const Json *json, void *target, Spot spot, Reader *reader);

// Reads a lone row that is a number, or keyframes of it, into the struct at `spot`.
void param_read_number(const Param *param, const Json *json, void *owner, Spot spot, Reader *reader);

// The path that a string names, from the folder of the file that holds it. NULL after an error.
const char *param_read_path(const Json *json, Arena *arena, Report *report);

// Whether the JSON is an object of keyframes.
static inline bool json_is_keyed(const Json *json)
{
    return json_member(json, "keys");
}

typedef struct {
    const Json *keys;
    Ease ease;
    bool loop;
} KeyedValue;

// Reads a KeyedValue.
extern const ParamTable keyframes_table;

// Both read a row made of numbers: one value or, with a `count`, a list of that many. The second takes keyframes of it.
void numbers_read(const Param *param, int count, const Json *json, void *field, Spot spot, Reader *reader);
void numbers_read_keyed(const Param *param, int count, const KeyedValue *keyed, void *field, Spot spot, Reader *reader);

// The animation at `spot`, made if need be.
Animation *spot_animation(Spot spot, Arena *arena);

// Whether the JSON is one value of a row made of numbers, or keyframes of one, as opposed to a list of them.
bool numbers_are_one_value(const Param *param, const Json *json);

// A vector or a colour in any short form, as the list of its numbers.
Json vector_spelled_out(const Param *param, const Json *json, Arena *arena, Report *report);
