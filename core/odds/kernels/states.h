/* A table of states, each of so many values, that adds up their chances. */
#ifndef DADO_ODDS_KERNELS_STATES_H
#define DADO_ODDS_KERNELS_STATES_H

#include "core/odds/kernels/pmf.h"

/* Its memory is its own, and outlasts every release. A row keeps its number. It pays its own way.
 */
struct dado_states {
    struct dado_work *work;
    size_t width;  /* values in a state */
    size_t stride; /* chances that a state has: 1, or a strip of them */
    size_t count, capacity;
    int64_t *values; /* the states, in the order of their arrival */
    double *chances;
    uint32_t *index;            /* a hash table of rows, counted from 1 */
    size_t latest;              /* the row that was found last */
    uint64_t cost;              /* of a search */
    bool is_list;               /* equal states need not share a row */
    struct dado_states *strips; /* NULL, or where long draws may wait to be unfolded into it */

    /* Of a table of single totals. Once one is a fraction, each has its denominator beside it. */
    bool has_fractions, endless_below, endless_above;
};

static inline struct dado_states dado_states_start(struct dado_work *work, size_t width)
{
    return (struct dado_states){.work = work, .width = width, .stride = 1};
}

/* Empties the table, for states of this width. */
void dado_states_clear(struct dado_states *states, size_t width);
void dado_states_end(struct dado_states *states);

/* Hands the states of the first table to the second, and empties the first. */
void dado_states_shift(struct dado_states tables[2], size_t width);

static inline bool dado_is_in_row(const struct dado_states *states, size_t row,
                                  const int64_t *state)
{
    const int64_t *values = states->values + row * states->width;
    for (size_t i = 0; i < states->width; i++)
        if (values[i] != state[i])
            return false;
    return true;
}

/* The state's row; SIZE_MAX if it has none. The caller pays. */
size_t dado_states_find(const struct dado_states *states, const int64_t *state);

/* The state's row, added with no chance if it is new. It pays for itself. SIZE_MAX on failure. */
size_t dado_states_search(struct dado_states *states, const int64_t *state);

/* States mostly come in the order in which they came before, which saves the search. */
static inline size_t dado_states_enter(struct dado_states *states, const int64_t *state)
{
    if (states->latest + 1 >= states->count || !dado_is_in_row(states, states->latest + 1, state))
        return dado_states_search(states, state);
    return dado_work_spend(states->work, 2 + states->width) ? ++states->latest : SIZE_MAX;
}

static inline bool dado_states_add(struct dado_states *states, const int64_t *state, double chance)
{
    size_t row = dado_states_enter(states, state);
    if (row != SIZE_MAX)
        states->chances[row] += chance;
    return row != SIZE_MAX;
}

bool dado_states_add_total(struct dado_states *totals, struct dado_fraction total, double chance);

/* Adds all of a pmf, with its chances times a weight. */
bool dado_states_add_all(struct dado_states *states, const struct dado_pmf *rows, double weight);

/*
 * States that differ in one column alone may share a row, with a strip of chances: for the value
 * that the row has there, and for each of the next. Adding to those takes no search. The chances
 * are DADO_MAGNIFIED, and what is possible has at least this, so that 0 tells what is not.
 */
#define DADO_BARELY_POSSIBLE 0x1p-600

enum { DADO_STRIP = 32, DADO_LONG_LINE = 8 };

/* Adds a state to strips of that length, once for each of some rows, whose value the column gains.
 */
bool dado_states_add_line(struct dado_states *strips, int64_t *state, size_t column,
                          const struct dado_pmf *line, double weight);

/* Empties such a table into a usual one. The column gains an offset, and stops at a ceiling. */
bool dado_states_unfold(struct dado_states *strips, size_t column, int64_t offset, int64_t ceiling,
                        struct dado_states *states);

/* A view, in the order of arrival. */
static inline struct dado_pmf dado_rows_in(const struct dado_states *states)
{
    return (struct dado_pmf){states->values, states->chances, states->count,
                             .width = states->width};
}

/* Ends the table, and gives its rows. Single totals then rise. */
bool dado_states_finish(struct dado_states *states, struct dado_pmf *rows);

/* Puts rows in order, by their first values, then their second, and so on. */
bool dado_sort_rows(struct dado_work *work, struct dado_pmf *rows);

#endif
