/*
 * The groups are taken in an order in which no move leads back. How often each stop of a group is
 * visited is a system of linear equations. So the result is exact, and each stop is worked on once
 * however long the chain may run.
 */
#include "core/odds/kernels/chain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/fraction.h"

/* ---- Groups, by Tarjan's search for strongly connected components ---- */

/* The first members are the search's stack, and the groups grow towards them from the end. */
struct search {
    struct dado_chain *chain;
    uint32_t reached, stacked, first_grouped;
};

static int compare_members(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a;
    uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* Takes the stack from a place on for a group. In their first order, its stops have short moves. */
static void close_group(struct search *search, uint32_t place)
{
    struct dado_chain *chain = search->chain;
    uint32_t count = search->stacked - place;
    uint32_t end = search->first_grouped;
    search->stacked = place;
    search->first_grouped -= count;
    uint32_t *members =
        memmove(chain->members + end - count, chain->members + place, count * sizeof *members);
    qsort(members, count, sizeof *members, compare_members);
    for (uint32_t i = 0; i < count; i++) {
        chain->stops[members[i]].place = end - count + i;
        chain->stops[members[i]].low = UINT32_MAX;
    }
    bool has_way_out = false;
    int64_t reach = 0;
    for (uint32_t i = 0; i < count; i++) {
        const struct dado_stop *stop = &chain->stops[members[i]];
        has_way_out |= stop->leaving >= 0;
        for (uint32_t move = 0; move < stop->move_count; move++) {
            int64_t to = chain->stops[stop->targets[move]].place;
            has_way_out |= to >= end;
            chain->comes_back |= to < end;
            reach = to < end ? dado_greatest(reach, llabs(to - stop->place)) : reach;
        }
    }
    chain->stops[*members].group_size = count;
    chain->stops[*members].reach = (uint32_t)reach;
    chain->has_trap |= !has_way_out;
    chain->most_cells = dado_greatest(chain->most_cells, count * (2 * reach + 1));
    chain->most_fuel = dado_greatest(chain->most_fuel, count * (2 * reach + 1) * reach / 4);
}

/* A chain may be too deep for a recursion, so each stop notes its parent and its next move. */
static void search_from(struct search *search, uint32_t root)
{
    struct dado_stop *stops = search->chain->stops;
    stops[root].parent = UINT32_MAX;
    for (uint32_t row = root; row != UINT32_MAX;) {
        struct dado_stop *stop = &stops[row];
        if (stop->order == 0) {
            stop->order = stop->low = ++search->reached;
            search->chain->members[stop->place = search->stacked++] = row;
        }
        for (; stop->tried < stop->move_count && stops[stop->targets[stop->tried]].order > 0;
             stop->tried++)
            stop->low = (uint32_t)dado_least(stop->low, stops[stop->targets[stop->tried]].low);
        if (stop->tried < stop->move_count) {
            stops[stop->targets[stop->tried]].parent = row;
            row = stop->targets[stop->tried];
            continue;
        }
        if (stop->low == stop->order)
            close_group(search, stop->place);
        row = stop->parent;
    }
}

bool dado_group_stops(struct dado_work *work, struct dado_chain *chain)
{
    struct search search = {chain, .first_grouped = (uint32_t)chain->count};
    chain->members = dado_work_alloc(work, chain->count, sizeof *chain->members);
    for (uint32_t row = 0; chain->members && row < chain->count; row++)
        if (chain->stops[row].order == 0)
            search_from(&search, row);
    return chain->members != NULL;
}

/* ---- Visits ---- */

/* The chances of the moves between some stops, of which none spans more places than `reach`. */
struct group {
    size_t count, reach;
    double *cells, *leaving, *visits;
};

static double *cell(const struct group *group, size_t from, size_t to)
{
    return &group->cells[from * 2 * group->reach + group->reach + to];
}

/*
 * Takes the stops out one by one, and leads each move into one on to where that would go. The
 * chance of not staying is the sum of the other moves', so nothing is subtracted and the smallest
 * chances are as accurate as the largest (Grassmann, Taksar and Heyman, 1985).
 */
static void count_visits(const struct group *group)
{
    for (size_t k = group->count; k-- > 0;) {
        size_t first = k > group->reach ? k - group->reach : 0;
        double moving = group->leaving[k];
        for (size_t j = first; j < k; j++)
            moving += *cell(group, k, j);
        for (size_t i = first; i < k; i++) {
            double share = *cell(group, i, k) / moving;
            group->visits[i] += group->visits[k] * (*cell(group, k, i) / moving);
            group->leaving[i] += share * group->leaving[k];
            for (size_t j = first; share > 0 && j < k; j++)
                *cell(group, i, j) += share * *cell(group, k, j);
        }
        group->leaving[k] = moving;
    }
    for (size_t k = 0; k < group->count; k++) {
        for (size_t i = k > group->reach ? k - group->reach : 0; i < k; i++)
            group->visits[k] += group->visits[i] * *cell(group, i, k);
        group->visits[k] /= group->leaving[k];
    }
}

/* Hands the chances of arriving in the group at a place on to where its moves lead out of it. */
static bool pass_through(struct dado_work *work, const struct dado_chain *chain, size_t place,
                         double *chances)
{
    const uint32_t *members = chain->members + place;
    struct group group = {chain->stops[*members].group_size, .reach = chain->stops[*members].reach};
    size_t cells = group.count * (2 * group.reach + 1);
    group.cells = dado_work_calloc(work, cells + 2 * group.count, sizeof(double));
    if (!group.cells || !dado_work_spend(work, 4 * cells + cells * group.reach / 4))
        return false;
    group.leaving = group.cells + cells;
    group.visits = group.leaving + group.count;
    for (size_t i = 0; i < group.count; i++) {
        const struct dado_stop *stop = &chain->stops[members[i]];
        group.visits[i] = chances[members[i]];
        group.leaving[i] = fmax(stop->leaving, 0);
        for (size_t move = 0; move < stop->move_count; move++) {
            size_t j = chain->stops[stop->targets[move]].place - place;
            *(j < group.count ? cell(&group, i, j) : &group.leaving[i]) += stop->chances[move];
        }
    }
    count_visits(&group);
    for (size_t i = 0; i < group.count; i++)
        dado_hand_on(&chain->stops[members[i]], group.visits[i], 0, chances);
    for (size_t i = 0; i < group.count; i++)
        chances[members[i]] = group.visits[i];
    return true;
}

bool dado_count_visits(struct dado_work *work, const struct dado_chain *chain, double *chances)
{
    struct dado_mark mark = dado_work_mark(work);
    for (size_t place = 0; place < chain->count;
         place += chain->stops[chain->members[place]].group_size) {
        if (!pass_through(work, chain, place, chances))
            return false;
        dado_work_release(work, mark);
    }
    return true;
}
