/* A Markov chain that can be left: whether it must be, and how often each stop is visited first. */
#ifndef DADO_ODDS_KERNELS_CHAIN_H
#define DADO_ODDS_KERNELS_CHAIN_H

#include "core/base/work.h"

struct dado_stop {
    double leaving;                /* the chance of leaving from here; -1 if that can't happen */
    double *chances;               /* of its moves, */
    uint32_t *targets, move_count; /* and the stops that they lead to */

    /* For chain.c alone. They start at 0. */
    uint32_t place;                     /* among the members */
    uint32_t order, low, parent, tried; /* in the search for groups */
    uint32_t group_size, reach;         /* of a group's first; no move in it spans more places */
};

struct dado_chain {
    struct dado_stop *stops;
    size_t count;

    /* From dado_group_stops(). */
    uint32_t *members;             /* the stops by group; no move leads to an earlier group */
    bool comes_back, has_trap;     /* some move stays in its group; all of some group's do */
    int64_t most_cells, most_fuel; /* the doubles and the fuel that one group will take */
};

/* Finds the groups of stops that can all reach each other. */
bool dado_group_stops(struct dado_work *work, struct dado_chain *chain);

/* Turns each stop's chance of being the first into its mean number of visits. There is no trap. */
bool dado_count_visits(struct dado_work *work, const struct dado_chain *chain, double *chances);

/* Adds a stop's chance to those of its targets, and to each at least so much. */
static inline void dado_hand_on(const struct dado_stop *stop, double chance, double least,
                                double *arrivals)
{
    for (uint32_t move = 0; move < stop->move_count; move++)
        arrivals[stop->targets[move]] += chance * stop->chances[move] + least;
}

#endif
