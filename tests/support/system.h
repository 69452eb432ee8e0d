// What tests do differently on each system, in linux/ and windows/.
#pragma once

// What ends a program's name.
extern const char program_extension[];

// Skips the test on Windows, and says that it lacks `what`.
void needs_linux(const char *what);

// This program, and all that it starts, keep their cache in touchstone/ below the folder.
void use_cache_in(const char *folder);
