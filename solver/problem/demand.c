#include "solver/problem/demand.h"

#include "base/memory.h"

/* Leaves room to multiply the trips by a whole distance. */
enum { TOTAL_EXPONENT = 900 };

/* Keeps the pairs that are asked about, in place. `column_of` counts from 1. */
static void narrow_table(demand *d, const problem *p, const uint32_t *is_source,
                         uint32_t *column_of, vertex_list *sources, vertex_list *targets)
{
    network *table = &d->table;
    uint32_t *rows = d->vertices, *columns = rows + table->vertex_count;
    *sources = (vertex_list){rows, 0};
    *targets = (vertex_list){columns, 0};
    const double factors[] = {ldexp(1, d->exponent / 2), ldexp(1, d->exponent - d->exponent / 2)};
    uint64_t count = 0, arc = 0;
    for (uint32_t source = 0; source < table->vertex_count; source++) {
        for (; arc < table->first[source + 1]; arc++) {
            const uint32_t target = table->heads[arc];
            if (!is_source[source] || target == source || table->weights[arc].real == 0 ||
                column_of_vertex(p, target) == NO_VERTEX)
                continue;
            if (column_of[target] == 0) {
                columns[targets->count] = target;
                column_of[target] = ++targets->count;
            }
            table->heads[count] = column_of[target] - 1;
            table->weights[count++].real = table->weights[arc].real * factors[0] * factors[1];
        }
        if (count > table->first[sources->count]) {
            rows[sources->count] = source;
            table->first[++sources->count] = count;
        }
    }
    table->vertex_count = sources->count;
    table->arc_count = count;
}

static void total_trips(demand *d, const problem *p, const uint32_t *is_source)
{
    const network *trips = &d->table;
    long double all = 0, intrazonal = 0, outside = 0;
    for (uint32_t source = 0; source < trips->vertex_count; source++) {
        double row_all = 0, row_outside = 0;
        for (uint64_t arc = trips->first[source]; arc < trips->first[source + 1]; arc++) {
            const double count = trips->weights[arc].real;
            row_all += count;
            if (trips->heads[arc] == source)
                intrazonal += count;
            else if (!is_source[source] || column_of_vertex(p, trips->heads[arc]) == NO_VERTEX)
                row_outside += count;
        }
        all += row_all;
        outside += row_outside;
    }
    d->trips = (double)all;
    d->intrazonal = (double)intrazonal;
    d->outside = (double)outside;
}

apsp_status demand_create(demand *d, problem *p, network *trips, failure *error)
{
    const size_t n = trips->vertex_count;
    d->table = *trips;
    *trips = (network){0};
    if (!(d->vertices = allocate_zeroed(n, 4 * sizeof *d->vertices, error)))
        return APSP_ERR_MACHINE;
    uint32_t *is_source = d->vertices + 2 * n, *column_of = is_source + n;
    vertex_list sources, targets;
    for (uint32_t row = 0; row < p->sources.count; row++)
        is_source[listed_vertex(p->sources, row)] = true;
    total_trips(d, p, is_source);
    if (d->trips > 1e200)
        return FAIL(error, APSP_ERR_INPUT, "the trips come to more than 1e200; use a coarser unit");
    d->exponent = d->trips > 0 ? TOTAL_EXPONENT - ilogb(d->trips) : 0;
    narrow_table(d, p, is_source, column_of, &sources, &targets);
    TRY(network_shrink(&d->table, error));
    if (sources.count > 0)
        TRY(problem_select(p, sources, targets, error));
    p->trip_bytes = network_bytes(&d->table);
    return APSP_OK;
}

void demand_free(demand *d)
{
    network_free(&d->table);
    free(d->vertices);
    *d = (demand){0};
}
