// The program in a console, as Windows Terminal runs it: colour, progress, letters and Ctrl-C.
#include "windows/shared.h"

typedef struct {
    HPCON console;
    HANDLE keys, screen, process;
    Text shown;
} Window;

// It leads to the console of whichever process uses it. Wine gives the child of a pseudo console no handles by itself.
static HANDLE console_handle(const wchar_t *path)
{
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    HANDLE handle = CreateFileW(path, GENERIC_READ | GENERIC_WRITE, SHARE_ALL, &inherited, OPEN_EXISTING, 0, NULL);
    assert_true(handle != INVALID_HANDLE_VALUE);
    return handle;
}

static Window open_window(const char *arguments)
{
    Window window = {.shown.arena = test_arena()};
    HANDLE input, output;
    assert_true(CreatePipe(&input, &window.keys, NULL, 0) && CreatePipe(&window.screen, &output, NULL, 1 << 20));
    assert_int_equal(CreatePseudoConsole((COORD){200, 50}, input, output, 0, &window.console), S_OK);
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW startup = {{sizeof startup, .dwFlags = STARTF_USESTDHANDLES}, arena_take(test_arena(), size, 1)};
    startup.StartupInfo.hStdInput = console_handle(L"\\\\?\\GLOBALROOT\\Device\\ConDrv\\Input");
    startup.StartupInfo.hStdOutput = startup.StartupInfo.hStdError =
        console_handle(L"\\\\?\\GLOBALROOT\\Device\\ConDrv\\Output");
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_PSEUDOCONSOLE, window.console,
                              sizeof window.console, NULL, NULL);
    unsetenv("NO_COLOR"), unsetenv("TERM");
    SetConsoleCtrlHandler(NULL, FALSE); // a child would inherit deafness to Ctrl-C
    PROCESS_INFORMATION child;
    assert_true(CreateProcessW(NULL, wide(test_printf("%s %s", shell_path(touchstone_path()), arguments)), NULL, NULL,
                               TRUE, EXTENDED_STARTUPINFO_PRESENT, NULL, wide(native(scratch_path("."))),
                               &startup.StartupInfo, &child));
    window.process = child.hProcess;
    return window;
}

// The console hides its cursor and shows it again about each letter.
static void add_without_cursor(Text *shown, const char *piece, size_t size)
{
    static const char cursor[] = "\033[?25h";
    for (size_t i = 0, length = strlen(cursor); i < size; i++) {
        text_add_bytes(shown, piece + i, 1);
        if (shown->length >= length && memcmp(shown->data + shown->length - length, cursor, length - 1) == 0)
            shown->data[shown->length -= length] = 0;
    }
}

static void assert_shows(Window *window, const char *part)
{
    for (int waited = 0; waited < 6000 && !strstr(text_string(&window->shown), part); waited++) {
        char piece[4096];
        DWORD count = 0;
        if (PeekNamedPipe(window->screen, NULL, 0, NULL, &count, NULL) && count &&
            ReadFile(window->screen, piece, sizeof piece, &count, NULL))
            add_without_cursor(&window->shown, piece, count);
        else
            Sleep(10);
    }
    assert_contains(text_string(&window->shown), part);
}

static void type(const Window *window, const char *keys)
{
    assert_true(WriteFile(window->keys, keys, (DWORD)strlen(keys), &(DWORD){0}, NULL));
}

// Typed into a pseudo console of Wine's, it would only close that.
static void press_ctrl_c(const Window *window)
{
    FreeConsole();
    assert_true(AttachConsole(GetProcessId(window->process)));
    SetConsoleCtrlHandler(NULL, TRUE);
    assert_true(GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0));
    assert_ends(window->process);
    FreeConsole();
}

static DWORD close_window(const Window *window)
{
    DWORD status = 0;
    assert_ends(window->process);
    GetExitCodeProcess(window->process, &status);
    CloseHandle(window->screen);
    ClosePseudoConsole(window->console);
    return status;
}

TEST(verdicts_have_colour_and_names_keep_their_letters)
{
    write_ball("scenes/Größe_сцена.json");
    assert_null(strchr(RUN_OK("test", scratch_path("scenes"), "--golden", scratch_path("golden"), "--update").out, 27));
    Window window = open_window("test scenes --golden golden");
    assert_shows(&window, "[0m");
    assert_shows(&window, "Größe_сцена");
    assert_int_equal(close_window(&window), 0);
}

TEST(frames_show_progress_and_ctrl_c_leaves_only_whole_ones)
{
    const char *scene = write_ball("a.json");
    Window window = open_window("render a.json --frames 0-19999 -o out\\#####.png");
    assert_shows(&window, "left");
    press_ctrl_c(&window);
    assert_int_equal(close_window(&window), CONTROL_C_EXIT);
    RUN_OK("render", scene, "-o", scratch_path("whole.png"));
    Strings names = split_list(scratch_listing("out"), '\n', test_arena());
    assert_true(names.count > 1);
    for (int i = 0; i < names.count && *names.items[i]; i++)
        assert_true(strcmp(names.items[i], ".touchstone") == 0 ||
                    files_equal(scratch_path(test_printf("out/%s", names.items[i])), scratch_path("whole.png")));
}

TEST(ctrl_c_ends_a_back_end_and_leaves_no_results)
{
    write_ball("a.json");
    scratch_write("engine.cmd", hanging_back_end());
    Window window = open_window("test a.json --junit r.xml --backend engine.cmd");
    HANDLE child = hanging_child();
    press_ctrl_c(&window);
    assert_int_equal(close_window(&window), CONTROL_C_EXIT);
    assert_ends(child);
    assert_false(file_exists(scratch_path("r.xml")));
}

TEST(the_error_of_a_dropped_file_stays_until_it_is_read)
{
    scratch_write("broken.glb", "glTF");
    Window window = open_window("broken.glb");
    assert_shows(&window, "broken.glb");
    assert_shows(&window, "Enter");
    assert_int_equal(WaitForSingleObject(window.process, 0), WAIT_TIMEOUT);
    type(&window, "\r");
    assert_int_equal(close_window(&window), 2);
}
