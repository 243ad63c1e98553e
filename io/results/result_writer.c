#include "io/results/result_writer.h"

#include <string.h>

#include "base/memory.h"
#include "io/results/result_format.h"

/* Copies the labels with their NULs, or with `to` NULL only measures them. */
static size_t put_labels(char *to, const label_set *labels, vertex_list list)
{
    size_t bytes = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        const char *text = labels_text(labels, listed_vertex(list, i));
        const size_t size = strlen(text) + 1;
        if (to)
            memcpy(to + bytes, text, size);
        bytes += size;
    }
    return bytes;
}

uint64_t result_row_offset(const result_writer *writer, uint32_t row)
{
    return RESULT_HEADER_BYTES + (uint64_t)row * writer->row_bytes;
}

uint64_t result_bytes(const result_writer *writer)
{
    return result_row_offset(writer, writer->rows) + writer->trailer_bytes;
}

apsp_status result_write(const result_writer *writer, const void *bytes, size_t count,
                         uint64_t offset, failure *error)
{
    return writer->ranks
               ? writer->ranks->write_file(writer->file->partial_path, bytes, count, offset, error)
               : staged_write(writer->file, bytes, count, offset, error);
}

apsp_status result_begin(result_writer *writer, const staged_file *file,
                         const result_description *description, failure *error)
{
    const label_set *labels = description->labels;
    const vertex_list sources = description->sources, targets = description->targets;
    result_footer footer = {
        .rows = sources.count,
        .columns = targets.count,
        .label_bytes = put_labels(NULL, labels, sources) + put_labels(NULL, labels, targets),
        .json_bytes = json_dumpb(description->provenance, NULL, 0, JSON_COMPACT),
        .version = RESULT_VERSION,
        .magic = RESULT_MAGIC,
    };
    memcpy(footer.dtype, type_name(description->dtype), sizeof "f64");
    const size_t checksum_bytes = sources.count * sizeof(uint64_t);
    *writer = (result_writer){
        .file = file,
        .rows = sources.count,
        .columns = targets.count,
        .dtype = description->dtype,
        .row_bytes = description->spooled ? 0 : targets.count * type_size(description->dtype),
        .trailer_bytes = checksum_bytes + footer.label_bytes + footer.json_bytes + sizeof footer,
    };

    writer->checksums = allocate_zeroed(writer->trailer_bytes, 1, error);
    writer->trailer = (char *)writer->checksums;
    if (!writer->trailer)
        return APSP_ERR_MACHINE;

    char *next = writer->trailer + checksum_bytes;
    next += put_labels(next, labels, sources);
    next += put_labels(next, labels, targets);
    if (footer.json_bytes == 0 || json_dumpb(description->provenance, next, footer.json_bytes,
                                             JSON_COMPACT) != footer.json_bytes)
        return FAIL(error, APSP_ERR_MACHINE, "out of memory while describing the result");
    memcpy(next + footer.json_bytes, &footer, sizeof footer);

    return APSP_OK;
}

apsp_status result_put_row(result_writer *writer, uint32_t row, const void *cells, failure *error)
{
    writer->checksums[row] = row_checksum(cells, writer->row_bytes, row);
    return result_write(writer, cells, writer->row_bytes, result_row_offset(writer, row), error);
}

apsp_status result_finish(result_writer *writer, failure *error)
{
    const uint64_t checksum = trailer_checksum(writer->trailer, writer->trailer_bytes);
    char *footer = writer->trailer + writer->trailer_bytes - sizeof(result_footer);
    memcpy(footer + offsetof(result_footer, checksum), &checksum, sizeof checksum);
    char header[RESULT_HEADER_BYTES];
    make_npy_header(header, writer->rows, writer->columns, writer->dtype);
    TRY(staged_write(writer->file, writer->trailer, writer->trailer_bytes,
                     result_row_offset(writer, writer->rows), error));
    TRY(staged_truncate(writer->file, result_bytes(writer), error));
    return staged_write(writer->file, header, sizeof header, 0, error);
}

void result_writer_free(result_writer *writer)
{
    free(writer->trailer);
    writer->trailer = NULL;
}
