/*
 * Loops. A `for` takes a table of states through its steps, once for each turn.
 *
 * A `while` is a Markov chain (kernels/chain.h), which tells whether it must end, and solves it. A
 * stop of the chain is a state at the start of one of a turn's stages, so that a duel has 17 moves
 * and then 17 more, and not 289.
 *
 * A tally, such as a count of the rounds, makes the states endless. Then the chain is found without
 * it, and the loop goes turn by turn as a `for` does, until what is left is too rare to matter.
 */
#include <math.h>
#include <string.h>

#include "core/odds/execute.h"
#include "core/odds/kernels/chain.h"

/* A chain beyond any of these goes turn by turn too. */
enum { MOST_STOPS = 130000, MOST_CHAIN_BYTES = 28 << 20, MOST_CHAIN_FUEL = 400000000 };
enum { TURN_COST = 100, STOP_COST = 60, MOVE_COST = 10 };

/* Added to a stop's chance, so that 0 is left to mean that it can't be reached. */
#define BARELY_POSSIBLE 1e-290

struct loop {
    struct dado_run *run;
    const struct dado_part *part, *test, *steps;
    struct dado_states tables[2]; /* the first has the states before a turn */
    struct dado_states results;
    size_t early_results; /* how many there were halfway into the tail; 0 if none is left out */

