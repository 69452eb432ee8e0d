// The scene that a preview shows. The page keeps its own edits and sends them with each request, as overrides; this
// keeps only what makes loading them quick, and the list of files that they may touch.
#pragma once

#include "base/string_map.h"
#include "image/image.h"
#include "load/load.h"

// A load, kept until its overrides or the files change.
typedef struct {
    Arena *arena;
    uint64_t key;
    Loaded loaded;
    const Json *stated; // its document without its engine's preset; NULL if it does not parse
    Report report;
} KeptLoad;

typedef struct {
    Arena *arena;
    const char *path; // a scene or a bare model
    // The command line's overrides. The page starts with those that are `given`. The `standing` ones decide what the
    // document is, as `include` does and any may for a bare model, and count as a part of it until a save writes them.
    Strings given, standing;
    double given_time;
    const char *root; // "/SECRET/", with which the path of every request must start
    Loaded first;     // of this only the files may be read, which `given` may add to

    AssetCache *cache;
    KeptLoad loads[3], *saved, *edited;
    const KeptLoad *last_good;
    int loads_since_saved;
    const char *showcase; // the scene that frames a bare model; else NULL
    const char *version;  // of the saved document, to which edits refer; NULL if it does not parse
    StringMap own_files;
    Arena *shelf_arena;
    Strings shelf; // what shelf_list found last

    Lock lock; // of `watched`
    Strings watched;
    StringMap is_watched;

    Arena *capture_arena;
    Image capture; // another renderer's picture, to compare with

    Arena *scratch;      // for one request; its pages serve the next
    double quick_pixels; // how many a quick picture can afford
    atomic_bool cancel;  // a request is waiting that makes refinement stale
} Session;

// NULL after an error, such as a mistake in the scene.
Session *session_open(const char *path, Strings overrides, Arena *arena, Report *report);

// The scene as its files have it now. Each result lasts until the next call of either function.
const KeptLoad *session_saved(Session *session);

// The same with overrides, which may name only the scene's own files and those on the shelf.
const KeptLoad *session_edited(Session *session, Strings overrides);

// Looks again at what lies in the scene's folder.
void session_list_shelf(Session *session);

// Changes whenever one of the scene's files does. Any thread may ask.
uint64_t session_stamp(Session *session);
