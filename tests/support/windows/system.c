#include "base/windows/wide.h"
#include "support/test.h"

const char program_extension[] = ".exe";

void needs_linux(const char *what)
{
    print_message("skipped: needs %s\n", what);
    skip();
}

void use_cache_in(const char *folder)
{
    setenv("LOCALAPPDATA", folder, true);
}

int setenv(const char *name, const char *value, int replaces)
{
    return replaces || !getenv(name) ? _wputenv_s(wide_text(name, test_arena()), wide_text(value, test_arena())) : 0;
}

int unsetenv(const char *name)
{
    return setenv(name, "", true);
}

int link(const char *old, const char *name)
{
    return CreateHardLinkW(wide_text(name, test_arena()), wide_text(old, test_arena()), NULL) ? 0 : -1;
}

// Wine makes none, and Windows only in its developer mode.
int symlink(const char *target, const char *name)
{
    Arena *arena = test_arena();
    enum { UNPRIVILEGED = 2 };
    DWORD flags = UNPRIVILEGED | folder_exists(path_beside(name, target, arena));
    CreateSymbolicLinkW(wide_text(name, arena), wide_text(path_native(target, arena), arena), flags);
    if (GetFileAttributesW(wide_text(name, arena)) == INVALID_FILE_ATTRIBUTES)
        needs_linux("symbolic links");
    return 0;
}

int kill(int process, int signal)
{
    (void)process, (void)signal;
    needs_linux("signals");
    return -1;
}
