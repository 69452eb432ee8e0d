#include "judge/suite/html.h"

#include "base/embedded.h"

void markup_add(Text *page, const char *before, const char *text, const char *after)
{
    if (text) {
        text_add(page, before);
        text_add_markup(page, text);
        text_add(page, after);
    }
}

static const char *embedded(const char *name, Arena *arena)
{
    return (const char *)embedded_find(arena_printf(arena, "judge/suite/report/%s", name))->bytes.data;
}

// The modules as one plain script, which runs where it stands: the list works while the pictures are still being read.
static void add_script(Text *page)
{
    static const char *const modules[] = {"dom.js", "marks.js", "pictures.js", "viewer.js", "list.js", "main.js"};
    text_add(page, "<script>\n\"use strict\";\n{\n");
    for (int i = 0; i < COUNT_OF(modules); i++) {
        Strings lines = split_list(embedded(modules[i], page->arena), '\n', page->arena);
        for (const char **line = lines.items; line < lines.items + lines.count; line++)
            if (!string_starts_with(*line, "import "))
                text_printf(page, "%s\n", *line + (string_starts_with(*line, "export ") ? strlen("export ") : 0));
    }
    text_add(page, "}\n</script>\n");
}

static void add_banner(Text *page, const Results *results)
{
    bool passed = results_pass(results);
    text_printf(page, "<header class=\"banner %s\"><div><p class=\"brand\">touchstone", passed ? "passed" : "failed");
    if (results->shard_count)
        text_printf(page, " · shard %d of %d", results->shard, results->shard_count);
    text_printf(page, "</p><h1>%s</h1></div>", results_tally(results, page->arena));
    markup_add(page, "<p class=\"subject\">", results->subject, "</p>");
    int missing = results_count(results, OUTCOME_MISSING), told = 0;
    for (int i = 0; i < results->list.count; i++)
        if (results->list.items[i].outcome == OUTCOME_MISSING) {
            text_add(page,
                     told++ ? ", " : "<p class=\"notice\" role=\"alert\"><strong>This run is not whole.</strong> ");
            markup_add(page, "", results->list.items[i].name, "");
        }
    if (missing)
        text_printf(page, " left no results, so %s scenes were not judged and are not counted here.</p>",
                    missing == 1 ? "its" : "their");
    text_add(page, "<div class=\"bar\">");
    for (Outcome outcome = OUTCOME_BROKEN; outcome < OUTCOME_COUNT; outcome++)
        if (results_count(results, outcome))
            text_printf(page, "<i class=\"%s\" style=\"flex:%d\"></i>", outcome_names[outcome],
                        results_count(results, outcome));
    text_add(page, "</div></header>\n");
}

static void add_thumbnail(Text *page, const Result *result)
{
    markup_add(page, "<img alt=\"\" loading=\"lazy\" src=\"data:image/jpeg;base64,", result->thumbnail, "\">");
}

// What its summary adds to the group's title.
static const char *row_note(const Result *result, const Group *group, Arena *arena)
{
    if (result->cause && strcmp(result->cause, group->title) != 0)
        return result->cause;
    if (result->outcome == OUTCOME_BROKEN && result->details)
        return arena_printf(arena, "%.*s", (int)strcspn(result->details, "\n"), result->details);
    const char *end = result->summary ? strstr(result->summary, arena_printf(arena, ": %s", group->title)) : NULL;
    return end ? arena_printf(arena, "%.*s", (int)(end - result->summary), result->summary) : result->summary;
}

static void add_row(Text *page, const Result *result, int number, const Group *group)
{
    markup_add(page, "<li data-scene=\"", result->scene, "\">");
    if (result->accept_command) {
        Text word = {.arena = page->arena};
        text_add_shell_word(&word, result->name);
        markup_add(page, "<input type=\"checkbox\" value=\"", word.data, "\"");
        markup_add(page, " aria-label=\"Accept ", result->name, "\">");
    }
    text_printf(page, "<a href=\"#r%d\">", number);
    add_thumbnail(page, result);
    markup_add(page, "<strong>", result->name, "</strong>");
    markup_add(page, "<span>", row_note(result, group, page->arena), "</span>");
    text_add(page, "</a></li>\n");
}

// A slip's name has underscores for spaces.
static const char *title_in_words(const Group *group, Arena *arena)
{
    char *title = arena_printf(arena, "%s", group->title);
    for (char *c = title; *c && !strchr(group->title, ' '); c++)
        *c = *c == '_' ? ' ' : *c;
    return title;
}

