/* Exact odds against figures from elsewhere. */
#include "tests/support/chances.h"

#include "core/base/bounds.h"
#include "core/base/text.h"

#define NONE INT64_MAX

static void check_range(const struct dado_odds *odds, int64_t min, int64_t max)
{
    ck_assert_int_eq(odds->endless_below ? NONE : odds->totals[0], min);
    ck_assert_int_eq(odds->endless_above ? NONE : odds->totals[odds->count - 1], max);
    ck_assert_double_le(odds->truncated, min == NONE || max == NONE ? 1e-12 : 0);
}

static void check_chance(const char *expression, const struct dado_odds *odds, int64_t total,
                         double chance)
{
    size_t index = index_of(odds, total);
    ck_assert_msg(index < odds->count, "%s lacks a total", expression);
    check_close(expression, odds->chances[index], chance);
}

/* Computed with icepool 2.2.2. */
static const struct {
    const char *expression;
    int64_t min, max;
    double mean, variance;
    int64_t total;
    double chance;
} published[] = {
    {"1d4", 1, 4, 2.5, 1.25, 2, 0.25},
    {"1d20", 1, 20, 10.5, 33.25, 7, 0.05},
    {"3d6", 3, 18, 10.5, 8.75, 8, 0.09722222222222222},
    {"8d6", 8, 48, 28.0, 23.333333333333332, 21, 0.02994017680231672},
    {"40d6", 40, 240, 140.0, 116.66666666666667, 114, 0.0020331042729670357},
    {"100d6", 100, 600, 350.0, 291.6666666666667, 307, 0.000978768430011646},
    {"30d20", 30, 600, 315.0, 997.5, 242, 0.0008745070319323395},
    {"1d1000", 1, 1000, 500.5, 83333.25, 334, 0.001},
    {"1d20+5", 6, 25, 15.5, 33.25, 12, 0.05},
    {"8d6+4d8+2d12+5", 19, 109, 64.0, 68.16666666666667, 49, 0.009579569322899089},
    {"1d20-1d4", -3, 19, 8.0, 34.5, 4, 0.05},
    {"1d6-1d6", -5, 5, 0.0, 5.833333333333333, -2, 0.1111111111111111},
    {"10-2d6", -2, 8, 3.0, 5.833333333333333, 1, 0.1111111111111111},
    {"-2d4+1d12-1", -8, 9, 0.5, 14.416666666666666, -2, 0.08333333333333333},
    {"2*1d6", 2, 12, 7.0, 11.666666666666666, 6, 0.16666666666666666},
    {"(2d6+3)*2", 10, 30, 20.0, 23.333333333333332, 16, 0.1111111111111111},
    {"2*1d8+3*1d4", 5, 28, 16.5, 32.25, 13, 0.0625},
    {"4d6kh3", 3, 18, 12.244598765432098, 8.104523295800945, 8, 0.047839506172839504},
    {"2d20kh1", 1, 20, 13.825, 22.194375, 7, 0.0325},
    {"2d20kh1+7", 8, 27, 20.825, 22.194375, 14, 0.0325},
    {"3d20kh1", 1, 20, 15.4875, 14.95834375, 7, 0.015875},
    {"20d6kh10", 10, 60, 49.007952500824054, 18.389461833462438, 27, 6.076042076452615e-06},
    {"100d6kh50", 50, 300, 248.0095532054007, 91.87326330865457, 205, 9.104429650942182e-06},
    {"5d8kl2", 2, 16, 5.05224609375, 5.248613119125366, 7, 0.092926025390625},
    {"4d6dl1", 3, 18, 12.244598765432098, 8.104523295800945, 8, 0.047839506172839504},
    {"6d10dl2", 4, 40, 27.66412, 27.9694946256, 16, 0.008421},
    {"7d12dh3", 4, 48, 17.048611780907063, 34.875132666111924, 19, 0.05705991726680384},
    {"2d20kh1-2d20kl1", -19, 19, 6.65, 44.38875, -6, 0.0114625},
    {"1d%", 1, 100, 50.5, 833.25, 34, 0.01},
    {"2d%kl1", 1, 100, 33.835, 555.527775, 34, 0.0133},
    {"1dF", -1, 1, 0.0, 0.6666666666666666, 0, 0.3333333333333333},
    {"4dF+2", -2, 6, 2.0, 2.6666666666666665, 1, 0.19753086419753085},
    {"6dFkh4", -4, 4, 1.541838134430727, 2.4622413400546814, -1, 0.06858710562414266},
    {"1d20ro1", 1, 20, 10.975, 30.174375, 7, 0.0525},
    {"4d6ro1kh3", 3, 18, 13.267192620217955, 5.914239938596659, 8, 0.019912884849870447},
    {"8d6ro<=2+5", 13, 53, 38.333333333333336, 16.22222222222222, 26, 0.0012335898941059878},
    {"1d6rr1", 2, 6, 4.0, 2.0, 3, 0.2},
    {"4d6rr1kh3", 6, 18, 13.4336, 5.60879104, 10, 0.0608},
    {"2d10rr<=3", 8, 20, 14.0, 8.0, 12, 0.10204081632653061},
    {"1d20min10+7", 17, 27, 19.75, 11.6875, 20, 0.05},
    {"4d6max5", 4, 20, 13.333333333333334, 8.88888888888889, 9, 0.04938271604938271},
    {"4d6min2kh3", 6, 18, 12.393518518518519, 7.087427126200274, 10, 0.10185185185185185},
    {"10d10cs>=8", 0, 10, 3.0, 2.1, 3, 0.266827932},
    {"12d6cs>=5", 0, 12, 4.0, 2.6666666666666665, 4, 0.23844603634269843},
    {"6d6cs<=2", 0, 6, 2.0, 1.3333333333333333, 2, 0.3292181069958848},
    {"floor(8d6/2)", 4, 24, 13.75, 5.895833333333333, 11, 0.08822969059594574},
    {"ceil(8d6/2)", 4, 24, 14.25, 5.895833333333333, 11, 0.06912056089010822},
    {"floor((3d6-10)/2)", -4, 4, 0.0, 2.25, -1, 0.21296296296296297},
    {"ceil((1d6-4)/2)", -1, 1, 0.0, 0.6666666666666666, 0, 0.3333333333333333},
    {"floor(floor(8d6/2)/2)", 2, 12, 6.625002381496723, 1.5364636916952887, 5, 0.14001295534217345},
    {"1d6*1d6", 1, 36, 12.25, 79.96527777777777, 8, 0.05555555555555555},
    {"2d6*1d8", 2, 96, 31.5, 406.0, 21, 0.027777777777777776},
    {"1dF*1d6", -6, 6, 0.0, 10.11111111111111, -2, 0.05555555555555555},
    {"1d6!", 1, NONE, 4.2, 10.64, 10, 0.027777777777777776},
    {"1d4!", 1, NONE, 3.3333333333333335, 7.777777777777778, 11, 0.015625},
    {"1d20!", 1, NONE, 11.052631578947368, 52.1606648199446, 9, 0.05},
    {"2d6!", 2, NONE, 8.4, 21.28, 10, 0.05555555555555555},
    {"3d8!+2", 5, NONE, 17.428571428571427, 43.3469387755102, 13, 0.071044921875},
    {"1d6!+1d8!", 2, NONE, 9.342857142857143, 25.088979591836736, 10, 0.07552083333333333},
};

