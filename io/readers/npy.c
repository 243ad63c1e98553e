/* A square NumPy matrix of weights. It is checked in one pass, and then stays where it is. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "graphs/arcs.h"
#include "io/readers/formats.h"
#include "io/readers/npy_header.h"

bool recognise_npy(span head)
{
    return span_starts(head, NPY_MAGIC);
}

/* Maps a regular file that is not gzipped; anything else leaves `storage` NULL. */
static apsp_status map_file(const reader *r, dense_weights *dense)
{
    const int descriptor =
        strcmp(r->path, "-") == 0 ? -1 : open(r->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat file;
    char first;
    apsp_status status = APSP_OK;
    if (descriptor >= 0 && fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode) &&
        pread(descriptor, &first, 1, 0) == 1 && first == NPY_MAGIC[0]) {
        void *mapping = mmap(NULL, (size_t)file.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
        if (mapping == MAP_FAILED)
            status = FAIL(r->in.error, APSP_ERR_MACHINE, "%s: cannot map the file: %s",
                          r->in.name.text, strerror(errno));
        else
            *dense = (dense_weights){.storage = mapping, .mapped_bytes = (size_t)file.st_size};
    }
    if (descriptor >= 0)
        close(descriptor);
    return status;
}

static apsp_status hold_cells(reader *r, const npy_header *header, dense_weights *dense)
{
    const uint64_t line = header->size * header->cell_size,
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
    dense->tail_step = header->fortran_order ? header->cell_size : line;
    dense->head_step = header->fortran_order ? line : header->cell_size;
    return APSP_OK;
}

/* Of the cells off the diagonal, except `negative_loops`. */
typedef struct {
    uint64_t zeros, absent, negative, negative_loops, fractional;
    uint64_t first_bad; /* the index in the file of a cell that is no weight */
    long double largest, sum;
} survey;

static void survey_run(const weight *values, size_t count, bool integers, uint64_t index,
                       uint64_t diagonal, survey *found)
{
    survey s = *found;
    for (size_t i = 0; i < count; i++) {
        const weight value = values[i];
        if (value.units == DENSE_ABSENT) {
            s.absent += index + i != diagonal;
        } else if (integers ? value.units == INT64_MIN : !(value.real > -INFINITY)) {
            s.first_bad = MIN(s.first_bad, index + i);
        } else if (index + i != diagonal || value.units < 0) {
            const long double magnitude =
                integers ? (long double)llabs(value.units) : fabs(value.real);
            s.negative_loops += index + i == diagonal;
            s.zeros += value.units == 0;
            s.negative += value.units < 0;
            s.fractional += !integers && (fabs(value.real) > 0x1p53 ||
                                          (double)(int64_t)value.real != value.real);
            s.largest = MAX(s.largest, magnitude);
            s.sum += magnitude;
        }
    }
    *found = s;
}

static void merge_surveys(survey *into, const survey *part)
{
    into->zeros += part->zeros;
    into->absent += part->absent;
    into->negative += part->negative;
    into->negative_loops += part->negative_loops;
    into->fractional += part->fractional;
    into->first_bad = MIN(into->first_bad, part->first_bad);
    into->largest = MAX(into->largest, part->largest);
    into->sum += part->sum;
}

/* In the file's own order, whichever way its lines run. */
static survey survey_cells(const dense_weights *dense, const npy_header *header, int threads)
{
    const uint64_t n = header->size;
    const bool integers = header->type < CELL_F32;
    survey all = {.first_bad = UINT64_MAX};
#pragma omp parallel num_threads(MAX(threads, 1)) if (n > 256)
    {
        survey mine = {.first_bad = UINT64_MAX};
        weight values[BUFFERED_ARCS];
#pragma omp for
        for (uint64_t line = 0; line < n; line++) {
            for (uint64_t at = 0; at < n; at += BUFFERED_ARCS) {
                const size_t count = MIN(BUFFERED_ARCS, n - at);
                dense_read(dense->cells + (line * n + at) * header->cell_size, header->type,
                           header->cell_size, count, integers, values);
                survey_run(values, count, integers, line * n + at, line * n + line, &mine);
            }
        }
#pragma omp critical
        merge_surveys(&all, &mine);
    }
    return all;
}

/* Square by square, so that the mirrored cells come from the cache. */
static bool is_symmetric(const dense_weights *dense, const npy_header *header)
{
    enum { SIDE = 64 };
    const size_t n = header->size, size = header->cell_size;
    for (size_t top = 0; top < n; top += SIDE)
        for (size_t left = 0; left <= top; left += SIDE)
            for (size_t i = top; i < MIN(top + SIDE, n); i++)
                for (size_t j = left; j < MIN(left + SIDE, i); j++)
                    if (memcmp(dense->cells + (i * n + j) * size, dense->cells + (j * n + i) * size,
                               size) != 0)
                        return false;
    return true;
}

static apsp_status check_survey(const reader *r, const npy_header *header, const survey *found)
{
    if (found->first_bad != UINT64_MAX) {
        const uint64_t line = found->first_bad / header->size,
                       place = found->first_bad % header->size;
        return REFUSE(&r->in, "entry [%" PRIu64 ", %" PRIu64 "] is %s; write inf for no edge",
                      header->fortran_order ? place : line, header->fortran_order ? line : place,
                      header->type < CELL_F32 ? "too large" : "NaN or -inf");
    }
    if (found->zeros > 0 && (found->absent == 0 || header->type < CELL_F32) &&
        r->options->zeros == ZEROS_OF_FILE)
        return REFUSE(&r->in, "the matrix has zeros off its diagonal and no inf, so a zero is "
                              "ambiguous; pass --zeros absent if it "
                              "means no edge, or --zeros edge if it is a weight");
    return APSP_OK;
}

static uint64_t count_arcs(const network *net)
{
    uint64_t count = 0;
    arc_buffer buffer;
    for (uint32_t tail = 0; tail < net->vertex_count; tail++)
        for (uint32_t column = 0; column < net->vertex_count; column += BUFFERED_ARCS)
            count += read_dense_arcs(net, tail, column, &buffer);
    return count;
}

static void describe(const reader *r, const npy_header *header, const survey *found)
{
    graph *g = r->result;
    dense_weights *dense = g->dense;
    const uint64_t n = header->size;
    dense->zero_is_absent = r->options->zeros == ZEROS_ABSENT;
    dense->unweighted = r->options->unweighted;
    dense->has_negative = found->negative > 0 && !dense->unweighted;
    dense->symmetric = is_symmetric(dense, header);
    dense->both_ways = !dense->symmetric && r->options->direction == DIRECTION_UNDIRECTED;
    dense->symmetric |= dense->both_ways;
    if (dense->symmetric && header->fortran_order) { /* read along the file's lines */
        dense->tail_step = dense->head_step;
        dense->head_step = header->cell_size;
    }
    const uint64_t edges = n * (n - 1) - found->absent - (dense->zero_is_absent ? found->zeros : 0);
    const bool exact = dense->unweighted || found->fractional == 0;
    g->arcs = (network){
        .vertex_count = (uint32_t)n, .exact = exact, .dense = dense, .dense_exact = exact};
    g->arcs.arc_count = dense->both_ways ? count_arcs(&g->arcs)
                                         : edges + (dense->unweighted ? 0 : found->negative_loops);
    g->reading.directed = r->options->direction != DIRECTION_UNDIRECTED;
    g->reading.edge_count = edges;
    g->reading.merged_count = 0;
    snprintf(g->reading.weight_source, sizeof g->reading.weight_source, "%s%s",
             dense->unweighted       ? ""
             : dense->zero_is_absent ? "the nonzero entries"
                                     : "the entries",
             !dense->unweighted && header->type < CELL_F32 && found->absent > 0
                 ? " (the dtype's largest value is no edge)"
                 : "");
    g->largest_magnitude = dense->unweighted ? 1 : found->largest;
    g->magnitude_sum = dense->unweighted ? (long double)edges : found->sum;
}

/* A matrix that is nearly all absent is quicker to search, and far smaller, as compressed rows. */
static apsp_status compress_if_sparse(graph *g, size_t cell_size, failure *error)
{
    const network dense = g->arcs;
    const uint64_t n = dense.vertex_count;
    if (4 * dense.arc_count * (sizeof *dense.heads + sizeof *dense.weights) > n * n * cell_size)
        return APSP_OK;
    TRY(network_create(&g->arcs, dense.vertex_count, dense.arc_count, dense.exact, error));
    arc_buffer buffer;
    uint64_t count = 0;
    for (uint32_t tail = 0; tail < n; tail++) {
        EACH_ARC (arc, &dense, tail, &buffer) {
            if (count == dense.arc_count)
                return FAIL(error, APSP_ERR_INPUT, "the matrix changed while it was being read");
            g->arcs.heads[count] = arc.head;
            g->arcs.weights[count++] = arc.length;
        }
        g->arcs.first[tail + 1] = count;
    }
    dense_free(g->dense);
    g->dense = NULL;
    return APSP_OK;
}

apsp_status read_npy(reader *r)
{
    graph *g = r->result;
    npy_header header;
    if (r->options->weight)
        return REFUSE(&r->in, "a matrix's entries are its weights; drop --weight");
    TRY(parse_npy_header(&r->in, &header));
    if (header.size == 0)
        return REFUSE(&r->in, "the matrix is empty: it has no vertices");
    TRY(reader_check_counts(r, header.size, 0));
    g->dense = allocate_zeroed(1, sizeof *g->dense, r->in.error);
    if (!g->dense)
        return APSP_ERR_MACHINE;
    TRY(hold_cells(r, &header, g->dense));
    const survey found = survey_cells(g->dense, &header, r->options->threads);
    TRY(check_survey(r, &header, &found));
    describe(r, &header, &found);
    g->labels = labels_numbered(g->arcs.vertex_count, r->in.error);
    if (!g->labels)
        return APSP_ERR_MACHINE;
    return compress_if_sparse(g, header.cell_size, r->in.error);
}
