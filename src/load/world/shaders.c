// Users' shaders: compiling each file once, reading its uniforms by its own table, and linking it over the scene's and
// the engine's.
#include "load/loader.h"

#include "json/edit.h"
#include "load/assets/map_lists.h"
#include "load/uniform_values.h"
#include "program/program.h"

#define MESH_HOOKS (HOOK_BIT(HOOK_VERTEX) | FRAGMENT_HOOKS)
#define PARTICLE_HOOKS (HOOK_BIT(HOOK_PARTICLE) | HOOK_BIT(HOOK_OUTPUT))
#define SCENE_HOOKS (HOOK_BIT(HOOK_FALLOFF) | HOOK_BIT(HOOK_SHADOW) | HOOK_BIT(HOOK_TONEMAP))

// What a program is made for: a material, an effect or the scene. The engine's has no hooks, and gets no program.
typedef struct {
    ShaderUse *use;
    unsigned hooks;
    const Material *material; // or NULL
    Asset *compiled, *linked;
} User;

enum { ENGINE_USER, SCENE_USER };

typedef struct {
    SourceRequest source;
    const StringMap *only_files;
} Compilation;

typedef struct {
    const AssetWork *work;
    const StringMap *only_files;
} Including;

static bool note_include(void *context, const char *path)
{
    const Including *including = context;
    if (!assets_may_read(&(Assets){.report = including->work->report, .only_files = including->only_files}, path))
        return false;
    asset_depends_on(including->work->asset, path);
    return true;
}

static const void *compile(const void *recipe, const AssetWork *work)
{
    const Compilation *compilation = recipe;
    SourceRequest source = {compilation->source.path, compilation->source.defines, note_include,
                            &(Including){work, compilation->only_files}, compilation->source.halves};
    return shader_load(&source, work->arena, work->scratch, work->report);
}

static bool is_identifier(const char *name)
{
    const char *letters = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return *name && !name[strspn(name, letters)] && !(*name >= '0' && *name <= '9');
}

// `false` leaves a macro undefined, which both #if and #ifdef take for off.
static const char *define_lines(Loader *loader, const ShaderUse *use)
{
    Text text = {loader->arena};
    const Json *defines = use->defines;
    if (defines && defines->type != JSON_OBJECT)
        json_wrong(loader->report, defines, "macros by name, written {\"NAME\": 1}");
    else if (defines && defines->count && shader_language(use->file) == LANGUAGE_SPIRV)
        json_error(loader->report, defines, "a .spv file is compiled already, so macros cannot change it");
    for (int i = 0; defines && defines->type == JSON_OBJECT && i < defines->count; i++) {
        const Json *macro = &defines->items[i];
        const char *value = macro->type == JSON_STRING   ? macro->string
                            : macro->type == JSON_NUMBER ? json_text(macro, loader->arena)
                                                         : "1";
        if (!is_identifier(macro->key))
            json_error(loader->report, macro, "a macro's name is made of letters, digits and _");
        else if (json_is_list(macro) || macro->type == JSON_OBJECT || strpbrk(value, "\r\n\\") || strstr(value, "/*"))
            json_wrong(loader->report, macro, "a number, true, false or one line of code");
        else if (macro->type != JSON_NULL && (macro->type != JSON_BOOL || macro->boolean))
            text_printf(&text, "#define %s %s\n", macro->key, value);
    }
    return text_string(&text);
}

// Either may be NULL.
static const Json *name_by_name(const Json *under, const Json *over, Arena *arena)
{
    if (!under || !over || under->type != JSON_OBJECT || over->type != JSON_OBJECT)
        return over ? over : under;
    JsonItems members = json_items(under, arena);
    for (const Json *member = over->items; member < over->items + over->count; member++)
        json_items_put(&members, member->key, *member, arena);
    return json_kept(json_container(JSON_OBJECT, members, over), arena);
}

