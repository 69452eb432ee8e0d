#include "base/process.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

const char process_c_compiler[] = "cc", process_library_flags[] = "-shared -fPIC";

typedef struct {
    int file;
    void *handle;
} LoadedCode;

// The loader knows a library by its path, so the file keeps its number for as long as the library is open.
static void unload(void *context)
{
    const LoadedCode *code = context;
    if (code->handle)
        dlclose(code->handle);
    if (code->file >= 0)
        close(code->file);
}

void *process_load_code(const void *library, size_t size, const char *symbol, Arena *arena)
{
    LoadedCode *code = NEW(arena, LoadedCode, 1);
    code->file = -1;
    arena_adopt(arena, code, unload);
    code->file = memfd_create("touchstone", MFD_CLOEXEC);
    if (code->file >= 0 && write(code->file, library, size) == (ssize_t)size)
        code->handle = dlopen(arena_printf(arena, "/proc/self/fd/%d", code->file), RTLD_NOW | RTLD_LOCAL);
    return code->handle ? dlsym(code->handle, symbol) : NULL;
}
