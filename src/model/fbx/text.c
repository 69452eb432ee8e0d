// FBX's text form: `Name: field, field { children }`, with arrays as `*3 { a: 1,2,3 }` and comments after a semicolon.
#include "model/fbx/record.h"
#include "model/words.h"
#include <ctype.h>
#include <stdlib.h>

typedef struct {
    Words words;
    ARRAY(Field) fields; // of the record that is being read
} Parser;

// The next character that counts, or 0 at the end.
static char peek(Words *words)
{
    for (; words->at < words->end; words->at++) {
        if (*words->at == ';')
            words->at += strcspn(words->at, "\r\n") - 1;
        else if ((uint8_t)*words->at > ' ' && *words->at != ',')
            return *words->at;
    }
    return 0;
}

static const char *after_word(const char *at)
{
    while (isalnum((uint8_t)*at) || (*at && strchr("_-|()", *at)))
        at++;
    return at;
}

// The bytes up to `last`, which is passed too.
static Bytes take_until(Words *words, char last)
{
    const char *start = words->at, *end = memchr(start, last, words->end - start);
    if (!end)
        words_refuse(words, "the file is cut short: no %c follows", last);
    words->at = end + 1;
    return (Bytes){(const uint8_t *)start, end - start};
}

static Bytes take_string(Words *words, char last)
{
    Bytes string = take_until(words, last);
    ((uint8_t *)string.data)[string.size] = 0;
    return string;
}

static Field take_array(Words *words)
{
    take_until(words, '{');
    Field field = {FIELD_ARRAY_AS_TEXT, .bytes = take_until(words, '}')};
    size_t parts = 1;
    for (size_t i = 0; i < field.bytes.size; i++)
        parts += field.bytes.data[i] == ',';
    field.count = parts < UINT32_MAX ? (uint32_t)parts : UINT32_MAX;
    return field;
}

// False at the name of the next record.
static bool take_field(Words *words, Field *field)
{
    char first = peek(words);
    const char *start = words->at;
    *field = (Field){FIELD_NUMBER};
    if (first == '"') {
        words->at++;
        *field = (Field){FIELD_STRING, .bytes = take_string(words, '"')};
    } else if (first == '*') {
        *field = take_array(words);
    } else if (first == 0 || first == '{' || first == '}' || *after_word(start) == ':') {
        return false;
    } else if ((words->at = number_from_text(start, false, &field->number))) {
        field->integer = (int64_t)strtoull(start, NULL, 10);
    } else if ((words->at = after_word(start)) > start) { // a bare letter stands for its code
        field->number = (double)(field->integer = (uint8_t)first);
        field->item_type = 'C';
    } else {
        words_refuse(words, "this is no FBX: \"%.40s\" is neither a name nor a value", words_word(words));
    }
    return true;
}

static const Record *take_records(Parser *parser, int depth)
{
    Words *words = &parser->words;
    Arena *arena = words->importer->scratch;
    const Record *first = NULL, **link = &first;
    while (peek(words) != (depth > 0 ? '}' : 0)) {
        if (words->at == words->end)
            words_refuse(words, "the file is cut short: a } is missing");
        if (*after_word(words->at) != ':' || depth == MAX_RECORD_DEPTH)
            words_refuse(words, "this is no FBX: a name and a colon should stand here");
        Record *record = NEW(arena, Record, 1);
        record->name = (const char *)take_string(words, ':').data;
        parser->fields.count = 0;
        for (Field field; take_field(words, &field);)
            ARRAY_PUSH(arena, &parser->fields, field);
        record->field_count = parser->fields.count;
        record->fields = arena_copy(arena, parser->fields.items, record->field_count, sizeof(Field));
        if (peek(words) == '{') {
            words->at++;
            record->first = take_records(parser, depth + 1);
            words->at++;
        }
        *link = record, link = &record->next;
    }
    return first;
}

const Record *fbx_parse_text(Importer *importer, Bytes file)
{
    Record root = {"", .first = take_records(&(Parser){words_of(importer, importer->path, file)}, 0)};
    return arena_copy(importer->scratch, &root, 1, sizeof root);
}
