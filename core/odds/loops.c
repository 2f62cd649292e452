/*
 * Loops. A `for` takes a table of states through its steps, once for each turn.
 *
 * A `while` is a Markov chain. First its states and moves are found, which tells whether it must
 * end. They are then taken in an order in which no move leads back, but within a group of states
 * that can all reach each other. How often each of such a group is visited is a system of linear
 * equations. So the odds are exact, and each state is worked on once however many turns there are.
 *
 * A tally, such as a count of the rounds, makes the states endless. Then the chain is found without
 * it, and the loop goes turn by turn as a `for` does, until what is left is too rare to matter.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/odds/execute.h"

/* A chain beyond any of these goes turn by turn too. */
enum { MOST_NODES = 130000, MOST_CHAIN_BYTES = 28 << 20, MOST_CHAIN_FUEL = 400000000 };
enum { TURN_COST = 100, NODE_COST = 60, MOVE_COST = 10 };

/* Added to a node's chance, so that 0 is left to mean that it can't be reached. */
#define BARELY_POSSIBLE 1e-290

/* A state at the start of one of a turn's stages: a duel has 17 moves and 17 more, and not 289. */
struct node {
    const struct dado_part *before; /* the last step of the stage before; NULL at a turn's start */
    double leaving;                 /* the chance that the test fails; -1 if it can't */
    double *chances;                /* of its moves, */
    uint32_t *targets, move_count;  /* and where they lead */

    uint32_t place;                     /* among the members */
    uint32_t order, low, parent, tried; /* in the search for groups; 0 until it is reached */
    uint32_t group_size, reach;         /* of a group's first; no move in it spans more places */
};

struct chain {
    struct dado_states states; /* of the nodes: their slots, any zeros, and the stage's number */
    struct dado_states next;   /* scratch: where one of them leads */
    struct node *nodes, start;
    size_t move_count;

    /* The nodes by group. During the search the first are a stack, and the groups grow backwards.
     */
    uint32_t *members, stacked, first_grouped, reached;
    bool comes_back, is_too_large;
    double *next_chances; /* of the nodes, if it is taken turn by turn */
};

struct loop {
    struct dado_run *run;
    const struct dado_part *part, *test, *steps;
    struct dado_states tables[2], results;
    struct chain chain;
    size_t early_results; /* how many there were halfway into the tail; 0 if none is left out */
};

static bool refuse_endless(const struct loop *loop, enum dado_error code, const char *reason)
{
    return dado_work_fail_at(
        loop->run->work, code, 0, loop->test->node->column,
        "This loop may never end: %s. Make sure that its turns can make the condition "
        "fail, or count them and stop at a number.",
        reason);
}

/* Makes a state one of the results. */
static bool leave(struct loop *loop, const int64_t *state, double chance)
{
    dado_load(loop->run, loop->part->drawn, state);
    return dado_emit(loop->run, loop->part->kept, chance, &loop->results);
}

/* ---- Finding the chain ---- */

static size_t bytes_of(const struct chain *chain)
{
    return (sizeof *chain->nodes + 8 * chain->states.width + 16) * chain->states.capacity +
           12 * chain->move_count;
}

/* Gives a node its moves, to the rows that a step has kept. They are at the start of a stage. */
static bool add_moves(struct loop *loop, struct node *from, struct dado_pmf rows,
                      const struct dado_part *before, int64_t stage)
{
    struct dado_work *work = loop->run->work;
    struct chain *chain = &loop->chain;
    size_t width = chain->states.width;
    from->chances = dado_work_alloc(work, rows.count, sizeof(double) + sizeof(uint32_t));
    if (!from->chances || !dado_work_spend(work, NODE_COST + MOVE_COST * rows.count))
        return false;
    from->targets = (void *)(from->chances + rows.count);
    chain->move_count += rows.count;
    int64_t *state = memset(loop->run->row, 0, width * sizeof *state);
    state[width - 1] = stage;
    for (size_t i = 0; i < rows.count; i++) {
        for (size_t j = 0; j < rows.width; j++)
            state[j] =
                !before && loop->part->tallies >> j & 1 ? 0 : rows.totals[i * rows.width + j];
        size_t known = chain->states.count;
        size_t target = dado_states_enter(&chain->states, state);
        if (target == known &&
            (chain->nodes = dado_work_grow_loose(work, chain->nodes, known, sizeof *from)))
            chain->nodes[target] = (struct node){.before = before};
        if (target == SIZE_MAX || !chain->nodes)
            return false;
        from->chances[i] = rows.chances[i];
        from->targets[from->move_count++] = (uint32_t)target;
    }
    return true;
}

