/*
 * What a formula asks about its pools. Questions that look at the same dice become one variable,
 * drawn by a sweep that answers them together. Start at dado_gather_questions(), at the end.
 *
 * Some rewrites come with that:
 *
 * - A sum of answers is one question, so `p + count(p = 6)` has 600 outcomes and not 20,000.
 * - In count(p = highest(p)) the sweep needs one of its own answers. So that is guessed: it is
 * given each of its values in turn, and a filter keeps the states that bear the guess out. Each
 * roll bears out just one, and so is counted once.
 * - A question about a union or a choice may be put to each of its pools instead.
 * - Where nothing else will do, as when a loop asks anew at each turn, the pool is held: one sweep
 *   finds out which its members are, and the questions are put to those.
 */
#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "core/odds/plan.h"

enum { VISIT_COST = 10, MOST_FACTOR = 1000000, MOST_GUESSES = 1000 };

struct asker {
    struct dado_plan *plan;
    size_t mark;                 /* of the variables and flows that have been visited */
    struct dado_part *questions; /* those that something reads */
};

/* ---- Where a flow is swept ---- */

static const struct dado_region *around_both(const struct dado_region *a,
                                             const struct dado_region *b)
{
    while (a != b) {
        if (a->depth > b->depth)
            a = a->outer;
        else
            b = b->outer;
    }
    return a;
}

static const struct dado_region *deeper_of(const struct dado_region *a, const struct dado_region *b)
{
    return !a || b->depth > a->depth ? b : a;
}

/* The answer to one more question about a pool, as an argument. */
static struct dado_part *ask_about(struct dado_plan *plan, struct dado_flow term,
                                   const struct dado_range *range)
{
    term.node = term.first->node;
    term.factor = 1;
    struct dado_part *answer = dado_ask(plan, dado_flow_new(plan, term), range);
    if (answer)
        answer->seat.is_pinned = true;
    return answer;
}

/* The same members as a source of its own, in a region. */
static struct dado_flow *held(struct dado_plan *plan, struct dado_flow *pool,
                              const struct dado_region *region, struct dado_clamp clamp)
{
    if (!pool)
        return NULL;
    struct dado_flow members = {DADO_FLOW_MEMBERS, .first = pool, .clamp = clamp, .region = region};
    return dado_flow_new(
        plan, (struct dado_flow){DADO_FLOW_HELD, .is_sized = true, .node = pool->node,
                                 .arguments = {ask_about(plan, members, &dado_any_range)},
                                 .region = region, .home = region});
}

/* To `highest` or `lowest`, only so many members as it can keep. NULL on failure. */
static struct dado_flow *all_that_matters(struct dado_plan *plan, const struct dado_flow *flow,
                                          struct dado_flow *pool)
{
    const struct dado_part *count = flow->arguments[0];
    if (flow->kind != DADO_FLOW_WINDOW || dado_keep_drops((struct dado_keep){flow->selection, 0}) ||
        pool->kind == DADO_FLOW_SETS)
        return pool;
    int64_t most =
        count->kind == DADO_PART_NUMBER ? count->number : dado_fraction_ceil(count->range->most);
    return dado_flow_new(
        plan, (struct dado_flow){DADO_FLOW_WINDOW, .node = pool->node, pool,
                                 .arguments = {dado_number_part(plan, count->node, most)},
                                 .selection = flow->selection, .region = flow->region});
}

/* To a count, the members beyond the range of its threshold on either side are alike. */
static struct dado_clamp clamp_for(const struct dado_flow *flow)
{
    if (flow->kind != DADO_FLOW_STATISTIC || !flow->arguments[0])
        return (struct dado_clamp){0};
    int64_t least = dado_fraction_floor(flow->arguments[0]->range->least);
    int64_t most = dado_fraction_ceil(flow->arguments[0]->range->most);
    bool has_max = most != DADO_ENDLESS;
    return (struct dado_clamp){least != -DADO_ENDLESS, has_max, least - 1, most + has_max};
}

/* Whether the node is one of some siblings, or lies within one. */
static bool is_among(const struct dado_node *node, const struct dado_node *siblings)
{
    while (siblings && siblings != node && !is_among(node, siblings->child))
        siblings = siblings->next;
    return siblings != NULL;
}

