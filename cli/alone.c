#include "cli/launch.h"

void launch_begin(void)
{
}

const ranks *launched_ranks(void)
{
    return NULL;
}

void launch_end(void)
{
}
