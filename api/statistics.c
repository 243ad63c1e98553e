/* The public way to a graph's statistics. */
#include "api/question.h"
#include "base/clock.h"
#include "base/memory.h"
#include "solver/report.h"

/* The arrays and the JSON follow the struct, in its block. */
static apsp_statistics *publish(const statistics *s, const selection *sources, json_t *summary,
                                failure *error)
{
    const size_t rows = sources->listed.count;
    apsp_statistics *made =
        block_with_json(sizeof *made + 5 * rows * sizeof(double), summary, error);
    if (!made)
        return NULL;
    int64_t *reach = (int64_t *)(made + 1);
    weight *eccentricity = (weight *)(reach + rows);
    double *closeness = (double *)(eccentricity + rows), *harmonic = closeness + rows,
           *accessibility = harmonic + rows;
    const char *json = (const char *)(accessibility + rows);
    const bool whole = answer_is_whole(s->problem), has_harmonic = s->sink.rules.harmonic;
    for (uint32_t row = 0; row < rows; row++) {
        const vertex_figures own = figures_of_row(s, distinct_index(sources, row));
        reach[row] = own.reach;
        eccentricity[row] = whole ? (weight){.units = (int64_t)own.eccentricity}
                                  : (weight){.real = (double)own.eccentricity};
        closeness[row] = own.closeness;
        harmonic[row] = own.harmonic;
        accessibility[row] = own.accessibility;
    }
    const total_figures all = figures_of_all(s);
    *made = (apsp_statistics){s->reachable_pairs,
                              all.distance_sum,
                              all.diameter,
                              all.mean_distance,
                              has_harmonic ? all.efficiency : NAN,
                              rows,
                              reach,
                              {eccentricity, whole ? APSP_I64 : APSP_F64},
                              closeness,
                              has_harmonic ? harmonic : NULL,
                              json,
                              s->asked.opportunities ? accessibility : NULL};
    return made;
}

static apsp_status gather(question *q, apsp_statistics **figures)
{
    call *c = q->call;
    statistics_request asked = c->chosen.figures;
    asked.opportunities = c->options->opportunities;
    const double started = clock_seconds();
    TRY(REQUIRE(figures, &c->error));
    if (question_is_empty(q))
        return FAIL(&c->error, APSP_ERR_INPUT,
                    "statistics need at least one source and one target");
    TRY(check_decay(c->options->values[SETTING_DECAY], asked.opportunities != NULL, &c->error));
    if (asked.opportunities && c->options->opportunity_count != place_limit(q->graph))
        return FAIL(&c->error, APSP_ERR_INPUT,
                    "opportunities has %zu amounts, but the graph has %u vertices%s",
                    c->options->opportunity_count, place_limit(q->graph),
                    q->graph->nodes.labels ? " and zones" : "");
    if (asked.opportunities)
        TRY(question_default_to_places(q));
    c->chosen.scope.reversed = asked.reverse;
    statistics totals = statistics_sink(asked);
    if (question_answer(q, APSP_AUTO, &totals.sink) == APSP_OK) {
        json_t *summary =
            json_merged(question_json(q, started), statistics_json(&totals, asked.bins));
        *figures = publish(&totals, &q->solver->sources, summary, &c->error);
    }
    statistics_free(&totals);
    return status_of(&c->error);
}

apsp_status apsp_stats(const apsp_graph *g, const apsp_options *options, apsp_statistics **figures,
                       apsp_error *error)
{
    call c;
    question q;
    if (figures)
        *figures = NULL;
    if (question_open(&q, &c, g, options) == APSP_OK)
        gather(&q, figures);
    return question_close(&q, error);
}

void apsp_statistics_free(apsp_statistics *figures)
{
    free(figures);
}
