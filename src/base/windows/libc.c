#include "base/windows/libc.h"

#define localeconv localeconv_of_msvcrt // NOLINT
#include <locale.h>
#undef localeconv

typedef int Compare(const void *, const void *);

static void merge_sort(char *items, size_t count, size_t size, Compare *compare, char *spare)
{
    if (count < 2)
        return;
    char *left = items, *middle = items + count / 2 * size, *right = middle, *end = items + count * size, *to = spare;
    merge_sort(left, count / 2, size, compare, spare);
    merge_sort(right, count - count / 2, size, compare, spare);
    while (left < middle) {
        char **from = right == end || compare(left, right) <= 0 ? &left : &right;
        to = mempcpy(to, *from, size);
        *from += size;
    }
    memcpy(items, spare, (size_t)(to - spare));
}

void qsort_stably(void *items, size_t count, size_t size, Compare *compare)
{
#undef qsort
    char few[1024], *spare = count * size <= sizeof few ? few : malloc(count * size);
    if (spare)
        merge_sort(items, count, size, compare, spare);
    else
        qsort(items, count, size, compare);
    if (spare != few)
        free(spare);
}

void *memmem(const void *data, size_t size, const void *part, size_t part_size)
{
    for (size_t at = 0; at + part_size <= size; at++)
        if (memcmp((const char *)data + at, part, part_size) == 0)
            return (char *)data + at;
    return NULL;
}

char *stpcpy(char *to, const char *from)
{
    return (char *)mempcpy(to, from, strlen(from) + 1) - 1;
}

char *strcasestr(const char *string, const char *part)
{
    for (size_t length = strlen(part); _strnicmp(string, part, length) != 0; string++)
        if (!*string)
            return NULL;
    return (char *)string;
}

char *strchrnul(const char *string, int c)
{
    return (char *)string + strcspn(string, (char[]){(char)c, 0});
}

char *strsep(char **rest, const char *separators)
{
    char *word = *rest;
    if (word && (*rest = strpbrk(word, separators)))
        *(*rest)++ = 0;
    return word;
}

// mingw's own hands the console a byte at a time, which flickers and splits characters.
int __mingw_vfprintf(FILE *restrict to, const char *restrict format, va_list values) // NOLINT
{
    char *text;
    int length = vasprintf(&text, format, values);
    if (length < 0)
        return length;
    length = fputs(text, to) < 0 ? -1 : length;
    free(text);
    return length;
}

// mingw's printf and strtod, and cJSON, are linked in and ask this. So no host's locale changes how we write numbers.
struct lconv *localeconv(void)
{
    static struct lconv plain = {.decimal_point = ".", .thousands_sep = "", .grouping = ""};
    return &plain;
}

struct lconv *(*__imp_localeconv)(void) = localeconv; // NOLINT: as the linker knows it when it comes from a DLL
