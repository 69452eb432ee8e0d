#include "support/system.h"

#include <stdlib.h>

const char program_extension[] = "";

void needs_linux(const char *what)
{
    (void)what;
}

void use_cache_in(const char *folder)
{
    setenv("XDG_CACHE_HOME", folder, 1);
}
