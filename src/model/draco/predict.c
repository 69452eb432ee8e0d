// Sums and products of untrusted numbers are unsigned here, so that they wrap as the encoder's do.
#include "model/draco/predict.h"

#include "model/draco/octahedron.h"

typedef enum {
    BY_PREVIOUS = 0,
    BY_PARALLELOGRAM = 1,
    BY_CHOSEN_PARALLELOGRAMS = 4,
    BY_SIMILAR_TRIANGLE = 5,
    BY_SURFACE_NORMAL = 6,
    UNPREDICTED = 254
} Method;

enum { WITHIN_RANGE = 1, ON_OCTAHEDRON = 3, MAX_PARALLELOGRAMS = 4 };

typedef struct {
    DracoStream *stream;
    DracoIntegers own;
    const DracoIntegers *positions;
    int64_t least, most; // the range that values wrap in
    int64_t center;      // of the octahedron, or 0

    // What each method needs besides.
    DracoFlags is_crease[MAX_PARALLELOGRAMS], is_opposite;
    bool *sides;
    int side_count;
} Predictor;

static const int32_t *values_at(const DracoIntegers *integers, int corner)
{
    return integers->values + (size_t)entry_at(integers->order, corner) * integers->width;
}

static bool is_known(const Predictor *predictor, int corner, int entry)
{
    return entry_at(predictor->own.order, corner) < entry;
}

// Completes the triangle that the corner faces to a parallelogram, if all of it is known.
static bool parallelogram(const Predictor *predictor, int corner, int entry, uint32_t *out)
{
    const DracoIntegers *own = &predictor->own;
    int far = own->order->corners->opposite[corner], next = corner_next(far), previous = corner_previous(far);
    if (far == NO_CORNER || !is_known(predictor, far, entry) || !is_known(predictor, next, entry) ||
        !is_known(predictor, previous, entry))
        return false;
    const int32_t *a = values_at(own, next), *b = values_at(own, previous), *c = values_at(own, far);
    for (int k = 0; k < own->width; k++)
        out[k] = (uint32_t)a[k] + (uint32_t)b[k] - (uint32_t)c[k];
    return true;
}

// The mean of the parallelograms about the vertex that the encoder has not marked as creased.
static void chosen_parallelograms(Predictor *predictor, int corner, int entry, int32_t *out)
{
    uint32_t found[MAX_PARALLELOGRAMS][MAX_DRACO_WIDTH], sum[MAX_DRACO_WIDTH] = {0};
    int count = 0, chosen = 0, width = predictor->own.width;
    for (CornerFan fan = {corner, corner}; fan.corner != NO_CORNER && count < MAX_PARALLELOGRAMS;
         fan_advance(predictor->own.order->corners, &fan))
        count += parallelogram(predictor, fan.corner, entry, found[count]);
    for (int i = 0; i < count; i++) {
        if (draco_next_flag(&predictor->is_crease[count - 1]))
            continue;
        chosen++;
        for (int k = 0; k < width; k++)
            sum[k] += found[i][k];
    }
    for (int k = 0; chosen > 0 && k < width; k++)
        out[k] = (int32_t)sum[k] / chosen;
}

static void edge_between(const Predictor *predictor, int from, int to, uint64_t edge[3])
{
    const int32_t *a = values_at(predictor->positions, from), *b = values_at(predictor->positions, to);
    for (int k = 0; k < 3; k++)
        edge[k] = (uint64_t)b[k] - (uint64_t)a[k];
}

static uint64_t dot(const uint64_t a[3], const uint64_t b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static uint64_t whole_root(uint64_t square)
{
    uint64_t root = (uint64_t)fmin(sqrt((double)square) + 1, UINT32_MAX);
    while (root * root > square)
        root--;
    return root;
}

// The UV that gives the triangle the shape that it has in space. A stored flag says on which side of its base it lies.
static void similar_triangle(Predictor *predictor, int corner, int entry, int32_t *out)
{
    int next = corner_next(corner), previous = corner_previous(corner);
    if (!is_known(predictor, next, entry))
        return;
    const int32_t *from = values_at(&predictor->own, next), *to = values_at(&predictor->own, previous);
    out[0] = from[0], out[1] = from[1];
    uint64_t base[3], side[3], height[3];
    edge_between(predictor, next, previous, base);
    edge_between(predictor, next, corner, side);
    uint64_t base2 = dot(base, base), along = dot(base, side);
    if (!is_known(predictor, previous, entry) || (from[0] == to[0] && from[1] == to[1]) || (int64_t)base2 <= 0)
        return;
    for (int k = 0; k < 3; k++)
        height[k] = side[k] - (uint64_t)((int64_t)(along * base[k]) / (int64_t)base2);
    draco_require(predictor->stream, predictor->side_count > 0);
    uint64_t across = whole_root(dot(height, height) * base2);
    across = predictor->sides[--predictor->side_count] ? across : -across;
    uint64_t du = (uint64_t)to[0] - (uint64_t)from[0], dv = (uint64_t)to[1] - (uint64_t)from[1];
    out[0] = (int32_t)((int64_t)((uint64_t)from[0] * base2 + along * du + across * dv) / (int64_t)base2);
    out[1] = (int32_t)((int64_t)((uint64_t)from[1] * base2 + along * dv - across * du) / (int64_t)base2);
}

// The normal of the triangles about the vertex, weighted by their areas.
static void surface_normal(Predictor *predictor, int corner, int32_t *out)
{
    uint64_t sum[3] = {0}, a[3], b[3];
    for (CornerFan fan = {corner, corner}; fan.corner != NO_CORNER; fan_advance(predictor->own.order->corners, &fan)) {
        edge_between(predictor, corner, corner_next(fan.corner), a);
        edge_between(predictor, corner, corner_previous(fan.corner), b);
        for (int k = 0; k < 3; k++)
            sum[k] += a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3];
    }
    int64_t normal[3];
    for (int k = 0; k < 3; k++) {
        normal[k] = (int64_t)sum[k];
        draco_require(predictor->stream, normal[k] < INT64_MAX / 3 && normal[k] > INT64_MIN / 3);
    }
    octahedron_point(predictor->center, normal, draco_next_flag(&predictor->is_opposite), out);
}

