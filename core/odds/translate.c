/*
 * A tree to the parts of a plan. Start at translate(), and at dado_plan_of() for the later stages.
 *
 * A name becomes a variable, and its uses read the variable's slot; the `let` itself vanishes. A
 * body is translated before the value of its name, so by then it is known which fields are read,
 * and whether a pool's members matter or only its sum. The rest is never translated.
 */
#include <assert.h>

#include "core/odds/kernels/kernels.h"
#include "core/odds/tails.h"

struct name {
    const struct dado_node *let;
    struct name *outer;
    const struct dado_region *region;
    uint64_t wanted;          /* the fields that have been read; of anything else, field 0 */
    struct dado_slot **slots; /* for those */
    struct dado_flow *pool;   /* NULL unless its members matter; else a union that awaits them */
};

/* Where a node stands. */
struct place {
    struct dado_plan *plan;
    struct name *names;
    const struct dado_region *region;
    bool is_rounded; /* its value may be a fraction */
    bool is_doubled; /* it is translated once for each branch of some choice */
};

static struct dado_part *translate(struct place place, const struct dado_node *node,
                                   uint64_t fields);
static struct dado_flow *translate_pool(struct place place, const struct dado_node *node);

static struct dado_part *translate_number(struct place place, const struct dado_node *node)
{
    place.is_rounded = false;
    return translate(place, node, 1);
}

/* The first field of a set. `for (rest = fields; rest; rest &= rest - 1)` goes through them. */
static size_t first_of(uint64_t fields)
{
    return fields & 1 ? 0 : 1 + first_of(fields >> 1);
}

static bool is_record(const struct dado_node *node)
{
    return node->notes.type == DADO_TYPE_RECORD;
}

static const struct dado_range *range_of(const struct dado_node *node, size_t field)
{
    return is_record(node) ? &node->notes.fields[field].range : &node->notes.range;
}

/* On failure it is the same place, where nothing more is made. */
static struct place within_region(struct place place, struct dado_part *until)
{
    struct dado_region *region = dado_work_alloc(place.plan->work, 1, sizeof *region);
    if (region)
        *region = (struct dado_region){place.region, place.region->depth + 1, until,
                                       until || place.region->is_tried};
    place.region = region ? region : place.region;
    return place;
}

static struct dado_part *whole_of(const struct dado_region *region, struct dado_part *part)
{
    if (part)
        part->seat.depth = region->depth;
    return part;
}

/* ---- Variables and records ---- */

/* A list of the part's values, each in a slot. */
static struct dado_part *hold(struct place place, struct dado_part *part)
{
    if (!part || part->kind == DADO_PART_NUMBER || part->kind == DADO_PART_SLOT)
        return part;
    struct dado_part *variable = dado_draw_of(place.plan, place.region, part);
    struct dado_part *values = NULL;
    for (size_t i = 0; variable && i < variable->drawn.count; i++)
        values = dado_then(values, dado_reading_of(place.plan, variable->drawn.of[i]));
    return values;
}

/*
 * A count, a threshold or the like, which must be known before the dice that it steers. One that
 * rolls nothing is known as soon as its names are.
 */
static struct dado_part *pinned(struct place place, const struct dado_node *node)
{
    if (!node)
        return NULL;
    const struct name *name = place.names;
    while (name && !(node->notes.names >> name->let->binding->slot & 1))
        name = name->outer;
    if (name && node->notes.dice == 0)
        place.region = name->region;
    struct dado_part *part = hold(place, translate_number(place, node));
    if (part) {
        part->seat.is_pinned = true;
        part->newest_let = name ? name->let : NULL;
    }
    return part;
}

/* One part for a list of values: if they are several, the steps that draw them in turn. */
static struct dado_part *join(struct place place, const struct dado_node *node,
                              struct dado_part *values)
{
    if (!values || !values->seat.next)
        return values;
    struct dado_part *steps = dado_part_of(place.plan, DADO_PART_STEPS, node, NULL);
    while (values)
        steps = dado_add_result(place.plan, steps, dado_take_first(&values));
    return steps;
}

/* The reverse. */
static struct dado_part *split(struct place place, struct dado_part *part)
{
    if (!part || part->kind != DADO_PART_STEPS)
        return part && part->width > 1 ? hold(place, part) : part;
    struct dado_part *values = NULL;
    for (struct dado_part *step = part->operands; step; step = step->seat.next)
        values = dado_then(values, step->operands);
    return values;
}

