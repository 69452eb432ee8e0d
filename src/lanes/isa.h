// Choosing an instruction set at run time.
//
// A *.simd.c file is compiled once for each. It names its entry points with ISA_NAME; a header declares them with
// ISA_DECLARE; plain code calls ISA_PICK(name)(...), once a job and never once a pixel. No lane type may cross over.
#pragma once

#include "base/report.h"

typedef enum { ISA_BASELINE, ISA_AVX2, ISA_AVX512, ISA_COUNT } Isa;

extern const char *const isa_names[ISA_COUNT];

// The widest that this processor has. It has all the narrower ones too.
Isa isa_widest(void);

// The one in use: the widest, until another is chosen.
Isa isa_current(void);
void isa_choose(Isa isa);

// Obeys TOUCHSTONE_ISA if it is set.
bool isa_choose_from_environment(Report *report);

#if defined(__AVX512F__) && !defined(ONLY_ISA)
#define ISA_NAME(name) name##_avx512
#elif defined(__AVX2__) && !defined(ONLY_ISA)
#define ISA_NAME(name) name##_avx2
#else
#define ISA_NAME(name) name##_baseline
#endif

// `Type` is a function type. A build with ONLY_ISA has one set, under the baseline's name.
#if defined(__x86_64__) && !defined(ONLY_ISA)
#define ISA_DECLARE(Type, name) Type name##_baseline, name##_avx2, name##_avx512
#define ISA_PICK(name) \
    (isa_current() == ISA_AVX512 ? name##_avx512 : isa_current() == ISA_AVX2 ? name##_avx2 : name##_baseline)
#else
#define ISA_DECLARE(Type, name) Type name##_baseline
#define ISA_PICK(name) name##_baseline
#endif
