/*
 * Methods, in three parts: making one from a name or a formula; how many dice it takes; and dealing
 * a set with it.
 */
#include "core/character/method.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/syntax/spell.h"

enum { FUEL_PER_SHUFFLE = 100, FUEL_FOR_BOUGHT_SETS = 10000, TRIAL_THROWS = 200 };

/* ---- Making a method ---- */

const char *const dado_method_names[] = {
    [DADO_4D6_DROP_LOWEST] = "4d6-drop-lowest",
    [DADO_3D6] = "3d6",
    [DADO_2D6_PLUS_6] = "2d6-plus-6",
    [DADO_4D6_REROLL_ONES] = "4d6-reroll-ones",
    [DADO_4D6_REROLL_ONES_ONCE] = "4d6-reroll-ones-once",
    [DADO_24D6_DROP_6] = "24d6-drop-6",
    [DADO_STANDARD_ARRAY] = "standard-array",
    [DADO_POINT_BUY] = "point-buy",
    [DADO_CARDS] = "cards",
    NULL,
};

static const struct {
    enum dado_method_kind kind;
    const char *formula;
} definitions[] = {
    [DADO_4D6_DROP_LOWEST] = {DADO_ROLLS_EACH, "4d6kh3"},
    [DADO_3D6] = {DADO_ROLLS_EACH, "3d6"},
    [DADO_2D6_PLUS_6] = {DADO_ROLLS_EACH, "2d6+6"},
    [DADO_4D6_REROLL_ONES] = {DADO_ROLLS_EACH, "4d6rr1kh3"},
    [DADO_4D6_REROLL_ONES_ONCE] = {DADO_ROLLS_EACH, "4d6ro1kh3"},
    [DADO_24D6_DROP_6] = {DADO_ROLLS_THREES, "24d6kh18"},
    [DADO_STANDARD_ARRAY] = {DADO_SHUFFLES_ARRAY, NULL},
    [DADO_POINT_BUY] = {DADO_SHUFFLES_ARRAY, NULL},
    [DADO_CARDS] = {DADO_DEALS_CARDS, NULL},
};

static const struct dado_array standard_array = {{15, 14, 13, 12, 10, 8}};

const int dado_deck[DADO_DECK_SIZE] = {4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9};

enum { BOUGHT_SETS = 65 };

/* Writes each way to spend just these points on the scores from `place` on, none above `most`. */
static struct dado_array *list_bought_sets(struct dado_array *next, struct dado_array set,
                                           size_t place, int most, int points)
{
    if (place == DADO_ABILITIES) {
        if (points == 0)
            *next++ = set;
        return next;
    }
    for (int score = most; score >= DADO_LEAST_BOUGHT; score--) {
        int price = dado_price_of(score);
        set.scores[place] = score;
        if (price <= points && price * (int)(DADO_ABILITIES - place) >= points)
            next = list_bought_sets(next, set, place + 1, score, points - price);
    }
    return next;
}

static bool take_bought_sets(struct dado_work *work, struct dado_method *method)
{
    struct dado_array *sets = dado_work_alloc(work, BOUGHT_SETS, sizeof *sets);
    if (!sets || !dado_work_spend(work, FUEL_FOR_BOUGHT_SETS))
        return false;
    struct dado_array *end =
        list_bought_sets(sets, (struct dado_array){{0}}, 0, DADO_MOST_BOUGHT, DADO_POINTS_TO_SPEND);
    method->arrays = sets;
    method->array_count = (size_t)(end - sets);
    assert(method->array_count == BOUGHT_SETS);
    return true;
}

bool dado_method_named(struct dado_work *work, enum dado_method_name name,
                       struct dado_method *method)
{
    *method = (struct dado_method){.kind = definitions[name].kind};
    if (name == DADO_POINT_BUY)
        return take_bought_sets(work, method);
    if (name == DADO_STANDARD_ARRAY) {
        method->arrays = &standard_array;
        method->array_count = 1;
    }
    const char *formula = definitions[name].formula;
    if (!formula)
        return true;
    const struct dado_node *tree =
        dado_compile_text(work, formula, strlen(formula), DADO_NO_DIALECT);
    method->roll = tree ? dado_roll_new(work, tree) : NULL;
    return method->roll != NULL;
}

bool dado_method_odds(struct dado_work *work, const struct dado_method *method,
                      struct dado_odds *odds)
{
    *odds = method->odds;
    return odds->count > 0 || dado_odds_of(work, method->roll->tree, odds);
}

