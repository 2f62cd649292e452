/*
 * The sum of the best few of a fixed number of like dice, by order statistics.
 *
 * Suppose that the worst kept die shows the face t, and that j dice beat it. The sum is then
 * kept * t, plus the excess over t of j independent dice that are known to be better. With E for
 * the polynomial of one die's excess, and c[j] for the chance of the supposition, face t gives
 *
 *     c[0] + E (c[1] + E (c[2] + ...))
 *
 * Where the better faces are equally likely, multiplying by E takes a step for each coefficient.
 * So k kept dice of s sides take about s^2 k^2 / 4 steps, however many are dropped. The nth die
 * alone is the worst of the best n, so its chance of showing t is the sum of all c[j].
 */
#include "core/odds/kernels/kernels.h"

#include <assert.h>
#include <string.h>

#include "core/odds/kernels/dense.h"
#include "core/odds/kernels/wide.h"

enum { FACE_COST = 40, DIE_COST = 5, KEPT_COST = 30 };

/* Take one face. A die beats it, shows it or loses to it, in proportion to three weights. */
struct standing {
    double better, equal, worse;
};

/* Coefficients by the power that they belong to. Only those from low to high are meant. */
struct polynomial {
    double *at;
    int64_t low, high;
};

/* Scores count from the least one here, and sums from `kept` times that. */
struct keeper {
    struct dado_work *work;
    const struct dado_like_dice *pool;
    int64_t least, ceiling;
    struct standing *standings; /* of each face */
    double *last_kept;          /* c, for the face in hand */
    struct polynomial better;   /* the score of a die that beats that face */
    struct polynomial partial;
    double *spare; /* room for the next of those */
    double *sums;  /* magnified */
};

/*
 * Sets chances[j]: of dice - j dice that are no better than the face, at most `dropped` are worse.
 *
 * With q the chance that such a die is worse, that is a binomial sum for j = 0. With a die fewer it
 * grows by the chance that exactly `dropped` of the rest are worse and the missing die was too.
 */
static void set_few_enough_worse(struct standing face, int64_t dice, int64_t kept, double *chances)
{
    int64_t dropped = dice - kept;
    double no_better = face.equal + face.worse;
    struct dado_wide odds = dado_wide_ratio(face.worse, face.equal);
    struct dado_wide exactly = dado_wide_power(dado_wide_ratio(face.equal, no_better), dice);
    double at_most = dado_wide_value(exactly);
    for (int64_t worse = 0; worse < dropped; worse++) {
        exactly = dado_wide_product(exactly, odds, (double)(dice - worse) / (double)(worse + 1));
        at_most += dado_wide_value(exactly);
    }

    struct dado_wide per_die = dado_wide_ratio(no_better, face.equal);
    double q = face.worse / no_better;
    for (int64_t j = 0; j < kept; j++) {
        chances[j] = at_most;
        exactly = dado_wide_product(exactly, per_die, (double)(kept - j) / (double)(dice - j));
        at_most += q * dado_wide_value(exactly);
    }
}

/* Sets chances[j], for each j below `kept`: the worst kept die shows the face, and j beat it. */
static void set_last_kept(struct standing face, int64_t dice, int64_t kept, double *chances)
{
    set_few_enough_worse(face, dice, kept, chances);

    double no_better = face.equal + face.worse;
    struct dado_wide odds = dado_wide_ratio(face.better, no_better);
    struct dado_wide exactly =
        dado_wide_power(dado_wide_ratio(no_better, no_better + face.better), dice);
    for (int64_t j = 0; j < kept; j++) {
        chances[j] *= dado_wide_value(exactly);
        exactly = dado_wide_product(exactly, odds, (double)(dice - j) / (double)(j + 1));
    }
}

/*
 * The same where one die is kept, in log(dice) steps.
 *
 * That is F^n - W^n, with F for "no better" and W for "worse", but the subtraction would cancel.
 * So, by squaring: F^(a+b) - W^(a+b) = (F^a - W^a) F^b + W^a (F^b - W^b), where all is positive.
 */
