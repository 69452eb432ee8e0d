// Code: a shader with every call inlined and every variable replaced by the values that it takes.
//
// An instruction makes one value for each lane, and is known by its index. Both sides of a branch run, and OP_SELECT
// picks each lane's result; a loop turns until no lane wants another turn.
#pragma once

#include "base/arena.h"
#include "program/code/operations.h"
#include <stdint.h>

typedef int Value;

// All code starts with these.
enum { NO_VALUE, NO_LANES, ALL_LANES, ZERO };

// A line of a shader, for messages (program/spirv/module.h). 0 is none.
typedef uint32_t Place;

typedef struct {
    Operation op;
    Value a, b, c;
    uint32_t number;
    Place place;
    bool is_mask;
    bool is_uniform;   // the same for the whole frame, and so worked out only once
    bool may_be_unset; // it may hold UNSET_BITS
    int region;        // while it is built
} Instruction;

// What code asks of the renderer.
typedef enum {
    CALL_NOTHING,
    CALL_SAMPLE,       // a filtered read, at the level that the derivatives give, plus `level`
    CALL_SAMPLE_LEVEL, // a filtered read at `level`
    CALL_FETCH,        // one texel; `at` and `level` are integers
    CALL_GATHER,       // one channel of the four texels of a bilinear read
    CALL_SIZE,         // width, height, depth or layers at `level`, and the number of levels: integers
    CALL_LEVEL,        // the level that CALL_SAMPLE would read, within the texture's levels and as computed
    CALL_NOTE,         // for `probe`: a variable has a new value
    CALL_LIGHT,        // the built-in steps that hooks replace
    CALL_INDIRECT,
    CALL_FINISH,
    CALL_PARTICLE,
    CALL_FALLOFF,
    CALL_SHADOW,
    CALL_TONEMAP,
    CALL_AMBIENT, // the functions of the header
    CALL_REFLECTION,
    CALL_MESH_SCALE,
    CALL_SHADOW_TAP,
    CALL_SHADOW_DEPTH,
    CALL_SHADOW_PLACE,
} CallKind;

typedef struct {
    CallKind kind;
    const struct Type *type; // of the sampler, or of the variable that is noted
    const char *name;        // of that variable
    bool compares;           // the texture is read as a shadow map, against `reference`
    Place place;
} Call;

typedef struct {
    ARRAY(Instruction) instructions;
    ARRAY(Value) tables; // for OP_LOOK_UP: each is its length, and then its entries
    ARRAY(Call) calls;
} Code;

typedef struct {
    const char *name;
    char result, operands[3]; // the kinds of operations.h
} Formula;

extern const Formula formulas[FORMULA_COUNT];

// A branch is not worth skipping unless it holds this much work.
enum { WORTH_SKIPPING = 24 };

// In short operations.
int instruction_cost(const Instruction *instruction);

// A formula's result for one lane. A mask is 0 or 1.
uint32_t formula_apply(Operation op, uint32_t a, uint32_t b, uint32_t c);
bool formula_is_undefined(Operation op, uint32_t a, uint32_t b, uint32_t c);
