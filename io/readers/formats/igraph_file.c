#include "io/readers/formats/igraph_file.h"

#include <locale.h>
#include <pthread.h>

#include "base/memory.h"
#include "io/readers/tables/weight_choice.h"

/* igraph's handlers are process-wide and take no context, so this state has to be too. */
static pthread_mutex_t igraph_lock = PTHREAD_MUTEX_INITIALIZER;
static short_text first_complaint; /* later ones only say that a caller failed too */

static void keep_complaint(const char *reason, const char *file, int line, igraph_error_t code)
{
    (void)file, (void)line;
    if (!first_complaint.text[0])
        first_complaint = escape(reason[0] ? reason : igraph_strerror(code));
    IGRAPH_FINALLY_FREE();
}

static apsp_status refuse_text(const reader *r, const char *title, igraph_error_t code)
{
    if (code == IGRAPH_ENOMEM)
        return FAIL(r->in.error, APSP_ERR_MACHINE, "out of memory: could not read %s",
                    r->in.name.text);
    size_t length = strlen(first_complaint.text);
    length -= length > 0 && first_complaint.text[length - 1] == '.';
    return REFUSE_AT(&r->in, 0, "not valid %s: %.*s; correct it or export it again", title,
                     (int)length, first_complaint.text);
}

static apsp_status parse_and_convert(reader *r, span text, FILE *file, const igraph_format *format)
{
    igraph_t parsed;
    const igraph_error_t code = format->parse(&parsed, file);
    if (code != IGRAPH_SUCCESS)
        return refuse_text(r, format->title, code);
    apsp_status status =
        reader_check_counts(r, (uint64_t)igraph_vcount(&parsed), (uint64_t)igraph_ecount(&parsed));
    if (status == APSP_OK)
        status = format->convert(r, &parsed, text, format->context);
    igraph_destroy(&parsed);
    return status;
}

static apsp_status run_alone(reader *r, span text, FILE *file, const igraph_format *format)
{
    pthread_mutex_lock(&igraph_lock);
    first_complaint.text[0] = '\0';
    igraph_error_handler_t *on_error = igraph_set_error_handler(keep_complaint);
    igraph_warning_handler_t *on_warning =
        igraph_set_warning_handler(igraph_warning_handler_ignore);
    igraph_attribute_table_t *attributes = igraph_set_attribute_table(&igraph_cattribute_table);
    const apsp_status status = parse_and_convert(r, text, file, format);
    igraph_set_attribute_table(attributes);
    igraph_set_warning_handler(on_warning);
    igraph_set_error_handler(on_error);
    pthread_mutex_unlock(&igraph_lock);
    return status;
}

apsp_status read_through_igraph(reader *r, span text, const igraph_format *format)
{
    FILE *file = fmemopen((void *)text.text, text.length, "r");
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    apsp_status status;
    if (file && plain) {
        const locale_t previous = uselocale(plain); /* a decimal comma breaks igraph's parsers */
        status = run_alone(r, text, file, format);
        uselocale(previous);
    } else {
        status = refuse_text(r, format->title, IGRAPH_ENOMEM);
    }
    if (plain)
        freelocale(plain);
    if (file)
        fclose(file);
    return status == APSP_OK ? reader_finish(r) : status;
}

typedef struct {
    igraph_strvector_t names;
    igraph_vector_int_t types;
    column_list list;
} edge_attributes;

static bool may_hold_numbers(const igraph_t *parsed, const char *name, igraph_integer_t type)
{
    for (igraph_integer_t edge = 0; edge < igraph_ecount(parsed); edge++) {
        if (type == IGRAPH_ATTRIBUTE_NUMERIC && !isnan(igraph_cattribute_EAN(parsed, name, edge)))
            return true;
        if (type == IGRAPH_ATTRIBUTE_STRING &&
            may_be_number(span_of(igraph_cattribute_EAS(parsed, name, edge))))
            return true;
    }
    return false;
}

static apsp_status list_attributes(const reader *r, const igraph_t *parsed, const char *structural,
                                   edge_attributes *all)
{
    if (igraph_strvector_init(&all->names, 0) != IGRAPH_SUCCESS ||
        igraph_vector_int_init(&all->types, 0) != IGRAPH_SUCCESS ||
        igraph_cattribute_list(parsed, NULL, NULL, NULL, NULL, &all->names, &all->types) !=
            IGRAPH_SUCCESS)
        return refuse_text(r, "", IGRAPH_ENOMEM);
    const igraph_integer_t count = igraph_strvector_size(&all->names);
    all->list = (column_list){allocate((size_t)count, sizeof(column_facts), r->in.error),
                              (size_t)count, "edge attributes"};
    if (!all->list.columns)
        return APSP_ERR_MACHINE;
    for (igraph_integer_t i = 0; i < count; i++) {
        const char *name = igraph_strvector_get(&all->names, i);
        all->list.columns[i] = (column_facts){
            .name = span_of(name),
            .numeric = may_hold_numbers(parsed, name, VECTOR(all->types)[i]),
            .taken = span_among(span_of(name), structural),
        };
    }
    return APSP_OK;
}

static apsp_status take_attribute(reader *r, const edge_attributes *all, size_t index,
                                  cost_role role, cost_attribute *chosen)
{
    const span name = all->list.columns[index].name;
    if (VECTOR(all->types)[index] == IGRAPH_ATTRIBUTE_BOOLEAN || name.length == 0 ||
        name.length >= sizeof chosen->name)
        return REFUSE(&r->in, "the attribute %s cannot be the %s; choose another with %s",
                      quote_span(name).text, cost_wording[role].noun, cost_wording[role].flag);
    memcpy(chosen->name, name.text, name.length);
    chosen->textual = VECTOR(all->types)[index] == IGRAPH_ATTRIBUTE_STRING;
    name_cost(&r->result->reading, role, "attribute", name);
    return APSP_OK;
}

static apsp_status choose_among(reader *r, const edge_attributes *all,
                                cost_attribute chosen[COST_COUNT])
{
    size_t indices[COST_COUNT] = {NO_COLUMN, NO_COLUMN};
    for (cost_role role = 0; role < COST_COUNT; role++)
        if (asked_cost(r->options, role))
            TRY(find_column(&r->in, &all->list, cost_wording[role].flag,
                            span_of(asked_cost(r->options, role)), &indices[role]));
    if (!r->options->weight && !r->options->unweighted)
        TRY(guess_weight(&r->in, &all->list, indices[COST_ALONG], &indices[COST_WEIGHT]));
    for (cost_role role = 0; role < COST_COUNT; role++)
        if (indices[role] != NO_COLUMN)
            TRY(take_attribute(r, all, indices[role], role, &chosen[role]));
    return APSP_OK;
}

apsp_status choose_cost_attributes(reader *r, const igraph_t *parsed, const char *structural,
                                   cost_attribute chosen[COST_COUNT])
{
    memset(chosen, 0, COST_COUNT * sizeof *chosen);
    if (r->options->unweighted && !r->options->along)
        return APSP_OK;
    r->in.line_number = 0;
    edge_attributes all = {0};
    apsp_status status = list_attributes(r, parsed, structural, &all);
    if (status == APSP_OK)
        status = choose_among(r, &all, chosen);
    free(all.list.columns);
    if (all.types.stor_begin)
        igraph_vector_int_destroy(&all.types);
    if (all.names.stor_begin)
        igraph_strvector_destroy(&all.names);
    return status;
}
