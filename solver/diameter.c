/* The diameter: bounds rule out most sources, and an engine tallies the rows of the rest. */
#include "base/memory.h"
#include "base/text.h"
#include "graphs/search/eccentricity.h"
#include "solver/answer.h"
#include "solver/sinks/memory.h"
#include "solver/sinks/statistics.h"

typedef struct {
    instance *in;
    const work_context *context;
    vertex_list sources, targets; /* copies of the problem's */
    uint32_t *rows;               /* the sources whose rows are tallied: the open ones come first */
    uint32_t open_count, row_count;
    double spent, spent_when_weighed; /* the seconds of the pivots' searches, as forecast */
} measuring;

static double seconds_to_tally(const measuring *m, uint32_t sources)
{
    problem some = m->in->problem;
    some.sources = (vertex_list){NULL, MAX(sources, 1)};
    return planner_guess(&m->in->planner, &some, &m->in->options,
                         (sink_needs){.form = NEEDS_TALLIES});
}

/* Pivots go on until they have taken as long as the open sources would, or a small share of the
 * time of all. */
static bool worth_going_on(void *state, double reached, uint32_t open_count)
{
    enum { LEAST_PIVOTS = 6, SHARES = 8 };
    measuring *m = state;
    problem *p = &m->in->problem;
    const double speed = m->in->planner.known.speeds.cpu_heap_steps,
                 whole_search = search_steps(p, p->reach.vertices) / speed;
    m->spent += whole_search * reached / p->reach.vertices;
    if (m->spent < MAX(LEAST_PIVOTS * whole_search, 1.25 * m->spent_when_weighed))
        return reached < p->reach.vertices / 8 ||
               report_progress(m->context, "bounding", 0) == APSP_OK;
    m->spent_when_weighed = m->spent;
    return report_progress(m->context, "bounding", 1 - (double)open_count / m->sources.count) ==
               APSP_OK &&
           problem_survey(p, m->context->error) == APSP_OK &&
           m->spent < fmin(seconds_to_tally(m, open_count),
                           seconds_to_tally(m, m->sources.count) / SHARES);
}

static bool can_be_bounded(const instance *in)
{
    const problem *p = &in->problem;
    return !p->arcs.dense && !p->shift.heights && !p->answer_cost &&
           problem_bytes(p) + own_arc_bytes(p) +
                   (double)p->arcs.vertex_count * DIAMETER_BYTES_PER_VERTEX <=
               (double)in->options.memory;
}

/* Lists the open sources, and then some that were ruled out, as a check. */
static void list_rows(measuring *m, const diameter_search *d, uint32_t checked)
{
    const problem *p = &m->in->problem;
    const uint32_t closed = m->sources.count - d->open_count;
    m->open_count = m->row_count = 0;
    checked = MIN(checked, closed);
    for (uint32_t row = 0, passed = 0; m->open_count + m->row_count < d->open_count + checked;
         row++) {
        if (d->open[departure_of_row(p, row)] != NO_VERTEX)
            m->rows[m->open_count++] = m->sources.vertices[row];
        else if (++passed * (uint64_t)checked >= (m->row_count + UINT64_C(1)) * closed)
            m->rows[d->open_count + m->row_count++] = m->sources.vertices[row];
    }
    m->row_count += m->open_count;
}

static apsp_status bound_sources(measuring *m, uint32_t checked, farthest_pair *found)
{
    const problem *p = &m->in->problem;
    const uint32_t n = p->arcs.vertex_count;
    failure *error = m->context->error;
    diameter_search d = {&p->arcs,
                         p->symmetric,
                         limits_of_search(p),
                         p->has_cutoff && p->cutoff.units < p->bound.units,
                         .open = allocate(n, sizeof(uint32_t) + sizeof(bool), error),
                         .open_count = m->sources.count,
                         .mirrored = p->symmetric && m->sources.count == m->targets.count,
                         .goes_on = worth_going_on,
                         .state = m};
    if (!d.open)
        return APSP_ERR_MACHINE;
    if (d.cuts_off)
        d.limits.farthest = p->cutoff;
    bool *is_target = (bool *)(d.open + n);
    for (uint32_t v = 0; v < n; v++) {
        is_target[v] = column_of_vertex(p, v) != NO_VERTEX;
        d.open[v] = NO_VERTEX;
    }
    for (uint32_t row = 0; row < m->sources.count; row++) {
        d.open[departure_of_row(p, row)] = m->sources.vertices[row];
        d.mirrored &= is_target[m->sources.vertices[row]];
    }
    d.is_target = is_target;
    seconds_to_tally(m, 1); /* which has the planner find the machine's speeds */
    if ((!p->has_cutoff || problem_survey(&m->in->problem, error) == APSP_OK) &&
        rule_out_sources(&d, error) == APSP_OK) {
        list_rows(m, &d, checked);
        for (uint32_t row = 0; d.best_source != NO_VERTEX && isnan(found->distance); row++)
            if (departure_of_row(p, row) == d.best_source)
                *found =
                    (farthest_pair){problem_length(p, d.best), .source = m->sources.vertices[row]};
    }
    free(d.open);
    return status_of(error);
}

