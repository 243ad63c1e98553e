#include "solver/early_rows.h"

#include <pthread.h>

#include "base/memory.h"
#include "solver/oracle.h"
#include "solver/verify.h"

enum { MOST_EARLY_ROWS = 4 };

struct early_rows {
    const problem *problem;
    uint32_t wanted, count;
    uint32_t rows[MOST_EARLY_ROWS];
    weight *distances[MOST_EARLY_ROWS];
    pthread_t thread;
    pthread_mutex_t joining;
    bool joined;
};

/* A row that fails here is left NULL, and fails again for whoever asks for it. */
static void *solve_rows(void *state)
{
    early_rows *early = state;
    failure error = {0};
    bool *chosen = choose_rows_to_verify(early->problem->sources.count, early->wanted, &error);
    for (uint32_t row = 0; chosen && row < early->problem->sources.count; row++) {
        if (chosen[row]) {
            early->rows[early->count] = row;
            early->distances[early->count++] = oracle_distances(early->problem, row, &error);
        }
    }
    free(chosen);
    return NULL;
}

early_rows *early_rows_start(const problem *p, uint32_t verify_rows)
{
    early_rows *early = verify_rows > 0 && verify_rows <= MOST_EARLY_ROWS
                            ? allocate(1, sizeof *early, &(failure){0})
                            : NULL;
    if (!early)
        return NULL;
    *early =
        (early_rows){.problem = p, .wanted = verify_rows, .joining = PTHREAD_MUTEX_INITIALIZER};
    if (pthread_create(&early->thread, NULL, solve_rows, early) == 0)
        return early;
    free(early);
    return NULL;
}

static void await_rows(early_rows *early)
{
    pthread_mutex_lock(&early->joining);
    if (!early->joined)
        pthread_join(early->thread, NULL);
    early->joined = true;
    pthread_mutex_unlock(&early->joining);
}

void early_rows_free(early_rows *early)
{
    if (!early)
        return;
    await_rows(early);
    for (uint32_t i = 0; i < early->count; i++)
        free(early->distances[i]);
    free(early);
}

weight *take_oracle_row(early_rows *early, const problem *p, uint32_t row, failure *error)
{
    if (early)
        await_rows(early);
    for (uint32_t i = 0; early && i < early->count; i++) {
        if (early->rows[i] == row && early->distances[i]) {
            weight *distances = early->distances[i];
            early->distances[i] = NULL;
            return distances;
        }
    }
    return oracle_distances(p, row, error);
}
