// `test`: a folder of scenes against their goldens or against a back end.
#include "cli/command.h"

#include "base/hash.h"
#include "base/string_map.h"
#include "base/terminal.h"
#include "base/version.h"
#include "judge/suite/adapters.h"
#include "judge/suite/reports.h"
#include "judge/suite/scene_files.h"
#include "judge/suite/shards.h"
#include "judge/suite/suite.h"
#include <stdio.h>
#include <string.h>

static const char usual_golden[] = "golden";

static struct {
    const char *golden, *backend, *pictures, *keep, *passes, *report, *junit, *merge, *baseline;
    Strings accept, filters, raw, ignored, engine_paths;
    bool update, parallel, persistent;
    double timeout;
    Shard shard;
    const char *adapter; // the engine whose adapter has become the back end, or NULL
} flags = {.golden = usual_golden, .timeout = 60};

static const Option options[] = {
    {"--golden", "DIR", INTO(flags.golden), .help = "The folder of golden pictures."},
    {"--update", NULL, INTO(flags.update),
     .help = "Writes the goldens, or the baselines, that are missing or have changed."},
    {"--accept", "PICTURE", INTO(flags.accept),
     .help = "Updates only the golden or baseline of this name, as a failure gives it."},
    {"--filter", "TEXT", INTO(flags.filters),
     .help = "Takes only the scenes whose name holds this text, or matches it as a pattern with `*` and `?`. It must "
             "match some."},
    {"--pass", "NAME[,NAME...]", INTO(flags.passes), .choices = pass_names,
     .help = "The passes to check, in place of each scene's own."},
    {"--backend", "CMD", INTO(flags.backend),
     .help = "Judges what this shell command draws. {scene}, {export}, {time}, {pass}, {width}, {height} and {out} are "
             "filled in."},
    {"--persistent", NULL, INTO(flags.persistent),
     .help = "Starts the back end once, and asks it for each picture on its standard input."},
    {"--engine-path", "PATH", INTO(flags.engine_paths),
     .help = "Your own copy of the engine that `--engine` runs: the folder of an npm package, or Godot's program."},
    {"--timeout", "SECONDS", INTO(flags.timeout), .least = 0.001, .most = 86400,
     .help = "How long the back end may take over one picture."},
    {"--parallel", NULL, INTO(flags.parallel), .help = "Runs several copies of the back end at once."},
    {"--keep", "DIR", INTO(flags.keep), .help = "Keeps the back end's pictures in this folder."},
    {"--pictures", "DIR", INTO(flags.pictures), .help = "Judges a folder of pictures that were drawn elsewhere."},
    {"--baseline", "DIR", INTO(flags.baseline),
     .help = "Judges the back end's pictures about its own accepted ones in this folder, and not about ours."},
    {"--raw", "[PASS=]LAYOUT", INTO(flags.raw),
     .help = "The back end's pictures of this pass, or of all, are raw dumps, laid out as for `compare`."},
    {"--ignore-material", "NAME", INTO(flags.ignored), .help = "Leaves a material out of the back end's verdicts."},
    {"--report", "DIR", INTO(flags.report), .help = "Writes index.html, with every picture in it, to this folder."},
    {"--junit", "FILE", INTO(flags.junit), .help = "Writes the results as JUnit XML."},
    {"--shard", "K/N", INTO(flags.shard), .help = "Takes the Kth of N shares of the scenes."},
    {"--merge", "DIR", INTO(flags.merge),
     .help = "Draws nothing, but joins the reports that shards left in this folder."},
};

static void announce(const Result *result)
{
    static const char indent[] = "           ";
    static const TextColor colors[OUTCOME_COUNT] = {TEXT_RED, TEXT_RED, TEXT_YELLOW, TEXT_YELLOW, TEXT_GREEN};
    const char *outcome = outcome_names[result->outcome];
    print_in_color(stdout, colors[result->outcome], outcome);
    printf("%*s", 9 - (int)strlen(outcome), "");
    print_lines(stdout, "", result->name);
    print_lines(stdout, ": ", result->summary);
    putchar('\n');
    (void)fflush(stdout);
    print_lines(result->outcome == OUTCOME_BROKEN ? stderr : stdout, indent, result->details);
    if (result->next_step) {
        printf("%snext: ", indent);
        print_lines(stdout, "", result->next_step);
        putchar('\n');
    }
    (void)fflush(stdout);
}

