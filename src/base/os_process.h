// What each system does for process.h.
#pragma once

#include "base/process.h"

// 0, or an error as in os_file.h.
int os_process_start(const Launch *launch, Process *process, Arena *scratch);

// Waits at most so long for the process to print or to end.
void os_process_await(const Process *process, int milliseconds);

// Of its output (0) or its errors (1), what has come. It does not wait.
size_t os_process_read(Process *process, int stream, char *data, size_t room);

// False if its input has no room for the text.
bool os_process_write(Process *process, const char *text);
void os_process_close_input(Process *process);

bool os_process_has_ended(const Process *process);

// Kills whatever is left of it and its children, and fills in the status and the signal.
void os_process_kill(Process *process, ProcessResult *result);
void os_process_close(Process *process);
