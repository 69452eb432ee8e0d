// Slips with users' shaders: a hook that is not run, and a uniform that is unbound or wrong.
#include "judge/causes/diagnosis.h"

#include "base/serial.h"
#include "program/program.h"

enum { MOST_MATERIALS = 3, MOST_DRAWINGS = 400, MOST_FITTED = 4, FITTING_ROUNDS = 4 };

// One place that names a shader: a material, an effect, or else the scene.
typedef struct {
    Diagnosis *diagnosis;
    int material, effect; // or -1
    const char *label;
    const ShaderUse *use;
    int *drawings; // that all suspects have left
} Suspect;

// A uniform, or a member of one. `offset` is its place among the use's values.
typedef struct {
    const Suspect *suspect;
    const char *label;
    const Param *row;
    const Type *type;
    size_t offset;
    int count;
} Uniform;

static bool goes_on(const Suspect *suspect)
{
    return *suspect->drawings > 0 && !diagnosis_is_solved(suspect->diagnosis);
}

static const Image *draw(const Suspect *suspect, const Pose *pose)
{
    --*suspect->drawings;
    return diagnosis_draw(suspect->diagnosis, pose, NULL);
}

static void try_pose(const Suspect *suspect, const Pose *pose, const char *name, const char *text)
{
    if (goes_on(suspect))
        diagnosis_try(suspect->diagnosis, (Guess){draw(suspect, pose)}, name, text);
}

// A pose to make a guess with, whose effects may be written to as well.
static Altered alter(const Diagnosis *diagnosis)
{
    Altered copy = diagnosis_alter(diagnosis);
    Post *post = &copy.pose.post;
    if (post->effect_count)
        post->effects =
            arena_copy(diagnosis->scratch, post->effects, (size_t)post->effect_count, sizeof *post->effects);
    return copy;
}

// The uses of an altered pose in which the suspect's shader runs, by turns; then NULL. The scene's runs in materials.
static ShaderUse *next_use(const Suspect *suspect, Altered *copy, int *index)
{
    if (suspect->effect >= 0)
        return (*index)++ ? NULL : &copy->pose.post.effects[suspect->effect].shader;
    for (; *index < copy->pose.material_count; ++*index)
        if (suspect->material < 0 || copy->materials[*index].id == suspect->material)
            return &copy->materials[(*index)++].shader;
    return suspect->material < 0 && (*index)++ == copy->pose.material_count ? &copy->pose.shader : NULL;
}

// A copy of the use's program to change, if that has the suspect's shader; `place` is where in its chain.
static Program *own_program(const Suspect *suspect, ShaderUse *use, int *place)
{
    for (*place = 0; use->program && *place < use->program->chain.count; ++*place) {
        const UserShader *shader = use->program->shaders[*place];
        if (shader == suspect->use->shader || shader->original == suspect->use->shader) {
            Program *program = arena_copy(suspect->diagnosis->scratch, use->program, 1, sizeof *program);
            program->serial = serial_next();
            use->program = program;
            return program;
        }
    }
    return NULL;
}

static void try_without(const Suspect *suspect, unsigned lost, const char *text)
{
    Altered copy = alter(suspect->diagnosis);
    int index = 0, place;
    for (ShaderUse *use; (use = next_use(suspect, &copy, &index));) {
        Program *program = own_program(suspect, use, &place);
        if (!program)
            continue;
        FOR_EACH_BIT (hook, lost)
            if (chain_find(&program->chain, hook, 0) == place)
                program->kernels[hook] = NULL, program->hooks &= ~HOOK_BIT(hook);
        program->kernels[KERNEL_ALPHA] = program->kernels[HOOK_SURFACE] ? program->kernels[KERNEL_ALPHA] : NULL;
        use->program = program->hooks ? program : NULL;
    }
    Post *post = &copy.pose.post;
    if (suspect->effect >= 0)
        memmove(post->effects + suspect->effect, post->effects + suspect->effect + 1,
                sizeof *post->effects * (size_t)(--post->effect_count - suspect->effect));
    try_pose(suspect, &copy.pose, "hook_missing", text);
}

