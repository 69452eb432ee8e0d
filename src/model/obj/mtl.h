// The materials of an OBJ file.
#pragma once

#include "model/faces/look.h"

typedef struct {
    Look look;
    bool is_defined, is_used;
    int index; // in the model, once it has been added
} MtlEntry;

typedef struct {
    Importer *importer;
    ARRAY(MtlEntry *) entries; // in the order in which they were first named
    StringMap named, files_read;
    MtlEntry *last_defined;
    bool lacks_a_file;
} MtlLibrary;

// Reads the files of a `mtllib` line.
void mtl_read_files(MtlLibrary *library, const char *names);

// A material need not be defined yet, or ever.
MtlEntry *mtl_entry(MtlLibrary *library, const char *name);
