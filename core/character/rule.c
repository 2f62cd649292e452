/*
 * House rules, in three parts: whether a set passes; the exact odds of the totals that do; and
 * rolling set after set until one has.
 *
 * A rule sees only a summary of a set: 15 14 13 12 10 8 has a total of 72, two odd scores and one
 * that is hopeful. So the odds take no list of the sets, only a table of the summaries' weights,
 * to which the six scores are added one by one.
 */
#include "core/character/rule.h"

#include <assert.h>
#include <float.h>
#include <string.h>

#include "core/base/text.h"
#include "core/odds/kernels/dense.h"

enum { HOPEFUL_SCORE = 14, FUEL_PER_STEP = 2, FUEL_FOR_PAIRINGS = 200000 };

/* ---- Whether a set passes ---- */

/* All that a rule needs to know of some scores. */
struct summary {
    int total, odd_scores;
    bool has_hopeful_score;
};

static struct summary with_score(struct summary summary, int score)
{
    return (struct summary){summary.total + score, summary.odd_scores + score % 2,
                            summary.has_hopeful_score || score >= HOPEFUL_SCORE};
}

static bool total_passes(const struct dado_house_rule *rule, int total)
{
    return total >= rule->min_total && total <= rule->max_total;
}

static bool summary_passes(const struct dado_house_rule *rule, struct summary set)
{
    /* Each modifier halves its score less 10, and an odd score loses the half. */
    int modifiers = (set.total - set.odd_scores - 10 * DADO_ABILITIES) / 2;
    bool is_hopeless = modifiers <= 0 || !set.has_hopeful_score;
    return total_passes(rule, set.total) && !(rule->rejects_hopeless && is_hopeless);
}

bool dado_rule_passes(const struct dado_house_rule *rule,
                      const struct dado_ability_score scores[DADO_ABILITIES])
{
    struct summary set = {0};
    for (size_t i = 0; i < DADO_ABILITIES; i++)
        set = with_score(set, scores[i].value);
    return summary_passes(rule, set);
}

/* ---- The odds of the totals that pass ---- */

/* Each kind of method adds to this the chances of its sets that pass, by their total. */
struct tally {
    struct dado_work *work;
    const struct dado_house_rule *rule;
    double of[DADO_MAX_SET_TOTAL + 1];
};

/* A chance can round to 0, as that of a 3 on 1000d6kh3 does. Here 0 must mean impossible. */
static double kept_possible(double chance)
{
    return chance > DBL_MIN ? chance : DBL_MIN;
}

static void tally_set(struct tally *tally, struct summary set, double chance)
{
    if (summary_passes(tally->rule, set))
        tally->of[set.total] += chance;
}

/* The weight of each value of one score. */
struct weights {
    double of[DADO_MAX_SCORE + 1];
};

/* The weight of the sets with each summary. */
struct table {
    double of[DADO_MAX_SET_TOTAL + 1][DADO_ABILITIES + 1][2];
    int most_total;
};

static double *weight_of(struct table *table, struct summary summary)
{
    assert(summary.total <= DADO_MAX_SET_TOTAL && summary.odd_scores <= DADO_ABILITIES);
    return &table->of[summary.total][summary.odd_scores][summary.has_hopeful_score];
}

/* Steps through every summary, from higher totals to lower. False after the last. */
static bool step_down(struct summary *summary)
{
    summary->has_hopeful_score = !summary->has_hopeful_score;
    if (!summary->has_hopeful_score && ++summary->odd_scores > DADO_ABILITIES)
        *summary = (struct summary){.total = summary->total - 1};
    return summary->total >= 0;
}

