/*
 * Sums of independent pmfs. dado_pmf_add() lays both on a grid and convolves them, or tries every
 * pair of totals if the grid would be mostly empty: 1d6*2+1d4*2 lies on the grid 4, 6, ... 20.
 * dado_pmf_of_copies() is a power of that sum, by a recurrence or else by repeated doubling.
 */
#include "core/odds/kernels/kernels.h"

#include <string.h>

#include "core/base/bounds.h"
#include "core/odds/kernels/dense.h"

enum { FEW_TOTALS = 200 };

/* A pmf whose totals lie on a grid: its least total, plus multiples of `step`. */
struct grid {
    const struct dado_pmf *pmf;
    int64_t step;
    uint64_t length; /* in points, from the least total to the greatest */
};

/* Consecutive points. */
struct run {
    size_t first, count;
};

/* The greatest common divisor of the gaps; 0 for a single total. */
static int64_t step_of(const struct dado_pmf *pmf)
{
    if (dado_pmf_is_gapless(pmf))
        return pmf->count > 1;
    int64_t step = 0;
    for (size_t i = 1; i < pmf->count && step != 1; i++)
        step = dado_gcd(pmf->totals[i] - pmf->totals[i - 1], step);
    return step;
}

static size_t point_of(const struct grid *grid, size_t index)
{
    int64_t distance = grid->pmf->totals[index] - grid->pmf->totals[0];
    return (size_t)(grid->step == 1 ? distance : distance / grid->step);
}

static struct grid grid_of(const struct dado_pmf *pmf, int64_t step)
{
    int64_t span = dado_pmf_last(pmf) - pmf->totals[0];
    return (struct grid){pmf, step, (uint64_t)(step == 1 ? span : span / step) + 1};
}

static bool is_full(const struct grid *grid)
{
    return grid->length == grid->pmf->count;
}

/* The magnified chances of the points of a run: all but the negligible ones at the grid's ends. */
static double *lay_out(struct dado_work *work, const struct grid *grid, struct run *points)
{
    const double *chances = grid->pmf->chances;
    size_t first = 0;
    size_t last = grid->pmf->count - 1;
    while (first < last && chances[first] < DADO_NEGLIGIBLE)
        first++;
    while (last > first && chances[last] < DADO_NEGLIGIBLE)
        last--;
    *points = (struct run){point_of(grid, first), point_of(grid, last) - point_of(grid, first) + 1};
    double *laid = dado_work_calloc(work, points->count, sizeof *laid);
    for (size_t i = first; laid && i <= last; i++)
        laid[point_of(grid, i) - points->first] = chances[i] * DADO_MAGNIFIED;
    return laid;
}

static bool add_chances(struct dado_work *work, const struct grid *a, const struct grid *b,
                        double *sum)
{
    struct run left;
    struct run right;
    const double *laid[] = {lay_out(work, a, &left), lay_out(work, b, &right)};
    memset(sum, 0, (size_t)(a->length + b->length - 1) * sizeof *sum);
    sum += left.first + right.first;
    if (!laid[0] || !laid[1] ||
        !dado_convolve(work, laid[0], left.count, laid[1], right.count, sum))
        return false;
    dado_scale(sum, left.count + right.count - 1, 1 / DADO_MAGNIFIED / DADO_MAGNIFIED);
    return true;
}

/* The runs of points that are all possible. */
static struct run *runs_of(struct dado_work *work, const struct grid *grid, size_t *count)
{
    struct run *runs = dado_work_alloc(work, grid->pmf->count, sizeof *runs);
    *count = 0;
    for (size_t i = 0; runs && i < grid->pmf->count; i++) {
        size_t point = point_of(grid, i);
        if (*count == 0 || runs[*count - 1].first + runs[*count - 1].count != point)
            runs[(*count)++] = (struct run){point, 0};
        runs[*count - 1].count++;
    }
    return runs;
}

/*
 * Drops the impossible points of a sum. Its chances can't tell which those are, since a chance may
 * have underflowed; but each pair of runs makes a run, and `ends` has the longest from each point.
 */
static bool keep_possible(struct dado_work *work, const struct grid *a, const struct grid *b,
                          struct dado_pmf *sum)
{
    size_t a_count = 0;
    size_t b_count = 0;
    const struct run *a_runs = runs_of(work, a, &a_count);
    const struct run *b_runs = runs_of(work, b, &b_count);
    size_t length = sum->count;
    uint32_t *ends = dado_work_calloc(work, length, sizeof *ends);
    if (!a_runs || !b_runs || !ends || !dado_work_spend(work, (uint64_t)a_count * b_count + length))
        return false;

    for (const struct run *left = a_runs; left < a_runs + a_count; left++) {
        for (const struct run *right = b_runs; right < b_runs + b_count; right++) {
            size_t first = left->first + right->first;
            uint32_t end = (uint32_t)(first + left->count + right->count - 1);
            ends[first] = end > ends[first] ? end : ends[first];
        }
    }
    sum->count = 0;
    for (size_t point = 0, end = 0; point < length; point++) {
        end = ends[point] > end ? ends[point] : end;
        if (point < end)
            dado_pmf_push(sum, dado_whole(sum->totals[point]), sum->chances[point]);
    }
    return true;
}

