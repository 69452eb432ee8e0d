#include "hooks.h"

#include "glsl.h"
#include "hook_uniforms.h"
#include "tiling.h"
#include "translate.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_HOOKS = 4 };

typedef struct {
    const char *name, *hooks[MOST_HOOKS + 1];
    bool scene_wide, one_frame_earlier, has_quads, has_surroundings;
} Group;

static const Group groups[] = {
    {"vertex", {"ts_vertex"}},
    {"previous_vertex", {"ts_vertex"}, .one_frame_earlier = true},
    {"fragment", {"ts_surface", "ts_light", "ts_indirect", "ts_finish"}, .has_quads = true, .has_surroundings = true},
    {"particle", {"ts_particle"}, .has_quads = true},
    {"post", {"ts_post"}, .has_quads = true},
    {"falloff", {"ts_falloff"}, true},
    {"shadow", {"ts_shadow"}, true},
    {"tonemap", {"ts_tonemap"}, true}};

typedef struct {
    const cJSON *json;
    Spirv spirv;
    const char *translations[COUNT_OF(groups)];
} Module;

// A link is an item of a chain: a module and the values of its uniforms. Each module is read when first asked for.
static Module *module_of(const Scene *scene, const cJSON *link)
{
    static Module *modules;
    const cJSON *list = json_get(scene->json, "shader_modules");
    modules = modules ? modules : NEW(Module, cJSON_GetArraySize(list));
    const cJSON *json = cJSON_GetArrayItem(list, json_int(link, "module"));
    if (!json)
        fail("the export lacks a shader");
    Module *module = &modules[json_int(link, "module")];
    if (!module->json)
        *module = (Module){json, spirv_read(scene->folder, json_string(json, "spirv"))};
    return module;
}

static bool module_defines(const Module *module, const char *hook)
{
    FOR_EACH_JSON (name, json_get(module->json, "hooks"))
        if (strcmp(name->valuestring, hook) == 0)
            return true;
    return false;
}

bool hooks_define(const Scene *scene, const cJSON *chain, const char *hook)
{
    FOR_EACH_JSON (link, chain)
        if (module_defines(module_of(scene, link), hook))
            return true;
    return false;
}

bool hooks_discard(const Scene *scene, const cJSON *chain)
{
    FOR_EACH_JSON (link, chain)
        if (spirv_discards(&module_of(scene, link)->spirv))
            return true;
    return false;
}

bool hooks_touch(const Scene *scene, const cJSON *chain, const char *structure, const char *members)
{
    char *words = format_text("%s", members), *rest = words;
    bool touched = false;
    for (const char *member; (member = strsep(&rest, " "));)
        FOR_EACH_JSON (link, chain)
            touched |= spirv_touches(&module_of(scene, link)->spirv, structure, member);
    free(words);
    return touched;
}

bool hooks_read(const Scene *scene, const cJSON *chain, const char *uniform)
{
    FOR_EACH_JSON (link, chain) {
        const Spirv *spirv = &module_of(scene, link)->spirv;
        FOR_EACH_INSTRUCTION (in, spirv)
            for (int i = 3; i < (OPCODE(in) == SpvOpLoad ? 4 : OPCODE(in) == SpvOpFunctionCall ? LENGTH(in) : 0); i++)
                if (strcmp(spirv->names[in[i]], uniform) == 0)
                    return true;
    }
    return false;
}

typedef struct {
    const Group *group;
    const char *prefix;              // of this link's names
    const char *winners[MOST_HOOKS]; // the prefix of the link whose hook it replaces, or NULL
} Naming;

