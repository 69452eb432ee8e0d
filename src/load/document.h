// The document: a scene's JSON with its includes merged in and the overrides applied.
#pragma once

#include "load/assets/assets.h"

enum { MAX_INCLUDE_DEPTH = 16, MAX_INCLUDES = 1000 };

// NULL after an error.
const Json *document_load(Assets *assets, const LoadRequest *request);

// The scene that frames the request's bare model, for the size and the clip that its overrides ask for. NULL after an
// error.
const char *document_for_model(Assets *assets, const LoadRequest *request);
