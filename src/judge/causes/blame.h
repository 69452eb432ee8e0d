// Whose the wrong pixels are.
#pragma once

#include "base/text.h"
#include "image/image.h"
#include "render/pass.h"
#include "scene/geometry/model.h"
#include "scene/pose.h"

typedef struct {
    const char *name;
    int id;               // as in the ID passes; 0 is the background
    int64_t wrong, shown; // pixels
} Culprit;

// Those with most wrong pixels come first.
typedef ARRAY(Culprit) Culprits;

typedef struct {
    Culprits objects, materials;
    Culprits nodes;            // of models that have several; a node's ID is that of its first draw, from 1
    const int32_t *object_ids; // of each pixel
    int64_t blended;           // wrong pixels that lie under particles or blended meshes
} Blame;

// A pixel is wrong if its `excess` is above 0.
Blame blame_pixels(const Pose *pose, Pass pass, const float *excess, Arena *scratch, Arena *arena);

void blame_print(Text *text, const Blame *blame);

// "120 pixels (0.3%)".
const char *pixel_share(int64_t pixels, const Image *of, Arena *arena);

// Its name in the scene or, if it has none, its path there.
const char *object_label(const Pose *pose, int object, Arena *arena);
const char *light_label(const Pose *pose, int light, Arena *arena);

// `triangle_id` is as in the pass.
const Draw *draw_of_triangle(const Pose *pose, int triangle_id);

// What a draw is of, in its model's rest pose.
const ModelPart *part_of_draw(const Pose *pose, const Draw *draw);
bool draws_share_node(const Pose *pose, const Draw *a, const Draw *b);

// "object/node", or NULL if the draw's model has only one node that is drawn.
const char *node_label(const Pose *pose, const Draw *draw, Arena *arena);
