/* What the library owes the process around it: threads, cancelling, forks, locales and silence. */
#include <locale.h>
#include <pthread.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/api/calling.h"

enum { N = 300, PAIRS = N * N };

static twins shared_twins;
static apsp_graph *shared_graph;
static double *expected;

static int make_graph(__attribute__((unused)) void **state)
{
    shared_twins = twins_create(N, 0.01, DECIMAL_SHIFTED, 3);
    shared_graph = graph_of(&shared_twins.compressed, NULL);
    expected = distances_of(shared_graph, "kernel=tiled threads=3");
    return 0;
}

static int free_graph(__attribute__((unused)) void **state)
{
    free(expected);
    apsp_graph_free(shared_graph);
    twins_free(&shared_twins);
    return 0;
}

static bool solves_rightly(const apsp_options *options)
{
    double *d = calloc(PAIRS, sizeof *d);
    bool right = d && apsp_solve(shared_graph, options, APSP_F64, d, PAIRS, NULL) == APSP_OK;
    for (size_t at = 0; right && at < PAIRS; at++)
        right = d[at] == expected[at];
    free(d);
    return right;
}

static const char GOOD_GML[] = "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]";
static scratch_file shared_file;

/* Returns NULL if anything went wrong. */
static void *read_and_solve(void *options)
{
    bool right = true;
    for (int round = 0; right && round < 4; round++) {
        apsp_graph *g;
        right = apsp_graph_read(shared_file.path, options, &g, NULL) == APSP_OK &&
                apsp_graph_vertex_count(g) == 2 && solves_rightly(options);
        apsp_graph_free(g);
    }
    return right ? options : NULL;
}

TEST(threads_share_a_graph_and_options)
{
    apsp_options *options[] = {options_of("kernel=tiled threads=3"),
                               options_of("kernel=sparse threads=2")};
    shared_file = scratch_with(GOOD_GML);
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, read_and_solve, options[i % 2]), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *outcome;
        pthread_join(threads[i], &outcome);
        assert_non_null(outcome);
    }
    remove(shared_file.path);
    apsp_options_free(options[0]);
    apsp_options_free(options[1]);
}

TEST(a_forked_child_can_solve)
{
    apsp_options *options = options_of("kernel=tiled threads=3");
    assert_true(solves_rightly(options));
    const pid_t child = fork();
    if (child == 0)
        _exit(!solves_rightly(options));
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    apsp_options_free(options);
}

typedef struct {
    pthread_t caller;
    int calls_left;
    bool misbehaved;
} watcher;

static int cancel_in_time(void *state, const char *stage, double fraction)
{
    watcher *w = state;
    w->misbehaved |= !pthread_equal(w->caller, pthread_self()) || w->calls_left < 0 || !stage ||
                     !(fraction >= 0 && fraction <= 1);
    return w->calls_left-- == 0;
}

TEST(progress_cancels_at_any_report)
{
    static const char *const ways[] = {"kernel=tiled threads=3", "kernel=sparse threads=3",
                                       "kernel=dijkstra threads=3", "kernel=naive"};
    static double d[PAIRS];
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        apsp_options *options = options_of(ways[i]);
        for (int spared = 0; spared < 4; spared++) {
            watcher w = {pthread_self(), spared, false};
            apsp_options_set_progress(options, cancel_in_time, &w);
            const apsp_status status = apsp_solve(shared_graph, options, APSP_F64, d, PAIRS, NULL);
            assert_int_equal(status,
                             w.calls_left < 0 || spared == 0 ? APSP_ERR_CANCELLED : APSP_OK);
            assert_false(w.misbehaved);
        }
        apsp_options_free(options);
    }
}

static int cancel_at_once(void *state, const char *stage, double fraction)
{
    (void)state, (void)stage, (void)fraction;
    return 1;
}

TEST(every_long_call_can_be_cancelled)
{
    static double d[PAIRS];
    static int32_t before[PAIRS];
    const scratch_file file = scratch_with(GOOD_GML);
    apsp_options *options = options_of("");
    apsp_options_set_progress(options, cancel_at_once, NULL);
    apsp_graph *g;
    assert_int_equal(apsp_predecessors(shared_graph, options, before, PAIRS, NULL),
                     APSP_ERR_CANCELLED);
    assert_int_equal(
        apsp_solve_batch(&shared_twins.compressed, 1, options, APSP_F64, (void *[]){d}, NULL),
        APSP_ERR_CANCELLED);
    assert_int_equal(apsp_graph_read(file.path, options, &g, NULL), APSP_ERR_CANCELLED);
    assert_int_equal(apsp_solve_to_file(shared_graph, options, APSP_AUTO, file.path, NULL),
                     APSP_ERR_CANCELLED);
    struct stat older;
    assert_int_equal(stat(file.path, &older), 0);
    assert_int_equal(older.st_size, strlen(GOOD_GML));
    remove(file.path);
    apsp_options_free(options);
}

