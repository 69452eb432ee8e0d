#include "raster/tile.h"

#include "math/random.h"
#include "math/vector.h"

SamplePoint sample_position(int index, int count)
{
    // In sixteenths. The pattern for n samples starts at entry n - 1.
    static const SamplePoint standard[] = {{8, 8},  {12, 12}, {4, 4},  {6, 2},  {14, 6},  {2, 10},  {10, 14}, {9, 5},
                                           {7, 11}, {13, 9},  {5, 3},  {3, 13}, {1, 7},   {11, 15}, {15, 1},  {9, 9},
                                           {7, 5},  {5, 10},  {12, 7}, {3, 6},  {10, 13}, {13, 11}, {11, 3},  {6, 14},
                                           {8, 1},  {4, 2},   {2, 12}, {0, 8},  {15, 4},  {14, 15}, {1, 0}};
    if (count <= 16 && (count & (count - 1)) == 0) {
        SamplePoint point = standard[count - 1 + index];
        return (SamplePoint){point.x * SUBPIXELS / 16, point.y * SUBPIXELS / 16};
    }
    return (SamplePoint){(256 * index + 128) / count, ((int)reverse_byte((uint32_t)index) + 128 / count) % 256};
}

SamplePoint image_sample(const ImageSettings *image, int index)
{
    if (!image->sample_places) {
        SamplePoint point = sample_position(index, image->samples);
        return (SamplePoint){point.x, image->mirror_samples ? SUBPIXELS - point.y : point.y};
    }
    Vec2 place = image->sample_places[index];
    return (SamplePoint){(int)rintf(place.x * SUBPIXELS), (int)rintf(place.y * SUBPIXELS)};
}

SampleGroup sample_group(int first, int most, const ImageSettings *image, SamplePoint moved)
{
    SampleGroup group = {first};
    while (2 << group.shift <= min_int(most, MAX_GROUP))
        group.shift++;
    SamplePoint origin = group.shift ? sample_position(0, 1) : image_sample(image, first);
    group.origin = (SamplePoint){origin.x + moved.x, origin.y + moved.y};
    for (int i = 0; i < MAX_GROUP; i++) {
        SamplePoint point = image_sample(image, first + i % group_size(&group));
        int x = group.x[i] = point.x - origin.x, y = group.y[i] = point.y - origin.y;
        group.across[i] = (float)x / SUBPIXELS;
        group.down[i] = (float)y / SUBPIXELS;
        group.leftmost = x < group.x[group.leftmost] ? i : group.leftmost;
        group.rightmost = x > group.x[group.rightmost] ? i : group.rightmost;
        group.topmost = y < group.y[group.topmost] ? i : group.topmost;
        group.bottommost = y > group.y[group.bottommost] ? i : group.bottommost;
    }
    group.low = (SamplePoint){group.x[group.leftmost], group.y[group.topmost]};
    group.high = (SamplePoint){group.x[group.rightmost], group.y[group.bottommost]};
    return group;
}
