/* Exact fractions, for the values between a division and its rounding. */
#ifndef DADO_BASE_FRACTION_H
#define DADO_BASE_FRACTION_H

#include <stdbool.h>
#include <stdint.h>

/* In lowest terms, with a positive denominator. The numerator is never INT64_MIN. */
struct dado_fraction {
    int64_t numerator, denominator;
};

static inline struct dado_fraction dado_whole(int64_t value)
{
    return (struct dado_fraction){value, 1};
}

static inline struct dado_fraction dado_fraction_negate(struct dado_fraction a)
{
    return (struct dado_fraction){-a.numerator, a.denominator};
}

static inline struct dado_fraction dado_fraction_abs(struct dado_fraction a)
{
    return a.numerator < 0 ? dado_fraction_negate(a) : a;
}

/* Each is false, and leaves the result alone, if 64 bits are too few or the divisor is zero. */
bool dado_fraction_add(struct dado_fraction a, struct dado_fraction b, struct dado_fraction *sum);
bool dado_fraction_multiply(struct dado_fraction a, struct dado_fraction b,
                            struct dado_fraction *product);
bool dado_fraction_divide(struct dado_fraction a, struct dado_fraction b,
                          struct dado_fraction *quotient);

/* Negative, zero or positive as a is less than, equal to or greater than b. */
int dado_fraction_compare(struct dado_fraction a, struct dado_fraction b);

int64_t dado_fraction_floor(struct dado_fraction a);
int64_t dado_fraction_ceil(struct dado_fraction a);

/* Halves go up: -2.5 gives -2. */
int64_t dado_fraction_round(struct dado_fraction a);

static inline int64_t dado_least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t dado_greatest(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* Never negative, and 0 only if both are. Neither may be INT64_MIN. */
int64_t dado_gcd(int64_t a, int64_t b);

#endif
