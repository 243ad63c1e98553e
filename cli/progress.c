#include "cli/progress.h"

#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"

static const double SECONDS_BEFORE_FIRST_DRAWING = 0.3, SECONDS_BETWEEN_DRAWINGS = 0.1;

static bool draw(void *state, const char *stage, double fraction)
{
    static const char full[] = "########################";
    enum { WIDTH = sizeof full - 1 };
    progress_bar *bar = state;
    if (!stage)
        return true;
    const double now = clock_seconds();
    if (!bar->stage || strcmp(stage, bar->stage) != 0) {
        bar->stage = stage;
        bar->stage_started = now;
    }
    if (now < bar->next_drawing)
        return true;
    bar->next_drawing = now + SECONDS_BETWEEN_DRAWINGS;
    bar->visible = true;
    const double left = fraction > 0 ? (now - bar->stage_started) * (1 - fraction) / fraction : 0;
    fprintf(stderr, "\r%-11s [%-*.*s] %3d%%  %s%s\033[K", stage, WIDTH, (int)(fraction * WIDTH),
            full, (int)(fraction * 100), left > 0 ? format_duration(left).text : "",
            left > 0 ? " left" : "");
    return true;
}

void progress_attach(progress_bar *bar, const arguments *args, work_context *context)
{
    *bar = (progress_bar){.next_drawing = clock_seconds() + SECONDS_BEFORE_FIRST_DRAWING};
    if (isatty(STDERR_FILENO) && !args->values[OPTION_QUIET]) {
        context->observer = draw;
        context->observer_state = bar;
    }
}

void progress_erase(progress_bar *bar)
{
    if (bar->visible)
        fputs("\r\033[K", stderr);
    bar->visible = false;
}
