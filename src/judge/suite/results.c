#include "judge/suite/results.h"

#include "base/string_map.h"
#include <stdlib.h>

const char *const outcome_names[OUTCOME_COUNT] = {"missing", "broken", "failed", "updated", "skipped", "passed"};

int results_count(const Results *results, Outcome outcome)
{
    int count = 0;
    for (int i = 0; i < results->list.count; i++)
        count += results->list.items[i].outcome == outcome;
    return count;
}

bool results_pass(const Results *results)
{
    for (Outcome outcome = 0; outcome <= OUTCOME_FAILED; outcome++)
        if (results_count(results, outcome))
            return false;
    // One shard may have nothing to judge. The merged run may not.
    return results->shard_count > 1 || results_count(results, OUTCOME_SKIPPED) < results->list.count;
}

const char *results_tally(const Results *results, Arena *arena)
{
    Text tally = {.arena = arena};
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        int count = results_count(results, outcome);
        const char *noun = outcome != OUTCOME_MISSING ? "" : count == 1 ? "shard " : "shards ";
        if (count)
            text_printf(&tally, "%s%d %s%s", tally.length ? ", " : "", count, noun, outcome_names[outcome]);
    }
    if (results_count(results, OUTCOME_SKIPPED) == results->list.count)
        text_add(&tally, tally.length ? ", so nothing was judged" : "nothing to judge");
    return text_string(&tally);
}

static const char *own_title(const Result *result)
{
    return result->cause     ? result->cause
           : result->kind    ? result->kind
           : result->figures ? "no cause was found"
           : result->summary ? result->summary
                             : outcome_names[result->outcome];
}

// `groups` has room for one for each result, so they never move.
static Group *group_for(Groups *groups, StringMap *by_title, Outcome outcome, const char *title, Arena *arena)
{
    const char *key = arena_printf(arena, "%d %s", outcome, title);
    Group *group = string_map_get(by_title, key);
    if (!group) {
        group = &groups->items[groups->count++];
        *group = (Group){outcome, title};
        string_map_put(by_title, key, group, arena);
    }
    return group;
}

static int by_urgency(const void *left, const void *right)
{
    const Group *a = left, *b = right;
    return a->outcome != b->outcome               ? (int)a->outcome - (int)b->outcome
           : a->members.count != b->members.count ? b->members.count - a->members.count
                                                  : strcmp(a->title, b->title);
}

Groups results_grouped(const Results *results, Arena *arena)
{
    Groups causes = {NEW(arena, Group, results->list.count)}, groups = {NEW(arena, Group, results->list.count)};
    StringMap by_cause = {0}, by_title = {0};
    for (const Result *it = results->list.items; it < results->list.items + results->list.count; it++)
        if (it->outcome >= OUTCOME_BROKEN && it->outcome <= OUTCOME_UPDATED) {
            Group *group = group_for(&causes, &by_cause, it->outcome, own_title(it), arena);
            ARRAY_PUSH(arena, &group->members, it);
        }
    for (const Group *cause = causes.items; cause < causes.items + causes.count; cause++) {
        const char *kind = cause->members.count == 1 ? cause->members.items[0]->kind : NULL;
        Group *group = group_for(&groups, &by_title, cause->outcome, kind ? kind : cause->title, arena);
        for (int i = 0; i < cause->members.count; i++)
            ARRAY_PUSH(arena, &group->members, cause->members.items[i]);
    }
    for (Group *group = groups.items; group < groups.items + groups.count; group++)
        group->title = group->members.count == 1 ? own_title(group->members.items[0]) : group->title;
    if (groups.count)
        qsort(groups.items, (size_t)groups.count, sizeof(Group), by_urgency);
    return groups;
}
