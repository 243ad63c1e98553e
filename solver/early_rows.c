#include "solver/early_rows.h"

#include <pthread.h>

#include "base/memory.h"
#include "graphs/shortlist.h"
#include "solver/oracle.h"
#include "solver/verify.h"

/* Beside a dense matrix, many rows are a trifle to keep. */
enum { MOST_SPARSE_ROWS = 4, MOST_EARLY_ROWS = 64 };

struct early_rows {
    const problem *problem;
    int threads;
    uint32_t wanted, count;
    uint32_t rows[MOST_EARLY_ROWS];
    weight *distances[MOST_EARLY_ROWS];
    pthread_t thread;
    pthread_mutex_t joining;
    bool joined;
};

/* A row that fails here is left NULL, and is tried again for whoever asks for it. */
static void *solve_rows(void *state)
{
    early_rows *early = state;
    const problem *p = early->problem;
    failure error = {0};
    bool *chosen = choose_rows_to_verify(p->sources.count, early->wanted, &error);
    for (uint32_t row = 0; chosen && row < p->sources.count; row++)
        if (chosen[row])
            early->rows[early->count++] = row;
    free(chosen);
    oracle_rows(p, early->rows, early->count, early->distances,
                &(work_context){.threads = early->threads, .error = &error});
    return NULL;
}

static bool few_enough(const problem *p, uint32_t verify_rows)
{
    return verify_rows > 0 && verify_rows <= (p->arcs.dense ? MOST_EARLY_ROWS : MOST_SPARSE_ROWS);
}

double early_rows_bytes(const problem *p, uint32_t verify_rows, int threads)
{
    const uint32_t n = p->arcs.vertex_count;
    return p->arcs.dense && few_enough(p, verify_rows)
               ? shortlist_bytes(n, threads) + (double)verify_rows * n * sizeof(weight)
               : 0;
}

early_rows *early_rows_start(const problem *p, uint32_t verify_rows, int threads)
{
    early_rows *early =
        few_enough(p, verify_rows) ? allocate(1, sizeof *early, &(failure){0}) : NULL;
    if (!early)
        return NULL;
    *early = (early_rows){.problem = p,
                          .threads = threads,
                          .wanted = verify_rows,
                          .joining = PTHREAD_MUTEX_INITIALIZER};
    if (pthread_create(&early->thread, NULL, solve_rows, early) == 0)
        return early;
    free(early);
    return NULL;
}

void early_rows_await(early_rows *early)
{
    if (!early)
        return;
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
    early_rows_await(early);
    for (uint32_t i = 0; i < early->count; i++)
        free(early->distances[i]);
    free(early);
}

weight *take_oracle_row(early_rows *early, const problem *p, uint32_t row, failure *error)
{
    early_rows_await(early);
    for (uint32_t i = 0; early && i < early->count; i++) {
        if (early->rows[i] == row && early->distances[i]) {
            weight *distances = early->distances[i];
            early->distances[i] = NULL;
            return distances;
        }
    }
    return oracle_distances(p, row, error);
}
