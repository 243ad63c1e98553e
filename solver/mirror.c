#include "solver/mirror.h"

#include <string.h>

#include "base/memory.h"
#include "base/vectorised.h"

enum { SQUARE = 64 };

typedef struct {
    char *cells;
    size_t size, cell_size;
} packed_matrix;

/* Through a copy of each square, so that the matrix is read and written only along its rows. */
static SPECIALISED void mirror_band(char *cells, size_t size, size_t cell_size, size_t top)
{
    const size_t rows = MIN(SQUARE, size - top);
    for (size_t left = 0; left <= top; left += SQUARE) {
        char square[SQUARE][SQUARE * sizeof(double)];
        for (size_t j = 0; j < MIN(SQUARE, size - left); j++)
            memcpy(square[j], cells + ((left + j) * size + top) * cell_size, rows * cell_size);
        for (size_t i = 0; i < rows; i++) {
            char *row = cells + ((top + i) * size + left) * cell_size;
            for (size_t j = 0; j < (left == top ? i : SQUARE); j++)
                memcpy(row + j * cell_size, &square[j][i * cell_size], cell_size);
        }
    }
}

/* The longest bands go first, so that the threads end together. */
static void mirror_one_band(void *state, int worker, size_t index)
{
    (void)worker;
    const packed_matrix *m = state;
    const size_t top = (divide_up(m->size, SQUARE) - 1 - index) * SQUARE;
    if (m->cell_size == sizeof(double))
        mirror_band(m->cells, m->size, sizeof(double), top);
    else
        mirror_band(m->cells, m->size, sizeof(float), top);
}

apsp_status mirror_result(void *cells, size_t size, number_type dtype, const work_context *context)
{
    return run_in_parallel(context, "mirroring", divide_up(size, SQUARE), mirror_one_band,
                           &(packed_matrix){cells, size, type_size(dtype)});
}
