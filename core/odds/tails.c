/*
 * How far values are followed. An explosion has no end, so it is followed until the rest is too
 * rare to matter, and then on past each number that the formula holds it against: its `horizon`.
 * Where the formula stops telling values apart, as in min(x, 15), so does the plan: at `enough`.
 */
#include "core/odds/tails.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/bounds.h"

/*
 * Explosions are followed past the numbers that they are compared with, but not past this. Those
 * that add so much are too rare for a double, so only whether their totals are listed is at stake.
 */
#define MOST_TO_PASS 2000.0

struct dado_tails dado_tails_at(int level, bool is_halved)
{
    /* The first is a dozen explosions of a d6; the last leaves out nothing that a double holds. */
    static const double tails[] = {1e-9, 1e-27, 1e-60, 1e-140, DADO_NEGLIGIBLE};
    return (struct dado_tails){is_halved ? sqrt(tails[level]) : tails[level], is_halved ? 1 : 2,
                               .least_condition = 1, .least_watched = 1};
}

/* ---- Horizons ---- */

static double reach_of(const struct dado_part *part)
{
    return part->node->notes.explodes ? part->node->notes.reach : 0;
}

static double reach_of_thresholds(const struct dado_part *part)
{
    double most = 0;
    for (size_t i = 0; part->kind == DADO_PART_SWEEP && i < part->sweep->flow_count; i++) {
        const struct dado_flow *flow = &part->sweep->flows[i];
        if (flow->arguments[0] && (flow->kind == DADO_FLOW_SIEVE || dado_is_term(flow)))
            most = fmax(most, flow->arguments[0]->node->notes.reach);
    }
    return fmin(most, MOST_TO_PASS);
}

/* The largest number that a slot's explosions may have to pass, to change what the part decides. */
static double number_to_pass(const struct dado_part *part)
{
    enum dado_node_kind kind = part->operation;
    if (part->given.count == 0 && part->kind != DADO_PART_STEPS)
        return 0;
    if (part->kind == DADO_PART_OPERATION &&
        (kind == DADO_COMPARE || kind == DADO_MAX || kind == DADO_MIN || kind == DADO_MOD ||
         kind == DADO_ABS || kind == DADO_LIST || dado_rounds(kind)))
        return fmin(reach_of(part), MOST_TO_PASS);
    double most = reach_of_thresholds(part);
    for (const struct dado_part *operand = part->operands; operand; operand = operand->seat.next)
        most = fmax(most, number_to_pass(operand));
    return most;
}

/*
 * min(1d6!,1000), abs(1d6!-1000) and floor(1000/1d6!) each have an extreme that takes a run of
 * explosions far beyond any tail. So there, explosions go on past all the operation's numbers.
 */
static double horizon_within(const struct dado_part *part, const struct dado_part *operand)
{
    enum dado_node_kind kind = part->operation;
    double horizon = part->horizon;
    if (kind == DADO_COMPARE)
        return horizon + fmin(reach_of(part), MOST_TO_PASS);
    /* A dividend must go further than its quotient has to. */
    for (const struct dado_part *factor = part->operands; kind == DADO_PRODUCT && factor;
         factor = factor->seat.next) {
        if (factor->seat.inverse && factor->node->notes.explodes)
            horizon += reach_of(part);
        else if (factor->seat.inverse)
            horizon *= fmax(factor->node->notes.reach, 1);
    }
    int64_t least = operand->range->least.numerator;
    int64_t most = operand->range->most.numerator;
    bool keeps_high =
        kind == DADO_MAX || (kind == DADO_LIST && dado_keep_is_high(part->node->keep));
    bool keeps_low = kind == DADO_MIN || (kind == DADO_LIST && !keeps_high);
    bool must_pass = kind == DADO_MOD ||
                     ((keeps_high || (kind == DADO_ABS && most > 0)) && least == -DADO_ENDLESS) ||
                     ((keeps_low || (kind == DADO_ABS && least < 0)) && most == DADO_ENDLESS);
    return must_pass ? horizon + reach_of(part) : horizon;
}

/* A loop's explosions are held against its state, and so against no number that could be passed. */
static void set_horizons(struct dado_part *part, double horizon)
{
    part->horizon =
        dado_part_loops(part) ? 0 : fmax(part->horizon, horizon + reach_of_thresholds(part));
    double to_pass = part->kind == DADO_PART_STEPS ? number_to_pass(part) : 0;
    for (struct dado_part *operand = part->operands; operand; operand = operand->seat.next) {
        bool is_held = part->kind == DADO_PART_STEPS && operand->region;
        operand->is_outrun = is_held && to_pass >= MOST_TO_PASS && operand->node->notes.explodes;
        set_horizons(operand, part->kind == DADO_PART_OPERATION
                                  ? horizon_within(part, operand)
                                  : part->horizon + (is_held ? to_pass : 0));
    }
}

