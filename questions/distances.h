/* What a batch of graphs shares with the solve of one into a buffer. */
#ifndef APSP_QUESTIONS_DISTANCES_H
#define APSP_QUESTIONS_DISTANCES_H

#include "questions/job.h"

/* `type` is not APSP_AUTO. `capacity` counts entries. */
apsp_status solve_into_buffer(job *j, apsp_type type, void *distances, size_t capacity);

/* Whether the options ask for nothing that solve_small lacks. */
bool allows_small_solver(const call *c);

apsp_status check_type(apsp_type type, bool may_be_auto, failure *error);

#endif
