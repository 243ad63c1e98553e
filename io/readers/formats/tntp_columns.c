#include "io/readers/formats/tntp_columns.h"

#include "base/memory.h"
#include "io/readers/tables/names.h"

static const char standard_header[] =
    "init_node term_node capacity length free_flow_time b power speed toll link_type";
static const char free_flow_names[] = "freeflowtime freeflowtraveltime fftt fft fftime ftime t0";

/* Whether `word` belongs to the name before it, as in "Free Flow Time (min)". */
static bool continues_name(span name, span word)
{
    if (word.text[0] == '(' || (span_has(name, '(') && !span_has(name, ')')))
        return true;
    return (span_is(word, "node") && !name_among(name, "id link linkid")) ||
           (span_is(word, "limit") && name_among(name, "speed")) ||
           (span_among(word, "type id") && name_among(name, "link")) ||
           (span_among(word, "flow travel time") &&
            name_among(name, "free ff freeflow freeflowtravel"));
}

static span next_name(span *rest, bool between_tabs)
{
    span name = next_word(rest);
    for (span after = *rest, word; (word = next_word(&after)).length > 0; *rest = after) {
        const span gap = span_between(rest->text, word.text);
        if (between_tabs ? span_has(gap, '\t') : !continues_name(name, word))
            break;
        name = span_between(name.text, word.text + word.length);
    }
    return name;
}

static column_list split_names(span text, column_facts names[MOST_NAMES])
{
    span rest = span_trim(span_before(text, ';'));
    const bool between_tabs = span_has(rest, '\t');
    column_list list = {.columns = names, .noun = "columns"};
    while (rest.length > 0 && list.count < MOST_NAMES)
        names[list.count++] = (column_facts){.name = next_name(&rest, between_tabs)};
    return list;
}

static size_t count_among(const column_list *list, const char *names, size_t *last)
{
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (name_among(list->columns[i].name, names)) {
            count++;
            *last = i;
        }
    }
    return count;
}

static bool are_ends(span tail, span head)
{
    return (end_family(tail, SOURCE) != NO_FAMILY || name_among(tail, "tail tailnode")) &&
           (end_family(head, TARGET) != NO_FAMILY || name_among(head, "head headnode"));
}

/* Only neighbours count, since prose has "from" and "to" as well. */
static bool find_ends(const column_list *list, tntp_columns *found)
{
    for (size_t i = 0; i + 1 < list->count; i++) {
        const span left = list->columns[i].name, right = list->columns[i + 1].name;
        const bool reversed = are_ends(right, left);
        if (reversed || are_ends(left, right)) {
            found->tail = i + reversed;
            found->head = i + !reversed;
            return true;
        }
    }
    return false;
}

void consider_tntp_header(tntp_header *header, span comment)
{
    column_facts names[MOST_NAMES] = {0};
    const column_list list = split_names(comment, names);
    const bool names_ends = find_ends(&list, &(tntp_columns){0});
    size_t last;
    const size_t usual = count_among(&list, "capacity cap length len time power toll", &last) +
                         count_among(&list, free_flow_names, &last);
    if (!names_ends && (header->names_ends || usual < 2))
        return;
    header->names_ends = names_ends;
    const size_t length = MIN(comment.length, sizeof header->text);
    header->list =
        split_names((span){memcpy(header->text, comment.text, length), length}, header->names);
}

size_t count_tntp_names(const tntp_header *header)
{
    return header->list.columns ? header->list.count : count_words(span_of(standard_header));
}

bool is_flow_header(const tntp_header *header)
{
    const column_list list = header->list;
    size_t last;
    return count_among(&list, "volume flow", &last) > 0 &&
           count_among(&list, free_flow_names, &last) + count_among(&list, "length", &last) == 0;
}

/* A name as the file spells it, or as the standard does: "length" finds "Length (ft)". */
static apsp_status find_cost(const reader *r, const column_list *list, cost_role role,
                             size_t *found)
{
    const char *given = asked_cost(r->options, role), *flag = cost_wording(role)->flag;
    const span asked = span_of(given ? given : "free_flow_time");
    if (span_has(asked, '('))
        return find_column(&r->in, list, flag, asked, found);
    const plain_name plain = simplify_name(asked);
    const char *spellings = name_among(asked, free_flow_names) ? free_flow_names : plain.text;
    const size_t matches = count_among(list, spellings, found);
    if (matches == 1)
        return APSP_OK;
    if (given)
        return find_column(&r->in, list, flag, asked, found);
    return REFUSE(&r->in, "%s free-flow time among the columns %s; choose the weight with --weight",
                  matches ? "more than one" : "no", list_columns(list).text);
}

