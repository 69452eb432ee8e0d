#include "judge/suite/reports.h"

#include "base/overwrite.h"
#include "judge/suite/html.h"
#include "judge/suite/shards.h"

static const FileKind page_kind = {"a report", "<title>touchstone: "},
                      shard_kind = {"the results of a shard", "\"shard_count\": "},
                      junit_kind = {"a JUnit file", "<testsuites name=\"touchstone\""};

static const char *report_path(const char *folder, int shard, int shard_count, const char *extension, Arena *arena)
{
    const char *stem = shard_count ? arena_printf(arena, SHARD_STEM, shard, shard_count) : "index";
    return path_join(folder, arena_printf(arena, "%s.%s", stem, extension), arena);
}

bool report_folder_discard(const char *folder, int shard, int shard_count, Arena *arena, Report *report)
{
    if (shard_count) {
        // A merged page is out of date now. Someone else's is no obstacle yet.
        file_discard(report_path(folder, 0, 0, "html", arena), &page_kind, &(Report){0});
        if (!file_discard(report_path(folder, shard, shard_count, "json", arena), &shard_kind, report))
            return false;
    }
    return file_discard(report_path(folder, shard, shard_count, "html", arena), &page_kind, report);
}

static bool write_as(const FileKind *kind, const char *path, const char *text, Report *report)
{
    return file_may_write(path, kind, report) && file_write_string(path, text, report);
}

bool report_folder_write(const Results *results, const char *folder, Arena *arena, Report *report)
{
    int shard = results->shard, count = results->shard_count;
    if (count &&
        !write_as(&shard_kind, report_path(folder, shard, count, "json", arena), shard_text(results, arena), report))
        return false;
    Text page = {.arena = arena};
    html_print(&page, results);
    return write_as(&page_kind, report_path(folder, shard, count, "html", arena), page.data, report);
}

bool junit_discard(const char *path, Report *report)
{
    return file_discard(path, &junit_kind, report);
}

static void add_junit_case(Text *xml, const Result *result)
{
    static const char *const tags[OUTCOME_COUNT] = {[OUTCOME_MISSING] = "failure",
                                                    [OUTCOME_BROKEN] = "error",
                                                    [OUTCOME_FAILED] = "failure",
                                                    [OUTCOME_SKIPPED] = "skipped"};
    markup_add(xml, "    <testcase classname=\"", result->scene, "\"");
    markup_add(xml, " name=\"", result->name, "\"");
    text_printf(xml, " time=\"%.3f\">", result->seconds);
    const char *tag = tags[result->outcome];
    text_printf(xml, "<%s", tag ? tag : "system-out");
    markup_add(xml, " message=\"", tag ? result->summary : NULL, "\"");
    text_add(xml, ">");
    markup_add(xml, "", result->summary, "\n");
    markup_add(xml, "", result->details, "");
    markup_add(xml, "", result->figures, "\n");
    text_printf(xml, "</%s></testcase>\n", tag ? tag : "system-out");
}

bool junit_write(const Results *results, const char *path, Arena *arena, Report *report)
{
    int failures = results_count(results, OUTCOME_FAILED) + results_count(results, OUTCOME_MISSING);
    int errors = results_count(results, OUTCOME_BROKEN);
    bool empty = !results_pass(results) && failures + errors == 0;
    double seconds = 0;
    for (int i = 0; i < results->list.count; i++)
        seconds += results->list.items[i].seconds;
    const char *totals = arena_printf(
        arena, "name=\"touchstone\" tests=\"%d\" failures=\"%d\" errors=\"%d\" skipped=\"%d\" time=\"%.3f\"",
        results->list.count + empty, failures + empty, errors, results_count(results, OUTCOME_SKIPPED), seconds);
    Text xml = {.arena = arena};
    text_printf(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n  <testsuite %s>\n", totals,
                totals);
    for (int i = 0; i < results->list.count; i++)
        add_junit_case(&xml, &results->list.items[i]);
    if (empty)
        add_junit_case(&xml, &(Result){"all", "touchstone", OUTCOME_FAILED, .summary = "nothing was judged"});
    text_add(&xml, "  </testsuite>\n</testsuites>\n");
    return write_as(&junit_kind, path, xml.data, report);
}