// A material's `uniforms` and `defines` without a shader are for the engine's, where that is the only one.
static void take_engines_shader(Loader *loader, ShaderUse *use)
{
    const Globals *globals = &loader->file.globals;
    const ShaderUse *engine = &globals->engine.shader;
    if (use->file || !(use->uniforms || use->defines) || globals->shader.file || !engine->file)
        return;
    use->file = engine->file;
    use->uniforms = name_by_name(engine->uniforms, use->uniforms, loader->arena);
    use->defines = name_by_name(engine->defines, use->defines, loader->arena);
}

static void request_shader(Loader *loader, User *user)
{
    const ShaderUse *use = user->use;
    if (!use->file && (use->uniforms || use->defines)) {
        json_error(loader->report, use->uniforms ? use->uniforms : use->defines, "this needs a \"shader\" beside it");
        report_remedy(loader->report, "the keys of the scene's own shader go beside that, at the top level");
    }
    if (!use->file)
        return;
    Compilation *recipe = NEW(loader->arena, Compilation, 1);
    *recipe = (Compilation){{use->file, define_lines(loader, use), .halves = loader->file.test.profile.half_precision},
                            loader->assets.only_files};
    const char *key =
        arena_printf(loader->arena, "shader %d %s\n%s", recipe->source.halves, use->file, recipe->source.defines);
    user->compiled = assets_request(
        &loader->assets, &(AssetRequest){key, compile, recipe, path_is_built_in(use->file) ? NULL : use->file});
}

static void read_uniforms(Loader *loader, User *user)
{
    ShaderUse *use = user->use;
    if (!user->compiled || !(use->shader = asset_value(user->compiled)))
        return;
    void *values = arena_take_zeroed(loader->arena, 1, use->shader->table.size);
    Animation *animation = NULL;
    use->uniforms = uniforms_in_full(&use->shader->table, use->uniforms, loader->arena, loader->report);
    params_read_at(&use->shader->table, use->uniforms, values, (Spot){&animation}, &loader->reader);
    use->values = values;
    use->animation = animation;
}

typedef struct {
    const UserShader *shaders[MOST_SHADERS];
    int count;
    unsigned hooks;
    bool hides_lighting; // of the last shader, which is the engine's
} Linkage;

static const UserShader *without_lighting(const UserShader *shader, Arena *arena)
{
    UserShader *copy = arena_copy(arena, shader, 1, sizeof *copy);
    copy->module.hooks[HOOK_LIGHT] = copy->module.hooks[HOOK_INDIRECT] = 0;
    copy->original = shader->original ? without_lighting(shader->original, arena) : NULL;
    return copy;
}

static const void *link_program(const void *recipe, const AssetWork *work)
{
    Linkage linkage = *(const Linkage *)recipe;
    if (linkage.hides_lighting)
        linkage.shaders[linkage.count - 1] = without_lighting(linkage.shaders[linkage.count - 1], work->arena);
    return program_link(linkage.shaders, linkage.count, linkage.hooks, FOR_DRAWING, work->arena, work->scratch,
                        work->report);
}

static void check_hooks(const Loader *loader, const User *user, const User *scene)
{
    if (user->compiled && shader_hooks(user->use->shader) & HOOK_BIT(HOOK_OUTPUT) &&
        loader->file.image.target != TARGET_ENCODED)
        report_warning(loader->report,
                       "%s: ts_output runs only where image.target is \"encoded\", with no bloom, blur or effect",
                       user->use->file);
    if (user->compiled && user != scene && !(shader_hooks(user->use->shader) & user->hooks)) {
        report_error(loader->report, "%s: this shader defines no hook that runs where it is named", user->use->file);
        report_remedy(loader->report, "%s",
                      user->hooks == MESH_HOOKS
                          ? "a material runs ts_vertex, ts_surface, ts_light, ts_indirect, ts_finish and ts_output"
                          : arena_printf(loader->arena, "define %s", hooks[__builtin_ctz(user->hooks)].declaration));
    } else if (user->compiled && user != scene && shader_hooks(user->use->shader) & SCENE_HOOKS &&
               user->use->shader != scene->use->shader && user->use->file != loader->file.globals.engine.shader.file) {
        report_warning(loader->report,
                       "%s: ts_falloff, ts_shadow and ts_tonemap run only from the scene's own \"shader\"",
                       user->use->file);
    }
}

