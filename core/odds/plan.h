/*
 * A plan: how the odds of a formula are to be worked out. Making one decides what is drawn, when
 * and together with what, and touches no chance. Running it (execute.h) only picks the quickest way
 * to each part's odds. docs/odds.md follows some examples.
 *
 *     translate.c   the tree to parts and variables, leaving out what nothing reads
 *     questions.c   the questions about a pool to one sweep, which answers them together
 *     arrange.c     each variable to the one place where it is drawn, and when it is forgotten
 *     tails.c       how far each value is followed
 *     plan.c        making parts; plan_text.c prints them
 *
 * Faults. The compiler has refused every formula that can divide by 0 or count below it. A plan
 * may still try such a case, ahead of the `if` that guards it, and then makes no use of the result.
 * So nothing fails on one: a count below 0 is 0, a divisor of 0 changes nothing, and a remainder is
 * dropped.
 */
#ifndef DADO_ODDS_PLAN_H
#define DADO_ODDS_PLAN_H

#include "core/base/work.h"
#include "core/syntax/tree.h"
#include "core/value/statistics.h"

/* As an `enough`: every value is told apart. */
#define DADO_NO_CEILING INT64_MAX

/* What a repeat, a loop or an until rolls many times, while the variables around it stand. */
struct dado_region {
    const struct dado_region *outer;
    unsigned depth;
    struct dado_part *until; /* if it is one's, the variable that carries its values out */
    bool is_tried;           /* it is an until's, or within one */
};

/* A whole number that a state holds: a name's, a field's, or the answer to a question. */
struct dado_slot {
    size_t number;    /* from 1 */
    const char *name; /* or NULL */
    const struct dado_node *node;
    const struct dado_range *range;
    const struct dado_region *region;
    struct dado_part *variable; /* the step that draws it; NULL if a loop or a guess sets it */
    int64_t enough;             /* values from here up are alike to all its readers */
};

struct dado_slots {
    struct dado_slot **of;
    size_t count;
};

/*
 * A part has odds, given the slots that it reads. Its operands are then independent of each other,
 * since whatever two of them share is in a slot. It has one value, or `width` of them.
 */
enum dado_part_kind {
    /* Kind                Operands          Value */
    DADO_PART_NUMBER,    /*                  `number` */
    DADO_PART_SLOT,      /*                  what the state has in `slot` */
    DADO_PART_OPERATION, /* a, ...           the tree's `operation`; `and` is MIN, `or` MAX */
    DADO_PART_CHOICE,    /* test, yes, no */
    DADO_PART_DICE,      /* [count, sides]   the total of `dice` */
    DADO_PART_COPIES,    /* n, e             the sum of n rolls of e */
    DADO_PART_SWEEP,     /* a, ...           the answers of `sweep`, whose flows use the operands */
    DADO_PART_GUESS,     /*                  every value in `range`, each with a weight of 1 */
    DADO_PART_STEPS,     /* step, ...        the slots that it has `kept`, after its steps */
    DADO_PART_UNTIL,     /* steps            the same, with the chances scaled up to add to 1 */
    DADO_PART_FOR,       /* start, n, steps  the slots `drawn` are its state, of which it gives */
    DADO_PART_WHILE,     /* start, test, steps   those `kept`; the steps give the next state */

    /* Steps, which work on a table of states. */
    DADO_PART_DRAW,   /* e                   each state goes on with each outcome in `drawn` */
    DADO_PART_FILTER, /* test                each state goes on if the test holds */
};

struct dado_part {
    enum dado_part_kind kind;
    size_t width;
    struct dado_part *operands;
    const struct dado_node *node;   /* that it comes from */
    const struct dado_range *range; /* of its first value */
    union {
        int64_t number;
        struct dado_slot *slot;
        struct {
            enum dado_node_kind operation;
            enum dado_relation relation;
        };
        const struct dado_dice *dice;
        struct dado_sweep *sweep;
        struct {
            uint64_t tallies; /* of a while: the slots of its state that its test never feels */
            const struct dado_slot *counter; /* the only tally, if each turn adds 1 to it */
            bool is_watched;                 /* see dado_least_chance_to_end() */
        };
    };
    struct dado_slots drawn, kept; /* a step has kept what is read after it */
    const struct dado_region *region;

