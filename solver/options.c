#include "solver/options.h"

#include "base/machine.h"

solve_options default_solve_options(void)
{
    return (solve_options){
        .verify_rows = 3,
        .threads = machine_threads(),
        .memory = machine_memory(),
        .isa = best_instruction_set(),
    };
}