static void try_hooks(const Suspect *suspect)
{
    Arena *arena = suspect->diagnosis->arena;
    unsigned defined = shader_hooks(suspect->use->shader);
    defined &= suspect->effect >= 0 ? HOOK_BIT(HOOK_POST) : ~HOOK_BIT(HOOK_POST);
    FOR_EACH_BIT (hook, defined)
        try_without(suspect, HOOK_BIT(hook),
                    arena_printf(arena, "%s of %s is not run", hooks[hook].name, suspect->label));
    if (defined & (defined - 1))
        try_without(suspect, defined, arena_printf(arena, "no hook of %s is run", suspect->label));
}

// One of our own uniforms, such as ts_time, as zero or else as a transposed mat4.
static void try_supplied(const Suspect *suspect, const char *name, bool transposes)
{
    Arena *scratch = suspect->diagnosis->scratch;
    Altered copy = alter(suspect->diagnosis);
    int index = 0, place;
    bool is_read = false;
    for (ShaderUse *use; (use = next_use(suspect, &copy, &index));) {
        Program *program = own_program(suspect, use, &place);
        if (!program || !program_reads(program, name))
            continue;
        UserShader *shader = arena_copy(scratch, program->shaders[place], 1, sizeof *shader);
        UniformWord *words = arena_copy(scratch, shader->words, (size_t)shader->word_count, sizeof *words);
        for (UniformWord *word = words; word < words + shader->word_count; word++) {
            if (!word->supplied || strcmp(word->supplied, name) != 0)
                continue;
            word->offset = transposes ? word->offset % 16 * 4 + word->offset / 16 * 4 : 0;
            *word = transposes ? *word : (UniformWord){.held = HELD_NOWHERE};
        }
        shader->words = words;
        program->shaders[place] = shader;
        is_read = true;
    }
    if (is_read)
        try_pose(suspect, &copy.pose, transposes ? "matrix_transposed" : "uniform_unbound",
                 arena_printf(suspect->diagnosis->arena, "%s is %s in %s", name,
                              transposes ? "transposed" : "zero or unbound", suspect->label));
}

// A copy of the suspect's values at the pose's time.
static char *values_of(const Suspect *suspect)
{
    const ShaderUse *use = suspect->use;
    Arena *arena = suspect->diagnosis->arena;
    char *values = arena_copy(arena, use->values, 1, use->shader->table.size);
    animation_apply(use->animation, suspect->diagnosis->tolerance->pose->time, values, arena);
    return values;
}

static const Image *draw_with(const Suspect *suspect, const char *values)
{
    Altered copy = alter(suspect->diagnosis);
    int index = 0;
    for (ShaderUse *use; (use = next_use(suspect, &copy, &index));)
        if (use->values == suspect->use->values)
            use->values = values, use->animation = NULL;
    return draw(suspect, &copy.pose);
}

static void try_values(const Uniform *uniform, const char *values, const char *name, const char *what)
{
    const Suspect *suspect = uniform->suspect;
    if (goes_on(suspect) && memcmp(values, values_of(suspect), suspect->use->shader->table.size) != 0)
        diagnosis_try(
            suspect->diagnosis, (Guess){draw_with(suspect, values)}, name,
            arena_printf(suspect->diagnosis->arena, "the uniform %s of %s %s", uniform->label, suspect->label, what));
}

typedef enum { MAP_UNBOUND, MAP_RECODED, MAP_FLIPPED } MapSlip;