static int cancel_first_block(void *calls, size_t first_row, size_t rows, const void *distances)
{
    (void)first_row, (void)rows, (void)distances;
    return ++*(int *)calls;
}

TEST(no_block_follows_a_cancellation)
{
    apsp_options *options = options_of("threads=4");
    int calls = 0;
    FAILS(apsp_solve_to_blocks(shared_graph, options, APSP_F64, cancel_first_block, &calls,
                               &last_error),
          APSP_ERR_CANCELLED, "cancelled");
    assert_int_equal(calls, 1);
    apsp_options_free(options);
}

static int solve_meanwhile(void *successes, const char *stage, double fraction)
{
    (void)stage, (void)fraction;
    int *count = successes;
    *count += *count < 3 && solves_rightly(NULL);
    return 0;
}

TEST(a_callback_may_call_the_library)
{
    apsp_options *options = options_of("kernel=dijkstra threads=3");
    int successes = 0;
    apsp_options_set_progress(options, solve_meanwhile, &successes);
    assert_true(solves_rightly(options));
    assert_true(successes > 0);
    apsp_options_free(options);
}

static int count_refusals(void)
{
    static const char *const texts[] = {
        "<graphml><graph><node id='a'></graph>",
        "<?xml version='1.0' encoding='EUC-JP'?><graphml><graph>\xff\xff</graph></graphml>",
        "graph [ node [ id 1 ] edge [ source 1 target 5 ] ]",
        "1 2 nan\n",
        "dl n=2 format=edgelist1 data: 1 2 1e-320\n",
        "graph [ node [ id 1 graphics [ x 1 ] label \"&odd;\" ] edge [ source 1 target 1 ] ]",
        "<graphml><odd/><graph edgedefault='directed'><node id='a'/></graph></graphml>",
    };
    int refusals = 0;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const scratch_file file = scratch_with(texts[i]);
        apsp_graph *g;
        refusals += apsp_graph_read(file.path, NULL, &g, NULL) != APSP_OK;
        apsp_graph_free(g);
        remove(file.path);
    }
    double d;
    return refusals + (apsp_solve_batch(&(apsp_matrix){.vertex_count = 1, .weights = F64(-1)}, 1,
                                        NULL, APSP_F64, (void *[]){&d}, NULL) != APSP_OK);
}

TEST(nothing_is_printed)
{
    FILE *capture = tmpfile();
    fflush(NULL);
    const int out = dup(STDOUT_FILENO), err = dup(STDERR_FILENO);
    dup2(fileno(capture), STDOUT_FILENO);
    dup2(fileno(capture), STDERR_FILENO);
    const int refusals = count_refusals();
    const bool solved = solves_rightly(NULL);
    fflush(NULL);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    close(out);
    close(err);
    assert_int_equal(lseek(fileno(capture), 0, SEEK_END), 0);
    assert_int_equal(refusals, 6);
    assert_true(solved);
    fclose(capture);
}

TEST(a_decimal_comma_changes_nothing)
{
    if (!setlocale(LC_ALL, "de_DE.UTF-8"))
        skip();
    const scratch_file file = scratch_with("a b 0.5\nb c 0.25\n");
    apsp_graph *g;
    SUCCEEDS(apsp_graph_read(file.path, NULL, &g, &last_error));
    double *d = distances_of(g, "cutoff=0.6 memory=0.5G");
    setlocale(LC_ALL, "C");
    assert_memory_equal(d, F64(0, 0.5, INFINITY).data, 3 * sizeof *d);
    free(d);
    apsp_graph_free(g);
    remove(file.path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_a_graph_and_options),
        cmocka_unit_test(a_forked_child_can_solve),
        cmocka_unit_test(progress_cancels_at_any_report),
        cmocka_unit_test(every_long_call_can_be_cancelled),
        cmocka_unit_test(no_block_follows_a_cancellation),
        cmocka_unit_test(a_callback_may_call_the_library),
        cmocka_unit_test(nothing_is_printed),
        cmocka_unit_test(a_decimal_comma_changes_nothing),
    };
    return cmocka_run_group_tests(tests, make_graph, free_graph);
}