/* Whether a record's fields share no roll of its own, so that each can be taken by itself. */
static bool is_fieldwise(const struct dado_node *node)
{
    bool passes_on = node->kind == DADO_IF || node->kind == DADO_SUM ||
                     dado_family_of(node->kind) == DADO_FAMILY_DEFINED;
    for (const struct dado_node *child = node->child; passes_on && child; child = child->next)
        passes_on = !is_record(child) || is_fieldwise(child);
    return passes_on || node->kind == DADO_RECORD || node->kind == DADO_NAME;
}

static struct dado_part *translate_record(struct place place, const struct dado_node *node,
                                          uint64_t fields)
{
    struct dado_part *values = NULL;
    for (const struct dado_node *child = node->child; child; child = child->next, fields >>= 1)
        values = fields & 1 ? dado_then(values, translate_number(place, child)) : values;
    return join(place, node, values);
}

/* Turns a sum or a choice of records into a record of sums or choices. A test is rolled once. */
static struct dado_part *field_by_field(struct place place, struct dado_part whole, uint64_t fields)
{
    struct dado_part *records = whole.operands;
    struct dado_part *test =
        whole.kind == DADO_PART_CHOICE ? hold(place, dado_take_first(&records)) : NULL;
    struct dado_part *values = NULL;
    for (whole.width = 1; fields; fields &= fields - 1) {
        whole.range = range_of(whole.node, first_of(fields));
        whole.operands = dado_part_twin(place.plan, test);
        values = dado_then(values, dado_part_new(place.plan, whole));
    }
    while (records) {
        struct dado_part *own = split(place, dado_take_first(&records));
        for (struct dado_part *value = values; value; value = value->seat.next)
            value->operands = dado_then(value->operands, dado_take_first(&own));
    }
    return join(place, whole.node, values);
}

/* ---- Names ---- */

static struct name *name_of(struct place place, const struct dado_node *use)
{
    struct name *name = place.names;
    while (name && name->let->binding != use->binding)
        name = name->outer;
    assert(name);
    return name;
}

static struct place declare(struct place place, const struct dado_node *let, struct name *name)
{
    *name = (struct name){let, place.names, .region = place.region};
    place.names = name;
    return place;
}

/* A list of readings. A field that is read for the first time gets a variable, with no value yet.
 */
static struct dado_part *read_name(struct dado_plan *plan, struct name *name, uint64_t fields)
{
    const struct dado_node *let = name->let;
    const struct dado_node *value = dado_is_loop(let->kind) ? let->binding->value : let->child;
    if (!name->slots)
        name->slots =
            dado_work_calloc(plan->work, value->notes.field_count + 1, sizeof(struct dado_slot *));
    name->wanted |= fields;
    struct dado_part *values = NULL;
    for (; name->slots && fields; fields &= fields - 1) {
        size_t field = first_of(fields);
        struct dado_slot **slot = &name->slots[field];
        struct dado_part variable = {DADO_PART_DRAW, .node = value, .region = name->region};
        if (!*slot && (*slot = dado_add_slot(plan, dado_part_new(plan, variable), value,
                                             range_of(value, field))))
            (*slot)->name = is_record(value) ? value->notes.fields[field].name : let->binding->name;
        values = dado_then(values, dado_reading_of(plan, *slot));
    }
    return values;
}

/* Gives the fields that were read their values, from a list. */
static void assign(struct dado_plan *plan, const struct name *name, struct dado_part *values)
{
    for (uint64_t rest = name->wanted; rest && !dado_work_failed(plan->work); rest &= rest - 1)
        name->slots[first_of(rest)]->variable->operands = dado_take_first(&values);
}

/* With dice, it is the sum of their scores. */
static struct dado_part *sum_of(struct place place, const struct dado_node *node,
                                struct dado_flow *pool, const struct dado_dice *dice)
{
    struct dado_flow term = {DADO_FLOW_STATISTIC, .node = node, pool,
                             .dice = dice,        .factor = 1,  .region = place.region};
    return dado_ask(place.plan, dado_flow_new(place.plan, term), &node->notes.range);
}

static void define_plainly(struct place place, const struct name *name)
{
    const struct dado_node *value = name->let->child;
    if (name->pool)
        name->pool->first = translate_pool(place, value);
    if (name->wanted)
        assign(place.plan, name,
               name->pool ? sum_of(place, value, name->pool, NULL)
                          : split(place, translate(place, value, name->wanted)));
}

