/* The ordinary matrix product, a cell to a thread, with its operands in each kind of memory. */
#include "bench/calibration/cuda/cublas.cuh"
#include "bench/calibration/cuda/harness.cuh"
#include "bench/calibration/cuda/texture.cuh"

namespace
{

constexpr int SIDE = 2048, CELLS = SIDE * SIDE, TILE = 32, TILE_CELLS = TILE * TILE;
constexpr dim3 GRID(SIDE / TILE, SIDE / TILE), BLOCK(TILE, TILE);

__device__ int cell_row()
{
    return blockIdx.y * TILE + threadIdx.y;
}

__device__ int cell_column()
{
    return blockIdx.x * TILE + threadIdx.x;
}

__global__ void __launch_bounds__(TILE_CELLS)
    multiply_global(const int *left, const int *right, int *product)
{
    int sum = 0;
    for (int k = 0; k < SIDE; k++)
        sum += left[cell_row() * SIDE + k] * right[k * SIDE + cell_column()];
    product[cell_row() * SIDE + cell_column()] = sum;
}

__global__ void __launch_bounds__(TILE_CELLS)
    multiply_surfaces(cudaSurfaceObject_t left, cudaSurfaceObject_t right, int *product)
{
    int sum = 0;
    for (int k = 0; k < SIDE; k++)
        sum += surf2Dread<int>(left, k * sizeof(int), cell_row()) *
               surf2Dread<int>(right, cell_column() * sizeof(int), k);
    product[cell_row() * SIDE + cell_column()] = sum;
}

__device__ int multiply_add(int a, int b, int sum)
{
    return a * b + sum;
}

/* The build fuses no multiply-add unasked, and cuBLAS, which this is measured against, does. */
__device__ float multiply_add(float a, float b, float sum)
{
    return fmaf(a, b, sum);
}

template <typename Value>
__global__ void __launch_bounds__(TILE_CELLS)
    multiply_shared(const Value *left, const Value *right, Value *product)
{
    __shared__ Value left_tile[TILE][TILE], right_tile[TILE][TILE];
    const int x = threadIdx.x, y = threadIdx.y;
    Value sum = 0;
    for (int first = 0; first < SIDE; first += TILE) {
        left_tile[y][x] = left[cell_row() * SIDE + first + x];
        right_tile[y][x] = right[(first + y) * SIDE + cell_column()];
        __syncthreads();
#pragma unroll
        for (int k = 0; k < TILE; k++)
            sum = multiply_add(left_tile[y][k], right_tile[k][x], sum);
        __syncthreads();
    }
    product[cell_row() * SIDE + cell_column()] = sum;
}

/* The right operand's data follow the left's. */
uint32_t expected_cell(size_t index)
{
    uint32_t sum = 0;
    for (size_t k = 0; k < SIDE; k++)
        sum += datum(index / SIDE * SIDE + k) * datum(CELLS + k * SIDE + index % SIDE);
    return sum;
}

template <typename Launch, typename Value>
apsp_status measure_product(const calibration *c, const char *name, Launch launch, Value *product,
                            double cublas_rate = 0, double *median = nullptr)
{
    const measured_row row = {name, "Gop/s", 2e-9 * CELLS * SIDE, 0, cublas_rate, "cuBLAS"};
    return measure(c, row, launch, product, CELLS, expected_cell, median);
}

apsp_status measure_surfaces(const calibration *c, const int *left, const int *right, int *product)
{
    failure *const error = c->context->error;
    const Surface<int> left_surface(SIDE, SIDE, error), right_surface(SIDE, SIDE, error);
    TRY(status_of(error));
    TRY(left_surface.copy_from(left, error));
    TRY(right_surface.copy_from(right, error));
    const auto launch = [&] {
        multiply_surfaces<<<GRID, BLOCK>>>(left_surface.object, right_surface.object, product);
    };
    return measure_product(c, "i32, surface memory", launch, product);
}

apsp_status measure_kernels(const calibration *c, const int *left, const int *right, int *product)
{
    const auto global = [&] { multiply_global<<<GRID, BLOCK>>>(left, right, product); };
    const auto shared = [&] { multiply_shared<<<GRID, BLOCK>>>(left, right, product); };
    TRY(measure_product(c, "i32, global memory", global, product));
    TRY(measure_surfaces(c, left, right, product));
    return measure_product(c, "i32, shared memory", shared, product);
}

apsp_status measure_kernels(const calibration *c, const float *left, const float *right,
                            float *product)
{
    const char *const cublas_name = "f32, cuBLAS SGEMM";
    const Cublas cublas(c->context->error);
    const auto library = [&] { cublas.multiply(SIDE, left, right, product); };
    const auto shared = [&] { multiply_shared<<<GRID, BLOCK>>>(left, right, product); };
    double cublas_rate = 0;
    if (cublas.unavailable)
        log_skipped(c, cublas_name, cublas.unavailable);
    else
        TRY(measure_product(c, cublas_name, library, product, 0, &cublas_rate));
    return measure_product(c, "f32, shared memory", shared, product, cublas_rate);
}

template <typename Value>
apsp_status measure_type(const calibration *c)
{
    const DeviceArray<Value> operands(c->gpu, 2 * CELLS, c->context->error);
    const DeviceArray<Value> product(c->gpu, CELLS, c->context->error);
    TRY(status_of(c->context->error));
    TRY(fill_with_data(c, operands.data, 2 * CELLS));
    return measure_kernels(c, operands.data, operands.data + CELLS, product.data);
}

} // namespace

apsp_status bench_matmul(const calibration *c)
{
    TRY(measure_type<int>(c));
    return measure_type<float>(c);
}
