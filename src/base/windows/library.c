// DLLs: those that come with the program, and the machine code of shaders.
#include "base/process.h"
#include "base/windows/wide.h"

// mingw's gcc does not align the stack for AVX.
const char process_c_compiler[] = "gcc", process_library_flags[] = "-shared -static -s -Wa,-muse-unaligned-vector-move";

// By its whole path, so that no namesake in the working folder or in PATH can stand in.
static HMODULE load(const char *path)
{
    WidePath wide;
    return wide_path(path, &wide) == 0 ? LoadLibraryExW(wide.text, NULL, LOAD_LIBRARY_SEARCH_SYSTEM32) : NULL;
}

static bool fill(const OsLibrary *library, HMODULE module)
{
    char *next = library->functions;
    for (const char *name = library->names; module && *name; name += strlen(name) + 1) {
        FARPROC address = GetProcAddress(module, name);
        if (!address)
            return false;
        next = mempcpy(next, &address, sizeof address);
    }
    return module != NULL;
}

bool os_library(OsLibrary *library, const char *needed_by, Report *report)
{
    static SRWLOCK lock = SRWLOCK_INIT;
    char path[PATH_ROOM];
    AcquireSRWLockExclusive(&lock);
    if (!library->loaded) {
        path_beside_module(library->file, path);
        library->loaded = fill(library, load(path));
    }
    bool loaded = library->loaded;
    int error = last_error();
    ReleaseSRWLockExclusive(&lock);
    if (loaded)
        return true;
    report_failure(report, "%s: needs a library that did not load: %s: %s", needed_by, path, os_error_text(error));
    return report_remedy(report, "%s", process_remedy(NULL, NULL));
}

const char *process_remedy(const char *debian_package, Arena *arena)
{
    (void)debian_package, (void)arena;
    return "unpack the whole zip, and keep its files together";
}

static void unload(void *module)
{
    FreeLibrary(module);
}

// Windows loads only from a file, which stays until the library is closed.
void *process_load_code(const void *library, size_t size, const char *symbol, Arena *arena)
{
    Report *unread = NEW(arena, Report, 1);
    const char *folder = folder_temporary(arena, unread), *path = folder ? path_join(folder, "code.dll", arena) : NULL;
    HMODULE module = path && file_write(path, &(Bytes){library, size}, 1, unread) ? load(path) : NULL;
    if (!module)
        return NULL;
    arena_adopt(arena, module, unload);
    return (void *)GetProcAddress(module, symbol);
}
