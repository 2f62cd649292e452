/*
 * Goes through the faces of some pools in order, and carries along only what the questions need
 * (Liu, "Icepool: Efficient Computation of Dice Pool Probabilities", AIIDE 2022).
 *
 * Faces that no question tells apart make one band. A step takes a band and a batch of like dice,
 * and decides how many of those that remain fall in the band: that number is binomial, or for cards
 * hypergeometric. After its last step a band is shown to the flows. A state is the dice that remain
 * and the answers so far, and ways that lead to equal states merge.
 *
 * For matches(30d10), a state is the dice that remain and the most that have matched. So some 400
 * states stand for the 212 million ways that the dice can fall.
 *
 * bands.c lays a sweep out, and this file takes it: start at dado_sweep(), at the end.
 */
#include "core/odds/sweep.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/bounds.h"

enum { MOVE_COST = 10, COURSE_COST = 5, MOST_IN_STRIP = 8192, MOST_IN_SHORT_STRIP = 16 };

struct sweeper {
    struct dado_layout *layout;
    struct dado_states *members;
    struct dado_states tables[2]; /* the states after the latest step, and before it */
    struct dado_states answers;
    int64_t *state; /* scratch */
    int64_t left;   /* how many dice remain in that, of all batches */
    double tail;

    /*
     * An answer that is only added to has no say in what happens next. So one such is no part
     * of the state, which has a strip of chances instead: one for each from the least.
     */
    size_t strip_length; /* 0 if there is no such answer */
    size_t column;
    int64_t least;
    bool has_only_windows; /* they are all that reads the one pile */
};

/* ---- Showing a band to the flows ---- */

/* The number of a held pool with more members; 0 on failure, which the work records. */
static int64_t with_members(struct dado_states *members, int64_t pool, int64_t value, int64_t count)
{
    int64_t row[3] = {pool, value, count};
    assert(members->width == LENGTH(row));
    if (pool > 0 && members->values[3 * (pool - 1) + 1] <= value) {
        memcpy(row, members->values + 3 * (pool - 1), sizeof row);
        if (row[1] == value)
            row[2] += count;
        else
            row[0] = with_members(members, row[0], value, count);
    }
    return (int64_t)(dado_states_enter(members, row) + 1);
}

/* Whether too few dice or faces remain to better a match or a straight. Forgets a run that can't.
 */
static inline bool is_unbeatable(const struct sweeper *sweeper, const struct dado_course *term,
                                 size_t band)
{
    const struct dado_layout *layout = sweeper->layout;
    int64_t best = sweeper->state[term->flow->answer];
    if (term->flow->statistic == DADO_OF_MATCHES)
        return term->first->is_bare && sweeper->left <= best;
    int64_t *run = &sweeper->state[term->word];
    int64_t bands = (int64_t)(layout->band_count - 1 - band);
    if (*run + layout->bands[band].run_ahead <= best || *run + sweeper->left <= best)
        *run = 0;
    return *run == 0 && (sweeper->left <= best || bands <= best);
}

/* Gives whether its answer is final. */
static inline bool show_term(const struct sweeper *sweeper, const struct dado_course *term,
                             size_t band, struct dado_alike alike)
{
    const struct dado_flow *flow = term->flow;
    int64_t *answer = &sweeper->state[flow->answer];
    int64_t *memory = &sweeper->state[term->word];
    if (flow->first->kind == DADO_FLOW_SETS)
        alike = (struct dado_alike){.value = alike.count, .count = alike.count > 0};
    if (flow->arguments[0])
        alike.count = dado_left_by(DADO_SIEVE_KEEP, dado_criterion_of(term), alike);
    if (flow->dice)
        alike.value = dado_score_of_die(flow->dice, alike.value);

    if (flow->kind == DADO_FLOW_MEMBERS) {
        if (alike.count > 0)
            *answer = with_members(sweeper->members, *answer,
                                   dado_clamped(flow->clamp, alike.value), alike.count);
    } else if (dado_statistic_adds(flow->statistic)) {
        *answer += flow->factor * dado_statistic_step(flow->statistic, 0, memory, alike);
    } else {
        *answer = dado_statistic_step(flow->statistic, *answer, memory, alike);
        if (is_unbeatable(sweeper, term, band))
            return true;
    }
    int64_t ceiling = sweeper->layout->sweep->ceilings[flow->answer];
    *answer = dado_least(*answer, ceiling);
    return *answer == ceiling || band >= term->last_band ||
           (flow->second ? term->second : term->first)->is_spent;
}

