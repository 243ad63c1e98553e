/* How fast the card relaxes with nothing to load, and how near the closure kernels come to that. */
#include "bench/calibration/cuda/harness.cuh"
#include "kernels/cuda/algebra.cuh"

namespace
{

constexpr double TERA = 1e12;
constexpr int CEILING_ROUNDS = 512;
constexpr int BLOCKS_EACH = 24; /* whole waves, however many blocks a multiprocessor holds */

/* A thread's work for the ceiling: a square of cells as large as the real kernels', and two pivot
 * rows. The other operands are cells of the row half a square away, so that no sum can be lifted
 * out of the loop and no instruction is spent on preventing it. */
template <typename Value>
struct Square {
    using algebra = Algebra<Value>;
    using word = typename algebra::word;

    static constexpr int SIDE = sizeof(word) == 4 ? 8 : 4;
    static constexpr int INPUTS = (SIDE + 2) * SIDE * algebra::PER_WORD;
    static constexpr int CELL_SCALE = 8; /* cells start high enough for most to improve */

    word best[SIDE][SIDE], pivots[2][SIDE];

    /* The pivot rows' inputs follow the square's. */
    __host__ __device__ static int input(int i, int j)
    {
        return (i * SIDE + j) * algebra::PER_WORD;
    }

    __device__ static word read(const Value *inputs, int i, int j)
    {
        return algebra::join(inputs[input(i, j)], inputs[input(i, j) + algebra::PER_WORD - 1]);
    }

    __device__ void load(const Value *inputs)
    {
#pragma unroll
        for (int j = 0; j < SIDE; j++) {
#pragma unroll
            for (int i = 0; i < SIDE; i++)
                best[i][j] = CELL_SCALE * read(inputs, i, j);
            pivots[0][j] = read(inputs, SIDE, j);
            pivots[1][j] = read(inputs, SIDE + 1, j);
        }
    }

    __device__ void relax_twice(uint32_t one)
    {
#pragma unroll
        for (int i = 0; i < SIDE; i++)
            relax_row<algebra>(best[i], i, best[i ^ SIDE / 2][0], pivots[0], best[i ^ SIDE / 2][1],
                               pivots[1], one);
    }

    __device__ uint32_t total() const
    {
        uint32_t sum = 0;
#pragma unroll
        for (int i = 0; i < SIDE; i++)
#pragma unroll
            for (int j = 0; j < SIDE; j++)
                sum += uint32_t(algebra::settle(best[i][j]));
        return sum;
    }

    /* The CPU's version, for one value of each word. It can stop once nothing changes. */
    static void relax_on_cpu(size_t first, uint32_t (&cells)[SIDE][SIDE])
    {
        for (int i = 0; i < SIDE; i++)
            for (int j = 0; j < SIDE; j++)
                cells[i][j] = CELL_SCALE * datum(first + input(i, j));
        for (bool changed = true; changed;) {
            changed = false;
            for (int i = 0; i < SIDE; i++)
                for (int j = 0; j < SIDE; j++)
                    for (int k = 0; k < 2; k++) {
                        const uint32_t through =
                            cells[i ^ SIDE / 2][k] + datum(first + input(SIDE + k, j));
                        changed |= through < cells[i][j];
                        cells[i][j] = MIN(cells[i][j], through);
                    }
        }
    }

