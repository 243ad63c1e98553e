#include "questions/bars.h"

#include <langinfo.h>
#include <locale.h>
#include <math.h>
#include <string.h>
#include <sys/ioctl.h>

#include "base/memory.h"

enum { USUAL_COLUMNS = 80, NARROWEST = 8, WIDEST = 60, EIGHTHS = 8 };

/* Asked of a locale object, since setlocale would change how the whole program reads text. */
static bool locale_is_utf8(void)
{
    locale_t locale = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
    if (!locale)
        return false;
    const bool utf8 = strcmp(nl_langinfo_l(CODESET, locale), "UTF-8") == 0;
    freelocale(locale);
    return utf8;
}

bar_style choose_bar_style(FILE *stream, int used_columns)
{
    struct winsize window = {0};
    const bool terminal = ioctl(fileno(stream), TIOCGWINSZ, &window) == 0;
    const int room = (window.ws_col ? window.ws_col : USUAL_COLUMNS) - used_columns - 1;
    return (bar_style){MIN(MAX(room, NARROWEST), WIDEST), terminal && locale_is_utf8()};
}

void print_bar(FILE *stream, bar_style style, double fraction)
{
    static const char *const blocks[EIGHTHS] = {"▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
    for (int left = (int)ceil(fraction * style.width * EIGHTHS); left > 0; left -= EIGHTHS)
        fputs(style.blocks ? blocks[MIN(left, EIGHTHS) - 1] : "#", stream);
}
