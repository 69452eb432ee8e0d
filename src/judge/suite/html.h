// The report: one HTML page that holds its own pictures, style and script. It can be read without the script, which
// turns it into a list beside one failure at a time.
#pragma once

#include "judge/suite/results.h"

void html_print(Text *page, const Results *results);

// A user's text between two pieces of our markup; nothing at all if it is NULL.
void markup_add(Text *page, const char *before, const char *text, const char *after);
