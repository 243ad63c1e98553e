#include "io/results/compact_reader.h"

#include <string.h>

#include "graphs/core/scale.h"

static bool table_fits(const compact_footer *footer, uint64_t offset, uint64_t count, size_t size)
{
    return offset % LABEL_ALIGNMENT == 0 && offset <= footer->body_bytes &&
           count <= (footer->body_bytes - offset) / size;
}

static bool side_fits(const compact_footer *footer, const compact_side *s)
{
    return s->count < UINT32_MAX && s->slot_count > 0 &&
           table_fits(footer, s->entries, s->count, sizeof(label_entry)) &&
           table_fits(footer, s->heights, s->heights ? s->count : 0, sizeof(weight)) &&
           table_fits(footer, s->name_starts, s->count + 1, sizeof(uint64_t)) &&
           table_fits(footer, s->slots, s->slot_count, sizeof(uint32_t));
}

static bool types_agree(const compact_result *c)
{
    const bool whole = c->unit.exact && c->footer.places == 0;
    return c->length_type != TYPE_AUTO && c->length_type != TYPE_F32 &&
           c->unit.dtype != TYPE_AUTO && (whole || type_is_float(c->unit.dtype)) &&
           c->footer.places <= MOST_PLACES;
}

apsp_status compact_open(compact_result *c, failure *error)
{
    compact_footer *footer = &c->footer;
    if (c->size < sizeof *footer)
        return refuse_damaged(c->path, "it ends early", error);
    memcpy(footer, c->bytes + c->size - sizeof *footer, sizeof *footer);
    if (footer_checksum(footer) != footer->checksum || footer->version != COMPACT_VERSION)
        return refuse_damaged(c->path, "the footer fails its checksum", error);
    c->length_type = type_in_footer(footer->length_type);
    c->unit = (distance_unit){c->length_type != TYPE_F64, .cutoff = footer->cutoff,
                              .dtype = type_in_footer(footer->dtype)};
    if (footer->body_bytes > c->size || compact_file_bytes(footer->body_bytes) != c->size ||
        footer->body_bytes % LABEL_ALIGNMENT != 0 || footer->hub_count > INT32_MAX * UINT64_C(2) ||
        !types_agree(c) || !side_fits(footer, &footer->sides[OUTWARD]) ||
        !side_fits(footer, &footer->sides[INWARD]))
        return refuse_damaged(c->path, "its size disagrees with its footer", error);
    c->unit.scale = power_of_ten((int)footer->places);
    c->checked =
        allocate_zeroed(divide_up(footer->body_bytes, CHECKED_BLOCK), sizeof *c->checked, error);
    return c->checked ? APSP_OK : APSP_ERR_MACHINE;
}

static apsp_status check_block(const compact_result *c, uint64_t number, failure *error)
{
    const uint64_t *checksums = (const uint64_t *)(c->bytes + c->footer.body_bytes);
    const uint64_t start = number * CHECKED_BLOCK;
    if (block_checksum(c->bytes + start, MIN(CHECKED_BLOCK, c->footer.body_bytes - start),
                       number) != checksums[number])
        return refuse_damaged(c->path, "a block fails its checksum", error);
    __atomic_store_n(&c->checked[number], true, __ATOMIC_RELAXED);
    return APSP_OK;
}

static inline const void *checked_part(const compact_result *c, uint64_t offset, uint64_t bytes,
                                       failure *error)
{
    if (offset > c->footer.body_bytes || bytes > c->footer.body_bytes - offset) {
        refuse_damaged(c->path, "a part of it lies past its end", error);
        return NULL;
    }
    for (uint64_t block = offset / CHECKED_BLOCK;
         bytes > 0 && block * CHECKED_BLOCK < offset + bytes; block++)
        if (!__atomic_load_n(&c->checked[block], __ATOMIC_RELAXED) &&
            check_block(c, block, error) != APSP_OK)
            return NULL;
    return c->bytes + offset;
}

const void *compact_part(const compact_result *c, uint64_t offset, uint64_t bytes, failure *error)
{
    return checked_part(c, offset, bytes, error);
}

enum { BYTES_PER_CHECK = 1 << 20 };

typedef struct {
    const compact_result *result;
    failure *error;
} whole_check;

static void check_some(void *state, int worker, size_t index)
{
    (void)worker;
    const whole_check *all = state;
    const uint64_t start = index * BYTES_PER_CHECK;
    checked_part(all->result, start, MIN(BYTES_PER_CHECK, all->result->footer.body_bytes - start),
                 all->error);
}

apsp_status compact_check(const compact_result *c, const work_context *context)
{
    return run_in_parallel(context, "checking", divide_up(c->footer.body_bytes, BYTES_PER_CHECK),
                           check_some, &(whole_check){c, context->error});
}

const char *compact_name(const compact_result *c, int side, uint32_t position, failure *error)
{
    const uint64_t *starts =
        checked_part(c, c->footer.sides[side].name_starts + position * sizeof *starts,
                     2 * sizeof *starts, error);
    const char *name = starts ? checked_part(c, starts[0], starts[1] - starts[0], error) : NULL;
    if (!name || (starts[1] > starts[0] && name[starts[1] - starts[0] - 1] == '\0'))
        return name;
    refuse_damaged(c->path, "labels are missing", error);
    return NULL;
}

apsp_status compact_find(const compact_result *c, int side, const char *name, uint32_t *position,
                         failure *error)
{
    const compact_side *s = &c->footer.sides[side];
    uint64_t slot = first_slot(name, strlen(name), s->slot_count);
    for (uint64_t tried = 0; tried < s->slot_count; tried++) {
        const uint32_t *held = checked_part(c, s->slots + slot * sizeof *held, sizeof *held, error);
        if (!held)
            return APSP_ERR_INPUT;
        if (*held > s->count)
            break;
        *position = *held - 1;
        if (*held == 0)
            return APSP_OK;
        const char *found = compact_name(c, side, *position, error);
        if (!found || strcmp(found, name) == 0)
            return status_of(error);
        slot = slot + 1 < s->slot_count ? slot + 1 : 0;
    }
    return refuse_damaged(c->path, "its table of labels is broken", error);
}

apsp_status compact_end_at(const compact_result *c, int side, uint32_t position, compact_end *end,
                           failure *error)
{
    static const weight level;
    const compact_side *s = &c->footer.sides[side];
    const label_entry *entry =
        checked_part(c, s->entries + position * sizeof *entry, sizeof *entry, error);
    const weight *height =
        s->heights ? checked_part(c, s->heights + position * sizeof *height, sizeof *height, error)
                   : &level;
    if (!entry || !height)
        return APSP_ERR_INPUT;
    *end = (compact_end){entry_shape(*entry), *height};
    end->label.cells = (char *)checked_part(c, entry_offset(*entry),
                                            label_bytes(end->label, c->length_type), error);
    return end->label.cells ? APSP_OK : APSP_ERR_INPUT;
}
