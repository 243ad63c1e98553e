/* Matrix times vector and vector times matrix, as the bandwidth at which the matrix is read.
 *
 * Shape: a block of 32x32 threads makes 32 results, each from 32 partial sums. The variants differ
 *        only in whether a warp runs along a row of the matrix or down a column, and in where the
 *        vector is kept. */
#include "bench/calibration/cuda/harness.cuh"

namespace
{

constexpr uint32_t LARGEST_SIDE = 8192, THREADS = WARP * WARP;

__host__ __device__ uint32_t cell_of(bool vector_first, uint32_t side, uint32_t result,
                                     uint32_t term)
{
    return vector_first ? term * side + result : result * side + term;
}

/* Adds to `results`. */
template <bool VectorFirst, bool Coalesced, bool Shared>
__global__ void __launch_bounds__(THREADS)
    multiply(const uint32_t *matrix, const uint32_t *vector, uint32_t *results, uint32_t side)
{
    if constexpr (Shared) {
        __shared__ uint32_t staged[LARGEST_SIDE];
        for (uint32_t i = threadIdx.y * WARP + threadIdx.x; i < side; i += THREADS)
            staged[i] = vector[i];
        __syncthreads();
        vector = staged;
    }
    constexpr bool WARP_SHARES_RESULT = Coalesced != VectorFirst;
    const uint32_t result = blockIdx.x * WARP + (WARP_SHARES_RESULT ? threadIdx.y : threadIdx.x);
    uint32_t sum = 0;
#pragma unroll 8
    for (uint32_t term = WARP_SHARES_RESULT ? threadIdx.x : threadIdx.y; term < side; term += WARP)
        sum += matrix[cell_of(VectorFirst, side, result, term)] * vector[term];
    if constexpr (WARP_SHARES_RESULT)
        sum = warp_sum(sum);
    if (!WARP_SHARES_RESULT || threadIdx.x == 0)
        atomicAdd(&results[result], sum);
}

/* The vector's data follow the matrix's. */
struct Product {
    uint32_t *operands, *results;
    uint32_t side;
};

template <bool VectorFirst, bool Coalesced, bool Shared>
apsp_status measure_variant(const calibration *c, const Product &p)
{
    const size_t cells = size_t(p.side) * p.side;
    const auto launch = [&] {
        check(cudaMemsetAsync(p.results, 0, p.side * sizeof *p.results), "clearing a vector",
              c->context->error);
        multiply<VectorFirst, Coalesced, Shared><<<p.side / WARP, dim3(WARP, WARP)>>>(
            p.operands, p.operands + cells, p.results, p.side);
    };
    const auto expected = [&](size_t result) {
        uint32_t sum = 0;
        for (uint32_t term = 0; term < p.side; term++)
            sum += datum(cell_of(VectorFirst, p.side, result, term)) * datum(cells + term);
        return sum;
    };
    const Label name = label("%s, %s%s", VectorFirst ? "vector x matrix" : "matrix x vector",
                             Coalesced ? "coalesced" : "uncoalesced", Shared ? ", shared" : "");
    return measure(c, bandwidth_row(c, name.text, cells * sizeof *p.operands), launch, p.results,
                   p.side, expected);
}

template <bool VectorFirst>
apsp_status measure_order(const calibration *c, const Product &p)
{
    TRY((measure_variant<VectorFirst, true, false>(c, p)));
    TRY((measure_variant<VectorFirst, true, true>(c, p)));
    TRY((measure_variant<VectorFirst, false, false>(c, p)));
    return measure_variant<VectorFirst, false, true>(c, p);
}

} // namespace

apsp_status bench_matvec(const calibration *c)
{
    const size_t bytes = affordable_bytes(c, sizeof(uint32_t) * LARGEST_SIDE * LARGEST_SIDE);
    const uint32_t side = uint32_t(sqrt(double(bytes / sizeof(uint32_t)))) / WARP * WARP;
    const size_t count = size_t(side) * side + side;
    const DeviceArray<uint32_t> operands(c->gpu, count, c->context->error);
    const DeviceArray<uint32_t> results(c->gpu, side, c->context->error);
    TRY(status_of(c->context->error));
    TRY(fill_with_data(c, operands.data, count));
    const Product product = {operands.data, results.data, side};
    TRY(measure_order<false>(c, product));
    return measure_order<true>(c, product);
}
