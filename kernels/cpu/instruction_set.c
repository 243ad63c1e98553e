#include "kernels/cpu/instruction_set.h"

#define EACH_TYPE(apply, table, isa)                                                               \
    apply(table, isa, U16) apply(table, isa, I32) apply(table, isa, F32) apply(table, isa, F64)    \
        apply(table, isa, I64)

#ifdef __x86_64__
#define EACH_VARIANT(apply, table)                                                                 \
    EACH_TYPE(apply, table, PORTABLE) EACH_TYPE(apply, table, AVX2) EACH_TYPE(apply, table, AVX512)
#else
#define EACH_VARIANT(apply, table) EACH_TYPE(apply, table, PORTABLE)
#endif

#define DECLARE(table, isa, type) extern const table table##_##isa##_##type;
#define ENTRY(table, isa, type) [ISA_##isa][TYPE_##type] = &table##_##isa##_##type,

EACH_VARIANT(DECLARE, ceiling_kernel)
EACH_VARIANT(DECLARE, row_kernels)
EACH_VARIANT(DECLARE, sweep_kernels)
EACH_VARIANT(DECLARE, tile_kernels)

instruction_set best_instruction_set(void)
{
#ifdef __x86_64__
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

const tile_kernels *tile_kernels_for(instruction_set isa, number_type type)
{
    static const tile_kernels *const tables[ISA_COUNT][TYPE_COUNT] = {
        EACH_VARIANT(ENTRY, tile_kernels)};
    return tables[isa][type];
}

const row_kernels *row_kernels_for(instruction_set isa, number_type type)
{
    static const row_kernels *const tables[ISA_COUNT][TYPE_COUNT] = {
        EACH_VARIANT(ENTRY, row_kernels)};
    return tables[isa][type];
}

const sweep_kernels *sweep_kernels_for(instruction_set isa, number_type type)
{
    static const sweep_kernels *const tables[ISA_COUNT][TYPE_COUNT] = {
        EACH_VARIANT(ENTRY, sweep_kernels)};
    return tables[isa][type];
}

const ceiling_kernel *ceiling_kernel_for(instruction_set isa, number_type type)
{
    static const ceiling_kernel *const tables[ISA_COUNT][TYPE_COUNT] = {
        EACH_VARIANT(ENTRY, ceiling_kernel)};
    return tables[isa][type];
}
