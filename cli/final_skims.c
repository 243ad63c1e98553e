#include "cli/final_skims.h"

#include "base/memory.h"
#include "cli/solve.h"
#include "questions/at_equilibrium.h"

typedef struct {
    uint32_t of_class;
    bool names_class;
    const char *column;
} final_skim;

static final_skim skim_named(const class_list *list, const char *name)
{
    for (uint32_t k = 0; k < list->count; k++) {
        const size_t length = strlen(list->classes[k].name);
        if (length > 0 && strncmp(name, list->classes[k].name, length) == 0 && name[length] == ':')
            return (final_skim){k, true, name + length + 1};
    }
    return (final_skim){.column = name};
}

static bool is_read(const char *column)
{
    return strcmp(column, "time") != 0 && strcmp(column, "cost") != 0;
}

static bool pay_alike(const class_list *list)
{
    bool alike = true;
    for (uint32_t k = 1; k < list->count; k++)
        for (size_t i = 0; i < MOST_PRICES; i++)
            alike &= list->classes[k].factors[i] == list->classes->factors[i];
    return alike;
}

apsp_status name_final_skims(invocation *v)
{
    const class_list *list = &v->job.classes;
    read_options *reading = &v->call.chosen.reading;
    TRY(take_skims(v));
    reading->skims = v->skimmed;
    reading->skim_count = 0;
    for (uint32_t i = 0; i < v->args->skim_count; i++) {
        const final_skim asked = skim_named(list, v->options.skims[i]);
        if (!asked.names_class && !pay_alike(list))
            return FAIL(v->call.context.error, APSP_ERR_INPUT,
                        "the classes take different routes; name one, as in --skim %s:%s=FILE",
                        escape(list->classes->name).text, escape(asked.column).text);
        if (is_read(asked.column))
            v->skimmed[reading->skim_count++] = asked.column;
    }
    return APSP_OK;
}

/* `skim` counts the skims of graph_at_equilibrium from 1, and is 0 for the cost. */
static apsp_status write_skim(invocation *v, const apsp_assignment *found, uint32_t of_class,
                              uint32_t skim, const uint32_t *zones, const solve_files *files,
                              uint32_t output)
{
    const graph *g = &v->handle.graph;
    apsp_graph costs = {0};
    apsp_options options = v->options;
    call c = v->call;
    c.options = &options;
    c.chosen.scope.loads = false;
    c.chosen.solving.checkpoint_seconds = INFINITY;
    for (list_role role = LIST_SOURCES; role <= LIST_TARGETS; role++)
        if (!options.lists[role].vertices && !g->nodes.labels && g->zone_count > 0)
            options.lists[role] = (vertex_list){zones, g->zone_count};
    job j = {&c, .of_places = {true, true}};
    if (graph_at_equilibrium(&c, g, found, of_class, (skim_range){skim - 1, skim > 0},
                             &costs.graph) == APSP_OK) {
        if (skim > 0)
            costs.graph.costs->replaces_distance = true;
        if (job_take_graph(&j, &costs) == APSP_OK)
            solve_into_output(v, &j, files, output);
    }
    job_free(&j);
    graph_free(&costs.graph);
    return status_of(c.context.error);
}

apsp_status write_final_skims(invocation *v, const apsp_assignment *found, const solve_files *files)
{
    failure *error = v->call.context.error;
    const uint32_t zone_count = v->handle.graph.zone_count;
    uint32_t *zones = allocate(zone_count, sizeof *zones, error);
    for (uint32_t i = 0; zones && i < zone_count; i++)
        zones[i] = i;
    for (uint32_t i = 0, read = 0; i < v->args->skim_count && !failed(error); i++) {
        const final_skim asked = skim_named(&v->job.classes, v->options.skims[i]);
        const uint32_t skim =
            is_read(asked.column) ? 2 + read++ : strcmp(asked.column, "time") == 0;
        write_skim(v, found, asked.of_class, skim, zones, files, 1 + i);
    }
    free(zones);
    return status_of(error);
}
