/*
 * The odds as the rest of dado sees them. A formula becomes a plan (plan.h), which is run
 * (execute.h); this file runs it as deep as is needed, tidies the result, and adds up chances.
 */
#include "core/odds/odds.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "core/base/bounds.h"
#include "core/odds/execute.h"
#include "core/odds/kernels/kernels.h"

/*
 * ---- Taking out the rounding errors ----
 *
 * A small roll has so few equally likely ways to fall that a computed chance tells exactly how many
 * of them it stands for. So 2d20kh1 gives 0.0025, and not 0.0025000000000000005.
 */

/* Errors in so small a roll are near 1e-15, and times this they are still far below a half. */
#define MOST_WAYS 0x1p42

static double ways_of_die(const struct dado_dice *dice)
{
    double sides = (double)dice->sides;
    if (dice->redraw == DADO_REROLL_UNTIL && dice->redraw_cap == 0)
        return sides - (double)dado_sides_that_pass(dice, dice->trigger);
    if (dice->redraw == DADO_REROLL_ONCE || dice->redraw == DADO_EXPLODE_ONCE)
        return sides * sides;
    return dice->redraw == DADO_NO_REDRAW ? sides : 0;
}

static double power_of(double base, int64_t times)
{
    return times <= 0 ? 1 : power_of(base * base, times / 2) * (times % 2 == 1 ? base : 1);
}

/* 0 if there are too many. Dice that may go unrolled count, as a multiple serves as well. */
static double ways_of(const struct dado_node *tree)
{
    const struct dado_node *first = tree->child;
    int64_t count = first ? first->notes.range.most.numerator : tree->dice.count;
    double ways = tree->kind != DADO_UNTIL && !dado_is_loop(tree->kind);
    if (dado_is_dice(tree)) {
        struct dado_dice die = dado_dice_given(
            &tree->dice, 1, first ? first->next->notes.range.most.numerator : tree->dice.sides);
        ways = !first || dado_is_constant(first->next) ? power_of(ways_of_die(&die), count) : 0;
    } else if (first && tree->kind == DADO_REPEAT) {
        ways = power_of(ways_of(first->next), count);
    }
    for (int64_t i = 0; tree->kind == DADO_DRAW && i < dado_least(count, tree->dice.sides); i++)
        ways *= (double)(tree->dice.sides - i);
    for (const struct dado_node *child = first; child && ways > 0 && ways <= MOST_WAYS;
         child = tree->kind == DADO_REPEAT ? NULL : child->next)
        ways *= ways_of(child);
    return ways >= 1 && ways <= MOST_WAYS ? ways : 0;
}

/* How many of the ways a chance stands for. A double as large as 2^52 has no fraction. */
static double ways_in(double chance, double ways)
{
    return (chance * ways + 0x1p52) - 0x1p52;
}

/* Rounds chances to whole numbers of ways; or, with ways of 0, just holds them to at most 1. */
static void tidy_chances(double *chances, size_t count, double ways)
{
    for (size_t i = 0; ways > 0 && i < count; i++)
        chances[i] = ways_in(chances[i], ways) / ways;
    for (size_t i = 0; ways == 0 && i < count; i++)
        chances[i] = chances[i] < 1 ? chances[i] : 1;
}

struct moments {
    double mean, variance;
};

/* Twice the mean and twelve times the variance are whole, so their sums are exact. */
static struct moments moments_of_linear(const struct dado_linear *linear)
{
    double twice_mean = 2 * (double)linear->constant;
    double twelve_variance = 0;
    for (size_t i = 0; i < linear->term_count; i++) {
        const struct dado_dice *dice = linear->terms[i].dice;
        double factor = (double)linear->terms[i].factor;
        twice_mean +=
            factor * (double)(dice->count * (dado_lowest_face(dice) + dado_highest_face(dice)));
        twelve_variance +=
            factor * factor * (double)dice->count * (double)(dice->sides * dice->sides - 1);
    }
    return (struct moments){twice_mean / 2, twelve_variance / 12};
}

static struct moments moments_of_count(const struct dado_dice *dice)
{
    double sides = (double)dice->sides;
    double passing = (double)dado_sides_that_pass(dice, dice->success);
    double successes = (double)dice->count * passing;
    return (struct moments){successes / sides, successes * (sides - passing) / (sides * sides)};
}

/* Measured from the likeliest total, even the variance of 1000d6kh1, about 1e-79, is accurate. */
static struct moments moments_of_pmf(const struct dado_pmf *pmf, double ways)
{
    int64_t origin = pmf->totals[dado_pmf_mode(pmf)];
    double whole = 0;
    double first = 0;
    double second = 0;
    for (size_t i = 0; i < pmf->count; i++) {
        double distance = (double)(pmf->totals[i] - origin);
        double weight = ways > 0 ? ways_in(pmf->chances[i], ways) : pmf->chances[i];
        whole += weight;
        first += weight * distance;
        second += weight * distance * distance;
    }
    struct moments moments = {((double)origin * whole + first) / whole,
                              (second * whole - first * first) / (whole * whole)};