    /* Its seat among its fellow operands. */
    struct dado_seat {
        struct dado_part *next;
        bool inverse;   /* as in the tree */
        bool is_pinned; /* it must stay a number or a slot */
        unsigned depth; /* of the region that it is the whole of; else 0 */
    } seat;

    /* From arrange.c. */
    struct dado_slots given; /* all that it reads and doesn't draw */
    bool is_random;          /* if not, it is simply computed, */
    uint64_t cost;           /* for so much fuel */
    bool merges;             /* after this step, states that have become equal are joined */
    size_t memo;             /* from 1, if its odds are remembered for each value of `given` */

    /* From tails.c. */
    double horizon; /* how much further than usual explosions in it are followed */
    int64_t enough; /* as for a slot */
    bool is_outrun; /* a step whose explosions would have to pass too large a number */

    /* For planning alone. A variable is a DADO_PART_DRAW that has no seat yet. */
    struct dado_flow *terms;     /* of a variable that is a question: it is their sum */
    struct dado_part *questions; /* of a variable that is a sweep: those that it has replaced */
    const struct dado_node *newest_let; /* of what is pinned: of the names that it reads, if any */
    size_t mark, search, rank;
};

/*
 * A sweep takes a pool's faces in order. For each, a flow says how many members show it, from what
 * the flows before it say. The last flows are terms, which turn that into answers.
 */
enum dado_flow_kind {
    /* Kind            Arguments        Members */
    DADO_FLOW_DICE,   /* [count, sides] those of `dice`, before any keep or drop */
    DADO_FLOW_CARDS,  /* n              so many sides of `dice` */
    DADO_FLOW_COPIES, /* n, e           n rolls of e, which is not pinned */
    DADO_FLOW_HELD,   /* members        those that a DADO_FLOW_MEMBERS has found */

    DADO_FLOW_UNION,  /*                `first` and any `second` */
    DADO_FLOW_CHOICE, /* test           `first` if it holds, and else `second` */
    DADO_FLOW_WINDOW, /* n, [size]      the ranks of `first` that `selection` keeps, of its size */
    DADO_FLOW_NTH,    /* n */
    DADO_FLOW_SIEVE,  /* [threshold]    what `sieve` leaves of `first`, given any `second` */
    DADO_FLOW_SETS,   /*                how many of `first` are alike, and so in no order */

    /* Terms. With a threshold, they see only the members that are in `relation` to it. */
    DADO_FLOW_STATISTIC, /* [threshold] adds `statistic` times `factor`; with `dice`, of scores */
    DADO_FLOW_MEMBERS,   /*             a number that tells which they are, after the `clamp` */
};

struct dado_flow {
    enum dado_flow_kind kind;
    bool is_sized; /* how many members it has is known before their faces are */
    bool is_named; /* so several flows may read it */
    const struct dado_node *node;
    struct dado_flow *first, *second;
    struct dado_part *arguments[2];
    const struct dado_dice *dice;
    enum dado_selection selection;
    enum dado_sieve sieve;
    enum dado_statistic statistic;
    enum dado_relation relation;
    struct dado_clamp clamp;
    int64_t factor;

    /* In a sweep. */
    size_t operands[2]; /* the places of its arguments among the part's operands */
    size_t answer;      /* that a term goes into */
    size_t guess;       /* from 1, the operand that its answer must equal to be of any use */

    /* For planning alone. */
    const struct dado_region *region, *home; /* where it is written, and where it is swept */
    struct dado_flow *next_term, *tie, *twin;
    struct dado_part *size; /* the answer to how many members it has, once a window has asked */
    size_t mark;
};

struct dado_sweep {
    struct dado_flow *flows; /* each after those that it reads */
    size_t flow_count, operand_count, answer_count;
    int64_t *ceilings; /* of each answer: it never falls, and need not be followed higher */
};

static inline bool dado_is_source(const struct dado_flow *flow)
{
    return flow->kind <= DADO_FLOW_HELD;
}

static inline bool dado_is_term(const struct dado_flow *flow)
{
    return flow->kind >= DADO_FLOW_STATISTIC;
}

static inline bool dado_term_adds(const struct dado_flow *term)
{
    return term->kind == DADO_FLOW_STATISTIC && dado_statistic_adds(term->statistic);
}

/* The number of slots, if it is not among them. */
static inline size_t dado_place_of(struct dado_slots slots, const struct dado_slot *slot)
{
    size_t place = 0;
    while (place < slots.count && slots.of[place] != slot)
        place++;
    return place;
}

