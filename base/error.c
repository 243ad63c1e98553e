#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void record_failure(failure *error, apsp_status status, const char *format, ...)
{
    apsp_status none = APSP_OK;
    if (!__atomic_compare_exchange_n(&error->status, &none, status, false, __ATOMIC_ACQ_REL,
                                     __ATOMIC_RELAXED))
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void warn(listener to, const char *format, ...)
{
    char message[MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (to.hear)
        to.hear(to.state, message);
}
