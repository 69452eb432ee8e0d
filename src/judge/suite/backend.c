#include "judge/suite/backend.h"

#include "base/parallel.h"
#include "base/shell.h"
#include "json/json.h"
#include "params/param.h"
#include <string.h>

enum { STATUS_SKIP = 77, KEPT_LINES = 12, KEPT_BYTES = 2000 };

// File systems keep time coarsely, and a file server has its own clock.
static const double clock_slack_seconds = 2;

static const char answer_mark[] = "@touchstone ", unsupported[] = "the back end does not support this picture";

static const char *const slot_names[SLOT_COUNT] = {"scene", "out", "time", "pass", "export", "width", "height"};

// The word of a "{word}" at `at`, or NULL.
static const char *braced_word(const char *at, Arena *arena)
{
    int length = *at == '{' ? (int)strspn(at + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
    return length && at[length + 1] == '}' ? arena_printf(arena, "%.*s", length, at + 1) : NULL;
}

bool backend_parse(const char *command, Backend *out, Arena *arena, Report *report)
{
    *out = (Backend){0};
    Text script = {.arena = arena};
    char quote = 0;
    for (const char *at = command; *at;) {
        const char *word = at > command && at[-1] == '$' ? NULL : braced_word(at, arena);
        const char *meant = word ? text_closest(word, slot_names, SLOT_COUNT) : NULL;
        bool unposed = word && strcmp(word, "unposed") == 0;
        Slot slot = unposed ? SLOT_EXPORT : 0;
        while (word && !unposed && slot < SLOT_COUNT && strcmp(word, slot_names[slot]) != 0)
            slot++;
        if (slot == SLOT_EXPORT && out->uses[slot] && out->deforms != unposed)
            return report_error(report, "--backend: {unposed} stands in place of {export}, so use only one of them");
        out->deforms |= unposed;
        if (word && slot < SLOT_COUNT) {
            shell_add_parameter(&script, (int)slot + 1, quote);
            out->uses[slot] = true;
            at += strlen(word) + 2;
        } else if (meant) {
            report_error(report, "--backend: nothing fills in {%s}", word);
            return report_remedy(report, "did you mean {%s}?", meant);
        } else {
            at = shell_copy_next(&script, at, &quote);
        }
    }
    if (quote)
        return report_error(report, "--backend: the command leaves a %c open", quote);
    out->script = text_string(&script);
    return true;
}

static const char *last_lines(const ProcessResult *result, Arena *arena)
{
    const char *printed = *result->err ? result->err : result->out, *end = printed + strlen(printed);
    while (end > printed && strchr("\r\n ", end[-1]))
        end--;
    const char *start = end;
    for (int lines = 0; start > printed && end - start < KEPT_BYTES; start--)
        if (start[-1] == '\n' && ++lines == KEPT_LINES)
            break;
    return start == end ? NULL : arena_printf(arena, "%.*s\n", (int)(end - start), start);
}

static const char *bad_ending(const ProcessResult *result, double seconds, Arena *arena)
{
    int status = result->status;
    const char *crash = shell_crash(result, arena);
    if (result->timed_out)
        return arena_printf(arena, "the back end hung: it timed out after %g s (see --timeout)", seconds);
    if (crash)
        return arena_printf(arena, "the back end crashed with %s", crash);
    if (shell_found_no_program(result))
        return "the back end could not be started";
    if (status == STATUS_SKIP)
        return unsupported;
    return status ? arena_printf(arena, "the back end failed with exit status %d", status) : NULL;
}

static BackendRun not_started(const Report *report, Arena *arena)
{
    return (BackendRun){"the back end could not be started", .output = arena_printf(arena, "%s", report->text)};
}

static BackendRun run_once(const Backend *backend, const char *const values[SLOT_COUNT], double seconds, Arena *arena)
{
    const char *arguments[SLOT_COUNT + 1] = {0};
    for (Slot slot = 0; slot < SLOT_COUNT; slot++)
        arguments[slot] = path_native(values[slot] ? values[slot] : "", arena);
    Process process;
    Report report = {0};
    if (!process_launch(&(Launch){arguments, backend->script}, &process, arena, &report))
        return not_started(&report, arena);
    process.cancel = backend->cancel;
    ProcessResult result = process_wait(&process, seconds, arena);
    return (BackendRun){bad_ending(&result, seconds, arena), result.status == STATUS_SKIP, last_lines(&result, arena)};
}

// A copy is taken out while it draws, so there are as many as there were pictures at once.
typedef struct BackendPool {
    ARRAY(Process) idle;
    const char *temporary; // for their temporary files, since one that is killed cannot tidy up
    Lock lock;
} BackendPool;

// What follows the word, or NULL if the answer is another.
static const char *after_word(const char *answer, const char *word)
{
    size_t length = strlen(word);
    bool matches = answer && strncmp(answer, word, length) == 0 && (!answer[length] || answer[length] == ' ');
    return matches ? answer + length + strspn(answer + length, " ") : NULL;
}

// Ends a copy that did not answer as it should.
static BackendRun give_up(Process *process, const ProcessResult *result, const char *due, double seconds, Arena *arena)
{
    const char *fault = result->status == STATUS_SKIP ? NULL : bad_ending(result, seconds, arena);
    if (result->answer) {
        process_end(process, arena);
        fault = arena_printf(arena, "the back end answered \"%.40s\" in place of %s", result->answer, due);
    }
    return (BackendRun){fault ? fault : arena_printf(arena, "the back end ended without answering %s", due),
                        .output = last_lines(result, arena)};
}

// `device` becomes what it said after "ready".
static BackendRun start_copy(const Backend *backend, double seconds, Process *process, const char **device,
                             Arena *arena)
{
    Report report = {0};
    const Launch launch = {(const char *[]){NULL}, backend->script, .temporary = backend->pool->temporary,
                           .is_dialogue = true};
    if (!process_launch(&launch, process, arena, &report))
        return not_started(&report, arena);
    process->cancel = backend->cancel;
    ProcessResult result = process_ask(process, NULL, answer_mark, seconds, arena);
    *device = after_word(result.answer, "ready");
    return *device ? (BackendRun){0} : give_up(process, &result, "\"@touchstone ready\"", seconds, arena);
}

static void put_back(BackendPool *pool, const Process *process)
{
    lock_take(&pool->lock);
    pool->idle.items[pool->idle.count++] = *process;
    lock_release(&pool->lock);
}

static bool take_idle(BackendPool *pool, Process *process)
{
    lock_take(&pool->lock);
    bool has_one = pool->idle.count > 0;
    if (has_one)
        *process = pool->idle.items[--pool->idle.count];
    lock_release(&pool->lock);
    return has_one;
}

static void end_copies(void *pool)
{
    Arena scratch = {0};
    for (Process process; take_idle(pool, &process);)
        process_end(&process, &scratch);
    arena_free(&scratch);
}

bool backend_start(const char *command, const atomic_bool *cancel, double seconds, Backend *out, Arena *arena,
                   Report *report)
{
    if (!backend_parse(command, out, arena, report))
        return false;
    for (Slot slot = 0; slot < SLOT_COUNT; slot++) {
        if (out->uses[slot]) {
            report_error(report, "--persistent: the command runs once, so nothing fills in {%s}", slot_names[slot]);
            return report_remedy(report, "read \"%s\" from each request on the standard input", slot_names[slot]);
        }
        out->uses[slot] = true;
    }
    out->cancel = cancel;
    out->pool = NEW(arena, BackendPool, 1);
    ARRAY_RESERVE(arena, &out->pool->idle, (size_t)parallel_workers());
    out->pool->temporary = folder_temporary(arena, report);
    if (!out->pool->temporary)
        return false;
    arena_adopt(arena, out->pool, end_copies);

    Process process;
    const char *device = "";
    BackendRun run = start_copy(out, seconds, &process, &device, arena);
    if (run.fault && !*cancel) {
        report_error(report, "%s", run.fault);
        Strings lines = split_list(run.output ? run.output : "", '\n', arena);
        for (int i = 0; i < lines.count; i++)
            if (*lines.items[i])
                report_remedy(report, "%s", lines.items[i]);
    }
    if (run.fault)
        return false;
    put_back(out->pool, &process);
    const char *rest = after_word(device, "unposed");
    out->deforms = rest;
    device = rest ? rest : device;
    if (!*device)
        return true;
    Profile *profile = NEW(arena, Profile, 1);
    out->profile = profile;
    const Json *json = json_parse(bytes_of_string(device), "the back end's profile", arena, report);
    return json && params_read_plain(&profile_table, json, profile, arena, report);
}

// The file need not exist yet.
static const char *whole_path(const char *path, Arena *arena)
{
    return path_join(path_absolute(path_folder(path, arena), arena), path_name(path), arena);
}

static const char *request_line(const char *const values[SLOT_COUNT], Arena *arena)
{
    Text line = {.arena = arena};
    for (Slot slot = 0; slot < SLOT_COUNT; slot++) {
        text_printf(&line, "%s\"%s\": ", slot ? ", " : "{", slot_names[slot]);
        if (slot == SLOT_TIME || slot == SLOT_WIDTH || slot == SLOT_HEIGHT)
            text_add(&line, values[slot]);
        else // it may have moved to another folder
            json_print_string(&line, slot == SLOT_PASS ? values[slot] : whole_path(values[slot], arena));
    }
    text_add(&line, "}\n");
    return text_string(&line);
}

// What lay at {out} before the back end was asked.
typedef struct {
    const char *path;
    uint64_t stamp;
    double clock_ms;
} Before;

static const char *lacks_new_picture(const Backend *backend, Before out)
{
    if (!file_exists(out.path))
        return backend->uses[SLOT_OUT] ? "the back end wrote nothing to {out}"
                                       : "the back end wrote nothing: its command must name {out}";
    double seconds = (os_clock_ms() - out.clock_ms) / 1000;
    if (file_stamp(out.path) == out.stamp || file_age(out.path) > seconds + clock_slack_seconds)
        return "the back end left an old file at {out}: it was written before this run";
    return NULL;
}

// A copy that fails in any way is ended, so that a late answer or file of its cannot be taken for the next picture's.
static BackendRun ask_copy(const Backend *backend, const char *request, Before out, double seconds, Arena *arena)
{
    Process process;
    const char *device;
    BackendRun run = {0};
    if (!take_idle(backend->pool, &process))
        run = start_copy(backend, seconds, &process, &device, arena);
    if (run.fault)
        return run;
    ProcessResult result = process_ask(&process, request, answer_mark, seconds, arena);
    const char *excuse = after_word(result.answer, "skip");
    if (excuse)
        run = (BackendRun){*excuse ? excuse : unsupported, .skipped = true};
    else if (after_word(result.answer, "done"))
        run = (BackendRun){lacks_new_picture(backend, out), .output = last_lines(&result, arena)};
    else
        return give_up(&process, &result, "\"done\" or \"skip\"", seconds, arena);
    if (run.fault && !run.skipped)
        process_end(&process, arena);
    else
        put_back(backend->pool, &process);
    return run;
}

BackendRun backend_run(const Backend *backend, const char *const values[SLOT_COUNT], double seconds, Arena *arena)
{
    Before out = {values[SLOT_OUT], file_stamp(values[SLOT_OUT]), os_clock_ms()};
    if (backend->pool)
        return ask_copy(backend, request_line(values, arena), out, seconds, arena);
    BackendRun run = run_once(backend, values, seconds, arena);
    run.fault = run.fault ? run.fault : lacks_new_picture(backend, out);
    return run;
}
