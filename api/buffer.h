/* Solving into a caller's buffer. */
#ifndef APSP_API_BUFFER_H
#define APSP_API_BUFFER_H

#include "api/call.h"

/* Whether the options ask for nothing that solve_small lacks. */
bool allows_small_solver(const call *c);

/* `type` is a named one. */
apsp_status solve_to_buffer(call *c, const graph *g, apsp_type type, void *distances,
                            size_t capacity);

#endif
