#include "io/readers/tables/names.h"

#include "base/memory.h"

plain_name simplify_name(span name)
{
    plain_name plain = {.length = 0};
    for (size_t i = 0; i < name.length && plain.length < sizeof plain.text - 1; i++) {
        const char c = lower_case(name.text[i]);
        if (c == '(' || c == '[')
            break;
        if (!span_has(span_of(" \t\r\n_-.:#'"), c))
            plain.text[plain.length++] = c;
    }
    return plain;
}

bool name_among(span name, const char *plain_names)
{
    const plain_name plain = simplify_name(name);
    return span_among((span){plain.text, plain.length}, plain_names);
}

/* Whether `name` is one of `stems` followed by one of `endings`. */
static bool is_compound(span name, const char *stems, const char *endings)
{
    for (size_t cut = 1; cut < name.length; cut++)
        if (span_among((span){name.text, cut}, stems) && span_among(span_after(name, cut), endings))
            return true;
    return false;
}

int end_family(span name, int end)
{
    static const char *const stems[END_FAMILY_COUNT / 2][2] = {
        {"source src from origin orig", "target tgt to destination dest dst sink"},
        {"u", "v"},
        {"start init", "end term"},
    };
    static const char nouns[] = "id node nodeid vertex vertexid name label zone station stationid "
                                "stop stopid city airport";
    const plain_name plain = simplify_name(name);
    const span word = {plain.text, plain.length};
    for (int i = 0; i < (int)COUNT_OF(stems); i++) {
        if (span_among(word, stems[i][end]))
            return 2 * i;
        if (is_compound(word, stems[i][end], nouns) ||
            is_compound(word, "id node vertex", stems[i][end]))
            return 2 * i + 1;
    }
    return NO_FAMILY;
}

static bool is_quantity(span word, const char *stems)
{
    static const char units[] = "m km mi ft miles meters metres s sec seconds min minutes h hours";
    return span_among(word, stems) || is_compound(word, stems, units) ||
           is_compound(word, "edge link arc", stems);
}

name_meaning meaning_of(span name)
{
    const plain_name plain = simplify_name(name);
    const span word = {plain.text, plain.length};
    if (span_is(word, "w") || is_quantity(word, "weight length cost distance value dist len"))
        return NAME_WEIGHT;
    if (is_quantity(word, "time traveltime freeflowtime duration"))
        return NAME_TIME;
    if (span_among(word, "id index idx row no unnamed0 edge edgeid link linkid fid objectid"))
        return NAME_ROW_NUMBER;
    if (span_among(word, "key osmid name label type kind color colour date timestamp timeset year "
                         "note notes comment description geometry"))
        return NAME_REMARK;
    return NAME_OTHER;
}

bool is_placeholder(span text)
{
    return span_among(text, "na n/a <na> #n/a nan null \\n none nil missing unknown - -- ?");
}
