// What a renderer can draw, so that scenes are rolled within it. A features file is a JSON object of lists:
//
//     {"post": ["exposure", "tonemap"], "post.tonemap": ["none", "aces"], "shadow.pcf": [1, 3]}
//
// A table's name lists the keys that it may have, and TABLE.KEY lists that key's values. What has no list is free.
// Tables are named as in docs/reference.md, and a material type by its own name. Besides, "light.shadow" lists the
// types of light that may cast one, with "wide_spot" for those past 80°; "shape.shape" may list "triangles"; and
// "unlit" may list "emission". Keys that every scene needs, such as a camera's position, need not be listed.
#pragma once

#include "key.h"

// Whether the list of this name has the item, or there is no such list.
bool features_allow(const Key *key, const char *list, const char *item);

// Whether there is such a list, with the item. For what the GL back end lacks, which is only rolled on request.
bool features_ask_for(const Key *key, const char *list, const char *item);

// One of the `choices`, which NULL ends. If the list allows none of them, the first.
const char *roll_allowed(Key *key, const char *list, const char *const *choices);
