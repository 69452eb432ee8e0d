#include "program/run/native.h"

#include "base/background.h"
#include "base/cache.h"
#include "base/embedded.h"
#include "base/hash.h"
#include "base/lazy.h"
#include "base/process.h"
#include "base/text.h"
#include "program/run/kernel.h"
#include <inttypes.h>
#include <stdlib.h>

// The compiler takes about a second. It starts once the interpreter has taken about a fifth of that.
enum { WORTH_COMPILING = 100000000, MOST_COMPILED_INSTRUCTIONS = 20000, COMPILER_SECONDS = 120 };

// The build's own, from rules.mk.
static const char *const flags[ISA_COUNT] = {EXACT_FLAGS " " BASELINE_FLAGS, EXACT_FLAGS " " AVX2_FLAGS,
                                             EXACT_FLAGS " " AVX512_FLAGS};

static ShaderMode chosen;

// The machine code for one instruction set.
typedef struct {
    Native *native;
    Isa isa;
    Lazy looked_for;
    _Atomic(NativeKernel *const *) kernels;
    atomic_size_t work;
    const char *compiler, *source, *key; // NULL if it is not to be made
} Build;

struct Native {
    const Kernel *const *kernels;
    int count;
    Arena *arena, *code; // the latter outlives the compiler's thread
    Build builds[ISA_COUNT];
};

void native_choose(ShaderMode mode)
{
    chosen = mode;
}

bool native_choose_from_environment(ShaderMode usual, Report *report)
{
    static const char *const names[] = {"automatic", "interpreted", "compiled", NULL};
    const char *name = getenv("TOUCHSTONE_SHADERS");
    int mode = (int)usual;
    if (name && *name && !parse_choice(name, "TOUCHSTONE_SHADERS", names, &mode, report))
        return false;
    native_choose((ShaderMode)mode);
    return true;
}

Native *native_new(const Kernel *const *kernels, int count, Arena *arena)
{
    Native *native = NEW(arena, Native, 1);
    native->kernels = kernels;
    native->count = count;
    native->arena = arena;
    native->code = arena_children(arena, 1);
    for (Isa isa = 0; isa < ISA_COUNT; isa++)
        native->builds[isa].native = native, native->builds[isa].isa = isa;
    return native;
}

static bool is_header(const EmbeddedFile *file)
{
    return path_has_extension(file->path, ".h");
}

static void take(Build *build, Bytes library)
{
    atomic_store(&build->kernels, process_load_code(library.data, library.size, "kernels", build->native->code));
}

// A failure is no news: the interpreter gives the same picture.
static void compile(void *context, const atomic_bool *cancel, Arena *scratch)
{
    Build *build = context;
    Report *unread = NEW(scratch, Report, 1);
    const char *folder = folder_temporary(scratch, unread);
    if (!folder)
        return;
    bool written = file_write_string(path_join(folder, "kernels.c", scratch), build->source, unread);
    for (const EmbeddedFile *file = embedded_files; written && file->path; file++)
        written = !is_header(file) || file_write(path_join(folder, file->path, scratch), &file->bytes, 1, unread);

    // With its own files in the folder, a compiler that is stopped leaves nothing behind.
    Strings arguments =
        split_list(arena_printf(scratch, "cc -I . kernels.c -o kernels.so %s -std=c11 -O2 -fno-trapping-math -w %s",
                                flags[build->isa], process_library_flags),
                   ' ', scratch);
    arguments.items[0] = build->compiler;
    ARRAY_PUSH(scratch, &arguments, NULL);
    Process process;
    Bytes library;
    if (!written ||
        !process_launch(&(Launch){arguments.items, .folder = folder, .temporary = "."}, &process, scratch, unread))
        return;
    process.cancel = cancel;
    if (process_wait(&process, COMPILER_SECONDS, scratch).status != 0 ||
        !file_read(path_join(folder, "kernels.so", scratch), scratch, &library, unread))
        return;
    cache_put(build->key, library, scratch);
    take(build, library);
}

static const void *look_for(void *context)
{
    Build *build = context;
    const Native *native = build->native;
    int size = 0;
    for (int i = 0; i < native->count; i++)
        size += native->kernels[i] ? native->kernels[i]->code.count : 0;
    if (chosen == SHADERS_INTERPRETED || size > MOST_COMPILED_INSTRUCTIONS ||
        !(build->compiler = process_find(process_c_compiler, native->arena)))
        return native;

    uint64_t headers = 0;
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        headers = is_header(file) ? hash_bytes(headers, file->bytes.data, file->bytes.size) : headers;
    Arena *scratch = arena_children(native->arena, 1);
    const char *source = kernels_as_c(native->kernels, native->count, scratch);
    build->key = arena_printf(native->arena, "%s %s %" PRIx64 " %" PRIx64 "\n%s", MACHINE, flags[build->isa], headers,
                              file_stamp(build->compiler), source);
    build->source = strchr(build->key, '\n');
    Bytes library;
    if (cache_get(build->key, scratch, &library))
        take(build, library);
    if (!build->kernels && chosen == SHADERS_COMPILED)
        compile(build, NULL, scratch);
    arena_free(scratch);
    return native;
}

NativeKernel *native_kernel(Native *native, Isa isa, int index)
{
    Build *build = &native->builds[isa];
    if (!lazy_peek(&build->looked_for))
        lazy_get(&build->looked_for, look_for, build);
    NativeKernel *const *kernels = atomic_load_explicit(&build->kernels, memory_order_acquire);
    return kernels ? kernels[index] : NULL;
}

void native_note_work(Native *native, Isa isa, size_t instructions)
{
    Build *build = &native->builds[isa];
    if (!build->source || atomic_load_explicit(&build->work, memory_order_relaxed) >= WORTH_COMPILING)
        return;
    size_t before = atomic_fetch_add(&build->work, instructions);
    if (before < WORTH_COMPILING && before + instructions >= WORTH_COMPILING)
        background_start(compile, build, native->arena);
}
