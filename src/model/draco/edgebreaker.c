// Edgebreaker (Rossignac 1999), undone backward: each symbol adds a triangle at an open edge of those before it.
#include "model/draco/corners.h"

typedef enum { CLOSES_FAN, JOINS_TWO, TO_LEFT, TO_RIGHT, STARTS_ANEW, SYMBOL_KINDS } Symbol;

enum { LEAST_VALENCE = 2, MOST_VALENCE = 7, MAX_SEAMED_ATTRIBUTES = 64 };

// Where the surface has a handle, an edge of one triangle is kept for a later JOINS_TWO. Both count from the end.
typedef struct {
    int source, join;
    bool on_right;
} Handle;

typedef struct {
    DracoStream *stream;
    Corners corners;
    int most_vertices, symbol_count;
    int32_t *leftmost, *is_inner, *valence; // by vertex. One that was merged away has no leftmost corner
    ARRAY(int) open, merged;                // corners that face the edges to go on from; vertices
    ARRAY(Handle) handles;
    int32_t *kept_for; // by symbol: a corner + 1

    // Symbols are plain bits, or else are sorted into lists by the valence of the vertex that they meet.
    bool by_valence;
    DracoStream bits;
    size_t bits_used;
    struct {
        const int32_t *symbols;
        int left;
    } lists[MOST_VALENCE + 1];
} Builder;

static void read_handles(Builder *builder)
{
    DracoStream *stream = builder->stream;
    int most = builder->symbol_count, count = draco_count(stream, most);
    for (int i = 0, source = 0; i < count; i++) {
        source += draco_count(stream, most - 1 - source);
        ARRAY_PUSH(stream->arena, &builder->handles, (Handle){source, source - draco_count(stream, source)});
    }
    size_t used = 0;
    for (int i = 0; i < count; i++)
        builder->handles.items[i].on_right = draco_plain_bits(stream, &used, 1);
    draco_bytes(stream, (used + 7) / 8);
}

static Symbol next_symbol(Builder *builder)
{
    if (!builder->by_valence)
        return draco_plain_bits(&builder->bits, &builder->bits_used, 1)
                   ? JOINS_TWO + draco_plain_bits(&builder->bits, &builder->bits_used, 2)
                   : CLOSES_FAN;
    if (builder->open.count == 0)
        return STARTS_ANEW;
    int vertex = builder->corners.vertex[corner_next(builder->open.items[builder->open.count - 1])];
    int list = clamp_int(builder->valence[vertex], LEAST_VALENCE, MOST_VALENCE);
    draco_require(builder->stream, builder->lists[list].left > 0);
    uint32_t symbol = builder->lists[list].symbols[--builder->lists[list].left];
    draco_require(builder->stream, symbol < SYMBOL_KINDS);
    return symbol;
}

static int take_open(Builder *builder)
{
    draco_require(builder->stream, builder->open.count > 0);
    return builder->open.items[--builder->open.count];
}

// Lays the edge that a new corner faces against the one that an old corner faces, whose vertices it takes.
static void glue(Builder *builder, int corner, int old)
{
    Corners *corners = &builder->corners;
    draco_require(builder->stream, old != NO_CORNER && corners->opposite[old] == NO_CORNER && old / 3 != corner / 3);
    corners->opposite[corner] = old, corners->opposite[old] = corner;
    corners->vertex[corner_next(corner)] = corners->vertex[corner_previous(old)];
    corners->vertex[corner_previous(corner)] = corners->vertex[corner_next(old)];
}

static void make_leftmost(Builder *builder, int corner)
{
    builder->leftmost[builder->corners.vertex[corner]] = corner;
}

static void add_vertex(Builder *builder, int corner)
{
    draco_require(builder->stream, builder->corners.vertex_count < builder->most_vertices);
    builder->corners.vertex[corner] = builder->corners.vertex_count++;
    make_leftmost(builder, corner);
}

// The corner that faces the next open edge along the boundary, whose common vertex is about to be enclosed.
static int enclose(Builder *builder, int open)
{
    draco_require(builder->stream, open != NO_CORNER);
    int vertex = builder->corners.vertex[corner_next(open)];
    builder->is_inner[vertex] = true;
    return corner_next(builder->leftmost[vertex]);
}

