#include "base/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_COMPARED = 64 };

static const char replacement[] = "\uFFFD";

// Lengthens the text, and returns where the new bytes go.
static char *extend(Text *text, size_t size)
{
    if (text->length + size >= text->capacity) {
        size_t capacity = 2 * text->length + size + 64;
        text->data = memcpy(arena_take(text->arena, capacity, 1), text_string(text), text->length);
        text->capacity = capacity;
    }
    text->length += size;
    text->data[text->length] = 0;
    return text->data + text->length - size;
}

void text_add_bytes(Text *text, const void *data, size_t size)
{
    if (size)
        memcpy(extend(text, size), data, size);
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_printf(Text *text, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, args);
    va_end(args);
    char *end = extend(text, size);
    va_start(args, format);
    vsnprintf(end, size + 1, format, args);
    va_end(args);
}

// The length of the UTF-8 character at `c`, or 0 if there is none. U+FFFE and U+FFFF are no characters.
static int character_length(const unsigned char *c)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (*c < 0x80)
        return 1;
    int length = *c >= 0xf8 ? 0 : *c >= 0xf0 ? 4 : *c >= 0xe0 ? 3 : *c >= 0xc0 ? 2 : 0;
    uint32_t code = *c & (0x7fu >> length);
    for (int i = 1; i < length; i++) {
        if ((c[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (c[i] & 0x3f);
    }
    bool forbidden = (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff || code > 0x10ffff;
    return code >= least[length] && !forbidden ? length : 0;
}

const char *string_as_utf8(const char *string, Arena *arena)
{
    Text mended = {.arena = arena};
    const char *rest = string;
    for (const char *c = string; *c;) {
        int length = character_length((const unsigned char *)c);
        if (!length) {
            text_add_bytes(&mended, rest, (size_t)(c - rest));
            text_add(&mended, replacement);
            rest = c + 1;
        }
        c += length ? length : 1;
    }
    if (rest == string)
        return string;
    text_add(&mended, rest);
    return mended.data;
}

void text_add_markup(Text *text, const char *string)
{
    static const char special[] = "&<>\"'", *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    for (const char *c = string_as_utf8(string, text->arena); *c; c++) {
        const char *found = strchr(special, *c);
        if (found)
            text_add(text, entities[found - special]);
        else if ((unsigned char)*c < ' ' && !strchr("\n\t\r", *c))
            text_add(text, replacement);
        else
            text_add_bytes(text, c, 1);
    }
}

static const char base64_digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

const char *bytes_from_base64(const char *string, Arena *arena, Bytes *out)
{
    uint8_t value_plus_one[256] = {0};
    for (int i = 0; i < 64; i++)
        value_plus_one[(uint8_t)base64_digits[i]] = i + 1;
    size_t length = strspn(string, base64_digits), size = 0;
    uint8_t *bytes = NEW_UNSET(arena, uint8_t, length * 3 / 4 + 1);
    uint32_t bits = 0;
    for (size_t i = 0; i < length; i++) {
        bits = bits << 6 | (value_plus_one[(uint8_t)string[i]] - 1);
        if (i % 4 > 0)
            bytes[size++] = bits >> (6 - i % 4 * 2);
    }
    *out = (Bytes){bytes, size};
    return string[length] == '=' ? "" : string + length;
}

void text_add_base64(Text *text, Bytes bytes)
{
    char *out = extend(text, (bytes.size + 2) / 3 * 4);
    for (size_t at = 0; at < bytes.size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < bytes.size ? bytes.data[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            *out++ = at + i <= bytes.size ? base64_digits[group >> (18 - 6 * i) & 63] : '=';
    }
}

const char *text_string(const Text *text)
{
    return text->data ? text->data : "";
}

Bytes text_bytes(const Text *text)
{
    return (Bytes){(const uint8_t *)text_string(text), text->length};
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static int lesser(int a, int b)
{
    return a < b ? a : b;
}

// Insertions, deletions, replacements and swaps of neighbours, ignoring case.
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            cost[i][j] = i + j;
            if (i > 0 && j > 0)
                cost[i][j] = lesser(lesser(cost[i - 1][j], cost[i][j - 1]) + 1,
                                    cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                cost[i][j] = lesser(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

const char *text_closest(const char *word, const char *const *names, int count)
{
    int length = (int)strnlen(word, LONGEST_COMPARED), allowed = (length + 2) / 3, best = allowed + 1;
    const char *closest = NULL;
    for (int i = 0; count < 0 ? names[i] != NULL : i < count; i++) {
        int name_length = (int)strnlen(names[i], LONGEST_COMPARED);
        int distance = edit_distance(word, length, names[i], name_length);
        // A word cut short or drawn out ("rough", "position_xyz") is close, however many letters that takes.
        if (lesser(length, name_length) >= 3 && (strcasestr(names[i], word) || strcasestr(word, names[i])))
            distance = lesser(distance, allowed);
        if (distance < best) {
            best = distance;
            closest = names[i];
        }
    }
    return closest;
}

bool parse_choice(const char *text, const char *what, const char *const *choices, int *out, Report *report)
{
    char list[1024] = "";
    for (int i = 0; choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0) {
            *out = i;
            return true;
        }
        strncat(list, i ? ", " : "", sizeof list - strlen(list) - 1);
        strncat(list, choices[i], sizeof list - strlen(list) - 1);
    }
    report_error(report, "%s: unknown value \"%s\"", what, text);
    const char *closest = text_closest(text, choices, -1);
    return closest ? report_remedy(report, "did you mean \"%s\"?", closest)
                   : report_remedy(report, "choose from %s", list);
}

Strings split_list(const char *text, char separator, Arena *arena)
{
    Strings parts = {0};
    do {
        int length = (int)strcspn(text, (char[]){separator, 0});
        ARRAY_PUSH(arena, &parts, arena_printf(arena, "%.*s", length, text));
        text += length;
    } while (*text++);
    return parts;
}
