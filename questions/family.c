#include "questions/family.h"

#include "base/clock.h"
#include "base/memory.h"

graph_family *family_create(failure *error)
{
    graph_family *family = allocate_zeroed(1, sizeof *family, error);
    if (family && (family->orders = order_store_create(error)))
        return family_share(family);
    free(family);
    return NULL;
}

graph_family *family_share(graph_family *family)
{
    if (family)
        __atomic_add_fetch(&family->sharers, 1, __ATOMIC_RELAXED);
    return family;
}

void family_release(graph_family *family)
{
    if (!family || __atomic_sub_fetch(&family->sharers, 1, __ATOMIC_ACQ_REL) > 0)
        return;
    order_store_free(family->orders);
    free(family->layout);
    free(family);
}

const arc_layout *family_layout(graph_family *family, const graph *member,
                                const graph_builder *edges, failure *error)
{
    arc_layout *held = __atomic_load_n(&family->layout, __ATOMIC_ACQUIRE);
    if (held || member->arcs.dense || member->arcs.arc_count >= UINT32_MAX)
        return held;
    arc_layout *made = arc_layout_create(member, edges, error);
    if (__atomic_compare_exchange_n(&family->layout, &held, made, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE))
        return made;
    free(made);
    return held;
}

void family_join(graph_family *family, instance *member, double *joined_at)
{
    *joined_at = clock_seconds();
    if (member->problem.graph || __atomic_test_and_set(&family->busy, __ATOMIC_ACQUIRE))
        return;
    member->verifying = family->verifying;
    member->checker.spent = family->spent;
    __atomic_clear(&family->busy, __ATOMIC_RELEASE);
}

void family_record(graph_family *family, const instance *member, double joined_at)
{
    order_store_note_time(family->orders, clock_seconds() - joined_at);
    if (__atomic_test_and_set(&family->busy, __ATOMIC_ACQUIRE))
        return;
    family->verifying = member->verifying;
    family->spent = member->checker.spent;
    __atomic_clear(&family->busy, __ATOMIC_RELEASE);
}
