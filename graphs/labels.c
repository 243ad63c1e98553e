#include "graphs/labels.h"

#include <stdio.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/memory.h"

enum { FIRST_SLOT_COUNT = 64 };

/* The hash is kept so that probing and growing need not touch the text. */
typedef struct {
    uint32_t hash;
    uint32_t ordinal; /* the label's number plus one; 0 in a free slot */
} slot;

struct label_set {
    char *text; /* every label, each followed by NUL */
    size_t text_size, text_capacity;
    size_t *starts;
    size_t start_capacity;
    slot *slots; /* linear probing; a power of two, at most half full */
    size_t slot_count;
    uint32_t count;
};

label_set *labels_create(failure *error)
{
    label_set *labels = allocate_zeroed(1, sizeof *labels, error);
    if (!labels)
        return NULL;
    labels->slot_count = FIRST_SLOT_COUNT;
    labels->slots = allocate_zeroed(labels->slot_count, sizeof *labels->slots, error);
    if (labels->slots)
        return labels;
    free(labels);
    return NULL;
}

void labels_free(label_set *labels)
{
    if (!labels)
        return;
    free(labels->text);
    free(labels->starts);
    free(labels->slots);
    free(labels);
}

static uint32_t hash_of(const char *text, size_t length)
{
    return (uint32_t)XXH3_64bits(text, length);
}

/* The slot that holds the label, or the free one where it belongs. */
static slot *find_slot(const label_set *labels, const char *text, size_t length, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        slot *place = &labels->slots[at & (labels->slot_count - 1)];
        if (place->ordinal == 0)
            return place;
        if (place->hash != hash)
            continue;
        const char *held = labels_text(labels, place->ordinal - 1);
        if (strncmp(held, text, length) == 0 && held[length] == '\0')
            return place;
    }
}

static bool is_crowded(const label_set *labels)
{
    return labels->count >= labels->slot_count / 2;
}

static apsp_status double_slots(label_set *labels, failure *error)
{
    const size_t count = 2 * labels->slot_count;
    slot *slots = allocate_zeroed(count, sizeof *slots, error);
    if (!slots)
        return APSP_ERR_MACHINE;
    for (size_t old = 0; old < labels->slot_count; old++) {
        if (labels->slots[old].ordinal == 0)
            continue;
        size_t at = labels->slots[old].hash;
        while (slots[at & (count - 1)].ordinal != 0)
            at++;
        slots[at & (count - 1)] = labels->slots[old];
    }
    free(labels->slots);
    labels->slots = slots;
    labels->slot_count = count;
    return APSP_OK;
}

static apsp_status append_text(label_set *labels, const char *text, size_t length, failure *error)
{
    TRY(reserve(&labels->text, &labels->text_capacity, labels->text_size + length + 1, 1, error));
    TRY(reserve(&labels->starts, &labels->start_capacity, (size_t)labels->count + 1,
                sizeof *labels->starts, error));
    memcpy(labels->text + labels->text_size, text, length);
    labels->text[labels->text_size + length] = '\0';
    labels->starts[labels->count++] = labels->text_size;
    labels->text_size += length + 1;
    return APSP_OK;
}

apsp_status labels_intern(label_set *labels, const char *text, size_t length, uint32_t *index,
                          failure *error)
{
    if (is_crowded(labels))
        TRY(double_slots(labels, error));
    const uint32_t hash = hash_of(text, length);
    slot *place = find_slot(labels, text, length, hash);
    if (place->ordinal == 0) {
        TRY(append_text(labels, text, length, error));
        *place = (slot){hash, labels->count};
    }
    *index = place->ordinal - 1;
    return APSP_OK;
}

apsp_status labels_intern_in(label_set **labels, const char *text, size_t length, uint32_t *index,
                             failure *error)
{
    if (!*labels)
        *labels = labels_create(error);
    return *labels ? labels_intern(*labels, text, length, index, error) : APSP_ERR_MACHINE;
}

uint32_t labels_count(const label_set *labels)
{
    return labels->count;
}

const char *labels_text(const label_set *labels, uint32_t index)
{
    return labels->text + labels->starts[index];
}

uint32_t labels_find(const label_set *labels, const char *text)
{
    return labels_find_bytes(labels, text, strlen(text));
}

uint32_t labels_find_bytes(const label_set *labels, const char *text, size_t length)
{
    const slot *place = find_slot(labels, text, length, hash_of(text, length));
    return place->ordinal == 0 ? NO_VERTEX : place->ordinal - 1;
}

size_t labels_bytes(const label_set *labels)
{
    if (!labels)
        return 0;
    return labels->text_size + labels->count * sizeof *labels->starts +
           labels->slot_count * sizeof *labels->slots;
}

size_t labels_growth_bytes(const label_set *labels)
{
    return is_crowded(labels) ? 2 * labels->slot_count * sizeof *labels->slots : 0;
}

label_set *labels_numbered(uint32_t count, failure *error)
{
    label_set *labels = labels_create(error);
    for (uint32_t v = 0, index; labels && v < count; v++) {
        char text[16];
        if (labels_intern(labels, text, (size_t)snprintf(text, sizeof text, "%u", v), &index,
                          error) != APSP_OK) {
            labels_free(labels);
            return NULL;
        }
    }
    return labels;
}
