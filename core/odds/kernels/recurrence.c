/*
 * Three sums whose chances each follow from the ones before: fair dice, the binomial distribution,
 * and what explosions add. Each takes time in proportion to its totals, however many dice it has.
 */
#include "core/odds/kernels/kernels.h"

#include <math.h>

#include "core/base/bounds.h"
#include "core/odds/kernels/dense.h"
#include "core/odds/kernels/wide.h"

/*
 * The first chance may be far too small for a double. So a recurrence runs on weights,
 * which are all scaled down whenever they have grown too large, and divided by their sum at the
 * end. That sum is at least FIRST_WEIGHT, and beside it a weight below LEAST_WEIGHT is nothing.
 */
#define FIRST_WEIGHT 0x1p200
#define LEAST_WEIGHT 0x1p-900
#define MOST_WEIGHT 0x1p900
#define SCALE_DOWN (FIRST_WEIGHT / MOST_WEIGHT)

static void scale_down(double *weights, size_t count)
{
    for (size_t i = 0; i < count; i++)
        weights[i] = weights[i] < LEAST_WEIGHT / SCALE_DOWN ? 0 : weights[i] * SCALE_DOWN;
}

/*
 * The weights are the coefficients of f = ((1 - x^s) / (1 - x))^n. Comparing those of f' and of
 * f * (log f)' gives
 *
 *     k w[k] = n (w[k-1] + w[k-2] + ...  -  s (w[k-s] + w[k-2s] + ...))
 *
 * While the weights rise, they outgrow the rounding errors of earlier steps; beyond the middle
 * they would not. `strided` holds the second sum for each remainder of k, and starts cleared.
 * Returns the sum of the weights.
 */
static double weigh_rising_half(double *weights, size_t count, int64_t dice, size_t sides,
                                double *strided)
{
    double weight = FIRST_WEIGHT;
    double earlier = 0;
    double *next = strided;
    for (int64_t k = 0; k < (int64_t)count; k++) {
        weights[k] = weight;
        earlier += weight;
        *next += weight;
        if (earlier > MOST_WEIGHT) {
            scale_down(weights, (size_t)k + 1);
            scale_down(strided, sides);
            earlier *= SCALE_DOWN;
        }
        next = next + 1 < strided + sides ? next + 1 : strided;
        weight = (earlier - (double)sides * *next) * ((double)dice / (double)(k + 1));
    }
    return earlier;
}

/* Turns the rising half's weights into chances, and mirrors them. */
static void mirror(double *chances, size_t count, double weight_of_half)
{
    double share = 1 / (2 * weight_of_half - (count % 2 == 1 ? chances[count / 2] : 0));
    for (size_t i = 0; i < (count + 1) / 2; i++)
        chances[count - 1 - i] = chances[i] = chances[i] * share;
}

bool dado_fair_sum(struct dado_work *work, int64_t dice, int64_t lowest, int64_t sides,
                   struct dado_pmf *sum)
{
    if (!dado_pmf_of_range(work, dice * lowest, (uint64_t)(dice * (sides - 1) + 1), sum))
        return false;
    if (dice == 1) {
        for (size_t i = 0; i < sum->count; i++)
            sum->chances[i] = 1 / (double)sides;
        return true;
    }
    struct dado_mark mark = dado_work_mark(work);
    double *strided = dado_work_calloc(work, (size_t)sides, sizeof *strided);
    if (!strided || !dado_work_spend(work, sum->count * (2 + (uint64_t)dice / 500)))
        return false;
    double half =
        weigh_rising_half(sum->chances, (sum->count + 1) / 2, dice, (size_t)sides, strided);
    mirror(sum->chances, sum->count, half);
    dado_work_release(work, mark);
    return true;
}

/* At odds of at most 1, no single step can overflow. Returns the sum of the weights. */
static double weigh_successes(double *weights, int64_t tries, double odds)
{
    double weight = FIRST_WEIGHT;
    double whole = 0;
    for (int64_t k = 0; k <= tries; k++) {
        weights[k] = weight;
        whole += weight;
        if (whole > MOST_WEIGHT) {
            scale_down(weights, (size_t)k + 1);
            weight *= SCALE_DOWN;
            whole *= SCALE_DOWN;
        }
        weight =
            weight < LEAST_WEIGHT ? 0 : weight * (odds * (double)(tries - k) / (double)(k + 1));
    }
    return whole;
}

