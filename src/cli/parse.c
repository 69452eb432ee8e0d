// Reading a command's arguments by its table.
#include "cli/registry.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

static bool read_int(const Option *option, const char *text, int *out, Report *report)
{
    bool bounded = option->least != option->most;
    return parse_int(text, option->name, bounded ? (int)option->least : INT_MIN, bounded ? (int)option->most : INT_MAX,
                     out, report);
}

static bool read_number(const Option *option, const char *text, Report *report)
{
    double *number = option->target;
    if (!parse_number(text, option->name, number, report))
        return false;
    if (option->least == option->most || (*number >= option->least && *number <= option->most))
        return true;
    return report_error(report, "%s: must be from %g to %g, but is %s", option->name, option->least, option->most,
                        text);
}

static bool read_size(const Option *option, const char *text, const Call *call)
{
    Size *size = option->target;
    Strings sides = split_list(text, strchr(text, 'X') ? 'X' : 'x', call->arena);
    if (sides.count != 2)
        return report_error(call->report, "%s: must be a width and a height, such as 1280x720, but is \"%s\"",
                            option->name, text);
    return read_int(option, sides.items[0], &size->width, call->report) &&
           read_int(option, sides.items[1], &size->height, call->report);
}

static bool read_shard(const Option *option, const char *text, const Call *call)
{
    Shard *shard = option->target;
    Strings parts = split_list(text, '/', call->arena);
    if (parts.count != 2)
        report_error(call->report, "%s: must be K/N, but is \"%s\"", option->name, text);
    else if (parse_int(parts.items[1], option->name, 1, INT_MAX, &shard->count, call->report) &&
             parse_int(parts.items[0], option->name, 1, shard->count, &shard->number, call->report))
        return true;
    return report_remedy(call->report, "three shares are 1/3, 2/3 and 3/3");
}

static bool check_choices(const Option *option, const char *text, const Call *call)
{
    Strings names = option->choices ? split_list(text, ',', call->arena) : (Strings){0};
    for (int i = 0, index; i < names.count; i++)
        if (!parse_choice(names.items[i], option->name, option->choices, &index, call->report))
            return false;
    return true;
}

static bool read_value(const Option *option, const char *text, bool is_repeated, const Call *call)
{
    switch (option->kind) {
    case OPTION_SWITCH:
        *(bool *)option->target = true;
        return true;
    case OPTION_INT:
        return option->choices ? parse_choice(text, option->name, option->choices, option->target, call->report)
                               : read_int(option, text, option->target, call->report);
    case OPTION_NUMBER:
        return read_number(option, text, call->report);
    case OPTION_STRING:
        if (is_repeated && option->choices)
            text = arena_printf(call->arena, "%s,%s", *(const char **)option->target, text);
        *(const char **)option->target = text;
        return check_choices(option, text, call);
    case OPTION_STRINGS:
        ARRAY_PUSH(call->arena, (Strings *)option->target, text);
        return check_choices(option, text, call);
    case OPTION_SIZE:
        return read_size(option, text, call);
    case OPTION_SHARD:
        return read_shard(option, text, call);
    }
    return false;
}

// The option's place in the list, or -1 after an error.
static int find_option(const Command *command, OptionList options, const char *name, const Call *call)
{
    const char **names = NEW(call->arena, const char *, options.count);
    for (int i = 0; i < options.count; i++) {
        if (strcmp(name, options.items[i]->name) == 0 || (name[1] == options.items[i]->letter && !name[2]))
            return i;
        names[i] = options.items[i]->name + 2;
    }
    report_error(call->report, "touchstone %s: unknown option %s", command->name, name);
    const char *closest = text_closest(name + strspn(name, "-"), names, options.count);
    if (closest)
        report_remedy(call->report, "did you mean --%s?", closest);
    else
        report_remedy(call->report, "`touchstone %s --help` lists the options", command->name);
    return -1;
}

static bool suggest_example(const Command *command, Report *report)
{
    return command->examples && report_remedy(report, "for example: touchstone %s", command->examples[0]);
}

static bool check_operands(const Command *command, const Call *call)
{
    Strings wanted =
        command->operands && *command->operands ? split_list(command->operands, ' ', call->arena) : (Strings){0};
    int given = call->operands.count;
    for (int i = 0, needed = 0; i < wanted.count; i++) {
        const char *name = wanted.items[i];
        if (name[0] != '[' && ++needed > given) {
            report_error(call->report, "touchstone %s: %.*s is missing", command->name, (int)strcspn(name, "."), name);
            return suggest_example(command, call->report);
        }
    }
    if (given > wanted.count && !(wanted.count && strstr(command->operands, "..."))) {
        report_error(call->report, "touchstone %s: did not expect \"%s\"", command->name,
                     call->operands.items[wanted.count]);
        return suggest_example(command, call->report);
    }
    return true;
}

static bool looks_like_option(const char *argument)
{
    return argument[0] == '-' && (argument[1] == '-' || isalpha((unsigned char)argument[1]));
}

// Moves `rest` past the option's value, if that is an argument of its own.
static bool read_option(const Command *command, OptionList options, const char *argument, const char *const **rest,
                        bool *given, const Call *call)
{
    int name_length = (int)strcspn(argument, "=");
    int index = find_option(command, options, arena_printf(call->arena, "%.*s", name_length, argument), call);
    if (index < 0)
        return false;
    const Option *option = options.items[index];
    const char *value = argument[name_length] ? argument + name_length + 1 : NULL;
    if (option->kind == OPTION_SWITCH && value)
        return report_error(call->report, "%s: takes no value", option->name);
    if (option->kind != OPTION_SWITCH && !value && **rest && strncmp(**rest, "--", 2) != 0)
        value = *(*rest)++;
    if (option->kind != OPTION_SWITCH && !(value && *value))
        return report_error(call->report, "%s: needs a value: %s %s", option->name, option->name, option->value);
    bool is_repeated = given[index];
    given[index] = true;
    return read_value(option, value, is_repeated, call);
}

// The shells of Windows leave wildcards to the program.
static void add_operand(const char *argument, Call *call)
{
    Strings paths = path_matches(argument, call->arena);
    for (int i = 0; i < paths.count; i++)
        ARRAY_PUSH(call->arena, &call->operands, paths.items[i]);
}

bool command_parse(const Command *command, const char *const *arguments, Call *call)
{
    OptionList options = command_options(command, call->arena);
    bool *given = NEW(call->arena, bool, options.count), options_ended = false, are_right = true;
    // Only the first mistake is told, since it may cause others. The options after it are read for discard_results.
    const Call unheard = {.arena = call->arena, .report = NEW(call->arena, Report, 1)};
    for (const char *argument; (argument = *arguments++);) {
        if (options_ended || !looks_like_option(argument))
            add_operand(argument, call);
        else if (!(options_ended = strcmp(argument, "--") == 0))
            are_right &= read_option(command, options, argument, &arguments, given, are_right ? call : &unheard);
    }
    if (!are_right || !check_operands(command, call))
        return false;
    for (int i = 0; i < options.count; i++) {
        const Option *option = options.items[i];
        if (option->required && !given[i]) {
            report_error(call->report, "touchstone %s: %s %s is missing", command->name, option->name, option->value);
            return suggest_example(command, call->report);
        }
    }
    scene_flags_apply(call);
    return true;
}
