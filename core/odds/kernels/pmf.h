/*
 * A probability mass function (pmf): the totals that a part of a formula can have, each with its
 * chance. It is what a run and the kernels hand to each other.
 */
#ifndef DADO_ODDS_KERNELS_PMF_H
#define DADO_ODDS_KERNELS_PMF_H

#include "core/base/fraction.h"
#include "core/base/work.h"

/* Leaving out chances below this changes none above 1e-300 by as much as 1e-9 of itself. */
#define DADO_NEGLIGIBLE 1e-315

/*
 * Some processors take a hundred times as long over a number below 1e-308. Chances that are
 * multiplied by this first, which is exact, stay clear of those even in a product of two.
 */
#define DADO_MAGNIFIED 0x1p500

/* A total is listed because it is possible, whatever has become of its chance. */
struct dado_pmf {
    int64_t *totals; /* rising; or, of several values at once, a row for each chance, in no order */
    double *chances;
    size_t count, width;
    int64_t *denominators; /* of the totals; NULL if all are whole */
    bool endless_below, endless_above;
};

/* How far explosions are followed. */
struct dado_depth {
    double tail;    /* until what is left out is this unlikely, */
    double horizon; /* and then for as long as it takes them to add this much more */
};

/* An empty pmf with room for so many totals. Pays for filling it. */
bool dado_pmf_start(struct dado_work *work, uint64_t capacity, bool has_fractions,
                    struct dado_pmf *pmf);

/* A pmf of consecutive totals, whose chances are yet to be written. */
bool dado_pmf_of_range(struct dado_work *work, int64_t least, uint64_t count, struct dado_pmf *pmf);

bool dado_pmf_of_constant(struct dado_work *work, int64_t total, struct dado_pmf *pmf);

/* Gives the pmf memory of its own, from dado_work_alloc() or its like. */
bool dado_pmf_detach(struct dado_work *work, void *allocate(struct dado_work *, size_t, size_t),
                     struct dado_pmf *pmf);

/* Frees all since the mark but the pmf. */
bool dado_release_all_but(struct dado_work *work, struct dado_mark mark, struct dado_pmf *pmf);

/* A view of some of the totals. */
struct dado_pmf dado_pmf_slice(const struct dado_pmf *pmf, size_t start, size_t end);

/* The place of the likeliest total. */
size_t dado_pmf_mode(const struct dado_pmf *pmf);

/* Turns weights into chances, and gives their sum. */
double dado_pmf_normalize(struct dado_pmf *pmf);

void dado_pmf_reverse(struct dado_pmf *pmf);
void dado_pmf_negate(struct dado_pmf *pmf);

/* Gives whole totals a positive multiplier, and then an addend. */
bool dado_pmf_stretch(struct dado_work *work, struct dado_pmf *pmf, int64_t multiplier,
                      int64_t addend);

/* Fails with DADO_LIMIT if a whole total passes DADO_MAX_TOTAL. */
bool dado_pmf_check_bounds(struct dado_work *work, const struct dado_pmf *pmf);

/* Each records its DADO_LIMIT, and is always false. */
bool dado_too_many_totals(struct dado_work *work);
bool dado_too_large_a_total(struct dado_work *work);

/* Fails as paying would, but pays nothing: to refuse long work early. */
bool dado_foresee(struct dado_work *work, double cost);

/* The same by what a loop's latest turns have cost. Call it before each, and leave `fuel` to it. */
bool dado_keep_pace(struct dado_work *work, size_t turn, size_t turns, uint64_t *fuel);

/* Turns in steps of this, modulo their number, are all taken, and the first few are a fair sample.
 */
size_t dado_stride_for(size_t turns);

/* Adds a whole total at the end, or adds to its chance if it is the last already. */
static inline void dado_pmf_append(struct dado_pmf *pmf, int64_t total, double chance)
{
    if (pmf->count > 0 && pmf->totals[pmf->count - 1] == total) {
        pmf->chances[pmf->count - 1] += chance;
    } else {
        pmf->totals[pmf->count] = total;
        pmf->chances[pmf->count++] = chance;
    }
}

/* Adds a new total at the end. */
static inline void dado_pmf_push(struct dado_pmf *pmf, struct dado_fraction total, double chance)
{
    if (pmf->denominators)
        pmf->denominators[pmf->count] = total.denominator;
    pmf->totals[pmf->count] = total.numerator;
    pmf->chances[pmf->count++] = chance;
}

static inline struct dado_fraction dado_pmf_total(const struct dado_pmf *pmf, size_t index)
{
    return (struct dado_fraction){pmf->totals[index],
                                  pmf->denominators ? pmf->denominators[index] : 1};
}

static inline int64_t dado_pmf_last(const struct dado_pmf *pmf)
{
    return pmf->totals[pmf->count - 1];
}

static inline bool dado_pmf_is_endless(const struct dado_pmf *pmf)
{
    return pmf->endless_below || pmf->endless_above;
}

static inline bool dado_pmf_is_number(const struct dado_pmf *pmf)
{
    return pmf->count == 1 && pmf->width == 1 && !pmf->denominators && !dado_pmf_is_endless(pmf);
}

static inline bool dado_pmf_is_gapless(const struct dado_pmf *pmf)
{
    return dado_pmf_last(pmf) - pmf->totals[0] == (int64_t)pmf->count - 1;
}

#endif
