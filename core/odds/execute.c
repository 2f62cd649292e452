/*
 * The machine that runs a plan. Start at weigh(), near the end, which has a line for each kind of
 * part.
 *
 * A part that rolls nothing is computed. One whose operands roll has their odds combined by a
 * kernel, since they are independent. Steps work on a table of states: each state is loaded into
 * the slots in turn, goes on with each outcome of a draw, and is added to the next table without
 * the slots that nothing reads any more.
 */
#include "core/odds/execute.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "core/base/bounds.h"
#include "core/odds/sweep.h"
#include "core/value/operators.h"

enum { PART_COST = 40, STEP_COST = 12 };

/* The memos stop growing at a sixth of a request's memory. */
enum { MOST_MEMO_BYTES = 8 << 20 };

/* A part's odds, by the row of what it was given. */
struct dado_memo {
    struct dado_states givens;
    struct dado_pmf *odds;
};

static bool weigh(struct dado_run *run, const struct dado_part *part, struct dado_pmf *pmf);

/* ---- Parts that roll nothing ---- */

static struct dado_fraction compute_more(struct dado_run *run, const struct dado_part *part);

/* The caller pays the part's cost. A failure stays in the work. */
static inline struct dado_fraction compute(struct dado_run *run, const struct dado_part *part)
{
    if (part->kind == DADO_PART_SLOT)
        return dado_whole(run->values[part->slot->number]);
    return part->kind == DADO_PART_NUMBER ? dado_whole(part->number) : compute_more(run, part);
}

static const struct dado_part *branch_of(const struct dado_part *choice, int64_t truth)
{
    const struct dado_part *yes = choice->operands->seat.next;
    return truth != 0 ? yes : yes->seat.next;
}

static struct dado_fraction compute_more(struct dado_run *run, const struct dado_part *part)
{
    const struct dado_part *operand = part->operands;
    if (part->kind == DADO_PART_CHOICE)
        return compute(run, branch_of(part, compute(run, operand).numerator));
    if (part->kind == DADO_PART_STEPS) {
        for (; operand->seat.next; operand = operand->seat.next)
            run->values[operand->drawn.of[0]->number] = compute(run, operand->operands).numerator;
        return compute(run, operand->operands);
    }
    assert(part->kind == DADO_PART_OPERATION);
    enum dado_node_kind kind = part->operation;
    struct dado_fraction value = compute(run, operand);
    if (kind == DADO_COMPARE)
        return dado_whole(dado_relation_holds(part->relation, value.numerator,
                                              compute(run, operand->seat.next).numerator));
    if (kind == DADO_NOT || (!operand->seat.next && dado_family_of(kind) == DADO_FAMILY_UNARY))
        return dado_operate_on(kind, value);
    value = operand->seat.inverse ? dado_fraction_negate(value) : value;
    while ((operand = operand->seat.next)) {
        struct dado_fraction other = compute(run, operand);
        bool fits =
            dado_operate_with(kind, operand->seat.inverse, other, &value) || other.numerator == 0;
        if (!fits || (value.denominator == 1 && llabs(value.numerator) > DADO_MAX_TOTAL)) {
            dado_too_large_a_total(run->work);
            return dado_whole(0);
        }
    }
    return value;
}

/* The part, or the branch that it is sure to take. */
static const struct dado_part *chosen(struct dado_run *run, const struct dado_part *part)
{
    while (part->kind == DADO_PART_CHOICE && !part->operands->is_random &&
           dado_work_spend(run->work, part->operands->cost))
        part = branch_of(part, compute(run, part->operands).numerator);
    return part;
}

static bool weigh_certain(struct dado_run *run, const struct dado_part *part, struct dado_pmf *pmf)
{
    struct dado_fraction value = compute(run, part);
    if (!dado_work_spend(run->work, part->cost) || dado_work_failed(run->work) ||
        !dado_pmf_start(run->work, 1, value.denominator != 1, pmf))
        return false;
    dado_pmf_push(pmf, value, 1);
    return true;
}

/* ---- Memos ---- */

static const int64_t *row_of(const struct dado_run *run, struct dado_slots slots)
{
    for (size_t i = 0; i < slots.count; i++)
        run->row[i] = run->values[slots.of[i]->number];
    return run->row;
}

