/* Keeps the last order that was found for some graphs, which may differ in their weights alone. Any
 * thread may use it. */
#ifndef APSP_GRAPHS_CONTRACTION_ORDER_STORE_H
#define APSP_GRAPHS_CONTRACTION_ORDER_STORE_H

#include "graphs/contraction/chordal.h"

typedef struct order_store order_store;

/* Creating gives NULL on failure. Match each create or share with a release, which accepts NULL. */
order_store *order_store_create(failure *error);
order_store *order_store_share(order_store *store);
void order_store_release(order_store *store);

/* `arcs` is a hash of the graph's arcs, without weights. Finding gives a share of the order, or
 * NULL. `store` may be NULL. */
chordal *order_store_find(order_store *store, uint64_t arcs);
void order_store_keep(order_store *store, uint64_t arcs, chordal *order);

#endif