static inline int64_t take_at_most(int64_t *stock, int64_t wanted)
{
    int64_t taken = dado_least(wanted, *stock);
    *stock -= taken;
    return taken;
}

/* Works on the scratch state, whose piles have their counts. Gives whether the answers are final.
 */
static inline bool show(const struct sweeper *sweeper, size_t band)
{
    const struct dado_layout *layout = sweeper->layout;
    struct dado_alike alike = {.value = layout->bands[band].face,
                               .follows = layout->bands[band].follows};
    bool are_final = true;
    bool is_refuted = false; /* the state will be filtered out, whatever its other answers */
    for (size_t i = 0; i < layout->active_count; i++) {
        struct dado_course *course = layout->active[i];
        const struct dado_flow *flow = course->flow;
        int64_t *words = sweeper->state + course->word;
        if (course->is_bare) {
            course->count = take_at_most(words, INT64_MAX);
            continue;
        }
        alike.count = course->first->count;
        alike.others = course->second->count;
        if (dado_is_term(flow)) {
            bool is_final = show_term(sweeper, course, band, alike);
            are_final &= is_final;
            is_refuted |= is_final && flow->guess && sweeper->state[flow->answer] != course->guess;
        } else if (dado_is_window(flow)) {
            alike.count -= take_at_most(&words[DADO_TO_SKIP], alike.count);
            course->count = take_at_most(&words[DADO_TO_TAKE], alike.count);
            course->is_spent = words[DADO_TO_TAKE] == 0 || course->first->is_spent;
        } else if (flow->kind == DADO_FLOW_SIEVE) {
            course->count = dado_left_by(flow->sieve, dado_criterion_of(course), alike);
            course->is_spent = band >= course->last_band || course->first->is_spent;
        } else {
            course->count = alike.count + alike.others +
                            (course->has_dice ? take_at_most(words, INT64_MAX) : 0);
            course->is_spent =
                !course->has_dice && course->first->is_spent && course->second->is_spent;
        }
    }
    return are_final || is_refuted || sweeper->left == 0;
}

/* How many more of the pile's dice in the band are as good as any greater number. */
static int64_t appetite_of(const struct dado_layout *layout, const struct dado_course *pile,
                           const int64_t *state)
{
    int64_t most = 0;
    for (size_t i = 0; !pile->is_greedy && i < layout->active_count; i++) {
        const struct dado_course *course = layout->active[i];
        const int64_t *words = state + course->word;
        if (course->first == pile)
            most = dado_greatest(
                most, dado_is_window(course->flow) ? words[DADO_TO_SKIP] + words[DADO_TO_TAKE] : 1);
    }
    return pile->is_greedy ? INT64_MAX : most - state[pile->word];
}

/* ---- Steps ---- */

struct step {
    size_t band, word; /* that of its batch's remaining dice */
    const struct dado_batch *batch;
    bool ends_band;
    double **falls; /* by the number of remaining dice, once it is known: see chances_to_fall() */
};

/* The chance that k + 1 of so many fall in the step's band, over that of k. */
static double ratio_of(const struct step *step, int64_t dice, int64_t k)
{
    double here = step->batch->here[step->band];
    double later = step->batch->later[step->band];
    if (step->batch->is_deck) {
        here -= (double)k;
        later -= (double)(dice - k - 1);
    }
    return here * (double)(dice - k) / (later * (double)(k + 1));
}

