#include "base/terminal.h"

#include "base/windows/wide.h"
#include <fcntl.h>
#include <io.h>

#include <objbase.h>
#include <shellapi.h>

const bool os_passes_dropped_files = true;

// The console is the shell's too, so it is left as it was found.
static struct {
    UINT code_page;
    HANDLE screen;
    DWORD mode;
} found;

static atomic_bool is_catching, interrupted;

static void restore_console(void)
{
    if (found.screen) {
        SetConsoleMode(found.screen, found.mode);
        SetConsoleOutputCP(found.code_page);
    }
}

// Runs on a thread of its own. Unless it returns true, the program ends.
static BOOL WINAPI on_interrupt(DWORD event)
{
    if (!is_catching || atomic_exchange(&interrupted, true)) {
        restore_console();
        return FALSE;
    }
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE); // the window is closing, and gives us a few seconds while this lasts
    return TRUE;
}

static HANDLE handle_behind(FILE *stream)
{
    return handle_of(_get_osfhandle(_fileno(stream)));
}

static void ready_stream(FILE *stream)
{
    _setmode(_fileno(stream), _O_BINARY);
    DWORD mode;
    bool is_console = GetConsoleMode(handle_behind(stream), &mode);
    if (is_console || stream == stderr) // only so does a string reach the console in one piece
        setvbuf(stream, NULL, _IONBF, 0);
    if (found.screen || !is_console)
        return;
    found.mode = mode;
    found.screen = handle_behind(stream);
    found.code_page = GetConsoleOutputCP();
    SetConsoleMode(found.screen, found.mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    SetConsoleOutputCP(CP_UTF8);
}

// The C runtime splits the line as it does for main, but leaves it in UTF-16.
int __wgetmainargs(int *count, wchar_t ***arguments, wchar_t ***environment, int globs, int *modes); // NOLINT

const char *const *os_program_begin(int argc, char **argv)
{
    static Arena arena;
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS | SEM_NOOPENFILEERRORBOX);
    ready_stream(stdout);
    ready_stream(stderr);
    atexit(restore_console);
    SetConsoleCtrlHandler(on_interrupt, TRUE);

    wchar_t **wide, **environment;
    if (__wgetmainargs(&argc, &wide, &environment, 0, &(int){0}) == 0) {
        argv = NEW(&arena, char *, argc + 1);
        for (int i = 0; i < argc; i++)
            argv[i] = narrow_text(wide[i], &arena);
    }
    return (const char *const *)argv + (argc > 0);
}

void os_keep_window_open(void)
{
    DWORD mode, sharers[2];
    if (GetConsoleProcessList(sharers, COUNT_OF(sharers)) == 1 && GetConsoleMode(handle_behind(stdin), &mode)) {
        (void)fputs("\nPress Enter to close this window.\n", stderr);
        (void)getchar();
    }
}

bool os_open_address(const char *address)
{
    enum { LAST_ERROR = 32 };
    CoInitializeEx(NULL, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
    return (INT_PTR)ShellExecuteA(NULL, "open", address, NULL, NULL, SW_SHOWNORMAL) > LAST_ERROR;
}

const atomic_bool *os_catch_interrupts(void)
{
    is_catching = true;
    return &interrupted;
}

void os_end_if_interrupted(void)
{
    if (interrupted) {
        restore_console();
        ExitProcess(CONTROL_C_EXIT);
    }
}

void os_set_unless_given(const char *name, const char *value)
{
    if (!getenv(name))
        _putenv_s(name, value);
}

int os_terminal_columns(void)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    bool has_one = os_is_terminal(stderr) && GetConsoleScreenBufferInfo(handle_behind(stderr), &screen);
    return has_one ? screen.srWindow.Right - screen.srWindow.Left + 1 : 0;
}

bool os_is_terminal(FILE *stream)
{
    DWORD mode;
    return GetConsoleMode(handle_behind(stream), &mode) && mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING;
}
