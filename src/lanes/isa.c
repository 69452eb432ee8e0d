#include "lanes/isa.h"

#include <stdlib.h>
#include <string.h>

const char *const isa_names[ISA_COUNT] = {"baseline", "avx2", "avx512"};

static Isa chosen = ISA_COUNT;

Isa isa_widest(void)
{
#if defined(__x86_64__) && !defined(ONLY_ISA)
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"))
        return ISA_BASELINE;
    bool avx512 =
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    return avx512 ? ISA_AVX512 : ISA_AVX2;
#else
    return ISA_BASELINE;
#endif
}

Isa isa_current(void)
{
    return chosen == ISA_COUNT ? isa_widest() : chosen;
}

void isa_choose(Isa isa)
{
    chosen = isa;
}

bool isa_choose_from_environment(Report *report)
{
    const char *name = getenv("TOUCHSTONE_ISA");
    if (!name || !*name)
        return true;
    for (Isa isa = 0; isa < ISA_COUNT; isa++) {
        if (strcmp(name, isa_names[isa]) != 0)
            continue;
        if (isa > isa_widest()) {
            report_error(report, "TOUCHSTONE_ISA: this processor lacks %s", name);
            return report_remedy(report, "leave the variable out to use %s", isa_names[isa_widest()]);
        }
        isa_choose(isa);
        return true;
    }
    report_error(report, "TOUCHSTONE_ISA: unknown instruction set \"%s\"", name);
    return report_remedy(report, "use baseline, avx2 or avx512");
}
