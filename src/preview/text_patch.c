#include "preview/text_patch.h"

#include "base/string_map.h"
#include "json/edit.h"
#include "json/scan.h"
#include "load/overrides.h"
#include <string.h>

// The text is passed over once, each part being copied or dropped.
typedef struct {
    const char *done; // all before it has been dealt with
    const char *newline;
    Text out;
} Patch;

static const char *comment_end(const char *c)
{
    return c[0] != '/' ? c : c[1] == '/' ? c + strcspn(c, "\r\n") : strstr(c + 2, "*/") + 2;
}

static const char *after_blank(const char *c)
{
    for (c = json_after_spaces(c); *c == '/';)
        c = json_after_spaces(comment_end(c));
    return c;
}

static const char *token_end(const char *c)
{
    if (*c == '"') {
        for (c++; *c != '"';)
            c += *c == '\\' ? 2 : 1;
        return c + 1;
    }
    if (*c == '/')
        return comment_end(c);
    if (json_is_space(*c) || strchr("{}[]:,", *c))
        return c + 1;
    while (*c && !json_is_space(*c) && !strchr("}],/", *c))
        c++;
    return c;
}

static const char *value_end(const char *c)
{
    int depth = 0;
    do {
        depth += (*c == '{' || *c == '[') - (*c == '}' || *c == ']');
        c = token_end(c);
    } while (depth);
    return c;
}

static bool is_line_break(char c)
{
    return c == '\n' || c == '\r';
}

// Something other than a space always comes before `c`.
static const char *before_spaces(const char *c)
{
    while (c[-1] == ' ' || c[-1] == '\t')
        c--;
    return c;
}

static const char *after_spaces(const char *c)
{
    return c + strspn(c, " \t");
}

static void copy_to(Patch *patch, const char *end)
{
    if (end > patch->done) {
        text_add_bytes(&patch->out, patch->done, (size_t)(end - patch->done));
        patch->done = end;
    }
}

// Comments in what is dropped are kept.
static void drop(Patch *patch, const char *start, const char *end)
{
    copy_to(patch, start);
    for (const char *c = patch->done; c < end; c = token_end(c)) {
        if (*c == '/') {
            text_add_bytes(&patch->out, c, (size_t)(comment_end(c) - c));
            text_add(&patch->out, c[1] == '/' ? patch->newline : " ");
        }
    }
    patch->done = end;
}

// One item of a list, or one member of an object.
typedef struct {
    const char *start, *value, *end;
    const char *comma; // or NULL
    const Json *after; // NULL if it goes
    JsonItems ahead;   // new items that go before it
} Span;

// `c` is past the bracket or the last comma.
static Span span_at(const char *c, bool has_key)
{
    Span span = {after_blank(c)};
    span.value = has_key ? after_blank(after_blank(token_end(span.start)) + 1) : span.start;
    span.end = value_end(span.value);
    span.comma = *after_blank(span.end) == ',' ? after_blank(span.end) : NULL;
    return span;
}

static const char *span_end(const Span *span)
{
    return span->comma ? span->comma + 1 : span->end;
}

static void remove_member(Patch *patch, const Span *span)
{
    const char *start = before_spaces(span->start), *end = after_spaces(span_end(span));
    if (is_line_break(start[-1]) && is_line_break(*end))
        drop(patch, start, end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1));
    else if (span->comma || is_line_break(start[-1]))
        drop(patch, span->start, end);
    else
        drop(patch, start, span->end);
}

// Each on a line of its own if `last` is, and else on its line. `last` is NULL if no member stays.
static void add_members(Patch *patch, const JsonItems *added, const Span *last, bool trailing_comma)
{
    const char *lead = last ? " " : "";
    if (last && is_line_break(before_spaces(last->start)[-1])) {
        const char *indent = before_spaces(last->start), *line_end = comment_end(after_spaces(patch->done));
        if (is_line_break(*line_end)) {
            copy_to(patch, line_end);
            lead = arena_printf(patch->out.arena, "%s%.*s", patch->newline, (int)(last->start - indent), indent);
        }
    }
    for (int i = 0; i < added->count; i++) {
        text_add(&patch->out, i && !*lead ? " " : lead);
        if (added->items[i].key) {
            json_print_string(&patch->out, added->items[i].key);
            text_add(&patch->out, ": ");
        }
        json_print(&patch->out, &added->items[i]);
        text_add(&patch->out, i + 1 < added->count || trailing_comma ? "," : "");
    }
}

static void add_ahead(Patch *patch, const Span *span)
{
    const char *indent = before_spaces(span->start);
    for (int i = 0; i < span->ahead.count; i++) {
        copy_to(patch, span->start);
        json_print(&patch->out, &span->ahead.items[i]);
        if (is_line_break(indent[-1]))
            text_printf(&patch->out, ",%s%.*s", patch->newline, (int)(span->start - indent), indent);
        else
            text_add(&patch->out, ", ");
    }
}