/* From the fewest to the most: outwards from the likeliest, so that nothing overflows. */
static const double *chances_to_fall(struct dado_work *work, const struct step *step, int64_t dice,
                                     int64_t fewest, int64_t most)
{
    if (step->falls[dice])
        return step->falls[dice];
    double *chances = step->falls[dice] =
        dado_work_alloc(work, (size_t)(most - fewest + 1), sizeof *chances);
    if (!chances || !dado_work_spend(work, 10 * (uint64_t)(most - fewest + 1)))
        return NULL;
    int64_t mode = fewest;
    for (; mode < most && (chances[mode - fewest] = ratio_of(step, dice, mode)) > 1; mode++)
        ;
    double whole = chances[mode - fewest] = 1;
    for (int64_t k = mode; k < most; k++)
        whole += chances[k + 1 - fewest] = chances[k - fewest] * ratio_of(step, dice, k);
    for (int64_t i = mode - fewest; i > 0; i--)
        whole += chances[i - 1] = chances[i] / chances[i - 1];
    for (int64_t i = 0; i <= most - fewest; i++)
        chances[i] /= whole;
    return chances;
}

/* What a state has: a chance, or the part of its strip that is in use. */
struct load {
    const double *chances;
    size_t first, count;
};

static struct load load_of(const struct dado_states *states, size_t row)
{
    struct load load = {states->chances + row * states->stride, 0, states->stride};
    while (load.count > 1 && load.chances[load.count - 1] == 0)
        load.count--;
    while (load.count > 1 && load.chances[load.first] == 0) {
        load.first++;
        load.count--;
    }
    load.chances += load.first;
    return load;
}

static inline bool move_to(struct sweeper *sweeper, struct dado_states *table, struct load load,
                           double chance)
{
    if (sweeper->strip_length == 0)
        return dado_states_add(table, sweeper->state, load.chances[0] * chance);
    int64_t added = take_at_most(&sweeper->state[sweeper->column], INT64_MAX);
    int64_t first = (int64_t)load.first + added;
    size_t row = dado_states_enter(table, sweeper->state);
    sweeper->state[sweeper->column] = added;
    if (row == SIZE_MAX)
        return false;
    assert(first >= 0 && (size_t)first + load.count <= table->stride);
    double *strip = table->chances + row * table->stride + first;
    for (size_t i = 0; i < load.count; i++) {
        double least =
            load.chances[i] < DADO_BARELY_POSSIBLE ? load.chances[i] : DADO_BARELY_POSSIBLE;
        double product = load.chances[i] * chance;
        strip[i] += product > least ? product : least;
    }
    return true;
}

/* One die is followed until its next explosion is negligible, and several together are more so. */
static int64_t most_worth_following(const struct sweeper *sweeper, const struct step *step,
                                    struct load load, const double *chances, int64_t most)
{
    const struct dado_batch *batch = step->batch;
    if (!sweeper->layout->descends || !batch->die.endless_above ||
        batch->here[step->band] >= 1e-3 * batch->later[step->band])
        return most;
    double chance = 0;
    for (size_t i = 0; i < load.count; i++)
        chance += load.chances[i] / (sweeper->strip_length > 0 ? DADO_MAGNIFIED : 1);
    while (most > (chance > 1e-3) && chance * chances[most] < 1e-3 * sweeper->tail)
        most--;
    return most;
}

