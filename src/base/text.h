// Building text in an arena, taking it apart, and finding the word that a user meant.
#pragma once

#include "base/file.h"

// Starts as {.arena = arena}.
typedef struct {
    Arena *arena;
    char *data; // NULL while empty; always followed by a zero byte
    size_t length, capacity;
} Text;

void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const void *data, size_t size);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2);

// Escaped for HTML and XML, between tags or in a quoted attribute. What XML cannot hold (control codes, broken UTF-8)
// becomes U+FFFD.
void text_add_markup(Text *text, const char *string);

// As one word of a command for the system's shell, quoted if need be.
void text_add_shell_word(Text *text, const char *string);

void text_add_base64(Text *text, Bytes bytes);

// Returns the rest of the string from the first character that is not base64, or "" if there is none before any
// padding.
const char *bytes_from_base64(const char *string, Arena *arena, Bytes *out);

// Never NULL.
const char *text_string(const Text *text);
Bytes text_bytes(const Text *text);

static inline bool string_starts_with(const char *string, const char *start)
{
    return strncmp(string, start, strlen(start)) == 0;
}

static inline bool strings_have(Strings strings, const char *string)
{
    for (int i = 0; string && i < strings.count; i++)
        if (strcmp(strings.items[i], string) == 0)
            return true;
    return false;
}

// The string, or a copy in which each byte that is not UTF-8 has become U+FFFD. Old model files are often Latin-1.
const char *string_as_utf8(const char *string, Arena *arena);

// The one of `names` that `word` is most likely a slip for, or NULL if none is close. A negative `count` means that
// NULL ends the list.
const char *text_closest(const char *word, const char *const *names, int count);

// Finds `text` among the choices, which NULL ends. An error starts with `what`, and names the closest or else all.
bool parse_choice(const char *text, const char *what, const char *const *choices, int *out, Report *report);

// The parts of "a,b,c".
Strings split_list(const char *text, char separator, Arena *arena);
