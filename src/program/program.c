#include "program/program.h"

#include "base/hash.h"
#include "base/serial.h"
#include "program/run/native.h"

enum { MOST_ROUNDS = 18 };

typedef struct {
    Program *program;
    Arena *arena, *scratch;
    Report *report;
} Linker;

static bool decides_alpha(int slot)
{
    return slot == SLOT(surface.alpha) || slot == SLOT(discarded) || slot == SLOT(endless);
}

static bool add_kernel(const Linker *linker, KernelId id, const Code *code)
{
    Program *program = linker->program;
    program->kernels[id] = kernel_make(code, id == KERNEL_ALPHA ? decides_alpha : NULL, linker->arena, linker->scratch);
    if (program->kernels[id]) {
        program->reads |= program->kernels[id]->sample_reads;
        return true;
    }
    report_error(linker->report, "%s: a hook holds more than 16,000 numbers at once", program->shaders[0]->module.path);
    return report_remedy(linker->report, "make its arrays smaller, or constant");
}

static bool translate_hook(const Linker *linker, Hook hook, KeptGlobals *kept, Code *code)
{
    bool has_quads =
        hook != HOOK_OUTPUT && HOOK_BIT(hook) & (FRAGMENT_HOOKS | HOOK_BIT(HOOK_PARTICLE) | HOOK_BIT(HOOK_POST));
    Translation request = {&linker->program->chain,  hook, has_quads,
                           linker->program->purpose, kept, kept && hook != HOOK_SURFACE};
    return translate(&request, code, linker->scratch, linker->report);
}

// Most shaders return at once then, which shows as code that stores nothing. A normal that a hook has written is made
// unit for the built-in steps, which may turn the sign.
static bool is_lit_if_faced(const Linker *linker, KeptGlobals *kept)
{
    const Program *program = linker->program;
    const Kernel *surface = program->kernels[HOOK_SURFACE];
    Translation request = {&program->chain, HOOK_LIGHT, true, FOR_DRAWING, kept, true, .faces_away = true};
    Code code;
    if (!program->kernels[HOOK_LIGHT] || program->kernels[HOOK_LIGHT]->needs_quads ||
        (surface && KERNEL_WRITES(surface, surface.normal)) ||
        !translate(&request, &code, linker->scratch, linker->report))
        return false;
    return code.instructions.items[code.instructions.count - 1].op != OP_STORE;
}

// A sample's hooks hand on the globals that any of them changes, and which those are shows only in translating them.
static bool link_fragment_hooks(const Linker *linker, unsigned defined)
{
    Program *program = linker->program;
    KeptGlobals kept = {0};
    Code codes[HOOK_COUNT];
    bool hands_on = defined != HOOK_BIT(HOOK_SURFACE);
    for (int known = -1, round = 0; known < kept.count; round++) {
        if (round == MOST_ROUNDS)
            return report_error(linker->report,
                                "%s: its hooks hand a value down a chain of more than %d global variables",
                                program->shaders[0]->module.path, MOST_ROUNDS - 2);
        known = kept.count;
        defined |= known ? HOOK_BIT(HOOK_SURFACE) : 0; // which gives them their first values
        FOR_EACH_BIT (hook, defined)
            if (!translate_hook(linker, hook, hands_on ? &kept : NULL, &codes[hook]))
                return false;
    }
    program->slot_count += kept.count;
    FOR_EACH_BIT (hook, defined)
        if (!add_kernel(linker, hook, &codes[hook]))
            return false;
    program->lit_if_faced = is_lit_if_faced(linker, &kept);
    const Kernel *surface = program->kernels[HOOK_SURFACE];
    bool changes_alpha = surface && (surface->writes[SLOT(surface.alpha)] || surface->writes[SLOT(discarded)]);
    return !changes_alpha || add_kernel(linker, KERNEL_ALPHA, &codes[HOOK_SURFACE]);
}

const Program *program_link(const UserShader *const *shaders, int count, unsigned wanted, Purpose purpose, Arena *arena,
                            Arena *scratch, Report *report)
{
    Program *program = NEW(arena, Program, 1);
    *program = (Program){
        .chain.count = count, .slot_count = SLOT(globals), .purpose = purpose, .arena = arena, .serial = serial_next()};
    for (int i = 0; i < count; i++)
        program->chain.modules[i] = &(program->shaders[i] = shaders[i])->module;
    unsigned defined = 0;
    FOR_EACH_BIT (hook, wanted)
        defined |= chain_find(&program->chain, hook, 0) >= 0 ? HOOK_BIT(hook) : 0;

    program->hooks = defined;
    Linker linker = {program, arena, scratch, report};
    unsigned of_meshes =
        wanted & ~HOOK_BIT(HOOK_OUTPUT) & FRAGMENT_HOOKS ? FRAGMENT_HOOKS : 0; // a sprite has ts_output too
    if (!link_fragment_hooks(&linker, defined & of_meshes))
        return NULL;
    FOR_EACH_BIT (hook, defined & ~of_meshes) {
        Code code;
        if (!translate_hook(&linker, hook, NULL, &code) || !add_kernel(&linker, hook, &code))
            return NULL;
    }
    program->native = purpose != FOR_DRAWING ? NULL : native_new(program->kernels, KERNEL_COUNT, arena);
    return program;
}

static const UniformWord *uniform_word(const Program *program, uint32_t number)
{
    const UserShader *const *shader = program->shaders;
    for (; number >= (uint32_t)(*shader)->word_count; shader++)
        number -= (uint32_t)(*shader)->word_count;
    return &(*shader)->words[number];
}