static bool remember(struct dado_run *run, const struct dado_part *part, struct dado_pmf pmf)
{
    struct dado_memo *memo = &run->memos[part->memo];
    size_t bytes = 2 * sizeof pmf + 8 * (pmf.count * (pmf.width + 1) + 2 * part->given.count);
    if (run->memo_bytes + bytes > MOST_MEMO_BYTES)
        return true;
    run->memo_bytes += bytes;
    memo->odds = dado_work_grow_loose(run->work, memo->odds, memo->givens.count, sizeof pmf);
    if (!memo->odds || !dado_pmf_detach(run->work, dado_work_alloc_cached, &pmf))
        return false;
    memo->odds[memo->givens.count] = pmf;
    return dado_states_add(&memo->givens, row_of(run, part->given), 0);
}

bool dado_odds_given(struct dado_run *run, const struct dado_part *part, struct dado_pmf *pmf)
{
    part = chosen(run, part);
    if (part->memo == 0)
        return weigh(run, part, pmf);
    struct dado_memo *memo = &run->memos[part->memo];
    if (!memo->odds)
        memo->givens = dado_states_start(run->work, part->given.count);
    size_t row = dado_states_find(&memo->givens, row_of(run, part->given));
    if (row == SIZE_MAX)
        return weigh(run, part, pmf) && remember(run, part, *pmf);
    *pmf = memo->odds[row];
    return dado_work_spend(run->work, STEP_COST + memo->givens.cost);
}

/* The same, but they are the caller's to change. */
static bool odds_of(struct dado_run *run, const struct dado_part *part, struct dado_pmf *pmf)
{
    part = chosen(run, part);
    return dado_odds_given(run, part, pmf) &&
           (part->memo == 0 || dado_pmf_detach(run->work, dado_work_alloc, pmf));
}

/* ---- Steps ---- */

bool dado_try_test(struct dado_run *run, const struct dado_part *test, double chances[2])
{
    chances[0] = chances[1] = -1;
    if (!test->is_random) {
        chances[compute(run, test).numerator != 0] = 1;
        return dado_work_spend(run->work, test->cost);
    }
    struct dado_mark mark = dado_work_mark(run->work);
    struct dado_pmf truth;
    if (!dado_odds_given(run, test, &truth))
        return false;
    for (size_t i = 0; i < truth.count; i++)
        chances[truth.totals[i] != 0] = truth.chances[i];
    dado_work_release(run->work, mark);
    return true;
}

bool dado_emit(struct dado_run *run, struct dado_slots slots, double chance,
               struct dado_states *table)
{
    return dado_work_spend(run->work, STEP_COST) &&
           dado_states_add(table, row_of(run, slots), chance);
}

static bool go_on(struct dado_run *run, const struct dado_part *step, double chance,
                  struct dado_states *table)
{
    return step->merges ? dado_emit(run, step->kept, chance, table)
                        : dado_take_stage(run, step->seat.next, chance, table);
}

/* The states that come of a stage's last draw differ in one column, or in none. */
static bool emit_each(struct dado_run *run, const struct dado_part *step,
                      const struct dado_pmf *pmf, double chance, struct dado_states *table)
{
    size_t column = dado_place_of(step->kept, step->drawn.of[0]);
    if (column == 0 && step->kept.count == 1)
        return dado_states_add_all(table, pmf, chance);
    run->values[step->drawn.of[0]->number] = 0;
    row_of(run, step->kept);
    if (table->strips && column < table->width && pmf->count >= DADO_LONG_LINE &&
        (uint64_t)(dado_pmf_last(pmf) - pmf->totals[0]) < 4 * pmf->count)
        return dado_states_add_line(table->strips, run->row, column, pmf, chance);
    bool done = dado_work_spend(run->work, STEP_COST);
    for (size_t i = 0; done && i < pmf->count; i++) {
        run->row[column] = pmf->totals[i];
        done = dado_states_add(table, run->row, chance * pmf->chances[i]);
    }
    return done;
}

static bool draw(struct dado_run *run, const struct dado_part *step, const struct dado_pmf *pmf,
                 double chance, struct dado_states *table)
{
    if (step->is_outrun)
        run->tails->unseen_totals += pmf->count;
    if (step->merges && pmf->width == 1)
        return emit_each(run, step, pmf, chance, table);
    uint64_t fuel = 0;
    for (size_t i = 0; i < pmf->count; i++) {
        dado_load(run, step->drawn, pmf->totals + i * pmf->width);
        if (!dado_keep_pace(run->work, i, pmf->count, &fuel) ||
            !go_on(run, step, chance * pmf->chances[i], table))
            return false;
    }
    return true;
}

