#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/result_job.h"

static json_t *labels_json(const char *const *labels, uint32_t count)
{
    json_t *array = json_array();
    for (uint32_t i = 0; i < count; i++)
        array = json_appended(array, json_string(labels[i]));
    return array;
}

static void print_labels(const char *title, const char *const *labels, uint32_t count)
{
    enum { SHOWN = 4 };
    printf("%-13s %u:", title, count);
    for (uint32_t i = 0; i < MIN(count, SHOWN); i++)
        printf("%s %s", i ? "," : "", quote(labels[i]).text);
    if (count > SHOWN)
        printf(", %s%s", count > SHOWN + 1 ? "..., " : "", quote(labels[count - 1]).text);
    printf("\n");
}

static void print_text(const result_file *result)
{
    print_labels("rows", result->sources, result->rows);
    print_labels("columns", result->targets, result->columns);
    printf("%-13s %s\n", "dtype", type_name(result->dtype));
    const char *key;
    json_t *value;
    json_object_foreach (result->provenance, key, value) {
        printf("%-13s ", escape(key).text);
        if (json_is_string(value))
            printf("%s\n", escape(json_string_value(value)).text);
        else if (json_is_integer(value))
            printf("%lld\n", (long long)json_integer_value(value));
        else if (json_is_real(value))
            printf("%s\n", format_double(json_real_value(value)).text);
        else
            printf("%s\n", json_is_true(value) ? "yes" : json_is_false(value) ? "no" : "none");
    }
    printf("%-13s %u%s\n%-13s all match\n", "file version", result->version,
           is_compact(result) ? ", compact" : "", "checksums");
}

static json_t *describe(const result_file *result)
{
    return json_pack("{sI sI ss sI sO so so}", "rows", (json_int_t)result->rows, "columns",
                     (json_int_t)result->columns, "dtype", type_name(result->dtype), "version",
                     (json_int_t)result->version, "graph", result->provenance, "sources",
                     labels_json(result->sources, result->rows), "targets",
                     labels_json(result->targets, result->columns));
}

static apsp_status check_and_print(result_job *j)
{
    if (result_check(&j->result, &j->context) == APSP_OK)
        result_list_labels(&j->result, j->context.error);
    progress_erase(&j->bar);
    TRY(status_of(j->context.error));
    if (j->args.values[OPTION_JSON])
        return print_json(describe(&j->result), j->context.error);
    print_text(&j->result);
    return APSP_OK;
}

apsp_status info_command(const arguments *args, failure *error)
{
    return work_on_result(args, check_and_print, error);
}