    /* Where gains and losses cancel, as in 1d6!-1d6!, what is left is rounding error. */
    bool has_both_signs = pmf->totals[0] < 0 && dado_pmf_last(pmf) > 0;
    if (has_both_signs && fabs(moments.mean) < 1e-13 * sqrt(moments.variance) &&
        moments.variance > 1e-6)
        moments.mean = 0;
    return moments;
}

/* By formula, where there is a simple one. */
static struct moments moments_of(const struct dado_node *tree, const struct dado_pmf *pmf,
                                 double ways)
{
    const struct dado_dice *dice = &tree->dice;
    if (tree->kind == DADO_DICE && dado_term_is_standard(dice) && dice->redraw == DADO_NO_REDRAW &&
        !dado_clamps(dice) && dice->keep.selection == DADO_KEEP_ALL &&
        dice->success.comparison != DADO_NO_TEST)
        return moments_of_count(dice);
    return tree->notes.is_linear ? moments_of_linear(&tree->notes.linear)
                                 : moments_of_pmf(pmf, ways);
}

static struct dado_odds figures_of(const struct dado_node *tree, size_t field,
                                   const struct dado_pmf *pmf)
{
    double ways = ways_of(tree);
    struct moments moments = moments_of(tree, pmf, ways);
    return (struct dado_odds){pmf->totals,
                              pmf->chances,
                              pmf->count,
                              pmf->endless_below,
                              pmf->endless_above,
                              .mean = moments.mean,
                              moments.variance,
                              field,
                              ways};
}

/* ---- Running a plan ---- */

/* The most that is cut from each endless side. */
#define MOST_TRUNCATED 1e-15

/* A plan that is run deeper and deeper, until what it leaves out is of no account. */
struct descent {
    struct dado_plan plan;
    struct dado_mark mark;
    int level; /* of the next run */
    struct dado_tails tails;
    struct dado_pmf pmf;
};

static bool begin(struct dado_work *work, const struct dado_node *tree, uint64_t fields,
                  const struct dado_node *watched, struct descent *descent)
{
    bool done = dado_plan_of(work, tree, fields, watched, &descent->plan);
    descent->mark = dado_work_mark(work);
    descent->level = DADO_USUAL_TAILS;
    return done;
}

/* An until has found nothing that passes, but that may lie in the turns that a loop has dropped. */
static bool is_too_shallow(const struct dado_tails *tails)
{
    return tails->left_in_loop > 0 && fmin(tails->least_condition, tails->least_watched) == 0;
}

static bool run_deeper(struct descent *descent)
{
    dado_work_release(descent->plan.work, descent->mark);
    descent->tails = dado_tails_at(descent->level++, false);
    bool done = dado_execute(&descent->plan, &descent->tails, &descent->pmf);
    if (!is_too_shallow(&descent->tails) || descent->level > DADO_DEEPEST_TAILS)
        return done;
    return dado_work_withdraw(descent->plan.work) && run_deeper(descent);
}

/* Settles whether each side of the latest result has an end. */
static bool settle_ends(struct descent *descent)
{
    if (!descent->tails.has_guessed || !dado_pmf_is_endless(&descent->pmf))
        return true;
    struct dado_mark mark = dado_work_mark(descent->plan.work);
    struct dado_tails nearer_tails = dado_tails_at(descent->level - 1, true);
    struct dado_pmf nearer;
    if (dado_execute(&descent->plan, &nearer_tails, &nearer))
        dado_confirm_endless(&descent->tails, &descent->pmf, &nearer_tails, &nearer);
    else if (!is_too_shallow(&nearer_tails) || !dado_work_withdraw(descent->plan.work))
        return false;
    dado_work_release(descent->plan.work, mark);
    return true;
}

static void cut_endless_sides(struct dado_odds *odds)
{
    double below = 0;
    while (odds->endless_below && below + odds->chances[0] <= MOST_TRUNCATED) {
        below += *odds->chances++;
        odds->totals++;
        odds->count--;
    }
    double above = 0;
    while (odds->endless_above && above + odds->chances[odds->count - 1] <= MOST_TRUNCATED)
        above += odds->chances[--odds->count];

    /* Where the last total is a likely one, nothing was cut but what lay beyond the tail. */
    double tail = dado_tails_at(DADO_USUAL_TAILS, false).tail;
    below = odds->endless_below && below == 0 ? tail : below;
    above = odds->endless_above && above == 0 ? tail : above;
    odds->truncated = below + above;
    odds->truncated_above = above;
}

