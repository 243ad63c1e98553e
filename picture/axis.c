#include "picture/axis.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "picture/ticks.h"

/* In units of the font. */
enum { TICK = 4, LABEL_OFFSET = 9, TITLE_GAP = 10, LONGEST_LABEL = 150, SAMPLE_SPACING = 60 };

static short_text label_text(const axis *a, uint64_t index)
{
    if (text_is_legible(a->labels[index]))
        return text_shortened(a->labels[index], LONGEST_LABEL);
    short_text position;
    snprintf(position.text, sizeof position.text, "[%u]", (uint32_t)index);
    return position;
}

axis plan_axis(map_side side, const char *const *labels, uint32_t count, int length, int zoom)
{
    axis a = {side, labels, count, length, zoom, .stride = 1, .direction = RIGHTWARDS};
    snprintf(a.title.text, sizeof a.title.text, "%u %s%s", count,
             side == LEFT_SIDE ? "source" : "target", count == 1 ? "" : "s");
    a.title_width = text_width(a.title.text) * zoom;
    const double pitch = (double)length / count;
    if (pitch < LINE_HEIGHT * zoom) {
        a.stride = (uint32_t)MIN(round_step(SAMPLE_SPACING * zoom / pitch) + 0.5L, count);
        /* Vertices numbered from 1 then read 100, 200, and not 1, 101, 201. */
        a.first = strcmp(labels[0], "1") == 0 ? a.stride - 1 : 0;
    }
    for (uint64_t i = a.first; i < count; i += a.stride)
        a.widest = MAX(a.widest, text_width(label_text(&a, i).text) * zoom);
    if (side == TOP_SIDE && a.widest + LABEL_OFFSET * zoom > pitch * a.stride)
        a.direction = UPWARDS;
    const bool along_side = side == TOP_SIDE && a.direction == RIGHTWARDS;
    a.depth = (along_side ? CAPITAL_HEIGHT * zoom : a.widest) +
              (LABEL_OFFSET + TITLE_GAP + LINE_HEIGHT) * zoom;
    return a;
}

static void draw_label(const canvas *picture, const axis *a, box map, uint64_t index)
{
    const short_text label = label_text(a, index);
    const int zoom = a->zoom, width = text_width(label.text) * zoom;
    const int tick = TICK * zoom, offset = LABEL_OFFSET * zoom;
    const int along = (int)((2 * index + 1) * a->length / (2 * (uint64_t)a->count));
    if (a->side == LEFT_SIDE) {
        const int y = map.top + along;
        canvas_fill(picture, (box){map.left - tick, y - zoom / 2, tick, zoom}, INK);
        draw_text(picture, map.left - offset - width, y, RIGHTWARDS, zoom, label.text);
        return;
    }
    const int x = map.left + along, y = map.top - offset;
    canvas_fill(picture, (box){x - zoom / 2, map.top - tick, zoom, tick}, INK);
    if (a->direction == UPWARDS)
        draw_text(picture, x, y, UPWARDS, zoom, label.text);
    else
        draw_text(picture, x - width / 2, y - CAPITAL_HEIGHT * zoom / 2, RIGHTWARDS, zoom,
                  label.text);
}

void draw_axis(const canvas *picture, const axis *a, box map)
{
    for (uint64_t i = a->first; i < a->count; i += a->stride)
        draw_label(picture, a, map, i);

    const int width = a->title_width;
    const int inset = (a->length - width) / 2, away = a->depth - LINE_HEIGHT * a->zoom / 2;
    if (a->side == LEFT_SIDE)
        draw_text(picture, map.left - away, map.top + inset + width, UPWARDS, a->zoom,
                  a->title.text);
    else
        draw_text(picture, map.left + inset, map.top - away, RIGHTWARDS, a->zoom, a->title.text);
}
