// The back ends that come with touchstone, in src/adapters or where they are installed.
#pragma once

#include "base/file.h"

// The command of this engine's adapter, which stays alive. `copies` name the user's own copy of the engine.
// NULL after an error.
const char *adapter_command(const char *engine, Strings copies, Arena *arena, Report *report);