START_TEST(agrees_with_icepool)
{
    const char *expression = published[_i].expression;
    struct dado_odds odds = odds_of(expression);
    check_range(&odds, published[_i].min, published[_i].max);
    check_close(expression, odds.mean, published[_i].mean);
    check_close(expression, odds.variance, published[_i].variance);
    check_chance(expression, &odds, published[_i].total, published[_i].chance);
}
END_TEST

/* Computed in exact fractions: sums by inclusion and exclusion, keeps by counting face by face. */
static const struct {
    const char *expression;
    int64_t total;
    double chance;
} chances[] = {
    {"40d6", 240, 7.480833428389777e-32},
    {"1000d6", 3500, 0.007385804208880716},
    {"1000d6", 5000, 5.406928496020788e-187},
    {"1000d20", 4500, 3.755431791594111e-272},
    {"1000d20", 10500, 0.002187503519436429},
    {"100d100", 101, 1e-198},
    {"100d100", 5050, 0.0013799706277169027},
    {"1000d100", 20000, 2.010728494486186e-282},
    {"1000d100", 50499, 0.0004369753884290374},
    {"3d30000", 45000, 2.4999999925925926e-05},
    {"10000d2", 13300, 6.783699671744799e-259},
    {"100d6kh50", 51, 1.5306467074865063e-76},
    {"100d6kh50", 248, 0.04178126134042325},
    {"100d6kh50", 300, 1.7023294367034588e-14},
    {"100d20kh10", 11, 7.888609052210118e-129},
    {"100d20kh10", 100, 2.118758832190982e-29},
    {"100d20kh10", 200, 0.028188294163416106},
    {"300d20kl2", 2, 0.9999965156749056},
    {"300d20kl2", 30, 1.3689147905858837e-157},
    {"200d20kh1", 1, 6.223015277861142e-261},
    {"200d20kh1", 10, 6.2230152734707554e-61},
    {"30d20dl3", 28, 2.793967723846436e-38},
    {"30d20dl3", 310, 0.012954686963997656},
    {"30d20dl3", 540, 2.608182467520237e-32},
    {"nth(1001d6, 501)", 4, 0.5},
    {"let p = 12d10!!; if count(p = 1) > count(p >= 10) then 0 else p", 24, 1e-12},
    {"let r = repeat(3000, (a: 1d2, b: 1)); r.a - r.b", 1500, 0.01456609851579575},
    {"nth(1001d6, 501)", 2, 8.844658392361906e-28},
    {"12d30ro<=9kh5", 6, 1.2e-23},
    {"12d30ro<=9kh5", 120, 0.027673851046022636},
    {"9d8rr4kl4", 13, 0.05064082623394731},
    {"9d8rr4kl4", 31, 2.2302839000241043e-07},
    {"20d10kh8cs=7", 0, 0.30814769257004976},
    {"20d10kh8cs=7", 8, 3.48244020369121e-06},
    {"1000d10cs>=8", 0, 1.2532566399657183e-155},
    {"1000d10cs>=8", 300, 0.027521003821268385},
    {"1000d10cs>=8", 850, 2.7919273347211897e-286},
    {"10000d10cs<=7", 7000, 0.008705361365067056},
    {"10000d10cs<=7", 5400, 3.786014976809647e-248},
    {"20d10!!kh5", 5, 1e-20},
    {"20d10!!kh5", 57, 0.031193793675425605},
    {"20d10!!kh5", 150, 1.154453416647855e-07},
    {"40d6!", 40, 7.480833428389777e-32},
    {"40d6!", 168, 0.019299215759062127},
    {"40d6!", 330, 3.3087964319136475e-10},
    {"20d6!kh10", 10, 2.7351112277912534e-16},
    {"20d6!kh10", 50, 0.0762415438124836},
    {"20d6!kh10", 60, 0.015385985355095475},
    {"{1d6!,1d1000}kl1", 1000, 3.3563128884370876e-133},
    {"floor(1000/1d6!)", 0, 2.2375419256247253e-130},
    {"abs(1d6!-1000)", 0, 1.1187709628123627e-130},
    {"1d6!!max2000", 2000, 6.258242336160504e-260},
    {"3d6!!cs>=500", 3, 1.0064562852117101e-194},
    {"{floor(1d6!/10),1d100}kl1", 100, 3.356312888437088e-132},
    {"floor(1d20/1d6)", 3, 0.15},
    {"1000d6+1000d6*0", 5000, 5.406928496020788e-187},
    {"400d6+600d6", 5000, 5.406928496020788e-187},
    {"1000d6max9+0d4", 5000, 5.406928496020788e-187},
    {"-40d6!", -330, 3.3087964319136475e-10},
    {"40d6!!", 330, 3.3087964319136475e-10},
    {"1d6*999999999+1d6", 6000000000, 1 / 36.0},
    {"floor(1d1000000/1000)", 0, 999 / 1e6},
    {"floor({1d6/4,1d3/3}kh1*12)", 12, 6 / 18.0},
    {"floor(1d3/3+1d3/3+1d3/3)", 1, 10 / 27.0},
};

