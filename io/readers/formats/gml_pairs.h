/* GML as a stream of keys, each with a value: a word, a string, or a list of more in brackets. */
#ifndef APSP_IO_READERS_FORMATS_GML_PAIRS_H
#define APSP_IO_READERS_FORMATS_GML_PAIRS_H

#include "io/readers/bytes/input.h"

typedef enum { GML_WORD, GML_STRING, GML_LIST, GML_LIST_END, GML_FILE_END } gml_kind;

/* Its texts are valid until the next is read. */
typedef struct {
    gml_kind kind;
    span key, value; /* a string's value lacks its quotes; a list's pairs follow */
} gml_pair;

/* After input_stream. Sets the input's line number to the pair's. */
apsp_status gml_next_pair(input *in, gml_pair *pair);

/* The same within a list, where the end of the file is refused. */
apsp_status gml_next_in_list(input *in, gml_pair *pair);

/* Passes the rest of the list just opened. */
apsp_status gml_skip_list(input *in);

/* GML is ASCII, and spells other characters as &uuml;, &#252; or &#xfc;. Writes a string's value
 * as UTF-8, which is no longer, and returns that. */
span gml_decode(span string, char *out);

#endif
