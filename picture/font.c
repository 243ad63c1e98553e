#include "picture/font.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "picture/glyphs.h"

enum { LETTER_GAP = 3, SPACE_WIDTH = 2, ACCENT_WIDTH = 4, CURVE_PIECES = 8, MOST_STROKES = 128 };
enum { MIDDLE = CAPITAL_HEIGHT / 2, CAPITAL_ACCENT_LIFT = 3 };
enum { LOWEST = -4, HIGHEST = 16, OVERHANG = 3 }; /* bound the ink around a glyph */
static const double PEN_RADIUS = 0.62;
static const char MISSING[] = "00 0A 5A 50 00";

typedef struct {
    double x, y;
} point;

typedef struct {
    struct {
        point from, to;
    } strokes[MOST_STROKES];
    int count, width;
} outline;

/* Consumes one character, or one byte that is not UTF-8. */
static glyph next_glyph(const char **text)
{
    const unsigned char *bytes = (const unsigned char *)*text;
    const size_t length = utf8_character_length(*text, strnlen(*text, 4));
    *text += MAX(length, 1);
    if (length == 0 || length > 2)
        return (glyph){NULL, NULL};
    return find_glyph(length == 1 ? bytes[0] : (bytes[0] & 0x1fU) << 6 | (bytes[1] & 0x3fU));
}

static point read_point(const char *at, point origin)
{
    const int y = at[1] >= 'a' ? 'a' - 1 - at[1] : at[1] >= 'A' ? at[1] - 'A' + 10 : at[1] - '0';
    return (point){origin.x + (at[0] - '0'), origin.y + y};
}

static point between(point a, point b, double along)
{
    return (point){a.x + along * (b.x - a.x), a.y + along * (b.y - a.y)};
}

static void add_line(outline *shape, point *pen, point to)
{
    if (shape->count < MOST_STROKES) {
        shape->strokes[shape->count].from = *pen;
        shape->strokes[shape->count++].to = to;
    }
    *pen = to;
}

static void add_curve(outline *shape, point *pen, point control, point to)
{
    const point from = *pen;
    for (int piece = 1; piece <= CURVE_PIECES; piece++) {
        const double along = (double)piece / CURVE_PIECES;
        add_line(shape, pen,
                 between(between(from, control, along), between(control, to, along), along));
    }
}

static void add_path(outline *shape, const char *path, point origin)
{
    point pen = origin;
    for (const char *at = path; *at; at += 2) {
        if (at == path || *at == ';') {
            at += at != path;
            pen = read_point(at, origin);
        } else if (*++at != '~') {
            add_line(shape, &pen, read_point(at, origin));
        } else {
            const point control = read_point(++at, origin);
            const char *next = at + strlen("xy ");
            add_curve(shape, &pen, control,
                      *next == '~' ? between(control, read_point(next + 1, origin), 0.5)
                                   : read_point(next, origin));
        }
    }
}

static outline trace(glyph character)
{
    outline shape = {0};
    add_path(&shape, character.path ? character.path : MISSING, (point){0, 0});
    point corner = {shape.count ? 0 : SPACE_WIDTH, 0};
    for (int i = 0; i < shape.count; i++) {
        const point from = shape.strokes[i].from, to = shape.strokes[i].to;
        corner = (point){fmax(corner.x, fmax(from.x, to.x)), fmax(corner.y, fmax(from.y, to.y))};
    }
    shape.width = (int)lround(corner.x);
    const bool capital = corner.y >= CAPITAL_HEIGHT - 2;
    if (character.accent)
        add_path(&shape, character.accent,
                 (point){(shape.width - ACCENT_WIDTH) / 2.0, capital ? CAPITAL_ACCENT_LIFT : 0});
    return shape;
}

static double distance_to(const outline *shape, point p)
{
    double least = INFINITY;
    for (int i = 0; i < shape->count; i++) {
        const point from = shape->strokes[i].from, to = shape->strokes[i].to;
        const double dx = to.x - from.x, dy = to.y - from.y, square = dx * dx + dy * dy;
        const double along = square > 0 ? ((p.x - from.x) * dx + (p.y - from.y) * dy) / square : 0;
        const point nearest = between(from, to, MIN(MAX(along, 0), 1));
        const double off_x = p.x - nearest.x, off_y = p.y - nearest.y;
        least = MIN(least, off_x * off_x + off_y * off_y);
    }
    return sqrt(least);
}

int text_width(const char *text)
{
    int width = 0;
    while (*text)
        width += trace(next_glyph(&text)).width + (width ? LETTER_GAP : 1);
    return width;
}

bool text_is_legible(const char *text)
{
    ptrdiff_t balance = 0;
    while (*text)
        balance += next_glyph(&text).path ? 1 : -1;
    return balance >= 0;
}

short_text text_shortened(const char *text, int most_width)
{
    const char *end = text;
    for (int width = 0; *end && width < most_width;)
        width += trace(next_glyph(&end)).width + LETTER_GAP;
    short_text out;
    snprintf(out.text, sizeof out.text, "%.*s%s", (int)(end - text), text, *end ? "..." : "");
    return out;
}

void draw_text(const canvas *picture, int x, int y, text_direction direction, int zoom,
               const char *text)
{
    for (int start = 0; *text;) {
        const outline shape = trace(next_glyph(&text));
        for (int up = (LOWEST - MIDDLE) * zoom; up <= (HIGHEST - MIDDLE) * zoom; up++) {
            for (int on = -OVERHANG * zoom; on <= (shape.width + OVERHANG) * zoom; on++) {
                const point p = {(double)on / zoom, (double)up / zoom + MIDDLE};
                const double cover = (PEN_RADIUS - distance_to(&shape, p)) * zoom + 0.5;
                if (cover <= 0)
                    continue;
                if (direction == RIGHTWARDS)
                    canvas_blend(picture, x + start + on, y - up, INK, fmin(cover, 1));
                else
                    canvas_blend(picture, x - up, y - start - on, INK, fmin(cover, 1));
            }
        }
        start += (shape.width + LETTER_GAP) * zoom;
    }
}
