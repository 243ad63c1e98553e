#include "solver/engines/closure/checkpoint.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "solver/problem/identity.h"

/* The header, a checksum for each row, and the rows without their padding. */
typedef struct {
    uint64_t identity, pivots_done;
} checkpoint_header;

typedef struct {
    const row_store *store;
    checkpoint_header header;
    staged_file file;
    failure trouble; /* which need not end the solve */
} transfer;

static size_t kept_bytes(const transfer *t)
{
    return t->store->layout.shape.size * type_size(t->store->layout.shape.type);
}

static uint64_t checksum_offset(size_t row)
{
    return sizeof(checkpoint_header) + row * sizeof(uint64_t);
}

static uint64_t row_offset(const transfer *t, size_t row)
{
    return checksum_offset(t->store->layout.shape.size) + row * kept_bytes(t);
}

/* The seed vouches for the header too. */
static uint64_t checksum_of(const transfer *t, const char *cells, size_t row)
{
    return hash_bytes(cells, kept_bytes(t), hash_bytes(&t->header, sizeof t->header, row));
}

static void save_block(void *state, int worker, size_t first, size_t count)
{
    transfer *t = state;
    const layout *l = &t->store->layout;
    const char *cells = row_store_fetch(t->store, worker, first, count);
    const size_t top = whole_row_number(l, first);
    for (size_t row = top; row < MIN(top + count, l->shape.size) && !failed(&t->trouble);
         row++, cells += t->store->row_bytes) {
        const uint64_t checksum = checksum_of(t, cells, row);
        staged_write(&t->file, cells, kept_bytes(t), row_offset(t, row), &t->trouble);
        staged_write(&t->file, &checksum, sizeof checksum, checksum_offset(row), &t->trouble);
    }
}

static void restore_block(void *state, int worker, size_t first, size_t count)
{
    transfer *t = state;
    const layout *l = &t->store->layout;
    char *cells = row_store_place(t->store, worker, first);
    const size_t top = whole_row_number(l, first);
    row_kernels_for(l->machine.isa, l->shape.type)->fill_infinity(cells, count * l->shape.stride);
    for (size_t row = top; row < MIN(top + count, l->shape.size) && !failed(&t->trouble);
         row++, cells += t->store->row_bytes) {
        uint64_t checksum = 0;
        staged_read(&t->file, cells, kept_bytes(t), row_offset(t, row), &t->trouble);
        staged_read(&t->file, &checksum, sizeof checksum, checksum_offset(row), &t->trouble);
        if (checksum != checksum_of(t, cells, row))
            record_failure(&t->trouble, APSP_ERR_INPUT, "the checkpoint is damaged");
    }
    row_store_commit(t->store, worker, first, count);
}

static void open_transfer(transfer *t, char *path, int flags)
{
    const mode_t mode = t->store->room->file->mode;
    t->file.path = path;
    t->file.descriptor =
        open(path, flags | O_NOFOLLOW | O_CLOEXEC, mode ? (mode & 0666) | 0600 : 0666);
    if (t->file.descriptor < 0)
        staged_write_failed(&t->file, &t->trouble);
}

/* Sets *troubled if any rank's transfer was. */
static apsp_status close_transfer(transfer *t, uint64_t *troubled)
{
    if (t->file.descriptor >= 0 && close(t->file.descriptor) != 0)
        staged_write_failed(&t->file, &t->trouble);
    *troubled = failed(&t->trouble);
    return ranks_combine(t->store->layout.ranks, troubled, 1, COMBINE_MAX, t->store->context.error);
}

/* Each rank has a core of its own, and none is worth a file each. */
apsp_status checkpoints_begin(checkpoints *saving, const row_store *store, const network *net)
{
    const layout *l = &store->layout;
    const workspace *room = store->room;
    const bool kept = room && rank_count(l->machine.ranks) == rank_count(l->ranks);
    *saving = (checkpoints){store, .interval = kept ? room->checkpoint_seconds : INFINITY};
    if (!kept || isinf(saving->interval))
        return APSP_OK;
    const uint64_t facts[] = {room->identity.graph, room->identity.options, l->shape.type,
                              l->is_core ? hash_network(net) : 0};
    saving->identity = hash_bytes(facts, sizeof facts, 0);
    saving->due = clock_seconds() + saving->interval;
    if (!room->resumes)
        return APSP_OK;
    transfer t = {.store = store};
    open_transfer(&t, store->room->file->checkpoint_path, O_RDONLY);
    staged_read(&t.file, &t.header, sizeof t.header, 0, &t.trouble);
    if (t.header.identity != saving->identity)
        record_failure(&t.trouble, APSP_ERR_INPUT, "the checkpoint is of another matrix");
    if (!failed(&t.trouble))
        row_store_visit(store, "resuming", restore_block, &t);
    uint64_t troubled;
    TRY(close_transfer(&t, &troubled));
    saving->pivots_restored = troubled ? 0 : (uint32_t)t.header.pivots_done;
    return APSP_OK;
}

/* A checkpoint that nobody asked for is not worth failing the solve. */
static apsp_status save(const checkpoints *saving, uint32_t pivots_done)
{
    const row_store *store = saving->store;
    const staged_file *output = store->room->file;
    const bool leader = leads(store->layout.ranks);
    transfer t = {.store = store, .header = {saving->identity, pivots_done}};
    open_transfer(&t, output->next_checkpoint_path, O_WRONLY | O_CREAT);
    if (leader)
        staged_write(&t.file, &t.header, sizeof t.header, 0, &t.trouble);
    row_store_visit(store, "saving", save_block, &t);
    /* Or a power cut could leave the new name on rows that never reached the disk. */
    if (!failed(&t.trouble) && fsync(t.file.descriptor) != 0)
        staged_write_failed(&t.file, &t.trouble);
    uint64_t troubled;
    TRY(close_transfer(&t, &troubled));
    if (leader && !troubled && rename(output->next_checkpoint_path, output->checkpoint_path) != 0)
        staged_write_failed(&t.file, &t.trouble);
    if (leader && troubled)
        unlink(output->next_checkpoint_path);
    if (failed(&t.trouble) && store->room->checkpoints_demanded)
        return FAIL(store->context.error, APSP_ERR_MACHINE, "%s", t.trouble.message);
    return APSP_OK;
}

apsp_status checkpoint_if_due(checkpoints *saving, uint32_t pivots_done)
{
    if (isinf(saving->interval))
        return APSP_OK;
    uint64_t due = clock_seconds() >= saving->due;
    TRY(ranks_combine(saving->store->layout.ranks, &due, 1, COMBINE_MAX,
                      saving->store->context.error));
    if (!due)
        return APSP_OK;
    TRY(save(saving, pivots_done));
    saving->due = clock_seconds() + saving->interval;
    return APSP_OK;
}
