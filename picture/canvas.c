#include "picture/canvas.h"

#include <png.h>

#include "base/memory.h"

_Static_assert(sizeof(colour) == 3, "libpng reads the pixels as packed RGB");

apsp_status canvas_create(canvas *picture, int width, int height, failure *error)
{
    *picture = (canvas){width, height, allocate((size_t)width * height, sizeof(colour), error)};
    if (picture->pixels)
        canvas_fill(picture, (box){0, 0, width, height}, PAPER);
    return status_of(error);
}

void canvas_fill(const canvas *picture, box area, colour paint)
{
    for (int y = MAX(area.top, 0); y < MIN(area.top + area.height, picture->height); y++)
        for (int x = MAX(area.left, 0); x < MIN(area.left + area.width, picture->width); x++)
            picture->pixels[(size_t)y * picture->width + x] = paint;
}

void canvas_blend(const canvas *picture, int x, int y, colour paint, double opacity)
{
    if (x < 0 || y < 0 || x >= picture->width || y >= picture->height)
        return;
    colour *pixel = &picture->pixels[(size_t)y * picture->width + x];
    *pixel = blend(*pixel, paint, opacity);
}

apsp_status canvas_write_png(const canvas *picture, const staged_file *file, failure *error)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->width,
                       .height = (png_uint_32)picture->height,
                       .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = allocate(size, 1, error);
    if (!bytes)
        return status_of(error);
    if (png_image_write_to_memory(&image, bytes, &size, 0, picture->pixels, 0, NULL))
        staged_write(file, bytes, size, 0, error);
    else
        record_failure(error, APSP_ERR_MACHINE, "cannot encode the PNG: %s", image.message);
    free(bytes);
    return status_of(error);
}