// A material's hooks lie over the scene's, and those over the engine's. An effect stands alone.
static void request_program(Loader *loader, User *user, const User *users)
{
    const User *scene = &users[SCENE_USER], *engine = &users[ENGINE_USER];
    const User *parts[MOST_SHADERS] = {user, user->material ? scene : NULL,
                                       user->material || user == scene ? engine : NULL};
    Linkage linkage = {.hooks = user->hooks,
                       .hides_lighting = engine->compiled && user->material && !user->material->type->lit_by_engines};
    Text key = {loader->arena};
    unsigned defined = 0;
    for (int i = 0; i < MOST_SHADERS; i++) {
        if (!parts[i] || !parts[i]->compiled)
            continue;
        const UserShader *shader = parts[i]->use->shader;
        unsigned hidden =
            parts[i] == engine && linkage.hides_lighting ? HOOK_BIT(HOOK_LIGHT) | HOOK_BIT(HOOK_INDIRECT) : 0;
        linkage.shaders[linkage.count++] = shader->in_halves ? shader->in_halves : shader;
        defined |= shader_hooks(shader) & ~hidden;
        text_printf(&key, "program %u %u %s\n", user->hooks, hidden, asset_identity(parts[i]->compiled, loader->arena));
    }
    check_hooks(loader, user, scene);
    if (defined & user->hooks)
        user->linked =
            assets_request(&loader->assets, &(AssetRequest){text_string(&key), link_program,
                                                            arena_copy(loader->arena, &linkage, 1, sizeof linkage)});
}

void load_shaders(Loader *loader)
{
    Globals *globals = &loader->file.globals;
    globals->shader.is_scenes = true;
    ARRAY(User) users = {0};
    ARRAY_PUSH(loader->arena, &users, (User){&globals->engine.shader});
    ARRAY_PUSH(loader->arena, &users, (User){&globals->shader, SCENE_HOOKS});
    for (int i = 0; i < globals->post.effect_count; i++)
        ARRAY_PUSH(loader->arena, &users, (User){&globals->post.effects[i].shader, HOOK_BIT(HOOK_POST)});
    for (int i = 0; i < loader->world->materials.count; i++) {
        Material *material = &loader->world->materials.items[i];
        take_engines_shader(loader, &material->shader);
        unsigned wanted = material->type->for_particles ? PARTICLE_HOOKS : MESH_HOOKS;
        if (globals->engine.shader.file || globals->shader.file || material->shader.file || material->shader.uniforms ||
            material->shader.defines)
            ARRAY_PUSH(loader->arena, &users, (User){&material->shader, wanted, material});
    }

    int errors = loader->report->error_count;
    for (int i = 0; i < users.count; i++)
        request_shader(loader, &users.items[i]);
    assets_make(&loader->assets);
    for (int i = 0; i < users.count; i++)
        read_uniforms(loader, &users.items[i]);
    for (int i = SCENE_USER; i < users.count && loader->report->error_count == errors; i++)
        request_program(loader, &users.items[i], users.items);
    assets_make(&loader->assets);
    for (int i = 0; i < users.count && !loader->report->error_count; i++)
        if (users.items[i].use->shader)
            map_lists_finish(&loader->assets, users.items[i].use);
    for (User *user = users.items; user < users.items + users.count; user++) {
        user->use->program = user->linked ? asset_value(user->linked) : NULL;
        loader->world->has_shaders |= user->linked != NULL;
    }
}
