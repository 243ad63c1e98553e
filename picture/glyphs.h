/* The shapes of characters, as paths for a round pen: ASCII and the accented letters of Latin-1.
 *
 * A path is a list of points. Each is a digit for x and a character for y: 0 is the baseline,
 * 7 the top of small letters, A (ten) that of capitals, and a, b, c lie below the baseline.
 * After ";" the pen starts anew. A point after "~" is the control point of a quadratic curve;
 * between two of those, the curve passes through their middle. */
#ifndef APSP_PICTURE_GLYPHS_H
#define APSP_PICTURE_GLYPHS_H

#include <stdint.h>

typedef struct {
    const char *path;   /* NULL if the font lacks the character */
    const char *accent; /* a path to centre above it, placed for a small letter; or NULL */
} glyph;

glyph find_glyph(uint32_t code_point);

#endif