/* One try is a region, with a name of its own. Gives what the body reads, carried out of that. */
static struct dado_part *translate_until(struct place place, const struct name *name)
{
    struct dado_plan *plan = place.plan;
    const struct dado_node *let = name->let;
    struct dado_part *until = dado_part_new(
        plan, (struct dado_part){DADO_PART_DRAW, .node = let, .region = place.region});
    struct place inside = within_region(place, until);
    struct name tried;
    struct place testing = declare(inside, let, &tried);
    tried.pool = name->pool;
    struct dado_part *filter =
        dado_part_of(plan, DADO_PART_FILTER, let, translate_number(testing, let->child->next));
    struct dado_part *steps =
        whole_of(inside.region, dado_part_of(plan, DADO_PART_STEPS, let, filter));
    if (!until || !(until->operands = dado_part_of(plan, DADO_PART_UNTIL, let, steps)))
        return NULL;
    until->operands->is_watched = let == plan->watched;

    struct dado_part *passed = NULL;
    struct dado_part *values = let == plan->watched ? dado_number_part(plan, let, 0)
                                                    : read_name(plan, &tried, name->wanted);
    while (values)
        passed = dado_then(passed, dado_carry_out(plan, inside.region, dado_take_first(&values)));
    define_plainly(inside, &tried);
    return passed;
}

/* Follows more of a loop's fields, until they are all that its test and their next values read. */
static struct dado_part *close_state(struct place inside)
{
    const struct name *state = inside.names;
    struct dado_part *next = NULL;
    for (uint64_t fields = 0; fields != state->wanted;)
        next = translate(inside, state->let->child->next->next, fields = state->wanted);
    return next;
}

static bool adds_one(const struct dado_part *sum, const struct dado_slot *slot)
{
    const struct dado_part *one = dado_operates(sum, DADO_SUM) ? sum->operands->seat.next : NULL;
    return one && one->kind == DADO_PART_NUMBER && one->number == 1 && !one->seat.inverse &&
           !one->seat.next && sum->operands->kind == DADO_PART_SLOT && sum->operands->slot == slot;
}

/* The loop has the fields that the body reads; its state, all that those depend on. */
static struct dado_part *translate_loop(struct place place, const struct dado_node *let,
                                        uint64_t fields)
{
    struct dado_plan *plan = place.plan;
    bool is_while = let->kind == DADO_WHILE;
    struct name state;
    struct place inside = declare(within_region(place, NULL), let, &state);
    struct dado_part *test =
        is_while ? whole_of(inside.region, translate_number(inside, let->child->next))
                 : translate_number(place, let->child->next);
    struct dado_part *steps = close_state(inside);
    uint64_t felt = state.wanted;
    if (let == plan->watched && felt)
        fields = UINT64_C(1) << first_of(felt);
    read_name(plan, &state, fields);
    steps = fields & ~felt ? close_state(inside) : steps;
    if (!steps || steps->kind != DADO_PART_STEPS)
        steps = dado_add_result(plan, NULL, steps);

    struct dado_part *start = translate(place, let->child, state.wanted);
    struct dado_part *loop =
        dado_part_of(plan, is_while ? DADO_PART_WHILE : DADO_PART_FOR, let,
                     dado_then(dado_then(start, test), whole_of(inside.region, steps)));
    if (!loop || !steps || !state.slots)
        return NULL;
    const struct dado_part *step = steps->operands;
    for (uint64_t rest = state.wanted; rest;
         rest &= rest - 1, step = step ? step->seat.next : NULL) {
        uint64_t field = UINT64_C(1) << first_of(rest);
        struct dado_slot *slot = state.slots[first_of(rest)];
        slot->variable = NULL;
        loop->tallies |= (uint64_t) !(felt & field) << loop->drawn.count;
        if (step && field == (state.wanted & ~felt) && adds_one(step->operands, slot))
            loop->counter = slot;
        dado_append_slot(plan, &loop->drawn, slot);
        if (fields & field && dado_append_slot(plan, &loop->kept, slot))
            loop->range = loop->kept.of[0]->range;
    }
    loop->width = loop->kept.count;
    loop->is_watched = let == plan->watched;
    return loop;
}

