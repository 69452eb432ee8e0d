// The ways in which a Draco file stores numbers: as bytes, as runs of bits, and by rANS entropy coding.
#pragma once

#include "model/binary.h"
#include "model/importer.h"

typedef struct {
    Importer *importer;
    const char *place;
    Arena *arena; // lasts until the mesh is decoded
    const uint8_t *at, *end;
} DracoStream;

_Noreturn void draco_damaged(const DracoStream *stream);

static inline void draco_require(const DracoStream *stream, bool sound)
{
    if (!sound)
        draco_damaged(stream);
}

// Zeroed room for `count` numbers, within the import's allowance.
int32_t *draco_room(const DracoStream *stream, size_t count);

const uint8_t *draco_bytes(DracoStream *stream, size_t size);
uint32_t draco_fixed(DracoStream *stream, int size); // little-endian
float draco_float(DracoStream *stream);
uint32_t draco_varint(DracoStream *stream);

// A varint that may not exceed `most`.
int draco_count(DracoStream *stream, int most);

// Bits as they lie, lowest first. `used` counts those already taken from the start of the stream, which stays put.
uint32_t draco_plain_bits(const DracoStream *stream, size_t *used, int count);

// The state of an rANS decoder, which eats its bytes from the last to the first.
typedef struct {
    const uint8_t *bytes;
    size_t left;
    uint32_t state;
} Rans;

typedef struct {
    Rans rans;
    uint32_t ones; // the chance of a 1, in 256ths
} DracoFlags;

DracoFlags draco_flags(DracoStream *stream);
bool draco_next_flag(DracoFlags *flags);

// `count` entropy-coded numbers, a multiple of `width`. Each `width` of them may share a length in bits.
int32_t *draco_symbols(DracoStream *stream, size_t count, int width);