static void try_maps(const Uniform *uniform, MapSlip slip)
{
    Arena *arena = uniform->suspect->diagnosis->arena;
    char *values = values_of(uniform->suspect);
    Map *maps = (Map *)(values + uniform->offset);
    int count = uniform->count;
    if (uniform->row->holds == HOLDS_LIST) {
        MapList *list = (MapList *)maps;
        if (!list->count || (list->volume && slip != MAP_UNBOUND))
            return;
        *list = map_list_spread(*list, arena);
        count = list->count;
        list->maps = maps = arena_copy(arena, list->maps, (size_t)count, sizeof *maps);
    }
    bool is_srgb = maps->texture && texture_is_srgb(maps->texture);
    for (Map *map = maps; map < maps + count; map++) {
        if (!map->texture || slip == MAP_UNBOUND) {
            map->texture = NULL;
        } else if (slip == MAP_FLIPPED) {
            map->tiling.y = -map->tiling.y, map->uv_offset.y = 1 - map->uv_offset.y;
        } else if (map->texture->format != TEXELS_FLOAT) {
            Texture *texture = arena_copy(arena, map->texture, 1, sizeof *texture);
            texture->format = texture_reads_blocks(texture) ? (is_srgb ? TEXELS_LINEAR_BLOCKS : TEXELS_SRGB_BLOCKS)
                                                            : (is_srgb ? TEXELS_LINEAR8 : TEXELS_SRGB8);
            texture->decoded = NULL, texture->serial = serial_next();
            map->texture = texture;
        }
    }
    static const char *const names[] = {"texture_missing", "color_space", "texture_flipped"};
    const char *const whats[] = {"has no texture bound",
                                 is_srgb ? "is not decoded from sRGB" : "is decoded from sRGB, but is linear",
                                 "has its texture upside down"};
    try_values(uniform, values, names[slip], whats[slip]);
}

static void try_recoded(const Uniform *uniform, double (*curve)(double), const char *what)
{
    char *values = values_of(uniform->suspect);
    Color *colors = (Color *)(values + uniform->offset);
    for (Color *c = colors; c < colors + uniform->count; c++)
        *c = (Color){(float)curve(c->r), (float)curve(c->g), (float)curve(c->b), c->a};
    try_values(uniform, values, "color_space", what);
}

static void try_transposed(const Uniform *uniform, const Type *matrix)
{
    char *values = values_of(uniform->suspect);
    const float *given = (const float *)(values_of(uniform->suspect) + uniform->offset);
    bool is_hlsl = uniform->suspect->use->shader->module.is_hlsl; // whose rows are SPIR-V's columns
    int rows = is_hlsl ? matrix->count : matrix->element->count, columns = matrix->words / rows;
    for (int i = 0; i < uniform->count; i++) {
        int within = i % matrix->words;
        ((float *)(values + uniform->offset))[i] = given[i - within + within % columns * rows + within / columns];
    }
    try_values(uniform, values, "matrix_transposed", "is transposed");
}

// Over the sampled pixels: the test's squared distance from `now`, and the multiple of the way on to `moved` that fits
// best.
typedef struct {
    double error, step;
} Fit;

static Fit fit_along(const Diagnosis *diagnosis, const float *now, const float *moved)
{
    const PassCheck *check = diagnosis->check;
    double error = 0, along = 0, length = 0;
    for (int i = 0; i < 3 * diagnosis->pixels.count; i++) {
        SampledPixel pixel = diagnosis->pixels.items[i / 3];
        size_t at = (size_t)pixel.y * check->test.width + pixel.x;
        double miss = channel_at(&check->test, at, i % 3) - now[i], way = moved[i] - now[i];
        double weight = pixel.weight / (1 + channel_at(&check->interval->slack, at, i % 3));
        if (isfinite(miss + way))
            error += weight * miss * miss, along += weight * miss * way, length += weight * way * way;
    }
    return (Fit){error, length > 0 ? along / length : 0};
}

