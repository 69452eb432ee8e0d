// PNG's filters predict each byte from its neighbours. Here they take sixteen at once.
#pragma once

#include <stdint.h>

typedef enum { PNG_FILTER_NONE, PNG_FILTER_SUB, PNG_FILTER_UP, PNG_FILTER_AVERAGE, PNG_FILTER_PAETH } PngFilter;

enum { CHUNK = 16 };

typedef uint8_t Chunk __attribute__((vector_size(CHUNK), aligned(1), may_alias));

// Of the left, upper and upper left bytes, the one nearest to left + upper − corner.
static inline Chunk paeth(Chunk left, Chunk upper, Chunk corner)
{
    Chunk falls_down = (Chunk)(upper < corner), falls_across = (Chunk)(left < corner);
    Chunk to_left = ((upper - corner) ^ falls_down) - falls_down,
          to_upper = ((left - corner) ^ falls_across) - falls_across;
    Chunk upper_wins = (Chunk)(to_upper < to_left), least = to_left ^ ((to_left ^ to_upper) & upper_wins);
    Chunk corner_wins = (falls_down ^ falls_across) & (Chunk)((to_left ^ to_upper ^ least) - least < least);
    Chunk side = left ^ ((left ^ upper) & upper_wins);
    return side ^ ((side ^ corner) & corner_wins);
}
