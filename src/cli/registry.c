#include "cli/registry.h"

#include <assert.h>
#include <string.h>

enum { MAX_COMMANDS = 32 };

static const Command *commands[MAX_COMMANDS + 1];
static int command_count;

static bool comes_before(const Command *a, const Command *b)
{
    return a->group != b->group ? a->group < b->group : strcmp(a->name, b->name) < 0;
}

void command_register(const Command *command)
{
    assert(command_count < MAX_COMMANDS);
    int place = command_count++;
    for (; place > 0 && comes_before(command, commands[place - 1]); place--)
        commands[place] = commands[place - 1];
    commands[place] = command;
}

const Command *const *commands_all(void)
{
    return commands;
}

const Command *command_find(const char *name, Report *report)
{
    const char *names[MAX_COMMANDS];
    for (int i = 0; i < command_count; i++) {
        names[i] = commands[i]->name;
        if (strcmp(name, names[i]) == 0)
            return commands[i];
    }
    report_error(report, "touchstone: unknown command \"%s\"", name);
    const char *closest = text_closest(name, names, command_count);
    if (strchr(name, '.'))
        report_remedy(report, "to draw it: touchstone render %s", name);
    else if (closest)
        report_remedy(report, "did you mean \"%s\"?", closest);
    else
        report_remedy(report, "`touchstone --help` lists the commands");
    return NULL;
}

OptionList command_options(const Command *command, Arena *arena)
{
    OptionList list = {0};
    for (int i = 0; i < command->option_count; i++)
        ARRAY_PUSH(arena, &list, &command->options[i]);
    scene_flags_list(command->takes, &list, arena);
    return list;
}
