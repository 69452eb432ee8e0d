// How well a term of the light accounts for the error. If it is the wrong one, the error lies where the term gives
// light, grows with it and has its colour, and it is absent from few places where the term is strong.
#pragma once

#include "judge/causes/diagnosis.h"

typedef enum {
    TERM_LIGHT,     // a mistake makes it stronger or weaker
    TERM_ANY_COLOR, // or changes its colour too
    TERM_SHADOW,    // a mistake lets through or takes away much of it, in some places only
} TermKind;

// Its parts have three channels of light for each sampled pixel.
typedef struct {
    const char *name, *text;
    TermKind kind;
    const float *part;
    const float *shade; // of TERM_SHADOW: what the shadows take away
    bool is_fitted;     // its part was made to fit the error, and must do that much better

    // From terms_rank.
    double evidence; // the logarithm of how much likelier it makes the picture
    float share;     // of the wrong pixels, that it can account for
} Term;

typedef ARRAY(Term) Terms;

// How much more light the exact picture has than these codes.
float *light_lost(const Diagnosis *diagnosis, const Image *codes);

// The usual error of the pixels that have the same code: all of it, if only a curve is wrong.
const float *error_by_code(const Diagnosis *diagnosis);

// Puts the likeliest first. The error is what the slips that are named leave.
void terms_rank(const Diagnosis *diagnosis, Terms terms);

// terms.c: draws each term that the frame has, and tries it as missing. `deformed` is by object ID, or NULL.
Terms terms_survey(Diagnosis *diagnosis, const bool *deformed);