/* In place: a score only raises a total, and higher totals have moved on already. */
static bool add_score(struct dado_work *work, struct table *table, const struct weights *score)
{
    int most = DADO_MAX_SCORE;
    while (most > 0 && score->of[most] == 0)
        most--;
    struct summary from = {.total = table->most_total};
    table->most_total += most;
    do {
        double weight = *weight_of(table, from);
        *weight_of(table, from) = 0;
        for (int value = 1; weight > 0 && value <= most; value++)
            if (score->of[value] > 0)
                *weight_of(table, with_score(from, value)) +=
                    kept_possible(weight * score->of[value]);
    } while (step_down(&from));
    return dado_work_spend(work, (uint64_t)(FUEL_PER_STEP * DADO_ABILITIES * table->most_total) *
                                     (uint64_t)most);
}

static bool tally_independent(struct tally *tally, const struct weights scores[DADO_ABILITIES])
{
    struct dado_mark mark = dado_work_mark(tally->work);
    struct table *table = dado_work_calloc(tally->work, 1, sizeof *table);
    if (!table)
        return false;
    *weight_of(table, (struct summary){0}) = 1;
    for (size_t i = 0; i < DADO_ABILITIES; i++)
        if (!add_score(tally->work, table, &scores[i]))
            return false;

    struct summary set = {.total = table->most_total};
    do
        tally_set(tally, set, *weight_of(table, set));
    while (step_down(&set));
    dado_work_release(tally->work, mark);
    return true;
}

static bool tally_each(struct tally *tally, const struct dado_odds *score)
{
    struct weights scores[DADO_ABILITIES] = {0};
    for (size_t i = 0; i < DADO_ABILITIES; i++)
        for (size_t j = 0; j < score->count; j++)
            scores[i].of[score->totals[j]] = kept_possible(score->chances[j]);
    return tally_independent(tally, scores);
}

/* A total of 0 stands for the sets that are out already. */
static bool tally_totals(struct tally *tally, const struct dado_odds *odds)
{
    for (size_t i = 0; i < odds->count; i++)
        if (odds->totals[i] > 0 && total_passes(tally->rule, (int)odds->totals[i]))
            tally->of[odds->totals[i]] = kept_possible(odds->chances[i]);
    return true;
}

/* A score's modifier is 5 less than the count of even numbers, from 2, that it reaches. */
static bool tally_hopeful_pools(struct tally *tally, const struct dado_method *method)
{
    struct dado_text question = {.work = tally->work};
    dado_text_printf(&question, "if count(s >= %d) > 0 and 0", HOPEFUL_SCORE);
    for (int even = 2; even <= DADO_MAX_SCORE; even += 2)
        dado_text_printf(&question, " + count(s >= %d)", even);
    dado_text_printf(&question, " > %d then s + 0 else 0", 5 * DADO_ABILITIES);

    struct dado_odds odds;
    return dado_text_string(&question) &&
           dado_ask_about_set(tally->work, method, question.bytes, &odds) &&
           tally_totals(tally, &odds);
}

static double binomial(int n, int k)
{
    double ways = 1;
    for (int i = 1; i <= k; i++)
        ways = ways * (n - k + i) / i;
    return ways;
}

/*
 * The chance that 24d6 keeps one given row of 18 faces, whose lowest has so many others after its
 * last showing. The six dropped dice are lower still and stand anywhere, or, since of equals the
 * earlier is kept, they tie with the lowest and stand among those others.
 */
static double chance_of_row(int lowest, int after)
{
    enum { ROLLED = 24, DROPPED = 6 };
    double ways = 0;
    double lower_faces = 1;
    for (int lower = 0; lower <= DROPPED; lower++) {
        ways += binomial(ROLLED, lower) * lower_faces * binomial(after + DROPPED - lower, after);
        lower_faces *= lowest - 1;
    }
    for (int die = 0; die < ROLLED; die++)
        ways /= 6;
    return ways;
}

/* Adds three dice, the first at `place` in a row whose lowest face last shows at `last`. */
static void add_three(struct weights *score, int place, int lowest, int last, double weight)
{
    for (int faces = 0; faces < 6 * 6 * 6; faces++) {
        int sum = 0;
        bool fits = true;
        for (int at = place, rest = faces; at < place + 3; at++, rest /= 6) {
            int face = 1 + rest % 6;
            fits &= at < last ? face >= lowest : at == last ? face == lowest : face > lowest;
            sum += face;
        }
        score->of[sum] += fits ? weight : 0;
    }
}