    struct dado_chain chain;
    struct dado_stop start;    /* which moves to the first states, and is not in the chain */
    struct dado_states states; /* of the stops: their slots, any zeros, and the stage's number */
    size_t move_count;
    double *next_chances; /* of the stops, if the chain is taken turn by turn */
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

static size_t bytes_of_chain(const struct loop *loop)
{
    size_t each = sizeof(struct dado_stop) + sizeof(int64_t) * (loop->states.width + 2);
    return each * loop->states.capacity + (sizeof(double) + sizeof(uint32_t)) * loop->move_count;
}

/* The stop for some values at the start of a stage; SIZE_MAX on failure. A tally starts at 0. */
static size_t stop_for(struct loop *loop, const int64_t *values, size_t count, int64_t stage)
{
    struct dado_chain *chain = &loop->chain;
    int64_t *state = loop->run->row;
    uint64_t tallies = stage == 0 ? loop->part->tallies : 0;
    for (size_t i = 0; i + 1 < loop->states.width; i++, tallies >>= 1)
        state[i] = i < count && !(tallies & 1) ? values[i] : 0;
    state[loop->states.width - 1] = stage;
    size_t row = dado_states_enter(&loop->states, state);
    if (row != chain->count)
        return row;
    chain->stops = dado_work_grow_loose(loop->run->work, chain->stops, row, sizeof *chain->stops);
    return chain->stops ? chain->count++ : SIZE_MAX;
}

static bool add_moves(struct loop *loop, struct dado_stop *from, struct dado_pmf rows,
                      int64_t stage)
{
    struct dado_work *work = loop->run->work;
    from->chances = dado_work_alloc(work, rows.count, sizeof(double) + sizeof(uint32_t));
    if (!from->chances || !dado_work_spend(work, STOP_COST + MOVE_COST * rows.count))
        return false;
    from->targets = (void *)(from->chances + rows.count);
    loop->move_count += rows.count;
    for (size_t i = 0; i < rows.count; i++) {
        size_t target = stop_for(loop, rows.totals + i * rows.width, rows.width, stage);
        if (target == SIZE_MAX)
            return false;
        from->chances[i] = rows.chances[i];
        from->targets[from->move_count++] = (uint32_t)target;
    }
    return true;
}

/* Takes a stop's state through its stage. `next` is scratch. */
static bool fill_stop(struct loop *loop, size_t row, struct dado_states *next)
{
    const int64_t *state = loop->states.values + row * loop->states.width;
    int64_t stage = state[loop->states.width - 1];
    struct dado_slots slots = loop->part->drawn;
    const struct dado_part *step = loop->steps->operands;
    for (int64_t i = 0; i < stage; i++, step = dado_end_of_stage(step)->seat.next)
        slots = dado_end_of_stage(step)->kept;
    const struct dado_part *end = dado_end_of_stage(step);
    dado_load(loop->run, slots, state);
    dado_states_clear(next, end->kept.count);
    double test[2] = {-1, 1};
    if ((stage == 0 && !dado_try_test(loop->run, loop->test, test)) ||
        (test[1] >= 0 && !dado_take_stage(loop->run, step, test[1], next)))
        return false;
    struct dado_stop stop = {.leaving = test[0]};
    if (!add_moves(loop, &stop, dado_rows_in(next), end->seat.next ? stage + 1 : 0))
        return false;
    loop->chain.stops[row] = stop;
    return true;
}

/* Fails with DADO_LIMIT on too large a chain. */
static bool find_chain(struct loop *loop)
{
    struct dado_work *work = loop->run->work;
    for (const struct dado_part *step = loop->steps->operands; step; step = step->seat.next)
        if (step->merges && step->kept.count >= loop->states.width)
            loop->states.width = step->kept.count + 1;
    struct dado_states next = {work, .stride = 1, .is_list = true};
    uint64_t fuel = work->fuel;
    bool done = add_moves(loop, &loop->start, dado_rows_in(loop->tables), 0);
    for (size_t row = 0; done && row < loop->chain.count; row++) {
        bool is_small = loop->chain.count <= MOST_STOPS &&
                        bytes_of_chain(loop) <= MOST_CHAIN_BYTES &&
                        fuel - work->fuel <= MOST_CHAIN_FUEL;
        done = is_small ? fill_stop(loop, row, &next)
                        : dado_work_fail(work, DADO_LIMIT, "This loop has too many states.");
    }
    dado_states_end(&next);
    return done;
}

static bool can_be_solved(const struct loop *loop)
{
    return loop->part->tallies == 0 && loop->chain.most_fuel <= MOST_CHAIN_FUEL &&
           bytes_of_chain(loop) + sizeof(double) * (size_t)loop->chain.most_cells <=
               MOST_CHAIN_BYTES;
}

static bool solve_chain(struct loop *loop)
{
    double *visits = loop->states.chances;
    dado_hand_on(&loop->start, 1, 0, visits);
    bool done = dado_count_visits(loop->run->work, &loop->chain, visits);
    for (size_t row = 0; done && row < loop->chain.count; row++) {
        double leaving = loop->chain.stops[row].leaving;
        if (!(visits[row] < 1e300))
            return refuse_endless(loop, DADO_LIMIT, "its way out is too unlikely to work out");
        done = leaving < 0 ||
               leave(loop, loop->states.values + row * loop->states.width, visits[row] * leaving);
    }
    return done;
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
static bool take_stage_on_chain(struct loop *loop, struct turn *turn, bool is_first)
{
    size_t tally = dado_place_of(loop->part->drawn, loop->part->counter);
    double *chances = loop->states.chances;
    uint64_t cost = TURN_COST + loop->chain.count;
    for (size_t row = 0; row < loop->chain.count; row++) {
        const struct dado_stop *stop = &loop->chain.stops[row];
        if (chances[row] == 0)
            continue;
        if (stop->leaving >= 0) {
            int64_t *state = loop->states.values + row * loop->states.width;
            state[tally] = loop->tables->values[tally] + turn->number;
            if (!leave(loop, state, chances[row] * stop->leaving))
                return false;
        }
        if (stop->move_count > 0 && (!is_first || goes_on(turn, chances[row])))
            dado_hand_on(stop, chances[row], BARELY_POSSIBLE, loop->next_chances);
        chances[row] = 0;
        cost += 2 * stop->move_count + 5;
    }
    loop->states.chances = loop->next_chances;
    loop->next_chances = chances;
    return dado_work_spend(loop->run->work, cost);
}

static bool take_turn_on_chain(struct loop *loop, struct turn *turn)
{
    for (const struct dado_part *step = loop->steps->operands; step;
         step = dado_end_of_stage(step)->seat.next)
        if (!take_stage_on_chain(loop, turn, step == loop->steps->operands))
            return false;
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
    bool is_on_chain = loop->next_chances != NULL;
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
    dado_hand_on(&loop->start, 1, BARELY_POSSIBLE, loop->states.chances);
    loop->next_chances = dado_work_calloc(loop->run->work, loop->chain.count, sizeof(double));
    return loop->next_chances && take_turns(loop, true, loop->chain.comes_back);
}

/* Gives no results if the chain can't serve. */
static bool use_chain(struct loop *loop)
{
    if (!dado_group_stops(loop->run->work, &loop->chain))
        return false;
    if (loop->chain.has_trap)
        return refuse_endless(loop, DADO_INVALID,
                              "it can come to a state from which its condition always holds");
    if (loop->part->is_watched)
        return leave(loop, loop->tables->values, 1);
    return only_counts(loop) ? count_turns(loop) : !can_be_solved(loop) || solve_chain(loop);
}

static bool run_while(struct loop *loop)
{
    struct dado_work *work = loop->run->work;
    struct dado_mark mark = dado_work_mark(work);
    bool is_found = find_chain(loop);
    if (!is_found && (work->problem.code != DADO_LIMIT || !dado_work_withdraw(work)))
        return false;
    if (is_found && !use_chain(loop))
        return false;
    dado_states_end(&loop->states);
    dado_work_free_loose(work, loop->chain.stops);
    dado_work_release(work, mark);
    bool is_solved = loop->results.count > 0;
    return is_solved || take_turns(loop, is_found, !is_found || loop->chain.comes_back);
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

/* A single result has no end on a side where the last turns have still brought new extremes. */
static void note_endless_sides(struct loop *loop)
{
    struct dado_states *results = &loop->results;
    const struct dado_range *range = loop->part->range;
    int64_t least = INT64_MAX;
    int64_t most = INT64_MIN;
    for (size_t row = 0; row < loop->early_results; row++) {
        least = dado_least(least, results->values[row]);
        most = dado_greatest(most, results->values[row]);
    }
    for (size_t row = loop->early_results; row < results->count; row++) {
        results->endless_below |=
            results->values[row] < least && range->least.numerator == -DADO_ENDLESS;
        results->endless_above |=
            results->values[row] > most && range->most.numerator == DADO_ENDLESS;
    }
}

bool dado_run_loop(struct dado_run *run, const struct dado_part *part, struct dado_pmf *pmf)
{
    struct loop loop = {run, part, .test = part->operands->seat.next};
    loop.steps = loop.test->seat.next;
    loop.tables[0] = loop.tables[1] = loop.states = dado_states_start(run->work, part->drawn.count);
    loop.results = dado_states_start(run->work, part->width);
    if (!dado_odds_given(run, part->operands, pmf) || !dado_states_add_all(loop.tables, pmf, 1) ||
        !(part->kind == DADO_PART_FOR ? run_for : run_while)(&loop))
        return false;
    dado_states_end(&loop.tables[0]);
    dado_states_end(&loop.tables[1]);
    if (part->width == 1 && loop.early_results > 0 && !part->node->notes.explodes)
        note_endless_sides(&loop);
    return dado_states_finish(&loop.results, pmf);
}
