/* The public view of a result file. */
#include "base/memory.h"
#include "io/results/result_format.h"
#include "io/results/result_reader.h"
#include "questions/call.h"

struct apsp_result {
    result_file file;
    char path[];
};

static apsp_status open_result(const char *path, apsp_result **result, failure *error)
{
    TRY(REQUIRE(result, error));
    *result = NULL;
    TRY(REQUIRE(path, error));
    apsp_result *opened = allocate(1, sizeof *opened + strlen(path) + 1, error);
    if (!opened)
        return APSP_ERR_MACHINE;
    if (result_open(&opened->file, memcpy(opened->path, path, strlen(path) + 1), error) == APSP_OK)
        *result = opened;
    else
        apsp_result_close(opened);
    return status_of(error);
}

apsp_status apsp_result_open(const char *path, apsp_result **result, apsp_error *error)
{
    failure cause = {0};
    open_result(path, result, &cause);
    return explain(&cause, error);
}

void apsp_result_close(apsp_result *result)
{
    if (result)
        result_close(&result->file);
    free(result);
}

size_t apsp_result_rows(const apsp_result *result)
{
    return result ? result->file.rows : 0;
}

size_t apsp_result_columns(const apsp_result *result)
{
    return result ? result->file.columns : 0;
}

apsp_type apsp_result_type(const apsp_result *result)
{
    return result ? (apsp_type)result->file.dtype : APSP_AUTO;
}

uint64_t apsp_result_offset(const apsp_result *result)
{
    return result ? RESULT_HEADER_BYTES : 0;
}

const char *apsp_result_source(const apsp_result *result, size_t row)
{
    return row < apsp_result_rows(result) ? result->file.sources[row] : NULL;
}

const char *apsp_result_target(const apsp_result *result, size_t column)
{
    return column < apsp_result_columns(result) ? result->file.targets[column] : NULL;
}

apsp_status apsp_result_check(const apsp_result *result, const apsp_options *options,
                              apsp_error *error)
{
    call c;
    call_begin(&c, options);
    if (REQUIRE(result, &c.error) == APSP_OK) {
        call_use_machine(&c);
        result_check_rows(&result->file, &c.context);
    }
    return call_end(&c, error);
}
