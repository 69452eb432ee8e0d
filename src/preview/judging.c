// What `compare --scene` and `lint` say of the picture.
#include "preview/query.h"

#include "image/formats/png.h"
#include "image/read.h"
#include "judge/illustrate.h"
#include "judge/lint/lint.h"
#include "judge/verdict.h"
#include "preview/excerpts.h"
#include "render/display.h"

// The page sends its picture again if the preview has started anew.
static const char no_capture[] = "The picture to compare with is gone.\n";

Reply answer_keep_capture(const Answering *answering)
{
    Session *session = answering->session;
    Image image;
    if (!image_decode(answering->query->contents, answering->query->file, session->scratch, &image, answering->report))
        return (Reply){0};
    session->capture = (Image){0};
    arena_reset(session->capture_arena);
    session->capture = image_copy(image, session->capture_arena);
    Writer writer = open_answer(answering);
    return close_answer(&writer);
}

static bool is_clear_throughout(const Image *bytes)
{
    for (size_t at = 0; at < image_pixel_count(bytes); at++)
        if (bytes->bytes[4 * at + 3])
            return false;
    return true;
}

// Engines often leave anything in alpha, so it shows only where ours would.
Reply answer_capture(const Answering *answering)
{
    const Image *capture = &answering->session->capture;
    Pass pass = answering->query->pass;
    if (!capture->width)
        return reply_text(410, no_capture);
    Image shown =
        capture->format == PIXEL_FLOAT && !capture->holds_codes && pass != PASS_COLOR && pass != PASS_TOLERANCE
            ? display_pass(pass, capture, answering->session->scratch)
            : picture_to_look_at(capture, capture, PASS_COLOR, answering->session->scratch);
    bool shows_alpha = capture->has_alpha && pass == PASS_COLOR && pose_asked(answering)->background.a < 1;
    Writer facts = open_answer(answering);
    return reply_pixels(&shown, shows_alpha && !is_clear_throughout(&shown), &facts);
}

static void put_png(Writer *writer, const char *key, const Image *image)
{
    Text text = {.arena = writer->text.arena};
    text_add_base64(&text, png_encode(image, PNG_FAST, text.arena));
    put_string(writer, key, text_string(&text));
}

Reply answer_verdict(const Answering *answering)
{
    Arena *scratch = answering->session->scratch;
    Pass pass = answering->query->pass;
    Capture capture = {answering->session->capture};
    if (!capture.image.width)
        return reply_text(410, no_capture);
    CapturedFrame frame = {pose_asked(answering)};
    frame.captures[pass] = &capture;
    const char *fault = capture_fault(&capture, pass, frame.pose, scratch);
    if (fault)
        return reply_text(422, fault);
    Verdict *verdicts = NEW(scratch, Verdict, PASS_COUNT);
    if (!judge_captures(&frame, verdicts, scratch, answering->report))
        return (Reply){0};

    const Verdict *verdict = &verdicts[pass];
    Text details = {.arena = scratch};
    verdict_print_details(&details, verdict, pass);
    Writer writer = open_answer(answering);
    put_bool(&writer, "passed", verdict->passed);
    put_string(&writer, "details", text_string(&details));
    verdict_put_json(&writer, verdict);
    Image ground = picture_to_look_at(&verdict->reference, &verdict->reference, pass, scratch);
    const float *excess = verdict->excess ? verdict->excess : NEW(scratch, float, image_pixel_count(&ground));
    Image heat = picture_of_excess(excess, &ground, scratch);
    put_png(&writer, "png", &heat);
    return close_answer(&writer);
}

Reply answer_lint(const Answering *answering)
{
    Arena *scratch = answering->session->scratch;
    Pose pose = *pose_asked(answering);
    pose.image.samples = 1; // as the command does
    Lint lint = lint_pose(&pose, ALL_FINDINGS, scratch, answering->report);
    if (answering->report->status != STATUS_OK)
        return (Reply){0};
    Writer writer = open_answer(answering);
    put_open(&writer, "findings", '[');
    for (int i = 0; i < lint.findings.count; i++) {
        const Finding *finding = &lint.findings.items[i];
        const char *text =
            arena_printf(scratch, "%s:%d: %s\n  %s", finding->file, finding->line, finding->message, finding->remedy);
        put_open(&writer, NULL, '{');
        put_string(&writer, "kind", finding_kinds[finding->kind]);
        put_string(&writer, "text", with_excerpts(text, answering->session->watched, scratch));
        put_double(&writer, "pixels", finding->pixels);
        put_double(&writer, "x", finding->x);
        put_double(&writer, "y", finding->y);
        put_close(&writer, '}');
    }
    put_close(&writer, ']');
    if (lint.findings.count) {
        Image marks = lint_illustrate(&lint, scratch);
        put_png(&writer, "png", &marks);
    }
    return close_answer(&writer);
}
