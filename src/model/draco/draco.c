// A Draco file from its header to its attributes.
#include "model/draco/draco.h"

#include "model/draco/octahedron.h"
#include "model/draco/predict.h"

typedef enum { STORED_RAW, STORED_INTEGER, STORED_QUANTIZED, STORED_NORMAL } Storage;

enum { MAX_ATTRIBUTES = 128, KIND_POSITION = 0, TYPE_FLOAT = 9, TYPE_DOUBLE, TYPE_BOOL };

// By type. The integers are signed and unsigned in turn.
static const int sizes[] = {0, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8, 1};

typedef struct {
    int kind, type;
    Storage storage;
    DracoAttribute result;
    const uint8_t *raw;
    DracoIntegers integers;
} Attribute;

// Attributes whose values are stored in one order.
typedef struct {
    EntryOrder order;
    Attribute *attributes;
    int count;
} Group;

typedef struct {
    DracoStream stream;
    int point_count;
    int32_t *corner_of_point;
    DracoIntegers positions;
    DracoMesh mesh;
} Decoder;

static void skip_metadata(DracoStream *stream)
{
    for (size_t trees = 1 + (size_t)draco_varint(stream); trees > 0; trees--) {
        if (trees > 1)
            draco_varint(stream); // the attribute that it belongs to
        for (size_t nodes = 1; nodes > 0;) {
            for (uint32_t entries = draco_varint(stream); entries > 0; entries--) {
                draco_bytes(stream, draco_fixed(stream, 1));
                draco_bytes(stream, draco_varint(stream));
            }
            nodes += draco_varint(stream);
            if (--nodes > 0)
                draco_bytes(stream, draco_fixed(stream, 1)); // the next one's name
        }
    }
}

// True if the triangles are coded by Edgebreaker.
static bool read_header(DracoStream *stream)
{
    enum { IS_MESH = 1, HAS_METADATA = 0x8000 };
    const uint8_t *header = draco_bytes(stream, 9);
    draco_require(stream, memcmp(header, "DRACO", 5) == 0 && header[7] == IS_MESH && header[8] <= 1);
    if (header[5] != 2 || header[6] != 2)
        importer_refuse(stream->importer, "%s: its Draco bitstream has version %d.%d, but glTF requires 2.2",
                        stream->place, header[5], header[6]);
    if (draco_fixed(stream, 2) & HAS_METADATA)
        skip_metadata(stream);
    return header[8];
}

static Connectivity read_listed_triangles(DracoStream *stream, int triangle_count)
{
    draco_require(stream, draco_count(stream, triangle_count) == triangle_count);
    int points = draco_count(stream, MAX_MODEL_ELEMENTS), count = 3 * triangle_count;
    bool as_steps = draco_fixed(stream, 1) == 0;
    int32_t *indices = as_steps ? draco_symbols(stream, count, 1) : draco_room(stream, count);
    uint32_t index = 0;
    for (int i = 0; i < count; i++) {
        uint32_t step = (uint32_t)indices[i] >> 1;
        if (as_steps)
            index += indices[i] & 1 ? -step : step;
        else if (points >= 1 << 16 && points < 1 << 21)
            index = draco_varint(stream);
        else
            index = draco_fixed(stream, points < 1 << 8 ? 1 : points < 1 << 16 ? 2 : 4);
        indices[i] = (int32_t)index;
    }
    return (Connectivity){.point_of_corner = indices, .point_count = points};
}

static EntryOrder read_order(DracoStream *stream, const Connectivity *connectivity)
{
    const uint8_t *choice = draco_bytes(stream, 3);
    bool has_seams = choice[1];
    draco_require(stream, (!has_seams || choice[0] < connectivity->cut_count) && choice[2] <= 1);
    return draco_order(stream, has_seams ? &connectivity->cut[choice[0]] : &connectivity->whole, choice[2] == 0);
}

static void describe_attributes(DracoStream *stream, Group *group)
{
    group->count = draco_count(stream, MAX_ATTRIBUTES);
    group->attributes = NEW(stream->arena, Attribute, group->count);
    for (int i = 0; i < group->count; i++) {
        const uint8_t *head = draco_bytes(stream, 4);
        int type = head[1], width = head[2];
        draco_require(stream, type > 0 && type <= TYPE_BOOL && width > 0 && width <= MAX_DRACO_WIDTH);
        bool is_integer = type < TYPE_FLOAT;
        float divisor = is_integer && head[3] ? ldexpf(1, 8 * sizes[type] - type % 2) - 1 : 1;
        group->attributes[i] = (Attribute){head[0], type, .result = {draco_varint(stream), width, is_integer, divisor}};
    }
    for (Attribute *attribute = group->attributes; attribute < group->attributes + group->count; attribute++) {
        uint32_t storage = draco_fixed(stream, 1);
        draco_require(stream, storage < STORED_NORMAL || (storage == STORED_NORMAL && attribute->result.width == 3));
        attribute->storage = storage;
    }
}

