/* A caller's options, which are checked as they are set. They own all that they point to. */
#include <inttypes.h>
#include <string.h>

#include "apsp_bindings.h"
#include "base/flag_value.h"
#include "base/memory.h"
#include "base/text.h"
#include "questions/caller.h"
#include "questions/settings.h"

apsp_status apsp_options_create(apsp_options **options, apsp_error *error)
{
    failure cause = {0};
    if (REQUIRE(options, &cause) == APSP_OK)
        *options = allocate_zeroed(1, sizeof **options, &cause);
    return explain(&cause, error);
}

void apsp_options_free(apsp_options *options)
{
    if (!options)
        return;
    EACH_OPTION (which)
        free((void *)options->values[which]);
    for (list_role role = 0; role < LIST_COUNT; role++)
        free((void *)options->lists[role].vertices);
    for (uint32_t i = 0; i < options->skim_count; i++)
        free(options->skims[i]);
    free(options->opportunities);
    free(options);
}

static apsp_status set_value(apsp_options *options, const char *name, const char *value,
                             failure *error)
{
    TRY(REQUIRE(options, error));
    TRY(REQUIRE(name, error));
    option which = NO_OPTION;
    EACH_OPTION (each)
        if (OPTIONS[each].traits & IN_LIBRARY && strcmp(option_name(each), name) == 0)
            which = each;
    if (which == NO_OPTION)
        return FAIL(error, APSP_ERR_INPUT, "there is no option %s", quote(name).text);
    if (value && !OPTIONS[which].value && strcmp(value, "true") != 0) {
        if (strcmp(value, "false") != 0)
            return refuse_flag_value(name, value, "true or false", error);
        if (which == OPTION_DIRECTED || which == OPTION_UNDIRECTED)
            return FAIL(error, APSP_ERR_INPUT,
                        "%s cannot be false: set directed or undirected to true, or to NULL for "
                        "the graph's own kind",
                        name);
        value = NULL;
    }
    const char *beside_others[OPTION_COUNT];
    memcpy(beside_others, options->values, sizeof beside_others);
    beside_others[which] = value;
    settings parsed;
    TRY(parse_settings(beside_others, &parsed, error));
    char *copy = value ? copy_string(value, error) : NULL;
    TRY(status_of(error));
    free((void *)options->values[which]);
    options->values[which] = copy;
    return APSP_OK;
}

apsp_status apsp_options_set(apsp_options *options, const char *name, const char *value,
                             apsp_error *error)
{
    failure cause = {0};
    set_value(options, name, value, &cause);
    return explain(&cause, error);
}

static apsp_status copy_list(apsp_array vertices, size_t count, const char *name, vertex_list *copy,
                             failure *error)
{
    if (count > INT32_MAX)
        return FAIL(error, APSP_ERR_INPUT, "%s lists more vertices than a graph can have", name);
    TRY(check_indices(vertices, count, name, error));
    for (size_t i = 0; i < count; i++)
        if ((uint64_t)integer_at(vertices, i) >= INT32_MAX)
            return FAIL(error, APSP_ERR_INPUT, "%s[%zu] is %" PRId64 ", which is no vertex", name,
                        i, integer_at(vertices, i));
    uint32_t *copied = allocate(count, sizeof *copied, error);
    for (size_t i = 0; copied && i < count; i++)
        copied[i] = (uint32_t)integer_at(vertices, i);
    *copy = (vertex_list){copied, (uint32_t)count};
    return status_of(error);
}

static apsp_status set_list(apsp_options *options, const char *name, apsp_array vertices,
                            size_t count, failure *error)
{
    TRY(REQUIRE(options, error));
    TRY(REQUIRE(name, error));
    list_role role = 0;
    while (role < LIST_COUNT && strcmp(name, option_name(LIST_OPTIONS[role])) != 0)
        role++;
    if (role == LIST_COUNT)
        return FAIL(error, APSP_ERR_INPUT, "%s is no list: expected sources, targets or no-through",
                    quote(name).text);
    vertex_list copy = {0};
    if (!is_absent(vertices))
        TRY(copy_list(vertices, count, name, &copy, error));
    free((void *)options->lists[role].vertices);
    options->lists[role] = copy;
    return APSP_OK;
}

apsp_status apsp_options_set_vertices(apsp_options *options, const char *name, apsp_array vertices,
                                      size_t count, apsp_error *error)
{
    failure cause = {0};
    set_list(options, name, vertices, count, &cause);
    return explain(&cause, error);
}

static apsp_status set_opportunities(apsp_options *options, apsp_array amounts, size_t count,
                                     failure *error)
{
    TRY(REQUIRE(options, error));
    count = is_absent(amounts) ? 0 : count;
    TRY(check_weights(amounts, count, "opportunities", error));
    for (size_t i = 0; i < count; i++)
        if (!(real_at(amounts, i) >= 0) || isinf(real_at(amounts, i)))
            return FAIL(error, APSP_ERR_INPUT,
                        "opportunities[%zu] is %s; give a finite number, 0 or more", i,
                        format_double(real_at(amounts, i)).text);
    double *copy = is_absent(amounts) ? NULL : allocate(count, sizeof *copy, error);
    TRY(status_of(error));
    for (size_t i = 0; copy && i < count; i++)
        copy[i] = real_at(amounts, i);
    free(options->opportunities);
    options->opportunities = copy;
    options->opportunity_count = count;
    return APSP_OK;
}

apsp_status apsp_options_set_opportunities(apsp_options *options, apsp_array amounts, size_t count,
                                           apsp_error *error)
{
    failure cause = {0};
    set_opportunities(options, amounts, count, &cause);
    return explain(&cause, error);
}

apsp_status apsp_options_add_skim(apsp_options *options, const char *column, apsp_error *error)
{
    failure cause = {0};
    if (REQUIRE(options, &cause) == APSP_OK && REQUIRE(column, &cause) == APSP_OK &&
        check_skims(options->skims, options->skim_count + 1, &cause) == APSP_OK) {
        options->skims[options->skim_count] = copy_string(column, &cause);
        options->skim_count += !failed(&cause);
    }
    return explain(&cause, error);
}

void apsp_options_set_progress(apsp_options *options, apsp_progress_callback *callback, void *state)
{
    if (!options)
        return;
    options->progress = callback;
    options->progress_state = state;
}

void apsp_options_set_warnings(apsp_options *options, apsp_warning_callback *callback, void *state)
{
    if (options)
        options->warnings = (listener){callback, state};
}

const char *library_option(size_t index, int *is_switch)
{
    EACH_OPTION (each) {
        *is_switch = !OPTIONS[each].value;
        if (OPTIONS[each].traits & IN_LIBRARY && index-- == 0)
            return option_name(each);
    }
    return NULL;
}
