#include "judge/suite/adapters.h"

#include "base/embedded.h"
#include "base/process.h"
#include "base/text.h"
#include "json/json.h"

// From the folder above the program's: where it is installed, and in a clone.
static const char *const places[] = {"share/touchstone/adapters", "src/adapters"};

static const char *adapters_folder(Arena *arena, Report *report)
{
    const char *above = path_folder(path_folder(process_own_program(arena), arena), arena);
    for (int i = 0; i < COUNT_OF(places); i++) {
        const char *folder = path_join(above, places[i], arena);
        if (file_exists(path_join(folder, "start.sh", arena)))
            return folder;
    }
    report_error(report, "--engine: the adapters are neither in %s nor in %s", path_join(above, places[0], arena),
                 path_join(above, places[1], arena));
    report_remedy(report, "run the program from its clone's build folder, or install it with `make install`");
    return NULL;
}

static bool has_adapter(const char *folder, const char *engine, Arena *arena, Report *report)
{
    Strings names, engines = {0};
    if (!folder_list(folder, arena, &names, report))
        return false;
    for (int i = 0; i < names.count; i++)
        if (embedded_find(arena_printf(arena, BUILT_IN "load/engines/%s.json", names.items[i])))
            ARRAY_PUSH(arena, &engines, names.items[i]);
    if (strings_have(engines, engine))
        return true;
    report_error(report, "--engine: no adapter comes with \"%s\"", engine);
    if (path_has_extension(engine, ".json"))
        return report_remedy(report, "say what to judge by this preset: --backend, --pictures or --golden");
    return json_suggest(report, engine, engines.items, engines.count);
}

const char *adapter_command(const char *engine, Strings copies, Arena *arena, Report *report)
{
    const char *folder = adapters_folder(arena, report);
    if (!folder || !has_adapter(folder, engine, arena, report))
        return NULL;
    Text command = {.arena = arena};
    text_add(&command, "exec sh ");
    text_add_shell_word(&command, path_join(folder, "start.sh", arena));
    text_printf(&command, " %s", engine);
    for (int i = 0; i < copies.count; i++) {
        if (!file_exists(copies.items[i]) && !folder_exists(copies.items[i])) {
            report_error(report, "--engine-path: %s does not exist", copies.items[i]);
            return NULL;
        }
        text_add(&command, " ");
        text_add_shell_word(&command, path_absolute(copies.items[i], arena));
    }
    return text_string(&command);
}
