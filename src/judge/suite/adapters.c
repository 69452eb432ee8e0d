#include "judge/suite/adapters.h"

#include "base/embedded.h"
#include "base/shell.h"
#include "json/json.h"

// From the program's folder: where it is installed, in a clone, and in the zip for Windows.
static const char *const places[] = {"../share/touchstone/adapters", "../src/adapters", "adapters"};

static const char *adapters_folder(Arena *arena, Report *report)
{
    const char *home = path_folder(process_own_program(arena), arena);
    for (int i = 0; i < COUNT_OF(places); i++) {
        const char *folder = path_absolute(path_join(home, places[i], arena), arena);
        if (file_exists(arena_printf(arena, "%s/start%s", folder, shell_script_extension)))
            return folder;
    }
    report_error(report, "--engine: the adapters are in none of %s, %s and %s, from %s", places[0], places[1],
                 places[2], home);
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
    shell_add_script(&command, path_join(folder, "start", arena));
    text_printf(&command, " %s", engine);
    for (int i = 0; i < copies.count; i++) {
        if (!file_exists(copies.items[i]) && !folder_exists(copies.items[i])) {
            report_error(report, "--engine-path: %s does not exist", copies.items[i]);
            return NULL;
        }
        text_add(&command, " ");
        text_add_shell_word(&command, path_native(path_absolute(copies.items[i], arena), arena));
    }
    return text_string(&command);
}
