#include "solver/report.h"

#include "solver/verify/checks.h"

json_t *json_appended(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *json_merged(json_t *object, json_t *more)
{
    const bool merged = json_object_update_recursive(object, more) == 0;
    json_decref(more);
    if (!merged)
        json_decref(object);
    return merged ? object : NULL;
}

json_t *length_json(long double length, bool whole)
{
    return whole && fabsl(length) < 0x1p63L ? json_integer((json_int_t)length)
           : isfinite((double)length)       ? json_real((double)length)
                                            : json_null();
}

json_t *answer_json(const instance *in, const char *device)
{
    const plan *chosen = &in->plan;
    const arithmetic types = instance_types(in, 0);
    const graph *g = in->given;
    const char *unused = in->planner.gpu_unused.text;
    return json_pack("{sI sI ss ss ss? ss ss sb sb so sf sI s{sf sf}}", "vertices",
                     (json_int_t)g->arcs.vertex_count, "edges", (json_int_t)g->reading.edge_count,
                     "kernel", chosen->engine->name, "device",
                     in->options.device == DEVICE_CUDA ? device : device_name(chosen->engine),
                     "gpu_unused", *unused ? unused : NULL, "work_type", type_name(types.work),
                     "dtype", type_name(in->problem.loads ? TYPE_F64 : types.stored), "exact",
                     in->problem.loads ? !in->inexact_loads : types.stores_exactly, "symmetric",
                     chosen->forecast.symmetric, "core",
                     chosen->forecast.eliminates ? json_integer(chosen->forecast.core_size)
                                                 : json_null(),
                     "reweighting_error", reweighting_tolerance(&in->problem), "verified_rows",
                     (json_int_t)in->report.rows_verified, "seconds", "elimination",
                     in->planner.learning_seconds, "kernels", in->report.kernel_seconds);
}

/* As numpy.histogram has it: one more edge than counts. */
static json_t *histogram_json(const statistics *s, histogram_shape shape)
{
    json_t *edges = json_array(), *counts = json_array();
    for (uint32_t bin = 0; shape.count > 0 && bin <= shape.count; bin++)
        edges = json_appended(
            edges, length_json(histogram_edge(s, shape, bin), answer_is_whole(s->problem)));
    for (uint32_t bin = 0; bin < shape.count; bin++)
        counts = json_appended(counts, json_integer((json_int_t)histogram_count(s, shape, bin)));
    return json_pack("{s{so so}}", "histogram", "edges", edges, "counts", counts);
}

json_t *statistics_json(const statistics *s, uint32_t bins)
{
    const bool whole = answer_is_whole(s->problem);
    const total_figures all = figures_of_all(s);
    json_t *object = json_pack("{sI so so so}", "reachable_pairs", (json_int_t)s->reachable_pairs,
                               "distance_sum", length_json(all.distance_sum, whole), "diameter",
                               length_json(all.diameter, whole), "mean_distance",
                               length_json(all.mean_distance, false));
    if (s->sink.rules.harmonic)
        object = json_merged(object,
                             json_pack("{so}", "efficiency", length_json(all.efficiency, false)));
    return bins ? json_merged(object, histogram_json(s, shape_histogram(s, bins))) : object;
}

json_t *trips_json(const network_loads *found)
{
    return json_pack("{sf sf sf so}", "trips", found->trips, "unrouted_trips",
                     found->unrouted_trips, "intrazonal_trips", found->intrazonal_trips,
                     "total_cost", length_json(found->total_cost, false));
}

void warn_of_unrouted(const network_loads *found, listener warnings)
{
    if (found->unrouted_trips > 0)
        warn(warnings,
             "%.10g of the %.10g trips are unrouted: they have no route, lie past the cutoff, or "
             "are outside the sources and targets",
             found->unrouted_trips, found->trips);
}