bool dado_binomial(struct dado_work *work, int64_t tries, double success, double failure,
                   struct dado_pmf *successes)
{
    if (success == 0 || failure == 0)
        return dado_pmf_of_constant(work, success == 0 ? 0 : tries, successes);
    if (!dado_pmf_of_range(work, 0, (uint64_t)tries + 1, successes))
        return false;

    bool counts_failures = success > failure;
    double odds = counts_failures ? failure / success : success / failure;
    double whole = weigh_successes(successes->chances, tries, odds);
    dado_scale(successes->chances, successes->count, 1 / whole);
    if (!counts_failures)
        return true;
    dado_pmf_negate(successes);
    return dado_pmf_stretch(work, successes, 1, tries);
}

/*
 * How often the dice explode, but for a chance below `tail`; or too often to list. The ratio of
 * each chance to the one before falls, so what follows a chance is less than a geometric series.
 */
static int64_t most_explosions(int64_t dice, double go, double stop, double tail)
{
    struct dado_wide again = dado_wide_ratio(go, go + stop);
    struct dado_wide chance = dado_wide_power(dado_wide_ratio(stop, go + stop), dice);
    int64_t count = 0;
    for (; count < DADO_MAX_PARTIAL_TOTALS; count++) {
        double orders = (double)(dice + count) / (double)(count + 1);
        double ratio = again.value * orders;
        if (ratio < 1 && dado_wide_value(chance) * ratio <= tail * (1 - ratio))
            break;
        chance = dado_wide_product(chance, again, orders);
    }
    return count;
}

/*
 * The number of explosions is negative binomial, so Panjer's recursion applies, and all of its
 * terms are positive: x w[x] is the sum over the steps f of (x + (n - 1) f) p[f] w[x - f].
 */
static void weigh_explosions(double *weights, size_t count, int64_t dice, const double *steps,
                             size_t shortest, size_t longest, double share)
{
    weights[0] = FIRST_WEIGHT;
    for (size_t x = 1; x < count; x++) {
        double sum = 0;
        for (size_t f = shortest; f <= longest && f <= x; f++)
            sum += (double)((int64_t)x + (dice - 1) * (int64_t)f) * steps[f - shortest] *
                   weights[x - f];
        weights[x] = sum < LEAST_WEIGHT ? 0 : sum * (share / (double)x);
        if (weights[x] > MOST_WEIGHT)
            scale_down(weights, x + 1);
    }
}

/* Of the totals from 0 up, m steps reach those from m * shortest to m * longest. */
static void keep_reachable(struct dado_pmf *added, size_t count, size_t shortest, size_t longest)
{
    size_t x = 0;
    for (size_t m = 0; m * shortest < count && x < count; m++)
        for (x = x > m * shortest ? x : m * shortest; x <= m * longest && x < count; x++)
            dado_pmf_push(added, dado_whole((int64_t)x), added->chances[x]);
}

bool dado_explosions(struct dado_work *work, int64_t dice, const struct dado_pmf *steps,
                     double stop, struct dado_depth depth, struct dado_pmf *added)
{
    double go = 0;
    for (size_t i = 0; i < steps->count; i++)
        go += steps->chances[i];
    int64_t unit = steps->count == 1 ? steps->totals[0] : 1;
    size_t shortest = (size_t)(steps->totals[0] / unit);
    size_t longest = shortest + steps->count - 1;

    double explosions = (double)most_explosions(dice, go, stop, depth.tail) +
                        ceil(depth.horizon / (double)steps->totals[0]);
    size_t count = (size_t)fmin(explosions * (double)longest, DADO_MAX_PARTIAL_TOTALS) + 1;
    if (!dado_pmf_start(work, count, false, added) ||
        !dado_work_spend(work, (uint64_t)count * (steps->count + 10)))
        return false;

    weigh_explosions(added->chances, count, dice, steps->chances, shortest, longest,
                     1 / (go + stop));
    keep_reachable(added, count, shortest, longest);
    dado_pmf_normalize(added);
    added->endless_above = true;
    return dado_pmf_stretch(work, added, unit, 0);
}