static bool find_moves(struct loop *loop, size_t row)
{
    struct chain *chain = &loop->chain;
    struct node node = chain->nodes[row];
    const int64_t *state = chain->states.values + row * chain->states.width;
    const struct dado_part *step = node.before ? node.before->seat.next : loop->steps->operands;
    const struct dado_part *end = dado_end_of_stage(step);
    int64_t next_stage = end->seat.next ? state[chain->states.width - 1] + 1 : 0;
    double test[2] = {-1, 1};
    dado_load(loop->run, node.before ? node.before->kept : loop->part->drawn, state);
    dado_states_clear(&chain->next, end->kept.count);
    if ((!node.before && !dado_try_test(loop->run, loop->test, test)) ||
        (test[1] >= 0 && !dado_take_stage(loop->run, step, test[1], &chain->next)) ||
        !add_moves(loop, &node, dado_rows_in(&chain->next), next_stage ? end : NULL, next_stage))
        return false;
    node.leaving = test[0];
    chain->nodes[row] = node;
    return true;
}

/* Fails with DADO_LIMIT on too large a chain. */
static bool find_chain(struct loop *loop)
{
    struct dado_work *work = loop->run->work;
    struct chain *chain = &loop->chain;
    for (const struct dado_part *step = loop->steps->operands; step; step = step->seat.next)
        if (step->merges && step->kept.count >= chain->states.width)
            chain->states.width = step->kept.count + 1;
    chain->next = (struct dado_states){work, .stride = 1, .is_list = true};
    uint64_t fuel = work->fuel;
    bool done = add_moves(loop, &chain->start, dado_rows_in(loop->tables), NULL, 0);
    for (size_t row = 0; done && row < chain->states.count; row++)
        done = chain->states.count > MOST_NODES || bytes_of(chain) > MOST_CHAIN_BYTES ||
                       fuel - work->fuel > MOST_CHAIN_FUEL
                   ? dado_work_fail(work, DADO_LIMIT, "This loop has too many states.")
                   : find_moves(loop, row);
    dado_states_end(&chain->next);
    return done;
}

/* ---- Its groups, by Tarjan's search for strongly connected components ---- */