/* Given the lowest face kept, and the score in which it last shows, the scores are independent. */
static bool tally_hopeful_threes(struct tally *tally)
{
    enum { KEPT = 3 * DADO_ABILITIES };
    for (int lowest = 1; lowest <= 6; lowest++) {
        for (int holder = 0; holder < DADO_ABILITIES; holder++) {
            struct weights scores[DADO_ABILITIES] = {0};
            for (int i = 0; i < DADO_ABILITIES; i++)
                if (i != holder)
                    add_three(&scores[i], 3 * i, lowest, 3 * holder, 1);
            for (int last = 3 * holder; last < 3 * holder + 3; last++)
                add_three(&scores[holder], 3 * holder, lowest, last,
                          chance_of_row(lowest, KEPT - 1 - last));
            if (!tally_independent(tally, scores))
                return false;
        }
    }
    return true;
}

static bool tally_arrays(struct tally *tally, const struct dado_method *method)
{
    for (size_t i = 0; i < method->array_count; i++) {
        struct summary set = {0};
        for (size_t place = 0; place < DADO_ABILITIES; place++)
            set = with_score(set, method->arrays[i].scores[place]);
        tally_set(tally, set, 1 / (double)method->array_count);
    }
    return true;
}

/* Pairs the first card with each of the others in turn: 10,395 ways for the whole deck. */
static void tally_pairings(struct tally *tally, const int *cards, size_t count, struct summary set,
                           double chance)
{
    if (count == 0)
        tally_set(tally, set, chance);
    for (size_t partner = 1; partner < count; partner++) {
        int rest[DADO_DECK_SIZE];
        memcpy(rest, cards, count * sizeof *rest);
        rest[partner] = cards[1];
        tally_pairings(tally, rest + 2, count - 2, with_score(set, cards[0] + cards[partner]),
                       chance / (double)(count - 1));
    }
}

static bool tally_method(struct tally *tally, const struct dado_method *method)
{
    switch (method->kind) {
    case DADO_ROLLS_EACH:
        break;
    case DADO_ROLLS_POOL:
        if (tally->rule->rejects_hopeless)
            return tally_hopeful_pools(tally, method);
        break;
    case DADO_ROLLS_THREES:
        if (tally->rule->rejects_hopeless)
            return tally_hopeful_threes(tally);
        break;
    case DADO_SHUFFLES_ARRAY:
        return tally_arrays(tally, method);
    case DADO_DEALS_CARDS:
        tally_pairings(tally, dado_deck, DADO_DECK_SIZE, (struct summary){0}, 1);
        return dado_work_spend(tally->work, FUEL_FOR_PAIRINGS);
    }
    struct dado_odds odds;
    return dado_method_odds(tally->work, method, &odds) &&
           (method->kind == DADO_ROLLS_EACH ? tally_each : tally_totals)(tally, &odds);
}

bool dado_passing_totals(struct dado_work *work, const struct dado_method *method,
                         const struct dado_house_rule *rule, struct dado_set_totals *totals)
{
    struct tally tally = {.work = work, .rule = rule};
    if (!tally_method(&tally, method))
        return false;
    *totals = (struct dado_set_totals){0};
    for (int total = 1; total <= DADO_MAX_SET_TOTAL; total++) {
        if (tally.of[total] == 0)
            continue;
        if (totals->chance == 0)
            totals->least = total;
        totals->most = total;
        totals->chances[total - totals->least] = tally.of[total];
        totals->chance += tally.of[total];
    }
    return true;
}

bool dado_all_totals(struct dado_work *work, const struct dado_method *method,
                     struct dado_set_totals *totals)
{
    static const struct dado_house_rule anything_goes = {.max_total = DADO_MAX_SET_TOTAL};
    if (method->kind != DADO_ROLLS_EACH)
        return dado_passing_totals(work, method, &anything_goes, totals);

