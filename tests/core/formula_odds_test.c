/* The odds of formulas, against the roller given every sequence of faces. */
#include <stdlib.h>

#include "tests/support/chances.h"
#include "tests/support/every_roll.h"
#include "tests/support/formulas.h"

static struct every_roll rolled;

/* Holds the odds of some of the fields against what was rolled, which they may pass by the slack.
 */
static void check_fields(const char *text, struct dado_joint_odds odds, size_t first, double slack)
{
    double whole = odds.truncated;
    double matched = 0;
    for (size_t i = 0; i < odds.count; i++) {
        const int64_t *values = odds.values + i * odds.width;
        double seen = 0;
        for (const struct rolled_total *roll = rolled.totals; roll < rolled.totals + rolled.count;
             roll++)
            if (memcmp(roll->values + first, values, odds.width * sizeof *values) == 0)
                seen += roll->chance;
        double excess = odds.chances[i] - seen;
        if (!(excess > -1e-11 && excess < slack + 1e-11) || (slack == 0 && seen == 0))
            ck_abort_msg("%s: the chance %g of %lld is off by %g", text, seen, (long long)values[0],
                         excess);
        whole += odds.chances[i];
        matched += seen;
    }
    if (fabs(whole - 1) > 1e-12 || fabs(matched + slack - 1) > 1e-11 ||
        (slack == 0 && odds.truncated > 0))
        ck_abort_msg("%s: the chances add up to %.17g, and those rolled to %.17g", text, whole,
                     matched + slack);
}

/* Returns the chance that was left unexplored, which is all the slack that the odds get. */
static double check_against_roller(const char *text, const struct dado_node *tree,
                                   double least_chance)
{
    size_t fields = tree->notes.field_count;
    struct dado_joint_odds joint;
    roll_every_way(tree, least_chance, &rolled);
    if (fields > 0) {
        ck_assert_msg(dado_joint_odds_of(work, tree, &joint), "%s: %s", text, work->problem.detail);
        check_fields(text, joint, 0, rolled.unexplored);
    }
    for (size_t field = 0; field == 0 || field < fields; field++) {
        struct dado_odds odds;
        ck_assert_msg(dado_field_odds_of(work, tree, field, &odds), "%s: %s", text,
                      work->problem.detail);
        check_fields(
            text,
            (struct dado_joint_odds){odds.totals, odds.chances, odds.count, 1, odds.truncated},
            field, rolled.unexplored);
    }
    return rolled.unexplored;
}

