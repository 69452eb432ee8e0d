#include "cli/outputs.h"

#include "base/text.h"
#include <string.h>

static const char pass_mark[] = "{pass}";

static bool read_passes(const char *pass_list, Outputs *outputs, Arena *arena, Report *report)
{
    Strings names = split_list(pass_list, ',', arena);
    Passes seen = 0;
    for (int i = 0, pass; i < names.count; i++) {
        if (!parse_choice(names.items[i], "--pass", pass_names, &pass, report))
            return false;
        if (!(seen & PASS_BIT(pass)))
            outputs->passes[outputs->pass_count++] = (Pass)pass;
        seen |= PASS_BIT(pass);
    }
    return true;
}

bool outputs_plan(const char *pattern, const char *pass_list, int frame_count, Outputs *outputs, Arena *arena,
                  Report *report)
{
    *outputs = (Outputs){.folder = "", .pattern = pattern, .type = image_file_type(pattern)};
    for (const char *slash = pattern; *slash; slash++) {
        if (!path_is_separator(*slash) || slash + 1 < pattern + path_root_length(pattern))
            continue;
        const char *folder = arena_printf(arena, "%.*s", (int)(slash + 1 - pattern), pattern);
        if (!folder_exists(folder))
            break;
        outputs->folder = folder;
        outputs->pattern = slash + 1;
    }
    // Outside a sequence of files, "issue#12.png" is a plain name.
    outputs->is_numbered = (frame_count > 0 && outputs->type != IMAGE_FILE_APNG) || strstr(outputs->pattern, "##");
    if (outputs->type == IMAGE_FILE_UNKNOWN) {
        report_error(report, "%s: the extension does not name a picture format that can be written", pattern);
        return report_remedy(report, "end it in .png, .exr, .pfm or .apng");
    }
    if (!read_passes(pass_list, outputs, arena, report))
        return false;
    const char *stem = path_stem(pattern, arena), *extension = strrchr(pattern, '.');
    if (outputs->pass_count > 1 && !strstr(outputs->pattern, pass_mark)) {
        report_error(report, "%s: %d passes would overwrite one another", pattern, outputs->pass_count);
        return report_remedy(report, "put {pass} in the name, as in %s_{pass}%s", stem, extension);
    }
    if (frame_count > 1 && outputs->type != IMAGE_FILE_APNG && !strchr(outputs->pattern, '#')) {
        report_error(report, "%s: %d frames would overwrite one another", pattern, frame_count);
        return report_remedy(report, "mark the frame's number, as in %s_####%s, or write %s.apng", stem, extension,
                             stem);
    }
    return true;
}

const char *outputs_path(const Outputs *outputs, int frame, Pass pass, Arena *arena)
{
    Text path = {.arena = arena};
    text_add(&path, outputs->folder);
    const char *rest = outputs->is_numbered ? path_numbered(outputs->pattern, frame, arena) : outputs->pattern;
    for (const char *mark; (mark = strstr(rest, pass_mark)); rest = mark + strlen(pass_mark))
        text_printf(&path, "%.*s%s", (int)(mark - rest), rest, pass_names[pass]);
    text_add(&path, rest);
    return text_string(&path);
}