// Two open edges turn out to share a vertex, which each has known under a number of its own.
static void join_two(Builder *builder, int first)
{
    Corners *corners = &builder->corners;
    int b = take_open(builder), kept = builder->kept_for[first / 3], a = kept ? kept - 1 : take_open(builder);
    int stays = corners->vertex[corner_previous(a)], goes = corners->vertex[corner_next(b)];
    glue(builder, first + 1, b);
    glue(builder, first + 2, a);
    make_leftmost(builder, first + 2);
    builder->valence[stays] = min_int(builder->valence[stays] + builder->valence[goes], MOST_VALENCE);
    builder->leftmost[stays] = builder->leftmost[goes];
    builder->leftmost[goes] = NO_CORNER;
    ARRAY_PUSH(builder->stream->arena, &builder->merged, goes);
    for (int corner = corner_next(b); corner != NO_CORNER;) {
        corners->vertex[corner] = stays;
        corner = corner_swung_left(corners, corner);
        draco_require(builder->stream, corner != corner_next(b));
    }
}

static void add_triangle(Builder *builder, int index)
{
    int first = 3 * index;
    Symbol symbol = next_symbol(builder);
    if (symbol == CLOSES_FAN) {
        int open = take_open(builder);
        glue(builder, first + 2, enclose(builder, open));
        glue(builder, first + 1, open);
        make_leftmost(builder, first + 2);
    } else if (symbol == JOINS_TWO) {
        join_two(builder, first);
    } else if (symbol == STARTS_ANEW) {
        for (int k = 0; k < 3; k++)
            add_vertex(builder, first + k);
    } else {
        int tip = first + (symbol == TO_RIGHT ? 2 : 1);
        glue(builder, tip, take_open(builder));
        add_vertex(builder, tip);
        make_leftmost(builder, corner_next(tip));
    }
    ARRAY_PUSH(builder->stream->arena, &builder->open, first);

    static const int new_edges[SYMBOL_KINDS][3] = {{0, 1, 1}, {0, 1, 1}, {1, 2, 1}, {1, 1, 2}, {2, 2, 2}};
    for (int k = 0; k < 3; k++)
        builder->valence[builder->corners.vertex[first + k]] += new_edges[symbol][k];

    int last = builder->symbol_count - 1;
    while (builder->handles.count > 0 && builder->handles.items[builder->handles.count - 1].source == last - index) {
        Handle handle = builder->handles.items[--builder->handles.count];
        builder->kept_for[last - handle.join] = first + (handle.on_right ? 1 : 2) + 1;
    }
}

// Each piece of the surface may still lack the triangle from which the encoder set out.
static void close_pieces(Builder *builder, DracoFlags *is_closed)
{
    int first = 3 * builder->symbol_count;
    while (builder->open.count > 0) {
        int open = take_open(builder);
        if (!draco_next_flag(is_closed))
            continue;
        draco_require(builder->stream, first < builder->corners.count);
        for (int k = 0; k < 3; k++) {
            int next = enclose(builder, open);
            glue(builder, first + k, open);
            open = next;
        }
        first += 3;
    }
    draco_require(builder->stream, first == builder->corners.count);
}

// Gives each fan of triangles that the cuts have left a vertex of its own.
static void number_fans(Corners *corners)
{
    memset(corners->vertex, -1, corners->count * sizeof(int32_t));
    for (int start = 0; start < corners->count; start++) {
        if (corners->vertex[start] >= 0)
            continue;
        for (CornerFan fan = {start, start}; fan.corner != NO_CORNER; fan_advance(corners, &fan))
            corners->vertex[fan.corner] = corners->vertex_count;
        corners->vertex_count++;
    }
}

static Corners cut_along_seams(const DracoStream *stream, const Corners *whole, DracoFlags *is_seam)
{
    Corners cut = {whole->count, 0, draco_room(stream, whole->count), draco_room(stream, whole->count)};
    memcpy(cut.opposite, whole->opposite, whole->count * sizeof(int32_t));
    for (int corner = 0; corner < whole->count; corner++)
        if (whole->opposite[corner] > corner && draco_next_flag(is_seam))
            cut.opposite[corner] = cut.opposite[whole->opposite[corner]] = NO_CORNER;
    number_fans(&cut);
    return cut;
}

// Without seams a point is a vertex, and the last vertices move into the places of those that were merged away.
static void points_from_vertices(const Builder *builder, Connectivity *result)
{
    int count = builder->corners.vertex_count;
    int32_t *point = draco_room(builder->stream, count), *owner = draco_room(builder->stream, count);
    for (int i = 0; i < count; i++)
        point[i] = i, owner[i] = builder->leftmost[i] == NO_CORNER ? -1 : i;
    for (int i = 0; i < builder->merged.count; i++) {
        while (count > 0 && owner[count - 1] < 0)
            count--;
        int gap = builder->merged.items[i];
        if (gap < count && owner[gap] < 0)
            point[owner[gap] = owner[--count]] = gap;
    }
    result->point_count = count;
    for (int corner = 0; corner < builder->corners.count; corner++)
        result->point_of_corner[corner] = point[builder->corners.vertex[corner]];
}