static inline bool dado_has_slot(struct dado_slots slots, const struct dado_slot *slot)
{
    return dado_place_of(slots, slot) < slots.count;
}

/* A stage is the steps up to the next that merges, which this gives. */
static inline const struct dado_part *dado_end_of_stage(const struct dado_part *step)
{
    assert(step);
    return step->merges ? step : dado_end_of_stage(step->seat.next);
}

static inline bool dado_operates(const struct dado_part *part, enum dado_node_kind operation)
{
    return part->kind == DADO_PART_OPERATION && part->operation == operation;
}

/* Whether its operands may be taken in any order and grouping. */
static inline bool dado_is_fold(const struct dado_part *part)
{
    return dado_operates(part, DADO_SUM) || dado_operates(part, DADO_MAX) ||
           dado_operates(part, DADO_MIN);
}

static inline bool dado_part_loops(const struct dado_part *part)
{
    return part->kind == DADO_PART_FOR || part->kind == DADO_PART_WHILE;
}

/* The variable that the part is a reading of, if any. */
static inline struct dado_part *dado_variable_of(const struct dado_part *part)
{
    return part->kind == DADO_PART_SLOT ? part->slot->variable : NULL;
}

struct dado_plan {
    struct dado_work *work;
    struct dado_part *root;
    size_t slot_count, memo_count;
    const struct dado_node *watched;
    bool has_questions;
    size_t marks; /* so far, by which passes tell what they have seen */
};

/* A plan for some fields of a record, a bit for each; 1 for anything else. See also `watched`. */
bool dado_plan_of(struct dado_work *work, const struct dado_node *tree, uint64_t fields,
                  const struct dado_node *watched, struct dado_plan *plan);

/* NULL on failure. */
const char *dado_print_plan(const struct dado_plan *plan);

/*
 * ---- For the stages of planning ----
 *
 * Once the work has failed, whatever makes a part, a slot or a flow gives NULL; and it takes NULL
 * too. So only what is looked into needs a check.
 */

extern const struct dado_range dado_any_range;

/* If the model has no width or range, they are those of its last operand and of its node. */
struct dado_part *dado_part_new(struct dado_plan *plan, struct dado_part model);
struct dado_flow *dado_flow_new(struct dado_plan *plan, struct dado_flow model);

struct dado_part *dado_part_of(struct dado_plan *plan, enum dado_part_kind kind,
                               const struct dado_node *node, struct dado_part *operands);
struct dado_part *dado_number_part(struct dado_plan *plan, const struct dado_node *node,
                                   int64_t number);
struct dado_part *dado_reading_of(struct dado_plan *plan, struct dado_slot *slot);

/* The same part and operands, with no seat. */
struct dado_part *dado_part_twin(struct dado_plan *plan, const struct dado_part *part);

/* Puts one part in the seat of another. */
bool dado_replace_part(struct dado_part *part, const struct dado_part *by);

/* Gives one list of parts, or of none, with another after it. */
struct dado_part *dado_then(struct dado_part *list, struct dado_part *more);
struct dado_part *dado_take_first(struct dado_part **list);
bool dado_append_slot(struct dado_plan *plan, struct dado_slots *slots, struct dado_slot *slot);

/* Gives a step or a variable one more slot to draw. */
struct dado_slot *dado_add_slot(struct dado_plan *plan, struct dado_part *draw,
                                const struct dado_node *node, const struct dado_range *range);

/* A step that draws each of the part's values into a slot. */
struct dado_part *dado_draw_of(struct dado_plan *plan, const struct dado_region *region,
                               struct dado_part *part);

/* Makes the part one more result of some steps; or of new ones, if they are NULL. Gives those. */
struct dado_part *dado_add_result(struct dado_plan *plan, struct dado_part *steps,
                                  struct dado_part *part);

/* A reading outside an until, of what a part is in the try that passes. */
struct dado_part *dado_carry_out(struct dado_plan *plan, const struct dado_region *until,
                                 struct dado_part *part);

/* Gives the reading of the answer to a new question. */
struct dado_part *dado_ask(struct dado_plan *plan, struct dado_flow *terms,
                           const struct dado_range *range);

bool dado_gather_questions(struct dado_plan *plan);
bool dado_arrange(struct dado_plan *plan);

#endif
