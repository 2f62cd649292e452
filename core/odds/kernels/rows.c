/*
 * Sums of independent records, or of the scores that the dice of a pool give to several questions.
 *
 * For n copies, the outcomes are parted in two, such as misses and hits. The number k of the second
 * sort is binomial, and their sum for k follows from that for k - 1. So hits and damage take a sum
 * for each number of hits, and not one for each pair of that and the attacks made so far.
 */
#include "core/odds/kernels/kernels.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/bounds.h"

/* Stops the columns of a sum at their ceilings. */
static bool cap(const struct dado_states *sums, const int64_t *ceilings, int64_t *state)
{
    for (size_t i = 0; i < sums->width; i++) {
        if (state[i] < -DADO_MAX_TOTAL || state[i] > DADO_MAX_TOTAL)
            return dado_too_large_a_total(sums->work);
        state[i] = ceilings ? dado_least(state[i], ceilings[i]) : state[i];
    }
    return true;
}

static bool are_alike_but(const int64_t *a, const int64_t *b, size_t width, size_t column)
{
    for (size_t i = 0; i < width; i++)
        if (i != column && a[i] != b[i])
            return false;
    return true;
}

/* The rows from one on that differ in a column alone, if they are many and close; else that one. */
static struct dado_pmf line_from(const struct dado_pmf *rows, size_t first, size_t column)
{
    size_t width = rows->width;
    struct dado_pmf line = {rows->totals + first * width, rows->chances + first, 1, .width = width};
    for (const int64_t *row = line.totals;
         first + line.count < rows->count && llabs(row[width + column] - row[column]) <= 4 &&
         are_alike_but(row, row + width, width, column);
         row += width)
        line.count++;
    line.count = line.count < DADO_LONG_LINE ? 1 : line.count;
    return line;
}

static size_t widest_column(const struct dado_pmf *rows)
{
    size_t widest = 0;
    int64_t most = 0;
    for (size_t i = 0; i < rows->count * rows->width; i++) {
        int64_t distance = llabs(rows->totals[i] - rows->totals[i % rows->width]);
        widest = distance > most ? i % rows->width : widest;
        most = dado_greatest(most, distance);
    }
    return widest;
}

/* A line of a's rows is added to each of b's at once, in strips. */
static bool add_pairs(struct dado_states *sums, const int64_t *ceilings, const struct dado_pmf *a,
                      const struct dado_pmf *b, double weight)
{
    size_t width = sums->width;
    size_t column = widest_column(a);
    struct dado_states strips = {sums->work, width, .stride = DADO_STRIP};
    int64_t *state = dado_work_alloc(sums->work, width, sizeof *state);
    bool done = state && dado_foresee(sums->work, (double)a->count * (double)b->count);
    struct dado_pmf line;
    for (size_t i = 0; done && i < a->count; i += line.count) {
        line = line_from(a, i, column);
        done = dado_work_spend(sums->work, 2 * width * b->count);
        for (size_t j = 0; done && j < b->count; j++) {
            for (size_t k = 0; k < width; k++)
                state[k] =
                    b->totals[j * width + k] + (line.count > 1 && k == column ? 0 : line.totals[k]);
            double chance = weight * b->chances[j];
            done = cap(sums, ceilings, state) &&
                   (line.count > 1 ? dado_states_add_line(&strips, state, column, &line, chance)
                                   : dado_states_add(sums, state, chance * line.chances[0]));
        }
    }
    return done &&
           dado_states_unfold(&strips, column, 0, ceilings ? ceilings[column] : INT64_MAX, sums);
}

bool dado_rows_add(struct dado_work *work, const int64_t *ceilings, const struct dado_pmf *a,
                   const struct dado_pmf *b, struct dado_pmf *sum)
{
    struct dado_states sums = dado_states_start(work, a->width);
    return a->width == 1 ? dado_pmf_add(work, a, b, sum)
                         : add_pairs(&sums, ceilings, a, b, 1) && dado_states_finish(&sums, sum);
}

/*
 * The first sort is like the likeliest outcome in all columns but one. If the rest are alike in
 * that way too, each sort is reduced to that column, and its sums are convolutions. If there is no
 * such column, the likeliest outcome is a sort by itself.
 */
struct parting {
    const int64_t *models[2]; /* a row of each sort */
    size_t width, column;     /* which is the width, if there is none */
    struct dado_pmf sorts[2];
    struct dado_pmf counts; /* of the second sort */
};

static bool is_like(const struct parting *parting, const int64_t *row, size_t sort)
{
    return are_alike_but(row, parting->models[sort], parting->width, parting->column);
}

static bool are_two_sorts(struct parting *parting, const struct dado_pmf *rows)
{
    parting->models[1] = parting->models[0];
    for (size_t i = 0; i < rows->count; i++) {
        const int64_t *row = rows->totals + i * rows->width;
        if (is_like(parting, row, 0) || is_like(parting, row, 1))
            continue;
        if (parting->models[1] != parting->models[0])
            return false;
        parting->models[1] = row;
    }
    return true;
}

