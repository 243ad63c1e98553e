#include "io/results/result_pairs.h"

#include <string.h>

#include "base/memory.h"
#include "io/readers/label_lists.h"

/* A result's sources or targets. */
typedef struct {
    label_set *labels;
    uint32_t *positions; /* of each distinct label */
} label_index;

static apsp_status index_labels(const result_file *result, int side, label_index *index,
                                failure *error)
{
    const uint32_t count = side_count(result, side);
    index->labels = labels_create(error);
    index->positions = allocate(count, sizeof *index->positions, error);
    TRY(status_of(error));
    for (uint32_t i = count, number; i-- > 0;) {
        const char *text = result_label(result, side, i, error);
        TRY(text ? labels_intern(index->labels, text, strlen(text), &number, error)
                 : APSP_ERR_INPUT);
        index->positions[number] = i;
    }
    return APSP_OK;
}

static void index_free(const label_index *index)
{
    labels_free(index->labels);
    free(index->positions);
}

apsp_status read_result_pairs(const result_file *result, const char *path,
                              const read_options *options, uint32_t (**pairs)[2], size_t *count,
                              failure *error)
{
    label_index ends[2] = {0};
    *pairs = NULL;
    *count = 0;
    if (index_labels(result, OUTWARD, &ends[0], error) == APSP_OK &&
        index_labels(result, INWARD, &ends[1], error) == APSP_OK)
        read_pair_list(path, options, NULL, ends[0].labels, ends[1].labels, pairs, count, error);
    for (int end = 0; end < 2; end++) {
        for (size_t i = 0; i < *count && !failed(error); i++)
            (*pairs)[i][end] = ends[end].positions[(*pairs)[i][end]];
        index_free(&ends[end]);
    }
    return status_of(error);
}

apsp_status read_result_list(const result_file *result, int side, const char *path,
                             const read_options *options, vertex_list *list, failure *error)
{
    label_index index = {0};
    uint32_t *listed = NULL, count = 0;
    if (index_labels(result, side, &index, error) == APSP_OK)
        read_vertex_list(path, options, &(graph){.labels = index.labels}, false, &listed, &count,
                         error);
    for (uint32_t i = 0; i < count && !failed(error); i++)
        listed[i] = index.positions[listed[i]];
    *list = (vertex_list){listed, count};
    index_free(&index);
    return status_of(error);
}
