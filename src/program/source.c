// Includes are followed here and not by the compiler, so that the files are known, and the text is the cache's key.
#include "program/source.h"

#include "base/embedded.h"
#include "base/text.h"

enum { MOST_SOURCE_BYTES = 8 << 20, DEEPEST_INCLUDE = 32, LONG_SOURCE_BYTES = 256 << 10 };

ShaderLanguage shader_language(const char *path)
{
    if (path_has_extension(path, ".spv"))
        return LANGUAGE_SPIRV;
    return path_has_extension(path, ".hlsl") || path_has_extension(path, ".hlsli") ? LANGUAGE_HLSL : LANGUAGE_GLSL;
}

// A branch of an #if: how many lie around it, and its number.
typedef struct {
    int depth, number;
} Branch;

typedef struct {
    const SourceRequest *request;
    const EmbeddedFile *header;
    Text text;
    Strings files;
    int open[DEEPEST_INCLUDE], depth;
    Report *report;
    ARRAY(Branch) guarded_in; // for each file that has a guard, where it was last included; else number -1
    ARRAY(int) branches;      // those that are open. A guard has the number of the one around it
    int branch_count;
} Joiner;

static const char *after_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

// What follows "#name" on this line, or NULL.
static const char *directive(const char *line, const char *name)
{
    line = after_blanks(line);
    if (*line != '#' || !string_starts_with(after_blanks(line + 1), name))
        return NULL;
    return after_blanks(after_blanks(line + 1) + strlen(name));
}

// Whether a block comment is open at the line's end.
static bool ends_in_comment(const char *line, size_t length, bool in_comment)
{
    for (size_t i = 0; i + 1 < length; i++) {
        if (!in_comment && line[i] == '/' && line[i + 1] == '/')
            break;
        if (line[i] == (in_comment ? '*' : '/') && line[i + 1] == (in_comment ? '/' : '*'))
            in_comment = !in_comment, i++;
    }
    return in_comment;
}

static const char *after_comments(const char *text)
{
    for (const char *end; *(text += strspn(text, " \t\r\n")) == '/'; text = end) {
        if (text[1] == '/')
            end = text + strcspn(text, "\r\n");
        else if (text[1] == '*' && (end = strstr(text + 2, "*/")))
            end += 2;
        else
            break;
    }
    return text;
}

// The line "#ifndef NAME" if the text starts with it and goes on "#define NAME"; else NULL.
static const char *guard_line(const char *text)
{
    const char *line = after_comments(text), *tested = directive(line, "ifndef");
    size_t length = tested ? strcspn(tested, " \t\r\n/") : 0;
    const char *defined = length ? directive(after_comments(tested + length), "define") : NULL;
    return defined && strcspn(defined, " \t\r\n/") == length && strncmp(tested, defined, length) == 0 ? line : NULL;
}

static Branch branch_here(const Joiner *joiner)
{
    int depth = joiner->branches.count - 1, number = joiner->branches.items[depth];
    while (depth && joiner->branches.items[depth - 1] == number)
        depth--;
    return (Branch){depth, number};
}

// Returns whether the line ends a branch.
static bool follow_branches(Joiner *joiner, const char *line, bool is_guard)
{
    bool turns = directive(line, "else") || directive(line, "elif"), ends = turns || directive(line, "endif");
    joiner->branches.count -= ends && joiner->branches.count > 1;
    int number = is_guard ? branch_here(joiner).number : ++joiner->branch_count;
    if (turns || directive(line, "if"))
        ARRAY_PUSH(joiner->text.arena, &joiner->branches, number);
    return ends;
}

// Headers that include one another would double the text with each one. Once it is long, a file is left out where its
// guard is sure to be defined.
static bool is_spent(const Joiner *joiner, int index)
{
    Branch last = joiner->guarded_in.items[index];
    return joiner->text.length > LONG_SOURCE_BYTES && last.depth < joiner->branches.count &&
           joiner->branches.items[last.depth] == last.number;
}

static int file_index(Joiner *joiner, const char *path)
{
    for (int i = 0; i < joiner->files.count; i++)
        if (strcmp(joiner->files.items[i], path) == 0 || file_is_same(joiner->files.items[i], path))
            return i;
    ARRAY_PUSH(joiner->text.arena, &joiner->files, path);
    ARRAY_PUSH(joiner->text.arena, &joiner->guarded_in, (Branch){0, -1});
    return joiner->files.count - 1;
}

static bool join(Joiner *joiner, const char *path);

