/* The input is a result without its NPY header. Mutation alone would never get past the header,
 * the size and the trailer's checksum, so they are made to agree, unless the input chooses to
 * leave one of them damaged. */
#include <unistd.h>

#include "base/memory.h"
#include "io/results/result_format.h"
#include "io/results/result_reader.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/memory_file.h"

typedef enum { DAMAGE_NONE, DAMAGE_HEADER, DAMAGE_SIZE, DAMAGE_CHECKSUM, DAMAGE_KINDS } damage;

static void seal(char *body, size_t length, char header[RESULT_HEADER_BYTES], damage left)
{
    result_footer footer;
    char *const footer_place = body + length - sizeof footer;
    memcpy(&footer, footer_place, sizeof footer);
    const number_type dtype = type_in_footer(footer.dtype);
    if (left != DAMAGE_HEADER)
        make_npy_header(header, footer.rows, footer.columns, dtype);

    /* These may wrap around, as the reader's own sums must not. */
    const uint64_t cell_bytes = (uint64_t)footer.rows * footer.columns * type_size(dtype);
    if (left != DAMAGE_SIZE)
        footer.json_bytes = length - sizeof footer - cell_bytes - footer.rows * sizeof(uint64_t) -
                            footer.label_bytes;
    memcpy(footer_place, &footer, sizeof footer);
    if (left != DAMAGE_CHECKSUM && cell_bytes <= length - sizeof footer)
        footer.checksum = trailer_checksum(body + cell_bytes, length - cell_bytes);
    memcpy(footer_place, &footer, sizeof footer);
}

static memory_file sealed_file(fuzz_input given)
{
    char header[RESULT_HEADER_BYTES] = "", *body = malloc(given.file.length + 1);
    REQUIRE(body);
    memcpy(body, given.file.text, given.file.length);
    const memory_file file = memory_file_create();
    if (given.file.length >= sizeof(result_footer)) {
        seal(body, given.file.length, header, (damage)choice(given, CHOICE_DAMAGE, DAMAGE_KINDS));
        memory_file_append(&file, header, sizeof header);
    }
    memory_file_append(&file, body, given.file.length);
    free(body);
    return file;
}

static void check_labels(const char *const *labels, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++)
        REQUIRE(labels[i] == labels[i - 1] + strlen(labels[i - 1]) + 1);
}

static void read_rows(const result_file *result)
{
    void *cells = malloc(MAX(result->row_bytes, 1));
    REQUIRE(cells);
    for (uint32_t row = 0; row < result->rows; row++) {
        failure error = {0};
        check_outcome(result_read_row(result, row, cells, &error), &error);
    }
    free(cells);
}

void fuzz_result(fuzz_input given)
{
    const memory_file file = sealed_file(given);
    failure error = {0};
    result_file result;
    if (check_outcome(result_open(&result, file.path, &error), &error) && !is_compact(&result)) {
        check_labels(result.sources, result.rows);
        check_labels(result.targets, result.columns);
        read_rows(&result);
    }
    result_close(&result);
    close(file.descriptor);
}
