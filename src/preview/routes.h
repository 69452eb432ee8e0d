// The preview's requests, apart from the sockets that bring them.
#pragma once

#include "preview/query.h"

enum { MAX_PREVIEW_REQUEST = 1 << 20, MAX_PREVIEW_FILE = 1 << 30 };

// A missing header is NULL.
typedef struct {
    const char *method, *path, *host, *origin, *content_type;
    Bytes body; // `route_find` needs only its size
} Request;

typedef struct {
    const char *path;
    Answer *answer;
    enum { NEEDS_NOTHING, NEEDS_SCENE, NEEDS_ANY_SCENE } needs; // for the last, the last good one will do
    bool is_refinement;
    bool takes_file; // as its body, and the file's name after its path
} Route;

// The route of a request that is for the rendering thread. Any other gets NULL, and its reply at once: a refusal, one
// of the page's files, or the stamp of the scene's. Any thread may call this.
const Route *route_find(Session *session, const Request *request, Reply *reply, Arena *arena);

Reply route_follow(const Route *route, Session *session, const Request *request, Arena *arena);
