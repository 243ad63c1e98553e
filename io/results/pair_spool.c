#include "io/results/pair_spool.h"

#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "io/results/result_format.h"

enum { LEAST_SLOT_BYTES = 1 << 18 };

typedef struct {
    uint64_t checksum; /* of all that follows it */
    uint64_t count;
} record_head;

static size_t cell_bytes(const pair_spool *spool, size_t count)
{
    return round_up(count * type_size(spool->dtype), sizeof(uint64_t));
}

size_t spool_record_bytes(const pair_spool *spool, size_t count)
{
    return sizeof(record_head) + cell_bytes(spool, count) +
           round_up(count * sizeof(uint32_t), sizeof(uint64_t));
}

static uint64_t checksum_of(const pair_spool *spool, const record_head *head, size_t count,
                            uint32_t row)
{
    return row_checksum(&head->count, spool_record_bytes(spool, count) - sizeof head->checksum,
                        row);
}

apsp_status spool_create(pair_spool *spool, const result_writer *writer, double interval,
                         failure *error)
{
    *spool = (pair_spool){writer->file,
                          writer->dtype,
                          writer->rows,
                          writer->columns,
                          allocate_zeroed(writer->rows, sizeof *spool->index, error),
                          .interval = interval,
                          .due = clock_seconds() + interval,
                          .lock = PTHREAD_MUTEX_INITIALIZER};
    spool->slot_bytes = MAX(LEAST_SLOT_BYTES, spool_record_bytes(spool, spool->columns));
    spool->slot = allocate(spool->slot_bytes, 1, error);
    return status_of(error);
}

void spool_free(pair_spool *spool)
{
    free(spool->index);
    free(spool->slot);
}

static apsp_status read_record(const pair_spool *spool, uint32_t row, spooled_row at,
                               record_head *head, failure *error)
{
    TRY(staged_read(spool->file, head, spool_record_bytes(spool, at.count), at.place, error));
    if (head->checksum != checksum_of(spool, head, at.count, row))
        return FAIL(error, APSP_ERR_MACHINE, "%s: cannot read back: a row is damaged",
                    escape(spool->file->partial_path).text);
    return APSP_OK;
}

bool spool_recover(pair_spool *spool, uint32_t row, uint64_t place, void *scratch)
{
    record_head head;
    failure unsound = {0};
    if (staged_read(spool->file, &head, sizeof head, place, &unsound) != APSP_OK ||
        head.count > spool->columns ||
        read_record(spool, row, (spooled_row){place, head.count}, scratch, &unsound) != APSP_OK)
        return false;
    pthread_mutex_lock(&spool->lock);
    spool->index[row] = (spooled_row){place, head.count};
    pthread_mutex_unlock(&spool->lock);
    return true;
}

uint64_t spool_end(const pair_spool *spool)
{
    uint64_t end = 0;
    for (const spooled_row *at = spool->index; at < spool->index + spool->rows; at++)
        end = MAX(end, at->place + spool_record_bytes(spool, at->count));
    return end;
}

void spool_seek(pair_spool *spool, uint64_t offset, const ranks *all)
{
    spool->slot_place = offset + (uint64_t)own_rank(all) * spool->slot_bytes;
}

apsp_status spool_flush(pair_spool *spool, const result_writer *writer, failure *error)
{
    const size_t first = spool->flushed;
    spool->flushed = spool->used;
    spool->due = clock_seconds() + spool->interval;
    return result_write(writer, spool->slot + first, spool->used - first, spool->slot_place + first,
                        error);
}

apsp_status spool_put(pair_spool *spool, result_writer *writer, uint32_t row, const void *cells,
                      const uint32_t *columns, size_t count, failure *error)
{
    const size_t bytes = spool_record_bytes(spool, count),
                 sharers = (size_t)rank_count(writer->ranks);
    pthread_mutex_lock(&spool->lock);
    if (spool->used + bytes > spool->slot_bytes) {
        spool_flush(spool, writer, error);
        spool->slot_place += sharers > 1 ? sharers * spool->slot_bytes : spool->used;
        spool->used = spool->flushed = 0;
    }
    record_head *head = memset(spool->slot + spool->used, 0, bytes);
    memcpy(head + 1, cells, count * type_size(spool->dtype));
    memcpy((char *)(head + 1) + cell_bytes(spool, count), columns, count * sizeof *columns);
    head->count = count;
    head->checksum = checksum_of(spool, head, count, row);
    writer->checksums[row] = spool->slot_place + spool->used;
    spool->index[row] = (spooled_row){writer->checksums[row], count};
    spool->used += bytes;
    if (clock_seconds() >= spool->due)
        spool_flush(spool, writer, error);
    pthread_mutex_unlock(&spool->lock);
    return status_of(error);
}

apsp_status spool_read(const pair_spool *spool, uint32_t row, void *scratch, const void **cells,
                       const uint32_t **columns, failure *error)
{
    const char *body = (char *)scratch + sizeof(record_head);
    *cells = body;
    *columns = (const void *)(body + cell_bytes(spool, spool->index[row].count));
    return read_record(spool, row, spool->index[row], scratch, error);
}