/* A fraction can only be the single result of the steps, and so needs no slot. */
bool dado_take_stage(struct dado_run *run, const struct dado_part *step, double chance,
                     struct dado_states *table)
{
    if (step->kind == DADO_PART_FILTER) {
        double chances[2];
        return dado_try_test(run, step->operands, chances) &&
               (chances[1] < 0 || go_on(run, step, chance * chances[1], table));
    }
    const struct dado_part *part = chosen(run, step->operands);
    if (!part->is_random) {
        struct dado_fraction value = compute(run, part);
        run->values[step->drawn.of[0]->number] = value.numerator;
        if (!dado_work_spend(run->work, STEP_COST + part->cost) || dado_work_failed(run->work))
            return false;
        return step->merges && (value.denominator != 1 || table->has_fractions)
                   ? dado_states_add_total(table, value, chance)
                   : go_on(run, step, chance, table);
    }
    struct dado_mark mark = dado_work_mark(run->work);
    struct dado_pmf pmf;
    bool done = dado_odds_given(run, part, &pmf) && draw(run, step, &pmf, chance, table);
    dado_work_release(run->work, mark);
    return done;
}

bool dado_take_steps(struct dado_run *run, const struct dado_part *steps, struct dado_slots slots,
                     struct dado_pmf rows, struct dado_states tables[2])
{
    for (const struct dado_part *step = steps->operands, *end; step; step = end->seat.next) {
        end = dado_end_of_stage(step);
        struct dado_states strips = {run->work, end->kept.count, .stride = DADO_STRIP};
        dado_states_shift(tables, end->kept.count);
        tables->strips = &strips;
        uint64_t fuel = 0;
        bool done = true;
        for (size_t row = 0; done && row < rows.count; row++) {
            dado_load(run, slots, rows.totals + row * slots.count);
            done = dado_keep_pace(run->work, row, rows.count, &fuel) &&
                   dado_take_stage(run, step, rows.chances[row], tables);
        }
        tables->strips = NULL;
        if (!done || (strips.count > 0 &&
                      !dado_states_unfold(&strips, dado_place_of(end->kept, end->drawn.of[0]), 0,
                                          DADO_NO_CEILING, tables)))
            return false;
        slots = end->kept;
        rows = dado_rows_in(tables);
    }
    return true;
}

static bool weigh_steps(struct dado_run *run, const struct dado_part *steps, struct dado_pmf *pmf)
{
    struct dado_states tables[] = {dado_states_start(run->work, 0),
                                   dado_states_start(run->work, 0)};
    struct dado_pmf one_empty_state = {run->row, &(double){1}, .count = 1};
    bool done = dado_take_steps(run, steps, (struct dado_slots){0}, one_empty_state, tables);
    dado_states_end(&tables[1]);
    return done && dado_states_finish(tables, pmf);
}

/* Rolling until the test holds is the same as rolling once, given that it holds. */
static bool weigh_until(struct dado_run *run, const struct dado_part *until, struct dado_pmf *pmf)
{
    if (!weigh_steps(run, until->operands, pmf))
        return false;
    double chance = dado_pmf_normalize(pmf);
    struct dado_tails *tails = run->tails;
    if (until->is_watched) {
        tails->least_watched =
            fmin(tails->least_watched, pmf->count > 0 ? fmax(chance, DBL_MIN) : 0);
        return dado_pmf_of_constant(run->work, 0, pmf);
    }
    tails->least_condition = fmin(tails->least_condition, chance);
    size_t column = until->node->child->next->column;
    if (pmf->count == 0)
        return dado_work_fail_at(run->work, DADO_INVALID, 0, column,
                                 "The condition after `until` can never hold.");
    return chance >= 1e-280 ||
           dado_work_fail_at(
               run->work, DADO_LIMIT, 0, column,
               "The condition after `until` is too unlikely: the limit is a chance of 1e-280.");
}

