#include "io/readers/tables/integer_order.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/memory.h"
#include "io/readers/bytes/number.h"

enum { DIGIT_BITS = 11, DIGIT_VALUES = 1 << DIGIT_BITS };

/* The key of 0. Integers past 63 bits share the two outermost keys. */
#define ZERO_KEY (UINT64_C(1) << 63)

typedef struct {
    uint64_t key;
    uint32_t vertex;
} keyed_label;
_Static_assert(2 * sizeof(keyed_label) == RANKING_BYTES_PER_LABEL, "the keys are held twice");

span canonical_id(span label, id_buffer *buffer)
{
    const span size = span_after(label, span_starts(label, "-"));
    if (size.length < 3 || !is_digit(size.text[0]) ||
        (size.text[0] == '0' && is_digit(size.text[1])))
        return label;
    /* 1e5 may be a code, and 1,000 a thousand. */
    const char mark =
        span_has(size, ',') && span_before(size, ',').length + 4 != size.length ? ',' : '.';
    listed_weight number;
    if (!(span_has(size, mark) || span_has(size, '+')) || !is_digit(size.text[size.length - 1]) ||
        parse_weight(label, mark, &number) != NUMBER_OK || !number.whole)
        return label;
    snprintf(buffer->text, sizeof buffer->text, "%" PRId64, number.value.units);
    return span_of(buffer->text);
}

bool is_integer(span label)
{
    const bool has_sign = span_starts(label, "-") || span_starts(label, "+");
    return parse_count(span_after(label, has_sign), &(uint64_t){0});
}

bool are_all_integers(const label_set *labels)
{
    for (uint32_t v = 0; v < labels_count(labels); v++)
        if (!is_integer(span_of(labels_text(labels, v))))
            return false;
    return true;
}

static uint64_t key_of(const char *text)
{
    uint64_t size = 0;
    parse_count(span_of(text + (text[0] == '-' || text[0] == '+')), &size);
    size = MIN(size, ZERO_KEY - 1);
    return text[0] == '-' ? ZERO_KEY - size : ZERO_KEY + size;
}

/* A stable radix sort, which skips the digits in which no keys differ. Returns the array that holds
 * the result. */
static keyed_label *sort_by_key(keyed_label *from, keyed_label *to, uint32_t count)
{
    uint64_t differing = 0;
    for (uint32_t i = 0; i < count; i++)
        differing |= from[i].key ^ from[0].key;
    for (int shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((differing >> shift) % DIGIT_VALUES == 0)
            continue;
        uint32_t starts[DIGIT_VALUES + 1] = {0};
        for (uint32_t i = 0; i < count; i++)
            starts[(from[i].key >> shift) % DIGIT_VALUES + 1]++;
        for (size_t digit = 0; digit < DIGIT_VALUES; digit++)
            starts[digit + 1] += starts[digit];
        for (uint32_t i = 0; i < count; i++)
            to[starts[(from[i].key >> shift) % DIGIT_VALUES]++] = from[i];
        keyed_label *sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

static const char *significant_digits(const label_set *labels, uint32_t vertex)
{
    const char *text = labels_text(labels, vertex);
    return text + strspn(text, "+-0");
}

static int compare_within_key(const void *left, const void *right, void *labels)
{
    const keyed_label *a = left, *b = right;
    const char *x = significant_digits(labels, a->vertex),
               *y = significant_digits(labels, b->vertex);
    const int order = strlen(x) == strlen(y) ? strcmp(x, y) : (strlen(x) < strlen(y) ? -1 : 1);
    if (order == 0)
        return (int)a->vertex - (int)b->vertex;
    return (order < 0) != (a->key < ZERO_KEY) ? -1 : 1;
}

uint32_t *rank_integers(const label_set *labels, failure *error)
{
    const uint32_t count = labels_count(labels);
    keyed_label *keyed = allocate(count, sizeof *keyed, error);
    keyed_label *spare = keyed ? allocate(count, sizeof *spare, error) : NULL;
    if (!spare) {
        free(keyed);
        return NULL;
    }
    for (uint32_t v = 0; v < count; v++)
        keyed[v] = (keyed_label){key_of(labels_text(labels, v)), v};
    keyed_label *sorted = sort_by_key(keyed, spare, count);
    free(sorted == keyed ? spare : keyed);
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        while (end < count && sorted[end].key == sorted[start].key)
            end++;
        if (end - start > 1)
            qsort_r(sorted + start, end - start, sizeof *sorted, compare_within_key,
                    (void *)labels);
    }
    uint32_t *rank = allocate(count, sizeof *rank, error);
    for (uint32_t i = 0; rank && i < count; i++)
        rank[sorted[i].vertex] = i;
    free(sorted);
    return rank;
}
