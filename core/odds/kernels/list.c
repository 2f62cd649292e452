/*
 * The sum of the best few members of a list, which are independent but unlike.
 *
 * Let ties go to the earlier member. Then exactly one member is the worst of those kept. Given
 * which it is and what it shows, each of the others either beats it and is added, or does not. A
 * sweep would take a state for each subset of the members.
 */
#include "core/odds/kernels/kernels.h"

struct list {
    struct dado_work *work;
    const struct dado_pmf *members;
    size_t count, kept;
    struct dado_pmf *sums; /* by how many members have beaten the worst kept one so far */
    struct dado_states totals;
};

/* Brings in one more member, with `later` to come. Sums that can't fill the list are skipped. */
static bool add_member(struct list *list, const struct dado_pmf *member, struct dado_fraction worst,
                       bool loses_ties, size_t later)
{
    size_t losers = 0;
    for (size_t end = member->count; losers < end;) {
        size_t middle = (losers + end) / 2;
        if (dado_fraction_compare(dado_pmf_total(member, middle), worst) < loses_ties)
            losers = middle + 1;
        else
            end = middle;
    }
    double losing = 0;
    for (size_t i = 0; i < losers; i++)
        losing += member->chances[i];
    struct dado_pmf winning = dado_pmf_slice(member, losers, member->count);

    for (size_t beaten = list->kept; beaten-- > 0 && beaten + later + 1 >= list->kept;) {
        struct dado_pmf *sum = &list->sums[beaten];
        struct dado_pmf won = {0};
        if (beaten > 0 && sum[-1].count > 0 && winning.count > 0 &&
            !dado_pmf_add(list->work, &sum[-1], &winning, &won))
            return false;
        if (losers == 0 || sum->count == 0)
            *sum = won;
        else if (!dado_pmf_merge(list->work, sum, losing, &won, sum))
            return false;
    }
    return dado_work_spend(list->work, 60 + losers);
}

/* The index runs through the totals of the first member, then those of the second, and so on. */
static bool add_worst_kept(struct list *list, size_t index)
{
    const struct dado_pmf *worst = list->members;
    for (; index >= worst->count; worst++)
        index -= worst->count;
    struct dado_mark mark = dado_work_mark(list->work);
    if (!(list->sums = dado_work_calloc(list->work, list->kept, sizeof *list->sums)))
        return false;
    list->sums[0] = dado_pmf_slice(worst, index, index + 1);
    const struct dado_pmf *member = list->members;
    for (size_t later = list->count - 1; later-- > 0; member++) {
        member += member == worst;
        if (!add_member(list, member, dado_pmf_total(worst, index), member > worst, later))
            return false;
    }
    bool done = dado_states_add_all(&list->totals, &list->sums[list->kept - 1], 1);
    dado_work_release(list->work, mark);
    return done;
}

bool dado_pmf_of_list(struct dado_work *work, struct dado_pmf *members, size_t count,
                      struct dado_keep keep, struct dado_pmf *sum)
{
    struct list list = {work, members, count, (size_t)dado_keep_size(keep, (int64_t)count),
                        .totals = dado_states_start(work, 1)};
    if (list.kept == 0)
        return dado_pmf_of_constant(work, 0, sum);
    size_t cases = 0;
    size_t endless_below = 0;
    for (struct dado_pmf *member = members; member < members + count; member++) {
        if (!dado_keep_is_high(keep))
            dado_pmf_negate(member);
        cases += member->count;
        endless_below += member->endless_below;
        list.totals.endless_above |= member->endless_above;
    }
    list.totals.endless_below = endless_below > count - list.kept;

    uint64_t fuel = 0;
    for (size_t i = 0, stride = dado_stride_for(cases); i < cases; i++)
        if (!dado_keep_pace(work, i, cases, &fuel) || !add_worst_kept(&list, i * stride % cases))
            return false;
    if (!dado_states_finish(&list.totals, sum))
        return false;
    if (!dado_keep_is_high(keep))
        dado_pmf_negate(sum);
    return true;
}
