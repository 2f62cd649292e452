/*
 * Sums over plain arrays, in which item i is the chance of the least total plus i. Nothing here
 * subtracts, so the smallest chances are as accurate as the largest.
 */
#ifndef DADO_ODDS_KERNELS_DENSE_H
#define DADO_ODDS_KERNELS_DENSE_H

#include "core/base/work.h"

void dado_scale(double *chances, size_t count, double factor);

/* Writes a_count + b_count - 1 chances, and pays. No count is 0, and `sum` overlaps no input. */
bool dado_convolve(struct dado_work *work, const double *a, size_t a_count, const double *b,
                   size_t b_count, double *sum);

/* The most that it costs. */
static inline uint64_t dado_convolve_cost(size_t a_count, size_t b_count)
{
    return (uint64_t)a_count * b_count / 5 + a_count + b_count;
}

#endif
