/*
 * What a term's modifiers make of its dice. There are two ways in.
 *
 * dado_handful_of() serves questions about the dice. Once it is known how many of them triggered a
 * reroll or an explosion, they are independent, and of three sorts: those known to show a face that
 * triggers, those known not to, and free ones that nothing is known of. So 5d10! is 5d9 together
 * with k tens, where k has a negative binomial distribution.
 *
 * dado_pmf_of_term() gives the total of a standard term directly. Rerolls and `!!` only change what
 * one die shows; with `!` and `xo`, the sum is that of independent parts.
 */
#include "core/odds/kernels/kernels.h"

#include <math.h>

#include "core/base/bounds.h"
#include "core/odds/kernels/wide.h"

enum sort { CALM, TRIGGERED, FREE };

struct term {
    struct dado_work *work;
    const struct dado_dice *dice;
    struct dado_depth depth;
    double triggers, others; /* how many sides */
};

/* ---- Faces ---- */

bool dado_dice_as_computed(struct dado_work *work, int64_t count, int64_t sides,
                           struct dado_dice *dice)
{
    *dice = dado_dice_given(dice, count, sides > 1 ? sides : 1);
    if (count < 0 || sides < 1 || !dado_redraw_can_end(dice))
        dice->count = 0;
    return (count <= DADO_MAX_DICE && sides <= DADO_MAX_SIDES) ||
           dado_work_fail(
               work, DADO_LIMIT,
               "This formula can ask for too many dice or sides: the limits are %d and %d.",
               DADO_MAX_DICE, DADO_MAX_SIDES);
}

static struct term term_of(struct dado_work *work, const struct dado_dice *dice,
                           struct dado_depth depth)
{
    int64_t triggers = dado_sides_that_pass(dice, dice->trigger);
    return (struct term){work, dice, depth, (double)triggers, (double)(dice->sides - triggers)};
}

/* The faces, where a side has one weight if it triggers, and another if not. 0 leaves it out. */
static bool weigh_sides(const struct term *term, double trigger, double other, struct dado_pmf *die)
{
    const struct dado_dice *dice = term->dice;
    struct dado_states own = dado_states_start(term->work, 1);
    double sides = (trigger > 0 ? term->triggers : 0) + (other > 0 ? term->others : 0);
    if (!dado_pmf_start(term->work, (uint64_t)sides, false, die))
        return false;
    for (int64_t side = 0; side < dice->sides; side++) {
        int64_t face = dado_face(dice, side);
        double weight = dado_test_passes(dice->trigger, face) ? trigger : other;
        if (weight > 0 && !dice->own)
            dado_pmf_append(die, face, weight);
        else if (weight > 0 && !dado_states_add(&own, &face, weight))
            return false;
    }
    return !dice->own || dado_states_finish(&own, die);
}

bool dado_count_sides(struct dado_work *work, const struct dado_dice *dice, struct dado_pmf *faces)
{
    struct term term = term_of(work, dice, (struct dado_depth){0});
    return weigh_sides(&term, 1, 1, faces);
}

/* Turns a die's rising values into what they score: after the clamp, and 0 or 1 if it `counts`. */
static void score(const struct dado_dice *dice, bool counts, struct dado_pmf *values)
{
    size_t count = values->count;
    values->count = 0;
    values->endless_below &= !counts && !dice->clamp.has_min;
    values->endless_above &= !counts && !dice->clamp.has_max;
    for (size_t i = 0; i < count; i++) {
        int64_t value = dado_clamped(dice->clamp, values->totals[i]);
        dado_pmf_append(values, counts ? dado_test_passes(dice->success, value) : value,
                        values->chances[i]);
    }
}

/* ---- Sums ---- */

/* Leaves faces as they fell. */
static const struct dado_dice unmodified;

static bool weigh_scores(const struct term *term, const struct dado_dice *rules, double trigger,
                         double other, struct dado_pmf *die)
{
    if (!weigh_sides(term, trigger, other, die))
        return false;
    score(rules, rules->success.comparison != DADO_NO_TEST, die);
    return true;
}

/* The sum of so many dice that score as `rules` says, and whose sides have these weights. */
static bool sum_faces(const struct term *term, const struct dado_dice *rules, int64_t dice,
                      double trigger, double other, struct dado_pmf *sum)
{
    struct dado_like_dice pool = {.dice = dice, .kept = dice};
    return weigh_scores(term, rules, trigger, other, &pool.ranking) &&
           dado_sum_of_best(term->work, &pool, sum);
}

