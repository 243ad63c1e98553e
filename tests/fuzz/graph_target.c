#include <unistd.h>

#include "base/memory.h"
#include "io/readers/read.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/memory_file.h"

/* A few bytes can declare as many vertices as this allows, and each is then made and checked. */
enum { MEMORY_LIMIT = 16 << 20 };

static read_options chosen_options(fuzz_input given, const char *format)
{
    static const char *const weights[] = {NULL, NULL, "1", "2", "3", "5", "length", "w", "0", ""};
    static const char *const columns[] = {"1,2", "2,1", "3,1", "a,b", "from,4", "1,1", "1", ","};
    static const char *const alongs[] = {"4", "3", "length", "weight", "1", ""};
    const size_t along_choice = choice(given, CHOICE_ALONG, 4 * COUNT_OF(alongs));
    const bool has_along = along_choice > 0 && along_choice <= COUNT_OF(alongs);
    const bool has_skims = along_choice > COUNT_OF(alongs) && along_choice < 2 * COUNT_OF(alongs);
    const size_t weight_choice = choice(given, CHOICE_WEIGHT, COUNT_OF(weights));
    const size_t column_choice = choice(given, CHOICE_COLUMNS, 4 * COUNT_OF(columns));
    const bool has_columns = column_choice > 0 && column_choice <= COUNT_OF(columns);
    /* These have no columns, so the same choice gives --labels. */
    const bool is_markup = format && span_among(span_of(format), "graphml gml");
    return (read_options){
        .format = format,
        .weight = weights[weight_choice],
        .along = has_along ? alongs[along_choice - 1] : NULL,
        .skims = has_skims ? &alongs[along_choice - COUNT_OF(alongs) - 1] : NULL,
        .skim_count = has_skims ? 2 : 0,
        .labels = is_markup && has_columns ? "name" : NULL,
        .unweighted = weight_choice == 1,
        .columns = has_columns && !is_markup ? columns[column_choice - 1] : NULL,
        .direction = (edge_direction)choice(given, CHOICE_DIRECTION, DIRECTION_UNDIRECTED + 1),
        .zeros = (zero_meaning)choice(given, CHOICE_ZEROS, ZEROS_ABSENT + 1),
        .memory_limit = MEMORY_LIMIT,
        .threads = 2, /* so that a gzip file of several chunks is read ahead */
    };
}

static void read_and_check(fuzz_input given, read_options options)
{
    const memory_file file = memory_file_of(given);
    failure error = {0};
    graph g;
    if (check_outcome(read_graph(file.path, &options, &g, &error), &error))
        check_graph_invariants(&g);
    else
        REQUIRE(!g.labels && !g.arcs.first);
    graph_free(&g);
    close(file.descriptor);
}

void fuzz_graph(fuzz_input given, const char *format)
{
    read_and_check(given, chosen_options(given, format));
}

void fuzz_ways(fuzz_input given)
{
    static const char *const directions[] = {NULL, "dir", "4"};
    static const char *const reverses[] = {NULL, "back", "3", "5"};
    const size_t chosen = choice(given, CHOICE_ZEROS, COUNT_OF(directions) * COUNT_OF(reverses));
    read_options options = chosen_options(given, "edgelist");
    options.zeros = ZEROS_OF_FILE;
    options.direction_column = directions[chosen % COUNT_OF(directions)];
    options.reverse_weight = reverses[chosen / COUNT_OF(directions)];
    read_and_check(given, options);
}

void fuzz_bytes(fuzz_input given)
{
    static const char *const members[] = {NULL, "g", "./net/g", ""};
    static const char *const encodings[] = {NULL,     "cp1252",      "utf-16", "shift_jis",
                                            "cp1258", "iso-2022-jp", "utf-8"};
    read_and_check(
        given,
        (read_options){.member = members[choice(given, CHOICE_COLUMNS, COUNT_OF(members))],
                       .encoding = encodings[choice(given, CHOICE_WEIGHT, COUNT_OF(encodings))],
                       .memory_limit = MEMORY_LIMIT,
                       .threads = 2});
}