/* Call it after the body, which has said what it reads. */
static void define(struct place place, const struct name *name)
{
    place.is_rounded = false;
    if (!name->wanted && !name->pool)
        return;
    if (name->let->kind == DADO_UNTIL)
        assign(place.plan, name, translate_until(place, name));
    else if (dado_is_loop(name->let->kind))
        assign(place.plan, name, split(place, translate_loop(place, name->let, name->wanted)));
    else
        define_plainly(place, name);
}

static struct dado_part *translate_let(struct place place, const struct dado_node *let,
                                       uint64_t fields)
{
    struct name name;
    struct place inside = declare(place, let, &name);
    place.is_rounded = false;
    if (let == place.plan->watched)
        return let->kind == DADO_UNTIL ? translate_until(place, &name)
                                       : translate_loop(place, let, 1);
    struct dado_part *body = translate(inside, dado_last_child(let), fields);
    define(place, &name);
    return body;
}

/* Whether a roll that comes to the choice uses the name nowhere else within the node. */
static bool is_left_to(struct dado_work *work, const struct dado_node *node,
                       const struct dado_node *choice, unsigned slot)
{
    size_t users = 0;
    bool found = false;
    for (const struct dado_node *child = node->child; child && node != choice;
         child = child->next) {
        if (!(child->notes.names >> slot & 1) || !dado_work_spend(work, 10))
            continue;
        if (node->kind == DADO_IF && child == node->child)
            return false;
        users++;
        found = found || is_left_to(work, child, choice, slot);
    }
    return node == choice || (found && (users == 1 || node->kind == DADO_IF));
}

/* The pools that both branches of a choice ask about, and nothing outside it: a bit for each slot.
 */
static uint64_t pools_left_to(struct place place, const struct dado_node *choice)
{
    const struct dado_node *yes = choice->child->next;
    assert(yes && yes->next);
    uint64_t pools = 0;
    for (const struct name *name = place.names; name; name = name->outer) {
        const struct dado_node *let = name->let;
        unsigned slot = let->binding->slot;
        if ((yes->notes.names & yes->next->notes.names) >> slot & 1 && let->kind == DADO_LET &&
            let->child->notes.type == DADO_TYPE_POOL && name->region == place.region &&
            is_left_to(place.plan->work, dado_last_child(let), choice, slot))
            pools |= UINT64_C(1) << slot;
    }
    return pools;
}

/*
 * Call it between the branches. In `if 1d6 > 2 then highest(p) else p` each may as well roll a pool
 * of its own, and no sweep has to answer the questions of both.
 */
static void part_pools(struct place place, uint64_t pools)
{
    for (struct name *name = place.names; name; name = name->outer) {
        if (!(pools >> name->let->binding->slot & 1))
            continue;
        define((struct place){place.plan, name->outer, .region = name->region, .is_doubled = true},
               name);
        *name = (struct name){name->let, name->outer, .region = name->region};
    }
}

/* Nothing else may bear on it, or part of a branch's roll would be drawn outside the branch. */
static bool can_guess_branch(struct place place, const struct dado_node *choice, uint64_t pools)
{
    for (const struct name *name = place.names; name; name = name->outer)
        if (pools >> name->let->binding->slot & 1 && name->let->child->notes.names)
            return false;
    return !place.is_doubled && choice->notes.names == pools && choice->child->notes.names &&
           !is_record(choice);
}

/* Where the test asks about them too. The branch is guessed, and each has its own filter.
 */
static struct dado_part *guess_branch(struct place place, const struct dado_node *choice,
                                      uint64_t pools)
{
    static const struct dado_range truths = {{0, 1}, {1, 1}};
    struct dado_plan *plan = place.plan;
    struct place doubled = place;
    doubled.is_doubled = true;
    const struct dado_node *test = choice->child;
    struct dado_part *operands =
        dado_part_new(plan, (struct dado_part){DADO_PART_GUESS, .node = test, &truths});
    for (const struct dado_node *branch = test->next; branch; branch = branch->next) {
        struct dado_part *holds = translate_number(doubled, test);
        if (!branch->next)
            holds = dado_part_new(plan, (struct dado_part){DADO_PART_OPERATION, .operands = holds,
                                                           test, &truths, .operation = DADO_NOT});
        struct dado_part *steps = dado_part_of(plan, DADO_PART_STEPS, choice,
                                               dado_part_of(plan, DADO_PART_FILTER, test, holds));
        operands = dado_then(operands, dado_add_result(plan, steps, translate(place, branch, 1)));
        part_pools(place, branch->next ? pools : 0);
    }
    return dado_part_of(plan, DADO_PART_CHOICE, choice, operands);
}

