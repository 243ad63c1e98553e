#include "io/results/result_reader.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "io/read_at.h"
#include "io/results/result_format.h"

static apsp_status damaged(const result_file *result, const char *how, failure *error)
{
    return FAIL(error, APSP_ERR_INPUT, "%s: the file is damaged: %s", escape(result->path).text,
                how);
}

static apsp_status read_part(const result_file *result, void *bytes, size_t count, uint64_t offset,
                             failure *error)
{
    const read_outcome outcome = read_at(result->descriptor, bytes, count, offset);
    if (outcome == READ_ENDED_EARLY)
        return damaged(result, "it ends early", error);
    if (outcome == READ_FAILED)
        return FAIL(error, APSP_ERR_MACHINE, "%s: cannot read: %s", escape(result->path).text,
                    strerror(errno));
    return APSP_OK;
}

static apsp_status read_footer(result_file *result, result_footer *footer, failure *error)
{
    struct stat file;
    if (result->descriptor < 0 || fstat(result->descriptor, &file) != 0)
        return FAIL(error, APSP_ERR_INPUT, "%s: cannot open: %s", escape(result->path).text,
                    strerror(errno));
    const uint64_t size = (uint64_t)file.st_size;
    if (S_ISREG(file.st_mode) && size >= sizeof *footer)
        TRY(read_part(result, footer, sizeof *footer, size - sizeof *footer, error));
    if (memcmp(footer->magic, RESULT_MAGIC, sizeof footer->magic) != 0)
        return FAIL(
            error, APSP_ERR_INPUT,
            "%s: not a result of apsp, or a truncated one: it does not end in apsp's trailer",
            escape(result->path).text);
    if (footer->version != RESULT_VERSION)
        return FAIL(
            error, APSP_ERR_INPUT,
            "%s: the result has format version %llu, and this apsp reads version %d; upgrade apsp",
            escape(result->path).text, (unsigned long long)footer->version, RESULT_VERSION);
    for (number_type type = TYPE_U16; type < TYPE_COUNT; type++)
        if (strncmp(footer->dtype, type_name(type), sizeof footer->dtype) == 0)
            result->dtype = type;
    result->version = (uint32_t)footer->version;
    result->rows = footer->rows;
    result->columns = footer->columns;
    result->row_bytes = result->columns * type_size(result->dtype);
    const wide_integer expected =
        (wide_integer)result->rows * (result->row_bytes + sizeof(uint64_t)) + footer->label_bytes +
        footer->json_bytes + RESULT_HEADER_BYTES + sizeof *footer;
    if (result->dtype == TYPE_AUTO || expected != size ||
        footer->label_bytes < (uint64_t)result->rows + result->columns)
        return damaged(result, "its size disagrees with its trailer", error);
    return APSP_OK;
}

static apsp_status index_labels(result_file *result, const char *labels, size_t bytes,
                                failure *error)
{
    const size_t count = (size_t)result->rows + result->columns;
    result->sources = allocate(count, sizeof *result->sources, error);
    if (!result->sources)
        return APSP_ERR_MACHINE;
    result->targets = result->sources + result->rows;
    for (size_t i = 0, at = 0; i < count; i++) {
        const char *end = memchr(labels + at, '\0', bytes - at);
        if (!end)
            return damaged(result, "labels are missing", error);
        result->sources[i] = labels + at;
        at = (size_t)(end + 1 - labels);
    }
    return APSP_OK;
}

apsp_status result_open(result_file *result, const char *path, failure *error)
{
    return result_adopt(result, open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK), path, error);
}

apsp_status result_adopt(result_file *result, int descriptor, const char *path, failure *error)
{
    *result = (result_file){.path = path, .descriptor = descriptor};
    result_footer footer = {0};
    TRY(read_footer(result, &footer, error));

    const size_t checksum_bytes = result->rows * sizeof(uint64_t);
    const size_t trailer_bytes =
        checksum_bytes + footer.label_bytes + footer.json_bytes + sizeof footer;
    result->trailer = allocate(trailer_bytes, 1, error);
    if (!result->trailer)
        return APSP_ERR_MACHINE;
    TRY(read_part(result, result->trailer, trailer_bytes,
                  RESULT_HEADER_BYTES + result->rows * result->row_bytes, error));
    if (trailer_checksum(result->trailer, trailer_bytes) != footer.checksum)
        return damaged(result, "the trailer fails its checksum", error);

    char header[RESULT_HEADER_BYTES], expected_header[RESULT_HEADER_BYTES];
    TRY(read_part(result, header, sizeof header, 0, error));
    make_npy_header(expected_header, result->rows, result->columns, result->dtype);
    if (memcmp(header, expected_header, sizeof header) != 0)
        return damaged(result, "its NPY header disagrees with its trailer", error);

    const char *labels = result->trailer + checksum_bytes;
    TRY(index_labels(result, labels, footer.label_bytes, error));
    errno = 0; /* Jansson does not always say when it ran out of memory */
    result->provenance = json_loadb(labels + footer.label_bytes, footer.json_bytes, 0, NULL);
    if (!result->provenance && errno == ENOMEM)
        return FAIL(error, APSP_ERR_MACHINE,
                    "out of memory while reading the result's description");
    return json_is_object(result->provenance)
               ? APSP_OK
               : damaged(result, "its description is not JSON", error);
}

void result_close(result_file *result)
{
    if (result->descriptor >= 0)
        close(result->descriptor);
    free(result->trailer);
    free(result->sources);
    json_decref(result->provenance);
    *result = (result_file){.descriptor = -1};
}

apsp_status result_read_row(const result_file *result, uint32_t row, void *cells, failure *error)
{
    TRY(read_part(result, cells, result->row_bytes, RESULT_HEADER_BYTES + row * result->row_bytes,
                  error));
    uint64_t stored;
    memcpy(&stored, result->trailer + row * sizeof stored, sizeof stored);
    if (row_checksum(cells, result->row_bytes, row) != stored)
        return FAIL(error, APSP_ERR_INPUT,
                    "%s: the file is damaged: the row of %s fails its checksum",
                    escape(result->path).text, quote(result->sources[row]).text);
    return APSP_OK;
}

typedef struct {
    const result_file *result;
    char *rows; /* one for each worker */
    failure *error;
} row_check;

static void check_row(void *state, int worker, size_t row)
{
    const row_check *check = state;
    result_read_row(check->result, (uint32_t)row,
                    check->rows + (size_t)worker * check->result->row_bytes, check->error);
}

apsp_status result_check_rows(const result_file *result, const work_context *context)
{
    failure *error = context->error;
    row_check check = {result, allocate((size_t)context->threads, result->row_bytes, error), error};
    run_in_parallel(context, "checking", result->rows, check_row, &check);
    free(check.rows);
    return status_of(error);
}
