#include "picture/ticks.h"

#include <math.h>
#include <stdio.h>

#include "base/memory.h"

/* Lets a decimal such as 0.3 count as round, although its binary form is not. */
static const long double SLACK = 1e-6L;

static int decimal_exponent(long double value)
{
    return (int)floorl(log10l(value) + SLACK);
}

long double round_step(long double least)
{
    const long double power = powl(10, decimal_exponent(least)), leading = least / power - SLACK;
    return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

tick_marks choose_ticks(double least, double most, int most_steps)
{
    const long double step = round_step(((long double)most - least) / most_steps);
    const long double first = ceill(least / step - SLACK);
    return (tick_marks){step, first, (int)(floorl(most / step + SLACK) - first) + 1};
}

long double tick_value(tick_marks ticks, int index)
{
    return (ticks.first_multiple + index) * ticks.step;
}

short_text tick_text(tick_marks ticks, int index)
{
    const long double value = tick_value(ticks, index);
    if (value == 0)
        return (short_text){"0"};
    const int last_place = decimal_exponent(ticks.step);
    short_text out;
    if (last_place >= -5 && last_place <= 6)
        snprintf(out.text, sizeof out.text, "%.*Lf", MAX(-last_place, 0), value);
    else
        snprintf(out.text, sizeof out.text, "%.*Le", decimal_exponent(fabsl(value)) - last_place,
                 value);
    return out;
}
