/* Numbers beyond a double's range, for products that pass through 1e-5000 on the way to 0.5. */
#ifndef DADO_ODDS_KERNELS_WIDE_H
#define DADO_ODDS_KERNELS_WIDE_H

#include <math.h>
#include <stdint.h>

/* value * 2^exponent, never negative. The exponent is 0 for as long as it can be. */
struct dado_wide {
    double value;
    int exponent;
};

static inline struct dado_wide dado_wide_of(double value, int exponent)
{
    int shift = 0;
    if ((value > 0x1p-400 && value < 0x1p400) || value == 0)
        return (struct dado_wide){value, exponent};
    value = frexp(value, &shift);
    return (struct dado_wide){value, exponent + shift};
}

static inline double dado_wide_value(struct dado_wide a)
{
    if (a.exponent < -1500)
        return 0;
    return a.exponent == 0 ? a.value : ldexp(a.value, a.exponent);
}

static inline struct dado_wide dado_wide_ratio(double numerator, double denominator)
{
    if (numerator < 0x1p400 * denominator && denominator < 0x1p400 * numerator)
        return (struct dado_wide){numerator / denominator, 0};
    struct dado_wide above = dado_wide_of(numerator, 0);
    struct dado_wide below = dado_wide_of(denominator, 0);
    return dado_wide_of(above.value / below.value, above.exponent - below.exponent);
}

/* a * b * factor, where the factor is of an everyday size. */
static inline struct dado_wide dado_wide_product(struct dado_wide a, struct dado_wide b,
                                                 double factor)
{
    return dado_wide_of(a.value * (b.value * factor), a.exponent + b.exponent);
}

static inline struct dado_wide dado_wide_power(struct dado_wide base, int64_t times)
{
    struct dado_wide power = {1, 0};
    for (uint64_t exponent = (uint64_t)times; exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1)
            power = dado_wide_product(power, base, 1);
        if (exponent > 1)
            base = dado_wide_product(base, base, 1);
    }
    return power;
}

#endif
