/* A square NumPy matrix of weights. It is mapped where it can be. */
#include <errno.h>
#include <inttypes.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "io/readers/formats/npy_header.h"
#include "io/readers/formats/parsers.h"

bool recognise_npy(span head)
{
    return span_starts(head, NPY_MAGIC);
}

/* Leaves `storage` NULL unless the file is plain. Standard input may start anywhere in one. */
static apsp_status map_file(const reader *r, dense_weights *dense)
{
    const byte_source *source = &r->in.source;
    struct stat file;
    if (source->kind != SOURCE_PLAIN_FILE || !source->owns_descriptor ||
        fstat(source->descriptor, &file) != 0)
        return APSP_OK;
    void *mapping = mmap(NULL, (size_t)file.st_size, PROT_READ, MAP_PRIVATE, source->descriptor, 0);
    if (mapping == MAP_FAILED)
        return FAIL(r->in.error, APSP_ERR_MACHINE, "%s: cannot map the file: %s", r->in.name.text,
                    strerror(errno));
    *dense = (dense_weights){.storage = mapping, .mapped_bytes = (size_t)file.st_size};
    return APSP_OK;
}

static apsp_status hold_cells(reader *r, const npy_header *header, dense_weights *dense)
{
    const uint64_t line = header->size * cell_size(header->type),
                   needed = header->data_offset + header->size * line;
    TRY(map_file(r, dense));
    size_t held = dense->mapped_bytes;
    if (!dense->storage) {
        span whole;
        TRY(input_check_memory(&r->in, (double)needed));
        TRY(input_whole(&r->in, &whole));
        held = whole.length;
        dense->storage = r->in.buffer;
        r->in.buffer = NULL;
    }
    if (held < needed)
        return REFUSE(
            &r->in, "the file is truncated: its header declares %" PRIu64 " bytes, but it has %zu",
            needed, held);
    dense->cells = (const char *)dense->storage + header->data_offset;
    dense->type = header->type;
    dense->tail_step = header->fortran_order ? cell_size(header->type) : line;
    dense->head_step = header->fortran_order ? line : cell_size(header->type);
    return APSP_OK;
}

/* The graph's maker does not know the file's name. */
static apsp_status adopt_cells(reader *r, const dense_weights *cells, uint32_t size)
{
    const read_options *options = r->options;
    const matrix_meaning meaning = {.zeros = options->zeros,
                                    .undirected = options->direction == DIRECTION_UNDIRECTED,
                                    .unweighted = options->unweighted};
    failure cause = {0};
    const work_context context = {.threads = MAX(options->threads, 1), .error = &cause};
    if (graph_from_matrix(r->result, cells, size, meaning, &context) == APSP_OK)
        return APSP_OK;
    return cause.status == APSP_ERR_INPUT ? REFUSE(&r->in, "%s", cause.message)
                                          : FAIL(r->in.error, cause.status, "%s", cause.message);
}

apsp_status read_npy(reader *r)
{
    const read_options *options = r->options;
    npy_header header;
    if (options->negatives == NEGATIVES_ABSENT)
        return REFUSE(&r->in, "a NumPy matrix takes no --negatives absent; write inf for no edge");
    TRY(parse_npy_header(&r->in, true, &header));
    if (header.size == 0)
        return REFUSE(&r->in, "the matrix is empty: it has no vertices");
    TRY(reader_check_counts(r, header.size, 0));
    if (options->foresee_matrix)
        options->foresee_matrix(options->foresight_state, (uint32_t)header.size);
    dense_weights cells = {0};
    const apsp_status status = hold_cells(r, &header, &cells);
    if (status == APSP_OK)
        return adopt_cells(r, &cells, (uint32_t)header.size);
    dense_release(&cells);
    return status;
}
