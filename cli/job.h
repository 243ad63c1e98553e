/* What the commands that take a graph share: from the flags to a plan. */
#ifndef APSP_CLI_JOB_H
#define APSP_CLI_JOB_H

#include "cli/progress.h"
#include "graphs/edges/trips.h"
#include "solver/instance.h"
#include "solver/settings.h"

typedef struct {
    const arguments *args;
    settings chosen; /* the job owns its scope's lists, and the opportunities */
    char *skim_columns[MOST_SKIMS];
    profile_source profile;
    work_context context;
    progress_bar bar;
    json_t *warnings; /* an array; NULL if memory ran out */
    graph graph;
    trip_table trips;
    instance solver;
    double started, read_ended, solve_ended;
} job;

/* Checks the flags, and holds nothing yet. */
apsp_status job_configure(job *j, const arguments *args, failure *error);

/* Before reading, makes it a job of betweenness, or with --trips of flows. */
apsp_status job_ask_for_loads(job *j);

/* Reads the graph, and the files that refer to it. Call job_free whatever the outcome. */
apsp_status job_read(job *j);

/* For a command that needs no plan. */
apsp_status job_pose(job *j);

/* Poses the problem that was read, and plans its solve; loads ignore `needs`. */
apsp_status job_plan(job *j, sink_needs needs);

/* The same, and carries it out into a sink for each output; if that will take long, says so first.
 */
apsp_status job_solve(job *j, sink *const *outputs);

/* Likewise for loads. Free found->arcs whatever the outcome. */
apsp_status job_load(job *j, network_loads *found);

/* Whether a solve forms only the pairs within the cutoff, and no matrix. */
bool job_keeps_pairs(const job *j);

void note_if_of_another_gpu(const job *j);

/* Stops the solve's clock and takes down the progress bar. */
void job_end_solve(job *j);
void job_free(job *j);

#endif
