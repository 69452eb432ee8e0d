// What smoothing and tangents share: the corners of a list of triangles, and finding those that are alike.
#pragma once

#include "base/arena.h"
#include "base/hash.h"
#include "math/vector.h"
#include <string.h>

enum { NONE = -1 };

static inline int next_corner(int corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static inline int previous_corner(int corner)
{
    return corner % 3 ? corner - 1 : corner + 2;
}

// With a morph target's differences, which may be NULL.
static inline Vec3 moved(Vec3 v, const Vec4 *differences, uint32_t i)
{
    return differences ? vec3_add(v, (Vec3){differences[i].x, differences[i].y, differences[i].z}) : v;
}

// Finds items by their bytes.
typedef struct {
    const char *items;
    size_t size, mask;
    int32_t *slots;
} Index;

static inline Index index_of(const void *items, size_t size, int count, Arena *arena)
{
    size_t room = 2;
    while (room < 2 * (size_t)count)
        room *= 2;
    return (Index){items, size, room - 1, memset(NEW_UNSET(arena, int32_t, room), NONE, room * sizeof(int32_t))};
}

// The slot that holds the number of such an item, or else is free for it.
static inline int32_t *index_slot(const Index *index, const void *item)
{
    size_t at = hash_bytes(0, item, index->size) & index->mask;
    while (index->slots[at] != NONE && memcmp(index->items + index->slots[at] * index->size, item, index->size) != 0)
        at = (at + 1) & index->mask;
    return &index->slots[at];
}
