/* Running a plan. execute.c takes its parts and steps, and loops.c its loops: the one recursion. */
#ifndef DADO_ODDS_EXECUTE_H
#define DADO_ODDS_EXECUTE_H

#include "core/odds/kernels/states.h"
#include "core/odds/tails.h"

/* Uses and clears the work's cache. The tails tell how far to go, and are told what was found. */
bool dado_execute(const struct dado_plan *plan, struct dado_tails *tails, struct dado_pmf *pmf);

/* ---- For loops.c ---- */

struct dado_run {
    struct dado_work *work;
    struct dado_tails *tails;
    int64_t *values; /* of the state in hand, by the number of the slot */
    int64_t *row;    /* scratch: some of those, side by side */
    struct dado_memo *memos;
    size_t memo_bytes;
    struct dado_states members; /* of the pools that are held: see sweep.h */
};

/* A part's odds, given the state in hand. They may be a memo's, and must not be changed. */
bool dado_odds_given(struct dado_run *run, const struct dado_part *part, struct dado_pmf *pmf);

/* The chances that a test fails and holds; -1 for what it can't do. */
bool dado_try_test(struct dado_run *run, const struct dado_part *test, double chances[2]);

/* Takes a state in hand. */
static inline void dado_load(struct dado_run *run, struct dado_slots slots, const int64_t *state)
{
    for (size_t i = 0; i < slots.count; i++)
        run->values[slots.of[i]->number] = state[i];
}

/* Adds some slots of the state in hand to a table. */
bool dado_emit(struct dado_run *run, struct dado_slots slots, double chance,
               struct dado_states *table);

/* Takes the state in hand, which has this chance, from a step to the end of its stage. */
bool dado_take_stage(struct dado_run *run, const struct dado_part *step, double chance,
                     struct dado_states *table);

/* Takes rows of some slots through all the steps, into the first of two tables. They may be its. */
bool dado_take_steps(struct dado_run *run, const struct dado_part *steps, struct dado_slots slots,
                     struct dado_pmf rows, struct dado_states tables[2]);

bool dado_run_loop(struct dado_run *run, const struct dado_part *loop, struct dado_pmf *pmf);

#endif
