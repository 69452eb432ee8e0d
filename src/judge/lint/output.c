// Findings as text, as JSON and as a picture.
#include "judge/lint/lint.h"

#include "json/writer.h"
#include <stdlib.h>

void lint_print(Text *text, const Lint *lint, const ProbeTarget *target)
{
    for (int i = 0; i < lint->findings.count; i++) {
        const Finding *finding = &lint->findings.items[i];
        text_printf(text, "%s:%d: warning: %s [%s]\n  %s\n  it changes %d pixel%s: %s\n", finding->file, finding->line,
                    finding->message, finding_kinds[finding->kind], finding->remedy, finding->pixels,
                    finding->pixels == 1 ? "" : "s", probe_command(target, finding->x, finding->y, text->arena));
    }
}

void lint_print_json(Text *text, const Lint *lint)
{
    Writer writer = {*text};
    put_open(&writer, NULL, '{');
    put_open(&writer, "findings", '[');
    for (int i = 0; i < lint->findings.count; i++) {
        const Finding *finding = &lint->findings.items[i];
        put_open(&writer, NULL, '{');
        put_string(&writer, "file", finding->file);
        put_double(&writer, "line", finding->line);
        put_string(&writer, "kind", finding_kinds[finding->kind]);
        put_string(&writer, "message", finding->message);
        put_string(&writer, "remedy", finding->remedy);
        put_double(&writer, "pixels", finding->pixels);
        put_double(&writer, "x", finding->x);
        put_double(&writer, "y", finding->y);
        put_close(&writer, '}');
    }
    put_close(&writer, ']');
    put_close(&writer, '}');
    *text = writer.text;
    text_add(text, "\n");
}

Image lint_illustrate(const Lint *lint, Arena *arena)
{
    enum { RING = 9 };
    static const uint8_t colors[EFFECT_COUNT][4] = {{255, 48, 144, 255}, {255, 176, 32, 255}, {48, 192, 255, 255}};
    static const uint8_t white[4] = {255, 255, 255, 255};
    Image image = image_new(lint->picture.width, lint->picture.height, PIXEL_BYTE, arena);
    for (size_t i = 0; i < image_pixel_count(&image); i++) {
        const uint8_t *from = lint->picture.bytes + 4 * i;
        uint8_t dimmed = (uint8_t)((2 * from[0] + 5 * from[1] + from[2]) / 16), grey[4] = {dimmed, dimmed, dimmed, 255};
        memcpy(image.bytes + 4 * i, lint->marks[i] ? colors[lint->findings.items[lint->marks[i] - 1].kind] : grey, 4);
    }
    for (const Finding *at = lint->findings.items; at < lint->findings.items + lint->findings.count; at++)
        for (int y = max_int(at->y - RING, 0); y <= min_int(at->y + RING, image.height - 1); y++)
            for (int x = max_int(at->x - RING, 0); x <= min_int(at->x + RING, image.width - 1); x++)
                if (abs((x - at->x) * (x - at->x) + (y - at->y) * (y - at->y) - RING * RING) <= RING)
                    memcpy(image.bytes + 4 * ((size_t)y * (size_t)image.width + (size_t)x), white, 4);
    return image;
}
