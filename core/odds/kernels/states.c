/* Rows in the order of their arrival, with a hash table of their numbers by open addressing. */
#include "core/odds/kernels/states.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/bounds.h"

/* A comparison in a sort. Fractions take divisions. */
enum { WHOLE_ORDER_COST = 12, FRACTION_ORDER_COST = 16 };

void dado_states_end(struct dado_states *states)
{
    dado_work_free_loose(states->work, states->values);
    *states = (struct dado_states){states->work, states->width, states->stride,
                                   .is_list = states->is_list};
}

void dado_states_clear(struct dado_states *states, size_t width)
{
    if (width != states->width || states->count < states->capacity / 64)
        dado_states_end(states);
    else if (states->count > 0 && !states->is_list)
        memset(states->index, 0, 2 * states->capacity * sizeof *states->index);
    states->width = width;
    states->count = 0;
    states->endless_below = states->endless_above = false;
}

void dado_states_shift(struct dado_states tables[2], size_t width)
{
    struct dado_states spare = tables[1];
    tables[1] = tables[0];
    tables[0] = spare;
    dado_states_clear(tables, width);
}

/* The state's place in the index, or the empty one where it belongs. */
static inline uint32_t *place_of(const struct dado_states *states, const int64_t *state)
{
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t hash = 0;
    for (size_t i = 0; i < states->width; i++)
        hash = (hash + (uint64_t)state[i]) * odd;
    size_t mask = 2 * states->capacity - 1;
    size_t place = (size_t)((hash ^ hash >> 32) * odd >> 32) & mask;
    while (states->index[place] != 0 && !dado_is_in_row(states, states->index[place] - 1, state))
        place = (place + 1) & mask;
    return &states->index[place];
}

static bool grow(struct dado_states *states)
{
    struct dado_states old = *states;
    size_t capacity = old.capacity == 0 ? 16 : old.capacity * (old.capacity < 1024 ? 4 : 2);
    size_t row_bytes = old.width * sizeof *old.values + old.stride * sizeof *old.chances;
    if (!dado_work_spend(old.work, 40 + old.count * (30 + 8 * old.width + 2 * old.stride)))
        return false;
    int64_t *room = dado_work_alloc_loose(old.work, capacity, row_bytes + 2 * sizeof *old.index);
    if (!room)
        return false;
    /* The larger a table, the more often it misses the cache. */
    states->cost =
        old.is_list ? 4 : (8 + 2 * old.width) * (capacity > 65536 ? 6 : 1 + capacity / 32768);
    states->capacity = capacity;
    states->values = room;
    states->chances = (void *)(room + capacity * old.width);
    states->index = (void *)(states->chances + capacity * old.stride);
    memset(states->index, 0, 2 * capacity * sizeof *states->index);
    if (old.count > 0) {
        memcpy(states->values, old.values, old.count * old.width * sizeof *old.values);
        memcpy(states->chances, old.chances, old.count * old.stride * sizeof *old.chances);
    }
    for (size_t row = 0; row < old.count && !old.is_list; row++)
        *place_of(states, states->values + row * old.width) = (uint32_t)row + 1;
    dado_work_free_loose(old.work, old.values);
    return true;
}

size_t dado_states_find(const struct dado_states *states, const int64_t *state)
{
    return states->count == 0 ? SIZE_MAX : (size_t)*place_of(states, state) - 1;
}

static bool too_many_states(const struct dado_states *states)
{
    if (states->width == 1 || states->has_fractions)
        return dado_too_many_totals(states->work);
    return dado_work_fail(states->work, DADO_LIMIT,
                          "The dice can fall in too many ways that this formula tells apart: the "
                          "limit is %d at a time. Use fewer dice, or keep track of fewer things.",
                          DADO_MAX_STATES);
}

