/*
 * Where each variable is drawn, and when it is forgotten. Start at dado_arrange(), at the end.
 *
 * A variable sinks from the root towards its readers, as far as they lie together. If it reaches
 * the only one, its value takes that seat, and no slot is needed. Otherwise it becomes a step of
 * the smallest part that has them all. So in
 *
 *     let a = 1d20; let b = 1d20; a*a + b*b + 8d6
 *
 * each product takes 20 states, and the sum adds independent parts: 40 states in all, and not 400.
 *
 * Variables are placed before those that they read. Each has a rank in that order, and a part's is
 * the highest of those that it reads and that have no place yet. So a part reads the variable in
 * hand just if their ranks are equal.
 */
#include <assert.h>

#include "core/odds/plan.h"

enum { VISIT_COST = 4, COMPUTING_COST = 6 };

struct ranking {
    size_t mark, count;
    struct dado_part *variables; /* by falling rank */
};

static void rank_variables(struct ranking *ranking, const struct dado_part *part)
{
    struct dado_part *variable = dado_variable_of(part);
    if (variable && variable->mark != ranking->mark) {
        variable->mark = ranking->mark;
        rank_variables(ranking, variable);
        variable->rank = ++ranking->count;
        variable->seat.next = ranking->variables;
        ranking->variables = variable;
    }
    for (const struct dado_part *operand = part->operands; operand; operand = operand->seat.next)
        rank_variables(ranking, operand);
}

/* Works out anew the ranks that are now `stale`. Gives how many parts it looked at. */
static uint64_t renew_ranks(struct dado_part *part, size_t stale)
{
    uint64_t visits = 1;
    if (part->rank != stale)
        return visits;
    const struct dado_part *variable = dado_variable_of(part);
    part->rank = variable ? variable->rank : 0;
    for (struct dado_part *operand = part->operands; operand; operand = operand->seat.next) {
        visits += renew_ranks(operand, stale);
        part->rank = operand->rank > part->rank ? operand->rank : part->rank;
    }
    return visits;
}

/* ---- Placing one variable ---- */

struct placing {
    struct dado_plan *plan;
    const struct dado_part *variable;
    size_t rank;
};

static size_t count_readers(const struct placing *placing, const struct dado_part *part,
                            struct dado_part **first)
{
    size_t readers = 0;
    for (struct dado_part *operand = part->operands; operand; operand = operand->seat.next)
        if (operand->rank == placing->rank && readers++ == 0)
            *first = operand;
    return readers;
}

/* What is rolled many times must not roll the variable anew; and a quotient is rounded at once. */
static bool may_sink(const struct placing *placing, const struct dado_part *part,
                     const struct dado_part *operand)
{
    struct dado_part *reader = NULL;
    if (part->kind == DADO_PART_OPERATION && dado_rounds(part->operation) &&
        dado_operates(operand, DADO_PRODUCT) && count_readers(placing, operand, &reader) > 1)
        return false;
    return !operand->seat.is_pinned && operand->seat.depth <= placing->variable->region->depth;
}

/* Sets the readers apart as one operand, unless they are all. Gives the part that has just them. */
static struct dado_part *group_readers(const struct placing *placing, struct dado_part *fold)
{
    struct dado_part *readers = NULL;
    struct dado_part *others = NULL;
    while (fold->operands) {
        struct dado_part **list = fold->operands->rank == placing->rank ? &readers : &others;
        *list = dado_then(*list, dado_take_first(&fold->operands));
    }
    fold->operands = readers;
    if (!others)
        return fold;
    struct dado_part *group = dado_part_new(
        placing->plan,
        (struct dado_part){fold->kind, .operands = readers, fold->node, &dado_any_range,
                           .operation = fold->operation, .rank = fold->rank});
    fold->operands = dado_then(others, group);
    return group;
}