static bool count_explosions(const struct term *term, int64_t dice, struct dado_depth depth,
                             struct dado_pmf *explosions)
{
    struct dado_pmf step = {&(int64_t){1}, &(double){term->triggers}, 1, .width = 1};
    return dado_explosions(term->work, dice, &step, term->others, depth, explosions);
}

/* A die's own faces need not be consecutive, so each number of explosions takes a convolution. */
static bool sum_own_explosions(const struct term *term, struct dado_pmf *steps,
                               struct dado_pmf *sum)
{
    double stride = fmax(fmax((double)-steps->totals[0], (double)dado_pmf_last(steps)), 1);
    struct dado_pmf explosions;
    dado_pmf_normalize(steps);
    if (!count_explosions(term, 1,
                          (struct dado_depth){term->depth.tail, term->depth.horizon / stride},
                          &explosions) ||
        !dado_pmf_of_rolled_copies(term->work, *steps, &explosions, 0, sum))
        return false;
    sum->endless_above = dado_pmf_last(steps) > 0;
    return true;
}

/* What the faces that explode add to so many dice. They never score both above and below 0. */
static bool sum_explosions(const struct term *term, const struct dado_dice *rules, int64_t dice,
                           struct dado_pmf *sum)
{
    struct dado_pmf steps;
    if (!weigh_scores(term, rules, 1, 0, &steps))
        return false;
    if (term->dice->own)
        return sum_own_explosions(term, &steps, sum);
    bool downwards = steps.totals[0] < 0;
    if (downwards)
        dado_pmf_negate(&steps);

    /* An explosion that scores nothing might as well not have happened. */
    size_t start = steps.totals[0] == 0;
    size_t end = steps.count - (dado_pmf_last(&steps) == 0);
    if (start >= end)
        return dado_pmf_of_constant(term->work, 0, sum);
    steps = dado_pmf_slice(&steps, start, end);
    if (!dado_explosions(term->work, dice, &steps, term->others, term->depth, sum))
        return false;
    if (downwards)
        dado_pmf_negate(sum);
    return true;
}

/* Each die shows some faces that explode and then, independently of them, one that does not. */
static bool sum_exploding(const struct term *term, const struct dado_dice *rules, int64_t dice,
                          struct dado_pmf *sum)
{
    struct dado_pmf last_faces;
    return sum_explosions(term, rules, dice, sum) &&
           sum_faces(term, rules, dice, 0, 1, &last_faces) &&
           dado_pmf_add(term->work, sum, &last_faces, sum);
}

static bool sum_exploding_once(const struct term *term, struct dado_pmf *sum)
{
    struct dado_work *work = term->work;
    struct dado_pmf die;
    struct dado_pmf second;
    struct dado_pmf calm = {0};
    if (!sum_faces(term, term->dice, 1, 1, 0, &die) ||
        !sum_faces(term, term->dice, 1, 1, 1, &second) ||
        !dado_pmf_add(work, &die, &second, &die) ||
        (term->others > 0 && !sum_faces(term, term->dice, 1, 0, 1, &calm)) ||
        !dado_pmf_merge(work, &calm, term->others / term->triggers, &die, &die))
        return false;
    dado_pmf_normalize(&die);
    return dado_pmf_of_copies(work, die, term->dice->count, 0, sum);
}

/* The values of a die that stays one die, before its clamp. */
static bool weigh_values(const struct term *term, struct dado_pmf *values)
{
    const struct dado_dice *dice = term->dice;
    if (term->triggers == 0 || dice->count == 0)
        return weigh_sides(term, 1, 1, values);
    /* Of all pairs of throws, a face stands as the second after a trigger, or as the first. */
    if (dice->redraw == DADO_REROLL_ONCE)
        return weigh_sides(term, term->triggers, term->triggers + (double)dice->sides, values);
    if (dice->redraw == DADO_REROLL_UNTIL)
        return weigh_sides(term, 0, 1, values);

    /* A compounding die must be followed past every number that a later modifier looks at. */
    struct term deeper = *term;
    double tests = fmax(fabs((double)dice->success.value), fabs((double)dice->failure.value));
    deeper.depth.horizon += fmax(dice->clamp.has_max ? fabs((double)dice->clamp.max) : tests,
                                 fabs((double)dice->clamp.min));
    return sum_exploding(&deeper, &unmodified, 1, values);
}

