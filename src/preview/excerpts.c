#include "preview/excerpts.h"

#include "base/text.h"
#include <stdlib.h>

enum { LONGEST_EXCERPT = 200 };

static void add_excerpt(Text *text, const char *path, long number)
{
    Bytes source;
    if (number < 1 || !file_read(path, text->arena, &source, &(Report){0}))
        return;
    const char *line = (const char *)source.data;
    for (long i = 1; line && i < number; i++) {
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    line = line ? line + strspn(line, " \t") : "";
    size_t length = strcspn(line, "\r\n");
    if (length && length <= LONGEST_EXCERPT)
        text_printf(text, "%ld | %.*s\n", number, (int)length, line);
}

const char *with_excerpts(const char *messages, Strings files, Arena *arena)
{
    Text text = {.arena = arena};
    Strings lines = split_list(messages, '\n', arena);
    for (const char **line = lines.items; line < lines.items + lines.count; line++) {
        text_printf(&text, **line ? "%s\n" : "%s", *line);
        for (int i = 0; i < files.count; i++) {
            const char *path = files.items[i];
            if (string_starts_with(*line, path) && (*line)[strlen(path)] == ':')
                add_excerpt(&text, path, strtol(*line + strlen(path) + 1, NULL, 10));
        }
    }
    return text_string(&text);
}
