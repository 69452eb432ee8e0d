// A scene's environment: a picture, or a built-in one.
#pragma once

#include "load/assets/assets.h"
#include "scene/environment/environment.h"

// The value has its light after the next assets_make. NULL after an error.
const FilteredEnvironment *environment_request(Assets *assets, const Json *name);
const FilteredEnvironment *environment_request_built_in(Assets *assets, EnvironmentPreset preset);