static bool sum_like_dice(const struct term *term, struct dado_pmf *sum)
{
    const struct dado_dice *dice = term->dice;
    struct dado_like_dice pool = {.dice = dice->count,
                                  .kept = dado_keep_size(dice->keep, dice->count)};
    if (!weigh_values(term, &pool.ranking))
        return false;
    score(dice, dice->success.comparison != DADO_NO_TEST, &pool.ranking);
    if (dado_are_too_many_totals(&pool.ranking, pool.kept))
        return dado_too_many_totals(term->work);

    /* The kept dice can't gain more from explosions than the whole pool does. */
    if (pool.ranking.endless_above) {
        if (!sum_explosions(term, &unmodified, pool.dice, sum))
            return false;
        double unexploded = fmax((double)dice->sides, (double)pool.ranking.totals[0]);
        double ceiling = (double)dado_pmf_last(sum) + (double)pool.kept * unexploded;
        pool.ceiling = ceiling < 0x1p53 ? (int64_t)ceiling : 0;
    }
    if (!dado_keep_is_high(dice->keep))
        dado_pmf_reverse(&pool.ranking);
    if (!dado_sum_of_best(term->work, &pool, sum))
        return false;
    sum->endless_below = pool.kept > 0 && pool.ranking.endless_below;
    sum->endless_above = pool.kept > 0 && pool.ranking.endless_above;
    return true;
}

/* ---- Handfuls ---- */

static bool make_room(struct dado_work *work, size_t ways, struct dado_handful *handful)
{
    handful->ways = dado_work_calloc(work, ways, sizeof *handful->ways);
    return handful->ways && dado_work_spend(work, 20 * (uint64_t)ways);
}

bool dado_handful_of_alike(struct dado_work *work, int64_t count, struct dado_handful *handful)
{
    if (!make_room(work, 1, handful))
        return false;
    handful->ways[handful->way_count++] = (struct dado_way){{count}, 1};
    return true;
}

/*
 * A way for each number k of dice that trigger. With `ro` and `xo`, as many of them as the cap
 * allows bring a free one. With `!`, each number that is to be kept or dropped must be reached.
 */
static bool add_triggers(const struct term *term, struct dado_handful *handful)
{
    const struct dado_dice *dice = term->dice;
    struct dado_depth depth = {term->depth.tail, term->depth.horizon + (double)dice->keep.count};
    struct dado_pmf triggered;
    handful->is_cut = dice->redraw == DADO_EXPLODE;
    if (!(handful->is_cut
              ? count_explosions(term, dice->count, depth, &triggered)
              : dado_binomial(term->work, dice->count, term->triggers, term->others, &triggered)) ||
        !make_room(term->work, triggered.count, handful))
        return false;
    for (size_t i = 0; i < triggered.count; i++) {
        int64_t k = triggered.totals[i];
        int64_t unknown = handful->is_cut        ? 0
                          : dice->redraw_cap > 0 ? dado_least(dice->redraw_cap, k)
                                                 : k;
        handful->ways[handful->way_count++] =
            (struct dado_way){{dice->count - (handful->is_cut ? 0 : k),
                               k - (dado_rerolls(dice) ? unknown : 0), unknown},
                              triggered.chances[i]};
    }
    return true;
}

/*
 * `!` and `rr` under a cap. Dice are drawn until `count` are calm, or until `cap` have triggered,
 * after which the rest are free. This adds the ways in which one of those comes first, with each
 * number k of the other sort before it: its chance is C(goal + k - 1, k) p^goal (1 - p)^k.
 */
static void add_race(const struct term *term, enum sort winner, struct dado_handful *handful)
{
    const struct dado_dice *dice = term->dice;
    bool is_capped = winner == TRIGGERED;
    int64_t goal = is_capped ? dice->redraw_cap : dice->count;
    int64_t other_goal = is_capped ? dice->count : dice->redraw_cap;
    double wins = is_capped ? term->triggers : term->others;
    double sides = (double)dice->sides;
    struct dado_wide chance = dado_wide_power(dado_wide_ratio(wins, sides), goal);
    for (int64_t k = 0; wins > 0 && k < other_goal && (k == 0 || wins < sides); k++) {
        int64_t calm = is_capped ? k : goal;
        int64_t triggered = dado_rerolls(dice) ? 0 : is_capped ? goal : k;
        handful->ways[handful->way_count++] =
            (struct dado_way){{calm, triggered, dice->count - calm}, dado_wide_value(chance)};
        chance = dado_wide_product(chance, dado_wide_ratio(sides - wins, sides),
                                   (double)(goal + k) / (double)(k + 1));
    }
}

