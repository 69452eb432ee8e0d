// Lines of source, to show beside the messages that name them.
#pragma once

#include "base/file.h"

// Under each line that starts with FILE:LINE: for one of `files`, that line of the file, after "LINE | ".
const char *with_excerpts(const char *messages, Strings files, Arena *arena);
