#include "graphs/pair_table.h"

#include <string.h>

#include "base/memory.h"

static bool is_live(const vertex_pair *pair, const bool *gone)
{
    return pair->key != 0 && !gone[pair->key >> 32] && !gone[(uint32_t)pair->key];
}

static size_t count_live(const pair_table *table, const bool *gone)
{
    size_t live = 0;
    for (size_t i = 0; i < table->capacity; i++)
        live += is_live(&table->entries[i], gone);
    return live;
}

static size_t capacity_for(size_t pairs)
{
    return 3 * pairs + 64;
}

/* From a free entry on, each pair is put back at or before its place, where a probe finds it. */
static void drop_dead(pair_table *table, const bool *gone)
{
    size_t start = 0;
    while (table->entries[start].key != 0)
        start++;
    for (size_t i = 1; i < table->capacity; i++) {
        vertex_pair *place = &table->entries[(start + i) % table->capacity];
        const vertex_pair pair = *place;
        place->key = 0;
        if (is_live(&pair, gone))
            *pair_find(table, pair.key) = pair;
    }
}

bool pair_table_fits(pair_table *table, size_t more, const bool *gone, double spare_bytes)
{
    if (table->used + more < table->most_used)
        return true;
    const size_t live = count_live(table, gone);
    if ((double)(capacity_for(live + more) * sizeof(vertex_pair)) <= spare_bytes)
        return true;
    if (live + more > table->capacity / 5 * 4)
        return false;
    drop_dead(table, gone);
    table->used = live;
    table->most_used = table->capacity / 8 * 7;
    return true;
}

apsp_status pair_table_reserve(pair_table *table, size_t more, const bool *gone, failure *error)
{
    if (table->used + more < table->most_used)
        return APSP_OK;
    const size_t live = count_live(table, gone), capacity = capacity_for(live + more);
    pair_table larger = {NULL, capacity, live, divide_up(2 * capacity, 3)};
    larger.entries = allocate_aligned(larger.capacity, sizeof *larger.entries, error);
    if (!larger.entries)
        return APSP_ERR_MACHINE;
    memset(larger.entries, 0, larger.capacity * sizeof *larger.entries);
    for (size_t i = 0; i < table->capacity; i++)
        if (is_live(&table->entries[i], gone))
            *pair_find(&larger, table->entries[i].key) = table->entries[i];
    free(table->entries);
    *table = larger;
    return APSP_OK;
}
