// The calls of POSIX that tests make. One that Windows cannot serve skips its test. The build includes this in each.
#pragma once

enum { SIGKILL = 9 };

int setenv(const char *name, const char *value, int replaces);
int unsetenv(const char *name);
int link(const char *old, const char *name);
int symlink(const char *target, const char *name);
int kill(int process, int signal);