static bool part_in_two(struct dado_work *work, const struct dado_pmf *one, int64_t copies,
                        struct parting *parting)
{
    *parting =
        (struct parting){{one->totals + dado_pmf_mode(one) * one->width}, .width = one->width};
    while (parting->column < one->width && !are_two_sorts(parting, one))
        parting->column++;
    bool is_reduced = parting->column < one->width;
    double shares[2];
    for (size_t sort = 0; sort < 2; sort++) {
        struct dado_states table = dado_states_start(work, is_reduced ? 1 : one->width);
        for (size_t i = 0; i < one->count; i++) {
            const int64_t *row = one->totals + i * one->width;
            /* A chance may have underflowed, though its outcome is possible. */
            if (is_like(parting, row, 0) != sort &&
                !dado_states_add(&table, row + parting->column * is_reduced,
                                 one->chances[i] + 1e-300))
                return false;
        }
        if (!dado_states_finish(&table, &parting->sorts[sort]))
            return false;
        shares[sort] = dado_pmf_normalize(&parting->sorts[sort]);
    }
    return dado_binomial(work, copies, shares[1], shares[0], &parting->counts);
}

/* Adds the sums of so many of each sort, with the columns that those were reduced by. */
static bool add_case(const struct parting *parting, const int64_t *ceilings,
                     const int64_t counts[2], const struct dado_pmf *firsts,
                     const struct dado_pmf *seconds, struct dado_states *sums)
{
    double chance = parting->counts.chances[counts[1]];
    if (firsts->width > 1)
        return add_pairs(sums, ceilings, firsts, seconds, chance);
    struct dado_pmf sum = {0};
    int64_t *state = dado_work_alloc(sums->work, sums->width, sizeof *state);
    bool done = state && dado_pmf_add(sums->work, firsts, seconds, &sum);
    for (size_t i = 0; done && i < sums->width; i++)
        state[i] = counts[0] * parting->models[0][i] + counts[1] * parting->models[1][i];
    for (size_t i = 0; done && i < sum.count; i++) {
        state[parting->column] = sum.totals[i];
        done = cap(sums, ceilings, state) && dado_states_add(sums, state, chance * sum.chances[i]);
    }
    return done;
}

bool dado_rows_of_copies(struct dado_work *work, const int64_t *ceilings, struct dado_pmf one,
                         int64_t copies, double floor, struct dado_pmf *sum)
{
    if (one.width == 1)
        return dado_pmf_of_copies(work, one, copies, floor, sum);
    for (size_t i = 0; i < one.count * one.width; i++)
        if (fabs((double)one.totals[i] * (double)copies) > (double)DADO_MAX_TOTAL)
            return dado_too_large_a_total(work);
    struct parting parting;
    struct dado_pmf *firsts = dado_work_alloc(work, (size_t)copies + 1, sizeof *firsts);
    int64_t *zeros = dado_work_calloc(work, one.width, sizeof *zeros);
    if (!firsts || !zeros || !part_in_two(work, &one, copies, &parting))
        return false;
    firsts[0] = (struct dado_pmf){zeros, &(double){1}, 1, .width = parting.sorts[0].width};
    bool has_seconds = parting.sorts[1].count > 0;
    if (!has_seconds && !dado_pmf_of_copies(work, parting.sorts[0], copies, floor, &firsts[copies]))
        return false;
    for (int64_t n = 1; has_seconds && n <= copies; n++)
        if (!dado_rows_add(work, ceilings, &firsts[n - 1], &parting.sorts[0], &firsts[n]))
            return false;

    struct dado_states sums = dado_states_start(work, one.width);
    struct dado_pmf seconds = firsts[0];
    struct dado_mark mark = dado_work_mark(work);
    uint64_t fuel = 0;
    for (int64_t k = 0; k < (int64_t)parting.counts.count; k++)
        if (!dado_keep_pace(work, (size_t)k, parting.counts.count, &fuel) ||
            (k > 0 && !dado_rows_add(work, ceilings, &parting.sorts[1], &seconds, &seconds)) ||
            !add_case(&parting, ceilings, (int64_t[]){copies - k, k}, &firsts[copies - k], &seconds,
                      &sums) ||
            !dado_release_all_but(work, mark, &seconds))
            return false;
    return dado_states_finish(&sums, sum);
}

/* Each sum is the one before and a few more copies, which is far quicker than starting anew. */
bool dado_pmf_of_rolled_copies(struct dado_work *work, struct dado_pmf one,
                               const struct dado_pmf *copies, double floor, struct dado_pmf *sum)
{
    if (!dado_rows_of_copies(work, NULL, one, copies->totals[0], floor, sum) || copies->count == 1)
        return !dado_work_failed(work);
    if (dado_are_too_many_totals(&one, dado_pmf_last(copies)))
        return dado_too_many_totals(work);
    struct dado_states totals = dado_states_start(work, one.width);
    struct dado_mark mark = dado_work_mark(work);
    for (size_t i = 0; dado_states_add_all(&totals, sum, copies->chances[i]);) {
        if (++i == copies->count)
            return dado_states_finish(&totals, sum);
        uint64_t fuel = work->fuel;
        struct dado_pmf more = {0};
        /* The sums only grow, and so does their cost. */
        if (!dado_rows_of_copies(work, NULL, one, copies->totals[i] - copies->totals[i - 1], 0,
                                 &more) ||
            !dado_rows_add(work, NULL, &more, sum, sum) || !dado_release_all_but(work, mark, sum) ||
            !dado_foresee(work, (double)(fuel - work->fuel) * (double)(copies->count - 1 - i) / 4))
            break;
    }
    return false;
}
