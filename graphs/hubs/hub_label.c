#include "graphs/hubs/hub_label.h"

#include <string.h>

hub_label label_moved(hub_label label, char *cells, uint32_t room, number_type type)
{
    const hub_label moved = {cells, label.top_count, label.count, room};
    if (label.count == 0)
        return moved;
    memcpy(cells, label.cells, label.count * type_size(type));
    memcpy(top_hubs(moved, type), top_hubs(label, type), label.top_count * sizeof(uint16_t));
    memcpy(low_hubs(moved, type), low_hubs(label, type),
           (size_t)(label.count - label.top_count) * sizeof(uint32_t));
    return moved;
}

static SPECIALISED uint64_t infinite_bits(number_type type)
{
    return (uint64_t)weight_infinity(type != TYPE_F64).units;
}

/* Lengths that are not negative order as their bits do. Unsigned, no length in a file can overflow.
 */
static SPECIALISED uint64_t sum_of(uint64_t bits, weight length, number_type type)
{
    return type == TYPE_F64
               ? (uint64_t)(weight){.real = real_of_bits((int64_t)bits) + length.real}.units
               : bits + (uint64_t)length.units;
}

static SPECIALISED uint64_t merge_typed(hub_label a, hub_label b, number_type type)
{
    uint64_t best = infinite_bits(type);
    for (size_t i = 0, j = 0; i < a.count && j < b.count;) {
        const uint32_t first = hub_at(a, i, type), second = hub_at(b, j, type);
        const uint64_t sum =
            sum_of((uint64_t)length_at(a, i, type).units, length_at(b, j, type), type);
        best = MIN(best, sum | -(uint64_t)(first != second));
        i += first <= second;
        j += first >= second;
    }
    return best;
}

weight labels_meet(hub_label outward, hub_label inward, number_type type)
{
    return (weight){.units = (int64_t)BY_LABEL_TYPE(type, merge_typed, outward, inward)};
}

static size_t table_size(uint32_t hub_count)
{
    size_t size = 1;
    while (size < hub_count)
        size *= 2;
    return size;
}

double hub_table_bytes(uint32_t hub_count)
{
    return (double)table_size(hub_count) * sizeof(uint64_t);
}

apsp_status hub_table_create(hub_table *table, uint32_t hub_count, number_type type, failure *error)
{
    const size_t size = table_size(hub_count);
    *table =
        (hub_table){allocate_zeroed(size, sizeof *table->cells, error), (uint32_t)(size - 1), type};
    return table->cells ? APSP_OK : APSP_ERR_MACHINE;
}

static SPECIALISED void spread_typed(hub_table table, hub_label label, bool clears,
                                     number_type type)
{
    const uint16_t *top = top_hubs(label, type);
    const uint32_t *low = low_hubs(label, type);
    for (size_t i = 0; i < label.top_count; i++)
        table.cells[top[i]] =
            clears ? 0 : (uint64_t)length_at(label, i, type).units - infinite_bits(type);
    for (size_t i = label.top_count; i < label.count; i++)
        table.cells[*low++ & table.mask] =
            clears ? 0 : (uint64_t)length_at(label, i, type).units - infinite_bits(type);
}

void table_spread(const hub_table *table, hub_label label)
{
    BY_LABEL_TYPE(table->type, spread_typed, *table, label, false);
}

void table_clear(const hub_table *table, hub_label label)
{
    BY_LABEL_TYPE(table->type, spread_typed, *table, label, true);
}

/* The sum through a cell's hub, less infinity's bits. */
static SPECIALISED int64_t through(uint64_t cell, weight length, number_type type)
{
    return (int64_t)(type == TYPE_F64
                         ? sum_of(cell + infinite_bits(type), length, type) - infinite_bits(type)
                         : cell + (uint64_t)length.units);
}

/* Four hubs at a time share one step of the chain of minima, and one test of `enough`. The last
 * four may overlap those before them. */
static SPECIALISED uint64_t meet_typed(hub_table table, hub_label label, const weight *enough,
                                       number_type type)
{
    const uint16_t *top = top_hubs(label, type);
    const uint32_t *low = low_hubs(label, type);
    const size_t in_fours = label.top_count < 4 ? 0 : label.top_count;
    int64_t best = 0;
    for (size_t next = 0; next < in_fours; next += 4) {
        const size_t i = MIN(next, in_fours - 4);
        int64_t sums[4];
        for (size_t k = 0; k < 4; k++)
            sums[k] = through(table.cells[top[i + k]], length_at(label, i + k, type), type);
        const int64_t first = MIN(sums[0], sums[1]), second = MIN(sums[2], sums[3]),
                      least = MIN(first, second);
        best = MIN(best, least);
        if (enough && best <= enough->units - (int64_t)infinite_bits(type))
            return (uint64_t)best + infinite_bits(type);
    }
    for (size_t i = in_fours; i < label.count; i++) {
        const int64_t sum = through(table.cells[i < label.top_count ? top[i] : *low++ & table.mask],
                                    length_at(label, i, type), type);
        best = MIN(best, sum);
    }
    return (uint64_t)best + infinite_bits(type);
}

weight table_meet(const hub_table *table, hub_label label)
{
    return (weight){.units = (int64_t)BY_LABEL_TYPE(table->type, meet_typed, *table, label, NULL)};
}

bool table_meets_within(const hub_table *table, hub_label label, weight length)
{
    return BY_LABEL_TYPE(table->type, meet_typed, *table, label, &length) <= (uint64_t)length.units;
}

static SPECIALISED void meet_pairs_typed(hub_table table, const hub_label (*pairs)[2], size_t count,
                                         weight *distances, number_type type)
{
    enum { AHEAD = 4 };
    for (size_t i = 0; i < count; i++) {
        for (int end = 0; end < 2 && i + AHEAD < count; end++)
            prefetch_label(pairs[i + AHEAD][end], type);
        const hub_label from = pairs[i][0], to = pairs[i][1];
        spread_typed(table, from, false, type);
        distances[i].units = (int64_t)meet_typed(table, to, NULL, type);
        spread_typed(table, from, true, type);
    }
}

void table_meet_pairs(const hub_table *table, const hub_label (*pairs)[2], size_t count,
                      weight *distances)
{
    BY_LABEL_TYPE(table->type, meet_pairs_typed, *table, pairs, count, distances);
}
