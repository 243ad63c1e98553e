#include "io/readers/tables/end_choice.h"

#include "io/readers/tables/names.h"

/* R names an index X when it reads it back, and readr ...1; but X may have a Y. */
static bool is_index_read_back(const column_list *list, size_t column)
{
    const column_facts *facts = list->columns;
    return facts[column].counts_rows && column + 2 < list->count &&
           span_among(facts[column].name, "x x.1 x.2 ...1 ...2 level_0") &&
           !name_among(facts[column + 1].name, "y x2");
}

bool is_row_number(const column_list *list, size_t column)
{
    const column_facts *facts = &list->columns[column];
    if (column == 0 && facts->name.length == 0)
        return facts->numbers;
    return meaning_of(facts->name) == NAME_ROW_NUMBER || is_index_read_back(list, column);
}

/* Returns the number of ways to pair a source with a target, in the first family that has any. */
static size_t find_named_ends(const column_list *list, size_t ends[2])
{
    for (int family = 0; family < END_FAMILY_COUNT; family++) {
        size_t matches[2] = {0, 0};
        for (size_t i = 0; i < list->count; i++) {
            for (int end = SOURCE; end <= TARGET; end++) {
                if (end_family(list->columns[i].name, end) == family) {
                    matches[end]++;
                    ends[end] = i;
                }
            }
        }
        if (matches[SOURCE] > 0 && matches[TARGET] > 0)
            return matches[SOURCE] * matches[TARGET];
    }
    return 0;
}

static bool may_be_end(const column_list *list, bool named, size_t column)
{
    const column_facts *facts = &list->columns[column];
    if (facts->taken || !named)
        return !facts->taken;
    const name_meaning meaning = meaning_of(facts->name);
    return meaning != NAME_WEIGHT && !(meaning == NAME_DIRECTION && facts->numbers) &&
           !(list->count > 2 && is_row_number(list, column));
}

/* Returns how many columns may be ends, and stores the first two. */
static size_t find_first_ends(const column_list *list, bool named, size_t ends[2])
{
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (!may_be_end(list, named, i))
            continue;
        if (count < 2)
            ends[count] = i;
        count++;
    }
    return count;
}

static bool find_paired_ends(const column_list *list, size_t ends[2])
{
    for (size_t i = 0; i < list->count; i++) {
        for (size_t j = i + 1; j <= i + 2 && j < list->count; j++) {
            const span first = list->columns[i].name, second = list->columns[j].name;
            if ((names_pair_up(first, second) || names_pair_up(second, first)) &&
                may_be_end(list, true, i) && may_be_end(list, true, j) &&
                !list->columns[i].fractions && !list->columns[j].fractions) {
                ends[SOURCE] = i;
                ends[TARGET] = j;
                return true;
            }
        }
    }
    return false;
}

static bool share_values(const column_list *list, const size_t ends[2])
{
    const size_t apart = ends[TARGET] - ends[SOURCE];
    return apart <= 2 && list->columns[ends[SOURCE]].shares[apart - 1];
}

static bool is_measurement(const column_facts *facts)
{
    return facts->fractions || meaning_of(facts->name) == NAME_TIME || is_unit(facts->name);
}

/* Finds two columns that may be ends and hold the same vertices; text tells more than numbers. */
static bool find_sharing_ends(const column_list *list, bool named, bool numbers, size_t ends[2])
{
    for (size_t i = 0; i < list->count; i++) {
        for (size_t j = i + 1; j <= i + 2 && j < list->count; j++) {
            ends[SOURCE] = i;
            ends[TARGET] = j;
            if (share_values(list, ends) && list->columns[j].numbers == numbers &&
                !is_measurement(&list->columns[i]) && !is_measurement(&list->columns[j]) &&
                may_be_end(list, named, i) && may_be_end(list, named, j))
                return true;
        }
    }
    return false;
}

static bool names_fit_ends(const column_list *list, const size_t ends[2])
{
    for (size_t i = 0; i < list->count; i++) {
        const span name = list->columns[i].name;
        for (int end = SOURCE; end <= TARGET; end++)
            if (i == ends[end] ? name.length == 0 : end_family(name, end) != NO_FAMILY)
                return false;
    }
    return true;
}

/* Whether the first of three or more candidates numbers the edges, and two others follow it. */
static bool starts_with_edge_id(const column_list *list, const size_t ends[2])
{
    const column_facts *first = &list->columns[ends[SOURCE]],
                       *second = &list->columns[ends[TARGET]];
    const column_facts *third = second + 1;
    if (!first->distinct || second->numbers != third->numbers || is_measurement(third) ||
        !may_be_end(list, true, ends[TARGET] + 1))
        return false;
    if (meaning_of(first->name) == NAME_IDENTIFIER)
        return meaning_of(second->name) == meaning_of(third->name) &&
               (second->shares[0] || !third->numbers || ends[TARGET] + 2 < list->count);
    return !share_values(list, ends) &&
           (second->shares[0] || (first->counts_rows && !third->numbers));
}

