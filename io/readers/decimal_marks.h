/* Weights in a table, where a comma or a point may mark either decimals or thousands. */
#ifndef APSP_IO_READERS_DECIMAL_MARKS_H
#define APSP_IO_READERS_DECIMAL_MARKS_H

#include "io/readers/reader.h"

typedef struct {
    uint64_t first_line; /* 0 if no weight has the mark */
    short_text first_value;
    bool surely_decimal; /* some weight has it where no thousands separator stands */
} mark_use;

/* Starts zeroed. */
typedef struct {
    mark_use point, comma;
    bool unmarked; /* some weight has neither */
} decimal_marks;

/* Notes the mark of a well-formed weight on the current line. */
void marks_note(decimal_marks *marks, const input *in, span text);

/* Parses a weight with whichever mark it has, and notes it. */
apsp_status marks_parse_weight(decimal_marks *marks, const reader *r, span text,
                               listed_weight *length);

/* After the last weight: refuses a file in which a mark may have stood for thousands. */
apsp_status marks_check(const decimal_marks *marks, const input *in, char separator);

#endif
