#include "graphs/edges/trips.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    PAIR_BYTES = sizeof(uint32_t) + sizeof(weight),
    ORIGIN_BYTES = sizeof(uint32_t),
    VERTEX_BYTES = 2 * sizeof(uint64_t), /* `first`, and the scratch of sorting and adding up */
};

double trips_bytes_at_most(const graph *g, double count)
{
    return (double)place_limit(g) * VERTEX_BYTES + count * (PAIR_BYTES + ORIGIN_BYTES);
}

static double bytes_for(const trip_table *table, uint64_t count, bool with_origins)
{
    return table->budget.held + (double)table->pairs.vertex_count * VERTEX_BYTES +
           (double)count * (PAIR_BYTES + (with_origins ? ORIGIN_BYTES : 0));
}

double trips_bytes(const trip_table *table)
{
    return bytes_for(table, table->pairs.arc_count, table->origins != NULL);
}

static bool has_room(const trip_table *table, uint64_t count, bool with_origins)
{
    return table->budget.cap == 0 ||
           bytes_for(table, count, with_origins) + table->reader_bytes <= table->budget.cap;
}

apsp_status trips_begin(trip_table *table, const graph *g, trip_budget budget, failure *error)
{
    *table = (trip_table){.graph = g, .budget = budget};
    return network_create(&table->pairs, place_limit(g), 0, false, error);
}

void trips_free(trip_table *table)
{
    network_free(&table->pairs);
    free(table->origins);
    *table = (trip_table){0};
}

/* Stable, and in place: each origin is overwritten by its pair's final place. A swap settles one
 * pair, so a pass settles at least half of the rest, and its cache misses overlap as they would not
 * in following the permutation's cycles. */
static void sort_by_origin(network *pairs, uint32_t *places, uint64_t *next)
{
    memcpy(next, pairs->first, pairs->vertex_count * sizeof *next);
    for (uint64_t i = 0; i < pairs->arc_count; i++)
        places[i] = (uint32_t)next[places[i]]++;
    for (bool moved = true; moved;) {
        moved = false;
        for (uint64_t i = 0; i < pairs->arc_count; i++) {
            const uint32_t place = places[i];
            if (place == i)
                continue;
            const uint32_t head = pairs->heads[i];
            const weight trips = pairs->weights[i];
            places[i] = places[place];
            pairs->heads[i] = pairs->heads[place];
            pairs->weights[i] = pairs->weights[place];
            places[place] = place;
            pairs->heads[place] = head;
            pairs->weights[place] = trips;
            moved = true;
        }
    }
}

/* `place_of` a head counts from 1. */
static void add_up_repeats(network *pairs, uint64_t *place_of)
{
    uint64_t kept = 0, arc = 0;
    for (uint32_t v = 0; v < pairs->vertex_count; pairs->first[++v] = kept) {
        for (; arc < pairs->first[v + 1]; arc++) {
            const uint32_t head = pairs->heads[arc];
            if (place_of[head] > pairs->first[v]) {
                pairs->weights[place_of[head] - 1].real += pairs->weights[arc].real;
            } else {
                pairs->heads[kept] = head;
                pairs->weights[kept] = pairs->weights[arc];
                place_of[head] = ++kept;
            }
        }
    }
    pairs->arc_count = kept;
}

apsp_status trips_end(trip_table *table, failure *error)
{
    network *pairs = &table->pairs;
    const uint32_t n = pairs->vertex_count;
    uint64_t *scratch = allocate(n, sizeof *scratch, error);
    if (!scratch)
        return APSP_ERR_MACHINE;
    for (uint32_t v = 0; v < n; v++)
        pairs->first[v + 1] += pairs->first[v];
    if (table->origins)
        sort_by_origin(pairs, table->origins, scratch);
    free(table->origins);
    table->origins = NULL;
    add_up_repeats(pairs, memset(scratch, 0, n * sizeof *scratch));
    free(scratch);
    table->capacity = pairs->arc_count;
    return network_shrink(pairs, error);
}

/* Adds up the repeats so far. Unless that leaves room for an eighth more, it would recur too often.
 */
static apsp_status make_room(trip_table *table, uint32_t origin, failure *error)
{
    network *pairs = &table->pairs;
    TRY(trips_end(table, error));
    table->last_origin = 0;
    for (uint32_t v = pairs->vertex_count; v-- > 0;)
        if ((pairs->first[v + 1] -= pairs->first[v]) > 0)
            table->last_origin = MAX(table->last_origin, v);
    const uint64_t wanted = pairs->arc_count + pairs->arc_count / 8 + 1;
    const bool with_origins = origin < table->last_origin;
    if (with_origins && wanted > UINT32_MAX)
        return FAIL(error, APSP_ERR_INPUT, "so many trips must be listed in order of origin");
    if (has_room(table, wanted, with_origins))
        return APSP_OK;
    return FAIL(error, APSP_ERR_MACHINE,
                "the trips need at least %s of memory, with the graph, but only %s is available "
                "(--memory)",
                format_bytes(bytes_for(table, wanted, with_origins) + table->reader_bytes).text,
                format_bytes(table->budget.cap).text);
}