/* Makes the variable a step of the part, which becomes steps if it is not. */
static bool draw_in(const struct placing *placing, struct dado_part *part)
{
    struct dado_plan *plan = placing->plan;
    if (part->kind != DADO_PART_STEPS) {
        if (!dado_replace_part(part, dado_add_result(plan, NULL, dado_part_twin(plan, part))))
            return false;
        part->rank = part->operands->rank = placing->rank;
    }
    struct dado_part **link = &part->operands;
    while (*link && (*link)->rank != placing->rank)
        link = &(*link)->seat.next;
    struct dado_part *step = dado_part_twin(plan, placing->variable);
    if (!step)
        return false;
    step->rank = step->operands->rank;
    step->seat.next = *link;
    *link = step;
    return true;
}

static bool place(const struct placing *placing, struct dado_part *part)
{
    const struct dado_part *value = placing->variable->operands;
    if (part->kind == DADO_PART_SLOT && value->width == 1)
        return dado_replace_part(part, value);
    struct dado_part *reader = NULL;
    size_t readers = count_readers(placing, part, &reader);
    if (readers == 1 && may_sink(placing, part, reader))
        return place(placing, reader);
    part = dado_is_fold(part) ? group_readers(placing, part) : part;
    return part && draw_in(placing, part);
}

/* ---- What each part reads, and each step keeps ---- */

/* Adds to a set those of some slots that are not among some others. */
static bool add_slots(struct dado_plan *plan, struct dado_slots *set, struct dado_slots more,
                      struct dado_slots but)
{
    if (set->count == 0 && but.count == 0)
        *set = more;
    for (size_t i = 0; set->of != more.of && i < more.count; i++)
        if (!dado_has_slot(*set, more.of[i]) && !dado_has_slot(but, more.of[i]) &&
            !dado_append_slot(plan, set, more.of[i]))
            return false;
    return more.count < 8 || dado_work_spend(plan->work, more.count * (set->count + but.count));
}

/*
 * Of several results, one that is a choice has its test computed first. What only the test reads
 * can then be forgotten before the dice of the branches are drawn.
 */
static bool test_first(struct dado_plan *plan, struct dado_part *steps)
{
    for (struct dado_part **link = &steps->operands; *link; link = &(*link)->seat.next) {
        struct dado_part *choice = (*link)->operands;
        struct dado_part *test = choice->operands;
        if (choice->kind != DADO_PART_CHOICE || test->kind != DADO_PART_OPERATION)
            continue;
        struct dado_part *step = dado_draw_of(plan, NULL, dado_part_twin(plan, test));
        if (!step || !dado_replace_part(test, dado_reading_of(plan, step->drawn.of[0])))
            return false;
        step->seat.next = *link;
        *link = step;
    }
    return true;
}

static bool reads_from(const struct dado_part *step, const struct dado_part *earlier)
{
    for (size_t i = 0; i < earlier->drawn.count; i++)
        if (dado_has_slot(step->given, earlier->drawn.of[i]))
            return true;
    return false;
}

/* Of several results, those that are only computed go as early as they can, where states are few.
 */
static void compute_early(struct dado_part *steps)
{
    struct dado_part *rest = steps->operands;
    for (steps->operands = NULL; rest;) {
        struct dado_part *step = dado_take_first(&rest);
        struct dado_part **link = &steps->operands;
        for (struct dado_part *earlier = *link; earlier; earlier = earlier->seat.next)
            link = step->is_random || reads_from(step, earlier) ? &earlier->seat.next : link;
        step->seat.next = *link;
        *link = step;
    }
}

