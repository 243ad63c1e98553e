#include "apsp.h"

const char *apsp_version(void)
{
    return APSP_VERSION;
}