bool dado_ask_about_set(struct dado_work *work, const struct dado_method *method,
                        const char *question, struct dado_odds *odds)
{
    assert(method->kind == DADO_ROLLS_POOL);
    const char *set = dado_spell(work, method->roll->tree);
    if (!set)
        return false;
    struct dado_text text = {.work = work};
    dado_text_printf(&text, "let s = (%s\n); %s", set, question);
    if (!dado_text_string(&text))
        return false;
    const struct dado_node *tree =
        dado_compile_text(work, text.bytes, text.length, DADO_NO_DIALECT);
    if (tree && dado_odds_of(work, tree, odds))
        return true;

    /* These would point into a text that the user never saw. */
    work->problem.line = work->problem.column = work->problem.reading_count = 0;
    return false;
}

static bool lies_within(const struct dado_odds *odds, int64_t least, int64_t most)
{
    return !odds->endless_below && !odds->endless_above && odds->totals[0] >= least &&
           odds->totals[odds->count - 1] <= most;
}

static bool range_lies_within(struct dado_range range, int64_t least, int64_t most)
{
    return range.least.denominator == 1 && range.least.numerator >= least &&
           range.most.denominator == 1 && range.most.numerator <= most;
}

/* The analysis's ranges settle most pools. They may be too wide, and then the odds must tell. */
bool dado_scores_lie_within(struct dado_work *work, const struct dado_method *method, int least,
                            int most, bool *do_so)
{
    if (method->kind != DADO_ROLLS_POOL) {
        assert(least <= DADO_LEAST_PRICED && most >= DADO_MOST_PRICED); /* as named methods do */
        *do_so = method->odds.count == 0 || lies_within(&method->odds, least, most);
        return true;
    }
    *do_so = range_lies_within(method->roll->tree->notes.members, least, most);
    if (*do_so)
        return true;

    struct dado_text question = {.work = work};
    struct dado_odds outside;
    dado_text_printf(&question, "count(s < %d) + count(s > %d)", least, most);
    if (!dado_text_string(&question) || !dado_ask_about_set(work, method, question.bytes, &outside))
        return false;
    *do_so = lies_within(&outside, 0, 0);
    return true;
}

bool dado_method_for_score(struct dado_work *work, const struct dado_node *tree,
                           struct dado_method *method)
{
    *method = (struct dado_method){.kind = DADO_ROLLS_EACH};
    if (tree->notes.type == DADO_TYPE_TEXT || tree->notes.type == DADO_TYPE_RECORD)
        return dado_work_fail(work, DADO_INVALID,
                              "A score must be a number, but this formula gives %s. Give the roll "
                              "for one ability, such as 4d6kh3.",
                              tree->notes.type == DADO_TYPE_TEXT ? "text" : "a record");
    method->roll = dado_roll_new(work, tree);
    if (!method->roll || !dado_odds_of(work, tree, &method->odds))
        return false;

    const struct dado_odds *odds = &method->odds;
    if (odds->endless_below || odds->endless_above)
        return dado_work_fail(work, DADO_INVALID,
                              "A score must be from 1 to %d, but exploding dice leave this "
                              "formula no limit. Let them explode only once, with xo.",
                              DADO_MAX_SCORE);
    return lies_within(odds, 1, DADO_MAX_SCORE) ||
           dado_work_fail(work, DADO_INVALID,
                          "A score must be from 1 to %d, but this formula gives %" PRId64
                          " to %" PRId64 ". Give the roll for one ability, such as 4d6kh3.",
                          DADO_MAX_SCORE, odds->totals[0], odds->totals[odds->count - 1]);
}

#define SET_EXAMPLE "highest(repeat(7, 4d6kh3), 6)"

static bool check_size(struct dado_work *work, const struct dado_method *method)
{
    struct dado_odds size;
    if (range_lies_within(method->roll->tree->notes.size, DADO_ABILITIES, DADO_ABILITIES))
        return true;
    if (!dado_ask_about_set(work, method, "count(s)", &size))
        return false;
    if (lies_within(&size, DADO_ABILITIES, DADO_ABILITIES))
        return true;
    return dado_work_fail(work, DADO_INVALID,
                          "A set must be a pool of six scores, such as " SET_EXAMPLE
                          ", but this pool %s %" PRId64 ".",
                          size.count == 1 ? "has" : "can have",
                          size.totals[size.totals[0] == DADO_ABILITIES]);
}

