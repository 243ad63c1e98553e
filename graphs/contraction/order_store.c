#include "graphs/contraction/order_store.h"

#include "base/memory.h"

/* Whoever reads the order takes it out meanwhile, since a fork could leave a lock held. */
struct order_store {
    int sharers;
    struct kept_order {
        uint64_t arcs;
        chordal *order;
    } * kept;
};

static void put(order_store *store, struct kept_order *kept)
{
    struct kept_order *displaced = __atomic_exchange_n(&store->kept, kept, __ATOMIC_ACQ_REL);
    if (displaced)
        chordal_release(displaced->order);
    free(displaced);
}

chordal *order_store_find(order_store *store, uint64_t arcs)
{
    struct kept_order *kept =
        store ? __atomic_exchange_n(&store->kept, NULL, __ATOMIC_ACQ_REL) : NULL;
    if (!kept)
        return NULL;
    chordal *found = kept->arcs == arcs ? chordal_share(kept->order) : NULL;
    put(store, kept);
    return found;
}

void order_store_keep(order_store *store, uint64_t arcs, chordal *order)
{
    struct kept_order *kept = store ? allocate(1, sizeof *kept, &(failure){0}) : NULL;
    if (!kept)
        return;
    *kept = (struct kept_order){arcs, chordal_share(order)};
    put(store, kept);
}

order_store *order_store_create(failure *error)
{
    return order_store_share(allocate_zeroed(1, sizeof(order_store), error));
}

order_store *order_store_share(order_store *store)
{
    if (store)
        __atomic_add_fetch(&store->sharers, 1, __ATOMIC_RELAXED);
    return store;
}

void order_store_release(order_store *store)
{
    if (store && __atomic_sub_fetch(&store->sharers, 1, __ATOMIC_ACQ_REL) == 0) {
        put(store, NULL);
        free(store);
    }
}
