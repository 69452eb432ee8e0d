// What has moved pictures since 1.0, so that a golden which fails for such a reason can say so.
#pragma once

#include "base/text.h"
#include "load/load.h"
#include "render/pass.h"

// The start of the comment in the goldens that we write. Those of 1.0 have none.
#define GOLDEN_MARK "touchstone golden, edition 2"

// If the golden's file lacks the mark, adds a line for each change that applies to this picture.
void upgrades_explain(Text *text, Bytes golden, const Loaded *loaded, const Pose *pose, Pass pass, Arena *scratch);
