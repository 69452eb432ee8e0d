// Programs: the shaders that apply to one thing, linked into a kernel for each hook, and then bound to their uniforms.
#pragma once

#include "base/lazy.h"
#include "program/run/kernel.h"
#include "program/shader.h"
#include "program/sites.h"

// A Hook, or ts_surface cut down to what decides alpha and `discard`.
typedef int KernelId;
enum { KERNEL_ALPHA = HOOK_COUNT, KERNEL_COUNT };

typedef struct Program {
    const UserShader *shaders[MOST_SHADERS];
    Chain chain;
    const Kernel *kernels[KERNEL_COUNT]; // NULL where there is nothing to run
    unsigned hooks;                      // a bit for each that a shader defines
    bool lit_if_faced;                   // ts_light does nothing with a light that the normal faces away from
    SlotSet reads;                       // by any kernel
    int slot_count;                      // of one packet
    Purpose purpose;
    Arena *arena;
    Lazy checked;          // the same, linked FOR_CHECKS when that is first needed
    struct Native *native; // only FOR_DRAWING
    uint64_t serial;
    const Color *paint; // NULL, or what a judge has every sample give off, whatever the hooks say
} Program;

#define HOOK_BIT(hook) (1u << (hook))
#define FRAGMENT_HOOKS                                                                                 \
    (HOOK_BIT(HOOK_SURFACE) | HOOK_BIT(HOOK_LIGHT) | HOOK_BIT(HOOK_INDIRECT) | HOOK_BIT(HOOK_FINISH) | \
     HOOK_BIT(HOOK_OUTPUT))

// Links the `wanted` hooks; the first shader that defines one wins.
// The shaders must outlive the program. NULL after an error.
const Program *program_link(const UserShader *const *shaders, int count, unsigned wanted, Purpose purpose, Arena *arena,
                            Arena *scratch, Report *report);

// Whether any kernel reads this uniform of ours, such as "ts_depth".
bool program_reads(const Program *program, const char *name);

// The value of a uniform of ours. It starts as zeros.
typedef struct {
    union {
        float floats[32];
        uint32_t words[32];
    };
    MapList maps;
} Supplied;

// Where a loop that does not end is reported. After the first, no shader that shares this runs again. Starts as {0}.
typedef struct ShaderFaults {
    atomic_bool failed;
    Report report;
    const Arithmetic *arithmetic;        // NULL: our own
    _Atomic(struct ShaderTrace *) trace; // that listens to those shaders, or NULL (run/trace.h)
} ShaderFaults;

typedef struct {
    const ShaderUse *uses[MOST_SHADERS]; // of the program's shaders, in order
    double time;
    void (*supply)(const void *context, const char *name, Supplied *value);
    const void *context;
    ShaderFaults *faults;
} Binding;

typedef struct BoundProgram {
    const Program *program;
    const uint32_t *words;                  // of the shaders' uniforms
    const uint32_t *uniforms[KERNEL_COUNT]; // each kernel's own words
    ARRAY(MapList) textures;                // by the number that a sampler holds
    ShaderFaults *faults;
    CodeSite *const *sites[KERNEL_COUNT]; // if its Arithmetic has any
    Vec3 origin;                          // of the pose: the renderer counts positions from there, and shaders do not
} BoundProgram;

const BoundProgram *program_bind(const Program *program, const Binding *binding, Arena *arena);

// Makes `bound` run this program, which has the same shaders.
void bound_set_up(BoundProgram *bound, const Program *program, Arena *arena);

// Changes with all that a kernel's results depend on, beside its slots.
uint64_t bound_hash(uint64_t seed, const BoundProgram *bound, KernelId kernel);

// Reports a loop that did not end, unless one has been. Returns false.
bool bound_refuse_loop(const BoundProgram *bound, Place place);

// Whether alpha or `discard` depends on more of the surface than its alpha.
bool alpha_reads_surface(const Program *program);
