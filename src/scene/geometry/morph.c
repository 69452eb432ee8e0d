#include "scene/geometry/morph.h"

#include "math/vector.h"

void morph_slide(const MorphSlider *slider, double weight, float *target_weights)
{
    const MorphStop *first = slider->stops.items, *last = first + slider->stops.count - 1, *low = first;
    while (low + 1 < last && low[1].weight <= weight)
        low++;
    double span = low[1].weight - low->weight;
    double share = span > 0 ? clamp_double((weight - low->weight) / span, -1e9, 1e9) : weight >= low->weight;
    for (const MorphStop *stop = first; stop <= last; stop++)
        if (stop->target >= 0)
            target_weights[stop->target] = (float)(stop == low ? 1 - share : stop == low + 1 ? share : 0);
}
