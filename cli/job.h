/* What the commands that take a graph share: from the flags to a plan. */
#ifndef APSP_CLI_JOB_H
#define APSP_CLI_JOB_H

#include "cli/profile.h"
#include "cli/progress.h"
#include "io/readers/read.h"
#include "solver/solve.h"

typedef struct {
    const arguments *args;
    solve_options options;
    profile_source profile;
    read_options reading;
    work_context context;
    progress_bar bar;

    graph graph;
    problem_scope scope;
    uint32_t *sources, *targets, *barred; /* what the scope lists */
    problem problem;
    plan plan;
    solve_report report;

    gpu_start early_start; /* of a GPU that is named, or that a large matrix will want */
    double started, read_ended, solve_ended;
} job;

/* Checks the flags, and holds nothing yet. */
apsp_status job_configure(job *j, const arguments *args, failure *error);

/* The two steps before planning, for a command that chooses its own rows between them. Call
 * job_free whatever the outcome. */
apsp_status job_read(job *j);
apsp_status job_pose(job *j);

/* Reads the graph and plans its solve. Call job_free whatever the outcome. */
apsp_status job_plan(job *j);

/* The same, for a job that is about to run: if that will take long, says so. */
apsp_status job_prepare(job *j);

/* Stops the solve's clock and takes down the progress bar. */
void job_end_solve(job *j);

void job_free(job *j);

#endif