START_TEST(gives_the_exact_chance)
{
    struct dado_odds odds = odds_of(chances[_i].expression);
    check_chance(chances[_i].expression, &odds, chances[_i].total, chances[_i].chance);
    double sum = odds.truncated;
    for (size_t i = 0; i < odds.count; i++)
        sum += odds.chances[i] >= 0 ? odds.chances[i] : (double)NAN;
    check_close("the sum", sum, 1);
}
END_TEST

static const struct {
    const char *expression;
    double mean, variance;
} moments[] = {
    {"100d6kh50", 248.0095532054007, 91.87326330865457},
    {"100d20kh10", 193.69020069850572, 13.050970432466048},
    {"300d20kl2", 2.0000036918560915, 4.106905192381511e-06},
    {"200d20kh1", 19.999964946628236, 3.505355407195075e-05},
    {"30d20dl3", 309.5035641217677, 935.6483462774132},
    {"12d30ro<=9kh5", 125.82944678666543, 110.06615981270657},
    {"9d8rr4kl4", 9.757949320366826, 14.049695766346309},
    {"20d10kh8cs=7", 1.3225775559610344, 1.4358356234230414},
    {"1000d6kh1", 6.0, 6.588005489477232e-80},
    {"20d10!!kh5", 57.38211674484779, 152.84694686560672},
    {"4d10!!kl2", 7.045005401441045, 10.844510578460781},
    {"4d6!dl1", 15.2336, 40.16879104},
    {"floor(1d6!/200)", 1.7451288221747672e-26, 1.7451288221747672e-26},
    {"40d6!", 40 * 4.2, 40 * 10.64},
    {"3000d6!", 3000 * 4.2, 3000 * 10.64},
    {"1d6!-1d6!", 0, 2 * 10.64},
    {"1d6!*1d6!", 4.2 * 4.2, 10.64 * 10.64 + 2 * 10.64 * 4.2 * 4.2},
    {"1d6!+9000000000000000", 9000000000000004.2, 10.64},
    {"1000d10cs<=7", 700, 210},
    {"(1d3-2)*20000000000000+1", 1, 8e26 / 3},
    {"2000d2!>=2", 6000, 16000},
    {"1d100!>=3", 2525, 6537225},
};

