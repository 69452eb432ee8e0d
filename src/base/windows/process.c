// A process and all that it starts are kept in a job, which Windows ends when we close it or die.
#include "base/os_process.h"

#include "base/windows/quoting.h"
#include "base/windows/wide.h"
#include <wchar.h>

enum { PIPE_OUT, PIPE_ERR, PIPE_IN, PIPE_COUNT, PIPE_BYTES = 1 << 20 };

#define KILLED 0xc000013aU // as by Ctrl-C

static const DWORD job_limits = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;

// Never in the working folder, where Windows itself would look first.
const char *process_find(const char *program, Arena *arena)
{
    char own[PATH_ROOM];
    path_beside_module("", own);
    const char *search = environment_variable("PATH", arena);
    Strings folders = split_list(search ? search : "", ';', arena);
    for (int i = -1; i < folders.count; i++) {
        const char *folder = i < 0 ? own : folders.items[i];
        if (*folder == '"')
            folder = arena_printf(arena, "%.*s", (int)strcspn(folder + 1, "\""), folder + 1);
        const char *path = path_join(folder, arena_printf(arena, "%s.exe", program), arena);
        if (path_root_length(folder) && file_exists(path))
            return path;
    }
    return NULL;
}

uint64_t file_hash_of_program(uint64_t seed)
{
    char path[PATH_ROOM];
    path_beside_module(NULL, path);
    return file_hash(seed, path);
}

const char *process_own_program(Arena *arena)
{
    char path[PATH_ROOM];
    path_beside_module(NULL, path);
    return path_absolute(arena_printf(arena, "%s", path), arena);
}

// NULL if there is none.
static const char *program_of(const Launch *launch, Arena *arena)
{
    wchar_t system[MAX_PATH];
    if (launch->script)
        return GetSystemDirectoryW(system, COUNT_OF(system)) ? path_join(narrow_text(system, arena), "cmd.exe", arena)
                                                             : NULL;
    const char *name = launch->arguments[0];
    return path_name(name) == name ? process_find(name, arena) : name;
}

static const char *command_line(const Launch *launch, const char *program, Arena *arena)
{
    Text line = {.arena = arena};
    text_add_argument(&line, program);
    if (launch->script) {
        text_add(&line, " /d /e:on /v:off /s /c \"");
        text_add_script(&line, launch->script, launch->arguments);
        text_add(&line, "\"");
    }
    for (int i = 1; !launch->script && launch->arguments[i]; i++) {
        text_add(&line, " ");
        text_add_argument(&line, launch->arguments[i]);
    }
    return text_string(&line);
}

static Strings added_variables(const Launch *launch, Arena *arena)
{
    Strings added = {0};
    for (int i = 0; launch->temporary && i < 2; i++)
        ARRAY_PUSH(arena, &added,
                   arena_printf(arena, "%s=%s", i ? "TMP" : "TEMP", path_native(launch->temporary, arena)));
    return added;
}

// Each "name=value" ends in a zero, and one more follows the last.
static void *environment_block(Strings added, Arena *arena)
{
    Text block = {.arena = arena};
    wchar_t *ours = GetEnvironmentStringsW();
    for (const wchar_t *each = ours; each && *each; each += wcslen(each) + 1) {
        const char *variable = narrow_text(each, arena);
        bool is_replaced = false;
        for (int i = 0; i < added.count; i++)
            is_replaced |= _strnicmp(added.items[i], variable, strcspn(added.items[i], "=") + 1) == 0;
        if (!is_replaced)
            text_add_bytes(&block, each, (wcslen(each) + 1) * sizeof *each);
    }
    FreeEnvironmentStringsW(ours);
    for (int i = 0; i < added.count; i++) {
        const wchar_t *wide = wide_text(added.items[i], arena);
        text_add_bytes(&block, wide, (wcslen(wide) + 1) * sizeof *wide);
    }
    text_add_bytes(&block, L"\0", 2 * sizeof(wchar_t));
    return block.data;
}

static void close_handle(intptr_t *handle)
{
    if (*handle)
        CloseHandle(handle_of(*handle));
    *handle = 0;
}

static bool limit_job(const Process *process, size_t bytes)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       job_limits | (bytes ? JOB_OBJECT_LIMIT_PROCESS_MEMORY : 0),
                                                   .ProcessMemoryLimit = bytes};
    return SetInformationJobObject(handle_of(process->group), JobObjectExtendedLimitInformation, &limits,
                                   sizeof limits);
}

void process_limit_memory(const Process *process, size_t bytes)
{
    limit_job(process, bytes);
}

