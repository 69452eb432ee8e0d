// Windows hands a program one line, which the program splits into arguments for itself.
#pragma once

#include "base/text.h"

// The variables through which a script gets a parameter: as it stands between quotation marks, and as a word.
#define PARAMETER_TEXT "TOUCHSTONE_TEXT_%d"
#define PARAMETER_WORD "TOUCHSTONE_WORD_%d"

// As one argument by the rules of the C runtime. It is quoted if it has anything that cmd.exe would act on, but for %.
void text_add_argument(Text *line, const char *argument);