bool dado_handful_of(struct dado_work *work, const struct dado_dice *dice, struct dado_depth depth,
                     struct dado_handful *handful)
{
    struct term term = term_of(work, dice, depth);
    bool is_capped = dice->redraw_cap > 0;
    bool are_alike = term.triggers == 0 || dice->count == 0 || dice->redraw == DADO_COMPOUND ||
                     (dado_rerolls(dice) && !is_capped);
    int sorts = are_alike ? 1 : dice->redraw == DADO_EXPLODE && !is_capped ? FREE : DADO_SORTS;
    for (int sort = 0; sort < sorts; sort++) {
        struct dado_pmf *die = &handful->sorts[sort];
        if (!(are_alike ? weigh_values(&term, die)
                        : weigh_sides(&term, sort != CALM, sort != TRIGGERED, die)))
            return false;
        score(dice, false, die);
        dado_pmf_normalize(die);
    }
    if (are_alike)
        return dado_handful_of_alike(work, dice->count, handful);
    if (!is_capped || dice->redraw == DADO_REROLL_ONCE || dice->redraw == DADO_EXPLODE_ONCE)
        return add_triggers(&term, handful);
    if (!make_room(work, (size_t)(dice->count + dice->redraw_cap), handful))
        return false;
    add_race(&term, CALM, handful);
    add_race(&term, TRIGGERED, handful);
    return true;
}

/*
 * ---- Keeping or dropping from a pool that `!` or `xo` makes larger ----
 *
 * The faces that trigger part the others into two bands. Once it is known how many dice fell in
 * each of the three, they are independent, and the kept ones are all of the best bands and the best
 * of the next. A sweep does this too, but takes ten times as long over 100d6!kh50.
 */

enum { BELOW, TRIGGERS, ABOVE, BANDS };

struct grower {
    const struct term *term;
    double sides[BANDS];
    struct dado_pmf rankings[BANDS];
    struct dado_states totals;
};

static bool rank_bands(struct grower *grower)
{
    const struct dado_dice *dice = grower->term->dice;
    struct dado_pmf faces;
    if (!weigh_sides(grower->term, 1, 1, &faces))
        return false;
    size_t starts[BANDS + 1] = {0, 0, 0, faces.count};
    while (!dado_test_passes(dice->trigger, faces.totals[starts[TRIGGERS]]))
        starts[TRIGGERS]++;
    starts[ABOVE] = starts[TRIGGERS] + (size_t)grower->term->triggers;
    for (int band = 0; band < BANDS; band++) {
        grower->rankings[band] = dado_pmf_slice(&faces, starts[band], starts[band + 1]);
        grower->sides[band] = (double)grower->rankings[band].count;
        score(dice, dice->success.comparison != DADO_NO_TEST, &grower->rankings[band]);
        if (!dado_keep_is_high(dice->keep))
            dado_pmf_reverse(&grower->rankings[band]);
    }
    return true;
}

static bool add_kept(struct grower *grower, const int64_t counts[BANDS], double chance)
{
    struct dado_work *work = grower->term->work;
    struct dado_keep keep = grower->term->dice->keep;
    struct dado_mark mark = dado_work_mark(work);
    int64_t wanted = dado_keep_size(keep, counts[BELOW] + counts[TRIGGERS] + counts[ABOVE]);
    struct dado_pmf sum;
    bool done = dado_pmf_of_constant(work, 0, &sum);
    for (int turn = 0; done && turn < BANDS; turn++) {
        int band = dado_keep_is_high(keep) ? BANDS - 1 - turn : turn;
        struct dado_like_dice pool = {grower->rankings[band], counts[band],
                                      .kept = dado_least(wanted, counts[band])};
        struct dado_pmf part;
        done = pool.kept == 0 ||
               (dado_sum_of_best(work, &pool, &part) && dado_pmf_add(work, &sum, &part, &sum));
        wanted -= pool.kept;
    }
    done = done && dado_states_add_all(&grower->totals, &sum, chance);
    dado_work_release(work, mark);
    return done;
}

