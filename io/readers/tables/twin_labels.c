#include "io/readers/tables/twin_labels.h"

#include <stdio.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "io/readers/bytes/number.h"

/* Longer labels are not compared, for utf8proc sorts a run of accents in quadratic time. */
enum { LONGEST_LABEL = 256, MOST_CODES = 2 * LONGEST_LABEL };

/* What a comparison overlooks, beside how accents are encoded. */
enum { CASE = 1, SPACES = 2, ZEROS = 4 };

static span without_leading_zeros(span text)
{
    span digits = span_after(text, span_starts(text, "+"));
    uint64_t value;
    if (!parse_count(digits, &value))
        return text;
    while (digits.length > 1 && digits.text[0] == '0')
        digits = span_after(digits, 1);
    return digits;
}

/* The label in Unicode's decomposed form, less the `overlooked` differences; written over `codes`.
 */
static span plain_form(const char *label, int overlooked, int32_t codes[MOST_CODES + 1])
{
    const utf8proc_ssize_t count = utf8proc_decompose(
        (const uint8_t *)label, 0, codes, MOST_CODES,
        UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | (overlooked & CASE ? UTF8PROC_CASEFOLD : 0) |
            (overlooked & SPACES ? UTF8PROC_IGNORE : 0));
    if (count < 0 || count > MOST_CODES)
        return span_of(label);
    utf8proc_ssize_t kept = 0;
    for (utf8proc_ssize_t i = 0; i < count; i++) {
        const bool blank = overlooked & SPACES &&
                           (codes[i] <= ' ' || utf8proc_category(codes[i]) == UTF8PROC_CATEGORY_ZS);
        if (!blank || (kept > 0 && codes[kept - 1] != ' '))
            codes[kept++] = blank ? ' ' : codes[i];
    }
    span form = {(const char *)codes, (size_t)utf8proc_reencode(codes, kept, 0)};
    form = overlooked & SPACES ? span_trim(form) : form;
    return overlooked & ZEROS ? without_leading_zeros(form) : form;
}

/* Clears most labels at a glance, with no hashing. */
static bool is_surely_plain(const char *label, int overlooked)
{
    if (label[0] == '+' || label[0] == ' ' || (label[0] == '0' && label[1] != '\0'))
        return false;
    for (const unsigned char *at = (const unsigned char *)label; *at; at++)
        if (*at < ' ' || *at >= 0x80 || (*at == ' ' && at[1] <= ' ') ||
            (overlooked & CASE && *at >= 'A' && *at <= 'Z'))
            return false;
    return true;
}

/* Codes padded to one width, such as postcodes, would else all be looked up. */
static bool are_digits_of_one_width(const label_set *labels)
{
    const size_t width = strlen(labels_text(labels, 0));
    for (uint32_t v = 0; v < labels_count(labels); v++) {
        const span label = span_of(labels_text(labels, v));
        uint64_t value;
        if (label.length != width || !parse_count(label, &value))
            return false;
    }
    return true;
}

/* Codes such as N17, whose letters each come in one case, would else all be looked up too. */
static bool may_differ_in_case(const label_set *labels)
{
    bool seen[UINT8_MAX + 1] = {false};
    for (uint32_t v = 0; v < labels_count(labels); v++)
        for (const unsigned char *at = (const unsigned char *)labels_text(labels, v); *at; at++)
            seen[*at] = true;
    for (int c = 'A'; c <= UINT8_MAX; c++)
        if (seen[c] && (c >= 0x80 || (c <= 'Z' && seen[c - 'A' + 'a'])))
            return true;
    return false;
}

static void warn_of(const input *in, const char *a, const char *b)
{
    static const char *const causes[] = {"case",
                                         "no-break spaces, other blanks or invisible characters",
                                         "leading zeros or a plus sign"};
    int32_t first[MOST_CODES + 1], second[MOST_CODES + 1];
    short_text list = {""};
    for (size_t i = 0, used = 0; i < COUNT_OF(causes); i++) {
        const int others = (CASE | SPACES | ZEROS) & ~(1 << i);
        if (!span_equals(plain_form(a, others, first), plain_form(b, others, second)))
            used += (size_t)snprintf(list.text + used, sizeof list.text - used, "%s%s",
                                     used ? " and in " : "", causes[i]);
    }
    input_warn(in, 0,
               "the labels %s and %s differ only in %s, and are read as two vertices; if they are "
               "one, write them alike",
               quote(a).text, quote(b).text, *list.text ? list.text : "how an accent is encoded");
}

typedef struct {
    const label_set *labels;
    int overlooked;
    label_set *forms; /* the plain forms of the labels that are not surely plain */
    uint32_t *owners; /* the vertex of each form */
    size_t owner_capacity;
} twin_search;

static apsp_status find_twin(twin_search *s, uint32_t vertex, uint32_t *twin, failure *error)
{
    int32_t codes[MOST_CODES + 1];
    const span plain = plain_form(labels_text(s->labels, vertex), s->overlooked, codes);
    *twin = labels_find_bytes(s->labels, plain.text, plain.length);
    if (*twin != NO_VERTEX) /* any label of this form finds that one */
        return APSP_OK;
    const uint32_t known = s->forms ? labels_count(s->forms) : 0;
    uint32_t form;
    TRY(reserve(&s->owners, &s->owner_capacity, (size_t)known + 1, sizeof *s->owners, error));
    TRY(labels_intern_in(&s->forms, plain.text, plain.length, &form, error));
    s->owners[known] = vertex;
    *twin = s->owners[form];
    return APSP_OK;
}

apsp_status warn_of_twin_labels(const input *in, const label_set *labels, double spare_bytes)
{
    if (labels_count(labels) < 2 || are_digits_of_one_width(labels))
        return APSP_OK;
    twin_search s = {labels,
                     .overlooked = SPACES | ZEROS | (may_differ_in_case(labels) ? CASE : 0)};
    apsp_status status = APSP_OK;
    for (uint32_t v = 0, twin; v < labels_count(labels) && status == APSP_OK; v++) {
        const char *label = labels_text(labels, v);
        if (is_surely_plain(label, s.overlooked) || strlen(label) > LONGEST_LABEL ||
            (double)(2 * labels_bytes(s.forms)) > spare_bytes)
            continue;
        status = find_twin(&s, v, &twin, in->error);
        if (status == APSP_OK && twin != v) {
            warn_of(in, labels_text(labels, MIN(v, twin)), labels_text(labels, MAX(v, twin)));
            break;
        }
    }
    free(s.owners);
    labels_free(s.forms);
    return status;
}
