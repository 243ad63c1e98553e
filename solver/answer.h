/* The steps of an answer that routes and loads share. */
#ifndef APSP_SOLVER_ANSWER_H
#define APSP_SOLVER_ANSWER_H

#include "solver/instance.h"

/* The kinds of answer, for the allowance: each engine's in each form, routes and predecessors. */
enum { ROUTES_KIND = FORM_COUNT * ENGINE_COUNT, PREDECESSORS_KIND };

uint32_t rows_to_verify(const instance *in, int kind, double seconds);

_Static_assert(PREDECESSORS_KIND < 127, "the allowance has a bit for each kind");

/* From a plan that the ranks agree on, to the books on time and verification. */
typedef struct {
    int kind;
    bool prepares;
    uint32_t verify_rows;
    double started;
} turn;

apsp_status begin_turn(instance *in, turn *begun, const work_context *context);
apsp_status combine_reports(instance *in, failure *error);
apsp_status end_turn(instance *in, turn ended, failure *error);

/* Has the planned engine's preparation at hand; and the map, if routes are to be traced. */
apsp_status prepare_engine(instance *in, delivery *out);
apsp_status prepare_map(instance *in, failure *error);

/* For a problem with keys: as many threads as can follow routes in half of the spare memory. */
int skimmer_threads(const instance *in, sink_needs needs);

/* As instance_answer_all, and fills the predecessors unless they are NULL. */
apsp_status answer_question(instance *in, sink *const *sinks, int32_t *predecessors,
                            const work_context *context);

#endif
