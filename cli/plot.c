#include <stdlib.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/settings.h"
#include "picture/heat_map.h"

static apsp_status plot(const result_file *result, const arguments *args, failure *error)
{
    uint64_t size = 0;
    solve_options limits;
    staged_file file;
    arguments with_input = *args;
    with_input.values[FLAG_INPUT] = result->path;
    TRY(flag_number(args, FLAG_SIZE, SMALLEST_MAP, LARGEST_MAP, &size, error));
    TRY(solve_options_from(args, &limits, error));
    TRY(output_open(&file, &with_input, error));

    work_context context = {.threads = limits.threads, .error = error};
    progress_bar bar;
    progress_attach(&bar, args, &context);
    canvas picture = {0};
    if (draw_heat_map(&picture, result, (int)size, &context) == APSP_OK)
        canvas_write_png(&picture, &file, error);
    progress_erase(&bar);
    free(picture.pixels);
    return output_close(&file, error);
}

apsp_status plot_command(const arguments *args, failure *error)
{
    result_file result;
    if (result_open(&result, args->operands[0], error) == APSP_OK)
        plot(&result, args, error);
    result_close(&result);
    return status_of(error);
}