/*
 * A sweep pays dearly for each die that explosions bring, unless it only adds. A compounding die
 * that is enough by itself, in a sum that stops at a ceiling, need not be followed further.
 */
struct dado_depth dado_follow_dice(const struct dado_tails *tails, const struct dado_part *part,
                                   struct dado_dice *dice)
{
    enum { MOST_FURTHER_TO_ADD = 150, MOST_FURTHER_TO_SWEEP = 8 };
    const struct dado_sweep *sweep = part->kind == DADO_PART_SWEEP ? part->sweep : NULL;
    bool only_adds = part->width == 1;
    bool only_sums = part->width == 1;
    for (size_t i = 0; sweep && i < sweep->flow_count; i++) {
        const struct dado_flow *flow = &sweep->flows[i];
        only_adds &= flow->kind <= DADO_FLOW_UNION || (dado_term_adds(flow) && !flow->second);
        only_sums &=
            flow->kind <= DADO_FLOW_NTH || (dado_term_adds(flow) && flow->statistic == DADO_OF_SUM);
    }
    struct dado_depth depth = {tails->tail, tails->margin * part->horizon};
    if (sweep && dice->redraw != DADO_COMPOUND)
        depth.horizon = fmin(depth.horizon, tails->margin * (only_adds ? MOST_FURTHER_TO_ADD
                                                                       : MOST_FURTHER_TO_SWEEP));
    int64_t enough = sweep ? sweep->ceilings[0] : part->enough;
    if (dice->redraw != DADO_COMPOUND ||
        !(sweep ? only_sums : dice->keep.selection != DADO_KEEP_ALL) || enough < 1 ||
        (double)enough > MOST_TO_PASS || dado_lowest_face(dice) < 0 || dado_clamps(dice) ||
        dice->success.comparison != DADO_NO_TEST)
        return depth;
    dice->clamp = (struct dado_clamp){.has_max = true, .max = enough};
    return (struct dado_depth){tails->tail, 0};
}

/* ---- Ceilings ---- */

/* What the sum is short of if all the others are at their least; and none may stop below that. */
static int64_t enough_for_sum(const struct dado_part *sum, const struct dado_part *operand)
{
    double enough = operand->seat.inverse ? INFINITY : (double)sum->enough;
    for (const struct dado_part *other = sum->operands; other && enough < 0x1p50;
         other = other->seat.next) {
        struct dado_fraction limit =
            other->seat.inverse ? dado_fraction_negate(other->range->most) : other->range->least;
        if (other != operand)
            enough -= other->kind == DADO_PART_NUMBER && !other->seat.inverse
                          ? (double)other->number
                          : (double)dado_fraction_floor(limit);
    }
    enough = fmax(enough, (double)dado_fraction_ceil(operand->range->least));
    return fabs(enough) < 0x1p50 ? (int64_t)enough : DADO_NO_CEILING;
}

/* The value of an operand from which on it makes no difference to those that read the part. */
static int64_t enough_within(const struct dado_part *part, const struct dado_part *operand)
{
    if (part->kind == DADO_PART_CHOICE && part->width == 1 && operand != part->operands)
        return part->enough;
    if (part->kind != DADO_PART_OPERATION || part->width > 1)
        return DADO_NO_CEILING;
    enum dado_node_kind kind = part->operation;
    const struct dado_part *other = operand == part->operands ? operand->seat.next : part->operands;
    int64_t number = other && other->kind == DADO_PART_NUMBER ? other->number : DADO_NO_CEILING;
    if (kind == DADO_MAX || kind == DADO_MIN || dado_rounds(kind))
        return kind == DADO_MIN && number < part->enough ? number : part->enough;
    if (kind == DADO_SUM)
        return enough_for_sum(part, operand);
    if (kind == DADO_COMPARE && number != DADO_NO_CEILING)
        return number + !(operand == part->operands &&
                          (part->relation == DADO_IS_AT_LEAST || part->relation == DADO_IS_LESS));
    if (kind != DADO_PRODUCT || number == DADO_NO_CEILING || number <= 0 || !other->seat.inverse ||
        other->seat.next || other != operand->seat.next)
        return DADO_NO_CEILING;
    return fabs((double)number * (double)part->enough) < 0x1p50 ? number * part->enough
                                                                : DADO_NO_CEILING;
}

/* An answer can stop at a ceiling if nothing is ever taken from it. */
static bool set_ceilings_of_sweep(struct dado_plan *plan, struct dado_part *part,
                                  struct dado_slots answers)
{
    struct dado_sweep *sweep = part->sweep;
    if (!sweep->ceilings &&
        !(sweep->ceilings = dado_work_calloc(plan->work, part->width, sizeof *sweep->ceilings)))
        return false;
    for (size_t i = 0; i < part->width; i++)
        sweep->ceilings[i] = dado_greatest(part->width == 1 ? part->enough
                                           : answers.count  ? answers.of[i]->enough
                                                            : DADO_NO_CEILING,
                                           sweep->ceilings[i]);
    for (const struct dado_flow *term = sweep->flows; term < sweep->flows + sweep->flow_count;
         term++)
        if (dado_is_term(term) &&
            (term->kind == DADO_FLOW_MEMBERS || term->factor < 0 || term->dice ||
             (term->statistic == DADO_OF_SUM &&
              (term->first->node->notes.type != DADO_TYPE_POOL ||
               term->first->node->notes.members.least.numerator < 0))))
            sweep->ceilings[term->answer] = DADO_NO_CEILING;
    return true;
}

