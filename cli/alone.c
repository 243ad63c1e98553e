#include "cli/launch.h"

apsp_status launch_begin(failure *error)
{
    (void)error;
    return APSP_OK;
}

const ranks *launched_ranks(void)
{
    return NULL;
}

void launch_end(void)
{
}