/* ---- Pools, where their members matter ---- */

static struct dado_flow *flow_of(struct place place, const struct dado_node *node,
                                 struct dado_flow model)
{
    model.node = node;
    model.region = place.region;
    model.factor = 1;
    return dado_flow_new(place.plan, model);
}

static struct dado_flow *kept_of(struct place place, const struct dado_node *node,
                                 struct dado_flow *pool, struct dado_keep keep)
{
    if (keep.selection == DADO_KEEP_ALL)
        return pool;
    return flow_of(place, node,
                   (struct dado_flow){DADO_FLOW_WINDOW, .first = pool,
                                      .arguments = {dado_number_part(place.plan, node, keep.count)},
                                      .selection = keep.selection});
}

static struct dado_flow *translate_dice(struct place place, const struct dado_node *node)
{
    struct dado_flow dice = {node->kind == DADO_DRAW ? DADO_FLOW_CARDS : DADO_FLOW_DICE,
                             .dice = &node->dice};
    dice.arguments[0] = pinned(place, node->child);
    dice.arguments[1] = node->child ? pinned(place, node->child->next) : NULL;
    return kept_of(place, node, flow_of(place, node, dice), node->dice.keep);
}

/* So many rolls of a node; with no count, one. */
static struct dado_flow *copies_of(struct place place, const struct dado_node *node,
                                   const struct dado_node *count, const struct dado_node *member)
{
    struct place inside = count ? within_region(place, NULL) : place;
    struct dado_flow copies = {
        DADO_FLOW_COPIES,
        .arguments = {count ? pinned(place, count) : dado_number_part(place.plan, member, 1)}};
    copies.arguments[1] = whole_of(inside.region, translate_number(inside, member));
    return flow_of(place, node, copies);
}

static struct dado_flow *translate_union(struct place place, const struct dado_node *node)
{
    struct dado_flow *all = NULL;
    for (const struct dado_node *child = node->child; child; child = child->next) {
        struct dado_flow *more = node->kind == DADO_LIST ? copies_of(place, node, NULL, child)
                                                         : translate_pool(place, child);
        all = flow_of(place, node, (struct dado_flow){DADO_FLOW_UNION, .first = more, all});
    }
    return node->kind == DADO_LIST ? kept_of(place, node, all, node->keep) : all;
}

/* A function of a pool: its second child is another pool, or an argument. */
static struct dado_flow *translate_function(struct place place, const struct dado_node *node)
{
    static const struct dado_flow meanings[] = {
        [DADO_HIGHEST] = {DADO_FLOW_WINDOW, .selection = DADO_KEEP_HIGHEST},
        [DADO_LOWEST] = {DADO_FLOW_WINDOW, .selection = DADO_KEEP_LOWEST},
        [DADO_NTH] = {.kind = DADO_FLOW_NTH},
        [DADO_KEEP] = {DADO_FLOW_SIEVE, .sieve = DADO_SIEVE_KEEP},
        [DADO_CANCEL] = {DADO_FLOW_SIEVE, .sieve = DADO_SIEVE_CANCEL},
        [DADO_UNIQUE] = {DADO_FLOW_SIEVE, .sieve = DADO_SIEVE_UNIQUE},
        [DADO_SETS] = {.kind = DADO_FLOW_SETS},
        [DADO_COUNT] = {DADO_FLOW_STATISTIC, .statistic = DADO_OF_SIZE},
        [DADO_WINS] = {DADO_FLOW_STATISTIC, .statistic = DADO_OF_WINS},
        [DADO_MATCHES] = {DADO_FLOW_STATISTIC, .statistic = DADO_OF_MATCHES},
        [DADO_STRAIGHT] = {DADO_FLOW_STATISTIC, .statistic = DADO_OF_STRAIGHT},
    };
    struct dado_flow flow = meanings[node->kind];
    flow.relation = node->relation;
    flow.first = translate_pool(place, node->child);
    if (node->kind == DADO_CANCEL || node->kind == DADO_WINS)
        flow.second = translate_pool(place, node->child->next);
    else
        flow.arguments[0] = pinned(place, node->child->next);
    return flow_of(place, node, flow);
}