static void add_list(Text *page, const Results *results, Groups groups, int rest)
{
    const char *accept_command = NULL;
    text_add(page, "<aside><input id=\"filter\" type=\"search\" placeholder=\"Filter by name, file or cause\" "
                   "aria-label=\"Filter\" autocomplete=\"off\" hidden>\n<nav><p id=\"nothing\" role=\"status\"></p>\n");
    for (const Group *group = groups.items; group < groups.items + groups.count; group++) {
        text_printf(page, "<section class=\"group %s\"><header>", outcome_names[group->outcome]);
        markup_add(page, "<h2>", title_in_words(group, page->arena), "</h2>");
        text_printf(page, "<span class=\"count\">%d</span></header><ul>\n", group->members.count);
        for (int i = 0; i < group->members.count; i++) {
            const Result *result = group->members.items[i];
            accept_command = accept_command ? accept_command : result->accept_command;
            add_row(page, result, (int)(result - results->list.items), group);
        }
        text_add(page, "</ul></section>\n");
    }
    text_add(page, "</nav>");
    if (rest)
        text_printf(page, "<a id=\"to-rest\" class=\"passed\" href=\"#rest\">%s<span class=\"count\">%d</span></a>",
                    results_count(results, OUTCOME_SKIPPED) ? "Passed or skipped" : "Passed", rest);
    text_add(page, "</aside>\n");
    markup_add(page, "<footer id=\"accept\" hidden data-command=\"", accept_command, "\"></footer>\n");
}

// To a browser that runs the script it is only text, which costs next to nothing until it is asked for.
static void add_picture(Text *page, const char *role, const char *png)
{
    if (png)
        text_printf(page, "<noscript class=\"%s\"><img alt=\"%s\"", role, role);
    markup_add(page, " src=\"data:image/png;base64,", png, "\"></noscript>\n");
}

static void add_card(Text *page, const Result *result, int number)
{
    const char *outcome = outcome_names[result->outcome];
    text_printf(page, "<article id=\"r%d\" class=\"card %s\"><header><span class=\"badge\">%s</span>", number, outcome,
                outcome);
    markup_add(page, "<h3>", result->name, "</h3>");
    markup_add(page, "<span class=\"scene\">", result->scene, "</span></header>\n");
    markup_add(page, "<p class=\"summary\">", result->summary, "</p>\n");
    text_printf(page, "<div class=\"pictures\" data-x=\"%d\" data-y=\"%d\">\n", result->worst_x, result->worst_y);
    add_picture(page, "expected", result->expected);
    add_picture(page, "actual", result->actual);
    add_picture(page, "heat", result->heat);
    markup_add(page, "<script class=\"values\" type=\"text/plain\">", result->values, "</script>\n");
    if (result->thumbnail && !result->actual) {
        add_thumbnail(page, result);
        text_add(page, "<p>The report had no room left for this picture. A run with --filter shows it.</p>");
    }
    text_add(page, "</div>\n");
    markup_add(page, "<pre class=\"details\">", result->details, "</pre>\n");
    text_add(page, "<footer>");
    markup_add(page, "<span>", result->figures, "</span>");
    markup_add(page, "<code>", result->next_step, "</code>");
    text_add(page, "</footer></article>\n");
}

static void add_tile(Text *page, const Result *result)
{
    text_printf(page, "<figure class=\"tile %s\"", outcome_names[result->outcome]);
    markup_add(page, " data-scene=\"", result->scene, "\">");
    add_thumbnail(page, result);
    markup_add(page, "<figcaption><h3>", result->name, "</h3>");
    markup_add(page, "<span>", result->summary, "</span>");
    markup_add(page, "<span>", result->details, "</span>");
    markup_add(page, "<span>", result->figures, "</span>");
    text_add(page, "</figcaption></figure>\n");
}

void html_print(Text *page, const Results *results)
{
    Groups groups = results_grouped(results, page->arena);
    text_printf(page,
                "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<title>touchstone: %s</title>\n<style>\n%s</style>\n</head>\n<body>\n",
                results_tally(results, page->arena), embedded("report.css", page->arena));
    add_banner(page, results);
    add_list(page, results, groups, results_count(results, OUTCOME_SKIPPED) + results_count(results, OUTCOME_PASSED));
    text_add(page, "<main>\n");
    add_script(page);
    for (const Group *group = groups.items; group < groups.items + groups.count; group++)
        for (int i = 0; i < group->members.count; i++)
            add_card(page, group->members.items[i], (int)(group->members.items[i] - results->list.items));
    text_add(page, "<section id=\"rest\">\n");
    for (Outcome outcome = OUTCOME_SKIPPED; outcome < OUTCOME_COUNT; outcome++)
        for (int i = 0; i < results->list.count; i++)
            if (results->list.items[i].outcome == outcome)
                add_tile(page, &results->list.items[i]);
    text_add(page, "</section>\n</main>\n</body>\n</html>\n");
}