// What the sampled pixels show with these values: three codes each.
static const float *sampled_codes(const Suspect *suspect, const char *values)
{
    const Diagnosis *diagnosis = suspect->diagnosis;
    const Image *codes = draw_with(suspect, values);
    float *seen = NEW(diagnosis->arena, float, 3 * diagnosis->pixels.count);
    for (int i = 0; i < 3 * diagnosis->pixels.count; i++) {
        SampledPixel pixel = diagnosis->pixels.items[i / 3];
        seen[i] = channel_at(codes, (size_t)pixel.y * codes->width + pixel.x, i % 3);
        seen[i] = diagnosis->check->is_clamped ? clamp_float(seen[i], 0, 255) : seen[i];
    }
    return seen;
}

// Gauss and Newton's method, one number at a time. It gives up on a uniform that does little for the error.
static void try_fitted(const Uniform *uniform, int count)
{
    const Suspect *suspect = uniform->suspect;
    char *values = values_of(suspect);
    float *numbers = (float *)(values + uniform->offset);
    const float *now = sampled_codes(suspect, values);
    double error = fit_along(suspect->diagnosis, now, now).error;
    for (int round = 0; round < FITTING_ROUNDS && goes_on(suspect); round++) {
        double before = error;
        for (float *number = numbers; number < numbers + count; number++) {
            float start = *number, probe = 0.02f * max_float(fabsf(start), 0.1f);
            *number = start + probe;
            *number = start + probe * (float)fit_along(suspect->diagnosis, now, sampled_codes(suspect, values)).step;
            const float *then = sampled_codes(suspect, values);
            double left = fit_along(suspect->diagnosis, then, then).error;
            if (left < 0.99 * error)
                now = then, error = left;
            else
                *number = start;
        }
        if (error > 0.9 * before)
            break;
    }
    Text what = {suspect->diagnosis->arena};
    for (int i = 0; i < count; i++)
        text_printf(&what, "%s%.3g", i ? ", " : "is wrong: it seems to be ", (double)numbers[i]);
    try_values(uniform, values, "uniform_wrong", text_string(&what));
}

static void try_whole_number(const Uniform *uniform, int change)
{
    char *values = values_of(uniform->suspect);
    *(uint32_t *)(values + uniform->offset) += (uint32_t)change;
    try_values(uniform, values, "uniform_wrong", change > 0 ? "is one too high" : "is one too low");
}

// The mistakes that are made with a uniform of this kind. `defaults` is what its table gives.
static void try_mistakes(const Uniform *uniform, const char *defaults)
{
    const Param *row = uniform->row;
    if (row->kind == PARAM_MAP) {
        for (MapSlip slip = MAP_UNBOUND; slip <= MAP_FLIPPED; slip++)
            try_maps(uniform, slip);
        return;
    }
    size_t size = row->size * (size_t)uniform->count;
    char *values = values_of(uniform->suspect);
    memset(values + uniform->offset, 0, size);
    try_values(uniform, values, "uniform_unbound", "is zero, as if unbound");
    memcpy(values + uniform->offset, defaults + uniform->offset, size);
    try_values(uniform, values, "uniform_default", "has the shader's default, not the scene's value");
    if (row->kind == PARAM_COLOR) {
        try_recoded(uniform, srgb_from_linear, "is not decoded from sRGB");
        try_recoded(uniform, srgb_to_linear, "is decoded from sRGB once too often");
    }
    const Type *type = uniform->type;
    while (type->kind == SpvOpTypeArray)
        type = type->element;
    if (type->kind == SpvOpTypeMatrix)
        try_transposed(uniform, type);
}

static void try_other_values(const Uniform *uniform, const char *defaults)
{
    (void)defaults;
    const Param *row = uniform->row;
    if (row->kind == PARAM_BOOL && uniform->count == 1) {
        char *values = values_of(uniform->suspect);
        *(bool *)(values + uniform->offset) = true;
        try_values(uniform, values, "uniform_wrong", "is true");
    } else if (row->kind == PARAM_INT && uniform->count == 1) {
        try_whole_number(uniform, 1);
        try_whole_number(uniform, -1);
    } else if (row->kind != PARAM_INT && row->kind != PARAM_BOOL && row->kind != PARAM_MAP &&
               row->kind != PARAM_TABLE && uniform->type->words <= MOST_FITTED) {
        try_fitted(uniform, uniform->type->words);
    }
}

