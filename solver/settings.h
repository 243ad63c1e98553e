/* From names and values to options: what the program's flags and the library's options share. */
#ifndef APSP_SOLVER_SETTINGS_H
#define APSP_SOLVER_SETTINGS_H

#include "io/readers/read.h"
#include "solver/machine/options.h"
#include "solver/problem/pose.h"
#include "solver/sinks/statistics.h"

typedef enum {
    SETTING_DIRECTED,
    SETTING_UNDIRECTED,
    SETTING_UNWEIGHTED,
    SETTING_KEEP_EDGES,
    SETTING_HARMONIC,
    SETTING_REVERSE,
    SETTING_THROUGH_ZONES,
    SETTING_FORMAT,
    SETTING_WEIGHT,
    SETTING_ALONG,
    SETTING_COLUMNS,
    SETTING_DIRECTION,
    SETTING_REVERSE_WEIGHT,
    SETTING_LABELS,
    SETTING_ZEROS,
    SETTING_NEGATIVES,
    SETTING_MEMBER,
    SETTING_ENCODING,
    SETTING_NODES,
    SETTING_AMOUNT,
    SETTING_CUTOFF,
    SETTING_KERNEL,
    SETTING_DEVICE,
    SETTING_DTYPE,
    SETTING_WORK_TYPE,
    SETTING_VERIFY,
    SETTING_THREADS,
    SETTING_MEMORY,
    SETTING_DEVICE_MEMORY,
    SETTING_PROFILE,
    SETTING_HISTOGRAM,
    SETTING_DECAY,
    SETTING_COUNT
} setting;

static inline bool setting_is_switch(setting which)
{
    return which <= SETTING_THROUGH_ZONES;
}

/* By a flag's name without its dashes; SETTING_COUNT if there is none. */
setting find_setting(const char *name);

typedef struct {
    read_options reading;
    problem_scope scope; /* without its lists of vertices */
    solve_options solving;
    statistics_request figures; /* without its opportunities */
} settings;

/* A value is NULL if absent; any other turns a switch on. The result borrows the strings, and its
 * threads and memory are 0 unless given. The profile is left for the caller to load. */
apsp_status parse_settings(const char *const values[SETTING_COUNT], settings *parsed,
                           failure *error);

/* For statistics, once it is known whether they have opportunities. */
apsp_status check_decay(const char *decay, bool has_opportunities, failure *error);

void set_limits(settings *chosen, int threads, uint64_t memory);

/* Asks the machine for the limits that were not given, which is slow beside a small solve. They
 * are divided among its ranks. */
void take_machine_limits(settings *chosen, const ranks *all);

#endif
