/*
 * The exact distribution of a formula. For text, the totals are indexes into its outcomes.
 *
 * docs/odds.md has the method, the accuracy and the limits.
 */
#ifndef DADO_ODDS_ODDS_H
#define DADO_ODDS_ODDS_H

#include "core/base/work.h"
#include "core/syntax/tree.h"

struct dado_odds {
    /* Every possible total, rising. A chance too small for a double is 0, as in a long repeat. */
    const int64_t *totals;
    const double *chances;
    size_t count;

    /* Where an explosion or a loop leaves no least or no greatest total, the list stops short. */
    bool endless_below, endless_above;
    double truncated;       /* the chance of what is left out: at most 1e-12 */
    double truncated_above; /* the part of that which lies above the list */
    bool is_rough;          /* see dado_rough_odds_of */

    double mean, variance;
    size_t field; /* of a record: the one that these are the odds of */

    /* Of a small roll, the equally likely ways to fall: each chance is so many of them. Else 0. */
    double ways;
};

/*
 * Fails with DADO_LIMIT on too much work, too many totals or too many states; and with DADO_INVALID
 * on a `while` that may never end, or an `until` that can't. What nothing reads is not looked at.
 */
bool dado_odds_of(struct dado_work *work, const struct dado_node *tree, struct dado_odds *odds);

/*
 * The odds of one field of a record, by its place. The others are not worked out, so this succeeds
 * where the joint odds are too many. Field 0 of anything else is the value itself.
 */
bool dado_field_odds_of(struct dado_work *work, const struct dado_node *tree, size_t field,
                        struct dado_odds *odds);

/* Every possible record, rising by the first field, then the second, and so on. */
struct dado_joint_odds {
    const int64_t *values; /* field f of record i is at i * width + f; a text is its index */
    const double *chances;
    size_t count, width;
    double truncated; /* the chance of what an endless field leaves out: at most 1e-12 */
};

/* Fails as dado_odds_of does; with DADO_LIMIT on more than DADO_MAX_ITEMS records. */
bool dado_joint_odds_of(struct dado_work *work, const struct dado_node *tree,
                        struct dado_joint_odds *odds);

/* As dado_field_odds_of, but taken from any joint odds that leave nothing out. */
bool dado_field_odds_from(struct dado_work *work, const struct dado_node *tree,
                          const struct dado_joint_odds *joint, size_t field,
                          struct dado_odds *odds);

/*
 * The same as dado_odds_of wherever that succeeds. But where explosions give too many totals, as in
 * 1d6!*1d6!*1d6!, it follows them less far: the odds are then `is_rough`, and each chance may be
 * off by about 1e-9.
 */
bool dado_rough_odds_of(struct dado_work *work, const struct dado_node *tree,
                        struct dado_odds *odds);

/*
 * Frees all since the mark but the odds, for a request that holds many. Totals between the two ends
 * go too, if their chance is below the least.
 */
bool dado_release_all_but_odds(struct dado_work *work, struct dado_mark mark, double least_chance,
                               struct dado_odds *odds);

/*
 * The chance that one try of an until passes its test: the least, over all that the names around it
 * can hold. It is 0 if the test can't hold, and 1 if the until is never reached. The until must
 * stand where the tree's value needs it, and not in the value of a name that goes unused.
 *
 * Of a while, it only makes sure that the loop ends, and fails as dado_odds_of does.
 */
bool dado_least_chance_to_end(struct dado_work *work, const struct dado_node *tree,
                              const struct dado_node *until, double *chance);

/* For each listed total, the chance of at least that: accurate in the far tail. NULL on failure. */
const double *dado_odds_at_least(struct dado_work *work, const struct dado_odds *odds);

/* The least total that is not exceeded at least half of the time. */
int64_t dado_odds_median(const struct dado_odds *odds, const double *at_least);

/* The totals from one to another, both included. */
struct dado_goal {
    int64_t least, most;
};

/* The chance of such a total. Beyond the list of an endless roll, it takes the tree once more. */
bool dado_chance_between(struct dado_work *work, const struct dado_node *tree,
                         const struct dado_odds *odds, const double *at_least,
                         struct dado_goal goal, double *chance);

#endif
