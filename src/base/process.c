#include "base/process.h"

#include "base/os_file.h"
#include "base/os_process.h"
#include "base/text.h"

static const double tidying_seconds = 2;

bool process_launch(const Launch *launch, Process *process, Arena *scratch, Report *report)
{
    int error = os_process_start(launch, process, scratch);
    return !error || os_report(report, launch->script ? "the shell" : launch->arguments[0], "run", error);
}

bool process_start(const char *const *arguments, Process *process, Report *report)
{
    Arena scratch = {0};
    bool started = process_launch(&(Launch){arguments}, process, &scratch, report);
    arena_free(&scratch);
    return started;
}

// False if nothing has come.
static bool collect(Process *process, Text printed[2])
{
    bool has_come = false;
    for (int i = 0; i < 2; i++) {
        char piece[1 << 14];
        size_t count = os_process_read(process, i, piece, sizeof piece);
        if (!count)
            continue;
        Text *text = &printed[i];
        if (text->length > (size_t)2 * PROCESS_KEPT_OUTPUT) {
            memmove(text->data, text->data + PROCESS_KEPT_OUTPUT, text->length - PROCESS_KEPT_OUTPUT);
            text->length -= PROCESS_KEPT_OUTPUT;
        }
        text_add_bytes(text, piece, count);
        has_come = true;
    }
    return has_come;
}

static bool time_is_up(const Process *process, double deadline_ms)
{
    return os_clock_ms() > deadline_ms || (process->cancel && *process->cancel);
}

static void collect_for_a_moment(Process *process, Text printed[2])
{
    if (!collect(process, printed))
        os_process_await(process, 20);
}

// Bounded, since a process may go on printing.
static void collect_backlog(Process *process, Text printed[2])
{
    for (int round = 0; round < 100 && collect(process, printed); round++)
        continue;
}

static ProcessResult finish(Process *process, double seconds, Text printed[2])
{
    os_process_close_input(process);
    double deadline = os_clock_ms() + seconds * 1e3;
    ProcessResult result = {0};
    while (!os_process_has_ended(process) && !(result.timed_out = time_is_up(process, deadline)))
        collect_for_a_moment(process, printed);
    os_process_kill(process, &result);
    collect_backlog(process, printed);
    os_process_close(process);
    result.out = text_string(&printed[0]);
    result.err = text_string(&printed[1]);
    return result;
}

ProcessResult process_wait(Process *process, double seconds, Arena *arena)
{
    return finish(process, seconds, (Text[]){{.arena = arena}, {.arena = arena}});
}

static ProcessResult end_dialogue(Process *process, Text printed[2])
{
    process->cancel = NULL;
    return finish(process, tidying_seconds, printed);
}

ProcessResult process_end(Process *process, Arena *arena)
{
    return end_dialogue(process, (Text[]){{.arena = arena}, {.arena = arena}});
}

// Takes the first whole line that starts with the mark, and all after it, off the text.
static const char *take_answer(Text *out, const char *mark)
{
    for (char *line = out->data, *end; line && (end = memchr(line, '\n', out->length - (size_t)(line - out->data)));
         line = end + 1)
        if (string_starts_with(line, mark)) {
            line[strcspn(line, "\r\n")] = 0;
            const char *answer = arena_printf(out->arena, "%s", line + strlen(mark));
            *line = 0;
            out->length = (size_t)(line - out->data);
            return answer;
        }
    return NULL;
}

ProcessResult process_ask(Process *process, const char *text, const char *mark, double seconds, Arena *arena)
{
    Text printed[2] = {{.arena = arena}, {.arena = arena}};
    double deadline = os_clock_ms() + seconds * 1e3;
    if (text) {
        collect_backlog(process, (Text[]){{.arena = arena}, {.arena = arena}});
        if (!os_process_write(process, text))
            deadline = 0; // it has long stopped reading
    }
    bool ended = false, timed_out = false;
    while (!ended && !(timed_out = time_is_up(process, deadline))) {
        ended = os_process_has_ended(process);
        (ended ? collect_backlog : collect_for_a_moment)(process, printed);
        const char *answer = take_answer(&printed[0], mark);
        if (answer)
            return (ProcessResult){.out = text_string(&printed[0]), .err = text_string(&printed[1]), .answer = answer};
    }
    ProcessResult result = end_dialogue(process, printed);
    result.timed_out = timed_out;
    return result;
}