/* Whether the region is an until's, and the argument can be rolled before its tries. */
static bool is_known_before(const struct dado_region *region, const struct dado_part *argument)
{
    const struct dado_region *own = argument->slot->region;
    return region->until && own != region && around_both(region, own) == own &&
           (!argument->newest_let ||
            is_among(region->until->node, argument->newest_let->child->next));
}

/*
 * A flow is swept with its pools, however deep in a loop it is written or far outside an until,
 * unless it needs something else that is not to be had there.
 */
static const struct dado_region *home_of(const struct dado_flow *flow)
{
    const struct dado_part *argument = flow->arguments[0];
    assert(flow->first);
    const struct dado_region *home = flow->first->home;
    bool is_steered = argument && argument->kind == DADO_PART_SLOT;
    if (!is_steered && (!flow->second || flow->second->home == home))
        return home;
    if (is_steered && !flow->second && is_known_before(home, argument))
        return home;
    home = around_both(home, flow->region);
    if (flow->second)
        home = deeper_of(home, around_both(flow->second->home, flow->region));
    return is_steered ? deeper_of(home, argument->slot->region) : home;
}

/* A name stands for its pool as a union of one. */
static struct dado_flow *past_aliases(struct dado_flow *pool)
{
    for (; pool->kind == DADO_FLOW_UNION && !pool->second; pool = pool->first)
        pool->first->is_named |= pool->is_named || pool->node->kind == DADO_NAME;
    return pool;
}

/* Plain dice that meet the pool of an until may as well be rolled in its tries, if no other sees
 * them. */
static void follow_into_tries(struct dado_flow *dice, const struct dado_flow *other)
{
    if (dice->kind == DADO_FLOW_DICE && !dice->arguments[0] && !dice->is_named &&
        other->home->until && other->home->outer == dice->home)
        dice->home = other->home;
}

static bool settle(struct dado_plan *plan, struct dado_flow *flow);

/*
 * Whether a union or a choice had better be asked about pool by pool: because one of them would be
 * held, or because what steers it may well depend on the other, as a reroll does.
 */
static bool is_at_odds(struct dado_plan *plan, struct dado_flow *fork)
{
    if (fork->home || (fork->kind != DADO_FLOW_UNION && fork->kind != DADO_FLOW_CHOICE))
        return false;
    const struct dado_flow *a = fork->first = past_aliases(fork->first);
    const struct dado_flow *b = fork->second = past_aliases(fork->second);
    if (!settle(plan, fork->first) || !settle(plan, fork->second))
        return false;
    if (fork->kind == DADO_FLOW_CHOICE)
        return (a->is_named || b->is_named) && fork->arguments[0]->kind == DADO_PART_SLOT;
    return a->home != b->home || (a->is_named && b->node->notes.names && !b->is_named) ||
           (b->is_named && a->node->notes.names && !a->is_named);
}

/* The best few of a union are among the best few of each of its pools, so only those are held. */
static bool narrow_union(struct dado_plan *plan, struct dado_flow *window)
{
    struct dado_flow *both = past_aliases(window->first);
    if (both->kind != DADO_FLOW_UNION || !is_at_odds(plan, both))
        return true;
    struct dado_flow *pools[] = {both->first, both->second};
    for (size_t i = 0; i < LENGTH(pools); i++) {
        struct dado_flow *few = all_that_matters(plan, window, pools[i]);
        bool is_held =
            few != pools[i] && pools[i]->is_named && both->first->home == both->second->home;
        pools[i] = is_held ? held(plan, few, pools[i]->home, (struct dado_clamp){0}) : few;
    }
    window->first =
        dado_flow_new(plan, (struct dado_flow){DADO_FLOW_UNION, .node = both->node, pools[0],
                                               pools[1], .region = both->region});
    return window->first != NULL;
}

