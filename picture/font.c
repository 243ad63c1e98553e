#include "picture/font.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
#include <utf8proc.h>

#include "base/memory.h"

/* Compiled in, so that the program has no further library to load as it starts. */
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

/* The program holds DejaVu Sans, so that a picture is the same on every machine. */
__asm__(".pushsection .rodata\n"
        "built_in_font: .incbin \"" APSP_FONT "\"\n"
        ".popsection");
extern const unsigned char built_in_font[] __attribute__((visibility("hidden")));

/* Fonts for Chinese, Japanese and Korean are too large to hold. */
static const char CJK_FONTS[] =
    "/usr/share/fonts/{*,*/*}/{NotoSansCJK-Regular.ttc,wqy-*.ttc,DroidSansFallbackFull.ttf}";

enum { EM = 14 }; /* the font's size, in units */

static stbtt_fontinfo usual_font, cjk_font;

typedef struct {
    const stbtt_fontinfo *font;
    int index;            /* in that font; 0 is the box for a character that it lacks */
    float scale, advance; /* units for each of the font's own; units to the next character */
} glyph;

/* The file stays mapped until the program ends. */
static void open_cjk_font(const char *path)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return;
    const unsigned char *bytes =
        mmap(NULL, (size_t)lseek(file, 0, SEEK_END), PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    const int offset = bytes == MAP_FAILED ? -1 : stbtt_GetFontOffsetForIndex(bytes, 0);
    if (offset < 0 || !stbtt_InitFont(&cjk_font, bytes, offset))
        cjk_font.data = NULL;
}

static void open_fonts(void)
{
    glob_t found = {0};
    stbtt_InitFont(&usual_font, built_in_font, 0);
    if (glob(CJK_FONTS, GLOB_BRACE, NULL, &found) == 0)
        open_cjk_font(found.gl_pathv[0]);
    globfree(&found);
}

/* Consumes one character, or one byte that is not UTF-8. Scripts that run from right to left count
 * as lacking: drawn letter by letter, they would read backwards. */
static glyph next_glyph(const char **text)
{
    if (!usual_font.data)
        open_fonts();
    int32_t code;
    const ptrdiff_t length = utf8proc_iterate((const uint8_t *)*text, -1, &code);
    *text += MAX(length, 1);
    const int direction = utf8proc_get_property(code)->bidi_class;
    if (length < 1 || direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL)
        code = 0;
    glyph g = {.font = &usual_font, .index = stbtt_FindGlyphIndex(&usual_font, code)};
    if (code && !g.index && cjk_font.data && stbtt_FindGlyphIndex(&cjk_font, code))
        g = (glyph){.font = &cjk_font, .index = stbtt_FindGlyphIndex(&cjk_font, code)};
    int advance;
    stbtt_GetGlyphHMetrics(g.font, g.index, &advance, NULL);
    g.scale = stbtt_ScaleForMappingEmToPixels(g.font, EM);
    g.advance = g.scale * (float)advance;
    return g;
}

int text_width(const char *text)
{
    float width = 0;
    while (*text)
        width += next_glyph(&text).advance;
    return (int)ceilf(width);
}

bool text_is_legible(const char *text)
{
    ptrdiff_t balance = 0;
    while (*text)
        balance += next_glyph(&text).index ? 1 : -1;
    return balance >= 0;
}

short_text text_shortened(const char *text, int most_width)
{
    const char *end = text;
    for (float width = 0; *end && width < (float)most_width;)
        width += next_glyph(&end).advance;
    short_text out;
    snprintf(out.text, sizeof out.text, "%.*s%s", (int)(end - text), text, *end ? "..." : "");
    return out;
}

void draw_text(const canvas *picture, int x, int y, text_direction direction, int zoom,
               const char *text)
{
    for (float pen = 0; *text;) {
        const glyph g = next_glyph(&text);
        const float scale = g.scale * (float)zoom;
        int width = 0, height = 0, left, top;
        unsigned char *cover = stbtt_GetGlyphBitmapSubpixel(
            g.font, scale, scale, pen - floorf(pen), 0, g.index, &width, &height, &left, &top);
        for (int i = 0; cover && i < width * height; i++) {
            const int on = (int)pen + left + i % width;
            const int down = (CAPITAL_HEIGHT * zoom + 1) / 2 + top + i / width;
            if (direction == RIGHTWARDS)
                canvas_blend(picture, x + on, y + down, INK, cover[i] / 255.0);
            else
                canvas_blend(picture, x + down, y - on, INK, cover[i] / 255.0);
        }
        stbtt_FreeBitmap(cover, NULL);
        pen += g.advance * (float)zoom;
    }
}
