#include "io/readers/tables/twin_labels.h"

#include <uchar.h>

#include "base/memory.h"
#include "io/readers/bytes/number.h"
#include "io/readers/bytes/utf8.h"

enum { FIRST_MARK = 0x300, LAST_MARK = 0x328 };

/* Unicode's compositions for the letters of European languages and Vietnamese: for each combining
 * mark, pairs of a letter and that letter with the mark. */
static const struct {
    uint32_t mark;
    const char32_t *pairs;
} compositions[] = {
    {0x300, U"AÀEÈIÌOÒUÙaàeèiìoòuùЕЀИЍеѐиѝÂẦâầĂẰăằÊỀêềÔỒôồƠỜơờƯỪưừYỲyỳ"},
    {0x301, U"AÁEÉIÍOÓUÚYÝaáeéiíoóuúyýCĆcćLĹlĺNŃnńRŔrŕSŚsśZŹzźΑΆΕΈΗΉΙΊΟΌΥΎΩΏϊΐαάεέηήιί"
            U"ϋΰοόυύωώГЃКЌгѓкќÂẤâấĂẮăắÊẾêếÔỐôốƠỚơớƯỨưứ"},
    {0x302, U"AÂEÊIÎOÔUÛaâeêiîoôuûCĈcĉGĜgĝHĤhĥJĴjĵSŜsŝWŴwŵYŶyŷẠẬạậẸỆẹệỌỘọộ"},
    {0x303, U"AÃNÑOÕaãnñoõIĨiĩUŨuũÂẪâẫĂẴăẵEẼeẽÊỄêễÔỖôỗƠỠơỡƯỮưữYỸyỹ"},
    {0x304, U"AĀaāEĒeēIĪiīOŌoōUŪuū"},
    {0x306, U"AĂaăEĔeĕGĞgğIĬiĭOŎoŏUŬuŭУЎИЙийуўẠẶạặ"},
    {0x307, U"CĊcċEĖeėGĠgġIİZŻzż"},
    {0x308, U"AÄEËIÏOÖUÜaäeëiïoöuüyÿYŸΙΪΥΫιϊυϋЕЁІЇеёії"},
    {0x309, U"AẢaảÂẨâẩĂẲăẳEẺeẻÊỂêểIỈiỉOỎoỏÔỔôổƠỞơởUỦuủƯỬưửYỶyỷ"},
    {0x30a, U"AÅaåUŮuů"},
    {0x30b, U"OŐoőUŰuű"},
    {0x30c, U"CČcčDĎdďEĚeěLĽlľNŇnňRŘrřSŠsšTŤtťZŽzž"},
    {0x31b, U"OƠoơUƯuư"},
    {0x323, U"AẠaạEẸeẹIỊiịOỌoọƠỢơợUỤuụƯỰưựYỴyỵ"},
    {0x326, U"SȘsșTȚtț"},
    {0x327, U"CÇcçGĢgģKĶkķLĻlļNŅnņRŖrŗSŞsşTŢtţ"},
    {0x328, U"AĄaąEĘeęIĮiįUŲuų"},
};

/* What sets a label apart from its plain form. */
enum { ZEROS = 1, SPACES = 2, ACCENTS = 4 };

static uint32_t composed(uint32_t letter, uint32_t mark)
{
    if (mark < FIRST_MARK || mark > LAST_MARK)
        return 0;
    for (size_t i = 0; i < COUNT_OF(compositions); i++)
        for (const char32_t *pair = compositions[i].pairs; compositions[i].mark == mark && *pair;
             pair += 2)
            if (pair[0] == letter)
                return pair[1];
    return 0;
}

static bool looks_blank(uint32_t code)
{
    return code <= ' ' || code == 0xa0 || (code >= 0x2000 && code <= 0x200a) || code == 0x202f ||
           code == 0x205f || code == 0x3000;
}

/* A soft hyphen, a space of no width, a mark of direction or of byte order. */
static bool is_invisible(uint32_t code)
{
    return code == 0xad || code == 0x200b || code == 0x200e || code == 0x200f ||
           (code >= 0x202a && code <= 0x202e) || code == 0x2060 || code == 0xfeff;
}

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

