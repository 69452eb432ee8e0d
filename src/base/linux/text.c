#include "base/os_text.h"

#include <fnmatch.h>
#include <iconv.h>
#include <locale.h>
#include <threads.h>

static locale_t plain;

static void make_plain(void)
{
    plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

OsLocale *os_locale_use_plain(void)
{
    static once_flag once = ONCE_FLAG_INIT;
    call_once(&once, make_plain);
    return (OsLocale *)uselocale(plain);
}

void os_locale_restore(OsLocale *locale)
{
    uselocale((locale_t)locale);
}

bool os_name_matches(const char *name, const char *pattern)
{
    return fnmatch(pattern, name, 0) == 0;
}

Bytes os_from_utf16(Bytes file, Arena *arena)
{
    size_t left = file.size, room = 2 * file.size;
    char *from = (char *)file.data, *text = NEW(arena, char, room + 1), *to = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return file;
    iconv(converter, &from, &left, &to, &room);
    iconv_close(converter);
    return left == 0 ? (Bytes){(const uint8_t *)text, to - text} : file;
}