static bool add_on_grid(struct dado_work *work, const struct grid *a, const struct grid *b,
                        struct dado_pmf *sum)
{
    if (!dado_pmf_start(work, a->length + b->length - 1, false, sum))
        return false;
    sum->count = (size_t)(a->length + b->length - 1);
    int64_t total = a->pmf->totals[0] + b->pmf->totals[0];
    for (size_t i = 0, count = sum->count; i < count; i++, total += a->step)
        sum->totals[i] = total;
    struct dado_mark mark = dado_work_mark(work);
    bool done = dado_pmf_check_bounds(work, sum) && add_chances(work, a, b, sum->chances) &&
                ((is_full(a) && is_full(b)) || keep_possible(work, a, b, sum));
    dado_work_release(work, mark);
    return done;
}

/* A grid that is mostly empty, like that of 1d6*1000000+1d6, costs more than trying every pair. */
static bool is_worth_a_grid(const struct grid *a, const struct grid *b)
{
    uint64_t pairs = (uint64_t)a->pmf->count * b->pmf->count;
    if (is_full(a) && is_full(b))
        return true;
    return a->length + b->length <= DADO_MAX_PARTIAL_TOTALS &&
           dado_convolve_cost((size_t)a->length, (size_t)b->length) <=
               pairs * (pairs > 50000 ? 30 : 12);
}

bool dado_pmf_add(struct dado_work *work, const struct dado_pmf *a, const struct dado_pmf *b,
                  struct dado_pmf *sum)
{
    bool are_whole = !a->denominators && !b->denominators;
    int64_t step = are_whole ? dado_gcd(step_of(a), step_of(b)) : 1;
    struct grid left = grid_of(a, step > 0 ? step : 1);
    struct grid right = grid_of(b, left.step);
    struct dado_pmf result;
    if (!(are_whole && is_worth_a_grid(&left, &right)
              ? add_on_grid(work, &left, &right, &result)
              : dado_pmf_of_pairs(work, a, (struct dado_operator){.kind = DADO_SUM}, b, &result)))
        return false;
    result.endless_below = a->endless_below || b->endless_below;
    result.endless_above = a->endless_above || b->endless_above;
    *sum = result;
    return true;
}

bool dado_are_too_many_totals(const struct dado_pmf *one, int64_t copies)
{
    return copies > 1 && !dado_pmf_is_endless(one) &&
           (uint64_t)copies * (one->count - 1) >= DADO_MAX_ITEMS;
}

/* Zeroes the chances below a floor at both ends, which a convolution then skips. */
static void trim_tails(struct dado_pmf *pmf, double floor)
{
    for (size_t i = 0; i < pmf->count && pmf->chances[i] < floor; i++)
        pmf->chances[i] = 0;
    for (size_t i = pmf->count; i > 0 && pmf->chances[i - 1] < floor; i--)
        pmf->chances[i - 1] = 0;
}

/* A doubling costs at least twice the one before, which tells early if the last is too much. */
static bool add_by_doubling(struct dado_work *work, const struct dado_pmf *one, int64_t copies,
                            double floor, struct dado_pmf *sum)
{
    if (dado_are_too_many_totals(one, copies))
        return dado_too_many_totals(work);
    int64_t bit = 1;
    while (2 * bit <= copies)
        bit *= 2;
    for (bit /= 2; bit > 0; bit /= 2) {
        uint64_t fuel = work->fuel;
        if (!dado_pmf_add(work, sum, sum, sum) ||
            !dado_foresee(work, (double)(fuel - work->fuel) * (double)(bit - 1)) ||
            ((copies & bit) && !dado_pmf_add(work, sum, one, sum)))
            return false;
        if (bit > 1 && sum->count > FEW_TOTALS)
            trim_tails(sum, floor);
    }
    return true;
}

/* Is it a fair die times a multiplier, plus a constant? */
static bool is_fair(const struct dado_pmf *pmf)
{
    for (size_t i = 1; i < pmf->count; i++)
        if (pmf->chances[i] != pmf->chances[0] ||
            pmf->totals[i] - pmf->totals[i - 1] != pmf->totals[1] - pmf->totals[0])
            return false;
    return true;
}

bool dado_pmf_of_copies(struct dado_work *work, struct dado_pmf one, int64_t copies, double floor,
                        struct dado_pmf *sum)
{
    *sum = one;
    if (copies <= 1)
        return copies == 1 || dado_pmf_of_constant(work, 0, sum);
    int64_t least = one.totals[0];
    if (least < -DADO_MAX_TOTAL / copies || dado_pmf_last(&one) > DADO_MAX_TOTAL / copies)
        return dado_too_large_a_total(work);
    if ((uint64_t)copies * (one.count - 1) >= DADO_MAX_PARTIAL_TOTALS)
        return dado_too_many_totals(work);

    bool is_coin = one.count == 2 && one.chances[0] > 0 && one.chances[1] > 0;
    if (!is_coin && !is_fair(&one))
        return add_by_doubling(work, &one, copies, floor, sum);
    if (!(is_coin ? dado_binomial(work, copies, one.chances[1], one.chances[0], sum)
                  : dado_fair_sum(work, copies, 0, (int64_t)one.count, sum)))
        return false;
    sum->endless_below = one.endless_below;
    sum->endless_above = one.endless_above;
    return dado_pmf_stretch(work, sum, one.count > 1 ? one.totals[1] - least : 1, copies * least);
}