// Both say what becomes of each span, and return the new items that go last.
static JsonItems match_members(Span *spans, const Json *before, const Json *after, Arena *arena)
{
    StringMap places = {0};
    for (int i = 0; i < before->count; i++)
        string_map_put(&places, before->items[i].key, &spans[i], arena);
    JsonItems added = {0};
    for (const Json *member = after->items; member < after->items + after->count; member++) {
        Span *span = string_map_get(&places, member->key);
        if (span)
            span->after = member;
        else
            ARRAY_PUSH(arena, &added, *member);
    }
    return added;
}

// What no override has replaced still knows its place in the file.
static bool is_same_item(const Json *old, const Json *new)
{
    if (!json_is_overridden(new) && new->parent == old->parent)
        return new->index == old->index;
    const Json *old_name = json_member(old, "name"), *new_name = json_member(new, "name");
    return old_name && new_name ? json_hash(0, old_name) == json_hash(0, new_name)
                                : json_hash(0, old) == json_hash(0, new);
}

static bool comes_later(const Json *item, const Json *list, int from, bool is_old)
{
    for (const Json *other = list->items + from; other < list->items + list->count; other++)
        if (is_old ? is_same_item(item, other) : is_same_item(other, item))
            return true;
    return false;
}

static JsonItems match_items(Span *spans, const Json *before, const Json *after, Arena *arena)
{
    JsonItems added = {0};
    for (int i = 0, k = 0; k < after->count;) {
        const Json *old = before->items + i, *new = after->items + k;
        bool is_same = i < before->count && is_same_item(old, new);
        if (i == before->count || (!is_same && comes_later(old, after, k + 1, true))) {
            ARRAY_PUSH(arena, &added, *new);
            k++;
        } else if (!is_same && comes_later(new, before, i + 1, false)) {
            i++;
        } else {
            spans[i].after = &after->items[k++];
            spans[i++].ahead = added;
            added = (JsonItems){0};
        }
    }
    return added;
}

static void patch_value(Patch *patch, const char *at, const Json *before, const Json *after);

// An object, or a list of more than numbers.
static void patch_container(Patch *patch, const char *brace, const Json *before, const Json *after)
{
    Arena *arena = patch->out.arena;
    bool is_object = before->type == JSON_OBJECT;
    Span *spans = NEW(arena, Span, before->count + 1), *last = NULL;
    for (int i = 0; i < before->count; i++)
        spans[i] = span_at(i ? spans[i - 1].comma + 1 : brace + 1, is_object);
    JsonItems added = (is_object ? match_members : match_items)(spans, before, after, arena);
    for (int i = 0; i < before->count; i++)
        last = spans[i].after ? &spans[i] : last;

    bool trailing_comma = before->count && spans[before->count - 1].comma;
    copy_to(patch, brace + 1);
    if (!last)
        add_members(patch, &added, NULL, false);
    for (int i = 0; i < before->count; i++) {
        if (!spans[i].after) {
            remove_member(patch, &spans[i]);
            continue;
        }
        add_ahead(patch, &spans[i]);
        patch_value(patch, spans[i].value, &before->items[i], spans[i].after);
        if (&spans[i] != last)
            continue;
        bool needs_comma = added.count || trailing_comma;
        if (last->comma && !needs_comma)
            drop(patch, last->comma, last->comma + 1);
        copy_to(patch, span_end(last));
        text_add(&patch->out, needs_comma && !last->comma ? "," : "");
        if (added.count)
            add_members(patch, &added, last, trailing_comma);
    }
}

static void patch_list(Patch *patch, const char *bracket, const Json *before, const Json *after)
{
    Span span = {.comma = bracket};
    for (int i = 0; i < before->count; i++) {
        Json old = json_item(before, i), new = json_item(after, i);
        span = span_at(span.comma + 1, false);
        patch_value(patch, span.value, &old, &new);
    }
}

static void patch_value(Patch *patch, const char *at, const Json *before, const Json *after)
{
    if (json_hash(0, before) == json_hash(0, after))
        return;
    if (before->type == after->type && (before->type == JSON_OBJECT || before->type == JSON_LIST)) {
        patch_container(patch, at, before, after);
    } else if (json_is_list(before) && json_is_list(after) && before->count == after->count) {
        patch_list(patch, at, before, after);
    } else {
        drop(patch, at, value_end(at));
        json_print(&patch->out, after);
    }
}

Bytes text_patch(Bytes text, const Json *before, const Json *after, Arena *arena)
{
    const char *start = (const char *)text.data;
    Patch patch = {start, strstr(start, "\r\n") ? "\r\n" : "\n", {arena}};
    patch_value(&patch, after_blank(start + (string_starts_with(start, "\xef\xbb\xbf") ? 3 : 0)), before, after);
    copy_to(&patch, start + text.size);
    return text_bytes(&patch.out);
}
