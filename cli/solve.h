/* What other commands share with the one that writes a matrix. */
#ifndef APSP_CLI_SOLVE_H
#define APSP_CLI_SOLVE_H

#include "cli/invocation.h"
#include "cli/output.h"

/* Poses a further job, whose graph has the invocation's vertices, and writes its matrix to one of
 * the files. */
apsp_status solve_into_output(invocation *v, job *j, const solve_files *files, uint32_t index);

#endif
