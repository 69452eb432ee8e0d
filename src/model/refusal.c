// How an import ends early, and how much it may spend before it does.
#include "model/importer.h"

#include "base/text.h"
#include <stdarg.h>
#include <stdio.h>

void importer_stop(Importer *importer)
{
    longjmp(importer->escape, 1);
}

void importer_refuse(Importer *importer, const char *format, ...)
{
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    report_error(importer->report, "%s: %s", importer->path, string_as_utf8(cause, importer->scratch));
    report_remedy(importer->report, "copy or export it again");
    importer_stop(importer);
}

bool importer_is_news(Importer *importer, const char *text)
{
    if (string_map_get(&importer->said, text))
        return false;
    string_map_put(&importer->said, text, text, importer->scratch);
    return true;
}

Bytes importer_read(Importer *importer, const char *path)
{
    Bytes file;
    if (!file_read(path, importer->scratch, &file, importer->report))
        importer_stop(importer);
    importer->bytes_read += file.size;
    return file;
}

size_t importer_allowance(const Importer *importer)
{
    enum { FREE_NUMBERS = 1 << 24, NUMBERS_PER_BYTE = 256, MAX_NUMBERS = 1 << 30 };
    size_t earned = FREE_NUMBERS + importer->bytes_read * NUMBERS_PER_BYTE;
    return earned < MAX_NUMBERS ? earned : MAX_NUMBERS;
}

bool importer_affords(Importer *importer, size_t count, size_t numbers_each)
{
    if (numbers_each > 0 && count > (importer_allowance(importer) - importer->numbers_spent) / numbers_each)
        return false;
    importer->numbers_spent += count * numbers_each;
    return true;
}

void importer_spend(Importer *importer, size_t count, size_t numbers_each)
{
    if (importer_affords(importer, count, numbers_each))
        return;
    report_error(importer->report, "%s: the model unpacks to over %zu numbers, the limit for its size", importer->path,
                 importer_allowance(importer));
    report_remedy(importer->report, "split it into several files, or simplify it");
    importer_stop(importer);
}
