/* Exact odds against brute force and against the roller, on seeded expressions. */
#include <inttypes.h>
#include <stdio.h>

#include "core/base/bounds.h"
#include "core/odds/kernels/dense.h"
#include "core/roll/roll.h"
#include "tests/support/chances.h"
#include "tests/support/enumerate.h"
#include "tests/support/expressions.h"

enum {
    SMALL_EXPRESSIONS = GENERATED(2000),
    LARGE_EXPRESSIONS = 100,
    EXPLOSIONS = 6,
    THROWS = 4000
};

static void check_shape(const char *expression, const struct dado_odds *odds)
{
    const double *at_least = dado_odds_at_least(work, odds);
    double sum = odds->truncated_above;
    for (size_t i = odds->count; i-- > 0;) {
        sum += odds->chances[i];
        bool in_order = i + 1 == odds->count ||
                        (odds->totals[i] < odds->totals[i + 1] && at_least[i] >= at_least[i + 1]);
        if (!in_order || !(odds->chances[i] >= 0 && odds->chances[i] <= 1 && at_least[i] <= 1))
            ck_abort_msg("%s at %" PRId64, expression, odds->totals[i]);
        check_close(expression, at_least[i], sum);
    }
    check_close(expression, sum, 1);
}

static bool is_in_a_cut_tail(const struct dado_odds *odds, int64_t total)
{
    return (odds->endless_below && total < odds->totals[0]) ||
           (odds->endless_above && total > odds->totals[odds->count - 1]);
}

/*
 * Where the brute force gave up on explosions, its chances are too low. But the true ones add up to
 * 1, so none can be far too high unless another falls short of the brute force's.
 */
static void check_against_brute_force(const char *expression)
{
    struct dado_odds odds = odds_of(expression);
    struct enumerated slow = enumerate(work, tree_of(expression), EXPLOSIONS);
    check_shape(expression, &odds);
    if (slow.is_whole && (odds.count != slow.count || odds.endless_below || odds.endless_above))
        ck_abort_msg("%s has %zu totals, not %zu", expression, odds.count, slow.count);

    for (size_t i = 0; i < slow.count; i++) {
        struct enumerated_total expected = slow.totals[i];
        size_t index = index_of(&odds, expected.total);
        if (index == odds.count && !is_in_a_cut_tail(&odds, expected.total))
            ck_abort_msg("%s lacks %" PRId64, expression, expected.total);
        double chance = index < odds.count ? odds.chances[index] : odds.truncated;
        check_close(expression, slow.is_whole ? chance : fmin(chance, expected.chance),
                    expected.chance);
    }
}

START_TEST(equals_brute_force)
{
    for (uint64_t seed = 0; seed < SMALL_EXPRESSIONS; seed++) {
        restart_work();
        check_against_brute_force(generate_expression(work, seed, SMALL_EXPRESSION));
    }
}
END_TEST

static const char *const repeats[] = {"",   "ro<=2", "rr2",   "!",     "!=2", "!<=2", "!>=3",
                                      "xo", "xo=2",  "xo<=2", "xo>=1", "!!",  "!!=2", "!!>=3"};
static const char *const clamps[] = {"", "min2", "max3", "min3max6"};
static const char *const keeps[] = {"", "kh1", "kh2", "kl2", "kh4", "dh1", "dl1", "dl4"};
static const char *const counts[] = {"", "cs>=3", "cs<=1", "cs=3"};

START_TEST(equals_brute_force_for_every_mix_of_modifiers)
{
    for (size_t mix = 0; mix < LENGTH(clamps) * LENGTH(keeps) * LENGTH(counts); mix++) {
        char expression[64];
        snprintf(expression, sizeof expression, "3d4%s%s%s%s", repeats[_i],
                 clamps[mix % LENGTH(clamps)], keeps[mix / LENGTH(clamps) % LENGTH(keeps)],
                 counts[mix / LENGTH(clamps) / LENGTH(keeps)]);
        restart_work();
        check_against_brute_force(expression);
    }
}
END_TEST

static const size_t *throw_many(const char *expression, const struct dado_odds *odds)
{
    struct dado_rng rng;
    dado_rng_seed(&rng, expression, strlen(expression));
    struct dado_face_source source = {.rng = &rng};
    struct dado_roll *roll = dado_roll_new(work, tree_of(expression));
    size_t *seen = dado_work_calloc(work, odds->count, sizeof *seen);
    ck_assert(roll && seen);
    for (int i = 0; i < THROWS; i++) {
        if (!dado_roll_throw(work, roll, &source) || index_of(odds, roll->total) == odds->count)
            ck_abort_msg("%s rolled %" PRId64, expression, roll->total);
        seen[index_of(odds, roll->total)]++;
    }
    return seen;
}

/*
 * Pearson's chi-squared over cells that expect 40 throws or more. By Laurent and Massart's bound,
 * it passes d + 2 sqrt(d x) + 2 x with a chance below e^-x, at d degrees of freedom.
 */