static bool settle(struct dado_plan *plan, struct dado_flow *flow)
{
    if (flow->home)
        return true;
    if (flow->kind == DADO_FLOW_WINDOW && !narrow_union(plan, flow))
        return false;
    flow->is_sized = flow->kind != DADO_FLOW_SIEVE && flow->kind != DADO_FLOW_SETS;
    struct dado_flow **pools[] = {&flow->first, &flow->second};
    for (size_t i = 0; i < LENGTH(pools) && *pools[i]; i++) {
        *pools[i] = past_aliases(*pools[i]);
        if (!settle(plan, *pools[i]))
            return false;
    }
    if (flow->first && flow->second) {
        follow_into_tries(flow->first, flow->second);
        follow_into_tries(flow->second, flow->first);
    }
    flow->home = dado_is_source(flow) ? flow->region : home_of(flow);

    bool takes_any_order =
        flow->kind == DADO_FLOW_MEMBERS || (dado_term_adds(flow) && !flow->second);
    for (size_t i = 0; i < LENGTH(pools) && *pools[i]; i++) {
        struct dado_flow *pool = *pools[i];
        if ((pool->home != flow->home || (pool->kind == DADO_FLOW_SETS && !takes_any_order)) &&
            !(*pools[i] =
                  held(plan, all_that_matters(plan, flow, pool), flow->home, clamp_for(flow))))
            return false;
        flow->is_sized &= (*pools[i])->is_sized;
    }
    /* Faces are taken from the highest down, so the lowest are found by the pool's size. */
    if (flow->kind != DADO_FLOW_WINDOW || flow->is_sized || flow->selection == DADO_KEEP_HIGHEST)
        return true;
    struct dado_flow size = {DADO_FLOW_STATISTIC, .first = flow->first, .statistic = DADO_OF_SIZE,
                             .region = flow->home};
    flow->is_sized = true;
    if (!flow->first->size)
        flow->first->size = ask_about(plan, size, &flow->first->node->notes.size);
    return (flow->arguments[1] = flow->first->size) != NULL;
}

/* ---- Which questions are read, and which belong together ---- */

/* One flow that stands for all that look at the same dice; NULL of a flow that has none. */
static struct dado_flow *leader_of(struct dado_flow *flow)
{
    while (flow && flow->tie != flow)
        flow = flow->tie;
    return flow;
}

static bool visit(struct asker *asker, struct dado_part *part);

static bool visit_flow(struct asker *asker, struct dado_flow *flow)
{
    if (!flow || flow->mark == asker->mark)
        return true;
    if (!settle(asker->plan, flow) || !visit_flow(asker, flow->first) ||
        !visit_flow(asker, flow->second))
        return false;
    flow->mark = asker->mark;
    struct dado_flow *first = leader_of(flow->first);
    struct dado_flow *second = leader_of(flow->second);
    if (first && second)
        second->tie = first;
    flow->tie = first ? first : second;
    if (dado_is_source(flow) && flow->kind != DADO_FLOW_HELD)
        flow->tie = flow;
    return visit(asker, flow->arguments[0]) && visit(asker, flow->arguments[1]);
}

/* The flows from this one down to the fork, but with one of its pools in its place. */
static struct dado_flow *copy_down_to(struct dado_plan *plan, const struct dado_flow *flow,
                                      const struct dado_flow *fork, struct dado_flow *pool)
{
    if (flow == fork)
        return pool;
    struct dado_flow copy = *flow;
    copy.first = copy_down_to(plan, flow->first, fork, pool);
    return dado_flow_new(plan, copy);
}

/* A count of a union is a sum of counts, and any question about a choice a choice of answers. */
static bool ask_pool_by_pool(struct dado_plan *plan, struct dado_part *question)
{
    struct dado_flow *term = question->terms;
    struct dado_flow *fork = term;
    bool adds = dado_term_adds(term);
    while (!fork->home && fork->first && !fork->second) {
        adds &= fork == term || (fork->kind == DADO_FLOW_SIEVE && fork->sieve == DADO_SIEVE_KEEP);
        fork = fork->first = past_aliases(fork->first);
    }
    struct dado_part *test = fork->kind == DADO_FLOW_CHOICE ? fork->arguments[0] : NULL;
    if (!(adds || test) || !is_at_odds(plan, fork) ||
        (test && around_both(test->slot->region, term->region) != test->slot->region))
        return !dado_work_failed(plan->work);
    struct dado_part *operands = dado_part_twin(plan, test);
    operands = dado_then(
        operands, dado_ask(plan, copy_down_to(plan, term, fork, fork->first), &dado_any_range));
    operands = dado_then(
        operands, dado_ask(plan, copy_down_to(plan, term, fork, fork->second), &dado_any_range));
    question->terms = NULL;
    question->operands = dado_part_new(
        plan,
        (struct dado_part){test ? DADO_PART_CHOICE : DADO_PART_OPERATION, .operands = operands,
                           term->node, question->drawn.of[0]->range, .operation = DADO_SUM});
    return question->operands != NULL;
}