static bool move_from(struct sweeper *sweeper, const struct step *step, size_t row)
{
    const struct dado_layout *layout = sweeper->layout;
    const struct dado_batch *batch = step->batch;
    const int64_t *state = sweeper->tables[1].values + row * layout->width;
    int64_t dice = state[step->word];
    int64_t later = step->band == batch->last_band ? 0
                    : batch->is_deck               ? (int64_t)batch->later[step->band]
                                                   : dice;
    int64_t fewest = dado_greatest(dice - later, 0);
    int64_t most = batch->is_deck ? dado_least(dice, (int64_t)batch->here[step->band]) : dice;
    const double *chances = chances_to_fall(layout->work, step, dice, fewest, most);
    if (!chances)
        return false;
    struct load load = load_of(&sweeper->tables[1], row);
    most = most_worth_following(sweeper, step, load, chances, most);
    int64_t left = 0;
    for (size_t i = 0; i < layout->batch_count; i++)
        left += state[layout->sweep->answer_count + i];
    uint64_t cost = sweeper->tables->stride + (uint64_t)(most - fewest);
    int64_t appetite = appetite_of(layout, batch->pile, state);
    bool is_final = false;
    bool is_sated = false; /* the scratch state stands for all greater falls too */
    for (int64_t fall = fewest; fall <= most; fall++) {
        if (!is_sated) {
            for (size_t i = 0; i < layout->width; i++)
                sweeper->state[i] = state[i];
            sweeper->state[batch->pile->word] += fall;
            sweeper->left = left - fall;
            /* Full windows need not wait for the band's other batches. */
            bool is_shown = step->ends_band || (fall >= appetite && sweeper->has_only_windows);
            is_final = is_shown && show(sweeper, step->band);
            assert(is_final || step->ends_band || !is_shown);
            /* With few dice left, a showing is worth its cost: it ends many states. */
            is_sated = is_shown && fall >= appetite && (is_final || most - fall > 4);
            cost += COURSE_COST * layout->active_count;
        }
        sweeper->state[step->word] = dice - fall;
        double chance = chances[fall - fewest];
        /* Final answers have no dice left to differ in, so all the rest go as one. */
        while (is_final && is_sated && fall < most)
            chance += chances[++fall - fewest];
        cost += MOVE_COST + load.count;
        if (!move_to(sweeper, is_final ? &sweeper->answers : sweeper->tables, load, chance))
            return false;
    }
    return dado_work_spend(layout->work, cost);
}

/* The dice of each batch that retires join those of its heir. The step that follows merges them. */
static void hand_over(const struct sweeper *sweeper, size_t band)
{
    const struct dado_layout *layout = sweeper->layout;
    for (size_t i = layout->batch_count; i-- > 0;) {
        for (size_t row = 0; layout->batches[i].retires == band && row < sweeper->tables->count;
             row++) {
            int64_t *remaining =
                sweeper->tables->values + row * layout->width + layout->sweep->answer_count;
            remaining[layout->batches[i].heir] += take_at_most(&remaining[i], INT64_MAX);
        }
    }
}

static bool take_band(struct sweeper *sweeper, size_t band, int64_t most_dice)
{
    const struct dado_layout *layout = sweeper->layout;
    hand_over(sweeper, band);
    size_t end = layout->batch_count;
    while (layout->batches[end - 1].here[band] < 0 || layout->batches[end - 1].retires <= band)
        end--;
    for (size_t i = 0; i < end; i++) {
        if (layout->batches[i].here[band] < 0 || layout->batches[i].retires <= band)
            continue;
        struct dado_mark mark = dado_work_mark(layout->work);
        struct step step = {
            band, layout->sweep->answer_count + i, &layout->batches[i], i + 1 == end,
            dado_work_calloc(layout->work, (size_t)most_dice + 1, sizeof(double *))};
        if (!step.falls || !dado_work_spend(layout->work, 60 + (uint64_t)most_dice))
            return false;
        dado_states_shift(sweeper->tables, layout->width);
        uint64_t fuel = 0;
        for (size_t row = 0; row < sweeper->tables[1].count; row++)
            if (!dado_keep_pace(layout->work, row, sweeper->tables[1].count, &fuel) ||
                !move_from(sweeper, &step, row) || dado_work_failed(layout->work))
                return false;
        dado_work_release(layout->work, mark);
    }
    return true;
}