static bool set_ceilings(struct dado_plan *plan, struct dado_part *part, int64_t enough,
                         struct dado_slots into);

/* The last step first, since a slot's readers come after its draw. */
static bool set_ceilings_of_steps(struct dado_plan *plan, struct dado_part *step)
{
    return !step ||
           (set_ceilings_of_steps(plan, step->seat.next) &&
            set_ceilings(plan, step->operands,
                         step->drawn.count == 1 ? step->drawn.of[0]->enough : DADO_NO_CEILING,
                         step->drawn));
}

/* `into` has the slots that the part's values are drawn into, if they are. */
static bool set_ceilings(struct dado_plan *plan, struct dado_part *part, int64_t enough,
                         struct dado_slots into)
{
    part->enough = dado_greatest(part->enough, enough);
    if (part->kind == DADO_PART_SLOT)
        part->slot->enough = dado_greatest(part->slot->enough, enough);
    if (part->kind == DADO_PART_UNTIL)
        return set_ceilings(plan, part->operands, enough, into);
    if (part->kind == DADO_PART_STEPS) {
        for (size_t i = 0; i < part->kept.count; i++) {
            struct dado_slot *result = part->kept.of[i];
            result->enough =
                dado_greatest(result->enough, into.count ? into.of[i]->enough : enough);
        }
        return set_ceilings_of_steps(plan, part->operands);
    }
    for (struct dado_part *operand = part->operands; operand; operand = operand->seat.next)
        if (!set_ceilings(plan, operand, enough_within(part, operand), (struct dado_slots){0}))
            return false;
    return part->kind != DADO_PART_SWEEP || set_ceilings_of_sweep(plan, part, into);
}

bool dado_plan_tails(struct dado_plan *plan, bool explodes)
{
    if (explodes)
        set_horizons(plan->root, 0);
    return !(explodes || plan->has_questions) ||
           set_ceilings(plan, plan->root, DADO_NO_CEILING, (struct dado_slots){0});
}

/* ---- Whether a result has an end ---- */

bool dado_guess_endless(struct dado_tails *tails, const struct dado_part *part,
                        struct dado_pmf *pmf)
{
    const struct dado_notes *notes = &part->node->notes;
    if (part->width > 1 || !(notes->explodes || (notes->loops && tails->left_in_loop > 0)))
        return true;
    pmf->endless_below = part->range->least.numerator == -DADO_ENDLESS;
    pmf->endless_above = part->range->most.numerator == DADO_ENDLESS;
    tails->has_guessed |= dado_pmf_is_endless(pmf);
    return true;
}

/* A rounding that leaves so few totals might leave as many of fewer explosions. */
void dado_note_rounding(struct dado_tails *tails, size_t before, const struct dado_pmf *rounded)
{
    enum { FEW_TOTALS = 3 };
    if (dado_pmf_is_endless(rounded) && rounded->count <= FEW_TOTALS)
        tails->unseen_totals += before;
}

static size_t count_negative(const struct dado_pmf *pmf)
{
    size_t count = 0;
    while (count < pmf->count && pmf->totals[count] < 0)
        count++;
    return count;
}

/*
 * With a = 1d6!, a+a has no end, but a-a has, and no rule about its parts tells so. A side is
 * endless just if following the explosions only half as far gives it fewer totals. In
 * floor((a+a)/100000) neither depth gets the result past 0, and it is the dividend that has fewer.
 */
void dado_confirm_endless(const struct dado_tails *tails, struct dado_pmf *pmf,
                          const struct dado_tails *nearer_tails, const struct dado_pmf *nearer)
{
    if (tails->unseen_totals > nearer_tails->unseen_totals)
        return;
    size_t negative = count_negative(pmf);
    size_t nearer_negative = count_negative(nearer);
    bool grows = pmf->count > nearer->count;
    bool is_two_sided = pmf->endless_below && pmf->endless_above;
    pmf->endless_below &= is_two_sided ? negative > nearer_negative : grows;
    pmf->endless_above &=
        is_two_sided ? pmf->count - negative > nearer->count - nearer_negative : grows;
}

bool dado_is_deep_enough(const struct dado_tails *tails, double amount)
{
    return tails->tail <= DADO_NEGLIGIBLE ||
           (tails->tail <= 1e-11 * amount &&
            tails->left_in_loop <= fmin(1e-13, 1e-4 * amount) * tails->least_condition);
}