// `out` holds the entry before, which stands where a method has nothing better.
static void predict(Predictor *predictor, Method method, int entry, int32_t *out)
{
    int corner = method == BY_PREVIOUS ? NO_CORNER : predictor->own.order->corner_of_entry[entry];
    if (method == BY_PARALLELOGRAM)
        parallelogram(predictor, corner, entry, (uint32_t *)out);
    else if (method == BY_CHOSEN_PARALLELOGRAMS)
        chosen_parallelograms(predictor, corner, entry, out);
    else if (method == BY_SIMILAR_TRIANGLE)
        similar_triangle(predictor, corner, entry, out);
    else if (method == BY_SURFACE_NORMAL)
        surface_normal(predictor, corner, out);
}

static void correct(const Predictor *predictor, const int32_t *predicted, int32_t *values)
{
    if (predictor->center > 0) {
        octahedron_correct(predictor->center, predicted, values);
        return;
    }
    int64_t least = predictor->least, most = predictor->most, range = most - least + 1;
    for (int k = 0; k < predictor->own.width; k++) {
        int64_t value = (predicted[k] < least ? least : predicted[k] > most ? most : predicted[k]) + values[k];
        values[k] = (int32_t)(value > most ? value - range : value < least ? value + range : value);
    }
}

static void read_settings(Predictor *predictor, Method method, bool on_octahedron)
{
    DracoStream *stream = predictor->stream;
    for (int i = 0; method == BY_CHOSEN_PARALLELOGRAMS && i < MAX_PARALLELOGRAMS; i++)
        if (draco_varint(stream) > 0)
            predictor->is_crease[i] = draco_flags(stream);
    if (method == BY_SIMILAR_TRIANGLE) {
        uint32_t count = draco_fixed(stream, 4);
        draco_require(stream, count <= (uint32_t)predictor->own.order->count);
        predictor->sides = NEW(stream->arena, bool, count);
        DracoFlags is_same = draco_flags(stream);
        for (bool side = true; predictor->side_count < (int)count;)
            predictor->sides[predictor->side_count++] = side = side == draco_next_flag(&is_same);
    }
    predictor->least = (int32_t)draco_fixed(stream, 4);
    predictor->most = (int32_t)draco_fixed(stream, 4);
    if (on_octahedron) { // the first of those is then the number of places along a side
        predictor->center = predictor->least / 2;
        draco_require(stream, predictor->center > 0 && predictor->center < 1 << 29);
    }
    if (method == BY_SURFACE_NORMAL)
        predictor->is_opposite = draco_flags(stream);
}

static int32_t *read_corrections(DracoStream *stream, size_t count, int width, bool are_signed)
{
    bool entropy_coded = draco_fixed(stream, 1);
    int32_t *numbers = entropy_coded ? draco_symbols(stream, count, width) : draco_room(stream, count);
    int size = entropy_coded ? 0 : (int)draco_fixed(stream, 1);
    draco_require(stream, size <= 4);
    for (size_t i = 0; i < count; i++) {
        uint32_t number = entropy_coded ? (uint32_t)numbers[i] : draco_fixed(stream, size);
        numbers[i] = (int32_t)(are_signed ? number >> 1 ^ -(number & 1) : number);
    }
    return numbers;
}

DracoIntegers draco_integers(DracoStream *stream, const EntryOrder *order, int width, const DracoIntegers *positions)
{
    Method method = draco_fixed(stream, 1);
    int wrapping = method == UNPREDICTED ? WITHIN_RANGE : (int)draco_fixed(stream, 1);
    bool on_octahedron = wrapping == ON_OCTAHEDRON;
    int32_t *values = read_corrections(stream, (size_t)order->count * width, width, !on_octahedron);
    Predictor predictor = {stream, {order, width, values}, positions};
    if (method == UNPREDICTED)
        return predictor.own;

    method = order->corners ? method : BY_PREVIOUS;
    bool by_positions = method == (on_octahedron ? BY_SURFACE_NORMAL : BY_SIMILAR_TRIANGLE);
    draco_require(stream, on_octahedron ? width == 2 : wrapping == WITHIN_RANGE);
    draco_require(stream, by_positions ? width == 2 && positions->width == 3
                                       : method <= BY_PARALLELOGRAM || method == BY_CHOSEN_PARALLELOGRAMS);
    read_settings(&predictor, method, on_octahedron);
    int32_t predicted[MAX_DRACO_WIDTH] = {0};
    for (int entry = 0; entry < order->count; entry++, values += width) {
        predict(&predictor, method, entry, predicted);
        correct(&predictor, predicted, values);
        memcpy(predicted, values, width * sizeof *values);
    }
    return predictor.own;
}