    static uint32_t expected_total(size_t thread)
    {
        uint32_t low[SIDE][SIDE], high[SIDE][SIDE], sum = 0;
        relax_on_cpu(thread, low);
        relax_on_cpu(thread + algebra::PER_WORD - 1, high);
        for (int i = 0; i < SIDE; i++)
            for (int j = 0; j < SIDE; j++)
                sum += MIN(low[i][j], high[i][j]);
        return sum;
    }
};

template <typename Value>
__global__ void __launch_bounds__(BLOCK_THREADS, 2)
    relax_in_registers(const Value *inputs, uint32_t *totals, uint32_t one)
{
    Square<Value> square;
    square.load(inputs + thread_index());
#pragma unroll 4
    for (int round = 0; round < CEILING_ROUNDS; round++)
        square.relax_twice(one);
    totals[thread_index()] = square.total();
}

template <typename Value>
apsp_status measure_ceiling(const calibration *c, number_type type, double *ceiling)
{
    using square = Square<Value>;
    const size_t blocks = BLOCKS_EACH * c->gpu->multiprocessors, threads = blocks * BLOCK_THREADS;
    const DeviceArray<Value> inputs(c->gpu, threads + square::INPUTS, c->context->error);
    const DeviceArray<uint32_t> totals(c->gpu, threads, c->context->error);
    TRY(status_of(c->context->error));
    TRY(fill_with_data(c, inputs.data, threads + square::INPUTS));
    const auto launch = [&] {
        relax_in_registers<<<blocks, BLOCK_THREADS>>>(inputs.data, totals.data, 1);
    };
    const double relaxations =
        2.0 * threads * CEILING_ROUNDS * square::SIDE * square::SIDE * square::algebra::PER_WORD;
    const Label name = label("%s ceiling", type_name(type));
    const measured_row row = {name.text, "T/s", relaxations / TERA, 0, 0, nullptr};
    return measure(c, row, launch, totals.data, threads, square::expected_total, ceiling);
}

__host__ __device__ uint32_t steps_round_ring(size_t cell, uint32_t size)
{
    return (cell % size + size - cell / size) % size;
}

/* A one-way ring of unit arcs, and between all other pairs an arc longer than the way round. No
 * tile can be skipped as empty, nearly every cell must improve, and the answer is known. */
template <typename Value>
__global__ void write_ring(Value *cells, uint32_t size)
{
    const uint32_t cell = thread_index(), steps = steps_round_ring(cell, size);
    cells[cell] = Value(steps <= 1 ? steps : steps + datum(cell));
}

struct Closure {
    const char *name;
    closure_kind kind;
    uint32_t largest_size;
};

constexpr Closure CLOSURES[] = {
    {"tiled", CLOSE_TILED, 8192},
    {"collapsed", CLOSE_COLLAPSED, 8192},
    {"naive", CLOSE_NAIVE, 2048},
};

/* The largest size that fits and closes quickly, in steps that need no padding. */
uint32_t closure_size(const calibration *c, const Closure &closure, size_t cell_bytes,
                      double ceiling)
{
    constexpr uint32_t STEP = 8 * GPU_PADDING;
    constexpr double SECONDS_AT_CEILING = 0.08;
    const double fits = sqrt(double(affordable_bytes(c, 512 * MIB) / cell_bytes));
    const double quick = cbrt(SECONDS_AT_CEILING * ceiling * TERA);
    const uint32_t size = uint32_t(fmin(closure.largest_size, fmin(fits, quick)));
    return MAX(STEP, size / STEP * STEP);
}

template <typename Value>
apsp_status close_ring(const calibration *c, const square_matrix &matrix, closure_kind kind,
                       double *seconds)
{
    const uint32_t size = matrix.size;
    write_ring<<<size * size / BLOCK_THREADS, BLOCK_THREADS>>>(static_cast<Value *>(matrix.cells),
                                                               size);
    TRY(check(cudaGetLastError(), "making a bench's data", c->context->error));
    *seconds = 0;
    return gpu_close(c->gpu, &matrix, kind, c->context, seconds);
}

template <typename Value>
apsp_status measure_closure(const calibration *c, number_type type, const Closure &closure,
                            double ceiling)
{
    const uint32_t size = closure_size(c, closure, sizeof(Value), ceiling);
    const size_t count = size_t(size) * size;
    const DeviceArray<Value> cells(c->gpu, count, c->context->error);
    TRY(status_of(c->context->error));
    square_matrix matrix = gpu_matrix_shape(type, size);
    matrix.cells = cells.data;

    double warm_up, seconds[3];
    TRY(close_ring<Value>(c, matrix, closure.kind, &warm_up));
    for (double &run : seconds)
        TRY(close_ring<Value>(c, matrix, closure.kind, &run));
    const Label name = label("%s %s, n = %u", type_name(type), closure.name, size);
    const auto expected = [&](size_t cell) { return steps_round_ring(cell, size); };
    TRY(expect_samples(c, name.text, cells.data, count, expected));

    const measured_row row = {name.text, "T/s", double(count) * size / TERA, 0, ceiling, "ceiling"};
    const double rate = log_timings(c, row, seconds, COUNT_OF(seconds));
    if (closure.kind == CLOSE_TILED)
        c->profile->gpu_tiled[type] = rate * TERA;
    return APSP_OK;
}

template <typename Value>
apsp_status measure_type(const calibration *c, number_type type)
{
    double ceiling = 0;
    TRY(measure_ceiling<Value>(c, type, &ceiling));
    for (const Closure &closure : CLOSURES)
        TRY(measure_closure<Value>(c, type, closure, ceiling));
    return APSP_OK;
}

} // namespace

apsp_status bench_min_plus(const calibration *c)
{
    for (int index = TYPE_U16; index < TYPE_COUNT; index++) {
        const number_type type = number_type(index);
        TRY(with_type(type, [&](auto zero) { return measure_type<decltype(zero)>(c, type); }));
    }
    return APSP_OK;
}
