/* Everything about how far explosions and endless loops are followed. */
#ifndef DADO_ODDS_TAILS_H
#define DADO_ODDS_TAILS_H

#include "core/odds/kernels/pmf.h"
#include "core/odds/plan.h"

/* What one run of a plan is told, and what it finds. Start one with dado_tails_at(). */
struct dado_tails {
    double tail;   /* what has no end is followed until the chance of more is below this, */
    double margin; /* and explosions to this many times the numbers that they must pass */

    double left_in_loop;    /* the most that any loop has dropped */
    bool has_guessed;       /* some side that is marked endless may not be */
    size_t unseen_totals;   /* of endless parts that were not followed far enough to matter */
    double least_condition; /* the least chance of an until's test, by which what is cut grows */
    double least_watched;   /* the same of the one that is watched */
};

/* The levels of depth, from the one that serves all but questions about the far tail itself. */
enum { DADO_ROUGH_TAILS, DADO_USUAL_TAILS, DADO_DEEPEST_TAILS = DADO_USUAL_TAILS + 3 };

struct dado_tails dado_tails_at(int level, bool is_halved);

/* Sets each part's `horizon` and `enough`. */
bool dado_plan_tails(struct dado_plan *plan, bool explodes);

/* How far to follow some dice of a part or of its sweep, which may get a ceiling. */
struct dado_depth dado_follow_dice(const struct dado_tails *tails, const struct dado_part *part,
                                   struct dado_dice *dice);

/* Where the sides can't be told from those of the operands, the range is taken at its word. Always
 * true. */
bool dado_guess_endless(struct dado_tails *tails, const struct dado_part *part,
                        struct dado_pmf *pmf);

/* Call it after a rounding, with the number of totals before. */
void dado_note_rounding(struct dado_tails *tails, size_t before, const struct dado_pmf *rounded);

/* Settles the guesses of a run by a second one, which has gone half as deep. */
void dado_confirm_endless(const struct dado_tails *tails, struct dado_pmf *pmf,
                          const struct dado_tails *nearer_tails, const struct dado_pmf *nearer);

/* Whether what was left out is of no account beside a chance, or a variance over a span squared. */
bool dado_is_deep_enough(const struct dado_tails *tails, double amount);

#endif
