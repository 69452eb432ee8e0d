#include "model/words.h"

#include "base/os_text.h"
#include "base/text.h"
#include <stdarg.h>
#include <stdio.h>

Words words_of(Importer *importer, const char *path, Bytes file)
{
    const char *start = (const char *)file.data;
    if (string_starts_with(start, "\xEF\xBB\xBF"))
        file = (Bytes){file.data + 3, file.size - 3};
    else if (string_starts_with(start, "\xFF\xFE") || string_starts_with(start, "\xFE\xFF"))
        file = os_from_utf16(file, importer->scratch);
    start = (const char *)file.data;
    return (Words){importer, path, start, start, start + file.size};
}

static const char *with_place(const Words *words, const char *format, va_list arguments)
{
    size_t line = 1;
    for (const char *c = words->start; c < words->at; c++)
        line += *c == '\n' || (*c == '\r' && c[1] != '\n');
    char cause[512];
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    Arena *scratch = words->importer->scratch;
    return arena_printf(scratch, "%s: line %zu: %s", words->path, line, string_as_utf8(cause, scratch));
}

void words_refuse(const Words *words, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = with_place(words, format, arguments);
    va_end(arguments);
    report_error(words->importer->report, "%s", message);
    report_remedy(words->importer->report, "mend that line, or copy or export the model again");
    importer_stop(words->importer);
}

void words_warn(const Words *words, const char *format, ...)
{
    if (!importer_is_news(words->importer, format))
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *message = with_place(words, format, arguments);
    va_end(arguments);
    report_warning(words->importer->report, "%s", message);
}

static bool ends_line(const Words *words, const char *at)
{
    return at == words->end || *at == '\n' || *at == '\r';
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

// Blanks and control codes part words, and so does a backslash that carries a line on.
static bool ends_word(const char *at)
{
    return (uint8_t)*at <= ' ' || (*at == '\\' && (at[1] == '\n' || at[1] == '\r'));
}

bool words_more(Words *words)
{
    const char *at = words->at;
    while (!ends_line(words, at) && ends_word(at))
        at += *at != '\\' ? 1 : at[1] == '\r' && at[2] == '\n' ? 3 : 2;
    words->at = at;
    return !ends_line(words, at) && *at != '#';
}

void words_skip_line(Words *words)
{
    while (!ends_line(words, words->at))
        words->at++;
}

bool words_find(Words *words)
{
    while (!words_more(words)) {
        words_skip_line(words);
        if (words->at == words->end)
            return false;
        words->at++;
    }
    return true;
}

// The end of `start` in the text, or NULL if the text does not begin with it in either case.
static const char *after_start(const char *text, const char *start)
{
    for (; *start; start++, text++)
        if (*text != *start && !(*text >= 'A' && *text <= 'Z' && *text + ('a' - 'A') == *start))
            return NULL;
    return text;
}

bool words_take(Words *words, const char *keyword)
{
    return words_choose(words, KEYWORDS(keyword)) == 0;
}

int words_choose(Words *words, const char *const *keywords)
{
    words_more(words);
    for (int i = 0; keywords[i]; i++) {
        const char *end = after_start(words->at, keywords[i]);
        if (end && ends_word(end)) {
            words->at = end;
            return i;
        }
    }
    return -1;
}

static const char *copy_of(const Words *words, const char *start, const char *end)
{
    return memcpy(NEW(words->importer->scratch, char, end - start + 1), start, end - start);
}

const char *words_word(Words *words)
{
    words_more(words);
    const char *start = words->at;
    while (!ends_word(words->at))
        words->at++;
    return copy_of(words, start, words->at);
}

const char *words_rest(Words *words)
{
    words_more(words);
    const char *start = words->at;
    words_skip_line(words);
    const char *end = words->at;
    while (end > start && (uint8_t)end[-1] <= ' ')
        end--;
    return copy_of(words, start, end);
}

int words_numbers(Words *words, double *numbers, int most)
{
    for (int count = 0; count < most; count++) {
        double number;
        const char *end = words_more(words) ? number_from_text(words->at, true, &number) : NULL;
        if (!end || !(ends_word(end) || *end == '#'))
            return count;
        numbers[count] = number;
        words->at = end;
    }
    return most;
}

int words_only_numbers(Words *words, double *numbers, int least, int most)
{
    int count = words_numbers(words, numbers, most);
    if (count < most && words_more(words))
        words_refuse(words, "\"%.40s\" is not a number", words_word(words));
    if (count < least)
        words_refuse(words, "it has %d of the %d numbers that it needs", count, least);
    return count;
}

static double times_power_of_ten(double x, int power)
{
    static const double exact[] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                   1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    for (; power > 22; power -= 22)
        x *= 1e22;
    for (; power < -22; power += 22)
        x /= 1e22;
    return power < 0 ? x / exact[-power] : x * exact[power];
}

// "nan", "-inf", "nan(ind)" and, from old Microsoft compilers, "1.#QNAN" and "-1.#IND00".
static const char *after_non_finite(const char *text, double *number)
{
    const char *end = *text == '#' ? text + 1 : text;
    if (!after_start(end, "nan") && !after_start(end, "qnan") && !after_start(end, "inf") &&
        !(end > text && after_start(end, "ind")))
        return NULL;
    *number = NAN;
    return end + strspn(end, "ADFINQTYadfinqty()0");
}

const char *number_from_text(const char *text, bool commas, double *number)
{
    const char *at = text + (*text == '-' || *text == '+'), *first = at;
    uint64_t digits = 0;
    int power = 0;
    bool has_point = false;
    for (;; at++) {
        if (is_digit(*at)) {
            bool fits = digits < UINT64_MAX / 10 - 1;
            digits = fits ? 10 * digits + (*at - '0') : digits;
            power = clamp_int(power + !fits - has_point, -9999, 9999);
        } else if (!has_point && (*at == '.' || (commas && *at == ',' && at > first && is_digit(at[1])))) {
            has_point = true;
        } else {
            break;
        }
    }
    if (at - first == has_point)
        return after_non_finite(first, number);
    const char *end = *at == '#' && has_point ? after_non_finite(at, number) : NULL;
    if (end)
        return end;
    if ((*at == 'e' || *at == 'E') && is_digit(at[1 + (at[1] == '-' || at[1] == '+')])) {
        int sign = at[1] == '-' ? -1 : 1, exponent = 0;
        for (at += 1 + !is_digit(at[1]); is_digit(*at); at++)
            exponent = min_int(10 * exponent + (*at - '0'), 9999);
        power += sign * exponent;
    }
    *number = times_power_of_ten(*text == '-' ? -(double)digits : (double)digits, power);
    return at;
}
