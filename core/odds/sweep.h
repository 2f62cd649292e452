/* The joint odds of the answers to questions about pools: bands.c lays out, and sweep.c sweeps. */
#ifndef DADO_ODDS_SWEEP_H
#define DADO_ODDS_SWEEP_H

#include "core/odds/kernels/kernels.h"
#include "core/odds/plan.h"
#include "core/odds/tails.h"

/*
 * `operands` has the odds of the part's operands.
 *
 * A pool that is held is a number: 0 for no members, or else a row of `members`, counted from 1.
 * That has the number of the pool without its lowest value, that value, and how many show it.
 */
bool dado_sweep(const struct dado_part *part, const struct dado_pmf *operands,
                const struct dado_tails *tails, struct dado_states *members,
                struct dado_pmf *answers);

/* ---- The layout ---- */

/* A flow, with its arguments known. */
struct dado_course {
    const struct dado_flow *flow;
    struct dado_course *first, *second; /* never NULL: `none` has no members */
    int64_t arguments[2], guess;
    size_t word;              /* of a state: where its memory starts, or its count is gathered */
    size_t readers;           /* of its members; 0 if it is on a branch that is not taken */
    struct dado_course *pile; /* the union that gathers its dice, or itself */
    bool is_active;           /* bands are shown to it */
    bool is_bare;             /* it is a pile, and has no other members */
    bool has_dice;            /* it is a pile, and has a word */
    bool is_greedy;           /* some reader of it can tell apart any numbers of like members */
    int64_t size, most;       /* how many members it has: in the way in hand, and at most */
    size_t last_band;         /* in which a member can pass its threshold */

    struct dado_dice dice; /* of a source, */
    struct dado_depth depth;
    struct dado_handful handful;
    size_t batches[DADO_SORTS];

    /* Of the band in hand. */
    int64_t count;
    bool is_spent; /* it has no members in any later band */
};

/* Like dice in one pile, or the cards of one deck, whose chances are then their numbers. */
struct dado_batch {
    struct dado_pmf die;
    struct dado_course *pile;
    bool is_deck;
    double *here, *later; /* by band: the chances of falling in it, or -1, and after it */
    size_t last_band;     /* that it has faces in */
    size_t retires, heir; /* from that band on it is like an earlier batch, which takes its dice */
};

/* Neighbouring faces that no flow tells apart. */
struct dado_band {
    int64_t face;
    bool follows;      /* it is next to the band before */
    int64_t run_ahead; /* how many of the next bands follow in a row */
};

/* A state's words are the answers, the dice that remain of each batch, and those of the courses. */
struct dado_layout {
    struct dado_work *work;
    const struct dado_sweep *sweep;
    struct dado_course none, *courses;
    struct dado_course **active; /* those that a band is shown to, in order */
    size_t active_count;
    struct dado_batch *batches;
    size_t batch_count;
    struct dado_band *bands;
    size_t band_count;
    size_t width;
    bool descends;
    struct dado_states starts; /* the states before the first band */
};

static inline struct dado_criterion dado_criterion_of(const struct dado_course *course)
{
    return (struct dado_criterion){course->flow->relation, course->arguments[0]};
}

static inline bool dado_is_window(const struct dado_flow *flow)
{
    return flow->kind == DADO_FLOW_WINDOW || flow->kind == DADO_FLOW_NTH;
}

/* A window's words: how many members are yet to be passed over, and then to be kept. */
enum { DADO_TO_SKIP, DADO_TO_TAKE };

bool dado_lay_out(const struct dado_part *part, const struct dado_pmf *operands,
                  const struct dado_tails *tails, const struct dado_states *members,
                  struct dado_layout *layout);

#endif
