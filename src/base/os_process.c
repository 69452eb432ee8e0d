#include "base/process.h"

#include "base/os_error.h"
#include "base/text.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// The child's pipes. The last closes unwritten when the program starts, or else carries the error number.
enum { PIPE_OUT, PIPE_ERR, PIPE_IN, PIPE_START, PIPE_COUNT };

static const double tidying_seconds = 2;

static _Noreturn void become(const char *const *arguments, int pipes[PIPE_COUNT][2], bool has_input)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(pipes[PIPE_OUT][1], STDOUT_FILENO);
    dup2(pipes[PIPE_ERR][1], STDERR_FILENO);
    dup2(has_input ? pipes[PIPE_IN][0] : open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    execvp(arguments[0], (char *const *)arguments);
    int error = errno;
    _exit(write(pipes[PIPE_START][1], &error, sizeof error) < 0 ? 126 : 127);
}

static void close_pipes(int pipes[2])
{
    for (int i = 0; i < 2; i++) {
        if (pipes[i] >= 0)
            close(pipes[i]);
        pipes[i] = -1;
    }
}

static bool start(const char *const *arguments, bool has_input, Process *process, Report *report)
{
    int pipes[PIPE_COUNT][2], made = 0;
    while (made < PIPE_COUNT && pipe2(pipes[made], O_CLOEXEC) == 0)
        made++;
    pid_t id = made == PIPE_COUNT ? fork() : -1;
    if (id == 0)
        become(arguments, pipes, has_input);
    int error = id < 0 ? errno : 0;
    for (int i = 0; i < made; i++)
        if (i != PIPE_IN) {
            close(pipes[i][1]);
            pipes[i][1] = -1;
        }
    if (id > 0 && TEMP_FAILURE_RETRY(read(pipes[PIPE_START][0], &error, sizeof error)) <= 0) {
        close(pipes[PIPE_START][0]);
        // We keep both ends of its input, so that writing to a dead process raises no signal.
        *process = (Process){id, {pipes[PIPE_OUT][0], pipes[PIPE_ERR][0]}, {pipes[PIPE_IN][0], pipes[PIPE_IN][1]}};
        fcntl(process->input[1], F_SETFL, O_NONBLOCK);
        return true;
    }
    if (id > 0)
        waitpid(id, NULL, 0);
    for (int i = 0; i < made; i++)
        close_pipes(pipes[i]);
    return os_report(report, arguments[0], "run", error);
}

bool process_start(const char *const *arguments, Process *process, Report *report)
{
    return start(arguments, false, process, report);
}

bool process_start_dialogue(const char *const *arguments, Process *process, Report *report)
{
    return start(arguments, true, process, report);
}

const char *process_own_program(Arena *arena)
{
    return path_absolute("/proc/self/exe", arena);
}

void process_limit_memory(const Process *process, size_t bytes)
{
    prlimit(process->id, RLIMIT_AS, &(struct rlimit){bytes, bytes}, NULL);
}

// Reads what has come, and closes the pipes that have ended. False if nothing happened within the time.
static bool collect(Process *process, Text printed[2], int wait_ms)
{
    struct pollfd pipes[2] = {{process->pipes[0], POLLIN}, {process->pipes[1], POLLIN}};
    if (poll(pipes, 2, wait_ms) <= 0)
        return false;
    for (int i = 0; i < 2; i++) {
        if (!pipes[i].revents)
            continue;
        char piece[1 << 14];
        ssize_t count = TEMP_FAILURE_RETRY(read(pipes[i].fd, piece, sizeof piece));
        if (count <= 0) {
            close(pipes[i].fd);
            process->pipes[i] = -1;
            continue;
        }
        Text *text = &printed[i];
        if (text->length > (size_t)2 * PROCESS_KEPT_OUTPUT) {
            memmove(text->data, text->data + PROCESS_KEPT_OUTPUT, text->length - PROCESS_KEPT_OUTPUT);
            text->length -= PROCESS_KEPT_OUTPUT;
        }
        text_add_bytes(text, piece, (size_t)count);
    }
    return true;
}

// Does not reap it, so that its group's number stays its own until the group is killed.
static bool has_ended(const Process *process)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

static bool time_is_up(const Process *process, double deadline_ms)
{
    return os_clock_ms() > deadline_ms || (process->cancel && *process->cancel);
}

static void collect_for_a_moment(Process *process, Text printed[2])
{
    collect(process, printed, process->pipes[0] < 0 && process->pipes[1] < 0 ? 1 : 20);
}

// Bounded, since a process may go on printing.
static void collect_backlog(Process *process, Text printed[2])
{
    for (int round = 0; round < 100 && collect(process, printed, 0); round++)
        continue;
}

static ProcessResult finish(Process *process, double seconds, Text printed[2])
{
    close_pipes(process->input);
    double deadline = os_clock_ms() + seconds * 1e3;
    bool timed_out = false;
    while (!has_ended(process) && !(timed_out = time_is_up(process, deadline)))
        collect_for_a_moment(process, printed);
    kill(-process->id, SIGKILL);
    int status = 0;
    bool reaped = TEMP_FAILURE_RETRY(waitpid(process->id, &status, 0)) > 0;
    collect_backlog(process, printed);
    close_pipes(process->pipes);
    return (ProcessResult){.status = reaped && WIFEXITED(status) ? WEXITSTATUS(status) : -1,
                           .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
                           .timed_out = timed_out,
                           .out = text_string(&printed[0]),
                           .err = text_string(&printed[1])};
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
        if (write(process->input[1], text, strlen(text)) != (ssize_t)strlen(text))
            deadline = 0; // it has long stopped reading
    }
    bool ended = false, timed_out = false;
    while (!ended && !(timed_out = time_is_up(process, deadline))) {
        ended = has_ended(process);
        (ended ? collect_backlog : collect_for_a_moment)(process, printed);
        const char *answer = take_answer(&printed[0], mark);
        if (answer)
            return (ProcessResult){.out = text_string(&printed[0]), .err = text_string(&printed[1]), .answer = answer};
    }
    ProcessResult result = end_dialogue(process, printed);
    result.timed_out = timed_out;
    return result;
}
