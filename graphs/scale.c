#include "graphs/scale.h"

#include "base/memory.h"
#include "graphs/arcs.h"

double power_of_ten(int places)
{
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    return powers[places];
}

/* Below this, multiplying by a power of ten errs by far less than a unit. */
static const double SAFE_UNITS = 0x1p50;

/* Stores the nearest decimal of so many places, and returns whether it reads back as `value`. */
static bool nearest_decimal(double value, int places, double *units)
{
    const double scale = power_of_ten(places), whole = trunc(value);
    *units = whole * scale + rint((value - whole) * scale);
    return places == 0 ? *units == value : fabs(*units) <= 0x1p53 && *units / scale == value;
}

static int places_of(double value, double *units)
{
    for (int places = 0; places <= MOST_PLACES; places++)
        if (nearest_decimal(value, places, units))
            return places;
    return NOT_DECIMAL;
}

static bool raises_places_too_far(weight length, void *state)
{
    int *places = state;
    double units;
    if (nearest_decimal(length.real, *places, &units))
        return false;
    const int needed = places_of(length.real, &units);
    *places = MAX(*places, needed);
    return needed == NOT_DECIMAL;
}

int decimal_places(const network *net)
{
    int places = 0;
    return !net->exact && any_weight(net, raises_places_too_far, &places) ? NOT_DECIMAL : places;
}

static int64_t saturate(wide_integer units)
{
    return (int64_t)MAX(-INFINITY_I64, MIN(units, INFINITY_I64));
}

int64_t scaled_units(weight value, bool is_integer, int places)
{
    if (is_integer)
        return saturate(value.units);
    double units = value.real * power_of_ten(places);
    if (fabs(units) < SAFE_UNITS)
        return (int64_t)(units + copysign(0.5, units));
    if (fabs(units) >= 0x1p63)
        return units < 0 ? -INFINITY_I64 : INFINITY_I64;
    /* Here several decimals may share one double: the shortest is the one meant. */
    const int own_places = places_of(value.real, &units);
    return saturate((wide_integer)units * (int64_t)power_of_ten(places - own_places));
}
