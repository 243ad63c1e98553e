#include "picture/heat_map.h"

#include "base/memory.h"
#include "picture/axis.h"
#include "picture/legend.h"

enum {
    USUAL_SIZE = 800,
    LARGEST_CELL = 48,
    LEAST_USUAL_SIZE = 160,
    LARGEST_USUAL_SIZE = 1280
};                                                                      /* in pixels */
enum { MARGIN = 16, LEGEND_GAP = 28, THIN_CELL = 24, THIN_SIDE = 160 }; /* in units of the font */

/* A small matrix gets cells of one whole size, with room for every label if that is in reach. */
static int suitable_size(uint32_t longer)
{
    if (longer > USUAL_SIZE / 4)
        return USUAL_SIZE;
    const int least_cell = longer * LINE_HEIGHT <= LARGEST_USUAL_SIZE ? LINE_HEIGHT : 1;
    const int cell = MIN(MAX(USUAL_SIZE / (int)longer, least_cell), LARGEST_CELL);
    return (int)round_up(MAX(cell * (int)longer, LEAST_USUAL_SIZE), longer);
}

/* Text grows with the map, unless smaller text lets every label fit. */
static int suitable_zoom(uint32_t longer, int size)
{
    const int proportional = MAX((size + USUAL_SIZE / 4) / USUAL_SIZE, 1);
    const int fitting = (int)(size / longer) / LINE_HEIGHT;
    return fitting ? MIN(proportional, fitting) : proportional;
}

/* In proportion, but a thin matrix is widened until it can be seen. */
static int side_length(uint32_t count, uint32_t longer, int size, int zoom)
{
    const int proportional = (int)((uint64_t)count * size / longer);
    const int visible = (int)MIN((uint64_t)count * THIN_CELL, THIN_SIDE) * zoom;
    return MAX(proportional, MIN(visible, size));
}

static void draw_map(const canvas *picture, const legend *key, box map)
{
    const overview *view = key->view;
    for (int y = 0; y < map.height; y++) {
        const patch *row = view->patches + (size_t)(y * view->rows / map.height) * view->columns;
        for (int x = 0; x < map.width; x++)
            canvas_fill(picture, (box){map.left + x, map.top + y, 1, 1},
                        patch_colour(key, row[x * view->columns / map.width]));
    }
}

static apsp_status compose(canvas *picture, const result_file *result, const overview *view,
                           box map, int zoom, failure *error)
{
    const axis rows = plan_axis(LEFT_SIDE, result->sources, result->rows, map.height, zoom);
    const axis columns = plan_axis(TOP_SIDE, result->targets, result->columns, map.width, zoom);
    const legend key = plan_legend(view, map.height, zoom);
    const int margin = MARGIN * zoom;
    map.left = margin + rows.depth;
    map.top = margin + columns.depth;
    /* The last column's label may stick out past the map, towards the legend's title. */
    const int overhang = columns.direction == RIGHTWARDS ? columns.widest / 2 : 0;
    const int legend_left = map.left + map.width + MAX(LEGEND_GAP * zoom, overhang + margin);
    const int height = MAX(MAX(map.height, key.height), (map.height + rows.title_width) / 2);
    TRY(canvas_create(picture, legend_left + key.width + margin, map.top + height + margin, error));
    draw_map(picture, &key, map);
    draw_axis(picture, &rows, map);
    draw_axis(picture, &columns, map);
    draw_legend(picture, &key, legend_left, map.top);
    return APSP_OK;
}

apsp_status draw_heat_map(canvas *picture, const result_file *result, int size,
                          const work_context *context)
{
    if (result->rows == 0 || result->columns == 0)
        return FAIL(context->error, APSP_ERR_INPUT, "%s: the result has no pairs to draw",
                    escape(result->path).text);
    const uint32_t longer = MAX(result->rows, result->columns);
    if (size == 0)
        size = suitable_size(longer);
    const int zoom = suitable_zoom(longer, size);
    const box map = {.width = side_length(result->columns, longer, size, zoom),
                     .height = side_length(result->rows, longer, size, zoom)};
    overview view;
    if (overview_read(&view, result, (uint32_t)map.height, (uint32_t)map.width, context) == APSP_OK)
        compose(picture, result, &view, map, zoom, context->error);
    free(view.patches);
    return status_of(context->error);
}
