/* Decimal weights as integers. */
#ifndef APSP_GRAPHS_CORE_SCALE_H
#define APSP_GRAPHS_CORE_SCALE_H

#include "graphs/core/network.h"

enum { MOST_PLACES = 9, NOT_DECIMAL = -1 };

double power_of_ten(int places);

/* Whether a decimal of up to MOST_PLACES reads back as this double. */
bool is_decimal(double value);

/* The fewest decimal places that write every weight so that it reads back as the same double, or
 * NOT_DECIMAL if that takes more than MOST_PLACES. */
int decimal_places(const network *net);
int places_of_reals(const weight *reals, size_t count);

/* As decimal_places, for reals read from a matrix whose earlier cells needed `places`. */
int places_for_cells(const weight *cells, size_t count, int places);

/* `value` in units of 10^-places, stopping at plus or minus INFINITY_I64. */
int64_t scaled_units(weight value, bool is_integer, int places);
void scale_reals(const weight *reals, size_t count, int places, weight *units);

/* Applies scaled_units to the weights read from `dense`, in place. */
void scale_cells(weight *cells, size_t count, const dense_weights *dense, int places);

#endif
