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

/* One class's skims are solved together, since each must keep to the same one of tied routes. */
static apsp_status write_skims(invocation *v, const apsp_assignment *found, uint32_t of_class,
                               const uint32_t *places, const solve_files *files)
{
    const graph *g = &v->handle.graph;
    apsp_graph costs = {0};
    apsp_options options = v->options;
    call c = v->call;
    c.options = &options;
    c.chosen.scope.loads = false;
    c.chosen.scope.skims = true;
    c.chosen.solving.checkpoint_seconds = INFINITY;
    uint32_t *zones = allocate(g->zone_count, sizeof *zones, c.context.error);
    for (uint32_t i = 0; zones && i < g->zone_count; i++)
        zones[i] = i;
    for (list_role role = LIST_SOURCES; role <= LIST_TARGETS; role++)
        if (!options.lists[role].vertices && !g->nodes.labels && g->zone_count > 0)
            options.lists[role] = (vertex_list){zones, g->zone_count};
    job j = {&c, .of_places = {true, true}};
    if (zones && graph_at_equilibrium(&c, g, found, of_class, &costs.graph) == APSP_OK &&
        job_take_graph(&j, &costs) == APSP_OK)
        solve_into_files(v, &j, files, places);
    job_free(&j);
    graph_free(&costs.graph);
    free(zones);
    return status_of(c.context.error);
}

apsp_status write_final_skims(invocation *v, const apsp_assignment *found, const solve_files *files)
{
    for (uint32_t k = 0; k < v->job.classes.count; k++) {
        uint32_t places[2 + MOST_SKIMS] = {0};
        bool any = false;
        for (uint32_t i = 0, read = 0; i < v->args->skim_count; i++) {
            const final_skim asked = skim_named(&v->job.classes, v->options.skims[i]);
            const uint32_t output =
                is_read(asked.column) ? 2 + read++ : strcmp(asked.column, "time") == 0;
            if (asked.of_class != k)
                continue;
            if (places[output]) { /* it is wanted in two files */
                TRY(write_skims(v, found, k, places, files));
                memset(places, 0, sizeof places);
            }
            places[output] = 1 + i;
            any = true;
        }
        if (any)
            TRY(write_skims(v, found, k, places, files));
    }
    return APSP_OK;
}
