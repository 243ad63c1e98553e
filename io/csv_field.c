#include "io/csv_field.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

char separator_for(const char *path)
{
    return has_suffix(path, ".tsv") || has_suffix(path, ".tsv.gz") ? '\t' : ',';
}

void replace_commas(char *text, char separator)
{
    while ((text = strchr(text, ',')))
        *text++ = separator;
}

/* Some spreadsheets trim the spaces before a formula. */
bool needs_apostrophe(const char *text)
{
    text += strspn(text, " '");
    const bool signed_number =
        (*text == '-' || *text == '+') && text[1] && !text[1 + strspn(text + 1, "0123456789.")];
    return *text && strchr("=+-@\t\r", *text) && !signed_number;
}

/* Readers trim a bare field, and some take a line that starts with # or % for a comment. */
static bool needs_quotes(const char *text)
{
    return !*text || strchr(" #%", *text) || text[strlen(text) - 1] == ' ' ||
           strpbrk(text, "\",;\t\r\n");
}

size_t csv_field_room(const char *text)
{
    return 2 * strlen(text) + strlen("\"'\"");
}

char *put_csv_field(char *to, const char *text)
{
    const bool formula = needs_apostrophe(text);
    if (!formula && !needs_quotes(text))
        return mempcpy(to, text, strlen(text));
    *to++ = '"';
    if (formula)
        *to++ = '\'';
    for (; *text; *to++ = *text++)
        if (*text == '"')
            *to++ = '"';
    *to++ = '"';
    return to;
}

apsp_status print_csv_field(FILE *stream, const char *text, failure *error)
{
    short_text escaped;
    if (has_control_character(text)) {
        escaped = escape(text);
        text = escaped.text;
    }
    char *field = allocate(csv_field_room(text), 1, error);
    if (!field)
        return APSP_ERR_MACHINE;
    fwrite(field, 1, (size_t)(put_csv_field(field, text) - field), stream);
    free(field);
    return APSP_OK;
}
