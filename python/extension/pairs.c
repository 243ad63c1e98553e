/* The pairs within a cutoff, as compressed rows. */
#include "python/extension/functions.h"

/* Rows are gathered without the GIL, in the order in which they come. */
typedef struct {
    bool keeps_diagonal;
    int64_t *counts;
    size_t *starts;
    char *parts[2];
    size_t sizes[2]; /* of an item of each part */
    size_t count, capacity;
} gathered_pairs;

enum { COLUMNS, CELLS };

static bool make_room(gathered_pairs *all, size_t needed)
{
    if (needed <= all->capacity)
        return true;
    all->capacity = needed + needed / 2;
    for (int part = COLUMNS; part <= CELLS; part++) {
        char *larger = realloc(all->parts[part], all->capacity * all->sizes[part]);
        if (!larger)
            return false;
        all->parts[part] = larger;
    }
    return true;
}

static int gather(void *state, size_t row, size_t count, const uint32_t *columns, const void *cells)
{
    gathered_pairs *all = state;
    size_t own = all->keeps_diagonal ? count : 0;
    if (!make_room(all, all->count + count + 1))
        return 1;
    while (own < count && columns[own] != row)
        own++;
    const size_t after = own < count ? own + 1 : count;
    for (int part = COLUMNS; part <= CELLS; part++) {
        const size_t size = all->sizes[part];
        const char *from = part == COLUMNS ? (const void *)columns : cells;
        char *to = mempcpy(all->parts[part] + all->count * size, from, own * size);
        memcpy(to, from + after * size, (count - after) * size);
    }
    all->starts[row] = all->count;
    all->counts[row] = (int64_t)(own + count - after);
    all->count += own + count - after;
    return 0;
}

/* Frees the part, so that no more than one is held twice. */
static PyObject *in_order(gathered_pairs *all, int part, size_t rows)
{
    const size_t size = all->sizes[part];
    PyObject *bytes = PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)(all->count * size));
    char *to = bytes ? PyByteArray_AsString(bytes) : NULL;
    for (size_t row = 0; to && all->count > 0 && row < rows; row++)
        to = mempcpy(to, all->parts[part] + all->starts[row] * size,
                     (size_t)all->counts[row] * size);
    free(all->parts[part]);
    all->parts[part] = NULL;
    return bytes;
}

PyObject *native_pairs(library_call *call, PyObject *arguments)
{
    const apsp_graph *graph;
    int type, keeps_diagonal;
    Py_ssize_t cell_size;
    array_view counts;
    if (!PyArg_ParseTuple(arguments, "O&O!inpO&", parse_graph, &graph, &PyDict_Type,
                          &call->keywords, &type, &cell_size, &keeps_diagonal, parse_output_array,
                          &counts))
        return NULL;
    const size_t rows = counts.count;
    gathered_pairs all = {keeps_diagonal, counts.output,
                          call_allocate(call, rows, sizeof *all.starts),
                          .sizes = {sizeof(uint32_t), (size_t)cell_size}};
    const bool found = all.starts && CALL_LIBRARY(call, apsp_solve_to_pairs, graph, call->options,
                                                  (apsp_type)type, gather, &all);
    PyObject *columns = found ? in_order(&all, COLUMNS, rows) : NULL;
    PyObject *parts = columns ? Py_BuildValue("NN", columns, in_order(&all, CELLS, rows)) : NULL;
    free(all.parts[COLUMNS]);
    free(all.parts[CELLS]);
    return parts;
}
