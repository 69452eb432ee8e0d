#include "base/os.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

static bool fill(const OsLibrary *library)
{
    void *handle = dlopen(library->file, RTLD_LAZY | RTLD_LOCAL);
    char *next = library->functions;
    for (const char *name = library->names; handle && *name; name += strlen(name) + 1) {
        void *address = dlsym(handle, name);
        if (!address)
            return false;
        next = mempcpy(next, &address, sizeof address);
    }
    return handle != NULL;
}

bool os_library(OsLibrary *library, const char *needed_by, Report *report)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&mutex);
    bool loaded = library->loaded = library->loaded || fill(library);
    pthread_mutex_unlock(&mutex);
    if (loaded)
        return true;
    report_failure(report, "%s: needs a library that did not load: %s", needed_by, dlerror());
    return *library->debian_package
               ? report_remedy(report, "on Debian: sudo apt-get install %s", library->debian_package)
               : report_remedy(report, "install the package that holds %s", library->file);
}