/* Writes the label with single blanks between words and its accents composed, which is no longer.
 * Returns 0 if that changes nothing. */
static int simplify(span label, char *buffer, span *plain)
{
    int changes = 0;
    char *out = buffer, *last_start = buffer;
    uint32_t last = ' ';
    while (label.length > 0) {
        const uint32_t code = take_utf8(&label), joined = composed(last, code);
        if (is_invisible(code) || (looks_blank(code) && last == ' ')) {
            changes |= SPACES;
            continue;
        }
        changes |= joined ? ACCENTS : looks_blank(code) && code != ' ' ? SPACES : 0;
        last = joined ? joined : looks_blank(code) ? ' ' : code;
        last_start = joined ? last_start : out;
        out = append_utf8(last_start, last);
    }
    const span written = span_between(buffer, out), trimmed = span_trim(written);
    *plain = without_leading_zeros(trimmed);
    return changes | (trimmed.length < written.length ? SPACES : 0) |
           (plain->length < trimmed.length ? ZEROS : 0);
}

/* Clears most labels at a glance, with no hashing. */
static bool is_surely_plain(const char *label)
{
    if (label[0] == '+' || label[0] == ' ' || (label[0] == '0' && label[1] != '\0'))
        return false;
    for (const unsigned char *at = (const unsigned char *)label; *at; at++)
        if (*at < ' ' || *at >= 0x80 || (*at == ' ' && at[1] <= ' '))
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

typedef struct {
    const input *in;
    const label_set *labels;
    char *buffer;
    size_t buffer_capacity;
    label_set *forms; /* the plain forms of the labels that have one of their own */
    struct owner {
        uint32_t vertex;
        int changes;
    } * owners; /* of each form */
    size_t owner_capacity;
    bool found;
} twin_search;

static void warn_of(twin_search *s, uint32_t a, uint32_t b, int changes)
{
    s->found = true;
    input_warn(s->in, 0,
               "the labels %s and %s differ only in %s, and are read as two vertices; if they are "
               "one, write them alike",
               quote(labels_text(s->labels, MIN(a, b))).text,
               quote(labels_text(s->labels, MAX(a, b))).text,
               changes & SPACES    ? "no-break spaces, other blanks or invisible characters"
               : changes & ACCENTS ? "how an accent is encoded"
                                   : "leading zeros or a plus sign");
}

static apsp_status look_for_twin(twin_search *s, uint32_t vertex, span label)
{
    failure *error = s->in->error;
    TRY(reserve(&s->buffer, &s->buffer_capacity, label.length + 1, 1, error));
    span plain;
    const int changes = simplify(label, s->buffer, &plain);
    if (changes == 0)
        return APSP_OK;
    const uint32_t twin = labels_find_bytes(s->labels, plain.text, plain.length);
    if (twin != NO_VERTEX) {
        warn_of(s, vertex, twin, changes);
        return APSP_OK;
    }
    const uint32_t known = s->forms ? labels_count(s->forms) : 0;
    uint32_t form;
    TRY(reserve(&s->owners, &s->owner_capacity, (size_t)known + 1, sizeof *s->owners, error));
    TRY(labels_intern_in(&s->forms, plain.text, plain.length, &form, error));
    if (form < known)
        warn_of(s, vertex, s->owners[form].vertex, changes | s->owners[form].changes);
    else
        s->owners[form] = (struct owner){vertex, changes};
    return APSP_OK;
}

apsp_status warn_of_twin_labels(const input *in, const label_set *labels, double spare_bytes)
{
    if (labels_count(labels) < 2 || are_digits_of_one_width(labels))
        return APSP_OK;
    twin_search s = {.in = in, .labels = labels};
    apsp_status status = APSP_OK;
    for (uint32_t v = 0; v < labels_count(labels) && !s.found && status == APSP_OK; v++) {
        if (is_surely_plain(labels_text(labels, v)))
            continue;
        const span label = span_of(labels_text(labels, v));
        if ((double)(2 * (labels_bytes(s.forms) + label.length)) <= spare_bytes)
            status = look_for_twin(&s, v, label);
    }
    free(s.buffer);
    free(s.owners);
    labels_free(s.forms);
    return status;
}
