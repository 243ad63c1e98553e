/* The pairs within a cutoff, as compressed rows. */
#include "python/extension/arrays.h"
#include "python/extension/call.h"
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
    char *to = bytes ? PyByteArray_AS_STRING(bytes) : NULL;
    for (size_t row = 0; to && all->count > 0 && row < rows; row++)
        to = mempcpy(to, all->parts[part] + all->starts[row] * size,
                     (size_t)all->counts[row] * size);
    free(all->parts[part]);
    all->parts[part] = NULL;
    return bytes;
}

static PyObject *find_pairs(const apsp_graph *graph, PyObject *options, apsp_type type,
                            gathered_pairs *all, size_t rows)
{
    library_call call;
    if (!all->starts)
        return PyErr_NoMemory();
    if (!enter_library(&call, options))
        return NULL;
    const apsp_status status =
        apsp_solve_to_pairs(graph, call.options, type, gather, all, &call.error);
    if (!leave_library(&call, status))
        return status == APSP_ERR_CANCELLED && !call.interrupted ? PyErr_NoMemory() : NULL;
    PyObject *columns = in_order(all, COLUMNS, rows);
    return columns ? Py_BuildValue("NN", columns, in_order(all, CELLS, rows)) : NULL;
}

PyObject *native_pairs(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    const apsp_graph *graph;
    PyObject *options;
    int type, keeps_diagonal;
    Py_ssize_t cell_size;
    Py_buffer counts;
    if (!PyArg_ParseTuple(arguments, "O&O!inpO&", parse_graph, &graph, &PyDict_Type, &options,
                          &type, &cell_size, &keeps_diagonal, parse_output_array, &counts))
        return NULL;
    const size_t rows = buffer_count(&counts);
    gathered_pairs all = {keeps_diagonal, counts.buf, calloc(rows + 1, sizeof *all.starts),
                          .sizes = {sizeof(uint32_t), (size_t)cell_size}};
    PyObject *parts = find_pairs(graph, options, (apsp_type)type, &all, rows);
    free(all.starts);
    free(all.parts[COLUMNS]);
    free(all.parts[CELLS]);
    PyBuffer_Release(&counts);
    return parts;
}