    struct dado_odds score;
    if (!dado_method_odds(work, method, &score))
        return false;
    int64_t least = score.totals[0];
    int64_t most = score.totals[score.count - 1];
    size_t span = (size_t)(most - least + 1);
    double one[DADO_MAX_SCORE] = {0};
    for (size_t i = 0; i < score.count; i++)
        one[score.totals[i] - least] = score.chances[i];

    double two[2 * DADO_MAX_SCORE];
    if (!dado_convolve(work, one, span, one, span, two) ||
        !dado_convolve(work, two, 2 * span - 1, one, span, totals->chances))
        return false;
    totals->least = DADO_ABILITIES * (int)least;
    totals->most = DADO_ABILITIES * (int)most;
    totals->chance = 1;
    totals->are_of_half = true;
    return true;
}

/* Two halves of 0 to 2 fit a room of 1 as 0+0, 0+1 and 1+0: a sum over the first half's totals. */
static double chance_that_halves_fit(const double *half, int last, int room)
{
    /* As the first half's total falls, more of the second's fit beside it. */
    double chance = 0;
    double second_fits = 0;
    for (int first = last, second = 0; first >= 0; first--) {
        for (; second <= last && first + second <= room; second++)
            second_fits += half[second];
        chance += half[first] * second_fits;
    }
    return chance;
}

double dado_percentile(const struct dado_set_totals *totals, int total)
{
    /* Rounding must not keep the highest total from 100, nor take any past it. */
    if (total >= totals->most)
        return 100;

    int room = total - totals->least;
    double chance = 0;
    if (totals->are_of_half)
        chance = chance_that_halves_fit(totals->chances, (totals->most - totals->least) / 2, room);
    else
        for (int i = 0; i <= room; i++)
            chance += totals->chances[i] / totals->chance;
    return chance < 1 ? 100 * chance : 100;
}

/* ---- Rolling until a set passes ---- */

/* A set with fewer dice costs about as much as this one. */
enum { USUAL_DICE_PER_SET = 24 };

/*
 * With dice enough for 2n + 30 passing sets on average, fewer than n pass less than once in 10^11
 * requests; so in practice luck never uses up the fuel.
 */
double dado_least_rule_chance(double dice_per_set, size_t sets)
{
    double dice = dice_per_set < USUAL_DICE_PER_SET ? USUAL_DICE_PER_SET : dice_per_set;
    return (2 * (double)sets + 30) * dice / DADO_MAX_RULE_DICE;
}

static bool refuse_faces(struct dado_work *work, const struct dado_character *character)
{
    dado_work_fail(work, DADO_INVALID,
                   "These faces make a set with a total of %d that fails the house rule. Roll "
                   "again, and give the new faces in their place or after them.",
                   dado_total_of(character->scores));
    return dado_work_hint(work, DADO_HINT_OTHER_FACES);
}

bool dado_skip_to_passing_set(struct dado_work *work, const struct dado_method *method,
                              const struct dado_house_rule *rule, struct dado_face_source *source,
                              struct dado_character *character)
{
    for (character->attempts = 1;; character->attempts++) {
        struct dado_rng rng_before = source->rng ? *source->rng : (struct dado_rng){0};
        size_t drawn_before = source->drawn;
        if (!dado_deal_set(work, method, source, false, character->scores))
            return false;
        if (dado_rule_passes(rule, character->scores)) {
            source->drawn = drawn_before;
            if (source->rng)
                *source->rng = rng_before;
            return true;
        }
        if (!source->rng && source->drawn == source->face_count)
            return refuse_faces(work, character);
    }
}

/* The set that passes is rolled a second time, which spares noting the dice of all the others. */
bool dado_roll_character(struct dado_work *work, const struct dado_method *method,
                         const struct dado_house_rule *rule, struct dado_face_source *source,
                         struct dado_character *character)
{
    character->attempts = 1;
    return (!rule || dado_skip_to_passing_set(work, method, rule, source, character)) &&
           dado_deal_set(work, method, source, true, character->scores);
}