START_TEST(gives_the_mean_and_variance)
{
    struct dado_odds odds = odds_of(moments[_i].expression);
    check_close(moments[_i].expression, odds.mean, moments[_i].mean);
    check_close(moments[_i].expression, odds.variance, moments[_i].variance);
}
END_TEST

static const struct {
    const char *expression;
    int64_t min, max;
    size_t count; /* of a bounded roll */
} ranges[] = {
    {"1000d6", 1000, 6000, 5001},
    {"1000d6*2+1d2*3", 2003, 12006, 10002}, /* all but 2004 and 12005 */
    {"1000d3rr2", 1000, 3000, 1001},
    {"1000d4rr2", 1000, 4000, 3000}, /* all but 1001 */
    {"1000d4rr2kh900", 900, 3600, 2700},
    {"1d6*999999999+1d6", 1000000000, 6000000000, 36},
    {"2d6!kh1", 1, 6, 6},
    {"2d6!kl3", 2, 16, 15}, /* two dice did not explode */
    {"1d6!kh3", 1, 18, 16}, /* no 6, no 12 */
    {"1d6!kh500", 1, 3000, 2501},
    {"1d6!max5kh1", 1, 5, 5},
    {"1d6!!max10", 1, 10, 9},
    {"3d6!!cs>=8", 0, 3, 4},
    {"3d6!!cs=12", 0, 0, 1},
    {"3d6!cs<=2", 0, 3, 4},
    {"3d6!dl1cs<=2", 0, 2, 3},
    {"2d6!!kh0", 0, 0, 1},
    {"2d6!>=7", 2, 12, 11},
    {"2dF!=0", -2, 2, 3},
    {"2dF!!=-1min-3", -6, 2, 9},
    {"0*1d6!", 0, 0, 1},
    {"0d6!", 0, 0, 1},
    {"{1d6!,1d10000}kl1", 1, 10000, 10000},
    {"{-1d6!,-3000}kh1", -3000, -1, 2501},
    {"ceil(1/1d6!)", 1, 1, 1},
    {"let p = keep(30d4 <> 1d2); if lowest(p) < 2 then lowest(p) else 3*lowest(p)", 0, 12, 5},
    {"let p = 60d20dl1; p + count(p = 3) * count(p = 3)", 59, 3658, 0},
    {"lowest(30d10!!kh21, 3)", 3, NONE, 0},
    {"nth(30d10!!, 20)", 1, NONE, 0},
    {"min(nth(30d10!!, 20), 7)", 1, 7, 7},
    {"let p = 20d6!!; if count(p > 5) >= 2 then p else count(p = 1)", 0, NONE, 0},
    {"let p = 3d6!!; if count(p > 5) >= 1 then count(p = 1) else p", 0, 15, 16},
    {"round(3000/1d6!)", 0, 3000, 0},
    {"2d6!!kh1", 1, NONE, 0},
    {"1d6!!min500", 500, NONE, 0},
    {"3d6!cs>=5", 0, NONE, 0},
    {"2d6!dl40", 0, NONE, 0},
    {"2dF!=-1dh1", NONE, 1, 0},
    {"10-1d6!", NONE, 9, 0},
    {"1d6!*-2", NONE, -2, 0},
    {"1dF*1d6!", NONE, NONE, 0},
    {"abs(1d6!-3000)", 1, NONE, 0},
    {"{1d6!*1000000,5}kh1", 1000000, NONE, 0},
    {"abs(3000-1d6!)", 1, NONE, 0},
    {"{-1d6!,-1d6!,1}kh2", NONE, 0, 0},
    {"floor((100+1d6!)/1d6!)", 0, NONE, 0},
};