// Fills in our ends and the child's.
static bool make_pipes(Process *process, HANDLE childs[PIPE_COUNT])
{
    for (int i = 0; i < PIPE_COUNT; i++) {
        HANDLE read, write;
        if (!CreatePipe(&read, &write, NULL, PIPE_BYTES))
            return false;
        childs[i] = i == PIPE_IN ? read : write;
        *(i == PIPE_IN ? &process->input[1] : &process->pipes[i]) = (intptr_t)(i == PIPE_IN ? write : read);
        SetHandleInformation(childs[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    }
    return true;
}

int os_process_start(const Launch *launch, Process *process, Arena *scratch)
{
    const char *program = program_of(launch, scratch);
    if (!program)
        return ENOENT;
    program = path_native(program, scratch);
    wchar_t *file = wide_text(program, scratch), *line = wide_text(command_line(launch, program, scratch), scratch);
    wchar_t *folder = launch->folder ? wide_text(path_native(launch->folder, scratch), scratch) : NULL;
    void *environment = environment_block(added_variables(launch, scratch), scratch);
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW startup = {{sizeof startup, .dwFlags = STARTF_USESTDHANDLES}, arena_take(scratch, size, 1)};

    // It inherits its own pipes alone, and not those of a process that another thread starts meanwhile.
    HANDLE childs[PIPE_COUNT] = {0};
    *process = (Process){.group = (intptr_t)CreateJobObjectW(NULL, NULL)};
    bool is_ready = process->group && limit_job(process, 0) && make_pipes(process, childs) &&
                    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size) &&
                    UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, childs,
                                              sizeof childs, NULL, NULL);
    startup.StartupInfo.hStdInput = childs[PIPE_IN];
    startup.StartupInfo.hStdOutput = childs[PIPE_OUT];
    startup.StartupInfo.hStdError = childs[PIPE_ERR];
    DWORD flags = CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT |
                  EXTENDED_STARTUPINFO_PRESENT | (GetConsoleCP() ? 0 : CREATE_NO_WINDOW);
    PROCESS_INFORMATION child;
    bool started = is_ready && CreateProcessW(file, line, NULL, NULL, TRUE, flags, environment, folder,
                                              &startup.StartupInfo, &child);
    int error = started ? 0 : last_error();
    if (is_ready)
        DeleteProcThreadAttributeList(startup.lpAttributeList);
    close_handle(&(intptr_t){(intptr_t)childs[PIPE_OUT]});
    close_handle(&(intptr_t){(intptr_t)childs[PIPE_ERR]});
    process->input[0] = (intptr_t)childs[PIPE_IN]; // so that writing to a process that has just ended is no error
    if (!started || !launch->is_dialogue)
        os_process_close_input(process);
    if (!started) {
        os_process_close(process);
        return error;
    }
    process->id = (int)child.dwProcessId;
    process->handle = (intptr_t)child.hProcess;
    AssignProcessToJobObject(handle_of(process->group), child.hProcess);
    ResumeThread(child.hThread);
    CloseHandle(child.hThread);
    return 0;
}

// A plain pipe cannot be waited for, so it is looked at often.
void os_process_await(const Process *process, int milliseconds)
{
    WaitForSingleObject(handle_of(process->handle), (DWORD)min(milliseconds, 4));
}

size_t os_process_read(Process *process, int stream, char *data, size_t room)
{
    HANDLE pipe = handle_of(process->pipes[stream]);
    DWORD count = 0;
    bool has_some = PeekNamedPipe(pipe, NULL, 0, NULL, &count, NULL) && count;
    return has_some && ReadFile(pipe, data, (DWORD)min(count, room), &count, NULL) ? count : 0;
}

bool os_process_write(Process *process, const char *text)
{
    HANDLE pipe = handle_of(process->input[1]);
    DWORD count = 0, size = (DWORD)strlen(text);
    SetNamedPipeHandleState(pipe, &(DWORD){PIPE_NOWAIT}, NULL, NULL);
    return WriteFile(pipe, text, size, &count, NULL) && count == size;
}

void os_process_close_input(Process *process)
{
    close_handle(&process->input[1]);
    close_handle(&process->input[0]);
}

bool os_process_has_ended(const Process *process)
{
    return WaitForSingleObject(handle_of(process->handle), 0) != WAIT_TIMEOUT;
}

static bool job_is_alive(HANDLE job)
{
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION counts;
    return QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &counts, sizeof counts, NULL) &&
           counts.ActiveProcesses > 0;
}

void os_process_kill(Process *process, ProcessResult *result)
{
    HANDLE job = handle_of(process->group), child = handle_of(process->handle);
    TerminateJobObject(job, KILLED);
    TerminateProcess(child, KILLED);
    WaitForSingleObject(child, INFINITE);
    // Their files can be removed only once they are gone.
    for (int tries = 0; tries < 200 && job_is_alive(job); tries++)
        Sleep(1);
    DWORD code = KILLED;
    GetExitCodeProcess(child, &code);
    bool is_exception = code >> 16 == 0xc000 || code >> 16 == 0x8000 || code >> 28 == 0xe;
    result->status = is_exception ? -1 : (int)code;
    result->signal = is_exception ? (int)code : 0;
}

void os_process_close(Process *process)
{
    close_handle(&process->pipes[0]);
    close_handle(&process->pipes[1]);
    close_handle(&process->handle);
    close_handle(&process->group);
}
