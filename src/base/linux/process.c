#include "base/os_process.h"

#include "base/text.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// The child's pipes. The last closes unwritten when the program starts, or else carries the error number.
enum { PIPE_OUT, PIPE_ERR, PIPE_IN, PIPE_START, PIPE_COUNT };

static Strings arguments_of(const Launch *launch, Arena *arena)
{
    const char *const shell[] = {"/bin/sh", "-c", launch->script, "sh"};
    Strings arguments = {0};
    for (int i = 0; launch->script && i < COUNT_OF(shell); i++)
        ARRAY_PUSH(arena, &arguments, shell[i]);
    for (int i = 0; i == 0 || launch->arguments[i - 1]; i++)
        ARRAY_PUSH(arena, &arguments, launch->arguments[i]);
    return arguments;
}

static Strings environment_of(const Launch *launch, Arena *arena)
{
    Strings variables = {0};
    for (char **each = environ; each && *each; each++)
        if (!launch->temporary || !string_starts_with(*each, "TMPDIR="))
            ARRAY_PUSH(arena, &variables, *each);
    if (launch->temporary)
        ARRAY_PUSH(arena, &variables, arena_printf(arena, "TMPDIR=%s", launch->temporary));
    ARRAY_PUSH(arena, &variables, NULL);
    return variables;
}

static _Noreturn void become(const Launch *launch, Strings arguments, Strings environment, int pipes[PIPE_COUNT][2])
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(pipes[PIPE_OUT][1], STDOUT_FILENO);
    dup2(pipes[PIPE_ERR][1], STDERR_FILENO);
    dup2(launch->is_dialogue ? pipes[PIPE_IN][0] : open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    if (!launch->folder || chdir(launch->folder) == 0)
        execvpe(arguments.items[0], (char *const *)arguments.items, (char *const *)environment.items);
    int error = errno;
    _exit(write(pipes[PIPE_START][1], &error, sizeof error) < 0 ? 126 : 127);
}

static void close_end(intptr_t *end)
{
    if (*end >= 0)
        close((int)*end);
    *end = -1;
}

int os_process_start(const Launch *launch, Process *process, Arena *scratch)
{
    Strings arguments = arguments_of(launch, scratch), environment = environment_of(launch, scratch);
    int pipes[PIPE_COUNT][2], made = 0;
    while (made < PIPE_COUNT && pipe2(pipes[made], O_CLOEXEC) == 0)
        made++;
    pid_t id = made == PIPE_COUNT ? fork() : -1;
    if (id == 0)
        become(launch, arguments, environment, pipes);
    int error = id < 0 ? errno : 0;
    for (int i = 0; i < made; i++)
        if (i != PIPE_IN)
            close(pipes[i][1]);
    if (id > 0 && TEMP_FAILURE_RETRY(read(pipes[PIPE_START][0], &error, sizeof error)) <= 0) {
        close(pipes[PIPE_START][0]);
        // We keep both ends of its input, so that writing to a dead process raises no signal.
        *process = (Process){id, {pipes[PIPE_OUT][0], pipes[PIPE_ERR][0]}, {pipes[PIPE_IN][0], pipes[PIPE_IN][1]}};
        const int ours[] = {pipes[PIPE_OUT][0], pipes[PIPE_ERR][0], pipes[PIPE_IN][1]};
        for (int i = 0; i < COUNT_OF(ours); i++)
            fcntl(ours[i], F_SETFL, O_NONBLOCK);
        return 0;
    }
    if (id > 0)
        waitpid(id, NULL, 0);
    for (int i = 0; i < made; i++)
        close(pipes[i][0]);
    if (made > PIPE_IN)
        close(pipes[PIPE_IN][1]);
    return error;
}

void os_process_await(const Process *process, int milliseconds)
{
    struct pollfd pipes[2] = {{(int)process->pipes[0], POLLIN}, {(int)process->pipes[1], POLLIN}};
    poll(pipes, 2, pipes[0].fd < 0 && pipes[1].fd < 0 ? 1 : milliseconds);
}

size_t os_process_read(Process *process, int stream, char *data, size_t room)
{
    intptr_t *end = &process->pipes[stream];
    ssize_t count = *end < 0 ? 0 : TEMP_FAILURE_RETRY(read((int)*end, data, room));
    if (count == 0 || (count < 0 && errno != EAGAIN))
        close_end(end);
    return count < 0 ? 0 : (size_t)count;
}

bool os_process_write(Process *process, const char *text)
{
    return write((int)process->input[1], text, strlen(text)) == (ssize_t)strlen(text);
}

void os_process_close_input(Process *process)
{
    close_end(&process->input[0]);
    close_end(&process->input[1]);
}

// Does not reap it, so that its group's number stays its own until the group is killed.
bool os_process_has_ended(const Process *process)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

void os_process_kill(Process *process, ProcessResult *result)
{
    kill(-process->id, SIGKILL);
    int status = 0;
    bool reaped = TEMP_FAILURE_RETRY(waitpid(process->id, &status, 0)) > 0;
    result->status = reaped && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    result->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

void os_process_close(Process *process)
{
    close_end(&process->pipes[0]);
    close_end(&process->pipes[1]);
}

uint64_t file_hash_of_program(uint64_t seed)
{
    return file_hash(seed, "/proc/self/exe");
}

const char *process_own_program(Arena *arena)
{
    return path_absolute("/proc/self/exe", arena);
}

void process_limit_memory(const Process *process, size_t bytes)
{
    prlimit(process->id, RLIMIT_AS, &(struct rlimit){bytes, bytes}, NULL);
}

const char *process_find(const char *program, Arena *arena)
{
    const char *search = getenv("PATH");
    Strings folders = split_list(search ? search : "/bin:/usr/bin", ':', arena);
    for (int i = 0; i < folders.count; i++) {
        const char *folder = *folders.items[i] ? folders.items[i] : ".";
        if (access(path_join(folder, program, arena), X_OK) == 0)
            return path_join(path_absolute(folder, arena), program, arena);
    }
    return NULL;
}

const char *process_remedy(const char *debian_package, Arena *arena)
{
    return arena_printf(arena, "on Debian: sudo apt-get install %s", debian_package);
}