static int compare_members(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

/*
 * Takes the stack from a place on for a group. Its members are put as they were found, so that
 * moves between them are short. Fails if it has no way out.
 */
static bool close_group(struct loop *loop, uint32_t place)
{
    struct chain *chain = &loop->chain;
    uint32_t count = chain->stacked - place;
    uint32_t end = chain->first_grouped;
    chain->stacked = place;
    chain->first_grouped -= count;
    uint32_t *members = memmove(chain->members + chain->first_grouped, chain->members + place,
                                count * sizeof *members);
    qsort(members, count, sizeof *members, compare_members);
    for (uint32_t i = 0; i < count; i++) {
        chain->nodes[members[i]].place = chain->first_grouped + i;
        chain->nodes[members[i]].low = UINT32_MAX;
    }
    struct node *first = &chain->nodes[members[0]];
    bool has_way_out = false;
    for (uint32_t i = 0; i < count; i++) {
        const struct node *node = &chain->nodes[members[i]];
        has_way_out |= node->leaving >= 0;
        for (uint32_t move = 0; move < node->move_count; move++) {
            int64_t to = chain->nodes[node->targets[move]].place;
            has_way_out |= to >= end;
            chain->comes_back |= to < end;
            first->reach =
                (uint32_t)dado_greatest(first->reach, to < end ? llabs(to - node->place) : 0);
        }
    }
    first->group_size = count;
    uint64_t cells = count * (2 * (uint64_t)first->reach + 1);
    chain->is_too_large |= bytes_of(chain) + 8 * cells > MOST_CHAIN_BYTES ||
                           cells * first->reach / 4 > MOST_CHAIN_FUEL;
    return has_way_out ||
           refuse_endless(loop, DADO_INVALID,
                          "it can come to a state from which its condition always holds");
}

/* A chain may be too deep for a recursion, so each node notes its parent and the moves it has
 * tried. */
static bool search_from(struct loop *loop, uint32_t root)
{
    struct chain *chain = &loop->chain;
    chain->nodes[root].parent = UINT32_MAX;
    for (uint32_t row = root; row != UINT32_MAX;) {
        struct node *node = &chain->nodes[row];
        if (node->order == 0) {
            node->order = node->low = ++chain->reached;
            chain->members[node->place = chain->stacked++] = row;
        }
        struct node *target =
            node->tried < node->move_count ? &chain->nodes[node->targets[node->tried]] : NULL;
        if (!target) {
            row = node->parent;
            if (node->low == node->order && !close_group(loop, node->place))
                return false;
        } else if (target->order == 0) {
            target->parent = row;
            row = node->targets[node->tried];
        } else {
            node->low = (uint32_t)dado_least(node->low, target->low);
            node->tried++;
        }
    }
    return true;
}

static bool find_groups(struct loop *loop)
{
    struct chain *chain = &loop->chain;
    chain->first_grouped = (uint32_t)chain->states.count;
    chain->members = dado_work_alloc(loop->run->work, chain->states.count, sizeof *chain->members);
    bool done = chain->members != NULL;
    for (uint32_t i = 0; done && i < chain->start.move_count; i++)
        done = chain->nodes[chain->start.targets[i]].order > 0 ||
               search_from(loop, chain->start.targets[i]);
    return done;
}

/* ---- Solving it ---- */

/* The chances of the moves between some nodes, of which none spans more places than `reach`. */
struct group {
    size_t count, reach;
    double *cells, *leaving, *visits;
};

static double *cell(const struct group *group, size_t from, size_t to)
{
    return &group->cells[from * 2 * group->reach + group->reach + to];
}

/*
 * Takes the nodes out one by one, and leads each move into one on to where that would go. The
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

static void hand_on(const struct node *node, double chance, double least, double *arrivals)
{
    for (uint32_t move = 0; move < node->move_count; move++)
        arrivals[node->targets[move]] += chance * node->chances[move] + least;
}

/* Hands the chances of arriving in the group at a place on to where its moves lead out of it. */
static bool pass_through(struct loop *loop, size_t place)
{
    const struct chain *chain = &loop->chain;
    const uint32_t *members = chain->members + place;
    struct group group = {chain->nodes[*members].group_size, .reach = chain->nodes[*members].reach};
    size_t cells = group.count * (2 * group.reach + 1);
    group.cells = dado_work_calloc(loop->run->work, cells + 2 * group.count, sizeof(double));
    if (!group.cells || !dado_work_spend(loop->run->work, 4 * cells + cells * group.reach / 4))
        return false;
    group.leaving = group.cells + cells;
    group.visits = group.leaving + group.count;
    for (size_t i = 0; i < group.count; i++) {
        const struct node *node = &chain->nodes[members[i]];
        group.visits[i] = chain->states.chances[members[i]];
        group.leaving[i] = fmax(node->leaving, 0);
        for (size_t move = 0; move < node->move_count; move++) {
            size_t j = chain->nodes[node->targets[move]].place - place;
            *(j < group.count ? cell(&group, i, j) : &group.leaving[i]) += node->chances[move];
        }
    }
    count_visits(&group);
    for (size_t i = 0; i < group.count; i++) {
        const struct node *node = &chain->nodes[members[i]];
        if (!(group.visits[i] < 1e300))
            return refuse_endless(loop, DADO_LIMIT, "its way out is too unlikely to work out");
        hand_on(node, group.visits[i], 0, chain->states.chances);
        if (node->leaving >= 0 &&
            !leave(loop, chain->states.values + members[i] * chain->states.width,
                   group.visits[i] * node->leaving))
            return false;
    }
    return true;
}

static bool solve_chain(struct loop *loop)
{
    const struct chain *chain = &loop->chain;
    struct dado_mark mark = dado_work_mark(loop->run->work);
    hand_on(&chain->start, 1, 0, chain->states.chances);
    for (size_t place = 0; place < chain->states.count;
         place += chain->nodes[chain->members[place]].group_size) {
        if (!pass_through(loop, place))
            return false;
        dado_work_release(loop->run->work, mark);
    }
    return true;
}

/* ---- Turn by turn ---- */

struct turn {
    int64_t number;      /* from 0 */
    double least_chance; /* a state of less is dropped, */
    double dropped;      /* and these are all of them so far */
    double remaining;    /* the chance of taking it */
    bool is_taken;
};

/* Whether a state whose test can hold is followed. */
static bool goes_on(struct turn *turn, double chance)
{
    turn->remaining += chance;
    turn->dropped += chance < turn->least_chance ? chance + DADO_NEGLIGIBLE : 0;
    turn->is_taken |= chance >= turn->least_chance;
    return chance >= turn->least_chance;
}

/* Where the one tally counts the turns, the chain's moves serve them all, in place of tables. */
static bool take_turn_on_chain(struct loop *loop, struct turn *turn)
{
    struct chain *chain = &loop->chain;
    size_t tally = dado_place_of(loop->part->drawn, loop->part->counter);
    for (const struct dado_part *step = loop->steps->operands; step;
         step = dado_end_of_stage(step)->seat.next) {
        double *now = chain->states.chances;
        uint64_t cost = TURN_COST + chain->states.count;
        for (size_t row = 0; row < chain->states.count; row++) {
            const struct node *node = &chain->nodes[row];
            double chance = now[row];
            if (chance == 0)
                continue;
            now[row] = 0;
            if (node->leaving >= 0) {
                int64_t *state = chain->states.values + row * chain->states.width;
                state[tally] = loop->tables->values[tally] + turn->number;
                if (!leave(loop, state, chance * node->leaving))
                    return false;
            }
            if (node->move_count > 0 && (node->before || goes_on(turn, chance)))
                hand_on(node, chance, BARELY_POSSIBLE, chain->next_chances);
            cost += 2 * node->move_count + 5;
        }
        chain->states.chances = chain->next_chances;
        chain->next_chances = now;
        if (!dado_work_spend(loop->run->work, cost))
            return false;
    }
    return true;
}

/* The states whose test holds are moved together, and take the steps. */
static bool take_turn(struct loop *loop, struct turn *turn)
{
    struct dado_pmf rows = dado_rows_in(loop->tables);
    rows.count = 0;
    for (size_t row = 0; row < loop->tables->count; row++) {
        const int64_t *state = rows.totals + row * rows.width;
        double chance = rows.chances[row];
        double test[2];
        dado_load(loop->run, loop->part->drawn, state);
        if (!dado_try_test(loop->run, loop->test, test) ||
            (test[0] >= 0 && !leave(loop, state, chance * test[0])))
            return false;
        if (test[1] >= 0 && goes_on(turn, chance)) {
            memmove(rows.totals + rows.count * rows.width, state, rows.width * sizeof *state);
            rows.chances[rows.count++] = chance * test[1];
        }
    }
    return dado_work_spend(loop->run->work, TURN_COST) &&
           dado_take_steps(loop->run, loop->steps, loop->part->drawn, rows, loop->tables);
}

/*
 * No state is dropped before the first result, which is often the least. Where no chain has shown
 * that the loop ends, the chance to go on must halve every so many turns.
 */
static bool take_turns(struct loop *loop, bool must_end, bool comes_back)
{
    enum { HALF_LIFE = 256 };
    struct dado_work *work = loop->run->work;
    struct dado_tails *tails = loop->run->tails;
    bool is_on_chain = loop->chain.next_chances != NULL;
    /* By tables each turn is dear, and nothing depends on the far tail but the chance of that. */
    double least = is_on_chain ? tails->tail : fmin(1e8 * tails->tail, 1e-11);
    double allowed = 1;
    uint64_t fuel = work->fuel;
    struct turn turn = {.number = -1, .is_taken = true};
    while (turn.is_taken) {
        bool may_drop = comes_back && (!must_end || loop->results.count > 0);
        turn = (struct turn){turn.number + 1, may_drop ? least : 0, .dropped = turn.dropped};
        if (!(is_on_chain ? take_turn_on_chain : take_turn)(loop, &turn))
            return false;
        if (loop->early_results == 0 || turn.remaining > sqrt(least))
            loop->early_results = loop->results.count;
        if (!must_end && turn.remaining > 0.5 &&
            !dado_foresee(work, 3 * (double)(fuel - work->fuel)))
            return false;
        if (!must_end && (turn.number + 1) % HALF_LIFE == 0 && turn.remaining > (allowed /= 2))
            return refuse_endless(
                loop, DADO_LIMIT,
                "it has too many states to tell, and is often still going after hundreds of turns");
    }
    tails->left_in_loop = fmax(tails->left_in_loop, turn.dropped);
    loop->early_results = turn.dropped > 0 ? loop->early_results : 0;
    return loop->results.count > 0 ||
           refuse_endless(loop, DADO_LIMIT, "its way out is too unlikely to work out");
}

/* Whether the one tally counts the turns, from the same number in every start. */
static bool only_counts(const struct loop *loop)
{
    const struct dado_states *starts = loop->tables;
    size_t tally = dado_place_of(loop->part->drawn, loop->part->counter);
    bool are_alike = tally < starts->width;
    for (size_t i = 0; are_alike && i < starts->count; i++)
        are_alike = starts->values[i * starts->width + tally] == starts->values[tally];
    return are_alike;
}

static bool count_turns(struct loop *loop)
{
    struct chain *chain = &loop->chain;
    hand_on(&chain->start, 1, BARELY_POSSIBLE, chain->states.chances);
    chain->next_chances = dado_work_calloc(loop->run->work, chain->states.count, sizeof(double));
    return chain->next_chances && take_turns(loop, true, chain->comes_back);
}

static bool run_while(struct loop *loop)
{
    struct dado_work *work = loop->run->work;
    struct dado_mark mark = dado_work_mark(work);
    struct chain *chain = &loop->chain;
    bool is_found = find_chain(loop);
    if (is_found ? !find_groups(loop)
                 : work->problem.code != DADO_LIMIT || !dado_work_withdraw(work))
        return false;
    bool by_tables = false;
    bool done = true;
    if (is_found && loop->part->is_watched)
        done = leave(loop, loop->tables->values, 1);
    else if (is_found && only_counts(loop))
        done = count_turns(loop);
    else if (!(by_tables = !is_found || loop->part->tallies || chain->is_too_large))
        done = solve_chain(loop);
    dado_states_end(&chain->states);
    dado_work_free_loose(work, chain->nodes);
    dado_work_release(work, mark);
    return by_tables ? take_turns(loop, is_found, !is_found || chain->comes_back) : done;
}

/* Each count that can be rolled takes its share of the table after so many turns. */
static bool run_for(struct loop *loop)
{
    struct dado_run *run = loop->run;
    const struct dado_states *table = loop->tables;
    struct dado_pmf counts;
    if (!dado_odds_given(run, loop->test, &counts))
        return false;
    uint64_t fuel = 0;
    int64_t turn = 0;
    for (size_t i = 0; i < counts.count; i++) {
        for (; turn < counts.totals[i]; turn++)
            if (!dado_keep_pace(run->work, (size_t)turn, (size_t)dado_pmf_last(&counts), &fuel) ||
                !dado_work_spend(run->work, TURN_COST) ||
                !dado_take_steps(run, loop->steps, loop->part->drawn, dado_rows_in(table),
                                 loop->tables))
                return false;
        for (size_t row = 0; row < table->count; row++)
            if (!leave(loop, table->values + row * table->width,
                       counts.chances[i] * table->chances[row]))
                return false;
    }
    return true;
}

bool dado_run_loop(struct dado_run *run, const struct dado_part *part, struct dado_pmf *pmf)
{
    const struct dado_part *test = part->operands->seat.next;
    struct dado_states empty = dado_states_start(run->work, part->drawn.count);
    struct loop loop = {run,
                        part,
                        test,
                        test->seat.next,
                        {empty, empty},
                        dado_states_start(run->work, part->width),
                        .chain.states = empty};
    if (!dado_odds_given(run, part->operands, pmf) || !dado_states_add_all(loop.tables, pmf, 1) ||
        !(part->kind == DADO_PART_FOR ? run_for : run_while)(&loop))
        return false;
    dado_states_end(&loop.tables[0]);
    dado_states_end(&loop.tables[1]);

    /* A single result has no end on a side where the last turns have still brought new extremes. */
    struct dado_states *results = &loop.results;
    int64_t least = INT64_MAX;
    int64_t most = INT64_MIN;
    for (size_t row = 0; part->width == 1 && !part->node->notes.explodes && row < results->count;
         row++) {
        int64_t total = results->values[row];
        if (row < loop.early_results) {
            least = dado_least(least, total);
            most = dado_greatest(most, total);
        } else if (loop.early_results > 0) {
            results->endless_below |=
                total < least && part->range->least.numerator == -DADO_ENDLESS;
            results->endless_above |= total > most && part->range->most.numerator == DADO_ENDLESS;
        }
    }
    return dado_states_finish(results, pmf);
}
