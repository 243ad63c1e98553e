#ifndef APSP_API_OPTIONS_H
#define APSP_API_OPTIONS_H

#include "solver/settings.h"

typedef enum { LIST_SOURCES, LIST_TARGETS, LIST_BARRED, LIST_COUNT } list_role;

extern const char *const LIST_NAMES[LIST_COUNT];

typedef struct {
    uint32_t *vertices; /* NULL if the list is not set, but not if it is empty */
    uint32_t count;
} owned_list;

struct apsp_options {
    char *values[SETTING_COUNT]; /* they parse without failure */
    owned_list lists[LIST_COUNT];
    apsp_progress_callback *progress;
    void *progress_state;
};

#endif
