// Running glslang. It must not optimise, since that would fuse and reorder arithmetic.
#include "program/source.h"

#include "base/cache.h"
#include "base/process.h"
#include "base/text.h"
#include <inttypes.h>
#include <stdlib.h>

#define COMPILER "glslangValidator"

enum { COMPILER_SECONDS = 20, COMPILER_MEGABYTES = 2048 };

// Uniforms keep their initialisers only in GLSL for OpenGL, and mediump survives only in GLSL for Vulkan. To glslang,
// HLSL's half is a float.
static const char *options_for(ShaderLanguage language, bool halves, Arena *arena)
{
    Text text = {arena};
    text_printf(&text, "%s -S frag -g -Od --aml --amb --keep-uncalled",
                language == LANGUAGE_HLSL ? "-V -D -e main"
                : halves                  ? "-V -R"
                                          : "-G");
    for (int i = 0; language == LANGUAGE_HLSL && halves && i < 5 * 5; i++) {
        const char *shape = i % 5 ? arena_printf(arena, "%dx%d", i / 5, i % 5)
                            : i   ? arena_printf(arena, "%d", i / 5)
                                  : "";
        if (i == 0 || i >= 5)
            text_printf(&text, " -Dhalf%s=min16float%s", shape, shape);
    }
    return text_string(&text);
}

// Those of Direct3D 9, which are a texture and its state in one. The option for them changes what `sampler` means.
static bool has_old_samplers(const char *text)
{
    return strstr(text, "sampler1D") || strstr(text, "sampler2D") || strstr(text, "sampler3D") ||
           strstr(text, "samplerCUBE");
}

// Of a line "ERROR: file:line: message", where the file is an index unless the mistake shows in our own header.
static void report_mistake(const ShaderSource *source, const char *line, Arena *arena, Report *report)
{
    char *rest;
    unsigned long file = strtoul(line, &rest, 10);
    bool in_own = rest > line && *rest == ':' && file < (unsigned long)source->files.count;
    const char *message = strstr(line, ": ") ? strstr(line, ": ") + 2 : line;
    message += string_starts_with(message, "'' : ") ? strlen("'' : ") : 0;
    message += string_starts_with(message, "'#error' : ") ? strlen("'#error' : ") : 0;
    message += strspn(message, " ");
    size_t length = strlen(message);
    while (length && strchr(" \r", message[length - 1]))
        length--;
    report_error(report, "%s%s: %.*s", source->files.items[in_own ? file : 0],
                 in_own ? arena_printf(arena, ":%ld", strtol(rest + 1, NULL, 10)) : "", (int)length, message);
    if (string_starts_with(message, "'main'"))
        report_remedy(report, "a shader has hooks, such as ts_surface, and no main");
    else if (strstr(message, "same parameter") || strstr(message, "same return type"))
        report_remedy(report, "declare a hook exactly as the manual does, with its `inout`");
}

static bool report_mistakes(const ShaderSource *source, const ProcessResult *result, Arena *arena, Report *report)
{
    const char *path = source->files.items[0];
    if (result->timed_out)
        return report_error(report, "%s: the shader compiler gave no answer within %d s", path, COMPILER_SECONDS);
    Strings lines = split_list(arena_printf(arena, "%s\n%s", result->out, result->err), '\n', arena);
    int errors = report->error_count;
    for (int i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        bool follows_another = strstr(line, "compilation terminated") || strstr(line, "compilation errors") ||
                               (strstr(line, "Linking") && report->error_count > errors);
        if (!string_starts_with(line, "ERROR: ") || follows_another)
            continue;
        report_mistake(source, line + strlen("ERROR: "), arena, report);
    }
    if (report->error_count > errors)
        return false;
    report_error(report, "%s: the shader compiler failed on it, and gave no reason", path);
    return report_remedy(report, "it does so when a function is declared and called, but never defined, "
                                 "and when an expression or a macro is vast");
}

bool source_compile(const ShaderSource *source, bool halves, Bytes *spirv, Arena *arena, Report *report)
{
    const char *path = source->files.items[0], *chosen = options_for(shader_language(path), halves, arena);
    if (shader_language(path) == LANGUAGE_HLSL && has_old_samplers(source->own))
        chosen = arena_printf(arena, "%s --hlsl-dx9-compatible", chosen);
    const char *compiler = process_find(COMPILER, arena);
    if (!compiler) {
        report_failure(report, "%s: compiling it needs the program " COMPILER, path);
        return report_remedy(report, "%s", process_remedy("glslang-tools", arena));
    }
    const char *key = arena_printf(arena, COMPILER " %" PRIx64 " %s\n%s", file_stamp(compiler), chosen, source->text);
    if (cache_get(key, arena, spirv))
        return true;

    const char *folder = folder_temporary(arena, report);
    if (!folder)
        return false;
    // It works in the folder, since on Windows it cannot open a path with letters outside the code page.
    Strings arguments = split_list(arena_printf(arena, COMPILER " %s -o shader.spv shader", chosen), ' ', arena);
    arguments.items[0] = compiler;
    ARRAY_PUSH(arena, &arguments, NULL);
    Process process;
    if (!file_write_string(path_join(folder, "shader", arena), source->text, report) ||
        !process_launch(&(Launch){arguments.items, .folder = folder}, &process, arena, report))
        return false;
    process_limit_memory(&process, (size_t)COMPILER_MEGABYTES << 20);
    ProcessResult result = process_wait(&process, COMPILER_SECONDS, arena);
    if (result.status != 0)
        return report_mistakes(source, &result, arena, report);
    if (!file_read(path_join(folder, "shader.spv", arena), arena, spirv, report))
        return false;
    cache_put(key, *spirv, arena);
    return true;
}