/* Each takes another way through the plan. */
static const char *const chosen[] = {
    /* Names that are shared in part, through other names, or not at all. */
    "let a = 1d4; let b = 1d4; a*a + b*b + 1d3",
    "let a = 1d4; let b = 1d3; let c = 1d3; a - b + a + c*b - c + 2",
    "let a = 1d3; let b = a + 1d3; let c = a + b + 1d2; let e = b + c + 1d2; e * c",
    "let a = 1d4; let b = 1d4; let c = 1d4; max(a, b, c) - min(a, b, c)",
    "let a = 1d4; let b = 1d4; max(a, b, a - b) + (a > 2 or b > 2 or a = b)",
    "let a = 1d6; let b = a * 2; let a = 1d2; b + a + b",
    "let a = 1d6; if 1d2 = 1 then a else a * a",
    "let a = 1d6; floor((a/2 + 1d3/3) * a) + round(max(a/4, 1d2/3)) + {a, 1d6, 7 - a}kh2",
    "let a = 1d6; ceil((if a > 3 then a/4 else 1d3/2) + a/3) + mod(1d6 - a, a) + abs(2 - a)",
    "let n = 1d3 - 1; repeat(n, n + 1d3) + (n)d(n + 2)",
    "repeat(1d2 * 2, 1d{0,1,5})",
    "let f = 2d3; repeat(2, save(0, 3, f, roll: 1d4))",
    "attack(1d2, 4, 1d2 - 1, roll: 2d4kh1, crit: 4)",

    /* A let within a name's value, which is looked at from where the name is used. */
    "let a = 1d3; let b = 1d3; let c = (let e = b; a - e); a * c",
    "let p = 3d3; let a = 1d2; let n = count(p > (let e = a; e)); n * p",

    /* Questions about a named pool. */
    "let p = 5d4; count(p >= 3) - 2 * count(p = 1) + count(p = 4) * 3",
    "let p = 5d5; count(p = 2) * count(p = 4) + count(p <> 3)",
    "let p = 5d4; (count(p = 4) >= 2) + (count(p = 1) < 2) * 2 + (matches(p) = 3) * 4",
    "let p = 5d4; highest(p) * 10 + lowest(p, 2)",
    "let p = 5d4; matches(highest(p, 3)) * 10 + straight(lowest(p, 4))",
    "let p = 4d6; matches(p) * 10 + straight(p) + p * 100",
    "let p = 4d4; let q = highest(p, 3); lowest(q) * 100 + matches(q) * 20 + p",
    "let p = 4d4; count(p = highest(p)) * 10 + highest(p)",
    "let p = 4d6; count(p >= 1d2 + 3) - count(p = 1)",
    "let p = 4d5; let t = 1d3 + 1; count(p >= t) * 10 + count(p < t - 1)",
    "let a = 3d4; let b = 2d4; count(a > highest(b)) * 10 + count(b > lowest(a))",
    "let p = 4d4; highest(p, 1d3) * 10 + lowest(p)",
    "let p = 3d4; highest(pool(p, 1d6), 2) * 10 + matches(p)",
    "let p = 3d4; straight(pool(p, 1d6, {2})) * 10 + count(pool(p, p) > 2)",
    "let p = 3d3; let q = pool(p, (count(p = 3))d3); count(q >= 2) * 10 + count(q)",
    "let p = 3d4; repeat(2, count(p >= 1d4))",
    "let p = 3d3; highest(pool(p, (count(p = 1))d3), 2) * 10 + lowest(p)",
    ("let p = 3d3; let t = 1d2; repeat(2, count(pool(p, 1d3) > t + 1) * 10 + highest(pool(p, 1d4), "
     "2))"),
    "let p = 3d3; let q = if p > 6 then p else 3d4; highest(q, 2) * 10 + count(keep(q > 1) < 4)",
    "let p = 4d4; repeat(2, lowest(p, 1d2)) * 10 + repeat(2, highest(p, 1d3 - 1))",
    "let p = 3d4; if 1d2 = 1 then matches(p) + p else highest(if p > 6 then p else 2d6)",
    "let p = 3d4; if count(p = 4) > 1d2 - 1 then p else if p > 5 then highest(p) else matches(p)",
    "let p = 3d4; floor(if count(p = 1) > 3 then highest(p) else p / 5) + 1d2",
    "let p = 2d3; let q = pool(p, 1d4); (if count(q > 2) > 1 then q else highest(q)) + p",
    "let p = 2d3; let q = 2d4; (if q > 4 then wins(q, p) else count(p > lowest(q))) * p",
    "let p = pool(3d4kh2, 2d3kl1, 1d4); highest(p, 2) * 10 + matches(p)",
    "let p = (1d4 - 1)d4; count(p) * 100 + highest(p) * 10 + straight(p)",
    "let p = {1d4, 1d6 - 2, 2d2}dl1; lowest(p) * 20 + p",
    "let p = repeat(1d3, 2d3kh1); p * 10 + matches(p)",
    "let p = if 1d2 = 1 then 2d4 else 3d3; p * 10 + lowest(p)",

    /* Counts that have names. */
    "let p = 5d4; let a = count(p = 1); let b = count(p >= 3); 2*b - a + count(p = 4)",
    "let p = 5d4; let a = count(p = 1); let m = matches(p); (a > 1) + (m >= 3) * 2 + (a = 0) * 4",
    "let p = 4d4; let a = count(p > 1d3); (a >= 2) * 10 + a",

    /* Thresholds and numbers to keep that are guessed. */
    "let p = 5d6; count(p = highest(p))",
    "let p = 5d6; let h = highest(p); count(p = h) * 10 + count(p < h) * h",
    "let p = 5d6; count(p >= lowest(highest(p, 2)) - 1) * 10 + matches(p)",
    "let p = 5d6; highest(p, count(p = 1))",
    "let p = 5d6; if count(p = 1) = 0 then 9 else count(p > lowest(p, count(p = 1) - 1))",
    "let a = 5d5; let b = 2d4; count(a > highest(b)) - count(b > highest(a))",
    "let p = 4d4; count(p >= floor(p / 5)) * 10 + count(p = highest(p) - 1)",
    "let p = 5d5; let t = lowest(p) + 1d2 - 1; count(p > t) * 10 + t",

    /* One question about a pool that has no name. */
    "lowest(highest(5d4, 3), 2)",
    "lowest(highest(5d4, 2)) * 100 + highest(lowest(3d3, 2)) * 10 + nth(2d2, 1d3)",
    "nth(repeat(4, 1d{1,2,7}), 3) * 10 + highest(4d3dh2)",
    "highest(repeat(3, 1d3 * 1000 + 1d2), 2)",
    "lowest(repeat(4, 1d2 * 3), 1d3)",
    "count(highest(pool(2d4, 2d6), 3) > 1d3)",
    "straight(pool(2d{1,2,4,5}, 2d{3,7,8}, 1dF))",
    "matches(pool(1d4, 1d4, 1d6, 1d4))",
    "highest(let a = 1d4; pool(a, a, 1d6), 2)",

    /* Own faces, with each modifier. */
    "3d{-1,0,0,2}ro<=0kh2",
    "2d{0,1,1,3}xo>=1max2kh3",
    "4d{0,0,1,2}kl3cs>=1",

    /* Caps and failures. */
    "2d4!>=3cap2kh3",
    "3d3rr1cap2dl1",
    "3d3ro<=2cap1",
    "3d3xo>=2cap2cs>=2df=1",
    "2d2!>=1cap3",
    "let p = 2d4!cap3; matches(p) * 10 + count(p)",

    /* Unlike dice that become alike, and statistics that a term could say. */
    "straight(pool(2d6, 2d4, 1d5))",
    "let p = 6d4; straight(p) * 100 + count(unique(p)) * 10 + highest(p)",
    "let p = pool(1d6, 2d4, 1d3, 1d{2,4}); highest(p, 3) * 10 + matches(p)",
    "count(3d6ro1 < 3) * 100 + count(2d4 <> 2) * 10 + lowest(3d4min2, 2)",

    /* Records: field by field, as a whole, in part, and carried out of an until. */
    "let p = 3d4; (a: count(p >= 3), b: highest(p), kind: if p > 7 then \"high\" else \"low\")",
    "repeat(3, let a = 1d4 - 2; (hits: a > 0, damage: a, square: a * a))",
    "repeat(1d3 - 1, (a: 1d2, b: 1d3)) + (let c = 1d3; (a: c, b: -c)) + repeat(2, (a: 1, b: 1d2))",
    "let n = 1d3 - 1; if n = 0 then (a: 0, b: 1d2) else (let c = (n)d3; (a: c, b: floor(c / n)))",
    "repeat(1d3, let a = 1d4; (hits: a > 1, damage: if a > 1 then a else 0, shots: 1))",
    "repeat(3, let a = 1d20 - 9; (low: a < -7, high: a > 10, sum: a))",
    "let p = 3d20; if count(p = 1) > count(p = 20) then 0 else min(p, 40) + 100 * count(p = 1)",
    "let r = (a: 1d3, b: 1d3, c: 2d2); (a: r.b, b: r.a + r.b)",

    /* Loops that must end, or are never begun. */
    "repeat(0, let n = 0 while 1d2 = 1 do n + 1; (a: n, b: n)) + (a: 1d2, b: 1)",
    "let s = (a: 1d2, b: 0) for 1d3 - 1 do (a: s.a + s.b, b: s.a + 1d2); s",
    "let s = (hp: 5, n: 1d2) while s.hp > 0 do (hp: s.hp - 1d3, n: s.n + 1); s",
    "let s = (hp: 6, n: 0) while s.hp > 1d2 do (hp: s.hp - 1 - 1d2, n: s.n + 1); s.n",
    ("let s = (a: 3, b: 3) while s.a > 0 and s.b > 0 do (let b = s.b - 1d2; "
     "(a: if b > 0 then s.a - 1d3 else s.a, b: b)); s"),
    "let n = 1d2; let x = 0 for 2 do (let y = x while y < x + n do y + 1d2; y); x",
    "let p = 3d4; let x = 1 for 2 do x + count(p > x); x * 100 + p",
    "let x = 0 for 1 do x + 1d10 + 1d2; let y = x for 1 do y + 1d9; y",

    /* Two pools, sets and cards. */
    "highest(if 1d2 = 1 then 2d3 else keep(4d3 >= 2), 3)",
    "nth(if 1d2 = 1 then 1d3 else keep(3d3 >= 2), 2)",
    "nth(if 1d2 = 1 then 3d3 else unique(2d3), 4)",
    "let a = 3d3; let b = 2d4; (a: wins(a, b), b: wins(b, a), c: nth(a, 2) > nth(b, 1))",
    "let p = 4d3; let q = cancel(p, 2d3); lowest(q) * 100 + highest(q) * 10 + count(unique(p))",
    "let p = keep(5d4 > 1); if lowest(p) < 3 then lowest(p, 2) else 9 * lowest(p) - nth(p, 2)",
    "let s = sets(5d3); (a: nth(s, 2), b: count(s >= 2), c: matches(s))",
    "let p = 4d4; let k = keep(p >= highest(p) - 1); (a: k, b: lowest(k, 2))",
    "let p = 2d3; matches(pool(p, p, {highest(p) - 1}, repeat(2, let x = 1d2; x * x + lowest(p))))",
    "let h = draw((1d2 + 2)d{1..3: 2, 7}); (a: matches(h), b: straight(pool(h, 1d4)), c: h)",
};

