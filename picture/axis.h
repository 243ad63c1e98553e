/* The title and the vertices' labels along one side of a map. */
#ifndef APSP_PICTURE_AXIS_H
#define APSP_PICTURE_AXIS_H

#include "picture/font.h"

typedef enum { LEFT_SIDE, TOP_SIDE } map_side;

typedef struct {
    map_side side;
    const char *const *labels;
    uint32_t count;
    int length, zoom;       /* the side's pixels; those in a unit of the font */
    uint32_t first, stride; /* the labels that are shown */
    text_direction direction;
    short_text title;
    int title_width, widest; /* in pixels; the second is of the labels shown */
    int depth;               /* pixels taken beside the map */
} axis;

axis plan_axis(map_side side, const char *const *labels, uint32_t count, int length, int zoom);
void draw_axis(const canvas *picture, const axis *a, box map);

#endif
