/*
 * The kernels: fast ways to the odds of numbers that are independent of each other. They know
 * nothing of plans. Each file calls only those that stand before it here.
 */
#ifndef DADO_ODDS_KERNELS_KERNELS_H
#define DADO_ODDS_KERNELS_KERNELS_H

#include "core/odds/kernels/states.h"
#include "core/syntax/tree.h"

/* ---- arithmetic.c: products, quotients and the like, in exact fractions ---- */

/*
 * What to do with two numbers, as for dado_operate_with(). A rounding that follows applies at once:
 * floor(1d1000/1d1000) has a thousand totals, but would pass through 600,000 fractions.
 */
struct dado_operator {
    enum dado_node_kind kind;
    bool inverse;
    enum dado_node_kind then; /* nothing, unless it is a rounding */
};

/* Tries every pair of totals, and sets no endless side. */
bool dado_pmf_of_pairs(struct dado_work *work, const struct dado_pmf *a, struct dado_operator how,
                       const struct dado_pmf *b, struct dado_pmf *result);

/* These leave the result in their first pmf, and may use up the second. */
bool dado_pmf_multiply(struct dado_work *work, struct dado_pmf *a, struct dado_operator how,
                       struct dado_pmf *b);
bool dado_pmf_round(struct dado_work *work, struct dado_pmf *pmf, int64_t divisor,
                    enum dado_node_kind rounding);
bool dado_pmf_abs(struct dado_work *work, struct dado_pmf *pmf);
bool dado_pmf_extreme(struct dado_work *work, struct dado_pmf *a, bool is_least,
                      struct dado_pmf *b);
bool dado_pmf_compare(struct dado_work *work, struct dado_pmf *a, enum dado_relation relation,
                      const struct dado_pmf *b);

/* The totals of both, with a's chances times a weight. Either may be empty; `both` may be one. */
bool dado_pmf_merge(struct dado_work *work, const struct dado_pmf *a, double weight,
                    const struct dado_pmf *b, struct dado_pmf *both);

/* ---- recurrence.c: sums that follow a total at a time, with no convolution ---- */

/* The sum of one or more fair dice whose faces count up from `lowest`. */
bool dado_fair_sum(struct dado_work *work, int64_t dice, int64_t lowest, int64_t sides,
                   struct dado_pmf *sum);

/* The successes in so many tries, at odds of `success` to `failure`. Either may be 0. */
bool dado_binomial(struct dado_work *work, int64_t tries, double success, double failure,
                   struct dado_pmf *successes);

/*
 * What explosions add to so many dice. A die goes on by one of `steps` or stops, in proportion to
 * the weights there and to `stop`. The steps are consecutive and positive.
 */
bool dado_explosions(struct dado_work *work, int64_t dice, const struct dado_pmf *steps,
                     double stop, struct dado_depth depth, struct dado_pmf *added);

/* ---- sum.c: sums. The result may be one of the arguments ---- */

/* Neither pmf is empty, but the chances of each may add up to less than 1. */
bool dado_pmf_add(struct dado_work *work, const struct dado_pmf *a, const struct dado_pmf *b,
                  struct dado_pmf *sum);

/* So many rolls with whole totals. Chances below the floor may be dropped on the way. */
bool dado_pmf_of_copies(struct dado_work *work, struct dado_pmf one, int64_t copies, double floor,
                        struct dado_pmf *sum);

/* Whether so many rolls have more totals than an answer. Finding those would take too long. */
bool dado_are_too_many_totals(const struct dado_pmf *one, int64_t copies);

/* ---- rows.c: sums of several values at once. Of one, these are the sums above ---- */

/* `ceilings` is NULL, or has for each column the most that need be told apart. */
bool dado_rows_add(struct dado_work *work, const int64_t *ceilings, const struct dado_pmf *a,
                   const struct dado_pmf *b, struct dado_pmf *sum);
bool dado_rows_of_copies(struct dado_work *work, const int64_t *ceilings, struct dado_pmf one,
                         int64_t copies, double floor, struct dado_pmf *sum);

/* A rolled number of copies, which is never negative. */
bool dado_pmf_of_rolled_copies(struct dado_work *work, struct dado_pmf one,
                               const struct dado_pmf *copies, double floor, struct dado_pmf *sum);

/* ---- keep.c: the sum of the best few of a fixed number of like dice, or the nth ---- */

struct dado_like_dice {
    /*
     * One die's faces, from the first to be dropped to the first to be kept. The totals are what
     * they score: these rise, fall, or are 0, 1, 0. The chances are weights in any unit.
     */
    struct dado_pmf ranking;
    int64_t dice, kept;
    int64_t skipped; /* so many of the very best go first; only where one is kept and is there */
    int64_t ceiling; /* higher sums may be left out; 0 for none */
};

bool dado_sum_of_best(struct dado_work *work, const struct dado_like_dice *pool,
                      struct dado_pmf *sum);

/* ---- list.c: the best few of several unlike parts, as in {1d8,1d6}kh1 ---- */

/* Uses up the members. */
bool dado_pmf_of_list(struct dado_work *work, struct dado_pmf *members, size_t count,
                      struct dado_keep keep, struct dado_pmf *sum);

/* ---- modifiers.c: what a term's modifiers make of its dice ---- */

/* Standard or Fudge dice, with no cap and no failures: only these have a kernel for their total. */
static inline bool dado_term_is_standard(const struct dado_dice *dice)
{
    return !dice->own && dice->redraw_cap == 0 && dice->failure.comparison == DADO_NO_TEST;
}

bool dado_pmf_of_term(struct dado_work *work, const struct dado_dice *dice, struct dado_depth depth,
                      struct dado_pmf *pmf);

enum { DADO_SORTS = 3 };

/* Dice of up to three sorts, and the ways in which chance decides how many there are of each. */
struct dado_handful {
    struct dado_pmf sorts[DADO_SORTS]; /* a die of each; empty if there is none */
    struct dado_way {
        int64_t counts[DADO_SORTS];
        double chance;
    } * ways;
    size_t way_count;
    bool is_cut; /* the ways have no end, and the rarest are left out */
};

/* Gives computed dice their count and sides. Where those would be a fault, there are no dice. */
bool dado_dice_as_computed(struct dado_work *work, int64_t count, int64_t sides,
                           struct dado_dice *dice);

/* Gives a cleared handful so many dice of its first sort. */
bool dado_handful_of_alike(struct dado_work *work, int64_t count, struct dado_handful *handful);

/* Fills a cleared one, before any keep or drop. The depth's horizon is a number of explosions here,
 * but for `!!`. */
bool dado_handful_of(struct dado_work *work, const struct dado_dice *dice, struct dado_depth depth,
                     struct dado_handful *handful);

/* The different faces of a die, each with the number of sides that show it for a weight. */
bool dado_count_sides(struct dado_work *work, const struct dado_dice *dice, struct dado_pmf *faces);

#endif
