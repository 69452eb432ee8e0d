#include "base/guard.h"
#include "base/terminal.h"
#include "base/version.h"
#include "cli/help.h"
#include "program/run/native.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *const *arguments;
    Call call;
    Status status;
    bool is_from_desktop; // as far as its arguments tell
} Program;

void print_in_color(FILE *to, TextColor color, const char *text)
{
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    if (os_is_terminal(to) && !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0))
        fprintf(to, "\033[%dm%s\033[0m", color, text);
    else
        fputs(text, to);
}

void report_print(Report *report)
{
    static const char warning[] = "warning:";
    fflush(stdout);
    for (const char *line = report->text; *line;) {
        if (string_starts_with(line, warning)) {
            print_in_color(stderr, TEXT_YELLOW, warning);
            line += strlen(warning);
        }
        size_t length = strcspn(line, "\n");
        length += line[length] != 0;
        fprintf(stderr, "%.*s", (int)length, line);
        line += length;
    }
    report->text[0] = 0;
    report->length = 0;
}

void print_lines(FILE *to, const char *indent, const char *text)
{
    for (const char *c = text; c && *c; c++) {
        if (c == text || c[-1] == '\n')
            (void)fputs(indent, to);
        int length = 1; // a console must get all the bytes of a character at once
        while (length < 4 && (c[length] & 0xc0) == 0x80)
            length++;
        bool is_control = ((unsigned char)*c < ' ' && *c != '\n' && *c != '\t') || *c == 127;
        fprintf(to, "%c%.*s", is_control ? '?' : *c, length - 1, c + 1);
        c += length - 1;
    }
}

static bool asks_for_help(const char *const *arguments)
{
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++)
        if (strcmp(*arguments, "--help") == 0 || strcmp(*arguments, "-h") == 0)
            return true;
    return false;
}

// A file that is dropped on the program opens in the preview.
static void take_dropped_file(Program *program)
{
    const char *first = program->arguments[0];
    program->is_from_desktop = !first || (os_passes_dropped_files && strchr(first, '.') && file_exists(first));
    if (!first || !program->is_from_desktop)
        return;
    Strings arguments = split_list("preview --open", ' ', program->call.arena);
    for (int i = 0; i == 0 || program->arguments[i - 1]; i++)
        ARRAY_PUSH(program->call.arena, &arguments, program->arguments[i]);
    program->arguments = arguments.items;
}

static void run(void *context)
{
    Program *program = context;
    take_dropped_file(program);
    const char *name = program->arguments[0];
    Call *call = &program->call;
    if (!name || (name[0] == '-' && asks_for_help(program->arguments))) {
        help_print_overview();
        program->status = name ? STATUS_OK : STATUS_BAD_INPUT;
        return;
    }
    if (strcmp(name, "--version") == 0) {
        puts("touchstone " TOUCHSTONE_VERSION);
        return;
    }
    const Command *command = command_find(name, call->report);
    if (!command)
        return;
    if (asks_for_help(program->arguments)) {
        help_print_command(command, call->arena);
        return;
    }
    bool is_ready = command_parse(command, program->arguments + 1, call);
    is_ready &= !command->discard_results || command->discard_results(call);
    if (is_ready && isa_choose_from_environment(call->report) &&
        native_choose_from_environment(SHADERS_AUTOMATIC, call->report))
        program->status = command->run(call);
}

static bool ended_in_order;

// OpenMP exits with 1 when it cannot start a thread, and that would read as "the pictures differ".
static void correct_exit_status(void)
{
    if (!ended_in_order)
        _Exit(STATUS_SYSTEM);
}

int main(int argc, char **argv)
{
    static Arena arena;
    static Report report;
    atexit(correct_exit_status);
    Program program = {os_program_begin(argc, argv), {.arena = &arena, .report = &report}};
    guard_run(run, &program, &report);
    if (fflush(stdout) != 0 || ferror(stdout))
        report_failure(&report, "standard output: cannot write: %s", strerror(errno));
    report_print(&report);
    arena_free(&arena);
    os_end_if_interrupted();
    if (program.is_from_desktop)
        os_keep_window_open();
    ended_in_order = true;
    return (int)(report.status > program.status ? report.status : program.status);
}
