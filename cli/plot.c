#include <stdlib.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/result_job.h"
#include "picture/heat_map.h"

static apsp_status plot(result_job *j)
{
    failure *error = j->context.error;
    uint64_t size = 0;
    staged_file file;
    canvas picture = {0};
    TRY(flag_number(&j->args, OPTION_SIZE, SMALLEST_MAP, LARGEST_MAP, &size, error));
    TRY(output_open(&file, &j->args, OUTPUT_PICTURE, error));
    if (result_list_labels(&j->result, error) == APSP_OK &&
        draw_heat_map(&picture, &j->result, (int)size, &j->context) == APSP_OK)
        canvas_write_png(&picture, &file, error);
    progress_erase(&j->bar);
    free(picture.pixels);
    return output_close(&file, error);
}

apsp_status plot_command(const arguments *args, failure *error)
{
    return work_on_result(args, plot, error);
}
