#include "graphs/hubs/lanes.h"

#include <string.h>

static SPECIALISED bool is_narrow(number_type type)
{
    return type == TYPE_U16 || type == TYPE_I32;
}

static SPECIALISED void put_cell(char *rows, size_t index, weight length, number_type type)
{
    if (is_narrow(type))
        ((uint32_t *)rows)[index] = (uint32_t)MIN(length.units, INFINITY_I32);
    else
        ((int64_t *)rows)[index] = length.units;
}

static SPECIALISED void spread_typed(const hub_lanes *lanes, const hub_label *labels, size_t count,
                                     number_type type)
{
    const weight infinity = weight_infinity(type != TYPE_F64);
    size_t last_row = 0;
    for (size_t lane = 0; lane < count; lane++) {
        for (size_t i = 0; i < labels[lane].count; i++) {
            uint64_t *row = &lanes->table.cells[hub_at(labels[lane], i, type) & lanes->table.mask];
            if (*row == 0) {
                *row = ++last_row;
                for (size_t each = 0; each < HUB_LANES; each++)
                    put_cell(lanes->rows, *row * HUB_LANES + each, infinity, type);
            }
            put_cell(lanes->rows, *row * HUB_LANES + lane, length_at(labels[lane], i, type), type);
        }
    }
}

apsp_status lanes_spread(hub_lanes *lanes, const hub_label *labels, size_t count, failure *error)
{
    size_t rows = 1;
    for (size_t lane = 0; lane < count; lane++)
        rows += labels[lane].count;
    TRY(reserve(&lanes->rows, &lanes->row_capacity, rows, HUB_LANES * sizeof(weight), error));
    BY_LABEL_TYPE(lanes->table.type, spread_typed, lanes, labels, count);
    return APSP_OK;
}

void lanes_clear(const hub_lanes *lanes, const hub_label *labels, size_t count)
{
    for (size_t lane = 0; lane < count; lane++)
        table_clear(&lanes->table, labels[lane]);
}

/* Lists the rows of a label's hubs with their lengths, but for the hubs that no lane has. A row of
 * 0 ends the list: given a count, GCC merges two passes over the lanes, and then vectorises
 * neither. */
static SPECIALISED void list_shared(const hub_lanes *lanes, hub_label label, size_t first,
                                    size_t end, size_t *rows, weight *lengths, number_type type)
{
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        rows[count] = HUB_LANES * lanes->table.cells[hub_at(label, i, type) & lanes->table.mask];
        lengths[count] = length_at(label, i, type);
        count += rows[count] > 0;
    }
    rows[count] = 0;
}

static SPECIALISED void meet_one(const hub_lanes *lanes, hub_label label, int64_t *distances,
                                 number_type type)
{
    enum { AT_ONCE = 64 };
    const uint64_t infinity = (uint64_t)weight_infinity(type != TYPE_F64).units;
    uint32_t narrow[HUB_LANES];
    uint64_t wide[HUB_LANES];
    double real[HUB_LANES];
    for (size_t lane = 0; lane < HUB_LANES; lane++)
        narrow[lane] = INFINITY_I32, wide[lane] = infinity, real[lane] = INFINITY;
    for (size_t first = 0; first < label.count; first += AT_ONCE) {
        size_t rows[AT_ONCE + 1];
        weight lengths[AT_ONCE];
        list_shared(lanes, label, first, MIN(label.count, first + AT_ONCE), rows, lengths, type);
        for (size_t i = 0; rows[i] > 0; i++) {
            const weight length = lengths[i];
            const uint32_t *narrow_row = (const uint32_t *)lanes->rows + rows[i];
            const uint64_t *wide_row = (const uint64_t *)lanes->rows + rows[i];
            const double *real_row = (const double *)lanes->rows + rows[i];
#pragma omp simd
            for (size_t lane = 0; lane < HUB_LANES; lane++) {
                if (is_narrow(type)) {
                    const uint32_t sum = narrow_row[lane] + (uint32_t)length.units,
                                   known = narrow[lane];
                    narrow[lane] = MIN(known, sum);
                } else if (type == TYPE_I64) {
                    const uint64_t sum = wide_row[lane] + (uint64_t)length.units,
                                   known = wide[lane];
                    wide[lane] = MIN(known, sum);
                } else {
                    const double sum = real_row[lane] + length.real, known = real[lane];
                    real[lane] = MIN(known, sum);
                }
            }
        }
    }
    if (!is_narrow(type))
        memcpy(distances, type == TYPE_F64 ? (void *)real : wide, sizeof wide);
    for (size_t lane = 0; is_narrow(type) && lane < HUB_LANES; lane++)
        distances[lane] = narrow[lane] < INFINITY_I32 ? narrow[lane] : (int64_t)infinity;
}

VECTORISED static void meet_all(const hub_lanes *lanes, const hub_label *others, size_t count,
                                weight *distances)
{
    for (size_t i = 0; i < count; i++)
        BY_LABEL_TYPE(lanes->table.type, meet_one, lanes, others[i],
                      weight_bits(distances) + i * HUB_LANES);
}

void lanes_meet(const hub_lanes *lanes, const hub_label *others, size_t count, weight *distances)
{
    meet_all(lanes, others, count, distances);
}