bool program_reads(const Program *program, const char *name)
{
    for (KernelId id = 0; id < KERNEL_COUNT; id++) {
        for (int i = 0; program->kernels[id] && i < program->kernels[id]->setup.count; i++) {
            const Instruction *in = &program->kernels[id]->setup.items[i];
            const char *supplied = in->op == OP_UNIFORM ? uniform_word(program, in->number)->supplied : NULL;
            if (supplied && strcmp(supplied, name) == 0)
                return true;
        }
    }
    return false;
}

// Texture 0 is none.
static uint32_t word_value(BoundProgram *bound, const UniformWord *word, const char *values, const Supplied *supplied,
                           Arena *arena)
{
    const char *field = word->supplied ? NULL : values + word->offset;
    if (word->held == HELD_AS_MAP || word->held == HELD_AS_MAP_LIST) {
        MapList maps = field ? map_list_spread(uniform_maps(word, values), arena) : supplied->maps;
        if (!maps.count || !maps.maps->texture)
            return 0;
        ARRAY_PUSH(arena, &bound->textures, maps);
        return (uint32_t)bound->textures.count - 1;
    }
    if (!field)
        return word->offset < (int)sizeof supplied->words ? supplied->words[word->offset / sizeof(uint32_t)] : 0;
    return word->held == HELD_NOWHERE   ? 0
           : word->held == HELD_AS_BOOL ? *(const bool *)field
                                        : *(const uint32_t *)field;
}

static const void *link_for_checks(void *context)
{
    const Program *plain = context;
    Arena *scratch = arena_children(plain->arena, 1);
    const Program *checked = program_link(plain->shaders, plain->chain.count, plain->hooks, FOR_CHECKS, plain->arena,
                                          scratch, NEW(scratch, Report, 1));
    arena_free(scratch);
    return checked ? checked : plain;
}

// Under an Arithmetic, the program that can obey it.
static const Program *program_to_run(const Program *plain, ShaderFaults *faults)
{
    if (!faults->arithmetic)
        return plain;
    const Program *checked = lazy_get((Lazy *)&plain->checked, link_for_checks, (void *)plain);
    if (checked == plain && !atomic_exchange(&faults->failed, true))
        report_error(&faults->report, "%s: with its checks, this shader is past the limit of operations",
                     plain->shaders[0]->module.path);
    return checked;
}

const BoundProgram *program_bind(const Program *program, const Binding *binding, Arena *arena)
{
    program = program_to_run(program, binding->faults);
    BoundProgram *bound = NEW(arena, BoundProgram, 1);
    *bound = (BoundProgram){program, .faults = binding->faults};
    ARRAY_PUSH(arena, &bound->textures, (MapList){0});
    ARRAY(uint32_t) words = {0};
    for (int i = 0; i < program->chain.count; i++) {
        const UserShader *shader = program->shaders[i];
        char *values = arena_copy(arena, binding->uses[i]->values, 1, shader->table.size);
        animation_apply(binding->uses[i]->animation, binding->time, values, arena);
        Supplied supplied = {0};
        for (const UniformWord *word = shader->words; word < shader->words + shader->word_count; word++) {
            if (word->supplied && (word == shader->words || word->supplied != word[-1].supplied)) {
                supplied = (Supplied){0};
                binding->supply(binding->context, word->supplied, &supplied);
            }
            uint32_t value = word_value(bound, word, values, &supplied, arena);
            ARRAY_PUSH(arena, &words, value);
        }
    }
    bound->words = words.items;
    bound_set_up(bound, program, arena);
    CodeSites *sites = binding->faults->arithmetic ? binding->faults->arithmetic->sites : NULL;
    for (KernelId id = 0; sites && id < KERNEL_COUNT; id++)
        bound->sites[id] = program->kernels[id] ? sites_of_kernel(sites, program, id) : NULL;
    return bound;
}

void bound_set_up(BoundProgram *bound, const Program *program, Arena *arena)
{
    bound->program = program;
    for (KernelId id = 0; id < KERNEL_COUNT; id++)
        bound->uniforms[id] = program->kernels[id] ? kernel_set_up(program->kernels[id], bound->words, arena) : NULL;
}

uint64_t bound_hash(uint64_t seed, const BoundProgram *bound, KernelId id)
{
    const Kernel *kernel = bound->program->kernels[id];
    if (!kernel)
        return seed;
    if (bound->faults->arithmetic)
        return serial_next();
    seed = hash_bytes(seed, &bound->program->serial, sizeof bound->program->serial);
    seed = hash_bytes(seed, bound->uniforms[id], sizeof(uint32_t) * (size_t)kernel->setup.count);
    for (int i = 0; kernel->has_calls && i < bound->textures.count; i++)
        for (int k = 0; k < bound->textures.items[i].count; k++)
            seed = hash_of_map(seed, &bound->textures.items[i].maps[k]);
    return seed;
}

bool bound_refuse_loop(const BoundProgram *bound, Place place)
{
    if (atomic_exchange(&bound->faults->failed, true))
        return false;
    SourceLine line = chain_line(&bound->program->chain, place);
    report_error(&bound->faults->report, "%s:%d: this loop does not end: it is past the limit of %d turns", line.file,
                 line.line, MOST_LOOP_TURNS);
    return report_remedy(&bound->faults->report, "the limit is for all the loops of one call of a hook together");
}

bool alpha_reads_surface(const Program *program)
{
    const Kernel *kernel = program->kernels[KERNEL_ALPHA];
    return KERNEL_READS(kernel, surface.albedo) ||
           kernel_any(kernel->reads, (Span){SLOT(surface.normal), SLOT(reflected) - SLOT(surface.normal)});
}
