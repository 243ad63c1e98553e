#include "picture/legend.h"

#include <stdio.h>

#include "base/memory.h"
#include "picture/font.h"

/* In units of the font. */
enum { BAR_WIDTH = 18, TICK = 4, TEXT_LEFT = 27, KEY_PITCH = 26, TITLE_RISE = 20 };
enum { SHORTEST_BAR = 160, TICK_SPACING = 45, FEWEST_STEPS = 6, MOST_STEPS = 12 };

static const char ALL_UNREACHABLE[] = "unreachable", SOME_UNREACHABLE[] = "partly unreachable";

static const char *title(const overview *view)
{
    return view->sampled ? "mean distance, sampled" : view->averaged ? "mean distance" : "distance";
}

static bool has_range(const overview *view)
{
    return view->least < view->most;
}

static short_text mark_text(const legend *key, int index)
{
    if (has_range(key->view))
        return tick_text(key->ticks, index);
    short_text only;
    snprintf(only.text, sizeof only.text, "%.7g", key->view->most);
    return only;
}

/* From 0 at the foot of the scale to 1 at its head. */
static double place_on_scale(const legend *key, long double distance)
{
    if (!has_range(key->view))
        return 0.5;
    return (double)((distance - key->foot) / ((long double)key->view->most - key->foot));
}

static colour shade_at(const legend *key, double place)
{
    return key->colours.shades[lround(place * (SHADE_COUNT - 1))];
}

colour patch_colour(const legend *key, patch p)
{
    if (isnan(p.mean))
        return UNREACHABLE;
    return fade_unreachable(shade_at(key, place_on_scale(key, p.mean)), p.unreachable);
}

legend plan_legend(const overview *view, int map_height, int zoom)
{
    legend key = {.view = view, .colours = make_palette(), .zoom = zoom};
    const int keys_height = (view->has_unreachable + view->has_mixture) * KEY_PITCH * zoom;
    if (has_range(view)) {
        /* Averaging lifts the diagonal just off zero, where a reader expects the scale to start. */
        key.foot = view->least > 0 && view->least < view->most / 5 ? 0 : view->least;
        key.bar_height = MAX(map_height - keys_height, SHORTEST_BAR * zoom);
        const int steps = key.bar_height / (TICK_SPACING * zoom);
        key.ticks = choose_ticks(key.foot, view->most, MIN(MAX(steps, FEWEST_STEPS), MOST_STEPS));
    } else if (!isnan(view->most)) {
        key.bar_height = BAR_WIDTH * zoom;
        key.ticks.count = 1;
    }
    int widest = view->has_unreachable
                     ? text_width(view->has_mixture ? SOME_UNREACHABLE : ALL_UNREACHABLE)
                     : 0;
    for (int i = 0; i < key.ticks.count; i++)
        widest = MAX(widest, text_width(mark_text(&key, i).text));
    key.width = MAX(TEXT_LEFT + widest, text_width(title(view))) * zoom;
    key.height = key.bar_height + keys_height;
    return key;
}

static void draw_scale(const canvas *picture, const legend *key, int left, int top)
{
    const int zoom = key->zoom, width = BAR_WIDTH * zoom, last = key->bar_height - 1;
    for (int y = 0; y <= last; y++)
        canvas_fill(picture, (box){left, top + y, width, 1},
                    shade_at(key, has_range(key->view) ? 1 - (double)y / last : 0.5));
    for (int i = 0; i < key->ticks.count; i++) {
        const double place = place_on_scale(key, tick_value(key->ticks, i));
        const int y = top + (int)lround((1 - place) * last);
        canvas_fill(picture, (box){left + width, y - zoom / 2, TICK * zoom, zoom}, INK);
        draw_text(picture, left + TEXT_LEFT * zoom, y, RIGHTWARDS, zoom, mark_text(key, i).text);
    }
}

static void draw_key(const canvas *picture, int left, int bottom, int zoom, colour paint,
                     const char *meaning)
{
    const int side = BAR_WIDTH * zoom;
    canvas_fill(picture, (box){left, bottom - side, side, side}, paint);
    draw_text(picture, left + TEXT_LEFT * zoom, bottom - side / 2, RIGHTWARDS, zoom, meaning);
}

void draw_legend(const canvas *picture, const legend *key, int left, int top)
{
    const int zoom = key->zoom, bottom = top + key->bar_height + KEY_PITCH * zoom;
    draw_text(picture, left, top - TITLE_RISE * zoom, RIGHTWARDS, zoom, title(key->view));
    draw_scale(picture, key, left, top);
    if (key->view->has_unreachable)
        draw_key(picture, left, bottom, zoom, UNREACHABLE, ALL_UNREACHABLE);
    if (key->view->has_mixture)
        draw_key(picture, left, bottom + KEY_PITCH * zoom, zoom,
                 fade_unreachable(shade_at(key, 0.5), 0.6), SOME_UNREACHABLE);
}