/* Growing a block on the heap leaves its old copy resident, where one with its own mapping is only
 * remapped. So a large table goes straight to a size that malloc always maps, or to all that the
 * cap allows. Pages that are never written take no memory. */
static apsp_status grow(trip_table *table, failure *error)
{
    enum { SMALL_PAIRS = 1 << 14, MAPPED_PAIRS = (32 << 20) / sizeof(uint32_t) };
    network *pairs = &table->pairs;
    size_t count = table->capacity < SMALL_PAIRS ? SMALL_PAIRS
                                                 : MAX(2 * table->capacity, (size_t)MAPPED_PAIRS);
    if (table->budget.cap > 0)
        count = MIN(count, (size_t)((table->budget.cap - table->budget.held) / PAIR_BYTES) + 1);
    TRY(resize(&pairs->heads, count, sizeof *pairs->heads, error));
    TRY(resize(&pairs->weights, count, sizeof *pairs->weights, error));
    if (table->origins)
        TRY(resize(&table->origins, count, sizeof *table->origins, error));
    table->capacity = count;
    return APSP_OK;
}

static apsp_status list_origins(trip_table *table, failure *error)
{
    const network *pairs = &table->pairs;
    uint32_t *next = table->origins = allocate(table->capacity, sizeof *next, error);
    if (!next)
        return APSP_ERR_MACHINE;
    for (uint32_t v = 0; v < pairs->vertex_count; v++)
        for (uint64_t i = 0; i < pairs->first[v + 1]; i++)
            *next++ = v;
    return APSP_OK;
}

apsp_status trips_add(trip_table *table, listed_trip trip, failure *error)
{
    network *pairs = &table->pairs;
    if (!(trip.trips >= 0 && trip.trips < INFINITY))
        return FAIL(error, APSP_ERR_INPUT,
                    "the trips from %s to %s are %g; give a finite number, 0 or more",
                    quote(place_text(table->graph, trip.origin)).text,
                    quote(place_text(table->graph, trip.destination)).text, trip.trips);
    if (trip.trips == 0)
        return APSP_OK;
    const bool with_origins = table->origins || trip.origin < table->last_origin;
    if (!has_room(table, pairs->arc_count + 1, with_origins) ||
        (with_origins && pairs->arc_count >= UINT32_MAX))
        TRY(make_room(table, trip.origin, error));
    if (pairs->arc_count == table->capacity)
        TRY(grow(table, error));
    if (!table->origins && trip.origin < table->last_origin)
        TRY(list_origins(table, error));
    if (table->origins)
        table->origins[pairs->arc_count] = trip.origin;
    table->last_origin = trip.origin;
    pairs->first[trip.origin + 1]++;
    pairs->heads[pairs->arc_count] = trip.destination;
    pairs->weights[pairs->arc_count++].real = trip.trips;
    return APSP_OK;
}

/* Unlike a weight, an integer type's largest value is a number. */
static double cell_value(const char *cell, cell_type type)
{
    union {
        int8_t i8;
        int16_t i16;
        int32_t i32;
        int64_t i64;
        uint64_t u64;
        float f32;
        double f64;
    } held = {.u64 = 0};
    if (type == CELL_F64) /* the usual type; a copy of a constant size is one move */
        memcpy(&held, cell, sizeof held.f64);
    else
        memcpy(&held, cell, cell_size(type));
    switch (type) {
    case CELL_I8: return held.i8;
    case CELL_I16: return held.i16;
    case CELL_I32: return held.i32;
    case CELL_I64: return (double)held.i64;
    case CELL_F32: return held.f32;
    case CELL_F64: return held.f64;
    default: return (double)held.u64;
    }
}

apsp_status trips_add_cells(trip_table *table, const trip_cells *run, failure *error)
{
    const size_t size = cell_size(run->type),
                 line_length = run->column_major ? run->sources.count : run->targets.count;
    size_t line = run->first / line_length, place = run->first % line_length;
    for (size_t i = 0; i < run->count; i++) {
        const listed_trip trip = {listed_vertex(run->sources, run->column_major ? place : line),
                                  listed_vertex(run->targets, run->column_major ? line : place),
                                  cell_value(run->cells + i * size, run->type)};
        TRY(trips_add(table, trip, error));
        if (++place == line_length) {
            place = 0;
            line++;
        }
    }
    return APSP_OK;
}
