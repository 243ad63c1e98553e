#include "io/results/compact_writer.h"

#include <string.h>

#include "io/results/compact_format.h"

enum { CHUNK = 1 << 20, LONGEST_LABEL = MOST_HUBS * 12 + LABEL_ALIGNMENT };

_Static_assert(CHUNK + 2 * LONGEST_LABEL <= COMPACT_WORKER_BYTES, "a chunk's labels overhang it");

typedef struct {
    const compact_description *what;
    compact_output *to;
    vertex_list lists[2];
    bool same_lists;
    compact_footer footer;

    char *head; /* all before the labels, in whole blocks */
    size_t head_bytes;
    label_entry *entries; /* in the head: the sources', and then the targets' if they differ */
    size_t entry_count;

    uint64_t *checksums;
    char *chunks; /* one for each worker */
    failure *error;
} writer;

static hub_label label_of_entry(const writer *w, size_t entry)
{
    const compact_description *what = w->what;
    if (entry >= w->lists[OUTWARD].count)
        return what->hubs
            ->labels[INWARD][listed_vertex(w->lists[INWARD], entry - w->lists[OUTWARD].count)];
    const uint32_t source = listed_vertex(w->lists[OUTWARD], entry);
    return what->hubs->labels[OUTWARD][what->departures ? what->departures[source] : source];
}

static uint64_t take_offset(carving *from, size_t bytes)
{
    const size_t offset = from->used;
    carve_off(from, bytes);
    return offset;
}

static const char *name_at(const writer *w, int side, size_t index)
{
    return labels_text(w->what->about.labels, listed_vertex(w->lists[side], index));
}

/* Each side's names follow its table of their starts. */
static void lay_out_head(writer *w)
{
    compact_side *sides = w->footer.sides;
    const hub_labels *hubs = w->what->hubs;
    const bool one_side = w->same_lists && hubs->labels[OUTWARD] == hubs->labels[INWARD];
    carving from = {NULL, LABEL_ALIGNMENT, 0};
    take_offset(&from, strlen(COMPACT_MAGIC) + w->footer.json_bytes);
    for (int side = 0; side < 2 - w->same_lists; side++) {
        const size_t count = w->lists[side].count, slot_count = count + count / 2 + 1;
        size_t name_bytes = 0;
        for (size_t i = 0; i < count; i++)
            name_bytes += strlen(name_at(w, side, i)) + 1;
        sides[side] = (compact_side){count, .slot_count = slot_count};
        sides[side].heights = w->what->heights ? take_offset(&from, count * sizeof(weight)) : 0;
        sides[side].slots = take_offset(&from, slot_count * sizeof(uint32_t));
        sides[side].name_starts = take_offset(&from, (count + 1) * sizeof(uint64_t) + name_bytes);
    }
    if (w->same_lists)
        sides[INWARD] = sides[OUTWARD];
    w->entry_count = sides[OUTWARD].count + (one_side ? 0 : sides[INWARD].count);
    sides[OUTWARD].entries = take_offset(&from, w->entry_count * sizeof(label_entry));
    sides[INWARD].entries =
        sides[OUTWARD].entries + (w->entry_count - sides[INWARD].count) * sizeof(label_entry);
    w->head_bytes = round_up(from.used, CHECKED_BLOCK);
}

/* A name that is repeated has only its first position in the hash table. */
static void fill_side(const writer *w, int side)
{
    const compact_side *s = &w->footer.sides[side];
    uint64_t *starts = (uint64_t *)(w->head + s->name_starts);
    uint32_t *slots = (uint32_t *)(w->head + s->slots);
    starts[0] = s->name_starts + (s->count + 1) * sizeof *starts;
    for (uint32_t i = 0; i < s->count; i++) {
        const uint32_t vertex = listed_vertex(w->lists[side], i);
        const char *name = name_at(w, side, i);
        const size_t length = strlen(name);
        memcpy(w->head + starts[i], name, length + 1);
        starts[i + 1] = starts[i] + length + 1;
        if (s->heights)
            ((weight *)(w->head + s->heights))[i] = w->what->heights[vertex];
        uint64_t slot = first_slot(name, length, s->slot_count);
        while (slots[slot] && strcmp(w->head + starts[slots[slot] - 1], name) != 0)
            slot = slot + 1 < s->slot_count ? slot + 1 : 0;
        if (!slots[slot])
            slots[slot] = i + 1;
    }
}

static apsp_status fill_head(writer *w)
{
    const size_t json_bytes = w->footer.json_bytes;
    if (!(w->head = allocate_zeroed(w->head_bytes, 1, w->error)))
        return APSP_ERR_MACHINE;
    char *json = mempcpy(w->head, COMPACT_MAGIC, strlen(COMPACT_MAGIC));
    if (json_bytes == 0 ||
        json_dumpb(w->what->about.provenance, json, json_bytes, JSON_COMPACT) != json_bytes)
        return FAIL(w->error, APSP_ERR_MACHINE, "out of memory while describing the result");
    for (int side = 0; side < 2 - w->same_lists; side++)
        fill_side(w, side);
    w->entries = (label_entry *)(w->head + w->footer.sides[OUTWARD].entries);
    uint64_t offset = w->head_bytes;
    for (size_t i = 0; i < w->entry_count; i++) {
        w->entries[i] = make_entry(offset, label_of_entry(w, i));
        offset += label_bytes(label_of_entry(w, i), w->what->hubs->type);
    }
    w->footer.body_bytes = offset;
    if (offset / LABEL_ALIGNMENT >> PLACE_BITS)
        return FAIL(w->error, APSP_ERR_INPUT, "a compact result holds at most 512 GiB");
    return APSP_OK;
}

