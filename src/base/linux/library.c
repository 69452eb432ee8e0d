#include "base/os.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static bool has_version(const char *path, const char *version)
{
    const char *numbers = strstr(strrchr(path, '/'), ".so.");
    size_t length = strlen(version);
    return numbers && strncmp(numbers + 4, version, length) == 0 &&
           (!numbers[4 + length] || numbers[4 + length] == '.');
}

// Not every library can be asked for its version, but each one's real file is named after it.
static bool check_version(const OsLibrary *library, void *handle, const char *needed_by, Report *report)
{
    if (!library->version || !*library->version)
        return true;
    struct link_map *map;
    char path[PATH_MAX];
    bool found = dlinfo(handle, RTLD_DI_LINKMAP, &map) == 0 && realpath(map->l_name, path);
    if (found && has_version(path, library->version))
        return true;
    int stem = (int)(strstr(library->file, ".so") - library->file);
    report_failure(report, "%s: needs %.*s.so.%s, which touchstone was built against, but found %s", needed_by, stem,
                   library->file, library->version, found ? path : "one of unknown version");
    return report_remedy(report, "build touchstone again on this system, or install that version");
}

static bool report_absence(const OsLibrary *library, const char *needed_by, Report *report)
{
    report_failure(report, "%s: needs a library that did not load: %s", needed_by, dlerror());
    return *library->debian_package
               ? report_remedy(report, "on Debian: sudo apt-get install %s", library->debian_package)
               : report_remedy(report, "install the package that holds %s", library->file);
}

static bool fill(const OsLibrary *library, void *handle)
{
    char *next = library->functions;
    for (const char *name = library->names; *name; name += strlen(name) + 1) {
        void *address = dlsym(handle, name);
        if (!address)
            return false;
        next = mempcpy(next, &address, sizeof address);
    }
    return true;
}

static bool load(const OsLibrary *library, const char *needed_by, Report *report)
{
    void *handle = dlopen(library->file, RTLD_LAZY | RTLD_LOCAL);
    if (handle && !check_version(library, handle, needed_by, report))
        return false;
    return (handle && fill(library, handle)) || report_absence(library, needed_by, report);
}

bool os_library(OsLibrary *library, const char *needed_by, Report *report)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&mutex);
    bool loaded = library->loaded = library->loaded || load(library, needed_by, report);
    pthread_mutex_unlock(&mutex);
    return loaded;
}