/* The rounding errors of many explosions' chances would show in 1d6!*0, as 0.9999999999999998. */
static bool publish(struct dado_work *work, const struct dado_node *tree, struct dado_pmf *pmf,
                    struct dado_odds *odds)
{
    if (!dado_pmf_is_endless(pmf) && odds->ways == 0 && !tree->notes.is_linear)
        dado_pmf_normalize(pmf);
    tidy_chances(pmf->chances, pmf->count, odds->ways);
    cut_endless_sides(odds);
    return odds->count <= DADO_MAX_ITEMS || dado_too_many_totals(work);
}

/* The variance of floor(1d6!/200) lies wholly in a tail that would usually be left out. */
static bool odds_from_level(struct dado_work *work, const struct dado_node *tree, size_t field,
                            int level, struct dado_odds *odds)
{
    struct descent descent;
    const struct dado_pmf *pmf = &descent.pmf;
    bool done = begin(work, tree, UINT64_C(1) << field, NULL, &descent);
    descent.level = level;
    while (done && run_deeper(&descent) && settle_ends(&descent)) {
        *odds = figures_of(tree, field, pmf);
        odds->is_rough = level == DADO_ROUGH_TAILS;
        double span = (double)(dado_pmf_last(pmf) - pmf->totals[0] + 1);
        if (odds->is_rough ||
            dado_is_deep_enough(&descent.tails,
                                dado_pmf_is_endless(pmf) ? odds->variance / (span * span) : 1))
            return publish(work, tree, &descent.pmf, odds);
    }
    return false;
}

bool dado_field_odds_of(struct dado_work *work, const struct dado_node *tree, size_t field,
                        struct dado_odds *odds)
{
    return odds_from_level(work, tree, field, DADO_USUAL_TAILS, odds);
}

bool dado_odds_of(struct dado_work *work, const struct dado_node *tree, struct dado_odds *odds)
{
    return dado_field_odds_of(work, tree, 0, odds);
}

bool dado_rough_odds_of(struct dado_work *work, const struct dado_node *tree,
                        struct dado_odds *odds)
{
    struct dado_mark mark = dado_work_mark(work);
    if (dado_odds_of(work, tree, odds))
        return true;
    if (!tree->notes.explodes || work->problem.code != DADO_LIMIT || !dado_work_withdraw(work))
        return false;
    dado_work_release(work, mark);
    return odds_from_level(work, tree, 0, DADO_ROUGH_TAILS, odds);
}

/* Drops the records that are too rare for all of them together to matter. Gives their chance. */
static double cut_rare_records(struct dado_pmf *rows)
{
    size_t width = rows->width;
    double truncated = 0;
    size_t count = rows->count;
    rows->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (rows->chances[i] < 1e-13 / (double)count) {
            truncated += rows->chances[i];
            continue;
        }
        memmove(rows->totals + rows->count * width, rows->totals + i * width,
                width * sizeof *rows->totals);
        rows->chances[rows->count++] = rows->chances[i];
    }
    return truncated;
}

bool dado_joint_odds_of(struct dado_work *work, const struct dado_node *tree,
                        struct dado_joint_odds *odds)
{
    const struct dado_notes *notes = &tree->notes;
    size_t width = notes->field_count;
    assert(notes->type == DADO_TYPE_RECORD && width <= 64);
    struct descent descent;
    struct dado_pmf *rows = &descent.pmf;
    if (!begin(work, tree, UINT64_MAX >> (64 - width), NULL, &descent))
        return false;
    do {
        if (!run_deeper(&descent))
            return false;
    } while (!dado_is_deep_enough(&descent.tails, 1));

    bool is_endless = false;
    for (size_t i = 0; i < width && (notes->explodes || descent.tails.left_in_loop > 0); i++)
        is_endless |= notes->fields[i].range.least.numerator == -DADO_ENDLESS ||
                      notes->fields[i].range.most.numerator == DADO_ENDLESS;
    double ways = ways_of(tree);
    if (ways == 0)
        dado_pmf_normalize(rows);
    double truncated = is_endless ? cut_rare_records(rows) + descent.tails.left_in_loop : 0;
    if (rows->count > DADO_MAX_ITEMS)
        return dado_too_many_totals(work);
    tidy_chances(rows->chances, rows->count, ways);
    bool done = dado_sort_rows(work, rows);
    *odds = (struct dado_joint_odds){rows->totals, rows->chances, rows->count, width, truncated};
    return done;
}

