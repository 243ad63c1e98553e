#include "io/readers/tables/ways.h"

#include <inttypes.h>

way_word way_of_number(ways_role role, double number)
{
    if (role == WAYS_TYPE) /* of road */
        return SAYS_OTHER;
    if (number == -1 && role == WAYS_ASKED)
        return SAYS_REVERSED;
    return number == 0 ? SAYS_BOTH : number == 1 ? SAYS_FORWARD : SAYS_OTHER;
}

way_word way_of_word(ways_role role, span word)
{
    word = span_trim(word);
    if (word.length == 0)
        return SAYS_NOTHING;
    if (span_is(word, "directed"))
        return SAYS_FORWARD;
    if (span_is(word, "undirected") || span_is(word, "mutual"))
        return SAYS_BOTH;
    if (role == WAYS_TYPE)
        return SAYS_OTHER;
    listed_weight number;
    if (parse_weight(word, span_has(word, ',') ? ',' : '.', &number) == NUMBER_OK)
        return way_of_number(role, weight_as_double(number.value, number.whole));
    /* Letters are PostgreSQL's, but in a road's `oneway` F and T may stand for from and to. */
    const bool letters = role == WAYS_DIRECTED;
    if (span_among(word, letters ? "true yes t y" : "true yes"))
        return SAYS_FORWARD;
    return span_among(word, letters ? "false no f n" : "false no") ? SAYS_BOTH : SAYS_OTHER;
}

static apsp_status refuse_mixture(const input *in, span name, span text, uint64_t word_line,
                                  uint64_t other_line)
{
    const char *unit = in->has_rows ? "row" : "line";
    return REFUSE(in,
                  "the column %s holds %s here, so it gives a direction on %s %" PRIu64
                  " but none on %s %" PRIu64 "; give one on every %s, or pass --directed or "
                  "--undirected",
                  quote_span(name).text, quote_span(text).text, unit, word_line - in->has_rows,
                  unit, other_line - in->has_rows, unit);
}

apsp_status heed_way_word(way_history *history, const input *in, ways_role role, span name,
                          span text, way_word word, way_word *way)
{
    const bool states_way = word != SAYS_NOTHING && word != SAYS_OTHER;
    if (role == WAYS_ASKED && !states_way)
        return REFUSE(in,
                      "%s is no direction, in the column %s of --direction; write 0, no or false "
                      "for both ways, 1, yes or true for as written, or -1 for reversed",
                      quote_span(text).text, quote_span(name).text);
    uint64_t *first = history->first_lines[role];
    if (first[word] == 0)
        first[word] = in->line_number;
    const uint64_t word_line = first[SAYS_BOTH] ? first[SAYS_BOTH] : first[SAYS_FORWARD];
    if (word_line && first[SAYS_OTHER])
        return refuse_mixture(in, name, text, word_line, first[SAYS_OTHER]);
    /* Among edges that all run as written, a gap leaves no doubt. */
    if (first[SAYS_BOTH] && first[SAYS_NOTHING])
        return refuse_mixture(in, name, text, first[SAYS_BOTH], first[SAYS_NOTHING]);
    if (states_way && *way != SAYS_NOTHING && *way != word)
        return REFUSE(in,
                      "%s in the column %s contradicts the column \"directed\"; choose one with "
                      "--direction",
                      quote_span(text).text, quote_span(name).text);
    if (states_way)
        *way = word;
    return APSP_OK;
}

void report_way_words(const way_history *history, const input *in, ways_role role, span name,
                      graph_reading *reading)
{
    const uint64_t *first = history->first_lines[role];
    if (role != WAYS_ASKED && (first[SAYS_BOTH] || first[SAYS_FORWARD]))
        name_source(reading->direction_source, "column", name);
    if (role == WAYS_DIRECTED && first[SAYS_OTHER])
        input_warn(in, first[SAYS_OTHER],
                   "the column %s holds neither true nor false, and is not applied; see "
                   "--direction, or pass --directed or --undirected",
                   quote_span(name).text);
}

static bool is_usable(const number_cell *cell)
{
    return cell->exists && cell->status == NUMBER_OK;
}

static bool is_empty(const number_cell *cell)
{
    return cell->exists && cell->status == NUMBER_MISSING;
}

static bool closes_way(const number_cell *cost)
{
    return is_usable(cost) &&
           (is_no_edge(cost->value) || weight_as_double(cost->value.value, cost->value.whole) < 0);
}

/* Leaves *length infinite if `sign` closes the way, or else takes `source`. */
static const number_cell *weigh_way(const row_values *row, const number_cell *sign,
                                    const number_cell *source, listed_weight *length)
{
    if (sign->exists && !is_usable(sign) && !is_empty(sign))
        return sign;
    if (closes_way(sign) || (source == &row->weight && row->weight_is_cost && closes_way(source)))
        return NULL;
    if (source->exists && !is_usable(source))
        return source;
    *length = source->exists ? source->value : whole_weight(1);
    return NULL;
}

static const number_cell *weigh_forward(const row_values *row, listed_weight *length)
{
    /* A gap beside a number for the way back is a one-way edge. Two gaps are a missing weight. */
    if (is_empty(&row->weight) && is_usable(&row->reverse) && !row->weight_is_cost)
        return NULL;
    return weigh_way(row, &row->cost, &row->weight, length);
}

static const number_cell *weigh_reverse(const read_options *options, const row_values *row,
                                        listed_weight *length)
{
    if (is_empty(&row->reverse) || is_empty(&row->reverse_cost))
        return NULL;
    const number_cell *source = row->reverse.exists ? &row->reverse : &row->weight;
    const number_cell *unusable = weigh_way(row, &row->reverse_cost, source, length);
    if (options->unweighted && !is_no_edge(*length))
        *length = whole_weight(1);
    return unusable;
}

const number_cell *ways_of_row(const read_options *options, const row_values *row, edge_ways *ways)
{
    *ways = (edge_ways){real_weight(INFINITY), real_weight(INFINITY)};
    const bool has_way_back = row->reverse.exists || row->reverse_cost.exists;
    way_word way = row->way;
    if (options->direction != DIRECTION_OF_FORMAT)
        way = SAYS_FORWARD;
    else if (way == SAYS_NOTHING)
        way = has_way_back ? SAYS_BOTH : SAYS_FORWARD;
    const number_cell *unusable = way == SAYS_REVERSED ? NULL : weigh_forward(row, &ways->forward);
    if (!unusable && way != SAYS_FORWARD)
        unusable = weigh_reverse(options, row, &ways->reverse);
    if (unusable || options->direction != DIRECTION_UNDIRECTED)
        return unusable;
    if (is_no_edge(ways->forward) && has_way_back)
        unusable = weigh_reverse(options, row, &ways->forward);
    ways->reverse = ways->forward;
    return unusable;
}