static struct dado_flow *translate_pool(struct place place, const struct dado_node *node)
{
    enum dado_node_kind kind = node->kind;
    const struct dado_node *first = node->child;
    if (dado_is_dice(node) || kind == DADO_DRAW)
        return translate_dice(place, node);
    if (kind == DADO_NAME) {
        struct name *name = name_of(place, node);
        place.region = name->region;
        return name->pool = name->pool
                                ? name->pool
                                : flow_of(place, node, (struct dado_flow){.kind = DADO_FLOW_UNION});
    }
    if (node->notes.type != DADO_TYPE_POOL)
        return copies_of(place, node, NULL, node);
    if (kind == DADO_REPEAT)
        return copies_of(place, node, first, first->next);
    if (kind == DADO_LIST || kind == DADO_POOL)
        return translate_union(place, node);
    if (dado_family_of(kind) == DADO_FAMILY_DEFINED)
        return translate_pool(place, first);
    if (dado_declares(kind)) {
        struct name name;
        struct dado_flow *body = translate_pool(declare(place, node, &name), dado_last_child(node));
        define(place, &name);
        return body;
    }
    if (kind != DADO_IF)
        return translate_function(place, node);
    struct dado_flow choice = {DADO_FLOW_CHOICE, .arguments = {pinned(place, first)}};
    choice.first = translate_pool(place, first->next);
    choice.second = translate_pool(place, first->next->next);
    return flow_of(place, node, choice);
}

static struct dado_part *translate_question(struct place place, const struct dado_node *node)
{
    struct dado_range size = node->child->notes.size;
    if (node->kind == DADO_COUNT && !node->child->next &&
        size.least.numerator == size.most.numerator)
        return dado_number_part(place.plan, node, size.least.numerator);
    struct dado_flow *flow =
        node->kind == DADO_DRAW ? translate_dice(place, node) : translate_function(place, node);
    return flow && dado_is_term(flow) ? dado_ask(place.plan, flow, &node->notes.range)
                                      : sum_of(place, node, flow, NULL);
}

/* ---- Numbers and records ---- */

/* The kernels know standard dice. Any others are a pool, of which the sum or score is asked. */
static struct dado_part *translate_term(struct place place, const struct dado_node *node)
{
    const struct dado_dice *dice = &node->dice;
    if (!dado_term_is_standard(dice))
        return sum_of(place, node, translate_dice(place, node),
                      dice->success.comparison != DADO_NO_TEST ? dice : NULL);
    struct dado_part *operands = NULL;
    for (const struct dado_node *child = node->child; child; child = child->next)
        operands = dado_then(operands, pinned(place, child));
    return dado_part_new(
        place.plan, (struct dado_part){DADO_PART_DICE, .operands = operands, node, .dice = dice});
}

static enum dado_node_kind operation_of(const struct dado_node *node)
{
    enum dado_node_kind kind = node->kind;
    if (kind != DADO_LIST)
        return kind == DADO_POOL  ? DADO_SUM
               : kind == DADO_AND ? DADO_MIN
               : kind == DADO_OR  ? DADO_MAX
                                  : kind;
    int64_t members = (int64_t)dado_child_count(node);
    int64_t kept = dado_keep_size(node->keep, members);
    return kept == members                 ? DADO_SUM
           : kept != 1                     ? DADO_LIST
           : dado_keep_is_high(node->keep) ? DADO_MAX
                                           : DADO_MIN;
}