static const char *report_folder(void)
{
    return flags.report ? flags.report : flags.merge;
}

static bool discard_results(const Call *call)
{
    bool is_clear =
        !report_folder() || report_folder_discard(report_folder(), flags.shard.number,
                                                  flags.merge ? 0 : flags.shard.count, call->arena, call->report);
    if (flags.junit && path_has_extension(flags.junit, ".json"))
        return report_error(call->report, "--junit: names the XML file to write, and %s looks like a scene",
                            flags.junit);
    return (!flags.junit || junit_discard(flags.junit, call->report)) && is_clear;
}

// --engine runs the engine itself, unless another option says what is to be judged.
static bool choose_adapter(const Call *call)
{
    if (!call->engine || flags.backend || flags.pictures || flags.merge ||
        (!flags.baseline && (flags.update || flags.accept.count || flags.golden != usual_golden)))
        return !flags.engine_paths.count ||
               report_error(call->report, "--engine-path: needs --engine, and no other back end, pictures or goldens");
    flags.adapter = call->engine;
    flags.persistent = true;
    flags.backend = adapter_command(call->engine, flags.engine_paths, call->arena, call->report);
    return flags.backend;
}

static bool check_flags(const Call *call)
{
    Report *report = call->report;
    bool judges_back_end = flags.backend || flags.pictures;
    if (!!flags.backend + !!flags.pictures + !!flags.merge + ((flags.update || flags.accept.count) && !flags.baseline) >
        1)
        return report_error(report, "test: give only one of --update or --accept, --backend, --pictures and --merge");
    if (flags.baseline && !judges_back_end)
        return report_error(report, "--baseline: needs --backend, --engine or --pictures");
    for (const char *const *other = (const char *[]){flags.golden, flags.pictures ? flags.pictures : flags.keep, NULL};
         flags.baseline && *other; other++)
        if (file_is_same(flags.baseline, *other) || strcmp(flags.baseline, *other) == 0)
            return report_error(report, "--baseline: needs a folder of its own, and %s holds other pictures", *other);
    if (flags.keep && !flags.backend)
        return report_error(report, "--keep: needs --backend or --engine");
    if (flags.persistent && !flags.backend)
        return report_error(report, "--persistent: needs --backend");
    if (flags.keep && file_is_same(flags.keep, flags.golden))
        return report_error(report, "--keep: the back end's pictures would replace the goldens in %s", flags.golden);
    if (flags.merge &&
        (flags.filters.count || flags.shard.count || flags.passes || call->time_given || call->overrides.count))
        return report_error(report,
                            "--merge: draws nothing, so give the options that choose or change pictures to the shards");
    if (!judges_back_end && (flags.raw.count || flags.ignored.count))
        return report_error(report, "--raw and --ignore-material need --backend or --pictures");
    return true;
}

static bool read_passes_and_layouts(const Call *call, Suite *suite)
{
    int pass;
    Strings names = flags.passes ? split_list(flags.passes, ',', call->arena) : (Strings){0};
    for (int i = 0; i < names.count; i++) {
        if (!parse_choice(names.items[i], "--pass", pass_names, &pass, call->report))
            return false;
        suite->passes |= PASS_BIT(pass);
    }
    for (int i = 0; i < flags.raw.count; i++) {
        const char *text = flags.raw.items[i];
        int length = (int)strcspn(text, "=,");
        bool of_one_pass = text[length] == '=';
        RawLayout layout;
        if ((of_one_pass && !parse_choice(arena_printf(call->arena, "%.*s", length, text), "--raw", pass_names, &pass,
                                          call->report)) ||
            !raw_layout_parse(of_one_pass ? text + length + 1 : text, &layout, call->arena, call->report))
            return false;
        for (int each = 0; each < PASS_COUNT; each++)
            if (of_one_pass ? each == pass : !suite->raw[each].format)
                suite->raw[each] = layout;
    }
    return true;
}