/* Of a product of a small number and something else, that; else NULL. */
static const struct dado_part *multiplied_in(const struct dado_part *part, int64_t *factor)
{
    if (!dado_operates(part, DADO_PRODUCT))
        return NULL;
    const struct dado_part *a = part->operands;
    const struct dado_part *b = a->seat.next;
    const struct dado_part *number = a->kind == DADO_PART_NUMBER ? a : b;
    if (b->seat.next || b->seat.inverse || number->kind != DADO_PART_NUMBER ||
        fabs((double)number->number * (double)*factor) > MOST_FACTOR)
        return NULL;
    *factor *= number->number;
    return number == a ? b : a;
}

/* The question whose answer the part is a multiple of, if its terms only add; else NULL. */
static struct dado_part *addend_of(const struct dado_part *part, int64_t *factor)
{
    struct dado_part *variable = part ? dado_variable_of(part) : NULL;
    if (!variable || !variable->terms)
        return part ? addend_of(variable ? variable->operands : multiplied_in(part, factor), factor)
                    : NULL;
    for (const struct dado_flow *term = variable->terms; term; term = term->next_term)
        if (!dado_term_adds(term) || llabs(term->factor) > MOST_FACTOR)
            return NULL;
    return variable;
}

/* Adds an operand's terms to those of a question, if they are about the same dice. */
static bool take_terms(struct asker *asker, const struct dado_part *operand,
                       struct dado_flow **terms)
{
    int64_t factor = operand->seat.inverse ? -1 : 1;
    struct dado_part *question = addend_of(operand, &factor);
    if (!question || !dado_work_spend(asker->plan->work, VISIT_COST) ||
        !ask_pool_by_pool(asker->plan, question) || !question->terms ||
        !visit_flow(asker, question->terms) || !leader_of(question->terms))
        return false;
    if (*terms && (leader_of(*terms) != leader_of(question->terms) ||
                   (*terms)->region != question->terms->region))
        return false;
    for (const struct dado_flow *term = question->terms; term; term = term->next_term) {
        struct dado_flow twin = *term;
        twin.factor *= factor;
        twin.next_term = *terms;
        *terms = dado_flow_new(asker->plan, twin);
    }
    return *terms != NULL;
}

/* Makes an operand read one answer in place of all later ones that are about the same dice. */
static bool fuse_from(struct asker *asker, struct dado_part *whole, struct dado_part *operand)
{
    struct dado_flow *terms = NULL;
    bool is_fused = false;
    if (!take_terms(asker, operand, &terms))
        return false;
    for (struct dado_part **other = &operand->seat.next; *other;) {
        if (take_terms(asker, *other, &terms)) {
            is_fused = true;
            *other = (*other)->seat.next;
        } else {
            other = &(*other)->seat.next;
        }
    }
    if (!is_fused || !terms)
        return false;
    bool is_all = whole->operation == DADO_SUM && !whole->operands->seat.next;
    terms->node = whole->node;
    operand->seat.inverse = false;
    return dado_replace_part(operand,
                             dado_ask(asker->plan, terms, is_all ? whole->range : &dado_any_range));
}

/* Two answers that are compared are one question too: a > b just if a - b > 0. */
static void fuse_comparison(struct asker *asker, struct dado_part *comparison)
{
    struct dado_part *left = comparison->operands;
    struct dado_part *right = left->seat.next;
    right->seat.inverse = true;
    if (right->kind != DADO_PART_NUMBER && fuse_from(asker, comparison, left))
        left->seat.next = dado_number_part(asker->plan, right->node, 0);
    right->seat.inverse = false;
}