START_TEST(knows_which_totals_are_possible)
{
    struct dado_odds odds = odds_of(ranges[_i].expression);
    check_range(&odds, ranges[_i].min, ranges[_i].max);
    if (ranges[_i].count > 0)
        ck_assert_uint_eq(odds.count, ranges[_i].count);
}
END_TEST

/* The test of each is asked once for each branch, which must not double at every level. */
START_TEST(takes_ifs_within_each_others_tests)
{
    const char *formula = "1";
    for (int depth = 0; depth < 14; depth++) {
        struct dado_text text = {.work = work};
        dado_text_printf(&text, "(let p = 2d2; if p + %s > 4 then count(p = 2) else count(p = 1))",
                         formula);
        formula = dado_text_string(&text);
    }
    uint64_t fuel = work->fuel;
    struct dado_odds odds = odds_of(formula);
    check_range(&odds, 1, 2); /* like faces give 2, and unlike ones 1 */
    ck_assert_uint_le(fuel - work->fuel, DADO_MAX_FUEL / 1000);
}
END_TEST

START_TEST(rounds_small_rolls_correctly)
{
    struct dado_odds odds = odds_of("2d20kh1");
    const double *at_least = dado_odds_at_least(work, &odds);
    for (int i = 0; i < 20; i++) {
        ck_assert_double_eq(odds.chances[i], (2 * i + 1) / 400.0);
        ck_assert_double_eq(at_least[i], (400 - i * i) / 400.0);
    }
    ck_assert_double_eq(odds.mean, 13.825);
    ck_assert_double_eq(odds.variance, 22.194375);
    ck_assert_double_eq(odds_of("40d6").variance, 350 / 3.0);
}
END_TEST

