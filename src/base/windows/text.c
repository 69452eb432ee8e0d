#include "base/os_text.h"

#include "base/windows/wide.h"

// Numbers are always plain here: libc.c has the only locale that we ask.
OsLocale *os_locale_use_plain(void)
{
    return NULL;
}

void os_locale_restore(OsLocale *locale)
{
    (void)locale;
}

// What follows the pattern's first item if that matches the character, or else NULL.
static const char *after_match(const char *pattern, unsigned char c)
{
    bool is_negated = *pattern == '[' && (pattern[1] == '!' || pattern[1] == '^'), is_among = false;
    const char *first = pattern + 1 + is_negated, *end = *pattern == '[' && *first ? strchr(first + 1, ']') : NULL;
    if (!end)
        return *pattern == '?' || (unsigned char)*pattern == c ? pattern + 1 : NULL;
    for (const char *last; first < end; first = last + 1) {
        last = first + 2 < end && first[1] == '-' ? first + 2 : first;
        is_among |= c >= (unsigned char)*first && c <= (unsigned char)*last;
    }
    return is_among != is_negated ? end + 1 : NULL;
}

// After a mismatch, the latest star takes one more character.
bool os_name_matches(const char *name, const char *pattern)
{
    const char *after_star = NULL, *taken_to = NULL;
    while (*name) {
        const char *rest = *pattern == '*' ? NULL : after_match(pattern, (unsigned char)*name);
        if (*pattern == '*')
            after_star = ++pattern, taken_to = name;
        else if (rest)
            pattern = rest, name++;
        else if (after_star)
            pattern = after_star, name = ++taken_to;
        else
            return false;
    }
    return !pattern[strspn(pattern, "*")];
}

Bytes os_from_utf16(Bytes file, Arena *arena)
{
    if (file.size < 2 || file.size % 2 || file.size > INT32_MAX / 2)
        return file;
    int count = (int)file.size / 2 - 1, high = file.data[0] == 0xfe ? 0 : 1;
    wchar_t *wide = NEW(arena, wchar_t, count + 1);
    for (int i = 0; i < count; i++)
        wide[i] = (wchar_t)(file.data[2 * i + 2 + high] << 8 | file.data[2 * i + 3 - high]);
    char *text = NEW(arena, char, 3 * (size_t)count + 1);
    int size = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, count, text, 3 * count, NULL, NULL);
    return size || !count ? (Bytes){(const uint8_t *)text, (size_t)size} : file;
}
