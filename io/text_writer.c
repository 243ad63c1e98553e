#include "io/text_writer.h"

#include <stdarg.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

apsp_status text_open(text_writer *writer, const staged_file *file, failure *error)
{
    const char *suffix = strrchr(file->path, '.');
    const int descriptor = dup(file->descriptor);
    *writer = (text_writer){
        file, gzdopen(descriptor, suffix && strcmp(suffix, ".gz") == 0 ? "w1" : "wT"), error};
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

static bool looks_like_formula(const char *field)
{
    const bool signed_number = (*field == '-' || *field == '+') && field[1] &&
                               !field[1 + strspn(field + 1, "0123456789.")];
    return *field && strchr("=+-@\t\r", *field) && !signed_number;
}

apsp_status text_put_csv_field(const text_writer *writer, const char *field)
{
    const bool formula = looks_like_formula(field);
    if (!formula && !strpbrk(field, "\",;\t\r\n"))
        return text_put(writer, field, strlen(field));
    TRY(text_put(writer, "\"'", formula ? 2 : 1));
    for (const char *mark; (mark = strchr(field, '"')); field = mark + 1) {
        TRY(text_put(writer, field, (size_t)(mark - field)));
        TRY(text_put(writer, "\"\"", 2));
    }
    TRY(text_put(writer, field, strlen(field)));
    return text_put(writer, "\"", 1);
}

apsp_status text_close(text_writer *writer)
{
    if (gzclose(writer->stream) != Z_OK)
        staged_write_failed(writer->file, writer->error);
    writer->stream = NULL;
    return status_of(writer->error);
}