bool dado_field_odds_from(struct dado_work *work, const struct dado_node *tree,
                          const struct dado_joint_odds *joint, size_t field, struct dado_odds *odds)
{
    if (joint->count == 0 || joint->truncated > 0 || tree->notes.explodes)
        return dado_field_odds_of(work, tree, field, odds);
    struct dado_states totals = dado_states_start(work, 1);
    struct dado_pmf pmf;
    for (size_t i = 0; i < joint->count; i++)
        if (!dado_states_add(&totals, joint->values + i * joint->width + field, joint->chances[i]))
            return false;
    if (!dado_states_finish(&totals, &pmf))
        return false;
    *odds = figures_of(tree, field, &pmf);
    return publish(work, tree, &pmf, odds);
}

bool dado_release_all_but_odds(struct dado_work *work, struct dado_mark mark, double least_chance,
                               struct dado_odds *odds)
{
    struct dado_pmf kept;
    if (!dado_pmf_start(work, odds->count, false, &kept))
        return false;
    for (size_t i = 0; i < odds->count; i++)
        if (i == 0 || i + 1 == odds->count || odds->chances[i] >= least_chance)
            dado_pmf_append(&kept, odds->totals[i], odds->chances[i]);
    bool done = dado_release_all_but(work, mark, &kept);
    odds->totals = kept.totals;
    odds->chances = kept.chances;
    odds->count = kept.count;
    return done;
}

bool dado_least_chance_to_end(struct dado_work *work, const struct dado_node *tree,
                              const struct dado_node *until, double *chance)
{
    struct descent descent = {.tails.least_watched = 1};
    bool done = begin(work, tree, 1, until, &descent) && run_deeper(&descent);
    *chance = descent.tails.least_watched;
    return done;
}

/* Each half is summed from its own end, so that small chances are not lost in large ones. */
const double *dado_odds_at_least(struct dado_work *work, const struct dado_odds *odds)
{
    double *at_least = dado_work_alloc(work, odds->count, sizeof *at_least);
    if (!at_least || !dado_work_spend(work, 5 * (uint64_t)odds->count))
        return NULL;

    size_t upper = odds->count;
    double above = odds->truncated_above;
    while (upper > 0 && above + odds->chances[upper - 1] <= 0.5) {
        above += odds->chances[--upper];
        at_least[upper] = above;
    }
    double below = odds->truncated - odds->truncated_above;
    for (size_t i = 0; i < upper; i++) {
        at_least[i] = fmax(1 - below, 0.5);
        below += odds->chances[i];
    }
    tidy_chances(at_least, odds->count, odds->ways);
    return at_least;
}

int64_t dado_odds_median(const struct dado_odds *odds, const double *at_least)
{
    /* Many rolls split into exact halves, and rounding must not decide between the two sides. */
    double half = odds->ways > 0 ? 0.5 : 0.5 + 1e-11;
    size_t median = 0;
    while (median + 1 < odds->count && at_least[median + 1] > half)
        median++;
    return odds->totals[median];
}

static double sum_between(const int64_t *totals, const double *chances, size_t count,
                          struct dado_goal goal)
{
    double sum = 0;
    for (size_t i = count; i-- > 0;)
        sum += totals[i] >= goal.least && totals[i] <= goal.most ? chances[i] : 0;
    return sum;
}

static bool chance_in_tail(struct dado_work *work, const struct dado_node *tree, size_t field,
                           struct dado_goal goal, double *chance)
{
    struct dado_mark mark = dado_work_mark(work);
    struct descent descent;
    bool done = begin(work, tree, UINT64_C(1) << field, NULL, &descent);
    while (done && (done = run_deeper(&descent))) {
        *chance = sum_between(descent.pmf.totals, descent.pmf.chances, descent.pmf.count, goal);
        if (dado_is_deep_enough(&descent.tails, *chance))
            break;
    }
    dado_work_release(work, mark);
    return done;
}

bool dado_chance_between(struct dado_work *work, const struct dado_node *tree,
                         const struct dado_odds *odds, const double *at_least,
                         struct dado_goal goal, double *chance)
{
    int64_t last = odds->totals[odds->count - 1];
    *chance = 0;
    if (goal.least > goal.most)
        return true;
    if ((odds->endless_above && goal.least > last) ||
        (odds->endless_below && goal.most < odds->totals[0]))
        return chance_in_tail(work, tree, odds->field, goal, chance);

    size_t first = 0;
    while (first < odds->count && odds->totals[first] < goal.least)
        first++;
    if (goal.most >= last) {
        *chance = first < odds->count ? at_least[first] : 0;
        return true;
    }
    *chance = sum_between(odds->totals, odds->chances, odds->count, goal) +
              (goal.least < odds->totals[0] ? odds->truncated - odds->truncated_above : 0);
    tidy_chances(chance, 1, odds->ways);
    return true;
}