/* These have no last roll, so they are followed until little is left. */
static const char *const unending[] = {
    "let a = 1d4!; a + (a > 5) * a",
    "let p = 2d4!; count(p >= 3) * 10 + count(p = 1) + count(p) * 100",
    "let p = 2d4!!; highest(p) - lowest(p)",
    "let p = 3d4!!kl1; count(p < highest(p) + 1d2 - 1)",
    "let p = pool(1d4!!, 2d3!!); min(highest(p, 2), 9)",
    "nth(3d4!!, 2)",
    "lowest(2d4!!)",
    "let p = 2d4!!; if count(p > 3) >= 1 then count(p = 1) else p",
    "highest(pool(1d4!, 1d6!), 2)",
    "matches(2d4!kl2)",
    "2d{1,3,5,5,9}rr1min4dl1",
    "2d{-2,0,1,3}!",
    "2d{-2,0,1,3}!!=-2kh1",
    "2d{0,1,2,2,5}!>=5cs>=2",
    "(1d4!)d1 + repeat(1d4!, 1d1)",
    "let a = 1d4 until a > 1; let b = 1d4 until b <> a; a * 10 + b",
    "let p = 2d3 until matches(p) = 1 or 1d2 = 1; highest(p) * 10 + lowest(p)",
    "highest(let p = 2d3 until p > 2; p)",
    "let a = 2d2; let b = pool(a, 1d3) until b > 3; (a: wins(b, a), b: count(b >= lowest(a)))",
    "let p = 2d3 until p > 2; let q = 1d4; highest(pool(p, 1d4), 2) * 100 + wins(p, q) * 10 + q",
    "let t = 1d3; let p = 2d3 until p > 2; count(p >= t) * 100 + highest(p, 1d2) * 10 + t",
    "let q = (let w = 1d2; let p = 2d3 until p > w + 1; p); count(q >= count(q = 1) + 1)",
    "let s = (x: 1, n: 0) while s.x > 0 and s.x < 3 do (x: s.x + 1d{-1,1}, n: s.n + 1); s",
    "let s = (x: 0, sum: 0) while s.x < 2 do (let r = 1d2; (x: r, sum: s.sum + r)); s.sum",
    "let x = 0 while x < 2 do x + 1d{-1,2,2}; x",
};