static bool weigh_guess(struct dado_run *run, const struct dado_part *guess, struct dado_pmf *pmf)
{
    int64_t least = dado_fraction_ceil(guess->range->least);
    if (!dado_pmf_of_range(run->work, least,
                           (uint64_t)(dado_fraction_floor(guess->range->most) - least + 1), pmf))
        return false;
    for (size_t i = 0; i < pmf->count; i++)
        pmf->chances[i] = 1;
    return true;
}

/* ---- Independent operands ---- */

/* Takes one more operand into an operation, whose odds so far are the result. */
static bool combine(struct dado_work *work, const struct dado_part *part, struct dado_operator how,
                    struct dado_pmf *operand, struct dado_pmf *result)
{
    if (how.kind == DADO_MAX || how.kind == DADO_MIN)
        return dado_pmf_extreme(work, result, how.kind == DADO_MIN, operand);
    if (how.kind == DADO_COMPARE)
        return dado_pmf_compare(work, result, part->relation, operand);
    if (how.kind == DADO_MOD)
        return dado_pmf_of_pairs(work, result, how, operand, result);
    if (how.kind == DADO_SUM && how.inverse)
        dado_pmf_negate(operand);
    if (result->count == 1 && (how.kind == DADO_SUM || !how.inverse)) {
        struct dado_pmf number = *result;
        *result = *operand;
        *operand = number;
    }
    if (how.kind == DADO_PRODUCT)
        return dado_pmf_multiply(work, result, how, operand);
    return dado_pmf_is_number(operand) && !result->denominators
               ? dado_pmf_stretch(work, result, 1, operand->totals[0])
               : dado_rows_add(work, NULL, result, operand, result);
}

/* A rounding hands itself to its product as `then`, to be applied at once. */
static bool weigh_operation(struct dado_run *run, const struct dado_part *part,
                            enum dado_node_kind then, struct dado_pmf *pmf)
{
    enum dado_node_kind kind = part->operation;
    const struct dado_part *operand = part->operands;
    if (!(dado_rounds(kind) && dado_operates(operand, DADO_PRODUCT)
              ? weigh_operation(run, operand, kind, pmf)
              : odds_of(run, operand, pmf)))
        return false;
    if (operand->seat.inverse || kind == DADO_NEGATE || kind == DADO_NOT)
        dado_pmf_negate(pmf);
    size_t before = pmf->count;
    for (struct dado_pmf odds; (operand = operand->seat.next);) {
        struct dado_operator how = {kind, operand->seat.inverse, operand->seat.next ? kind : then};
        before = pmf->count;
        if (!odds_of(run, operand, &odds) || !combine(run->work, part, how, &odds, pmf))
            return false;
    }
    if (dado_rounds(then) && pmf->denominators && !dado_pmf_round(run->work, pmf, 1, then))
        return false;
    if (dado_rounds(then))
        dado_note_rounding(run->tails, before, pmf);
    return kind == DADO_ABS ? dado_pmf_abs(run->work, pmf)
                            : kind != DADO_NOT || dado_pmf_stretch(run->work, pmf, 1, 1);
}

/* A sweep or a list, which takes the odds of all its operands at once. */
static bool weigh_together(struct dado_run *run, const struct dado_part *part, struct dado_pmf *pmf)
{
    size_t count = 0;
    for (const struct dado_part *operand = part->operands; operand; operand = operand->seat.next)
        count++;
    struct dado_pmf *each = dado_work_alloc(run->work, count, sizeof *each);
    struct dado_pmf *next = each;
    for (const struct dado_part *operand = part->operands; each && operand;
         operand = operand->seat.next)
        if (!odds_of(run, operand, next++))
            return false;
    return each && (part->kind == DADO_PART_SWEEP
                        ? dado_sweep(part, each, run->tails, &run->members, pmf)
                        : dado_pmf_of_list(run->work, each, count, part->node->keep, pmf));
}

static bool weigh_choice(struct dado_run *run, const struct dado_part *choice, struct dado_pmf *pmf)
{
    struct dado_states outcomes = dado_states_start(run->work, choice->width);
    struct dado_mark mark = dado_work_mark(run->work);
    double chances[2];
    if (!dado_try_test(run, choice->operands, chances))
        return false;
    for (int truth = 0; truth <= 1; truth++) {
        if (chances[truth] >= 0 && !(dado_odds_given(run, branch_of(choice, truth), pmf) &&
                                     dado_states_add_all(&outcomes, pmf, chances[truth])))
            return false;
        dado_work_release(run->work, mark);
    }
    return dado_states_finish(&outcomes, pmf);
}

