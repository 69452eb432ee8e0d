// Draco stores each integer of an attribute as a correction to what its neighbours predict.
#pragma once

#include "model/draco/corners.h"

enum { MAX_DRACO_WIDTH = 16 };

typedef struct {
    const EntryOrder *order;
    int width;
    int32_t *values; // `width` an entry
} DracoIntegers;

// Reads the corrections and undoes them. UVs and normals may be predicted from `positions`, which have no values if
// none have come yet.
DracoIntegers draco_integers(DracoStream *stream, const EntryOrder *order, int width, const DracoIntegers *positions);
