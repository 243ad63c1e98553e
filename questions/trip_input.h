/* A question's trips: from --trips, or from a caller's file, table, list or matrix. */
#ifndef APSP_QUESTIONS_TRIP_INPUT_H
#define APSP_QUESTIONS_TRIP_INPUT_H

#include "questions/job.h"

/* For a job that is posed, when it is known what the graph leaves of the cap on memory. Call
 * trips_free whatever the outcome. With ranks, it is collective. */
apsp_status take_trips(job *j, trip_table *trips);

#endif
