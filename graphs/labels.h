/* The vertices' names: distinct UTF-8 strings without NUL, numbered in order of insertion. */
#ifndef APSP_GRAPHS_LABELS_H
#define APSP_GRAPHS_LABELS_H

#include <stdint.h>

#include "base/error.h"

#define NO_VERTEX UINT32_MAX

typedef struct label_set label_set;

/* Returns NULL when out of memory. */
label_set *labels_create(failure *error);

/* The labels "0" to count - 1, or NULL. */
label_set *labels_numbered(uint32_t count, failure *error);

void labels_free(label_set *labels);

/* Stores the label's number in *index, adding the label at the end if it is new. */
apsp_status labels_intern(label_set *labels, const char *text, size_t length, uint32_t *index,
                          failure *error);

/* The same, first creating the set if *labels is NULL. */
apsp_status labels_intern_in(label_set **labels, const char *text, size_t length, uint32_t *index,
                             failure *error);

uint32_t labels_count(const label_set *labels);

/* Valid until the next insertion. */
const char *labels_text(const label_set *labels, uint32_t index);

/* The label's number, or NO_VERTEX. */
uint32_t labels_find(const label_set *labels, const char *text);
uint32_t labels_find_bytes(const label_set *labels, const char *text, size_t length);

/* The memory in use; 0 for NULL. */
size_t labels_bytes(const label_set *labels);

/* What the next insertion takes beside its text: nothing, or a larger index. */
size_t labels_growth_bytes(const label_set *labels);

#endif