typedef void TryUniform(const Uniform *uniform, const char *defaults);

// Each row of a table, and each member of a struct. `owner` has the table's place and name.
static void try_rows(const Uniform *owner, const ParamTable *table, const Member *members, int member_count,
                     TryUniform *try, const char *defaults)
{
    Arena *arena = owner->suspect->diagnosis->arena;
    for (const Param *row = table->rows; row < table->rows + table->row_count; row++)
        for (const Member *member = members; member < members + member_count && goes_on(owner->suspect); member++) {
            if (strcmp(member->name, row->key) != 0)
                continue;
            const char *label = owner->label ? arena_printf(arena, "%s.%s", owner->label, row->key) : row->key;
            Uniform uniform = {owner->suspect,
                               label,
                               row,
                               member->type,
                               owner->offset + row->offset,
                               row->holds == HOLDS_FIXED ? row->capacity : 1};
            if (member->type->members)
                try_rows(&uniform, row->table, member->type->members, member->type->count, try, defaults);
            else
                try(&uniform, defaults);
        }
}

static void try_uniforms(const Suspect *suspect, TryUniform *try)
{
    Arena *arena = suspect->diagnosis->arena;
    const UserShader *shader = suspect->use->shader;
    char *defaults = arena_take_zeroed(arena, 1, shader->table.size);
    params_default(&shader->table, 0, defaults);
    UniformList all = module_uniforms(&shader->module, arena);
    try_rows(&(Uniform){suspect}, &shader->table, all.items, all.count, try, defaults);
    for (const Member *member = all.items; try == try_mistakes && member < all.items + all.count; member++)
        for (int transposes = 0; transposes <= (member->type->kind == SpvOpTypeMatrix); transposes++)
            if (string_starts_with(member->name, "ts_"))
                try_supplied(suspect, member->name, transposes);
}

void try_shader_slips(Diagnosis *diagnosis)
{
    const Pose *pose = diagnosis->tolerance->pose;
    Arena *arena = diagnosis->arena;
    if (!pose->faults)
        return;
    ARRAY(Suspect) suspects = {0};
    int drawings = MOST_DRAWINGS;
#define SUSPECT(material, effect, label, use) \
    ARRAY_PUSH(arena, &suspects, (Suspect){diagnosis, material, effect, label, use, &drawings})
    // The materials with most wrong pixels, and then those that need own none: particles and panes.
    Culprits culprits = diagnosis->verdict->blame.materials;
    for (int rank = 0; rank <= culprits.count; rank++)
        for (const Material *it = pose->materials; it < pose->materials + pose->material_count; it++) {
            bool is_known = false;
            for (int i = 0; i < suspects.count; i++)
                is_known |= suspects.items[i].material == it->id;
            if (it->shader.shader && !is_known && suspects.count < MOST_MATERIALS &&
                (rank == culprits.count || it->id == culprits.items[rank].id))
                SUSPECT(it->id, -1, arena_printf(arena, "the material %s", it->name), &it->shader);
        }
    if (pose->shader.shader)
        SUSPECT(-1, -1, "the scene's shader", &pose->shader);
    for (int i = 0; diagnosis->check->pass == PASS_COLOR && i < pose->post.effect_count; i++)
        SUSPECT(-1, i, arena_printf(arena, "effect %d", i), &pose->post.effects[i].shader);
#undef SUSPECT
    // A uniform that is zero often undoes its whole hook, and is the more telling of the two.
    for (int i = 0; i < suspects.count; i++)
        try_uniforms(&suspects.items[i], try_mistakes);
    for (int i = 0; i < suspects.count; i++)
        try_hooks(&suspects.items[i]);
    for (int i = 0; i < suspects.count; i++)
        try_uniforms(&suspects.items[i], try_other_values);
}