// A picture is named after its scene, then its time and its pass.
static bool may_draw(const char *scene, const char *picture)
{
    return string_starts_with(picture, scene) && strchr("@.", picture[strlen(scene)]);
}

static bool is_wanted(const char *path, Arena *arena)
{
    const char *name = path_stem(path, arena);
    bool matches = flags.filters.count == 0;
    for (int i = 0; i < flags.filters.count; i++)
        matches |= scene_file_matches(path, flags.filters.items[i], arena);
    bool may_be_accepted = flags.accept.count == 0;
    for (int i = 0; i < flags.accept.count; i++)
        may_be_accepted |= may_draw(name, flags.accept.items[i]);
    return matches && may_be_accepted;
}

static bool each_filter_matches(Strings scenes, const Call *call)
{
    for (int i = 0; i < flags.filters.count; i++) {
        bool matches = false;
        for (int k = 0; k < scenes.count && !matches; k++)
            matches = scene_file_matches(scenes.items[k], flags.filters.items[i], call->arena);
        if (!matches) {
            report_error(call->report, "--filter %s: matches none of the %d scenes", flags.filters.items[i],
                         scenes.count);
            return report_remedy(call->report, "a scene's name is that of its file, without the folder and the .json");
        }
    }
    return true;
}

// Of all that decides a verdict, apart from the scenes. Machines may keep a folder in different places.
static uint64_t hash_of_options(const Call *call, const Suite *suite)
{
    const char *folder = path_name(path_absolute(flags.pictures ? flags.pictures : flags.golden, call->arena));
    const char *judged = flags.adapter ? flags.adapter : flags.backend ? flags.backend : folder;
    uint64_t hash =
        hash_string(call->overrides_hash,
                    arena_printf(call->arena, "%s %d %d %d %u %d %.17g %s", TOUCHSTONE_VERSION, !!flags.backend,
                                 !!flags.pictures, suite->update, suite->passes, call->time_given, call->time, judged));
    const char *baseline = flags.baseline ? path_name(path_absolute(flags.baseline, call->arena)) : NULL;
    const Strings lists[] = {flags.raw, flags.ignored, flags.accept, {&baseline, !!baseline}};
    for (int i = 0; i < COUNT_OF(lists); i++)
        for (int k = 0; k < lists[i].count; k++)
            hash = hash_string(hash + (uint64_t)i, lists[i].items[k]);
    return hash;
}

static bool choose_scenes(const Call *call, Suite *suite, Results *results)
{
    Strings all, places = call->operands.count ? call->operands : (Strings){(const char *[]){"scenes"}, 1};
    if (!scene_files_find(places, call->arena, &all, call->report) || !each_filter_matches(all, call))
        return false;
    suite->all_scenes = all;
    for (int i = 0; i < places.count && suite->notes_sources; i++)
        sources_add(&results->sources, places.items[i], call->arena);
    uint64_t hash = hash_of_options(call, suite);
    int wanted = 0;
    for (int i = 0; i < all.count; i++) {
        if (!is_wanted(all.items[i], call->arena))
            continue;
        if (suite->notes_sources)
            hash = file_hash(hash_string(hash, path_name(all.items[i])), all.items[i]);
        if (shard_has(flags.shard, wanted++))
            ARRAY_PUSH(call->arena, &suite->scenes, all.items[i]);
    }
    results->suite = arena_printf(call->arena, "%016llx", (unsigned long long)hash);
    return wanted || report_error(call->report, "--accept: matches none of the %d scenes, so there is nothing to test",
                                  all.count);
}

static void add_option(Text *command, const char *option, const char *value)
{
    if (!value)
        return;
    text_printf(command, " %s ", option);
    text_add_shell_word(command, value);
}