/* Fails if the answer can grow too large. Else gives it the strips, if it is the widest to fit. */
static bool bound_answer(struct sweeper *sweeper, size_t answer, double longest)
{
    const struct dado_layout *layout = sweeper->layout;
    double a = (double)layout->bands[0].face;
    double b = (double)layout->bands[layout->band_count - 1].face;
    double least = 0;
    double most = 0;
    bool fits = true;
    for (size_t i = 0; i < layout->active_count; i++) {
        const struct dado_flow *flow = layout->active[i]->flow;
        fits &= flow->kind != DADO_FLOW_MEMBERS;
        if (!dado_is_term(flow) || flow->answer != answer)
            continue;
        bool sums_faces =
            flow->statistic == DADO_OF_SUM && !flow->dice && flow->first->kind != DADO_FLOW_SETS;
        double weight = (double)flow->factor * (double)layout->active[i]->first->most;
        double ends[] = {weight * (sums_faces ? a : 1), weight * (sums_faces   ? b
                                                                  : flow->dice ? -1
                                                                               : 0)};
        least += fmin(fmin(ends[0], ends[1]), 0);
        most += fmax(fmax(ends[0], ends[1]), 0);
        fits &= dado_term_adds(flow) && !flow->guess &&
                (!sums_faces || fabs(a - b) <= 16 * (double)layout->band_count);
    }
    if (most - least > 0x1p62)
        return dado_too_large_a_total(layout->work);
    if (fits && most - least < longest && most - least >= (double)sweeper->strip_length) {
        sweeper->column = answer;
        sweeper->least = (int64_t)least;
        sweeper->strip_length = (size_t)(most - least) + 1;
    }
    return true;
}

static bool has_only_windows(const struct dado_layout *layout)
{
    const struct dado_course *pile = layout->batches[0].pile;
    size_t windows = 0;
    for (size_t i = 0; i < layout->active_count; i++) {
        const struct dado_course *course = layout->active[i];
        if (course->has_dice && course != pile)
            return false;
        windows += course->first == pile && dado_is_window(course->flow);
    }
    return pile->is_bare && windows == pile->readers;
}

static bool finish(struct sweeper *sweeper, struct dado_pmf *answers)
{
    dado_states_end(&sweeper->tables[1]);
    dado_states_end(&sweeper->tables[0]);
    if (sweeper->strip_length == 0)
        return dado_states_finish(&sweeper->answers, answers);
    struct dado_states all = dado_states_start(sweeper->answers.work, sweeper->answers.width);
    return dado_states_unfold(&sweeper->answers, sweeper->column, sweeper->least,
                              sweeper->layout->sweep->ceilings[sweeper->column], &all) &&
           dado_states_finish(&all, answers);
}

static bool sweep_bands(struct sweeper *sweeper, struct dado_pmf *answers)
{
    const struct dado_layout *layout = sweeper->layout;
    struct dado_work *work = layout->work;
    const struct dado_states *starts = &layout->starts;
    sweeper->tables[1].stride = sweeper->tables[0].stride = sweeper->answers.stride =
        sweeper->strip_length > 0 ? sweeper->strip_length : 1;
    sweeper->has_only_windows = has_only_windows(layout);
    for (size_t row = 0; row < starts->count; row++) {
        double unit = sweeper->strip_length > 0 ? DADO_MAGNIFIED : 1;
        memcpy(sweeper->state, starts->values + row * layout->width,
               layout->width * sizeof(int64_t));
        if (!move_to(sweeper, sweeper->tables, (struct load){&unit, (size_t)-sweeper->least, 1},
                     starts->chances[row]))
            return false;
    }
    int64_t most_dice = 0;
    for (size_t i = 0; i < layout->active_count; i++)
        most_dice = dado_greatest(most_dice, layout->active[i]->most);
    for (size_t band = 0; sweeper->tables->count > 0; band++) {
        uint64_t fuel = work->fuel;
        /* The bands to come are seldom much cheaper than this one, least of all the next few. */
        double to_come = (double)(layout->band_count - 1 - band);
        if (!take_band(sweeper, band, most_dice) ||
            !dado_foresee(work,
                          (double)(fuel - work->fuel) * fmax(to_come / 8, fmin(to_come / 2, 3))))
            return false;
    }
    return finish(sweeper, answers);
}

/* Long strips among many states are mostly empty. So they are tried only if the states run out. */
static bool sweep_somehow(struct sweeper *sweeper, struct dado_pmf *answers)
{
    struct dado_work *work = sweeper->layout->work;
    struct sweeper again = *sweeper;
    if (sweep_bands(sweeper, answers))
        return true;
    for (size_t i = 0; i < sweeper->layout->sweep->answer_count; i++)
        bound_answer(&again, i, MOST_IN_STRIP);
    dado_states_end(&sweeper->tables[0]);
    dado_states_end(&sweeper->tables[1]);
    dado_states_end(&sweeper->answers);
    return again.strip_length > sweeper->strip_length && dado_work_withdraw(work) &&
           sweep_bands(&again, answers);
}

