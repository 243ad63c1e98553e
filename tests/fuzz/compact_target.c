/* The input is a compact result's footer, and then its body, of which the part from HEAD_BYTES on
 * lies in the second block. Sizes and checksums are made to agree, so that mutations get past them.
 */
#include "io/results/result_reader.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/targets.h"

enum { HEAD_BYTES = 1024, REPEATS = 40 };

static char *seal(span given, uint64_t *size)
{
    compact_footer footer;
    memcpy(&footer, given.text, sizeof footer);
    const span body = span_after(given, sizeof footer);
    const size_t head = MIN(body.length, HEAD_BYTES);
    footer.body_bytes = CHECKED_BLOCK + round_up(body.length - head, LABEL_ALIGNMENT);
    footer.version = COMPACT_VERSION;
    footer.checksum = footer_checksum(&footer);
    char *bytes = calloc(*size = compact_file_bytes(footer.body_bytes), 1);
    REQUIRE(bytes);
    memcpy(bytes, body.text, head);
    memcpy(bytes + CHECKED_BLOCK, body.text + head, body.length - head);
    for (uint64_t start = 0; start < footer.body_bytes; start += CHECKED_BLOCK)
        ((uint64_t *)(bytes + footer.body_bytes))[start / CHECKED_BLOCK] = block_checksum(
            bytes + start, MIN(CHECKED_BLOCK, footer.body_bytes - start), start / CHECKED_BLOCK);
    memcpy(bytes + *size - sizeof footer, &footer, sizeof footer);
    return bytes;
}

/* A few cells are merged, and many go through tables by hub. */
static void read_cells(const result_file *result, uint32_t count)
{
    static uint32_t lists[2][REPEATS], pairs[REPEATS * REPEATS][2];
    static int64_t cells[REPEATS * REPEATS];
    for (uint32_t i = 0; i < count * count; i++) {
        pairs[i][0] = lists[0][i / count] = i / count % result->rows;
        pairs[i][1] = lists[1][i % count] = i % count % result->columns;
    }
    failure errors[2] = {0};
    check_outcome(result_read_pairs(result, (const uint32_t(*)[2])pairs, (size_t)count * count,
                                    cells, &(work_context){1, .error = &errors[0]}),
                  &errors[0]);
    check_outcome(result_read_block(result, (vertex_list){lists[0], count},
                                    (vertex_list){lists[1], count}, cells,
                                    &(work_context){1, .error = &errors[1]}),
                  &errors[1]);
}

static void read_all(result_file *result)
{
    failure errors[2] = {0};
    uint32_t position;
    if (check_outcome(result_list_labels(result, &errors[0]), &errors[0]) &&
        check_outcome(result_find(result, INWARD, result->sources[0], &position, &errors[1]),
                      &errors[1]))
        REQUIRE(position == NO_VERTEX ||
                strcmp(result->targets[position], result->sources[0]) == 0);
    read_cells(result, 4);
    read_cells(result, REPEATS);
}

void fuzz_compact(fuzz_input given)
{
    if (given.file.length < sizeof(compact_footer))
        return;
    uint64_t size;
    char *bytes = seal(given.file, &size);
    failure error = {0};
    result_file result;
    if (check_outcome(result_in_memory(&result, bytes, size, &error), &error) && result.rows > 0 &&
        result.columns > 0)
        read_all(&result);
    result_close(&result);
    free(bytes);
}