// The command that updates goldens or baselines as this run drew them, but for their names.
static const char *accept_command(const Call *call)
{
    Text command = {.arena = call->arena};
    text_add(&command, "touchstone test");
    for (int i = 0; i < call->operands.count + call->overrides.count; i++) {
        int override = i - call->operands.count;
        text_add(&command, override < 0 ? " " : " --set ");
        text_add_shell_word(&command, override < 0 ? call->operands.items[i] : call->overrides.items[override]);
    }
    add_option(&command, "--golden", strcmp(flags.golden, usual_golden) != 0 ? flags.golden : NULL);
    add_option(&command, "--baseline", flags.baseline);
    add_option(&command, "--pictures", flags.pictures);
    add_option(&command, flags.adapter ? "--engine" : "--backend", flags.adapter ? flags.adapter : flags.backend);
    text_add(&command, flags.persistent && !flags.adapter ? " --persistent" : "");
    for (int i = 0; i < flags.engine_paths.count; i++)
        add_option(&command, "--engine-path", flags.engine_paths.items[i]);
    for (int i = 0; i < flags.raw.count; i++)
        add_option(&command, "--raw", flags.raw.items[i]);
    if (flags.passes)
        text_printf(&command, " --pass %s", flags.passes);
    if (call->time_given)
        text_printf(&command, " --time %.17g", call->time);
    return text_string(&command);
}

static bool start_backend(const Call *call, Backend *backend, Suite *suite, Results *results)
{
    if (!backend_start(flags.backend, backend->cancel, flags.timeout, backend, call->arena, call->report))
        return false;
    suite->profile = backend->profile;
    for (int i = 0; i < call->overrides.count; i++)
        if (string_starts_with(call->overrides.items[i], "test.profile="))
            suite->profile = NULL;
    if (backend->profile && backend->profile->device) {
        results->subject = arena_printf(call->arena, "%s (%s)", results->subject, backend->profile->device);
        print_lines(stdout, "judging  ", backend->profile->device);
        putchar('\n');
    }
    return true;
}

static const char *baseline_notice(Arena *arena)
{
    return arena_printf(arena, "against the baseline in %s: the engine's own accepted pictures, not touchstone's truth",
                        flags.baseline);
}

// A broken scene has told of itself, and may be the one that draws it.
static bool each_accepted_was_drawn(const Results *results, Report *report)
{
    bool were_drawn = true;
    for (int i = 0; i < flags.accept.count; i++) {
        const char *name = flags.accept.items[i];
        bool is_known = false;
        for (const Result *it = results->list.items; it < results->list.items + results->list.count; it++)
            is_known |= it->outcome == OUTCOME_BROKEN ? may_draw(it->name, name) : strcmp(name, it->name) == 0;
        were_drawn &= is_known || report_error(report, "--accept: no scene draws a picture named \"%s\"", name);
    }
    return were_drawn;
}

