#include "graphs/hubs/lanes.h"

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
    for (size_t lane = 0; lane < HUB_LANES; lane++)
        put_cell(lanes->rows, lane, infinity, type);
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

static SPECIALISED void meet_one(const hub_lanes *lanes, hub_label label, int64_t *distances,
                                 size_t stride, number_type type)
{
    const uint64_t infinity = (uint64_t)weight_infinity(type != TYPE_F64).units;
    uint32_t narrow[HUB_LANES];
    uint64_t wide[HUB_LANES];
    double real[HUB_LANES];
    for (size_t lane = 0; lane < HUB_LANES; lane++)
        narrow[lane] = INFINITY_I32, wide[lane] = infinity, real[lane] = INFINITY;
    for (size_t i = 0; i < label.count; i++) {
        const size_t row =
            HUB_LANES * lanes->table.cells[hub_at(label, i, type) & lanes->table.mask];
        const weight length = length_at(label, i, type);
#pragma omp simd
        for (size_t lane = 0; lane < HUB_LANES; lane++) {
            if (is_narrow(type)) {
                const uint32_t sum = ((uint32_t *)lanes->rows)[row + lane] + (uint32_t)length.units;
                narrow[lane] = MIN(narrow[lane], sum);
            } else if (type == TYPE_I64) {
                const uint64_t sum = ((uint64_t *)lanes->rows)[row + lane] + (uint64_t)length.units;
                wide[lane] = MIN(wide[lane], sum);
            } else {
                const double sum = ((double *)lanes->rows)[row + lane] + length.real;
                real[lane] = MIN(real[lane], sum);
            }
        }
    }
    for (size_t lane = 0; lane < HUB_LANES; lane++)
        distances[lane * stride] = type == TYPE_F64   ? (weight){.real = real[lane]}.units
                                   : type == TYPE_I64 ? (int64_t)wide[lane]
                                   : narrow[lane] < INFINITY_I32 ? narrow[lane]
                                                                 : (int64_t)infinity;
}

VECTORISED static void meet_all(const hub_lanes *lanes, const hub_label *others, size_t count,
                                weight *distances)
{
    for (size_t i = 0; i < count; i++)
        BY_LABEL_TYPE(lanes->table.type, meet_one, lanes, others[i], weight_bits(distances) + i,
                      count);
}

void lanes_meet(const hub_lanes *lanes, const hub_label *others, size_t count, weight *distances)
{
    meet_all(lanes, others, count, distances);
}