static void read_values(Decoder *decoder, const EntryOrder *order, Attribute *attribute)
{
    int width = attribute->storage == STORED_NORMAL ? 2 : attribute->result.width;
    if (attribute->storage == STORED_RAW) {
        attribute->raw = draco_bytes(&decoder->stream, (size_t)order->count * width * sizes[attribute->type]);
        return;
    }
    attribute->integers = draco_integers(&decoder->stream, order, width, &decoder->positions);
    if (attribute->kind == KIND_POSITION && !decoder->positions.values)
        decoder->positions = attribute->integers;
}

static float raw_number(const Attribute *attribute, size_t index)
{
    int size = sizes[attribute->type];
    const uint8_t *at = attribute->raw + index * size;
    if (attribute->type == TYPE_FLOAT || attribute->type == TYPE_DOUBLE)
        return (float)real_at(at, size, false);
    return attribute->type % 2 ? (float)signed_at(at, size, false) : (float)unsigned_at(at, size, false);
}

// Reads how the attribute was quantised, and gives each point its floats.
static void unpack(Decoder *decoder, const EntryOrder *order, Attribute *attribute)
{
    DracoStream *stream = &decoder->stream;
    Storage storage = attribute->storage;
    int width = attribute->result.width;
    float least[MAX_DRACO_WIDTH] = {0};
    for (int k = 0; storage == STORED_QUANTIZED && k < width; k++)
        least[k] = draco_float(stream);
    float range = storage == STORED_QUANTIZED ? draco_float(stream) : 1;
    uint32_t bits = storage >= STORED_QUANTIZED ? draco_fixed(stream, 1) : 1;
    draco_require(stream, bits >= (storage == STORED_NORMAL ? 2 : 1) && bits <= 30);
    int steps = (1 << bits) - 1;
    float step = range / (float)steps;

    importer_spend(stream->importer, decoder->point_count, width);
    float *out = NEW_UNSET(stream->importer->scratch, float, ((size_t)decoder->point_count * width));
    attribute->result.values = out;
    for (int point = 0; point < decoder->point_count; point++, out += width) {
        size_t entry = order->corners ? entry_at(order, decoder->corner_of_point[point]) : point;
        if (storage == STORED_NORMAL) {
            Vec3 normal = octahedron_direction(steps / 2, attribute->integers.values + 2 * entry);
            memcpy(out, &normal, sizeof normal);
        }
        for (int k = 0; storage != STORED_NORMAL && k < width; k++)
            out[k] = storage == STORED_RAW ? raw_number(attribute, entry * width + k)
                                           : (float)attribute->integers.values[entry * width + k] * step + least[k];
    }
    ARRAY_PUSH(stream->importer->scratch, &decoder->mesh.attributes, attribute->result);
}

DracoMesh draco_decode(Importer *importer, const char *place, Bytes packed, int point_count, int triangle_count)
{
    Arena *arena = arena_children(importer->scratch, 1);
    Decoder decoder = {{importer, place, arena, packed.data, packed.data + packed.size}, point_count};
    DracoStream *stream = &decoder.stream;
    bool adjoin = read_header(stream);
    Connectivity connectivity = (adjoin ? draco_edgebreaker : read_listed_triangles)(stream, triangle_count);
    draco_require(stream, connectivity.point_count == point_count);
    decoder.corner_of_point = draco_room(stream, point_count);
    for (int corner = 0; corner < 3 * triangle_count; corner++) {
        draco_require(stream, (uint32_t)connectivity.point_of_corner[corner] < (uint32_t)point_count);
        decoder.corner_of_point[connectivity.point_of_corner[corner]] = corner;
    }
    decoder.mesh.indices = arena_copy(importer->scratch, connectivity.point_of_corner, triangle_count, 12);

    int group_count = (int)draco_fixed(stream, 1);
    Group *groups = NEW(arena, Group, group_count);
    for (int i = 0; i < group_count; i++)
        groups[i].order = adjoin ? read_order(stream, &connectivity) : (EntryOrder){.count = point_count};
    for (int i = 0; i < group_count; i++)
        describe_attributes(stream, &groups[i]);
    for (const Group *group = groups; group < groups + group_count; group++) {
        for (int i = 0; i < group->count; i++)
            read_values(&decoder, &group->order, &group->attributes[i]);
        for (int i = 0; i < group->count; i++)
            unpack(&decoder, &group->order, &group->attributes[i]);
    }
    arena_free(arena);
    return decoder.mesh;
}
