#include "graphs/contraction/order_store.h"

#include "base/memory.h"

fitted_order *fit_order(chordal *order, const network *net, uint64_t hash, failure *error)
{
    fitted_order *fitted =
        order->vertex_count == net->vertex_count
            ? allocate(1, sizeof *fitted + net->arc_count * sizeof *fitted->arcs, error)
            : NULL;
    if (!fitted)
        return NULL;
    for (uint32_t tail = 0; tail < net->vertex_count; tail++) {
        for (uint64_t own = net->first[tail]; own < net->first[tail + 1]; own++) {
            const size_t arc = chordal_arc(order, tail, net->heads[own]);
            if (arc == SIZE_MAX) {
                free(fitted);
                return NULL;
            }
            fitted->arcs[own] = (uint32_t)arc;
        }
    }
    fitted->sharers = 1;
    fitted->order = chordal_share(order);
    fitted->hash = hash;
    return fitted;
}

static fitted_order *share(fitted_order *fitted)
{
    __atomic_add_fetch(&fitted->sharers, 1, __ATOMIC_RELAXED);
    return fitted;
}

void fitted_order_release(fitted_order *fitted)
{
    if (fitted && __atomic_sub_fetch(&fitted->sharers, 1, __ATOMIC_ACQ_REL) == 0) {
        chordal_release(fitted->order);
        free(fitted);
    }
}

/* Whoever reads the order takes it out meanwhile, since a fork could leave a lock held. */
struct order_store {
    fitted_order *kept;
    uint64_t links, triangles, height, nanoseconds;
};

static void put(order_store *store, fitted_order *fitted)
{
    fitted_order_release(__atomic_exchange_n(&store->kept, fitted, __ATOMIC_ACQ_REL));
}

fitted_order *order_store_find(order_store *store, const network *net, uint64_t hash,
                               failure *error)
{
    fitted_order *kept = store ? __atomic_exchange_n(&store->kept, NULL, __ATOMIC_ACQ_REL) : NULL;
    if (!kept)
        return NULL;
    put(store, share(kept));
    if (kept->hash == hash)
        return kept;
    fitted_order *other = fit_order(kept->order, net, hash, error);
    fitted_order_release(kept);
    return other;
}

void order_store_keep(order_store *store, fitted_order *fitted)
{
    if (store && fitted)
        put(store, share(fitted));
}

order_store *order_store_create(failure *error)
{
    return allocate_zeroed(1, sizeof(order_store), error);
}

void order_store_free(order_store *store)
{
    if (store)
        put(store, NULL);
    free(store);
}

static double number_at(const uint64_t *shared)
{
    return (double)__atomic_load_n(shared, __ATOMIC_RELAXED);
}

order_history order_store_history(order_store *store)
{
    if (!store)
        return (order_history){0};
    return (order_history){number_at(&store->links), number_at(&store->triangles),
                           number_at(&store->height), 1e-9 * number_at(&store->nanoseconds)};
}

void order_store_note_size(order_store *store, double links, double triangles, double height)
{
    if (!store)
        return;
    __atomic_store_n(&store->links, (uint64_t)fmax(links, 0), __ATOMIC_RELAXED);
    __atomic_store_n(&store->triangles, (uint64_t)fmax(0, fmin(triangles, 0x1p62)),
                     __ATOMIC_RELAXED);
    __atomic_store_n(&store->height, (uint64_t)height, __ATOMIC_RELAXED);
}

void order_store_note_time(order_store *store, double seconds)
{
    if (store)
        __atomic_add_fetch(&store->nanoseconds, (uint64_t)(1e9 * seconds), __ATOMIC_RELAXED);
}