/* Each free die may trigger, and the dice that don't fall below or above the triggers. */
static bool add_bands(struct grower *grower, const struct dado_way *way)
{
    const struct term *term = grower->term;
    struct dado_pmf again;
    if (!dado_binomial(term->work, way->counts[FREE], term->triggers, term->others, &again))
        return false;
    uint64_t fuel = 0;
    for (size_t i = 0; i < again.count; i++) {
        int64_t others = way->counts[CALM] + way->counts[FREE] - again.totals[i];
        struct dado_pmf above;
        if (!dado_keep_pace(term->work, i, again.count, &fuel) ||
            !dado_binomial(term->work, others, grower->sides[ABOVE], grower->sides[BELOW], &above))
            return false;
        for (size_t j = 0; j < above.count; j++)
            if (!add_kept(grower,
                          (int64_t[]){others - above.totals[j],
                                      way->counts[TRIGGERED] + again.totals[i], above.totals[j]},
                          way->chance * again.chances[i] * above.chances[j]))
                return false;
    }
    return true;
}

static bool sum_growing_pool(struct term term, struct dado_pmf *sum)
{
    const struct dado_dice *dice = term.dice;
    struct grower grower = {&term, .totals = dado_states_start(term.work, 1)};
    struct dado_handful handful = {0};
    if (!rank_bands(&grower))
        return false;
    const struct dado_pmf *scores = &grower.rankings[TRIGGERS];
    for (size_t i = 0;
         dice->redraw == DADO_EXPLODE && dado_keep_drops(dice->keep) && i < scores->count; i++) {
        grower.totals.endless_below |= scores->totals[i] < 0;
        grower.totals.endless_above |= scores->totals[i] > 0;
    }
    /*
     * A bounded total needs no more explosions than there are dice to keep or drop. So its chance
     * is at least that of one throw of that many more dice, and a small part of that may be left
     * out.
     */
    if (!grower.totals.endless_below && !grower.totals.endless_above) {
        int64_t throws = dice->count + dice->keep.count;
        struct dado_wide rarest =
            dado_wide_power(dado_wide_ratio(1, (double)dice->sides), dado_least(throws, 1100));
        term.depth =
            (struct dado_depth){.tail = fmax(1e-12 * dado_wide_value(rarest), DADO_NEGLIGIBLE)};
    }
    if (!add_triggers(&term, &handful))
        return false;
    uint64_t fuel = term.work->fuel;
    size_t ways = handful.way_count;
    size_t stride = dado_stride_for(ways);
    for (size_t i = 0; i < ways; i++) {
        struct dado_mark mark = dado_work_mark(term.work);
        double cost_of_one = (double)(fuel - term.work->fuel) / (double)(i + 8);
        if (!dado_foresee(term.work, cost_of_one * (double)(ways - i)) ||
            !add_bands(&grower, &handful.ways[i * stride % ways]))
            return false;
        dado_work_release(term.work, mark);
    }
    return dado_states_finish(&grower.totals, sum);
}

bool dado_pmf_of_term(struct dado_work *work, const struct dado_dice *dice, struct dado_depth depth,
                      struct dado_pmf *pmf)
{
    if (dice->count == 0)
        return dado_pmf_of_constant(work, 0, pmf);
    struct term term = term_of(work, dice, depth);
    bool only_adds = dice->keep.selection == DADO_KEEP_ALL && !dado_clamps(dice);
    bool counts = dice->success.comparison != DADO_NO_TEST;
    if (only_adds && term.triggers == 0) {
        int64_t passing = dado_sides_that_pass(dice, dice->success);
        return counts ? dado_binomial(work, dice->count, (double)passing,
                                      (double)(dice->sides - passing), pmf)
                      : dado_fair_sum(work, dice->count, dado_lowest_face(dice), dice->sides, pmf);
    }
    bool grows = dice->redraw == DADO_EXPLODE || dice->redraw == DADO_EXPLODE_ONCE;
    if (term.triggers == 0 || !(grows || (dice->redraw == DADO_COMPOUND && only_adds && !counts)))
        return sum_like_dice(&term, pmf);
    if (dado_keep_drops(dice->keep) ? dice->keep.count > 0 : dice->keep.selection != DADO_KEEP_ALL)
        return sum_growing_pool(term, pmf);
    return dice->redraw == DADO_EXPLODE_ONCE ? sum_exploding_once(&term, pmf)
                                             : sum_exploding(&term, dice, dice->count, pmf);
}