static bool note_reads(struct dado_plan *plan, struct dado_part *part)
{
    enum dado_part_kind kind = part->kind;
    if (kind == DADO_PART_STEPS && part->width > 1 && !test_first(plan, part))
        return false;
    struct dado_slots own = dado_part_loops(part) ? part->drawn : (struct dado_slots){0};
    part->given = (struct dado_slots){&part->slot, kind == DADO_PART_SLOT};
    part->cost = COMPUTING_COST;
    part->is_random = part->width > 1 || dado_operates(part, DADO_LIST) ||
                      (kind > DADO_PART_CHOICE && kind != DADO_PART_STEPS && kind < DADO_PART_DRAW);
    for (struct dado_part *operand = part->operands; operand; operand = operand->seat.next) {
        if (!note_reads(plan, operand) || !add_slots(plan, &part->given, operand->given, own) ||
            (kind == DADO_PART_STEPS &&
             !add_slots(plan, &own, operand->drawn, (struct dado_slots){0})))
            return false;
        part->is_random |= operand->is_random || operand->kind == DADO_PART_FILTER;
        part->cost += operand->cost;
    }
    if (kind == DADO_PART_STEPS && part->width > 1)
        compute_early(part);
    return true;
}

/* A step keeps what a later one reads, or the steps give; but not what they are all `given`. */
static bool note_kept(struct dado_plan *plan, struct dado_part *step, struct dado_slots results,
                      struct dado_slots given)
{
    const struct dado_part *next = step->seat.next;
    step->kept = next ? (struct dado_slots){0} : results;
    return !next || (note_kept(plan, step->seat.next, results, given) &&
                     add_slots(plan, &step->kept, next->kept, next->drawn) &&
                     add_slots(plan, &step->kept, next->given, given));
}

static bool note_memos(struct dado_plan *plan, struct dado_part *part, size_t varying);

/* States are joined before a draw, if something has been drawn and forgotten since the last time.
 */
static bool note_steps(struct dado_plan *plan, struct dado_part *steps, struct dado_slots given,
                       size_t around, size_t columns)
{
    if (!note_kept(plan, steps->operands, steps->kept, given))
        return false;
    bool has_drawn = false;
    for (struct dado_part *step = steps->operands; step; step = step->seat.next) {
        const struct dado_part *next = step->seat.next;
        if (!note_memos(plan, step->operands, around + columns))
            return false;
        columns += step->drawn.count;
        has_drawn |= step->is_random;
        step->merges = !next || (next->is_random && has_drawn && step->kept.count < columns);
        if (step->merges) {
            columns = step->kept.count;
            has_drawn = false;
        }
    }
    return true;
}

/*
 * A part is worth remembering if it reads fewer slots than vary around it. A loop's turn counts as
 * one of those. A choice whose test is certain only passes on what its branch has.
 */
static bool note_memos(struct dado_plan *plan, struct dado_part *part, size_t varying)
{
    if (part->is_random && !(part->kind == DADO_PART_CHOICE && !part->operands->is_random)) {
        if (part->given.count < varying && part->memo == 0)
            part->memo = ++plan->memo_count;
        varying = part->given.count;
    }
    if (part->kind == DADO_PART_STEPS)
        return note_steps(plan, part, part->given, varying, 0);
    for (struct dado_part *operand = part->operands; operand; operand = operand->seat.next) {
        bool is_in_turn = dado_part_loops(part) && operand->seat.depth > 0;
        if (!(is_in_turn && !operand->seat.next
                  ? note_steps(plan, operand, part->given, varying + 1, part->drawn.count)
                  : note_memos(plan, operand, varying + (is_in_turn ? 1 + part->drawn.count : 0))))
            return false;
    }
    return true;
}

bool dado_arrange(struct dado_plan *plan)
{
    struct ranking ranking = {.mark = ++plan->marks};
    rank_variables(&ranking, plan->root);
    if (ranking.variables)
        renew_ranks(plan->root, 0);
    for (struct dado_part *variable = ranking.variables; variable; variable = variable->seat.next) {
        struct placing placing = {plan, variable, variable->rank};
        assert(plan->root->rank == placing.rank);
        variable->rank = 0;
        renew_ranks(variable->operands, 0);
        if (!place(&placing, plan->root) ||
            !dado_work_spend(plan->work, VISIT_COST * renew_ranks(plan->root, placing.rank)))
            return false;
    }
    return note_reads(plan, plan->root) &&
           (plan->slot_count == 0 || note_memos(plan, plan->root, 0));
}