static apsp_status put_bytes(const writer *w, const void *bytes, size_t count, uint64_t offset)
{
    if (w->to->file)
        return staged_write(w->to->file, bytes, count, offset, w->error);
    memcpy(w->to->bytes + offset, bytes, count);
    return APSP_OK;
}

static apsp_status put_blocks(const writer *w, const char *bytes, size_t count, uint64_t offset)
{
    for (size_t done = 0; done < count; done += CHECKED_BLOCK) {
        const uint64_t number = (offset + done) / CHECKED_BLOCK;
        w->checksums[number] =
            block_checksum(bytes + done, MIN(CHECKED_BLOCK, count - done), number);
    }
    return put_bytes(w, bytes, count, offset);
}

/* The last label that starts no later than the offset. */
static size_t entry_at(const writer *w, uint64_t offset)
{
    size_t first = 0;
    for (size_t end = w->entry_count; end - first > 1;) {
        const size_t middle = (first + end) / 2;
        *(entry_offset(w->entries[middle]) <= offset ? &first : &end) = middle;
    }
    return first;
}

static void write_chunk(void *state, int worker, size_t index)
{
    enum { AHEAD = 8 };
    const writer *w = state;
    const number_type type = w->what->hubs->type;
    const uint64_t start = w->head_bytes + index * CHUNK,
                   end = MIN(start + CHUNK, w->footer.body_bytes);
    const size_t first = entry_at(w, start), last = entry_at(w, end - 1);
    const uint64_t origin = entry_offset(w->entries[first]);
    char *chunk = memset(w->chunks + (size_t)worker * COMPACT_WORKER_BYTES, 0, end - origin);
    for (size_t i = first; i <= last; i++) {
        const hub_label label = label_of_entry(w, i);
        prefetch_label(label_of_entry(w, MIN(i + AHEAD, last)), type);
        label_moved(label, chunk + (entry_offset(w->entries[i]) - origin), label.count, type);
    }
    put_blocks(w, chunk + (start - origin), end - start, start);
}

static apsp_status write_parts(writer *w, const work_context *context)
{
    const uint64_t body_bytes = w->footer.body_bytes;
    const size_t blocks = divide_up(body_bytes, CHECKED_BLOCK),
                 chunks = divide_up(body_bytes - w->head_bytes, CHUNK);
    const work_context team = with_threads(context, (int)chunks);
    compact_output *to = w->to;
    to->size = compact_file_bytes(body_bytes);
    if (to->file)
        TRY(staged_reserve(to->file, to->size, "", w->error));
    else
        to->bytes = allocate(to->size, 1, w->error);
    w->checksums = allocate(blocks, sizeof *w->checksums, w->error);
    w->chunks = allocate((size_t)team.threads, COMPACT_WORKER_BYTES, w->error);
    if (!w->checksums || !w->chunks || failed(w->error))
        return APSP_ERR_MACHINE;
    TRY(put_blocks(w, w->head, w->head_bytes, 0));
    TRY(run_in_parallel(&team, "writing", chunks, write_chunk, w));
    TRY(put_bytes(w, w->checksums, blocks * sizeof *w->checksums, body_bytes));
    w->footer.checksum = footer_checksum(&w->footer);
    return put_bytes(w, &w->footer, sizeof w->footer, to->size - sizeof w->footer);
}

static bool lists_agree(vertex_list a, vertex_list b)
{
    bool same = a.count == b.count;
    for (uint32_t i = 0; same && i < a.count; i++)
        same = listed_vertex(a, i) == listed_vertex(b, i);
    return same;
}

apsp_status write_compact(const compact_description *what, compact_output *to,
                          const work_context *context)
{
    const result_description *about = &what->about;
    writer w = {what,
                to,
                {about->sources, about->targets},
                lists_agree(about->sources, about->targets),
                .footer = {.hub_count = what->hubs->vertex_count,
                           .places = (uint64_t)what->places,
                           .cutoff = what->cutoff,
                           .json_bytes = json_dumpb(about->provenance, NULL, 0, JSON_COMPACT),
                           .version = COMPACT_VERSION,
                           .magic = RESULT_MAGIC},
                .error = context->error};
    memcpy(w.footer.dtype, type_name(about->dtype), sizeof "f64");
    memcpy(w.footer.length_type, type_name(what->hubs->type), sizeof "f64");
    lay_out_head(&w);
    if (fill_head(&w) == APSP_OK)
        write_parts(&w, context);
    free(w.head);
    free(w.checksums);
    free(w.chunks);
    return status_of(context->error);
}
