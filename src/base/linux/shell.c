#include "base/shell.h"

enum { STATUS_NOT_EXECUTABLE = 126, STATUS_NOT_FOUND = 127, STATUS_SIGNALS = 128, LAST_SIGNAL = 31 };

const char shell_script_extension[] = ".sh";

void text_add_shell_word(Text *text, const char *string)
{
    static const char harmless[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+=.,/:@%";
    const char *quote = *string && !string[strspn(string, harmless)] ? "" : "'";
    text_add(text, quote);
    for (; *string; string++)
        text_add_bytes(text, *string == '\'' ? "'\\''" : string, *string == '\'' ? 4 : 1);
    text_add(text, quote);
}

const char *shell_copy_next(Text *script, const char *at, char *quote)
{
    size_t length = *at == '\\' && at[1] && *quote != '\'' ? 2 : 1;
    if (*at == *quote || (!*quote && strchr("'\"", *at)))
        *quote = (char)(*quote ? 0 : *at);
    text_add_bytes(script, at, length);
    return at + length;
}

void shell_add_parameter(Text *script, int number, char quote)
{
    const char mark[] = {quote, 0};
    text_printf(script, "%s\"$%d\"%s", mark, number, mark);
}

void shell_add_script(Text *command, const char *stem)
{
    text_add(command, "exec sh ");
    text_add_shell_word(command, arena_printf(command->arena, "%s%s", stem, shell_script_extension));
}

bool shell_found_no_program(const ProcessResult *result)
{
    return result->status == STATUS_NOT_FOUND || result->status == STATUS_NOT_EXECUTABLE;
}

const char *shell_crash(const ProcessResult *result, Arena *arena)
{
    int signal = result->signal;
    if (result->status > STATUS_SIGNALS && result->status <= STATUS_SIGNALS + LAST_SIGNAL) // that of the shell's child
        signal = result->status - STATUS_SIGNALS;
    return signal ? arena_printf(arena, "signal %d (%s)", signal, strsignal(signal)) : NULL;
}