bool dado_method_for_set(struct dado_work *work, const struct dado_node *tree,
                         struct dado_method *method)
{
    if (tree->notes.type != DADO_TYPE_POOL)
        return dado_work_fail(work, DADO_INVALID,
                              "A set must be a pool of six scores, such as " SET_EXAMPLE
                              ", but this formula gives no pool.");
    *method = (struct dado_method){.kind = DADO_ROLLS_POOL, .roll = dado_roll_new(work, tree)};
    bool are_scores;
    if (!method->roll || !check_size(work, method) ||
        !dado_scores_lie_within(work, method, 1, DADO_MAX_SCORE, &are_scores))
        return false;
    if (!are_scores)
        return dado_work_fail(work, DADO_INVALID,
                              "A score must be from 1 to %d, but this set can have others.",
                              DADO_MAX_SCORE);
    method->roll->lists_members = true;
    return true;
}

/* ---- How many dice it takes ---- */

static double draws_per_die(const struct dado_dice *dice)
{
    if (dice->redraw == DADO_NO_REDRAW)
        return 1;
    double share = (double)dado_sides_that_pass(dice, dice->trigger) / (double)dice->sides;
    bool redraws_once = dice->redraw == DADO_REROLL_ONCE || dice->redraw == DADO_EXPLODE_ONCE;
    return redraws_once ? 1 + share : 1 / (1 - share);
}

/* Adds up the terms' average draws. False if some need more than that, as those in a loop do. */
static bool add_draws(const struct dado_node *node, double *draws)
{
    if (node->kind == DADO_DICE) {
        if (node->dice.own || node->dice.redraw_cap)
            return false;
        *draws += (double)node->dice.count * draws_per_die(&node->dice);
    }
    for (const struct dado_node *child = node->child; child; child = child->next)
        if (!add_draws(child, draws))
            return false;
    return node->kind != DADO_COMPUTED_DICE && node->kind != DADO_IF && node->kind != DADO_UNTIL &&
           node->kind != DADO_REPEAT;
}

/*
 * A throw's average work, in dice: names and branches cost something too. The trials are always
 * the same, so that the verdict on a rule depends on no user's seed.
 */
static bool try_out(struct dado_work *work, struct dado_roll *roll, double *draws)
{
    struct dado_rng rng;
    struct dado_face_source source = {.rng = &rng};
    dado_rng_seed(&rng, "", 0);
    uint64_t fuel_before = work->fuel;
    for (int i = 0; i < TRIAL_THROWS; i++)
        if (!dado_roll_throw(work, roll, &source))
            return false;
    double fuel_per_throw = (double)(fuel_before - work->fuel) / TRIAL_THROWS;
    *draws = fuel_per_throw * DADO_MAX_RULE_DICE / (double)DADO_MAX_FUEL;
    return true;
}

bool dado_dice_per_set(struct dado_work *work, const struct dado_method *method, double *dice)
{
    *dice = 0;
    bool is_known =
        !method->roll || (method->kind == DADO_ROLLS_EACH && add_draws(method->roll->tree, dice));
    if (!is_known && !try_out(work, method->roll, dice))
        return false;
    if (method->kind == DADO_ROLLS_EACH)
        *dice *= DADO_ABILITIES;
    return true;
}

/* ---- Dealing a set ---- */

void dado_shuffle(struct dado_rng *rng, int *values, size_t count)
{
    for (size_t i = 0; i + 1 < count; i++) {
        size_t other = i + (size_t)dado_rng_below(rng, count - i);
        int value = values[i];
        values[i] = values[other];
        values[other] = value;
    }
}

static bool make_room(struct dado_work *work, struct dado_ability_score *score, size_t dice)
{
    score->dice = dado_work_alloc(work, 2 * dice, sizeof *score->dice);
    score->dropped = score->dice ? score->dice + dice : NULL;
    return score->dice != NULL;
}

static void add_dice(struct dado_ability_score *score, const struct dado_die *dice, size_t count)
{
    for (const struct dado_die *die = dice; die < dice + count; die++) {
        score->dice[score->die_count++] = die->value;
        if (!die->kept)
            score->dropped[score->dropped_count++] = die->value;
    }
}

static bool note_dice(struct dado_work *work, const struct dado_die *dice, size_t count,
                      struct dado_ability_score *score)
{
    if (!make_room(work, score, count))
        return false;
    add_dice(score, dice, count);
    return true;
}

/* Those that are marked, or without marks all of them. */
static bool note_terms(struct dado_work *work, const struct dado_roll *roll, const bool *marks,
                       struct dado_ability_score *score)
{
    size_t count = 0;
    for (size_t i = 0; i < roll->term_count; i++)
        count += !marks || marks[i] ? roll->terms[i].die_count : 0;
    if (!make_room(work, score, count))
        return false;
    for (size_t i = 0; i < roll->term_count; i++)
        if (!marks || marks[i])
            add_dice(score, roll->terms[i].dice, roll->terms[i].die_count);
    return true;
}