/* ---- Short cuts ---- */

/* Whether each die adds to the answers by itself, whatever the others show. */
static bool only_adds(const struct dado_layout *layout)
{
    for (size_t i = 0; i < layout->batch_count; i++)
        if (layout->batches[i].is_deck)
            return false;
    for (size_t i = 0; i < layout->active_count; i++) {
        const struct dado_flow *flow = layout->active[i]->flow;
        bool adds = flow->kind == DADO_FLOW_SIEVE ? flow->sieve == DADO_SIEVE_KEEP
                                                  : dado_term_adds(flow) && !flow->second;
        if (flow->kind >= DADO_FLOW_WINDOW && !adds)
            return false;
    }
    return true;
}

/* What one die of a batch adds. */
static bool score_die(struct sweeper *sweeper, const struct dado_batch *batch,
                      struct dado_pmf *scores)
{
    const struct dado_layout *layout = sweeper->layout;
    if (!dado_work_spend(layout->work,
                         layout->band_count *
                             (30 + COURSE_COST * layout->active_count + layout->width)))
        return false;
    for (size_t band = 0; band < layout->band_count; band++) {
        if (batch->here[band] < 0)
            continue;
        memset(sweeper->state, 0, layout->width * sizeof *sweeper->state);
        sweeper->state[batch->pile->word] = 1;
        show(sweeper, band);
        if (!dado_states_add(&sweeper->answers, sweeper->state, batch->here[band]))
            return false;
    }
    return dado_states_finish(&sweeper->answers, scores);
}

/* Adds what the dice of each batch come to, for those that `varies` marks or for the others. */
static bool add_batches(const struct dado_layout *layout, const struct dado_pmf *scores,
                        size_t start, const bool *varies, bool which, struct dado_pmf *sum)
{
    const int64_t *ceilings = layout->sweep->ceilings;
    const int64_t *counts =
        layout->starts.values + start * layout->width + layout->sweep->answer_count;
    for (size_t i = 0; i < layout->batch_count; i++) {
        struct dado_pmf more;
        if (varies[i] != which)
            continue;
        if (!dado_rows_of_copies(layout->work, ceilings, scores[i], counts[i], 0, &more) ||
            (sum->count > 0 && !dado_rows_add(layout->work, ceilings, sum, &more, &more)))
            return false;
        *sum = more;
    }
    return true;
}

/* A batch that has as many dice in every start is added once, at the end. */
static bool add_scores(struct sweeper *sweeper, struct dado_pmf *answers)
{
    const struct dado_layout *layout = sweeper->layout;
    struct dado_work *work = layout->work;
    const struct dado_states *starts = &layout->starts;
    struct dado_pmf *scores = dado_work_alloc(work, layout->batch_count, sizeof *scores);
    bool *varies = dado_work_calloc(work, layout->batch_count, sizeof *varies);
    for (size_t i = 0; i < layout->batch_count; i++) {
        const int64_t *counts = starts->values + layout->sweep->answer_count + i;
        if (!scores || !varies || !score_die(sweeper, &layout->batches[i], &scores[i]))
            return false;
        for (size_t row = 1; row < starts->count; row++)
            varies[i] |= counts[row * layout->width] != counts[0];
    }
    struct dado_mark mark = dado_work_mark(work);
    uint64_t fuel = 0;
    for (size_t row = 0; starts->count > 1 && row < starts->count; row++) {
        struct dado_pmf sum = {0};
        if (!dado_keep_pace(work, row, starts->count, &fuel) ||
            !add_batches(layout, scores, row, varies, true, &sum) ||
            !dado_states_add_all(&sweeper->answers, &sum, starts->chances[row]))
            return false;
        dado_work_release(work, mark);
    }
    return dado_states_finish(&sweeper->answers, answers) &&
           add_batches(layout, scores, 0, varies, false, answers);
}