/* Whether the names or the values point away from the first two of three or more candidates. */
static bool points_elsewhere(const column_list *list, const size_t ends[2])
{
    size_t others[2];
    if (starts_with_edge_id(list, ends))
        return true;
    if (share_values(list, ends))
        return false;
    bool unlikely = false;
    for (int end = SOURCE; end <= TARGET; end++) {
        const column_facts *facts = &list->columns[ends[end]];
        const name_meaning meaning = meaning_of(facts->name);
        unlikely |= facts->fractions || meaning == NAME_TIME || meaning == NAME_REMARK ||
                    meaning == NAME_DIRECTION;
    }
    return find_sharing_ends(list, true, false, others) ||
           (unlikely && find_sharing_ends(list, true, true, others));
}

static bool is_taken(const column_list *list, size_t column)
{
    return column < list->count && list->columns[column].taken;
}

/* Whether the column's name or values are unusual for an end. */
static bool is_unlike_end(const column_facts *facts)
{
    return facts->fractions || facts->counts_rows || meaning_of(facts->name) != NAME_OTHER;
}

typedef enum { PAIR_IGNORED, PAIR_TAKEN, PAIR_RIVALS } pair_verdict;

/* A pair of names after the first two candidates may as well be two measurements. */
static pair_verdict take_paired_ends(const column_list *list, size_t ends[2])
{
    size_t paired[2];
    if (!find_paired_ends(list, paired))
        return PAIR_IGNORED;
    if (paired[SOURCE] > ends[TARGET]) {
        if (share_values(list, ends))
            return list->columns[ends[SOURCE]].counts_rows && share_values(list, paired)
                       ? PAIR_RIVALS
                       : PAIR_IGNORED;
        const bool unlike = is_unlike_end(&list->columns[ends[SOURCE]]) ||
                            is_unlike_end(&list->columns[ends[TARGET]]);
        if (!unlike || !share_values(list, paired))
            return PAIR_RIVALS;
    }
    memcpy(ends, paired, sizeof paired);
    return PAIR_TAKEN;
}

/* Whether a name stands before two columns of whole numbers, neither of which is the weight. */
static bool starts_with_edge_name(const column_list *list, const size_t ends[2])
{
    for (size_t i = ends[TARGET]; i <= ends[TARGET] + 1; i++)
        if (!list->columns[i].numbers || is_measurement(&list->columns[i]) ||
            !may_be_end(list, true, i))
            return false;
    return !list->columns[ends[SOURCE]].numbers && ends[TARGET] + 2 < list->count;
}

static bool take_first_ends(const column_list *list, bool named, bool weight_chosen, size_t ends[2])
{
    size_t others[2];
    const size_t candidates = find_first_ends(list, named, ends);
    if (candidates < 2)
        return false;
    const pair_verdict pair = named ? take_paired_ends(list, ends) : PAIR_IGNORED;
    if (pair == PAIR_RIVALS || (named && !names_fit_ends(list, ends)))
        return false;
    if (candidates == 2 || pair == PAIR_TAKEN || is_taken(list, ends[TARGET] + 1))
        return true;
    if (named ? points_elsewhere(list, ends)
              : !share_values(list, ends) && find_sharing_ends(list, false, false, others))
        return false;
    if (named && candidates < list->count && ends[SOURCE] == 0 &&
        meaning_of(list->columns[ends[TARGET] + 1].name) != NAME_WEIGHT)
        return false;
    if (list->count > 3 && weight_chosen && list->columns[ends[SOURCE]].counts_rows)
        return false;
    return !named || share_values(list, ends) ||
           !(find_sharing_ends(list, true, true, others) || starts_with_edge_name(list, ends));
}

/* Puts the source first. A head is an arc's target, but the subject of a knowledge graph's row. */
static bool order_ends(const read_options *options, const column_list *list, size_t ends[2])
{
    const size_t first = ends[SOURCE], second = ends[TARGET];
    if (!names_pair_up(list->columns[second].name, list->columns[first].name))
        return true;
    ends[SOURCE] = second;
    ends[TARGET] = first;
    return !name_holds(list->columns[first].name, "head") ||
           options->direction == DIRECTION_UNDIRECTED;
}

apsp_status guess_ends(const input *in, const read_options *options, const column_list *list,
                       bool named, size_t ends[2])
{
    const size_t pairings = named ? find_named_ends(list, ends) : 0;
    const bool weight_chosen = options->weight || options->unweighted || cost_flag(options);
    if (pairings == 1 || (pairings == 0 && take_first_ends(list, named, weight_chosen, ends) &&
                          (!named || order_ends(options, list, ends))))
        return APSP_OK;
    return REFUSE(in,
                  "the source and target are ambiguous among the columns %s; choose them "
                  "with --columns SOURCE,TARGET, and the weight with --weight",
                  list_columns(list).text);
}