size_t dado_states_search(struct dado_states *states, const int64_t *state)
{
    if ((states->count == states->capacity && !grow(states)) ||
        !dado_work_spend(states->work, states->cost))
        return SIZE_MAX;
    uint32_t *place = states->is_list ? states->index : place_of(states, state);
    if (*place > 0 && !states->is_list)
        return states->latest = *place - 1;
    if (states->count == DADO_MAX_STATES && !too_many_states(states))
        return SIZE_MAX;
    size_t row = states->latest = states->count;
    *place = (uint32_t)++states->count;
    for (size_t i = 0; i < states->width; i++)
        states->values[row * states->width + i] = state[i];
    states->chances[row * states->stride] = 0;
    if (states->stride > 1)
        memset(states->chances + row * states->stride, 0, states->stride * sizeof(double));
    return row;
}

bool dado_states_add_total(struct dado_states *totals, struct dado_fraction total, double chance)
{
    if (total.denominator != 1 && !totals->has_fractions) {
        struct dado_states wholes = *totals;
        *totals = (struct dado_states){
            wholes.work, 2, 1, .has_fractions = true, wholes.endless_below, wholes.endless_above};
        for (size_t i = 0; i < wholes.count; i++)
            if (!dado_states_add_total(totals, dado_whole(wholes.values[i]), wholes.chances[i]))
                return false;
        dado_states_end(&wholes);
    }
    assert(totals->width <= 2);
    return dado_states_add(totals, (int64_t[]){total.numerator, total.denominator}, chance);
}

bool dado_states_add_all(struct dado_states *states, const struct dado_pmf *rows, double weight)
{
    bool done = dado_work_spend(states->work, 2 * rows->count);
    bool are_whole = !rows->denominators && !states->has_fractions;
    for (size_t i = 0; done && i < rows->count;) {
        double chance = rows->chances[i] * weight;
        done = are_whole ? dado_states_add(states, rows->totals + i * rows->width, chance)
                         : dado_states_add_total(states, dado_pmf_total(rows, i), chance);
        size_t end = are_whole && rows->width == 1 ? states->count : 0;
        for (size_t row = states->latest + 1;
             ++i < rows->count && row < end && states->values[row] == rows->totals[i];)
            states->chances[row++] += rows->chances[i] * weight;
    }
    states->endless_below |= rows->endless_below;
    states->endless_above |= rows->endless_above;
    return done;
}

/* Each strip starts at a multiple of its length. */
bool dado_states_add_line(struct dado_states *strips, int64_t *state, size_t column,
                          const struct dado_pmf *line, double weight)
{
    size_t width = line->width;
    const int64_t *values = line->totals + (width > 1 ? column : 0);
    int64_t base = state[column];
    weight *= DADO_MAGNIFIED;
    for (size_t i = 0; i < line->count;) {
        state[column] = (base + values[i * width]) & -DADO_STRIP;
        size_t row = dado_states_enter(strips, state);
        if (row == SIZE_MAX)
            return false;
        double *strip = strips->chances + row * DADO_STRIP;
        int64_t first = state[column] - base;
        for (; i < line->count && (uint64_t)(values[i * width] - first) < DADO_STRIP; i++)
            strip[values[i * width] - first] += weight * line->chances[i] + DADO_BARELY_POSSIBLE;
    }
    return dado_work_spend(strips->work, 10 + line->count);
}

/* ---- Taking the rows out ---- */

bool dado_states_unfold(struct dado_states *strips, size_t column, int64_t offset, int64_t ceiling,
                        struct dado_states *states)
{
    bool done = dado_work_spend(states->work, strips->count * strips->stride);
    for (size_t row = 0; done && row < strips->count; row++) {
        int64_t *state = strips->values + row * strips->width;
        int64_t first = state[column] + offset;
        const double *strip = strips->chances + row * strips->stride;
        for (int64_t i = 0; done && i < (int64_t)strips->stride; i++) {
            state[column] = dado_least(first + i, ceiling);
            done = strip[i] == 0 || dado_states_add(states, state, strip[i] / DADO_MAGNIFIED);
        }
    }
    dado_states_end(strips);
    return done;
}

struct entry {
    const int64_t *values;
    size_t width;
    double chance;
};

