#include "io/results/journal.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "io/results/result_format.h"

/* The last digit is the version of the journal and of the checkpoint. */
#define JOURNAL_MAGIC "APSPPRT1"

typedef struct {
    char magic[8];
    solve_identity identity;
    uint64_t checksum;
} journal_header;

static journal_header header_for(solve_identity identity)
{
    return (journal_header){JOURNAL_MAGIC, identity, row_checksum(&identity, sizeof identity, 0)};
}

uint64_t journal_bytes(const result_writer *writer)
{
    return writer->rows * sizeof(journal_record);
}

apsp_status journal_create(journal *log, result_writer *writer, double interval, failure *error)
{
    *log = (journal){.writer = writer,
                     .records = allocate_zeroed(writer->rows, sizeof *log->records, error),
                     .interval = interval,
                     .due = clock_seconds() + interval,
                     .lock = PTHREAD_MUTEX_INITIALIZER};
    return status_of(error);
}

void journal_free(journal *log)
{
    free(log->records);
    log->records = NULL;
}

static bool read_header(int descriptor, journal_header *header)
{
    if (pread(descriptor, header, sizeof *header, 0) != sizeof *header)
        return false;
    const journal_header sound = header_for(header->identity);
    return memcmp(header, &sound, sizeof sound) == 0;
}

/* A seal that cannot be written costs only the chance to resume from here. */
void journal_seal(const staged_file *file, solve_identity identity)
{
    const journal_header header = header_for(identity);
    const int seal = open(file->seal_path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (seal < 0)
        return;
    (void)!write(seal, &header, sizeof header);
    close(seal);
}

static bool read_seal(const staged_file *file, journal_header *header)
{
    const int seal = open(file->seal_path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (seal < 0)
        return false;
    const bool sound = read_header(seal, header);
    close(seal);
    return sound;
}

apsp_status journal_find(const staged_file *file, solve_identity identity, bool *found,
                         failure *error)
{
    journal_header left = {0};
    *found = read_header(file->descriptor, &left) || read_seal(file, &left);
    if (!*found || memcmp(&left.identity, &identity, sizeof identity) == 0)
        return APSP_OK;
    return FAIL(error, APSP_ERR_INPUT,
                "%s: cannot resume: it was left by a solve %s; repeat that command, or drop "
                "--resume to start again",
                escape(file->partial_path).text,
                left.identity.graph != identity.graph
                    ? "of another graph, or of one read with other flags"
                    : "with other options");
}

typedef struct {
    journal *log;
    pair_spool *spool;
    size_t row_bytes;
    char *rows; /* one for each worker */
} recovery;

/* What cannot be read is as good as damaged. */
static bool is_sound(const recovery *r, uint32_t row, uint64_t checksum, char *cells)
{
    const result_writer *writer = r->log->writer;
    if (r->spool)
        return spool_recover(r->spool, row, checksum, cells);
    return staged_read(writer->file, cells, r->row_bytes, result_row_offset(writer, row),
                       &(failure){0}) == APSP_OK &&
           row_checksum(cells, r->row_bytes, row) == checksum;
}

static void check_record(void *state, int worker, size_t index)
{
    const recovery *r = state;
    journal_record *record = &r->log->records[index];
    if (record->checksum == 0 || record->row >= r->log->writer->rows ||
        !is_sound(r, (uint32_t)record->row, record->checksum,
                  r->rows + (size_t)worker * r->row_bytes))
        record->checksum = 0;
}

/* Where the records have been cut off, the trailer's checksums stand in for them. */
static void read_records(journal *log)
{
    const result_writer *writer = log->writer;
    const size_t checksum_bytes = writer->rows * sizeof *writer->checksums;
    if (staged_read(writer->file, log->records, journal_bytes(writer), result_bytes(writer),
                    &(failure){0}) == APSP_OK)
        return;
    staged_read(writer->file, writer->checksums, checksum_bytes,
                result_row_offset(writer, writer->rows), &(failure){0});
    for (uint32_t row = 0; row < writer->rows; row++)
        if (writer->checksums[row] != 0)
            log->records[row] = (journal_record){row, writer->checksums[row]};
    memset(writer->checksums, 0, checksum_bytes);
}

apsp_status journal_recover(journal *log, pair_spool *spool, const work_context *context)
{
    result_writer *writer = log->writer;
    const size_t row_bytes = spool ? spool_record_bytes(spool, spool->columns) : writer->row_bytes;
    recovery r = {log, spool, row_bytes,
                  allocate((size_t)context->threads, row_bytes, context->error)};
    read_records(log);
    run_in_parallel(context, "resuming", writer->rows, check_record, &r);
    free(r.rows);
    TRY(status_of(context->error));
    for (size_t i = 0; i < writer->rows; i++) {
        const journal_record record = log->records[i];
        if (record.checksum != 0 && writer->checksums[record.row] == 0) {
            writer->checksums[record.row] = record.checksum;
            log->records[log->count++] = record;
        }
    }
    return APSP_OK;
}

apsp_status journal_begin(journal *log, solve_identity identity, failure *error)
{
    const journal_header header = header_for(identity);
    TRY(staged_write(log->writer->file, &header, sizeof header, 0, error));
    return journal_flush(log, error);
}

void journal_seek(journal *log, size_t index)
{
    log->flushed = log->count = index;
}

apsp_status journal_flush(journal *log, failure *error)
{
    const size_t first = log->flushed;
    log->flushed = log->count;
    log->due = clock_seconds() + log->interval;
    return result_write(log->writer, log->records + first,
                        (log->count - first) * sizeof *log->records,
                        result_bytes(log->writer) + first * sizeof *log->records, error);
}

apsp_status journal_note(journal *log, uint32_t row, failure *error)
{
    pthread_mutex_lock(&log->lock);
    if (log->count < log->writer->rows)
        log->records[log->count++] = (journal_record){row, log->writer->checksums[row]};
    const apsp_status status = clock_seconds() >= log->due ? journal_flush(log, error) : APSP_OK;
    pthread_mutex_unlock(&log->lock);
    return status;
}