static void write_name(FILE *out, const Naming *naming, const char *name, const char *before)
{
    for (int i = 0; naming->group->hooks[i]; i++)
        if (naming->winners[i] && strncmp(name, "ts_base_", 8) == 0 &&
            strcmp(name + 8, naming->group->hooks[i] + 3) == 0)
            return glsl(out, "%s_%s", naming->winners[i], naming->group->hooks[i]);
    bool is_supplied = strncmp(name, "ts_base_", 8) == 0 ||
                       is_among(name, " ts_shadow_tap ts_shadow_depth ts_ambient ts_reflection ts_mesh_scale ");
    if ((!naming->group->has_quads && is_among(name, " dFdx dFdy fwidth texture ")) ||
        (!naming->group->has_surroundings && is_among(name, " ts_ambient ts_reflection ")))
        glsl(out, "lone_%s", name);             // in hooks/interface.glsl
    else if (*name == '_' && before[-1] == '.') // spirv-cross shuns members that are named like functions
        glsl(out, "%s", name + !isdigit(name[2]));
    else if (*name == '_' && isdigit(name[1]))
        glsl(out, "%s%s", naming->prefix, name);
    else if (isdigit(*name) && strncmp(before - strlen("binding = "), "binding = ", strlen("binding = ")) == 0)
        glsl(out, "%s_unit_%s", naming->prefix, name);
    else if ((strncmp(name, "ts_", 3) == 0 && !is_supplied) || strncasecmp(name, "spv", 3) == 0 ||
             strncmp(name, "SPIRV_", 6) == 0)
        glsl(out, "%s_%s", naming->prefix, name);
    else
        glsl(out, "%s", name);
}

// Each file has its own names.
static void write_renamed(FILE *out, const Naming *naming, const char *text)
{
    while (*text) {
        const char *before = text;
        char *word = take_word(&text);
        write_name(out, naming, word, before);
        free(word);
    }
}

static void write_link(FILE *out, FILE *start, const Scene *scene, const cJSON *link, Naming *naming)
{
    Module *module = module_of(scene, link);
    const Group *group = naming->group;
    bool takes_part = false;
    for (int i = 0; group->hooks[i]; i++)
        takes_part |= module_defines(module, group->hooks[i]);
    if (!takes_part)
        return;
    const char **translation = &module->translations[group - groups];
    if (!*translation) // the first line gives write_name something to look back at
        *translation = format_text("// by spirv-cross\n%s",
                                   translate_hooks(&module->spirv, group->hooks, json_string(module->json, "name")));
    bool tiles = write_uniforms(&(UniformWriter){scene, &module->spirv, naming->prefix, out, start},
                                json_get(link, group->one_frame_earlier ? "previous_uniforms" : "uniforms"));
    glsl(start, "    %s_ts_start();\n", naming->prefix);
    write_renamed(out, naming, tiles ? with_tilings(*translation, json_string(module->json, "name")) : *translation);
    for (int i = 0; group->hooks[i]; i++)
        if (module_defines(module, group->hooks[i]))
            naming->winners[i] = naming->prefix;
}

void hooks_write(FILE *out, const Scene *scene, const char *group, const cJSON *chain)
{
    Naming naming = {groups};
    while (strcmp(naming.group->name, group) != 0)
        if (++naming.group == groups + COUNT_OF(groups))
            fail("there is no group of hooks <%s>", group);
    if (naming.group->scene_wide)
        chain = json_find(scene->json, "shader");
    char *statements;
    FILE *start = open_text(&statements);
    for (int i = cJSON_GetArraySize(chain) - 1; i >= 0; i--) {
        naming.prefix = format_text("%s%d", group, i);
        write_link(out, start, scene, cJSON_GetArrayItem(chain, i), &naming);
    }
    fclose(start);
    glsl(out, "void start_%s()\n{\n%s}\n", group, statements);
    glsl(out, "#define HOOKED_%S %d\n", group, *statements != 0);
    free(statements);
    for (int i = 0; naming.group->hooks[i]; i++)
        if (naming.winners[i])
            glsl(out, "#define %s %s_%s\n", naming.group->hooks[i], naming.winners[i], naming.group->hooks[i]);
}