/* A question about the pool of an until is answered in its tries, and the answer carried out. */
static bool visit_question(struct asker *asker, struct dado_part *question)
{
    for (struct dado_flow *term = question->terms; term; term = term->next_term)
        if (!visit_flow(asker, term))
            return false;
    const struct dado_region *home = question->terms->home;
    question->region = around_both(home, question->terms->region);
    if (question->region == home) {
        question->seat.next = asker->questions;
        asker->questions = question;
        return true;
    }
    struct dado_part *answer = dado_ask(asker->plan, question->terms, question->drawn.of[0]->range);
    if (!answer)
        return false;
    question->terms = NULL;
    struct dado_part *inner = answer->slot->variable;
    for (struct dado_flow *term = inner->terms; term; term = term->next_term)
        term->region = home;
    for (; home != question->region; home = home->outer)
        answer = dado_carry_out(asker->plan, home, answer);
    inner->mark = asker->mark;
    question->operands = answer;
    return answer && visit_question(asker, inner) && visit(asker, answer);
}

static bool visit(struct asker *asker, struct dado_part *part)
{
    if (!part || dado_work_failed(asker->plan->work))
        return !dado_work_failed(asker->plan->work);
    struct dado_part *variable = dado_variable_of(part);
    if (variable && variable->mark != asker->mark) {
        variable->mark = asker->mark;
        if (variable->terms && !ask_pool_by_pool(asker->plan, variable))
            return false;
        return variable->terms ? visit_question(asker, variable) : visit(asker, variable->operands);
    }
    if (dado_operates(part, DADO_COMPARE))
        fuse_comparison(asker, part);
    for (struct dado_part *operand = part->operands; operand; operand = operand->seat.next) {
        if (dado_operates(part, DADO_SUM))
            fuse_from(asker, part, operand);
        if (!visit(asker, operand))
            return false;
    }
    return true;
}

/* ---- Sweeps ---- */

static size_t count_flows(struct dado_flow *flow, size_t mark)
{
    if (!flow || flow->mark == mark)
        return 0;
    flow->mark = mark;
    flow->twin = NULL;
    return 1 + count_flows(flow->first, mark) + count_flows(flow->second, mark);
}

/* The flow's copy in the sweep, whose own `twin` is the original. */
static struct dado_flow *lay_in(struct dado_plan *plan, struct dado_part *part,
                                struct dado_flow *flow)
{
    if (!flow || flow->twin)
        return flow ? flow->twin : NULL;
    struct dado_sweep *sweep = part->sweep;
    struct dado_flow copy = *flow;
    copy.first = lay_in(plan, part, flow->first);
    copy.second = lay_in(plan, part, flow->second);
    copy.twin = flow;
    for (size_t i = 0; i < 2 && flow->arguments[i]; i++) {
        copy.operands[i] = sweep->operand_count++;
        part->operands = dado_then(part->operands, dado_part_new(plan, *flow->arguments[i]));
    }
    flow->twin = &sweep->flows[sweep->flow_count++];
    *flow->twin = copy;
    return flow->twin;
}

/* Takes the first question off the list, with all that are tied to it. Gives their variable. */
static struct dado_part *gather_sweep(struct asker *asker)
{
    struct dado_plan *plan = asker->plan;
    struct dado_part *first = asker->questions;
    struct dado_part *gathered = NULL;
    size_t mark = ++plan->marks;
    size_t flow_count = 0;
    for (struct dado_part **link = &asker->questions, *question; (question = *link);) {
        dado_work_spend(plan->work, 1);
        if (question != first &&
            (!leader_of(first->terms) || leader_of(first->terms) != leader_of(question->terms))) {
            link = &question->seat.next;
            continue;
        }
        *link = question->seat.next;
        question->seat.next = gathered;
        gathered = question;
        for (struct dado_flow *term = question->terms; term; term = term->next_term)
            flow_count += count_flows(term, mark);
    }
    assert(gathered);
    struct dado_sweep *sweep = dado_work_calloc(plan->work, 1, sizeof *sweep);
    struct dado_part *part =
        dado_part_new(plan, (struct dado_part){DADO_PART_SWEEP, .node = gathered->node,
                                               gathered->drawn.of[0]->range, .sweep = sweep});
    struct dado_part *variable =
        dado_part_new(plan, (struct dado_part){DADO_PART_DRAW, .operands = part, gathered->node,
                                               .region = gathered->region, .questions = gathered});
    if (!variable || !part || !sweep ||
        !(sweep->flows = dado_work_alloc(plan->work, flow_count, sizeof *sweep->flows)))
        return NULL;
    for (struct dado_part *question = gathered; question; question = question->seat.next) {
        for (struct dado_flow *term = question->terms; term; term = term->next_term)
            lay_in(plan, part, term)->answer = sweep->answer_count;
        part->width = ++sweep->answer_count;
        dado_append_slot(plan, &variable->drawn, question->drawn.of[0]);
        question->drawn.of[0]->variable = variable;
    }
    return dado_work_failed(plan->work) ? NULL : variable;
}

