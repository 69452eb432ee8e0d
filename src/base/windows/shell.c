// Between quotation marks cmd.exe acts on nothing but %variables%. So a value stays text if it is quoted, and each % of
// it is followed by a variable that comes to nothing, which keeps it from starting another.
#include "base/shell.h"

#include "base/windows/quoting.h"

enum { STATUS_NOT_FOUND = 9009 };

// In a script, each is followed by a parameter's digit.
enum { MARK_OF_WORD = 1, MARK_IN_QUOTES = 2 };

const char shell_script_extension[] = ".cmd";

static void add_between_marks(Text *line, const char *argument, bool is_for_shell)
{
    for (const char *c = argument;; c++) {
        size_t slashes = strspn(c, "\\");
        text_add_bytes(line, c, slashes);
        c += slashes;
        if (!*c || *c == '"') // backslashes count double before a quotation mark
            text_add_bytes(line, c - slashes, slashes);
        if (!*c)
            break;
        if (*c == '"')
            text_add(line, is_for_shell ? "\"\"" : "\\\""); // cmd.exe knows no backslash, and must stay between marks
        else if (*c == '%' && is_for_shell)
            text_add(line, "%%cd:~,%");
        else
            text_add_bytes(line, c, 1);
    }
}

static void add_quoted(Text *line, const char *argument, bool is_for_shell)
{
    static const char harmless[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+./\\:@";
    if (*argument && !argument[strspn(argument, harmless)]) {
        text_add(line, argument);
        return;
    }
    text_add(line, "\"");
    add_between_marks(line, argument, is_for_shell);
    text_add(line, "\"");
}

void text_add_argument(Text *line, const char *argument)
{
    add_quoted(line, argument, false);
}

void text_add_shell_word(Text *text, const char *string)
{
    add_quoted(text, string, true);
}

const char *shell_copy_next(Text *script, const char *at, char *quote)
{
    size_t length = *at == '^' && at[1] && !*quote ? 2 : 1;
    if (*at == '"')
        *quote = *quote ? 0 : '"';
    text_add_bytes(script, at, length);
    return at + length;
}

void shell_add_parameter(Text *script, int number, char quote)
{
    text_printf(script, "%c%d", quote ? MARK_IN_QUOTES : MARK_OF_WORD, number);
}

void text_add_script(Text *line, const char *script, const char *const *arguments)
{
    int count = 0;
    while (arguments[count])
        count++;
    for (const char *c = script; *c; c++) {
        if ((*c != MARK_OF_WORD && *c != MARK_IN_QUOTES) || c[1] < '1' || c[1] > '0' + count) {
            text_add_bytes(line, c, 1);
            continue;
        }
        (*c == MARK_OF_WORD ? add_quoted : add_between_marks)(line, arguments[c[1] - '1'], true);
        c++;
    }
}

void shell_add_script(Text *command, const char *stem)
{
    Arena *arena = command->arena;
    text_add_shell_word(command, path_native(arena_printf(arena, "%s%s", stem, shell_script_extension), arena));
}

// Outside a batch file cmd.exe exits with 1, and only its message tells.
bool shell_found_no_program(const ProcessResult *result)
{
    return result->status == STATUS_NOT_FOUND ||
           (result->status == 1 && strstr(result->err, "is not recognized as an internal or external command"));
}

const char *shell_crash(const ProcessResult *result, Arena *arena)
{
    static const struct {
        uint32_t code;
        const char *meaning;
    } known[] = {{0x80000003, " (breakpoint)"},          {0xc0000005, " (access violation)"},
                 {0xc000001d, " (illegal instruction)"}, {0xc0000094, " (division by zero)"},
                 {0xc00000fd, " (stack overflow)"},      {0xc0000135, " (a DLL is missing)"},
                 {0xc0000374, " (heap corruption)"},     {0xc0000409, " (abort)"}};
    const char *meaning = "";
    for (int i = 0; i < COUNT_OF(known); i++)
        meaning = known[i].code == (uint32_t)result->signal ? known[i].meaning : meaning;
    return result->signal ? arena_printf(arena, "exception 0x%08X%s", (unsigned)result->signal, meaning) : NULL;
}