/* An operator, an `if` or a repeat: a part with an operand for each child. */
static struct dado_part *translate_children(struct place place, const struct dado_node *node,
                                            enum dado_part_kind kind, uint64_t fields)
{
    struct dado_part part = {kind,
                             .node = node,
                             range_of(node, first_of(fields)),
                             .operation = operation_of(node),
                             node->relation,
                             .region = place.region};
    uint64_t pools = kind == DADO_PART_CHOICE ? pools_left_to(place, node) : 0;
    if (pools && can_guess_branch(place, node, pools))
        return guess_branch(place, node, pools);
    struct dado_part **end = &part.operands;
    size_t tied = 0;
    bool divides = false;
    for (const struct dado_node *child = node->child; child; child = child->next) {
        bool repeats = kind == DADO_PART_COPIES && child != node->child;
        struct place there = repeats ? within_region(place, NULL) : place;
        there.is_rounded =
            dado_rounds(node->kind) || (place.is_rounded && node->kind != DADO_MOD &&
                                        node->kind != DADO_COMPARE && kind != DADO_PART_COPIES);
        divides |= node->kind == DADO_PRODUCT && child->inverse;
        if (pools && !child->next)
            part_pools(place, pools & ~node->child->notes.names);
        if (!(*end = translate(there, child, is_record(child) ? fields : 1)))
            return NULL;
        (*end)->seat = (struct dado_seat){.inverse = child->inverse,
                                          .depth = repeats ? there.region->depth : 0};
        tied += (*end)->width > 1 && (*end)->kind != DADO_PART_STEPS;
        end = &(*end)->seat.next;
    }
    if (divides && !place.is_rounded) /* see "Faults" in plan.h */
        part = (struct dado_part){kind, .operands = dado_part_new(place.plan, part), node,
                                  .operation = DADO_FLOOR};
    bool splits = node->kind == DADO_SUM
                      ? tied <= 1
                      : node->kind == DADO_IF && is_record(node) && is_fieldwise(node);
    return fields & (fields - 1) && splits ? field_by_field(place, part, fields)
                                           : dado_part_new(place.plan, part);
}

/* A part with a value for each of the fields. */
static struct dado_part *translate(struct place place, const struct dado_node *node,
                                   uint64_t fields)
{
    if (dado_work_failed(place.plan->work))
        return NULL;
    assert(fields != 0);
    if (dado_is_constant(node) && !place.plan->watched)
        return dado_number_part(place.plan, node, node->notes.range.least.numerator);
    switch (node->kind) {
    case DADO_NUMBER:
        return dado_number_part(place.plan, node, node->number);
    case DADO_TEXT:
        return dado_number_part(place.plan, node, node->outcome.index);
    case DADO_NAME:
        return join(place, node, read_name(place.plan, name_of(place, node), fields));
    case DADO_DICE:
    case DADO_COMPUTED_DICE:
        return translate_term(place, node);
    case DADO_SUM:
    case DADO_PRODUCT:
    case DADO_NEGATE:
    case DADO_FLOOR:
    case DADO_CEIL:
    case DADO_ROUND:
    case DADO_ABS:
    case DADO_MAX:
    case DADO_MIN:
    case DADO_MOD:
    case DADO_COMPARE:
    case DADO_AND:
    case DADO_OR:
    case DADO_NOT:
    case DADO_LIST:
    case DADO_POOL:
        return translate_children(place, node, DADO_PART_OPERATION, fields);
    case DADO_IF:
        return translate_children(place, node, DADO_PART_CHOICE, fields);
    case DADO_REPEAT:
        return translate_children(place, node, DADO_PART_COPIES, fields);
    case DADO_LET:
    case DADO_UNTIL:
    case DADO_FOR:
    case DADO_WHILE:
        return translate_let(place, node, fields);
    case DADO_RECORD:
        return translate_record(place, node, fields);
    case DADO_FIELD:
        return translate(place, node->child, UINT64_C(1) << node->field.index);
    case DADO_HIGHEST:
    case DADO_LOWEST:
    case DADO_COUNT:
    case DADO_MATCHES:
    case DADO_STRAIGHT:
    case DADO_NTH:
    case DADO_KEEP:
    case DADO_UNIQUE:
    case DADO_SETS:
    case DADO_CANCEL:
    case DADO_WINS:
    case DADO_DRAW:
        return translate_question(place, node);
    case DADO_CRITICAL:
    case DADO_ATTACK:
    case DADO_SAVE:
    case DADO_SLAIN:
    case DADO_FUNCTION:
    case DADO_CALL:
    case DADO_REWRITTEN:
        break;
    }
    return translate(place, node->child, fields);
}

bool dado_plan_of(struct dado_work *work, const struct dado_node *tree, uint64_t fields,
                  const struct dado_node *watched, struct dado_plan *plan)
{
    static const struct dado_region whole_formula;
    *plan = (struct dado_plan){work, .watched = watched};
    plan->root = translate((struct place){plan, .region = &whole_formula}, tree, fields);
    return plan->root && !dado_work_failed(work) &&
           (!plan->has_questions || dado_gather_questions(plan)) && dado_arrange(plan) &&
           dado_plan_tails(plan, tree->notes.explodes);
}