/* Whether it is the sum of some like dice by their ranks, through any number of windows. */
static bool only_ranks(const struct dado_layout *layout, struct dado_like_dice *dice)
{
    const struct dado_course *term = layout->active[layout->active_count - 1];
    if (layout->batch_count != 1 || layout->starts.count != 1 || layout->batches->is_deck)
        return false;
    *dice = (struct dado_like_dice){layout->batches->die, layout->active[0]->size,
                                    .kept = term->first->size};
    for (size_t i = 1; layout->active[i] != term; i++) {
        if (!dado_is_window(layout->active[i]->flow))
            return false;
        dice->skipped += layout->starts.values[layout->active[i]->word + DADO_TO_SKIP];
    }
    /* A window on a choice may reach past the dice. */
    return dado_term_adds(term->flow) && term->flow->statistic == DADO_OF_SUM &&
           term->flow->factor == 1 && !term->flow->dice && dice->skipped + dice->kept <= dice->dice;
}

/* The kernel has a place for every sum, possible or not, and would not cut an nth die's tail. */
static bool has_kernel(const struct dado_like_dice *dice)
{
    double span = (double)(dado_pmf_last(&dice->ranking) - dice->ranking.totals[0]);
    return (dice->skipped == 0 || (dice->kept == 1 && !dado_pmf_is_endless(&dice->ranking))) &&
           span <= 16 * (double)dice->ranking.count &&
           span * (double)dice->kept < DADO_MAX_PARTIAL_TOTALS;
}

/* As a term, compounding dice are known not to explode all at once. */
static bool add_best(const struct dado_layout *layout, struct dado_like_dice *dice,
                     struct dado_pmf *sum)
{
    struct dado_dice term = layout->active[0]->dice;
    term.keep =
        (struct dado_keep){layout->descends ? DADO_KEEP_HIGHEST : DADO_KEEP_LOWEST, dice->kept};
    if (term.redraw == DADO_COMPOUND && dado_term_is_standard(&term))
        return dado_pmf_of_term(layout->work, &term, layout->active[0]->depth, sum);
    if (!layout->descends)
        dado_pmf_reverse(&dice->ranking);
    return dado_sum_of_best(layout->work, dice, sum) && dado_pmf_check_bounds(layout->work, sum);
}

static bool find_answers(struct sweeper *sweeper, struct dado_pmf *answers)
{
    const struct dado_layout *layout = sweeper->layout;
    if (layout->batch_count == 0)
        return dado_states_add(&sweeper->answers, sweeper->state, 1) &&
               dado_states_finish(&sweeper->answers, answers);
    bool are_few = layout->sweep->answer_count == 1 && layout->starts.count <= 200;
    for (size_t i = 0; i < layout->sweep->answer_count; i++)
        if (!bound_answer(sweeper, i, i > 0 ? 0 : are_few ? MOST_IN_STRIP : MOST_IN_SHORT_STRIP))
            return false;
    if (only_adds(layout))
        return add_scores(sweeper, answers);
    struct dado_like_dice dice;
    if (!only_ranks(layout, &dice))
        return sweep_somehow(sweeper, answers);
    if (!(has_kernel(&dice) ? add_best(layout, &dice, answers) : sweep_bands(sweeper, answers)))
        return false;
    /* All of them may explode at once, however rare that is. */
    answers->endless_below = dice.kept > 0 && layout->batches->die.endless_below;
    answers->endless_above = dice.kept > 0 && layout->batches->die.endless_above;
    return true;
}

bool dado_sweep(const struct dado_part *part, const struct dado_pmf *operands,
                const struct dado_tails *tails, struct dado_states *members,
                struct dado_pmf *answers)
{
    struct dado_work *work = members->work;
    struct dado_layout layout;
    if (!dado_lay_out(part, operands, tails, members, &layout))
        return false;
    struct dado_states empty = dado_states_start(work, layout.width);
    struct sweeper sweeper = {&layout,
                              members,
                              {empty, empty},
                              dado_states_start(work, part->width),
                              dado_work_calloc(work, layout.width + 1, sizeof(int64_t)),
                              .tail = tails->tail};
    bool done = sweeper.state && find_answers(&sweeper, answers);
    dado_states_end(&layout.starts);
    return done && !dado_work_failed(work);
}
