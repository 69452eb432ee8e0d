// Plays a back end for the tests. Its first argument says how:
//
//     echo WORD...   prints each word in brackets, and fails
//     crash          raises an access violation
//     hang FILE      starts a child that writes its process number to the file, and neither ever ends
//     serve PROGRAM  answers requests by having the program draw them, with the line ends of Windows
//
// Named node.exe, it is given a script, and skips each request with its arguments as the reason.
#include "base/process.h"
#include "base/terminal.h"
#include "base/windows/wide.h"
#include "json/json.h"

static Arena arena;
static Report report;

static void print_words(const char *const *words)
{
    for (; *words; words++)
        printf("[%s]", *words);
    printf("\r\n");
}

static int run(const char *const *arguments)
{
    Process process;
    return process_start(arguments, &process, &report) ? process_wait(&process, 600, &arena).status : 1;
}

// Not through process_start, whose own job would end the child.
static void start_child(const char *file)
{
    const char *line =
        arena_printf(&arena, "\"%s\" linger \"%s\"", path_native(process_own_program(&arena), &arena), file);
    CreateProcessW(NULL, wide_text(line, &arena), NULL, NULL, FALSE, 0, NULL, NULL,
                   &(STARTUPINFOW){sizeof(STARTUPINFOW)}, &(PROCESS_INFORMATION){0});
}

static void serve(const char *const *arguments, bool draws)
{
    printf("@touchstone ready\r\n");
    for (char line[1 << 14]; fflush(stdout) == 0 && fgets(line, sizeof line, stdin);) {
        const Json *request = json_parse(bytes_of_string(line), "request", &arena, &report);
        const char *scene = json_member(request, "scene")->string, *out = json_member(request, "out")->string;
        if (draws && run((const char *[]){arguments[1], "render", scene, "-o", out, NULL}) == 0) {
            printf("@touchstone done\r\n");
        } else {
            printf("@touchstone skip ");
            print_words(arguments);
        }
    }
}

int main(int argc, char **argv)
{
    const char *const *arguments = os_program_begin(argc, argv), *part = arguments[0];
    if (strcmp(part, "echo") == 0) {
        print_words(arguments + 1);
        return 1;
    }
    if (strcmp(part, "crash") == 0)
        RaiseException(EXCEPTION_ACCESS_VIOLATION, EXCEPTION_NONCONTINUABLE, 0, NULL);
    if (strcmp(part, "hang") == 0)
        start_child(arguments[1]);
    else if (strcmp(part, "linger") == 0)
        file_write_string(arguments[1], arena_printf(&arena, "%lu", GetCurrentProcessId()), &report);
    else
        return serve(arguments, strcmp(part, "serve") == 0), 0;
    Sleep(INFINITE);
}