// A file that is missing becomes an #error, since the line may lie in a branch of #if that is not taken.
static bool include(Joiner *joiner, const char *origin, const char *quoted)
{
    Arena *arena = joiner->text.arena;
    int length = *quoted == '"' || *quoted == '<' ? (int)strcspn(quoted + 1, "\">\r\n") : 0;
    const char *name = arena_printf(arena, "%.*s", length, length ? quoted + 1 : ""),
               *path = path_beside(origin, name, arena);
    if (strcmp(path_name(path), path_name(joiner->header->path)) == 0)
        return true;
    if (path_is_built_in(path) && embedded_find(path))
        return join(joiner, path);
    if (length && joiner->request->may_include && !joiner->request->may_include(joiner->request->context, path))
        return false;
    if (length && file_exists(path))
        return join(joiner, path);
    text_printf(&joiner->text, "#error \"%s\"\n",
                length ? "there is no such file beside this one" : "#include needs a name in quotes");
    return true;
}

static bool join_lines(Joiner *joiner, const char *text, int index)
{
    const char *path = joiner->files.items[index];
    const char *guard = guard_line(text);
    const Branch around = branch_here(joiner);
    const int outer_count = joiner->branches.count;
    bool in_comment = false, once = false, is_guarded = false;
    text_printf(&joiner->text, "#line 1 \"%d\"\n", index);
    for (int line = 1; *text; line++) {
        size_t length = strcspn(text, "\r\n");
        const char *included = in_comment ? NULL : directive(text, "include");
        const char *pragma = in_comment ? NULL : directive(text, "pragma");
        bool is_once = !once && pragma && string_starts_with(pragma, "once");
        bool was_in_comment = in_comment;
        in_comment = ends_in_comment(text, length, in_comment);
        if (included && !include(joiner, path, included))
            return false;
        if (is_once)
            text_printf(&joiner->text, "#ifndef ts_file_%d\n#define ts_file_%d\n", index, index);
        if (included || is_once)
            text_printf(&joiner->text, "#line %d \"%d\"\n%s", line, index, in_comment ? "/*" : "");
        else if (was_in_comment || !directive(text, "version"))
            text_add_bytes(&joiner->text, text, length);
        bool is_outermost = joiner->branches.count == outer_count + 1;
        bool ends_branch = !was_in_comment && follow_branches(joiner, text, after_blanks(text) == guard);
        is_guarded |= is_once && joiner->branches.count == outer_count;
        if (ends_branch && guard && is_outermost) {
            is_guarded |= !*after_comments(text + length);
            guard = NULL;
        }
        // The compiler does not see a #line in a branch that it skips, but counts the lines that were included there.
        if (ends_branch && !in_comment && text[length - 1] != '\\')
            text_printf(&joiner->text, "\n#line %d \"%d\"", line + 1, index);
        text_add(&joiner->text, "\n");
        once |= is_once;
        text += length + (text[length] == '\r' && text[length + 1] == '\n' ? 2 : text[length] != 0);
    }
    if (is_guarded)
        joiner->guarded_in.items[index] = around;
    text_add(&joiner->text, once ? "#endif\n" : "");
    return true;
}

// A file that includes itself, by whatever way, is taken to have a guard.
static bool join(Joiner *joiner, const char *path)
{
    int index = file_index(joiner, path);
    for (int i = 0; i < joiner->depth; i++)
        if (joiner->open[i] == index)
            return true;
    if (is_spent(joiner, index))
        return true;
    Bytes bytes;
    if (!file_read(path, joiner->text.arena, &bytes, joiner->report))
        return false;
    if (joiner->depth == DEEPEST_INCLUDE || joiner->text.length + bytes.size > MOST_SOURCE_BYTES)
        return report_error(joiner->report, "%s: with its includes, a shader may be 8 MB long and %d files deep", path,
                            DEEPEST_INCLUDE);
    const char *text = (const char *)bytes.data;
    if (strlen(text) != bytes.size) {
        report_error(joiner->report, "%s: this is not UTF-8 text", path);
        return report_remedy(joiner->report, "save it as UTF-8 and not UTF-16; name compiled SPIR-V .spv");
    }
    joiner->open[joiner->depth++] = index;
    bool joined = join_lines(joiner, string_starts_with(text, "\xef\xbb\xbf") ? text + 3 : text, index);
    joiner->depth--;
    return joined;
}

bool source_read(const SourceRequest *request, ShaderSource *source, Arena *arena, Report *report)
{
    bool is_hlsl = shader_language(request->path) == LANGUAGE_HLSL;
    Joiner joiner = {request,
                     embedded_find(is_hlsl ? "program/touchstone.hlsl" : "program/touchstone.glsl"),
                     {arena},
                     .report = report};
    ARRAY_PUSH(arena, &joiner.branches, 0);
    if (!is_hlsl)
        text_add(&joiner.text, "#version 450\n#extension GL_GOOGLE_cpp_style_line_directive : require\n");
    text_add_bytes(&joiner.text, joiner.header->bytes.data, joiner.header->bytes.size);
    text_add(&joiner.text, request->defines ? request->defines : "");
    size_t own = joiner.text.length;
    if (!join(&joiner, request->path))
        return false;
    *source = (ShaderSource){text_string(&joiner.text), text_string(&joiner.text) + own, joiner.files};
    return true;
}