static const struct {
    const char *expression;
    int64_t total;
    double chance;
} goals[] = {
    {"2d6", -5, 1},
    {"2d6", 13, 0},
    {"1d6*10", 35, 0.5},
    {"40d6", 230, 7.680458069510508e-22},
    {"1d6!", 100, 1.772352075608732e-13},
    {"1d6!", 200, 1.7451288221747672e-26},
    {"1d6!", 2000, 6.258242336160504e-260},
    {"1d6!", 1000000, 0},
    {"-1d6!", -1000, 1},
};

START_TEST(gives_the_chance_of_at_least)
{
    const struct dado_node *tree = tree_of(goals[_i].expression);
    struct dado_odds odds = odds_of(goals[_i].expression);
    const double *at_least = dado_odds_at_least(work, &odds);
    double chance = NAN;
    ck_assert(dado_chance_between(work, tree, &odds, at_least,
                                  (struct dado_goal){goals[_i].total, INT64_MAX}, &chance));
    check_close(goals[_i].expression, chance, goals[_i].chance);
    ck_assert_double_le(chance, 1);
}
END_TEST

static const struct {
    const char *expression;
    int64_t median;
} medians[] = {
    {"7", 7},          {"1d20", 10}, {"2d6", 7},       {"4d6kh3", 12}, {"101d6", 353},
    {"999d20", 10489}, {"1d6!", 3},  {"1d6!-1d6!", 0}, {"1d2!", 1},
};

START_TEST(takes_the_lower_median)
{
    struct dado_odds odds = odds_of(medians[_i].expression);
    ck_assert_int_eq(dado_odds_median(&odds, dado_odds_at_least(work, &odds)), medians[_i].median);
}
END_TEST

static const struct {
    const char *expression, *detail;
} too_much[] = {
    {"1d100001", "100000"},
    {"10000d1000000", "100000"},
    {"10000d1000ro1", "100000"},
    {"10000d20xo", "100000"},
    {"1d1000*1d1000", "100000"},
    {"1d1000000!", "100000"},
    {"1d6!kh999999999", "100000"},
    {"10000d100kh5000", "100000"},
    {"100d1000kh99", "too much work"},
    {"1000d6!dl1", "too much work"},
    {"2000d100xokh50", "too much work"},
    {"1d30000*1d30000", "too much work"},
    {"{1d10000,1d10000,1d10000}kh2", "too much work"},
    {"1d6!*700000000000000", "2^53"},
    {"1d6!*1d2*300000000000000", "2^53"},
    {"1d6!+9007199254740900", "2^53"},
};

START_TEST(refuses_before_doing_the_work)
{
    struct dado_odds odds;
    ck_assert(!dado_odds_of(work, tree_of(too_much[_i].expression), &odds));
    ck_assert_int_eq(work->problem.code, DADO_LIMIT);
    ck_assert_msg(strstr(work->problem.detail, too_much[_i].detail), "%s", work->problem.detail);
    ck_assert_uint_le(DADO_MAX_FUEL - work->fuel, DADO_MAX_FUEL / 5);
}
END_TEST

void add_tests(TCase *tests)
{
    add_table_test(tests, agrees_with_icepool, published);
    add_table_test(tests, gives_the_exact_chance, chances);
    add_table_test(tests, gives_the_mean_and_variance, moments);
    add_table_test(tests, knows_which_totals_are_possible, ranges);
    tcase_add_test(tests, takes_ifs_within_each_others_tests);
    tcase_add_test(tests, rounds_small_rolls_correctly);
    add_table_test(tests, gives_the_chance_of_at_least, goals);
    add_table_test(tests, takes_the_lower_median, medians);
    add_table_test(tests, refuses_before_doing_the_work, too_much);
}