static double chance_of_best_die(struct standing face, int64_t dice)
{
    double share = 1 / (face.better + face.equal + face.worse);
    face.equal *= share;
    face.worse *= share;
    double difference = 0;
    double all_worse = 1;
    for (; dice > 0; dice /= 2) {
        double no_better = face.equal + face.worse;
        if (dice % 2 == 1) {
            difference = difference * no_better + all_worse * face.equal;
            all_worse *= face.worse;
        }
        face.equal *= no_better + face.worse;
        face.worse *= face.worse;
    }
    return difference;
}

static size_t length_of(const struct polynomial *polynomial)
{
    return (size_t)(polynomial->high - polynomial->low + 1);
}

static int64_t score_of(const struct keeper *keeper, size_t face)
{
    return keeper->pool->ranking.totals[face] - keeper->least;
}

static void set_standings(const struct dado_pmf *ranking, struct standing *standings)
{
    double worse = 0;
    double better = 0;
    for (size_t face = 0, mirrored = ranking->count - 1; face < ranking->count;
         face++, mirrored--) {
        standings[face].equal = ranking->chances[face];
        standings[face].worse = worse;
        worse += ranking->chances[face];
        standings[mirrored].better = better;
        better += ranking->chances[mirrored];
    }
}

/* The scores beyond a face rise or fall, so the first and the last are the extremes. */
static void set_better(struct keeper *keeper, size_t face)
{
    const struct dado_pmf *ranking = &keeper->pool->ranking;
    struct polynomial *better = &keeper->better;
    better->low = dado_least(score_of(keeper, face + 1), score_of(keeper, ranking->count - 1));
    better->high = dado_greatest(score_of(keeper, face + 1), score_of(keeper, ranking->count - 1));
    memset(better->at + better->low, 0, length_of(better) * sizeof *better->at);
    for (size_t other = face + 1; other < ranking->count; other++)
        better->at[score_of(keeper, other)] =
            ranking->chances[other] / keeper->standings[face].better;
}

/* Drops the powers above `highest`, and negligible coefficients from both ends. */
static void trim(struct polynomial *polynomial, int64_t highest)
{
    const double negligible = DADO_NEGLIGIBLE * DADO_MAGNIFIED;
    polynomial->high = dado_least(polynomial->high, highest);
    while (polynomial->low <= polynomial->high && polynomial->at[polynomial->high] < negligible)
        polynomial->high--;
    while (polynomial->low <= polynomial->high && polynomial->at[polynomial->low] < negligible)
        polynomial->low++;
}

static bool add_better_die(struct keeper *keeper)
{
    struct polynomial before = keeper->partial;
    const struct polynomial *better = &keeper->better;
    keeper->partial =
        (struct polynomial){keeper->spare, before.low + better->low, before.high + better->high};
    keeper->spare = before.at;
    return dado_convolve(keeper->work, before.at + before.low, length_of(&before),
                         better->at + better->low, length_of(better),
                         keeper->partial.at + keeper->partial.low);
}

static void add_term(struct polynomial *polynomial, int64_t power, double coefficient)
{
    if (polynomial->low > polynomial->high)
        *polynomial = (struct polynomial){polynomial->at, power + 1, power};
    while (polynomial->low > power)
        polynomial->at[--polynomial->low] = 0;
    while (polynomial->high < power)
        polynomial->at[++polynomial->high] = 0;
    polynomial->at[power] += coefficient;
}

/* Horner's rule. After the step for j, `partial` is the sum of all kept dice but j better ones. */
static bool add_better_dice(struct keeper *keeper, size_t face)
{
    struct polynomial *partial = &keeper->partial;
    int64_t kept = keeper->pool->kept;
    set_better(keeper, face);
    *partial = (struct polynomial){partial->at, 1, 0};
    for (int64_t j = kept - 1; j >= 0; j--) {
        if (partial->low <= partial->high && !add_better_die(keeper))
            return false;
        if (keeper->last_kept[j] >= DADO_NEGLIGIBLE)
            add_term(partial, (kept - j) * score_of(keeper, face),
                     keeper->last_kept[j] * DADO_MAGNIFIED);
        trim(partial, keeper->ceiling - j * keeper->better.low);
    }
    for (int64_t sum = partial->low; sum <= partial->high; sum++)
        keeper->sums[sum] += partial->at[sum];
    return dado_work_spend(keeper->work, 2 * length_of(&keeper->better));
}