/* What each of the ways below is to do. The scores arrive cleared. */
struct deal {
    struct dado_work *work;
    const struct dado_method *method;
    struct dado_face_source *source;
    bool notes_dice;
};

static bool roll_each(const struct deal *deal, struct dado_ability_score *scores)
{
    struct dado_roll *roll = deal->method->roll;
    for (size_t i = 0; i < DADO_ABILITIES; i++) {
        if (!dado_roll_throw(deal->work, roll, deal->source))
            return false;
        scores[i].value = (int)roll->total;
        if (deal->notes_dice && !note_terms(deal->work, roll, NULL, &scores[i]))
            return false;
    }
    return true;
}

static bool roll_pool(const struct deal *deal, struct dado_ability_score *scores)
{
    struct dado_roll *roll = deal->method->roll;
    if (!dado_roll_throw(deal->work, roll, deal->source))
        return false;
    assert(roll->member_count == DADO_ABILITIES);
    bool *marks = NULL;
    if (deal->notes_dice && !(marks = dado_work_alloc(deal->work, roll->term_count, sizeof *marks)))
        return false;
    for (size_t i = 0; i < DADO_ABILITIES; i++) {
        struct dado_pool_member member = dado_roll_member(roll, i, marks);
        scores[i].value = (int)member.value;
        if (deal->notes_dice && !(member.die ? note_dice(deal->work, member.die, 1, &scores[i])
                                             : note_terms(deal->work, roll, marks, &scores[i])))
            return false;
    }
    return true;
}

/* A dropped die shows with the score that was being dealt when it fell. */
static bool roll_threes(const struct deal *deal, struct dado_ability_score *scores)
{
    struct dado_roll *roll = deal->method->roll;
    if (!dado_roll_throw(deal->work, roll, deal->source))
        return false;
    const struct dado_die *die = roll->terms[0].dice;
    const struct dado_die *end = die + roll->terms[0].die_count;
    for (size_t i = 0; i < DADO_ABILITIES; i++) {
        const struct dado_die *first = die;
        for (int kept = 0; die < end && (kept < 3 || i == DADO_ABILITIES - 1); die++) {
            kept += die->kept;
            scores[i].value += die->kept ? (int)die->value : 0;
        }
        if (deal->notes_dice && !note_dice(deal->work, first, (size_t)(die - first), &scores[i]))
            return false;
    }
    return true;
}

static bool shuffle_array(const struct deal *deal, struct dado_ability_score *scores)
{
    struct dado_rng *rng = deal->source->rng;
    size_t count = deal->method->array_count;
    struct dado_array array = deal->method->arrays[count > 1 ? dado_rng_below(rng, count) : 0];
    dado_shuffle(rng, array.scores, DADO_ABILITIES);
    for (size_t i = 0; i < DADO_ABILITIES; i++)
        scores[i].value = array.scores[i];
    return dado_work_spend(deal->work, FUEL_PER_SHUFFLE);
}

static bool deal_cards(const struct deal *deal, struct dado_ability_score *scores)
{
    int deck[DADO_DECK_SIZE];
    memcpy(deck, dado_deck, sizeof deck);
    dado_shuffle(deal->source->rng, deck, DADO_DECK_SIZE);
    for (size_t i = 0; i < DADO_ABILITIES; i++) {
        struct dado_die cards[] = {{.value = deck[2 * i], .kept = true},
                                   {.value = deck[2 * i + 1], .kept = true}};
        scores[i].value = deck[2 * i] + deck[2 * i + 1];
        if (deal->notes_dice && !note_dice(deal->work, cards, LENGTH(cards), &scores[i]))
            return false;
    }
    return dado_work_spend(deal->work, 2 * (uint64_t)FUEL_PER_SHUFFLE);
}

bool dado_deal_set(struct dado_work *work, const struct dado_method *method,
                   struct dado_face_source *source, bool notes_dice,
                   struct dado_ability_score scores[DADO_ABILITIES])
{
    static bool (*const ways[])(const struct deal *, struct dado_ability_score *) = {
        [DADO_ROLLS_EACH] = roll_each,     [DADO_ROLLS_POOL] = roll_pool,
        [DADO_ROLLS_THREES] = roll_threes, [DADO_SHUFFLES_ARRAY] = shuffle_array,
        [DADO_DEALS_CARDS] = deal_cards,
    };
    assert(method->roll || source->rng);
    memset(scores, 0, DADO_ABILITIES * sizeof *scores);
    return ways[method->kind](&(struct deal){work, method, source, notes_dice}, scores);
}
