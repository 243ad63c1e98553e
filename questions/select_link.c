#include "questions/select_link.h"

#include "base/memory.h"
#include "io/readers/bytes/number.h"
#include "questions/question.h"

apsp_status selection_begin(link_selection *s, const job *j, size_t edge_count)
{
    const char *list = j->call->options->values[OPTION_SELECT_LINK];
    failure *error = j->call->context.error;
    if (!list)
        return APSP_OK;
    s->edge_count = edge_count;
    s->edges = allocate_zeroed(edge_count, sizeof *s->edges, error);
    s->flows = allocate_zeroed(edge_count, 2 * sizeof *s->flows, error);
    TRY(status_of(error));
    span rest = span_of(list);
    do {
        const span part = span_trim(next_part(&rest, ','));
        uint64_t edge;
        if (!parse_count(part, &edge) || edge == 0 || edge > edge_count)
            return FAIL(
                error, APSP_ERR_INPUT,
                "--select-link takes edges by their numbers in the list, from 1 to %zu, not %s",
                edge_count, quote_span(part).text);
        s->edges[edge - 1] = true;
    } while (rest.length > 0);
    return APSP_OK;
}

apsp_status selection_add(link_selection *s, listed_trip pair, uint32_t of_class, failure *error)
{
    if (pair.trips == 0)
        return APSP_OK;
    TRY(reserve(&s->trips, &s->trip_capacity, s->trip_count + 1, sizeof *s->trips, error));
    s->trips[s->trip_count++] = (struct selected_trip){pair, of_class};
    return APSP_OK;
}

static int by_class_and_pair(const void *left, const void *right)
{
    const struct selected_trip *a = left, *b = right;
    const uint32_t one[] = {a->of_class, a->pair.origin, a->pair.destination},
                   other[] = {b->of_class, b->pair.origin, b->pair.destination};
    size_t i = 0;
    while (i < 2 && one[i] == other[i])
        i++;
    return (one[i] > other[i]) - (one[i] < other[i]);
}

apsp_status selection_show(link_selection *s, char *const *class_names, answer *found,
                           apsp_selection *shown, failure *error)
{
    const size_t count = s->trip_count;
    const double *flows = found->blocks[2] = s->flows;
    s->flows = NULL;
    double *trips = found->blocks[3] = allocate(count, 3 * sizeof *trips, error);
    if (!trips)
        return APSP_ERR_MACHINE;
    int64_t *classes = (int64_t *)(trips + count);
    uint32_t *origins = (uint32_t *)(classes + count), *destinations = origins + count;
    if (count > 0)
        qsort(s->trips, count, sizeof *s->trips, by_class_and_pair);
    for (size_t i = 0; i < count; i++) {
        origins[i] = s->trips[i].pair.origin;
        destinations[i] = s->trips[i].pair.destination;
        trips[i] = s->trips[i].pair.trips;
        classes[i] = s->trips[i].of_class;
    }
    *shown = (apsp_selection){flows,  flows + s->edge_count, count, origins, destinations, trips,
                              classes};
    add_column(&found->tables[0], "selected", COLUMN_REAL, shown->flow);
    add_column(&found->tables[0], "reverse_selected", COLUMN_REAL, shown->reverse_flow);
    answer_table *pairs = &found->tables[1];
    pairs->row_count = count;
    add_column(pairs, "origin", COLUMN_VERTEX, origins);
    add_column(pairs, "destination", COLUMN_VERTEX, destinations);
    add_column(pairs, "trips", COLUMN_REAL, trips);
    if (class_names)
        pairs->columns[pairs->column_count++] =
            (answer_column){"class", COLUMN_INTEGER, classes, class_names};
    return APSP_OK;
}

void selection_end(link_selection *s)
{
    free(s->edges);
    free(s->flows);
    free(s->trips);
}
