// The two sides of a row: touchstone, and a program that draws the same scene on llvmpipe.
#pragma once

#include "run.h"

double our_frame(const char *scene, Isa isa, int frames, const char *flags);
Measured our_command(const char *scene);
Measured export(const char *scene);
Measured their_frames(const char *scene);
Measured their_command(const char *scene);

// Starts the scene's row, having drawn it both ways. That also fills the driver's cache of shaders.
void begin_row(const char *scene);