START_TEST(agrees_with_the_roller)
{
    ck_assert(check_against_roller(chosen[_i], tree_of(chosen[_i]), 0) == 0);
}
END_TEST

START_TEST(agrees_with_the_roller_as_far_as_it_is_followed)
{
    ck_assert_double_lt(check_against_roller(unending[_i], tree_of(unending[_i]), 2e-6), 0.01);
}
END_TEST

enum { BATCHES = GENERATED(4), SEEDS_IN_A_BATCH = 200 };

START_TEST(agrees_on_random_formulas)
{
    int fully_checked = 0;
    for (int seed = _i * SEEDS_IN_A_BATCH; seed < (_i + 1) * SEEDS_IN_A_BATCH; seed++) {
        restart_work();
        const char *text = generate_formula(work, (uint64_t)seed);
        const struct dado_node *tree = dado_compile_text(work, text, strlen(text), DADO_NO_DIALECT);
        /* A loop may double a number without end. */
        struct dado_odds odds;
        for (size_t i = 0; tree && tree->notes.loops && (i == 0 || i < tree->notes.field_count);
             i++)
            if (!dado_field_odds_of(work, tree, i, &odds) && work->problem.code == DADO_LIMIT)
                tree = NULL;
        fully_checked += tree && check_against_roller(text, tree, 5e-4) == 0;
    }
    ck_assert_int_ge(fully_checked, SEEDS_IN_A_BATCH / 5);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_set_timeout(tests, 60);
    add_table_test(tests, agrees_with_the_roller, chosen);
    add_table_test(tests, agrees_with_the_roller_as_far_as_it_is_followed, unending);
    tcase_add_loop_test(tests, agrees_on_random_formulas, 0, BATCHES);
}
