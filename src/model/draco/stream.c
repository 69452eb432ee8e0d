#include "model/draco/stream.h"

_Noreturn void draco_damaged(const DracoStream *stream)
{
    importer_refuse(stream->importer, "%s: the compressed mesh is damaged, or does not match its accessors",
                    stream->place);
}

int32_t *draco_room(const DracoStream *stream, size_t count)
{
    importer_spend(stream->importer, count, 1);
    return NEW(stream->arena, int32_t, count);
}

const uint8_t *draco_bytes(DracoStream *stream, size_t size)
{
    draco_require(stream, size <= (size_t)(stream->end - stream->at));
    stream->at += size;
    return stream->at - size;
}

uint32_t draco_fixed(DracoStream *stream, int size)
{
    return (uint32_t)unsigned_at(draco_bytes(stream, size), size, false);
}

float draco_float(DracoStream *stream)
{
    return (float)real_at(draco_bytes(stream, 4), 4, false);
}

uint32_t draco_varint(DracoStream *stream)
{
    uint32_t number = 0;
    for (int shift = 0; shift < 32; shift += 7) {
        uint32_t byte = draco_fixed(stream, 1);
        number |= (byte & 127) << shift;
        if (byte < 128)
            return number;
    }
    draco_damaged(stream);
}

int draco_count(DracoStream *stream, int most)
{
    uint32_t count = draco_varint(stream);
    draco_require(stream, (int64_t)count <= most);
    return (int)count;
}

uint32_t draco_plain_bits(const DracoStream *stream, size_t *used, int count)
{
    size_t first = *used / 8, end = (*used + count + 7) / 8;
    draco_require(stream, count <= 32 && end <= (size_t)(stream->end - stream->at));
    uint64_t bits = unsigned_at(stream->at + first, (int)(end - first), false) >> *used % 8;
    *used += count;
    return (uint32_t)(bits & ((UINT64_C(1) << count) - 1));
}

// The top two bits of the last byte say how many bytes hold the first state.
static Rans rans_start(DracoStream *stream, uint32_t least_state)
{
    size_t size = draco_varint(stream);
    const uint8_t *bytes = draco_bytes(stream, size);
    int head = size > 0 ? 1 + (bytes[size - 1] >> 6) : 1;
    draco_require(stream, (size_t)head <= size);
    uint32_t state = unsigned_at(bytes + size - head, head, false) & ((1u << (8 * head - 2)) - 1);
    return (Rans){bytes, size - head, state + least_state};
}

static void rans_refill(Rans *rans, uint32_t least_state)
{
    while (rans->state < least_state && rans->left > 0)
        rans->state = rans->state << 8 | rans->bytes[--rans->left];
}

enum { LEAST_FLAG_STATE = 4096 };

DracoFlags draco_flags(DracoStream *stream)
{
    uint32_t ones = (256 - draco_fixed(stream, 1)) % 256;
    return (DracoFlags){rans_start(stream, LEAST_FLAG_STATE), ones};
}

bool draco_next_flag(DracoFlags *flags)
{
    Rans *rans = &flags->rans;
    rans_refill(rans, LEAST_FLAG_STATE);
    uint32_t slot = rans->state % 256, scaled = rans->state / 256 * flags->ones;
    rans->state = slot < flags->ones ? scaled + slot : rans->state - scaled - flags->ones;
    return slot < flags->ones;
}

// Each symbol owns a run of the 2^precision slots, as long as it is likely.
typedef struct {
    int precision;
    int32_t *first_slot, *symbol_of_slot;
    Rans rans;
} SymbolReader;

static SymbolReader symbols_start(DracoStream *stream, int symbol_bits, Arena *arena)
{
    int precision = clamp_int(3 * symbol_bits / 2, 12, 20), slots = 1 << precision;
    size_t count = draco_varint(stream);
    draco_require(stream, count / 64 <= (size_t)(stream->end - stream->at));
    SymbolReader reader = {precision, NEW(arena, int32_t, count + 1), NEW_UNSET(arena, int32_t, slots)};
    int filled = 0;
    for (size_t symbol = 0, unused = 0; symbol < count; symbol++) {
        uint32_t share = 0;
        if (unused > 0) {
            unused--;
        } else {
            uint32_t head = draco_fixed(stream, 1);
            if (head % 4 == 3)
                unused = head / 4;
            else
                share = head / 4 | draco_fixed(stream, (int)head % 4) << 6;
        }
        draco_require(stream, share <= (uint32_t)(slots - filled));
        while (share-- > 0)
            reader.symbol_of_slot[filled++] = (int32_t)symbol;
        reader.first_slot[symbol + 1] = filled;
    }
    draco_require(stream, filled == slots);
    reader.rans = rans_start(stream, 4 * slots);
    return reader;
}

static int32_t next_symbol(SymbolReader *reader)
{
    Rans *rans = &reader->rans;
    rans_refill(rans, 4u << reader->precision);
    uint32_t slot = rans->state & ((1u << reader->precision) - 1);
    int32_t symbol = reader->symbol_of_slot[slot];
    uint32_t first = reader->first_slot[symbol], share = reader->first_slot[symbol + 1] - first;
    rans->state = (rans->state >> reader->precision) * share + slot - first;
    return symbol;
}

int32_t *draco_symbols(DracoStream *stream, size_t count, int width)
{
    enum { LENGTH_BITS = 5 };
    int32_t *numbers = draco_room(stream, count);
    if (count == 0)
        return numbers;
    // Either the numbers are entropy-coded, or only their lengths are, and their bits follow.
    bool only_lengths = draco_fixed(stream, 1) == 0;
    Arena *tables = arena_children(stream->arena, 1);
    SymbolReader reader = symbols_start(stream, only_lengths ? LENGTH_BITS : (int)draco_fixed(stream, 1), tables);
    size_t used = 0;
    for (size_t i = 0; i < count;) {
        int32_t symbol = next_symbol(&reader);
        if (!only_lengths)
            numbers[i++] = symbol;
        for (int k = 0; only_lengths && k < width; k++)
            numbers[i++] = (int32_t)draco_plain_bits(stream, &used, symbol);
    }
    draco_bytes(stream, (used + 7) / 8);
    arena_free(tables);
    return numbers;
}