static apsp_status take_farthest(const measuring *m, const statistics *totals, farthest_pair *found)
{
    const long double slack = m->in->plan.task.types.exact ? 0 : 1e-9L;
    for (uint32_t row = 0; row < m->row_count; row++) {
        const vertex_figures own = figures_of_row(totals, row);
        if (own.reach == 0 || own.eccentricity <= found->distance)
            continue;
        if (row < m->open_count)
            *found = (farthest_pair){own.eccentricity, .source = m->rows[row]};
        else if (!(own.eccentricity <= found->distance * (1 + slack)))
            return FAIL(m->context->error, APSP_ERR_VERIFICATION,
                        "verification failed: bounds ruled out %s, which starts a longer route "
                        "than any that was found; use `apsp stats`, and please report this",
                        quote(place_text(m->in->given, m->rows[row])).text);
    }
    return APSP_OK;
}

static apsp_status tally_rows(const measuring *m, farthest_pair *found)
{
    statistics totals = statistics_sink((statistics_request){0});
    if (instance_select(m->in, (vertex_list){m->rows, m->row_count}, m->targets,
                        m->context->error) == APSP_OK &&
        instance_answer(m->in, &totals.sink, m->context) == APSP_OK)
        take_farthest(m, &totals, found);
    statistics_free(&totals);
    return status_of(m->context->error);
}

typedef struct {
    vertex_list targets;
    number_type type;
    farthest_pair *pair;
} far_end;

static int choose_far_end(void *state, size_t row, size_t count, const uint32_t *columns,
                          const void *distances)
{
    (void)row;
    const far_end *end = state;
    end->pair->distance = NAN;
    for (size_t i = 0; i < count; i++) {
        const uint32_t target = listed_vertex(end->targets, columns[i]);
        const long double distance = stored_value(distances, i, end->type);
        if (target != end->pair->source && !(distance <= end->pair->distance))
            *end->pair = (farthest_pair){distance, end->pair->source, target};
    }
    return 0;
}

/* The source's row, solved and verified like any other, gives the target. If rows were tallied, the
 * report stays theirs. */
static apsp_status find_target(const measuring *m, farthest_pair *found)
{
    instance *in = m->in;
    const solve_options asked = in->options;
    const plan tallying = in->plan;
    const solve_report before = m->row_count > 0 ? in->report : (solve_report){0};
    if (m->row_count > 0 || (!asked.kernel && asked.device != DEVICE_CUDA)) {
        in->options.kernel = "dijkstra";
        in->options.device = DEVICE_CPU;
    }
    callback_sink row = sink_into_pair_callback(
        choose_far_end, &(far_end){m->targets, instance_store_wide(in), found});
    const uint32_t source = found->source;
    if (instance_select(in, (vertex_list){&source, 1}, m->targets, m->context->error) == APSP_OK)
        instance_answer(in, &row.sink, m->context);
    in->options = asked;
    in->plan = m->row_count > 0 ? tallying : in->plan;
    in->report.kernel_seconds += before.kernel_seconds;
    in->report.rows_verified += before.rows_verified;
    return status_of(m->context->error);
}

static apsp_status measure(measuring *m, uint32_t checked, farthest_pair *found)
{
    if (can_be_bounded(m->in))
        TRY(bound_sources(m, checked, found));
    if (m->row_count == 0 && isnan(found->distance)) /* so that there is a plan to report */
        m->rows[m->row_count++] = m->sources.vertices[0];
    if (m->row_count > 0)
        TRY(tally_rows(m, found));
    return isnan(found->distance) ? APSP_OK : find_target(m, found);
}

apsp_status instance_diameter(instance *in, uint32_t checked, farthest_pair *found,
                              const work_context *context)
{
    const vertex_list sources = in->problem.sources, targets = in->problem.targets,
                      listed[] = {in->sources.listed, in->targets.listed};
    uint32_t *lists =
        allocate(2 * (size_t)sources.count + targets.count, sizeof *lists, context->error);
    if (!lists)
        return APSP_ERR_MACHINE;
    uint32_t *rows = lists + sources.count, *columns = rows + sources.count;
    for (uint32_t row = 0; row < sources.count; row++)
        lists[row] = rows[row] = listed_vertex(sources, row);
    for (uint32_t column = 0; targets.vertices && column < targets.count; column++)
        columns[column] = targets.vertices[column];
    measuring m = {in,
                   context,
                   {lists, sources.count},
                   {targets.vertices ? columns : NULL, targets.count},
                   rows,
                   sources.count,
                   .row_count = sources.count};
    *found = (farthest_pair){.distance = NAN};
    if (measure(&m, checked, found) == APSP_OK)
        instance_select(in, listed[0], listed[1], context->error);
    free(lists);
    return status_of(context->error);
}