static bool fits(const struct dado_odds *odds, const size_t *seen)
{
    const double least_expected = 40;
    const double x = 12;
    double statistic = 0;
    double degrees = -1;
    double left = THROWS;
    double expected = 0;
    double observed = 0;
    for (size_t i = 0; i < odds->count; i++) {
        expected += odds->chances[i] * THROWS;
        observed += (double)seen[i];
        if (i + 1 == odds->count || fmin(expected, left - expected) >= least_expected) {
            statistic += (observed - expected) * (observed - expected) / expected;
            degrees++;
            left -= expected;
            expected = observed = 0;
        }
    }
    return statistic <= degrees + 2 * sqrt(degrees * x) + 2 * x;
}

START_TEST(agrees_with_the_roller)
{
    int answered = 0;
    for (uint64_t seed = 0; seed < 2 * (uint64_t)LARGE_EXPRESSIONS; seed++) {
        restart_work();
        const char *expression =
            generate_expression(work, seed, seed % 2 ? LARGE_EXPRESSION : SMALL_EXPRESSION);
        struct dado_odds odds;
        work->fuel = DADO_MAX_FUEL / 50;
        if (!dado_odds_of(work, tree_of(expression), &odds))
            continue;
        work->fuel = DADO_MAX_FUEL;
        check_shape(expression, &odds);
        ck_assert_msg(fits(&odds, throw_many(expression, &odds)), "%s", expression);
        answered++;
    }
    ck_assert_int_ge(answered, 2 * LARGE_EXPRESSIONS * 9 / 10);
}
END_TEST

START_TEST(chi_squared_tells_near_rolls_apart)
{
    struct dado_odds odds = odds_of("4d6kh3");
    ck_assert(fits(&odds, throw_many("4d6dl1", &odds)));
    ck_assert(!fits(&odds, throw_many("4d6xokh3", &odds)));
}
END_TEST

static const struct {
    size_t dice, sides;
} sums[] = {{2, 2},     {2, 50000}, {3, 33333}, {7, 14000},
            {30, 3000}, {150, 300}, {700, 20},  {2000, 3}};

/* The recurrence for fair dice subtracts, so it is held to sums that don't, at every total. */
START_TEST(sums_of_fair_dice_are_accurate_everywhere)
{
    char expression[32];
    snprintf(expression, sizeof expression, "%zud%zu", sums[_i].dice, sums[_i].sides);
    struct dado_odds odds = odds_of(expression);
    double *slow = dado_work_calloc(work, odds.count, sizeof *slow);
    double *next = dado_work_calloc(work, odds.count, sizeof *next);
    double *die = dado_work_calloc(work, sums[_i].sides, sizeof *die);
    ck_assert(slow && next && die);
    for (size_t side = 0; side < sums[_i].sides; side++)
        die[side] = 1 / (double)sums[_i].sides;
    slow[0] = 1;
    for (size_t count = 1; count < odds.count; count += sums[_i].sides - 1) {
        ck_assert(dado_convolve(work, slow, count, die, sums[_i].sides, next));
        memcpy(slow, next, (count + sums[_i].sides - 1) * sizeof *slow);
    }
    for (size_t i = 0; i < odds.count; i++)
        if (slow[i] > 1e-300)
            check_close(expression, odds.chances[i], slow[i]);
}
END_TEST

static const char *const involved[] = {
    "floor((2d6!kh2+{1d4/3,1d6,2}kl2)/1d3)-abs(3d6ro1dl1*1dF)",
    "2d6xo+3d8!!kh2+1d4*1000+4d6xodl1+3d6!cs>=5",
};

/* Each run stops at another point. None may crash, or answer other than with all that it needs. */
START_TEST(fails_cleanly_wherever_fuel_or_memory_ends)
{
    const struct dado_node *tree = tree_of(involved[_i]);
    struct dado_odds expected = odds_of(involved[_i]);
    int answered = 0;
    for (uint64_t amount = 1; amount < DADO_MAX_MEMORY / 8; amount += amount / 32 + 40) {
        for (int scarce = 0; scarce < 2; scarce++) {
            struct dado_work poor;
            struct dado_odds odds;
            dado_work_start(&poor, scarce ? amount : DADO_MAX_FUEL,
                            scarce ? DADO_MAX_MEMORY : amount);
            bool done = dado_odds_of(&poor, tree, &odds);
            ck_assert(done ? !dado_work_failed(&poor) && odds.mean == expected.mean
                           : poor.exhausted);
            answered += done;
            dado_work_end(&poor);
        }
    }
    ck_assert_int_gt(answered, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, equals_brute_force);
    add_table_test(tests, equals_brute_force_for_every_mix_of_modifiers, repeats);
    tcase_add_test(tests, agrees_with_the_roller);
    tcase_add_test(tests, chi_squared_tells_near_rolls_apart);
    add_table_test(tests, sums_of_fair_dice_are_accurate_everywhere, sums);
    add_table_test(tests, fails_cleanly_wherever_fuel_or_memory_ends, involved);
}
