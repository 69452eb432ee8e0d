// A loaded scene as panels of controls: each parameter with its path and present value, for the preview.
#pragma once

#include "load/load.h"

// One thing of the scene: the camera, a light, an object, a material.
typedef struct {
    const char *path;        // as --set takes it; "" is the scene's top level
    const char *name;        // the entry's own, or NULL
    const ParamTable *table; // its `name` says what kind of thing it is
    const Json *json;        // what the document has there, or NULL
    int material_id;         // as in the material_id pass; 0 if it is no material
    const ShaderUse *shader; // that it may name, or NULL
} Panel;

typedef struct {
    const char *path;   // as --set takes it
    const char *owner;  // the path of the object that holds the key: the panel's, or a layer's, a map's, a shadow's
    const Param *param; // made up for a package's slider; with a `table` it is a switch, and its value true or false
    const Json *value;  // what holds now, be it the document's, a package's, a model's or the default; NULL if none
    bool given;         // the document states it, and `value` knows where
    bool is_slider;     // of a package; these come first
    bool is_uniform;    // of a shader, or inside one. A package's value counts as given
    bool is_constant;   // it takes no keyframes
    const char *overruled_by; // of a slider: the material's own key that takes the place of one that it drives, or NULL
} Control;

typedef ARRAY(Panel) Panels;
typedef ARRAY(Control) Controls;

// Of a load that succeeded. A model's material lies under the first object that uses it.
Panels panels_of(const Loaded *loaded, Arena *arena);

// With those of whatever the document nests in it. A value may be keyframes: see json_is_keyed in
// params/reader.h.
Controls controls_of(const Loaded *loaded, const Panel *panel, Arena *arena);
