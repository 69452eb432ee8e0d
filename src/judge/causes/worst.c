#include "judge/causes/worst.h"

#include "math/vector.h"
#include <stdint.h>

typedef struct {
    const float *excess;
    int width, height;
    bool *is_seen;
    int32_t *queue;
} Search;

typedef struct {
    int64_t size; // a pixel with no right neighbour counts several times, so that a patch outweighs a long outline
    int32_t worst;
    float least_about, own;
} Region;

enum { INNER_WEIGHT = 8 };

static Region region_from(const Search *search, int32_t start)
{
    Region region = {.least_about = -1};
    int count = 1;
    search->queue[0] = start;
    search->is_seen[start] = true;
    for (int next = 0; next < count; next++) {
        int32_t at = search->queue[next];
        int x = at % search->width, y = at / search->width;
        float own = search->excess[at], least = own;
        for (int j = max_int(y - 1, 0); j <= min_int(y + 1, search->height - 1); j++)
            for (int i = max_int(x - 1, 0); i <= min_int(x + 1, search->width - 1); i++) {
                int32_t other = j * search->width + i;
                least = min_float(least, search->excess[other]);
                if (search->excess[other] > 0 && !search->is_seen[other]) {
                    search->is_seen[other] = true;
                    search->queue[count++] = other;
                }
            }
        region.size += least > 0 ? INNER_WEIGHT : 1;
        if (least > region.least_about || (least == region.least_about && own > region.own))
            region = (Region){region.size, at, least, own};
    }
    return region;
}

size_t worst_pixel(const float *excess, int width, int height, Arena *scratch)
{
    int32_t count = width * height;
    Search search = {excess, width, height, NEW(scratch, bool, count), NEW_UNSET(scratch, int32_t, count)};
    Region largest = {0};
    for (int32_t at = 0; at < count; at++) {
        if (excess[at] == 0 || search.is_seen[at])
            continue;
        Region region = region_from(&search, at);
        if (region.size > largest.size || (region.size == largest.size && region.own > largest.own))
            largest = region;
    }
    return (size_t)largest.worst;
}
