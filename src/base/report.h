// Reports: how mistakes and failures travel back to the caller. Only cli/ prints them.
//
// A message reads "file: place: cause", with its remedy indented on the next line. Any thread may add to a report,
// and adding allocates nothing, so that running out of memory can be reported too.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_at) __attribute__((format(__printf__, format_at, (format_at) + 1)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Also the program's exit status.
typedef enum { STATUS_OK, STATUS_DIFFERENT, STATUS_BAD_INPUT, STATUS_SYSTEM } Status;

enum { REPORT_CAPACITY = 16384 };

// Starts as {0}.
typedef struct {
    Status status; // the worst so far
    int error_count, warning_count;
    size_t length;
    char text[REPORT_CAPACITY]; // whole lines
} Report;

// Both return false, for `return report_error(...)`.
bool report_error(Report *report, const char *format, ...) PRINTF_LIKE(2);   // the user's input is wrong
bool report_failure(Report *report, const char *format, ...) PRINTF_LIKE(2); // the system failed us
void report_warning(Report *report, const char *format, ...) PRINTF_LIKE(2);

// The way out of the message just added. Returns false.
bool report_remedy(Report *report, const char *format, ...) PRINTF_LIKE(2);

// Appends everything in `from`. Parallel jobs keep a report each and merge them in order.
void report_merge(Report *report, const Report *from);
