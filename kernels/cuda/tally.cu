/* Statistics of finished rows: a block for each row, with its histogram in shared memory. */
#include "kernels/cuda/sweep.h"

#include "kernels/cuda/algebra.cuh"
#include "kernels/cuda/runtime.cuh"

namespace
{

constexpr int THREADS = 256;

template <typename Value>
__global__ void __launch_bounds__(THREADS)
    tally_rows(const Value *cells, size_t stride, const tally_rules rules,
               const tally_source *sources, row_tally *tallies, unsigned long long *bins)
{
    __shared__ uint32_t row_bins[FINE_BINS];
    __shared__ row_tally parts[THREADS];
    for (int bin = threadIdx.x; rules.histogram && bin < FINE_BINS; bin += THREADS)
        row_bins[bin] = 0;
    __syncthreads();

    const tally_source source = sources[blockIdx.x];
    row_tally total{};
    for (uint32_t column = threadIdx.x; column < rules.column_count; column += THREADS) {
        const Value cell = cells[source.matrix_row * stride +
                                 (rules.cell_of_column ? rules.cell_of_column[column] : column)];
        if (cell >= infinity_of<Value>() || column == source.own_column)
            continue;
        tally_number distance;
        if (rules.exact)
            distance.whole = int64_t(cell);
        else
            distance.real = double(cell);
        if (!tally_decode(&rules, &source, column, &distance))
            continue;
        const uint32_t bin = tally_add(&total, &rules, distance);
        if (rules.histogram)
            atomicAdd(&row_bins[bin], 1);
    }

    parts[threadIdx.x] = total;
    for (int half = THREADS / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            tally_merge(&parts[threadIdx.x], &parts[threadIdx.x + half], rules.exact);
    }
    if (threadIdx.x == 0)
        tallies[blockIdx.x] = parts[0];
    for (int bin = threadIdx.x; rules.histogram && bin < FINE_BINS; bin += THREADS)
        if (row_bins[bin])
            atomicAdd(&bins[bin], row_bins[bin]);
}

/* A copy of a host array; NULL for NULL. */
template <typename Item>
struct Uploaded {
    DeviceArray<Item> array;
    Item *const data;

    Uploaded(const gpu_device *gpu, const Item *host, size_t count, failure *error)
        : array(gpu, host ? count : 0, error), data(host ? array.data : nullptr)
    {
        if (data)
            gpu_copy(gpu, data, host, count * sizeof(Item), error);
    }
};

} // namespace

apsp_status gpu_tally(const gpu_device *gpu, const gpu_tally_job *job, const work_context *context,
                      double *seconds)
{
    failure *const error = context->error;
    tally_rules rules = *job->rules;
    const Uploaded<uint32_t> cell_of_column(gpu, rules.cell_of_column, rules.column_count, error);
    const Uploaded<tally_number> column_shift(gpu, rules.column_shift, rules.column_count, error);
    const Uploaded<tally_source> sources(gpu, job->sources, job->source_count, error);
    const Uploaded<uint64_t> bins(gpu, rules.histogram ? job->bins : nullptr, FINE_BINS, error);
    const DeviceArray<row_tally> tallies(gpu, job->source_count, error);
    TRY(status_of(error));
    rules.cell_of_column = cell_of_column.data;
    rules.column_shift = column_shift.data;

    LaunchSeries series(context);
    with_type(job->type, [&](auto zero) {
        tally_rows<<<job->source_count, THREADS>>>(
            static_cast<const decltype(zero) *>(job->cells), job->stride, rules, sources.data,
            tallies.data, reinterpret_cast<unsigned long long *>(bins.data));
    });
    TRY(check(cudaGetLastError(), "launching the tally", error));
    TRY(series.finish(seconds));
    if (bins.data)
        TRY(gpu_copy(gpu, job->bins, bins.data, FINE_BINS * sizeof *job->bins, error));
    return gpu_copy(gpu, job->tallies, tallies.data, job->source_count * sizeof *job->tallies,
                    error);
}
