#include "io/writers/text_writer.h"

#include <stdarg.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "io/csv_field.h"

apsp_status text_open(text_writer *writer, const staged_file *file, failure *error)
{
    const int descriptor = dup(file->descriptor);
    *writer = (text_writer){file, gzdopen(descriptor, has_suffix(file->path, ".gz") ? "w1" : "wT"),
                            error, separator_for(file->path)};
    if (writer->stream)
        return APSP_OK;
    staged_write_failed(file, error);
    close(descriptor);
    return APSP_ERR_MACHINE;
}

apsp_status text_put(const text_writer *writer, const char *bytes, size_t count)
{
    if (gzfwrite(bytes, 1, count, writer->stream) != count)
        return staged_write_failed(writer->file, writer->error);
    return APSP_OK;
}

apsp_status text_print(const text_writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int written = gzvprintf(writer->stream, format, arguments);
    va_end(arguments);
    return written > 0 ? APSP_OK : staged_write_failed(writer->file, writer->error);
}

apsp_status text_print_fields(const text_writer *writer, const char *format, ...)
{
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    replace_commas(line, writer->separator);
    return text_put(writer, line, strlen(line));
}

apsp_status text_put_csv_field(const text_writer *writer, const char *text)
{
    char *field = allocate(csv_field_room(text), 1, writer->error);
    if (!field)
        return APSP_ERR_MACHINE;
    const apsp_status status =
        text_put(writer, field, (size_t)(put_csv_field(field, text) - field));
    free(field);
    return status;
}

apsp_status text_close(text_writer *writer)
{
    if (gzclose(writer->stream) != Z_OK)
        staged_write_failed(writer->file, writer->error);
    writer->stream = NULL;
    return status_of(writer->error);
}