static apsp_status choose_by_number(reader *r, uint64_t number, cost_role role,
                                    tntp_columns *chosen)
{
    if (number == 0 || number > chosen->field_count)
        return REFUSE(&r->in, "%s %s is not among the link's columns; give 1 to %zu",
                      cost_wording(role)->flag, quote(asked_cost(r->options, role)).text,
                      chosen->field_count);
    chosen->costs[role] = number - 1;
    number_source(source_of_cost(r->result, r->options, role), chosen->costs[role]);
    return APSP_OK;
}

/* How many of the first names are the standard's, however spelled, in the standard's places. */
static size_t count_standard_names(const column_list *list)
{
    static const char *const after_ends[] = {
        "capacity cap", "length len distance dist", free_flow_names, "b alpha",
        "power beta",   "speed speedlimit",         "toll",          "linktype type"};
    tntp_columns ends = {0};
    if (list->count < 2 || (find_ends(list, &ends) && MAX(ends.tail, ends.head) > 1))
        return 0;
    size_t count = 2;
    while (count < MIN(list->count, 2 + COUNT_OF(after_ends)) &&
           name_among(list->columns[count].name, after_ends[count - 2]))
        count++;
    return count;
}

static apsp_status refuse_header(const reader *r, const column_list *list, cost_role role,
                                 size_t field_count)
{
    return REFUSE(&r->in,
                  "the link has %zu fields but the ~ header names %zu: %s; make them agree, or "
                  "give %s a column's number",
                  field_count, list->count, list_columns(list).text, cost_wording(role)->flag);
}

/* A short header may have left out any column, so it is trusted only as far as the standard bears
 * it out. One that is standard throughout, or absent, goes on as the standard does. */
static apsp_status choose_by_name(reader *r, const column_list *list, cost_role role,
                                  tntp_columns *chosen)
{
    const bool is_short = list->count < chosen->field_count;
    const size_t standard_count = count_standard_names(list);
    if (list->count > chosen->field_count)
        return refuse_header(r, list, role, chosen->field_count);
    column_facts names[MOST_NAMES] = {0};
    column_list named = split_names(span_of(standard_header), names);
    const bool goes_on = is_short && standard_count == list->count && list->count != 2;
    named.count = goes_on ? MIN(named.count, chosen->field_count) : list->count;
    for (size_t i = 0; i < list->count; i++)
        names[i] = list->columns[i];
    const char *usual = usual_cost_names(r->options, role);
    if (usual && (chosen->costs[role] = take_usual_column(&named, usual)) == NO_COLUMN)
        return APSP_OK;
    if (!usual)
        TRY(find_cost(r, &named, role, &chosen->costs[role]));
    if (is_short && !goes_on && chosen->costs[role] >= standard_count)
        return refuse_header(r, list, role, chosen->field_count);
    name_source(source_of_cost(r->result, r->options, role), "column",
                names[chosen->costs[role]].name);
    return APSP_OK;
}

static apsp_status choose_cost(reader *r, const column_list *list, cost_role role,
                               tntp_columns *chosen)
{
    const char *asked = asked_cost(r->options, role);
    uint64_t number;
    if (asked && parse_count(span_of(asked), &number))
        TRY(choose_by_number(r, number, role, chosen));
    else
        TRY(choose_by_name(r, list, role, chosen));
    const size_t column = chosen->costs[role];
    if (column == chosen->tail || column == chosen->head)
        return REFUSE(&r->in, "column %zu is an end of the link; give %s another", column + 1,
                      cost_wording(role)->flag);
    chosen->last_read = MAX(chosen->last_read, column == NO_COLUMN ? 0 : column);
    return APSP_OK;
}

apsp_status choose_tntp_columns(reader *r, const tntp_header *header, size_t field_count,
                                tntp_columns *chosen)
{
    const column_list list = header->list;
    *chosen = (tntp_columns){.field_count = field_count, .tail = 0, .head = 1};
    for (cost_role role = 0; role < COST_COUNT; role++)
        chosen->costs[role] = NO_COLUMN;
    find_ends(&list, chosen);
    chosen->last_read = MAX(chosen->tail, chosen->head);
    if (field_count <= chosen->last_read)
        return REFUSE(&r->in, "the link lacks its two nodes; separate fields with tabs or blanks, "
                              "and keep \";\" for the end");
    if (!r->options->unweighted)
        TRY(choose_cost(r, &list, COST_WEIGHT, chosen));
    EACH_FURTHER_COST (role, r->options) {
        if (asked_cost(r->options, role) || usual_cost_names(r->options, role))
            TRY(choose_cost(r, &list, role, chosen));
        if (!r->options->weight && chosen->costs[role] != NO_COLUMN &&
            chosen->costs[COST_WEIGHT] == chosen->costs[role])
            return refuse_weight_left_to_guess(&r->in, cost_wording(role)->flag);
    }
    return APSP_OK;
}