static int compare_rows(const void *a, const void *b)
{
    const struct entry *first = a;
    const struct entry *second = b;
    size_t i = 0;
    while (i + 1 < first->width && first->values[i] == second->values[i])
        i++;
    return (first->values[i] > second->values[i]) - (first->values[i] < second->values[i]);
}

static int compare_fractions(const void *a, const void *b)
{
    const int64_t *first = ((const struct entry *)a)->values;
    const int64_t *second = ((const struct entry *)b)->values;
    return dado_fraction_compare((struct dado_fraction){first[0], first[1]},
                                 (struct dado_fraction){second[0], second[1]});
}

static bool sort(struct dado_work *work, bool are_fractions, struct dado_pmf *rows)
{
    size_t count = rows->count;
    size_t width = rows->width;
    int (*compare)(const void *, const void *) = are_fractions ? compare_fractions : compare_rows;
    struct entry *entries = dado_work_alloc_loose(work, count, sizeof *entries);
    bool rise = true;
    for (size_t i = 0; entries && i < count; i++) {
        entries[i] = (struct entry){rows->totals + i * width, width, rows->chances[i]};
        rise = rise && (i == 0 || compare(&entries[i - 1], &entries[i]) < 0);
    }
    uint64_t cost = 0;
    for (size_t left = rise ? 2 : count; left > 1; left /= 2)
        cost += count * (are_fractions ? FRACTION_ORDER_COST : WHOLE_ORDER_COST);
    if (!entries || !dado_work_spend(work, cost))
        return false;
    if (!rise)
        qsort(entries, count, sizeof *entries, compare);
    if (!(are_fractions ? dado_pmf_start(work, count, true, rows)
                        : dado_pmf_detach(work, dado_work_alloc, rows)))
        return false;
    for (rows->count = 0; rows->count < count; rows->count++) {
        const struct entry *entry = &entries[rows->count];
        memcpy(rows->totals + rows->count * rows->width, entry->values,
               rows->width * sizeof *rows->totals);
        rows->chances[rows->count] = entry->chance;
        if (are_fractions)
            rows->denominators[rows->count] = entry->values[1];
    }
    dado_work_free_loose(work, entries);
    return true;
}

bool dado_sort_rows(struct dado_work *work, struct dado_pmf *rows)
{
    return sort(work, false, rows);
}

/* Totals that lie close together are put in order by looking each one up. */
static bool put_in_order(struct dado_states *states, struct dado_pmf *pmf)
{
    int64_t least = pmf->totals[0];
    int64_t most = least;
    bool rises = true;
    for (size_t i = 1; i < pmf->count; i++) {
        rises &= pmf->totals[i] > most;
        least = dado_least(least, pmf->totals[i]);
        most = dado_greatest(most, pmf->totals[i]);
    }
    if (least < -DADO_MAX_TOTAL || most > DADO_MAX_TOTAL)
        return dado_too_large_a_total(states->work);
    if (rises)
        return dado_pmf_detach(states->work, dado_work_alloc, pmf);
    if ((uint64_t)(most - least) > 8 * pmf->count)
        return sort(states->work, false, pmf);
    if (!dado_pmf_start(states->work, states->count, false, pmf))
        return false;
    for (int64_t total = least; total <= most; total++)
        if ((states->latest = dado_states_find(states, &total)) != SIZE_MAX)
            dado_pmf_append(pmf, total, states->chances[states->latest]);
    return dado_work_spend(states->work, states->cost * (uint64_t)(most - least));
}

bool dado_states_finish(struct dado_states *states, struct dado_pmf *rows)
{
    *rows = dado_rows_in(states);
    bool done = states->has_fractions ? sort(states->work, true, rows)
                : rows->width == 1 && rows->count > 0
                    ? put_in_order(states, rows)
                    : dado_pmf_detach(states->work, dado_work_alloc, rows);
    rows->endless_below = states->endless_below;
    rows->endless_above = states->endless_above;
    dado_states_end(states);
    return done;
}