/* What is never rolled is not looked at, and anything may stand for it. */
static bool weigh_copies(struct dado_run *run, const struct dado_part *copies, struct dado_pmf *pmf)
{
    struct dado_pmf counts;
    struct dado_pmf one = {run->values, &(double){1}, 1, .width = copies->width};
    if (!odds_of(run, copies->operands, &counts))
        return false;
    struct dado_pmf rolled = counts;
    counts.count = 0;
    for (size_t i = 0; i < rolled.count; i++)
        dado_pmf_append(&counts, dado_greatest(rolled.totals[i], 0), rolled.chances[i]);
    /* What matters of a long repeat is then 27 standard deviations wide, and not 76. But an until
     * may ask for just the rarest totals. */
    double floor = copies->region->is_tried ? 0 : 1e-40;
    if ((dado_pmf_last(&counts) > 0 && !odds_of(run, copies->operands->seat.next, &one)) ||
        !dado_pmf_of_rolled_copies(run->work, one, &counts, floor, pmf))
        return false;
    return !counts.endless_above || dado_guess_endless(run->tails, copies, pmf);
}

static bool weigh_dice(struct dado_run *run, const struct dado_part *part, struct dado_pmf *pmf)
{
    struct dado_dice dice = *part->dice;
    const struct dado_part *count = part->operands;
    if (count && !dado_dice_as_computed(run->work, compute(run, count).numerator,
                                        compute(run, count->seat.next).numerator, &dice))
        return false;
    struct dado_depth depth = dado_follow_dice(run->tails, part, &dice);
    return dado_pmf_of_term(run->work, &dice, depth, pmf);
}

static bool weigh(struct dado_run *run, const struct dado_part *part, struct dado_pmf *pmf)
{
    if (!part->is_random)
        return weigh_certain(run, part, pmf);
    if (dado_work_failed(run->work) || !dado_work_spend(run->work, PART_COST))
        return false;
    switch (part->kind) {
    case DADO_PART_OPERATION:
        if (part->operation == DADO_LIST)
            return weigh_together(run, part, pmf);
        return weigh_operation(run, part, part->operation, pmf) &&
               (part->operation != DADO_MOD || dado_guess_endless(run->tails, part, pmf));
    case DADO_PART_CHOICE:
        return weigh_choice(run, part, pmf);
    case DADO_PART_DICE:
        return weigh_dice(run, part, pmf);
    case DADO_PART_COPIES:
        return weigh_copies(run, part, pmf);
    case DADO_PART_GUESS:
        return weigh_guess(run, part, pmf);
    case DADO_PART_SWEEP:
        return weigh_together(run, part, pmf) &&
               (dado_pmf_is_endless(pmf) || dado_guess_endless(run->tails, part, pmf));
    case DADO_PART_STEPS:
        return weigh_steps(run, part, pmf) && dado_guess_endless(run->tails, part, pmf);
    case DADO_PART_UNTIL:
        return weigh_until(run, part, pmf) && dado_guess_endless(run->tails, part, pmf);
    case DADO_PART_FOR:
    case DADO_PART_WHILE:
        return dado_run_loop(run, part, pmf) &&
               (dado_pmf_is_endless(pmf) || dado_guess_endless(run->tails, part, pmf));
    case DADO_PART_NUMBER:
    case DADO_PART_SLOT:
    case DADO_PART_DRAW:
    case DADO_PART_FILTER:
        break;
    }
    assert(false);
    return false;
}

bool dado_execute(const struct dado_plan *plan, struct dado_tails *tails, struct dado_pmf *pmf)
{
    struct dado_work *work = plan->work;
    struct dado_run run = {work,
                           tails,
                           dado_work_calloc(work, plan->slot_count + 1, sizeof *run.values),
                           dado_work_calloc(work, plan->slot_count + 1, sizeof *run.row),
                           dado_work_calloc(work, plan->memo_count + 1, sizeof *run.memos),
                           .members = dado_states_start(work, 3)};
    bool done = run.values && run.row && run.memos && dado_odds_given(&run, plan->root, pmf);
    dado_work_clear_cache(work);
    return done && !dado_work_failed(work);
}
