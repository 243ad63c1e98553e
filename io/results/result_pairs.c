#include "io/results/result_pairs.h"

#include <string.h>

#include "base/memory.h"
#include "io/readers/label_lists.h"

#define NO_PAIR SIZE_MAX

/* A result's sources or targets. Of a label that is repeated, the first counts. */
typedef struct {
    label_set *labels;
    uint32_t *positions; /* of each distinct label */
} label_index;

static apsp_status index_labels(const char *const *texts, uint32_t count, label_index *index,
                                failure *error)
{
    index->labels = labels_create(error);
    index->positions = allocate(count, sizeof *index->positions, error);
    TRY(status_of(error));
    for (uint32_t i = count, number; i-- > 0;) {
        TRY(labels_intern(index->labels, texts[i], strlen(texts[i]), &number, error));
        index->positions[number] = i;
    }
    return APSP_OK;
}

static apsp_status read_pairs(const result_file *result, const char *path,
                              const read_options *options, pair_distances *found, failure *error)
{
    label_index ends[2] = {0};
    if (index_labels(result->sources, result->rows, &ends[0], error) == APSP_OK &&
        index_labels(result->targets, result->columns, &ends[1], error) == APSP_OK)
        read_pair_list(path, options, NULL, ends[0].labels, ends[1].labels, &found->pairs,
                       &found->count, error);
    for (int end = 0; end < 2; end++) {
        for (size_t i = 0; i < found->count && !failed(error); i++)
            found->pairs[i][end] = ends[end].positions[found->pairs[i][end]];
        labels_free(ends[end].labels);
        free(ends[end].positions);
    }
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
