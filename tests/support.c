#include "tests/support.h"

#include <stdio.h>
#include <string.h>

#include "base/random.h"

bool gpu_present(void)
{
    gpu_device gpu;
    failure absence = {0};
    if (gpu_open(0, &gpu, &absence) != APSP_OK)
        printf("SKIPPED: %s\n", absence.message);
    return !failed(&absence);
}

graph finish_graph(graph_builder *builder, uint32_t vertex_count)
{
    failure error = {0};
    label_set *labels = labels_numbered(vertex_count, &error);
    graph g = {0};
    assert_int_equal(builder_finish(builder, labels, &g, &error), APSP_OK);
    g.reading.format = "edgelist";
    builder_free(builder);
    return g;
}

graph graph_from_text(const char *arcs)
{
    graph_builder builder = {0};
    failure error = {0};
    uint32_t tail, head, count = 0;
    char number[64];
    for (int used; sscanf(arcs, "%u %u %63[^;]%n", &tail, &head, number, &used) == 3;
         arcs += used + (arcs[used] == ';')) {
        const listed_weight length = strpbrk(number, ".ei")
                                         ? real_weight(strtod(number, NULL))
                                         : whole_weight(strtoll(number, NULL, 10));
        assert_int_equal(builder_add(&builder, tail, head, length, false, &error), APSP_OK);
        count = MAX(count, MAX(tail, head) + 1);
    }
    assert_string_equal(arcs, "");
    return finish_graph(&builder, count);
}

static int64_t height_of(uint64_t vertex, int64_t highest)
{
    return (int64_t)(random_next(&vertex) % (uint64_t)highest);
}

graph random_graph(random_recipe recipe)
{
    graph_builder builder = {0};
    failure error = {0};
    const uint32_t n = recipe.vertex_count;
    uint64_t state = recipe.seed * 1000003 + n;
    for (uint64_t i = 0; i < (uint64_t)(recipe.degree * n); i++) {
        const uint32_t tail = random_below(&state, n), head = random_below(&state, n);
        int64_t units = random_below(&state, 10)
                            ? 1 + (int64_t)(random_next(&state) % (uint64_t)recipe.heaviest)
                            : 0;
        if (tail % 29 == 7 || head % 29 == (recipe.undirected ? 7U : 11U))
            continue;
        if (recipe.negative)
            units += height_of(tail, recipe.heaviest) - height_of(head, recipe.heaviest);
        const listed_weight length =
            recipe.divisor > 0 ? real_weight((double)units / recipe.divisor) : whole_weight(units);
        assert_int_equal(builder_add(&builder, tail, head, length, recipe.undirected, &error),
                         APSP_OK);
    }
    return finish_graph(&builder, n);
}

apsp_status trial_plan(trial *t, const graph *g, const problem_scope *scope,
                       const solve_options *options)
{
    *t = (trial){.context = {.threads = options->threads, .error = &t->error}};
    TRY(problem_create(&t->problem, g, scope ? scope : &(problem_scope){0}, &t->context));
    return plan_create(&t->plan, &t->problem, options, &t->context);
}

static apsp_status keep_row(void *state, uint32_t row, const void *stored, failure *error)
{
    (void)error;
    const trial *t = state;
    memcpy(t->cells + row * t->row_bytes, stored, t->row_bytes);
    return APSP_OK;
}

apsp_status trial_run(trial *t)
{
    t->row_bytes = t->problem.targets.count * type_size(t->plan.dtype);
    t->cells = allocate(t->problem.sources.count, t->row_bytes, &t->error);
    assert_non_null(t->cells);
    memset(t->cells, 0xee, t->problem.sources.count * t->row_bytes);
    return solve_to_sink(&t->plan, (row_sink){keep_row, t}, &t->context, &t->report);
}

void trial_solve(trial *t, const graph *g, const problem_scope *scope, const solve_options *options)
{
    if (trial_plan(t, g, scope, options) != APSP_OK || trial_run(t) != APSP_OK)
        fail_msg("%s, %s, %u vertices: %s", options->kernel ? options->kernel : "auto",
                 type_name(options->work_type), g->arcs.vertex_count, t->error.message);
}

long double trial_distance(const trial *t, uint32_t row, uint32_t column)
{
    return stored_value(t->cells + row * t->row_bytes, column, t->plan.dtype);
}

void trial_free(trial *t)
{
    free(t->cells);
    plan_free(&t->plan);
    problem_free(&t->problem);
}

solve_options options_named(const char *cpu_kernel)
{
    solve_options options = default_solve_options();
    options.kernel = cpu_kernel;
    options.device = DEVICE_CPU;
    options.threads = 3;
    options.verify_rows = VERIFY_ALL;
    return options;
}

solve_options options_for(const method *m)
{
    solve_options options = options_named(m->name);
    options.device = m->on_gpu ? DEVICE_CUDA : DEVICE_CPU;
    return options;
}