static bool run_scenes(const Call *call, Results *results)
{
    Backend backend = {0};
    Suite suite = {.overrides = call->overrides,
                   .time = call->time_given ? &call->time : NULL,
                   .only = flags.accept,
                   .keeps_pictures = flags.report,
                   .notes_sources = flags.shard.count && flags.report,
                   .side_by_side = !flags.backend || flags.parallel,
                   .golden = flags.golden,
                   .update = flags.update || flags.accept.count,
                   .accept_command = accept_command(call),
                   .backend = flags.backend ? &backend : NULL,
                   .timeout = flags.timeout,
                   .pictures = flags.backend ? flags.keep : flags.pictures,
                   .ignored = flags.ignored,
                   .baseline = flags.baseline,
                   .announce = announce};
    *results = (Results){.shard = flags.shard.number, .shard_count = flags.shard.count};
    results->subject = flags.adapter    ? arena_printf(call->arena, "engine: %s", flags.adapter)
                       : flags.backend  ? arena_printf(call->arena, "back end: %s", flags.backend)
                       : flags.pictures ? arena_printf(call->arena, "pictures: %s", flags.pictures)
                                        : arena_printf(call->arena, "goldens: %s", flags.golden);
    if (flags.baseline)
        results->subject = arena_printf(call->arena, "%s; %s", results->subject, baseline_notice(call->arena));
    if ((flags.backend && !backend_parse(flags.backend, &backend, call->arena, call->report)) ||
        !read_passes_and_layouts(call, &suite) || !choose_scenes(call, &suite, results))
        return false;
    if (!suite_prepare(&suite, call->arena, call->report))
        return false;
    if (flags.backend) // its processes are out of Ctrl-C's reach, and it has temporary folders
        backend.cancel = os_catch_interrupts();
    if (flags.persistent && !start_backend(call, &backend, &suite, results))
        return false;
    if (flags.baseline) {
        print_lines(stdout, "judging  ", baseline_notice(call->arena));
        putchar('\n');
    }
    suite_run(&suite, results, call->arena, call->report);
    if (suite_is_cancelled(&suite))
        return false;
    if (!flags.shard.count && !each_accepted_was_drawn(results, call->report))
        return false;

    bool takes_all = !flags.filters.count && !flags.accept.count && !flags.shard.count && !suite.passes &&
                     !suite.time && (!call->operands.count || folder_exists(call->operands.items[0]));
    if (takes_all && !flags.backend && !flags.pictures && !results_count(results, OUTCOME_BROKEN))
        warn_of_stale_goldens(flags.golden, results, call->arena, call->report);
    return true;
}

// Scenes that are named beside --merge must be among those that the shards judged.
static bool merge(const Call *call, Results *results)
{
    Strings scenes;
    if (!scene_files_find(call->operands, call->arena, &scenes, call->report) ||
        !shards_merge(flags.merge, call->arena, results, call->report))
        return false;
    StringMap judged = {0};
    for (int i = 0; i < results->list.count; i++)
        string_map_put(&judged, path_name(results->list.items[i].scene), results, call->arena);
    for (int i = 0; i < scenes.count; i++)
        if (!string_map_get(&judged, path_name(scenes.items[i])))
            ARRAY_PUSH(call->arena, &results->list,
                       (Result){path_stem(scenes.items[i], call->arena), scenes.items[i], OUTCOME_FAILED,
                                .summary = "no shard has results for this scene"});
    return true;
}

static Status run(const Call *call)
{
    Results results;
    if (!choose_adapter(call) || !check_flags(call) || !(flags.merge ? merge : run_scenes)(call, &results))
        return STATUS_BAD_INPUT;
    for (int i = 0; flags.merge && i < results.list.count; i++)
        announce(&results.list.items[i]);
    if (report_folder())
        report_folder_write(&results, report_folder(), call->arena, call->report);
    if (flags.junit)
        junit_write(&results, flags.junit, call->arena, call->report);
    report_print(call->report);
    printf("%s\n", results_tally(&results, call->arena));
    return results_pass(&results) ? STATUS_OK : STATUS_DIFFERENT;
}

COMMAND(.name = "test", .group = GROUP_TESTING, .operands = "[SCENES...]",
        .summary = "check scenes against goldens or a GPU back end",
        .description =
            "Draws each scene of SCENES (files, or folders with those below them; `scenes` by default) at the times "
            "and in the passes "
            "that its `test` key lists, and fails if any pixel differs from the golden.\nWith `--backend` or "
            "`--pictures`, it judges another renderer's pictures by each scene's tolerance map instead, and "
            "needs no goldens.\n`--engine` alone runs that engine and judges its pictures. Beside `--backend`, "
            "`--pictures`, `--golden`, `--update` or `--accept`, it only chooses the formulas.",
        .examples = CHOICES("test --update", "test --engine three", "test --report report --junit results.xml",
                            "test --backend 'my-engine --load {export} --pass {pass} --save {out}'"),
        OPTIONS(options), .takes = TAKES_SCENE_FLAGS | TAKES_PROFILE, .discard_results = discard_results, .run = run);
