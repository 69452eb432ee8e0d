// Windows hands a program one line, which the program splits into arguments for itself.
#pragma once

#include "base/text.h"

// As one argument by the rules of the C runtime. It is quoted if it has anything that cmd.exe would act on, but for %.
void text_add_argument(Text *line, const char *argument);

// A script for cmd.exe, with the arguments in the places of its parameters.
void text_add_script(Text *line, const char *script, const char *const *arguments);
