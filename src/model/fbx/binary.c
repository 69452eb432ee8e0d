// FBX's binary form.
#include "model/binary.h"
#include "model/fbx/record.h"

static const char signature[] = "Kaydara FBX Binary  ";

typedef struct {
    Importer *importer;
    uint8_t *data;
    size_t at, size;
    bool big_endian;
    int offset_size;
} Parser;

bool fbx_is_binary(Bytes file)
{
    return file.size >= sizeof signature && memcmp(file.data, signature, strlen(signature)) == 0;
}

static _Noreturn void refuse(const Parser *parser)
{
    importer_refuse(parser->importer, "is damaged or cut short at byte %zu", parser->at);
}

static uint8_t *take(Parser *parser, uint64_t size)
{
    if (size > parser->size - parser->at)
        refuse(parser);
    parser->at += size;
    return parser->data + parser->at - size;
}

static uint64_t take_unsigned(Parser *parser, int size)
{
    return unsigned_at(take(parser, size), size, parser->big_endian);
}

// It moves back over the last byte of its length, which makes room for its end.
static Bytes take_string(Parser *parser, int length_size)
{
    uint64_t length = take_unsigned(parser, length_size);
    uint8_t *string = take(parser, length) - 1;
    memmove(string, string + 1, length);
    string[length] = 0;
    return (Bytes){string, length};
}

static Field take_field(Parser *parser)
{
    char type = (char)*take(parser, 1);
    Field field = {FIELD_NUMBER, .item_type = type, .big_endian = parser->big_endian};
    int size = type == 'D' || type == 'L' ? 8 : type == 'F' || type == 'I' ? 4 : type == 'Y' ? 2 : 1;
    if (type == 'S' || type == 'R') {
        field.kind = FIELD_STRING;
        field.bytes = take_string(parser, 4);
    } else if (type == 'F' || type == 'D') {
        field.number = real_at(take(parser, size), size, parser->big_endian);
    } else if (type && strchr("LIYCBZ", type)) {
        field.integer = signed_at(take(parser, size), size, parser->big_endian);
        field.number = (double)field.integer;
    } else if (type && strchr("fdlibc", type)) {
        field.kind = FIELD_ARRAY;
        field.count = (uint32_t)take_unsigned(parser, 4);
        field.is_deflated = take_unsigned(parser, 4);
        field.bytes.size = take_unsigned(parser, 4);
        field.bytes.data = take(parser, field.bytes.size);
    } else {
        refuse(parser);
    }
    return field;
}

// The records up to `end`, or up to an empty one.
static const Record *take_records(Parser *parser, uint64_t end, int depth)
{
    const Record *first = NULL, **link = &first;
    while (parser->at < end) {
        uint64_t own_end = take_unsigned(parser, parser->offset_size);
        uint64_t count = take_unsigned(parser, parser->offset_size);
        take_unsigned(parser, parser->offset_size); // the size of the fields
        if (own_end == 0)
            break;
        if (own_end > parser->size || count > (parser->size - parser->at) / 2 || count > MAX_MODEL_ELEMENTS ||
            depth == MAX_RECORD_DEPTH)
            refuse(parser);
        Record *record = NEW(parser->importer->scratch, Record, 1);
        Field *fields = NEW_UNSET(parser->importer->scratch, Field, count);
        *record = (Record){(const char *)take_string(parser, 1).data, fields, (int)count};
        for (uint64_t i = 0; i < count; i++)
            fields[i] = take_field(parser);
        record->first = take_records(parser, own_end, depth + 1);
        if (parser->at > own_end)
            refuse(parser);
        parser->at = own_end;
        *link = record, link = &record->next;
    }
    return first;
}

const Record *fbx_parse_binary(Importer *importer, Bytes file, int *version)
{
    Parser parser = {importer, (uint8_t *)file.data, sizeof signature, file.size};
    parser.big_endian = take(&parser, 2)[1];
    *version = (int)(take_unsigned(&parser, 4) & INT32_MAX);
    parser.offset_size = *version >= 7500 ? 8 : 4;
    Record root = {"", .first = take_records(&parser, file.size, 0)};
    return arena_copy(importer->scratch, &root, 1, sizeof root);
}
