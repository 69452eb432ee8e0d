// Slots: where a tile keeps several samples of each pixel side by side, so that neighbouring lanes share a pixel.
//
// A group of n samples makes a tile's rows n times as long. They are cut into n strips, each TILE_SIZE slots wide and
// so TILE_SIZE / n pixels, which follow one another in memory. With one sample, a slot is a pixel and the strip the
// tile.
#pragma once

#include "lanes/vec3v.h"
#include "raster/tile.h"

// The slot of a column, counted through all strips, in the first row.
static inline int slot_of_column(int column)
{
    return column / TILE_SIZE * TILE_AREA + column % TILE_SIZE;
}

// The pixels of these columns of a strip, counted in the tile.
LANES_INLINE intv pixels_of_columns(const SampleGroup *group, int strip, intv column)
{
    return (column + strip * TILE_SIZE) >> group->shift;
}

// Of the group's tables, the entries of these slots or columns.
LANES_INLINE floatv of_slots(const float table[MAX_GROUP], intv slot)
{
    return permute(load(table), slot);
}

typedef struct {
    intv x, y;     // the pixel, in the tile
    intv member;   // the sample's place in its group
    vec2v in_tile; // the sample, in pixels from the group's origin in the tile's first pixel
} SlotPlaces;

// Of slots that count from the start of `strip`.
LANES_INLINE SlotPlaces slot_places(const SampleGroup *group, int strip, intv slot)
{
    intv x = slot & (TILE_SIZE - 1), y = (intv)((uintv)slot / TILE_SIZE);
    if (group->shift == 0)
        return (SlotPlaces){x, y, {0}, {to_float(x), to_float(y)}};
    x = pixels_of_columns(group, strip, x + (y & -TILE_SIZE));
    y &= TILE_SIZE - 1;
    return (SlotPlaces){x,
                        y,
                        slot & (group_size(group) - 1),
                        {to_float(x) + of_slots(group->across, slot), to_float(y) + of_slots(group->down, slot)}};
}
