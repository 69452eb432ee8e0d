// The two walks over a mesh by which Draco numbers the values of an attribute.
#include "model/draco/corners.h"

enum { PRIORITIES = 3 };

typedef struct {
    EntryOrder order;
    Arena *arena;
    bool *crossed;   // by triangle
    bool *met, *rim; // by vertex
    bool *predicted; // by vertex: a walk has come to a triangle beside it already
    ARRAY(int) waiting[PRIORITIES];
    int priority; // the most urgent, and lowest, at which corners may be waiting
} Walk;

// True if the corner's vertex is new.
static bool meet(Walk *walk, int corner)
{
    EntryOrder *order = &walk->order;
    int vertex = order->corners->vertex[corner];
    if (walk->met[vertex])
        return false;
    order->corner_of_entry[order->count] = corner;
    order->entry_of_vertex[vertex] = order->count++;
    return walk->met[vertex] = true;
}

static bool is_new(const Walk *walk, int corner)
{
    return corner != NO_CORNER && !walk->crossed[corner / 3];
}

static void put_off(Walk *walk, int corner, int priority)
{
    ARRAY_PUSH(walk->arena, &walk->waiting[priority], corner);
    walk->priority = min_int(walk->priority, priority);
}

static int resume(Walk *walk)
{
    for (; walk->priority < PRIORITIES; walk->priority++)
        while (walk->waiting[walk->priority].count > 0) {
            int corner = walk->waiting[walk->priority].items[--walk->waiting[walk->priority].count];
            if (is_new(walk, corner))
                return corner;
        }
    return NO_CORNER;
}

// These two choose between the triangles beyond one that has just been entered. NO_CORNER ends this run.
static int step_depth_first(Walk *walk, bool within_fan, int left, int right)
{
    if (!is_new(walk, right))
        return left;
    if (!within_fan && is_new(walk, left))
        put_off(walk, left, 0);
    return right;
}

static int step_to_best_predicted(Walk *walk, int left, int right)
{
    for (int side = 0; side < 2; side++) {
        int corner = side ? right : left;
        if (!is_new(walk, corner))
            continue;
        int vertex = walk->order.corners->vertex[corner];
        int priority = walk->met[vertex] ? 0 : walk->predicted[vertex] ? 1 : 2;
        walk->predicted[vertex] = true;
        if (priority <= walk->priority && (side || !is_new(walk, right)))
            return corner;
        put_off(walk, corner, priority);
    }
    return NO_CORNER;
}

EntryOrder draco_order(const DracoStream *stream, const Corners *corners, bool depth_first)
{
    Arena *arena = arena_children(stream->arena, 1);
    int count = corners->vertex_count;
    Walk walk = {{corners, 0, draco_room(stream, count), draco_room(stream, count)},
                 arena,
                 .crossed = NEW(arena, bool, corners->count / 3),
                 .met = NEW(arena, bool, count),
                 .rim = NEW(arena, bool, count),
                 .predicted = NEW(arena, bool, count)};
    for (int corner = 0; corner < corners->count; corner++)
        walk.rim[corners->vertex[corner]] |= corner_swung_left(corners, corner) == NO_CORNER;

    for (int start = 0; start < corners->count; start += 3) {
        if (!is_new(&walk, start))
            continue;
        meet(&walk, start + 1);
        meet(&walk, start + 2);
        walk.priority = 0;
        for (int corner = start; corner != NO_CORNER; corner = is_new(&walk, corner) ? corner : resume(&walk)) {
            walk.crossed[corner / 3] = true;
            bool within_fan = meet(&walk, corner) && !walk.rim[corners->vertex[corner]];
            int left = corners->opposite[corner_previous(corner)], right = corners->opposite[corner_next(corner)];
            corner = depth_first ? step_depth_first(&walk, within_fan, left, right)
                                 : step_to_best_predicted(&walk, left, right);
        }
    }
    arena_free(arena);
    return walk.order;
}
