#include "tests/api/calling.h"

#include <unistd.h>

#include "base/random.h"

apsp_error last_error;

apsp_options *options_of(const char *text)
{
    apsp_options *options;
    SUCCEEDS(apsp_options_create(&options, &last_error));
    char name[32], value[64];
    for (int used; sscanf(text, " %31[^=]=%63s%n", name, value, &used) == 2; text += used)
        SUCCEEDS(apsp_options_set(options, name, value, &last_error));
    return options;
}

static double random_weight(weight_kind kind, size_t tail, size_t head, uint64_t *seed)
{
    const double shift = kind < WHOLE_SHIFTED ? 0 : 10 * ((double)(tail % 7) - (double)(head % 7));
    const double units = random_below(seed, 100) + shift;
    switch (kind % WHOLE_SHIFTED) {
    case WHOLE: return units;
    case DECIMAL: return units / 100;
    default: return units + random_fraction(seed);
    }
}

twins twins_create(size_t vertex_count, double density, weight_kind kind, uint64_t seed)
{
    const size_t n = vertex_count;
    double *cells = calloc(n * n + 1, sizeof *cells), *weights = calloc(n * n + 1, sizeof *weights);
    int32_t *offsets = calloc(n + 1, sizeof *offsets), count = 0;
    int64_t *heads = calloc(n * n + 1, sizeof *heads);
    for (size_t i = 0; cells && weights && offsets && heads && i < n; i++) {
        for (size_t j = 0; j < n; j++) {
            cells[i * n + j] = INFINITY;
            if (random_fraction(&seed) < density) {
                heads[count] = (int64_t)j;
                weights[count++] = cells[i * n + j] = random_weight(kind, i, j, &seed);
            }
        }
        offsets[i + 1] = count;
    }
    return (twins){{.vertex_count = n, .weights = {cells, APSP_F64}},
                   {.vertex_count = n,
                    .weights = {weights, APSP_F64},
                    .offsets = {offsets, APSP_I32},
                    .heads = {heads, APSP_I64}}};
}

void twins_free(twins *s)
{
    free((void *)s->dense.weights.data);
    free((void *)s->compressed.weights.data);
    free((void *)s->compressed.offsets.data);
    free((void *)s->compressed.heads.data);
}

apsp_graph *graph_of(const apsp_matrix *matrix, const apsp_options *options)
{
    apsp_graph *g;
    SUCCEEDS(apsp_graph_from_matrix(matrix, options, &g, &last_error));
    return g;
}

double *distances_of(const apsp_graph *g, const char *options)
{
    const size_t count = apsp_graph_vertex_count(g) * apsp_graph_vertex_count(g);
    double *distances = calloc(count + 1, sizeof *distances);
    apsp_options *parsed = options_of(options);
    SUCCEEDS(apsp_solve(g, parsed, APSP_F64, distances, count, &last_error));
    apsp_options_free(parsed);
    return distances;
}

scratch_file scratch_with(const char *text)
{
    scratch_file file = {"/tmp/apsp-test-XXXXXX"};
    const int descriptor = mkstemp(file.path);
    assert_int_equal(write(descriptor, text, strlen(text)), strlen(text));
    close(descriptor);
    return file;
}
