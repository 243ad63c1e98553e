#include "kernels/cpu/instruction_set.h"

#define EACH_TYPE(apply, table, isa)                                                               \
    apply(table, isa, U16) apply(table, isa, I32) apply(table, isa, F32) apply(table, isa, F64)    \
        apply(table, isa, I64)

#ifdef WITH_X86_VARIANTS
#define EACH_VARIANT(apply, table)                                                                 \
    EACH_TYPE(apply, table, PORTABLE) EACH_TYPE(apply, table, AVX2) EACH_TYPE(apply, table, AVX512)
#else
#define EACH_VARIANT(apply, table) EACH_TYPE(apply, table, PORTABLE)
#endif

#define DECLARE(table, isa, type) extern const table table##_##isa##_##type;
#define ENTRY(table, isa, type) [ISA_##isa][TYPE_##type] = &table##_##isa##_##type,

/* Defines the function that finds a table's variant. */
#define LOOK_UP(table)                                                                             \
    EACH_VARIANT(DECLARE, table)                                                                   \
    const table *table##_for(instruction_set isa, number_type type)                                \
    {                                                                                              \
        static const table *const tables[ISA_COUNT][TYPE_COUNT] = {EACH_VARIANT(ENTRY, table)};    \
        return tables[isa][type];                                                                  \
    }

LOOK_UP(bellman_ford_kernel)
LOOK_UP(bfs_kernel)
LOOK_UP(brandes_kernel)
LOOK_UP(ceiling_kernel)
LOOK_UP(row_kernels)
LOOK_UP(sweep_kernels)
LOOK_UP(tally_kernels)
LOOK_UP(tile_kernels)

#undef EACH_TYPE
#define EACH_TYPE(apply, table, isa) apply(table, isa, F64) apply(table, isa, I64)
LOOK_UP(tree_kernels)

instruction_set best_instruction_set(void)
{
#ifdef WITH_X86_VARIANTS
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl"))
        return ISA_AVX512;
    if (__builtin_cpu_supports("avx2"))
        return ISA_AVX2;
#endif
    return ISA_PORTABLE;
}

const char *instruction_set_name(instruction_set isa)
{
    static const char *const names[] = {"portable C", "AVX2", "AVX-512"};
    return names[isa];
}
