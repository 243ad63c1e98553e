/* The arcs between pairs of vertices, both directions in one entry, in a hash table. Finding a pair
 * costs the same beside a hub as anywhere else. */
#ifndef APSP_GRAPHS_PAIR_TABLE_H
#define APSP_GRAPHS_PAIR_TABLE_H

#include "base/error.h"
#include "graphs/weight.h"

typedef struct {
    uint64_t key;      /* 0 in a free entry */
    weight lengths[2]; /* from a to b at index a > b */
} vertex_pair;

typedef struct {
    vertex_pair *entries;
    size_t capacity, used, most_used;
} pair_table;

static inline uint64_t pair_key(uint32_t a, uint32_t b)
{
    return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

static inline size_t pair_home(const pair_table *table, uint64_t key)
{
    const uint64_t mixed = (key ^ key >> 29) * 0x9e3779b97f4a7c15U;
    return (size_t)((wide_integer)(mixed >> 1) * table->capacity >> 63);
}

/* The pair's entry, or the free one where it would go. */
static inline vertex_pair *pair_find(const pair_table *table, uint64_t key)
{
    size_t at = pair_home(table, key);
    while (table->entries[at].key != key && table->entries[at].key != 0)
        at = at + 1 < table->capacity ? at + 1 : 0;
    return &table->entries[at];
}

/* Makes room for `more` pairs. Entries are never deleted singly: when the table fills, those with
 * an end that is `gone` are left behind, and all others move. */
apsp_status pair_table_reserve(pair_table *table, size_t more, const bool *gone, failure *error);

/* The same where a second table would take more than `spare_bytes`: it then fills up further, in
 * place. Returns false if even that leaves no room. */
bool pair_table_fits(pair_table *table, size_t more, const bool *gone, double spare_bytes);

#endif
