/* The rows that the benches have logged. */
#ifndef APSP_BENCH_CALIBRATION_LOG_H
#define APSP_BENCH_CALIBRATION_LOG_H

#include "base/text.h"

typedef struct {
    const char *bench;
    short_text label;
    const char *unit;  /* NULL if the row did not run */
    short_text reason; /* why it did not */
    double median;
    double spread; /* between the timings' quartiles, as a share of their median */
    double peak;   /* 0 if there is none */
    const char *peak_name;
} measurement;

/* Starts zeroed. The owner frees `rows`. */
typedef struct measurement_log {
    const char *bench; /* that is running */
    measurement *rows;
    size_t count, capacity;
} measurement_log;

#endif
