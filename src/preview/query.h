// What the page asks about, and the answers, whose shapes page/types.js has. All run on the one thread that renders.
#pragma once

#include "json/writer.h"
#include "preview/session.h"
#include "render/pass.h"
#include "scene/pose.h"

typedef struct {
    Strings overrides;   // all of them, in order
    const char *version; // of the document that they were made for
    double time;
    Pass pass;
    const char *panel, *control; // paths
    const Json *map;             // a texture, as a scene states one; `control` is then the key that it is for
    const char *file;            // the name of a file that the page sends, or may send
    Bytes contents;              // of that file
    int x, y;                    // a pixel
} Query;

typedef struct {
    int status; // of HTTP
    const char *type;
    Bytes body;
    const char *facts; // about pixels, as JSON on one line; or NULL
} Reply;

typedef struct {
    Session *session;
    const Query *query;
    const KeptLoad *edited; // the scene with the query's overrides, for a route that needs one
    const char *mistakes;   // if not NULL, that one has these, and `edited` is the last that had none
    Arena *arena;           // the reply's
    Report *report;         // after an error, its text is the reply
} Answering;

typedef Reply Answer(const Answering *answering);

// pictures.c. Each refinement is cancelled by the next request of another kind.
Answer answer_quick, answer_sharp, answer_exact, answer_png, answer_probe;

const Pose *pose_asked(const Answering *answering);

// Of a byte picture. `facts` is an open answer.
Reply reply_pixels(const Image *image, bool shows_alpha, Writer *facts);

// document.c
Answer answer_start, answer_document, answer_command, answer_save;

// describe.c
Answer answer_describe;

// textures.c
Answer answer_shelf, answer_kind, answer_add_file, answer_thumbnail;

// judging.c
Answer answer_keep_capture, answer_capture, answer_verdict, answer_lint;

static inline Writer open_answer(const Answering *answering)
{
    Writer writer = {.text.arena = answering->arena};
    put_open(&writer, NULL, '{');
    return writer;
}

static inline Reply close_answer(Writer *writer)
{
    put_close(writer, '}');
    return (Reply){200, "application/json", text_bytes(&writer->text)};
}

static inline Reply reply_text(int status, const char *text)
{
    return (Reply){status, "text/plain; charset=utf-8", bytes_of_string(text)};
}
