#include "judge/verdict.h"

const char *verdict_summary(const Verdict *verdict, Arena *arena)
{
    const char *unstable = pixel_share(verdict->unstable, &verdict->reference, arena);
    if (verdict->unstable_lines.count)
        unstable = arena_printf(arena, "%s, from %s:%d", unstable, verdict->unstable_lines.items->file,
                                verdict->unstable_lines.items->line);
    const char *tolerance = verdict->is_of_baseline ? "tolerance of its baseline" : "tolerance";
    if (verdict->passed)
        return verdict->unstable_lines.count
                   ? arena_printf(arena, "within %s; too unstable to judge: %s", tolerance, unstable)
                   : arena_printf(arena, "within %s", tolerance);
    if (!verdict->excess && verdict->is_too_unstable)
        return arena_printf(arena, "over %d%% of the picture is too unstable to judge: %s", MOST_UNSTABLE_PERCENT,
                            unstable);
    if (!verdict->excess)
        return "every object is left out, so nothing was judged";
    const char *count = pixel_share(verdict->outside, &verdict->reference, arena);
    if (verdict->slips.count)
        return arena_printf(arena, "%s outside %s: %s", count, tolerance, verdict->slips.items[0].text);
    const char *lean = verdict->lean > 0.8f    ? ", nearly all too high"
                       : verdict->lean < -0.8f ? ", nearly all too low"
                                               : "";
    if (verdict->term.name)
        return arena_printf(arena, "%s outside %s%s: the %s term seems wrong", count, tolerance, lean,
                            verdict->term.name);
    return arena_printf(arena, "%s outside %s%s", count, tolerance, lean);
}

static void print_lines(Text *text, const char *kind, ShaderLines lines)
{
    for (const ShaderLine *line = lines.items; line < lines.items + lines.count; line++)
        text_printf(text, "%s:%d: %s: %s (%lld pixel%s)\n", line->file, line->line, kind, line->message,
                    (long long)line->pixels, line->pixels == 1 ? "" : "s");
}

void verdict_print_details(Text *text, const Verdict *verdict, Pass pass)
{
    if (verdict->excess) {
        for (int i = 0; i < verdict->slips.count; i++) {
            const Slip *slip = &verdict->slips.items[i];
            text_printf(text, "cause: %s, which explains %.0f%% of the error\n", i ? slip->text : slip->name,
                        100 * (double)slip->share);
        }
        if (verdict->term.name)
            text_printf(text, "wrong term: %s (%s)\n", verdict->term.name, verdict->term.text);
        print_lines(text, "wrong where undefined", verdict->undefined_lines);
        if (verdict->first_wrong != PASS_COUNT)
            text_printf(text, "first wrong pass: %s%s\n", pass_names[verdict->first_wrong],
                        verdict->first_wrong == pass ? " (this one)" : "");
        blame_print(text, &verdict->blame);
        text_printf(text, "worst pixel: %d %d, ", verdict->worst_x, verdict->worst_y);
        if (verdict->worst_excess < HUGE_EXCESS)
            text_printf(text, "%.1f codes outside\n", (double)verdict->worst_excess);
        else
            text_add(text, "not a number, or far from any that fits\n");
        if (verdict->coarser)
            text_printf(text, "a coarser profile would pass this: %s. `touchstone calibrate` measures your GPU's own\n",
                        verdict->coarser);
    }
    for (int i = 0; i < verdict->ignored.count; i++)
        text_printf(text, "%s %s", i ? "," : "left out:", verdict->ignored.items[i]);
    if (verdict->ignored.count)
        text_printf(text, ", in %s\n", pixel_share(verdict->left_out, &verdict->reference, text->arena));
    if (verdict->unstable)
        text_printf(text, "too unstable to judge: %s\n",
                    pixel_share(verdict->unstable, &verdict->reference, text->arena));
    print_lines(text, "unstable", verdict->unstable_lines);
    if (verdict->lacks_alpha)
        text_add(text, "alpha was not judged: the picture has none\n");
    if (verdict->averaged)
        text_printf(text, "dithered, and so judged by local means: %s\n",
                    pixel_share(verdict->averaged, &verdict->reference, text->arena));
}

static void put_culprits(Writer *writer, const char *key, Culprits culprits)
{
    put_open(writer, key, '[');
    for (int i = 0; i < culprits.count; i++) {
        put_open(writer, NULL, '{');
        put_string(writer, "name", culprits.items[i].name);
        put_double(writer, "pixels", (double)culprits.items[i].wrong);
        put_close(writer, '}');
    }
    put_close(writer, ']');
}

static void put_lines(Writer *writer, const char *key, ShaderLines lines)
{
    put_open(writer, key, '[');
    for (int i = 0; i < lines.count; i++) {
        put_open(writer, NULL, '{');
        put_string(writer, "file", lines.items[i].file);
        put_double(writer, "line", lines.items[i].line);
        put_string(writer, "message", lines.items[i].message);
        put_double(writer, "pixels", (double)lines.items[i].pixels);
        put_close(writer, '}');
    }
    put_close(writer, ']');
}

void verdict_put_json(Writer *writer, const Verdict *verdict)
{
    put_string(writer, "summary", verdict_summary(verdict, writer->text.arena));
    put_double(writer, "pixels_outside", (double)verdict->outside);
    put_double(writer, "pixels_averaged", (double)verdict->averaged);
    put_double(writer, "pixels_left_out", (double)verdict->left_out);
    put_double(writer, "pixels_unstable", (double)verdict->unstable);
    put_lines(writer, "unstable_lines", verdict->unstable_lines);
    put_lines(writer, "undefined_lines", verdict->undefined_lines);
    put_bool(writer, "lacks_alpha", verdict->lacks_alpha);
    put_open(writer, "left_out", '[');
    for (int i = 0; i < verdict->ignored.count; i++)
        put_string(writer, NULL, verdict->ignored.items[i]);
    put_close(writer, ']');
    put_open(writer, "slips", '[');
    for (int i = 0; i < verdict->slips.count; i++) {
        const Slip *slip = &verdict->slips.items[i];
        put_open(writer, NULL, '{');
        put_string(writer, "slip", slip->name);
        put_string(writer, "text", slip->text);
        put_float(writer, "share", slip->share);
        put_close(writer, '}');
    }
    put_close(writer, ']');
    put_string(writer, "coarser_profile", verdict->coarser);
    put_culprits(writer, "objects", verdict->blame.objects);
    put_culprits(writer, "nodes", verdict->blame.nodes);
    put_culprits(writer, "materials", verdict->blame.materials);
    put_string(writer, "term", verdict->term.name);
    if (verdict->excess) {
        put_open(writer, "worst", '{');
        put_double(writer, "x", verdict->worst_x);
        put_double(writer, "y", verdict->worst_y);
        put_float(writer, "codes_outside", verdict->worst_excess);
        put_close(writer, '}');
    }
}
