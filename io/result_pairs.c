#include "io/result_pairs.h"

#include <string.h>

#include "base/memory.h"
#include "io/readers/label_lists.h"

#define NO_PAIR SIZE_MAX

/* Returns NULL when out of memory. */
static label_set *index_labels(const char *const *texts, uint32_t count, failure *error)
{
    label_set *labels = labels_create(error);
    for (uint32_t i = 0, index; labels && i < count; i++) {
        if (labels_intern(labels, texts[i], strlen(texts[i]), &index, error) != APSP_OK) {
            labels_free(labels);
            return NULL;
        }
    }
    return labels;
}

static apsp_status read_pairs(const result_file *result, const char *path,
                              const read_options *options, pair_distances *found, failure *error)
{
    label_set *sources = index_labels(result->sources, result->rows, error);
    label_set *targets = index_labels(result->targets, result->columns, error);
    if (sources && targets)
        read_pair_list(path, options, sources, targets, &found->pairs, &found->count, error);
    labels_free(sources);
    labels_free(targets);
    return status_of(error);
}

/* Chains the pairs of each row, from first[row] through next[]. */
static apsp_status copy_distances(const result_file *result, const pair_distances *found,
                                  size_t *first, size_t *next, char *cells, failure *error)
{
    const size_t size = type_size(result->dtype);
    for (uint32_t row = 0; row < result->rows; row++)
        first[row] = NO_PAIR;
    for (size_t i = 0; i < found->count; i++) {
        next[i] = first[found->pairs[i][0]];
        first[found->pairs[i][0]] = i;
    }
    for (uint32_t row = 0; row < result->rows; row++) {
        if (first[row] != NO_PAIR)
            TRY(result_read_row(result, row, cells, error));
        for (size_t i = first[row]; i != NO_PAIR; i = next[i])
            memcpy((char *)found->distances + i * size, cells + found->pairs[i][1] * size, size);
    }
    return APSP_OK;
}

apsp_status result_look_up_pairs(const result_file *result, const char *path,
                                 const read_options *options, pair_distances *found, failure *error)
{
    *found = (pair_distances){0};
    TRY(read_pairs(result, path, options, found, error));
    found->distances = allocate(found->count, type_size(result->dtype), error);
    size_t *first = allocate(result->rows, sizeof *first, error);
    size_t *next = allocate(found->count, sizeof *next, error);
    char *cells = allocate(result->row_bytes, 1, error);
    if (found->distances && first && next && cells)
        copy_distances(result, found, first, next, cells, error);
    free(first);
    free(next);
    free(cells);
    return status_of(error);
}

void pair_distances_free(pair_distances *found)
{
    free(found->pairs);
    free(found->distances);
    *found = (pair_distances){0};
}