// The corner of an enclosed vertex at which the first attribute to change does so.
static int first_past_a_seam(const Connectivity *result, int start)
{
    for (const Corners *cut = result->cut; cut < result->cut + result->cut_count; cut++)
        for (int corner = start; (corner = corner_swung_right(&result->whole, corner)) != start && corner >= 0;)
            if (cut->vertex[corner] != cut->vertex[start])
                return corner;
    return start;
}

// Going round each vertex, a new point starts wherever an attribute changes.
static void points_between_seams(const Builder *builder, Connectivity *result)
{
    memset(result->point_of_corner, -1, result->whole.count * sizeof(int32_t));
    for (int vertex = 0; vertex < result->whole.vertex_count; vertex++) {
        int corner = builder->leftmost[vertex];
        if (corner != NO_CORNER && builder->is_inner[vertex] && result->point_of_corner[corner] < 0)
            corner = first_past_a_seam(result, corner);
        for (int before = NO_CORNER; corner != NO_CORNER && result->point_of_corner[corner] < 0;) {
            bool changes = before == NO_CORNER;
            for (int i = 0; !changes && i < result->cut_count; i++)
                changes = result->cut[i].vertex[corner] != result->cut[i].vertex[before];
            result->point_count += changes;
            result->point_of_corner[corner] = result->point_count - 1;
            before = corner, corner = corner_swung_right(&result->whole, corner);
        }
    }
}

Connectivity draco_edgebreaker(DracoStream *stream, int triangle_count)
{
    enum { PLAIN_SYMBOLS = 0, SYMBOLS_BY_VALENCE = 2 };
    int method = (int)draco_fixed(stream, 1), count = 3 * triangle_count;
    draco_require(stream, method == PLAIN_SYMBOLS || method == SYMBOLS_BY_VALENCE);
    Builder builder = {stream, .by_valence = method == SYMBOLS_BY_VALENCE, .most_vertices = draco_count(stream, count)};
    draco_require(stream, draco_count(stream, triangle_count) == triangle_count);
    Connectivity result = {.cut_count = (int)draco_fixed(stream, 1), .point_of_corner = draco_room(stream, count)};
    draco_require(stream, result.cut_count <= MAX_SEAMED_ATTRIBUTES);
    builder.symbol_count = draco_count(stream, triangle_count);
    builder.most_vertices += draco_count(stream, builder.symbol_count);
    read_handles(&builder);

    builder.bits = *stream;
    if (!builder.by_valence) {
        builder.bits.at = draco_bytes(stream, draco_varint(stream));
        builder.bits.end = stream->at;
    }
    DracoFlags is_closed = draco_flags(stream), is_seam[MAX_SEAMED_ATTRIBUTES];
    for (int i = 0; i < result.cut_count; i++)
        is_seam[i] = draco_flags(stream);
    for (int valence = LEAST_VALENCE; builder.by_valence && valence <= MOST_VALENCE; valence++) {
        builder.lists[valence].left = draco_count(stream, triangle_count);
        builder.lists[valence].symbols = draco_symbols(stream, builder.lists[valence].left, 1);
    }

    builder.corners = (Corners){count, 0, draco_room(stream, count), draco_room(stream, count)};
    memset(builder.corners.opposite, NO_CORNER, count * sizeof(int32_t));
    builder.leftmost = draco_room(stream, builder.most_vertices);
    builder.is_inner = draco_room(stream, builder.most_vertices);
    builder.valence = draco_room(stream, builder.most_vertices);
    builder.kept_for = draco_room(stream, builder.symbol_count);
    for (int i = 0; i < builder.symbol_count; i++)
        add_triangle(&builder, i);
    close_pieces(&builder, &is_closed);

    result.whole = builder.corners;
    result.cut = NEW(stream->arena, Corners, result.cut_count);
    for (int i = 0; i < result.cut_count; i++)
        result.cut[i] = cut_along_seams(stream, &result.whole, &is_seam[i]);
    (result.cut_count > 0 ? points_between_seams : points_from_vertices)(&builder, &result);
    return result;
}
