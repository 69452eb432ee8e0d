#include "model/fbx/record.h"

#include "base/guard.h"
#include "base/text.h"
#include "model/binary.h"
#include "model/words.h"
#include <libdeflate.h>

static const Record *named(const Record *record, const char *name)
{
    while (record && strcmp(record->name, name) != 0)
        record = record->next;
    return record;
}

const Record *record_child(const Record *record, const char *name)
{
    return record ? named(record->first, name) : NULL;
}

const Record *record_again(const Record *record)
{
    return named(record->next, record->name);
}

static const Field *field_of(const Record *record, int field, FieldKind kind)
{
    return record && field < record->field_count && record->fields[field].kind == kind ? &record->fields[field] : NULL;
}

const char *record_string(const Record *record, int field)
{
    return field_of(record, field, FIELD_STRING) ? (const char *)record->fields[field].bytes.data : "";
}

double record_number(const Record *record, int field, double fallback)
{
    const Field *found = field_of(record, field, FIELD_NUMBER);
    return found && isfinite(found->number) ? found->number : fallback;
}

int64_t record_identifier(const Record *record, int field)
{
    return field_of(record, field, FIELD_NUMBER) ? record->fields[field].integer : 0;
}

char record_letter(const Record *record, int field)
{
    const Field *found = field_of(record, field, FIELD_NUMBER);
    return (char)(found && found->item_type == 'C' ? found->integer : 0);
}

const char *record_string_of(const Record *record, const char *name)
{
    return record_string(record_child(record, name), 0);
}

static _Noreturn void refuse_array(Importer *importer, const Record *record)
{
    importer_refuse(importer, "its array \"%s\" is damaged", record->name);
}

static int item_size(const Field *array)
{
    return strchr("dl", array->item_type) ? 8 : strchr("fi", array->item_type) ? 4 : 1;
}

// `room` has 8 bytes for each item. They are unpacked at its end, so that they can be widened in place.
static const uint8_t *unpacked(Importer *importer, const Record *record, double *room)
{
    const Field *array = record->fields;
    size_t size = (size_t)array->count * item_size(array);
    if (!array->is_deflated || size == 0) {
        if (array->bytes.size < size)
            refuse_array(importer, record);
        return array->bytes.data;
    }
    uint8_t *items = (uint8_t *)(room + array->count) - size;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        guard_out_of_memory();
    enum libdeflate_result result =
        libdeflate_zlib_decompress(inflater, array->bytes.data, array->bytes.size, items, size, NULL);
    libdeflate_free_decompressor(inflater);
    if (result != LIBDEFLATE_SUCCESS)
        refuse_array(importer, record);
    return items;
}

static void read_binary_array(Importer *importer, const Record *record, double *numbers)
{
    const Field *array = record->fields;
    const uint8_t *at = unpacked(importer, record, numbers);
    bool big = array->big_endian;
    for (uint32_t i = 0; array->item_type == 'd' && i < array->count; i++, at += 8)
        numbers[i] = real_at(at, 8, big);
    for (uint32_t i = 0; array->item_type == 'f' && i < array->count; i++, at += 4)
        numbers[i] = real_at(at, 4, big);
    int size = item_size(array);
    for (uint32_t i = 0, count = strchr("df", array->item_type) ? 0 : array->count; i < count; i++, at += size)
        numbers[i] = (double)signed_at(at, size, big);
}

// "a: 1,2,3", up to the closing brace. The array's count is only a bound.
static int read_text_array(Importer *importer, const Record *record, double *numbers)
{
    const char *at = (const char *)record->fields->bytes.data, *end = at + record->fields->bytes.size;
    int count = 0;
    while (at < end) {
        if (*at == ';')
            at += strcspn(at, "\r\n}");
        else if (*at == ',' || (uint8_t)*at <= ' ' || (count == 0 && (*at == 'a' || *at == ':')))
            at++;
        else if ((uint32_t)count == record->fields->count || !(at = number_from_text(at, false, &numbers[count++])))
            refuse_array(importer, record);
    }
    return count;
}

Numbers record_numbers_of(Importer *importer, const Record *record, const char *name, Arena *arena)
{
    record = record_child(record, name);
    if (!record || record->field_count == 0)
        return (Numbers){0};
    FieldKind kind = record->fields->kind;
    size_t count = kind >= FIELD_ARRAY ? record->fields->count : (size_t)record->field_count;
    importer_spend(importer, count, 2);
    Numbers numbers = {NEW_UNSET(arena, double, count), (int)count};
    if (kind == FIELD_ARRAY)
        read_binary_array(importer, record, numbers.items);
    else if (kind == FIELD_ARRAY_AS_TEXT)
        numbers.count = read_text_array(importer, record, numbers.items);
    for (int i = 0; kind < FIELD_ARRAY && i < numbers.count; i++)
        numbers.items[i] = record_number(record, i, 0);
    return numbers;
}

// It comes in one string or several, which a text file has in base64.
Bytes record_content(Importer *importer, const Record *record)
{
    if (field_of(record, 0, FIELD_ARRAY) && item_size(record->fields) == 1) {
        size_t size = record->fields->count;
        importer_spend(importer, size, 2);
        return (Bytes){unpacked(importer, record, NEW_UNSET(importer->scratch, double, size)), size};
    }
    Text content = {importer->scratch};
    for (int i = 0; field_of(record, i, FIELD_STRING); i++) {
        const Field *piece = &record->fields[i];
        Bytes bytes = piece->bytes;
        if (piece->item_type == 'R' && record->field_count == 1)
            return bytes;
        if (piece->item_type != 'R' && *bytes_from_base64(record_string(record, i), importer->scratch, &bytes))
            refuse_array(importer, record);
        text_add_bytes(&content, bytes.data, bytes.size);
    }
    return text_bytes(&content);
}