/* ---- Sweeps that need their own answers ---- */

/* The variables that a sweep needs, and that need it. One variable will draw them all by steps. */
struct circle {
    struct dado_plan *plan;
    const struct dado_part *sweep;
    size_t open, closed; /* the marks of a variable before it has its step, and after */
    struct dado_part *steps;
    struct dado_slots drawn, guessed;
    double guesses;    /* in all */
    bool is_scattered; /* over several regions, so that no steps can draw it */
};

/* Whether the part reads the variable, at any remove. */
static bool needs(struct dado_plan *plan, const struct dado_part *part,
                  const struct dado_part *variable)
{
    struct dado_part *read = dado_variable_of(part);
    if (read && read->search != plan->marks) {
        read->search = plan->marks;
        return read == variable || needs(plan, read, variable);
    }
    for (const struct dado_part *operand = part->operands; operand; operand = operand->seat.next)
        if (dado_work_spend(plan->work, VISIT_COST) && needs(plan, operand, variable))
            return true;
    return false;
}

/* The step draws the slot's actual value into another. Gives the filter that compares the two. */
static struct dado_part *check_guess(struct dado_plan *plan, struct dado_part *step,
                                     struct dado_slot *slot)
{
    /* A sweep can give up on a state as soon as an answer of one term has turned out otherwise. */
    for (const struct dado_part *question = step->questions; question;
         question = question->seat.next) {
        if (question->drawn.of[0] == slot && !question->terms->next_term) {
            question->terms->twin->guess = ++step->operands->sweep->operand_count;
            dado_then(step->operands->operands, dado_reading_of(plan, slot));
        }
    }
    struct dado_slot *actual = dado_add_slot(plan, step, slot->node, slot->range);
    if (actual)
        actual->variable = NULL;
    struct dado_part test = {DADO_PART_OPERATION, .operands = dado_reading_of(plan, actual),
                             slot->node, .operation = DADO_COMPARE, DADO_IS_EQUAL};
    test.operands = dado_then(test.operands, dado_reading_of(plan, slot));
    return dado_part_of(plan, DADO_PART_FILTER, slot->node, dado_part_new(plan, test));
}

static void add_guess(struct circle *circle, struct dado_slot *slot)
{
    struct dado_plan *plan = circle->plan;
    struct dado_part *values =
        dado_part_new(plan, (struct dado_part){DADO_PART_GUESS, .node = slot->node, slot->range});
    struct dado_part step = {DADO_PART_DRAW, .operands = values, slot->node};
    dado_append_slot(plan, &step.drawn, slot);
    dado_append_slot(plan, &circle->guessed, slot);
    circle->steps = dado_then(circle->steps, dado_part_new(plan, step));
    circle->guesses *= (double)dado_fraction_floor(slot->range->most) -
                       (double)dado_fraction_ceil(slot->range->least) + 1;
}