static bool add_face(struct keeper *keeper, size_t face)
{
    const struct dado_like_dice *pool = keeper->pool;
    struct standing standing = keeper->standings[face];
    double *alike = &keeper->sums[pool->kept * score_of(keeper, face)];
    int64_t best = pool->skipped + pool->kept;
    if (best == 1 || standing.equal == 0) {
        *alike += chance_of_best_die(standing, pool->dice) * DADO_MAGNIFIED;
        return dado_work_spend(keeper->work, FACE_COST);
    }
    if (!dado_work_spend(keeper->work,
                         (uint64_t)(FACE_COST + DIE_COST * pool->dice + KEPT_COST * best)))
        return false;
    set_last_kept(standing, pool->dice, best, keeper->last_kept);
    if (pool->kept > 1 && standing.better > 0)
        return add_better_dice(keeper, face);
    for (int64_t j = 0; j < best; j++)
        *alike += keeper->last_kept[j] * DADO_MAGNIFIED;
    return true;
}

/* Fills in the chances of the possible sums, and drops those above the ceiling. */
static bool weigh(struct dado_work *work, const struct dado_like_dice *pool, struct dado_pmf *sum)
{
    int64_t least = sum->totals[0];
    int64_t span = dado_pmf_last(sum) - least;
    size_t length = (size_t)span + 1;
    struct keeper keeper = {
        .work = work,
        .pool = pool,
        .least = least / pool->kept,
        .ceiling = pool->ceiling != 0 ? pool->ceiling - least : span,
        .standings = dado_work_alloc(work, pool->ranking.count, sizeof *keeper.standings),
        .last_kept = dado_work_alloc(work, (size_t)(pool->skipped + pool->kept), sizeof(double)),
        .sums = dado_work_calloc(work, pool->kept > 1 ? 4 * length : length, sizeof(double)),
    };
    if (dado_work_failed(work))
        return false;
    if (pool->kept > 1) {
        keeper.better.at = keeper.sums + length;
        keeper.partial.at = keeper.sums + 2 * length;
        keeper.spare = keeper.sums + 3 * length;
    }
    set_standings(&pool->ranking, keeper.standings);
    size_t faces = pool->ranking.count;
    size_t stride = pool->kept > 1 ? dado_stride_for(faces) : 1;
    uint64_t fuel = 0;
    for (size_t i = 0, face = 0; i < faces;
         i++, face += stride - (face + stride < faces ? 0 : faces))
        if (!dado_keep_pace(work, i, faces, &fuel) || !add_face(&keeper, face))
            return false;

    while (dado_pmf_last(sum) - least > keeper.ceiling)
        sum->count--;
    for (size_t i = 0; i < sum->count; i++)
        sum->chances[i] = keeper.sums[sum->totals[i] - least] / DADO_MAGNIFIED;
    return true;
}

/* The scores of one die, rising, with their weights. */
static bool sort_scores(struct dado_work *work, const struct dado_pmf *ranking,
                        struct dado_pmf *die)
{
    *die = *ranking;
    if (!dado_pmf_detach(work, dado_work_alloc, die))
        return false;
    die->endless_below = die->endless_above = false;
    if (die->count == 3 && die->totals[0] == die->totals[2])
        die->chances[0] += die->chances[--die->count];
    if (die->totals[0] > dado_pmf_last(die))
        dado_pmf_reverse(die);
    dado_pmf_normalize(die);
    return true;
}

bool dado_sum_of_best(struct dado_work *work, const struct dado_like_dice *pool,
                      struct dado_pmf *sum)
{
    int64_t kept = pool->kept;
    assert(pool->skipped + kept <= pool->dice && (pool->skipped == 0 || kept <= 1));
    struct dado_pmf die;
    if (!sort_scores(work, &pool->ranking, &die))
        return false;
    if (kept == 0 || kept == pool->dice || die.count == 1)
        return dado_pmf_of_copies(work, die, kept, 0, sum);

    /* Any dice can be the kept ones, so the possible sums are those of `kept` dice alone. */
    if (!(dado_pmf_is_gapless(&die) ? dado_pmf_of_range(work, kept * die.totals[0],
                                                        (uint64_t)kept * (die.count - 1) + 1, sum)
                                    : dado_pmf_of_copies(work, die, kept, 0, sum)))
        return false;
    struct dado_mark mark = dado_work_mark(work);
    bool done = weigh(work, pool, sum);
    dado_work_release(work, mark);
    return done;
}
