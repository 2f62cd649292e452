/* Making a probability mass function, and the changes that keep or reverse its order. */
#include "core/odds/kernels/pmf.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/bounds.h"

enum { PMF_COST = 40, TOTAL_COST = 5 };

bool dado_too_many_totals(struct dado_work *work)
{
    return dado_work_fail(work, DADO_LIMIT,
                          "This roll has too many possible totals: the limit is %d. "
                          "Ask for fewer dice or fewer sides.",
                          DADO_MAX_ITEMS);
}

bool dado_too_large_a_total(struct dado_work *work)
{
    return dado_work_fail(work, DADO_LIMIT,
                          "A total or a fraction in this roll can grow too large to be exact: "
                          "the limit is 2^53. Use smaller numbers.");
}

bool dado_pmf_start(struct dado_work *work, uint64_t capacity, bool has_fractions,
                    struct dado_pmf *pmf)
{
    *pmf = (struct dado_pmf){.width = 1};
    if (capacity > DADO_MAX_PARTIAL_TOTALS)
        dado_too_many_totals(work);
    else if (dado_work_spend(work, PMF_COST + TOTAL_COST * capacity))
        pmf->totals = dado_work_alloc(work, 2 + has_fractions, (size_t)capacity * sizeof(int64_t));
    if (!pmf->totals)
        return false;
    pmf->chances = (void *)(pmf->totals + capacity);
    pmf->denominators = has_fractions ? pmf->totals + 2 * capacity : NULL;
    return true;
}

bool dado_pmf_of_range(struct dado_work *work, int64_t least, uint64_t count, struct dado_pmf *pmf)
{
    if (!dado_pmf_start(work, count, false, pmf))
        return false;
    for (size_t i = 0; i < count; i++)
        pmf->totals[i] = least + (int64_t)i;
    pmf->count = (size_t)count;
    return true;
}

bool dado_pmf_of_constant(struct dado_work *work, int64_t total, struct dado_pmf *pmf)
{
    if (!dado_pmf_of_range(work, total, 1, pmf))
        return false;
    pmf->chances[0] = 1;
    return true;
}

bool dado_pmf_detach(struct dado_work *work, void *allocate(struct dado_work *, size_t, size_t),
                     struct dado_pmf *pmf)
{
    if (pmf->count == 0)
        return true;
    size_t bytes = pmf->count * sizeof(int64_t);
    size_t columns = 1 + pmf->width + (pmf->denominators != NULL);
    char *room = allocate(work, columns, bytes);
    if (!room || !dado_work_spend(work, PMF_COST + columns * pmf->count))
        return false;
    pmf->chances = memcpy(room, pmf->chances, bytes);
    pmf->totals = memcpy(room + bytes, pmf->totals, pmf->width * bytes);
    if (pmf->denominators)
        pmf->denominators = memcpy(room + 2 * bytes, pmf->denominators, bytes);
    return true;
}

bool dado_release_all_but(struct dado_work *work, struct dado_mark mark, struct dado_pmf *pmf)
{
    if (!dado_pmf_detach(work, dado_work_alloc_loose, pmf))
        return false;
    void *room = pmf->chances;
    dado_work_release(work, mark);
    bool done = dado_pmf_detach(work, dado_work_alloc, pmf);
    dado_work_free_loose(work, room);
    return done;
}

struct dado_pmf dado_pmf_slice(const struct dado_pmf *pmf, size_t start, size_t end)
{
    return (struct dado_pmf){pmf->totals + start, pmf->chances + start, end - start, 1,
                             .denominators = pmf->denominators ? pmf->denominators + start : NULL};
}

size_t dado_pmf_mode(const struct dado_pmf *pmf)
{
    size_t mode = 0;
    for (size_t i = 1; i < pmf->count; i++)
        mode = pmf->chances[i] > pmf->chances[mode] ? i : mode;
    return mode;
}

double dado_pmf_normalize(struct dado_pmf *pmf)
{
    double whole = 0;
    for (size_t i = 0; i < pmf->count; i++)
        whole += pmf->chances[i];
    for (size_t i = 0; i < pmf->count; i++)
        pmf->chances[i] /= whole;
    return whole;
}

static void swap(int64_t *values, size_t i, size_t j)
{
    int64_t value = values[i];
    values[i] = values[j];
    values[j] = value;
}

void dado_pmf_reverse(struct dado_pmf *pmf)
{
    for (size_t low = 0; low < pmf->count / 2; low++) {
        size_t high = pmf->count - 1 - low;
        double chance = pmf->chances[low];
        pmf->chances[low] = pmf->chances[high];
        pmf->chances[high] = chance;
        swap(pmf->totals, low, high);
        if (pmf->denominators)
            swap(pmf->denominators, low, high);
    }
}

void dado_pmf_negate(struct dado_pmf *pmf)
{
    dado_pmf_reverse(pmf);
    for (size_t i = 0; i < pmf->count; i++)
        pmf->totals[i] = -pmf->totals[i];

    bool was_endless_below = pmf->endless_below;
    pmf->endless_below = pmf->endless_above;
    pmf->endless_above = was_endless_below;
}

bool dado_pmf_check_bounds(struct dado_work *work, const struct dado_pmf *pmf)
{
    return (pmf->totals[0] >= -DADO_MAX_TOTAL && dado_pmf_last(pmf) <= DADO_MAX_TOTAL) ||
           dado_too_large_a_total(work);
}

static bool stays_in_bounds(int64_t total, int64_t multiplier, int64_t addend)
{
    return (multiplier == 1 || llabs(total) <= DADO_MAX_TOTAL / multiplier) &&
           llabs(total * multiplier + addend) <= DADO_MAX_TOTAL;
}

bool dado_pmf_stretch(struct dado_work *work, struct dado_pmf *pmf, int64_t multiplier,
                      int64_t addend)
{
    if (!stays_in_bounds(pmf->totals[0], multiplier, addend) ||
        !stays_in_bounds(dado_pmf_last(pmf), multiplier, addend))
        return dado_too_large_a_total(work);
    if (!dado_work_spend(work, pmf->count))
        return false;
    for (size_t i = 0, count = pmf->count; i < count; i++)
        pmf->totals[i] = pmf->totals[i] * multiplier + addend;
    return true;
}

bool dado_foresee(struct dado_work *work, double cost)
{
    return cost <= (double)work->fuel || dado_work_run_dry(work);
}

/*
 * The first turns fill the memo, and say little about the rest. So at each power of two the latest
 * half of them is the sample, if it is long or dear enough to tell; and even then it is taken at a
 * quarter of its cost.
 */
bool dado_keep_pace(struct dado_work *work, size_t turn, size_t turns, uint64_t *fuel)
{
    enum { LONG_SAMPLE = 256, DEAR_SAMPLE = 20000000 };
    if ((turn & (turn - 1)) != 0)
        return true;
    double sample = turn > 1 ? (double)(*fuel - work->fuel) : 0;
    *fuel = work->fuel;
    return (turn < LONG_SAMPLE && sample < DEAR_SAMPLE) ||
           dado_foresee(work, sample * (double)(turns - turn) / (2 * (double)turn));
}

/* Multiples of the golden ratio spread the most evenly. */
size_t dado_stride_for(size_t turns)
{
    size_t stride = turns <= 8 ? 1 : (size_t)((double)turns * 0.618);
    while (stride > 1 && dado_gcd((int64_t)stride, (int64_t)turns) != 1)
        stride++;
    return stride;
}