/* The variable's step, and a filter for each of its slots that has been guessed. */
static void add_step(struct circle *circle, const struct dado_part *variable)
{
    struct dado_plan *plan = circle->plan;
    struct dado_part *step = dado_part_twin(plan, variable);
    if (!step)
        return;
    step->drawn = (struct dado_slots){0};
    circle->steps = dado_then(circle->steps, step);
    circle->is_scattered |= variable->region != circle->sweep->region;
    for (size_t i = 0; i < variable->drawn.count; i++) {
        struct dado_slot *slot = variable->drawn.of[i];
        dado_append_slot(plan, &circle->drawn, slot);
        if (dado_has_slot(circle->guessed, slot))
            dado_then(step, check_guess(plan, step, slot));
        else
            dado_append_slot(plan, &step->drawn, slot);
    }
}

/* Each variable of the circle comes after those that it reads. One that waits for itself is
 * guessed. */
static void walk_circle(struct circle *circle, const struct dado_part *part)
{
    for (const struct dado_part *operand = part->operands; operand; operand = operand->seat.next)
        walk_circle(circle, operand);
    struct dado_part *variable = dado_variable_of(part);
    if (!variable || variable->mark == circle->closed)
        return;
    circle->plan->marks++; /* for a new search */
    if (variable->mark == circle->open && !dado_has_slot(circle->guessed, part->slot)) {
        add_guess(circle, part->slot);
    } else if (variable->mark != circle->open && needs(circle->plan, variable, circle->sweep)) {
        variable->mark = circle->open;
        walk_circle(circle, variable);
        variable->mark = circle->closed;
        add_step(circle, variable);
    }
}

/* Has the sweep's dice held; of a term that keeps some, only those. */
static void hold_sources(struct dado_plan *plan, const struct dado_sweep *sweep)
{
    for (const struct dado_flow *flow = sweep->flows; flow < sweep->flows + sweep->flow_count;
         flow++) {
        if (!dado_is_source(flow) || flow->kind == DADO_FLOW_HELD)
            continue;
        bool keeps = flow->dice && flow->dice->keep.selection != DADO_KEEP_ALL;
        struct dado_flow *pool = flow[keeps].twin;
        const struct dado_flow *members =
            held(plan, dado_flow_new(plan, *pool), pool->home, (struct dado_clamp){0});
        *pool = members ? *members : *pool;
    }
}

/* Gives each circle a variable. Or, if guessing won't do for some sweep, gives that. */
static const struct dado_part *break_circles(struct dado_plan *plan, const struct dado_part *sweeps)
{
    struct dado_part *variables = NULL;
    size_t open = ++plan->marks;
    size_t closed = ++plan->marks;
    for (const struct dado_part *sweep = sweeps; sweep; sweep = sweep->seat.next) {
        struct circle circle = {plan, sweep, open, closed, .guesses = 1};
        if (sweep->drawn.count > 1)
            walk_circle(&circle, sweep);
        if (circle.is_scattered || circle.guesses > MOST_GUESSES)
            return sweep;
        if (!circle.steps)
            continue;
        struct dado_part steps = {DADO_PART_STEPS, circle.drawn.count, circle.steps, sweep->node,
                                  .kept = circle.drawn};
        struct dado_part variable = {DADO_PART_DRAW, .operands = dado_part_new(plan, steps),
                                     sweep->node, .drawn = circle.drawn, .region = sweep->region};
        variables = dado_then(variables, dado_part_new(plan, variable));
    }
    for (; variables; variables = variables->seat.next)
        for (size_t i = 0; i < variables->drawn.count; i++)
            variables->drawn.of[i]->variable = variables;
    return NULL;
}

bool dado_gather_questions(struct dado_plan *plan)
{
    struct asker asker = {plan, .mark = ++plan->marks};
    struct dado_part *sweeps = NULL;
    visit(&asker, plan->root);
    while (asker.questions && !dado_work_failed(plan->work))
        sweeps = dado_then(gather_sweep(&asker), sweeps);
    const struct dado_part *unbroken =
        dado_work_failed(plan->work) ? NULL : break_circles(plan, sweeps);
    if (!unbroken || dado_work_failed(plan->work))
        return !dado_work_failed(plan->work);

    /* Its dice are held, and all is gathered anew. */
    hold_sources(plan, unbroken->operands->sweep);
    for (; sweeps; sweeps = sweeps->seat.next)
        for (struct dado_part *question = sweeps->questions; question;
             question = question->seat.next)
            question->drawn.of[0]->variable = question;
    return dado_gather_questions(plan);
}
