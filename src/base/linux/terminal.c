#include "base/terminal.h"

#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

static atomic_bool interrupted;
static atomic_int caught_signal;

const bool os_passes_dropped_files = false;

const char *const *os_program_begin(int argc, char **argv)
{
    signal(SIGXFSZ, SIG_IGN);
    return (const char *const *)argv + (argc > 0);
}

// No desktop opens a terminal for a program unasked.
void os_keep_window_open(void)
{
}

bool os_open_address(const char *address)
{
    char *const arguments[] = {"xdg-open", (char *)address, NULL};
    return posix_spawnp(&(pid_t){0}, arguments[0], NULL, NULL, arguments, environ) == 0;
}

static void note_interrupt(int number)
{
    caught_signal = number;
    interrupted = true;
}

const atomic_bool *os_catch_interrupts(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction once = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART | SA_RESETHAND};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction old;
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN) // as under nohup
            sigaction(numbers[i], &once, NULL);
    }
    return &interrupted;
}

void os_end_if_interrupted(void)
{
    if (interrupted)
        raise(caught_signal);
}

void os_set_unless_given(const char *name, const char *value)
{
    setenv(name, value, 0);
}

int os_terminal_columns(void)
{
    struct winsize size;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col ? size.ws_col : 80;
}

bool os_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}
