#include "graphs/pair_table.h"

#include <string.h>

#include "base/memory.h"

static bool is_live(const vertex_pair *pair, const bool *gone)
{
    return pair->key != 0 && !gone[pair->key >> 32] && !gone[(uint32_t)pair->key];
}

apsp_status pair_table_reserve(pair_table *table, size_t more, const bool *gone, failure *error)
{
    if (3 * (table->used + more) < 2 * table->capacity)
        return APSP_OK;
    size_t live = 0;
    for (size_t i = 0; i < table->capacity; i++)
        live += is_live(&table->entries[i], gone);
    pair_table larger = {.capacity = 3 * (live + more) + 64, .used = live};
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
